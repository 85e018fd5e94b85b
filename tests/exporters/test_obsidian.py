import re

import pytest
import yaml

from tests.exporters import fixed_fields as shared
from tests.exporters.fixed_fields import BESTIARY, FULL, OWN_SECTION, exported, shapes, written
from tests.exporters.round_trip import AWKWARD
from tests.importers.corpora import CORPORA, converted_srd, needs_corpora
from tests.support import brute, run

# From the plugin's Monster type and its Basic 5e layout. The real files have none of these.
IN_ITS_SOURCE = shapes({"layout": "", "legendary_description": "", "mythic_description": ""}).union(
    *(
        shared.entry_list_shapes(key, "name", "desc")
        for key in ("bonus_actions", "mythic_actions", "lair_actions", "regional_effects")
    )
)


def blocks(note):
    fences = re.findall(r"(?ms)^```statblock\n(.*?)^```", note)
    return [yaml.load(each, getattr(yaml, "CSafeLoader", yaml.SafeLoader)) for each in fences]


def shapes_in(folder):
    notes = (note.read_text(encoding="utf-8") for note in folder.rglob("*.md"))
    found = shapes([block for note in notes for block in blocks(note)])
    # The plugin takes any word as a skill.
    return {(re.sub(r"(?<=skillsaves\[\])\..*", ".*", path[2:]), kind) for path, kind in found}


@pytest.mark.parametrize("style", ["2014", "2024"])
def test_the_bestiary_comes_back(tmp_path, style):
    shared.assert_comes_back([BESTIARY, written(tmp_path, FULL)], "obsidian", tmp_path, style)


@needs_corpora
def test_the_srd_comes_back_and_only_known_keys_and_types_are_used(tmp_path):
    sources = [converted_srd(tmp_path, every=4), written(tmp_path, FULL)]
    shared.assert_comes_back(sources, "obsidian", tmp_path)
    run("export", BESTIARY, "--to", "obsidian", "-o", tmp_path / "out/own", "--style", "2024")
    used = shapes_in(tmp_path / "out")
    assert (".lair_actions[].desc", str) in used
    assert used - shapes_in(CORPORA / "fantasy-statblocks") - IN_ITS_SOURCE == set()


def test_markup_arrives_as_text(tmp_path):
    (block,) = blocks(exported(tmp_path, AWKWARD, "obsidian")[0])
    assert block["name"] == r'=The &lt;b>"Odd"&lt;/b>: a&#124;b \*c\* {{d}} {@e}'
    assert block["traits"][0]["desc"].startswith(r"=SUM(A1) &lt;i>is&lt;/i> a &#124; b, 2 \* 3")
    shared.assert_comes_back([tmp_path / "brute.mon"], "obsidian", tmp_path)


@pytest.mark.parametrize("style", ["2014", "2024"])
def test_each_value_is_in_its_own_field_or_below_the_block(tmp_path, style):
    note, _ = exported(tmp_path, FULL, "obsidian", style)
    (block,) = blocks(note)
    keys = ("damage_vulnerabilities", "damage_immunities", "condition_immunities")
    assert [block[key].lower() for key in keys] == ["cold", "fire", "prone"]
    assert "- deep-bog" in note
    assert "**gear:** iron key\n\nit sleeps in *peat*." in note.lower()


def test_hit_points_are_as_stated_and_nothing_is_empty(tmp_path):
    (block,) = blocks(exported(tmp_path, brute(hit_points="77"), "obsidian")[0])
    assert block["hp"] == 77
    assert all(block.values()) and "actions" not in block


def test_a_section_of_the_designers_own_joins_the_traits(tmp_path):
    note, said = exported(tmp_path, OWN_SECTION, "obsidian")
    names = [trait["name"] for trait in blocks(note)[0]["traits"]]
    assert names == ["Villain Actions", "Gloat (Villain Actions)"]
    assert "cannot hold a section for Villain Actions" in said

import json
import re

import pytest
from markdown_it import MarkdownIt

from tests.exporters import fixed_fields as shared
from tests.exporters.fixed_fields import BESTIARY, FULL, OWN_SECTION, exported, shapes, written
from tests.exporters.round_trip import AWKWARD
from tests.importers.corpora import CORPORA, converted_srd, needs_corpora
from tests.support import brute, run

TARGET = "improved-initiative"
# From the app's StatBlock type. Its bundled creatures have none of these.
IN_ITS_SOURCE = shapes({"Id": "", "Version": "", "Path": ""}).union(
    *(
        shared.entry_list_shapes(key, "Name", "Content", "Usage")
        for key in ("BonusActions", "MythicActions")
    )
)


def creatures(text):
    library = json.loads(text)
    return [library[f"Creatures.{identifier}"] for identifier in library["Creatures"]]


@pytest.mark.parametrize("style", ["2014", "2024"])
def test_the_bestiary_comes_back(tmp_path, style):
    shared.assert_comes_back([BESTIARY, written(tmp_path, FULL)], TARGET, tmp_path, style)


@needs_corpora
def test_the_srd_comes_back_and_only_known_keys_and_types_are_used(tmp_path):
    sources = [converted_srd(tmp_path, every=4), written(tmp_path, FULL)]
    shared.assert_comes_back(sources, TARGET, tmp_path)
    run("export", BESTIARY, "--to", TARGET, "-o", tmp_path / "out/own", "--style", "2024")
    files = (tmp_path / "out").rglob("*.json")
    used = set().union(*(shapes(each) for file in files for each in creatures(file.read_bytes())))
    real = json.loads((CORPORA / TARGET / "ogl_creatures.json").read_bytes())
    assert (".MythicActions[].Content", str) in used
    assert used.difference(IN_ITS_SOURCE, *map(shapes, real)) == set()


def test_markup_arrives_as_text(tmp_path):
    (creature,) = creatures(exported(tmp_path, AWKWARD, TARGET)[0])
    assert creature["Name"] == '=The <b>"Odd"</b>: a|b *c* {{d}} {@e}'
    assert creature["Traits"][0]["Content"].startswith(r"=SUM(A1) &lt;i>is&lt;/i> a &#124; b, 2 \*")
    shared.assert_comes_back([tmp_path / "brute.mon"], TARGET, tmp_path)


@pytest.mark.parametrize("style", ["2014", "2024"])
def test_each_value_is_in_its_own_field_or_the_description(tmp_path, style):
    (creature,) = creatures(exported(tmp_path, FULL, TARGET, style)[0])
    keys = ("DamageVulnerabilities", "DamageImmunities", "ConditionImmunities")
    assert [", ".join(creature[key]).lower() for key in keys] == ["cold", "fire", "prone"]
    assert creature["InitiativeModifier"] + (creature["Abilities"]["Dex"] - 10) // 2 == 7
    assert all(each in creature["Description"].lower() for each in ("iron key", "peat", "deep bog"))


def test_hit_points_are_as_stated_and_no_section_is_made_up(tmp_path):
    (creature,) = creatures(exported(tmp_path, brute(hit_points="77"), TARGET)[0])
    assert creature["HP"] == {"Value": 77, "Notes": ""}
    assert creature["Traits"] == creature["LegendaryActions"] == creature["Languages"] == []


def test_hit_points_in_words_are_reported(tmp_path):
    text, said = exported(tmp_path, brute(hit_points='"half its maker’s"'), TARGET)
    assert creatures(text)[0]["HP"] == {"Value": 0, "Notes": "(half its maker’s)"}
    assert "cannot hold hit points that are not a number" in said


def test_a_section_of_the_designers_own_joins_the_traits(tmp_path):
    text, said = exported(tmp_path, OWN_SECTION, TARGET)
    names = [trait["Name"] for trait in creatures(text)[0]["Traits"]]
    assert names == ["Villain Actions", "Gloat (Villain Actions)"]
    assert "cannot hold a section for Villain Actions" in said


def rolls(content):
    """What the app makes clickable: dice and bonuses, in paragraphs that are one piece of text."""
    texts = [each.children for each in MarkdownIt().parse(content) if each.type == "inline"]
    plain = [
        "".join(each.content for each in pieces)
        for pieces in texts
        if all(each.type in ("text", "softbreak") for each in pieces)
    ]
    return re.findall(r"\d+d\d+(?: ?[-+] ?\d+)?|[-+] ?\d+", "\n".join(plain))


@needs_corpora
@pytest.mark.parametrize("style", ["2014", "2024"])
def test_the_srds_attacks_can_be_rolled(tmp_path, style):
    run("export", converted_srd(tmp_path), "--to", TARGET, "-o", tmp_path, "--style", style)
    attacks = [
        (found[1], each["Content"])
        for creature in creatures((tmp_path / "bestiary.json").read_bytes())
        for each in creature["Actions"]
        if (found := re.search(r"Attack(?: Roll)?:\W*?([-+]\d+)", each["Content"]))
    ]
    assert len(attacks) > 500
    assert [content for bonus, content in attacks if bonus not in rolls(content)] == []


@pytest.mark.parametrize("style", ["2014", "2024"])
@pytest.mark.parametrize(
    ("body", "wanted"),
    [
        ("melee: +5, reach 5 ft.\n  hit: 2d6 - 1 piercing", ["+5", "2d6 - 1"]),
        ("*Melee Weapon Attack:* –1 to hit. *Hit:* 1 (1d4 – 1) cold damage.", ["-1", "1d4 - 1"]),
        ("It picks one.\n\n  **Frost.** It deals 7 (2d6) cold damage.", ["2d6"]),
        ("It picks one:\n\n  - *Frost:* 1d8 cold damage\n  - *Calm*", ["1d8"]),
        ("Roll.\n\n  | Mood | Harm |\n  | **Wild** | 3d4 |", ["3d4"]),
    ],
)
def test_every_roll_can_be_clicked(tmp_path, body, wanted, style):
    (creature,) = creatures(exported(tmp_path, brute(f"action Hit\n  {body}"), TARGET, style)[0])
    assert rolls(creature["Actions"][0]["Content"]) == wanted


def test_emphasis_stays_where_nothing_is_rolled(tmp_path):
    source = brute("lore\n  It is *old*.\n\n  It lays *1d4* eggs.")
    (creature,) = creatures(exported(tmp_path, source, TARGET)[0])
    assert creature["Description"] == "It is *old*.\n\nIt lays 1d4 eggs."


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("Huge dragon (Chromatic)", "Huge dragon (Chromatic)"),
        ("Large swarm of Tiny Beasts", "Large swarm of Tiny beasts"),
    ],
)
def test_the_type_is_in_the_case_that_the_filter_finds(tmp_path, line, wanted):
    text, _ = exported(tmp_path, brute(type_line=f"{line}, unaligned"), TARGET, "2024")
    assert creatures(text)[0]["Type"] == f"{wanted}, Unaligned"

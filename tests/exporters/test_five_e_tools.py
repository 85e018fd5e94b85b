import html
import json
import re

import pytest
from jsonschema import Draft202012Validator
from referencing import Registry
from referencing.jsonschema import DRAFT202012

from statblock.exporters.five_e_tools.text import tagged
from statblock.model.prose import Run
from tests.exporters.round_trip import AWKWARD, entry_words, numbers, there_and_back
from tests.importers.corpora import CORPORA, converted_srd, needs_corpora
from tests.support import ROOT, brute, run

STYLES = ("2014", "2024")
FULL = brute(
    """
    immunities: fire
    resistances: cold
    source: A Book, CC-BY-4.0
    lore
      It sleeps all winter.
    action Slam
      Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) cold damage.
    action Roar (Recharge 5-6)
      Each foe must succeed on a DC 12 Wisdom saving throw or flee for 1d4 rounds.
    lair action Rockfall
      Stones deal 7 (2d6) bludgeoning damage.
    regional effect Hush
      No bird sings.
    """,
    hit_points="50 (4d10 + 12)",
)


def exported(tmp_path, source, *options):
    (tmp_path / "in.mon").write_text(source, encoding="utf-8")
    result = run("export", tmp_path / "in.mon", "--to", "5etools", "-o", tmp_path / "out", *options)
    assert result.exit_code == 0, result.output
    return written(tmp_path)


def written(folder):
    (file,) = (folder / "out").iterdir()
    return json.loads(file.read_bytes())


def schema_errors(brew):
    folder = CORPORA / "5etools-schema" / "brew"

    def retrieve(uri):
        # The one remote schema describes maps, which no export holds.
        if uri.startswith("https:"):
            return DRAFT202012.create_resource({"$defs": {"wallArray": {}, "lightArray": {}}})
        return loaded[uri]

    loaded = {
        file.as_uri(): DRAFT202012.create_resource(
            json.loads(file.read_bytes()) | {"$id": file.as_uri()}
        )
        for file in folder.rglob("*.json")
    }
    registry = Registry(retrieve=retrieve).with_resources(loaded.items()).crawl()
    root = {"$ref": (folder / "homebrew.json").as_uri()}
    errors = Draft202012Validator(root, registry=registry).iter_errors(brew)
    return [f"{error.json_path}: {error.message[-200:]}" for error in errors]


def assert_round_trip(sources, folder, style):
    for sent, back in there_and_back(sources, "5etools", folder, style):
        assert numbers(back) == numbers(sent), sent.name
        assert entry_words(back, style) == entry_words(sent, style), sent.name


@pytest.mark.parametrize("style", STYLES)
def test_the_bestiary_comes_back(tmp_path, style):
    assert_round_trip([ROOT / "monsters"], tmp_path, style)


@needs_corpora
def test_the_srd_comes_back_and_passes_the_schema(tmp_path):
    assert_round_trip([converted_srd(tmp_path, every=4)], tmp_path, "2014")
    assert schema_errors(written(tmp_path)) == []


@needs_corpora
@pytest.mark.parametrize("style", STYLES)
def test_the_bestiary_passes_the_schema(tmp_path, style):
    brew = exported(tmp_path, f"{FULL}\n{AWKWARD}", ROOT / "monsters", "--style", style)
    assert schema_errors(brew) == []
    brew["monster"][0]["hp"] = 5
    assert schema_errors(brew)


@pytest.mark.parametrize("title", ["UA", "Чудища", "A: b"])
def test_everything_belongs_to_the_declared_source(tmp_path, title):
    brew = exported(tmp_path, FULL, "--title", title)
    (source,) = brew["_meta"]["sources"]
    assert source["full"] == title
    assert re.fullmatch(r"(?!UA)[A-Za-z0-9]{6,}", source["json"])
    kinds = ("monster", "legendaryGroup", "monsterFluff")
    assert {brew[kind][0]["source"] for kind in kinds} == {source["json"]}


def test_fields_keep_their_values_and_none_is_empty(tmp_path):
    brew = exported(tmp_path, FULL)
    (monster,) = brew["monster"]
    assert monster["hp"] == {"average": 50, "formula": "4d10 + 12"}
    assert (monster["immune"], monster["resist"]) == (["fire"], ["cold"])
    assert not {"vulnerable", "trait", "reaction", "legendary"} & monster.keys()
    assert not [key for key, value in monster.items() if value in ("", [], {}, None)]
    assert monster["action"][1]["name"] == "Roar {@recharge 5}"
    (group,) = brew["legendaryGroup"]
    assert monster["legendaryGroup"] == {"name": group["name"], "source": group["source"]}
    assert "{@damage 2d6}" in str(group["lairActions"])
    assert "No bird sings." in str(group["regionalEffects"])
    assert brew["monsterFluff"][0]["entries"] == ["It sleeps all winter."]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Melee or Ranged Spell Attack: −1 to hit", "{@atk ms,rs} {@hit -1} to hit"),
        ("Ranged Attack Roll: +4, range", "{@atkr r} {@hit 4}, range"),
        ("Hit: 2 (1d6 − 1) fire damage", "{@h}2 ({@damage 1d6 - 1}) fire damage"),
        ("Wisdom Saving Throw: DC 12", "{@actSave wis} {@dc 12}"),
        ("for 1d4 rounds (escape DC 9)", "for {@dice 1d4} rounds (escape {@dc 9})"),
        ("Howl (Recharge 4–6, 1/Day)", "Howl ({@recharge 4|m}, 1/Day)"),
        ("Critical Hit: a +1 sword", "Critical Hit: a +1 sword"),
    ],
)
def test_prose_is_rollable(words, expected):
    assert tagged((Run(words),)) == expected


def test_awkward_text_stays_text(tmp_path):
    (monster,) = exported(tmp_path, AWKWARD)["monster"]
    (trait,) = monster["trait"]
    assert html.unescape(monster["name"]) == '=The <b>"Odd"</b>: a|b *c* {{d}} {@e}'
    # Dice in prose are rollable wherever they stand, so that tag is the exporter's own.
    prose = trait["entries"][0].replace("{@dice 1d6}", "1d6")
    assert not re.search(r"[<>{}|]", monster["name"] + trait["name"] + prose)
    assert "<i>is</i> a | b, 2 * 3 * 4, {{wide}} and {@dice 1d6}:" in html.unescape(prose)
    assert_round_trip([tmp_path / "in.mon"], tmp_path, "2014")


def test_a_section_of_ones_own_comes_back_with_the_credit(tmp_path):
    body = "source: A Book\nsection Omens\n  Signs come first.\n  entry Crows\n    They gather."
    exported(tmp_path, brute(body))
    ((sent, back),) = there_and_back([tmp_path / "in.mon"], "5etools", tmp_path)
    assert entry_words(back) == entry_words(sent)
    assert back.sections == sent.sections
    assert "A Book" in back.source


def test_a_line_without_a_field_is_kept_and_reported(tmp_path):
    (monster,) = exported(tmp_path, brute(speed="30 ft., glide 40 ft."))["monster"]
    assert monster["footer"] == ["{@b Speed} 30 ft., glide 40 ft."]
    result = run("export", tmp_path / "in.mon", "--to", "5etools", "-o", tmp_path / "out")
    assert "Speed line" in result.output

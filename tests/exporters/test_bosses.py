"""Bosses in every format: their phases, states, lines and further outcomes."""

import csv
import html
import io
import json

import pytest
import yaml

from statblock.exporters.formats import FORMATS
from statblock.exporters.markdown.heights import COLUMN, NARROW, pieces
from statblock.wording import left_out
from tests.exporters.round_trip import there_and_back
from tests.exporters.test_every_field import every_style, export, monster_with
from tests.exporters.test_five_e_tools import schema_errors
from tests.importers.corpora import needs_corpora
from tests.support import ROOT, boss, compile_source

WITH_WORDS = [each for each in FORMATS if each != "csv"]
with_words = pytest.mark.parametrize("target", WITH_WORDS)
SHIFTING = """
legendary action Stamp
  It stamps.
lair action
  Mud boils.
phase Hot
  begins: [bloodied]
  resistances: fire
  legendary uses: 1
phase Cold
  begins: at 0 hit points
  resistances: cold
  remove: legendary action Stamp
  lore
    It was a glacier once.
  trait Legendary Resistance (2/Day)
    It succeeds instead.
"""


def monster(name):
    return compile_source(boss(name)).compiled[0].monster


def text_of(target, given, style="2014"):
    (content,) = export(
        target, monster(given) if type(given) is str else given, style
    ).files.values()
    return content.decode("utf-8-sig")


def said(target, name):
    return [what for _, what in export(target, monster(name), "2014").left_out]


def creature(given, style="2014"):
    (only,) = json.loads(text_of("5etools", given, style))["monster"]
    return only


def buttons(given, name):
    actor = json.loads(text_of("foundry", given))
    (item,) = (each for each in actor["items"] if each["name"] == name)
    return {each["name"]: each for each in item["system"]["activities"].values()}


def dice(button):
    return [(it["number"], it["denomination"], it["bonus"]) for it in button["damage"]["parts"]]


def row_of(given):
    (row,) = csv.DictReader(io.StringIO(text_of("csv", given)))
    return row


@with_words
@every_style
def test_the_numbers_of_every_phase_arrive(target, style):
    text = text_of(target, "abbot", style).replace("{@hit 8}", "+8").replace("7800", "7,800")
    for words in ("Serene", "Cracked", "his seams", "Huge", "8d12 + 24", "Dex 20", "+8", "7,800"):
        assert words in text
    assert "Crozier" in text and "4d6 + 5" in text


@with_words
def test_the_lines_of_a_boss_arrive(target):
    text = html.unescape(text_of(target, "engine"))
    lines = (
        "20 to sail",
        "10 tons (mast)",
        "artillery leader",
        "heart and core",
        "20 ft. per sail",
    )
    for words in (*lines, "Damage Threshold", "glows", "Arcana", "Copper wire"):
        assert words in text


@with_words
def test_the_words_come_back(tmp_path, target):
    sources = [ROOT / f"tests/cases/bosses/{name}.mon" for name in ("abbot", "engine", "hulk")]
    there_and_back(sources, target, tmp_path)
    text = " ".join(" ".join(it.read_text().split()) for it in (tmp_path / "back").rglob("*.mon"))
    for words in ("Light leaks", "8d12", "Shards", "smells of rain", "storm coil", "20 to sail"):
        assert words in text


def test_an_entry_names_its_phases_and_stays_in_its_section():
    block = yaml.safe_load(text_of("obsidian", "abbot").split("```")[1].removeprefix("statblock"))
    names = {key: [each["name"] for each in block[key]] for key in ("traits", "actions")}
    assert names == {
        "traits": ["Phase 1: Serene", "Phase 2: Cracked", "Phase 3: Unleaded"],
        "actions": ["Crozier (Phases 1–2)", "Shards (Phase 3)"],
    }


def test_an_introduction_that_changes_names_its_phases():
    first, second = creature(monster_with(SHIFTING))["legendaryHeader"]
    assert first.startswith("{@i Phase 1:} The brute can take 3 legendary actions")
    assert second.startswith("{@i Phase 2:} The brute can take 1 legendary action ")


@with_words
def test_a_phases_lore_arrives(target):
    assert text_of(target, monster_with(SHIFTING)).count("It was a glacier once.") == 1


def test_two_lines_with_one_label_both_arrive_and_are_said_once():
    brute = monster_with("line Morale: 7\nline Morale: 3 [bloodied]")
    assert creature(brute)["footer"] == ["{@b Morale} 7", "{@b Morale} 3 (bloodied)"]
    assert len(export("5etools", brute, "2014").left_out) == 1


@pytest.mark.parametrize(
    ("words", "tagged"),
    [("PB", "{@damage 1d4 + PB|1d4 + PB} cold"), ("your age", "{@dice 1d4} + your age cold")],
)
def test_5etools_rolls_a_sum_only_if_it_can_ask_for_the_missing_number(words, tagged):
    (jab,) = creature(monster_with(f'action Jab\n  melee: str\n  hit: 1d4 + "{words}" cold'))[
        "action"
    ]
    assert tagged in jab["entries"][0]


def test_5etools_has_a_version_for_each_phase():
    abbot = creature("abbot")
    cracked, unleaded = abbot["_versions"]
    assert abbot["cr"] == {"cr": "8", "xp": 7800}
    assert (cracked["name"], cracked["ac"]) == ("The Glass Abbot (Cracked)", [15])
    assert "hp" not in cracked and cracked["trait"] is None
    assert (unleaded["size"], unleaded["dex"], unleaded["hp"]["average"]) == (["H"], 20, 76)
    assert [each["name"] for each in unleaded["action"]] == ["Shards"]


def test_5etools_tags_the_further_outcomes_and_a_summoners_numbers():
    engine = creature("engine", "2024")
    text = json.dumps([engine["action"], engine["reaction"]])
    for tag in (
        *("{@m}Half", "{@hom}The", "{@actSaveFail 1}", "{@actSaveFail 2}", "{@actSaveFailBy 5}"),
        *("{@i Subsequent Failures:}", "{@actTrigger} The", "{@actResponse} They"),
        *("{@hitYourSpellAttack}", "{@dcYourSpellSave}", "{@damage 2d6 + 3 + summonSpellLevel|"),
    ):
        assert tag in text
    assert engine["speed"]["swim"] == {"number": 100, "condition": "(20 ft. per sail)"}


@needs_corpora
@every_style
def test_5etools_takes_the_bosses(style):
    for each in ("abbot", "engine", "hulk", monster_with(SHIFTING)):
        assert schema_errors(json.loads(text_of("5etools", each, style))) == []


def test_foundry_rolls_a_later_phases_attack():
    (shards,) = buttons("abbot", "Shards (Phase 3)").values()
    assert (shards["attack"]["bonus"], dice(shards)) == ("8", [(4, 6, "5")])
    assert shards["activation"]["type"] == "action"


def changes(given):
    effects = json.loads(text_of("foundry", given))["effects"]
    assert all(each["disabled"] for each in effects)
    return [
        {(it["key"].removeprefix("system."), it["value"]) for it in each["changes"]}
        for each in effects
    ]


def test_foundry_has_an_effect_for_each_phase():
    armor = ("attributes.ac.flat", "15")
    points = {("attributes.hp.max", "76"), ("attributes.hp.formula", "8d12 + 24")}
    unleaded = {armor, *points, ("abilities.dex.value", "20"), ("traits.size", "huge")}
    assert changes("abbot") == [{armor}, unleaded]


def test_an_effect_undoes_that_of_an_earlier_phase():
    hot, cold = changes(monster_with(SHIFTING))
    assert hot == {("traits.dr.value", "fire"), ("resources.legact.max", "1")}
    resources = {("resources.legact.max", "0"), ("resources.legres.max", "2")}
    assert cold == {("traits.dr.value", "-fire"), ("traits.dr.value", "cold"), *resources}


def test_foundry_has_fields_for_a_threshold_a_trigger_and_a_speed_out_of_a_state():
    attributes = json.loads(text_of("foundry", "engine"))["system"]["attributes"]
    assert (attributes["hp"]["dt"], attributes["movement"]["swim"]) == (5, "100")
    activation = buttons("engine", "Vent")["Use"]["activation"]
    assert activation["condition"] == "The engine is hit by a melee attack."
    slowed = monster_with("state sunk\n  It is low.", speed="5 ft. [sunk], 40 ft. [not sunk]")
    assert (
        json.loads(text_of("foundry", slowed))["system"]["attributes"]["movement"]["walk"] == "40"
    )


def test_foundry_rolls_a_keyed_term_and_a_later_failure_apart():
    ram = buttons("engine", "Ram (Not Charging) (Phases 1–2)")
    assert {name: dice(each) for name, each in ram.items()} == {
        "Melee Attack": [(4, 10, "5")],
        "Damage on a Hit (Gland)": [(2, 6, "")],
    }
    discharge = buttons("engine", "Discharge (Charging) (Phase 3)")
    assert {name: dice(each) for name, each in discharge.items()} == {
        "Dexterity Save": [(6, 6, "")],
        "Damage on Subsequent Failures": [(2, 6, "")],
    }


def test_foundry_invents_no_number():
    assert list(buttons("engine", "Borrowed Spark")) == ["Use"]
    assert list(buttons("engine", "Borrowed Glare")) == ["Use"]
    assert sum('"Borrowed' in what for what in said("foundry", "engine")) == 4
    ray = monster_with(
        'action Ray (1/Day)\n  ranged spell: "your bonus", range 5 ft.\n  hit: 2d4 cold'
    )
    use, damage = buttons(ray, "Ray").values()
    assert (use["type"], len(use["consumption"]["targets"])) == ("utility", 1)
    assert (dice(damage), damage["consumption"]["targets"]) == ([(2, 4, "")], [])


@with_words
def test_words_for_a_number_stay_text(target):
    odd = '"<b>[[/r 9]]</b> |x"'
    body = f"action Ray\n  melee: {odd}\n  hit: 1d4 + {odd} cold\n  save: dex, dc {odd}\n  failure: 1 acid"
    text = text_of(target, monster_with(f"{body}\nline <b>Odd: <b>"))
    markup = {"5etools": "|x", "foundry": "[[/r 9"}.get(target, "[[")
    assert "<b>" not in text and markup not in text


@pytest.mark.parametrize("target", ["foundry", "improved-initiative"])
def test_a_0_for_no_hit_points_is_said(target):
    assert said(target, "hulk") == [left_out.NO_HIT_POINTS]
    assert "None (each component has its own)" in text_of(target, "hulk")


def test_the_table_has_one_row_whose_first_columns_are_the_usual_ones():
    row, usual = row_of("abbot"), list(row_of(monster_with()))
    assert list(row) == [*usual, "Phases", "HP in All Phases", "Later Phases"]
    # Shards is the highest, at +8 for 19, and 85 and 76 hit points make 161.
    cells = ("XP", "HP", "Highest Attack Bonus", "Highest Average Damage", "HP in All Phases")
    assert [row[each] for each in cells] == ["7800", "85", "8", "19", "161"]
    assert "): AC 15 | Unleaded (at 0 hit points): Size Huge; HP 76;" in row["Later Phases"]


@pytest.mark.parametrize(
    ("fields", "most"),
    [
        ("melee: str\n  hit: 5 cold plus 3 fire [horn] plus 2 acid [no horn]", "8"),
        ("save: con, dc 10\n  first failure: 2 cold\n  second failure: 9 cold", "9"),
    ],
)
def test_the_highest_damage_is_what_one_hit_or_failure_can_deal(fields, most):
    brute = monster_with(f"part horn\n  hit points: 5\naction Gore\n  {fields}")
    assert row_of(brute)["Highest Average Damage"] == most


def test_a_page_has_a_section_for_each_phase_and_the_harvest():
    headings = [line for line in text_of("markdown", "engine").split("\n") if line[:4] == "### "]
    names = ["Actions", "Reactions", "Phase 2: Bare", "Phase 3: Tempest", "Harvest"]
    assert headings == [f"### {name}" for name in names]


def test_a_part_that_comes_or_goes_is_named_once_and_a_new_one_is_described():
    text = text_of("markdown", "engine")
    assert "**Loses:** masts, sails.\n" in text and "**Gains:** eye.\n" in text
    assert "***Body Part (Eye).*** 29 hit points" in text


def test_phases_count_toward_the_height_of_a_page():
    phases = "".join(
        f"phase P{n}\n  begins: at 0 hit points\n  transition: {'It roars. ' * 150}\n"
        for n in range(6)
    )
    pages = text_of("homebrewery", monster_with(phases)).split("\n\\page\n")
    assert len(pages) > 1
    assert all(sum(pieces(page, NARROW)) < 2 * COLUMN for page in pages)


def test_5etools_leads_with_the_speed_that_holds_before_any_state():
    source = (ROOT / "monsters" / "bellows-toad.mon").read_text("utf-8")
    toad = compile_source(source).compiled[0].monster
    speed = json.loads(text_of("5etools", toad))["monster"][0]["speed"]
    assert speed["walk"] == 30
    assert speed["alternate"] == {"walk": [{"number": 0, "condition": "(swollen)"}]}

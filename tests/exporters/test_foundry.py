import html
import json
import re

import pytest
from msgspec.structs import replace

from statblock import compile_paths
from statblock.exporters.foundry import EXPORTER
from statblock.exporters.portable import portable
from statblock.importers.yaml_data import load_yaml
from statblock.model.picture import Picture
from tests.exporters.round_trip import AWKWARD, entry_words, numbers, there_and_back
from tests.importers.corpora import CORPORA, converted_srd, needs_corpora
from tests.support import MONSTERS, brute, compile_source

VARIED = brute(
    """
    trait Legendary Resistance (3/Day)
      It succeeds instead.
    action Spear
      Melee or Ranged Weapon Attack: +9 to hit, reach 10 ft. or range 20/60 ft., one target.
      Hit: 6 (2d6 - 1) piercing damage plus 1 cold damage, and the target must succeed on a
      DC 12 Constitution saving throw or take 7 (2d6) poison damage.
    action Breath (Recharge 5-6)
      Each creature in a 30-foot cone must make a DC 17 Dexterity saving throw, taking
      14 (4d6) fire damage on a failed save, or half as much damage on a successful one.
    bonus action Hide (2/Day)
      It hides.
    legendary action Stamp (Costs 2 Actions)
      It stamps.
    mythic action Rise
      It rises.
    lair action
      The floor shakes.
    regional effect
      Wells run dry.
    section Villain Actions
      It takes one in each round.
    entry Gloat
      It gloats.
    """,
    saves="Dex +0, Con +11",
    skills="Stealth +1",
    vulnerabilities="cold",
    resistances="bludgeoning, piercing, and slashing from nonmagical attacks",
    immunities="fire; acid while in water",
    tags="swamp",
)


def monster_of(source):
    return compile_source(source).compiled[0].monster


def actors(*monsters, style="2014"):
    exported = EXPORTER.export([portable(monster, style) for monster in monsters], "Bestiary")
    return [json.loads(content) for content in exported.files.values()]


def activities(actor, name):
    item = next(item for item in actor["items"] if item["name"].startswith(name))
    return item["system"], list(item["system"]["activities"].values())


def assert_same(pairs, style):
    for sent, back in pairs:
        assert numbers(back) == numbers(sent), sent.name
        assert entry_words(back, style) == entry_words(sent, style), sent.name


@pytest.fixture(scope="module")
def varied():
    return actors(monster_of(VARIED))[0]


def test_the_bestiary_comes_back(tmp_path):
    assert_same(there_and_back([MONSTERS], "foundry", tmp_path), "2014")


def test_the_bestiary_comes_back_in_the_2024_style(tmp_path):
    assert_same(there_and_back([MONSTERS], "foundry", tmp_path, "2024"), "2024")


def test_each_option_has_its_own_area_and_spends_the_use():
    source = brute(
        """
        action Breaths (Recharge 6)
          Each creature in a 60-foot line must make a DC 15 Dexterity saving throw against the
          heat, taking 7 (2d6) fire damage on a failed save.

          Or each creature in a 15-foot cone must succeed on a DC 14 Wisdom saving throw or sleep.
        """
    )
    _, saves = activities(actors(monster_of(source))[0], "Breaths")
    assert [save["target"]["template"]["size"] for save in saves] == ["60", "15"]
    assert [len(save["damage"]["parts"]) for save in saves] == [1, 0]
    assert all(save["consumption"]["targets"] for save in saves)


@pytest.mark.parametrize("source", [VARIED, AWKWARD], ids=["every section", "awkward"])
def test_unusual_monsters_come_back(tmp_path, source):
    (tmp_path / "one.mon").write_text(source, encoding="utf-8")
    [(sent, back)] = there_and_back([tmp_path / "one.mon"], "foundry", tmp_path)
    assert_same([(sent, back)], "2014")
    assert {each.heading for each in back.entries} == {each.heading for each in sent.entries}


def test_prose_is_neither_html_nor_a_command():
    commands = brute("trait Sly\n  Say [[5]] or @UUID[x] or &Reference[y].")
    actor, other = actors(monster_of(AWKWARD), monster_of(commands))
    odd, sly = (each["items"][0]["system"]["description"]["value"] for each in (actor, other))
    assert actor["name"] == '=The <b>"Odd"</b>: a|b *c* {{d}} {@e}'
    assert odd.startswith("<p>=SUM(A1) &lt;i&gt;is&lt;/i&gt; a | b, 2 * 3 * 4, {{wide}}")
    assert not re.search(r"[\[\w]\[", sly)
    assert html.unescape(re.sub("<.*?>", "", sly)) == "Say [[5]] or @UUID[x] or &Reference[y]."


def test_an_attack_and_its_rider_roll_the_blocks_numbers(varied):
    _, (melee, ranged, save) = activities(varied, "Spear")
    assert (melee["range"]["value"], ranged["range"]["value"]) == ("10", "20")
    assert (melee["attack"]["bonus"], melee["attack"]["flat"]) == ("9", True)
    assert melee["damage"]["parts"] == [
        {"number": 2, "denomination": 6, "bonus": "-1", "types": ["piercing"]},
        {"custom": {"enabled": True, "formula": "1"}, "types": ["cold"]},
    ]
    assert save["save"] == {"ability": ["con"], "dc": {"calculation": "", "formula": "12"}}
    assert save["damage"] == {
        "onSave": "none",
        "parts": [{"number": 2, "denomination": 6, "bonus": "", "types": ["poison"]}],
    }


def test_limits_are_uses_that_get_spent(varied):
    breath, [save] = activities(varied, "Breath")
    assert breath["uses"]["recovery"] == [
        {"period": "recharge", "formula": "5", "type": "recoverAll"}
    ]
    assert save["consumption"]["targets"][0]["type"] == "itemUses"
    assert save["damage"]["onSave"] == "half"
    assert save["target"]["template"] == {"type": "cone", "size": "30", "units": "ft"}
    assert activities(varied, "Hide")[0]["uses"]["max"] == "2"
    assert activities(varied, "Stamp")[1][0]["activation"] == {"type": "legendary", "value": 2}
    assert varied["system"]["resources"]["legres"]["max"] == 3


def test_each_defense_is_under_its_own_label(varied):
    traits = varied["system"]["traits"]
    assert traits["dv"] == {"value": ["cold"], "custom": ""}
    assert traits["di"] == {"value": ["fire"], "custom": "acid while in water"}
    assert traits["dr"]["bypasses"] == ["mgc"]


def test_hit_points_are_the_sources_and_nothing_is_empty():
    monsters = compile_paths(MONSTERS).monsters
    for monster, actor in zip(monsters, actors(*monsters), strict=True):
        assert actor["system"]["attributes"]["hp"]["max"] == monster.hit_points.total
        assert all(item["system"]["description"]["value"] for item in actor["items"])
    assert actors(monster_of(brute()))[0]["items"] == []


def test_what_has_no_field_is_in_the_biography_or_reported(varied):
    assert "<strong>Tags</strong> swamp" in varied["system"]["details"]["biography"]["value"]
    drawn = replace(monster_of(brute()), map=Picture("map.png", "image/png", b""))
    assert EXPORTER.export([portable(drawn, "2014")], "").left_out == [("Brute", "its map")]


def test_ids_outlast_an_edit(varied):
    edited = VARIED.replace("action Spear", "action Kick\n    It kicks.\n  action Spear")
    [actor] = actors(monster_of(edited.replace("(2/Day)", "(1/Day)")))
    before, after = ({item["_id"] for item in each["items"]} for each in (varied, actor))
    assert before < after and len(after) == len(actor["items"])
    assert all(re.fullmatch("[A-Za-z0-9]{16}", each) for each in after | {actor["_id"]})


def shapes(value, path=""):
    """Each path with its JSON type. Ids that serve as keys stand for their activity's type."""
    yield path, "number" if type(value) in (int, float) else type(value).__name__
    if isinstance(value, list):
        for each in value:
            yield from shapes(each, f"{path}[]")
    elif isinstance(value, dict):
        for key, each in value.items():
            step = each["type"] if path.endswith(".activities") else key
            yield from shapes(each, f"{path}.{step}")


@needs_corpora
def test_the_srd_comes_back_and_uses_only_real_keys_and_types(tmp_path):
    pairs = there_and_back([converted_srd(tmp_path, every=4)], "foundry", tmp_path)
    assert_same(pairs, "2014")
    real = {
        shape
        for file in (CORPORA / "foundry").rglob("*.yml")
        for shape in shapes(load_yaml(file.read_text(encoding="utf-8"))[0])
    }
    monsters = [sent for sent, _ in pairs] + [*compile_paths(MONSTERS).monsters, monster_of(VARIED)]
    ours = [*actors(*monsters), *actors(*monsters, style="2024")]
    # The system has these, but no actor of the SRD has a threshold or gives its effect a priority.
    real |= {(".system.attributes.hp.dt", "number"), (".effects[].changes[].priority", "number")}
    assert {shape for actor in ours for shape in shapes(actor)} - real == set()


@pytest.mark.parametrize(
    ("limit", "name", "is_labelled"),
    [
        ("Recharge 5-6", "Roar", True),
        ("3/Day", "Roar", True),
        ("Recharges after a Short or Long Rest", "Roar", True),
        ("Recharge 6, Costs 2 Actions", "Roar (Costs 2 Actions)", True),
        ("1/Turn", "Roar (1/Turn)", False),
        ("2/Long Rest", "Roar (2/Long Rest)", False),
        ("1/Day Each", "Roar (1/Day Each)", False),
        ("2/Day, or 3/Day in Lair", "Roar (2/Day, or 3/Day in Lair)", False),
    ],
)
def test_a_limit_is_in_the_name_or_in_foundrys_label(tmp_path, limit, name, is_labelled):
    source = brute(f"legendary action Roar ({limit})\n  It roars.")
    item = actors(monster_of(source))[0]["items"][-1]
    recovery = item["system"].get("uses", {}).get("recovery", [])
    assert (item["name"], len(recovery) == 1) == (name, is_labelled)
    (tmp_path / "one.mon").write_text(source, encoding="utf-8")
    [(sent, back)] = there_and_back([tmp_path / "one.mon"], "foundry", tmp_path)
    assert (back.entries[0].name, back.entries[0].limit) == ("Roar", sent.entries[0].limit)


def test_legendary_features_have_the_identifiers_that_foundry_looks_for():
    source = VARIED.replace("mythic action", "section Mythic Actions\n    Later.\n  mythic action")
    items = actors(monster_of(source))[0]["items"]
    names = {item["system"].get("identifier"): item["name"] for item in items}
    assert names["legendary-resistance"] == "Legendary Resistance"
    assert names["legendary-actions"] == "Legendary Actions"
    assert names["mythic-actions"] == "Mythic Actions"


def test_resistances_that_foundry_would_miscount_stay_in_the_name():
    name = "Legendary Resistance (3/Day, or 5/Day in Lair)"
    [item] = actors(monster_of(brute(f"trait {name}\n  It succeeds.")), style="2024")[0]["items"]
    assert (item["name"], item["system"].get("identifier")) == (name, None)


def test_scars_are_in_the_biography_once():
    [actor] = actors(monster_of(brute(scars="eye, eye, tail")))
    biography = actor["system"]["details"]["biography"]["value"]
    assert biography == "<p><strong>Scars</strong> eye (×2), tail</p>"

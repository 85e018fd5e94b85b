"""What the table, the cards, the exports and the rule say of a boss's parts."""

import re

import pytest

from statblock.model.prose import plain, plain_prose
from statblock.resolve.losses import without
from statblock.rules.locations import has_locations
from statblock.wording.body_rules import rule_traits
from statblock.wording.harvest import harvest_entries, harvest_heading, harvest_table
from statblock.wording.losses import describe, standing_things
from statblock.wording.parts import part_card, part_traits, parts_heading, parts_table
from statblock.wording.states import state_entries
from statblock.wording.statistics import detail_lines, head_lines
from statblock.wording.voice import Voice
from tests.support import boss, brute, compile_source, compiled, entries, losses

ENGINE = compiled(boss("engine"))
HULK = compiled(boss("hulk"))


def loosely(body, **fields):
    """A brute whose parts need not change anything, which draws warnings."""
    return compile_source(brute(body, **fields)).compiled[-1].monster


def notes(monster):
    table = parts_table(Voice(monster))
    return {row[0][0].text: plain(note) for row, note in zip(table.rows, table.notes, strict=True)}


def texts(printed):
    return {entry.name: plain_prose(entry.prose) for entry in printed}


def test_each_loss_says_what_it_sets_off():
    assert losses(ENGINE) == {
        "mast": "Each loss: the engine takes 11 (2d10) damage and falls prone; the toppled state "
        "starts; any sails on that mast are lost. With none left: no Cargo; the Bare phase begins.",
        "sail": "Each loss: swim speed falls by 20 ft.",
        "coil": "The engine takes 30 damage and is stunned until the end of their next turn. "
        "The charging state ends. Returns whole after 2 rounds.",
        "heart": "Exposes their core. They die if their core is destroyed too.",
        "core": "They die if their heart is destroyed too.",
        "gland": "Ram loses 7 (2d6) fire damage. Borrowed Glare loses 2 (1d4) cold damage.",
    }


def test_thresholds_weak_points_and_places_stand_under_the_row():
    assert notes(ENGINE) == {
        "mast": "Damage threshold 10.",
        "sail": "No damage threshold. Sails 1–3 on mast 1, sails 4–5 on mast 2.",
        "coil": "Weak point: takes double damage.",
        **dict.fromkeys(("heart", "core", "gland"), ""),
    }
    assert [run.text for run in parts_table(Voice(ENGINE)).notes[2] if run.bold] == ["Weak point:"]


@pytest.mark.parametrize(
    ("factor", "words"),
    [
        ("3", "Weak point: takes triple damage."),
        ("1.5", "Weak point: takes 1.5 times the damage."),
        ("12.25", "Weak point: takes 12.25 times the damage."),
        ("0.5", "Takes half damage."),
    ],
)
def test_a_multiplier(factor, words):
    monster = loosely(f"part eye\n  hit points: 5\n  damage multiplier: {factor}")
    assert notes(monster)["eye"] == words


@pytest.mark.parametrize(
    ("claws", "legs", "lost", "words"),
    [
        (2, 1, {}, "On the leg."),
        (1, 2, {}, "On leg 1."),
        (4, 4, {}, "One on each leg."),
        (4, 2, {}, "Claws 1–2 on leg 1, claws 3–4 on leg 2."),
        (2, 4, {}, "Claw 1 on leg 1, claw 2 on leg 2."),
        (16, 8, {}, "In order, two on each leg."),
        (9, 4, {}, "In order, three on leg 1 and two on each of legs 2–4."),
        (5, 2, {"claw": 1}, "Claws 1–3 on leg 1, claw 4 on leg 2."),
        (5, 2, {"leg": 1}, "On the leg."),
    ],
)
def test_which_members_are_on_which(claws, legs, lost, words):
    leg = f"part leg\n  count: {legs}\n  hit points: 1\n"
    monster = loosely(f"{leg}part claw\n  count: {claws}\n  on: leg\n  hit points: 1")
    assert notes(without(monster, lost))["claw"] == words


def test_a_loss_kills_through_what_sits_on_it():
    body = "part head\n  hit points: 9\npart brain\n  on: head\n  hit points: 5\n  vital: yes"
    assert losses(loosely(body))["head"] == "The brain is lost too. It dies."


@pytest.mark.parametrize(
    ("style", "words"),
    [
        ("2014", "is blinded and deafened for 2 rounds, and gains one level of exhaustion."),
        ("2024", "has the Blinded and Deafened conditions for 2 rounds, and gains 1 Exhaustion level."),
    ],
)  # fmt: skip
def test_conditions_that_last_alike_are_named_together(style, words):
    effects = "4 damage, exhaustion, blinded for 2 rounds, deafened for 2 rounds"
    monster = loosely(f"part eye\n  hit points: 5\n  on destroyed: {effects}")
    loss = plain(part_card(Voice(monster, style), monster.parts[0]).loss)
    assert loss == f"The brute takes 4 damage, {words}"


def test_recovery_is_timed_by_the_monsters_turns():
    body = "part eye\n  count: 2\n  hit points: 5\n  recovers: after 1 round"
    assert losses(loosely(body))["eye"] == "Each returns whole at the end of the brute’s next turn."
    ship = loosely(body.replace("1 round", "3 rounds"), type_line="Large vehicle")
    assert losses(ship)["eye"] == "Each is repaired after 3 rounds."


def test_a_loss_is_worked_out_in_the_state_that_exposes_the_part():
    body = "state open\naction Open\n  becomes: open\npart plate [open]\n  hit points: 5"
    monster = compiled(brute(body, armor_class="18 [plate], 11 [open], 15"))
    assert losses(monster)["plate"] == "AC 11."


def test_a_line_gives_way_to_its_namesake():
    body = "line Crew: 40 [deck]\nline Crew: 10 [no deck]\npart deck\n  hit points: 5"
    assert losses(compiled(brute(body)))["deck"] == "Crew 10."


def test_a_part_that_a_later_phase_waits_for():
    body = """
    part shell
      hit points: 5
    phase Angry
      begins: [bloodied]
      armor class: 12
    phase Naked
      begins: [no shell]
      armor class: 9
    """
    words = "The Naked phase follows the Angry phase at once."
    assert losses(loosely(body))["shell"] == words


def test_every_kind_of_keyed_thing_has_a_name():
    voice = Voice(ENGINE)
    assert [describe(voice, each) for each in standing_things(voice)] == [
        *("AC 12", "swim speed of 100 ft.", "Cargo", "Ram", "Discharge"),
        *("7 (2d6) fire damage from Ram", "2 (1d4) cold damage from Borrowed Glare"),
        *("coil", "core"),
    ]


def test_a_card_has_all_that_a_hit_needs():
    def card(name):
        found = part_card(Voice(ENGINE, units="metric"), ENGINE.part(name))
        return {line.label: plain(line.text) for line in found.lines}, plain(found.loss)

    assert card("coil")[0] == {
        "Only while": "charging",
        "Aimed at": "with disadvantage",
        "Damage Threshold": "5",
        "Weak Point": "takes double damage",
    }
    assert card("sail") == (
        {"Aimed at": "with disadvantage", "Place": "sails 1–3 on mast 1, sails 4–5 on mast 2"},
        "Each loss: swim speed falls by 6 m.",
    )


def test_an_exports_trait_has_no_tags():
    assert texts(part_traits(Voice(ENGINE, exported=True)))["Body Part (Coil)"].startswith(
        "15 hit points; there only while they are in the charging state. "
        "Weak point: takes double damage. When destroyed: The engine takes 30 damage"
    )


def test_the_rule_gives_the_order_of_a_hit():
    rules = texts(rule_traits(Voice(ENGINE)))
    assert list(rules) == ["Multipart Body", "Order of a Hit", "Destroyed Parts"]
    rule = " ".join(rules.values())
    for sentence in (
        "A hit on the engine or a part does nothing if, after defenses, it deals less than the "
        "damage threshold (5 unless listed). "
        "Damage to a weak point is multiplied after defenses and the "
        "threshold, but before the engine takes it.",
        "Damage for a loss follows the hit and ignores defenses and the threshold. "
        "Skip that damage if the hit "
        "drops the engine to 0 hit points.",
        "Count rounds at the end of each of the engine’s turns, beginning with their next.",
        "is there only while that tag holds, and keeps its damage in between.",
    ):
        assert sentence in rule


def test_severing_counts_damage_before_the_multiplier():
    body = "part eye\n  hit points: 30\n  damage multiplier: 1.5\n  sever: 9 in one hit"
    printed = entries(loosely(body))
    assert "is multiplied (round down) after defenses, but" in printed["Order of a Hit"]
    assert printed["Severed Eye"].endswith("Count the damage before it is multiplied.")


def test_the_rule_does_not_grow_for_a_plain_part():
    assert entries(loosely("part tail\n  hit points: 5"))["Multipart Body"] == (
        "An attacker can aim an attack roll at one of the brute’s parts by taking disadvantage. "
        "The brute also takes the damage dealt to a part. A condition on a part affects the whole "
        "creature, unless the part is immune. A part at 0 hit points is destroyed, and whatever "
        "bears its tag is lost. When the brute regains hit points, one surviving part can regain "
        "as many."
    )


def test_a_vehicle_has_components_and_is_repaired():
    voice = Voice(HULK)
    assert texts(rule_traits(voice)) == {
        "Targeting Components": "An attacker can aim an attack roll at one of the fire hulk’s "
        "components by taking disadvantage. The fire hulk has no hit points of her own, so damage "
        "that isn’t dealt to a component does nothing. A condition on a component affects the "
        "whole vehicle, unless the component is immune. A component at 0 hit points is destroyed, "
        "and whatever bears its tag is lost. A repair restores hit points to one surviving "
        "component.",
        "Order of a Hit": "A hit on a component does nothing if, after defenses, it deals less "
        "than the component’s damage threshold.",
    }
    assert (parts_heading(voice), harvest_heading(voice)) == ("Components", "Salvage")
    assert parts_table(voice).headings[0] == "Component"
    assert losses(HULK)["hull"] == "The fire hulk is destroyed."
    assert next(part_traits(voice)).name == "Component (Hull)"


def test_hit_locations_need_a_role():
    monster = loosely("part leg\n  hit points: 5\n  role: locomotion")
    assert has_locations(monster.parts)
    assert not has_locations(without(monster, {"leg": 1}).parts)
    assert not has_locations(HULK.parts)


def test_the_harvest_table():
    table = harvest_table(Voice(ENGINE))
    assert table.headings == ("Part", "Check", "Yields")
    coil = "If intact: A storm coil worth 500 gp. If destroyed: Copper wire worth 20 gp."
    assert [list(map(plain, row)) for row in table.rows] == [
        ["coil", "DC 15 Arcana", coil],
        ["heart", "—", "A brass heart that still ticks."],
    ]
    assert texts(harvest_entries(Voice(ENGINE, exported=True))) == {
        "Harvest (Coil)": f"Needs a DC 15 Arcana check. {coil}",
        "Harvest (Heart)": "A brass heart that still ticks.",
    }
    assert harvest_table(Voice(without(ENGINE, {"coil": 1}))).headings == ("Part", "Yields")
    assert harvest_table(Voice(HULK)) is None


@pytest.mark.parametrize(
    ("check", "words"),
    [("str", "Strength"), ("sleight of hand", "Sleight of Hand"), ("cook's knives", "cook's knives")],
)  # fmt: skip
def test_a_harvest_check_is_a_skill_an_ability_or_a_tool(check, words):
    monster = loosely(f"part hide\n  hit points: 5\n  loot: leather\n  harvest: {check}, dc 12")
    assert list(map(plain, harvest_table(Voice(monster)).rows[0])) == [
        *("hide", f"DC 12 {words}", "Leather.")
    ]


EVERY_RULE = """
line Brood: 3 [head]
state rage
  ends: after 2 rounds
state calm
  ends: at end of turn
  Still.
part head
  count: 3
  hit points: 9
  vital: yes
  sever: 20 in one turn
  regrow: 2 at end of turn, unless fire, heal 5
part neck
  hit points: 9
  vital: yes
  sever: 30 in one hit
part arm
  count: 2
  hit points: divide
  transfer: capped
  on destroyed: 2 damage, stunned for 1 round, becomes rage
part trunk
  hit points: divide
part claw
  count: 4
  on: arm
  hit points: 4
  recovers: after 2 rounds
part heart [rage]
  hit points: 5
  vital: yes
  transfer: none
  damage multiplier: 2
  resistances: fire [trunk]
part core [no trunk]
  hit points: 5
trait Frenzy [bloodied]
  becomes: rage
action Multiattack
  attacks: Claw per claw
action Flurry
  {Name} makes four Claw attacks, one with each of {its} {count claws} claws.
action Claw [claw]
  melee: str
  hit: 1d4 slashing
action Rest [rage, no trunk]
  becomes: calm, not rage
"""
# Where the word stands for a part, a hit or its damage.
_NOT_THE_MONSTER = re.compile(
    r"bears its tag|names it in|it deals less|takes it\.|that it is on|keeps its damage"
    r"|before it is multiplied"
)


def everything_said(monster):
    for voice in (Voice(monster), Voice(monster, "2024", exported=True)):
        cards = [part_card(voice, part) for part in voice.parts]
        table = parts_table(voice)
        every_line = (*head_lines(voice), *detail_lines(voice))
        yield from (
            plain(line.text) for line in (*every_line, *(x for c in cards for x in c.lines))
        )
        yield from map(plain, (*table.notes, *(cell for row in table.rows for cell in row)))
        yield from texts((*rule_traits(voice), *part_traits(voice), *state_entries(voice))).values()
    yield from (plain_prose(entry.prose) for entry in monster.entries)


@pytest.mark.parametrize("turns", ["fury", "exhaustion"])
@pytest.mark.parametrize("pronouns", ["she", "they"])
def test_no_it_means_a_monster_with_other_pronouns(pronouns, turns):
    monster = loosely(
        EVERY_RULE,
        pronouns=pronouns,
        paragon=f"2 pools, {turns}",
        damage_threshold="3",
        dies="[no core, bloodied]",
        speed="10 ft. [per arm], fly 30 ft. [not rage]",
        challenge="5 (1,800 XP, or 2,300 in lair)",
    )
    wounds = ({}, {"claw": 3}, {"claw": 4}, {"neck": 1})
    said = " ".join(each for lost in wounds for each in everything_said(without(monster, lost)))
    assert re.findall(r"\w* ?\b[Ii]t(?:s|self)?\b ?\w*", _NOT_THE_MONSTER.sub("", said)) == []
    assert re.findall(r"\b[Tt]hey (?:also )?\w+s\b", said) == []
    expected = {"she": "She dies if she has no heads", "they": "They die if they have no heads"}
    assert expected[pronouns] in said
    assert "one with her one claw" in said or "one with their one claw" in said

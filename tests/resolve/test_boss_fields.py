"""States, death, the further fields of parts and entries, and the head of the block."""

from pathlib import Path

import pytest

from statblock.diagnostics import Report, Source
from statblock.model.entry import WordedDamage
from statblock.model.keys import Condition
from statblock.model.part import Harvest, Pin, TimedCondition
from statblock.model.pronouns import agreeing
from statblock.model.prose import plain
from statblock.project.authoring.rewrite import formatted
from statblock.rules.body import Body
from statblock.rules.carried import carried_members
from statblock.rules.remains import remains
from statblock.schema.codec import read_json, to_document, to_json
from tests.resolve.test_phases import line_of, only
from tests.support import boss, brute, compile_source, compiled

STATE = "state charging\n  It glows.\naction Wind Up\n  becomes: charging\n"
HEART = "part heart\n  hit points: 9\n"
RIG = (
    "part mast\n  count: 2\n  hit points: 9\npart sail\n  count: 5\n  hit points: 3\n  on: masts\n"
)
ON, OFF = Condition("on", state="charging"), Condition("off", state="charging")


def variant(source, lines):
    return compiled(f"{source}monster Other\n  extends: Brute\n  {lines}\n")


def test_a_states_keys():
    monster = compiled(brute(STATE, armor_class="9 [Charging], 15 [not charging]"))
    assert [option.key for option in monster.armor_class.options] == [(ON,), (OFF,)]
    assert monster.armor_class.value == 15
    assert Body((), states=["charging"]).first(monster.armor_class.options).value == 9


@pytest.mark.parametrize(
    ("ends", "rounds", "moment"),
    [
        ("after 1 round", 1, None),
        ("After two rounds", 2, None),
        ("at start of turn", None, "start"),
        ("at the end of its next turn", None, "end"),
    ],
)
def test_how_a_state_ends(ends, rounds, moment):
    (state,) = compiled(brute(STATE.replace("\n", f"\n  ends: {ends}\n", 1))).states
    assert (state.rounds, state.ends_at) == (rounds, moment)


def test_removing_a_state_settles_its_keys():
    zap = "action Zap [charging]\n  It zaps.\naction Rest [not charging]\n  It rests.\n"
    other = variant(brute(STATE + zap), "remove: state charging\n  remove: action Wind Up")
    assert (other.states, [(each.name, each.key) for each in other.entries]) == ((), [("Rest", ())])


def test_a_parts_whole_name_wins_over_the_new_words():
    body = "part per sail\n  hit points: 5\npart not charging\n  hit points: 5\n" + STATE
    monster = compiled(brute(body, speed="30 ft. [per sail], fly 9 ft. [not charging]"))
    assert [(each.per, each.key[0].part) for each in monster.speeds] == [
        (None, "per sail"),
        (None, "not charging"),
    ]


def test_members_are_shared_out_in_runs():
    mast, sail = compiled(brute(RIG, speed="swim 20 ft. [per sail]")).parts
    assert [list(carried_members(sail, mast, at)) for at in (0, 1)] == [[0, 1, 2], [3, 4]]
    assert [len(carried_members(mast, sail, at)) for at in range(5)] == [1, 1, 0, 0, 0]


def test_a_speed_follows_the_survivors_of_what_carries_them():
    source = brute(RIG, speed="5 ft., swim 20 ft. [per sail]")
    ship = compiled(source)
    assert [remains(ship, {"mast": lost}).speeds[-1].feet for lost in (0, 1, 2)] == [100, 60, 5]
    assert variant(source, "add speed: swim -5 ft.").speeds[1].feet == 15 * 5
    hulk = variant(source, "remove: part mast")
    assert (hulk.parts, [each.name for each in hulk.speeds]) == ((), ["walk"])


def test_a_parts_further_fields():
    engine = compiled(boss("engine"))
    mast, coil = engine.part("mast"), engine.part("coil")
    thresholds = [engine.threshold_of(part) for part in (None, mast, engine.part("sail"), coil)]
    assert thresholds == [5, 10, 0, 5]
    assert (coil.damage_multiplier, coil.recovers, coil.harvest) == (2, 2, Harvest("arcana", 15))
    assert coil.on_destroyed.conditions == (TimedCondition("stunned", 1),)
    assert (coil.on_destroyed.damage[0].roll.average, coil.on_destroyed.becomes) == (30, (OFF,))
    assert mast.on_destroyed.damage[0].roll.average == 11


@pytest.mark.parametrize(
    ("line", "attribute", "value"),
    [
        ("damage multiplier: x1.5", "damage_multiplier", 1.5),
        ("damage multiplier: 1/2", "damage_multiplier", 0.5),
        ("harvest: DC 12 Sleight of Hand", "harvest", Harvest("sleight of hand", 12)),
        ("harvest: Wisdom dc 9", "harvest", Harvest("wis", 9)),
        ("harvest: smith’s tools, DC 20", "harvest", Harvest("smith’s tools", 20)),
        ("recovers: 3 rounds", "recovers", 3),
        ("pin: 30%, 4.5 %", "pin", Pin(30, 4.5)),
    ],
)
def test_other_spellings(line, attribute, value):
    (built,) = compile_source(brute(f"{HEART}  loot: Meat.\n  {line}")).compiled
    assert getattr(built.monster.parts[0], attribute) == value


def test_in_dies_a_hidden_part_is_not_destroyed():
    monster = compiled(brute(HEART + "part core [no heart]\n  hit points: 9", dies="[no core]"))
    assert Body(monster.parts).holds(monster.dies)
    assert not Body(monster.parts).has_reached(monster.dies)
    assert Body(monster.parts, {"heart": 0, "core": 0}).has_reached(monster.dies)


def test_removing_a_part_does_not_kill():
    source = brute(HEART + HEART.replace("heart", "core"), dies="[no heart, no core]")
    assert variant(source, "remove: part heart").dies == (Condition("none", "core"),)
    assert variant(source, "remove: part heart\n  remove: part core").dies == ()


def test_a_keyed_damage_term_goes_with_its_part():
    source = brute(HEART + "action Bite\n  melee: str\n  hit: 1d8 piercing plus 2d6 fire [heart]")
    for after in (remains(compiled(source), {"heart": 1}), variant(source, "remove: part heart")):
        assert [term.type for term in after.entries[0].hit.damage] == ["piercing"]


def test_words_for_a_number_leave_the_structure_out():
    spark, glare = (each for each in compiled(boss("engine")).entries if "Borrowed" in each.name)
    assert (spark.attack, spark.hit.damage, glare.save) == (None, (), None)
    assert spark.worded_attack.bonus == "your spell attack modifier"
    assert glare.worded_save.dc == "your spell save DC"
    assert glare.worded_save.failure.worded_damage == (
        WordedDamage("2d6 + 3 + the spell's level", "fire"),
        WordedDamage("2 (1d4)", "cold", (Condition("left", "gland"),)),
    )


def test_own_lines_are_replaced_and_removed_by_label():
    source = brute(
        "line Crew: 40 ({1d4} asleep)\nline Travel pace on a good road at night: 3: fast"
    )
    assert [plain(line.text) for line in compiled(source).lines] == [
        "40 (2 (1d4) asleep)",
        "3: fast",
    ]
    other = variant(source, "line crew: 2\n  remove: line Travel pace on a good road at night")
    assert [(line.label, plain(line.text)) for line in other.lines] == [("crew", "2")]


@pytest.mark.parametrize(
    ("source", "code", "on_line"),
    [
        (brute("state charging\n  It glows."), "idle-state", "state"),
        (brute(STATE.replace("Wind Up", "Wind Up [charging]")), "idle-state", "state"),
        (brute(STATE.replace("  It glows.\n", "")), "idle-state", "state"),
        (brute(STATE + "action Zap\n  becomes: chraging"), "unknown-state", "chraging"),
        (brute(STATE + "part charging\n  hit points: 5"), "duplicate-name", "state"),
        (brute("state bloodied\n  It bleeds."), "impossible-value", "state"),
        (brute(STATE + "trait T [2 charging]\n  Hm."), "impossible-value", "trait"),
        (brute(STATE + "trait T [charging, not charging]\n  Hm."), "impossible-key", "trait"),
        (brute(HEART + "trait T [not heart]\n  Hm."), "unknown-part", "trait"),
        (brute(HEART, senses="darkvision 9 ft. [per heart]"), "unknown-part", "senses"),
        (brute(RIG.replace("9\n", "9\n  on: sail\n")), "cycle", "on: sail"),
        (brute(HEART + "  on: heart"), "cycle", "on:"),
        (brute(HEART + "  on: mast"), "unknown-part", "on:"),
        (brute(HEART + "  on destroyed: toppled"), "impossible-value", "on destroyed"),
        (brute(HEART + "  on destroyed: It falls over."), "bad-value", "on destroyed"),
        (brute(HEART + "  vital: yes\n  pin: 5% 5%"), "unused-field", "pin"),
        (brute(HEART + "  pin: 5% 150%"), "over-limit", "pin"),
        (brute(HEART + "  damage multiplier: 0"), "over-limit", "multiplier"),
        (brute(hit_points="none"), "cannot-die", "none"),
        (
            brute(HEART.replace("9", "none"), hit_points="none", dies="[no heart]"),
            "cannot-die",
            "dies",
        ),
        (
            brute(HEART.replace("9", "half"), hit_points="none", dies="[no heart]"),
            "impossible-value",
            "half",
        ),
        (brute(HEART, dies="[heart]"), "impossible-value", "dies"),
        (brute(HEART + "  lost: 1", dies="[no heart]"), "impossible-value", "lost"),
        (brute("line Crew: 4\nline crew: 5"), "duplicate-field", "crew: 5"),
        (brute("line Crew 40"), "missing-colon", "Crew"),
        (brute(pronouns="xe"), "bad-value", "pronouns"),
        (brute("action A\n  miss: 1 fire"), "incomplete-entry", "miss"),
        (brute("action A\n  failure by 5: 1 fire"), "incomplete-entry", "failure"),
        (brute("reaction A\n  trigger: It is hit."), "incomplete-entry", "trigger"),
    ],
)
def test_each_mistake_has_its_line_and_a_hint(source, code, on_line):
    found = only(source)
    assert (found.code, found.line) == (code, line_of(source, on_line))
    assert found.hint


@pytest.mark.parametrize(
    "prose",
    [
        "Miss: it trips.",
        "Triggers: a loud noise.",
        "Response: none.",
        "miss the ledge, and it falls.",
        "It waits.\n  role: guardian of the gate.",
        "It can\n  phase through\n    walls.",
        "It is in a\n  state of rage.",
    ],
)
def test_released_prose_stays_prose(prose):
    (entry,) = compiled(brute(f"trait Odd\n  {prose}")).entries
    assert entry.text == " ".join(prose.split())


def test_released_spellings_are_not_captured():
    warden, hound = (each.monster for each in compile_source(boss("edges")).compiled)
    assert [part.name for part in warden.parts] == ["state seal", "phase crystal", "not shell"]
    assert (warden.phases, warden.states, warden.speeds[1].per) == ((), (), None)
    assert not any(each.miss or each.trigger for each in (*warden.entries, *hound.entries))
    assert plain(warden.parts[1].destroyed) == "It leaves some loot: 1 shard."
    assert compiled(brute(type_line="state spirit")).states == ()


@pytest.mark.parametrize("name", ["abbot", "engine", "hulk"])
def test_formatting_and_json_keep_a_boss_whole(name):
    monster = compiled(boss(name))
    untidy = boss(name).replace("  ", "\t").replace("\n\n", "\n")
    tidy = formatted(Source(Path("a"), boss(name)), Report())
    assert compiled(tidy) == monster
    assert formatted(Source(Path("a"), untidy), Report()) == tidy
    report = Report()
    assert read_json(Source(Path("a"), to_json(monster).decode()), report) == monster
    assert report.diagnostics == []


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"on": "mast"', '"on": "keel"', "no part called 'keel'"),
        ('"state": "toppled"', '"state": "sunk"', "names no state"),
        ('"name": "Bare"', '"name": "Naked"', "'phase' differs"),
        ('"phase": "Bare"', '"phase": "Bare", "phases": []', "'phases' is not a property"),
        ('"new_parts": [\n        "eye"\n      ]', '"new_parts": []', "'eye' is not as it was"),
    ],
)
def test_edited_json_is_checked_in_every_phase(old, new, said):
    text, report = to_json(compiled(boss("engine"))).decode(), Report()
    assert old in text
    assert read_json(Source(Path("a"), text.replace(old, new, 1)), report) is None
    assert said in report.diagnostics[0].message


def test_a_released_monsters_json_gains_no_key():
    document = to_document(compiled(brute(HEART + "  vital: yes")))
    assert set(document["parts"][0]) == {"name", "count", "hit_points", "defenses", "vital"}


@pytest.mark.parametrize("line", ["trait T [chargng]\n  Hm.", "action Zap\n  becomes: chargng"])
def test_a_misspelled_state_has_a_fix(line):
    found = only(brute(STATE + line))
    assert (found.fix or found.guess).text == "charging"


def test_verbs_after_they():
    verbs = "cleaves infuses tries dies passes goes doesn’t has can pass"
    agreed = " ".join(agreeing("they", verb) for verb in verbs.split())
    assert agreed == "cleave infuse try die pass go don’t have can pass"


def test_a_death_that_needs_a_part_that_never_appears_cannot_come():
    body = "dies: [no horn, eye]\npart horn\n  hit points: 5\npart eye [bloodied]\n  hit points: 5"
    found = compile_source(brute(body, hit_points="none")).diagnostics
    assert "This monster cannot die: 'eye' is never there." in [each.message for each in found]

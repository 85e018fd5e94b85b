"""Phases: what each inherits, what it is worth, and what cannot work."""

import pytest

from statblock.model.keys import Condition
from statblock.model.prose import plain
from statblock.rules.phases import every_phase, first_phase, phase_called
from tests.support import boss, brute, compile_source, compiled

SHELL = "part shell\n  hit points: quarter\n  destroyed: It cracks.\n"
AT_ZERO = "phase Risen\n  begins: at 0 hit points\n"
ANGRY = "phase Angry\n  begins: [bloodied]\n"


def only(source):
    (found,) = compile_source(source).diagnostics
    return found


def line_of(source, words):
    return next(at for at, line in enumerate(source.split("\n"), 1) if words in line)


def test_the_abbot():
    abbot = compiled(boss("abbot"))
    serene, cracked, unleaded = every_phase(abbot)
    assert [each.phase for each in every_phase(abbot)] == ["Serene", "Cracked", "Unleaded"]
    assert [each.hit_points.total for each in every_phase(abbot)] == [55 + 30, 85, 52 + 24]
    assert [each.armor_class.value for each in every_phase(abbot)] == [18, 15, 15]
    (shards,) = unleaded.entries
    assert (shards.attack.bonus, shards.hit.damage[0].roll.average) == (5 + 3, 14 + 5)
    assert (abbot.challenge.xp, serene.challenge.xp, cracked.challenge.xp) == (7800, 3900, 3900)
    assert plain(abbot.phases[0].transition) == "Light leaks from his seams."
    assert phase_called(abbot, "unLEADED") == unleaded


@pytest.mark.parametrize("phase", [AT_ZERO, ANGRY])
def test_hit_points_that_are_not_stated_stay_whatever_else_changes(phase):
    monster = compiled(brute(phase + "  size: Huge\n  abilities: con 20"))
    assert monster.phases[0].monster.hit_points.total == 44 + 24


def test_stated_hit_dice_take_the_phases_constitution():
    monster = compiled(brute(AT_ZERO + "  hit points: 4d10\n  abilities: con 20"))
    assert monster.phases[0].monster.hit_points.total == 22 + 20


def test_an_inherited_part_keeps_its_hit_points_and_a_new_one_shares_the_phases():
    new = "  hit points: 200\n  part wing\n    hit points: quarter\n    destroyed: It falls."
    (phase,) = compiled(brute(SHELL + AT_ZERO + new)).phases
    assert [part.hit_points for part in phase.monster.parts] == [68 // 4, 200 // 4]
    assert phase.new_parts == ("wing",)


@pytest.mark.parametrize(
    ("change", "new"),
    [
        ("hit points: 9\n    destroyed: Again.", ("shell",)),
        ("lost: 0", ("shell",)),
        ("lost: 1", ()),
    ],
)
def test_a_part_that_is_declared_again_or_restored_starts_whole(change, new):
    (phase,) = compiled(brute(f"{SHELL}{ANGRY}  part shell\n    {change}")).phases
    assert phase.new_parts == new


def test_a_phase_may_remove_the_part_whose_loss_begins_it():
    body = "part shell\n  hit points: 9\nphase Bare\n  begins: [no shell]\n  remove: part shell"
    (phase,) = compiled(brute(body, armor_class="19 [shell], 14")).phases
    assert phase.begins == (Condition("none", "shell"),)
    assert (phase.monster.parts, phase.monster.armor_class.value) == ((), 14)


def test_only_phases_at_zero_add_their_xp_in_the_lair_too():
    body = ANGRY + "  challenge: 6\n" + AT_ZERO + "  challenge: 2\n  remove: legendary uses"
    monster = compiled(brute(body, legendary_uses="3 (4 in lair)"))
    assert (monster.challenge.xp, monster.challenge.lair_xp) == (1800 + 450, 2300 + 450)
    assert (first_phase(monster).challenge.xp, first_phase(monster).challenge.lair_xp) == (
        1800,
        2300,
    )


def test_a_monster_with_no_challenge_has_no_xp_in_any_phase():
    monster = compiled(brute(AT_ZERO, challenge=None))
    assert [each.challenge.xp for each in (monster, *every_phase(monster))] == [None] * 3


def test_a_variant_inherits_replaces_and_removes_phases():
    source = boss("abbot") + (
        "monster Prior\n  extends: The Glass Abbot\n  abilities: con 10\n  remove: action Crozier\n"
        "  phase Cracked\n    begins: [bloodied]\n    armor class: 11\n"
    )
    prior = compiled(source)
    assert [each.armor_class.value for each in every_phase(prior)] == [18, 11, 11]
    assert [each.hit_points.total for each in every_phase(prior)] == [55, 55, 52]
    assert {each.name for each in every_phase(prior)} == {"Prior"}
    novice = compiled(source + "monster Novice\n  extends: Prior\n  remove: phase Unleaded\n")
    assert ([phase.name for phase in novice.phases], novice.challenge.xp) == (["Cracked"], 3900)


def test_templates_work_inside_a_phase_and_may_bring_one():
    source = "template Ghostly\n  type: undead\n"
    source += "template Twice\n  phase Ghost\n    begins: at 0 hit points\n    apply: Ghostly\n"
    monster = compiled(source + brute(apply="Twice"))
    assert [each.type for each in every_phase(monster)] == ["monstrosity", "undead"]


def test_a_mistake_that_phases_inherit_is_told_once():
    assert only(brute(ANGRY + AT_ZERO + "  abilities: dex 3", skills="stealth +9")).line == 6


def test_a_mistake_that_only_a_phase_causes_names_it():
    trait = "trait Count\n  It has {count shell}.\n"
    found = only(brute(SHELL + trait + ANGRY + "  remove: part shell"))
    assert found.code == "unknown-part" and "in the phase 'Angry'" in found.hint


@pytest.mark.parametrize(
    ("source", "code", "on_line"),
    [
        (brute(ANGRY + "  hit points: 9"), "impossible-value", "hit points: 9"),
        (brute(ANGRY, paragon="2 pools"), "impossible-value", "paragon"),
        (brute(AT_ZERO + "  paragon: 2 pools"), "impossible-value", "paragon"),
        (brute("phase Angry\n  armor class: 9"), "missing-field", "phase"),
        (brute("phase Angry [bloodied]\n  armor class: 9"), "impossible-value", "phase"),
        (brute("phase Angry\n  begins: bloodied"), "bad-value", "begins"),
        (brute("phase Angry\n  begins: [no shell]"), "unknown-part", "begins"),
        (brute("Phase Angry\n  begins: [bloodied]"), "unknown-line", "Phase"),
        (brute(ANGRY + "  extends: Brute"), "impossible-value", "extends"),
        (brute(ANGRY + "  remove: action Bite"), "nothing-to-remove", "remove"),
        (brute(ANGRY + "  abilities: str 500"), "over-limit", "str 500"),
        (brute(ANGRY + "  phase Worse\n    begins: [bloodied]"), "indentation", "Worse"),
        (brute(ANGRY + ANGRY.replace("Angry", "ANGRY")), "duplicate-name", "ANGRY"),
        (brute(ANGRY, first_phase="angry"), "duplicate-name", "phase Angry"),
        (brute(begins="[bloodied]"), "impossible-value", "begins"),
        (brute(SHELL + "phase Soon\n  begins: [shell]"), "impossible-phase", "begins"),
        (brute(SHELL + "phase Never\n  begins: [2 shells]"), "impossible-phase", "begins"),
        (brute(ANGRY + "phase Too\n  begins:  [bloodied]"), "impossible-phase", ":  ["),
        (
            brute(SHELL + "phase Late\n  begins: [no shell]", dies="[no shell]"),
            "impossible-phase",
            "begins",
        ),
        (
            brute("".join(AT_ZERO.replace("Risen", f"Life {n}") for n in range(21))),
            "over-limit",
            "Life 20",
        ),
    ],
)
def test_each_mistake_has_its_line_and_a_hint(source, code, on_line):
    found = only(source)
    assert (found.code, found.line) == (code, line_of(source, on_line))
    assert found.hint


@pytest.mark.parametrize("begins", ["[bloodied]", "at 0 hit points"])
def test_no_phase_follows_from_hit_points_that_it_lacks(begins):
    body = f"part heart\n  hit points: 9\nphase Next\n  begins: {begins}"
    assert only(brute(body, hit_points="none", dies="[no heart]")).code == "impossible-phase"

"""What a `remove` takes with it, in a phase and in the phases that a variant inherits."""

import pytest

from tests.support import brute, compile_source, compiled

BASE = """
part shell
  hit points: 10
state hot
action Heat
  becomes: hot
action Bite [shell]
  melee: str
  hit: 1 piercing
action Claw [hot]
  melee: str
  hit: 1 slashing
"""
LATER = """
phase Risen
  begins: at 0 hit points
  armor class: 19 [shell], 14
  action Multiattack
    attacks: 2 Bite + Claw
  action Roll [shell]
    It rolls.
  action Flee [no shell]
    It flees.
"""
VARIANT = "monster Bare\n  extends: Brute\n  remove: "


def risen(source):
    return compiled(source).phases[0].monster


def names(monster):
    return [entry.name for entry in monster.entries]


def test_an_inherited_phase_loses_what_needs_a_removed_part():
    phase = risen(brute(BASE + LATER) + VARIANT + "part shell")
    assert names(phase) == ["Heat", "Claw", "Multiattack", "Flee"]
    assert phase.armor_class.value == 14
    assert [step.entry for step in phase.entries[2].multiattack[0]] == ["Claw"]
    assert phase.entries[3].key == ()


def test_an_inherited_phase_may_bring_the_part_back():
    phase = risen(brute(BASE + LATER + "  part shell\n    hit points: 30") + VARIANT + "part shell")
    assert "Roll" in names(phase)
    assert phase.armor_class.value == 19


def test_an_inherited_phase_cannot_lose_a_part_that_is_not_there():
    phase = risen(brute(BASE + LATER + "  part shell\n    lost: 1") + VARIANT + "part shell")
    assert phase.parts == ()


def test_an_entry_that_only_switched_a_state_goes_with_it():
    later = "phase Cold\n  begins: [bloodied]\n  remove: state hot"
    assert names(compiled(brute(BASE + later)).phases[0].monster) == ["Bite"]


@pytest.mark.parametrize(
    "source",
    [
        brute(BASE + "phase Open\n  begins: [no shell]") + VARIANT + "part shell",
        brute(BASE + "phase Open\n  begins: [hot]\n  remove: part shell\n  speed: 5 ft. [shell]"),
    ],
)
def test_naming_a_removed_part_says_that_it_was_removed(source):
    (found,) = compile_source(source).diagnostics
    assert found.hint.startswith("A 'remove' has taken it out.")


def test_a_phase_that_kills_as_it_begins_is_a_warning():
    body = "dies: [no heart, no core]\n"
    body += "".join(f"part {name}\n  hit points: 5\n" for name in ("heart", "core"))
    body += "phase Last\n  begins: [no heart]\n  remove: part core"
    (found,) = compile_source(brute(body)).diagnostics
    assert found.message == "The monster dies as 'Last' begins, since its 'dies' holds by then."

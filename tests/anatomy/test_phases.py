"""Parts for monsters with phases, states and the further fields of an entry."""

from textwrap import indent

import pytest

from statblock.anatomy.proposal import propose
from statblock.rules.phases import every_phase
from tests.anatomy.test_proposals import FLIES, attack, given, keyed, parts, prose
from tests.support import brute, compiled


def state(name, words="It waits."):
    return prose(f"state {name}", words) + f"bonus action Shift\n  becomes: {name}\n  It turns.\n"


def phase(body, begins="[bloodied]", name="Later"):
    return f"phase {name}\n  begins: {begins}\n{indent(body, '  ')}\n"


def test_a_phase_still_replaces_an_entry():
    body = attack("Tail") + phase(attack("Tail", "It is faster.") + attack("Tail Spike"))
    first, later = every_phase(given(brute(body)))
    assert keyed(first) == {"Tail": "tail"}
    assert [each.name for each in later.entries] == ["Tail", "Tail Spike"]
    assert keyed(later) == {"Tail": "tail", "Tail Spike": "tail"}


@pytest.mark.parametrize("key", ["", " [coiled]", " [not coiled]"])
def test_a_phase_still_removes_an_entry(key):
    body = state("coiled") + attack(f"Tail{key}") + attack("Bite")
    first, later = every_phase(given(brute(body + phase(f"remove: action Tail{key}"))))
    assert (keyed(first), [each.name for each in later.entries]) == (
        {"Tail": "tail"},
        ["Shift", "Bite"],
    )


def test_a_phase_replaces_one_of_two_namesakes():
    body = state("coiled") + attack("Tail [coiled]") + attack("Tail [not coiled]")
    _, later = every_phase(given(brute(body + phase(attack("Tail [not coiled]", "Twice.")))))
    assert [len(each.key) for each in later.entries] == [0, 2, 2]


def test_a_later_part_is_declared_in_its_phase():
    risen = phase(f"hit points: 10d10\nspeed: {FLIES}", "at 0 hit points")
    monster = given(brute(attack("Tail") + risen + phase("armor class: 9", name="Last")))
    assert [parts(each) for each in every_phase(monster)] == [
        {"tail": (1, 9)},
        {"tail": (1, 9), "wings": (1, 22)},
        {"tail": (1, 9), "wings": (1, 22)},
    ]
    assert [each.new_parts for each in monster.phases] == [("wings",), ()]


@pytest.mark.parametrize(
    ("change", "keys"),
    [
        ("speed: 10 ft., fly 90 ft.", {"fly": "wings"}),
        ("add speed: fly +10 ft.", {"fly": "wings"}),
        ("speed: 10 ft., fly 90 ft. (hover)", {}),
        ("speed: 10 ft.", {}),
    ],
)
def test_a_phase_with_its_own_speed(change, keys):
    assert keyed(given(brute(phase(change), speed=FLIES)).phases[0].monster) == keys


def test_lost_tentacles_do_not_skip_a_phase():
    body = (
        attack("Tentacle", "It has four tentacles.") + "action Multiattack\n  attacks: 2 Tentacle\n"
    )
    later = phase("action Multiattack\n  attacks: 4 Tentacle", "at 0 hit points")
    first, second = every_phase(given(brute(body + later)))
    assert [(part.count, part.share) for part in first.parts] == [(4, "1/8")]
    assert [each.entries[1].multiattack[0][0].most for each in (first, second)] == [2, None]


@pytest.mark.parametrize(
    ("more", "why"),
    [
        (phase(prose("trait Incorporeal Movement", "It drifts.")), "In the phase Later"),
        (phase(attack("Tentacle", "It has three tentacles.")), "other numbers"),
        (phase("part core\n  hit points: 5\n  vital: yes"), "already"),
        (state("tentacles"), "name of a state"),
        (state("bared", "Each tentacle has AC 9 and 4 hit points."), "only at times"),
    ],
)
def test_it_declines(more, why):
    proposal = propose(compiled(brute(attack("Tentacle", "It has two tentacles.") + more)))
    assert not proposal.every_part
    assert why in proposal.doubts[0]


def test_the_further_fields_are_read():
    body = (
        'action Tail\n  melee: "your attack modifier", reach 5 ft.\n  hit: 1d8 piercing\n'
        "reaction Lash\n  trigger: A foe comes or goes.\n  response: It makes one Tail attack.\n"
        "reaction Yelp\n  trigger: A foe hits it with its tail.\n  response: It moves 5 feet.\n"
    )
    assert keyed(given(brute("line Crew: 4\n" + body))) == {"Tail": "tail", "Lash": "tail"}

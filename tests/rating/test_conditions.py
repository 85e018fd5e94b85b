"""Reading the conditions that an entry imposes."""

import pytest
from msgspec.structs import replace

from statblock.phrases.entries import EntryView
from statblock.rating.reading.conditions import Effect, read_effects, read_needs
from tests.support import brute, compiled

HIT = "melee: +4\n  hit: 5 piercing\n  "
SAVE = "The target must succeed on a DC 12 Wisdom saving throw or "


def view(words):
    return EntryView(compiled(brute(f"action Move\n  {words}")).entries[0])


def effect(names, **more):
    return Effect(frozenset(names.split()), **more)


def saved(names, **more):
    return replace(effect(names, **more), dc=12, ability="wis")


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (
            HIT + "It is grappled (escape DC 13). Until the grapple ends, it is restrained.",
            effect("grappled restrained", escape_dc=13, most=1),
        ),
        (
            HIT + "It has the Grappled condition (escape DC 13) from one of six vines.",
            effect("grappled", escape_dc=13, most=6),
        ),
        (
            HIT + "It has the Poisoned condition until the start of the brute’s next turn.",
            effect("poisoned", until="source start"),
        ),
        (SAVE + "be paralysed for 1 minute.", saved("paralyzed")),
        ("save: wis, dc 12\n  failure: stunned for 1 minute", saved("stunned")),
        (HIT + "The target gains the Poisoned condition for 1 hour.", effect("poisoned")),
        (
            SAVE + "be poisoned for 1 hour. While poisoned, it is paralyzed.",
            saved("poisoned paralyzed"),
        ),
        (
            SAVE
            + "become frightened. It can repeat the saving throw at the end of each of its turns.",
            saved("frightened", repeats=True),
        ),
        (
            "One creature is blinded for a minute. A DC 12 Wisdom saving throw negates this.",
            saved("blinded"),
        ),
        (
            SAVE + "be restrained. It repeats the save next turn. On a failure, it is petrified.",
            saved("restrained", repeats=True, worsens=frozenset({"petrified"})),
        ),
    ],
)
def test_what_is_imposed(words, expected):
    assert read_effects(view(words), "the brute") == (expected,)


@pytest.mark.parametrize(
    "words",
    [
        HIT + "If the target is prone, it takes 3 more damage.",
        HIT + "The brute is blinded until its next turn.",
        HIT + "The target can’t be charmed for a day.",
        HIT + "If this leaves it at 0 hit points, it is poisoned. While poisoned, it is paralyzed.",
        HIT + "If the brute moved 20 feet first, the target is knocked prone.",
        HIT + "A target that is Small or smaller is swallowed.",
        "Whoever reads the runes is stunned.",
    ],
)
def test_what_is_not(words):
    assert read_effects(view(words), "the brute") == ()


@pytest.mark.parametrize(
    ("target", "needs"),
    [
        ("one creature it is grappling", {"grappled"}),
        ("one prone creature", {"prone"}),
        ("one creature that is incapacitated or restrained", {"incapacitated", "restrained"}),
        ("one creature that isn’t grappled", set()),
        ("one Small or smaller creature it is grappling", {"small"}),
    ],
)
def test_what_a_target_needs(target, needs):
    assert read_needs(view(f"melee: +4, {target}\n  hit: 5 piercing")) == needs

"""{it} takes its case from the sentence, and its verbs agree with "they"."""

import pytest

from tests.support import brute, compiled, entries


def printed(sentence, pronouns):
    return entries(compiled(brute(f"trait Odd\n  {sentence}", pronouns=pronouns)))["Odd"]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("A foe near {it} takes a fall.", "A foe near him takes a fall."),
        ("A foe that bites {it} takes a fall.", "A foe that bites him takes a fall."),
        ("A foe that can see {it} must flee.", "A foe that can see him must flee."),
        ("Anyone riding {it} is safe.", "Anyone riding him is safe."),
        ("A foe who trips or hits {it} falls.", "A foe who trips or hits him falls."),
        ("Rage gives {it} advantage.", "Rage gives him advantage."),
        ("A bell leaves {it} stunned.", "A bell leaves him stunned."),
        ("Fog hides {it} completely.", "Fog hides him completely."),
        ("Dodging attacks {it} can see is easy.", "Dodging attacks he can see is easy."),
        ("The damage {it} dealt is lost.", "The damage he dealt is lost."),
        ("Before {it} acts, foes kneel before {it}.", "Before he acts, foes kneel before him."),
        ("At dusk, {it} and {its} kin wake.", "At dusk, he and his kin wake."),
        ("**{It}** roars at *{it}*.", "He roars at him."),
        ("None is as tall as {they}. Ask {them}.", "None is as tall as he. Ask him."),
    ],
)
def test_the_case_follows_the_sentence(written, expected):
    assert printed(written, "he") == expected


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("{It} instead *flies* off.", "They instead fly off."),
        ("{It} doesn't sleep and isn't tired.", "They don't sleep and aren't tired."),
        ("{It}'s slow once {it}'s been hit.", "They're slow once they've been hit."),
        (
            "{It} takes {1d4} and then drops {its} axe.",
            "They take 2 (1d4) and then drop their axe.",
        ),
        ("{It} can jump and has wings and claws.", "They can jump and have wings and claws."),
        (
            "{It} pulls {its} head and limbs into a shell.",
            "They pull their head and limbs into a shell.",
        ),
        ("{It} shakes off the net and backs away.", "They shake off the net and back away."),
        ("Gear {it} wears or carries fades.", "Gear they wear or carry fades."),
        (
            "{Name} bites a foe {it} sees and gains a meal.",
            "The brute bites a foe they see and gains a meal.",
        ),
        (
            "{Name} roars, if {it} is able, and makes a leap.",
            "The brute roars, if they are able, and makes a leap.",
        ),
        (
            "If {it} hits, the target falls and takes a bruise.",
            "If they hit, the target falls and takes a bruise.",
        ),
        (
            "{It} bites a foe that is prone and has no shield.",
            "They bite a foe that is prone and has no shield.",
        ),
        (
            "It ends if {it} eats a fig, falls asleep, or dies.",
            "It ends if they eat a fig, fall asleep, or die.",
        ),
    ],
)
def test_verbs_agree_with_they(written, expected):
    assert printed(written, "they") == expected

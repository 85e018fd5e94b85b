"""What the players' handout says besides the lore: only what anyone who meets the monster knows."""

from statblock.model.prose import Text
from statblock.rules.squares import FEET_IN_A_SQUARE, SQUARES_ON_A_SIDE
from statblock.wording.handout import showing
from statblock.wording.metric import metric_text
from statblock.wording.multipart import aiming
from statblock.wording.voice import Voice, say

FIELD_NOTES = (
    "Attack rolls that hit it, and that missed",
    "What hurts it most",
    "What it shrugs off",
    "How it attacks",
    "How it moves, and what it notices",
    "Damage dealt so far",
)
"""Blanks to fill in, on a page with neither lore nor a picture."""


def aiming_rule(voice: Voice) -> Text:
    """Returns how to aim at the parts that show, and nothing of what that does."""
    targets = [part for part in showing(voice) if part.hit_points]
    return say(aiming(voice, targets)) if targets else ()


def at_a_glance(voice: Voice) -> Text:
    """Returns how much room the monster takes, which its size says."""
    size = voice.monster.size
    if size == "Tiny":
        return say("It is small enough for four to share a square of the map.")
    if size not in SQUARES_ON_A_SIDE:
        return ()
    side, least = SQUARES_ON_A_SIDE[size], "at least " * (size == "Gargantuan")
    feet = side * FEET_IN_A_SQUARE
    squares = "one square" if side == 1 else f"{side} by {side} squares"
    text = say(f"In a fight it takes up a space {least}{feet} feet across: {squares} of the map.")
    return metric_text(text) if voice.units == "metric" else text

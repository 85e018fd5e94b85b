"""Reads challenge ratings, and ranges of them, as they are typed in options."""

import re
import unicodedata
from fractions import Fraction

import typer

from statblock.diagnostics.display import printable
from statblock.diagnostics.suggest import shorten

_RATING = r"[0-9]{1,3} ?/ ?[1-9]|[0-9]{0,3}\.[0-9]{1,3}|[0-9]{1,3}"
_RANGE = re.compile(rf"({_RATING})? ?([-–—−+]|\.\.|to)? ?({_RATING})?")
_FRACTIONS = (Fraction(1, 8), Fraction(1, 4), Fraction(1, 2))
_ABOVE_ALL = 1000.0
NO_RATING = (float("inf"), float("inf"))


def one_rating(written: str, flag: str) -> Fraction:
    words = _tidied(written)
    rating = _number(words) if re.fullmatch(_RATING, words) else None
    if rating is None or rating > 30:
        message = (
            f"'{shorten(written)}' is not one of 0, 1/8, 1/4, 1/2, or a whole number up to 30."
        )
        raise typer.BadParameter(printable(message), param_hint=flag)
    return rating


def rating_range(written: str, flag: str) -> tuple[float, float]:
    """Returns the lowest rating and the highest."""
    words = _tidied(written)
    if words == "none":
        return NO_RATING
    low, sign, high = found.groups() if (found := _RANGE.fullmatch(words)) else (None,) * 3
    ends = [_number(each) for each in (low, high) if each]
    numbers = sorted(float(each) for each in ends if each is not None)
    if not ends or None in ends or (high and sign in (None, "+")):
        raise typer.BadParameter(
            printable(f"'{shorten(written)}' is not a rating or a range. ")
            + "It takes 3, 1/4, 2-4, 5+ for 5 and up, -2 for up to 2, or none.",
            param_hint=flag,
        )
    return numbers[0] if low else 0, _ABOVE_ALL if sign and not high else numbers[-1]


def _tidied(written: str) -> str:
    words = unicodedata.normalize("NFKC", written).replace("⁄", "/").lower().replace("cr", "")
    return " ".join(words.split())


def _number(words: str) -> Fraction | None:
    number = Fraction(words.replace(" ", ""))
    return number if number.denominator == 1 or number in _FRACTIONS else None

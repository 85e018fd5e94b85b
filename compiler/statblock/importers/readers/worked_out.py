"""Bonuses and rolls, for formats that store only a number's ingredients."""

from collections.abc import Iterable

from statblock.importers.document import UnreadableError


def plus(number: int) -> str:
    return f"{number:+d}"


def whole(value: object, default: int = 0) -> int:
    """Web forms save numbers as text, and an empty box as nothing."""
    if value is None or value == "":
        return default
    try:
        return int(float(value if isinstance(value, int | float) else str(value).replace("−", "-")))
    except (ValueError, OverflowError):
        raise UnreadableError(f'It has "{str(value)[:40]}" where a number should be.') from None


def rolled(dice: Iterable[tuple[int, int]], bonus: int) -> str:
    """10 (2d6 + 3), from counts and faces. Without dice, the bonus alone."""
    dice = list(dice)
    if not dice:
        return str(bonus)
    average = sum(count * (faces + 1) for count, faces in dice) // 2 + bonus
    return f"{max(1, average)} ({dice_sum(dice, bonus)})"


def dice_sum(dice: Iterable[tuple[int, int]], bonus: int) -> str:
    """2d6 + 3"""
    terms = [f"{count}d{faces}" for count, faces in dice]
    return " + ".join([*terms, str(bonus)] if bonus or not terms else terms).replace("+ -", "- ")

"""Prose costs far more to read than data does, so a printed document has limits of its own."""

from statblock.importers.document import UnreadableError
from statblock.importers.readers.printed.characters import ordinary_characters

MOST_CHARACTERS = 10_000_000
MOST_LINES = 500_000
_ENOUGH_TO_RECOGNIZE = 200_000


def readable(text: str) -> str:
    """In ordinary characters. Raises UnreadableError if there is too much of it."""
    require_at_most("characters", len(text), MOST_CHARACTERS)
    text = ordinary_characters(text)
    require_at_most("lines", text.count("\n") + (not text.endswith("\n")), MOST_LINES)
    return text


def worth_searching(text: str) -> str:
    """A text that is sure to be refused is recognized by its opening alone."""
    return text if len(text) <= MOST_CHARACTERS else text[:_ENOUGH_TO_RECOGNIZE]


def require_at_most(what: str, count: int, most: int) -> None:
    if count > most:
        raise UnreadableError(
            f"It has {count:,} {what}, but the most is {most:,}. Split it into several files."
        )

"""Changes to a source's text."""

from collections.abc import Iterable, Iterator

from statblock.diagnostics import Span
from statblock.phrases.dice import signed_number
from statblock.phrases.matching import Phrase, replace_phrases


class Edit(Phrase, frozen=True):
    text: str
    subject: str = ""
    """The field, entry or part that it is in, if the change is worth telling."""
    what: str = ""
    """Which of that one's numbers it is, such as its DC."""


def replacing(span: Span, text: str, subject: str = "", what: str = "") -> Edit:
    return Edit(span.start, span.end, text, subject, what)


def renumbering(span: Span, step: int, subject: str = "", what: str = "") -> Iterator[Edit]:
    """Yields the edit that adds to a whole number. It keeps its sign and any `!`."""
    if step:
        written = span.text
        number = signed_number(written.rstrip("!").replace(",", "")) + step
        words = str(max(1, number)) if written[0].isdigit() else f"{number:+}"
        yield replacing(span, words + "!" * written.endswith("!"), subject, what)


def edited(text: str, edits: Iterable[Edit]) -> str:
    return replace_phrases(
        text, sorted(edits, key=lambda it: (it.start, it.end)), lambda it: it.text
    )

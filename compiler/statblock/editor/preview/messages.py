"""Mistakes as the page shows them."""

from collections.abc import Iterable

from msgspec import Struct

from statblock.diagnostics import Diagnostic
from statblock.diagnostics.display import as_text
from statblock.project.compiling import encodable

_MOST_SHOWN = 50


class Message(Struct, frozen=True):
    severity: str
    text: str


def message(found: Diagnostic | Message) -> Message:
    if isinstance(found, Message):
        return found
    return Message(found.severity, encodable(as_text(found)))


def tally(found: Iterable[Diagnostic | Message]) -> dict[str, object]:
    """Counts them, and words the first, with the errors in front."""
    ordered = sorted(found, key=lambda each: each.severity != "error")
    errors = sum(each.severity == "error" for each in ordered)
    shown = list(map(message, ordered[:_MOST_SHOWN]))
    return {"errors": errors, "warnings": len(ordered) - errors, "diagnostics": shown}

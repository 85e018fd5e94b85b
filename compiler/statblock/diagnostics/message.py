"""What a diagnostic holds, and the collector that every stage reports to."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from statblock.diagnostics.source import Span
from statblock.limits import MOST_MESSAGES

Severity = Literal["error", "warning"]

_LONGEST_SENTENCE = 1000


class Code(Struct, frozen=True):
    """A kind of mistake. `statblock explain` and the reference page print its explanation."""

    name: str
    severity: Severity
    explanation: str


def error(name: str, explanation: str) -> Code:
    return Code(name, "error", " ".join(explanation.split()))


def warning(name: str, explanation: str) -> Code:
    return Code(name, "warning", " ".join(explanation.split()))


class Fix(Struct, frozen=True):
    """An edit that would mend a mistake."""

    span: Span
    text: str
    certain: bool = True
    """Whether the designer can have meant nothing else."""


class Diagnostic(Struct, frozen=True):
    """One mistake: where it is, what is wrong and what to do."""

    code: str
    severity: Severity
    span: Span
    message: str
    hint: str
    fix: Fix | None = None
    """Certain, so it may be applied unseen."""
    guess: Fix | None = None
    """Only likely, so it is for the designer to choose."""

    @property
    def path(self) -> Path:
        return self.span.source.path

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.source.position(self.span.start)[1]

    def noting(self, context: str) -> "Diagnostic":
        """Adds a sentence to the hint, and drops the fix, which may suit only one context."""
        # A hint that ends with a line to copy must stay last.
        pieces = (self.hint, context) if self.hint.endswith((".", "?")) else (context, self.hint)
        return replace(self, hint=" ".join(pieces), fix=None, guess=None)


class Report:
    """Collects diagnostics, once each: a line that ten variants inherit is still one mistake."""

    def __init__(self, known: Iterable[Diagnostic] = ()) -> None:
        self._found: dict[tuple[Path, int, str, str], Diagnostic] = {}
        self._different_errors = 0
        self.errors = 0
        self.extend(known)

    def add(self, code: Code, span: Span, message: str, hint: str, fix: Fix | None = None) -> None:
        edits = (fix, None) if fix and fix.certain else (None, fix)
        self.extend([Diagnostic(code.name, code.severity, span, _cut(message), _cut(hint), *edits)])

    def extend(self, diagnostics: Iterable[Diagnostic]) -> None:
        for found in diagnostics:
            key = (found.path, found.span.start, found.code, found.message)
            if found.severity == "error":
                self.errors += 1
                if key not in self._found:
                    self._different_errors += 1
            self._found.setdefault(key, found)

    @property
    def full(self) -> bool:
        """Whether there are more errors than will be shown, so that looking further is wasted."""
        return self._different_errors > MOST_MESSAGES

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """All that were found, in reading order."""
        return [self._found[key] for key in sorted(self._found)]


def _cut(sentence: str) -> str:
    """Shortens a sentence in the middle, since it may quote a value of any length."""
    half = _LONGEST_SENTENCE // 2
    return sentence if len(sentence) <= 2 * half else f"{sentence[:half]}…{sentence[-half:]}"

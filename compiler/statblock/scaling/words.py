"""A source's prose as the finders of phrases can read it."""

import re

from statblock.diagnostics import Span
from statblock.syntax import values as v
from statblock.syntax.grammar import parse

_TOKEN = re.compile(r"(?P<gap>(?:\n *#(?: .*)?$|\s)+)|\\.|\{[^{}]*\}|\*+|[^\s\\{*]+", re.MULTILINE)
ITSELF = "the monster"
"""Stands for `{name}`."""
_CONTEXT = 70


class Words:
    """Prose as it reads, without markup or line ends, and the way back to its source."""

    def __init__(self, span: Span) -> None:
        self._span = span
        self._places: list[int] = []
        self.formulas: list[tuple[int, Span, object]] = []
        """Each pair of braces: where its stand-in begins, what is inside, and what that means."""
        pieces = []
        for token in _TOKEN.finditer(span.text):
            start, piece = token.start(), token[0]
            if piece[0] == "{":
                formula = parse("formula", piece)
                self.formulas.append(
                    (len(self._places), span.slice(start + 1, len(piece) - 2), formula)
                )
                piece = ITSELF if isinstance(formula, v.OwnName) else "§"
                self._places += [start] * (len(piece) - 1) + [token.end() - 1]
            else:
                piece = " " if token["gap"] else "" if piece[0] == "*" else piece.removeprefix("\\")
                self._places += range(token.end() - len(piece), token.end())
            pieces.append(piece)
        self.text = "".join(pieces)

    def source(self, start: int, end: int) -> Span:
        return self._span.slice(
            self._places[start], self._places[end - 1] + 1 - self._places[start]
        )

    def around(self, start: int, end: int) -> tuple[str, str]:
        return self.text[max(0, start - _CONTEXT) : start], self.text[end : end + _CONTEXT]

    def quoted(self, start: int, end: int) -> str:
        """Returns these words as they are written, with the next few."""
        following = re.split("[.,;()§]", self.around(start, end)[1])[0]
        inside = (span for at, span, _ in self.formulas if (at, at + 1) == (start, end))
        written = next(inside, None) or self.source(start, end)
        return " ".join([*written.text.split(), *following.split()[:3]])

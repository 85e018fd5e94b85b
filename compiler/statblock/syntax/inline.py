"""A stretch of prose in; its pieces out, with emphasis paired and braces parsed."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from statblock.diagnostics import Fix, Report, Span
from statblock.diagnostics.slips import respelling
from statblock.diagnostics.suggest import nearest, shorten
from statblock.model.vocabulary import ABILITIES
from statblock.syntax import codes
from statblock.syntax.grammar import Unreadable, parse, tokens

_MARKUP = re.compile(r"[\\*{}]")
_SPACES = re.compile(r"\s+")
_FORMULA_WORDS = ("name", "its", "itself", "dc", "escape", "attack", "count", *ABILITIES)
_OTHER_PRONOUNS = ("he", "him", "his", "himself", "she", "her", "herself", "their", "themselves")
_BARE_ARITHMETIC = re.compile(rf"(?<!\w)(\w{{1,9}} ?\+ ?(?:{'|'.join(ABILITIES)}))\b(?! mod)")


class Piece(Struct):
    """Text, or a pair of braces. `formula` is one of `values`, or `Unreadable`."""

    text: str
    start: int
    formula: object = None
    italic: bool = False
    bold: bool = False
    link: str = ""
    is_reference: bool = False
    """Whether the text is a name in double brackets."""


@lru_cache(maxsize=4096)
def pieces(
    raw: str, on_page: bool = False, pictures: frozenset[int] = frozenset()
) -> tuple[Piece, ...]:
    """Returns the pieces. `on_page`, as in lore, they may also be links and line breaks.

    `pictures` has the start of each `![caption](path)` that is left out. Any other stays text.
    """
    if not (_MARKUP.search(raw) or (on_page and "[" in raw)):
        return (Piece(_SPACES.sub(" ", raw), 0),) if raw else ()
    found: list[Piece] = []
    stars: list[int] = []
    start = 0
    link_start: int | None = None
    for kind, text in _page_tokens(raw, pictures) if on_page else tokens("inline", raw):
        if kind == "STARS":
            stars.append(len(found))
        if kind == "BRACES":
            found.append(Piece(text, start, parse("formula", text)))
        elif kind == "LINE_BREAK":
            if found and found[-1].formula is None:
                found[-1].text = found[-1].text.rstrip()
            found.append(Piece("\n", start))
        elif kind == "REFERENCE":
            found.append(Piece(_SPACES.sub(" ", text), start, is_reference=True))
        elif kind == "LINK_START":
            link_start = len(found)
            found.append(Piece(text, start))
        elif kind == "LINK_END" and link_start is not None:
            found[link_start].text = ""
            for piece in found[link_start:]:
                piece.link = text[2:-1]
            link_start = None
        elif kind == "LONE_BRACE":
            found.append(Piece(text, start, Unreadable(0)))
        elif kind != "IMAGE":
            found.append(Piece(_SPACES.sub(" ", text[1:] if kind == "ESCAPED" else text), start))
        start += len(text)
    _pair_stars(raw, found, stars)
    return tuple(piece for piece in found if piece.text)


def written_pictures(raw: str) -> Iterator[tuple[int, str]]:
    """Yields the start and the text of each `![caption](path)`."""
    start = 0
    for kind, text in tokens("page_inline", raw):
        if kind == "IMAGE":
            yield start, text
        start += len(text)


def _page_tokens(raw: str, pictures: frozenset[int]) -> Iterator[tuple[str, str]]:
    """Yields the tokens. What only looks like a mark keeps its stars, braces and escapes."""
    start, in_link = 0, False
    for kind, text in tokens("page_inline", raw):
        if (
            (kind == "IMAGE" and start not in pictures)
            or (kind == "REFERENCE" and ("*" in text or text[2:-2].isspace()))
            or (kind == "LINK_END" and not in_link)
        ):
            yield from tokens("inline", text)
        else:
            yield kind, text
        in_link = kind == "LINK_START" or (in_link and "]" not in text)
        start += len(text)


def _pair_stars(raw: str, found: list[Piece], stars: list[int]) -> None:
    """Turns stars that open before a word and close after one into emphasis."""
    changes = {width: [0] * (len(found) + 1) for width in (1, 2)}
    opened: list[int] = []
    for index in stars:
        run = found[index]
        before = raw[run.start - 1] if run.start else " "
        after = raw[run.start + len(run.text) :][:1] or " "
        closes = not before.isspace() and not (before in "([“" and after.isalnum())
        opens = not after.isspace() and not (before.isalnum() and after in ",.;:)")
        while closes and opened and run.text:
            opener = found[opened[-1]]
            # The inner stars of "**a *b* c**" open italics; they do not close the bold.
            if opens and {len(opener.text), len(run.text)} == {1, 2}:
                break
            width = min(2, len(opener.text), len(run.text))
            opener.text, run.text = opener.text[width:], run.text[width:]
            changes[width][opened[-1] + 1] += 1
            changes[width][index] -= 1
            if not opener.text:
                opened.pop()
        if opens and run.text:
            opened.append(index)
    italic = bold = 0
    for index, piece in enumerate(found):
        italic += changes[1][index]
        bold += changes[2][index]
        piece.italic, piece.bold = italic > 0, bold > 0


def unescape(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text)


def check_prose(raw: str, span: Span, report: Report, on_page: bool = False) -> None:
    """Reports braces that cannot be read, and arithmetic that lacks them."""
    lone_reported = False
    for piece in pieces(raw, on_page):
        if piece.formula is None:
            if "+" in piece.text and (bare := _BARE_ARITHMETIC.search(piece.text)):
                offset = raw.find(bare[1], piece.start)
                where = span.slice(max(offset, piece.start), len(bare[1]))
                message = f"'{bare[1]}' would be printed as it is typed."
                hint = f"To have it worked out, put it in braces: {{{bare[1]}}}"
                report.add(codes.MISSING_BRACES, where, message, hint)
        elif isinstance(piece.formula, Unreadable):
            where = span.slice(piece.start, len(piece.text))
            if len(piece.text) > 1:
                _report_formula(piece.text, where, report)
            elif not lone_reported:
                lone_reported = True
                lack = "is never closed" if piece.text == "{" else "closes nothing"
                hint = f"Braces come in pairs, as in {{name}}. To print one, write \\{piece.text}"
                report.add(codes.BAD_BRACES, where, f"This '{piece.text}' {lack}.", hint)


def _report_formula(text: str, where: Span, report: Report) -> None:
    fix = None
    hint = (
        "Braces hold name, Name, it, its, dice such as 2d6 + str, dc con, escape dc, attack str or "
        "count tentacle. Other words go outside them."
    )
    for word in list(re.finditer(r"[A-Za-z]{2,}", text))[:8]:
        meant = nearest(word[0], _FORMULA_WORDS) or ""
        meant = meant.capitalize() if meant in ("name", "its") and word[0][0].isupper() else meant
        mended = text[: word.start()] + meant + text[word.end() :]
        if meant and not isinstance(parse("formula", mended), Unreadable):
            slip = respelling(where.slice(word.start(), len(word[0])), meant, _FORMULA_WORDS)
            hint, fix = f"Did you mean '{mended}'?", Fix(where, mended, slip.certain)
    if text.strip("{ }").lower() in _OTHER_PRONOUNS:
        hint = "Write {it}, {its} or {itself}. They follow a line such as 'pronouns: she'."
        fix = None
    report.add(codes.BAD_BRACES, where, f"'{shorten(text)}' cannot be worked out.", hint, fix)

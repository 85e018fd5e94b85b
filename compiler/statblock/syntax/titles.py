"""What follows a member's keyword in; its name, limits and key out."""

from statblock.diagnostics import Fix, Report
from statblock.diagnostics.suggest import shorten
from statblock.limits import LONGEST_ENTRY_NAME
from statblock.model.entry_kinds import LAIR_SECTIONS
from statblock.syntax import codes
from statblock.syntax.grammar import parse
from statblock.syntax.inline import unescape
from statblock.syntax.labels import PROSE_KEYWORDS
from statblock.syntax.limits import too_long
from statblock.syntax.outline import Line
from statblock.syntax.tree import Member
from statblock.syntax.values import Title, WrittenLimit

_NAMELESS = (*LAIR_SECTIONS, "lore", "secrets")
_EXAMPLE_NAMES = {
    "part": "wings",
    "section": "Villain Actions",
    "chapter": "Beasts",
    "state": "charging",
    "phase": "Enraged",
}
_LONGEST_TITLE = 2 * LONGEST_ENTRY_NAME


def split_title(title: Title) -> tuple[str, tuple[WrittenLimit, ...]]:
    """Returns the name and the limits. Parentheses that hold no limit stay in the name."""
    name = ""
    limits: tuple[WrittenLimit, ...] = ()
    for piece in title.pieces:
        if piece.text.startswith("(") and isinstance(found := parse("limits", piece.text), tuple):
            limits += found
        else:
            name += piece.text
    return " ".join(unescape(name).split()), limits


def read_header(line: Line, keyword: str, skip: int, report: Report) -> Member:
    rest = line.text[skip:].lstrip()
    member = Member(keyword, "", line, line.span.slice(len(line.text) - len(rest), len(rest)))
    if keyword in PROSE_KEYWORDS:
        return member
    what = "The name, with its limits and key,"
    if too_long(what, len(rest), _LONGEST_TITLE, member.title_span, report):
        member.name, member.broken = shorten(rest), True
        return member
    if rest.endswith(":") and not rest.endswith("\\:"):
        colon = member.title_span.slice(len(rest) - 1, 1)
        message = "A name takes no colon after it."
        hint = f"Write it like this: {line.text[:-1][:60]}"
        report.add(codes.EXTRA_COLON, colon, message, hint, Fix(colon, ""))
        rest = rest[:-1]
    if keyword in ("section", "chapter"):
        member.name = " ".join(rest.split())
    elif isinstance(title := parse("title", rest), Title):
        member.name, member.limits = split_title(title)
        member.key = title.key
    else:
        bracket = min(index for index in (rest.find("["), rest.find("]")) if index >= 0)
        member.name = " ".join(rest[:bracket].split()) or rest
        member.broken = True
        unclosed = rest.count("[") > rest.count("]")
        where = member.title_span.slice(bracket, len(rest) - bracket)
        message = "This '[' is never closed." if unclosed else "This key cannot be read."
        hint = "A key looks like [tail], [2 tentacles], [no shell], [bloodied] or [pool 2]."
        report.add(codes.BAD_KEY, where, message, hint)
    if not member.name and keyword not in _NAMELESS:
        example = _EXAMPLE_NAMES.get(keyword, "Bite")
        message = f"This {keyword} has no name."
        hint = f"Put one after the keyword, as in '{keyword} {example}'."
        report.add(codes.MISSING_NAME, line.span, message, hint)
    return member

"""Works out where the cursor is by indentation, since a half-typed line has no sure parse."""

from msgspec import Struct

from statblock.editor.lsp.lookup import declaration_at, phase_at
from statblock.model.fields import (
    BOOK,
    CHAPTER,
    ENCOUNTER,
    ENTRY,
    MONSTER,
    PART,
    PICTURE,
    STATE,
    TABLE,
    Context,
)
from statblock.syntax import labels
from statblock.syntax.outline import Line, Outline, cleaned
from statblock.syntax.tree import Declaration, File

_CONTEXTS = {
    "monster": MONSTER,
    "template": MONSTER,
    "book": BOOK,
    "table": TABLE,
    "encounter": ENCOUNTER,
}


class Place(Struct):
    declaration: Declaration | None
    """None at the margin."""
    typed: str
    """The line up to the cursor, without its indentation."""
    context: Context | None = None
    """Whose fields may stand here. None in prose."""
    field: str = ""
    """The field whose value the cursor is in."""
    phase: Declaration | None = None
    on_page: bool = False
    """Whether it is where prose may hold pictures and references, as in lore or a book."""


def place_at(tree: File, offset: int) -> Place:
    start = tree.source.text.rfind("\n", 0, offset) + 1
    before = cleaned(tree.source.text[start:offset])
    typed = before.lstrip()
    indent = len(before[: len(before) - len(typed)].expandtabs(4))
    declaration = declaration_at(tree, start)
    if declaration is None or not indent:
        return Place(None, typed)

    context, phase = _CONTEXTS.get(declaration.keyword), None
    on_page = context in (BOOK, ENCOUNTER)
    for line in _enclosing(tree, start, indent):
        if context and (label := labels.field_label(line.text, context)):
            return Place(declaration, typed, context, label.name, phase)
        if context is MONSTER and labels.keyword(
            line.text.replace(":", " "), labels.PROSE_KEYWORDS
        ):
            on_page = True
        phase = phase or phase_at(declaration, line.span.start)
        holds_pictures = on_page or context is MONSTER
        is_picture = holds_pictures and line.text.startswith("picture:")
        context = PICTURE if is_picture else _context_under(line, context)
    members = (phase or declaration).members
    member = next((each for each in members[::-1] if each.header.span.end < start), None)
    if context in (ENTRY, STATE) and member and member.prose and member.prose[0].span.start < start:
        context = None
    label = labels.field_label(typed, context) if context else None
    return Place(declaration, typed, context, label.name if label else "", phase, on_page)


def _enclosing(tree: File, start: int, indent: int) -> list[Line]:
    """Returns the lines that this one is indented under, outermost first, but the margin's."""
    found: list[Line] = []
    for line in reversed(Outline(tree.source).lines):
        if line.span.end < start and line.indent < indent:
            if not line.indent:
                break
            found.insert(0, line)
            indent = line.indent
    return found


def _context_under(line: Line, context: Context | None) -> Context | None:
    if context is BOOK:
        return CHAPTER if labels.keyword(line.text, labels.BOOK_KEYWORDS) else None
    if context is MONSTER and (later := labels.later_keyword(line.text)):
        return {"phase": MONSTER, "state": STATE}.get(later.name)
    keyword = labels.keyword(line.text, labels.MEMBER_KEYWORDS)
    if keyword is None or keyword.name in ("section", "lore"):
        return None
    if context is MONSTER or keyword.name == "entry":
        return PART if keyword.name == "part" else ENTRY
    return None

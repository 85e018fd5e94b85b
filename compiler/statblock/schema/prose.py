"""Checks that the paragraphs and links in compiled JSON are such as the language can give."""

import re
from collections.abc import Iterator

from msgspec import Struct

from statblock.model.encounter import Encounter
from statblock.model.monster import STORIES, Monster
from statblock.model.prose import Paragraph, Run
from statblock.rules.keyed import Place
from statblock.schema.validate import Violation, format_place, within_phase

_ADDRESS = re.compile(r"(?:https?://|mailto:)[^\s\x00-\x1f\x7f]+")
_ANYWHERE = ("text", "bullet", "numbered", "line", "table")
_OWN_PROPERTIES = {"picture": "figure", "break": "break_to", "table": "rows"}


def broken_prose(value: Monster | Encounter) -> Iterator[Violation]:
    return _broken_in(value, (), None)


def _broken_in(value: object, place: Place, before: object) -> Iterator[Violation]:
    if isinstance(value, Run):
        if value.link and not _ADDRESS.fullmatch(value.link):
            hint = "A link begins with http://, https:// or mailto:, and has no spaces."
            where = (*place, "link")
            yield Violation(where, f"{format_place(where)} is not a web address.", hint)
    elif isinstance(value, Struct):
        if isinstance(value, Paragraph) and (fault := _fault(value, place, before)):
            yield Violation(place, f"{format_place(place)} {fault[0]}.", fault[1])
        for name in value.__struct_fields__:
            yield from _broken_in(getattr(value, name), (*place, name), None)
    elif isinstance(value, tuple):
        for index, each in enumerate(value):
            yield from _broken_in(each, (*place, index), value[index - 1] if index else None)


def _fault(paragraph: Paragraph, place: Place, before: object) -> tuple[str, str] | None:
    """Returns what is wrong with a paragraph, and how to mend it."""
    kind = paragraph.kind
    if kind not in _ANYWHERE and within_phase(place)[0] not in (*STORIES, "prose"):
        return f"is a '{kind}', which stands only in lore or secrets", "Make its 'kind' \"text\"."
    if kind in ("picture", "break") and not getattr(paragraph, _OWN_PROPERTIES[kind]):
        return f"is a {kind} without '{_OWN_PROPERTIES[kind]}'", "Add that, or take it out."
    if kind in ("rule", "break") and paragraph.runs:
        return f"is a {kind}, which has no 'runs'", "Give them a paragraph of their own."
    for owner, name in _OWN_PROPERTIES.items():
        # Released files may have stray rows among their ordinary paragraphs.
        is_excused = name == "rows" and kind in _ANYWHERE
        if kind != owner and getattr(paragraph, name) and not is_excused:
            return f"has '{name}', but is not a {owner}", f"Make its 'kind' \"{owner}\"."
    is_open = isinstance(before, Paragraph) and (before.in_sidebar or before.kind == "sidebar")
    if paragraph.in_sidebar and (not is_open or kind in ("sidebar", "break")):
        return "cannot be in a sidebar", "Take 'in_sidebar' out."
    return None

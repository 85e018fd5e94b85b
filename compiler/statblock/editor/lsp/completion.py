"""Offers what can be written at the cursor."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import get_args

from lsprotocol import types
from lsprotocol.types import CompletionItemKind as Kind
from msgspec import Struct

from statblock.diagnostics import Span
from statblock.editor.lsp.lookup import OF_THE_PHASE_BEFORE
from statblock.editor.lsp.place import Place, place_at
from statblock.editor.lsp.positions import Positions
from statblock.editor.lsp.workspace import Workspace
from statblock.limits import LONGEST_NAME
from statblock.model import vocabulary as words
from statblock.model.entry_kinds import SECTION_HEADINGS
from statblock.model.fields import (
    BOOK,
    ENCOUNTER,
    ENTRY,
    MONSTER,
    PHASE_FIELDS,
    PICTURE,
    PLACED,
    Context,
)
from statblock.model.prose import BreakTo
from statblock.resolve.roster import Roster
from statblock.rules.entries import base_name
from statblock.syntax import labels
from statblock.syntax.tree import Declaration, File, Member
from statblock.syntax.values import BareKey

_ABILITIES = tuple(words.ABILITIES)
_SPELL_LABELS = ("at will", "1/day each", "cantrips (at will)", "level 1 (4 slots)")
_PRONOUNS = ("it", "its", "itself", "It", "Its", "they", "them")
_IN_BRACES = ("name", "Name", *_PRONOUNS, "dc", "escape dc", "attack", "count", "pb", *_ABILITIES)
_OPEN_BRACES = re.compile(r"(?<!\\)\{([^{}]*)$")
_OPEN_REFERENCE = re.compile(r"(?<!\\)(?:\[\[|\{page\s)[^\[\]{}]*$")
_PAGE_LABELS = {"picture": "art/marsh.jpg", "sidebar": "Five Players", "break": "page"}
_OPEN_KEY = re.compile(r"(?<!\\)\[(?:[^\[\]]*,)?\s*([^\[\],]*)$")
_AFTER_DAMAGE = re.compile(r"(?:^|:|\bplus)\s*[0-9][^.,;:\[\]]*\[[^\[\]]*$")
_AFTER_BECOMES = re.compile(r"\bbecomes\s[^,;]*$", re.IGNORECASE)
_BEFORE_A_PART = re.compile(r"(?:no|damaged|per|[0-9]+\+?)\s")
_AFTER_PER = re.compile(r"\sper\s[^+,(]*$", re.IGNORECASE)
_NEEDS_QUOTES = re.compile(r"[+,]|\sper\s|^[0-9]")
_NOT_IN_A_PHASE = ("extends", "first phase", "paragon", "phase")
_WHOLE_VALUES = {
    "ends": ("after 1 round", "at start of turn", "at end of turn"),
    "recovers": ("after 1 round", "after 2 rounds"),
}


class Offer(Struct, frozen=True):
    label: str
    kind: Kind
    detail: str | None = None
    text: str = ""
    """What is inserted, if that is not the label."""


def complete(
    workspace: Workspace, tree: File, offset: int, positions: Positions
) -> list[types.CompletionItem]:
    place = place_at(tree, offset)
    typed = place.typed[-LONGEST_NAME:].lower()
    starts = [word.start() for word in re.finditer(r"(?<!\w)\w", typed)]
    last_word = re.search(r"\w*$", typed)
    items = []
    for offer in {each.label: each for each in _offers(workspace, place)}.values():
        # A name of several words replaces all of it that has been typed.
        start = next(
            (each for each in starts if offer.label.lower().startswith(typed[each:])),
            last_word.start() if last_word else len(typed),
        )
        replaced = positions.range(Span(tree.source, offset - len(typed) + start, offset))
        edit = types.TextEdit(replaced, offer.text or offer.label)
        items.append(
            types.CompletionItem(offer.label, kind=offer.kind, detail=offer.detail, text_edit=edit)
        )
    return items


def _offers(workspace: Workspace, place: Place) -> list[Offer]:
    declaration, context, typed = place.declaration, place.context, place.typed
    if typed.startswith("#"):
        return []
    if declaration is None:
        return [] if " " in typed else _keywords(labels.DECLARATION_KEYWORDS)
    members = partial(
        workspace.members, declaration, place.phase, place.field in OF_THE_PHASE_BEFORE
    )
    if place.on_page and _OPEN_REFERENCE.search(typed):
        return _places(workspace, declaration)
    if braces := _OPEN_BRACES.search(typed):
        inside = braces[1].lower().split()
        if inside[:1] == ["count"] and " " in braces[1].lstrip():
            return _parts(members())
        openers = (*_IN_BRACES, "page") if place.on_page else _IN_BRACES
        return _words((*_ABILITIES, "pb") if " " in braces[1].strip() + typed[-1] else openers)
    if place.on_page and typed.startswith("break:"):
        return _words(get_args(BreakTo))
    if context is None:
        # Only once a label has begun, or every line of prose would open a list.
        begun = (name for name in _PAGE_LABELS if typed and name.startswith(typed))
        return _page_labels(begun) if place.on_page else []
    if (key := _OPEN_KEY.search(typed)) and _takes_a_key(context, place):
        return _tests(members(), key[1].lower(), place.field)
    if not place.field:
        return _line_starts(context, place)
    if context is ENCOUNTER and context.fields[place.field].refers_to:
        roster = Roster(workspace.library, declaration)
        return [Offer(name, Kind.Class, file) for name, file in roster.spellings()]
    if (kind := context.fields[place.field]).refers_to not in ("", "part"):
        return [
            Offer(each.name, Kind.Class, each.span.source.path.name)
            for each in workspace.visible(kind.refers_to, declaration)
        ]
    named = _names(members, declaration, place)
    known = _WHOLE_VALUES.get(place.field, (*kind.suggestions, *kind.words))
    return _words(known) if named is None else named


def _takes_a_key(context: Context, place: Place) -> bool:
    if not place.field:
        return context is MONSTER and bool(labels.keyword(place.typed, labels.MEMBER_KEYWORDS))
    rule = context.fields[place.field].rule
    return bool(_AFTER_DAMAGE.search(place.typed)) if rule == "outcome" else rule != "text"


def _tests(members: list[Member], begun: str, field: str) -> list[Offer]:
    """Offers what may go on a key's test, of which some words may have been typed."""
    parts = _parts(members)
    if _BEFORE_A_PART.match(begun):
        return parts
    tests = [*parts, *_switches(members), *_words(("no", "damaged", "bloodied", "pool"))]
    if field == "speed":
        tests += _words(f"per {each.label}" for each in parts)
    return [each for each in tests if " " not in begun or each.label.lower().startswith(begun)]


def _line_starts(context: Context, place: Place) -> list[Offer]:
    first, space, _ = place.typed.partition(" ")
    if context is MONSTER and space and first.capitalize() in words.SIZES:
        return _words(words.ALIGNMENT_WORDS if "," in place.typed else words.CREATURE_TYPES)
    offers = [
        Offer(kind.name, Kind.Field, kind.example, f"{kind.name}: ")
        for kind in context.fields.values()
        if kind.labelled
    ]
    adds = context is MONSTER and space and first.lower() == "add"
    if context is MONSTER and not adds:
        offers += [
            Offer("line", Kind.Field, context.fields["line"].example, "line "),
            *_keywords((*labels.MEMBER_KEYWORDS, *labels.LATER_KEYWORDS, "add")),
            *_page_labels(["picture"]),
            *_words(words.SIZES),
        ]
    elif context is ENTRY:
        offers += (Offer(each, Kind.Field, text=f"{each}: ") for each in _SPELL_LABELS)
    elif context is BOOK:
        offers += _keywords(labels.BOOK_KEYWORDS)
    elif context is ENCOUNTER:
        offers.append(Offer("round", Kind.Field, context.fields["round"].example, "round "))
    if place.on_page and context is not PICTURE:
        offers += _page_labels(_PAGE_LABELS)
    barred = _barred(place.phase) if context is MONSTER else ()
    offers = [each for each in offers if each.label not in barred]
    # After a space, the line is prose or a name unless it begins one of these.
    typed = place.typed.lower()
    return [each for each in offers if adds or not space or each.label.startswith(typed)]


def _barred(phase: Declaration | None) -> tuple[str, ...]:
    """Returns the monster's fields and keywords that would be a mistake here."""
    if phase is None:
        return PHASE_FIELDS
    begins = (field.one(BareKey) for field in phase.fields if field.name == "begins")
    is_keyed = any(key and key.tests for key in begins)
    return (*_NOT_IN_A_PHASE, "hit points") if is_keyed else _NOT_IN_A_PHASE


def _names(
    members: Callable[[], list[Member]], declaration: Declaration, place: Place
) -> list[Offer] | None:
    """Offers the monster's own parts, states or entries, if the field's value names such."""
    match place.field:
        case "attacks":
            return _parts(members()) if _AFTER_PER.search(place.typed) else _entries(members())
        case "on":
            return _parts(members())
        case "becomes":
            return _switches(members())
        case "on destroyed" if _AFTER_BECOMES.search(place.typed):
            return _switches(members())
        case "begins" | "dies":
            losses = [f"[no {each.label}]" for each in _parts(members())]
            others = ("at 0 hit points", "[bloodied]") if place.field == "begins" else ()
            return _words((*others, *losses))
        case "remove":
            own = (place.phase or declaration).span
            inherited = (e for e in members() if e.name and not own.contains(e.header.span))
            return [Offer(f"{each.keyword} {each.name}", Kind.Reference) for each in inherited]
    return None


def _page_labels(names: Iterable[str]) -> list[Offer]:
    return [Offer(name, Kind.Field, _PAGE_LABELS[name], f"{name}: ") for name in names]


def _places(workspace: Workspace, asker: Declaration) -> list[Offer]:
    """Offers the monsters, tables, encounters and chapters that a reference can lead to."""
    found = [each for kind in PLACED for each in workspace.visible(kind, asker)]
    books = (asker, *workspace.visible("book", asker))
    chapters = [each for book in books for each in book.members if each.keyword == "chapter"]
    places: list[Declaration | Member] = [*found, *chapters]
    return [Offer(each.name, Kind.Reference, each.keyword) for each in places]


def _keywords(keywords: Iterable[str]) -> list[Offer]:
    return [Offer(name, Kind.Keyword) for name in keywords]


def _words(known: Iterable[str]) -> list[Offer]:
    return [Offer(word, Kind.EnumMember) for word in known]


def _parts(members: list[Member]) -> list[Offer]:
    parts = (each for each in members if each.keyword == "part" and each.name)
    return [Offer(each.name, Kind.Struct, "part") for each in parts]


def _switches(members: list[Member]) -> list[Offer]:
    states = (each.name for each in members if each.keyword == "state" and each.name)
    return [Offer(each, Kind.Event, "state") for name in states for each in (name, f"not {name}")]


def _entries(members: list[Member]) -> list[Offer]:
    names = {
        base_name(each.name): each.keyword
        for each in members
        if each.name and each.keyword in SECTION_HEADINGS and not each.field("attacks")
    }
    return [
        Offer(name, Kind.Method, keyword, f'"{name}"' if _NEEDS_QUOTES.search(name) else name)
        for name, keyword in names.items()
    ]

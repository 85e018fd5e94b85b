"""Puts a chapter into reading order, cut wherever a page may treat what follows differently."""

from collections.abc import Callable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.monster import Monster
from statblock.model.picture import Picture
from statblock.model.prose import Paragraph, Prose
from statblock.wording.book import PrintedBook, PrintedChapter
from statblock.wording.book_encounters import PrintedEncounter
from statblock.wording.lore import pinned, secrets_of
from statblock.wording.phase_voices import phase_voices
from statblock.wording.tables import Panel

PassageKind = Literal[
    "chapter", "prose", "table", "lore_title", "lore", "secrets", "block",
    "picture", "sidebar", "break", "encounter", "roster",
]  # fmt: skip
_APART: dict[str, PassageKind] = {"picture": "picture", "sidebar": "sidebar", "break": "break"}


class Passage(Struct, frozen=True):
    """One thing to lay out. The macro `passage` in passages.html prints all kinds but a block."""

    kind: PassageKind
    title: str = ""
    """That of a chapter, a table or an encounter; a monster's name, if it heads the passage."""
    prose: Prose = ()
    """For a `picture` and a `break`, that one paragraph, with its `figure` or `break_to`."""
    picture: Picture | None = None
    """The monster's `image`, which opens its lore."""
    wide: bool = False
    monster: int | None = None
    """The number in the book of the monster that it belongs to."""
    anchor: str = ""
    """The id by which references, the contents and the indexes lead here."""
    encounter: str = ""
    """The name of the encounter that it belongs to."""


def chapter_passages(
    book: PrintedBook, chapter: PrintedChapter, lore_of: Callable[[Monster], Prose]
) -> Iterator[Passage]:
    """Yields the chapter's title and all that is in it. `lore_of` words a monster's lore."""
    if chapter.title:
        yield Passage("chapter", chapter.title, wide=True, anchor=chapter.anchor)
    for content in chapter.contents:
        if isinstance(content, Panel):
            anchor = book.anchor_of(content)
            yield Passage("table", content.title, content.prose, wide=content.wide, anchor=anchor)
        elif isinstance(content, PrintedEncounter):
            title = Passage("encounter", content.title, anchor=book.anchor_of(content))
            told = _cut((*content.map, *content.prose), "prose")
            for each in (title, Passage("roster", prose=content.facts), *told):
                yield replace(each, encounter=content.title)
        elif isinstance(content, int):
            monster = book.monsters[content]
            first, *rest = _monster_passages(book, monster, lore_of(monster))
            first = replace(first, anchor=book.monster_anchor(content))
            yield from (replace(each, monster=content) for each in (first, *rest))
        else:
            yield from _cut(content, "prose")


def _monster_passages(book: PrintedBook, monster: Monster, lore: Prose) -> list[Passage]:
    voices = phase_voices(monster, units=book.units)
    image, block = pinned(voices), Passage("block", wide=monster.width == "wide")
    told = _cut(lore, "lore")
    if image and not (told and told[0].kind == "lore"):
        told.insert(0, Passage("lore"))
    if image:
        told[0] = replace(told[0], picture=image)
    secrets = [Passage("secrets", prose=prose) for prose in filter(None, [secrets_of(voices)])]
    if book.opens_with == "lore" and told:
        return [Passage("lore_title", monster.name), *told, *secrets, block]
    first = next((at for at, each in enumerate(told) if each.kind == "lore"), None)
    if first is not None:
        told[first] = replace(told[first], title=monster.name)
    return [block, *told, *secrets]


def _cut(prose: Prose, running: PassageKind) -> list[Passage]:
    """Sets each picture, sidebar and break apart from the running text."""
    groups: list[tuple[PassageKind, list[Paragraph]]] = []
    for each in prose:
        kind = _APART.get(each.kind, running)
        if groups and (each.in_sidebar or kind == groups[-1][0] == running):
            groups[-1][1].append(each)
        else:
            groups.append((kind, [each]))
    return [Passage(kind, prose=tuple(group), wide=_is_wide(group[0])) for kind, group in groups]


def _is_wide(paragraph: Paragraph) -> bool:
    return paragraph.figure is not None and paragraph.figure.place != "column"

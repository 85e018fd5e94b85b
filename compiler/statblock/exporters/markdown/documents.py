"""What a Markdown export holds around the blocks: lore, and a declared book's other prose."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from statblock.exporters.portable import Portable
from statblock.model.picture import Figure, Picture, Placement
from statblock.model.prose import Paragraph, Prose, Run, Text, plain
from statblock.model.slug import slug
from statblock.wording.book import PrintedBook, PrintedChapter
from statblock.wording.book_encounters import PrintedEncounter
from statblock.wording.references import with_each_text, without_pages
from statblock.wording.tables import Panel


class Title(Struct, frozen=True):
    words: str


Content = Title | Prose | Portable
NEW_PAGE = (Paragraph(kind="break", break_to="page"),)


def lore_of(monster: Portable) -> Prose:
    """Returns all that stands beside a block: its picture, lore, map and secrets."""
    image, arena = (_shown(each, "column") for each in (monster.monster.image, monster.monster.map))
    return (*image, *monster.block.lore, *arena, *monster.secrets)


def contents_of(book: PrintedBook, monsters: Sequence[Portable]) -> Iterator[Content]:
    """Yields the book in reading order, and then the monsters that it does not print."""
    rest = {slug(each.monster.name): each for each in monsters}
    yield _shown(book.cover, "page")
    yield Title(book.title)
    yield tuple(Paragraph((Run(each),)) for each in (book.subtitle, book.author) if each)
    yield _shown(book.image, "wide")
    for section in book.sections:
        if section == "copyright":
            yield tuple(each for each in book.copyright if plain(each.runs) != book.title)
        elif isinstance(section, PrintedChapter):
            yield from (NEW_PAGE, Title(section.title)) if section.title else ()
            for each in section.contents:
                if isinstance(each, int):
                    yield rest.pop(slug(book.monsters[each].name))
                elif isinstance(each, PrintedEncounter):
                    unpaged = each.with_each_text(without_pages)
                    title = Paragraph((Run(each.title),), "heading")
                    yield (title, *unpaged.facts, *unpaged.map, *unpaged.prose)
                elif isinstance(each, Panel):
                    yield (Paragraph((Run(each.title),), "subheading"), *each.prose)
                else:
                    yield with_each_text(each, without_pages)
    if rest:
        yield NEW_PAGE
        yield from rest.values()
    yield _shown(book.back_cover, "page", book.blurb)


def _shown(picture: Picture | None, place: Placement, runs: Text = ()) -> Prose:
    if picture is None:
        return (Paragraph(runs),) if runs else ()
    return (Paragraph(runs, "picture", figure=Figure(picture, place)),)

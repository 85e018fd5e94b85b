"""Lists the boxes that a chapter needs, each with what the composer must know of it."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct, field
from msgspec.structs import replace

from statblock.render.book.art import sized_picture
from statblock.render.languages import marked_lore
from statblock.render.options import RenderOptions
from statblock.render.slices import LaidOutBox
from statblock.render.typesetter import LayoutRequest
from statblock.wording.book import PrintedBook, PrintedChapter
from statblock.wording.passages import Passage, chapter_passages

_MOVABLE = ("picture", "sidebar", "secrets")


class ChapterBox(Struct):
    request: LayoutRequest
    monster: int | None = None
    """The number in the book of the monster that it belongs to."""
    anchor: str = ""
    name: str = ""
    """That of its monster, table or encounter, for the running head."""
    encounter: str = ""
    """The name of the encounter that it belongs to."""
    floats: bool = False
    number: int = 0
    """Its place in its chapter."""
    box: LaidOutBox = field(default_factory=lambda: LaidOutBox(0, []))


def chapter_boxes(
    book: PrintedBook, chapter: PrintedChapter, options: RenderOptions
) -> Iterator[ChapterBox]:
    """Yields them in reading order, not yet laid out. A break is among them, and never is."""
    lore_of = partial(marked_lore, options=replace(options, language=book.language))
    is_ours = chapter.anchor.startswith("book--")
    above = Passage("break")
    for passage in chapter_passages(book, chapter, lore_of):
        monster = None if passage.monster is None else book.monsters[passage.monster]
        name = monster.name if monster else passage.title if passage.kind == "table" else ""
        name = name or passage.encounter
        is_generated = is_ours or passage.kind == "roster"
        request = LayoutRequest(
            passage.kind,
            title=passage.title,
            prose=passage.prose,
            wide=passage.wide,
            language=book.language,
            generated=chapter.generated if passage.kind == "chapter" else is_generated,
            classes="resumed" if _resumes(above, passage) else "",
        )
        above = above if passage.kind in _MOVABLE else passage
        made = partial(ChapterBox, monster=passage.monster, name=name, encounter=passage.encounter)
        if passage.kind == "block":
            request = LayoutRequest("block", monster, language=book.language)
        elif passage.kind == "picture" and (figure := passage.prose[0].figure):
            request = sized_picture(request, figure, options)
        elif passage.picture and passage.title and not passage.prose:
            yield made(replace(request, picture=passage.picture), floats=True)
            continue
        elif passage.picture:
            image = LayoutRequest(
                "image", title=name, picture=passage.picture, language=book.language
            )
            yield made(image, floats=True)
            if not passage.prose:
                continue
        yield made(request, anchor=passage.anchor, floats=passage.kind in _MOVABLE)


def _resumes(above: Passage, passage: Passage) -> bool:
    """Whether a paragraph follows another, with only pictures and sidebars between them."""
    if (
        passage.kind not in ("prose", "lore")
        or passage.title
        or not (above.prose and passage.prose)
    ):
        return False
    is_same = (above.kind, above.monster) == (passage.kind, passage.monster)
    is_same &= above.encounter == passage.encounter
    return is_same and above.prose[-1].kind == passage.prose[0].kind == "text"

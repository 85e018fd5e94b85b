"""Prepares declared books for an export."""

from msgspec.structs import replace

from statblock.model.prose import Paragraph
from statblock.project.books import printed_book, share_of
from statblock.render.pictures import with_whole_pictures
from statblock.resolve.compilation import Compilation
from statblock.wording.battle_map import BattleMap
from statblock.wording.book import PrintedBook, PrintedChapter, Section
from statblock.wording.book_encounters import PrintedEncounter


def books_to_export(compilation: Compilation) -> list[PrintedBook]:
    """Returns the books that have prose, chapters or an encounter. Any other is only a list."""
    printed = []
    for book in (each.book for each in compilation.books):
        places_encounters = any(each.encounter for each in book.chapters[0].contents)
        if book.prose() or len(book.chapters) > 1 or places_encounters:
            own = share_of(book, compilation)
            own.encounters = [
                replace(each, encounter=with_whole_pictures(each.encounter))
                for each in own.encounters
            ]
            whole = printed_book(with_whole_pictures(book), own)
            printed.append(replace(whole, sections=tuple(map(_with_maps_drawn, whole.sections))))
    return printed


def _with_maps_drawn(section: Section) -> Section:
    """Another tool can place only a picture, so the grid and the marks become part of that."""
    if not isinstance(section, PrintedChapter):
        return section
    contents = (
        replace(each, map=tuple(map(_drawn, each.map)))
        if isinstance(each, PrintedEncounter)
        else each
        for each in section.contents
    )
    return replace(section, contents=tuple(contents))


def _drawn(paragraph: Paragraph) -> Paragraph:
    from statblock.render.encounter import map_as_a_picture

    figure = paragraph.figure
    assert figure and isinstance(figure.picture, BattleMap)
    return replace(paragraph, figure=replace(figure, picture=map_as_a_picture(figure.picture)))

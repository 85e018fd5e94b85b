"""Prepares declared books for an export."""

from statblock.model.picture import with_picture_data
from statblock.project.books import share_of, tables_for
from statblock.render.pictures import whole
from statblock.resolve.compilation import Compilation
from statblock.wording.book import PrintedBook, word_book


def books_to_export(compilation: Compilation) -> list[PrintedBook]:
    """Returns the books that have prose or chapters. Any other is only a list of monsters."""
    printed = []
    for book in (each.book for each in compilation.books):
        if book.prose() or len(book.chapters) > 1:
            own = share_of(book, compilation)
            monsters = [each.monster for each in own.compiled]
            with_art = with_picture_data(book, whole)
            printed.append(word_book(with_art, monsters, "imperial", tables_for(book, own)))
    return printed

"""A book as it is declared: what to print, and in what order."""

from typing import Literal

from msgspec import Struct

from statblock.model.picture import Picture
from statblock.model.prose import Prose, Text

Ordering = Literal["name", "challenge", "type", "written"]
BookSection = Literal["title", "copyright", "contents", "chapters", "indexes", "credits"]


class Selection(Struct, frozen=True):
    """Filters that choose monsters. One must pass each that is given, by any of its values."""

    ratings: tuple[float, float] | None = None
    types: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.ratings or self.types or self.tags)


class Content(Struct, frozen=True):
    """Prose, or a monster, table or encounter by name. `at` is where the name is in the file."""

    prose: Prose = ()
    monster: str = ""
    at: tuple[int, int] = (0, 0)
    table: str = ""
    encounter: str = ""

    @property
    def name(self) -> str:
        return self.monster or self.table or self.encounter


class Chapter(Struct, frozen=True):
    title: str = ""
    selection: Selection = Selection()
    order: Ordering | None = None
    contents: tuple[Content, ...] = ()


class Book(Struct, frozen=True):
    title: str = "Bestiary"
    subtitle: str = ""
    author: str = ""
    language: str = "en"
    source: str = ""
    image: Picture | None = None
    selection: Selection = Selection()
    order: Ordering = "name"
    chapters: tuple[Chapter, ...] = (Chapter(),)
    """The first has no title, and holds what comes before any chapter."""
    uses: tuple[str, ...] = ()
    """The files that the book's file uses. Their monsters are in the book too."""
    draws_on: tuple[str, ...] = ()
    """Files that those use in turn, and that have a monster or a table which the book names."""
    cover: Picture | None = None
    back_cover: Picture | None = None
    blurb: Text = ()
    """The words on the back cover."""
    copyright: str = ""
    sections: tuple[BookSection, ...] | None = None
    """The book's parts in order, if they are stated."""
    opens_with: Literal["block", "lore"] = "block"
    made_with: bool = True
    """Whether the credits say what the book was made with."""

    def named(self) -> list[str]:
        """Returns the names of the monsters, tables and encounters that it places."""
        contents = (each for chapter in self.chapters for each in chapter.contents)
        return [each.name for each in contents if each.name]

    def prose(self) -> Prose:
        """Returns the paragraphs of all its chapters."""
        contents = (each for chapter in self.chapters for each in chapter.contents)
        return tuple(paragraph for each in contents for paragraph in each.prose)

"""What every format offers: a mapping that says what becomes of each field, and a writer.

A mapping lists rows in the order of the target's keys. A row names one or more fields of
`model.fields`, entry kinds, or ids of printed lines.

The Markdown formats print the whole block, so a new field needs no row there. In each of the
others, a plain list takes one of these:

    Noted("trophies")  # as text
    common.keywords("trophies", "loot", known_words)  # in a field that takes only these words
    Written("trophies", "Trophies", optional=True)  # in a column, if any monster has the list

`tests/exporters/test_every_field.py` fails until every format has its row, and until each field of
a part, an entry, a state or a phase changes the export or is reported.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Any

from msgspec import Struct

from statblock.exporters.portable import FieldView, Portable
from statblock.wording import left_out
from statblock.wording.block import Line
from statblock.wording.book import PrintedBook
from statblock.wording.statistics import field_lines, lore_lines, states_initiative

Fields = dict[str, Any]
Files = dict[str, str | bytes]
"""By name, the text of a file or the bytes of a picture."""
Getter = Callable[[FieldView], Any]


class MappingRow(Struct, frozen=True):
    names: str | tuple[str, ...]

    def field(self, monster: Portable) -> FieldView:
        names = (self.names,) if isinstance(self.names, str) else self.names
        return FieldView(monster.monster, monster.voice, monster.block, names)


class Written(MappingRow, frozen=True):
    """Goes to a field of the target, as its printed words unless `value` gives something else."""

    key: str
    """Dots lead into nested fields."""
    value: Getter = attrgetter("words")
    says_more: Getter | None = None
    """Whether its line says more than the target's field can, and so is in the notes too."""
    optional: bool = False
    """Whether the target's field is omitted when it is empty."""


class Noted(MappingRow, frozen=True):
    """Stays readable text, in whatever the target has for notes."""


class LeftOut(MappingRow, frozen=True):
    """Cannot be held, or not in its place, which the export reports."""

    what: str | Callable[[FieldView], Iterable[str]]
    when: Getter = attrgetter("stored")


class FieldMap:
    """Says what becomes of each field in one format."""

    def __init__(self, *rows: MappingRow) -> None:
        self.rows = rows

    def written(self, monster: Portable) -> Fields:
        """Returns the target's fields."""
        fields: Fields = {}
        for row in self.rows:
            if not isinstance(row, Written):
                continue
            value = row.value(row.field(monster))
            if value or not row.optional:
                *path, key = row.key.split(".")
                inner = fields
                for step in path:
                    inner = inner.setdefault(step, {})
                inner[key] = value
        return fields

    def noted(self, monster: Portable) -> dict[str, Line]:
        """Returns the lines for the target's notes, by their ids and in the order of the block."""
        names: set[str] = set()
        for row in self.rows:
            if isinstance(row, Noted):
                names.update(row.field(monster).names)
            elif isinstance(row, Written) and row.says_more and row.says_more(row.field(monster)):
                names.add(row.field(monster).names[0])
        voice, block = monster.voice, monster.block
        initiative = [block.initiative] if states_initiative(monster.monster) else []
        lines = (*field_lines(voice, "size"), *block.head, *initiative, *block.details)
        lines += (*lore_lines(voice), *field_lines(voice, "tags"))
        noted: dict[str, Line] = {}
        for line in (line for line in lines if line and line.field in names):
            # The designer's own lines share one id.
            noted[f"{line.field} {len(noted)}" if line.field in noted else line.field] = line
        return noted

    def left_out(self, monster: Portable) -> Iterator[str]:
        """Yields each thing that the target cannot hold of the monster."""
        for row in self.rows:
            if isinstance(row, LeftOut) and row.when(field := row.field(monster)):
                yield from row.what(field) if callable(row.what) else [row.what]


class Exported(Struct):
    files: dict[str, bytes]
    """By file name, which holds no folder."""
    left_out: list[tuple[str, str]]
    """A monster's name, and what the target cannot hold of it, such as "its map"."""
    advice: str = ""
    """What a user must know to load these files."""


class Exporter(Struct, frozen=True):
    mapping: FieldMap
    write: Callable[[Sequence[Portable], str], Mapping[str, str | bytes]]
    """Takes the monsters and the title, and returns what each file holds."""
    advice: str = ""
    write_book: Callable[[Sequence[Portable], str, PrintedBook], Files] | None = None
    """Takes the place of `write` for a declared book, if the target can hold one."""
    picture_advice: str = ""
    """Added to the advice if there is a picture among the files."""

    def followed(self, books: Sequence[PrintedBook]) -> PrintedBook | None:
        """Returns the book that an export follows, if it can follow one."""
        return books[0] if self.write_book and len(books) == 1 else None

    def export(
        self, monsters: Sequence[Portable], title: str, books: Sequence[PrintedBook] = ()
    ) -> Exported:
        """Exports the monsters, no two with the same slug, as a collection with this title."""
        losses = self.mapping.left_out
        lost = [(each.monster.name, what) for each in monsters for what in losses(each)]
        written: Mapping[str, str | bytes]
        if self.write_book and (book := self.followed(books)):
            written = self.write_book(monsters, title, book)
        else:
            written = self.write(monsters, title)
            what = left_out.SEVERAL_BOOKS if self.write_book else left_out.CHAPTERS
            lost += ((each.title, what) for each in books)
        files = {name: it.encode() if isinstance(it, str) else it for name, it in written.items()}
        has_pictures = any(isinstance(each, bytes) for each in written.values())
        return Exported(files, lost, f"{self.advice} {self.picture_advice * has_pictures}".strip())

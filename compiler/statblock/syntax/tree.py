"""The tree of one file."""

from typing import TypeVar

from msgspec import Struct

from statblock.diagnostics import Diagnostic, Source, Span
from statblock.model.prose import Alignment, ParagraphKind
from statblock.syntax.outline import Line
from statblock.syntax.values import At, SpellLabel, Word, WrittenKey, WrittenLimit

T = TypeVar("T")


class Field(Struct, eq=False):
    name: str
    value: object
    """One of `values` or a tuple of them. None if it could not be read, which has been reported."""
    text: str
    span: Span
    label_span: Span
    lines: list[Line]
    adds: bool = False
    spells: SpellLabel | None = None

    def one(self, kind: type[T]) -> T | None:
        return self.value if isinstance(self.value, kind) else None

    def many(self, kind: type[T]) -> list[T]:
        items = self.value if isinstance(self.value, tuple) else ()
        return [item for item in items if isinstance(item, kind)]


class Passage(Struct):
    """A paragraph, list item or table as written. Its words are placed within `span`."""

    kind: ParagraphKind
    span: Span
    lines: list[Line]
    words: Word
    rows: tuple[tuple[Word, ...], ...] = ()
    alignments: tuple[Alignment, ...] = ()
    on_page: bool = False
    """Whether it is in lore or a chapter, where links and line breaks count."""
    in_sidebar: bool = False
    fields: list[Field] = []
    """Those of a picture, whose `words` are its path."""

    @property
    def texts(self) -> list[Word]:
        """Its words, and those of each cell."""
        if self.kind in ("picture", "break", "rule"):
            return []
        return [self.words, *(cell for row in self.rows for cell in row)]


class Member(Struct, eq=False):
    """A part, an entry, a section, a state, a phase or the lore."""

    keyword: str
    name: str
    header: Line
    title_span: Span
    """What follows the keyword. The key's pieces are placed within it."""
    key: WrittenKey = ()
    limits: tuple[WrittenLimit, ...] = ()
    heading: str = ""
    """For an `entry`, the section it is in."""
    fields: list[Field] = []
    prose: list[Passage] = []
    broken: bool = False
    body: "Declaration | None" = None
    """For a phase, what it changes."""

    def field(self, name: str) -> Field | None:
        for field in self.fields:
            if field.name == name:
                return field
        return None

    def value(self, name: str, kind: type[T]) -> T | None:
        field = self.field(name)
        return field.one(kind) if field else None


class Declaration(Struct, eq=False):
    keyword: str
    name: str
    header: Line
    name_span: Span
    span: Span
    fields: list[Field] = []
    members: list[Member] = []
    diagnostics: list[Diagnostic] = []
    """The mistakes in how it is written."""
    incomplete: bool = False
    """Some line could not be placed, so what seems to be missing may be there."""

    def field(self, name: str) -> Field | None:
        return next((field for field in self.fields if field.name == name), None)

    @property
    def phases(self) -> list["Declaration"]:
        return [member.body for member in self.members if member.body]


class File(Struct):
    source: Source
    declarations: list[Declaration]
    last_comments: list[str]


def locate(origin: Span, at: At) -> Span:
    return origin.slice(at.start, len(at.raw))

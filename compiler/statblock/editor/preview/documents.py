"""Lists the encounters, books and cards that the preview shows as pages."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.book import Book
from statblock.model.encounter import Encounter
from statblock.model.slug import slug
from statblock.project.settings.targets import Target, with_flags
from statblock.wording.pages import CARDS

DocumentKind = Literal["encounter", "book", "cards"]


class Declared(Struct, frozen=True):
    subject: Encounter | Book
    file: Path
    stale: bool = False
    """Whether this is the last good version of one that now has an error."""

    @property
    def title(self) -> str:
        return self.subject.title if isinstance(self.subject, Book) else self.subject.name


class Document(Struct, frozen=True):
    """One PDF that a build would make."""

    kind: DocumentKind
    title: str
    name: str
    """The name of the PDF."""
    target: Target
    file: Path | None = None
    """Where it is declared, if anywhere."""
    stale: bool = False
    encounter: Encounter | None = None
    for_players: Target | None = None
    """The target of an encounter's map, if it has one."""

    @property
    def key(self) -> str:
        folder = "" if self.encounter else self.target.folder
        return "/".join(filter(None, (self.kind, folder, self.name.removesuffix(".pdf"))))

    @property
    def remark(self) -> str:
        """What tells it from others of the same title."""
        target = self.target
        more = () if self.encounter else (target.print and "for print", target.folder)
        return ", ".join(filter(None, (self.kind.capitalize(), *more)))

    def players_map(self) -> "Document":
        """Returns the encounter's map, or this very document if there is none."""
        if not self.for_players:
            return self
        return replace(self, name=f"{slug(self.title)}-players.pdf", target=self.for_players)


class Targets(Struct, frozen=True):
    """Those of the project's settings, among which it chooses as `build --layout` does."""

    listed: Sequence[Target] = ()
    usual: Target = Target()

    def documents(self, declared: Sequence[Declared], has_monsters: bool) -> Iterator[Document]:
        handout, players = (self._of("handout", players=each)[0] for each in (False, True))
        books: list[tuple[Book, Path | None, bool]] = []
        for each in declared:
            if isinstance(subject := each.subject, Book):
                books.append((subject, each.file, each.stale))
            else:
                name = f"{slug(subject.name)}.pdf"
                map_ = players if subject.map or subject.grid else None
                yield Document(
                    "encounter", subject.name, name, handout, each.file, each.stale, subject, map_
                )
        for book, file, stale in books or [(Book(), None, False)] * has_monsters:
            for target in self._of("book"):
                name = f"{slug(book.title)}{'-interior' if target.print else ''}.pdf"
                yield Document("book", book.title, name, target, file, stale)
        for target in self._of("cards") if has_monsters else ():
            yield Document("cards", CARDS, "cards.pdf", target)

    def _of(self, layout: str, **flags: bool) -> list[Target]:
        printed = [each for each in self.listed if "pdf" in each.formats]
        return with_flags(printed, self.usual, {"layout": layout, "formats": ("pdf",), **flags})

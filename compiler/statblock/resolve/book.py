"""A `book` declaration in, its model out. Its monsters are looked up when it is built."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from msgspec.structs import replace

from statblock.diagnostics import Report
from statblock.model.book import Book, BookSection, Chapter, Content, Ordering, Selection
from statblock.model.fields import PLACED
from statblock.model.slug import slug
from statblock.paths import identity
from statblock.resolve.compilation import CompiledBook
from statblock.resolve.draft import Draft
from statblock.resolve.library import Library, Loaded
from statblock.resolve.page_prose import page_prose_of
from statblock.resolve.pictures import resolve_picture
from statblock.resolve.scope import Scope
from statblock.resolve.sources import beside
from statblock.resolve.text import check_without_monster, field_text
from statblock.resolve.words import literal
from statblock.syntax import values as v
from statblock.syntax.inline import unescape
from statblock.syntax.tree import Declaration, Field

_LANGUAGE = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}")


def resolve_book(declaration: Declaration, library: Library, report: Report) -> CompiledBook:
    fields = {field.name: field for field in declaration.fields}
    draft = Draft({name: [field] for name, field in fields.items()})
    scope = Scope(draft, declaration.name_span, {}, report)
    language = literal(fields.get("language")) or "en"
    if not _LANGUAGE.fullmatch(language):
        message = f"'{language}' is not a language code."
        hint = "Give its code, such as en, de or pt-BR."
        scope.impossible(fields["language"].span, None, message, hint)

    openings: list[tuple[str, dict[str, Field], list[Content]]] = [("", {}, [])]
    for member in declaration.members:
        if member.keyword == "chapter":
            openings.append((member.name, {field.name: field for field in member.fields}, []))
        elif member.fields:
            name = member.fields[0]
            at = name.span.start, name.span.end
            monster, table, encounter = (literal(member.field(each)) for each in PLACED)
            openings[-1][2].append(Content((), monster, at, table, encounter))
        else:
            check_without_monster(scope, member.prose)
            openings[-1][2].append(Content(page_prose_of(scope, member.prose, library.sources)))
    check_without_monster(scope, [], [fields["blurb"]] if "blurb" in fields else [])
    book = Book(
        title=literal(fields.get("title")) or declaration.name,
        subtitle=literal(fields.get("subtitle")),
        author=literal(fields.get("author")),
        language=language,
        source=literal(fields.get("source")),
        image=resolve_picture(scope, "image", library.sources),
        selection=_selection(scope, fields),
        order=_order(fields) or "name",
        chapters=tuple(
            Chapter(title, _selection(scope, own), _order(own), tuple(contents))
            for title, own, contents in openings
        ),
        cover=resolve_picture(scope, "cover", library.sources),
        back_cover=resolve_picture(scope, "back cover", library.sources),
        blurb=field_text(scope, fields.get("blurb")),
        copyright=literal(fields.get("copyright")),
        sections=_sections(scope, fields.get("sections")),
        opens_with="lore" if _value(fields, "opens with") == "lore" else "block",
        made_with=_value(fields, "made with") is not False,
    )
    book = _with_files(book, library.home(declaration), library)
    return CompiledBook(book, declaration.name_span, tuple(scope.mentions))


def _value(fields: dict[str, Field], name: str) -> object:
    return fields[name].value if name in fields else None


def _sections(scope: Scope, field: Field | None) -> tuple[BookSection, ...] | None:
    if field is None or field.value is None:
        return None
    sections = cast("tuple[BookSection, ...]", field.value)
    if "chapters" not in sections:
        message = "Without 'chapters', the book would have no monsters and no prose."
        scope.impossible(field.span, None, message, "Add 'chapters' where they should stand.")
    elif twice := [each for each in sections if sections.count(each) > 1]:
        scope.impossible(field.span, None, f"'{twice[0]}' is listed twice.", "Keep one of the two.")
    return sections


def _with_files(book: Book, home: Loaded, library: Library) -> Book:
    """Adds the files that the book's own file uses, and those beyond that have what it names."""
    reached = {identity(file.tree.source.path): file for file in library.reach(home).files}
    used, lists = [], [home]
    for each in lists:
        for path in _used_by(each, library):
            if file := reached.pop(identity(path), None):
                used.append(file)
                # A file of nothing but `use` lines stands for the files that it lists.
                lists += [] if file.named else [file]
    wanted = set(map(slug, book.named())).difference(*map(placeable_names, (home, *used)))
    beyond = [file for file in reached.values() if wanted and wanted & placeable_names(file)]
    uses, draws_on = (tuple(str(it.tree.source.path) for it in files) for files in (used, beyond))
    return replace(book, uses=uses, draws_on=draws_on)


def _used_by(file: Loaded, library: Library) -> Iterator[Path]:
    for use in file.tree.declarations:
        if use.keyword == "use" and use.name:
            target = beside(file.tree.source.path, use.name)
            yield from library.sources.monster_files(target) or [target]


def placeable_names(file: Loaded) -> set[str]:
    return {slug(each.name) for each in file.named.values() if each.keyword in PLACED}


def _order(fields: dict[str, Field]) -> Ordering | None:
    return cast("Ordering | None", fields["order"].one(str)) if "order" in fields else None


def _selection(scope: Scope, fields: dict[str, Field]) -> Selection:
    def words(name: str) -> tuple[str, ...]:
        items = fields[name].many(v.WrittenItem) if name in fields else []
        return tuple(unescape(item.words.text) for item in items)

    ratings = fields["challenge"].one(v.RatingRange) if "challenge" in fields else None
    if ratings and ratings.lowest > ratings.highest:
        hint = "Put the lower rating first: 1/4-5."
        scope.impossible(fields["challenge"].span, None, "This range holds no rating.", hint)
    return Selection(
        (float(ratings.lowest), float(ratings.highest)) if ratings else None,
        words("type"),
        words("tags"),
    )

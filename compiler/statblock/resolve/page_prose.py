"""Works out the prose of lore and chapters, with its pictures, boxes and breaks."""

import re
from collections.abc import Iterator
from typing import cast

from msgspec.structs import replace

from statblock.model.fields import PICTURE_FIELDS
from statblock.model.picture import Figure, Placement
from statblock.model.prose import BreakTo, Paragraph, Prose, Text
from statblock.resolve.pictures import read_picture
from statblock.resolve.scope import Scope
from statblock.resolve.sources import Sources
from statblock.resolve.text import paragraph_of, text_of, text_of_pieces
from statblock.resolve.words import literal
from statblock.syntax.inline import Piece, pieces, written_pictures
from statblock.syntax.page_prose import PICTURE_PATH
from statblock.syntax.tree import Passage, locate
from statblock.syntax.values import Word

_ADDRESS = re.compile(r"[a-z]{2,8}:", re.IGNORECASE)


def page_prose_of(scope: Scope, passages: list[Passage], sources: Sources) -> Prose:
    return tuple(
        replace(paragraph, in_sidebar=True) if passage.in_sidebar else paragraph
        for passage in passages
        for paragraph in _paragraphs(scope, passage, sources)
    )


def _paragraphs(scope: Scope, passage: Passage, sources: Sources) -> Iterator[Paragraph]:
    if passage.kind == "picture":
        yield from _placed_picture(scope, passage, sources)
    elif passage.kind == "break":
        yield Paragraph(kind="break", break_to=cast("BreakTo", passage.words.text.lower()))
    elif passage.kind == "rule":
        yield Paragraph(kind="rule")
    elif passage.kind == "text" and "![" in passage.words.text:
        yield from _with_pictures(scope, passage, sources)
    elif passage.words.text or passage.rows or passage.kind == "sidebar":
        yield paragraph_of(scope, passage)


def _placed_picture(scope: Scope, passage: Passage, sources: Sources) -> Iterator[Paragraph]:
    picture = read_picture(scope, passage.words.at.raw, passage.span, sources)
    if picture is None:
        yield _as_typed(scope, passage)
        return
    fields = {field.name: field for field in passage.fields}
    caption: Text = ()
    if (field := fields.get("caption")) and (words := field.one(Word)):
        # The formatter wraps a field anew, so no line of it ends in a break.
        on_one_line = Word.of(words.at.raw.replace("\n", " "))
        caption = text_of(scope, on_one_line, locate(field.span, words.at), on_page=True)
    place = cast("Placement", (fields["place"].one(str) if "place" in fields else "") or "column")
    figure = Figure(picture, place, literal(fields.get("credit")), literal(fields.get("alt")))
    yield Paragraph(caption, "picture", figure=figure)


def _as_typed(scope: Scope, passage: Passage) -> Paragraph:
    """Returns the lines of a picture that cannot be read as the prose that they may be."""
    # As the formatter would leave them, so that formatting changes no monster.
    fields = sorted(passage.fields, key=lambda field: list(PICTURE_FIELDS).index(field.name))
    lines = [passage.lines[0].text]
    lines += (f"{field.name}: {field.one(str) or field.text}" for field in fields)
    words = Word.of(" ".join(" ".join(lines).split()))
    return Paragraph(text_of(scope, words, passage.lines[0].span))


def _with_pictures(scope: Scope, passage: Passage, sources: Sources) -> Iterator[Paragraph]:
    """Yields a paragraph, and then the pictures that were written in it as in Markdown."""
    raw, origin = passage.words.at.raw, locate(passage.span, passage.words.at)
    pictures: dict[int, Paragraph] = {}
    for start, written in written_pictures(raw):
        caption, _, inside = written[2:-1].partition("](")
        path = " ".join(inside.split()).removeprefix("<").removesuffix(">")
        if not PICTURE_PATH.fullmatch(path) or _ADDRESS.match(path):
            continue
        where = origin.slice(start + len(caption) + len("![]("), len(inside))
        if picture := read_picture(scope, path, where, sources, required=False):
            runs = text_of(scope, Word.of(caption, start + len("![")), origin, on_page=True)
            pictures[start] = Paragraph(runs, "picture", figure=Figure(picture))
    kept: list[Piece] = []
    for piece in pieces(raw, True, frozenset(pictures)):
        after_a_space = pictures and (not kept or kept[-1].text.endswith((" ", "\n")))
        if text := piece.text.lstrip(" ") if after_a_space else piece.text:
            kept.append(replace(piece, text=text))
    if kept:
        kept[-1] = replace(kept[-1], text=kept[-1].text.rstrip(" \n"))
    if runs := text_of_pieces(scope, kept, origin, on_page=True):
        yield Paragraph(runs)
    yield from pictures.values()

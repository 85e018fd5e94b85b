"""Works out the prose of lore and chapters, with its pictures, boxes and breaks."""

import re
from collections.abc import Iterator
from typing import cast

from msgspec.structs import replace

from statblock.model.picture import Figure, Placement
from statblock.model.prose import BreakTo, Paragraph, Prose
from statblock.resolve.pictures import read_picture
from statblock.resolve.scope import Scope
from statblock.resolve.sources import Sources
from statblock.resolve.text import field_text, paragraph_of, text_of, text_of_pieces
from statblock.resolve.words import literal
from statblock.syntax.inline import Piece, pieces
from statblock.syntax.page_prose import PICTURE_PATH
from statblock.syntax.tree import Passage, locate
from statblock.syntax.values import Word

_IMAGE = re.compile(r"!\[([^\]]*)\]\(\s*<?(.*?)>?\s*\)", re.DOTALL)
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
    fields = {field.name: field for field in passage.fields}
    caption = field_text(scope, fields.get("caption"))
    if picture := read_picture(scope, passage.words.at.raw, passage.span, sources):
        place = cast(
            "Placement", (fields["place"].one(str) if "place" in fields else "") or "column"
        )
        figure = Figure(picture, place, literal(fields.get("credit")), literal(fields.get("alt")))
        yield Paragraph(caption, "picture", figure=figure)


def _with_pictures(scope: Scope, passage: Passage, sources: Sources) -> Iterator[Paragraph]:
    """Yields a paragraph, and then the pictures that were written in it as in Markdown."""
    origin = locate(passage.span, passage.words.at)
    kept: list[Piece] = []
    pictures = []
    for piece in pieces(passage.words.at.raw, True):
        written = _IMAGE.match(passage.words.at.raw, piece.start) if piece.mark == "IMAGE" else None
        picture = None
        if written and PICTURE_PATH.fullmatch(written[2]) and not _ADDRESS.match(written[2]):
            where = origin.slice(written.start(2), len(written[2]))
            picture = read_picture(scope, written[2], where, sources, required=False)
        if written and picture:
            caption = text_of(scope, Word.of(written[1], written.start(1)), origin)
            pictures.append(Paragraph(caption, "picture", figure=Figure(picture)))
        else:
            after_a_space = not kept or kept[-1].text.endswith(" ")
            kept.append(replace(piece, text=piece.text.lstrip(" ")) if after_a_space else piece)
    if kept := [piece for piece in kept if piece.text]:
        kept[-1] = replace(kept[-1], text=kept[-1].text.rstrip(" "))
        yield Paragraph(text_of_pieces(scope, kept, origin, on_page=True))
    yield from pictures

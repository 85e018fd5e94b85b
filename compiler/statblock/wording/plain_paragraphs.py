"""Words headings, boxes and pictures as ordinary paragraphs, for what can print only those."""

from collections.abc import Iterator

from msgspec.structs import replace

from statblock.model.prose import Paragraph, Prose, Run, Text
from statblock.wording.voice import between


def as_plain_paragraphs(prose: Prose) -> Iterator[Paragraph]:
    """Yields every word in text, lists and tables: titles in bold, and the rest in italics."""
    for each in prose:
        if each.kind in ("heading", "subheading", "sidebar"):
            yield Paragraph(tuple(replace(run, bold=True) for run in each.runs))
        elif each.kind == "read aloud":
            yield Paragraph(_in_italics(each.runs))
        elif each.figure:
            words = picture_words(each)
            yield from [Paragraph(_in_italics(words))] if words else []
        elif each.kind not in ("rule", "break"):
            yield replace(each, in_sidebar=False) if each.in_sidebar else each


def picture_words(paragraph: Paragraph) -> Text:
    """Returns a picture's caption, or else what it shows, and its credit."""
    figure = paragraph.figure
    return between(" — ", (paragraph.runs or figure.alt, figure.credit)) if figure else ()


def _in_italics(text: Text) -> tuple[Run, ...]:
    return tuple(replace(run, italic=not run.italic) for run in text)

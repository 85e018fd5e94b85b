"""Lore and chapters as things to place on pages, each with its height."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from statblock.exporters import story
from statblock.exporters.markdown.dialects import Dialect
from statblock.exporters.markdown.heights import BOX, BOX_EDGES, GAP, LORE, PAGE, Setting, pieces
from statblock.exporters.markdown.pages import Placed, short_parts
from statblock.exporters.markdown_text import ON_A_PAGE
from statblock.model.picture import Figure
from statblock.model.prose import Paragraph, Prose
from statblock.resolve.pictures import size_in_pixels

# Both tools hide a Markdown rule, and GM Binder takes one before a quotation for a block's start.
_RULE = '<div><hr style="visibility:visible; border:0; border-top:1px solid; margin:12px 0"></div>'
_MOST_HEADINGS_IN_A_ROW = 3


def flow(
    prose: Prose, dialect: Dialect, level: int, title: str = "", setting: Setting = LORE
) -> Iterator[Placed]:
    """Yields what cannot be divided. A heading, of `level` marks, stays with what follows it."""
    headings = [title] if title and prose else []
    for passage in story.passages(prose):
        kind = passage[0].kind
        if kind in story.HEADINGS:
            headings.append(ON_A_PAGE.heading(passage[0], level))
            if len(headings) > _MOST_HEADINGS_IN_A_ROW:
                yield _text([headings.pop(0)], setting)
            continue
        for each in _placed(passage, dialect, level, setting):
            if not headings:
                yield each
            elif each.is_wide or each.break_to:
                yield from (_text(headings, setting), each)
            elif kind in ("picture", "sidebar", "read aloud", "rule"):
                yield _stacked([_text(headings, setting), each])
            else:
                yield _text([*headings, each.markdown], setting)
            headings = []
    if headings:
        yield _text(headings, setting)


def _placed(passage: Prose, dialect: Dialect, level: int, setting: Setting) -> Iterator[Placed]:
    first = passage[0]
    if first.break_to:
        yield Placed("", 0, break_to=first.break_to)
    elif first.figure:
        yield from _picture(first, first.figure, dialect, setting)
    elif first.kind == "rule":
        yield Placed(_RULE, 2 * GAP + 1)
    elif first.kind in ("sidebar", "read aloud"):
        yield from _boxes(passage, dialect, level)
    else:
        for text in ON_A_PAGE.paragraphs(passage):
            yield from (_text([part], setting) for part in short_parts(text, dialect.room))


def _text(texts: Sequence[str], setting: Setting) -> Placed:
    markdown = "\n\n".join(texts)
    margin = GAP if re.match(r"[-#|0-9]", markdown) else 0
    return Placed(markdown, sum(pieces(markdown, setting)) + margin)


def _stacked(items: Sequence[Placed]) -> Placed:
    return Placed("\n\n".join(each.markdown for each in items), sum(each.height for each in items))


def _boxes(box: Prose, dialect: Dialect, level: int) -> Iterator[Placed]:
    """Yields a box, or several if one would not fit in a column."""
    is_sidebar = box[0].kind == "sidebar"
    title = ON_A_PAGE.heading(box[0], 5) if is_sidebar and box[0].runs else ""
    items = list(flow(story.inside(box), dialect, level, title, BOX))
    shares: list[list[Placed]] = [[]]
    height = 0.0
    for each in items or [_text([title], BOX)]:
        if shares[-1] and height + each.height > dialect.room - 3 * BOX_EDGES:
            shares.append([])
            height = 0
        shares[-1].append(each)
        height += each.height
    for share in map(_stacked, shares):
        markdown = dialect.box("note" if is_sidebar else "descriptive", share.markdown)
        yield Placed(markdown, share.height + BOX_EDGES)


def _picture(
    paragraph: Paragraph, figure: Figure, dialect: Dialect, within: Setting
) -> Iterator[Placed]:
    """Yields a picture with its caption, as wide as its place unless that makes it too tall."""
    is_wide = figure.place != "column" and within is LORE
    setting = PAGE if is_wide else within
    words = [_text([each], setting) for each in ON_A_PAGE.paragraphs(story.caption(paragraph))]
    share = 0.96 if figure.place == "page" and is_wide else 0.7
    tallest = max(share * dialect.room - _stacked(words).height, dialect.room / 10)
    across, down = size_in_pixels(figure.picture.data)
    width = max(1, int(min(setting.width, tallest * across / down)))
    file, alt = story.file_name(figure.picture), ON_A_PAGE.alt_text(paragraph)
    image = dialect.picture.format(file=file, alt=alt, width=width)
    whole = _stacked([Placed(image, min(width * down / across, tallest) + GAP), *words])
    if not is_wide:
        yield whole
        return
    whole = replace(whole, markdown=dialect.box("wide", whole.markdown), is_wide=True)
    new_page = [Placed("", 0, break_to="page")] if figure.place == "page" else []
    yield from (*new_page, whole, *new_page)

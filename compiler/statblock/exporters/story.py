"""What the formats share in writing lore, secrets and chapters: boxes, links and picture files."""

import hashlib
from collections.abc import Iterator
from itertools import groupby
from pathlib import PurePath
from urllib.parse import quote

from msgspec.structs import replace

from statblock.model.picture import Picture, pictures_in
from statblock.model.prose import Alignment, Paragraph, Prose, Run, Text
from statblock.model.slug import slug
from statblock.wording.lore import with_sidebars_whole
from statblock.wording.plain_paragraphs import as_plain_paragraphs

HEADINGS = ("heading", "subheading")
_RUN_TOGETHER = ("bullet", "numbered", "read aloud")
_SUFFIXES = {"image/png": "png", "image/jpeg": "jpg", "image/svg+xml": "svg"}


def passages(prose: Prose) -> Iterator[Prose]:
    """Yields each paragraph by itself, but a list, a read-aloud box or a sidebar whole."""
    for kind, groups in groupby(with_sidebars_whole(prose), lambda group: group[0].kind):
        if kind in _RUN_TOGETHER:
            yield tuple(each for group in groups for each in group)
        else:
            yield from groups


def inside(box: Prose) -> Prose:
    """Returns what a sidebar or a read-aloud box holds, as prose outside any box."""
    if box[0].kind == "read aloud":
        return tuple(replace(each, kind="text") for each in box)
    return tuple(replace(each, in_sidebar=False) for each in box[1:])


def caption(picture: Paragraph) -> Prose:
    """Returns the words that go under a picture, which do not include what it shows."""
    figure = picture.figure and replace(picture.figure, alt="")
    return tuple(as_plain_paragraphs((replace(picture, figure=figure),)))


def alignments(table: Paragraph) -> list[Alignment]:
    """Returns one for each column, or none if the table states none."""
    width = max(map(len, table.rows), default=0) if table.alignments else 0
    return [table.alignments[at] if at < len(table.alignments) else "left" for at in range(width)]


def lines(text: Text) -> list[Text]:
    """Divides a text at its line breaks."""
    found: list[list[Run]] = [[]]
    for run in text:
        first, *rest = run.text.split("\n")
        found[-1].append(replace(run, text=first) if rest else run)
        found += ([replace(run, text=each)] for each in rest)
    return [tuple(run for run in line if run.text) for line in found]


def address(run: Run) -> str:
    """Returns the web address that a run leads to, with no character that is markup anywhere."""
    return "" if run.link.startswith("#") else quote(run.link, safe=":/?#@!&+,;=%")


def file_name(picture: Picture) -> str:
    """Returns a name that no other picture has, since art in two folders may share one."""
    checksum = hashlib.sha256(picture.data).hexdigest()[:8]
    return f"{slug(PurePath(picture.name).stem)}-{checksum}.{_SUFFIXES[picture.media_type]}"


def picture_files(prose: Prose) -> dict[str, bytes]:
    return {file_name(each): each.data for each in pictures_in([it.figure for it in prose])}

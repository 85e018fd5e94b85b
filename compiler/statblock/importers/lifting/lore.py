"""A record's lore in, rows of source out, in which only what the reader knows is a mark."""

import re
from collections.abc import Iterator
from itertools import groupby

from statblock.importers.lifting.prose import escaped, prose_lines
from statblock.importers.markup import plain_words
from statblock.importers.record import Record
from statblock.wording.pages import SECRETS

_OPENS_A_MARK = re.compile(r"#{2,6}\s|>(\s|$)|-{3,}$|(picture|break):")
_IN_A_MARK = re.compile(r"\[(?=\[)|(?<=\])\(")
_MARKDOWN = re.compile(r"(#{1,6}) (?=\S)|(>)(?: (?:#{1,6} )?|$)|-{3,}$")

Marked = tuple[str, str]
"""A line's mark, which may be empty, and its words as source."""


def stories(record: Record) -> dict[str, list[str]]:
    """Returns the rows of the lore and the secrets. Those are all that follows their heading."""
    if record.stories:
        return record.stories
    lines = [_marked(record, line.strip()) for line in record.lore.split("\n") if line.strip()]
    headings = (at for at, line in enumerate(lines[:-1]) if _opens_secrets(line))
    cut = next(headings, len(lines))
    return {"lore": rows_of(lines[:cut]), "secrets": rows_of(lines[cut + 1 :])}


def without_marks(source: str) -> str:
    """Escapes what would be read as a reference, a link or a picture."""
    return _IN_A_MARK.sub(r"\\\g<0>", source)


def rows_of(lines: list[Marked]) -> list[str]:
    return [row for rows in _paragraphs(lines) if rows for row in ("", *rows)][1:]


def _paragraphs(lines: list[Marked]) -> Iterator[list[str]]:
    for mark, group in groupby(lines, lambda line: line[0]):
        texts = [words for _, words in group]
        if not mark:
            plain = (f"\\{each}" if _OPENS_A_MARK.match(each) else each for each in texts)
            yield prose_lines("\n".join(plain), opens_entry=False)
        elif mark == ">":
            yield from ([f"> {row}" for row in prose_lines(each, False)] for each in texts)
        else:
            yield from ([row] for each in texts if (row := f"{mark} {each}".strip()))


def _marked(record: Record, line: str) -> Marked:
    mark = ""
    if line in record.lore_headings:
        mark, line = "###", line[2:-2]
    elif record.lore_is_markdown and (found := _MARKDOWN.match(line)):
        mark = ("##" if len(found[1]) <= 2 else "###") if found[1] else found[2] or "---"
        line = line[found.end() :]
    return mark, without_marks(escaped(line))


def _opens_secrets(line: Marked) -> bool:
    mark, words = line
    return (mark.startswith("#") or words.startswith("**")) and plain_words(words) == SECRETS

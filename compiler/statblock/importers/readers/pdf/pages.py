"""Gets a PDF's pages from the worker, and says why if some or all of them cannot be read."""

import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import groupby
from pathlib import Path

import msgspec

from statblock.importers.document import Document, TooLargeError, UnreadableError
from statblock.importers.readers.pdf.shapes import Opened, Page, Seen, State, Step
from statblock.limits import MOST_PAGES, MOST_VALUES
from statblock.model.english import counted_noun, listed

SECONDS_FOR_A_PAGE = 20
"""A real one takes less than a tenth of a second."""
_MOST_RANGES_NAMED = 12
_DAMAGED = "It is damaged, or is not a whole PDF. Download or export it again."
_LOCKED = (
    "It is locked with a password. Open it with the password in a PDF viewer, save a copy that "
    "has none, and import that."
)
_OCR = "Have a program for text recognition (OCR), such as OCRmyPDF, {}, and import the result."
_REFUSALS: dict[State, str] = {
    "picture": "It is a scan: its pages are pictures, with no text to read. "
    + _OCR.format("add the text"),
    "garbage": "Its text comes out as nonsense, because its fonts do not say which letter each "
    "shape is. " + _OCR.format("replace the text"),
    "damaged": _DAMAGED,
    "blank": "Its pages are blank. Export it again, or choose other pages.",
}
_NOTES: dict[State, str] = {
    "picture": "There are only pictures on {}. A stat block there needs text recognition (OCR).",
    "garbage": "The text on {} comes out as nonsense, and was left out. A stat block there needs "
    "text recognition (OCR).",
    "damaged": "Nothing could be read on {}, because of damage. Download or export it again.",
}


def pages_of(document: Document) -> tuple[list[Page], list[int]]:
    """Returns the chosen pages that are near a stat block, and the numbers of the others.

    Unreadable pages are in neither, and are noted.
    """
    pages: list[Page] = []
    states: dict[State, list[int]] = defaultdict(list)
    words = 0
    with closing(_steps(document)) as steps:
        opened = _checked(next(steps, None))
        chosen = opened.chosen
        for number in document.options.progress(chosen, len(chosen), "Reading pages"):
            while isinstance(step := next(steps, None), Page):
                pages.append(step)
                words += sum(len(span.words) for span in step.spans)
            if not isinstance(step, Seen):
                raise TooLargeError(
                    f"Reading stopped at page {number}, which is damaged or too intricate. "
                    "Leave it out with --pages, or export the file again."
                )
            if words > MOST_VALUES:
                raise TooLargeError(
                    f"It holds more than {MOST_VALUES:,} words. Import it in parts, with --pages."
                )
            states[step.state].append(number)
    if "text" not in states:
        usual = max(states, key=lambda state: (state != "blank", len(states[state])))
        raise UnreadableError(_REFUSALS[usual])
    document.notes += [
        note.format(named_pages(states[state])) for state, note in _NOTES.items() if state in states
    ]
    left_out = set(range(1, opened.count + 1)).difference(chosen)
    for page in pages:
        page.ends_selection = page.number + 1 in left_out
    return pages, sorted(set(states["text"]).difference(page.number for page in pages))


def _checked(opened: Step | None) -> Opened:
    if not isinstance(opened, Opened) or not opened.count:
        raise UnreadableError(
            _LOCKED if isinstance(opened, Opened) and opened.is_locked else _DAMAGED
        )
    if opened.count > MOST_PAGES:
        raise TooLargeError(f"It has more than {MOST_PAGES:,} pages. Split the file.")
    if not opened.chosen:
        raise UnreadableError(
            f"It has only {counted_noun(opened.count, 'page')}. --pages counts from the file's "
            "first page, whatever number is printed there."
        )
    return opened


def _steps(document: Document) -> Generator[Step, None, None]:
    ranges = [f"{each.start}:{each.stop}" for each in document.options.pages]
    # On Windows the worker may still have the copy open for a moment after it is ended.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        (path := Path(folder, "copy.pdf")).write_bytes(document.content)
        # -P keeps the working folder's files from being imported as code.
        command = [sys.executable, "-P", "-m", f"{__package__}.worker", str(path)]
        with subprocess.Popen(
            [*command, str(SECONDS_FOR_A_PAGE), *ranges],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        ) as worker:
            try:
                whole_lines = (line for line in worker.stdout or () if line.endswith(b"\n"))
                yield from map(msgspec.json.Decoder(Step).decode, whole_lines)
            finally:
                worker.kill()


def named_pages(numbers: list[int]) -> str:
    """Returns such as "pages 1, 5–7 and 9"."""
    ranges = list(_ranges(numbers))
    if len(ranges) > _MOST_RANGES_NAMED:
        ranges[_MOST_RANGES_NAMED:] = ["others"]
    return f"{'pages' if numbers[1:] else 'page'} {listed(ranges, 'and')}"


def _ranges(numbers: list[int]) -> Iterator[str]:
    for _, group in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in group)
        yield f"{first}–{rest[-1]}" if rest else str(first)

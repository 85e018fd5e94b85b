"""Keeps the latest edition of each document that is looked at, and draws its pages."""

import asyncio
import io
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import closing
from functools import partial

from msgspec import Struct

from statblock.cache import Cache
from statblock.editor.preview.documents import Document
from statblock.editor.preview.edits import Place, edited_place
from statblock.editor.preview.messages import Message
from statblock.editor.preview.printing import Alter, Edition, Job, print_document
from statblock.editor.preview.viewing import Choice, document_for
from statblock.editor.preview.workspace import Workspace
from statblock.project.compiling import encodable
from statblock.project.workers import Workers

_MOST_KEPT = 6
_TALLEST_PICTURE = 4
"""In widths."""
_STOPPED = "The process that makes the pages was stopped. Save to try again."
_FAILED = "The pages cannot be made, and 'statblock build' may say more. {}"


class Latest(Struct):
    shown: Edition
    """The last edition that is fit to show."""
    messages: list[Message]
    """Those of the last attempt."""
    snapshot: int
    """The number of the snapshot of that attempt."""
    stale: bool = False
    edited: Place | None = None
    """Where it was edited since the edition before."""


class Editions:
    def __init__(self, workspace: Workspace, workers: Workers, cache: Cache, alter: Alter) -> None:
        self._workspace, self._workers, self._cache, self._alter = workspace, workers, cache, alter
        self._latest: dict[tuple[object, ...], Latest] = {}
        # An encounter does not wait for a book.
        self._turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        # pdfium is not made for threads, so it has one to itself.
        self._drawing = ThreadPoolExecutor(1)

    async def latest(self, choice: Choice, is_wanted: Callable[[], bool]) -> Latest | None:
        """Returns the document as of the last save, unless it is gone or unwanted by its turn."""
        if not (document := document_for(self._workspace.snapshot, choice)):
            return None
        async with self._turns[document.kind]:
            snapshot = self._workspace.snapshot
            if not is_wanted() or not (document := document_for(snapshot, choice)):
                return None
            identity = snapshot.identities[choice.document]
            name = (identity, document.target.players, choice.style, choice.theme)
            latest = self._latest.get(name)
            if not latest or latest.snapshot != snapshot.number:
                edition = await self._printed(
                    Job(document, snapshot.files, self._cache, self._alter)
                )
                self._workspace.also_reach(edition.read)
                latest = _following(latest, edition, document, snapshot.number)
            self._latest.pop(name, None)
            self._latest = dict([*self._latest.items(), (name, latest)][-_MOST_KEPT:])
            return latest

    async def picture(self, key: str, width: int) -> bytes | None:
        """Returns a JPEG of the page that has this key, if any kept edition has one."""
        for edition in (each.shown for each in self._latest.values()):
            for index, page in enumerate(edition.pages):
                if page.key == key:
                    scale = width / max(page.width, page.height / _TALLEST_PICTURE)
                    drawn = self._drawing.submit(_drawn, edition.pdf, index, scale)
                    return await asyncio.wrap_future(drawn)
        return None

    def close(self) -> None:
        self._drawing.shutdown(wait=False, cancel_futures=True)

    async def _printed(self, job: Job) -> Edition:
        try:
            return await asyncio.wrap_future(self._workers.start(partial(print_document, job)))
        except BrokenExecutor:
            why = _STOPPED
        except Exception as problem:  # Old pages must not pass for new ones.
            why = encodable(_FAILED.format(f"{type(problem).__name__}: {str(problem)[:200]}"))
        return Edition([Message("error", why)], set())


def _following(before: Latest | None, edition: Edition, document: Document, number: int) -> Latest:
    if not before or not before.shown.pages:
        return Latest(edition, edition.messages, number)
    # As in a build, a book or cards are not replaced by ones that an error may have left gaps in.
    errors = {each for each in edition.messages if each.severity == "error"}
    has_gaps = document.kind != "encounter" and not errors.issubset(before.shown.messages)
    if has_gaps or not edition.pages:
        return Latest(before.shown, edition.messages, number, stale=True)
    return Latest(edition, edition.messages, number, edited=edited_place(before.shown, edition))


def _drawn(pdf: bytes, index: int, scale: float) -> bytes:
    from pypdfium2 import PdfDocument

    saved = io.BytesIO()
    # All is closed here, so that no other thread's garbage collection calls pdfium.
    with PdfDocument(pdf) as opened, closing(opened[index].render(scale=scale)) as bitmap:
        bitmap.to_pil().save(saved, "JPEG", quality=92, subsampling=0)
    return saved.getvalue()

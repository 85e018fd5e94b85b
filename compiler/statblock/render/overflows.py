"""Collects what overflows in the boxes that are drawn, for the build to warn of."""

import contextlib
from collections.abc import Iterator
from contextvars import ContextVar

from msgspec import Struct

from statblock.render.slices import LaidOutBox, Overflow

_NOTICEABLY_SMALLER = 0.95


class DrawnOverflow(Struct, array_like=True):
    overflow: Overflow
    under: tuple[str, ...]
    """The headings that may say whose it is, the likeliest first."""
    scale: float = 1
    """Less than 1 if it was too tall, and was drawn smaller instead."""


_noted: ContextVar[list[DrawnOverflow] | None] = ContextVar("overflows", default=None)


@contextlib.contextmanager
def noting_overflows() -> Iterator[list[DrawnOverflow]]:
    noted: list[DrawnOverflow] = []
    token = _noted.set(noted)
    try:
        yield noted
    finally:
        _noted.reset(token)


def note_overflows(overflows: list[Overflow], under: tuple[str, ...]) -> None:
    if (noted := _noted.get()) is not None:
        noted += (DrawnOverflow(each, under) for each in overflows)


def note_shrinking(box: LaidOutBox, start: int, end: int, scale: float, owner: str) -> None:
    """Notes slices that are drawn at `scale` because one of them is taller than its room."""
    if scale < _NOTICEABLY_SMALLER and (noted := _noted.get()) is not None:
        tallest = max(box.slices[start:end], key=lambda each: each.bottom - each.top)
        overflow = Overflow("tr" if tallest.table_head else "", owner, tallest.bottom - tallest.top)
        noted.append(DrawnOverflow(overflow, (owner,), scale))

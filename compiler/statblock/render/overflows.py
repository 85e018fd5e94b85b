"""Collects what overflows in the boxes that are drawn, for the build to warn of."""

import contextlib
from collections.abc import Iterator
from contextvars import ContextVar

from msgspec import Struct

from statblock.render.slices import Overflow


class DrawnOverflow(Struct, array_like=True):
    overflow: Overflow
    under: tuple[str, ...]
    """The headings that may say whose it is, the likeliest first."""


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

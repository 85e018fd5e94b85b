"""A typesetter that keeps each piece by its content, and shares out the ones it lacks.

A piece is stored as soon as it is made, so a book that is cut short need not begin again.
"""

from collections.abc import Iterable, Sequence
from functools import partial

import msgspec

from statblock.cache import Cache, digest
from statblock.project.version import typesetter_version
from statblock.project.workers import Workers
from statblock.render.options import RenderOptions
from statblock.render.outputs import Output
from statblock.render.slices import LaidOutBox
from statblock.render.typesetter import LayoutRequest, LayoutResult, Typesetter, typeset_requests

_FEWEST_FOR_A_WORKER = 20
_ORDERS_IN_A_BATCH = 6
_STENCILED_AT_A_TIME = 100


class CachedTypesetter(Typesetter):
    def __init__(self, options: RenderOptions, cache: Cache, workers: Workers) -> None:
        super().__init__(options)
        self._cache = cache
        self._workers = workers
        self._pieces: dict[str, LaidOutBox] = {}
        self._setting = digest(typesetter_version(), msgspec.msgpack.encode(options))

    def key_of(self, wanted: LayoutRequest | Output) -> str:
        """Returns the cache key of what this typesetter would make."""
        return digest(self._setting, msgspec.msgpack.encode(wanted))

    def set(self, orders: Sequence[LayoutRequest]) -> list[LaidOutBox]:
        keys = list(map(self.key_of, orders))
        missing = {
            key: order for key, order in zip(keys, orders, strict=True) if not self._recall(key)
        }
        self._pieces.update(zip(missing, super().set(list(missing.values())), strict=True))
        return [self._pieces[key] for key in keys]

    def _stenciled(self, orders: Sequence[LayoutRequest]) -> list[LaidOutBox | None]:
        pieces: list[LaidOutBox | None] = []
        for start in range(0, len(orders), _STENCILED_AT_A_TIME):
            some = orders[start : start + _STENCILED_AT_A_TIME]
            pieces += super()._stenciled(some)
            for order, piece in zip(some, pieces[start:], strict=True):
                if piece is not None:
                    self._cache.put("pieces", self.key_of(order), msgspec.msgpack.encode(piece))
        return pieces

    def _typeset(self, orders: Sequence[LayoutRequest]) -> Iterable[LayoutResult]:
        # Keys are made here: a copy sent to a worker encodes the defaults that this one omits.
        keyed = [(self.key_of(order), order) for order in orders]
        work = partial(_typeset_and_store, self.options, self._cache)
        return self._workers.map_batches(
            work, keyed, _ORDERS_IN_A_BATCH, _FEWEST_FOR_A_WORKER, "Typesetting"
        )

    def _recall(self, key: str) -> bool:
        if key in self._pieces:
            return True
        if (content := self._cache.get("pieces", key)) is None:
            return False
        piece = msgspec.msgpack.decode(content, type=LaidOutBox)
        for name in set(piece.files) - self.font_files.keys():
            if (font := self._cache.get("fonts", name)) is None:
                return False
            self.font_files[name] = font
        self._pieces[key] = piece
        return True


def _typeset_and_store(
    options: RenderOptions, cache: Cache, keyed: Sequence[tuple[str, LayoutRequest]]
) -> list[LayoutResult]:
    made = []
    font_files: dict[str, bytes] = {}
    for key, order in keyed:
        ((piece, fonts),) = typeset_requests(options, [order])
        for name in fonts.keys() - font_files.keys():
            font_files[name] = fonts[name]
            if cache.get("fonts", name) is None:
                cache.put("fonts", name, fonts[name])
        cache.put("pieces", key, msgspec.msgpack.encode(piece))
        made.append((piece, font_files))
    return made

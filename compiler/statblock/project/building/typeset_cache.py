"""A typesetter that keeps each box by its content, and shares out the ones it lacks.

A box is stored as soon as it is made, so a book that is cut short need not begin again.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec import msgpack

from statblock.cache import Cache, digest
from statblock.project.version import typesetter_version
from statblock.project.workers import Workers
from statblock.render.options import RenderOptions
from statblock.render.outputs import Output
from statblock.render.slices import LaidOutBox
from statblock.render.typesetter import (
    Files,
    LayoutRequest,
    Typesetter,
    set_by_weasyprint,
    set_fast,
)

_Setter = Callable[[RenderOptions, LayoutRequest, Files], LaidOutBox | str]
# For each way of setting: the requests in a batch, and the fewest that pay for a worker.
_SHARES: dict[_Setter, tuple[int, int]] = {set_fast: (20, 30), set_by_weasyprint: (6, 20)}
_DECODER = msgpack.Decoder(LaidOutBox)


class CachedTypesetter(Typesetter):
    def __init__(self, options: RenderOptions, cache: Cache, workers: Workers) -> None:
        super().__init__(options)
        self._cache = cache
        self._workers = workers
        self._boxes: dict[str, LaidOutBox] = {}
        self._setting = digest(typesetter_version(), msgpack.encode(options))

    def key_of(self, wanted: LayoutRequest | Output) -> str:
        """Returns the cache key of what this typesetter would make."""
        return digest(self._setting, msgpack.encode(wanted))

    def set(self, requests: Sequence[LayoutRequest]) -> list[LaidOutBox]:
        keys = list(map(self.key_of, requests))
        missing = {key: it for key, it in zip(keys, requests, strict=True) if not self._recall(key)}
        self._boxes.update(zip(missing, super().set(list(missing.values())), strict=True))
        return [self._boxes[key] for key in keys]

    def _set_fast(self, requests: Sequence[LayoutRequest]) -> list[LaidOutBox | str]:
        shared = self._shared(set_fast, requests)
        return [each if isinstance(each, str) else _DECODER.decode(each) for each in shared]

    def _set_by_weasyprint(self, requests: Sequence[LayoutRequest]) -> list[LaidOutBox]:
        shared = self._shared(set_by_weasyprint, requests)
        return [_DECODER.decode(each) for each in shared if isinstance(each, bytes)]

    def _shared(self, setter: _Setter, requests: Sequence[LayoutRequest]) -> Iterator[bytes | str]:
        # Keys are made here: a copy sent to a worker encodes the defaults that this one omits.
        keyed = [(self.key_of(each), each) for each in requests]
        work = partial(_set_and_store, setter, self.options, self._cache, set(self.font_files))
        for made, files in self._workers.map_batches(
            work, keyed, *_SHARES[setter], "Typesetting", may_fork=setter is set_fast
        ):
            self.font_files |= files
            yield made

    def _recall(self, key: str) -> bool:
        if key in self._boxes:
            return True
        if (content := self._cache.get("pieces", key)) is None:
            return False
        box = _DECODER.decode(content)
        for name in set(box.files) - self.font_files.keys():
            if (file := self._cache.get("fonts", name)) is None:
                return False
            self.font_files[name] = file
        self._boxes[key] = box
        return True


def _set_and_store(
    setter: _Setter,
    options: RenderOptions,
    cache: Cache,
    known: set[str],
    keyed: Sequence[tuple[str, LayoutRequest]],
) -> list[tuple[bytes | str, Files]]:
    """Returns each box as it is stored, or why it was declined, and the files not yet `known`."""
    results: list[tuple[bytes | str, Files]] = []
    for key, request in keyed:
        files: Files = {}
        if isinstance(box := setter(options, request, files), str):
            results.append((box, {}))
            continue
        files = {name: file for name, file in files.items() if name not in known}
        known.update(files)
        for name, file in files.items():
            if cache.get("fonts", name) is None:
                cache.put("fonts", name, file)
        cache.put("pieces", key, content := msgpack.encode(box))
        results.append((content, files))
    return results

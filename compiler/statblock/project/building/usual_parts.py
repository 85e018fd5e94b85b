"""Gives a build's monsters their usual parts, in parallel, and keeps each result."""

from collections.abc import Sequence

from msgspec import msgpack
from msgspec.structs import replace

from statblock.cache import Cache, digest
from statblock.model.monster import Monster
from statblock.project.version import compiler_version
from statblock.project.workers import Workers
from statblock.resolve.compilation import Compiled

_MONSTERS_IN_A_BATCH, _FEWEST_FOR_A_WORKER = 20, 30


def with_usual_parts(compiled: list[Compiled], cache: Cache, workers: Workers) -> list[Compiled]:
    monsters = [each.monster for each in compiled]
    keys = [digest("parts", compiler_version(), msgpack.encode(each)) for each in monsters]
    known = {key: found for key in keys if (found := cache.get("compiled", key))}
    lacking = {key: each for key, each in zip(keys, monsters, strict=True) if key not in known}
    shares = (_MONSTERS_IN_A_BATCH, _FEWEST_FOR_A_WORKER)
    made = workers.map_batches(_encoded, [*lacking.values()], *shares, "Parts", may_fork=True)
    for key, content in zip(lacking, made, strict=True):
        cache.put("compiled", key, content)
        known[key] = content
    decode = msgpack.Decoder(Monster).decode
    return [replace(it, monster=decode(known[key])) for it, key in zip(compiled, keys, strict=True)]


def _encoded(monsters: Sequence[Monster]) -> list[bytes]:
    from statblock.anatomy.proposal import with_parts

    return [msgpack.encode(with_parts(each)) for each in monsters]

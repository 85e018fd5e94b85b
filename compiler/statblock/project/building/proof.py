"""Builds one file of a target in memory, to be looked at."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from statblock.cache import Cache
from statblock.project.building.build import Build
from statblock.project.building.record import Kind
from statblock.project.workers import Workers
from statblock.render.outputs import Output
from statblock.resolve.compilation import Compilation


class Proof(Build):
    """A build that makes only the file called `name`, with the same checks, and writes nothing."""

    def __init__(self, name: str, blamed: Path, cache: Cache) -> None:
        """A failure that has no place of its own is reported at `blamed`."""
        super().__init__(blamed, cache, Workers())
        self._name = name
        self.content = b""
        """Empty if the target has no such file, or if it cannot be made."""

    def _safe_to_write(
        self, outputs: Iterable[Output], compilation: Compilation, folder: Path
    ) -> Iterator[Output]:
        return (each for each in outputs if each.name == self._name)

    def _save(self, path: Path, content: bytes, kind: Kind) -> bool:
        self.content = content
        return True

"""Keeps results by the hash of what they were made from. It holds only data, never code.

An entry that is missing, damaged or cannot be written costs time and nothing else.
"""

import contextlib
import hashlib
import os
import re
import time
from pathlib import Path
from typing import Literal, get_args

from statblock.limits import LARGEST_CACHE
from statblock.storage import remove_abandoned, write_atomically

Kind = Literal["compiled", "pieces", "fonts", "outputs", "pictures"]
"""Each is a folder. Boxes stay in "pieces", so that those of earlier releases are pruned too."""

_TALLY = ".added"
_BLOCK = 4096
_SECONDS_BETWEEN_STAMPS = 3600
_CHECKSUM = re.compile(rb"[0-9a-f]{32}\n")


def digest(*parts: bytes | str) -> str:
    hashed = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="replace") if isinstance(part, str) else part
        hashed.update(b"%d:" % len(data))
        hashed.update(data)
    return hashed.hexdigest()[:32]


def cache_folder() -> Path:
    if chosen := os.environ.get("STATBLOCK_CACHE_DIR"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("statblock", appauthor=False)


class Cache:
    """Keeps at most `size` bytes in a folder, by kind and key. Without a folder it keeps none."""

    def __init__(self, folder: Path | None, size: int = LARGEST_CACHE) -> None:
        self._folder, self._size = folder, size

    def get(self, kind: Kind, key: str) -> bytes | None:
        if self._folder is None:
            return None
        path = os.path.join(self._folder, kind, key)
        try:
            with open(path, "rb", buffering=0) as file:
                used = os.fstat(file.fileno()).st_mtime
                checksum, _, content = file.readall().partition(b"\n")
        except OSError:
            return None
        if time.time() - used > _SECONDS_BETWEEN_STAMPS:
            with contextlib.suppress(OSError):
                os.utime(path)
        return content if checksum == digest(key, content).encode() else None

    def put(self, kind: Kind, key: str, content: bytes) -> None:
        if self._folder is not None:
            with contextlib.suppress(OSError):
                entry = digest(key, content).encode() + b"\n" + content
                write_atomically(self._folder.joinpath(kind, key), entry)
                self._count(self._folder, len(entry))

    def _count(self, folder: Path, added: int) -> None:
        """Prunes each time that a tenth of the size has been added, as it must list every entry."""
        # The tally grows by a byte a block. Appending needs no lock between processes.
        with open(os.path.join(folder, _TALLY), "ab", buffering=0) as tally:
            never_pruned = tally.tell() == 0
            tally.write(b"." * _blocks(added))
            if never_pruned or tally.tell() * _BLOCK > self._size // 10:
                tally.truncate(1)
                _prune(folder, self._size - self._size // 10)


def _blocks(size: int) -> int:
    return -(-size // _BLOCK)


def _prune(folder: Path, size: int) -> None:
    """Removes the entries that have gone unused for longest, and no file that is not an entry."""
    entries = []
    for kind in get_args(Kind):
        remove_abandoned(folder / kind)
        with contextlib.suppress(OSError), os.scandir(folder / kind) as found:
            for each in found:
                with contextlib.suppress(OSError):
                    status = each.stat(follow_symlinks=False)
                    entries.append((status.st_mtime, each.path, _blocks(status.st_size) * _BLOCK))
    for _, path, taken in sorted(entries, reverse=True):
        size -= taken
        if size < 0:
            with contextlib.suppress(OSError):
                with open(path, "rb") as file:
                    ours = _CHECKSUM.match(file.read(33))
                if ours:
                    os.unlink(path)

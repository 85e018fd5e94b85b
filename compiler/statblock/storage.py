"""Where the package's data lives, and how a file is saved safely."""

import contextlib
import errno
import os
import stat
import time
from pathlib import Path

_PACKAGE = Path(__file__).parent
_PREFIX, _SUFFIX = ".statblock-", ".tmp"
_SECONDS_UNTIL_ABANDONED = 600
_unfinished: set[Path] = set()


def data_folder(name: str) -> Path:
    """One of grammar, schemas, monsters or templates, in a wheel or in a checkout."""
    installed = _PACKAGE / "_data" / name
    return installed if installed.is_dir() else _PACKAGE.parent.parent / name


def write_atomically(path: Path, content: bytes) -> None:
    """Afterwards the file holds either what it held before or all of `content`."""
    mode = _mode_to_keep(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(_PREFIX + os.urandom(8).hex() + _SUFFIX)
    _unfinished.add(temporary)
    try:
        with temporary.open("xb") as file:
            file.write(content)
            if mode is not None:
                temporary.chmod(mode)
                # The old content goes only once the new is on the disk.
                file.flush()
                os.fsync(file.fileno())
        temporary.replace(path)
    except BaseException:
        _remove(temporary)
        raise
    finally:
        _unfinished.discard(temporary)


def remove_unfinished() -> None:
    """For a process that is about to end without unwinding."""
    for temporary in list(_unfinished):
        _remove(temporary)


def remove_abandoned(folder: Path) -> None:
    """What a killed process left. A recent file may belong to a build that is still running."""
    with contextlib.suppress(OSError):
        for temporary in folder.glob(f"{_PREFIX}*{_SUFFIX}"):
            if time.time() - temporary.lstat().st_mtime > _SECONDS_UNTIL_ABANDONED:
                _remove(temporary)


def _mode_to_keep(path: Path) -> int | None:
    """Renaming would replace even a read-only file or a device, so those are refused here."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        kind = "a folder" if stat.S_ISDIR(mode) else "not an ordinary file"
        raise OSError(errno.EINVAL, f"it is {kind}")
    if not mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH):
        raise PermissionError(errno.EACCES, "it is read-only")
    return stat.S_IMODE(mode)


def _remove(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.unlink()

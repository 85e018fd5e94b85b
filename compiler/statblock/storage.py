"""Saves a file so that it is never left half-written."""

import contextlib
import errno
import os
import stat
import time
from pathlib import Path

_PREFIX, _SUFFIX = ".statblock-", ".tmp"
_SECONDS_UNTIL_ABANDONED = 600
# Windows' own error codes.
_ACCESS_DENIED = 5
_IN_USE = (32, 33, 1224)
_WAITS = (0.02, 0.08, 0.3)
"""Seconds. A virus scanner or a cloud drive opens each new file for a moment."""
_unfinished: set[Path] = set()


def write_atomically(path: Path, content: bytes) -> None:
    """Saves the file, which afterwards holds either what it held before or all of `content`."""
    mode = _mode_to_keep(path)
    if mode is None and not os.path.isdir(os.path.dirname(path)):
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
        _rename(temporary, path)
    except BaseException:
        _remove(temporary)
        raise
    finally:
        _unfinished.discard(temporary)


def _rename(temporary: Path, path: Path) -> None:
    for wait in (*_WAITS, None):
        try:
            temporary.replace(path)
            return
        except OSError as problem:
            if wait is None or not is_held_open(problem):
                raise
            time.sleep(wait)


def is_held_open(problem: OSError) -> bool:
    """Whether Windows, or a folder that it shares, refused to replace a file that is in use."""
    code = getattr(problem, "winerror", None)
    # A read-only file or folder is met earlier, so a rename is denied only for an open file.
    denied_rename = code == _ACCESS_DENIED and problem.filename2 is not None
    return denied_rename or code in _IN_USE or problem.errno == errno.ETXTBSY


def remove_unfinished() -> None:
    """Removes temporary files, for a process that is about to end without unwinding."""
    for temporary in list(_unfinished):
        _remove(temporary)


def remove_abandoned(folder: Path) -> None:
    """Removes what a killed process left, but no recent file, which may still be in use."""
    with contextlib.suppress(OSError):
        for temporary in folder.glob(f"{_PREFIX}*{_SUFFIX}"):
            if time.time() - temporary.lstat().st_mtime > _SECONDS_UNTIL_ABANDONED:
                _remove(temporary)


def _mode_to_keep(path: Path) -> int | None:
    """Returns the permissions. Refuses a read-only file or a device, as renaming would not."""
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

"""Compares the names of files as this system does."""

import sys
import unicodedata
from os.path import abspath, realpath
from pathlib import Path


def identity(path: Path | str) -> str:
    """Returns a name for a file that is the same however its path is written. It reads nothing."""
    return folded(abspath(path)) if sys.platform in ("win32", "darwin") else abspath(path)


def real_identity(path: Path | str) -> str:
    """Returns the identity of the file that a path leads to, through any links."""
    return identity(realpath(path))


def folded(name: str) -> str:
    """Returns a name without the capitals and composed accents that only Linux tells apart."""
    return unicodedata.normalize("NFD", name).lower()

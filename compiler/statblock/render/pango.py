"""Finds the Pango library where each system's installers put it, or says how to get it."""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from statblock.render.problems import PangoMissingError

_LINUX = """\
  Debian, Ubuntu  sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
  Fedora          sudo dnf install pango"""
_MACOS = """\
  brew install pango
Homebrew is at https://brew.sh. If Pango is in an unusual folder, name that:
  export DYLD_FALLBACK_LIBRARY_PATH=/opt/homebrew/lib"""
_WINDOWS = r"""  Install MSYS2 from https://www.msys2.org, open "MSYS2 UCRT64", and type:
  pacman -S mingw-w64-ucrt-x86_64-pango
If MSYS2 is not in C:\msys64, name its folder and then open a new terminal:
  setx WEASYPRINT_DLL_DIRECTORIES D:\msys64\ucrt64\bin"""
_VARIABLES = {"win32": "WEASYPRINT_DLL_DIRECTORIES", "darwin": "DYLD_FALLBACK_LIBRARY_PATH"}
_FILES = {"win32": "*pangoft2-1.0-0.dll", "darwin": "libpangoft2-1.0*.dylib"}


def missing() -> PangoMissingError:
    lines = {"win32": _WINDOWS, "darwin": _MACOS}.get(sys.platform, _LINUX)
    return PangoMissingError(
        f"This PDF or PNG needs the Pango library, which was not found. To get it:\n{lines}\n"
        "In a conda environment: conda install -c conda-forge pango\n"
        "Everything else works without it, for example: statblock build --format html"
    )


def pango_folder() -> Path | None:
    """Returns the first folder that has Pango, on a system that would not find it unasked."""
    if sys.platform not in _VARIABLES:
        return None
    named = filter(None, os.environ.get(_VARIABLES[sys.platform], "").split(os.pathsep))
    folders = (*map(Path, named), *_usual_folders())
    return next((each for each in folders if any(each.glob(_FILES[sys.platform]))), None)


def _usual_folders() -> list[Path]:
    """Returns those of this Python's conda environment first, as they surely suit it."""
    environments = filter(None, (sys.base_prefix, os.environ.get("CONDA_PREFIX")))
    if sys.platform == "darwin":
        homebrew = filter(None, (os.environ.get("HOMEBREW_PREFIX"), "/opt/homebrew", "/usr/local"))
        return [Path(each, "lib") for each in (*environments, *homebrew, "/opt/local")]
    drive = Path(os.environ.get("SYSTEMDRIVE", "C:") + os.sep)
    scoop = Path(os.environ.get("USERPROFILE", ""), "scoop/apps/msys2/current")
    return [
        *(Path(each, "Library/bin") for each in environments),
        *(each / "ucrt64/bin" for each in (drive / "msys64", drive / "tools/msys64", scoop)),
    ]


@contextlib.contextmanager
def in_reach() -> Iterator[None]:
    """Has WeasyPrint, while it is imported, look in Pango's folder before any other."""
    folder = pango_folder()
    # Windows searches PATH too, where other programs keep copies that do not go together.
    names = (_VARIABLES[sys.platform], "PATH") if folder else ()
    before = {name: os.environ.get(name) for name in names}
    os.environ.update(
        (name, os.pathsep.join(filter(None, (str(folder), was)))) for name, was in before.items()
    )
    try:
        yield
    finally:
        for name, was in before.items():
            del os.environ[name]
            os.environ.update({} if was is None else {name: was})

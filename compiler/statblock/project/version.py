"""Fingerprints of the code and the libraries, so that a cache never outlives what filled it."""

import contextlib
import os
import sys
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from statblock.cache import digest
from statblock.package_data import data_folder

_CODE = (".py", ".toml", ".lark", ".json", ".html", ".css")
_LINUX_LIBRARIES = {
    "libpango-1.0.so.0": "pango_version_string",
    "libharfbuzz.so.0": "hb_version_string",
}


@cache
def compiler_version() -> str:
    """Returns a hash of the code's content, so that a cache kept between CI runs still serves."""
    folders = [Path(__file__).parent.parent, *map(data_folder, ("grammar", "schemas", "templates"))]
    files = (content for folder in folders for content in _code_under(folder))
    return digest(sys.version, *files, *map(_library, ("lark", "jsonschema")))


@cache
def typesetter_version() -> str:
    from statblock.render.fonts import FACES

    libraries = map(_library, ("weasyprint", "pydyf", "uharfbuzz", "pypdfium2", "PIL", "fontTools"))
    return digest(
        compiler_version(),
        *libraries,
        *_native_libraries(),
        *(face.path.read_bytes() for face in FACES),
    )


def _code_under(folder: Path) -> Iterator[bytes]:
    # Every command that uses the cache comes here, and with `Path` it takes three times as long.
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name not in ("__pycache__", "_data"))
        for name in sorted(names):
            if name.endswith(_CODE) and not name.startswith("."):
                with open(os.path.join(parent, name), "rb", buffering=0) as file:
                    yield file.readall()


def _library(name: str) -> bytes:
    """Returns its first module and its installed name, which show its version without an import."""
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        return b""
    origin, prefix = Path(spec.origin), {"PIL": "pillow"}.get(name, name).lower() + "-"
    installed = [it for it in os.listdir(origin.parent.parent) if it.lower().startswith(prefix)]
    return origin.read_bytes() + str(sorted(installed)).encode()


def _native_libraries() -> Iterator[bytes]:
    """Yields what tells one Pango and HarfBuzz from another."""
    import ctypes

    from statblock.render.pango import pango_folder

    if folder := pango_folder():
        files = sorted((*folder.glob("*pango-1.0*"), *folder.glob("*harfbuzz*")))
        yield str([(each.name, each.stat().st_size) for each in files if each.exists()]).encode()
    for name, function in _LINUX_LIBRARIES.items():
        with contextlib.suppress(OSError, AttributeError):
            version = getattr(ctypes.CDLL(name), function)
            version.restype = ctypes.c_char_p
            yield bytes(version())

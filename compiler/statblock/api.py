"""The public Python API. Import it from `statblock`."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import get_args

from msgspec import Struct

from statblock.diagnostics import Diagnostic
from statblock.model.base import Style, Units
from statblock.model.monster import Monster
from statblock.pipeline import compile_files
from statblock.project.compiling import compile_afresh
from statblock.render.options import RenderOptions
from statblock.render.outputs import Format, Output, render_output
from statblock.render.paper import Paper, paper_size
from statblock.render.problems import PangoMissingError as PangoMissingError
from statblock.render.typesetter import Typesetter
from statblock.resolve.compilation import Compilation
from statblock.resolve.sources import MemorySources

_Paths = Iterable[str | os.PathLike[str]] | str | os.PathLike[str]


class Result(Struct, frozen=True):
    """The monsters that have no error, and every mistake that was found."""

    monsters: list[Monster]
    diagnostics: list[Diagnostic]

    @property
    def ok(self) -> bool:
        """Whether there is no error. There may be warnings."""
        return all(found.severity != "error" for found in self.diagnostics)


def compile_text(text: str, *, name: str = "<text>") -> Result:
    """Compiles source text, and reads no file. `name` is the file name in diagnostics."""
    return _result(compile_files([Path(name)], MemorySources({name: text})))


def compile_paths(paths: _Paths, *, allow: _Paths = ()) -> Result:
    """Compiles .mon files, compiled JSON, and folders of them.

    They may read only inside their project, and the folders in `allow`.
    """
    return _result(compile_afresh(_listed(paths), _listed(allow)))


def render_bytes(
    monster: Monster,
    format: Format = "pdf",
    *,
    style: Style = "2014",
    units: Units = "imperial",
    paper: Paper = "letter",
) -> bytes:
    """Returns the file that `statblock build` would write.

    PDF and PNG may raise PangoMissingError, or a RuntimeError for a picture that cannot be drawn.
    """
    for value, kind in ((format, Format), (style, Style), (units, Units)):
        if value not in get_args(kind):
            raise ValueError(f"{value!r} is not one of {get_args(kind)}")
    paper_size(paper)
    output = Output(monster.name, format, "handout", (monster,))
    return render_output(output, Typesetter(RenderOptions(style, units, paper)))


def _listed(paths: _Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else list(map(Path, paths))


def _result(compilation: Compilation) -> Result:
    return Result([each.monster for each in compilation.compiled], compilation.diagnostics)

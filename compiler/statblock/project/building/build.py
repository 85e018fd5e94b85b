"""Writes a build's files to the output folder, making only what has changed."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from statblock.cache import Cache
from statblock.diagnostics import Report, Source, Span
from statblock.paths import real_identity
from statblock.project import codes
from statblock.project.building.characters import check_characters
from statblock.project.building.making import Made, make_each
from statblock.project.building.overflows import check_overflows
from statblock.project.building.plan import cover_for, declarations, plan
from statblock.project.building.printing import (
    check_cover,
    check_cropping,
    check_interior,
    check_resolution,
)
from statblock.project.building.record import Kind, Record
from statblock.project.building.templates import check_pictures
from statblock.project.files import DiskSources, FileSet, report_unsaved
from statblock.project.settings.targets import PAGED_FORMATS, Target
from statblock.project.settings.themes import load_theme, report_template, theme_paths
from statblock.project.workers import Workers
from statblock.render.options import RenderOptions
from statblock.render.outputs import Output
from statblock.render.pictures import Crop
from statblock.render.problems import (
    LayoutError,
    PangoMissingError,
    PictureChangedError,
    ThemeError,
)
from statblock.resolve.compilation import Compilation
from statblock.storage import is_held_open, remove_abandoned, write_atomically

_NEEDING_PANGO = ("pdf", "png")
_PLAIN = Target()


class Build:
    """All that one command writes to an output folder, and how that went."""

    def __init__(
        self, folder: Path, cache: Cache, workers: Workers, record: Record | None = None
    ) -> None:
        self._folder, self._cache, self._workers = folder, cache, workers
        self._record = record
        self._style_sheets: list[Source] = []
        self.report = Report()
        self.written: list[Path] = []
        self.kept: list[Path] = []
        """Earlier books that were not replaced, because a monster of theirs has an error."""
        self.pango_advice = ""
        self.lacking_pango: list[Path] = []

    def make(self, target: Target, compilation: Compilation, theme_files: DiskSources) -> bool:
        """Builds one target. Returns False if its theme or a picture stops the build."""
        report, errors = self.report, self.report.errors
        theme, files = load_theme(target.themes, theme_files, report)
        if report.errors > errors:
            return False
        templates, self._style_sheets = files.templates, files.style_sheets
        prints = any(format in _NEEDING_PANGO for format in target.formats)
        if files.style_sheets:
            from statblock.project.settings.css_check import check_css

            composes = target.layout != "handout" or "pdf" not in target.formats
            check_css(files, report, self._cache, prints, composes)
        if prints:
            check_characters(compilation, theme, report)
        if target.layout != "block" and set(target.formats) & set(PAGED_FORMATS):
            check_pictures(compilation, templates, report)
        outputs = plan(compilation, target, report)
        outputs = self._safe_to_write(outputs, compilation, self._folder / target.folder)
        try:
            self._write_and_check(list(outputs), target.render_options(theme), target, compilation)
        except ThemeError as problem:
            hint = "Compare it with the built-in template of the same name."
            report_template(problem, templates, hint, report)
        except LayoutError as problem:
            self._report_layout(problem, theme_paths(target.themes))
        else:
            return True
        return False

    def write(self, outputs: list[Output], options: RenderOptions) -> None:
        """Renders and saves each output, until the folder refuses one."""
        for _ in self._written(outputs, options, _PLAIN):
            pass

    def _write_and_check(
        self, outputs: list[Output], options: RenderOptions, target: Target, read: Compilation
    ) -> None:
        """Writes the outputs, and a cover for each printer's interior. Warns of what prints ill."""
        coarsest: dict[str, tuple[float, float]] = {}
        crops: dict[str, Crop] = {}
        overflows = []
        while outputs:
            covers = []
            for output, made in self._written(outputs, options, target):
                overflows += made.overflows
                crops |= made.crops
                for name, found in made.coarsest.items():
                    coarsest[name] = min(coarsest.get(name, found), found)
                if output.cover:
                    check_cover(output, made.content, read, self.report)
                elif output.book and options.for_print:
                    check_interior(output, made, options.paper, read, self.report)
                    covers.append(cover_for(output, output.book, made.pages))
            folder = self._folder / target.folder
            outputs = list(self._safe_to_write(covers, read, folder)) if covers else []
        check_overflows(overflows, read, self._style_sheets, self.report)
        check_cropping(crops, read, self.report)
        check_resolution(coarsest, read, options, self.report)

    def _written(
        self, outputs: list[Output], options: RenderOptions, target: Target
    ) -> Iterator[tuple[Output, Made]]:
        folder = self._folder / target.folder
        remove_abandoned(folder)
        # What needs no Pango comes first, so that it is written even where there is none.
        for needs_pango in (False, True):
            group = [each for each in outputs if (each.format in _NEEDING_PANGO) == needs_pango]
            try:
                results = make_each(group, options, self._cache, self._workers) if group else ()
                for output, made in results:
                    kind = Kind.of(target, output.format)
                    if not self._save(folder / output.name, made.content, kind):
                        return
                    yield output, made
            except PangoMissingError as problem:
                self.pango_advice = str(problem)
                written = set(self.written)
                paths = (folder / each.name for each in group)
                self.lacking_pango += (each for each in paths if each not in written)

    def _save(self, path: Path, content: bytes, kind: Kind) -> bool:
        """Saves one file, and returns whether to go on with the others."""
        try:
            write_atomically(path, content)
        except OSError as problem:
            report_unsaved(path, problem, self.report)
            return is_held_open(problem)
        self.written.append(path)
        if self._record:
            self._record.wrote(kind, path.name, content)
        return True

    def _safe_to_write(
        self, outputs: Iterable[Output], compilation: Compilation, folder: Path
    ) -> Iterator[Output]:
        inputs = {real_identity(each.source.path) for each in declarations(compilation)}
        incomplete = any(found.severity == "error" for found in compilation.diagnostics)
        taken, pictures = set(self.written), FileSet(compilation.pictures)
        for output in outputs:
            path = folder / output.name
            if real_identity(path) in inputs or path in pictures:
                message = "This would replace a file that is being read."
                hint = "Choose another output folder with -o."
                self.report.add(codes.UNWRITABLE_FILE, Span.of_file(path), message, hint)
            elif path in taken:
                message = "Two outputs would be written to this file. The first is kept."
                hint = "Rename one of the two, or give one output a folder of its own."
                self.report.add(codes.UNWRITABLE_FILE, Span.of_file(path), message, hint)
            elif incomplete and output.layout in ("book", "cards") and path.exists():
                self.kept.append(path)
            else:
                yield output

    def _report_layout(self, problem: LayoutError, themes: list[Path]) -> None:
        hint = "If it has an SVG picture, save that as a PNG or JPEG."
        if isinstance(problem, PictureChangedError):
            hint, themes = "Build again, once it is saved.", []
        elif themes:
            hint = "Take rules out of the theme until it works: sizes and 'display' first."
        where = Span.of_file(themes[-1] if themes else self._folder)
        self.report.add(codes.FAILED_LAYOUT, where, f"The build stopped, because {problem}.", hint)

"""A project kept compiled. A save recompiles only the files that read what was saved."""

import os
from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path
from threading import Event

from msgspec import Struct
from msgspec.structs import replace

from statblock.cache import Cache
from statblock.diagnostics import Diagnostic, Report, Source, Span
from statblock.editor.preview.documents import Declared, Document, Targets
from statblock.editor.preview.identities import Identities
from statblock.editor.watching import NotingSources, is_affected, real
from statblock.model.monster import Monster
from statblock.model.slug import slug
from statblock.pipeline import Compiler
from statblock.project.confinement import SETTINGS_NAME, ProjectSources, project_sources
from statblock.project.files import files_under, source_files
from statblock.project.settings.css_check import check_css
from statblock.project.settings.loading import find_settings
from statblock.project.settings.targets import Target
from statblock.project.settings.themes import load_theme, theme_paths
from statblock.render.options import RenderOptions
from statblock.resolve.compilation import Compilation, gather
from statblock.resolve.library import Library
from statblock.resolve.sources import beside


class Shown(Struct, frozen=True):
    monster: Monster
    file: Path
    stale: bool = False
    """Whether this is the last good version of a monster that now has an error."""


class Files(Struct, frozen=True):
    """What a build of the project compiles, and what its sources and its themes may read."""

    paths: list[Path]
    project: ProjectSources
    themes: ProjectSources


class Snapshot(Struct, frozen=True):
    """All that the page shows at one moment. It is replaced whole, so threads can share it."""

    monsters: dict[str, Shown] = {}
    diagnostics: list[Diagnostic] = []
    options: RenderOptions = RenderOptions()
    templates: dict[str, Source] = {}
    identities: dict[str, int] = {}
    """Of monsters by their slugs, and of documents by their keys."""
    documents: dict[str, Document] = {}
    files: Files = Files([], ProjectSources(()), ProjectSources(()))
    number: int = 0
    """Rises with every save."""

    def name_now(self, name: str) -> str:
        """Returns the name of the monster or document that has or had this one, if any."""
        if name in self.monsters or name in self.documents:
            return name
        identity, names = self.identities.get(name), (*self.monsters, *self.documents)
        return next((each for each in names if self.identities[each] == identity), "")


class _File(Struct):
    result: Compilation
    read: set[Path]
    shown: dict[str, Shown]
    declared: list[Declared]


class Workspace:
    def __init__(
        self, path: Path | None, themes: Sequence[str] = (), allowed: Sequence[Path] = ()
    ) -> None:
        self.root = path or Path()
        self.snapshot = Snapshot()
        self._chosen_themes = themes
        self._allowed = allowed
        self._project = project_sources([self.root], allowed)
        self._files: dict[Path, _File] = {}
        self._start_library()
        self._identities = Identities()
        self._real_paths: set[Path] = set()
        self._sources = [self.root]
        self._setup_files: set[Path] = set()
        self._setup = Snapshot()
        """What the settings and the theme give, without any monster."""
        self._targets = Targets()
        self._whole_project = path is None
        self._read_by_documents: set[Path] = set()
        self.reaches_further = Event()
        """Set when `reached` has grown without a save."""

    def reached(self) -> set[Path]:
        read = (file.read for file in self._files.values())
        return self._setup_files.union(self._read_by_documents, *read)

    def also_reach(self, paths: set[Path]) -> None:
        """Adds files that only a build reads, such as the pictures in a book's library."""
        if not paths <= self._read_by_documents:
            self._read_by_documents = self._read_by_documents | paths
            self.reaches_further.set()

    def refresh(self, saved: set[Path]) -> None:
        """Recompiles what the saves affect, and whatever is not yet loaded."""
        only_edits = bool(saved) and saved <= self._real_paths and all(map(os.path.isfile, saved))
        paths = list(self._files)
        if only_edits:
            self._forget(saved)
        else:
            self._start_library()
            self._read_setup()
            paths = source_files(self._sources, self._project)
            self._real_paths = set(map(real, paths))
        self._files = {path: self._files[path] for path in paths if path in self._files}
        affected = [
            path
            for path in paths
            if path not in self._files or is_affected(self._files[path].read, saved)
        ]
        # A book reads every monster's file, but cares only for the names in them.
        books = [path for path in affected if self._is_book(path) and real(path) not in saved]
        self._compile([path for path in affected if path not in books])
        if not only_edits or self._monsters().keys() != self.snapshot.monsters.keys():
            self._compile(books)
        else:
            self._compile([path for path in books if self._files[path].result.diagnostics])
        found = gather(file.result for file in self._files.values()).diagnostics
        found = self._setup.diagnostics + found
        monsters = self._monsters()
        declared = [each for file in self._files.values() for each in file.declared]
        documents = {each.key: each for each in self._targets.documents(declared, bool(monsters))}
        self._follow_names(monsters, documents)
        self.snapshot = replace(
            self._setup,
            monsters=monsters,
            diagnostics=found,
            identities=self._identities.by_name,
            documents=documents,
            files=replace(self._setup.files, paths=paths),
            number=self.snapshot.number + 1,
        )

    def _follow_names(self, monsters: dict[str, Shown], documents: dict[str, Document]) -> None:
        sound: dict[Hashable, list[str]] = {
            path: list(file.shown)
            for path, file in self._files.items()
            if not any(each.stale for each in file.shown.values())
        }
        for key, each in documents.items():
            if not each.stale:
                sound.setdefault((each.file, each.kind), []).append(key)
        self._identities.follow(sound, (*monsters, *documents))

    def _start_library(self) -> None:
        """Files that use others share a library, which stays parsed from one edit to the next."""
        self._library_sources = NotingSources(self._project)
        self._library = Library(self._library_sources)

    def _forget(self, saved: set[Path]) -> None:
        for name, path in self._library_sources.real_paths.items():
            if path in saved:
                self._library.forget(name)

    def _is_book(self, path: Path) -> bool:
        file = self._files.get(path)
        return bool(file and file.result.books and not file.shown and not file.result.encounters)

    def _monsters(self) -> dict[str, Shown]:
        files = self._files.values()
        every = [pair for file in files for pair in file.shown.items()]
        return dict(sorted(every, key=lambda pair: (pair[0], not pair[1].stale)))

    def _read_setup(self) -> None:
        report = Report()
        start = self.root if self.root.is_dir() else self.root.parent
        settings = find_settings(start, report, self._allowed)
        if report.errors and self._setup_files:
            # Half-written settings must not empty the page.
            self._setup = replace(self._setup, diagnostics=report.diagnostics)
            return
        usual = settings.usual if settings else Target()
        themes = self._chosen_themes or usual.themes
        for_themes = project_sources(theme_paths(self._chosen_themes), self._project.folders)
        theme, files = load_theme(themes, for_themes, report)
        check_css(files, report, Cache(None))
        self._setup = Snapshot(
            diagnostics=report.diagnostics,
            options=usual.render_options(theme),
            templates=files.templates,
            files=Files([], self._project, for_themes),
        )
        self._sources, listed = [self.root], []
        if settings and (self._whole_project or real(self.root) == real(settings.root)):
            self._sources, listed = settings.sources, settings.outputs
        usual, *listed = (
            replace(each, themes=tuple(self._chosen_themes or each.themes))
            for each in (usual, *listed)
        )
        self._targets = Targets(listed, usual)
        themes = [theme for each in (usual, *listed) for theme in each.themes]
        sheets = [sheet for each in themes for sheet in files_under(Path(each), (".css",))]
        named: list[Path | str] = [*self._sources, *themes, *sheets]
        named += [settings.root / SETTINGS_NAME] if settings else []
        named += [each.path for each in report.diagnostics]
        self._setup_files = set(map(real, named))

    def _compile(self, paths: Iterable[Path]) -> None:
        shared_sources, library = self._library_sources, self._library
        shared = Compiler(shared_sources, library=library)
        for path in paths:
            sources = NotingSources(self._project)
            compiler = Compiler(sources)
            if compiler.uses_others(path):
                result = shared.compile_file(path)
                pictures = (
                    each for each in shared_sources.asked if each.suffix not in ("", ".mon")
                )
                sources.asked.update(pictures, filter(self._project.holds, _used_by(path, library)))
            else:
                result = compiler.compile_file(path)
            shown = {slug(it.monster.name): Shown(it.monster, path) for it in result.compiled}
            declared = [Declared(each.book, path) for each in result.books]
            declared += (Declared(each.encounter, path) for each in result.encounters)
            if path in self._files and any(it.severity == "error" for it in result.diagnostics):
                before = self._files[path].shown
                shown = {name: Shown(it.monster, path, True) for name, it in before.items()} | shown
                declared[:0] = (replace(it, stale=True) for it in self._files[path].declared)
            by_title = {(type(each.subject), slug(each.title)): each for each in declared}
            self._files[path] = _File(result, sources.asked, shown, list(by_title.values()))


def _used_by(path: Path, library: Library) -> set[Path]:
    """Returns the files and folders named by `use`, at any remove."""
    file = library.load(path, Span.of_file(path), Report())
    return {
        real(beside(each.tree.source.path, use.name))
        for each in ((file, *library.reach(file).files) if file else ())
        for use in each.tree.declarations
        if use.keyword == "use" and use.name and "\0" not in use.name
    }

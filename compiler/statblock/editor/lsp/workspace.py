"""The open files and those they use, each parsed once and compiled until something changes."""

from collections.abc import Iterable
from pathlib import Path

from statblock.diagnostics import Diagnostic, Report, Span
from statblock.model.encounter import Encounter
from statblock.pipeline import Compiler
from statblock.project.books import check_books
from statblock.project.confinement import ProjectSources, project_sources
from statblock.resolve.compilation import Compilation, gather
from statblock.resolve.draft import Draft
from statblock.resolve.inheritance import Resolved, Resolver
from statblock.resolve.library import Library, Loaded
from statblock.resolve.table_links import shipped_declarations
from statblock.syntax.tree import Declaration, File, Member

Stamp = tuple[int, int, int] | None


class Buffers:
    """The editor's unsaved text, laid over the disk. It can say what the disk has since changed."""

    def __init__(self) -> None:
        self.texts: dict[Path, str] = {}
        self._disk = ProjectSources([])
        self._stamps: dict[Path, Stamp] = {}
        self._listings: dict[Path, list[Path] | None] = {}

    def confine(self, allowed: Iterable[Path], working: Path) -> bool:
        """Confines reading to the projects of the open files, and tells if that is a change."""
        was, self._disk = self._disk, project_sources(self.texts, allowed, working)
        return was.folders != self._disk.folders

    def read(self, path: Path) -> bytes:
        if path in self.texts:
            return self.texts[path].encode(errors="replace")
        self._stamps.setdefault(path, _stamp(path))
        return self._disk.read(path)

    def monster_files(self, folder: Path) -> list[Path] | None:
        if folder not in self._listings:
            self._listings[folder] = self._disk.monster_files(folder)
        return self._listings[folder]

    def take_changes(self) -> list[Path]:
        """Returns and forgets the files and folders that are no longer as they were read."""
        files = [path for path, stamp in self._stamps.items() if _stamp(path) != stamp]
        folders = [
            path for path, was in self._listings.items() if self._disk.monster_files(path) != was
        ]
        for path in files:
            del self._stamps[path]
        for path in folders:
            del self._listings[path]
        return files + folders


class Workspace:
    def __init__(self) -> None:
        self.buffers = Buffers()
        self.root = Path()
        self.allowed: list[Path] = []
        self.library = Library(self.buffers)
        self._results: dict[Path, tuple[Compilation, list[Loaded]]] = {}
        """Each with the files that it used."""

    def edit(self, path: Path, text: str | None) -> None:
        """Sets an open file's text. With none, the file is closed and read from the disk again."""
        was = self._load(path) if path in self.buffers.texts else None
        if text is None:
            self.buffers.texts.pop(path, None)
        else:
            self.buffers.texts[path] = text
        self.library.forget(path)
        if (was is None or text is None) and self.buffers.confine(self.allowed, self.root):
            self.library = Library(self.buffers)
        self._results = {
            other: (result, used)
            for other, (result, used) in self._results.items()
            if was and other != path and not any(file is was for file in used)
        }

    def follow_disk(self) -> None:
        for path in self.buffers.take_changes():
            self.library.forget(path)
            self._results.clear()

    def stale(self) -> list[Path]:
        """Returns the open files whose diagnostics may have changed."""
        return [path for path in self.buffers.texts if path not in self._results]

    def tree(self, path: Path) -> File | None:
        file = self._load(path)
        return file.tree if file else None

    def diagnostics(self, path: Path) -> list[Diagnostic]:
        """Returns what `statblock check` says of this file."""
        result = self._compile(path)
        used = (name for each in result.books for name in (*each.book.uses, *each.book.draws_on))
        whole = gather([result, *(self._compile(Path(name)) for name in dict.fromkeys(used))])
        report = Report()
        report.extend(
            each for each in whole.diagnostics if each.path == path or each.severity == "error"
        )
        check_books(whole, report)
        return report.diagnostics

    def resolve(self, declaration: Declaration) -> Resolved:
        if declaration.keyword != "monster":
            return Resolved([])
        return Resolver(self.library, explains=True).resolve(declaration)

    def encounter(self, declaration: Declaration) -> Encounter | None:
        found = self._compile(declaration.span.source.path).encounters
        return next((it.encounter for it in found if it.declared_at == declaration.name_span), None)

    def members(
        self, declaration: Declaration, phase: Declaration | None = None, before: bool = False
    ) -> list[Member]:
        """Returns a declaration's members, with the inherited ones if its base can be found.

        With one of its phases, returns those that it has in that phase, or just `before` it.
        """
        draft = self.resolve(declaration).draft or Draft(members=declaration.members)
        if phase is None:
            return draft.members
        resolver = Resolver(self.library)
        for each in [member.body for member in draft.having("phase") if member.body]:
            if not (before and each is phase):
                draft = resolver.phase_draft(declaration, draft, each, Report()) or draft
            if each is phase:
                break
        return [member for member in draft.members if not member.body]

    def visible(self, keyword: str, asker: Declaration) -> list[Declaration]:
        """Returns the other declarations that it can name, those of its own file first."""
        home = self.library.home(asker)
        files = (home, *self.library.reach(home).files)
        found = [each for file in files for each in file.named.values()]
        found += shipped_declarations().values() if keyword == "table" else ()
        return [each for each in found if each.keyword == keyword and each is not asker]

    def _load(self, path: Path) -> Loaded | None:
        return self.library.load(path, Span.of_file(path), Report())

    def _compile(self, path: Path) -> Compilation:
        if path not in self._results:
            result = Compiler(self.buffers, library=self.library).compile_file(path)
            file = self._load(path)
            self._results[path] = result, self.library.reach(file).files if file else []
        return self._results[path][0]


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino

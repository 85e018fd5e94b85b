"""Loads files, follows `use`, and finds declarations by name."""

from pathlib import Path

from msgspec import Struct

from statblock.diagnostics import Diagnostic, Report, Source, Span
from statblock.diagnostics.suggest import nearest
from statblock.limits import DEEPEST
from statblock.model.english import fold
from statblock.model.fields import PLACED
from statblock.paths import identity
from statblock.resolve import codes
from statblock.resolve.sources import Sources, beside, read_source, report_encoding
from statblock.syntax.parser import parse_file
from statblock.syntax.tree import Declaration, File

IN_ANOTHER_FILE = 'If it is in another file, name that file at the top of this one: use "other.mon"'


class Loaded(Struct):
    tree: File
    diagnostics: list[Diagnostic]
    named: dict[tuple[str, str], Declaration]


class Reach(Struct):
    """The files that one file can see through `use`."""

    files: list[Loaded]
    diagnostics: list[Diagnostic]


class Library:
    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self._loaded: dict[str, Loaded] = {}
        self._reach: dict[Path, Reach] = {}

    def load(self, path: Path, asked_at: Span, report: Report) -> Loaded | None:
        name = identity(path)
        if name not in self._loaded:
            source = read_source(self.sources, path, asked_at, report)
            if source is None:
                return None
            self._loaded[name] = _parse(source)
        return self._loaded[name]

    def forget(self, path: Path) -> None:
        """Has an edited file read again. The others stay parsed."""
        self._loaded.pop(identity(path), None)
        self._reach.clear()

    def home(self, declaration: Declaration) -> Loaded:
        return self._loaded[identity(declaration.header.span.source.path)]

    def reach(self, file: Loaded) -> Reach:
        path = file.tree.source.path
        if path not in self._reach:
            report = Report()
            seen = {id(file): file}
            self._follow([file], [], seen, report)
            self._reach[path] = Reach(list(seen.values())[1:], report.diagnostics)
        return self._reach[path]

    def _follow(
        self, chain: list[Loaded], links: list[Span | None], seen: dict[int, Loaded], report: Report
    ) -> None:
        """Loads what the last of `chain` uses. `links` has the `use` of each link, if named."""
        file = chain[-1]
        targets: dict[Path, Declaration] = {}
        for use in file.tree.declarations:
            if use.keyword == "use" and use.name:
                targets.setdefault(beside(file.tree.source.path, use.name), use)
        for target, use in targets.items():
            in_folder = self.sources.monster_files(target)
            link = use.name_span if in_folder is None else None
            found = [
                self.load(path, use.name_span, report)
                for path in in_folder or ([target] if link else [])
            ]
            fresh = []
            for used in filter(None, found):
                start = next((index for index, other in enumerate(chain) if other is used), None)
                if start is not None:
                    _report_cycle(chain[start:], [*links[start:], link], report)
                elif id(used) not in seen:
                    seen[id(used)] = used
                    fresh.append(used)
                    report_encoding(used.tree.source, report)
            if fresh and len(chain) > DEEPEST:
                message = f"Files use each other more than {DEEPEST} deep."
                report.add(codes.OVER_LIMIT, use.name_span, message, "Use their folder instead.")
                return
            for used in fresh:
                self._follow([*chain, used], [*links, link], seen, report)

    def find(
        self, keyword: str, name: str, asker: Declaration, where: Span, report: Report
    ) -> Declaration | None:
        """Finds a declaration, first in the asker's file. A variant may share its base's name."""
        home = self.home(asker)
        reach = self.reach(home)
        wanted = keyword, fold(name)
        own = home.named.get(wanted)
        if own and own is not asker:
            return own
        found = [file.named[wanted] for file in reach.files if wanted in file.named]
        if len(found) > 1:
            report_ambiguous(name, found, where, report)
            return None
        if found or own:
            return found[0] if found else own
        if unread := self.unread(asker):
            # The name is probably in the file that could not be read.
            report.extend(unread)
            return None
        visible = [each for file in (home, *reach.files) for each in file.named.items()]
        message = f"There is no {keyword} called '{name}'."
        report.add(codes.UNKNOWN_BASE, where, message, _hint(keyword, name, asker, visible))
        return None

    def unread(self, asker: Declaration) -> list[Diagnostic]:
        """Returns the errors that kept files from being used, which may explain a missing name."""
        reach = self.reach(self.home(asker))
        refused = (it for file in reach.files if not file.named for it in file.diagnostics)
        return [it for it in (*reach.diagnostics, *refused) if it.severity == "error"]

    def knows(self, keyword: str, name: str, asker: Declaration) -> bool:
        home = self.home(asker)
        return any((keyword, fold(name)) in file.named for file in (home, *self.reach(home).files))


def report_ambiguous(name: str, found: list[Declaration], where: Span, report: Report) -> None:
    places = " and ".join(each.header.span.place for each in found[:2])
    message = f"There is more than one {found[0].keyword} called '{name}': {places}."
    report.add(codes.AMBIGUOUS_BASE, where, message, "Use only one of those files.")


def _parse(source: Source) -> Loaded:
    report = Report()
    report_encoding(source, report)
    tree = parse_file(source, report)
    named: dict[tuple[str, str], Declaration] = {}
    for declaration in tree.declarations:
        if declaration.keyword == "use" or not declaration.name:
            continue
        first = named.setdefault((declaration.keyword, fold(declaration.name)), declaration)
        # What a book can place is compared later, across files and by its file name.
        if first is not declaration and declaration.keyword not in PLACED:
            report.add(
                codes.DUPLICATE_NAME,
                declaration.name_span,
                f"There is already a {first.keyword} called '{first.name}', "
                f"on line {first.header.span.line}.",
                "Rename one of them.",
            )
    return Loaded(tree, report.diagnostics, named)


def _hint(
    keyword: str, name: str, asker: Declaration, visible: list[tuple[tuple[str, str], Declaration]]
) -> str:
    wanted = fold(name)
    if other := next((each for (_, folded), each in visible if folded == wanted), None):
        field = {"monster": "extends", "template": "apply"}.get(other.keyword)
        return f"That is a {other.keyword}" + (
            f": write '{field}: {other.name}'." if field else "."
        )
    names = {
        folded: each.name
        for (kind, folded), each in visible
        if kind == keyword and each is not asker
    }
    longer = (each for folded, each in names.items() if wanted in folded)
    meant = nearest(name, names.values(), edits=2) or next(longer, None)
    if meant:
        return f"Did you mean '{meant}'?"
    return IN_ANOTHER_FILE


def _report_cycle(files: list[Loaded], links: list[Span | None], report: Report) -> None:
    """Reports files that name each other. Using a folder that holds the file is fine."""
    uses = [link for link in links if link]
    if len(uses) == len(links):
        paths = [str(file.tree.source.path) for file in files]
        start = paths.index(min(paths))
        chain = " → ".join([*paths[start:], *paths[: start + 1]])
        message = f"These files use each other in a circle: {chain}."
        hint = "Move what they share into a file of its own."
        report.add(codes.CYCLE, uses[start], message, hint)

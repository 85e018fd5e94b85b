"""Gives the proposed parts to compiled monsters and to source files."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from statblock.anatomy.editing import InheritedError, Insertion, inserted, insertions
from statblock.anatomy.proposal import Proposal, may_show_parts, propose, with_parts
from statblock.diagnostics import Diagnostic, Report, Source
from statblock.model.english import fold
from statblock.model.monster import Monster
from statblock.pipeline import Compiler
from statblock.resolve.compilation import Compilation, Compiled
from statblock.resolve.sources import MemorySources, Sources, normal
from statblock.resolve.words import literal
from statblock.rules.phases import with_each_phase
from statblock.syntax.parser import parse_file
from statblock.syntax.tree import Declaration


class Change(Struct):
    """What giving parts to the monsters of one file comes to."""

    diagnostics: list[Diagnostic]
    source: Source | None = None
    """None if the file has an error or no monster."""
    text: str = ""
    given: dict[str, Proposal] = {}
    passed_over: dict[str, str] = {}
    """Why each of the other monsters gets nothing."""


def add_parts(compiled: Compiled) -> Compiled:
    return replace(compiled, monster=with_parts(compiled.monster))


def add_parts_to_text(text: str) -> str:
    """Returns a source that uses no other file, with the parts that are proposed, if any."""
    if not may_show_parts(text):
        return text
    path = Path("monster.mon")
    change = plan_parts(path, MemorySources({str(path): text}), validate=False)
    return change.text if change.given else text


def plan_parts(path: Path, sources: Sources, validate: bool = True) -> Change:
    """Returns the change, once each monster of the new text compiles as before or as proposed."""
    before = Compiler(sources, validate).compile_file(path)
    change = Change(before.diagnostics)
    if not before.compiled or any(found.severity == "error" for found in before.diagnostics):
        return change
    source = change.source = before.compiled[0].declared_at.source
    change.text = source.text
    monsters = _by_name(before)
    for name, monster in monsters.items():
        proposal = propose(monster)
        if proposal.every_part:
            change.given[name] = proposal
        else:
            change.passed_over[name] = " ".join(proposal.doubts)
    if not change.given:
        return change

    declared = {
        fold(each.name): each
        for each in parse_file(source, Report()).declarations
        if each.keyword == "monster"
    }
    while change.given:
        text = inserted(source, _insertions(change, monsters, declared))
        after = Compiler(_Edited(sources, path, text), validate).compile_file(path)
        results = _by_name(after)
        wrong = [
            name
            for name, monster in monsters.items()
            if not _alike(
                results.get(name), with_parts(monster, change.given.get(name, Proposal()))
            )
        ]
        wrong = wrong or _newly_warned(before, after)
        if not wrong:
            change.text = text
            break
        _withdraw(change, wrong, declared)
    return change


class _Edited:
    """The same files, but for one."""

    def __init__(self, sources: Sources, path: Path, text: str) -> None:
        self._sources, self._path, self._text = sources, normal(path), text

    def read(self, path: Path) -> bytes:
        return self._text.encode() if normal(path) == self._path else self._sources.read(path)

    def monster_files(self, folder: Path) -> list[Path] | None:
        return self._sources.monster_files(folder)


def _by_name(compilation: Compilation) -> dict[str, Monster]:
    return {each.monster.name: each.monster for each in compilation.compiled}


def _alike(found: Monster | None, wanted: Monster) -> bool:
    return found is not None and with_each_phase(found, _bare) == with_each_phase(wanted, _bare)


def _bare(monster: Monster) -> Monster:
    """Drops printed texts, which only a validated compilation has, and the order of the parts."""
    return replace(
        monster,
        entries=tuple(replace(each, text="") for each in monster.entries),
        parts=tuple(sorted(monster.parts, key=lambda part: part.name)),
    )


def _newly_warned(before: Compilation, after: Compilation) -> list[str]:
    """Returns the monsters in which the edited text has a message that the old one lacks."""
    known = {(each.code, each.message) for each in before.diagnostics}
    codes = Counter(each.code for each in after.diagnostics)
    codes -= Counter(each.code for each in before.diagnostics)
    names = []
    for found in after.diagnostics:
        if found.code in codes and (found.code, found.message) not in known:
            above = [it for it in after.compiled if it.declared_at.start <= found.span.start]
            names.append((above or after.compiled)[-1].monster.name)
    return names


def _bases(name: str, declared: dict[str, Declaration]) -> Iterator[str]:
    """Yields those in this file that a monster extends, the nearest first."""
    seen = {fold(name)}
    while True:
        fields = declared[fold(name)].fields
        base = fold(literal(next((each for each in fields if each.name == "extends"), None)))
        if base not in declared or base in seen:
            return
        seen.add(base)
        name = declared[base].name
        yield name


def _insertions(
    change: Change, monsters: dict[str, Monster], declared: dict[str, Declaration]
) -> list[Insertion]:
    found = []
    for name in sorted(change.given, key=lambda name: len(list(_bases(name, declared)))):
        bases = [change.given[base] for base in _bases(name, declared) if base in change.given]
        inherited = {part.name for base in bases for part in base.every_part}
        while name in change.given:
            proposal = change.given[name]
            try:
                found += insertions(declared[fold(name)], monsters[name], proposal, inherited)
                break
            except InheritedError as problem:
                reason = f"{problem} Give its base the part, or use --parts auto."
                change.given[name] = proposal.without(problem.part, reason)
                if not change.given[name].every_part:
                    change.passed_over[name] = " ".join(change.given.pop(name).doubts)
    return found


def _withdraw(change: Change, wrong: list[str], declared: dict[str, Declaration]) -> None:
    """Takes back at least one proposal: those of each wrong monster and its bases."""
    reasons: dict[str, str] = {}
    for name in wrong:
        if name in change.given:
            reasons.setdefault(name, "Written out, its parts would not compile as proposed.")
        for base in _bases(name, declared):
            if base in change.given:
                reasons[base] = f"{name} extends it, and its parts would not suit {name}."
    for name, reason in (reasons or dict.fromkeys(change.given, "It cannot be edited.")).items():
        del change.given[name]
        change.passed_over[name] = f"{reason} --parts auto still gives them."

"""Prints what commands say, and ends them."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn, TypeVar

import typer

from statblock.diagnostics import Diagnostic, Report
from statblock.diagnostics.display import printable, styled_pieces
from statblock.diagnostics.suggest import choices, did_you_mean, shorten
from statblock.model.english import counted_noun

if TYPE_CHECKING:
    from statblock.resolve.compilation import Compiled, CompiledEncounter

T = TypeVar("T")

WIDEST = 100
"""In columns, of a block or a table."""
_MOST_WARNINGS_IN_FULL = 10
_COLORS = {"error": "red", "warning": "yellow", "gutter": "blue"}


def print_diagnostics(diagnostics: Iterable[Diagnostic], to_stderr: bool = True) -> None:
    for found in diagnostics:
        pieces = (
            typer.style(text, fg=_COLORS.get(role), bold=role not in ("text", "gutter"))
            for text, role in styled_pieces(found)
        )
        typer.echo("".join(pieces), err=to_stderr)


def print_briefly(diagnostics: Sequence[Diagnostic], how_to_list: str) -> None:
    """Prints every error. Warnings are summed up by kind if there are many."""
    warnings = [found for found in diagnostics if found.severity == "warning"]
    if len(warnings) <= _MOST_WARNINGS_IN_FULL:
        print_diagnostics(diagnostics)
        return
    kinds: dict[str, list[Diagnostic]] = {}
    for found in warnings:
        kinds.setdefault(found.code, []).append(found)
    tell(f"{len(warnings):,} warnings, with the first of each kind:", to_stderr=True)
    for first, *others in sorted(kinds.values(), key=len, reverse=True):
        example = f"{first.span.place}: {shorten(first.message, WIDEST)}".replace("\n", " ")
        tell(f"{1 + len(others):7,} warning[{first.code}] {example}", to_stderr=True)
    tell(how_to_list, to_stderr=True)
    print_diagnostics(found for found in diagnostics if found.severity == "error")


def tell(message: str, to_stderr: bool = False) -> None:
    print(printable(message), file=sys.stderr if to_stderr else sys.stdout)


def fail(message: str) -> NoReturn:
    tell(message, to_stderr=True)
    raise typer.Exit(1)


def save(path: Path, content: bytes) -> bool:
    """Returns whether the file was saved, and otherwise says why not."""
    from statblock.project import files

    report = Report()
    saved = files.save(path, content, report)
    print_diagnostics(report.diagnostics)
    return saved


def tally(diagnostics: Sequence[Diagnostic]) -> str:
    errors = sum(found.severity == "error" for found in diagnostics)
    counts = [(errors, "error"), (len(diagnostics) - errors, "warning")]
    return ", ".join(counted_noun(*each) for each in counts if each[0]) or "no mistakes"


def finish(diagnostics: Iterable[Diagnostic], strict: bool = False) -> NoReturn:
    raise typer.Exit(int(any(strict or found.severity == "error" for found in diagnostics)))


def fail_without_monsters(paths: Iterable[Path]) -> NoReturn:
    fail(
        f"There is no monster in {choices(map(str, paths))}. "
        "A monster is a .mon file with a line such as 'monster Goblin'. "
        "For those of a book or an encounter, name the files that it has in 'use'."
    )


def chosen(monsters: "list[Compiled]", name: str | None) -> "list[Compiled]":
    if name is None or not monsters:
        return monsters
    return [_called(name, "monster", {each.monster.name: each for each in monsters})]


def chosen_encounter(encounters: "list[CompiledEncounter]", name: str) -> "CompiledEncounter":
    return _called(name, "encounter", {each.encounter.name: each for each in encounters})


def _called(name: str, noun: str, by_name: dict[str, T]) -> T:
    from statblock.model.slug import slug

    for own, each in by_name.items():
        if slug(own) == slug(name):
            return each
    there = f"There is: {choices(by_name)}." if by_name else f"No {noun} is declared there."
    hint = did_you_mean(name, by_name, there)
    raise typer.BadParameter(printable(f"There is no {noun} called '{name}'. {hint}"))


def progress(items: Iterable[T], total: int, label: str) -> Iterable[T]:
    """Returns the items, showing a bar on a terminal and nothing in a log."""
    if total < 2 or not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, label, total=total, console=Console(stderr=True), transient=True)

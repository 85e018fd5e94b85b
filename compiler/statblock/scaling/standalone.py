"""Gives any monster a source that needs no other file."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from statblock.diagnostics import Diagnostic, Report, Source
from statblock.importers.document import UnreadableError
from statblock.importers.lifting.lift import lift
from statblock.importers.readers.compiled import record_of
from statblock.model.entry import Entry
from statblock.model.monster import Monster
from statblock.model.picture import Picture
from statblock.pipeline import Compiler
from statblock.resolve.compilation import Compiled
from statblock.resolve.sources import MemorySources
from statblock.rules.phases import every_phase
from statblock.scaling.edits import Edit, edited
from statblock.syntax.formatter import format_file
from statblock.syntax.outline import cleaned
from statblock.syntax.parser import parse_file
from statblock.syntax.tree import Declaration

_PATH = Path("scaled.mon")
_NEXT_DECLARATION = re.compile(r"^[^\s#\u200b\ufeff]", re.MULTILINE)


class UnscalableError(Exception):
    """Its argument says why, for a designer."""


class Standalone(Struct, frozen=True):
    text: str
    monster: Monster
    """Without its pictures, whose files are not at hand."""
    warnings: list[Diagnostic]

    @property
    def declaration(self) -> Declaration:
        return parse_file(Source(_PATH, self.text), Report()).declarations[0]


def own_text(compiled: Compiled, paths: Mapping[Picture, str]) -> str:
    """Returns the lines that declare a monster, with new paths for its pictures; or nothing."""
    where, by_name = compiled.declared_at, {each.name: path for each, path in paths.items()}
    if where.source.path.suffix.lower() == ".json" or len(by_name) < len(paths):
        return ""
    text = where.source.text
    start = text.rfind("\n", 0, where.start) + 1
    while start and text.startswith("#", above := text.rfind("\n", 0, start - 1) + 1):
        start = above
    following = _NEXT_DECLARATION.search(text, where.end)
    end = following.start() if following else len(text)
    edits = {
        Edit(each.where.start - start, each.where.end - start, by_name[each.name])
        for each in compiled.mentions
        if each.kind == "picture" and each.name in by_name
        if each.where.source is where.source and start <= each.where.start < end
    }
    return cleaned(edited(text[start:end], edits))


def standalone(monster: Monster, own: str, paths: Mapping[Picture, str]) -> Standalone:
    """Returns the designer's own text if that is whole, or else writes the monster out afresh."""
    if own:
        with suppress(UnscalableError):
            return compile_alone(tidied(own))
    try:
        text = lift(record_of(monster, paths)).text
    except UnreadableError as problem:
        raise UnscalableError(str(problem)) from None
    # The comments above it are about an import.
    found = compile_alone(re.sub(r"\A(?:#.*\n)+", "", text))
    if _members(found.monster) != _members(monster):
        raise UnscalableError(
            "It cannot be written out alone with all its entries, parts and phases. "
            "Scale a .mon file that declares it whole, or the monster that it extends."
        )
    return found


def compile_alone(text: str) -> Standalone:
    result = Compiler(MemorySources({str(_PATH): text})).compile_file(_PATH)
    if errors := [each for each in result.diagnostics if each.severity == "error"]:
        raise UnscalableError(f"The result would not compile. {errors[0].message}")
    return Standalone(text, result.compiled[0].monster, result.diagnostics)


def tidied(text: str) -> str:
    """Returns one declaration as `fmt` lays it out. Comments below it are the next one's."""
    file = parse_file(Source(_PATH, text), Report())
    file.last_comments = []
    return format_file(file)


def _members(monster: Monster) -> list[Counter[object]]:
    """Returns what each phase holds, with the keys and routines that printed words could lose."""
    return [
        Counter(
            [
                *((it.name, frozenset(it.key), _by_member(it), it.becomes) for it in form.entries),
                *((it.name, frozenset(it.key)) for it in form.parts),
                *(it.name for it in form.states),
            ]
        )
        for form in every_phase(monster)
    ]


def _by_member(entry: Entry) -> frozenset[str]:
    return frozenset(step.per for routine in entry.multiattack for step in routine if step.per)

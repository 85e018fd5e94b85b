"""Compiles a JSON file, with the checks that source gets."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from statblock.diagnostics import Report, Span
from statblock.model.encounter import Encounter
from statblock.model.monster import STORIES, Monster
from statblock.model.prose import Paragraph, Prose
from statblock.resolve.checks import check_body
from statblock.resolve.compilation import Compilation, Compiled, CompiledEncounter
from statblock.resolve.course_checks import Locate
from statblock.resolve.encounter_checks import check_encounter
from statblock.resolve.pictures import checked
from statblock.resolve.sources import Sources, read_source
from statblock.schema.codec import read_json
from statblock.schema.positions import Positions
from statblock.wording.compose import with_entry_texts


def compile_json(path: Path, sources: Sources, report: Report) -> Compilation:
    source = read_source(sources, path, Span.of_file(path), report)
    found = source and read_json(source, report)
    result = Compilation([], [])
    if not source or not found:
        return result
    locate = Positions(source).span_of
    if isinstance(found, Encounter):
        result.encounters = [
            CompiledEncounter(_encounter(found, locate, report), locate(("name",)))
        ]
    else:
        result.compiled = [Compiled(_monster(found, locate, report), locate(("name",)))]
    return Compilation([], []) if report.errors else result


def _within(locate: Locate, *at: str | int) -> Locate:
    return lambda place: locate((*at, *place))


def _encounter(read: Encounter, locate: Locate, report: Report) -> Encounter:
    kinds = (
        replace(it, monster=_monster(it.monster, _within(locate, "kinds", at, "monster"), report))
        for at, it in enumerate(read.kinds)
    )
    encounter = replace(
        read,
        kinds=tuple(kinds),
        map=checked(read.map, locate(("map",)), report),
        prose=tuple(_paragraphs(read.prose, _within(locate, "prose"), report)),
    )
    check_encounter(encounter, locate, report)
    return encounter


def _monster(read: Monster, locate: Locate, report: Report) -> Monster:
    check_body(read, locate, report)
    phases = tuple(
        replace(it, monster=_phase(it.monster, _within(locate, "phases", at, "monster"), report))
        for at, it in enumerate(read.phases)
    )
    monster = replace(_phase(read, locate, report), phases=phases)
    return with_entry_texts(monster, "2014", "imperial")


def _phase(read: Monster, locate: Locate, report: Report) -> Monster:
    """Returns a phase with its pictures cleaned."""
    pictures = {it: checked(getattr(read, it), locate((it,)), report) for it in ("image", "map")}
    stories = {
        it: tuple(_paragraphs(getattr(read, it), _within(locate, it), report)) for it in STORIES
    }
    return replace(read, **pictures, **stories)


def _paragraphs(prose: Prose, locate: Locate, report: Report) -> Iterator[Paragraph]:
    """Yields paragraphs with their pictures cleaned. An unsound one leaves its caption."""
    for index, each in enumerate(prose):
        if not each.figure:
            yield each
        elif picture := checked(each.figure.picture, locate((index,)), report):
            yield replace(each, figure=replace(each.figure, picture=picture))
        elif each.runs:
            yield replace(each, kind="text", figure=None)

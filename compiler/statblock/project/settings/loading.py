"""Finds and reads a project's statblock.toml, with a message for each slip in it."""

import json
import os
import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct

from statblock.diagnostics import Report, Source, Span
from statblock.diagnostics.suggest import choices, did_you_mean, shorten
from statblock.package_data import read_data
from statblock.project import codes
from statblock.project.confinement import SETTINGS_NAME, ProjectSources, settings_path
from statblock.project.settings.targets import Target
from statblock.render.options import BUILT_IN_THEMES
from statblock.render.paper import paper_size
from statblock.resolve.sources import beside, normal, read_source, report_outside
from statblock.rules.keyed import Place

if TYPE_CHECKING:
    from jsonschema import ValidationError

_LISTS = ("sources", "theme", "formats", "without")
_WORDS = ("style", "paper", "units", "layout", "card", "parts", "formats", "print")
_KINDS = {"string": "text in double quotes", "boolean": "true or false, without quotes"}
_HEADER = re.compile(r"""^[ \t]*\[\[[ \t]*["']?outputs\b.*""", re.MULTILINE)
_COMMENT = re.compile(r"^[ \t]*#.*", re.MULTILINE)


class Settings(Struct, frozen=True):
    root: Path
    sources: list[Path]
    output: Path
    usual: Target
    """What is built when no output is listed, or when paths are given."""
    outputs: list[Target]


def find_settings(start: Path, report: Report, allowed: Iterable[Path] = ()) -> Settings | None:
    """Returns the nearest settings, or None if there are none or they have errors to report."""
    path = settings_path(start)
    if path is None:
        return None
    project = ProjectSources([path.parent, *allowed])
    source = read_source(project, path, Span.of_file(path), report)
    if source is None or (values := read_values(source, report)) is None:
        return None
    errors = report.errors
    paths = _Paths(source, project, report)
    sources = [paths.existing(("sources",), each) for each in values.get("sources", ["."])]
    folder = beside(source.path, values.get("output", "build").replace("\0", ""))
    shared = {key: values[key] for key in values if key in ("style", "units", "paper", "theme")}
    usual = _target(paths, (), shared, Target())
    outputs: list[Target] = []
    for index, each in enumerate(values.get("outputs", [])):
        place, before = ("outputs", index), report.errors
        outputs.append(_target(paths, place, each, usual))
        if report.errors == before and (trouble := _trouble(outputs)):
            paths.refuse(place, *trouble)
    if report.errors > errors:
        return None
    return Settings(source.path.parent, sources, folder, usual, outputs)


def _target(paths: "_Paths", place: Place, values: dict[str, Any], usual: Target) -> Target:
    if "paper" in values:
        try:
            paper_size(values["paper"])
        except ValueError as problem:
            paths.refuse((*place, "paper"), str(problem), 'Write, for example: paper = "6x9"')
    values = msgspec.to_builtins(usual) | ({"layout": "book"} if "print" in values else {}) | values
    if "theme" in values:
        values["themes"] = paths.themes((*place, "theme"), values.pop("theme"))
    values["formats"] = list(dict.fromkeys(values["formats"]))
    folder = normal(Path(values["folder"].replace("\\", "/")))
    if folder.is_absolute() or ".." in folder.parts or "\0" in str(folder):
        message = "This folder is not inside the output folder."
        hint = 'Give a plain name, such as folder = "print".'
        paths.refuse((*place, "folder"), message, hint)
    return msgspec.convert(values | {"folder": "/".join(folder.parts)}, Target)


def _trouble(outputs: list[Target]) -> tuple[str, str] | None:
    """Returns a message and a hint if the last of the outputs cannot be built."""
    *earlier, last = outputs
    if misfit := last.misfit():
        return misfit, "Change this output, or split it in two."
    if any(map(last.clashes_with, earlier)):
        message = "This output would write over the files of an earlier one."
        return message, 'Give it a folder of its own, such as folder = "print".'
    return None


class _Paths(Struct):
    """Checks the paths that the settings name."""

    source: Source
    project: ProjectSources
    report: Report

    def themes(self, place: Place, written: list[str]) -> list[str]:
        # The leading dot keeps a folder called "ink" apart from the built-in theme.
        return [
            each.lower()
            if each.lower() in BUILT_IN_THEMES
            else os.path.join(".", self.existing(place, each, BUILT_IN_THEMES))
            for each in written
        ]

    def existing(self, place: Place, written: str, others: tuple[str, ...] = ()) -> Path:
        path = beside(self.source.path, written)
        if not self.project.holds(path):
            report_outside(path, _span_of(self.source, place), self.report)
        elif not os.path.exists(path):
            hint = f"Paths start from the folder that {SETTINGS_NAME} is in."
            if others:
                hint += f" The built-in themes are: {', '.join(others)}."
            near = sorted(each.name for each in self.source.path.parent.glob("[!.]*"))
            message = f"There is no file or folder called '{shorten(written)}'."
            if meant := self.project.in_other_case(path):
                name = Path(os.path.relpath(meant, self.source.path.parent)).as_posix()
                hint = f"Did you mean '{name}'? Capitals count."
            else:
                hint = did_you_mean(written, [*others, *near], hint)
            self.refuse(place, message, hint)
        return path

    def refuse(self, place: Place, message: str, hint: str) -> None:
        self.report.add(codes.BAD_SETTINGS, _span_of(self.source, place), message, hint)


@cache
def settings_schema() -> dict[str, Any]:
    return dict(json.loads(read_data("schemas", "settings.schema.json")))


def read_values(source: Source, report: Report) -> dict[str, Any] | None:
    """Returns the values if they fit the schema, and otherwise reports why not."""
    from jsonschema import Draft202012Validator

    try:
        # Text pasted from a web page brings no-break spaces, which TOML does not count as spaces.
        values = _tidied(tomllib.loads(source.text.replace("\xa0", " ")))
    except (ValueError, RecursionError) as problem:
        _report_syntax(source, str(problem), report)
        return None
    failures = list(Draft202012Validator(settings_schema()).iter_errors(values))
    for failure in failures:
        for place, message, hint in _worded(failure):
            report.add(codes.BAD_SETTINGS, _span_of(source, place), message, hint)
    return None if failures else values


def _span_of(source: Source, place: Place) -> Span:
    """Finds the line of a setting, or of the nearest thing that holds it, as tomllib cannot."""
    text = _COMMENT.sub(lambda comment: " " * len(comment[0]), source.text)
    headers = [header.start() for header in _HEADER.finditer(text)]
    position = 0
    for before, step in zip((None, *place), place, strict=False):
        if isinstance(step, str):
            key = rf"""(?:^|[{{,])[ \t\[]*["']?({re.escape(step)})["']?[ \t]*[=\].]"""
            if found := re.compile(key, re.MULTILINE).search(text, position):
                position = found.start(1)
        elif before == "outputs":
            starts = headers or [position + at.start() for at in re.finditer("{", text[position:])]
            position = starts[step] if step < len(starts) else position
    return source.line_span(source.position(position)[0])


def _tidied(table: dict[str, Any]) -> dict[str, Any]:
    """Returns the values in standard form: any case, a bare year and a lone item are taken."""
    tidy = {}
    for key, value in table.items():
        if key == "style" and type(value) is int:
            value = str(value)
        if key == "version" and value == "1":
            value = 1
        if key in _LISTS and isinstance(value, str):
            value = value.split(",") if key == "formats" else [value]
        if key in _WORDS:
            value = list(map(_lower, value)) if isinstance(value, list) else _lower(value)
        if key == "outputs" and isinstance(value, list):
            value = [_tidied(each) if isinstance(each, dict) else each for each in value]
        tidy[key] = value
    return tidy


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _report_syntax(source: Source, problem: str, report: Report) -> None:
    at = re.search(r"at line (\d+)", problem)
    span = source.line_span(int(at[1]) if at else source.text.rstrip().count("\n") + 1)
    message = "This line cannot be read."
    hint = 'A setting looks like paper = "a4", or sources = ["monsters", "book.mon"].'
    if re.search("overwrite|twice", problem):
        message, hint = "This is set twice.", "Keep one. Each output starts with [[outputs]]."
    elif span.text.lstrip().startswith("```"):
        hint = "Take out the lines of backticks, which came with the pasted text."
    elif re.search("[“”‘’]", span.text):
        hint = 'Use straight quotes (") in place of the curly ones.'
    elif "\\" in span.text:
        hint = 'Write paths with forward slashes: "monsters/undead".'
    elif bare := re.fullmatch(r"\s*(\w+)\s*[=:]\s*([\w./-]+)\s*(#.*)?", span.text):
        value = bare[2].lower() if bare[2].lower() in ("true", "false") else f'"{bare[2]}"'
        hint = f"Write it like this: {bare[1]} = {value}"
    elif "Unclosed" in problem or not at:
        hint = "Look here and above for a missing comma, closing quote or bracket."
    report.add(codes.BAD_SETTINGS, span, message, hint)


def _worded(failure: "ValidationError") -> Iterator[tuple[Place, str, str]]:
    place: Place = tuple(failure.absolute_path)
    name = next((step for step in reversed(place) if isinstance(step, str)), "")
    schema: Any = failure.schema
    found: Any = failure.instance
    if failure.validator == "additionalProperties":
        for key in found.keys() - schema["properties"].keys():
            yield (*place, key), *_unknown(key, list(schema["properties"]), bool(place))
    elif name == "version":
        hint = "This statblock reads version = 1. A higher one needs a newer statblock."
        yield place, "These settings are of an unknown version.", hint
    elif failure.validator == "enum":
        known = [each for each in schema["enum"] if isinstance(each, str)]
        hint = f"It takes: {choices(known)}."
        if name != "style":  # Its values are all one slip apart.
            hint = did_you_mean(str(found), known, hint)
        yield place, f"'{name}' cannot be '{shorten(str(found))}'.", hint
    elif name == "outputs":
        hint = 'Start each with the line [[outputs]], then settings such as layout = "book".'
        yield place, "This is not a list of outputs.", hint
    elif failure.validator == "type":
        kind = _KINDS.get(str(schema["type"]), "text in double quotes, or a list of such in [ ]")
        yield place, f"'{name}' must be {kind}.", schema.get("description", "Add the quotes.")
    else:
        yield place, f"'{name}' is empty.", "Fill it in, or take the line out."


def _unknown(key: str, known: list[str], in_output: bool) -> tuple[str, str]:
    schema = settings_schema()
    if in_output and key in schema["properties"]:
        hint = "Move it above the first [[outputs]]."
        if key == "output":
            hint += ' One output can have a folder = "NAME".'
        return f"'{key}' is a setting of the whole project.", hint
    if not in_output and key in schema["$defs"]["output"]["properties"]:
        return f"'{key}' is a setting of one output.", "Put it under a line that says [[outputs]]."
    hint = did_you_mean(key, known, f"The settings here are: {choices(known, len(known))}.")
    return f"There is no setting called '{shorten(key)}'.", hint

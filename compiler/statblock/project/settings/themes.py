"""Loads a user's theme. Everything that it needs is read now, so that rendering reads no file."""

import base64
import errno
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from msgspec import Struct
from msgspec.structs import replace

from statblock.diagnostics import Report, Source, Span
from statblock.diagnostics.suggest import shorten
from statblock.limits import DEEPEST, LARGEST_FILE, LARGEST_STYLESHEET
from statblock.project import codes
from statblock.project.confinement import ProjectSources
from statblock.project.files import DiskSources, files_under
from statblock.render.options import BUILT_IN_THEMES, Theme
from statblock.render.problems import ThemeError
from statblock.resolve.bitmaps import BadPictureError
from statblock.resolve.sources import OutsideProjectError, read_source, why_unreadable

OVERRIDABLE = (
    "block.html",
    "book_parts.html",
    "handout.html",
    "players.html",
    "prose.html",
    "tracker.html",
)
_PICTURES = (".png", ".jpg", ".jpeg", ".svg")
_FONTS = (".ttf", ".otf", ".woff", ".woff2")
_FONT_STARTS = (b"\0\1\0\0", b"true", b"OTTO", b"ttcf", b"wOFF", b"wOF2")
# Pasted CSS brings no-break spaces and curly quotes. In a comment, string or name they are meant.
_PASTED = re.compile(
    r"""/\*.*?(?:\*/|\Z)|"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?"""
    r"""|(?P<space>\xa0)|(?<!\w)[“„‘](?P<quoted>[^“„‘”’"\n]*+)[”“’]""",
    re.DOTALL,
)


class ThemeFiles(Struct, frozen=True):
    """What a user's theme was read from, for messages."""

    templates: dict[str, Source]
    style_sheets: list[Source]


def load_theme(
    choices: Iterable[str], sources: DiskSources, report: Report
) -> tuple[Theme, ThemeFiles]:
    """Returns the theme, later choices lying over earlier ones, and its files."""
    theme = Theme()
    style_sheets = []
    templates: dict[str, Source] = {}
    for choice in choices:
        if choice.lower() in BUILT_IN_THEMES:
            theme = replace(theme, base=choice.lower())
            continue
        path = Path(choice)
        is_folder = sources.is_folder(path)
        for file in files_under(path, (".css", ".html", ".j2", ".jinja")) if is_folder else [path]:
            source = read_source(sources, file, Span.of_file(file), report)
            if source and file.suffix.lower() == ".css":
                css = _ThemeCss(source, path if is_folder else path.parent, report).self_contained()
                theme = replace(theme, css=f"{theme.css}\n{css}")
                style_sheets += [] if _is_too_long(source.text) else [source]
            elif source and not source.text.strip():
                hint = "Start from a copy of the built-in template of the same name."
                message = "This file is empty, so it is not used."
                report.add(codes.THEME_LEFT_OUT, Span.of_file(file), message, hint)
            elif source and file.name.lower() in OVERRIDABLE:
                templates[file.name.lower()] = source
            elif source:
                hint = f"A theme holds .css files, and may replace: {', '.join(OVERRIDABLE)}."
                report.add(codes.THEME_LEFT_OUT, Span.of_file(file), "This file is not used.", hint)
    texts = tuple((name, source.text) for name, source in sorted(templates.items()))
    return replace(theme, templates=texts), ThemeFiles(templates, style_sheets)


def theme_paths(choices: Iterable[str]) -> list[Path]:
    return [Path(each) for each in choices if each.lower() not in BUILT_IN_THEMES]


def report_template(
    problem: ThemeError, templates: dict[str, Source], hint: str, report: Report
) -> None:
    name, line, why = problem.args
    # The fault may show in one of our own templates, which the theme's has included.
    if name not in templates:
        name, line = next(iter(templates)), 1
    where = templates[name].line_span(line)
    report.add(codes.BAD_TEMPLATE, where, f"This template fails: {why}", hint)


def _is_too_long(css: str) -> bool:
    return len(re.sub(r"base64,[\w+/=]+", "", css)) > LARGEST_STYLESHEET


def as_typed(css: str) -> str:
    return _PASTED.sub(_typed, css)


def _typed(found: re.Match[str]) -> str:
    if found["quoted"] is not None:
        return f'"{found["quoted"]}"'
    return " " if found["space"] else found[0]


class _ThemeCss:
    """Puts the pictures and fonts that a theme's CSS names inside it, from its own folder only."""

    def __init__(self, source: Source, folder: Path, report: Report) -> None:
        self._source, self._folder, self._report = source, ProjectSources([folder]), report
        self._room = LARGEST_FILE

    def self_contained(self) -> str:
        import tinycss2

        if _is_too_long(self._source.text):
            most = LARGEST_STYLESHEET // 2**20
            self._refuse(1, f"This CSS is over {most} megabytes, so it is left out.", "Shorten it.")
            return ""
        rules = []
        text = as_typed(self._source.text)
        for rule in tinycss2.parse_stylesheet(text, skip_comments=True, skip_whitespace=True):
            if rule.type == "error":
                message = "This CSS cannot be read, so it is left out."
                self._refuse(rule.source_line, message, "Check its braces.")
            elif rule.type == "at-rule" and rule.lower_at_keyword == "import":
                hint = "Put the file in the theme's folder, where every .css is used."
                self._refuse(rule.source_line, "@import is not followed.", hint)
            else:
                rule.prelude = list(self._tokens(rule.prelude, 0))
                rule.content = rule.content and list(self._tokens(rule.content, 0))
                rules.append(rule)
        return str(tinycss2.serialize(rules))

    def _tokens(self, tokens: list[Any], depth: int) -> Iterator[Any]:
        import tinycss2

        for token in tokens if depth < DEEPEST else ():
            if token.type == "url" or (token.type == "function" and token.lower_name == "url"):
                arguments = getattr(token, "arguments", [token])
                values = (each.value for each in arguments if each.type in ("url", "string"))
                address = self._address(next(values, ""), token.source_line)
                quoted = tinycss2.serializer.serialize_string_value(address)
                token = tinycss2.parse_one_component_value(f'url("{quoted}")')
            elif token.type == "function":
                token.arguments = list(self._tokens(token.arguments, depth + 1))
            elif token.type.endswith(" block"):
                token.content = list(self._tokens(token.content, depth + 1))
            yield token

    def _address(self, written: str, line: int) -> str:
        from statblock.resolve.drawings import without_metadata

        try:
            if written.startswith(("data:", "#")):
                return without_metadata(written)
            return self._carried(written, line)
        except OutsideProjectError:
            why = "a theme may use only pictures and fonts from its own folder"
        except OSError as problem:
            why = why_unreadable(problem)
        except BadPictureError as problem:
            why = str(problem)
        message = f"'{shorten(written, 80)}' is left out: {why}."
        self._refuse(line, message, "Put the file beside the CSS, and name it from there.")
        return "data:,"

    def _carried(self, written: str, line: int) -> str:
        # Font kits put a version after the name, as in "house.woff?v=2".
        name = re.sub(r"(?<=\w)[?#][^.]*$|\?.*", "", written)
        path = self._source.path.parent / unquote(name)
        suffix = path.suffix.lower()
        if ":" in written or suffix not in _PICTURES + _FONTS:
            raise OutsideProjectError
        if self._room < 0:
            most = f"{LARGEST_FILE // 2**20} megabytes"
            raise OSError(errno.EFBIG, f"the files that this CSS names add up to over {most}")
        content = self._folder.read(path)
        self._room -= len(content)
        kind = f"font/{suffix[1:]}"
        if suffix in _PICTURES:
            from statblock.resolve.pictures import EMBED_HINT, clean_picture

            kind, content, losses = clean_picture(content)
            for loss in losses:
                self._refuse(line, f"'{shorten(written, 80)}' {loss}.", EMBED_HINT)
        elif not content.startswith(_FONT_STARTS):
            raise BadPictureError("it is not a TrueType, OpenType or WOFF font")
        return f"data:{kind};base64,{base64.b64encode(content).decode()}"

    def _refuse(self, line: int, message: str, hint: str) -> None:
        self._report.add(codes.THEME_LEFT_OUT, self._source.line_span(line), message, hint)

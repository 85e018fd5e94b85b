"""Changes to users' own source files: formatting, and the fixes that are certain."""

import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from statblock.decoding import WINDOWS_LATIN, encoding_name
from statblock.diagnostics import Diagnostic, Fix, Report, Source, Span
from statblock.paths import real_identity
from statblock.project import codes
from statblock.project.files import DiskSources, save, through_link
from statblock.resolve.codes import NOT_UTF_8
from statblock.resolve.sources import why_unreadable
from statblock.syntax.formatter import format_file
from statblock.syntax.meaning import comments, meaning
from statblock.syntax.parser import parse_file


def formatted(source: Source, report: Report) -> str | None:
    """Returns the standard layout, or None if the file has errors or its meaning would change."""
    findings = Report()
    tree = parse_file(source, findings)
    if findings.errors:
        report.extend(found for found in findings.diagnostics if found.severity == "error")
        return None
    text = format_file(tree)
    if text == source.text:
        return text
    # Such a character may be half of a letter in the encoding that the file really has.
    if source.encoding == WINDOWS_LATIN and _beyond_ascii(text) != _beyond_ascii(source.text):
        message = "Formatting would change characters that may be misread, so it is left as it is."
        report.add(NOT_UTF_8, Span.of_file(source.path), message, "Save the file as UTF-8 first.")
        return None
    again = parse_file(Source(source.path, text), findings)
    faithful = meaning(again) == meaning(tree) and comments(text) == comments(source.text)
    if findings.errors or not faithful:
        report.add(
            codes.UNSAFE_FORMAT,
            Span.of_file(source.path),
            "Formatting would change what this file means, so it is left as it is.",
            "The file itself is fine. Please report this as a fault in statblock.",
        )
        return None
    return text


def _beyond_ascii(text: str) -> Counter[str]:
    return Counter(character for character in text if not character.isascii())


def save_source(source: Source, text: str, report: Report) -> bool:
    """Saves new text as the file is saved now, if it still holds `source`."""
    hint = "Run the command again."
    try:
        saved = Source.decode(source.path, DiskSources().read(source.path))
        if (saved.text, saved.encoding) == (source.text, source.encoding):
            return save(through_link(source.path), saved.rewritten(text), report)
        why = "another program has changed it"
    except UnicodeEncodeError as problem:
        missing = problem.object[problem.start]
        why = f"it is in {encoding_name(source.encoding)}, which has no '{missing}'"
        hint = "Save it as UTF-8, and run the command again."
    except UnicodeError:
        why = "another program has changed it"
    except OSError as problem:
        why = why_unreadable(problem)
    where = Span.of_file(source.path)
    report.add(codes.UNWRITABLE_FILE, where, f"This cannot be saved: {why}.", hint)
    return False


def apply_fixes(
    diagnostics: Iterable[Diagnostic], files: list[Path], report: Report
) -> list[Diagnostic]:
    """Applies the fixes that lie in `files`, and returns the diagnostics that were fixed."""
    allowed = set(map(os.path.abspath, files))
    by_file: dict[str, list[tuple[Fix, Diagnostic]]] = {}
    for found in diagnostics:
        if found.fix and os.path.abspath(found.path) in allowed:
            by_file.setdefault(real_identity(found.path), []).append((found.fix, found))
    fixed = []
    for fixes in by_file.values():
        source = fixes[0][0].span.source
        pieces, position, applied = [], 0, []
        for fix, found in sorted(fixes, key=lambda pair: pair[0].span.start):
            if fix.span.source is source and fix.span.start >= position:
                pieces += [source.text[position : fix.span.start], fix.text]
                position = fix.span.end
                applied.append(found)
        if save_source(source, "".join(pieces) + source.text[position:], report):
            fixed += applied
    return fixed

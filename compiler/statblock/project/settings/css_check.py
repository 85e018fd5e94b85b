"""Warns of CSS that a theme cannot use."""

from collections.abc import Iterator
from typing import Any

import tinycss2

from statblock.cache import Cache
from statblock.diagnostics import Report, Source
from statblock.diagnostics.suggest import did_you_mean, shorten
from statblock.limits import DEEPEST
from statblock.project import codes
from statblock.project.settings.css_selectors import Fault, selector_faults
from statblock.project.settings.css_values import value_faults
from statblock.project.settings.themes import ThemeFiles, as_typed
from statblock.render.printed_markup import Vocabulary, vocabulary
from statblock.render.theme_css import GROUPING_RULES, keyword_of

_MOST_IN_A_FILE = 30
_PAIRS = {"{} block": ("{", "}"), "[] block": ("[", "]"), "comment": ("/*", "*/")}
_PRINTED_RULES = (*GROUPING_RULES, "page", "font-face", "counter-style", "charset", "namespace")
# The loader speaks of the first, and the others do nothing on paper.
_QUIET_RULES = ("import", "keyframes", "property", "color-profile", "font-feature-values")


def check_css(
    files: ThemeFiles, report: Report, cache: Cache, prints: bool = False, composes: bool = False
) -> None:
    """Values are checked only if a PDF `prints`, and `@page` only if we `compose` its pages."""
    if not files.style_sheets:
        return
    known = vocabulary(each.text for each in files.templates.values())
    for source in files.style_sheets:
        sheet = _Sheet(source, known, prints, composes)
        faults = [*sheet.faults()]
        faults += ((it.source_line, fault) for it, fault in value_faults(sheet.printed, cache))
        for line, fault in sorted(set(faults))[:_MOST_IN_A_FILE]:
            report.add(codes.UNUSABLE_CSS, source.line_span(line), *fault)


class _Sheet:
    def __init__(self, source: Source, known: Vocabulary, prints: bool, composes: bool) -> None:
        self._text, self._known = as_typed(source.text), known
        self._prints, self._composes = prints, composes
        self.printed: list[Any] = []
        """The declarations that are met for a PDF."""

    def faults(self) -> Iterator[tuple[int, Fault]]:
        # The parser closes whatever is open at the end, so see whether one more word is reached.
        last = tinycss2.parse_component_value_list(f"{self._text}\n@end")[-1]
        if last.type != "at-keyword":
            opening, closing = _PAIRS.get(last.type, ("(", ")"))
            message = f"This '{opening}' is never closed, so it takes in all that follows."
            yield last.source_line, (message, f"Put '{closing}' where it should end.")
        yield from self._rules(tinycss2.parse_stylesheet(self._text, True, True), self._prints, 0)

    def _rules(self, rules: list[Any], prints: bool, depth: int) -> Iterator[tuple[int, Fault]]:
        for rule in rules if depth < DEEPEST else ():
            line, keyword = rule.source_line, keyword_of(rule)
            if rule.type == "error":
                if depth:
                    yield line, ("This CSS cannot be read, so it is ignored.", "Check its braces.")
            elif not keyword:
                faults = selector_faults(rule.prelude, self._known, prints)
                yield from ((line, each) for each in faults)
                yield from self._declarations(rule, prints, depth)
            elif keyword in GROUPING_RULES:
                query = tinycss2.serialize(rule.prelude).lower()
                is_printed = keyword == "layer" or "print" in query or query.strip() == "all"
                inside = tinycss2.parse_rule_list(rule.content or [], True, True)
                yield from self._rules(inside, prints and is_printed, depth + 1)
            elif keyword == "font-face":
                yield from self._declarations(rule, False, depth)
                yield from _missing_from_face(rule)
            elif keyword == "page" and prints and self._composes:
                message = "@page is left out: only a handout's pages follow it."
                hint = "Choose the page's size with --paper, and give its background to '.paper'."
                yield line, (message, hint)
            elif keyword == "page":
                yield from self._declarations(rule, prints, depth)
            elif prints and keyword not in _PRINTED_RULES + _QUIET_RULES and keyword[0] != "-":
                hint = did_you_mean(
                    f"@{keyword}", (f"@{it}" for it in _PRINTED_RULES), "Take it out."
                )
                yield line, (f"A PDF has no '@{shorten(keyword)}', so this is ignored.", hint)

    def _declarations(self, rule: Any, prints: bool, depth: int) -> Iterator[tuple[int, Fault]]:
        inside = tinycss2.parse_blocks_contents(rule.content or [], True, True)
        for each in inside if depth < DEEPEST else ():
            if each.type == "error":
                hint = "Write 'name: value;', and a comment as /* this */."
                yield each.source_line, ("This cannot be read, so it is ignored.", hint)
            elif each.type != "declaration":
                yield from self._declarations(each, prints, depth + 1)
            elif any(it.type == "error" for it in each.value):
                message = f"The value of '{shorten(each.name)}' cannot be read, so it is ignored."
                yield each.source_line, (message, "Check its quotes and brackets.")
            elif ":" in each.value and not each.name.startswith("-"):
                message = f"'{shorten(each.name)}' runs on into what follows, so both are ignored."
                yield each.source_line, (message, "End its value with ';'.")
            elif prints:
                self.printed.append(each)


def _missing_from_face(rule: Any) -> Iterator[tuple[int, Fault]]:
    inside = tinycss2.parse_blocks_contents(rule.content or [], True, True)
    named = {each.lower_name for each in inside if each.type == "declaration"}
    for missing in sorted({"font-family", "src"} - named):
        hint = 'Write it as: @font-face { font-family: House; src: url("house.ttf"); }'
        yield rule.source_line, (f"This font has no '{missing}', so it is ignored.", hint)

"""Finds the line of a theme that is likeliest to have made an element overflow."""

from collections.abc import Iterator, Sequence
from typing import Any

import tinycss2
from cssselect2 import SelectorError, parser

from statblock.diagnostics import Source, Span
from statblock.project.settings.css_selectors import compounds, names_in
from statblock.project.settings.themes import as_typed
from statblock.render.theme_css import rules_in

# The likeliest first.
_SUSPECTS = (
    *("white-space", "width", "min-width", "height", "max-height", "float", "left", "right"),
    *("text-indent", "overflow-wrap", "margin", "padding", "letter-spacing", "font-size"),
)


def cause_of_overflow(element: str, sheets: Sequence[Source]) -> tuple[Span, str, bool] | None:
    """Returns a line, its property, and whether it is for this element, such as `p.opening`."""
    tag, *classes = element.split(".")
    found: list[tuple[tuple[bool, int, int], tuple[Span, str, bool]]] = []
    for source in sheets:
        for (own_tag, own_classes), declaration in _declarations(source):
            name = declaration.lower_name
            rank = next((n for n, each in enumerate(_SUSPECTS) if name.startswith(each)), None)
            is_its = own_tag in ("", tag) and set(own_classes) <= set(classes)
            if rank is not None:
                where = source.line_span(declaration.source_line)
                order = (is_its, -rank, len(found))
                found.append((order, (where, name, is_its)))
    return max(found, key=lambda each: each[0])[1] if found else None


def _declarations(source: Source) -> Iterator[tuple[tuple[str, list[str]], Any]]:
    for rule in rules_in(tinycss2.parse_stylesheet(as_typed(source.text), True, True)):
        try:
            selectors = list(parser.parse(rule.prelude)) if rule.type == "qualified-rule" else []
        except (SelectorError, RecursionError):
            continue
        for selector in selectors:
            names = names_in(compounds(selector.parsed_tree)[0])
            inside = tinycss2.parse_blocks_contents(rule.content, True, True)
            yield from ((names, each) for each in inside if each.type == "declaration")

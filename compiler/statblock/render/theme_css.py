"""Finds the rules of a user's CSS that lay out whole pages, which only WeasyPrint can follow."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from statblock.limits import DEEPEST

GROUPING_RULES = ("media", "supports", "layer")
# What holds a handout together when it is one document. A composed one has none of these boxes.
_ARRANGING = re.compile(
    r"\.(handout|main|beside|stacked|apart|endless|wide|flow)(?![\w-])|(?<![\w.#-])main(?![\w-])"
    r"|(?<![\w.#-])aside(?![\w.-])"
)
_OUTERMOST = re.compile(r"(?:(?:^|[\s,>])(?:html|body|:root)|\.players)\s*(?:,|$)")
_BLOCK = re.compile(r"(?:\.block|\.style-20\d\d|article)\s*(?:,|$)")
_OF_PAGES = ("break-", "page", "column", "bookmark-", "string-set", "orphans", "widows")
_OF_PLACE = ("margin", "width", "max-", "min-", "height", "float", "position", "display")
_OF_A_BOX = (*_OF_PLACE, "background", "border", "padding", "transform")


def rules_in(rules: list[Any], depth: int = 0) -> Iterator[Any]:
    """Yields parsed rules, and after each `@media` those that it holds."""
    import tinycss2

    for rule in rules:
        yield rule
        if keyword_of(rule) in GROUPING_RULES and rule.content and depth < DEEPEST:
            yield from rules_in(tinycss2.parse_rule_list(rule.content, True, True), depth + 1)


def keyword_of(rule: Any) -> str:
    """Returns "page" for `@page`, and "" for a rule with selectors."""
    return str(getattr(rule, "lower_at_keyword", ""))


@lru_cache(maxsize=4)
def lays_out_pages(css: str) -> bool:
    """Returns whether the CSS has a say in a handout's pages, columns or breaks."""
    if not css:
        return False
    import tinycss2

    for rule in rules_in(tinycss2.parse_stylesheet(css, True, True)):
        if keyword_of(rule) == "page":
            return True
        if rule.type != "qualified-rule":
            continue
        selectors = tinycss2.serialize(rule.prelude).strip().lower()
        watched: tuple[str, ...] = _OF_PAGES
        watched += _OF_A_BOX if _OUTERMOST.search(selectors) else ()
        watched += _OF_PLACE if _BLOCK.search(selectors) else ()
        if _ARRANGING.search(selectors) or any(
            each.type != "declaration"
            or each.lower_name.startswith(watched)
            or (each.lower_name == "position" and "fixed" in each.serialize().lower())
            for each in tinycss2.parse_blocks_contents(rule.content, True, True)
            if each.type != "error"
        ):
            return True
    return False


@lru_cache(maxsize=4)
def without_page_rules(css: str) -> str:
    """Returns the CSS for boxes that are laid out alone, where `@page` would change their size."""
    if "@page" not in css.lower():
        return css
    import tinycss2

    def kept(rules: list[Any], depth: int) -> Iterator[str]:
        for rule in rules:
            if keyword_of(rule) in GROUPING_RULES and rule.content and depth < DEEPEST:
                inside = "".join(kept(tinycss2.parse_rule_list(rule.content), depth + 1))
                yield f"@{keyword_of(rule)}{tinycss2.serialize(rule.prelude)}{{{inside}}}"
            elif keyword_of(rule) != "page" and rule.type != "error":
                yield rule.serialize()

    return "".join(kept(tinycss2.parse_stylesheet(css), 0))

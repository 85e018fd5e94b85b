"""Finds a theme's selectors that cannot be read, or that match nothing that we print."""

from collections.abc import Iterator
from typing import Any

import tinycss2
from cssselect2 import SelectorError, compile_selector_list, parser

from statblock.diagnostics.suggest import did_you_mean, shorten
from statblock.render.printed_markup import ANY_TAG, Vocabulary

Fault = tuple[str, str]
"""A message and its hint."""

_SEE_THE_LIST = "The page on themes lists the selectors. `--format html` shows all the markup."
_HEADINGS = ("h4", "h5", "h6")


def selector_faults(prelude: list[Any], known: Vocabulary, prints: bool) -> Iterator[Fault]:
    """A browser knows more selectors than we do, so those are faults only where one `prints`."""
    written = tinycss2.serialize(prelude).strip()
    try:
        selectors = list(parser.parse(prelude))
        if prints:
            compile_selector_list(prelude)
    except (SelectorError, RecursionError):
        if (hint := _slip_in(written)) or prints:
            message = f"'{shorten(written)}' cannot be read as a selector, so its rule is ignored."
            yield message, hint or "Check its spelling. Not all of a browser's selectors print."
        return
    faults = [_unmatched(each.parsed_tree, known) for each in selectors]
    for fault in faults:
        # A list such as `h1, h2, h3, h4` names elements in case there are any.
        if fault and (fault[0] or all(faults)):
            yield fault[1]


def compounds(tree: Any) -> list[list[Any]]:
    """Returns the tests of each element in a selector, from the one that it styles outward."""
    found = []
    while isinstance(tree, parser.CombinedSelector):
        found.append(tree.right.simple_selectors)
        tree = tree.left
    return [*found, tree.simple_selectors]


def names_in(tests: list[Any]) -> tuple[str, list[str]]:
    """Returns the element that these tests ask for, or "", and the classes."""
    tags = (each.lower_local_name for each in tests if isinstance(each, parser.LocalNameSelector))
    return next(tags, ""), [it.class_name for it in tests if isinstance(it, parser.ClassSelector)]


def _slip_in(selector: str) -> str:
    if "//" in selector:
        return "Write a comment as /* this */."
    if selector.startswith(("}", ";")):
        return f"Take out the '{selector[0]}' before it."
    if ";" in selector or "}" in selector:
        return "Check the braces above it, and put each declaration inside a rule."
    return "" if selector and not selector.endswith(",") else "A selector is missing before '{'."


def _unmatched(tree: Any, known: Vocabulary) -> tuple[bool, Fault] | None:
    """Returns whether it is surely a slip, and what is wrong."""
    for tests in compounds(tree):
        tag, classes = names_in(tests)
        for name in (each.ident for each in tests if isinstance(each, parser.IDSelector)):
            if name in known.classes and name not in known.ids:
                return True, (_nothing_is(f"#{name}"), f"Did you mean '.{name}'?")
        if tag and tag not in known.tags:
            if tag in known.classes:
                return True, (_nothing_is(tag), f"Did you mean '.{tag}'?")
            hint = "Headings are h1, h2 and h3." if tag in _HEADINGS else _SEE_THE_LIST
            return False, (_nothing_is(tag), hint)
        for name in () if known.is_open else classes:
            if name not in known.classes:
                dotted = (f".{each}" for each in known.classes)
                hint = did_you_mean(f".{name}", dotted, _SEE_THE_LIST)
                hint = f"Did you mean '{name}', with no dot?" if name in known.tags else hint
                return True, (_nothing_is(f".{name}"), hint)
            if tag and not known.classes[name] & {tag, ANY_TAG}:
                return True, (_nothing_is(f"{tag}.{name}"), f"Write '.{name}' alone.")
    return None


def _nothing_is(selector: str) -> str:
    return f"Nothing that is printed matches '{shorten(selector)}'."

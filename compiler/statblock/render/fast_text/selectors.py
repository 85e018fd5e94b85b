"""Matches selectors, once for each kind of place in a tree.

A selector is a chain of steps. All that an element's parent and the sibling before it can tell a
selector is which steps they have reached, so elements that agree in that match alike.
"""

from collections import defaultdict
from typing import Any, NamedTuple

from cssselect2 import parser
from msgspec import Struct

from statblock.render.fast_text.declining import DeclinedError
from statblock.render.fast_text.markup import Opening

Reached = frozenset[int]
"""Steps, by number."""
NOTHING: Reached = frozenset()
_NEVER_ON_PAPER = ("hover", "active", "focus", "focus-within", "focus-visible", "visited", "target")
_COUNTING = "nth-child"
_LOGICAL = (
    parser.NegationSelector,
    parser.MatchesAnySelector,
    parser.SpecificityAdjustmentSelector,
)


class Position(NamedTuple):
    """What an element's own test can see."""

    opening: Opening
    number: int
    """Among its siblings, from 1. It stops at 2 unless a selector counts."""
    is_last: bool


class Match(NamedTuple):
    rules: list[tuple[tuple[int, int, int], int, str | None]]
    """The specificity, number and pseudo-element of each rule that applies."""
    for_children: Reached
    for_next: Reached


class _AnyOf(NamedTuple):
    """`:is`, `:where` or `:not`."""

    steps: list[int]
    is_negated: bool


class _Step(Struct):
    tests: list[Any]
    after: int | None
    """The step that the parent or the sibling must have reached."""
    leads_by: str = ""
    """The combinator that follows it."""
    rule: tuple[tuple[int, int, int], int, str | None] | None = None


class Selectors:
    def __init__(self) -> None:
        self._steps: list[_Step] = []
        self._by_name: dict[str, list[int]] = defaultdict(list)
        self.counts_siblings = False

    def add(self, prelude: Any, number: int) -> None:
        try:
            parsed = list(parser.parse(prelude))
        except parser.SelectorError as problem:
            raise DeclinedError("selector", str(problem)) from None
        for selector in parsed:
            last = self._steps[self._add(selector.parsed_tree)]
            last.rule = (selector.specificity, number, selector.pseudo_element)

    def _add(self, tree: Any) -> int:
        after = None
        if isinstance(tree, parser.CombinedSelector):
            after = self._add(tree.left)
            self._steps[after].leads_by = tree.combinator
            tree = tree.right
        # What cannot be tested comes last, and declines only an element that passes the rest.
        tests = sorted(tree.simple_selectors, key=lambda each: not _name_in(each))
        self.counts_siblings |= any(getattr(each, "name", "") == _COUNTING for each in tests)
        step = _Step(list(map(self._with_steps, tests)), after)
        self._by_name[_name_in(tests[0]) if tests else ""].append(len(self._steps))
        self._steps.append(step)
        return len(self._steps) - 1

    def _with_steps(self, test: Any) -> Any:
        if not isinstance(test, _LOGICAL):
            return test
        steps = [self._add(each.parsed_tree) for each in test.selector_list]
        return _AnyOf(steps, isinstance(test, parser.NegationSelector))

    def match(self, position: Position, of_parent: Reached, of_previous: Reached) -> Match:
        steps, opening = self._steps, position.opening

        def reaches(number: int) -> bool:
            after = steps[number].after
            return (after is None or after in of_parent or after in of_previous) and all(
                any(map(reaches, test.steps)) != test.is_negated
                if isinstance(test, _AnyOf)
                else _passes(test, position)
                for test in steps[number].tests
            )

        names = ("", opening.name, *(f".{each}" for each in opening.classes))
        reached = [it for name in names for it in self._by_name.get(name, ()) if reaches(it)]

        def passed_on(before: Reached, lasting: str, once: str) -> Reached:
            kept = [each for each in before if steps[each].leads_by == lasting]
            return frozenset(kept + [it for it in reached if steps[it].leads_by in (lasting, once)])

        rules = [rule for number in reached if (rule := steps[number].rule)]
        return Match(rules, passed_on(of_parent, " ", ">"), passed_on(of_previous, "~", "+"))


def _name_in(test: Any) -> str:
    if isinstance(test, parser.ClassSelector):
        return f".{test.class_name}"
    return test.lower_local_name if isinstance(test, parser.LocalNameSelector) else ""


def _passes(test: Any, position: Position) -> bool:
    opening = position.opening
    if name := _name_in(test):
        return name[1:] in opening.classes if name[0] == "." else name == opening.name
    if isinstance(test, parser.IDSelector):
        return bool(opening.attributes.get("id") == test.ident)
    if isinstance(test, parser.AttributeSelector):
        return _has_attribute(test, opening.attributes.get(test.lower_name))
    if isinstance(test, parser.PseudoClassSelector):
        return _is_in_class(test.name, position)
    if isinstance(test, parser.FunctionalPseudoClassSelector) and test.name == _COUNTING:
        from tinycss2.nth import parse_nth

        if found := parse_nth(test.arguments):
            step, left = found[0], position.number - found[1]
            return bool(left % step == 0 and left // step >= 0 if step else left == 0)
    raise DeclinedError("selector", repr(test))


def _has_attribute(test: Any, value: str | None) -> bool:
    if value is None or test.operator is None:
        return value is not None
    if test.operator not in ("=", "^=") or test.case_sensitive is False or not test.value:
        raise DeclinedError("selector", repr(test))
    return bool(value == test.value if test.operator == "=" else value.startswith(test.value))


def _is_in_class(name: str, position: Position) -> bool:
    is_link = position.opening.name == "a" and "href" in position.opening.attributes
    known = dict.fromkeys(_NEVER_ON_PAPER, False) | {
        "first-child": position.number == 1,
        "last-child": position.is_last,
        "only-child": position.number == 1 and position.is_last,
        "root": position.opening.name == "html",
        "link": is_link,
        "any-link": is_link,
    }
    if name not in known:
        raise DeclinedError("selector", f":{name}")
    return known[name]

"""Reads a style sheet, and gives each place in a tree its style, working each out only once."""

from collections.abc import Iterator
from itertools import cycle
from typing import Any, NamedTuple

import tinycss2
from msgspec import Struct

from statblock.render.fast_text.declining import DeclinedError
from statblock.render.fast_text.properties import (
    CURRENT_COLOR,
    PROPERTIES,
    WITHOUT_EFFECT,
    Ems,
    Tokens,
    UnknownValueError,
    between_commas,
    length,
    word_of,
)
from statblock.render.fast_text.selectors import NOTHING, Position, Reached, Selectors
from statblock.render.fast_text.shorthands import longhands
from statblock.render.fast_text.style import SIDES, Border, Layer, Lettering, Style

# What WeasyPrint's own style sheet says of the elements that `markup` reads.
_DEFAULTS = """
html, body, div, section, article, aside, header, footer, nav, p, h1, h2, h3, h4, ul, ol, hr,
main, figure, figcaption, blockquote { display: block }
head { display: none }
li { display: list-item }
table { display: table; border-spacing: 2px; border-collapse: separate; text-indent: 0;
  box-sizing: border-box }
thead { display: table-header-group }
tbody { display: table-row-group }
tr { display: table-row }
td, th { display: table-cell; padding: 1px }
thead, tbody { vertical-align: middle }
tr, td, th { vertical-align: inherit }
table, td, th { border-color: gray }
thead, tbody, tr { border-color: inherit }
body { margin: 8px }
p, ul, ol { margin: 1em 0 }
:is(ul, ol) :is(ul, ol) { margin: 0 }
ul, ol { padding-left: 40px; break-before: avoid }
blockquote, figure { margin: 1em 40px }
h1 { font-size: 2em; margin: .67em 0 }
h2 { font-size: 1.5em; margin: .83em 0 }
h3 { font-size: 1.17em; margin: 1em 0 }
h4 { margin: 1.33em 0 }
h1, h2, h3, h4 { font-weight: bold; break-after: avoid; break-inside: avoid }
b, strong, th { font-weight: bold }
i, em { font-style: italic }
:link { color: blue; text-decoration: underline }
hr { border-style: inset; border-width: 1px; color: gray; margin: .5em auto }
wbr::before { content: "\\200B" }
"""
_INITIAL = {name: each.initial for name, each in PROPERTIES.items()}
_INHERITED = {name for name, each in PROPERTIES.items() if each.is_inherited}
_FIELDS = {name: name.replace("_", "-") for name in Style.__struct_fields__}
_MOST_TOKENS = 1000


class Declaration(NamedTuple):
    name: str
    tokens: Tokens
    is_important: bool


class Computed(Struct, eq=False):
    style: Style
    values: dict[str, Any]
    """By property. A variable's value is its tokens."""
    root_size: float


class Place(Struct, eq=False):
    """What is known of an element from its tag and from those above and before it."""

    computed: Computed
    before: Style | None
    after: Style | None
    for_children: Reached
    for_next: Reached


class StyleSheet:
    def __init__(self, css: str) -> None:
        self._selectors = Selectors()
        self._rules: list[tuple[bool, Any]] = []
        """Whether each is the author's, and its content."""
        self._places: dict[object, Place] = {}
        self._computed: dict[object, Computed] = {}
        self._sets: dict[Reached, Reached] = {}
        self.font_faces: list[dict[str, Tokens]] = []
        self.page_width = 0.0
        for is_authors, text in enumerate((_DEFAULTS, css)):
            self._add(tinycss2.parse_stylesheet(text, True, True), bool(is_authors))
        self.counts_siblings = self._selectors.counts_siblings

    def _add(self, rules: list[Any], is_authors: bool) -> None:
        for rule in rules:
            keyword = getattr(rule, "lower_at_keyword", rule.type)
            if keyword == "qualified-rule":
                self._selectors.add(rule.prelude, len(self._rules))
                self._rules.append((is_authors, rule.content))
            elif keyword == "font-face":
                self.font_faces.append({it.name: it.tokens for it in _declarations(rule.content)})
            elif keyword == "media" and rule.content is not None:
                if _is_for_print(_significant(rule.prelude)):
                    self._add(tinycss2.parse_rule_list(rule.content, True, True), is_authors)
            elif keyword == "page" and not self.page_width:
                given = {each.name: each.tokens for each in _declarations(rule.content)}
                self.page_width = length(given["size"][:1], Ems(0, 0))
            elif keyword != "charset":
                raise DeclinedError("selector", f"@{keyword}")

    def place(self, parent: Place | None, of_previous: Reached, *position: Any) -> Place:
        """`position` has the fields of a Position."""
        found = self._places.get((parent, of_previous, position))
        return found or self._new_place(parent, of_previous, Position(*position))

    def _new_place(self, parent: Place | None, of_previous: Reached, position: Position) -> Place:
        match = self._selectors.match(
            position, parent.for_children if parent else NOTHING, of_previous
        )
        applying: dict[str | None, list[int]] = {None: []}
        for _, _, number, pseudo in sorted(
            ((self._rules[number][0], weight, number, it) for weight, number, it in match.rules),
            key=lambda each: each[:3],
        ):
            applying.setdefault(pseudo, []).append(number)
        if odd := applying.keys() - {None, "before", "after", "marker", "selection"}:
            raise DeclinedError("selector", f"::{min(map(str, odd))}")
        attributes = position.opening.attributes
        own = self._compute(
            parent.computed if parent else None,
            tuple(applying[None]),
            attributes.get("style", ""),
            attributes.get("lang"),
        )
        before, after = (
            self._compute(own, tuple(applying[each])).style if each in applying else None
            for each in ("before", "after")
        )
        # Places that are alike are one object, so that their children are worked out once.
        onward = (self._sets.setdefault(it, it) for it in (match.for_children, match.for_next))
        alike = (own, before, after, next(onward), next(onward))
        place = self._places.setdefault(alike, Place(*alike))
        if len(attributes.get("src", "")) < _MOST_TOKENS:
            self._places[parent, of_previous, position] = place
        return place

    def anonymous(self, parent: Place) -> Style:
        """Returns the style of a box that no element made."""
        return self._compute(parent.computed, ()).style

    def _compute(
        self,
        parent: Computed | None,
        rules: tuple[int, ...],
        inline: str = "",
        language: str | None = None,
    ) -> Computed:
        key = (parent, rules, inline, language)
        if key not in self._computed:
            contents = [*(self._rules[number][1] for number in rules), inline]
            declarations = [each for content in contents for each in _declarations(content)]
            declarations.sort(key=lambda each: each.is_important)
            values = _values(declarations, parent)
            if language is None:
                language = parent.style.lettering.language if parent else ""
            root_size = parent.root_size if parent else values["font-size"]
            self._computed[key] = Computed(_style(values, language), values, root_size)
        return self._computed[key]


def _significant(tokens: Tokens) -> Tokens:
    return [each for each in tokens if each.type not in ("whitespace", "comment")]


def _declarations(content: Any) -> Iterator[Declaration]:
    for each in tinycss2.parse_blocks_contents(content or "", True, True):
        if each.type != "declaration":
            raise DeclinedError("selector", "a rule inside a rule")
        name = each.name if each.name.startswith("--") else each.lower_name
        yield Declaration(name, _significant(each.value), each.important)


def _is_for_print(query: Tokens) -> bool:
    media = between_commas(query)
    if all(each and word_of(each[0]) == "screen" for each in media):
        return False
    if any(len(each) != 1 for each in media):
        raise DeclinedError("selector", "@media")
    return any(word_of(each[0]) in ("print", "all") for each in media)


def _values(declarations: list[Declaration], parent: Computed | None) -> dict[str, Any]:
    above = parent.values if parent else _INITIAL
    values = _INITIAL | {it: above[it] for it in above if it in _INHERITED or it not in _INITIAL}
    values |= {each.name: each.tokens for each in declarations if each.name.startswith("--")}
    given: dict[str, Tokens] = {}
    name = ""
    try:
        for name, tokens, _ in declarations:
            if not name.startswith("--") and name not in WITHOUT_EFFECT:
                given |= longhands(name, _without_variables(tokens, values))
        for name in sorted(given, key=lambda each: each != "font-size"):
            if name not in PROPERTIES:
                raise UnknownValueError
            word = word_of(given[name][0]) if len(given[name]) == 1 else ""
            if word == "inherit" or (name, word) == ("color", "currentcolor"):
                values[name] = above[name]
            elif word == "initial" or not given[name]:
                values[name] = _INITIAL[name]
            else:
                ems = Ems(values["font-size"], parent.root_size if parent else above["font-size"])
                values[name] = PROPERTIES[name].read(given[name], ems)
    except UnknownValueError:
        raise DeclinedError("property", name) from None
    if above["text-decoration"] != "none":
        values["text-decoration"] = above["text-decoration"]
    return values


def _without_variables(tokens: Tokens, values: dict[str, Any]) -> Tokens:
    waiting = tokens[::-1]
    done: Tokens = []
    for _ in range(_MOST_TOKENS):
        if not waiting:
            return done
        token = waiting.pop()
        if token.type != "function" or token.lower_name != "var":
            done.append(token)
            continue
        arguments = _significant(token.arguments)
        name = arguments[0].value if arguments and arguments[0].type == "ident" else ""
        if not name.startswith("--") or not (value := values.get(name, arguments[2:])):
            break
        waiting += value[::-1]
    raise UnknownValueError


def _style(values: dict[str, Any], language: str) -> Style:
    def color(name: str) -> Any:
        return values["color"] if values[name] == CURRENT_COLOR else values[name]

    def border(side: str) -> Border:
        kind, width = values[f"border-{side}-style"], values[f"border-{side}-width"]
        if kind in ("none", "hidden") or not width:
            return Border(0, "none", None)
        if kind not in ("solid", "double"):
            raise DeclinedError("property", "border-style")
        return Border(width, kind, color(f"border-{side}-color"))

    placed = (cycle(values[f"background-{each}"]) for each in ("repeat", "size", "position"))
    layers = [each for each in zip(values["background-image"], *placed, strict=False) if each[0]]
    if any(each[1] == "repeat" for each in layers):
        raise DeclinedError("property", "background-repeat")
    if values["color"] is None:
        raise DeclinedError("property", "color")
    if values["float"] != "none" and values["display"] != "none":
        values = values | {"display": "inline-block"}  # It is sized as one.
    borders = tuple(map(border, SIDES))
    padding = tuple(values[f"padding-{side}"] for side in SIDES)
    margin = tuple(values[f"margin-{side}"] for side in SIDES)
    edges = tuple(each.width + pad for each, pad in zip(borders, padding, strict=True))
    of_letters = (values[each.replace("_", "-")] for each in Lettering.__struct_fields__[:-1])
    fields: dict[str, Any] = {
        field: values[name] for field, name in _FIELDS.items() if name in values
    } | {
        "lettering": Lettering(*of_letters, language),  # type: ignore[call-arg]
        "margin": margin,
        "padding": padding,
        "floats": values["float"] != "none",
        "border": borders,
        "edges": edges,
        "sides": ((margin[3] or 0) + edges[3], (margin[1] or 0) + edges[1]),
        "layers": tuple(Layer(address, size, position) for address, _, size, position in layers),
        "background_color": color("background-color"),
        "is_decorated": bool(layers or color("background-color") or any(it[0] for it in borders)),
    }
    return Style(**fields)

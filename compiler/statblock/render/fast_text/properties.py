"""The properties and values that are understood here. Any other declines the box that it is on."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tinycss2.color3 import parse_color

from statblock.render.fast_text.style import SIDES, Percent, Size, Times

Tokens = list[Any]
_PIXELS = {"px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_LARGEST = 100_000
CURRENT_COLOR = "currentColor"
NUMERALS = {
    "lining-nums": "lnum",
    "oldstyle-nums": "onum",
    "tabular-nums": "tnum",
    "proportional-nums": "pnum",
}


class UnknownValueError(Exception):
    pass


class Ems(NamedTuple):
    """The font sizes that `em` and `rem` stand for."""

    own: float
    root: float


Reader = Callable[[Tokens, Ems], Any]


class Property(NamedTuple):
    read: Reader
    initial: Any
    is_inherited: bool = False


def word_of(token: Any) -> str:
    return token.lower_value if token.type == "ident" else ""


def only(tokens: Tokens) -> Any:
    if len(tokens) != 1:
        raise UnknownValueError
    return tokens[0]


def between_commas(tokens: Tokens) -> list[Tokens]:
    groups: list[Tokens] = [[]]
    for token in tokens:
        if token == ",":
            groups.append([])
        else:
            groups[-1].append(token)
    return groups


def length(tokens: Tokens, ems: Ems) -> float:
    token, units = only(tokens), _PIXELS | {"em": ems.own, "rem": ems.root}
    if token.type == "number" and token.value == 0:
        return 0.0
    if token.type != "dimension" or token.lower_unit not in units:
        raise UnknownValueError
    if abs(pixels := float(token.value * units[token.lower_unit])) > _LARGEST:
        raise UnknownValueError
    return pixels


def _extent(tokens: Tokens, ems: Ems) -> float:
    if (pixels := length(tokens, ems)) < 0:
        raise UnknownValueError
    return pixels


def _or_percent(read: Reader) -> Reader:
    def size(tokens: Tokens, ems: Ems) -> Any:
        is_percent = only(tokens).type == "percentage" and 0 <= tokens[0].value <= _LARGEST
        return Percent(tokens[0].value / 100) if is_percent else read(tokens, ems)

    return size


def _named(values: dict[str, Any], otherwise: Reader | None = None) -> Reader:
    def read(tokens: Tokens, ems: Ems) -> Any:
        if len(tokens) == 1 and word_of(tokens[0]) in values:
            return values[word_of(tokens[0])]
        if otherwise is None:
            raise UnknownValueError
        return otherwise(tokens, ems)

    return read


def _one_of(words: str, otherwise: Reader | None = None) -> Reader:
    return _named({word: word for word in words.split()}, otherwise)


def _each_layer(read: Reader) -> Reader:
    return lambda tokens, ems: tuple(read(each, ems) for each in between_commas(tokens))


def _color(tokens: Tokens, _: Ems) -> Any:
    color = parse_color(only(tokens))
    if color == CURRENT_COLOR:
        return color
    if color is None or color.alpha not in (0, 1) or not all(0 <= each <= 1 for each in color):
        raise UnknownValueError
    return tuple(color[:3]) if color.alpha else None


def _font_size(tokens: Tokens, ems: Ems) -> float:
    size = _or_percent(length)(tokens, ems)
    pixels: float = size.share * ems.own if isinstance(size, Percent) else size
    if not 1 <= pixels <= 1000:
        raise UnknownValueError
    return pixels


def _weight(tokens: Tokens, _: Ems) -> int:
    if only(tokens).type != "number" or tokens[0].int_value not in range(100, 1000, 100):
        raise UnknownValueError
    return int(tokens[0].int_value)


def _family(tokens: Tokens, _: Ems) -> str:
    if not tokens or not (all(map(word_of, tokens)) or only(tokens).type == "string"):
        raise UnknownValueError
    return " ".join(each.value for each in tokens).lower()


def _numerals(tokens: Tokens, ems: Ems) -> tuple[str, ...]:
    return tuple(_named(NUMERALS)([each], ems) for each in tokens)


def _line_height(tokens: Tokens, ems: Ems) -> float | Times:
    if only(tokens).type == "number" and 0 <= tokens[0].value < 100:
        return Times(tokens[0].value)
    size = _or_percent(_extent)(tokens, ems)
    return size.share * ems.own if isinstance(size, Percent) else float(size)


def address(tokens: Tokens, _: object = None) -> str:
    token = only(tokens)
    if token.type == "function" and token.lower_name == "url":
        token = only(token.arguments)
    elif token.type != "url":
        raise UnknownValueError
    return str(token.value)


def _layer_size(tokens: Tokens, ems: Ems) -> tuple[Size, Size]:
    return _size(tokens[:1], ems), _size(tokens[1:], ems) if tokens[1:] else None


def _layer_position(tokens: Tokens, ems: Ems) -> tuple[tuple[float, float], ...]:
    shares = {"left": 0, "top": 0, "center": 0.5, "right": 1, "bottom": 1}
    parts: list[tuple[str, tuple[float, float]]] = []
    for token in tokens:
        if (word := word_of(token)) in shares:
            parts.append((word, (shares[word], 0)))
        elif len(tokens) > 2 and parts and parts[-1][0] not in ("", "center"):
            word, (share, _) = parts.pop()
            parts.append((word, (share, length([token], ems) * (-1 if share else 1))))
        else:
            size = _or_percent(length)([token], ems)
            parts.append(("", (size.share, 0) if isinstance(size, Percent) else (0, size)))
    if len(parts) == 1:
        parts.append(("center", (0.5, 0)))
    if len(parts) != 2:
        raise UnknownValueError
    if parts[0][0] in ("top", "bottom") or parts[1][0] in ("left", "right"):
        parts.reverse()
    return parts[0][1], parts[1][1]


def _content(tokens: Tokens, ems: Ems) -> tuple[tuple[str, str], ...]:
    def part(token: Any) -> tuple[str, str]:
        if token.type == "function" and token.lower_name == "counter":
            return "counter", _counter(token.arguments, ems)
        if token.type != "string":
            raise UnknownValueError
        return "text", token.value

    return tuple(map(part, tokens))


def _counter(tokens: Tokens, _: Ems) -> str:
    if word_of(only(tokens)) in ("", "page", "pages", "list-item"):
        raise UnknownValueError
    return str(tokens[0].value)


_size = _named({"auto": None}, _or_percent(_extent))
_limit = _named({"none": None}, _or_percent(_extent))
_spacing = _named({"normal": 0.0}, _extent)
_break = _one_of("auto avoid")
_DISPLAYS = "none inline block inline-block list-item table table-header-group table-row-group"
BORDER_STYLES = "none hidden solid double dotted dashed inset outset groove ridge"
BORDER_WIDTHS = {"thin": 1.0, "medium": 3.0, "thick": 5.0}

PROPERTIES = {
    # The size comes first, since the others' ems are of it.
    "font-size": Property(_font_size, 16.0, True),
    "font-family": Property(_each_layer(_family), ("serif",), True),
    "font-weight": Property(_named({"normal": 400, "bold": 700}, _weight), 400, True),
    "font-style": Property(_one_of("normal italic"), "normal", True),
    "font-variant-caps": Property(_one_of("normal small-caps"), "normal", True),
    "font-variant-numeric": Property(_named({"normal": ()}, _numerals), (), True),
    "letter-spacing": Property(_spacing, 0.0, True),
    "word-spacing": Property(_spacing, 0.0, True),
    "line-height": Property(_named({"normal": None}, _line_height), None, True),
    "color": Property(_color, (0.0, 0.0, 0.0), True),
    "text-indent": Property(length, 0.0, True),
    "text-align": Property(_one_of("start left center right end justify"), "start", True),
    "text-transform": Property(_one_of("none uppercase lowercase"), "none", True),
    "text-decoration": Property(_one_of("none underline"), "none"),
    "white-space": Property(_one_of("normal nowrap"), "normal", True),
    "hyphens": Property(_one_of("manual none"), "manual", True),
    "vertical-align": Property(_one_of("baseline top middle bottom", length), "baseline"),
    "display": Property(_one_of(f"{_DISPLAYS} table-row table-cell"), "inline"),
    "float": Property(_one_of("none left"), "none"),
    "min-width": Property(_extent, 0.0),
    "min-height": Property(_extent, 0.0),
    "width": Property(_size, None),
    "height": Property(_named({"auto": None}, _extent), None),
    "max-width": Property(_limit, None),
    "max-height": Property(_named({"none": None}, _extent), None),
    "box-sizing": Property(_one_of("content-box border-box"), "content-box"),
    **{f"margin-{side}": Property(_named({"auto": None}, length), 0.0) for side in SIDES},
    **{f"padding-{side}": Property(_extent, 0.0) for side in SIDES},
    **{f"border-{side}-width": Property(_named(BORDER_WIDTHS, _extent), 3.0) for side in SIDES},
    **{f"border-{side}-style": Property(_one_of(BORDER_STYLES), "none") for side in SIDES},
    **{f"border-{side}-color": Property(_color, CURRENT_COLOR) for side in SIDES},
    "border-radius": Property(_extent, 0.0),
    "background-color": Property(_color, None),
    "background-image": Property(_each_layer(_named({"none": ""}, address)), ("",)),
    "background-size": Property(_each_layer(_layer_size), ((None, None),)),
    "background-position": Property(_each_layer(_layer_position), (((0, 0), (0, 0)),)),
    "background-repeat": Property(_each_layer(_one_of("repeat no-repeat")), ("repeat",)),
    "box-decoration-break": Property(_one_of("slice clone"), "slice"),
    "list-style-type": Property(_one_of("none disc decimal"), "disc", True),
    "table-layout": Property(_one_of("auto fixed"), "auto"),
    "border-collapse": Property(_one_of("separate collapse"), "separate", True),
    "border-spacing": Property(_extent, 0.0, True),
    "break-before": Property(_break, "auto"),
    "break-after": Property(_break, "auto"),
    "break-inside": Property(_break, "auto"),
    "content": Property(_named({"none": None, "normal": None}, _content), None),
    "counter-reset": Property(_named({"none": ""}, _counter), ""),
    "counter-increment": Property(_named({"none": ""}, _counter), ""),
}
WITHOUT_EFFECT = (
    # On one endless page.
    *("orphans", "widows", "bookmark-level", "bookmark-label", "string-set", "print-color-adjust"),
    # A word that is wider than its line is declined.
    "overflow-wrap",
)

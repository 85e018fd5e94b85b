"""Writes a declaration out as the longhands that it sets. An empty value is the initial one."""

from statblock.render.fast_text.properties import (
    BORDER_STYLES,
    BORDER_WIDTHS,
    NUMERALS,
    Tokens,
    UnknownValueError,
    between_commas,
    word_of,
)
from statblock.render.fast_text.style import SIDES

_AROUND = {
    "margin": "margin-{}",
    "padding": "padding-{}",
    **{f"border-{part}": f"border-{{}}-{part}" for part in ("width", "style", "color")},
}
_OTHER_NAMES = {"list-style": "list-style-type", "text-decoration-line": "text-decoration"}
_FONT_PARTS = ("style", "weight", "variant-caps", "size", "family")
_PLACES = ("left", "right", "top", "bottom", "center")


def longhands(name: str, tokens: Tokens) -> dict[str, Tokens]:
    if not tokens:
        raise UnknownValueError
    if name in _AROUND:
        if len(tokens) > len(SIDES):
            raise UnknownValueError
        order = ((0, 0, 0, 0), (0, 1, 0, 1), (0, 1, 2, 1), (0, 1, 2, 3))[len(tokens) - 1]
        return {_AROUND[name].format(it): [tokens[at]] for it, at in zip(SIDES, order, strict=True)}
    if name == "border" or (name.startswith("border-") and name[7:] in SIDES):
        parts = _sorted(tokens, ("width", "style", "color"), list(map(_border_part, tokens)))
        sides = SIDES if name == "border" else [name[7:]]
        return {f"border-{side}-{part}": each for side in sides for part, each in parts.items()}
    if name == "font-variant":
        numerals = [each for each in tokens if word_of(each) in NUMERALS]
        others = [each for each in tokens if word_of(each) not in NUMERALS]
        return {"font-variant-numeric": numerals, "font-variant-caps": others}
    if name == "font":
        return _font(tokens)
    return _background(tokens) if name == "background" else {_OTHER_NAMES.get(name, name): tokens}


def _sorted(tokens: Tokens, parts: tuple[str, ...], kinds: list[str]) -> dict[str, Tokens]:
    if any(word_of(each) == "inherit" for each in tokens):
        raise UnknownValueError
    pairs = list(zip(tokens, kinds, strict=True))
    return {part: [token for token, kind in pairs if kind == part] for part in parts}


def _border_part(token: object) -> str:
    if _is_number(token) or word_of(token) in BORDER_WIDTHS:
        return "width"
    return "style" if word_of(token) in BORDER_STYLES.split() else "color"


def _is_number(token: object) -> bool:
    return hasattr(token, "int_value")


def _font(tokens: Tokens) -> dict[str, Tokens]:
    at = next((at for at, it in enumerate(tokens) if it.type in ("dimension", "percentage")), None)
    if at is None:
        raise UnknownValueError
    before = [each for each in tokens[:at] if word_of(each) != "normal"]
    kinds = [{"italic": "style", "small-caps": "variant-caps"}.get(word_of(it)) for it in before]
    parts = _sorted(before, _FONT_PARTS, [kind or "weight" for kind in kinds])
    has_height = tokens[at + 1 : at + 2] == ["/"]
    parts |= {"size": [tokens[at]], "family": tokens[at + (3 if has_height else 1) :]}
    if not parts["family"]:
        raise UnknownValueError
    height = tokens[at + 2 : at + 3] if has_height else []
    return {f"font-{part}": each for part, each in parts.items()} | {"line-height": height}


def _background(tokens: Tokens) -> dict[str, Tokens]:
    names = ("color", "image", "repeat", "position", "size")
    comma = [each for each in tokens if each == ","][:1]
    layers = [_sorted(each, names, _background_parts(each)) for each in between_commas(tokens)]
    found = {"background-color": [token for layer in layers for token in layer["color"]]}
    for name in names[1:]:
        joined = [token for layer in layers for token in (*comma, *layer[name])][len(comma) :]
        found[f"background-{name}"] = joined if any(each[name] for each in layers) else []
    return found


def _background_parts(tokens: Tokens) -> list[str]:
    kinds: list[str] = []
    for token in tokens:
        word = word_of(token)
        if token == "/":
            kinds.append("/")
        elif _is_number(token) or word in (*_PLACES, "auto"):
            kinds.append("size" if "/" in kinds else "position")
        elif token.type == "url" or word == "none" or getattr(token, "lower_name", "") == "url":
            kinds.append("image")
        else:
            kinds.append("repeat" if "repeat" in word else "color")
    return kinds

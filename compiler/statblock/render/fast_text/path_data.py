"""Writes SVG's shapes as PDF's path operators."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from statblock.render.fast_text.declining import DeclinedError

_NUMBER = re.compile(r"[-+]?(?:\d{1,6}(?:\.\d*)?|\.\d+)(?:e-\d+)?(?!\d)")
_COMMAND = re.compile(r"([A-DF-Za-df-z])")
_TAKES = {"m": 2, "l": 2, "h": 1, "v": 1, "c": 6, "s": 4, "q": 4, "t": 2}
ROUNDNESS = 0.5523
"""How far along its tangent a quarter circle's control point lies."""


def numbers_in(text: str) -> list[float]:
    if _NUMBER.sub("", text).strip(" ,\n\t"):
        raise DeclinedError("drawing", text[:20])
    return list(map(float, _NUMBER.findall(text)))


def number_in(text: str) -> float:
    if len(found := numbers_in(text)) != 1:
        raise DeclinedError("drawing", text[:20])
    return found[0]


def shape(tag: str, attributes: Mapping[str, str]) -> str:
    def given(names: str) -> list[float]:
        return [number_in(attributes.get(name, "0")) for name in names.split()]

    if tag == "path":
        return " ".join(_path(attributes.get("d", "")))
    if tag == "polygon":
        return " ".join(_path(f"M{attributes.get('points', '')}z"))
    if tag == "rect":
        return "{:.3f} {:.3f} {:.3f} {:.3f} re".format(*given("x y width height"))
    x, y, radius = given("cx cy r")
    center, turns = complex(x, y), (radius, radius * 1j, -radius, -radius * 1j, radius)
    quarters = (
        _step("c", center + at + to * ROUNDNESS, center + to + at * ROUNDNESS, center + to)
        for at, to in pairwise(turns)
    )
    return " ".join([_step("m", center + radius), *quarters, "h"])


def _step(operator: str, *points: complex) -> str:
    return "".join([f"{each.real:.3f} {each.imag:.3f} " for each in points]) + operator


def _commands(data: str) -> Iterator[tuple[str, list[float]]]:
    before, *parts = _COMMAND.split(data)
    if before.strip() or parts[:1] not in (["m"], ["M"]):
        raise DeclinedError("drawing", "a path with no start")
    for letter, text in zip(parts[::2], parts[1::2], strict=True):
        numbers, count = numbers_in(text), _TAKES.get(letter.lower())
        if letter in "zZ" and not numbers:
            yield "z", []
        elif not count or not numbers or len(numbers) % count:
            raise DeclinedError("drawing", f"{letter} in a path")
        for at in range(0, len(numbers), count or 1):
            is_line = at and letter in "mM"
            yield chr(ord(letter) - 1) if is_line else letter, numbers[at : at + (count or 1)]


def _path(data: str) -> Iterator[str]:
    at = start = control = 0j
    previous = ""
    for letter, numbers in _commands(data):
        kind, origin = letter.lower(), at if letter.islower() else 0j
        points = [origin + complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=False)]
        if kind == "h":
            points = [complex(origin.real + numbers[0], at.imag)]
        elif kind == "v":
            points = [complex(at.real, origin.imag + numbers[0])]
        elif kind in "st":
            is_smooth = previous in (("c", "s") if kind == "s" else ("q", "t"))
            points.insert(0, 2 * at - control if is_smooth else at)
        if kind in "csqt":
            control = points[-2]
        if kind in "qt":
            points[:1] = [(end + 2 * control) / 3 for end in (at, points[1])]
        yield _step({"z": "h", "m": "m"}.get(kind, "c" if kind in "csqt" else "l"), *points)
        at, previous = points[-1] if points else start, kind
        start = at if kind == "m" else start

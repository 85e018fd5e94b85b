"""Runs the Lark grammar on one piece of text, from one of its rules."""

import json
import re
import zlib
from functools import cache, lru_cache
from typing import Any

import lark
from msgspec import Struct

from statblock.model.fields import EVERY_CONTEXT
from statblock.package_data import read_data
from statblock.syntax.transform import ValueBuilder

TABLES = "parser-tables.json"
START_RULES = sorted(
    {kind.rule for context in EVERY_CONTEXT for kind in context.fields.values()}
    | {"spell_label", "title", "limits", "quoted", "formula", "hit_dice", "result_range"}
    | {"inline", "page_inline"}
)


class Unreadable(Struct, frozen=True):
    """The text does not fit the rule, from `offset` on."""

    offset: int


@lru_cache(maxsize=20_000)
def parse(rule: str, text: str) -> object:
    """Returns one of `values`, a tuple of them, or `Unreadable`. Cached, as bestiaries repeat."""
    try:
        return _parser().parse(text, start=rule)
    except lark.UnexpectedInput as problem:
        ended = isinstance(problem, lark.UnexpectedToken) and problem.token.type == "$END"
        return Unreadable(len(text) if ended else problem.pos_in_stream or 0)
    except ZeroDivisionError:  # A fraction such as 1/0.
        return Unreadable(0)


def tokens(rule: str, text: str) -> list[tuple[str, str]]:
    """Returns each token's terminal and spelling, for text that fits the rule."""
    steps = _parser().parse_interactive(text, start=rule)
    return [(token.type, str(token)) for token in steps.iter_parse()]


def build_parser(transformer: ValueBuilder | None = None) -> lark.Lark:
    return lark.Lark(
        read_data("grammar", "statblock.lark"),
        parser="lalr",
        start=START_RULES,
        g_regex_flags=re.IGNORECASE,
        transformer=transformer,
    )


def fingerprint() -> int:
    """Returns a checksum of all that the parser's tables are made from."""
    series = lark.__version__.split(".")[:2]
    sources = (*series, *START_RULES, read_data("grammar", "statblock.lark"))
    return zlib.crc32(" ".join(sources).encode())


@cache
def _parser() -> lark.Lark:
    """Loads the tables that `make generated` wrote. Building them takes seven times as long."""
    saved = json.loads(read_data("grammar", TABLES), object_pairs_hook=_with_number_keys)
    if saved["fingerprint"] != fingerprint():
        return build_parser(ValueBuilder())
    parser: lark.Lark = lark.Lark._load_from_dict(  # type: ignore[no-untyped-call]
        saved["data"], saved["memo"], transformer=ValueBuilder()
    )
    return parser


def _with_number_keys(pairs: list[tuple[str, Any]]) -> dict[str | int, Any]:
    return {int(key) if key.isdigit() else key: value for key, value in pairs}

"""Blocks that start from another: `extends`, `monster`, and `actions+` or `actions-`."""

from collections.abc import Iterable
from typing import Any

from statblock.diagnostics.suggest import shorten
from statblock.importers.allowance import Allowance, refuse_long_record
from statblock.importers.document import UnreadableError
from statblock.importers.readers.fantasy_statblocks.text import plain
from statblock.importers.readers.json_values import Fields
from statblock.importers.readers.shapes import weight
from statblock.model.english import fold

_BASE_KEYS = ("extends", "monster", "creature")
_MOST_BASES = 100


class Bestiary:
    """The blocks of one file. The plugin's own bestiary is in Obsidian, out of reach."""

    def __init__(self, blocks: Iterable[Any], allowance: Allowance) -> None:
        self._allowance = allowance
        self._by_name: dict[str, Fields] = {}
        for fields in blocks:
            if isinstance(fields, dict):
                self._by_name.setdefault(_name(fields), fields)

    def complete(self, fields: Fields) -> Fields:
        result: Fields = {}
        for layer in self._layers(fields):
            result |= {key: value for key, value in layer.items() if key[-1:] not in "+-~"}
            for key, value in layer.items():
                if key[-1:] in ("+", "-", "~"):
                    result[key[:-1]] = _changed(_items(result.get(key[:-1])), key[-1], value)
        return {key: value for key, value in result.items() if key not in _BASE_KEYS}

    def _layers(self, fields: Fields) -> list[Fields]:
        layers: list[Fields] = []
        size = 0
        # Each block, with the identities of those that are based on it.
        waiting: list[tuple[Fields, set[int]]] = [(fields, set())]
        while waiting:
            layer, heirs = waiting.pop()
            if id(layer) in heirs:
                raise UnreadableError(
                    f'"{shorten(plain(layer.get("name")))}" is based on itself, in a circle. '
                    'Remove one "extends".'
                )
            self._allowance.spend(characters := weight(layer))
            refuse_long_record(size := size + characters)
            layers.append(layer)
            lineage = heirs | {id(layer)}
            for name in (name for key in _BASE_KEYS for name in _items(layer.get(key))):
                base = self._by_name.get(_name(name))
                if base is not None and base is not layer:
                    waiting.append((base, lineage))
                elif "stats" in layer:
                    layers.append({"based on": name})
                else:
                    raise UnreadableError(
                        f'It is based on "{shorten(plain(name), 100)}", which is not in this file. '
                        "Copy that monster's block into the same note."
                    )
            if len(layers) + len(waiting) > _MOST_BASES + 1:
                raise UnreadableError(
                    f"It is based on more than {_MOST_BASES} other blocks. Extend fewer."
                )
        return layers[::-1]


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _name(item: Any) -> str:
    return fold(plain(item.get("name", next(iter(item), "")) if isinstance(item, dict) else item))


def _changed(items: list[Any], operator: str, changes: Any) -> list[Any]:
    if operator == "+":
        return items + _items(changes)
    named = {_name(change): change for change in _items(changes)}
    if operator == "-":
        return [item for item in items if _name(item) not in named]
    return [named.get(_name(item), item) for item in items]

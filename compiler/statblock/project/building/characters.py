"""Warns of characters that none of the fonts has."""

import base64
import re
import unicodedata
from functools import cache, partial

import msgspec
from msgspec.structs import replace

from statblock.diagnostics import Report, Span
from statblock.model.encounter import Encounter
from statblock.project import codes
from statblock.render.fonts import FACES_BY_THEME
from statblock.render.options import Theme
from statblock.resolve.compilation import Compilation
from statblock.rules.phases import with_each_phase
from statblock.wording.encounter_pages import block_alone

# Every face has these, so most text needs no font opened.
_UNUSUAL = re.compile("[^\0-\x7f\xa0-\xff–—‘’“”•…−\u2011]")
_FONT_DATA = re.compile(r"data:font/\w+;base64,([\w+/=]+)")


def check_characters(compilation: Compilation, theme: Theme, report: Report) -> None:
    declared = [
        (with_each_phase(each.monster, partial(replace, image=None, map=None)), each.declared_at)
        for each in compilation.compiled
    ]
    tables = [(each.table, each.declared_at) for each in compilation.tables]
    books = [
        (replace(each.book, uses=(), draws_on=(), image=None), each.declared_at)
        for each in compilation.books
    ]
    built = {each.monster.name for each in compilation.compiled}
    encounters = [(_printed(it.encounter, built), it.declared_at) for it in compilation.encounters]
    for value, name in [*declared, *tables, *books, *encounters]:
        unusual = dict.fromkeys(_UNUSUAL.findall(msgspec.json.encode(value).decode()))
        missing = [
            each for each in unusual if ord(each) not in _covered(theme) and each.isprintable()
        ]
        if missing:
            offset = name.source.text.find(missing[0], name.start)
            where = name if offset < 0 else Span(name.source, offset, offset + 1)
            called = unicodedata.name(missing[0], "unnamed").lower()
            first = f"'{missing[0]}' (U+{ord(missing[0]):04X}, {called})"
            owner = name.text.strip('"')[:60]
            more = f", nor {len(missing) - 1:,} more in '{owner}'" if missing[1:] else ""
            report.add(
                codes.MISSING_CHARACTER,
                where,
                f"No font of this theme has {first}{more}.",
                "It prints in a font of this machine's, or as a box. Add a font with --theme.",
            )


def _printed(encounter: Encounter, reported: set[str]) -> object:
    """Returns what an encounter prints, less the monsters that are reported by themselves."""
    kinds = (each for each in encounter.kinds if each.monster.name not in reported)
    blocks = [block_alone(each.monster, each.name) for each in kinds]
    return encounter.name, encounter.prose, encounter.source, blocks


@cache
def _covered(theme: Theme) -> set[int]:
    import uharfbuzz

    files = [face.path.read_bytes() for face in FACES_BY_THEME[theme.base]]
    files += map(base64.b64decode, _FONT_DATA.findall(theme.css))
    return {code for content in files for code in uharfbuzz.Face(content).unicodes}

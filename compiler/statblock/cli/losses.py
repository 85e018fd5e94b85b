"""Reads `--without`, and takes those parts from the monsters."""

from collections import Counter
from collections.abc import Iterable
from typing import NoReturn

import typer
from msgspec.structs import replace

from statblock.cli import output
from statblock.diagnostics.display import printable
from statblock.diagnostics.suggest import choices, did_you_mean, shorten
from statblock.model.english import NUMBER_WORDS, fold, noun_forms
from statblock.model.monster import Monster
from statblock.model.part import Part
from statblock.resolve.compilation import Compiled
from statblock.resolve.losses import losable_parts, without
from statblock.rules.phases import every_phase
from statblock.wording.compose import with_entry_texts
from statblock.wording.pages import in_phase
from statblock.wording.remains import death_sentence
from statblock.wording.voice import Voice, counted

_AMOUNTS: dict[str, int | None] = {word: number for number, word in enumerate(NUMBER_WORDS)}
_AMOUNTS |= {"a": 1, "an": 1, "all": None, "both": None, "no": None}
_EXAMPLE = 'Name parts like this: --without wings,tail or --without "3 tentacles".'


def after_losses(compiled: list[Compiled], asked: Iterable[str]) -> list[Compiled]:
    """Returns the monsters without those parts. Each loss must fit at least one of them."""
    monsters = [each.monster for each in compiled]
    losses: list[Counter[str]] = [Counter() for _ in monsters]
    phrases = [fold(phrase) for given in asked for phrase in given.split(",") if phrase.strip()]
    if not phrases:
        _refuse(f"No part is named. {_EXAMPLE}")
    for phrase in phrases:
        number, name = _read(phrase, monsters)
        parts = [_part_called(name, monster) for monster in monsters]
        if not any(parts):
            _refuse_name(name, monsters)
        largest = max(filter(None, parts), key=lambda part: part.left)
        if number and number > largest.left:
            who = monsters[0].name if len(monsters) == 1 else "The monster with the most"
            _refuse(f"{who} has {counted(largest, largest.left)}, so it cannot lose {number:,}.")
        for lost, part in zip(losses, parts, strict=True):
            if part:
                lost[part.name] += number or part.left
    return [
        replace(each, monster=_maimed(each.monster, lost)) if lost else each
        for each, lost in zip(compiled, losses, strict=True)
    ]


def _maimed(monster: Monster, lost: Counter[str]) -> Monster:
    after = with_entry_texts(without(monster, lost), monster.style, monster.units)
    for index, phase in enumerate(every_phase(after)):
        if death := death_sentence(Voice(phase)):
            who = in_phase(after.name, phase.phase if index else "")
            output.tell(f"These losses kill {who}. {death}", to_stderr=True)
            break
    return after


def _read(phrase: str, monsters: list[Monster]) -> tuple[int | None, str]:
    """Returns how many (None for all) of what. A part's own name may begin with a number."""
    first, _, rest = phrase.partition(" ")
    if not rest or any(_part_called(phrase, monster) for monster in monsters):
        return None, phrase
    if first.isdecimal() and len(first) < 10:
        if not int(first):
            _refuse(f"'{shorten(phrase)}' is no loss. Give a number from 1 up, or leave it out.")
        return int(first), rest
    return (_AMOUNTS[first], rest) if first in _AMOUNTS else (None, phrase)


def _spellings(part: Part) -> set[str]:
    return noun_forms(part.name) | {fold(part.plural or part.name)}


def _part_called(name: str, monster: Monster) -> Part | None:
    parts = losable_parts(monster)
    exact = [part for part in parts if fold(part.name) == name]
    return next(iter(exact or (part for part in parts if name in _spellings(part))), None)


def _refuse_name(name: str, monsters: list[Monster]) -> NoReturn:
    parts = [part for monster in monsters for part in losable_parts(monster)]
    names = list(dict.fromkeys(part.name for part in parts))
    hint = "Declare parts with 'part NAME', or try --parts auto."
    if parts:
        known = [*names, *sorted(form for part in parts for form in _spellings(part))]
        hint = did_you_mean(name, known, f"The parts are: {choices(names)}. {_EXAMPLE}")
    who = f"{monsters[0].name} has no" if len(monsters) == 1 else "None of the monsters has a"
    _refuse(f"{who} part called '{shorten(name)}'. {hint}")


def _refuse(message: str) -> NoReturn:
    raise typer.BadParameter(printable(message), param_hint="--without")

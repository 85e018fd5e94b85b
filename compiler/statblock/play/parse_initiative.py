"""Reads what follows `initiative`, and carries it out."""

import re

from statblock.diagnostics.suggest import shorten
from statblock.limits import LONGEST_NAME
from statblock.model.english import fold
from statblock.play.addressing import kinds_called
from statblock.play.battle import HIGHEST_COUNT, Battle
from statblock.play.change import Change
from statblock.play.initiative import player_called, remove_player, roll, set_kind, set_player
from statblock.play.state import Refused

_COUNT = r"(?P<count>[-+−–]?[0-9]{1,7})"
_NAME_FIRST = re.compile(rf"(?P<name>.*?)(?: ?[:=] ?| |^){_COUNT}")
_COUNT_FIRST = re.compile(rf"{_COUNT}:? (?:for )?(?P<name>\D+)")
_BETWEEN_ITEMS = re.compile(r"(?<=[0-9]) ?[,;] ?(?![0-9]+$)| ?[,;] ?(?=[0-9]+ \D)")
_REMOVAL = re.compile(r"(?P<first>.+) (?:off|remove)|remove (?P<last>.+)", re.IGNORECASE)
_HOW = (
    "Type 'initiative' to roll for the monsters, 'initiative Ana 17' to add a player, "
    "or 'initiative Ana off' to remove one."
)


def obey_initiative(change: Change, words: str) -> None:
    """Carries out the words after `initiative`, which keep their letter case for players' names."""
    if fold(words) in ("", "again"):
        roll(change, again=bool(words))
        return
    if (removal := _REMOVAL.fullmatch(words)) and not words[-1].isdigit():
        remove_player(change, (removal["first"] or removal["last"]).strip('"“”'))
        return
    whole = _NAME_FIRST.fullmatch(words)
    kinds = {fold(each.kind) for each in change.battle.creatures}
    is_one = whole and fold(whole["name"]) in kinds
    for item in [words] if is_one else filter(None, _BETWEEN_ITEMS.split(words)):
        if not (found := _NAME_FIRST.fullmatch(item) or _COUNT_FIRST.fullmatch(item)):
            raise Refused(f"Give '{shorten(item)}' a whole number. {_HOW}")
        _set(change, found["name"].strip(), count_in(found["count"]))


def count_in(words: str) -> int:
    if not re.fullmatch(_COUNT, words) or abs(count := int(fold(words))) > HIGHEST_COUNT:
        raise Refused(f"Initiative is a whole number up to {HIGHEST_COUNT}. {_HOW}")
    return count


def _set(change: Change, name: str, count: int) -> None:
    """Sets a kind or a player. A kind needs whole words, so that Ana is not the Anaconda."""
    battle, bare = change.battle, name.strip('"“”').strip()
    is_player = bare != name or player_called(battle.order.players, name) is not None
    kinds = [] if is_player else _kinds(battle, fold(name))
    if len(kinds) == 1:
        set_kind(change, kinds[0], count)
    elif kinds or not bare:
        raise Refused(f"Say whose initiative it is: {' or '.join(kinds[:12]) or 'a name'}. {_HOW}")
    elif len(bare) > LONGEST_NAME:
        raise Refused(f"A player's name has at most {LONGEST_NAME} characters.")
    elif not is_player and re.search(r" [0-9]+( |$)", bare):
        raise Refused(_numbered_name(battle, bare, count))
    else:
        set_player(change, bare, count)
        if not is_player and len(meant := kinds_called(battle, fold(name))[0]) == 1:
            hint = f"For the monster, undo and type 'initiative {meant[0]} {count}'."
            change.tell("note", hint)


def _kinds(battle: Battle, name: str) -> list[str]:
    if not name:
        return list(dict.fromkeys(each.kind for each in battle.creatures))
    return kinds_called(battle, name, shortened=False)[0]


def _numbered_name(battle: Battle, name: str, count: int) -> str:
    if kinds := _kinds(battle, fold(name).rstrip("0123456789 ")):
        return f"All of a kind share one initiative. Type 'initiative {kinds[0]} {count}'."
    return (
        "Put commas between players, as in 'initiative Ana 17, Bo 12', "
        "and double quotes round a name that has a number."
    )

"""Turns an entry's attack, damage and targets into a move."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator
from itertools import pairwise
from operator import attrgetter
from typing import TypeVar

from msgspec import Struct

from statblock.phrases.damage import DamagePhrase
from statblock.phrases.dice import average
from statblock.phrases.entries import EntryView
from statblock.phrases.saves import DcPhrase
from statblock.rating.moves import Move, Strike
from statblock.rating.reading.areas import farthest, targets_in
from statblock.rating.reading.asides import damage_aside

_ONGOING = re.compile(
    r"\b(?:start|end|beginning) of (?:each\b|(?:its|their|the [\w' -]{1,30}?)(?<!next) turns?\b)"
    r"|\beach (?:round|turn)\b|\bongoing\b"
)
_REPEATED_SAVE = re.compile(r"\brepeats? (?:the|this) sav")
_END_OF_ITS_CLAUSE = re.compile(r"\. | and \w+ (?:another|an additional) \d")
_JOINED = re.compile(r"(?:[^.:]{0,80}?[ ,-]plus|,? and| ?[+&]) ?(?:an? (?:additional|extra) )?")
_INSTEAD = re.compile(r"[^.:]{0,30}?[ ,—(-]or ")
_CONDITION = re.compile(r" (?:if|when|while|with|in|against)\b")
_LIST_GOES_ON = re.compile(r",? (?:and|plus) \d")
_BY_CHOICE = re.compile(r" (?:if|when) (?:used|wielded) (?:(?:with|in) )?(?:two|both)[ -]hand")
_NO_ONE_AMOUNT = re.compile(r" (?:for every|for each|every|per) \d| or (?:more|less)| rolls?\b")
_WHEN_HURT = re.compile(r" (?:if|while|when) [^.,]{0,40}(?:\bbloodied|half (?:of )?its hit points)")
_SAVE_FOLLOWS = re.compile(r"[^.]{0,200}?\bdc \d")
_HALVED_BY_A_SAVE = re.compile(r",? or half [^.]{0,50}\bdc \d")


class QualifiedStrike(Strike, frozen=True):
    """A strike whose words say more of when it is dealt."""

    ongoing: bool = False
    """Whether it is dealt on later turns, and not at once."""
    when_bloodied: int | None = None
    """The damage that stands in once the monster is bloodied."""


class _Chain(Struct):
    """Terms of damage that are dealt together."""

    start: int
    end: int
    damage: int
    dice: int
    when_bloodied: int | None = None


_Found = TypeVar("_Found", _Chain, DcPhrase)


def read_move(view: EntryView, own_names: Collection[str]) -> Move:
    """Returns the entry's move. `own_names` are words for the monster, whose losses are no harm."""
    name, attack = view.entry.name, view.attack
    chains = _chains(view, own_names)
    saves = [dc for dc in view.dcs if dc.purpose == "save"]
    if attack:
        head = view.line[attack.start : attack.end]
        return Move(
            name,
            to_hit=attack.bonus,
            strikes=_strikes(view, chains, saves, range(attack.start, len(view.line))),
            feet=max(attack.reach or 0, attack.range or 0, farthest(head)),
            ranged="ranged" in attack.kind or attack.range is not None or "range" in head,
            melee="melee" in attack.kind,
        )
    # Later paragraphs are options to choose among, as a dragon's breaths are.
    paragraphs = (range(*each.span()) for each in re.finditer(".+", view.words))
    options = (_strikes(view, chains, saves, paragraph) for paragraph in paragraphs)
    strikes = max(options, key=lambda found: sum(each.damage for each in found), default=())
    aim = words_of_aim(view)
    feet = farthest(aim)
    return Move(name, strikes=strikes, targets=targets_in(aim), feet=feet, ranged=feet >= 30)


def words_of_aim(view: EntryView) -> str:
    """Returns the words before the first damage, which say whom it is dealt to."""
    return view.line[: view.damage[0].start] if view.damage else view.line


def uncounted_damage(view: EntryView, own_names: Collection[str]) -> bool:
    """Returns whether it deals two amounts of damage of which its move has only one."""
    chains = _chains(view, own_names)
    saves = [dc for dc in view.dcs if dc.purpose == "save"]
    # Without an attack, a later sentence may well be another option.
    apart = r"\n|\bor [^.,]{0,30}$" if view.attack else r"[.\n]|\bor\b"
    return any(
        not re.search(apart, view.words[first.end : second.start])
        and len(_strikes(view, [first, second], saves, range(len(view.line)))) == 1
        for first, second in pairwise(chains)
    )


def _within(found: list[_Found], stretch: range) -> list[_Found]:
    """Returns those that start in the stretch of the entry's words."""
    first = bisect_left(found, stretch.start, key=attrgetter("start"))
    return found[first : bisect_left(found, stretch.stop, key=attrgetter("start"))]


def _strikes(
    view: EntryView, chains: list[_Chain], saves: list[DcPhrase], stretch: range
) -> tuple[Strike, ...]:
    """Returns at most one of each: the hit, the damage of a save, one round of lasting damage."""
    elsewhere = saves[0] if saves and not view.attack else None
    save = next(iter(_within(saves, stretch)), elsewhere)
    found: dict[str, Strike] = {}
    for chain in _within(chains, stretch):
        before = view.line[max(stretch.start, chain.start - 250) : chain.start]
        after = view.line[chain.end : min(stretch.stop, chain.end + 80)]
        # The save may follow its damage, in a later sentence than the hit.
        follows = found and _SAVE_FOLLOWS.match(view.line, chain.end, stretch.stop)
        # The save that comes after a charge's extra damage is against falling prone.
        by_itself = not view.attack and not before.endswith(("an extra ", "an additional "))
        dc = save.dc if save and (by_itself or save.start < chain.start or follows) else None
        if _comes_later(before, after) and (found or not view.attack):
            found.setdefault("lasting", QualifiedStrike(chain.damage, dc=dc, ongoing=True))
        elif dc is not None:
            found.setdefault("save", Strike(chain.damage, dc=dc, half=view.halves))
        elif chain.when_bloodied is not None:
            hit = QualifiedStrike(chain.damage, chain.dice, when_bloodied=chain.when_bloodied)
            found.setdefault("hit", hit)
        else:
            found.setdefault("hit", Strike(chain.damage, chain.dice))
    return tuple(found.values())


def _comes_later(before: str, after: str) -> bool:
    """Returns whether the damage between these words is dealt on later turns."""
    earlier, _, lead = before.rpartition(". ")
    if lead.startswith("on a fail") and _REPEATED_SAVE.search(earlier.rpartition(". ")[2]):
        return True
    return bool(_ONGOING.search(lead[-100:] + _END_OF_ITS_CLAUSE.split(after)[0]))


def _chains(view: EntryView, own_names: Collection[str]) -> list[_Chain]:
    chains: list[_Chain] = []
    for term in _dealt(view, own_names):
        damage, dice = term.roll.average, average(term.roll.dice) if term.roll.dice else 0
        last = chains[-1] if chains else None
        is_rider = view.attack and _HALVED_BY_A_SAVE.match(view.words, term.end)
        if last and _is_added(view.words, last.end, term) and not is_rider:
            if last.when_bloodied is not None:
                last.when_bloodied += damage
            last.damage, last.dice, last.end = last.damage + damage, last.dice + dice, term.end
        elif last and _stands_instead(view.words, last.end, term):
            if _BY_CHOICE.match(view.words, term.end) and damage > last.damage:
                last.damage, last.dice = damage, dice
            elif _WHEN_HURT.match(view.words, term.end):
                last.when_bloodied = damage
            last.end = term.end
        else:
            chains.append(_Chain(term.start, term.end, damage, dice))
    return chains


def _is_added(words: str, after: int, term: DamagePhrase) -> bool:
    listed = words[after : term.start] == ", " and _LIST_GOES_ON.match(words, term.end)
    return bool(listed or _JOINED.fullmatch(words, after, term.start))


def _stands_instead(words: str, after: int, term: DamagePhrase) -> bool:
    listed = words[after : term.start] == ", " and _CONDITION.match(words, term.end)
    return bool(listed or _INSTEAD.fullmatch(words, after, term.start))


def _dealt(view: EntryView, own_names: Collection[str]) -> Iterator[DamagePhrase]:
    """Yields the damage that the party takes, where it is one amount."""
    for term in view.damage:
        is_a_cap = view.line.endswith("takes only ", 0, term.start)
        if not (
            is_a_cap
            or _NO_ONE_AMOUNT.match(view.line, term.end)
            or damage_aside(view, term, own_names)
        ):
            yield term

"""Reads the conditions that an entry imposes, how they end, and what it needs of its target."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from statblock.model.base import Ability
from statblock.model.english import NUMBER_WORDS
from statblock.model.vocabulary import CONDITIONS
from statblock.phrases.entries import EntryView
from statblock.phrases.matching import any_of
from statblock.phrases.saves import DcPhrase

Conditions = frozenset[str]
Until = Literal["own end", "source start", "source end", "ended"]
"""The end of the target's next turn, or the start or end of the next turn of its attacker."""

WITHOUT_EFFECT = frozenset({"deafened", "exhaustion", "invisible"})
"""The conditions that a simulated fight makes nothing of."""
TOO_SMALL = "small"
"""A need that no character meets."""

_MOST_SAVES = 10
_ONE = any_of((*(each for each in CONDITIONS if each != "exhaustion"), "swallowed", "engulfed"))
_GIVES = re.compile(
    r"\b(?:is|are|be|becomes?|becoming|being|falls?|falling|knocked|and"
    r"|(?:has|have|(?:gain|suffer)s?) the|failed save,|failure:|hit:|saving throw or"
    r"|knock(?:s|ing)? (?:it|them|the \w+))(?: (?:also|then|knocked|\w+ly)){0,2}"
    rf" (?P<names>{_ONE}(?:(?:,|,? and) {_ONE}){{0,5}})\b(?! (?:creature|target))"
    r"|\b(?P<verb>grapple|swallow)s? (?:the (?:target|creature)|it|that creature)\b"
)
_FULL_STOP = r"(?<!\bft)\.(?: |$)"
_CLAUSE_START = re.compile(rf"{_FULL_STOP}|[,:;(] ?")
_A_TEST = re.compile(
    r"\b(?:if|while|when|unless|until|whether|already|who|against|immun\w+)\b|\bthat $|n't\b|not\b"
)
_SELDOM = re.compile(
    r"\bmove[sd] (?:at least )?\d|\bcritical|\brolls? a\b|\bdies\b"
    r"|\bsuccess(?:ful save)?[:,] |\bif (?:it|the target) is already\b|\b(?:long rest|days?) "
)
_BY_5 = re.compile(r"\bby (?:5|five)\b|\b5 or lower\b")
_FAILS_AGAIN = re.compile(r"\bsecond failure: |\brepeats? the sav.{0,200}\b(?:fail|becom)")
_REPEATS = re.compile(
    r"\b(?:repeats?|new|another) (?:the |this |that |its )?(?:dc \d+ )?(?:\w+ )?sav"
    r"|\bsaving throw at the end of each\b|\bsave ends\b"
)
_UNTIL = re.compile(r"\buntil the (start|beginning|end) of ([^.,]{1,60}?) next turn")
_THE_TARGETS = re.compile(r"its|their|.*\b(?:target|creature)'s")
_LASTS = re.compile(r"\bfor (?:\S+ )(?:minute|hour|day)|\buntil\b")
_ROUNDS = re.compile(r"\bfor (\d{1,3})(?:d(\d{1,3}))? rounds?\b")
_EACH_TURN = re.compile(r"\b(?:start|end|beginning) of each\b")
_WAKES = re.compile(r"\b(?:until|if|when) [^.]{0,30}\btakes (?:any )?damage|\b(?:awake|wakes?)\b")
_IMMUNE_AFTER = re.compile(r"\bis immune to\b[^.]{0,80}\b(?:hours?|day|dawn|rest)\b")
_IF_HELD = re.compile(r"\bif [^.,]{0,80}\b(?:grappled by|already grappled|is grappling)\b")
_THROWS_UP = re.compile(r"\btakes (\d{1,6}) (?:damage or more|or more damage)[^.]{0,200}regurgit")
_COUNT = any_of(NUMBER_WORDS[1:])
_LIMBS = re.compile(
    rf"\b({_COUNT}) \w+, each of which|\bone of (?:its )?({_COUNT}) \w+"
    rf"|\b(?:have|hold|grapple|carry|swallow)(?: only| up to)? ({_COUNT}) (?:\w+ ){{0,4}}?"
    r"(?:creature|target)"
)
_OTHER_LIMBS = re.compile(r"\b(?:the same|each of its \w+s can|with one)\b")
_NEEDED = re.compile(rf"\b(?:grappling|{_ONE})\b")
_END_OF_TARGET = re.compile(rf"\b(?:hit|failure): |\b(?:must|takes|knock\w*|falls?)\b|{_FULL_STOP}")
_NAMES_A_TARGET = re.compile(r"\b(?:creatures?|targets?|humanoids?)\b")
_ONLY_THE_SMALL = re.compile(r"\bsmall or smaller\b|\btiny (?:creature|target)")
_LETS_GO = re.compile(r"\bno longer grappled|\b(?:thrown|throws|flung|flings|hurls)\b")


class Effect(Struct, frozen=True):
    """Conditions that a hit or a failed save imposes together, and that end together."""

    conditions: Conditions
    dc: int | None = None
    ability: Ability | None = None
    until: Until = "ended"
    repeats: bool = False
    """Whether the save is made again at the end of each of the target's turns."""
    by_5: Conditions = frozenset()
    """What a failure by 5 or more adds."""
    worsens: Conditions = frozenset()
    """What a second failure puts in its place."""
    escape_dc: int | None = None
    damage: int = 0
    """Each round, while it lasts."""
    wakes: bool = False
    """Whether damage ends it."""
    once: bool = False
    """Whether a success makes the target immune."""
    most: int | None = None
    """How many can be held or swallowed at once. None for any number."""
    pulls: bool = False
    if_held: bool = False
    """Whether it swallows only a target that the monster grapples."""
    throws_up: tuple[int, int] | None = None
    """The damage in one turn from inside that calls for the monster's save, and its DC."""
    turns: int = 1
    """How many of the target's turns it lasts, if it ends with one of them."""

    @property
    def holds(self) -> bool:
        return "grappled" in self.conditions or "swallowed" in self.conditions


def read_effects(view: EntryView, own_name: str) -> tuple[Effect, ...]:
    """Returns the effect of the hit, and of each save. `own_name` is what the monster is called."""
    throws_up = _THROWS_UP.search(view.line)
    end = throws_up.start() if throws_up else len(view.line)
    if _ONLY_THE_SMALL.search(view.line):
        return ()
    saves = [dc for dc in view.dcs if dc.purpose == "save" and dc.start < end][:_MOST_SAVES]
    stretch = _option(view, saves) or range(end)
    gates = [None, *(dc for dc in saves if dc.start in stretch)]
    starts = [stretch.start, *(dc.start for dc in gates if dc), min(end, stretch.stop)]
    given = [
        (gate, start, found)
        for gate, (start, stop) in zip(gates, pairwise(starts), strict=True)
        if (found := list(_given(view.line[start:stop], own_name)))
    ]
    # A save that imposes nothing may be the one that ends the effect before it.
    stops = [*(start for _, start, _ in given[1:]), starts[-1]]
    # Some books give the condition first, and then the save against it.
    early = gates[1] if gates[1:] and (not view.attack or "negat" in view.line) else None
    effects = (
        _effect(view, gate or early, range(start, stop), found)
        for (gate, start, found), stop in zip(given, stops, strict=False)
    )
    # With no roll at all, the words are more likely about something else.
    return tuple(
        each for each in effects if each.dc or view.attack or "swallowed" in each.conditions
    )


def imposes_conditions(view: EntryView, own_name: str) -> bool:
    """Returns whether the words seem to impose a condition, whether or not it can be read."""
    return any(_given(view.line, own_name))


def _option(view: EntryView, saves: list[DcPhrase]) -> range | None:
    """Returns the paragraph that deals most, if several are options with a save each."""
    paragraphs = (range(*each.span()) for each in re.finditer(".+", view.words))
    options = [each for each in paragraphs if any(dc.start in each for dc in saves)]
    if view.attack or len(options) < 2:
        return None
    return max(
        options, key=lambda each: sum(it.roll.average for it in view.damage if it.start in each)
    )


def _given(words: str, own_name: str) -> Iterator[tuple[str, str]]:
    """Yields each condition that the words impose, with "by 5", "again" or "" for when."""
    # What befalls a target at 0 hit points changes nothing.
    words = re.split(r"\b0 hit points", words)[0].replace("paralysed", "paralyzed")
    for match in _GIVES.finditer(words):
        before = words[max(0, match.start() - 400) : match.start()]
        sentence = re.split(_FULL_STOP, before)[-1]
        clause = _CLAUSE_START.split(sentence)[-1]
        is_own = clause.strip().removeprefix("and ").removeprefix("then ") == own_name
        if is_own and not match["verb"]:
            continue
        if _A_TEST.search(clause.rpartition(" must ")[2]) or _SELDOM.search(sentence):
            continue
        when = "by 5" if _BY_5.search(before) else "again" if _FAILS_AGAIN.search(before) else ""
        for name in re.findall(_ONE, match["names"] or f"{match['verb'].rstrip('e')}ed"):
            if name not in WITHOUT_EFFECT:
                yield when, "swallowed" if name == "engulfed" else name


def _effect(
    view: EntryView, save: DcPhrase | None, stretch: range, given: list[tuple[str, str]]
) -> Effect:
    words = view.line[stretch.start : stretch.stop]
    first, by_5, again = (
        frozenset(name for when, name in given if when == wanted)
        for wanted in ("", "by 5", "again")
    )
    if "swallowed" in first:
        first = (first | {"restrained"}) - {"grappled", "prone"}
    checks = (dc for dc in view.dcs if dc.purpose in ("escape", "check") and dc.start in stretch)
    repeats = bool(_REPEATS.search(words) or again)
    return Effect(
        first,
        save.dc if save else None,
        save.ability if save else None,
        "ended" if repeats or first & {"grappled", "swallowed", "petrified"} else _until(words),
        repeats,
        by_5,
        again - first,
        next((dc.dc for dc in checks), None),
        _damage_each_round(view, stretch),
        "charmed" in first or bool(_WAKES.search(words)),
        bool(_IMMUNE_AFTER.search(words)),
        _most_held(view.line, "grappled" in first),
        "pull" in words,
        "swallowed" in first and bool(_IF_HELD.search(view.line)),
        _throws_up(view),
        int(rounds[1]) * (int(rounds[2] or 1) + 1) // 2 if (rounds := _ROUNDS.search(words)) else 1,
    )


def _until(words: str) -> Until:
    """Returns when an effect ends. One that names no time is taken to cost one turn."""
    if _ROUNDS.search(words):
        return "own end"
    if found := _UNTIL.search(words):
        if _THE_TARGETS.fullmatch(found[2]):
            # An aura strikes as a turn starts, so "until the start" also covers one turn.
            return "own end"
        return "source end" if found[1] == "end" else "source start"
    return (
        "ended" if _LASTS.search(words) or re.search(r"\b(?:check|escape)\b", words) else "own end"
    )


def _damage_each_round(view: EntryView, stretch: range) -> int:
    for term in (each for each in view.damage if each.start in stretch and not each.outcome):
        before = re.split(_FULL_STOP, view.line[max(0, term.start - 100) : term.start])[-1]
        after = re.split(_FULL_STOP, view.line[term.end : term.end + 60])[0]
        if _EACH_TURN.search(before + after):
            return term.roll.average
    return 0


def _most_held(words: str, grapples: bool) -> int | None:
    if found := _LIMBS.search(words):
        return NUMBER_WORDS.index(found[found.lastindex or 1])
    return 1 if grapples and not _OTHER_LIMBS.search(words) else None


def _throws_up(view: EntryView) -> tuple[int, int] | None:
    found = _THROWS_UP.search(view.line)
    dc = next((each.dc for each in view.dcs if found and each.start > found.start()), None)
    return (int(found[1]), dc) if found and dc else None


def read_needs(view: EntryView) -> Conditions:
    """Returns the conditions of which its target must have one. Empty if any target will do."""
    words = re.sub(r"\([^()]{0,200}\)", "", view.line[:600]).lstrip(". ")
    target = _END_OF_TARGET.split(words, maxsplit=1)[0]
    if not _NAMES_A_TARGET.search(target) or re.search(r"n't\b|not\b|\b(?:if|while|no)\b", target):
        return frozenset()
    needs = frozenset(each.replace("grappling", "grappled") for each in _NEEDED.findall(target))
    return frozenset({TOO_SMALL}) if needs and _ONLY_THE_SMALL.search(target) else needs


def lets_go(view: EntryView) -> bool:
    """Returns whether using it on a held target ends the hold."""
    return bool(_LETS_GO.search(view.line))

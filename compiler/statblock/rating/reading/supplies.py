"""How often an entry can be used: by its limit, by its words, or by the entry that heads it."""

import re
from collections.abc import Collection, Mapping

from statblock.model.vocabulary import DAMAGE_TYPES
from statblock.phrases.entries import EntryView
from statblock.phrases.matching import any_of
from statblock.phrases.routine_words import number_of
from statblock.phrases.routines import REPEATS
from statblock.rating.moves import Supply

_OPENS_OPTIONS = re.compile(r"\bone of the following\b[^.:]{0,60}[.:]? ?$")
_ONCE_A_ROUND = re.compile(r"\bcan't (?:take|use) this \w+ again until\b")
_UNTIL_A_REST = re.compile(r"\bcan't (?:do so|\w+ (?:it|this \w+)) again until [^.]{0,60}\brest\b")
_DAILY = re.compile(
    r"(?:^|\bcan (?:do|use) (?:so|this|this \w+) (?:only )?)"
    r"(?:(once|twice|thrice)|(\w+) times) (?:per|a|each) (?:day|(?:long|short) rest)\b"
)
_RECHARGE = re.compile(
    r"\brecharges? (?:on (?:a )?(?:roll of )?)?([2-6])(?:(?: ?[-–] ?| or )6)?[.)]"
)
_COMES_ONCE = re.compile(
    r"\b(?:dies|first time(?! [^.]{0,60}\b(?:turn|round))|(?:becomes|is first) bloodied"
    r"|(?:drops?|falls?|reduced) to 0|is (?:destroyed|killed|slain))\b"
)
_NO_WEAPON = any_of(sorted(set(DAMAGE_TYPES) - {"bludgeoning", "piercing", "slashing"}))
_PROVOKED = re.compile(
    r"(?:^|\. )(?:(?:if|when|whenever) )?(?:(?:the|an?) (?:[\w'-]+ ){0,3}?)?(?P<who>[\w'-]+) "
    rf"(?:(?:takes|is subjected to) (?:{_NO_WEAPON}) damage|is (?:grappled|swallowed))\b"
)
_DESTROYS_ITSELF = re.compile(
    r"(?:^|\. )the (?:[\w'-]+ ){0,2}?(?P<who>[\w'-]+) (?:then )?"
    r"(?:dies|is (?:then )?(?:destroyed|reduced to (?:0 hit points|[a-z ]{1,40})))(?:\.|$)"
)


def supplies_of(
    entries: Mapping[EntryView, str], own_names: Collection[str]
) -> dict[EntryView, Supply | None]:
    """Returns what each entry spends. Each is given with the words of its further outcomes."""
    found: dict[EntryView, Supply | None] = {}
    head = None
    for view, more in entries.items():
        own = _by_limit(view) or _by_words(view.entry.name, f"{view.line} {more}")
        if not own and _destroys_itself(view, own_names):
            own = Supply(view.entry.name)
        # After "uses one of the following", the options may be entries of their own.
        follows = head and head.entry.section == view.entry.section
        if own or view.attack or not view.dcs or not follows:
            head = view if own and _OPENS_OPTIONS.search(view.line) else None
        found[view] = found[head] if head and not own else own
    return found


def comes_once(trigger: str, own_names: Collection[str]) -> bool:
    """Returns whether the trigger befalls the monster itself, and about once in a fight."""
    found = _COMES_ONCE.search(trigger)
    if not found:
        return is_provoked(trigger, own_names)
    subject = trigger[: found.start()].split()[-3:]
    unnamed = subject in (["when"], ["if"])  # "When reduced to 0 hit points".
    return "first" in found[0] or unnamed or bool({"it", "they", *own_names} & set(subject))


def is_provoked(words: str, own_names: Collection[str]) -> bool:
    """Returns whether the words wait for something that a party need not do to it again."""
    return any(each["who"] in {"it", *own_names} for each in _PROVOKED.finditer(words))


def _destroys_itself(view: EntryView, own_names: Collection[str]) -> bool:
    return any(each["who"] in own_names for each in _DESTROYS_ITSELF.finditer(view.line))


def _by_limit(view: EntryView) -> Supply | None:
    name, limit = view.entry.name, view.entry.limit
    if limit and limit.recharge:
        return Supply(name, recharge=limit.recharge)
    if limit and (limit.uses or limit.rest):
        returns = limit.per.lower() in ("turn", "round")
        return Supply(name, limit.uses or 1, 1 if returns else None)
    return None


def _by_words(name: str, words: str) -> Supply | None:
    if daily := _DAILY.search(words):
        return Supply(name, REPEATS.get(daily[1]) or number_of(daily[2]) or 1)
    if recharge := _RECHARGE.search(words):
        return Supply(name, recharge=int(recharge[1]))
    if _UNTIL_A_REST.search(words):
        return Supply(name)
    return Supply(name, recharge=1) if _ONCE_A_ROUND.search(words) else None

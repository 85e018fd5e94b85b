"""Reads the roll, the damage and the targets from an entry's printed text, in either style."""

import re
from collections.abc import Collection, Iterator

from msgspec import Struct

from statblock.model.english import NUMBER_WORDS, fold
from statblock.rating.moves import CAUGHT_IN_AN_AREA, Move, Strike

_DICE = r"\d{1,4} ?d\d{1,4}(?: ?[-+] ?\d{1,4}(?:d\d{1,4})?){0,6}"
_AMOUNT = (
    rf"(?<![\w,])(?:(?P<average>\d[\d,]{{0,8}})(?: ?\((?P<dice>{_DICE}) ?\))?|(?P<bare>{_DICE}))"
)
_TERM = re.compile(
    rf"{_AMOUNT} (?:points? of )?(?P<type>(?!or |and |to |fe|ft)(?:[a-z]+,? ){{0,7}}?)damage"
)
_HEALING = re.compile(rf"\bregains {_AMOUNT} (?:hit points?|hp)")
_ATTACK = re.compile(
    r"\b(?P<kind>melee|ranged)\b[a-z ]{0,30}?attack(?: roll)? ?[:.]? ?(?P<bonus>[-+] ?\d{1,3})"
    r"|(?P<alone>[-+]\d{1,3}) to hit(?! with spell)"
)
_SAVE = re.compile(r"(?<!escape )(?<!spell save )\bdc ?(\d{1,3})\b(?![^.]{0,40}\bcheck)")
_HALF = re.compile(r"\bhalf (?:as much|damage|the (?:\w+ )?damage|that)")
_AREA = re.compile(
    r"\b(?:each|every|all) (?:of those |[\w-]+ ){0,2}?(?:creatures?|enem(?:y|ies)|targets?)\b"
    r"|-(?:foot|feet|ft\.?|meter|m)[ -](?:long |wide )?(?:cone|line|radius|cube|sphere|emanation)"
    r"|\b(?:creatures|those|anyone) (?:with)?in\b"
)
_SEVERAL = re.compile(
    r"\b(two|three|four|five|six) (?:[\w-]+ )?(?:creatures|targets|bolts|rays|darts)\b"
)
_DISTANCE = re.compile(r"(\d{1,4})(?:/[\d,]{1,6})?[ -](feet|foot|ft|meters?|m)\b")
_ONGOING = re.compile(r"\b(?:start|end|beginning) of each\b|\beach (?:round|turn)\b")
_JOINED = re.compile(r"(?:[^.:]{0,80}?[ ,]plus|,? and) (?:an? (?:additional|extra) )?")
_INSTEAD = re.compile(r"(?:[^.:]{0,30}?[ ,—-]or|,) ")
_BY_CHOICE = re.compile(r" (?:if|when) (?:used|wielded) (?:with|in) (?:two|both) hands")
_NO_ONE_AMOUNT = re.compile(r" (?:for every|for each|every|per) \d| or (?:more|less)")
_TAKER = re.compile(r"(?<!by the )\b([\w'-]+) takes $")
_FEET_IN_A_METER = 10 / 3


class _Chain(Struct):
    """Terms of damage that are dealt together."""

    start: int
    end: int
    damage: int
    dice: int


def read_move(name: str, text: str, own_names: Collection[str]) -> Move:
    """`own_names` are the words for the monster, whose own losses are no damage dealt."""
    paragraphs = [fold(line) for line in text.split("\n")]
    whole = " ".join(paragraphs)
    if attack := _ATTACK.search(whole):
        return _attack(name, whole[attack.start() :], attack, own_names)
    save, half = _SAVE.search(whole), bool(_HALF.search(whole))
    # Later paragraphs are options to choose among, as a dragon's breaths are.
    strikes = max(
        (_strikes(each, own_names, _SAVE.search(each) or save, half) for each in paragraphs),
        key=lambda found: sum(strike.damage for strike in found),
    )
    feet = _farthest(whole)
    return Move(name, strikes=strikes, targets=_targets(whole), feet=feet, ranged=feet >= 30)


def healing_in(text: str) -> int:
    found = _HEALING.search(fold(text))
    return _amount(found)[0] if found else 0


def _attack(name: str, text: str, attack: re.Match[str], own_names: Collection[str]) -> Move:
    head = re.split(r"\bhit ?:", text, maxsplit=1)[0][:200]
    ranged = attack["kind"] == "ranged" or "range" in head
    return Move(
        name,
        to_hit=int((attack["bonus"] or attack["alone"]).replace(" ", "")),
        strikes=_strikes(text, own_names, _SAVE.search(text), bool(_HALF.search(text)), hit=True),
        feet=_farthest(head),
        ranged=ranged,
        melee=attack["kind"] == "melee" or not ranged,
    )


def _strikes(
    text: str, own_names: Collection[str], save: re.Match[str] | None, half: bool, hit: bool = False
) -> tuple[Strike, ...]:
    """At most one of each: the hit, the damage of a save, and one round of lasting damage."""
    found: dict[str, Strike] = {}
    for chain in _chains(text, own_names):
        sentence = text[max(0, chain.start - 100) : chain.start].rpartition(". ")[2]
        sentence += text[chain.end : chain.end + 80].partition(". ")[0]
        saved = save is not None and (not hit or save.start() < chain.start)
        dc = int(save[1]) if save and saved else None
        if _ONGOING.search(sentence) and (found or saved):
            found.setdefault("lasting", Strike(chain.damage, dc=dc))
        elif saved:
            found.setdefault("save", Strike(chain.damage, dc=dc, half=half))
        else:
            found.setdefault("hit", Strike(chain.damage, chain.dice))
    return tuple(found.values())


def _chains(text: str, own_names: Collection[str]) -> list[_Chain]:
    chains: list[_Chain] = []
    for term in _terms(text, own_names):
        damage, dice = _amount(term)
        last = chains[-1] if chains else None
        if last and _JOINED.fullmatch(text, last.end, term.start()):
            last.damage, last.dice, last.end = last.damage + damage, last.dice + dice, term.end()
        elif last and _INSTEAD.fullmatch(text, last.end, term.start()):
            if _BY_CHOICE.match(text, term.end()) and damage > last.damage:
                last.damage, last.dice = damage, dice
            last.end = term.end()
        else:
            chains.append(_Chain(term.start(), term.end(), damage, dice))
    return chains


def _terms(text: str, own_names: Collection[str]) -> Iterator[re.Match[str]]:
    for term in _TERM.finditer(text):
        taker = _TAKER.search(text[max(0, term.start() - 40) : term.start()])
        if not (taker and taker[1] in own_names) and not _NO_ONE_AMOUNT.match(text, term.end()):
            yield term


def _amount(term: re.Match[str]) -> tuple[int, int]:
    """The average, and the share of it that the dice give."""
    dice = bonus = 0
    written = (term["dice"] or term["bare"] or "").replace(" ", "")
    for sign, number, faces in re.findall(r"([-+]?)(\d+)(?:d(\d+))?", written):
        if faces:
            dice += int(number) * (int(faces) + 1) // 2
        else:
            bonus += int(sign + number)
    return int(term["average"].replace(",", "")) if term["average"] else max(1, dice + bonus), dice


def _targets(text: str) -> int:
    before_damage = _TERM.split(text, maxsplit=1)[0]
    if several := _SEVERAL.search(before_damage):
        return NUMBER_WORDS.index(several[1])
    return CAUGHT_IN_AN_AREA if _AREA.search(before_damage) else 1


def _farthest(text: str) -> int:
    distances = _DISTANCE.findall(_TERM.split(text, maxsplit=1)[0])
    return max(
        (round(int(n) * (_FEET_IN_A_METER if unit[0] == "m" else 1)) for n, unit in distances),
        default=0,
    )

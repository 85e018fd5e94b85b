"""Finds the creatures that a command names before its colon."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice

from statblock.diagnostics.suggest import choices, nearest, shorten
from statblock.model.english import fold, listed, noun_forms, singular
from statblock.model.slug import slug
from statblock.play.battle import Battle
from statblock.play.state import Refused

EVERYONE = ("all", "everyone", "everybody")
_NUMBERS = re.compile(r"#?[0-9]{1,7}(?:(?: ?- ?| to | | ?\.\. ?)#?[0-9]{1,7})*")
_RANGE = re.compile(r"([0-9]+)(?:(?: ?- ?| to | ?\.\. ?)#?([0-9]+))?")
_BETWEEN_NAMES = re.compile(r"( ?[,;&+] ?(?:and )?| and )")
_WHOLE_KIND = re.compile(r"(all|every|each|both)( of)?( the)? ")
_MOST_PIECES_IN_A_NAME = 8
_folded = lru_cache(maxsize=4096)(fold)


class UnknownName(Refused):
    """The words name no creature at all, so they may be something else."""


def seats_named(battle: Battle, text: str, dead_too: bool = False) -> list[int]:
    """Returns the seats that folded words name. A range, a kind and `all` skip the dead.

    They also skip those who have fled. `dead_too` takes in both.
    """
    names = _Names(battle, dead_too)
    seats = list(dict.fromkeys(seat for piece in names.pieces(text) for seat in names.seats(piece)))
    if not seats:
        raise Refused(f"Nobody in '{shorten(text)}' is in the fight. {who_is_there(battle)}")
    return seats


def who_is_there(battle: Battle) -> str:
    """Returns a sentence with the names to choose from, such as "Giant Crab 1-4"."""
    return f"There is: {choices(grouped_names(battle, battle.living or battle.arrived))}."


def grouped_names(battle: Battle, seats: Sequence[int]) -> list[str]:
    """Returns the creatures' names as they could be typed, by kind: "Giant Crab 1, 3-6"."""
    numbers: dict[str, list[int]] = {}
    for each in (battle.creatures[seat] for seat in seats):
        numbers.setdefault(each.kind, []).extend(filter(None, [each.number]))
    return [f"{kind} {', '.join(_ranges(sorted(own)))}".strip() for kind, own in numbers.items()]


def _ranges(numbers: list[int]) -> Iterator[str]:
    for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *others = (number for _, number in run)
        yield f"{first}-{others[-1]}" if others else str(first)


def kinds_called(battle: Battle, text: str, shortened: bool = True) -> tuple[list[str], bool]:
    """Returns the kinds that folded words fit best, and whether the words are their plural."""
    kinds = list(dict.fromkeys(each.kind for each in battle.creatures))
    tests: list[Callable[[str, str], bool]] = [str.__eq__, _same_with_folder, _has_words]
    for fits in (*tests, _has_beginnings) if shortened else tests:
        for spelling in _spellings(text):
            if found := [kind for kind in kinds if fits(_folded(kind), spelling)]:
                return found, spelling != text
    return [], False


def _spellings(text: str) -> Iterator[str]:
    yield text
    if singular(text) != text:
        yield from sorted(noun_forms(text) - {text})
    if text.endswith("s"):
        yield text.removesuffix("s")


def _same_with_folder(name: str, text: str) -> bool:
    """Tells whether "srd/goblin", as an encounter's file has it, is this "goblin (srd)"."""
    bare, _, folder = name.removesuffix(")").rpartition(" (")
    return f"{folder}/{bare}" == text


def _has_words(name: str, text: str, fits: Callable[[str, str], bool] = str.__eq__) -> bool:
    """Tells whether each typed word fits one of the name's, in order."""
    own, typed = iter(_words(name)), _words(text)
    return bool(typed) and all(any(fits(each, word) for each in own) for word in typed)


def _words(text: str) -> list[str]:
    """Returns the words without accents, which many keyboards lack."""
    return [each if each.isascii() else slug(each) for each in re.findall(r"\w+", text)]


def _has_beginnings(name: str, text: str) -> bool:
    return _has_words(name, text, str.startswith)


class _Names:
    """Reads the names of one command, in order: a bare number belongs to the kind before it."""

    def __init__(self, battle: Battle, dead_too: bool) -> None:
        self._battle = battle
        self._dead_too = dead_too
        self._last_kind = ""
        self._kinds = {_folded(each.kind) for each in battle.creatures}
        self._exact = {_folded(each.name): seat for seat, each in enumerate(battle.creatures)}

    def pieces(self, text: str) -> Iterator[str]:
        """Cuts a list at its commas, but not inside a name."""
        parts = _BETWEEN_NAMES.split(text)
        while parts:
            longest = min(len(parts), 2 * _MOST_PIECES_IN_A_NAME - 1)
            joins = (n for n in range(longest, 1, -2) if self._is_exact("".join(parts[:n])))
            taken = next(joins, 1)
            if piece := "".join(parts[:taken]).strip():
                yield piece
            parts = parts[taken + 1 :]

    def _is_exact(self, text: str) -> bool:
        return self._is_a_kind(self._without_numbers(text)[0].strip('"'))

    def _without_numbers(self, text: str) -> tuple[str, str]:
        """Cuts the numbers off a name. Digits stay in it if that makes it a kind's exact name."""
        starts = islice(re.finditer("#?[0-9]+", text), _MOST_PIECES_IN_A_NAME)
        cuts = [
            (text[: each.start()].strip(), text[each.start() :])
            for each in starts
            if _NUMBERS.fullmatch(text, each.start())
        ]
        cuts.append((text, ""))
        return next((each for each in reversed(cuts) if self._is_a_kind(each[0])), cuts[0])

    def seats(self, piece: str) -> list[int]:
        battle = self._battle
        if piece in self._exact:
            self._last_kind = battle.creatures[self._exact[piece]].kind
            return self._present([self._exact[piece]])
        if piece in EVERYONE:
            return self._alive(battle.arrived)
        piece, whole = re.sub(r'^"(.*)"', r"\1", piece), _WHOLE_KIND.match(piece)
        if not self._is_exact(piece):
            piece = piece[whole.end() :] if whole else piece.removeprefix("the ")
        words, numbers = self._without_numbers(piece)
        if numbers:
            ranges = [(int(a), int(b or a), bool(b)) for a, b in _RANGE.findall(numbers)]
            seats = self._seats_of(self._numbered_kind(words, ranges[0][0], piece))
            return [seat for each in ranges for seat in self._numbered(seats, *each)]
        kinds, is_plural = kinds_called(battle, piece)
        seats = self._seats_of(self._one_of(kinds, piece))
        here = [seat for seat in seats if self._has_arrived(seat)] or self._present(seats)
        if len(here) > 1 and not (is_plural or whole):
            living = choices(grouped_names(battle, self._alive(here) or here))
            raise Refused(f"Which one? There is: {living}. 'all {piece}' is all of them.")
        return self._alive(here) if len(here) > 1 else here

    def _is_a_kind(self, text: str) -> bool:
        return not self._kinds.isdisjoint(_spellings(text))

    def _numbered_kind(self, words: str, number: int, piece: str) -> str:
        """Returns the kind before a number. Of several that fit, only one may have that number."""
        if not words and self._last_kind:
            return self._last_kind
        creatures = self._battle.creatures
        kinds = kinds_called(self._battle, words)[0]
        if not words:
            kinds = list(dict.fromkeys(each.kind for each in creatures if each.number))
        having = {each.kind for each in creatures if (each.number or 1) == number}
        return self._one_of([kind for kind in kinds if kind in having] or kinds, words or piece)

    def _one_of(self, kinds: list[str], words: str) -> str:
        battle = self._battle
        if not kinds:
            known = [each.kind for each in battle.creatures]
            known += (word for kind in dict.fromkeys(known) for word in kind.split())
            meant = nearest(words, known, edits=2 if len(words) > 3 else 1)
            hint = f"Did you mean '{meant}'? " if meant else ""
            problem = f"'{shorten(words)}' is not a creature in this fight."
            if any(fold(each.name) == words for each in battle.order.players):
                problem, hint = (
                    f"'{shorten(words)}' is a player, of whom only the turn is kept.",
                    "",
                )
            raise UnknownName(f"{problem} {hint}{who_is_there(battle)}")
        if len(kinds) > 1:
            arrived = {battle.creatures[seat].kind for seat in battle.arrived}
            kinds = [kind for kind in kinds if kind in arrived] or kinds
        if len(kinds) > 1:
            options = listed(kinds, "or") if len(kinds) < 12 else choices(kinds)
            raise Refused(f"'{shorten(words)}' could be {options}. Type more of the name.")
        self._last_kind = kinds[0]
        return kinds[0]

    def _seats_of(self, kind: str) -> list[int]:
        return [seat for seat, each in enumerate(self._battle.creatures) if each.kind == kind]

    def _numbered(self, seats: list[int], first: int, last: int, is_range: bool) -> list[int]:
        for number in (first, last):
            if not 1 <= number <= len(seats):
                kind = self._battle.creatures[seats[0]].kind
                raise Refused(f"There is no {kind} {number}. {who_is_there(self._battle)}")
        chosen = self._present(seats[min(first, last) - 1 : max(first, last)])
        return self._alive(chosen) if is_range else chosen

    def _has_arrived(self, seat: int) -> bool:
        return self._battle.creatures[seat].round <= self._battle.order.round

    def _present(self, seats: list[int]) -> list[int]:
        for each in (self._battle.creatures[s] for s in seats if not self._has_arrived(s)):
            raise Refused(
                f"{each.name} arrives in round {each.round}. {who_is_there(self._battle)}"
            )
        return seats

    def _alive(self, seats: list[int]) -> list[int]:
        return [seat for seat in seats if self._dead_too or self._battle.is_fighting(seat)]

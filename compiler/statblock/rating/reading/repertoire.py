"""Sorts a monster's entries into moves, regeneration, and what cannot be read."""

import re
from functools import cache
from itertools import islice, product

from msgspec.structs import replace

from statblock.diagnostics.suggest import shorten
from statblock.model.base import Style
from statblock.model.english import fold
from statblock.model.entry import Entry, Step
from statblock.model.keys import Key
from statblock.model.monster import Monster
from statblock.phrases.calls import makes_attacks, mentions_attack, read_calls
from statblock.phrases.damage import find_healing
from statblock.phrases.entries import EntryView
from statblock.phrases.loose_routines import LooseRoutines, Slot, read_routines
from statblock.phrases.routines import is_multiattack
from statblock.phrases.unread import seems_an_attack, unread_in
from statblock.phrases.vocabulary import Vocabulary, vocabulary_of
from statblock.rating.moves import Move, Repertoire, Supply, Timing
from statblock.rating.reading.asides import entry_aside
from statblock.rating.reading.damage import read_move, uncounted_damage
from statblock.rating.reading.outcomes import SplitEntry, split_entry
from statblock.rating.reading.spells import SpellReader, lists_spells
from statblock.rating.reading.supplies import comes_once, is_provoked, supplies_of
from statblock.rules.entries import base_name, entries_used, step_by_member

_TIMINGS: dict[str, Timing] = {
    "action": "action",
    "bonus action": "bonus action",
    "legendary action": "legendary action",
}
_EVERY_ROUND = re.compile(
    r"\b(?:start|end) of [^.]{0,48}turns?, (?:each|all|any|every|enemies|creatures)\b"
    r"|\b(?:starts|ends) (?:its|their) turns? (?:with)?in\b|\bstarts its turn inside\b"
    r"|\bhits (?:it|(?:the|an?) [\w' -]{1,40}) with a melee\b|\bsuccessful melee attack against\b"
    r"|\bonce (?:per|a|on each of its) turns?\b"
)
_ONCE_A_FIGHT = re.compile(r"\b(?:an? (?:extra|additional)|extra damage|dies|explodes)\b")
_IN_THE_ATTACKS = re.compile(r"\bincluded (?:in|below|above)\b|\balready included\b")
_REGENERATES = re.compile(r"\bregains [^.]{1,60}\b(?:start|end|beginning) of (?:each of )?\w+ turn")
_ON_ITS_DEATH = re.compile(
    r"[^.]{0,100}?\bwhen (?:the )?(?:[\w'-]+ )?([\w'-]+) (?:dies|is destroyed)\b"
)
_ANSWERS = re.compile(
    r"\b(?P<who>[\w'-]+) (?:can |may )?(?:immediately )?"
    r"(?P<attack>makes? (?:one|an?) [^.,]{0,40}?attack|attacks with (?:its|his|her) \w+)"
)
_FOLLOWS_A_CHARGE = re.compile(
    r"\bstraight\b.{0,400}\b(?:(?<=bonus action to )|(?=[^.]{0,120} as a bonus action))"
    r"(?P<attack>make (?:one|two|an?) [^.]{0,40}?attacks?(?: with its \w+)?)"
)
_DISABLES = re.compile(
    r"\b(?:paralyzed|petrified|stunned|possessed|charmed|unconscious|summons?)\b"
    r"|\bdrops? to 0\b|\b(?:or|target|creature) dies?\b"
)
_MOST_ROUTINES = 1000
_COUNTED_NAME = re.compile(r"(?<![a-z])[x×] ?[2-9]|[2-9] ?[x×](?![a-z])|^[2-9] |\btwice\b")


def read_repertoire(monster: Monster, edition: Style | None = None) -> Repertoire:
    """Returns what the monster can do. Without `edition`, its block shows whose spells it casts."""
    return _Reader(monster, edition).read()


def own_names_of(monster: Monster) -> set[str]:
    """Returns the words by which its entries may mean the monster itself."""
    names = set(re.findall(r"[\w'-]+", fold(f"{monster.name} {monster.called}")))
    return names - {"target", "creature", "the"} | ({monster.pronouns} & {"he", "she"})


class _Reader:
    def __init__(self, monster: Monster, edition: Style | None) -> None:
        self._own_names = own_names_of(monster)
        proficiency = monster.challenge.proficiency_bonus
        splits = [split_entry(each, proficiency, self._own_names) for each in monster.entries]
        self._monster = replace(monster, entries=tuple(each.entry for each in splits))
        self._unread: list[str] = []
        self._harmless: list[str] = []
        self._splits = {EntryView(each.entry): each for each in splits}
        self._views = [view for view in self._splits if not entry_aside(view)]
        self._supplies = supplies_of(
            {view: each.words for view, each in self._splits.items()}, self._own_names
        )
        self._spells = SpellReader(monster, self._views, edition)
        # Routines repeat their slots, and there may be hundreds of entries to look through.
        self._by_member = cache(self._slot_by_member)

    def read(self) -> Repertoire:
        casting = list(filter(lists_spells, self._views))
        spells = [move for view in casting for move in self._spells.listed_in(view)]
        plain = [(view, self._plain(view)) for view in self._views if not lists_spells(view)]
        vocabulary = self._vocabulary(plain, spells)
        moves, regeneration = list(spells), list[tuple[int, Key]]()
        for view, move in plain:
            entry, text, split = view.entry, view.line, self._splits[view]
            if entry.section == "trait" and _REGENERATES.search(text):
                healing = find_healing(text)
                regeneration.append((healing.average if healing else 0, entry.key))
            elif entry.section == "action" and move.strikes and self._is_death_burst(view):
                moves.append(replace(move, timing="each round", supply=Supply(entry.name)))
            elif entry.section in _TIMINGS:
                moves.append(self._with_routines(view, move, vocabulary))
            elif entry.section == "reaction" and (split.responds or entry.becomes):
                moves += self._reaction(split, self._with_routines(view, move, vocabulary))
            elif entry.section in ("trait", "reaction") and move.strikes:
                moves += self._passive(entry, replace(move, becomes=()), split.trigger + text)
            elif entry.section in ("trait", "reaction"):
                moves += self._called_for(view, move, vocabulary)
            elif move.strikes and entry.section in ("entry", "mythic action"):
                self._doubt(entry, "it is not clear when this is used")
            self._doubt_numbers(view)
            threatens = view.dcs or "summon" in text
            if threatens and _DISABLES.search(text + split.words):
                self._doubt(entry, "it does harm other than damage")
        self._doubt_switches(moves)
        self._doubt_distant_calls(moves)
        unread, edition = tuple(self._unread), self._spells.edition_that_mattered
        return Repertoire(
            tuple(moves), tuple(regeneration), unread, bool(casting), edition, tuple(self._harmless)
        )

    def _doubt(self, entry: Entry, reason: str) -> None:
        self._unread.append(f"{entry.name or entry.section}: {reason}")

    def _doubt_numbers(self, view: EntryView) -> None:
        entry = view.entry
        for reason in self._splits[view].doubts:
            self._doubt(entry, reason)
        if unread := unread_in(view):
            self._doubt(entry, f"its {unread} could not be read")
        elif uncounted_damage(view, self._own_names):
            self._doubt(entry, "some of its damage is not counted")
        if view.attack and _COUNTED_NAME.search(fold(entry.name)):
            self._doubt(entry, "the number in its name is not counted")
        if is_multiattack(entry.name) and entry.section not in _TIMINGS:
            self._doubt(entry, "it is not an action, so its attacks are not counted")

    def _doubt_words(self, entry: Entry, reading: LooseRoutines) -> None:
        if reading.guessed:
            self._doubt(entry, "an attack that it names was not found, so the best one stands in")
        elif reading.unread:
            self._doubt(entry, f"'{shorten(reading.unread[0])}' was not understood")

    def _doubt_switches(self, moves: list[Move]) -> None:
        chosen = {move.name for move in moves if move.becomes}
        for entry in self._monster.entries:
            if entry.becomes and entry.name not in chosen:
                self._doubt(entry, "it is not clear when it is used, so it switches no state")

    def _doubt_distant_calls(self, moves: list[Move]) -> None:
        """Notes each Multiattack that calls on others more deeply than a round is planned."""
        written = {entry.name for entry in self._monster.entries if entry.multiattack}
        calls = [
            (move, {name for each in move.routines for slot in each for name in slot.choices})
            for move in moves
            if move.name in written
        ]
        nested = {move.name for move, called in calls if called & (written - {move.name})}
        for move, called in calls:
            beyond = nested if move.timing == "legendary action" else written - {move.name}
            if missed := sorted(called & beyond):
                reason = f"the attacks that it makes through {missed[0]} are not all counted"
                self._unread.append(f"{move.name}: {reason}")

    def _plain(self, view: EntryView) -> Move:
        entry, move = view.entry, read_move(view, self._own_names)
        split = self._splits[view]
        if split.strikes or split.on_miss or split.on_failure_by_5:
            move = split.added_to(move, view.halves)
        if not move.strikes and not entry.multiattack and not is_multiattack(entry.name):
            cast = self._spells.named_in(view)
            move = max(cast, key=lambda each: each.damage, default=move)
        return replace(
            move,
            name=entry.name,
            timing=_timing(view),
            supply=self._supplies[view],
            cost=(entry.limit.cost if entry.limit else None) or 1,
            key=entry.key,
            becomes=entry.becomes,
        )

    def _vocabulary(self, plain: list[tuple[EntryView, Move]], spells: list[Move]) -> Vocabulary:
        attacks = [
            move
            for view, move in plain
            if move.to_hit is not None and move.timing == "action" and not view.entry.multiattack
        ]
        meant: dict[str, dict[str, None]] = {}
        for spell in spells:
            cantrip = [] if spell.supply else ["cantrip"]
            for word in (fold(base_name(spell.name)), "spell", "spellcasting", *cantrip):
                meant.setdefault(word, {})[spell.name] = None
        names = {word: tuple(each) for word, each in meant.items()}
        found = vocabulary_of(self._monster, [view for view, _ in plain])
        for view, move in plain:
            if move.timing == "action" and is_multiattack(move.name) and not view.entry.multiattack:
                names["multiattack"] = (*names.get("multiattack", ()), move.name)
        return replace(
            found,
            names=names | dict(found.names),
            melee=tuple(move.name for move in attacks if move.melee),
            ranged=tuple(move.name for move in attacks if move.ranged),
        )

    def _with_routines(self, view: EntryView, move: Move, vocabulary: Vocabulary) -> Move:
        entry, text = view.entry, view.line
        if entry.multiattack:
            routines = tuple(
                tuple(
                    Slot(self._called(step.entry, entry), step.times, step.per, step.most)
                    for step in steps
                )
                for steps in entry.multiattack
            )
            more = read_routines(text, vocabulary)
            if makes_attacks(more, vocabulary) and more.follows and not more.guessed:
                pairs = islice(product(routines, more.routines), _MOST_ROUTINES)
                routines = tuple((*first, *second) for first, second in pairs)
                self._doubt_words(entry, more)
            elif makes_attacks(more, vocabulary):
                self._doubt(entry, "the attacks in its prose are not counted")
            return replace(move, routines=routines, swaps=tuple(more.swaps))
        multiattack = is_multiattack(entry.name)
        if not multiattack and (move.to_hit is not None or move.strikes or seems_an_attack(view)):
            return move
        reading = read_calls(view, vocabulary)
        if multiattack and not reading.routines:
            self._doubt(entry, "no attack in it could be read")
        elif multiattack or makes_attacks(reading, vocabulary):
            self._doubt_words(entry, reading)
        elif mentions_attack(view, vocabulary):
            self._doubt(entry, "it names an attack, but not in words that were understood")
        routines = tuple(tuple(map(self._by_member, each)) for each in reading.routines)
        return replace(move, routines=routines, swaps=tuple(reading.swaps))

    def _slot_by_member(self, slot: Slot) -> Slot:
        """Returns one attack a claw for "two with its claws", if the claws are a counted part."""
        choices = set(slot.choices)
        used = [entry for entry in self._monster.entries if entry.name in choices]
        step = step_by_member(Step("", slot.times), used, self._monster.parts)
        return Slot(slot.choices, step.times, step.per, step.most)

    def _called(self, name: str, caller: Entry) -> tuple[str, ...]:
        return tuple(each.name for each in entries_used(name, caller, self._monster.entries))

    def _reaction(self, split: SplitEntry, move: Move) -> list[Move]:
        if not (move.strikes or move.routines or move.becomes):
            self._harmless.append(move.name)
            return []
        supply = Supply(move.name) if comes_once(split.trigger, self._own_names) else move.supply
        return [replace(move, timing="reaction", supply=supply)]

    def _called_for(self, view: EntryView, move: Move, vocabulary: Vocabulary) -> list[Move]:
        """Returns the attack that a reaction makes, or that a trait grants after a charge."""
        is_reaction = view.entry.section == "reaction"
        found = (_ANSWERS if is_reaction else _FOLLOWS_A_CHARGE).search(view.line)
        reading = read_routines(found["attack"], vocabulary) if found else LooseRoutines()
        if not found or reading.guessed or not makes_attacks(reading, vocabulary):
            return []
        if is_reaction and found["who"] not in {"it", "and", *self._own_names}:
            return []
        once = not is_reaction or comes_once(view.line.partition(",")[0], self._own_names)
        timing: Timing = "reaction" if is_reaction else "bonus action"
        supply = Supply(move.name) if once else move.supply
        return [replace(move, timing=timing, routines=tuple(reading.routines), supply=supply)]

    def _is_death_burst(self, view: EntryView) -> bool:
        found, kind = _ON_ITS_DEATH.match(view.line), fold(self._monster.type).split()[:1]
        return bool(found and not view.attack and found[1] in {"it", *kind, *self._own_names})

    def _passive(self, entry: Entry, move: Move, text: str) -> list[Move]:
        if _IN_THE_ATTACKS.search(text):
            return []
        if entry.section == "reaction":
            once = not move.supply and comes_once(text.partition(",")[0], self._own_names)
            supply = Supply(entry.name) if once else move.supply
            return [replace(move, timing="reaction", supply=supply)]
        each_turn = entry.limit is not None and entry.limit.per.lower() in ("turn", "round")
        if each_turn or _EVERY_ROUND.search(text):
            once = not move.supply and is_provoked(text, self._own_names)
            return [replace(move, supply=Supply(entry.name)) if once else move]
        if _ONCE_A_FIGHT.search(text):
            return [replace(move, supply=Supply(entry.name))]
        if not re.search(r"\bit takes \d", text):
            self._doubt(entry, "it is not clear when its damage is dealt")
        return []


def _timing(view: EntryView) -> Timing:
    if view.entry.section == "action" and view.line.startswith("as a bonus action"):
        return "bonus action"
    return _TIMINGS.get(view.entry.section, "each round")

"""Chooses the parts of one phase. Its own rules come first, and in doubt a part is left out."""

import re
from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from statblock.anatomy import aftermath, evidence
from statblock.anatomy.flight import FlightVerdict, judge_flight, plain_flight
from statblock.anatomy.knowledge import SHARES, Kind, knowledge
from statblock.anatomy.own_rules import Rule, rules_of
from statblock.anatomy.reading import NUMBER, Reading, found_in, number, words
from statblock.anatomy.rule_numbers import UnreadableError, under_rules
from statblock.model.english import listed, noun_forms, number_word, plural
from statblock.model.keys import Condition
from statblock.model.monster import Monster
from statblock.model.part import Part
from statblock.model.prose import Run, joined
from statblock.model.statistics import Defense, Defenses

# Members that would outweigh this share of the body are one part together.
_HEAVIEST = Fraction(1, 2)
_GRAPPLES = re.compile(
    rf"\bgrapple up to ({NUMBER}) (?:creatures|targets)|\b({NUMBER}) creatures can be grappled"
)


class ProposedPart(Struct, frozen=True):
    part: Part
    kind: Kind
    evidence: str
    entries: dict[int, Condition]
    """What joins the key of each entry that needs the part, by the entry's index."""
    speed: int | None = None
    """The index of the speed that needs it."""
    members_to_fly: int = 1
    notes: tuple[str, ...] = ()
    """What the designer should know if it is given."""

    @property
    def speed_key(self) -> Condition:
        return Condition("left", self.part.name, self.members_to_fly)


class Chooser:
    """Fills `found` with the parts that a block shows, and `doubts` with why others are not."""

    def __init__(self, monster: Monster, readings: list[Reading], may_divide: bool) -> None:
        self.found: list[ProposedPart] = []
        self.doubts: list[str] = []
        self._monster, self._readings, self._may_divide = monster, readings, may_divide
        self._rules: dict[Kind, list[Rule]] = {}
        for rule in rules_of(readings):
            self._rules.setdefault(rule.kind, []).append(rule)
        # Each of these has been taken or ruled out, so no usual part may stand in for it.
        self._ruled: set[str] = set()

    def follow_own_rules(self) -> None:
        for kind, rules in self._rules.items():
            if kind.name in self._ruled:
                continue
            self._ruled.add(kind.name)
            if any(rule.passage for rule in rules):
                self._ruled.add(kind.name.rpartition(" ")[2])
            try:
                self._add(self._by_rule(kind, rules))
            except UnreadableError as why:
                name = _chief(rules).entry.name
                needed = evidence.entries_needing(kind, self._readings)
                if needed or any(rule.passage for rule in rules):
                    self.doubts.append(f"{name} has its own rule for the {kind.name}, but {why}.")
        self.found = [self._carried(each) for each in self.found]

    def add_usual_parts(self) -> None:
        for kind in knowledge().kinds:
            flies = kind.name == knowledge().flight.part
            flight = judge_flight(self._monster, self._readings, kind) if flies else FlightVerdict()
            if kind.name in self._ruled:
                continue
            if flight.reason and flight.speed is None:
                self.doubts.append(flight.reason)
            if usual := self._usual(kind, flight):
                self._add(usual)
            elif kind.together:
                for each in self._named_heads(kind):
                    self._add(each)

    @property
    def _free(self) -> list[Reading]:
        taken = {index for each in self.found for index in each.entries}
        return [each for each in self._readings if each.index not in taken]

    def _add(self, proposed: ProposedPart) -> None:
        name = proposed.part.name
        if any(noun_forms(name) & noun_forms(each.name) for each in self._monster.states):
            self.doubts.append(f"The part '{name}' would have the name of a state.")
        elif sum(weight(each.part, self._monster) for each in [*self.found, proposed]) > 1:
            self.doubts.append(f"With its {name}, its parts would outweigh its body.")
        else:
            self.found.append(proposed)
            self.doubts += proposed.notes

    def _is_its_own(self, kind: Kind) -> bool:
        """Returns whether the block shows that the thing is of its body."""
        owned = re.compile(rf" its (?:\w+ )?(?:{'|'.join(kind.words)}) ")
        counted = evidence.stated_count(kind, self._readings)
        needing = evidence.entries_needing(kind, self._readings)
        wields = any(each.strikes for each in needing)
        return bool(counted or wields or any(owned.search(it.text) for it in self._readings))

    def _by_rule(self, kind: Kind, rules: list[Rule]) -> ProposedPart:
        part = under_rules(Part(kind.name, 1, None, roles=(kind.role,)), rules)
        count = self._count_by_rule(kind, rules)
        if count == 1 and not self._is_its_own(kind):
            raise UnreadableError("it may be no part of the body")
        name = "hair" if count == 1 and "hair" in kind.nouns else kind.name
        name = name.removesuffix("s") if count > 1 and name == plural(name) else name
        passages = [each for rule in rules for each in rule.passage]
        others = [each for each in self._rules if each != kind]
        sentences = aftermath.sentences_about(rules, self._readings, others)
        part = aftermath.with_aftermath(replace(part, name=name, count=count), sentences)

        title = _chief(rules).entry.name.rstrip(".")
        # A rule must outlast the part, since it says what follows the loss. An attack cannot.
        stating = {rule.reading.index for rule in rules if not rule.reading.strikes}
        lost = aftermath.entries_lost(sentences, self._free)
        entries = keys_for(kind, name, [it for it in self._free if it.index not in stating], lost)
        flies = kind.name == knowledge().flight.part
        # One wing is too few to fly on, unless the rule waits for both to go.
        to_fly = 1 if any("both" in each and " fl" in each for each in sentences) else count
        speed = plain_flight(self._monster) if flies else None
        if not (entries or speed is not None or part.vital or part.on_destroyed):
            if any("object" in each for each in passages):
                raise UnreadableError("it may be no part of the body")
            part = replace(part, destroyed=joined([Run(f"See {title}.")]))
        notes, called = [], plural(name) if count > 1 else name
        if part.sever or part.regrow:
            notes.append(f"The block prints a rule for its {called}, so you may shorten {title}.")
        if any(map(aftermath.tells_of_regrowth, sentences)) and not (part.regrow or part.recovers):
            notes.append(f"No field fits the regrowth of its {called}, so that is left to the GM.")
        return ProposedPart(
            part, kind, f"The numbers are those of {title}.", entries, speed, to_fly, tuple(notes)
        )

    def _count_by_rule(self, kind: Kind, rules: list[Rule]) -> int:
        if counted := evidence.stated_count(kind, self._readings):
            return counted[0]
        stating = " ".join(each for rule in rules for each in rule.reading.sentences)
        if match := re.search(rf"\b({NUMBER}) (?:\w+ )?(?:limbs|appendages), each\b", stating):
            return number(match[1])
        if carried := self._carrier(kind):
            return carried[1]
        one, text = kind.name.removesuffix("s"), "".join(each.text for each in self._readings)
        members = [f"{word} {one}" for word in ("each", "a", "an", "one", "per", "another", "that")]
        passage = words(" ".join(each for rule in rules for each in rule.passage))
        if kind.name == plural(kind.name):
            return 2 if found_in(passage, (*members, "each", "either")) else 1
        if not (found_in(text, (plural(one), f"each {one}")) or found_in(passage, members[:3])):
            return 1
        # Where each one holds a creature, the number that it can hold is their number.
        for each in evidence.entries_needing(kind, self._readings):
            if held := _GRAPPLES.search(" ".join(each.sentences)):
                return number(held[1] or held[2])
        raise UnreadableError("nothing says how many there are")

    def _carrier(self, kind: Kind) -> tuple[str, int] | None:
        """Returns the part that these sit on, and their number, as in "each head has two eyes"."""
        noun = f"(?:{'|'.join(kind.words)})"
        text = "".join(each.text for each in self._readings)
        for other in self._rules:
            counted = evidence.stated_count(other, self._readings)
            each = rf"each (?:of its (?:\w+ )?)?{other.name}s?"
            match = re.search(
                rf" {each} (?:has|bears|ends in|is tipped with) (an?|{NUMBER}) (?:\w+ )?{noun} "
                rf"| (an?|{NUMBER}) (?:\w+ )?{noun} (?:on|at the (?:end|tip) of) {each} ",
                text,
            )
            if match and counted and other != kind:
                word = match[1] or match[2]
                return other.name, counted[0] * (1 if word in ("a", "an") else number(word))
        return None

    def _carried(self, proposed: ProposedPart) -> ProposedPart:
        name, count = self._carrier(proposed.kind) or ("", 0)
        if all(each.part.name != name for each in self.found):
            return proposed
        return replace(proposed, part=replace(proposed.part, on=name, count=count))

    def _usual(self, kind: Kind, flight: FlightVerdict) -> ProposedPart | None:
        needing = evidence.entries_needing(kind, self._free)
        counted = evidence.stated_count(kind, self._readings) if kind.each else None
        counted = counted if counted and counted[0] >= kind.fewest else None
        weapon = next((each for each in needing if evidence.shows(kind, each)), None)
        gore = evidence.goring_with(kind, self._monster, self._free)
        if gore and not weapon:
            weapon, kind = gore, replace(kind, also=(gore.name.strip(),))
        if flight.speed is not None:
            why = flight.reason
        elif counted:
            why = f"{counted[1].entry.name} gives it {number_word(counted[0])} {plural(kind.name)}."
        elif weapon and kind.whole:
            why = f"Its {weapon.entry.section} {weapon.entry.name} needs this part."
        else:
            return None
        told = weapon.name if weapon and weapon is not gore else evidence.description(self._monster)
        several = bool(found_in(told, (plural(kind.name),)) and weapon)
        part = self._usual_part(kind, counted[0] if counted else 1, several)
        if part is None:
            return None
        if flight.speed is None:
            part = replace(part, destroyed=())
        # Where its heads differ, a bite belongs to one of them.
        alike = not (kind.together and evidence.named_heads(self._readings))
        entries = keys_for(kind if alike else replace(kind, also=()), part.name, self._free)
        matters = entries or flight.speed is not None or part.share == "divide"
        return ProposedPart(part, kind, why, entries, flight.speed) if matters else None

    def _usual_part(self, kind: Kind, count: int, several: bool) -> Part | None:
        name, share = kind.name, kind.each
        if share == "divide" and not self._may_divide:
            share = "eighth"
        too_heavy = share and share != "divide" and count * Fraction(SHARES[share]) > _HEAVIEST
        if count == 1 or too_heavy:
            name = plural(name) if kind.many or several or count > 1 else name
            count, share = 1, kind.whole
        if share is None:
            return None
        return Part(
            name=name,
            count=count,
            hit_points=None,
            share=SHARES[share],
            defenses=Defenses(
                resistances=(Defense(kind.resistances),) if kind.resistances else (),
                immunities=(Defense(kind.immunities),) if kind.immunities else (),
            ),
            roles=(kind.role,),
            destroyed=joined([Run(kind.destroyed)]),
        )

    def _named_heads(self, kind: Kind) -> Iterator[ProposedPart]:
        for name, own in evidence.named_heads(self._free).items():
            part = Part(name, 1, None, share=SHARES["eighth"], roles=("favored",))
            why = f"It is named in {listed([each.entry.name for each in own])}."
            entries = {each.index: Condition("left", name) for each in own}
            yield ProposedPart(part, kind.called(name), why, entries)


def _chief(rules: list[Rule]) -> Reading:
    return next((rule for rule in rules if rule.passage), rules[0]).reading


def keys_for(
    kind: Kind, name: str, readings: list[Reading], known: list[Reading] | None = None
) -> dict[int, Condition]:
    """Returns the key of each entry that needs the part. Some may be `known` to need it."""
    needing = [*evidence.entries_needing(kind, readings), *(known or ())]
    needing += [each for each in readings if found_in(each.name, kind.also) and not each.is_trait]
    needing += evidence.entries_repeating(needing, readings)
    keys = {each.index: 2 if kind.together and each.is_trait else 1 for each in needing}
    keys |= {each.index: n for each in readings if (n := evidence.stated_need(kind, each))}
    return {index: Condition("left", name, least) for index, least in keys.items() if index >= 0}


def weight(part: Part, monster: Monster) -> Fraction:
    """Returns its share of the body. Divided members are the body, and weigh nothing besides."""
    if part.transfer == "none" or part.share == "divide":
        return Fraction(0)
    fixed = Fraction(part.hit_points or 0, monster.hit_points.total or 1)
    return part.count * (Fraction(part.share) if part.share else fixed)

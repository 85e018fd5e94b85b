"""Turns the names of parts, such as "wings" or "3 heads", into parts for a new monster."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from statblock.anatomy.knowledge import Kind, knowledge
from statblock.model.english import NUMBER_WORDS, fold, noun_forms, singular, title_case
from statblock.phrases.routines import COUNTS

# By kind: how many "tentacles" are, and the damage of an attack made with one.
_USUAL_COUNTS = {"tentacle": 4, "tendril": 4, "vine": 4, "root": 4, "branch": 4}
_DAMAGE_TYPES = {"claw": "slashing"} | dict.fromkeys(
    ("stinger", "horn", "tusk", "antler", "proboscis"), "piercing"
)
# In brackets, "damaged tail" would mean a state of the tail, so nothing is keyed to such a name.
_READS_AS_A_CONDITION = re.compile(rf"(damaged|pool|\d+|{'|'.join(NUMBER_WORDS)}) ")


class Sketch(Struct, frozen=True):
    name: str
    count: int
    kind: Kind | None

    @property
    def flies(self) -> bool:
        return self.kind is not None and self.kind.name == knowledge().flight.part

    @property
    def attack(self) -> tuple[str, str] | None:
        """The name and damage type of the attack that it makes."""
        if self.kind is None or self.kind.role not in ("favored", "manipulation"):
            return None
        return title_case(singular(self.name)), _DAMAGE_TYPES.get(self.kind.name, "bludgeoning")

    def fields(self) -> Iterator[str]:
        kind = self.kind
        if self.count > 1:
            yield f"count: {self.count}"
        share = kind and (kind.each if self.count > 1 else kind.whole)
        yield f"hit points: {share or 'eighth'}"
        if kind is None:
            yield "# Say here what losing it does, or key a speed, sense or action to it."
            yield "destroyed: {Name} has disadvantage on its next attack roll."
            return
        yield f"role: {kind.role}"
        for label, types in (("resistances", kind.resistances), ("immunities", kind.immunities)):
            if types:
                yield f"{label}: {', '.join(types)}"
        if "bite" in kind.also:
            yield "vital: yes"
        if kind.destroyed:
            yield f"destroyed: {kind.destroyed}"


def sketches(phrases: Iterable[str]) -> list[Sketch]:
    """Returns one part for each distinct name, less punctuation that means something in a file."""
    found: list[Sketch] = []
    for phrase in phrases:
        words = re.sub(r"""[][{}()<>*\\:;#"+!|`_/]""", " ", fold(phrase)).split()
        if not words:
            continue
        count = _number(words[0]) if len(words) > 1 else None
        name = " ".join(words[1:] if count else words)
        kinds = (each for each in knowledge().kinds if noun_forms(words[-1]) & {*each.nouns})
        kind = next(kinds, None)
        if _READS_AS_A_CONDITION.match(name):
            kind = None
        if count is None and kind and kind.each and singular(name) != name:
            count = _USUAL_COUNTS.get(kind.name, 2)
        if not any(noun_forms(name) & noun_forms(each.name) for each in found):
            found.append(Sketch(singular(name) if count else name, count or 1, kind))
    return found


def _number(word: str) -> int | None:
    return int(word) if word.isdecimal() and len(word) < 10 else COUNTS.get(word)

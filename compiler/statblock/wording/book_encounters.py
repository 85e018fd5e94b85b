"""An encounter as a book prints it, with the blocks that the book would otherwise lack."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.base import Units
from statblock.model.encounter import Encounter, Kind
from statblock.model.monster import Monster
from statblock.model.prose import Prose, Run, Text
from statblock.model.slug import slug
from statblock.wording.battle_map import battle_map, map_paragraph
from statblock.wording.encounter_pages import block_alone, difficulty_line, roster
from statblock.wording.metric import metric_prose
from statblock.wording.references import with_each_text
from statblock.wording.voice import between, say


class PrintedEncounter(Struct, frozen=True):
    title: str
    facts: Prose
    """The difficulty and the creatures, in our English."""
    map: Prose
    """One picture, or nothing."""
    prose: Prose

    def with_each_text(self, change: Callable[[Text], Text]) -> "PrintedEncounter":
        facts, prose = (with_each_text(each, change) for each in (self.facts, self.prose))
        return replace(self, facts=facts, prose=prose)


class Blocks:
    """The monsters that a book prints. An encounter's are added if none has the same block."""

    def __init__(self, held: Iterable[Monster], other_names: Iterable[str]) -> None:
        self._by_name = {slug(each.name): each for each in held}
        self._other_names = set(map(slug, other_names))

    def place(self, encounter: Encounter, units: Units) -> tuple[PrintedEncounter, list[Monster]]:
        """Returns the encounter, and the blocks to print after it."""
        added: list[Monster] = []
        names = {each.name: self._name_of(each, encounter, added) for each in encounter.kinds}

        def named(kind: Kind, numbers: str) -> Text:
            name = names[kind.name]
            page = say("(page ", Run(name, page_of=name), ")")
            return between(" ", (Run(name, refers_to=name), numbers, page))

        shown = battle_map(encounter)
        return PrintedEncounter(
            encounter.name,
            (difficulty_line(encounter), *roster(encounter, named)),
            (map_paragraph(shown, units, encounter.name),) if shown else (),
            metric_prose(encounter.prose) if units == "metric" else encounter.prose,
        ), added

    def _name_of(self, kind: Kind, encounter: Encounter, added: list[Monster]) -> str:
        """Returns the name under which the book has the kind's block, once it has one."""
        own = self._by_name.get(slug(kind.monster.name))
        if own and _is_alike(own, kind.monster):
            return own.name
        name = next(
            each
            for each in _names_for(kind, encounter)
            if slug(each) not in self._other_names
            and _is_alike(self._by_name.get(slug(each), kind.monster), kind.monster)
        )
        if slug(name) not in self._by_name:
            self._by_name[slug(name)] = block_alone(kind.monster, name)
            added.append(self._by_name[slug(name)])
        return self._by_name[slug(name)].name


def _names_for(kind: Kind, encounter: Encounter) -> Iterator[str]:
    """Something else in the book may have its name."""
    yield kind.name
    yield f"{kind.name} ({encounter.name})"
    yield from (f"{kind.name} ({number})" for number in count(2))


def _is_alike(one: Monster, other: Monster) -> bool:
    return block_alone(one, "") == block_alone(other, "")

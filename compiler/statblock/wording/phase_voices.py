"""A voice for each of a monster's phases, in which a part keeps its color from one to the next."""

from msgspec.structs import replace

from statblock.model.base import Style, Units
from statblock.model.monster import Monster
from statblock.model.part import Part
from statblock.wording.block import Tag
from statblock.wording.voice import Voice


class _PhaseVoice(Voice, frozen=True):
    part_names: tuple[str, ...] = ()
    """Those of every phase."""

    def part_tag(self, part: Part, label: str = "", negative: bool = False) -> Tag:
        tag = super().part_tag(part, label, negative)
        return replace(tag, part_number=self.part_names.index(part.name))


def phase_voices(
    monster: Monster, style: Style = "2014", units: Units = "imperial", exported: bool = False
) -> list[Voice]:
    """Returns one for each phase, in order. The first has the whole monster, with its total XP."""
    if not monster.phases:
        return [Voice(monster, style, units, exported)]
    phases = [monster, *(phase.monster for phase in monster.phases)]
    names = tuple(dict.fromkeys(part.name for each in phases for part in each.parts))
    return [_PhaseVoice(each, style, units, exported, part_names=names) for each in phases]

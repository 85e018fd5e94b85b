"""A voice for each of a monster's phases, in which a part keeps its color from one to the next."""

from msgspec.structs import replace

from statblock.model.base import Style, Units
from statblock.model.monster import Monster
from statblock.model.part import Part
from statblock.rules.phases import first_phase, with_total_xp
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
    """Returns one for each phase, in order.

    Its monster has the phases still to come, and the XP of them all, as if the fight began there.
    """
    if not monster.phases:
        return [Voice(monster, style, units, exported)]
    later = (
        with_total_xp(replace(phase.monster, phases=monster.phases[index:]))
        for index, phase in enumerate(monster.phases, 1)
    )
    phases = [monster, *later]
    names = tuple(dict.fromkeys(part.name for each in phases for part in each.parts))
    return [_PhaseVoice(each, style, units, exported, part_names=names) for each in phases]


def alone(voice: Voice) -> Voice:
    """Returns a voice that leaves out the phases to come and their XP, which are no change."""
    return replace(voice, monster=first_phase(voice.monster))

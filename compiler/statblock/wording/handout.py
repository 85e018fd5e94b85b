"""What a handout prints beside the block: the visible parts, hit locations and damage tracker."""

from collections.abc import Sequence

from statblock.model.part import Part, Role
from statblock.model.prose import Text
from statblock.rules.body import Body
from statblock.rules.locations import D10_ROLES, has_locations, parts_in_role
from statblock.wording.block import Table, Tag
from statblock.wording.pages import phase_numbers
from statblock.wording.phase_voices import phase_voices
from statblock.wording.phases import later_phases
from statblock.wording.tracks import Track, first_tracks, later_tracks
from statblock.wording.voice import Voice, between, say, whole

# Of a creature, and of a vehicle or an object.
_PLACES: dict[Role | None, tuple[str, str]] = {
    "locomotion": ("a limb {moves} with", "a component {moves} with"),
    "manipulation": ("a limb {grasps} with", "a component {grasps} with"),
    "favored": ("{its} favored limb", "{its} favored component"),
    None: ("the body", "{its} frame"),
    "sense": ("a sense organ", "a component {senses} with"),
    "control": ("{its} control center", "{its} control center"),
}


def showing(voice: Voice) -> list[Part]:
    """Returns the parts that the unhurt creature shows."""
    unhurt = Body(voice.monster.parts)
    return [part for part in voice.parts if unhurt.present(part.name)]


def visible_parts(voice: Voice) -> list[Text]:
    """Returns the tags of the parts that it shows, without their numbers."""
    return [say(voice.part_tag(part, whole(part))) for part in showing(voice)]


def tracks(voice: Voice) -> list[Track]:
    voices = phase_voices(voice.monster, voice.style, voice.units)
    later = (track for phase in later_phases(voices) for track in later_tracks(phase))
    return [*first_tracks(voices[0]), *later]


def location_table(voice: Voice) -> Table | None:
    """Returns one table for all the phases, or None if no part has a role."""
    voices = phase_voices(voice.monster, voice.style, voice.units)
    if not any(has_locations(each.parts) for each in voices):
        return None
    rows = []
    words = {"its": voice.its} | {verb: voice.does(verb) for verb in ("moves", "grasps", "senses")}
    for role, places in _PLACES.items():
        place = places[voice.is_object]
        results = ", ".join(str(result) for result, each in D10_ROLES.items() if each == role)
        rows.append((say(results), between(": ", (place.format(**words), _struck(voices, role)))))
    return Table(("d10", "Strikes"), tuple(rows))


def _struck(voices: Sequence[Voice], role: Role | None) -> Text:
    """Returns the parts in a role. One that lacks it in some phase says in which it has it."""
    phases: dict[Tag, list[int]] = {}
    for number, voice in enumerate(voices, 1):
        for part in parts_in_role(voice.parts, role):
            phases.setdefault(voice.part_tag(part), []).append(number)
    return between(
        " or ",
        (
            say(tag, "" if len(numbers) == len(voices) else f" ({phase_numbers(numbers)})")
            for tag, numbers in phases.items()
        ),
    )

"""The paper trackers of an encounter: every creature's hit points, parts and limited uses."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.base import Style, Units
from statblock.model.encounter import Encounter, Kind
from statblock.model.english import title_case
from statblock.model.entry import Entry, Limit, SpellList
from statblock.phrases.spells import lists_in, spells_in
from statblock.rules.encounters import creatures
from statblock.rules.entries import has_limited_twin, is_legendary
from statblock.wording.encounter_pages import by_round, numbered_groups
from statblock.wording.entries import limit_words
from statblock.wording.fight_uses import legendary_twin
from statblock.wording.phase_voices import phase_voices
from statblock.wording.phases import later_phases
from statblock.wording.tracks import Track, first_tracks, later_tracks
from statblock.wording.voice import Voice, say

# What comes back so soon is not worth a pencil.
_BRIEF_PERIODS = ("turn", "round")


class Tracker(Struct, frozen=True):
    title: str
    tracks: list[Track]


def trackers(encounter: Encounter, kind: Kind, style: Style, units: Units) -> list[Tracker]:
    """Returns one with a numbered row for each creature of the kind.

    If a creature needs numbered rows or phases of its own, each has a tracker to itself.
    """
    tracks = _own_tracks(phase_voices(kind.monster, style, units))
    own = [each for each in creatures(encounter) if each.kind.name == kind.name]
    if not tracks:
        return []
    if len(own) == 1 or any(each.members > 1 or each.opens_phase for each in tracks):
        return [Tracker(each.name, _with_arrivals(tracks, [("", each.round)])) for each in own]
    arrivals = [
        (numbers, group.round)
        for group, numbers in numbered_groups(by_round(encounter))
        if group.kind == kind.name
    ]
    shared = [
        each if each.counts == "nothing" else replace(each, members=each.members * len(own))
        for each in tracks
    ]
    return [Tracker(f"{kind.name} 1–{len(own)}", _with_arrivals(shared, arrivals))]


def _with_arrivals(tracks: list[Track], arrivals: list[tuple[str, int]]) -> list[Track]:
    """Notes on the first track who comes late, given their numbers and their round."""
    late = (f"{who} from round {number}".strip() for who, number in arrivals if number > 1)
    note = "; ".join(filter(None, (tracks[0].note, *late)))
    return [replace(tracks[0], note=note), *tracks[1:]]


def _own_tracks(voices: list[Voice]) -> list[Track]:
    """Like entries, such as a keyed pair or those of two phases, share their boxes."""
    uses = list(dict.fromkeys(_uses(voices[0])))
    tracks = [*first_tracks(voices[0]), *uses]
    for later in later_phases(voices):
        new = [each for each in dict.fromkeys(_uses(later.voice)) if each not in uses]
        tracks += (*later_tracks(later), *new)
        uses += new
    return tracks


def _uses(voice: Voice) -> Iterator[Track]:
    monster = voice.monster
    if any(map(is_legendary, monster.entries)):
        uses, in_lair = monster.legendary_uses.uses, monster.legendary_uses.in_lair
        note = f"clear at the start of {voice.its} turn"
        yield _boxes("Legendary Actions", uses, note, in_lair)
    for entry in monster.entries:
        yield from _of_entry(voice, entry)
        for spells in lists_in(entry):
            yield from _of_spells(entry, spells)


def _of_entry(voice: Voice, entry: Entry) -> Iterator[Track]:
    if not (limit := entry.limit):
        return
    name = entry.name or entry.section.title()
    if has_limited_twin(entry, voice.monster.entries):
        name = legendary_twin(name)
    if limit.recharge or (limit.rest and not limit.uses):
        note = limit_words(Limit(limit.recharge, limit.rest), voice.style)
        yield _boxes(name, 1, note)
    if limit.uses and limit.per not in _BRIEF_PERIODS:
        note = limit_words(replace(limit, recharge=None, cost=None, lair_uses=None), voice.style)
        if limit.each:
            # Its options are only words, so nothing says how many boxes they need.
            yield Track(say(name), None, f"{note}; mark them in the block", counts="nothing")
        else:
            yield _boxes(name, limit.uses, note, limit.lair_uses)


def _of_spells(entry: Entry, spells: SpellList) -> Iterator[Track]:
    if spells.level and spells.slots:
        yield _boxes(f"Level {spells.level} Slots", spells.slots)
    elif spells.uses and spells.per not in _BRIEF_PERIODS:
        names = [each.name for each in spells_in(entry, spells)]
        for name in names if spells.each else [", ".join(names)]:
            yield _boxes(title_case(name), spells.uses, f"{spells.uses}/{spells.per.title()}")


def _boxes(label: str, uses: int, note: str = "", in_lair: int | None = None) -> Track:
    spares = max(0, (in_lair or 0) - uses)
    note += "; dashed in the lair" * bool(spares)
    return Track(say(label), uses, note, counts="uses", spares=spares)

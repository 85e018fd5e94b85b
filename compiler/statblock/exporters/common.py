"""The rows, values and tests that several mappings share."""

import json
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from operator import attrgetter

from statblock.exporters.portable import FieldView, Portable
from statblock.exporters.target import FieldMap, Getter, LeftOut, Written
from statblock.model.dice import format_dice
from statblock.model.english import fold
from statblock.model.monster import Monster
from statblock.model.part import Part
from statblock.model.prose import Paragraph, ParagraphKind, Prose, plain
from statblock.phrases.dice import ascii_signs
from statblock.phrases.entries import EntryView
from statblock.phrases.unrolled import has_unread_attack, has_unread_damage, has_unread_save
from statblock.rules.numbers import experience, modifier, proficiency_bonus
from statblock.rules.phases import every_phase
from statblock.wording import left_out
from statblock.wording.assembly import labelled
from statblock.wording.block import PrintedEntry
from statblock.wording.exports import flat_entries, named_entries
from statblock.wording.statistics import all_hit_dice, rating_of

REMAINS = ("dead", "lost parts", "scars")
BOSS_LINES = ("dies", "line", "role", "first phase", "phase")
"""The lines that no tool has a field for."""
IN_TRAITS = ("paragon", "called", "pronouns")
"""The fields that show only in the wording of entries."""

stored: Getter = attrgetter("stored")
has_sections: Getter = attrgetter("sections")


def _has_unplaced_damage(view: EntryView) -> bool:
    """Returns whether damage is unread. That of a miss or a later failure has a field to go by."""
    outcomes = {term.outcome for term in view.damage}
    is_placed = all(outcomes) and outcomes - {"hit", "failure", "success"}
    return has_unread_damage(view) and ("damage" in view.worded or not is_placed)


UNREAD = {
    left_out.AN_ATTACK: has_unread_attack,
    left_out.A_SAVE: has_unread_save,
    left_out.THE_DAMAGE: _has_unplaced_damage,
}


def _later_pictures(field: FieldView) -> Iterator[str]:
    phases = every_phase(field.monster)
    for index, phase in enumerate(phases[1:], 1):
        for name, what in (("image", left_out.PHASE_PICTURE), ("map", left_out.PHASE_MAP)):
            if getattr(phase, name) not in (None, *map(attrgetter(name), phases[:index])):
                yield what.format(phase=phase.phase)


def every_part(field: FieldView) -> Iterator[Part]:
    return (part for phase in every_phase(field.monster) for part in phase.parts)


def widths(monster: Portable) -> set[str]:
    """Returns those that its phases state."""
    return {each.width for each in every_phase(monster.monster) if each.width}


def _holding(kind: ParagraphKind) -> Getter:
    return lambda field: any(each.kind == kind for each in (*field.story, *field.secrets))


PINS_AND_LATER_PICTURES = (
    LeftOut((), _later_pictures, attrgetter("monster.phases")),
    LeftOut((), left_out.PINS, lambda field: any(part.pin for part in every_part(field))),
)
PICTURES = (
    LeftOut("image", left_out.PICTURE),
    LeftOut("map", left_out.MAP),
    *PINS_AND_LATER_PICTURES,
)
LORE_PICTURES = LeftOut((), left_out.LORE_PICTURES, _holding("picture"))
WIDTH = LeftOut("width", left_out.WIDTH, widths)
PAGE_LAYOUT = (WIDTH, LeftOut((), left_out.BREAKS, _holding("break")))
"""For a target that has no pages."""


def hit_points_without_a_number(in_words: str) -> LeftOut:
    """Reports the 0 that a tool is given where it needs a number."""
    return LeftOut(
        "hit points",
        lambda field: [left_out.NO_HIT_POINTS if field.stored.none else in_words],
        lambda field: field.stored.total is None,
    )


def keywords(
    name: str, key: str, known: Collection[str], item: Callable[[str], object] = str
) -> Written:
    """Maps a plain list to a field that takes only known words. Any other puts it in the notes."""

    def taken(field: FieldView) -> list[str]:
        words = (fold(plain(each.text)) for each in field.stored if not each.key)
        return list(dict.fromkeys(word for word in words if word in known))

    def says_more(field: FieldView) -> bool:
        return bool(field.quoted) or len(taken(field)) < len(field.stored)

    return Written(name, key, lambda field: list(map(item, taken(field))), says_more, optional=True)


def json_text(data: object, indent: int | str = 2) -> str:
    return json.dumps(data, indent=indent, ensure_ascii=False) + "\n"


def hit_dice(field: FieldView) -> str:
    roll = all_hit_dice(field.monster)
    return ascii_signs(format_dice(roll)) if roll else ""


def score(ability: str) -> Getter:
    return lambda field: field.stored[ability]


def initiative_beyond_dexterity(field: FieldView) -> int:
    """Returns the bonus for a tool that adds the Dexterity modifier itself."""
    stated = field.monster.initiative
    return stated.bonus - modifier(field.monster.abilities["dex"]) if stated else 0


def type_and_subtype(monster: Monster) -> tuple[str, str]:
    tagged = re.fullmatch(r"([^()]+) \(([^()]+)\)", monster.type)
    return (tagged[1], tagged[2]) if tagged else (monster.type, "")


def has_remarks(field: FieldView) -> bool:
    """Returns whether saves or skills are more than a bonus for each name."""
    return bool(field.quoted or field.monster.remarks.keys() & field.stored)


def odd_hit_points(field: FieldView) -> bool:
    """Returns whether they are more than a total and its dice."""
    return field.stored.total is None or bool(field.stored.note)


def odd_initiative(field: FieldView) -> bool:
    """Returns whether it says anything that does not follow from its bonus."""
    stated = field.monster.initiative
    return bool(field.quoted or (stated and (stated.note or stated.score != 10 + stated.bonus)))


def odd_challenge(field: FieldView) -> bool:
    """Returns whether it says anything that does not follow from its rating."""
    challenge, rating = field.monster.challenge, rating_of(field.monster)
    return (
        bool(field.quoted or challenge.note or challenge.lair_xp)
        or challenge.other_xp is not None
        or challenge.proficiency_bonus != proficiency_bonus(rating)
        or (rating is not None and challenge.xp != experience(rating))
    )


def challenge_losses(says_more: Getter, holds_lair_xp: Getter = lambda _: False) -> LeftOut:
    """Reports what a tool that works XP out from the rating gets wrong, or is not told at all."""

    def losses(field: FieldView) -> Iterator[str]:
        challenge, rating, is_noted = field.stored, rating_of(field.monster), says_more(field)
        if rating is None and challenge.xp:
            yield left_out.OWN_XP if is_noted else left_out.UNRATED_XP
        elif rating is not None and {challenge.xp, challenge.other_xp} - {experience(rating), None}:
            yield left_out.OWN_XP
        if challenge.lair_xp and not holds_lair_xp(field):
            yield left_out.LAIR_XP
        # Only in the 2014 style does it have a line of its own.
        if "proficiency" in field.monster.quoted and field.voice.modern and not is_noted:
            yield left_out.QUOTED_PROFICIENCY

    return LeftOut("challenge", losses)


def unread(message: str, tests: Mapping[str, Callable[[EntryView], bool]] = UNREAD) -> LeftOut:
    """Reports each entry that a test is true of. The test's key says what was not understood."""

    def losses(field: FieldView) -> Iterator[str]:
        for section in field.block.sections:
            for name, printed in named_entries(section, field.voice.style):
                view = printed.entry and EntryView(printed.entry)
                found = (what for what, test in tests.items() if view and test(view))
                yield from (message.format(what=what, entry=name) for what in found)

    return LeftOut((), losses, lambda _: True)


def notes(mapping: FieldMap, monster: Portable) -> Prose:
    """Returns the noted lines, initiative first, and the lore. Tags and secrets come after it."""
    lines = {field: Paragraph(labelled(line)) for field, line in mapping.noted(monster).items()}
    first, last = lines.pop("initiative", None), lines.pop("tags", None)
    return tuple(filter(None, (first, *lines.values(), *monster.story, last, *monster.secrets)))


def listed_entries(field: FieldView) -> Iterator[PrintedEntry]:
    """Yields the first kind's introduction and entries, and then the other kinds as traits."""
    for section in field.sections:
        yield from flat_entries(section, section.kind != field.names[0], field.voice.style)


def among_traits(field: FieldView) -> list[str]:
    return [left_out.SECTION_AMONG_TRAITS.format(heading=each.heading) for each in field.sections]

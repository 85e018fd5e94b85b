"""Says what is doubtful in a converted monster, whatever format it came from.

A doubt sends someone back to the book, so each check is narrow enough to be rare on a clean one.
"""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from statblock.diagnostics.suggest import shorten
from statblock.importers.record import DAMAGED_WORD, Record
from statblock.model.english import fold, listed, signed, title_case
from statblock.model.entry import Entry
from statblock.model.entry_kinds import LEGENDARY_SECTIONS, SECTION_HEADINGS, standard_section
from statblock.model.fields import STORED_FIELDS
from statblock.model.monster import Monster
from statblock.model.prose import plain, plain_prose
from statblock.phrases.attacks import find_attacks
from statblock.phrases.calls import attacks_missing
from statblock.phrases.dice import average
from statblock.phrases.entries import EntryView
from statblock.phrases.routines import is_multiattack
from statblock.phrases.shorthand import split_notes
from statblock.rules.numbers import modifier

KINDS = {
    "no-actions": "actions that may be missing",
    "missing-attack": "a Multiattack that names a missing attack",
    "run-together": "entries that may have run together",
    "label-in-value": "a label inside a value",
    "missing-line": "a line missing",
    "unfinished": "an entry that is empty or cut off",
    "characters": "lost letters or leftover codes",
    "misread": "something that may have been misread",
    "words": "a value kept as words",
    "unplaced": "text that has no place in a stat block",
    "number": "a number that does not add up",
    "assumed": "a reworded attack that needed a guess",
}
"""Each kind's name in the report and its words in the summary, the gravest first."""

_LABEL = re.compile(
    r"(?:Armou?r Class|Hit Points|\bAC|\bHP|Speed|Initiative|Challenge|\bCR|Proficiency Bonus)"
    r":? ?[-+]?[0-9]|Saving Throws\b|\bSkills\b|\bSenses\b|Languages\b|\bSTR DEX\b|\bActions\b|"
    r"(?:Damage |Condition )?(?:Immunities|Resistances|Vulnerabilities)\b"
)
_SHORT_LABELS = {"armor class": "ac", "hit points": "hp", "challenge": "cr"}
_OTHER_BLOCK = re.compile(r"Armou?r Class:? [0-9].{0,60}Hit Points:? [0-9]|\bSTR\W+DEX\W+CON\b")
_HEADINGS = "|".join(each for kind, each in SECTION_HEADINGS.items() if kind != "entry")
_NAME = r"(?!(?:It|The|He|She|They) )[A-Z][\w’'-]*(?: [\w’'-]+){0,3}"
_HEADING_OR_NAME = re.compile(
    rf"(?<=[.)] )(?:(?:{_HEADINGS}|{_HEADINGS.upper()})(?=$| [A-Z])"
    rf"|{_NAME} \((?:Recharge|[0-9]/Day|Costs [0-9])[^()]{{0,40}}\)(?=\. ?[A-Z]))"
)
_NAME_BEFORE = re.compile(rf"(?:^|[.)] )({_NAME})(?: \([^()]*\))?\. ?\Z", re.MULTILINE)
_CUT_OFF = re.compile(
    r"(?:[,(]|\w-|\b(?:the|an?|and|or|of|to|its|with|must|takes?|is|for|by|if|DC|DC [0-9]+|Hit:))\Z"
)
_LONG_WITHOUT_STOP = re.compile(r"(?:[a-z]+ ){3}[a-z]+\Z")
_BAD_CHARACTERS = re.compile(
    r"â€|Ã[\x80-\xbf]|\(cid:[0-9]|\{@\w|\[\[[/\w]|@UUID|\{\{|</\w+>|&[a-z]{2,6};"
)
_FIRST_POINT = re.compile(r"(?:^|[.:;]\s)[1a]\)")
# What these add to a passive score.
_ADVANTAGE = 5
_EXPERTISE_DIE = 3


class Doubt(Struct, frozen=True):
    kind: str
    """A key of `KINDS`."""
    text: str


def proofread(record: Record, monster: Monster) -> list[Doubt]:
    doubts = [Doubt("misread", each) for each in record.doubts]
    doubts += (Doubt("unplaced", each) for each in record.unplaced)
    for check in (_lines, _characters, _sections, _numbers):
        doubts += check(record, monster)
    # In print, among entries that end in full stops, one without has lost its end.
    stops = sum(each.text.endswith(".") for each in record.entries)
    needs_stop = _is_printed(record) and 2 * stops >= len(record.entries)
    for source, entry in zip(record.entries, monster.entries, strict=True):
        doubts += _run_together(entry)
        doubts += _unfinished(source.text, entry, needs_stop)
        doubts += _unpaired_bracket(source.text, entry)
    return list(dict.fromkeys(doubts))


def _is_printed(record: Record) -> bool:
    return bool(record.page) or record.where.startswith("line")


def _lines(record: Record, monster: Monster) -> Iterator[Doubt]:
    for field in ("name", "type", "alignment", *STORED_FIELDS):
        words = "" if field in ("source", "lore", "called") else record.line(field)
        own = (field, _SHORT_LABELS.get(field, field))
        if label := next(
            (each for each in _LABEL.finditer(words) if not fold(each[0]).startswith(own)), None
        ):
            yield Doubt(
                "label-in-value", f"'{label[0]}' stands in its {field}: {shorten(words, 80)}"
            )
    for field, words in monster.quoted.items():
        if field not in ("size", "type", "alignment"):
            yield Doubt("words", f"Nothing can be worked out from '{field}: {words}'.")
    if not record.armor_class.strip():
        yield Doubt(
            "missing-line", f"No armor class was found, so it has {monster.armor_class.value}."
        )
    if not record.speed.strip():
        yield Doubt("missing-line", "No speed was found.")
    # A summoned creature has a proficiency bonus in place of a rating.
    if not (record.challenge.strip() or record.proficiency):
        yield Doubt("missing-line", "No challenge rating was found.")


def _characters(record: Record, _: Monster) -> Iterator[Doubt]:
    texts = {
        f"Its {field}": record.line(field) for field in ("name", "type", "lore", *STORED_FIELDS)
    }
    texts |= {each.name or "An entry": f"{each.name} {each.text}" for each in record.entries}
    for place, text in (texts | record.introductions).items():
        if _BAD_CHARACTERS.search(text):
            words = shorten(", ".join(filter(_BAD_CHARACTERS.search, text.split())), 80)
            yield Doubt("characters", f"{place} has '{words}'. Retype it from the source.")
        for word in () if text.isascii() else DAMAGED_WORD.findall(text):
            where = listed(record.lost_letters.get(word, [])[:3]) or place.replace("Its ", "its ")
            yield Doubt(
                "characters", f"'{word}' has lost letters, often fi, fl or ff: see {where}."
            )


def _sections(record: Record, monster: Monster) -> Iterator[Doubt]:
    kinds = {entry.section for entry in monster.entries}
    rating = monster.challenge.rating
    if rating not in (None, "0") and kinds.isdisjoint(("action", "entry")):
        yield Doubt("no-actions", f"It has challenge {rating}, but no actions.")
    for section in monster.sections:
        kind = standard_section(section.heading)
        if kind in LEGENDARY_SECTIONS and kind not in kinds:
            yield Doubt("no-actions", f"It announces {kind}s, but lists none.")
        yield from _attack_in(
            plain_prose(section.introduction), f"the text under {section.heading}"
        )
    yield from _attack_in(plain_prose(monster.lore), "its lore")
    names = [entry.name for entry in monster.entries]
    for entry in monster.entries:
        if is_multiattack(entry.name) and not entry.multiattack:
            for name in attacks_missing(EntryView(entry), names):
                yield Doubt(
                    "missing-attack", f"{entry.name} names '{name}', but no entry has that name."
                )
    counts = Counter(
        (each.heading, fold(each.name), each.key) for each in record.entries if each.name
    )
    for (heading, name, _), count in counts.items():
        if count > 1:
            yield Doubt("run-together", f"'{title_case(name)}' is under {heading} {count} times.")


def _attack_in(text: str, place: str) -> Iterator[Doubt]:
    if any(attack.standard for attack in find_attacks(text)) or split_notes(text)[1]:
        yield Doubt("run-together", f"There is an attack in {place}.")


def _run_together(entry: Entry) -> Iterator[Doubt]:
    name = entry.name or "an entry"
    intro, prose = plain(entry.intro), plain_prose(entry.prose)
    hit = plain(entry.hit.words) if entry.hit else ""
    text = f"{hit}. {prose}" if hit else prose
    attacks = [each for each in find_attacks(text) if each.standard] if "ttack" in text else []
    leads = [text[max(0, each.start - 100) : each.start] for each in attacks]
    if entry.attack:
        leads.insert(0, intro)
    if leads and (len(leads) > 1 or is_multiattack(name) or _NAME_BEFORE.search(leads[0].strip())):
        named = _NAME_BEFORE.search(leads[-1].strip())
        yield Doubt(
            "run-together",
            f"{f'The attack {named[1]}' if named else 'An attack'} is inside {name}.",
        )
    elif leads and entry.section == "trait" and not leads[0]:
        yield Doubt("no-actions", f"The attack {name} is among its traits.")
    for inner, _ in split_notes(text)[1]:
        yield Doubt("run-together", f"The attack {inner} is inside {name}.")
    if found := _OTHER_BLOCK.search(text) or _HEADING_OR_NAME.search(text.replace("\n", "  ")):
        yield Doubt("run-together", f"'{shorten(found[0])}' is inside {name}.")


def _unfinished(words: str, entry: Entry, needs_stop: bool) -> Iterator[Doubt]:
    name, last = entry.name or "An entry", words.rpartition("\n")[2].rstrip(" *")[-60:]
    if not words.strip():
        yield Doubt("unfinished", f"{name} has no text.")
    elif not entry.spell_lists and (
        _CUT_OFF.search(last) or (needs_stop and _LONG_WITHOUT_STOP.search(last))
    ):
        yield Doubt("unfinished", f"{name} stops at '… {' '.join(last.split()[-4:])}'.")


def _unpaired_bracket(words: str, entry: Entry) -> Iterator[Doubt]:
    opened, closed = words.count("("), words.count(")")
    if opened > closed or (opened < closed and not _FIRST_POINT.search(words)):
        yield Doubt("characters", f"{entry.name or 'An entry'} has a bracket without its partner.")


def _numbers(record: Record, monster: Monster) -> Iterator[Doubt]:
    roll = monster.hit_points.roll
    if roll and roll.dice and abs(roll.average - (fair := average(roll.dice, roll.bonus))) > 1:
        yield Doubt("number", f"It has {roll.average:,} hit points, but its dice give {fair:,}.")
    wisdom = modifier(monster.abilities["wis"])
    perception = monster.skills.get("perception", wisdom)
    off = monster.passive_perception - 10 - perception
    explained = (0, _ADVANTAGE, -_ADVANTAGE, _EXPERTISE_DIE * (perception > wisdom))
    # Some games have a passive score and no skills. In print, the skills may have been lost.
    has_own_score = not (record.skills or _is_printed(record))
    if off not in explained and "skills" not in monster.quoted and not has_own_score:
        yield Doubt(
            "number",
            f"Its passive Perception is {monster.passive_perception}, "
            f"but a bonus of {signed(perception)} gives {10 + perception}.",
        )

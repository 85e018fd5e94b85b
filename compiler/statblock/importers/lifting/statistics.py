"""The candidates for the source of each line at the head of a block."""

import re
from collections.abc import Iterator

from msgspec import Struct

from statblock.importers.lifting.candidate import Candidate, field_rows, quoted, without_keys
from statblock.importers.lifting.facts import Facts
from statblock.importers.lifting.prose import escaped
from statblock.importers.record import Record
from statblock.model.english import NUMBER_WORDS, fold
from statblock.model.fields import DEFENSE_FIELDS, ITEM_LISTS, STORED_FIELDS
from statblock.model.monster import usual_short_name
from statblock.model.vocabulary import ABILITIES, ABILITY_SPELLINGS, SKILLS
from statblock.phrases.dice import DIE, average, read_roll, signed_number
from statblock.rules import numbers
from statblock.syntax.labels import MEMBER_KEYWORDS, keyword

_BONUS = re.compile(r"([^\W\d_][\w ]{1,30}?):? ?([-+−–] ?[0-9]{1,3})\b")
# The sign of the bonus may be doubled or lost, since the rules give it anyway.
_HIT_DICE = re.compile(rf"[0-9,]+ ?\(({DIE})(?:[-+−– ]{{1,5}}[0-9]+)?\)")
_BARE_DICE = re.compile(rf"[0-9,]+ ?\({DIE}\)")
_NO_HIT_POINTS = re.compile(r"none\b|[-–—](?!\s*[0-9])", re.IGNORECASE)
_PASSIVE = re.compile(r"(?:^|[,;] ?| )passive Perception:? ?([0-9]{1,3})", re.IGNORECASE)
_LAIR_XP_AFTER = re.compile(r"(?<=XP)\),? or ([0-9,]+) XP in (?:its )?lair")
_LEGENDARY_USES = re.compile(
    r"(?:can take|has) ([0-9]{1,2}|one|two|three|four|five) legendary actions?"
    r"(?: \(([0-9]) in lair\))?"
    r"|Uses:\W{0,3}([0-9]{1,2})(?: \(([0-9]{1,2}) in lair\))?",
    re.IGNORECASE | re.ASCII,
)


class Statistic(Struct, frozen=True):
    """A field, the words that its printed line must hold, and its candidates in order."""

    name: str
    source: str
    candidates: tuple[Candidate, ...]


def statistics(record: Record, facts: Facts) -> Iterator[Statistic]:
    """Yields the type line, and each other line that the record has."""
    skills, perception = _bonuses(record.skills, facts)
    # The value to try first, if there is one. An empty one leaves the field out.
    derived = {
        "armor class": _armor(record, facts),
        "initiative": _initiative(record, facts),
        "hit points": _hit_dice(record, facts),
        "speed": None,
        "saves": _bonuses(record.saves, facts)[0],
        "skills": skills,
        **dict.fromkeys((*DEFENSE_FIELDS, *ITEM_LISTS)),
        "senses": _senses(record, perception),
        "challenge": None if facts.rating is None else str(facts.rating),
    }
    yield _type_line(record)
    for name in (name for name in STORED_FIELDS if name in derived and name not in record.written):
        source = " ".join(record.line(name).split())
        if name == "challenge":
            source = _LAIR_XP_AFTER.sub(r", or \1 in lair)", source)
        says_none = name == "treasure" and fold(source) == "none"
        if name == "hit points" and _NO_HIT_POINTS.match(source):
            # Unquoted, this would mean that it dies only by what becomes of its parts.
            as_words = Candidate(tuple(field_rows(name, quoted(source))), "quoted")
            yield Statistic(name, source, (as_words,))
        elif name == "challenge" or says_none or fold(source) not in ("", "-", "--", "none"):
            yield _statistic(name, source or "none", derived[name], record.has_keys)


def _statistic(name: str, source: str, derived: str | None, has_keys: bool) -> Statistic:
    as_printed = escaped(source) if has_keys else without_keys(escaped(source))
    values = {
        "derived": derived,
        "stated": as_printed.replace(" # ", " \\# "),
        "noted": _as_number_and_note(as_printed),
        "quoted": quoted(source),
    }
    candidates = (
        Candidate(tuple(field_rows(name, value)) if value else (), kind)
        for kind, value in values.items()
        if value is not None
    )
    return Statistic(name, source, tuple(candidates))


def plain_fields(record: Record, facts: Facts) -> dict[str, tuple[str, ...]]:
    """Returns the rows of the fields that can be written in only one way."""
    scores = ", ".join(f"{ability} {record.abilities[ability]}" for ability in ABILITIES)
    tags, scars = (
        [re.sub(r"[,;\[\]()\\]", r"\\\g<0>", label.strip()) for label in labels]
        for labels in (record.tags, record.scars)
    )
    is_implied = facts.proficiency == facts.usual_proficiency and (facts.rating or 0) <= 30
    proficiency = "" if is_implied else f"+{facts.proficiency}"
    if record.proficiency and not re.fullmatch(r"\+?[0-9]{1,2}", record.proficiency):
        proficiency = quoted(record.proficiency)
    fields = {
        "called": "" if facts.called == usual_short_name(record.name) else facts.called,
        "paragon": record.paragon,
        "abilities": scores,
        "proficiency": proficiency,
        "damage threshold": record.damage_threshold,
        "role": record.role,
        "scars": ", ".join(scars),
        "legendary uses": _legendary_uses(record),
        "source": quoted(record.source) if record.source[:1] in tuple('"“”') else record.source,
        "tags": ", ".join(dict.fromkeys(filter(None, tags))),
    }
    values = {name: [value] for name, value in fields.items() if value.strip()}
    values["line"] = [
        f"{label}: {without_keys(escaped(words))}".replace(" # ", " \\# ")
        for label, words in record.own_lines.items()
    ]
    return {
        name: tuple(row for value in each for row in field_rows(name, value))
        for name, each in (values | record.written).items()
    }


def _as_number_and_note(value: str) -> str | None:
    """Keeps the leading number a number, when the parentheses after it cannot be read."""
    return re.sub(r"[()]", r"\\\g<0>", value) if re.match(r"[0-9]+ \(", value) else None


def _type_line(record: Record) -> Statistic:
    pieces = {"size": record.size, "type": record.type, "alignment": record.alignment}
    pieces = {name: " ".join(value.split()) for name, value in pieces.items() if value.strip()}
    words = f"{pieces.get('size', '')} {pieces.get('type', '')}".strip()
    words = ", ".join(filter(None, (words, pieces.get("alignment"))))
    apart = [row for name, value in pieces.items() for row in field_rows(name, quoted(value))]
    # A size such as "action" would begin an entry.
    fits = "size" in pieces and ":" not in words and not keyword(words, MEMBER_KEYWORDS)
    one_line = [Candidate((words,), "stated")] if fits else []
    return Statistic("type line", words, (*one_line, Candidate(tuple(apart), "stated")))


def _armor(record: Record, facts: Facts) -> str | None:
    if record.armor_class.strip() == str(10 + facts.modifiers["dex"]):
        return ""
    worn = re.fullmatch(r"[0-9]+ ?\(([^()]+)\)", record.armor_class.strip())
    return worn[1].lower() if worn and all(map(numbers.armor_named, worn[1].split(","))) else None


def _hit_dice(record: Record, facts: Facts) -> str | None:
    bare = _BARE_DICE.match(record.hit_points)
    if bare and (roll := read_roll(bare[0])):
        from_constitution = roll.dice[0].count * facts.modifiers["con"]
        if roll.stated not in (average(roll.dice), average(roll.dice, from_constitution)):
            # Constitution would be added to these dice, and the source does not have it.
            return f"{bare[0][:-1]} + 0){escaped(record.hit_points[bare.end() :])}"
    dice = _HIT_DICE.fullmatch(record.hit_points)
    return dice[1] if dice else None


def _initiative(record: Record, facts: Facts) -> str | None:
    bonus = re.match(r"[-+−–]?[0-9]{1,2}\b", record.initiative)
    if bonus is None:
        return None
    training = signed_number(bonus[0]) - facts.modifiers["dex"]
    words = {facts.proficiency: "proficient", 2 * facts.proficiency: "expertise", 0: ""}
    return words.get(training)


def _bonuses(source: str, facts: Facts) -> tuple[str, int]:
    """Returns the list without the numbers that the rules give, and the Perception bonus."""
    perception = facts.modifiers["wis"]

    def derive(match: re.Match[str]) -> str:
        nonlocal perception
        name, bonus = fold(match[1]), signed_number(match[2])
        perception = bonus if name == "perception" else perception
        ability = SKILLS.get(name) or ABILITY_SPELLINGS.get(name)
        training = bonus - facts.modifiers[ability] if ability else None
        if training == facts.proficiency:
            return name
        if training == 2 * facts.proficiency and name in SKILLS:
            return f"{name} (expertise)"
        return match[0]

    # Odd pieces are in parentheses, where a number is part of a note.
    pieces = re.split(r"(\([^()]*\))", escaped(source))
    derived = "".join(
        each if index % 2 else _BONUS.sub(derive, each) for index, each in enumerate(pieces)
    )
    # After a stated number the language takes "(expertise)" for its own word, and drops it.
    return re.sub(r"(?i)(?<=[0-9)] )\((expertise)\)", r"\\(\1\\)", derived), perception


def _senses(record: Record, perception: int) -> str | None:
    passive = _PASSIVE.search(record.senses)
    if passive is None or int(passive[1]) != 10 + perception:
        return None
    before, after = record.senses[: passive.start()], record.senses[passive.end() :]
    return None if after.strip(" ,;.") else escaped(before).strip(" ,;")


def _legendary_uses(record: Record) -> str:
    said = _LEGENDARY_USES.search(" ".join(record.introductions.values()))
    uses = record.legendary_uses.strip()
    if not re.fullmatch(r"[1-9][0-9]?( \([1-9][0-9]? in lair\))?", uses, re.IGNORECASE):
        uses = ""
    if said and not uses:
        number, in_lair = (said[1] or said[3]).lower(), said[2] or said[4]
        uses = str(NUMBER_WORDS.index(number)) if number.isalpha() else number
        uses += f" ({in_lair} in lair)" if in_lair else ""
    return "" if uses in ("0", "3") else uses

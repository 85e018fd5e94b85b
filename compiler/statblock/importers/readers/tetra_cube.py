"""Tetra-cube's .monster files: the state of its form, from which the block is worked out."""

import re
from collections.abc import Collection, Iterable, Iterator
from operator import itemgetter
from typing import Any

from statblock.diagnostics.suggest import choices, shorten
from statblock.importers.document import (
    NOT_IN_OTHER_TOOLS,
    Document,
    Reader,
    Result,
    UnreadableError,
    capped,
    each_record,
)
from statblock.importers.loose.lines import plus, rolled, senses, speeds
from statblock.importers.loose.values import as_list, joined, rating_of, scores, whole_number
from statblock.importers.markup import from_markdown
from statblock.importers.readers.shapes import checked, each
from statblock.importers.readers.srd_json import without_text
from statblock.importers.record import Record, RecordEntry
from statblock.model.english import listed, plural, title_case
from statblock.model.entry_kinds import LAIR_SECTIONS, SECTION_HEADINGS, SectionKind
from statblock.model.vocabulary import ABILITIES, ABILITY_SPELLINGS, ARMOR, SENSES, SKILLS, SPEEDS
from statblock.rules import numbers

_CANNOT_HOLD = (
    *NOT_IN_OTHER_TOOLS,
    "initiative",
    "gear",
    "habitat",
    "treasure",
    "line",
    "source",
    "tags",
    "entry",
)
# The list, its section, the switch that shows it, and the field that introduces it.
_SECTIONS: tuple[tuple[str, SectionKind, str, str], ...] = (
    ("abilities", "trait", "", ""),
    ("actions", "action", "", ""),
    ("bonusActions", "bonus action", "", ""),
    ("reactions", "reaction", "", ""),
    ("legendaries", "legendary action", "isLegendary", "legendariesDescription"),
    ("mythics", "mythic action", "isMythic", "mythicDescription"),
    ("lairs", "lair action", "isLair", "lairDescription"),
    ("regionals", "regional effect", "isRegional", "regionalDescription"),
)
_FORM = {
    # The preset loader leaves some text wrapped in a list.
    **each([str], "name", "shortName", "pluralName", "size", "type", "tag", "alignment", "cr"),
    **each([str], "armorName", "otherArmorDesc", "hpText", "speedDesc", "customCr"),
    **each(str, *(f"{ability}Points" for ability in ABILITIES)),
    **each(float, "hitDice", "shieldBonus", "natArmorBonus", "customProf", "telepathy", *SENSES),
    **each(float, "speed", *(f"{mode}Speed" for mode in SPEEDS)),
    **each(bool, "customHP", "customSpeed", "hover", "blind"),
    **each([(str, each(str, "name", "desc"))], *(key for key, *_ in _SECTIONS)),
    **each(bool, *(switch for _, _, switch, _ in _SECTIONS if switch)),
    **each(str, *(opening + end for *_, opening in _SECTIONS if opening for end in ("", "End"))),
    **each([(str, {"name!": str})], "sthrows", "conditions"),
    **each([each(str, "name!", "type!")], "damagetypes", "specialdamage"),
    "skills": [(str, each(str, "name!", "stat", "note"))],
    "languages": [(str, {"name!": str, "speaks": bool})],
    "understandsBut": [str],
}
_SHORTHAND = re.compile(r"\[([^\[\]]{1,40})\]")
_SUM = re.compile(
    r"(str|dex|con|int|wis|cha)? ?(?:(atk|save)|(\d{0,4})d(\d{1,4}))? ?(?:([+-]) ?(\d{1,4}))?"
)


def _recognizes(document: Document) -> bool:
    return '"strPoints"' in document.text and document.json is not None


def _read(document: Document) -> Iterator[Result]:
    if document.json is None:
        raise UnreadableError("It is not a file that Tetra-cube saved. Save the block again.")
    forms = as_list(document.json)
    return each_record(forms, lambda form, where: _Form(form).record(where), itemgetter("name"))


class _Form:
    def __init__(self, stored: Any) -> None:
        self.fields = fields = checked(stored, _FORM)
        short_name = self.text("shortName") or self.text("name").lower()
        self.called = {"mon": short_name, "mons": self.text("pluralName") or plural(short_name)}
        self.expand = capped(self.expansion)
        self.scores = scores({ability: fields.get(f"{ability}Points") for ability in ABILITIES})
        if missing := [ability for ability in ABILITIES if ability not in self.scores]:
            raise UnreadableError(f'It has no "{missing[0]}Points". Fill in that score.')
        self.proficiency = numbers.proficiency_bonus(rating_of(self.text("cr")))
        if self.text("cr") == "*":
            self.proficiency = self.number("customProf", 2)

    def record(self, where: str) -> Record:
        if not self.text("name"):
            raise UnreadableError("It has no name. Give it one and save it again.")
        has_own_rating = self.text("cr") == "*"
        tag = self.text("tag")
        saves = {_one_of(ABILITIES, name[:3], "sthrows") for name in _names(self.rows("sthrows"))}
        record = Record(
            where=where,
            name=self.text("name"),
            size=self.text("size").capitalize(),
            type=joined([self.text("type"), tag and f"({tag})"], " "),
            alignment=self.text("alignment"),
            armor_class=self.armor_class(),
            hit_points=self.hit_points(),
            speed=self.speed(),
            abilities=self.scores,
            saves=joined(
                f"{ability.title()} {plus(self.modifier(ability) + self.proficiency)}"
                for ability in ABILITIES
                if ability in saves
            ),
            skills=joined(f"{title_case(name)} {plus(n)}" for name, n in self.skills().items()),
            vulnerabilities=self.damage("v"),
            resistances=self.damage("r"),
            immunities=self.damage("i"),
            condition_immunities=joined(_names(self.rows("conditions"))),
            senses=self.senses(),
            languages=self.languages(),
            challenge=self.text("customCr" if has_own_rating else "cr"),
            proficiency=plus(self.proficiency) if has_own_rating else "",
        )
        for section in _SECTIONS:
            self.add_section(record, *section)
        return record

    def text(self, key: str) -> str:
        """Returns a box's text on one line, without emphasis."""
        text = joined(self.fields.get(key, ()))
        return text if text == "*" else from_markdown(text).replace("*", "").replace("\n", " ")

    def number(self, key: str, default: int = 0) -> int:
        number = whole_number(value := self.fields.get(key, default))
        if number is None:
            raise UnreadableError(f'Its "{key}" holds {value}, where a whole number should be.')
        return number

    def rows(self, key: str) -> list[dict[str, Any]]:
        rows = self.fields.get(key, ())
        return [{"name": row} if isinstance(row, str) else row for row in rows]

    def modifier(self, ability: str) -> int:
        return numbers.modifier(self.scores[ABILITY_SPELLINGS[ability]])

    def armor_class(self) -> str:
        name = self.text("armorName").lower()
        if name == "other":
            return self.text("otherArmorDesc")
        shield = self.number("shieldBonus")
        armor = numbers.armor_named(name)
        if armor not in ARMOR and name not in ("", "natural armor", "mage armor"):
            raise UnreadableError(
                f'Its armor, "{shorten(name)}", is not one that Tetra-cube offers.'
            )
        armor = armor or "unarmored"
        total = ARMOR[armor][0] + numbers.dexterity_in_armor(armor, self.modifier("dex"))
        total += shield + (self.number("natArmorBonus") if name == "natural armor" else 0)
        notes = ["" if name in ("none", "mage armor") else name, "shield" if shield else ""]
        note = joined([*notes, f"{total + 3} with mage armor" if name == "mage armor" else ""])
        return f"{total} ({note})" if note else str(total)

    def hit_points(self) -> str:
        if self.fields.get("customHP"):
            return self.text("hpText")
        count = self.number("hitDice")
        faces = numbers.HIT_DIE[_one_of(numbers.HIT_DIE, self.text("size"), "size")]
        return rolled([(count, faces)], count * self.modifier("con")) if count else ""

    def speed(self) -> str:
        if self.fields.get("customSpeed"):
            return self.text("speedDesc")
        feet = {mode: self.number(f"{mode}Speed") for mode in SPEEDS[1:]}
        hovers = feet["fly"] and self.fields.get("hover")
        return speeds({"walk": self.number("speed"), **feet, "hover": hovers})

    def skills(self) -> dict[str, int]:
        bonuses = {}
        for row in self.rows("skills"):
            name = row["name"].lower()
            times = 2 if "ex" in row.get("note", "") else 1
            stat = row.get("stat") or SKILLS[_one_of(SKILLS, name, "skills")]
            ability = _one_of(ABILITY_SPELLINGS, stat, "skills.stat")
            bonuses[name] = self.modifier(ability) + times * self.proficiency
        return bonuses

    def damage(self, kind: str) -> str:
        plain, special = (
            _names(
                row for row in self.rows(key) if _one_of("vri", row["type"], f"{key}.type") == kind
            )
            for key in ("damagetypes", "specialdamage")
        )
        return joined([joined(plain), *special], "; ")

    def senses(self) -> str:
        ranges: dict[str, object] = {sense: self.number(sense) for sense in SENSES}
        if ranges["blindsight"] and self.fields.get("blind"):
            ranges["blindsight"] = f"{ranges['blindsight']} ft. (blind beyond this radius)"
        return senses(ranges, 10 + self.skills().get("perception", self.modifier("wis")))

    def languages(self) -> str:
        rows = self.rows("languages")
        spoken = joined(_names(row for row in rows if row.get("speaks", True)))
        if understood := _names(row for row in rows if not row.get("speaks", True)):
            but = self.text("understandsBut")
            clause = joined([f"understands {listed(understood)}", but], " but ")
            spoken = joined([spoken, clause], "; ")
        telepathy = self.number("telepathy")
        return joined([spoken, f"telepathy {telepathy} ft." if telepathy else ""])

    def add_section(
        self, record: Record, key: str, section: SectionKind, switch: str, opening: str
    ) -> None:
        heading = SECTION_HEADINGS[section]
        entries = [
            RecordEntry(
                section,
                self.prose(row.get("name")).replace("*", "").removesuffix("."),
                self.prose(row.get("desc")),
            )
            for row in self.rows(key)
        ]
        record.unplaced += without_text(self.rows(key))
        if switch and not self.fields.get(switch):
            record.remarks += [f"{heading}, switched off: {e.name}. {e.text}" for e in entries]
            return
        for entry in entries:
            if entry.name or section in LAIR_SECTIONS:
                record.entries.append(entry)
            elif entry.text:
                record.unplaced.append(f"{heading}, without a name: {entry.text}")
        # The form fills in an introduction for every section, wanted or not.
        if entries and opening:
            around = (self.prose(self.fields.get(name)) for name in (opening, f"{opening}End"))
            if introduction := joined(around, "\n"):
                record.introductions[heading] = introduction

    def prose(self, text: str | None) -> str:
        # A leading ">" asks for a hanging indent, as spell lists have.
        text = re.sub(r"(?m)^ ?> ?(?:\* )?", "", text or "")
        text = _SHORTHAND.sub(self.expand, text)
        return from_markdown("\n".join(map(_italics, text.split("\n"))))

    def expansion(self, match: re.Match[str]) -> str:
        """Works out [MON], [STR ATK], [WIS SAVE], [DEX 2D6 + 1] and the like."""
        code = " ".join(match[1].lower().split())
        if code in self.called:
            return self.called[code]
        found = _SUM.fullmatch(code)
        if not found or not (found[1] or found[4]):
            return match[0]
        ability, kind, count, faces, sign, extra = found.groups()
        bonus = (self.modifier(ability) if ability else 0) + (int(sign + extra) if sign else 0)
        if faces:
            return rolled([(int(count or 1), int(faces))], bonus)
        if kind == "save":
            return str(numbers.save_dc(bonus, self.proficiency))
        return plus(bonus + (self.proficiency if kind else 0))


def _italics(line: str) -> str:
    """Turns underscores into stars. They pair up even around a space, and some are unpaired."""
    if "_" not in line or "**" in line or line.count("__") > 1:
        return line
    pieces = re.sub(r"(?<=\w)\*(?=[,_]|$)", r"\\*", line).split("_")
    for index in range(1, len(pieces) - 1, 2):
        if words := pieces[index].strip():
            pieces[index] = pieces[index].replace(words, f"*{words}*", 1)
    return "".join(pieces)


def _one_of(known: Collection[str], word: str, key: str) -> str:
    for option in known:
        if option.lower() == word.lower():
            return option
    raise UnreadableError(f'Its "{key}" holds "{shorten(word)}". Write one of {choices(known)}.')


def _names(rows: Iterable[dict[str, Any]]) -> list[str]:
    return [from_markdown(row["name"]).replace("*", "") for row in rows]


READER = Reader(_recognizes, _read, _CANNOT_HOLD)

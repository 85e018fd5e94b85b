"""One row's cells as a record. A cell that holds the whole block supplies what others lack."""

import re
from pathlib import Path

from statblock.importers.document import Document, UnreadableError
from statblock.importers.loose import values
from statblock.importers.loose.entries import EntryPlacer
from statblock.importers.loose.head import is_own_label, place_line
from statblock.importers.loose.names import name_as_shown
from statblock.importers.loose.notes import keep_leftovers
from statblock.importers.loose.perception import place_perception
from statblock.importers.loose.stored import without_placeholders
from statblock.importers.loose.values import joined, scores, whole_number, with_note
from statblock.importers.readers.spreadsheet.cells import (
    bonus,
    challenge,
    count,
    entries_in,
    refuse_failed_formula,
    spelled_out,
)
from statblock.importers.readers.spreadsheet.columns import Column
from statblock.importers.record import Record
from statblock.model.english import fold, title_case
from statblock.model.entry_kinds import LAIR_SECTIONS, standard_section
from statblock.model.fields import DEFENSE_FIELDS, ITEM_LISTS, STORED_FIELDS
from statblock.model.vocabulary import ABILITIES, SENSES, SKILLS, SPEEDS
from statblock.resolve.sources import MemorySources
from statblock.rules.numbers import modifier

Cell = tuple[Column, str]

_YES = ("yes", "y", "true", "x", "1", "✓")
_NO = ("no", "n", "false", "0", "none")
_ALIGNMENTS = {
    **{
        f"{order[0]}{morals[0]}": f"{order} {morals}"
        for order in ("lawful", "neutral", "chaotic")
        for morals in ("good", "neutral", "evil")
    },
    **dict.fromkeys(("n", "nn", "tn"), "neutral"),
    "u": "unaligned",
}


class _Fields:
    """Hands out a row's cells, and remembers those that nothing asked for."""

    def __init__(self, cells: list[Cell]) -> None:
        self.left: dict[str, list[Cell]] = {}
        for column, text in cells:
            if column.field not in ("", "bookkeeping"):
                refuse_failed_formula(column.title, text)
            if column.field not in ("", "name") and not standard_section(column.field):
                text = spelled_out(column.field, text)
            if column.field and not without_placeholders({column.field: text}):
                continue
            for field in {column.field, column.plain_list or column.field}:
                self.left.setdefault(field, []).append((column, re.sub("^'(?==)", "", text)))

    def every(self, field: str) -> list[str]:
        return [text for _, text in self.left.pop(field, [])]

    def one(self, field: str) -> str:
        return values.one_line(self.fullest(field))

    def fullest(self, field: str) -> str:
        """Takes the field's longest cell. Any other that it does not repeat is left over."""
        cells = self.left.pop(field, [])
        best = max((text for _, text in cells), key=lambda text: len(count(text)), default="")
        said = f" {count(best)} "
        self.left[field] = [cell for cell in cells if f" {count(cell[1])} " not in said]
        return best

    def listed(self, field: str) -> str:
        lines = (line for text in self.every(field) for line in values.prose(text).split("\n"))
        text = ""
        for line in dict.fromkeys(values.one_line(line.removeprefix("- ")) for line in lines):
            text += line if not text else f" {line}" if text[-1] in ",;" else f", {line}"
        return text


def convert(cells: list[Cell], where: str) -> Record:
    fields = _Fields(cells)
    size, kind, alignment = values.split_type_line(fields.one("type"))
    alignment = fields.one("alignment") or alignment
    subtype = fields.listed("subtype")
    perception = fields.one("perception")
    record = Record(
        where=where,
        name=name_as_shown(fields.fullest("name")),
        size=values.size(fields.one("size")) or size,
        type=values.with_new_note(kind, subtype),
        alignment=_ALIGNMENTS.get(alignment.lower(), alignment),
        armor_class=_with_detail(count(fields.one("armor_class")), count(fields.one("armor"))),
        initiative=bonus(fields.one("initiative")),
        hit_points=_with_detail(count(fields.one("hit_points")), fields.one("hit_dice")),
        speed=_speed(fields),
        skills=_skills(fields),
        senses=_senses(fields),
        challenge=_challenge(fields),
        proficiency=bonus(fields.one("proficiency")),
        legendary_uses=count(fields.one("legendary_uses")),
        lore=values.prose("\n".join(fields.every("lore"))),
        source=_source(fields),
        tags=[tag for each in re.split("[,;]", fields.listed("tags")) if (tag := each.strip())],
    )
    if not record.name:
        raise UnreadableError("It has no name. Fill in its Name cell.")
    for field in (*DEFENSE_FIELDS, *ITEM_LISTS):
        record.set_line(field, fields.listed(field))
    _add_head_lines(record, fields)
    _add_abilities(record, fields)
    place_perception(record, perception if perception.isdigit() else bonus(perception))
    _add_entries(record, fields)
    for text in fields.every("full_text"):
        _complete_from_text(record, text)
    fields.every("bookkeeping")
    left = (cell for cells in fields.left.values() for cell in cells)
    keep_leftovers(record, (f"{column.title}: {values.one_line(text)}" for column, text in left))
    return record


def _with_detail(value: str, detail: str) -> str:
    if values.says(value, detail):
        return value
    if detail.startswith(f"{value} ("):
        return detail
    return f"{value[:-1]}, {detail})" if value.endswith(")") else with_note(value, detail)


def _in_feet(text: str) -> str:
    return f"{count(text)} ft." if count(text).isdigit() else text


def _speed(fields: _Fields) -> str:
    speed = _in_feet(re.sub(r"(?i)^speed:? ", "", fields.listed("speed")))
    hover = fields.one("hover")
    for mode in SPEEDS:
        text = fields.one(mode)
        if not text or (text.lower() in _NO and (mode != "walk" or speed)):
            continue
        if not text[0].isdigit():
            fields.left[mode].append((Column(title_case(mode)), text))
        elif mode == "walk":
            speed = (
                speed if speed.startswith(f"{count(text)} ") else joined((_in_feet(text), speed))
            )
        elif (said := f"{mode} {_in_feet(text)}") not in speed.lower():
            hovers = mode == "fly" and hover.lower() in _YES
            speed = joined((speed, f"{said} (hover)" if hovers else said))
    if hover and hover.lower() not in _NO and "hover" not in speed.lower():
        fields.left["hover"].append((Column("Hover"), hover))
    return speed


def _senses(fields: _Fields) -> str:
    senses = fields.listed("senses")
    ranges = {sense: fields.one(sense) for sense in SENSES}
    own_columns = [
        sense if text.lower() in _YES else f"{sense} {_in_feet(text)}"
        for sense, text in ranges.items()
        if text and text.lower() not in _NO
    ]
    own_columns = [each for each in own_columns if each not in senses.lower()]
    passive = count(fields.one("passive"))
    return values.with_passive_perception(joined((*own_columns, senses)), passive)


def _skills(fields: _Fields) -> str:
    skills = values.bonus_list(fields.listed("skills"))
    own_columns = (
        f"{title_case(skill)} {bonus(text)}" for skill in SKILLS if (text := fields.one(skill))
    )
    return joined((skills, *(each for each in own_columns if each not in skills)))


def _challenge(fields: _Fields) -> str:
    rating = challenge(fields.one("challenge"))
    if not rating or "(" in rating:
        return rating
    points = count(fields.one("xp").upper().removesuffix("XP").strip())
    number = whole_number(points)
    return with_note(rating, points if number is None else f"{number:,} XP")


def _source(fields: _Fields) -> str:
    page = count(fields.one("page"))
    book = joined((fields.listed("source"), f"page {page}" if page.isdigit() else page))
    return joined((book, fields.listed("credit")), "; ")


def _add_head_lines(record: Record, fields: _Fields) -> None:
    threshold = count(fields.one("damage_threshold"))
    if threshold.lower() not in ("", *_NO):
        keep_leftovers(record, [f"Damage threshold: {threshold}"])
    for line in filter(None, re.split(r"; (?=[A-Z][^:;]{0,30}: )", fields.one("own_lines"))):
        label, _, words = line.partition(": ")
        if not (words and is_own_label(label) and place_line(record, label, words)):
            record.unplaced.append(line)


def _add_abilities(record: Record, fields: _Fields) -> None:
    record.abilities = scores({ability: fields.one(ability) for ability in ABILITIES})
    saves = [values.save_list(fields.listed("saves"))]
    for ability, word in ABILITIES.items():
        bare = modifier(record.abilities[ability]) if ability in record.abilities else None
        stated = bonus(fields.one(f"{ability} modifier"))
        if stated and (bare is None or whole_number(stated) != bare):
            record.unplaced.append(f"{word} modifier: {stated}")
        save = bonus(fields.one(f"{ability} save"))
        said = f"{ability.capitalize()} {save}"
        if save and whole_number(save) is None:
            record.unplaced.append(f"{word} save: {save}")
        elif save and whole_number(save) != bare and said not in saves[0]:
            saves.append(said)
    record.saves = joined(saves)


def _add_entries(record: Record, fields: _Fields) -> None:
    placer = EntryPlacer(record)
    placer.add("legendary action", "", "\n".join(fields.every("legendary_introduction")))
    for field in list(fields.left):
        if not (section := standard_section(field)):
            continue
        awaits_text = False
        for column, text in fields.left.pop(field):
            if column.names_entry:
                placer.add(section, text, "")
            elif awaits_text and record.entries:
                record.entries[-1].text = values.prose(text)
            elif text.lower() in (*_YES, field.split()[0]) or text.isdigit():
                record.unplaced.append(f"{column.title}: {text}")
            elif text.lower() not in _NO:
                for name, body in entries_in(text, named=section not in LAIR_SECTIONS):
                    placer.add(section, name, body)
            awaits_text = column.names_entry


def _complete_from_text(record: Record, text: str) -> None:
    """Fills the record's gaps. Where the two disagree the column wins, and the text is reported."""
    block = _read_block(text)
    if block is None:
        record.unplaced.append(f"Stat block: {' '.join(values.prose(text).split())}")
        return
    for field in STORED_FIELDS:
        own, printed = record.line(field), block.line(field)
        if field == "source" or not printed:
            continue
        if _says_all_of(printed, own):
            record.set_line(field, printed)
        elif not _says_all_of(own, printed):
            record.unplaced.append(f"In the stat block's text, {field}: {printed}")
    for ability, score in block.abilities.items():
        if record.abilities.setdefault(ability, score) != score:
            record.unplaced.append(f"In the stat block's text, {ABILITIES[ability]}: {score}")
    _merge_entries(record, block)
    record.introductions = block.introductions | record.introductions
    if block.lore not in record.lore:
        record.lore = joined((record.lore, block.lore), "\n")
    record.source = record.source or block.source
    for label, words in block.own_lines.items():
        if not place_line(record, label, words):
            record.unplaced.append(f"In the stat block's text, {label}: {words}")
    record.tags = list(dict.fromkeys(record.tags + block.tags))
    record.unplaced += block.unplaced


def _read_block(text: str) -> Record | None:
    from statblock.importers.readers import markdown
    from statblock.importers.readers import text as pasted

    document = Document(Path("cell"), text.encode(), MemorySources({}))
    try:
        reader = markdown.READER if markdown.READER.recognizes(document) else pasted.READER
        blocks = list(reader.read(document))
    except UnreadableError:
        return None
    return blocks[0] if len(blocks) == 1 and isinstance(blocks[0], Record) else None


def _says_all_of(whole: str, part: str) -> bool:
    """Whether it opens with the same words, and so adds only detail."""
    words = _words(part)
    return _words(whole)[: len(words)] == words


def _words(text: str) -> list[str]:
    return re.findall(r"-?[\w/]+", fold(text))


def _merge_entries(record: Record, block: Record) -> None:
    own = {(entry.section, fold(entry.name or entry.text)): entry for entry in record.entries}
    for entry in block.entries:
        twin = own.get((entry.section, fold(entry.name or entry.text)))
        if twin is None:
            record.entries.append(entry)
        elif _says_all_of(entry.text, twin.text):
            twin.text = entry.text
        elif not _says_all_of(twin.text, entry.text):
            record.unplaced.append(f"In the stat block's text, {entry.name}: {entry.text}")

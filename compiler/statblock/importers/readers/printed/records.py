"""Turns each stat block among a document's lines into a record, with the lore around it."""

import re
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from statblock.importers.document import Result
from statblock.importers.loose.head import place_line
from statblock.importers.markup import plain_words
from statblock.importers.readers.printed.abilities import misfit_modifiers, read_grid
from statblock.importers.readers.printed.blocks import Block, find_blocks, is_object
from statblock.importers.readers.printed.body import Body
from statblock.importers.readers.printed.entries import Entries
from statblock.importers.readers.printed.gaps import floating_lore, start_of_next
from statblock.importers.readers.printed.languages import before_foreign_block, foreign_failure
from statblock.importers.readers.printed.layout import Line, Locate, Paragraph, Place
from statblock.importers.readers.printed.lore import Lore
from statblock.importers.readers.printed.names import is_title
from statblock.importers.readers.printed.ratings import set_rating, take_last_rating
from statblock.importers.readers.printed.repairs import repaired
from statblock.importers.readers.printed.statistics import OWN_LINE
from statblock.importers.readers.printed.subject import Subject
from statblock.importers.record import DAMAGED_WORD, BrokenRecord, Record
from statblock.model.english import listed, title_case
from statblock.model.entry_kinds import SECTION_HEADINGS
from statblock.model.vocabulary import ABILITIES
from statblock.phrases.attacks import opens_with_attack

_TOUCHING_BRACKET = re.compile(r"(?<=\d)(?=\()|(?<=\d)(?=ft\b)")
_PLACEHOLDER_NAME = re.compile(
    r"(?:your )?(?:(?:monster|creature|npc|character)(?:['’]s)? )?name(?: (?:goes )?here)?"
    r"|name of (?:the )?(?:monster|creature)|[\[<{].*\bname\b.*[]>}]",
    re.IGNORECASE,
)
_CHOICE = re.compile(r"\b(?:options below|following (?:actions|options))\b")
_NEEDS_NO_ACTION = ("Picture:", "Comment:", "Running head:", "Front matter:")
_FEWEST_WORDS_OF_LORE = 6

_Paragraphs = Callable[[Sequence[Line], str], list[Paragraph]]


class _Draft(Struct):
    """A block that has been read, without the prose around it."""

    record: Record
    entries: Entries
    box: int
    after: Sequence[Paragraph]


def read_records(
    lines: Sequence[Line],
    paragraphs: _Paragraphs,
    source: str,
    asides: Sequence[Line] = (),
    locate: Locate = Place,
    file_name: str = "",
) -> Iterator[Result]:
    """Yields a record for each block. `asides`, such as comments, are reported and not read.

    `paragraphs` joins the lines of prose around the monster whose name it is given. A file's only
    block, if it has no name, takes `file_name`.
    """
    lines = repaired(lines)
    yield from foreign_failure(lines, locate)
    blocks = find_blocks(lines)
    if not blocks:
        return
    is_note = len(blocks) == 1 and bool(file_name) and _lacks_name(blocks[0], lines)
    if is_note:
        name = re.sub("_" if " " in file_name else "[-_]", " ", file_name).strip()
        top, name = blocks[0].top, title_case(name) if name.islower() else name
        blocks = [replace(blocks[0], start=top, title=lines[top], name=name, preamble=[])]
    ends = [*(block.start for block in blocks[1:]), len(lines)]
    drafts = [
        _draft(block, lines, end, paragraphs, source, locate)
        for block, end in zip(blocks, ends, strict=True)
    ]
    opening = paragraphs(lines[: blocks[0].start], blocks[0].name)
    gaps, floated = floating_lore(
        [opening, *(each.after for each in drafts)], [each.name for each in blocks]
    )
    before = gaps[0]
    unreported = list(reversed(asides))
    for index, (block, draft) in enumerate(zip(blocks, drafts, strict=True)):
        record, after = draft.record, gaps[index + 1]
        following = blocks[index + 1] if index + 1 < len(blocks) else None
        cut = start_of_next(after, block, following) if following else len(after)
        lore = Lore(record, draft.entries, block.title, draft.box, locate)
        lore.read_before([*before, *floated[index]], is_note)
        _read_preamble(paragraphs(block.preamble, block.name), record, lore)
        lore.read_after(after[:cut], is_note)
        draft.entries.close()
        lore.close()
        record.doubts += _missing_options(record)
        before = after[cut:]
        for line in lines[block.start : ends[index]]:
            for word in () if line.words.isascii() else DAMAGED_WORD.findall(line.words):
                record.lost_letters.setdefault(word, []).append(str(locate(line.number)))

        while unreported and (not following or unreported[-1].number < following.title.number):
            aside = unreported.pop().text
            (record.remarks if aside.startswith(_NEEDS_NO_ACTION) else record.doubts).append(aside)
        if is_note:
            record.remarks.append("Its block has no name, so it has the note's.")
        if not _is_monster(block, record):
            continue
        problem = _problem(record)
        broken = BrokenRecord(record.where, record.name, problem, record.page, record.line_number)
        yield broken if problem else record


def _draft(
    block: Block,
    lines: Sequence[Line],
    end: int,
    paragraphs: _Paragraphs,
    source: str,
    locate: Locate,
) -> _Draft:
    record = _record(block, source, locate(block.title.number))
    own_lines = before_foreign_block(lines[block.statistics.end : end])
    last_rating: list[str] = []
    if not record.challenge and not any(block.ratings):
        last_rating, own_lines = take_last_rating(own_lines)
    set_rating(record, block.ratings + last_rating)
    entries, box = Entries(record), lines[block.statistics.end - 1].box
    body = Body(record, entries, block.title, box, locate)
    return _Draft(record, entries, box, body.read_block(paragraphs(own_lines, block.name)))


def _missing_options(record: Record) -> list[str]:
    """Returns a doubt if a choice of legendary actions is announced and does not follow."""
    count = sum(entry.section == "legendary action" for entry in record.entries)
    introduction = record.introductions.get(SECTION_HEADINGS["legendary action"], "")
    if count > 1 or not _CHOICE.search(introduction):
        return []
    found = "only one" if count else "none"
    return [f"It announces a choice of legendary actions, but has {found}. Check that it is whole."]


def _lacks_name(block: Block, lines: Sequence[Line]) -> bool:
    """Returns whether what stands above a block is only a jotting or a row of tags."""
    name, title = block.name, block.title
    if not name or " #" in name or (title.text.startswith("- ") and not block.identity.size):
        return True
    if title.level or title.text.startswith("*") or is_title(name) or len(name.split()) < 3:
        return False
    subject = Subject(name)
    return not any(subject.is_mentioned(line.text) for line in lines[block.statistics.end :])


def _record(block: Block, source: str, place: Place) -> Record:
    statistics, identity = block.statistics, block.identity
    scores, saves = read_grid(statistics.grid)
    record = Record(
        where=str(place),
        page=place.page,
        line_number=place.number,
        name=block.name,
        doubts=block.doubts + misfit_modifiers(statistics.grid),
        size=identity.size,
        type=identity.type,
        alignment=identity.alignment,
        abilities=scores,
        saves=saves,
        source=source,
        unplaced=statistics.unplaced,
    )
    for field, value in statistics.fields.items():
        if field == "habitat":
            record.tags = [tag.strip() for tag in value.rstrip(";").split(",") if tag.strip()]
        if field.startswith(OWN_LINE):
            if not place_line(record, label := field.removeprefix(OWN_LINE), value):
                record.unplaced.append(f"{label} {value}")
        elif value:
            record.set_line(field, _TOUCHING_BRACKET.sub(" ", value).rstrip(",;"))
    return record


def _read_preamble(paragraphs: Sequence[Paragraph], record: Record, lore: Lore) -> None:
    for paragraph in paragraphs:
        words = paragraph.words
        if paragraph.level and paragraph is not paragraphs[-1]:
            lore.keep(f"**{words}**")
        elif len(words.split()) >= _FEWEST_WORDS_OF_LORE or words.endswith("."):
            lore.keep(paragraph.text)
        else:
            record.unplaced.append(words)


def _is_monster(block: Block, record: Record) -> bool:
    """Returns False for an object's statistics, a template to fill in, or a mere type line."""
    numbers = (record.armor_class, record.hit_points)
    if _PLACEHOLDER_NAME.fullmatch(record.name) or (
        all(numbers) and not any(map(str.isdecimal, "".join(numbers)))
    ):
        return False
    if is_object(block) or not (block.statistics.fields or block.statistics.grid):
        return any(
            entry.section == "action" or opens_with_attack(plain_words(entry.text))
            for entry in record.entries
        ) and not (block.identity.size and is_object(block))
    return True


def _problem(record: Record) -> str:
    absent = [name for ability, name in ABILITIES.items() if ability not in record.abilities]
    essentials = {
        "name": record.name,
        "Armor Class": record.armor_class,
        "Hit Points": record.hit_points,
        "ability scores" if len(absent) == 6 else f"score for {listed(absent, 'or')}": not absent,
    }
    missing = [what for what, present in essentials.items() if not present]
    if not missing:
        return ""
    return (
        f"The stat block has no {listed(missing, 'or')} that could be read. "
        "Check that all of it was copied, and add what is missing."
    )

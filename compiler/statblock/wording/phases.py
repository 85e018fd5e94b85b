"""Words a monster's later phases: when each begins, and what changes or else all that is true."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.base import Style
from statblock.model.english import capitalize, listed
from statblock.model.monster import Phase
from statblock.model.prose import Paragraph, Prose, Run, Text
from statblock.rules.body import Body
from statblock.wording import pages
from statblock.wording.assembly import labelled, single_block
from statblock.wording.block import Block, Line, PrintedSection, Score
from statblock.wording.differences import (
    Differences,
    Placed,
    all_lines,
    bare_name,
    differences_between,
    length_of,
    part_of,
)
from statblock.wording.losses import phase_start
from statblock.wording.phase_voices import alone
from statblock.wording.statistics import detail_lines, field_line, head_lines
from statblock.wording.voice import Voice, Words, between, ended, say, whole

# Changes that are longer than this share of the whole block are no easier to run from.
_MOST_TO_LIST = 0.5


class LaterPhase(Struct, frozen=True):
    """A phase after the first, with the voices of the one before it and of itself."""

    number: int
    phase: Phase
    before: Voice
    voice: Voice
    may_skip: bool
    """Whether it can begin before the key of the phase before has held."""

    @property
    def heading(self) -> str:
        return pages.phase_heading(self.number, self.phase.name)

    @property
    def start(self) -> str:
        return phase_start(self.before, self.phase)


def later_phases(voices: Sequence[Voice]) -> list[LaterPhase]:
    phases = voices[0].monster.phases
    keyed = [False, *(not phase.at_zero for phase in phases)]
    return [
        LaterPhase(
            index + 2, phase, voices[index], voices[index + 1], phase.at_zero and keyed[index]
        )
        for index, phase in enumerate(phases)
    ]


def phase_lines(voices: Sequence[Voice]) -> tuple[Line, ...]:
    """Returns the lines for the head of the block: which phase it is, and those to come."""
    name, later = voices[0].monster.phase, later_phases(voices)
    if not later:
        return (Line("Phase", say(name), "phase"),) if name else ()
    first = Line(pages.phase_heading(1, name), say("as the fight begins"), "phases")
    return first, *(Line(each.heading, say(each.start), "phases") for each in later)


def phase_sections(voices: Sequence[Voice]) -> Iterator[PrintedSection]:
    """Yields the sections of every later phase, not yet `in_metric`."""
    if len(voices) < 2:
        return
    blocks = [single_block(alone(voice)) for voice in voices]
    for later, before, block in zip(later_phases(voices), blocks, blocks[1:], strict=False):
        changes = _changes(later, before, block)
        lines, sections = _changed_lines(later, block, changes), changes.sections
        if length_of(lines, sections) > _MOST_TO_LIST * length_of(all_lines(block), block.sections):
            details = tuple(_with_reward(later, line) for line in block.details)
            head, sections = replace(block, details=details), single_block(later.voice).sections
            opening = _opening(later, "These statistics replace the earlier ones.")
        else:
            head = replace(block, subtitle="", head=lines, initiative=None, scores=(), details=())
            opening = _opening(later, _scope(later, bool(lines or sections)))
            sections = tuple(_headed(later, each, changes) for each in sections)
        yield PrintedSection("phase", later.heading, opening, phase=later.number)
        if as_prose := _head_as_prose(head):
            head = replace(head, sections=(), lore=())
            yield PrintedSection("phase statistics", "", as_prose, phase=later.number, head=head)
        yield from (replace(section, phase=later.number) for section in sections)


def listed_changes(
    later: LaterPhase, before: Block, block: Block
) -> tuple[Prose, tuple[PrintedSection, ...]]:
    """Returns how a phase begins and which statistics change, and then the sections that differ.

    It is for an export, which words the blocks of the phase before and of this one its own way.
    """
    before, block = (
        replace(each, head=head_lines(voice), details=detail_lines(voice))
        for each, voice in ((before, alone(later.before)), (block, alone(later.voice)))
    )
    changes = _changes(later, before, block)
    lines = _changed_lines(later, block, changes)
    opening = _opening(later, _scope(later, bool(lines or changes.sections)))
    return (*opening, *(Paragraph(ended(labelled(line))) for line in lines)), changes.sections


def _headed(later: LaterPhase, section: PrintedSection, changes: Differences) -> PrintedSection:
    """Returns a section of changes under a heading that does not pass for the whole list."""
    gained = [printed for _, printed in changes.gained]
    earlier = {later.before.part_tag(part).part_number for part in later.before.parts}
    rows = section.table.rows if section.table else ()
    are_new = {printed in gained for printed in section.entries}
    are_new |= {part_of(row[0]) not in earlier for row in rows}
    if not section.heading or section.kind == "entry" or not are_new:
        return section
    which = "New and Changed" if len(are_new) > 1 else "New" if True in are_new else "Changed"
    return replace(section, heading=f"{which} {section.heading}")


def _changes(later: LaterPhase, before: Block, after: Block) -> Differences:
    voice = later.voice
    tags = (voice.part_tag(part) for part in voice.parts if part.name in later.phase.new_parts)
    return differences_between(before, after, [tag.part_number or 0 for tag in tags])


def _opening(later: LaterPhase, scope: str) -> Prose:
    """Returns the paragraphs under a phase's heading: how it begins, and what is seen."""
    sentences = (*_beginning(later), _parts_sentence(later), scope)
    rules = Paragraph(say(Run("Begins", bold=True), " ", " ".join(filter(None, sentences))))
    seen = tuple(replace(run, italic=not run.italic) for run in later.phase.transition)
    return (Paragraph(seen), rules) if seen else (rules,)


def _beginning(later: LaterPhase) -> Iterator[str]:
    before, voice, monster = later.before, later.voice, later.before.monster
    points, its = voice.term("hit points"), voice.pronoun.possessive
    if not later.phase.at_zero:
        already = Body(monster.parts).has_reached(later.phase.begins)
        yield f"{later.start}{', which is already so' if already else ''}."
        kept = "conditions" if monster.hit_points.none else f"current {points} and conditions"
        yield f"{voice.subject} keeps {its} {kept}."
        return
    is_mortal = monster.dies or any(part.vital or part.share == "divide" for part in before.parts)
    unless = f", unless {before.dies} in another way first" if is_mortal else ""
    yield f"when {before.it} drops to 0 {points}{unless}."
    total = voice.monster.hit_points.total
    full = f"{total:,} {points}" if total else f"{its} full {points}"
    results = ["Leftover damage is lost", f"{its} conditions end", f"{voice.does('has')} {full}"]
    yield f"{listed(results[:2] if voice.monster.hit_points.none else results)}."


def _parts_sentence(later: LaterPhase) -> str:
    voice, earlier = later.voice, {part.name for part in later.before.parts}
    targets = [part for part in voice.parts if part.name in earlier]
    renewed = [whole(part) for part in targets if part.name in later.phase.new_parts]
    its = voice.pronoun.possessive
    fresh = f"{voice.does('has')} {its} {listed(renewed)} whole again" if renewed else ""
    if len(renewed) == len(targets):
        return fresh and f"{capitalize(fresh)}."
    return f"Damage to {its} {voice.part_noun}s remains{f', but {fresh}' if fresh else ''}."


def _scope(later: LaterPhase, has_changes: bool) -> str:
    skipped = ", even if that never began" if later.may_skip else ""
    space = " " if later.voice.exported else "\xa0"
    rest = "The rest" if has_changes else "All else"
    return f"{rest} is as in phase{space}{later.number - 1}{skipped}."


def _changed_lines(later: LaterPhase, block: Block, changes: Differences) -> tuple[Line, ...]:
    """Returns a line for each thing that differs outside the sections, in the block's order."""
    voice, at_zero = later.voice, later.phase.at_zero
    same_points = voice.monster.hit_points == later.before.monster.hit_points

    def is_told(line: Line) -> bool:
        if line.field == "hit points" and same_points and not at_zero:
            return False  # Only its parts differ, and the line would read as healing.
        return line in changes.lines or (at_zero and line.field in ("hit points", "challenge"))

    lines = [Line("Becomes", say(changes.subtitle), "type line")]
    lines += [line for line in all_lines(block) if is_told(line) and line not in block.details]
    lines.append(Line("Ability Scores", _scores(voice.style, changes.scores), "abilities"))
    lines += (_with_reward(later, line) for line in block.details if is_told(line))
    lines += (_instead_of(voice, line) for line in changes.lost_lines)
    old, new = ({part.name: part for part in each.parts} for each in (later.before, voice))
    lost_parts = [later.before.part_tag(it, whole(it)) for it in old.values() if it.name not in new]
    new_parts = [voice.part_tag(it, whole(it)) for it in new.values() if it.name not in old]
    named = [each for each in changes.gained if bare_name(each[1])]
    openings = [
        f"the opening words of {each.heading or 'the traits'}"
        for each in changes.lost_introductions
    ]
    lines += (
        Line(
            "Loses", between(", ", (*lost_parts, *_names(changes.lost, voice.exported), *openings))
        ),
        Line("Gains", between(", ", (*new_parts, *_names(named, voice.exported)))),
    )
    return tuple(line for line in lines if line.text)


def _instead_of(voice: Voice, line: Line) -> Line:
    """Returns what to say of a line that is no longer printed."""
    if line.field == "legendary uses":
        return replace(line, text=say(str(voice.monster.legendary_uses.uses)))
    # These have a value even where the block leaves it implied.
    implied = line.field in ("initiative", "proficiency", "saves")
    text = field_line(replace(voice, style="2014"), line.field).text if implied else ()
    return replace(line, text=text or say(voice.term("none")))


def _names(entries: Sequence[Placed], exported: bool) -> list[Words]:
    """Returns each entry's name and kind. Those with no name are spoken of together."""
    names: dict[str, None] = {}
    for section, printed in entries:
        kind = section.heading if section.kind == "entry" else section.kind
        if not (name := bare_name(printed)):
            names[f"the earlier {section.heading.lower() or 'traits'}"] = None
        elif section.kind == "states":
            names[f"{name} (state)"] = None
        elif exported and not printed.entry:
            names[name] = None
        else:
            names[f"{name} ({kind if printed.entry else 'rule'})"] = None
    return list(names)


def _with_reward(later: LaterPhase, line: Line) -> Line:
    """Says on the line of the challenge whether this phase's XP is part of the total."""
    voice, challenge = alone(later.voice), later.phase.monster.challenge
    if line.field != "challenge" or not challenge.xp:
        return line
    words = "counted in the total" if later.phase.at_zero else "which adds no XP to the total"
    noted = replace(challenge, note=say(challenge.note, f", {words}"))
    lines = detail_lines(replace(voice, monster=replace(voice.monster, challenge=noted)))
    return next(each for each in lines if each.field == line.field)


def _scores(style: Style, scores: Sequence[Score]) -> Text:
    def words(each: Score) -> str:
        save = f", save {each.save}" if style == "2024" else ""
        return f"{each.label.capitalize()} {each.score} ({each.modifier}{save})"

    return between(", ", map(words, scores))


def _head_as_prose(head: Block) -> Prose:
    scores = Line("Ability Scores", _scores(head.style, head.scores))
    lines = (*all_lines(replace(head, details=())), scores, *head.details)
    texts = (say(Run(head.subtitle, italic=True)), *(labelled(it, "") for it in lines if it.text))
    return tuple(Paragraph(text, "line") for text in texts if text)

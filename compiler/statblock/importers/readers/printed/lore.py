"""Decides which of the prose around a block is about its monster."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile
from typing import Literal

from statblock.diagnostics.suggest import shorten
from statblock.importers.markup import plain_words
from statblock.importers.readers.printed.entries import Entries
from statblock.importers.readers.printed.labels import TRAILER, opening_label
from statblock.importers.readers.printed.layout import UNRANKED, Line, Locate, Paragraph
from statblock.importers.readers.printed.names import section_of
from statblock.importers.readers.printed.subject import Subject
from statblock.importers.record import Record
from statblock.model.english import noun_for
from statblock.model.entry_kinds import LAIR_SECTIONS
from statblock.phrases.attacks import opens_with_attack
from statblock.wording.pages import SECRETS

LORE_HEADING = re.compile(
    r"variants?\b|(?:description|overview|introduction|summary|lore|bio(?:graphy)?|backstory"
    r"|tactics|ecology|appearance|behaviou?r|about|background"
    r"|history|habitat|treasure|loot|notes?|combat|personality|lair)\W?$",
    re.IGNORECASE,
)
_PRONOUN = re.compile(r"(?:Its?|They|Their|These|He|His|She|Her|Such)\b")
_LEAD_IN = 3
_MOST_TOPICS_BETWEEN = 3
"""With more headings on other matters between it and the block, prose is not the monster's."""

_Kind = Literal["lore", "lair", "trailer", "other"]


class Lore:
    """Takes description, lair actions and regional effects from before and after a block."""

    def __init__(
        self, record: Record, entries: Entries, title: Line, box: int, locate: Locate
    ) -> None:
        self._locate = locate
        self._record = record
        self._entries = entries
        self._subject = Subject(record.name)
        self._level = title.level
        self._box = box
        self._topic = 0
        """The depth of the heading in force that bears the monster's name, or 0."""
        self._lines: list[str] = []

    def read_before(self, paragraphs: Sequence[Paragraph], is_ours: bool) -> None:
        """`is_ours` says that the file itself bears the monster's name."""
        kinds = list(self._sort(paragraphs, is_ours, 0))
        self._take(paragraphs, _near(paragraphs[::-1], kinds[::-1])[::-1])

    def read_after(self, paragraphs: Sequence[Paragraph], is_ours: bool) -> None:
        own = 0 if self._box or self._level == UNRANKED else self._level
        is_ours = is_ours or bool(self._topic or (self._level and not self._box))
        if paragraphs and paragraphs[0].ruled:
            is_ours = False
        kinds = list(self._sort(paragraphs, is_ours, self._topic or own))
        self._take(paragraphs, _near(paragraphs, kinds))
        for each in paragraphs[:_LEAD_IN]:
            if each.size and each.words[:1].islower() and self._subject.is_rules(each.text):
                self._record.doubts.append(
                    f'"{shorten(each.words, 40)}" at {self._locate(each.number)} reads like the '
                    "rest of an entry, but is in none. Check that the block is whole."
                )

    def keep(self, text: str) -> None:
        self._lines.append(text)

    def close(self) -> None:
        self._record.lore = "\n".join(self._lines)

    def _sort(self, paragraphs: Sequence[Paragraph], is_ours: bool, rank: int) -> Iterator[_Kind]:
        """`rank` is the depth of the monster's own heading, which one above it brings to an end."""
        in_lair = has_list = elsewhere = after_lore = False
        for index, paragraph in enumerate(paragraphs):
            words = paragraph.words
            kind: _Kind = "other"
            # Once the effects have been listed, a name begins the description again.
            if has_list and paragraph.name and not paragraph.is_bullet:
                in_lair, is_ours = False, True
            # A list under a named effect holds only that effect's choices.
            above = paragraphs[index - 1]
            is_effect = paragraph.is_bullet and not (above.name or above.is_bullet)
            has_list = in_lair and not paragraph.level and (has_list or is_effect)
            if paragraph.level:
                opening = " ".join(other.text for other in paragraphs[index : index + 2])
                is_mentioned = self._subject.is_mentioned(opening)
                in_lair = section_of(words) in LAIR_SECTIONS and (is_mentioned or not elsewhere)
                if not in_lair:
                    left = elsewhere or paragraph.level < rank
                    is_ours = self._heads_lore(paragraph, is_mentioned, left)
                    elsewhere = not is_ours
                    self._note_topic(paragraph)
                kind = "lair" if in_lair else "lore" if is_ours else "other"
            elif TRAILER.match(words) and not elsewhere:
                kind = "trailer"
            elif in_lair:
                kind = "lair"
            elif is_ours or (
                not elsewhere
                and (self._is_about(paragraph, after_lore) or self._leads_in(paragraphs, index))
            ):
                kind = "lore"
                # Only a heading vouches for paragraphs that do not name the monster.
                is_ours = is_ours or not self._box
            after_lore = kind == "lore"
            yield kind

    def _note_topic(self, heading: Paragraph) -> None:
        if heading.level <= self._topic:
            self._topic = 0
        if not self._topic and self._subject.is_titled(heading.words):
            self._topic = heading.level

    def _is_about(self, paragraph: Paragraph, after_lore: bool) -> bool:
        is_framed = bool(self._box) and paragraph.box == self._box
        # Only a typeset document has sizes, and there the text outside frames is one passage.
        is_body_text = paragraph.size and not paragraph.box
        goes_on = after_lore and bool(
            is_body_text or paragraph.name or _PRONOUN.match(paragraph.text)
        )
        return is_framed or goes_on or self._subject.is_mentioned(paragraph.text)

    def _leads_in(self, paragraphs: Sequence[Paragraph], index: int) -> bool:
        """Returns whether it helps to open a typeset passage that soon names the monster."""
        opening = list(takewhile(lambda each: not each.level, paragraphs[:_LEAD_IN]))
        size = paragraphs[index].size
        passage = takewhile(lambda each: each.size == size and not each.box, opening[index:])
        return bool(size) and any(self._subject.is_mentioned(each.text) for each in passage)

    def _heads_lore(self, heading: Paragraph, is_mentioned: bool, elsewhere: bool) -> bool:
        words = heading.words
        if self._subject.is_titled(words):
            return True
        if self._subject.is_mentioned(words):
            return not elsewhere or "lair" in words.lower()
        if elsewhere:
            return False
        is_under_name = not self._box and heading.level > self._level > 0
        is_under_topic = heading.level > self._topic > 0 and not section_of(words)
        if heading.level < UNRANKED and (is_under_name or is_under_topic):
            return True
        is_minor = heading.level > 2 and is_mentioned and bool(self._level)
        return bool(LORE_HEADING.match(words)) or is_minor

    def _take(self, paragraphs: Sequence[Paragraph], kinds: Sequence[_Kind]) -> None:
        skipped = []
        for index, (paragraph, kind) in enumerate(zip(paragraphs, kinds, strict=True)):
            words = paragraph.words
            if kind == "other":
                skipped.append(paragraph)
            elif kind == "trailer":
                add_trailer(self._record, words)
            elif kind == "lair" and paragraph.level and (section := section_of(words)):
                self._entries.begin(section, words)
            elif kind == "lair":
                self._entries.add(paragraph)
            elif not paragraph.level:
                self.keep(paragraph.text)
            elif self._is_worth_keeping(words, paragraphs[index + 1 : index + 2]):
                self.keep(f"**{words}**")
                self._record.lore_headings.add(f"**{words}**")
        _report(self._record, skipped, self._locate)

    def _is_worth_keeping(self, heading: str, following: Sequence[Paragraph]) -> bool:
        says_more = not self._subject.is_titled(heading) and heading.lower() != "description"
        return heading == SECRETS or (says_more and any(not each.level for each in following))


def add_trailer(record: Record, words: str) -> None:
    """Takes a line that web pages put below the entries, such as "Habitat: Swamp"."""
    for piece in re.split(r"; (?=Treasure: )", words):
        field, value = opening_label(piece)[0], piece.partition(": ")[2]
        if field:
            record.set_line(field, value)
        if field in ("", "habitat"):
            record.tags += [tag.strip() for tag in value.split(",")]


def _near(paragraphs: Sequence[Paragraph], kinds: Sequence[_Kind]) -> list[_Kind]:
    """Disowns what is too far from the block. The nearest paragraph is given first."""
    pairs = zip(paragraphs, kinds, strict=True)
    topics = accumulate(bool(paragraph.level) and kind == "other" for paragraph, kind in pairs)
    return [
        kind if count <= _MOST_TOPICS_BETWEEN else "other"
        for kind, count in zip(kinds, topics, strict=True)
    ]


def _report(record: Record, skipped: Sequence[Paragraph], locate: Locate) -> None:
    if all(paragraph.level for paragraph in skipped):
        return
    first, count = skipped[0], len(skipped)
    record.remarks.append(
        f"Left out as not about this monster: {count} {noun_for(count, 'paragraph')} from "
        f'{locate(first.number)}, beginning "{shorten(first.words, 60)}".'
    )
    attacks = (each for each in skipped if each.name and opens_with_attack(plain_words(each.rest)))
    if attack := next(attacks, None):
        record.doubts.append(
            f'The attack "{shorten(attack.name, 60)}" at {locate(attack.number)} is in no stat '
            "block, and was left out. Check whether it is this monster's, or a missing one's."
        )

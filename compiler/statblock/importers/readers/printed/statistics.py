"""Reads the labelled lines and the ability grid at the top of a block."""

import re
from collections.abc import Sequence

from statblock.importers.loose.head import USUAL_LABEL, is_own_label, is_value
from statblock.importers.readers.printed.abilities import is_grid_line
from statblock.importers.readers.printed.labels import (
    GRID,
    begins_with_size,
    opening_label,
    split_fields,
)
from statblock.importers.readers.printed.layout import Line, ends_sentence
from statblock.importers.readers.printed.names import section_of, split_name
from statblock.model.english import capitalize

OWN_LINE = "line "
"""Among the fields, this stands before any label that is not one of the usual statistics."""

_LOOKAHEAD = 5
_LONGEST_HEAD = 120
_LEFT_OPEN = (",", ";", " and", " or", "-", "+", " but")
_OTHER_LABEL = re.compile(r"(?:- )?\*\*[^*.]{1,40}\*\*(?![*.])|(?:Treasure|Role|XP)\b:? ")
_USUAL_LINE = re.compile(rf"((?=[A-Z])(?i:{USUAL_LABEL}))(?:: |:? ?(?=[0-9—]))(.+)")
_BOLD_LABEL = re.compile(r"(?:- )?\*\*([A-Z][^*.:]{1,30}):? ?\*\*(?![*.])")
_COLON_LABEL = re.compile(r"([A-Z][^.:]{1,30}): ")
_OF_WORDS = ("Role", "Treasure")
_WEB_BUTTONS = {"attributes", "statistics", "stats", "ability scores", "abilities"}
_INITIATIVE_WITHIN = re.compile(r" Initiative:? ([-+−–]\d{1,2} \(\d{1,2}\))")
"""Set at the far end of the armor class's first line, it cuts into one that wraps."""


def _is_open(value: str) -> bool:
    return value.endswith(_LEFT_OPEN) or value.count("(") > value.count(")")


class Statistics:
    """Reads from `start`. Afterwards `end` is the first line that is not a statistic."""

    def __init__(self, lines: Sequence[Line], start: int) -> None:
        self.fields: dict[str, str] = {}
        self.grid: list[str] = []
        self.unplaced: list[str] = []
        self.end = start
        self._lines = lines
        self._current = ""
        limit = min(len(lines), start + _LONGEST_HEAD)
        while self.end < limit and self._take(lines[self.end]):
            self.end += 1

    def _take(self, line: Line) -> bool:
        words = line.words
        if words.isdecimal() and self._is_page_number():
            return True
        if not self._awaits_value() and is_grid_line(words, self._current == GRID):
            self._add(GRID, words)
        elif field := self._new_field(line):
            self._add(field, opening_label(capitalize(words))[1])
        elif (usual := _USUAL_LINE.fullmatch(words)) and self._is_new_line(usual[1], usual[2]):
            self._add(OWN_LINE + usual[1], usual[2])
        elif self._ends_statistics(line):
            return False
        elif self._continues(line):
            self._add(self._current, words)
        elif self._more_follow() or self._is_other_statistic(line):
            self._add_other(line)
        else:
            return False
        return True

    def _add_other(self, line: Line) -> None:
        """Takes a line that stands among the statistics, but is none of the usual ones."""
        words, self._current = line.words, ""
        found = _BOLD_LABEL.match(line.text) or _COLON_LABEL.match(words)
        label = found[1].strip() if found else ""
        value = words.removeprefix(label).lstrip(": ")
        is_line = bool(label) and not line.level and self._is_new_line(label, value)
        # Below the last statistic, other words than a number may be a trait without its stop.
        if is_line and (value[0].isdecimal() or label in _OF_WORDS or self._more_follow()):
            self._add(OWN_LINE + label, value)
        elif words.lower() not in _WEB_BUTTONS:
            self.unplaced.append(words)

    def _is_new_line(self, label: str, value: str) -> bool:
        return OWN_LINE + label not in self.fields and is_value(value) and is_own_label(label)

    def _add(self, field: str, words: str) -> None:
        if field == "armor_class" and (found := _INITIATIVE_WITHIN.search(words)):
            before, after = words[: found.start()], words[found.end() :]
            if after[1:2].islower() or after[1:2] == "(" or _is_open(before):
                self.fields["initiative"], words = found[1], before + after
        for label, value in split_fields(words, {*self.fields, field}):
            self._current = label or field
            if self._current == GRID:
                self.grid.append(value)
            else:
                before = self.fields.get(self._current, "")
                broken_word = before.endswith("-") and before[-2:-1].isalpha()
                joined = before[:-1] + value if broken_word else f"{before} {value}"
                self.fields[self._current] = joined.strip()

    def _new_field(self, line: Line) -> str:
        # Where it could be the rest of the line above, a label needs its capital.
        may_be_lower = "challenge" not in self.fields and not self._is_left_open()
        field, value = opening_label(capitalize(line.words) if may_be_lower else line.words)
        if not field or field in self.fields or (line.level and self._is_name(self.end)):
            return ""
        name = split_name(line.words[:200])
        if name and name[1] and ends_sentence(line.words) and not _OTHER_LABEL.match(line.text):
            return "" if "challenge" in self.fields or name[0][-1:] == ")" else field
        if "challenge" in self.fields and (name or self._is_name(self.end)):
            return "" if ": " not in line.words[:30] or ends_sentence(value) else field
        return field

    def _is_name(self, index: int) -> bool:
        following = self._lines[index + 1 : index + 2]
        return any(begins_with_size(line.words) for line in following)

    def _awaits_value(self) -> bool:
        return self.fields.get(self._current) == ""

    def _is_left_open(self) -> bool:
        return _is_open(self.fields.get(self._current, ""))

    def _is_page_number(self) -> bool:
        if self._current == GRID:
            return len(self.grid) > 1 and int(self._lines[self.end].words[:4]) > 40
        value = self.fields.get(self._current, "")
        return bool(value) and not value.endswith(("Perception", "+", "-", "−"))

    def _ends_statistics(self, line: Line) -> bool:
        words = line.words
        if opening_label(words)[0] == "armor_class" or self._is_name(self.end):
            return True
        if self._current in ("challenge", "proficiency") and section_of(capitalize(words)):
            return not (line.level and self._more_follow())
        if words.lower() in _WEB_BUTTONS or line.level:
            return not self._more_follow()
        return bool(section_of(words) or ("challenge" in self.fields and split_name(words)))

    def _continues(self, line: Line) -> bool:
        if self._current not in self.fields or line.level:
            return False
        words = line.words
        if self.fields[self._current].lower().endswith("passive") and words.startswith("Perc"):
            return True
        if line.text.startswith(("**", "- ", "|")) or _OTHER_LABEL.match(line.text):
            return False
        if self._awaits_value() or self._is_left_open():
            return True
        if words[0].islower() or words[0] in "(+−" or words[0].isdecimal():
            return True
        is_short = self._current.startswith(OWN_LINE)
        if is_short or split_name(words) or self._current in ("challenge", "proficiency"):
            return False
        shares_line = len(split_fields(words, self.fields)) > 1
        return shares_line or (not line.apart and ": " not in words and self._more_follow())

    def _more_follow(self) -> bool:
        for line in self._lines[self.end + 1 : self.end + _LOOKAHEAD]:
            words = line.words
            field = opening_label(words)[0]
            if field == "armor_class" and field in self.fields:
                break
            if section_of(words) or begins_with_size(words) or split_name(words):
                break
            if field not in ("", "habitat", "treasure", "source", *self.fields):
                return True
            if not self.grid and is_grid_line(words, False):
                return True
        return False

    def _is_other_statistic(self, line: Line) -> bool:
        """Returns whether it has a label of its own but is no sentence: "**Treasure** Relics"."""
        label = _OTHER_LABEL.match(line.text)
        if not label or len(line.text) > 100 or not line.text[label.end() :].strip():
            return False
        following = self._lines[self.end + 1 : self.end + 2]
        wraps = any(not other.apart and other.text[0].islower() for other in following)
        return not wraps and not ends_sentence(line.text.removesuffix("ft."))

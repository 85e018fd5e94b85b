"""Finds a challenge rating that a publisher prints away from the statistics, with its role."""

import re
from collections.abc import Sequence

from statblock.importers.readers.printed.layout import UNRANKED, Line
from statblock.importers.readers.printed.names import is_own_section, is_title, section_of
from statblock.importers.record import Record

_XP = r"\(?(?P<xp>\d[\d,]{0,8} ?XP|XP:? \d[\d,]{0,8})\)?"
_RATING = (
    r"\b(?:CR|Challenge(?: Rating)?):? ?(?P<rating>\d{1,2}(?:/\d)?|[½¼⅛])"
    r"(?:[ ,|–—-]{1,3}(?P<role>(?!XP\b)[a-z]{3,20}(?: (?!XP\b)[a-z]{3,20})?))?"
    rf"(?:[ ,;|–—-]{{1,3}}{_XP})?"
)
_ALONE = re.compile(_RATING, re.IGNORECASE)
_AT_END = re.compile(rf"[ ,:|•·–—-]{{1,3}}[(\[]?{_RATING}[)\]]?$", re.IGNORECASE)
_AT_START = re.compile(r"[(\[]?(CR:? ?(?:\d{1,2}(?:/\d)?|[½¼⅛]))[)\]]?[ ,:|•·–—-]{1,3}(?=[A-Z])")
_ROLE_FIRST = re.compile(r"^([A-Za-z]{4,20}),? (CR [\d/]{1,4})$")
_XP_ALONE = re.compile(_XP, re.IGNORECASE)
_XP_AT_END = re.compile(rf",? {_XP}$", re.IGNORECASE)


def is_rating(words: str) -> bool:
    """Returns whether a line is only a rating, such as "CR 2 Leader", or only its XP."""
    return bool(_ALONE.fullmatch(words) or _XP_ALONE.fullmatch(words))


def split_rating(words: str) -> tuple[str, str]:
    """Cuts a rating or XP from the end of a name or a type line, or a rating from its start."""
    if (first := _AT_START.match(words)) and not _XP_ALONE.search(words):
        return words[first.end() :], first[1]
    found = _AT_END.search(words) or _XP_AT_END.search(words)
    if not found:
        return words, ""
    rating = found[0].lstrip(" ,:|•·–—-")
    return words[: found.start()], rating[1:-1] if rating[0] in "([" else rating


def take_last_rating(lines: Sequence[Line]) -> tuple[list[str], Sequence[Line]]:
    """Returns the lines of a rating that follows the entries, and the other lines."""
    for index, line in enumerate(lines):
        words = _ROLE_FIRST.sub(r"\2 \1", line.words) if len(line.words) < 40 else ""
        found = _ALONE.fullmatch(words)
        # A bare "CR 2" may head the next chapter.
        if found and (found["role"] or not 0 < line.level < UNRANKED):
            xp = [
                each.words
                for each in lines[index + 1 : index + 2]
                if _XP_ALONE.fullmatch(each.words)
            ]
            end = index + 1 + len(xp)
            is_last = end == len(lines) or is_title(lines[end].words)
            # The usual label among the entries is a sign of mixed columns, which is reported.
            if xp or not words.startswith("Challenge") or is_last:
                return [words, *xp], [*lines[:index], *lines[end:]]
        if 0 < line.level < UNRANKED and not (section_of(line.words) or is_own_section(line.words)):
            break
    return [], lines


def set_rating(record: Record, pieces: Sequence[str]) -> None:
    """Fills the challenge and role from pieces such as "CR 2 Leader" and "450 XP"."""
    stated = record.challenge
    own = _ALONE.fullmatch(f"CR {stated}")
    if own and own["role"]:
        record.challenge, pieces = "", [own[0], *pieces]
    ratings = [found for piece in pieces if (found := _ALONE.fullmatch(piece))]
    xp = next((found["xp"] for piece in pieces if (found := _XP_ALONE.search(piece))), "")
    for found in ratings:
        record.role = record.role or (found["role"] or "").title()
        record.challenge = record.challenge or found["rating"]
        if record.challenge.split()[0] != found["rating"]:
            record.doubts.append(
                f'It has both "{found[0]}" and the challenge {record.challenge}, which was kept.'
            )
    if xp and "XP" not in record.challenge.upper():
        if record.challenge:
            record.challenge += f" ({xp.upper()})"
        else:
            record.unplaced.append(xp)

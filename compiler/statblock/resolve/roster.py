"""Reads who is in an encounter: "4 srd/Goblin at K6" is a count, a folder, a name and a start.

Any of those may be part of a monster's name, so a line can only be read among the names in reach.
"""

import re
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from statblock.diagnostics import Report, Span
from statblock.diagnostics.suggest import choices, nearest, shorten
from statblock.limits import LONGEST_ENTRY_NAME, MOST_CREATURES
from statblock.model.english import NUMBER_WORDS, fold, listed, singular
from statblock.resolve import codes
from statblock.resolve.library import IN_ANOTHER_FILE, Library
from statblock.resolve.sources import normal
from statblock.syntax.tree import Declaration, Field, locate
from statblock.syntax.values import Reinforcements, Word

_SQUARE = r"[a-z]{1,3}[0-9]{1,4}"
_SQUARES = re.compile(rf"{_SQUARE}(?: {_SQUARE})*", re.IGNORECASE)
_START = re.compile(rf"(.+) (?:at |@ ?)({_SQUARES.pattern})", re.IGNORECASE)
_NUMBER = r"[0-9][0-9,]{0,12}"
_COUNTS = (
    re.compile(rf"(?P<count>{_NUMBER}|an?|{'|'.join(NUMBER_WORDS)}) (?P<name>.+)", re.IGNORECASE),
    re.compile(rf"(?P<count>{_NUMBER}) ?(?:x |× ?)(?P<name>.+)", re.IGNORECASE),
    re.compile(rf"(?P<name>.+) \(?[x×] ?(?P<count>{_NUMBER})\)?", re.IGNORECASE),
    re.compile(rf"(?P<name>.+) \((?P<count>{_NUMBER})\)"),
)
_AND = re.compile(r"(?:^| )(?:and|plus|[+&]) ", re.IGNORECASE)
_QUOTED = re.compile(r'([^"“”]*[/\\])?["“”](.*)["“”]')
_SLASH = re.compile(r"[/\\]")


class Listed(Struct, frozen=True):
    """One item of `monsters` or of a `round`."""

    monster: Declaration
    count: int
    at: tuple[str, ...]
    where: Span
    round: int = 1


class _Reading(Struct, frozen=True):
    name: str
    count: int
    at: tuple[str, ...]


class Roster:
    """The monsters that the encounters of one file can name."""

    def __init__(self, library: Library, asker: Declaration) -> None:
        self._library, self._asker = library, asker
        self._home = library.home(asker)
        self._named: dict[str, list[Declaration]] = {}
        for file in (self._home, *library.reach(self._home).files):
            for (keyword, name), each in file.named.items():
                if keyword == "monster":
                    self._named.setdefault(name, []).append(each)

    def read(self, encounter: Declaration, report: Report) -> list[Listed]:
        """Returns what an encounter lists, in order of arrival and then as written."""
        lines = [each for each in encounter.fields if each.name == "monsters"]
        lines += [each for each in encounter.fields if each.name == "round"]
        found: list[Listed] = []
        for field in lines:
            later = field.one(Reinforcements)
            items = later.items if later else field.many(Word)
            if len(found) + len(items) > MOST_CREATURES:
                report_too_many(field.span, report)
                return []
            own = self._read_line(field, items, report)
            found += (replace(each, round=later.round.value if later else 1) for each in own)
        return sorted(found, key=lambda each: each.round)

    def _read_line(self, field: Field, items: Sequence[Word], report: Report) -> list[Listed]:
        found: list[Listed] = []
        for item in items:
            where = locate(field.span, item.at)
            text = item.text[:LONGEST_ENTRY_NAME]
            pieces = [text] if self._meaning(text) else list(filter(None, _AND.split(text)))
            for piece in pieces:
                if meaning := self._meaning(piece):
                    reading, monsters = meaning
                    if len(monsters) > 1:
                        self._report_ambiguous(monsters, where, report)
                    found.append(Listed(monsters[0], reading.count, reading.at, where))
                elif found and found[-1].at and _SQUARES.fullmatch(piece):
                    found[-1] = replace(found[-1], at=(*found[-1].at, *piece.upper().split()))
                else:
                    self._report_unknown(piece, field, where, report)
                    # The pieces of a name with a comma or an "and" are one mistake.
                    if self._unquoted(piece, field):
                        return found
                    break
        return found

    def _meaning(self, text: str) -> tuple[_Reading, list[Declaration]] | None:
        """Returns the first reading that names a monster. An exact name is sought first."""
        readings = list(_readings(text))
        ways: tuple[Callable[[str], list[Declaration]], ...] = (
            self._exactly,
            self._in_folder,
            self._loosely,
        )
        found = ((each, way(each.name)) for way in ways for each in readings)
        return next((each for each in found if each[1]), None)

    def only_monsters(self, text: str) -> list[tuple[Declaration, int]]:
        """Returns each monster with its count, if the words are such a list and nothing else."""
        items = (it.strip(" -*•") for each in re.split("[,;]", text) for it in _AND.split(each))
        meanings = [self._meaning(each) for each in items if each]
        found = [(monsters[0], reading.count) for reading, monsters in filter(None, meanings)]
        return found if len(found) == len(meanings) else []

    def _exactly(self, name: str) -> list[Declaration]:
        own = self._home.named.get(("monster", fold(name)))
        return [own] if own else self._named.get(fold(name), [])

    def _in_folder(self, path: str) -> list[Declaration]:
        for slash in _SLASH.finditer(path):
            monsters = self._named.get(fold(path[slash.end() :]), [])
            if found := _chosen_by(path[: slash.start()], monsters):
                return found
        return []

    def _loosely(self, name: str) -> list[Declaration]:
        """Finds a monster by its plural, or with a "the" too many or too few."""
        name = fold(name)
        forms = singular(name), name.removesuffix("s"), name.removeprefix("the "), f"the {name}"
        return next(filter(None, (self._exactly(it) or self._in_folder(it) for it in forms)), [])

    def folder_of(self, monster: Declaration) -> str:
        """Returns the shortest folder, or else file, that tells a monster from its namesakes."""
        *folders, stem = _steps(monster)
        ways = [
            "/".join(steps[-length:])
            for length in range(1, len(folders) + 2)
            for steps in (folders, [*folders, stem])
        ]
        namesakes = self._named[fold(monster.name)]
        return next((way for way in ways if _chosen_by(way, namesakes) == [monster]), stem)

    def spellings(self) -> Iterator[tuple[str, str]]:
        """Yields how to name each monster so that no other is meant, and its file's name."""
        for namesakes in self._named.values():
            for each in namesakes:
                name = self._spelled(each) if len(namesakes) > 1 else _quoted(each.name)
                yield name, each.span.source.path.name

    def _spelled(self, monster: Declaration) -> str:
        return _quoted(f"{self.folder_of(monster)}/{monster.name}")

    def _report_ambiguous(self, monsters: list[Declaration], where: Span, report: Report) -> None:
        places = listed([each.header.span.place for each in monsters[:4]])
        message = f"There is more than one monster called '{monsters[0].name}': {places}."
        hint = f"Choose by its folder: {listed(list(map(self._spelled, monsters[:12])), 'or')}."
        report.add(codes.AMBIGUOUS_BASE, where, message, hint)

    def _unquoted(self, piece: str, field: Field) -> str | None:
        """Finds a name with a comma that the line holds without quotes, and that begins here."""
        line, start = fold(field.text), fold(_barest(piece).name)
        names = (each for each in self._named if each.startswith(f"{start},") and each in line)
        return next((self._named[each][0].name for each in names), None)

    def _report_unknown(self, piece: str, field: Field, where: Span, report: Report) -> None:
        if unread := self._library.unread(self._asker):
            report.extend(unread)
            return
        name = _barest(piece).name
        bare = _SLASH.split(name)[-1]
        before_at = re.split("(?i) at ", bare)[0]
        names = [each[0].name for each in self._named.values()]
        holding = [each for each in names if fold(singular(bare)) in fold(each)]
        message = f"There is no monster called '{shorten(name)}'."
        if whole := self._unquoted(piece, field):
            hint = f'Put a name that has a comma in double quotes: "{whole}"'
        elif namesakes := self._named.get(fold(bare)):
            hint = f"There is: {choices(map(self._spelled, namesakes))}."
        elif self._meaning(before_at):
            message = f"'{shorten(bare[len(before_at) + len(' at ') :])}' is not a square."
            hint = "Give its column's letter and then its row's number, as in 'at K6'."
        elif re.match(r"(?i)[0-9]*d[0-9]|[0-9]+ ?[-–] ?[0-9]|-[0-9]", name):
            message = "The number of creatures must be one whole number."
            hint = "Roll or choose it now, since the difficulty depends on it."
        elif field.lines[1:] and all(self.only_monsters(it.text) for it in field.lines[1:]):
            hint = "Put commas between the monsters, and no dashes, as in: Ogre, 4 Goblin"
        elif meant := nearest(name, names, edits=2) or nearest(bare, names, edits=2):
            hint = f"Did you mean '{meant}'?"
        elif holding:
            hint = f"There is: {choices(holding)}."
        else:
            there = f"There is: {choices(names)}. " if names else ""
            hint = there + IN_ANOTHER_FILE
        report.add(codes.UNKNOWN_MONSTER, where, message, hint)


def report_too_many(where: Span, report: Report) -> None:
    message = f"An encounter has at most {MOST_CREATURES} creatures, and this one has more."
    report.add(codes.OVER_LIMIT, where, message, "Take some out, or make several into a swarm.")


def _readings(text: str) -> Iterator[_Reading]:
    """Yields each way to read an item, from the one that takes the most of it as a name."""
    for whole in dict.fromkeys((text, text.removesuffix("."))):
        starts: list[tuple[str, tuple[str, ...]]] = [(whole, ())]
        if start := _START.fullmatch(whole):
            starts.append((start[1], tuple(start[2].upper().split())))
        for rest, at in starts:
            counted = filter(None, (pattern.fullmatch(rest) for pattern in _COUNTS))
            for name, count in [(rest, 1), *((it["name"], _count(it["count"])) for it in counted)]:
                yield _Reading(name, count, at)
                if quoted := _QUOTED.fullmatch(name):
                    yield _Reading("".join(quoted.groups("")), count, at)


def _quoted(name: str) -> str:
    return f'"{name}"' if "," in name or ";" in name else name


def _barest(text: str) -> _Reading:
    return min(_readings(text), key=lambda each: len(each.name))


def _count(written: str) -> int:
    if written[0].isdigit():
        return int(written.replace(",", ""))
    return NUMBER_WORDS.index(fold(written)) if fold(written) in NUMBER_WORDS else 1


def _steps(monster: Declaration) -> list[str]:
    """Returns the folders that a monster's file is in, and last that file's name."""
    path = normal(monster.span.source.path.absolute())
    return [*path.parts[1:-1], path.stem]


def _chosen_by(folder: str, monsters: list[Declaration]) -> list[Declaration]:
    """Returns those that lie least deep in a folder. The name of their file serves as one too."""
    wanted = [fold(step) for step in _SLASH.split(folder) if step.strip(". ")]
    depths: dict[Declaration, float] = {}
    for monster in monsters if wanted else ():
        steps = list(map(fold, _steps(monster)))
        ends = [end for end in range(len(steps) + 1) if steps[:end][-len(wanted) :] == wanted]
        if ends:
            depths[monster] = min(len(steps) - end or 1.5 for end in ends)
    return [each for each, depth in depths.items() if depth == min(depths.values())]

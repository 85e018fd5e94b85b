"""The choices that every sentence about one monster shares, and tools for building sentences."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.base import Style, Units
from statblock.model.english import capitalize, listed, number_word, plural, singular, title_case
from statblock.model.keys import Condition, Key
from statblock.model.monster import Monster
from statblock.model.part import Part
from statblock.model.pronouns import FORMS, Forms, agreeing
from statblock.model.prose import Run, Text, joined, plain
from statblock.rules.body import K, standing_parts
from statblock.rules.cases import one_always_holds
from statblock.wording.block import Tag
from statblock.wording.metric import meters

Words = str | Run | Text

_STAYS_SMALL = re.compile(
    r"(an?|and|as|at|by|for|from|in|into|of|on|or|per|the|to|with|without|x)"
    r"|(ft|feet|m|meters|km|lbs?|[cegps]p)\W*"
)
# As the type's last word, or as a whole tag: "construct (animated object)" is a creature.
_LIFELESS = re.compile(r"^[^(]*\b(vehicle|object) *(?:\(|$)|[(,] *(vehicle|object) *[,)]")


def say(*pieces: Words) -> Text:
    """Returns the pieces as one text."""
    runs: list[Run] = []
    words = ""
    for piece in pieces:
        if isinstance(piece, str):
            words += piece
        elif piece:
            if words:
                runs.append(Run(words))
                words = ""
            runs += (piece,) if isinstance(piece, Run) else piece
    if words:
        runs.append(Run(words))
    return (runs[0],) if len(runs) == 1 and runs[0].text else joined(runs)


def between(separator: str, pieces: Iterable[Words]) -> Text:
    """Returns the pieces that are not empty as one text, with the separator between them."""
    texts = [text for text in map(say, filter(None, pieces)) if text]
    if len(texts) < 2:
        return texts[0] if texts else ()
    return say(texts[0], *(each for text in texts[1:] for each in (separator, text)))


def followed(first: Words, note: Text) -> Text:
    """Returns words and their note, after a space unless it opens with its own punctuation."""
    return say(first, note) if plain(note)[:1] in tuple(",.;") else between(" ", (first, note))


def sliced(text: Text, start: int, end: int | None = None) -> Text:
    """Returns the runs between two places in the plain text."""
    runs, position = [], 0
    for run in text:
        stop = None if end is None else max(0, end - position)
        if words := run.text[max(0, start - position) : stop]:
            runs.append(replace(run, text=words))
        position += len(run.text)
    return tuple(runs)


def _headline(words: str) -> str:
    """Capitalizes all but the small words and the units."""
    return re.sub(
        r"[^\s(/-]+",
        lambda word: word[0] if _STAYS_SMALL.fullmatch(word[0]) else capitalize(word[0]),
        words,
    )


def capitalized(text: Text) -> Text:
    return (replace(text[0], text=capitalize(text[0].text)), *text[1:]) if text else text


def ended(text: Text) -> Text:
    """Returns the text with a full stop, unless it already ends a sentence."""
    ends = not text or plain(text).rstrip("\"”’')").endswith((".", "!", "?", ":", "…"))
    # "(range 30 ft.)" closes an abbreviation, not the sentence.
    return text if ends and not plain(text).endswith("ft.)") else say(text, ".")


def several(part: Part) -> str:
    return part.plural or plural(part.name)


def one(part: Part) -> str:
    """Returns the name of a single member. One pair of wings is still "wings"."""
    return singular(part.name) if part.count > 1 or part.regrow else part.name


def whole(part: Part) -> str:
    """Returns the name of all the members that are left."""
    if part.count > 1 and part.left == 1:
        return one(part)
    return several(part) if part.count > 1 else part.name


def counted(part: Part, number: int) -> str:
    return f"{number_word(number)} {one(part) if number == 1 else several(part)}"


class Voice(Struct, frozen=True):
    monster: Monster
    style: Style = "2014"
    units: Units = "imperial"
    exported: bool = False
    """Whether the words are for another tool, which has no tags and one total of hit points."""
    first_release: bool = False
    """Whether the words are those that release 1 stored, which leave a designer's unchanged."""

    @property
    def modern(self) -> bool:
        return self.style == "2024"

    @property
    def parts(self) -> list[Part]:
        """Returns the parts that are not lost."""
        return standing_parts(self.monster.parts)

    @property
    def it(self) -> str:
        return self.monster.short_name

    @property
    def subject(self) -> str:
        return capitalize(self.it)

    @property
    def pronoun(self) -> Forms:
        return FORMS[self.monster.pronouns]

    def does(self, verb: str) -> str:
        """Returns the monster's pronoun with a verb that agrees: "it takes", "they take"."""
        return f"{self.pronoun.subject} {self.verb(verb)}"

    def verb(self, verb: str) -> str:
        """Returns a verb, given as it follows "it", as it follows the monster's pronoun."""
        return agreeing(self.monster.pronouns, verb)

    @property
    def its(self) -> str:
        return self.pronoun.possessive

    @property
    def kind(self) -> str:
        """Returns "vehicle", "object" or "creature", by the creature type."""
        found = _LIFELESS.search(self.monster.type.lower())
        return found[1] or found[2] if found else "creature"

    @property
    def is_object(self) -> bool:
        """Tells whether it is a vehicle or an object, which has components and is repaired."""
        return self.kind != "creature"

    @property
    def part_noun(self) -> str:
        return "component" if self.is_object else "part"

    @property
    def dies(self) -> str:
        """Returns "it dies". An object is named, since its components are "destroyed" too."""
        return f"{self.it} is destroyed" if self.is_object else self.does("dies")

    @property
    def kills(self) -> str:
        """Returns "kills it", or such as "destroys the ship"."""
        return f"destroys {self.it}" if self.is_object else f"kills {self.pronoun.object}"

    def own(self, parts: Iterable[Part], joiner: str = "and") -> str:
        """Returns "its wings and tail"."""
        return f"{self.its} {listed([whole(part) for part in parts], joiner)}"

    def term(self, words: str) -> str:
        """Returns a game term, which the 2024 style capitalizes."""
        if not self.modern:
            return words
        return title_case(words) if self.first_release else _headline(words)

    def title(self, name: str) -> str:
        """Returns the name of a spell or of gear, which the 2024 style capitalizes."""
        return (
            capitalize(self.term(name))
            if self.modern and not self.first_release
            else self.term(name)
        )

    def possible(self, options: Sequence[K]) -> Sequence[K]:
        """Returns the values of one kind, up to where their keys have covered every case."""
        parts, pools = self.monster.parts, len(self.monster.hit_points.pools)
        for index, option in enumerate(options):
            keys = [each.key for each in options[:index]] if not option.key else []
            if keys and all(keys) and one_always_holds(keys, parts, pools):
                return options[:index]
        return options

    def distance(self, *feet: int) -> str:
        """Returns "30 ft." or "9 m", and for two distances "20/60 ft."."""
        if self.units == "metric":
            return f"{'/'.join(map(meters, feet))} m"
        return f"{'/'.join(f'{each:,}' for each in feet)} ft."

    def part_tag(self, part: Part, label: str = "", negative: bool = False) -> Tag:
        number = [each.name for each in self.monster.parts].index(part.name)
        return Tag(label or part.name, part_number=number, negative=negative)

    def tags(self, key: Key) -> Text:
        """Returns a tag for each test of the key, or for an export one remark in parentheses."""
        tags = self.tag_list(key)
        if self.exported and tags:
            return say(f"({', '.join(tag.text for tag in tags)})")
        return between(" ", tags)

    def tag_list(self, key: Key) -> list[Tag]:
        return [self._tag(condition) for condition in key]

    def _tag(self, condition: Condition) -> Tag:
        if condition.state:
            off = condition.test == "off"
            return Tag(f"not {condition.state}" if off else condition.state, negative=off)
        if not condition.part:
            return Tag("bloodied" if condition.test == "bloodied" else f"pool {condition.number}")
        part = self.monster.part(condition.part)
        if condition.test == "none":
            return self.part_tag(part, f"no {whole(part)}", negative=True)
        if condition.test == "damaged":
            return self.part_tag(part, f"damaged {part.name}", negative=True)
        label = f"{condition.number}+ {several(part)}" if condition.number > 1 else ""
        return self.part_tag(part, label)

    def keyed(self, words: Words, key: Key) -> Text:
        return between(" ", (words, self.tags(key)))

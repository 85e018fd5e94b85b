"""What the grammar makes of one value. Nothing here has been checked against the game's rules."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct

from statblock.model.base import Ability


class At:
    """Where a piece stands in its value, and how it was spelled.

    All compare equal, so that two values are equal when they mean the same.
    """

    __slots__ = ("raw", "start")

    def __init__(self, start: int, raw: str) -> None:
        self.start = start
        self.raw = raw

    def __eq__(self, other: object) -> bool:
        return isinstance(other, At)

    def __hash__(self) -> int:
        return 0


class Node(Struct, frozen=True):
    pass


class Word(Node, frozen=True):
    """Free text, with its spacing made plain."""

    text: str
    at: At

    @classmethod
    def of(cls, raw: str, start: int = 0) -> "Word":
        stripped = raw.strip()
        return cls(" ".join(raw.split()), At(start + len(raw) - len(raw.lstrip()), stripped))


class Number(Node, frozen=True):
    value: int
    at: At
    meant: bool = False
    signed: bool = False


class Quoted(Node, frozen=True):
    text: str


class Nothing(Node, frozen=True):
    """`none`, or a dash."""


class KeyTest(Node, frozen=True):
    test: Literal["left", "none", "damaged", "bloodied", "pool"]
    part: Word | None
    number: int
    at: At


WrittenKey = tuple[KeyTest, ...]


class BareKey(Node, frozen=True):
    """A key that is a field's whole value. With no tests, "at 0 hit points"."""

    tests: WrittenKey


class Switch(Node, frozen=True):
    """A state that is turned on or off, as the key that holds afterwards."""

    key: WrittenKey


class WrittenLimit(Node, frozen=True):
    kind: Literal["recharge", "rest", "uses", "cost"]
    number: int = 0
    up_to: int | None = None
    period: str = ""
    each: bool = False


class Title(Node, frozen=True):
    """The rest of an entry's or a part's header."""

    pieces: tuple[Word, ...]
    key: WrittenKey


class TypeLine(Node, frozen=True):
    size: Word
    type: Word | None
    alignment: Word | None


class WrittenArmor(Node, frozen=True):
    """A number and its note, or with no number the name of a piece of armor."""

    number: Number | None
    words: Word | None
    key: WrittenKey


class Sum(Node, frozen=True):
    """Dice, numbers and modifiers added together."""

    dice: tuple[tuple[int, int], ...]
    number: Number | None
    modifiers: tuple[tuple[int, Ability | Literal["pb"]], ...]
    takes_dice_away: bool = False
    words: tuple[tuple[int, str], ...] = ()
    """Words in quotes that stand for numbers, each with its sign."""


class Amount(Node, frozen=True):
    """A sum, an average, or an average with its sum in parentheses."""

    stated: Number | None
    sum: Sum | None
    note: Word | None = None


class Paragon(Node, frozen=True):
    pools: Number
    turns: Literal["exhaustion", "fury"] | None


class WrittenMeasure(Node, frozen=True):
    name: Word | None
    length: Number | None
    has_unit: bool
    note: Word | None
    key: WrittenKey


class Score(Node, frozen=True):
    ability: Ability | None
    score: Number
    modifier: Number | None


class WrittenBonus(Node, frozen=True):
    name: Word
    stated: Number | None
    expertise: bool
    note: Word | None
    key: WrittenKey


class WrittenItem(Node, frozen=True):
    words: Word
    key: WrittenKey
    after_semicolon: bool = False


class WrittenLine(Node, frozen=True):
    name: Word
    words: Word
    key: WrittenKey


class WrittenDefense(Node, frozen=True):
    phrases: tuple[Word, ...]
    key: WrittenKey


class WrittenInitiative(Node, frozen=True):
    bonus: Number | None = None
    score: Number | None = None
    note: Word | None = None
    proficiencies: int = 0


class Rewards(Node, frozen=True):
    xp: Number | None = None
    second_xp: Number | None = None
    proficiency: Number | None = None
    in_lair: bool = False
    """Whether those words follow the second XP."""


class WrittenChallenge(Node, frozen=True):
    rating: Fraction | None
    rewards: Rewards
    note: Word | None


class WrittenUses(Node, frozen=True):
    uses: Number
    in_lair: Number | None


class Share(Node, frozen=True):
    """A part's hit points as a share of the body's. With no fraction, `divide`."""

    fraction: Fraction | None


class WrittenSever(Node, frozen=True):
    damage: Number
    types: tuple[Word, ...]
    within: Literal["turn", "hit"]


class WrittenRegrow(Node, frozen=True):
    count: Number
    moment: Literal["start", "end"]
    unless: tuple[Word, ...]
    heal: Number | None


class WrittenCondition(Node, frozen=True):
    name: Word
    rounds: Number | None


class WrittenHarvest(Node, frozen=True):
    check: Word
    dc: Number


class WrittenPin(Node, frozen=True):
    left: float
    top: float


class ToHit(Node, frozen=True):
    """An attack bonus. With an ability, the number is added to what that gives."""

    ability: Ability | None
    number: Number | None
    words: Quoted | None = None


class WrittenAttack(Node, frozen=True):
    to_hit: ToHit
    note: Word | None
    reach: Number | None
    range: Number | None
    long_range: Number | None
    target: Word | None


class WrittenDamage(Node, frozen=True):
    amount: Amount
    type: Word | None = None
    other_type: Word | None = None
    key: WrittenKey = ()


class WrittenOutcome(Node, frozen=True):
    damage: tuple[WrittenDamage, ...] = ()
    half: bool = False
    words: Word | None = None


class Difficulty(Node, frozen=True):
    ability: Ability | None
    stated: Number | None
    words: Quoted | None = None


class WrittenSave(Node, frozen=True):
    ability: Ability
    difficulty: Difficulty
    target: Word | None


class WrittenStep(Node, frozen=True):
    times: Number | None
    name: Word
    per: Word | None
    most: Number | None


class Routine(Node, frozen=True):
    steps: tuple[WrittenStep, ...]


class CastingDetail(Node, frozen=True):
    kind: Literal["level", "dc", "attack", "innate", "note"]
    number: Number | None = None
    words: Word | None = None


class WrittenSpellcasting(Node, frozen=True):
    ability: Ability
    details: tuple[CastingDetail, ...]


class SpellLabel(Node, frozen=True):
    level: int | None = None
    slots: int | None = None
    uses: int | None = None
    period: str = "day"
    each: bool = False


class OwnName(Node, frozen=True):
    capital: bool


class OwnPronoun(Node, frozen=True):
    word: Literal["it", "its", "itself", "they", "them"]
    capital: bool


class EscapeDifficulty(Node, frozen=True):
    ability: Ability


class AttackBonus(Node, frozen=True):
    ability: Ability


class Modifier(Node, frozen=True):
    of: Ability | Literal["pb"]


class MemberCount(Node, frozen=True):
    part: Word


class PageNumber(Node, frozen=True):
    name: Word


class ResultRange(Node, frozen=True):
    """The results of a table's row. None stands for an open end."""

    lowest: int | None
    highest: int | None


class RatingRange(Node, frozen=True):
    lowest: Fraction
    highest: Fraction


class WrittenCharacters(Node, frozen=True):
    count: Number
    level: Number


class Reinforcements(Node, frozen=True):
    round: Number
    items: tuple[Word, ...]


class Removal(Node, frozen=True):
    """What `remove` names. `kind` is a keyword or a field; `rest` is which one, or its item."""

    kind: str
    rest: Title | None

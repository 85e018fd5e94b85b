"""Entries: traits, actions and the rest, with their fields as data."""

from typing import Annotated, Literal

from msgspec import Meta

from statblock.limits import LONGEST_ENTRY, LONGEST_ENTRY_NAME
from statblock.model.base import Ability, Bonus, Count, Feet, Name, Value
from statblock.model.dice import Roll
from statblock.model.entry_kinds import SectionKind
from statblock.model.keys import Key
from statblock.model.prose import Prose, Text

AttackKind = Literal["melee", "ranged", "melee or ranged"]
Difficulty = Annotated[int, Meta(ge=0, le=999)]


class Limit(Value, frozen=True):
    """How often an entry can be used."""

    recharge: Annotated[int, Meta(ge=1, le=6)] | None = None
    """The lowest d6 roll that recharges it."""
    rest: Literal["short", "long", "short or long"] | None = None
    """The rest that recharges it."""
    uses: Count | None = None
    """The number of uses in each period."""
    per: str = "day"
    """The period, such as `day` or `turn`."""
    each: bool = False
    """Whether the uses are for each of its options."""
    lair_uses: Count | None = None
    """The number of uses in the creature's lair."""
    cost: Count | None = None
    """The number of legendary actions that it costs."""


class Attack(Value, frozen=True):
    """An attack roll."""

    kind: AttackKind
    """The kind of attack."""
    bonus: Bonus
    """The attack bonus."""
    ability: Ability | None = None
    """The ability that the bonus comes from. Null if the bonus was stated."""
    spell: bool = False
    """Whether it is a spell attack."""
    reach: Feet | None = None
    """The reach in feet."""
    range: Feet | None = None
    """The normal range in feet."""
    long_range: Feet | None = None
    """The long range in feet."""
    note: Text = ()
    """The words printed after the bonus."""
    target: Text = ()
    """What can be attacked, if not simply one target."""


class WordedAttack(Attack, frozen=True):
    """An attack roll whose bonus is given in words."""

    bonus: Name  # type: ignore[assignment]
    """The words that stand for the attack bonus."""


class Damage(Value, frozen=True):
    """Damage of one type."""

    roll: Roll
    """The amount."""
    type: str
    """The damage type."""
    key: Key = ()
    """The key under which it is dealt."""


class WordedDamage(Value, frozen=True):
    """Damage of one type, in an outcome that lacks a number."""

    amount: Annotated[str, Meta(min_length=1, max_length=LONGEST_ENTRY_NAME)]
    """The amount as it is printed, such as `1d8 + the spell's level` or `7 (2d6)`."""
    type: str
    """The damage type."""
    key: Key = ()
    """The key under which it is dealt."""


class Outcome(Value, frozen=True):
    """What a hit, a failed save or a successful one does."""

    damage: tuple[Damage, ...] = ()
    """The damage, term by term."""
    half: bool = False
    """Whether it deals half the damage of a failure."""
    words: Text = ()
    """The words after the damage, or in place of it."""
    worded_damage: tuple[WordedDamage, ...] = ()
    """Every term of the damage, in place of `damage`, if words stand for a number in any."""


class Save(Value, frozen=True):
    """A saving-throw effect."""

    ability: Ability
    """The ability that the target saves with."""
    dc: Difficulty
    """The save DC."""
    dc_ability: Ability | None = None
    """The monster's ability that sets the DC. Null if the DC was stated."""
    target: Text = ()
    """Who must save. If empty, the target."""
    failure: Outcome | None = None
    """What a failure does."""
    success: Outcome | None = None
    """What a success does."""
    first_failure: Outcome | None = None
    """What the first failure does."""
    second_failure: Outcome | None = None
    """What the second failure does."""
    subsequent_failures: Outcome | None = None
    """What each later failure does."""
    failure_by_5: Outcome | None = None
    """What a failure by 5 or more does."""
    failure_or_success: Outcome | None = None
    """What happens either way."""


class WordedSave(Save, frozen=True):
    """A saving-throw effect whose DC is given in words."""

    dc: Name  # type: ignore[assignment]
    """The words that stand for the DC."""


class Step(Value, frozen=True):
    """One entry's share of a Multiattack."""

    entry: str
    """The name of the entry."""
    times: Count = 1
    """The number of attacks or uses, for each member if `per` is given."""
    per: str = ""
    """The name of the part whose members it is made for."""
    most: Count | None = None
    """The most attacks or uses, however many members there are."""


class Spellcasting(Value, frozen=True):
    """How the creature casts its spells."""

    ability: Ability
    """The spellcasting ability."""
    dc: Difficulty
    """The spell save DC."""
    attack: Bonus
    """The spell attack bonus."""
    level: Annotated[int, Meta(ge=1, le=99)] | None = None
    """The caster level."""
    caster: str = ""
    """The class whose spells it casts."""
    note: Text = ()
    """Further words, such as `requiring no material components`."""


class SpellList(Value, frozen=True):
    """Spells that are cast on the same terms. With neither `level` nor `uses`, at will."""

    spells: tuple[Text, ...]
    """The spells, each with any note in parentheses."""
    level: Annotated[int, Meta(ge=0, le=9)] | None = None
    """The spell level. Cantrips are 0."""
    slots: Count | None = None
    """The number of slots."""
    uses: Count | None = None
    """The number of uses in each period."""
    per: str = "day"
    """The period."""
    each: bool = False
    """Whether the uses are for each spell."""


class Entry(Value, frozen=True):
    """A trait, an action or any other named paragraph of the block."""

    section: SectionKind
    """The entry's keyword."""
    name: Annotated[str, Meta(max_length=LONGEST_ENTRY_NAME)]
    """The entry's name, without its limit and keys."""
    text: Annotated[str, Meta(max_length=LONGEST_ENTRY)]
    """The entry's text as printed, without markup. It is worded afresh from the other properties;
    in an entry that has none of them, it is read as prose."""
    heading: str = ""
    """The name of the designer's own section, for the keyword `entry`."""
    limit: Limit | None = None
    """How often it can be used."""
    key: Key = ()
    """The key under which it can be used."""
    intro: Text = ()
    """The words before the fields' sentences."""
    attack: Attack | None = None
    """The attack roll."""
    hit: Outcome | None = None
    """What a hit does."""
    save: Save | None = None
    """The saving-throw effect."""
    multiattack: tuple[Annotated[tuple[Step, ...], Meta(min_length=1)], ...] = ()
    """The routines that the creature chooses among."""
    spellcasting: Spellcasting | None = None
    """How its spells are cast."""
    spell_lists: tuple[SpellList, ...] = ()
    """Its spells."""
    prose: Prose = ()
    """The prose after the fields."""
    trigger: Text = ()
    """What sets it off."""
    response: Outcome | None = None
    """What the creature then does."""
    miss: Outcome | None = None
    """What a miss does."""
    hit_or_miss: Outcome | None = None
    """What the attack does either way."""
    worded_attack: WordedAttack | None = None
    """The attack roll, in place of `attack`, if words stand for its bonus."""
    worded_save: WordedSave | None = None
    """The saving-throw effect, in place of `save`, if words stand for its DC."""
    becomes: Key = ()
    """The states that using it switches on or off."""

    @property
    def any_attack(self) -> Attack | None:
        """The attack roll, whether its bonus is a number or words."""
        return self.attack or self.worded_attack

    @property
    def any_save(self) -> Save | None:
        """The saving-throw effect, whether its DC is a number or words."""
        return self.save or self.worded_save


class Section(Value, frozen=True):
    """A section of the designer's own, or a new introduction for a standard one."""

    heading: Annotated[str, Meta(min_length=1, max_length=LONGEST_ENTRY_NAME)]
    """The section's name."""
    introduction: Prose = ()
    """The prose before its entries."""

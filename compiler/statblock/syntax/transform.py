"""Turns each terminal and rule of the grammar, as Lark reads it, into one of `values`."""

import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from lark import Token, Transformer
from msgspec.structs import replace

from statblock.model.base import Ability
from statblock.model.english import NUMBER_WORDS
from statblock.model.vocabulary import ABILITY_SPELLINGS
from statblock.syntax import values as v

Children = list[Any]

_SHARES = {"quarter": 4, "large": 4, "eighth": 8, "small": 8, "half": 2}
_IN_FRACTIONS = str.maketrans("⁄,", "/.")
_FEET_IN_A_METER = Fraction(10, 3)  # The game's rate: 1.5 m is 5 ft.
_DECIMAL_COMMA = re.compile(r",(?![0-9]{3})|(?<![0-9,]0)(?<=0),")


def _at(token: Token) -> v.At:
    return v.At(token.start_pos or 0, str(token).rstrip())


def _word(token: Token) -> v.Word:
    return v.Word.of(str(token), token.start_pos or 0)


def _keyword(token: Token) -> str:
    # Case-blind patterns also match the Turkish dotless and dotted i.
    return " ".join(token.casefold().replace("ı", "i").replace("i̇", "i").split())


def _magnitude(token: Token) -> Fraction:
    pointed = _DECIMAL_COMMA.sub(".", token)
    digits = "".join(character for character in pointed if character in "0123456789.")
    size = Fraction(digits) if digits else Fraction(NUMBER_WORDS.index(_keyword(token)))
    return size if token[0] == "+" or token[0].isalnum() else -size


def _number(token: Token) -> v.Number:
    value = int(token) if token.isdigit() else round(_magnitude(token))
    return v.Number(value, _at(token), token.endswith("!"), not token[0].isalnum())


def _feet(length: Token | None, unit: Token | None) -> v.Number | None:
    if length and unit and unit[0] in "mM":
        return replace(_number(length), value=round(_magnitude(length) * _FEET_IN_A_METER))
    return _number(length) if length else None


def _fraction(token: Token) -> Fraction:
    return Fraction("".join(unicodedata.normalize("NFKC", token).translate(_IN_FRACTIONS).split()))


def _quoted(token: Token) -> v.Quoted:
    return v.Quoted(" ".join(token[1:-1].split()))


def _stated(number: v.Number, total: v.Sum | None, meant: Token | None = None) -> v.Number:
    """Returns an average, which is meant if a ! follows its sum or the sum's number."""
    vouched = meant or (total and total.number and total.number.meant)
    return replace(number, meant=True) if vouched else number


def _in_order(build: Callable[..., v.Node], *first: object) -> "staticmethod[[Children], v.Node]":
    """Makes the method for a rule whose children, after `first`, are the fields of its value."""
    return staticmethod(lambda children: build(*first, *children))


class ValueBuilder(Transformer[Token, object]):
    """Builds values, by a method for each rule. An absent option is None among the children.

    A terminal with a method reaches its rule as a value. The others stay tokens.
    """

    NUMBER = SIGNED = COUNT = ORDINAL = staticmethod(_number)
    TEXT = PHRASE = NOTE = REMARK = WORD = OTHER_TYPE = staticmethod(_word)
    NAME = ARMOR_NAME = PART_NAME = ENTRY_NAME = staticmethod(_word)
    SIZE_WORDS = MORE_WORDS = OTHER_WORDS = CASTING_WORDS = staticmethod(_word)
    LINE_NAME = LINE_WORDS = STATE_NAME = CHECK = PAGE_NAME = ROSTER_ITEM = staticmethod(_word)
    PERIOD = TURN_RULE = TRAINING = WITHIN = MOMENT = staticmethod(_keyword)
    ROLE = TRANSFER = YES_OR_NO = ORDERING = staticmethod(_keyword)

    BOOK_SECTION = OPENING = WIDTH = PLACEMENT = staticmethod(_keyword)
    SQUARES = staticmethod(int)

    def ABILITY(self, token: Token) -> Ability:
        return ABILITY_SPELLINGS[_keyword(token)]

    def PROFICIENCY(self, token: Token) -> str:
        return "pb"

    def PERCENTAGE(self, token: Token) -> float:
        return float(token.rstrip("%"))

    def RESULT(self, token: Token) -> int:
        """Reads a result on a table. Percentile dice show 100 as 00."""
        return 10 ** len(token) if token in ("00", "000") else int(token.replace("−", "-"))

    def _all(self, children: Children) -> tuple[object, ...]:
        return tuple(children)

    armor_class = measures = scores = bonuses = defenses = limits = key = attacks = _all
    inline = damage_types = on_destroyed = becomes = book_sections = page_inline = _all
    party = roster = grid = _all

    def _only(self, children: Children) -> object:
        return children[0]

    formula = text = number = count = experience = transfer = ordering = rounds = moment = _only
    opening = width = placement = _only

    at_will = _in_order(v.SpellLabel)
    cantrips = _in_order(v.SpellLabel, 0)
    type_line = _in_order(v.TypeLine)
    rolled_hit_points = rolled_amount = _in_order(v.Amount, None)
    paragon = _in_order(v.Paragon)
    score = _in_order(v.Score)
    initiative = _in_order(v.WrittenInitiative)
    legendary_uses = _in_order(v.WrittenUses)
    derived_to_hit = _in_order(v.ToHit)
    stated_to_hit = _in_order(v.ToHit, None)
    damage_suffered = _in_order(v.WrittenDamage)
    timed_condition = _in_order(v.WrittenCondition)
    harvest = _in_order(v.WrittenHarvest)
    pin = _in_order(v.WrittenPin)
    bare_key = _in_order(v.BareKey)
    at_zero = _in_order(v.BareKey, ())
    save = _in_order(v.WrittenSave)
    caster_level = _in_order(v.CastingDetail, "level")
    spell_dc = _in_order(v.CastingDetail, "dc")
    spell_attack = _in_order(v.CastingDetail, "attack")
    innate = _in_order(v.CastingDetail, "innate")
    attack_bonus = _in_order(v.AttackBonus)
    page_number = _in_order(v.PageNumber)
    member_count = _in_order(v.MemberCount)
    modifier = _in_order(v.Modifier)
    characters = _in_order(v.WrittenCharacters)
    reinforcements = _in_order(v.Reinforcements)

    def daily_spells(self, children: Children) -> v.SpellLabel:
        uses, period, each = children
        return v.SpellLabel(uses=uses.value, period=period, each=bool(each))

    def leveled_spells(self, children: Children) -> v.SpellLabel:
        level, slots = children
        return v.SpellLabel(level=level.value, slots=slots and slots.value)

    def title(self, children: Children) -> v.Title:
        tokens = (child for child in children if isinstance(child, Token))
        pieces = [v.Word(re.sub(r"\s+", " ", token), _at(token)) for token in tokens]
        key = [test for child in children if isinstance(child, tuple) for test in child]
        return v.Title(tuple(pieces), tuple(key))

    def recharge(self, children: Children) -> v.WrittenLimit:
        return v.WrittenLimit("recharge", children[0].value, children[-1].value)

    def rest(self, children: Children) -> v.WrittenLimit:
        return v.WrittenLimit("rest", period=children[0])

    def uses(self, children: Children) -> v.WrittenLimit:
        uses, period, each, in_lair, _ = children
        return v.WrittenLimit("uses", uses.value, in_lair and in_lair.value, period, bool(each))

    def cost(self, children: Children) -> v.WrittenLimit:
        return v.WrittenLimit("cost", children[0].value)

    def left(self, children: Children) -> v.KeyTest:
        count, part = children
        return v.KeyTest("left", part, count.value if count else 1, part.at)

    def none_left(self, children: Children) -> v.KeyTest:
        return v.KeyTest("none", children[0], 1, children[0].at)

    def damaged_member(self, children: Children) -> v.KeyTest:
        return v.KeyTest("damaged", children[0], 1, children[0].at)

    def bloodied(self, children: Children) -> v.KeyTest:
        return v.KeyTest("bloodied", None, 1, _at(children[0]))

    def pool(self, children: Children) -> v.KeyTest:
        return v.KeyTest("pool", None, children[0].value, children[0].at)

    def quoted(self, children: Children) -> v.Quoted:
        return _quoted(children[0])

    def nothing(self, children: Children) -> v.Nothing:
        return v.Nothing()

    def pronouns(self, children: Children) -> str:
        return _keyword(children[0]).partition("/")[0].strip()

    def own_line(self, children: Children) -> tuple[v.WrittenLine]:
        name, first_key, words, last_key = children
        return (v.WrittenLine(name, words, (first_key or ()) + (last_key or ())),)

    def switch(self, children: Children) -> v.Switch:
        return v.Switch((self.left([None, *children]),))

    def multiplier(self, children: Children) -> Fraction:
        return _fraction(children[0])

    def harvest_as_printed(self, children: Children) -> v.WrittenHarvest:
        return v.WrittenHarvest(*reversed(children))

    def armor_option(self, children: Children) -> v.WrittenArmor:
        number, note, key = children
        # A ! after the note's parentheses belongs to the number.
        if note and note.text.endswith(")!"):
            number, note = replace(number, meant=True), v.Word.of(note.at.raw[:-1], note.at.start)
        return v.WrittenArmor(number, note, key or ())

    def armor_piece(self, children: Children) -> v.WrittenArmor:
        name, key = children
        return v.WrittenArmor(None, name, key or ())

    def hit_points(self, children: Children) -> v.Amount:
        number, dice, meant, note = children
        return v.Amount(_stated(number, dice, meant), dice, note)

    def stated_amount(self, children: Children) -> v.Amount:
        number, total, *meant = children
        return v.Amount(_stated(number, total, *meant), total)

    def sum(self, children: Children) -> v.Sum:
        dice: list[tuple[int, int]] = []
        modifiers = []
        words = []
        flat: v.Number | None = None
        takes_dice_away = False
        sign = 1
        for term in children:
            match term:
                case Token(type="SIGN"):
                    sign = 1 if term == "+" else -1
                case Token(type="DICE"):
                    count, _, faces = term.lower().partition("d")
                    dice.append((int(count or 1), int(faces)))
                    takes_dice_away |= sign < 0
                case Token(type="QUOTED"):
                    words.append((sign, _quoted(term).text))
                case v.Number():
                    flat = replace(term, value=sign * term.value + (flat.value if flat else 0))
                case _:
                    modifiers.append((sign, term))
        return v.Sum(tuple(dice), flat, tuple(modifiers), takes_dice_away, tuple(words))

    hit_dice = sum

    def measure(self, children: Children) -> v.WrittenMeasure:
        name, length, unit, note, key = children
        return v.WrittenMeasure(name, _feet(length, unit), bool(unit), note, key or ())

    def unmeasured(self, children: Children) -> v.WrittenMeasure:
        name, note, key = children
        return v.WrittenMeasure(name, None, False, note, key or ())

    def bonus(self, children: Children) -> v.WrittenBonus:
        name, stated, expertise, note, key = children
        return v.WrittenBonus(name, stated, bool(expertise), note, key or ())

    def item(self, children: Children) -> v.WrittenItem:
        return v.WrittenItem(children[0], children[1] or ())

    def items(self, children: Children) -> tuple[v.WrittenItem, ...]:
        return tuple(
            replace(item, after_semicolon=before == ";")
            for before, item in zip([None, *children[1::2]], children[::2], strict=False)
        )

    def defense(self, children: Children) -> v.WrittenDefense:
        key = tuple(test for item in children for test in item.key)
        return v.WrittenDefense(tuple(item.words for item in children), key)

    def trained_initiative(self, children: Children) -> v.WrittenInitiative:
        return v.WrittenInitiative(proficiencies=2 if children[0] == "expertise" else 1)

    def challenge(self, children: Children) -> v.WrittenChallenge:
        rating, rewards, note = children
        fraction = None if rating.type == "NOTHING" else _fraction(rating)
        return v.WrittenChallenge(fraction, rewards or v.Rewards(), note)

    def rewards(self, children: Children) -> v.Rewards:
        xp, other_xp, in_lair, proficiency = children
        return v.Rewards(xp, other_xp, proficiency, bool(in_lair))

    def proficiency_only(self, children: Children) -> v.Rewards:
        return v.Rewards(proficiency=children[0])

    def share(self, children: Children) -> v.Share | v.Nothing:
        token = children[0]
        if token.type == "NOTHING":
            return v.Nothing()
        if token.type == "FRACTION":
            return v.Share(_fraction(token))
        word = _keyword(token)
        return v.Share(Fraction(1, _SHARES[word]) if word in _SHARES else None)

    def roles(self, children: Children) -> tuple[str, ...]:
        return tuple(role.replace("favoured", "favored") for role in children)

    def yes_or_no(self, children: Children) -> bool:
        return children[0] in ("yes", "true")

    def sever(self, children: Children) -> v.WrittenSever:
        damage, types, within = children
        return v.WrittenSever(damage, types or (), within)

    def regrow(self, children: Children) -> v.WrittenRegrow:
        count, moment, unless, heal = children
        return v.WrittenRegrow(count, moment, unless or (), heal)

    def attack(self, children: Children) -> v.WrittenAttack:
        to_hit, note, reach, reach_unit, near, near_unit, far, far_unit, target = children
        return v.WrittenAttack(
            to_hit,
            note and _word(note),
            _feet(reach, reach_unit),
            _feet(near, near_unit or far_unit),
            _feet(far, far_unit or near_unit),
            target,
        )

    def worded_to_hit(self, children: Children) -> v.ToHit:
        return v.ToHit(None, None, _quoted(children[0]))

    def damage(self, children: Children) -> v.WrittenDamage:
        written = v.WrittenDamage(*children[:-1])
        return replace(written, key=children[-1] or ())

    def outcome(self, children: Children) -> v.WrittenOutcome:
        return v.WrittenOutcome(tuple(children[:-1]), words=children[-1])

    words_alone = outcome

    def half(self, children: Children) -> v.WrittenOutcome:
        return v.WrittenOutcome(half=True, words=children[0])

    def save_as_printed(self, children: Children) -> v.WrittenSave:
        dc, ability, target = children
        return v.WrittenSave(ability, v.Difficulty(None, dc), target)

    def difficulty(self, children: Children) -> v.Difficulty:
        dc = children[0]
        if isinstance(dc, Token):
            return v.Difficulty(None, None, _quoted(dc))
        return v.Difficulty(None, dc) if isinstance(dc, v.Number) else v.Difficulty(dc, None)

    def routine(self, children: Children) -> v.Routine:
        return v.Routine(tuple(children))

    def step(self, children: Children) -> v.WrittenStep:
        times, name, per, most = children
        if not isinstance(name, v.Word):  # It is in quotes.
            name = v.Word.of(name[1:-1], name.start_pos + 1)
        return v.WrittenStep(times, name, per, most)

    def spellcasting(self, children: Children) -> v.WrittenSpellcasting:
        return v.WrittenSpellcasting(children[0], tuple(children[1:]))

    def casting_note(self, children: Children) -> v.CastingDetail:
        return v.CastingDetail("note", words=children[0])

    def result_range(self, children: Children) -> v.ResultRange:
        first, last = children
        return v.ResultRange(first, first if last is None else last)

    def result_or_more(self, children: Children) -> v.ResultRange:
        return v.ResultRange(children[0], None)

    def result_or_less(self, children: Children) -> v.ResultRange:
        return v.ResultRange(None, children[0])

    def rating_range(self, children: Children) -> v.RatingRange:
        lowest, highest, or_more = children
        top = Fraction(1000) if or_more else _fraction(highest or lowest)
        return v.RatingRange(_fraction(lowest), top)

    def own_name(self, children: Children) -> v.OwnName:
        return v.OwnName(children[0][0] == "N")

    def own_pronoun(self, children: Children) -> v.OwnPronoun:
        word: Any = _keyword(children[0])
        return v.OwnPronoun(word, children[0][0].isupper())

    def escape(self, children: Children) -> v.EscapeDifficulty:
        return v.EscapeDifficulty(children[0] or "str")

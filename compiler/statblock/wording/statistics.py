"""The line of each field, and where in the block it stands."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from operator import attrgetter
from typing import Literal

from msgspec.structs import replace

from statblock.model.dice import Roll, format_dice
from statblock.model.english import listed, number_word, signed, title_case
from statblock.model.fields import DEFENSE_FIELDS, ITEM_LISTS
from statblock.model.keys import Condition
from statblock.model.monster import Monster
from statblock.model.prose import Run, Text, plain
from statblock.model.statistics import (
    Defense,
    Initiative,
    LegendaryUses,
    Measure,
    Remark,
)
from statblock.model.vocabulary import ABILITIES, SPEEDS
from statblock.rules.numbers import RATINGS, modifier, proficiency_bonus
from statblock.wording.armor import own_armor_words
from statblock.wording.block import Line, Score
from statblock.wording.challenge import challenge_words, proficiency_words, unquoted_proficiency
from statblock.wording.items import list_words
from statblock.wording.losses import by_name, full_distance, is_many
from statblock.wording.remains import death_sentence, dying_words, lost_words, scar_words
from statblock.wording.voice import Voice, Words, between, followed, one, say, sliced, whole

# Each plain list's label, and its place: a line of the block, or the paragraph above the lore.
_LISTS: dict[str, tuple[str, Literal["block", "lore"]]] = {
    "gear": ("Gear", "block"),
    "languages": ("Languages", "block"),
    "habitat": ("Habitat", "lore"),
    "treasure": ("Treasure", "lore"),
}
_OBJECT_LABELS = {
    "dies": "Destroyed",
    "dead": "Destroyed",
    "lost parts": "Lost Components",
    "scars": "Lasting Damage",
}
_MOST_PARTS_BESIDE_HIT_POINTS = 3


def subtitle(voice: Voice) -> str:
    monster = voice.monster
    creature = f"{monster.size} {voice.term(monster.type)}".strip()
    return ", ".join(filter(None, (creature, voice.term(monster.alignment))))


def field_line(voice: Voice, field: str) -> Line:
    """Returns a field's line, with no text if it is empty.

    A quoted value prints as it stands, before anything that a variant added.
    """
    monster = voice.monster
    words: Words
    if field in ITEM_LISTS:
        label, place = _LISTS[field]
        words = list_words(voice, field, above_lore=place == "lore")
    elif field in DEFENSE_FIELDS:
        is_short = voice.modern or field == "condition immunities"
        label = title_case(field if is_short else f"damage {field}")
        words = defense_words(voice, attrgetter(DEFENSE_FIELDS[field].attribute)(monster))
    else:
        classic, modern, wording = _LINES[field]
        label, words = modern if voice.modern else classic, wording(voice)
        label = _OBJECT_LABELS.get(field, label) if voice.is_object else label
    return Line(label, between(", ", (monster.quoted.get(field, ""), words)), field)


def field_lines(voice: Voice, *fields: str) -> tuple[Line, ...]:
    """Returns the lines of those of the fields that are not empty. `line` may have several."""
    lines: list[Line] = []
    for field in fields:
        lines += _own_lines(voice) if field == "line" else [field_line(voice, field)]
    return tuple(line for line in lines if line.text)


def _own_lines(voice: Voice) -> list[Line]:
    lines = voice.monster.lines
    return [Line(each.label, voice.keyed(each.text, each.key), "line") for each in lines]


def head_lines(voice: Voice) -> tuple[Line, ...]:
    initiative = ["initiative"] if states_initiative(voice.monster) and not voice.modern else []
    staying_power = "armor class", "hit points", "damage threshold", "dies"
    return field_lines(voice, *staying_power, "speed", *initiative, "line", "dead")


def detail_lines(voice: Voice) -> tuple[Line, ...]:
    immunities, conditions, languages = (
        field_line(voice, field) for field in ("immunities", "condition immunities", "languages")
    )
    if voice.modern:
        immunities = replace(immunities, text=between("; ", (immunities.text, conditions.text)))
        conditions = replace(conditions, text=())
    lines = (
        *field_lines(voice, "saves", "skills", "vulnerabilities", "resistances"),
        immunities,
        conditions,
        *field_lines(voice, *(each for each in _lists_in("block") if each != "languages")),
        field_line(voice, "senses"),
        replace(languages, text=languages.text or say("None" if voice.modern else "—")),
        *_challenge_lines(voice),
        *field_lines(voice, "legendary uses", "lost parts", "scars"),
    )
    return tuple(line for line in lines if line.text)


def lore_lines(voice: Voice) -> tuple[Line, ...]:
    """Returns the lines of the lists that stand above the lore."""
    return field_lines(voice, *_lists_in("lore"))


def _lists_in(place: str) -> list[str]:
    return [field for field in ITEM_LISTS if _LISTS[field][1] == place]


def _speeds(voice: Voice) -> Text:
    walking_first = sorted(voice.monster.speeds, key=lambda speed: speed.name != "walk")
    return _measures(voice, walking_first)


def _measures(voice: Voice, measures: Sequence[Measure]) -> Text:
    """Joins speeds or senses. One that gives way to keyed ones of its kind follows them."""
    kinds = by_name(measures)
    words: list[Text] = []
    for measure in measures:
        kind = kinds[measure.name]
        if not kind[0].key or voice.first_release:
            words.append(keyed_measure(voice, measure))
        elif measure is kind[0]:
            words.append(keyed_measure(voice, measure))
            for before, each in pairwise(voice.possible(kind)):
                otherwise = "otherwise " if before.key and not each.key else ""
                words.append(say(otherwise, keyed_measure(voice, each)))
    return between(", ", words)


def states_initiative(monster: Monster) -> bool:
    return monster.initiative is not None or "initiative" in monster.quoted


def _initiative(voice: Voice) -> Text:
    if "initiative" in voice.monster.quoted:
        return ()
    dexterity = modifier(voice.monster.abilities["dex"])
    initiative = voice.monster.initiative or Initiative(dexterity, 10 + dexterity)
    return followed(f"{signed(initiative.bonus)} ({initiative.score})", initiative.note)


def all_hit_dice(monster: Monster) -> Roll | None:
    """Returns the hit dice of all its pools together."""
    roll, pools = monster.hit_points.roll, len(monster.hit_points.pools)
    if not roll or not roll.dice:
        return None
    dice = tuple(replace(each, count=each.count * pools) for each in roll.dice)
    return replace(roll, dice=dice, bonus=roll.bonus * pools)


def _hit_points(voice: Voice) -> Text:
    points = voice.monster.hit_points
    if points.total is None and not points.none:
        return ()
    if voice.exported and points.total is not None:
        # The traits give the pools and the parts, so that a tracker finds one plain number here.
        dice = f"({format_dice(roll)})" if (roll := all_hit_dice(voice.monster)) else ""
        return between(" ", (str(points.total), dice, points.note))
    words = "None" if points.total is None else f"{points.total:,}"
    if len(points.pools) > 1:
        words += f" in {number_word(len(points.pools))} pools of {points.pools[0]:,}"
    if points.roll and points.roll.dice:
        words += f" ({format_dice(points.roll)})"
    parts = [
        f"{whole(part)} {part.hit_points:,}{' each' if part.left > 1 else ''}"
        for part in voice.parts
        if part.hit_points
    ]
    beside = parts if len(parts) <= _MOST_PARTS_BESIDE_HIT_POINTS and not voice.exported else []
    if points.none and parts and not beside:
        words += f" (each {voice.part_noun} has its own)"
    return between("; ", (followed(words, points.note), ", ".join(beside)))


def keyed_measure(voice: Voice, measure: Measure) -> Text:
    known = measure.name in SPEEDS or measure.name.islower()
    name = "" if measure.name == "walk" else voice.term(measure.name) if known else measure.name
    feet = full_distance(voice, measure)
    words = f"{name} {'' if feet is None else voice.distance(feet)}".strip()
    if not measure.per or not is_many(part := voice.monster.part(measure.per.part)):
        return voice.keyed(followed(words, measure.note), measure.key)
    member = one(part) if voice.exported else voice.part_tag(part, one(part))
    rate, note = say(f"{voice.distance(measure.per.feet)} per ", member), measure.note
    if plain(note).endswith(")"):
        note = say(sliced(note, 0, len(plain(note)) - 1), "; ", rate, ")")
    else:
        note = between(" ", (note, say("(", rate, ")")))
    others = tuple(test for test in measure.key if test != Condition("left", part.name))
    return voice.keyed(followed(words, note), others)


def _threshold(voice: Voice) -> str:
    return f"{voice.monster.damage_threshold:,}" if voice.monster.damage_threshold else ""


def scores(voice: Voice) -> tuple[Score, ...]:
    monster = voice.monster
    return tuple(
        Score(
            ability.capitalize() if voice.modern else ability.upper(),
            monster.abilities[ability],
            signed(modifier(monster.abilities[ability])),
            signed(monster.saves.get(ability, modifier(monster.abilities[ability]))),
        )
        for ability in ABILITIES
    )


def _uses_without_a_section(voice: Voice) -> str:
    uses = voice.monster.legendary_uses
    has_section = any(each.section == "legendary action" for each in voice.monster.entries)
    return "" if has_section or uses == LegendaryUses() else f"{uses.uses}{uses_in_lair(voice)}"


def uses_in_lair(voice: Voice) -> str:
    """Returns " (4 in lair)", to follow the number of legendary uses."""
    uses = voice.monster.legendary_uses.in_lair
    return f" ({uses} in {voice.term('lair')})" if uses else ""


def _saves(voice: Voice) -> Text:
    monster = voice.monster
    # The 2024 table holds the saves, so its line is only for those with more to say.
    names = [name for name in monster.saves if not voice.modern or name in monster.remarks]
    return _bonuses(voice, {name: monster.saves[name] for name in names})


def _bonuses(voice: Voice, bonuses: Mapping[str, int]) -> Text:
    items = []
    for name, bonus in bonuses.items():
        remark = voice.monster.remarks.get(name, Remark())
        words = followed(f"{title_case(name)} {signed(bonus)}", remark.note)
        items.append(voice.keyed(words, remark.key))
    return between(", ", items)


def defense_words(voice: Voice, groups: Iterable[Defense]) -> Text:
    pieces = []
    for group in groups:
        types = [voice.term(word) for word in group.types]
        narrowed = group.qualifier and group.qualifier[0].text[:1] not in ",("
        words = followed(listed(types) if narrowed else ", ".join(types), group.qualifier)
        pieces.append(voice.keyed(words, group.key))
    return between("; ", pieces)


def _senses(voice: Voice) -> Text:
    monster = voice.monster
    remark = next((each for each in monster.senses if each.name == "passive perception"), None)
    senses = _measures(voice, [each for each in monster.senses if each is not remark])
    if "senses" in monster.quoted:
        return senses
    passive = say(f"{voice.term('passive')} Perception {monster.passive_perception}")
    if remark:
        passive = voice.keyed(followed(passive, remark.note), remark.key)
    return between("; " if voice.modern else ", ", (senses, passive))


def rating_of(monster: Monster) -> Fraction | None:
    return Fraction(monster.challenge.rating) if monster.challenge.rating else None


def listed_rating(monster: Monster) -> Fraction | None:
    """Returns the challenge rating, if it is one that the game's tables list."""
    return rating if (rating := rating_of(monster)) in RATINGS else None


def _challenge_lines(voice: Voice) -> tuple[Line, ...]:
    """Returns the challenge, and the proficiency bonus where that does not say or imply it."""
    monster, rating = voice.monster, listed_rating(voice.monster)
    if "challenge" in monster.quoted:
        implied = "proficiency" not in monster.quoted and monster.challenge.proficiency_bonus == 2
    else:
        usual = rating is not None and proficiency_words(monster) == signed(
            proficiency_bonus(rating)
        )
        implied = voice.modern or usual
    lines = field_lines(voice, "challenge", "role")
    # Another tool takes the challenge as a number, so there the role has a line of its own.
    if len(lines) > 1 and not voice.exported:
        challenge, role = lines
        beside = say(challenge.text, "; ", Run(role.label, bold=True), " ", role.text)
        lines = (replace(challenge, text=beside),)
    return lines if implied else (*lines, field_line(voice, "proficiency"))


# Every other line: its label in 2014 and in 2024, and what it says besides a quoted value.
_LINES: dict[str, tuple[str, str, Callable[[Voice], Words]]] = {
    "size": ("Size", "Size", attrgetter("monster.size")),
    "armor class": ("Armor Class", "AC", own_armor_words),
    "hit points": ("Hit Points", "HP", _hit_points),
    "damage threshold": ("Damage Threshold", "Damage Threshold", _threshold),
    "dies": ("Dies", "Dies", dying_words),
    "role": ("Role", "Role", lambda voice: voice.title(voice.monster.role)),
    "speed": ("Speed", "Speed", _speeds),
    "initiative": ("Initiative", "Initiative", _initiative),
    "dead": ("Dead", "Dead", death_sentence),
    "saves": ("Saving Throws", "Saving Throws", _saves),
    "skills": ("Skills", "Skills", lambda voice: _bonuses(voice, voice.monster.skills)),
    "senses": ("Senses", "Senses", _senses),
    "challenge": ("Challenge", "CR", challenge_words),
    "proficiency": ("Proficiency Bonus", "Proficiency Bonus", unquoted_proficiency),
    "legendary uses": ("Legendary Action Uses", "Legendary Action Uses", _uses_without_a_section),
    "lost parts": ("Lost Parts", "Lost Parts", lost_words),
    "scars": ("Scars", "Scars", scar_words),
    "tags": ("Tags", "Tags", lambda voice: ", ".join(voice.monster.tags)),
    "source": ("Source", "Source", attrgetter("monster.source")),
}

"""The values of the fields above a creature's traits. Any of them may be empty."""

import re
from typing import Any

from statblock.exporters.common import hit_dice, odd_hit_points
from statblock.exporters.five_e_tools.text import distinct, escaped, unstyled
from statblock.exporters.portable import FieldView
from statblock.exporters.target import Fields, Written
from statblock.model.english import plural, signed
from statblock.model.keys import Key
from statblock.model.prose import Text
from statblock.model.statistics import Measure, Remark
from statblock.model.vocabulary import ABILITIES, CREATURE_TYPES, SIZES, SKILLS, SPEEDS
from statblock.rules.numbers import experience, proficiency_bonus
from statblock.wording.exports import OTHERWISE
from statblock.wording.losses import full_distance
from statblock.wording.statistics import defense_words, keyed_measure, listed_rating
from statblock.wording.voice import followed

_VARIES = ["V"]
_SIZES = {size.lower(): size[0] for size in SIZES}
_TYPE = re.compile(r"(.+?)(?: \(([^()]+)\))?")
_SWARM = re.compile(rf"swarm of ({'|'.join(_SIZES)}) (\w+)")
_ORDER = {"lawful": "L", "neutral": "N", "chaotic": "C"}
_MORALS = {"good": "G", "neutral": "N", "evil": "E"}
_ALIGNMENTS = {
    **{f"{a} {b}": [_ORDER[a], _MORALS[b]] for a in _ORDER for b in _MORALS if a != b},
    "neutral": ["N"],
    "unaligned": ["U"],
    "any alignment": ["A"],
}
_KINDS = [kind for kind in CREATURE_TYPES if kind != "swarm"]
_MEMBERS = {name: kind for kind in _KINDS for name in (f"{kind}s", plural(kind))}
_MEMBERS |= {"fey": "fey", "undead": "undead"}
_IN_PARENTHESES = re.compile(r"\(([^()]+)\)")


def size(field: FieldView) -> list[str]:
    names = set(field.stored.lower().split(" or "))
    if not names <= _SIZES.keys():
        return _VARIES
    return [code for name, code in _SIZES.items() if name in names]


def odd_size(field: FieldView) -> bool:
    return size(field) == _VARIES


def creature_type(field: FieldView) -> Any:
    found = _TYPE.fullmatch(field.stored)
    if not found:
        return "creature"
    kind = found[1].lower() if found[1].lower() in _KINDS else escaped(found[1])
    fields: Fields = {"type": kind}
    if (swarm := _SWARM.fullmatch(kind.lower())) and swarm[2] in _MEMBERS:
        fields = {"type": _MEMBERS[swarm[2]], "swarmSize": _SIZES[swarm[1]]}
    if found[2]:
        fields["tags"] = distinct(escaped(found[2]).split(", "))
    return fields if len(fields) > 1 else kind


def alignment(field: FieldView) -> list[Any]:
    words = field.monster.alignment
    return _ALIGNMENTS.get(words.lower(), [{"special": escaped(words)}]) if words else []


def _keyed(field: FieldView, text: Text, key: Key = ()) -> str:
    return unstyled(field.voice.keyed(text, key)).strip()


def _quoted(field: FieldView) -> list[str]:
    return [escaped(field.quoted)] if field.quoted else []


def armor_class(field: FieldView) -> list[Any]:
    armor = field.monster.armor_class
    ways: list[Any] = []
    has_keys = any(each.key for each in armor.options)
    # 5etools takes the first for the armor class, so the unhurt creature's leads.
    for option in sorted(armor.options, key=lambda each: each.value != armor.value):
        worn = _IN_PARENTHESES.fullmatch(unstyled(option.note))
        way: Fields = {"ac": option.value, **({"from": [worn[1]]} if worn else {})}
        if condition := _keyed(field, () if worn else option.note, option.key):
            way["condition"] = condition
        elif ways and has_keys and not option.key:
            way["condition"] = OTHERWISE
        ways.append(way if len(way) > 1 else option.value)
    if field.quoted:
        return [{"special": escaped(field.quoted)}, *ways]
    return ways or ([] if armor.value is None else [armor.value])


def hit_points(field: FieldView) -> Fields:
    if odd_hit_points(field) or not hit_dice(field):
        return {"special": escaped(field.printed)}
    return {"average": field.stored.total, "formula": hit_dice(field)}


def _is_usual_speed(speed: Measure) -> bool:
    return speed.name in SPEEDS and speed.feet is not None


def odd_speed(field: FieldView) -> bool:
    return bool(field.quoted) or not all(map(_is_usual_speed, field.stored))


def _after_distance(field: FieldView, speed: Measure) -> str:
    if not speed.per:
        return _keyed(field, speed.note, speed.key)
    distance = field.voice.distance(full_distance(field.voice, speed) or 0)
    return unstyled(keyed_measure(field.voice, speed)).partition(distance)[2].strip()


def _waits_for_a_state(speed: Measure) -> bool:
    return any(test.test == "on" for test in speed.key)


def speed(field: FieldView) -> Any:
    speeds: Fields = {}
    others: dict[str, list[Any]] = {}
    # 5etools takes the first of a kind for the speed, and every state starts off.
    for each in sorted(filter(_is_usual_speed, field.monster.speeds), key=_waits_for_a_state):
        feet, condition = full_distance(field.voice, each), _after_distance(field, each)
        way = {"number": feet, "condition": condition} if condition else feet
        if each.name not in speeds:
            speeds[each.name] = way
        else:
            others.setdefault(each.name, []).append(way)
        if each.name == "fly" and "(hover)" in condition:
            speeds["canHover"] = True
    if others:
        speeds["alternate"] = {name: distinct(ways) for name, ways in others.items()}
    return speeds or ("Varies" if field.stored or field.quoted else 0)


def initiative(field: FieldView) -> Fields:
    return {"initiative": field.stored.bonus} if field.stored else {}


def bonuses(field: FieldView) -> Fields:
    fields: Fields = {}
    special = _quoted(field)
    for name, bonus in field.stored.items():
        remark = field.monster.remarks.get(name, Remark())
        words = _keyed(field, followed(f"{bonus:+}", remark.note), remark.key)
        if name in ABILITIES or name in SKILLS:
            fields[name] = words
        else:
            special.append(f"{escaped(name.title())} {words}")
    return fields | ({"special": ", ".join(special)} if special else {})


def defenses(name: str, key: str) -> Written:
    """Maps a list of defenses to its key, which a group with a condition repeats."""

    def groups(field: FieldView) -> list[Any]:
        found: list[Any] = []
        for group in field.stored:
            types = distinct(map(escaped, group.types))
            if not types:
                found.append({"special": unstyled(defense_words(field.voice, [group]))})
            elif note := _keyed(field, group.qualifier, group.key):
                found.append({key: types, "note": note, "cond": True})
            else:
                found += types
        return distinct(found)

    return Written(name, key, groups)


def items(field: FieldView) -> list[str]:
    groups = [_quoted(field)] if field.quoted else []
    for item in field.stored:
        if not (item.after_semicolon and groups):
            groups.append([])
        groups[-1].append(_keyed(field, item.text, item.key))
    return ["; ".join(group) for group in groups]


def gear(field: FieldView) -> list[Fields]:
    book = "xphb" if field.voice.modern else "phb"
    return [{"item": f"{name.lower()}|{book}", "displayName": name} for name in items(field)]


def senses(field: FieldView) -> list[str]:
    listed = (each for each in field.monster.senses if each.name != "passive perception")
    return _quoted(field) + [_keyed(field, keyed_measure(field.voice, each)) for each in listed]


def odd_senses(field: FieldView) -> bool:
    return any(each.name == "passive perception" for each in field.monster.senses)


def passive_perception(field: FieldView) -> int | None:
    return None if "passive" in field.monster.quoted.get("senses", "").lower() else field.stored


def challenge(field: FieldView) -> Any:
    stated, rating = field.monster.challenge, listed_rating(field.monster)
    words = escaped(field.quoted) or stated.rating
    fields: Fields = {}
    if stated.xp is not None and (rating is None or stated.xp != experience(rating)):
        fields["xp"] = stated.xp
    if stated.lair_xp:
        fields["xpLair"] = stated.lair_xp
    return {"cr": words or "—", **fields} if fields else words


def odd_challenge(field: FieldView) -> bool:
    return bool(field.stored.note) or field.stored.other_xp is not None


def proficiency(field: FieldView) -> str | None:
    rating = listed_rating(field.monster)
    follows = rating is not None and field.stored == proficiency_bonus(rating)
    return escaped(field.quoted) or (None if follows else signed(field.stored))

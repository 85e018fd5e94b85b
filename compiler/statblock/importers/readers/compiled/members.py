"""A compiled monster's parts and states, in the language."""

from statblock.importers.loose.values import joined
from statblock.importers.readers.compiled.text import (
    amount_source,
    marked,
    marked_prose,
    tests_source,
    text_source,
)
from statblock.importers.record import RecordMember
from statblock.model.dice import format_roll
from statblock.model.english import listed, noun_for
from statblock.model.fields import DEFENSE_FIELDS
from statblock.model.part import OnDestroyed, Part, Regrow
from statblock.model.state import CreatureState
from statblock.model.statistics import ArmorClass, Defenses
from statblock.wording import statistics
from statblock.wording.voice import Voice, between, followed


def armor_words(voice: Voice, armor: ArmorClass) -> str:
    options = (
        voice.keyed(followed(str(each.value), each.note), each.key) for each in armor.options
    )
    return marked(between(", ", options)) or str(armor.value or "")


def defense_lines(voice: Voice, defenses: Defenses) -> dict[str, str]:
    return {
        name: marked(statistics.defense_words(voice, getattr(defenses, name.replace(" ", "_"))))
        for name in DEFENSE_FIELDS
    }


def part_member(voice: Voice, part: Part, pinned: bool) -> RecordMember:
    shares = {"1/4": "quarter", "1/8": "eighth", "1/2": "half", "1": "1/1"}
    points = format_roll(part.roll) if part.roll else str(part.hit_points or "none")
    sever, threshold, multiplier = part.sever, part.damage_threshold, part.damage_multiplier
    fields = {
        "count": str(part.count) if part.count > 1 else "",
        "lost": str(part.lost or ""),
        "plural": part.plural,
        "hit points": shares.get(part.share or "", part.share) or points,
        "armor class": armor_words(voice, part.armor_class) if part.armor_class else "",
        "role": ", ".join(part.roles),
        **defense_lines(voice, part.defenses),
        "transfer": "" if part.transfer == "full" else part.transfer,
        "vital": "yes" if part.vital else "",
        "sever": f"{sever.damage} {listed(sever.types, 'or')} in a {sever.within}" if sever else "",
        "regrow": _regrow(part.regrow) if part.regrow else "",
        "damaged": text_source(part.damaged),
        "destroyed": text_source(part.destroyed),
        "on": part.on,
        "damage threshold": "" if threshold is None else str(threshold or "none"),
        "damage multiplier": "" if multiplier == 1 else f"{multiplier:g}",
        "recovers": _after(part.recovers),
        "on destroyed": _consequences(part.on_destroyed) if part.on_destroyed else "",
        "loot": text_source(part.loot),
        "loot if intact": text_source(part.loot_if_intact),
        "loot if destroyed": text_source(part.loot_if_destroyed),
        "harvest": f"{part.harvest.check}, dc {part.harvest.dc}" if part.harvest else "",
        "pin": f"{part.pin.left:g}% {part.pin.top:g}%" if part.pin and pinned else "",
    }
    given = {name: value for name, value in fields.items() if value}
    return RecordMember("part", part.name, given, marked(voice.tags(part.key)), part.count)


def state_member(state: CreatureState) -> RecordMember:
    ends = f"at {state.ends_at} of turn" if state.ends_at else _after(state.rounds)
    fields = {"ends": ends} if ends else {}
    return RecordMember("state", state.name, fields, text=marked_prose(state.prose))


def _after(rounds: int | None) -> str:
    return f"after {_rounds(rounds)}" if rounds else ""


def _rounds(number: int) -> str:
    return f"{number} {noun_for(number, 'round')}"


def _consequences(what: OnDestroyed) -> str:
    damage = (joined([amount_source(each.roll), each.type, "damage"], " ") for each in what.damage)
    conditions = (
        f"{each.name} for {_rounds(each.rounds)}" if each.rounds else each.name
        for each in what.conditions
    )
    switches = (f"becomes {tests_source((each,))}" for each in what.becomes)
    return joined([*damage, *conditions, *switches])


def _regrow(regrow: Regrow) -> str:
    unless = f"unless {listed(regrow.unless, 'or')}" if regrow.unless else ""
    heal = f"heal {regrow.heal}" if regrow.heal else ""
    return joined([f"{regrow.count} at {regrow.at} of turn", unless, heal])

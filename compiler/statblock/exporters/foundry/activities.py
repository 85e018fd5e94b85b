"""An entry's attack and saves as buttons. Numbers are flat, so that they match the block's."""

import re
from collections.abc import Iterator

from statblock.exporters.foundry.description import DICE, typed_dice
from statblock.exporters.foundry.documents import Fields, formula
from statblock.exporters.portable import PortableEntry
from statblock.model.entry import Attack, Outcome, Save
from statblock.model.prose import plain, plain_prose
from statblock.model.vocabulary import ABILITIES, ABILITY_SPELLINGS, DAMAGE_TYPES

_ABILITY = "|".join(ABILITIES.values())
_SAVE = re.compile(
    rf"DC (?P<dc>\d{{1,3}}) (?P<ability>{_ABILITY}) saving throw"
    rf"|(?P<ability_first>{_ABILITY}) Saving Throw: DC (?P<dc_after>\d{{1,3}})\b",
    re.I | re.ASCII,
)
_ATTACK = re.compile(
    r"(?P<kind>Melee or Ranged|Melee|Ranged) (?P<source>Weapon |Spell )?Attack(?: Roll)?: "
    r"(?P<bonus>[+−-]\d{1,3})\b"
)
_TERM = rf"\b(?:\d+ \(({DICE})\)|(\d{{1,6}})) ({'|'.join(DAMAGE_TYPES)}) damage"
_TERMS = rf"(?P<terms>{_TERM}(?:,? (?:plus|and) {_TERM})*)"
_HIT = re.compile(rf"Hit: {_TERMS}", re.I)
_FAILURE = re.compile(
    r"(?:(?: against [\w ]{1,30})?,? (?:or take|taking)"
    r"|\. On a fail(?:ure|ed save), [\w ]{1,30} takes"
    rf"|[^:]{{0,400}}Failure:) {_TERMS}",
    re.I,
)
# Later ones stay as words.
_MOST_SAVES = 50
_HALF = re.compile(r"half (?:as much|the damage|damage)", re.I)
_AREA = re.compile(r"\b(\d{1,6})-foot(?:-long|-radius)?[ -](cone|cube|line|sphere|emanation)", re.I)
_WIDTH = re.compile(r"\b(\d{1,6})(?: feet |-foot-)wide")


def rolls(item: PortableEntry) -> Iterator[Fields]:
    """From the entry's fields, and from the standard sentences of its prose."""
    entry, words = item.entry, plain_prose(item.prose)
    if entry is None:
        return
    if entry.attack:
        yield from _attacks(entry.attack, _parts(entry.hit) or _parts_in(_HIT.search(words)))
    elif stated := _ATTACK.search(words):
        yield from _attacks(_stated_attack(stated), _parts_in(_HIT.search(words)))
    found = list(_SAVE.finditer(words))
    saves: dict[tuple[str, int], Fields] = {}
    if entry.save and (parts := _parts(entry.save.failure)):
        success = entry.save.success or Outcome()
        half = success.half or bool(_HALF.search(plain(success.words)))
        saves[entry.save.ability, entry.save.dc] = _save(entry.save, parts, half, words)
        if lesser := _parts(success):
            saves["success", 0] = {
                "type": "damage",
                "name": "Damage on a Success",
                "damage": {"parts": lesser},
            }
    for index, match in enumerate(found[:_MOST_SAVES], 1):
        ability = ABILITY_SPELLINGS[(match["ability"] or match["ability_first"]).casefold()]
        save = Save(ability, int(match["dc"] or match["dc_after"]))
        rest = words[match.end() : found[index].start() if index < len(found) else None]
        parts = _parts_in(_FAILURE.match(rest))
        # Each of several options has its own area, in the paragraph that calls for the save.
        own = words[: match.start()].rpartition("\n")[2] + rest.partition("\n")[0]
        half = bool(_HALF.search(rest))
        saves.setdefault(
            (ability, save.dc), _save(save, parts, half, own if len(found) > 1 else words)
        )
    if entry.save:
        saves.setdefault((entry.save.ability, entry.save.dc), _save(entry.save, [], False, words))
    yield from saves.values()


def _stated_attack(stated: re.Match[str]) -> Attack:
    def feet(pattern: str) -> int | None:
        found = re.search(pattern, stated.string[stated.end() :])
        return int(found[1]) if found else None

    kind = stated["kind"]
    return Attack(
        "melee" if kind == "Melee" else "ranged" if kind == "Ranged" else "melee or ranged",
        int(typed_dice(stated["bonus"])),
        spell=stated["source"] == "Spell ",
        reach=feet(r"reach (\d{1,6})\b"),
        range=feet(r"range (\d{1,6})\b"),
    )


def _attacks(attack: Attack, parts: list[Fields]) -> Iterator[Fields]:
    for kind in attack.kind.split(" or "):
        feet = attack.reach if kind == "melee" else attack.range
        yield {
            "type": "attack",
            "name": f"{kind.title()} Attack",
            "range": {"override": True, "units": "ft", "value": str(feet or "")},
            "attack": {
                "ability": attack.ability or "",
                "bonus": str(attack.bonus),
                "flat": True,
                "type": {"value": kind, "classification": "spell" if attack.spell else "weapon"},
            },
            "damage": {"includeBase": False, "parts": parts},
        }


def _save(save: Save, parts: list[Fields], half: bool, words: str) -> Fields:
    fields: Fields = {
        "type": "save",
        "name": f"{ABILITIES[save.ability]} Save",
        "save": {"ability": [save.ability], "dc": {"calculation": "", "formula": str(save.dc)}},
        "damage": {"onSave": "half" if half and parts else "none", "parts": parts},
    }
    if area := _AREA.search(words):
        shape = area[2].lower().replace("emanation", "radius")
        template = {"type": shape, "size": area[1], "units": "ft"}
        if shape == "line":
            template["width"] = width[1] if (width := _WIDTH.search(words)) else "5"
        fields["target"] = {"template": template, "prompt": True}
    return fields


def _parts(outcome: Outcome | None) -> list[Fields]:
    return [_part(formula(each.roll), each.type) for each in (outcome or Outcome()).damage]


def _parts_in(match: re.Match[str] | None) -> list[Fields]:
    terms = re.findall(_TERM, match["terms"], re.I) if match else []
    return [_part(typed_dice(dice or flat), kind) for dice, flat, kind in terms]


def _part(amount: str, kind: str) -> Fields:
    types = [word for word in re.findall(r"\w+", kind.lower()) if word in DAMAGE_TYPES]
    if simple := re.fullmatch(r"(\d+)d(4|6|8|10|12|20|100)([+-]\d+)?", amount.replace(" ", "")):
        dice = {"number": int(simple[1]), "denomination": int(simple[2])}
        return dice | {"bonus": (simple[3] or "").lstrip("+"), "types": types}
    return {"custom": {"enabled": True, "formula": amount}, "types": types}

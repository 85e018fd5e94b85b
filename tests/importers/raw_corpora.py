"""Each monster of a real bestiary as its name and its text, found without our readers."""

import csv
import html
import json
import re
from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple
from xml.etree import ElementTree

import yaml

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_SIZE = "(?:Tiny|Small|Medium|Large|Huge|Gargantuan)"
_ABILITY_HEADINGS = re.compile(r"\b(STAT|SCORE|MOD|SAVE)\b|\| \*\*(Score|Modifier|Saving Throw)\*")


class RawMonster(NamedTuple):
    name: str
    text: str
    numbers: tuple = ()
    """Armor class, hit points and the six scores, where the format states them plainly."""
    coded: str = ""
    """What the file holds as codes, keys or data, in words. These may be printed, but need not."""
    perception: int | None = None
    """The passive score, where the text does not label it."""


def files(path, pattern):
    return [path] if path.is_file() else sorted(path.rglob(pattern))


def load_json(path):
    return json.loads(path.read_bytes())


def load_yaml(text):
    """Returns every scalar as a string, as it was written."""
    return yaml.load(text, yaml.CBaseLoader)


def text_of(value, skipped=""):
    """Returns every string and number in a value, but for those under keys that match `skipped`."""
    if isinstance(value, dict):
        value = [each for key, each in value.items() if not re.fullmatch(skipped, key)]
    if isinstance(value, list):
        return "\n".join(text_of(each, skipped) for each in value)
    return "" if value in (None, "False", "null") or isinstance(value, bool) else str(value)


def keys_of(value):
    """Returns the keys that hold something, at any depth, such as "fly" or "stealth"."""
    if isinstance(value, dict):
        filled = ((key, each) for key, each in value.items() if each not in (None, "", [], {}))
        return " ".join(f"{key} {keys_of(each)}" for key, each in filled)
    return " ".join(map(keys_of, value)) if isinstance(value, list) else ""


def data_of(*values):
    return f"{keys_of(list(values))}\n{text_of(list(values), 'desc|url|index')}"


def without_html(text):
    return html.unescape(re.sub(r"</?[a-z][^<>]*>", " ", text))


def five_e_database(path):
    # Links, and numbers that repeat an entry's text or another field.
    skipped = (
        "index|url|image|forms|hit_dice|challenge_rating|type|proficiency|usage|multiattack_type"
        "|attack_bonus|attacks|damage|dc|spellcasting|options|action_options|action_name|count"
    )
    for raw in load_json(path / "5e-SRD-Monsters.json"):
        numbers = (None, raw["hit_points"], *(raw[name] for name in ABILITIES))
        entries = [each for key in raw if re.search("actions|special", key) for each in raw[key]]
        data = [[each.get("usage"), each.get("spellcasting")] for each in entries]
        coded = data_of(
            data, raw["speed"], raw["senses"], raw["armor_class"], raw["challenge_rating"]
        )
        coded += text_of(["", [each["proficiency"]["name"] for each in raw["proficiencies"]]])
        coded += " 6" * text_of(data).count("recharge on roll")
        text = f"{raw['type']}\n{text_of(raw, skipped)}"
        yield RawMonster(raw["name"], text, numbers, coded, raw["senses"]["passive_perception"])


def five_e_tools(path):
    kept = (
        "ac hp speed str dex con int wis cha save skill senses passive languages immune resist "
        "vulnerable conditionImmune trait spellcasting action bonus reaction legendary variant"
    )
    data = "type alignment cr gear environment treasure legendaryActions legendaryActionsLair"
    layout = "type|style|ability|hidden|displayAs"
    for raw in load_json(path)["monster"]:
        for casting in raw.get("spellcasting", ()):
            # These lists are not shown, because the entry's text names their spells.
            casting.update(dict.fromkeys(casting.get("hidden", ())))
        text = text_of([raw.get(key) for key in kept.split()], layout)
        coded = data_of(*(raw.get(key) for key in data.split()))
        coded += keys_of([raw.get(key) for key in ("speed", "save", "skill", "spellcasting")])
        coded += "".join(f" {code} 6" for code in re.findall(r"{@(?:actSave |recharge)(\w*)", text))
        coded += " 3" * ("legendary" in raw) + " 0" * ("walk" not in raw["speed"])
        coded += " ".join(["", *re.findall(r"{@actSaveFailBy (\d+)", text)])
        text = re.sub(r"\{@(\w+) ?([^{}]*)\}", _shown, text)
        yield RawMonster(raw["name"], text, (), coded, raw["passive"])


def _shown(tag):
    """Returns the part of a tag that is shown: "light" of "{@spell light|XPHB}"."""
    if re.fullmatch(r"atkr?|actSave\w*|actResponse", tag[1]):
        return " "  # A code for a whole phrase.
    if tag[1] == "dc":
        return f"DC {tag[2]}"
    parts = tag[2].replace("summonSpellLevel", "the spell's level").split("|")
    shown = {"damage": 1, "dice": 1, "quickref": 4}.get(tag[1], 2)
    return "".join(parts[shown : shown + 1]) or parts[0] or " "


def spreadsheet(path):
    with (path / "srd521-dddata.csv").open(encoding="utf-8", newline="") as file:
        # The other cells repeat this one.
        for row in csv.DictReader(file):
            yield RawMonster(row["name"], _ABILITY_HEADINGS.sub("", row["full_text"]))


def fantasy_statblocks(path):
    texts = {file.read_text("utf-8"): "" for file in files(path, "*.yaml")}
    for file in files(path, "*.md"):
        parts = re.split(r"(?ms)^```statblock\n(.*?)^```", file.read_text("utf-8"))
        texts |= dict.fromkeys(parts[1::2], "\n".join(parts[::2]))
    skipped = "source|bestiary|attack_bonus|damage_dice|damage_bonus"
    for text, note in texts.items():
        raw = load_yaml(re.sub(r"(?m) null$", "", text))
        keys = keys_of([raw.get("saves"), raw.get("skillsaves")]) + str(raw.get("spells", ""))
        if any(action["name"] == "Spellcasting" for action in raw.get("actions") or ()):
            raw.pop("spells", None)  # One lich has the same list in both places.
        yield RawMonster(raw["name"], text_of(raw, skipped), (), f"{keys}\n{note}")


def fight_club(path):
    # Letters for a size, the app's own lists, and rolls and limits that repeat an entry.
    skipped = (
        "size",
        "sortname",
        "ancestry",
        "environment",
        "spells",
        "slots",
        "attack",
        "recharge",
    )
    for raw in ElementTree.parse(path).iter("monster"):
        text = "\n".join(each.text or "" for each in raw.iter() if each.tag not in skipped)
        # The format has no place for these, so its authors put them in the names of things.
        labels = (
            r"(?m) \[5.5e\]$|^(Proficiency Bonus|Size)$|\(Bonus Action\)$|(?<=Actions )\(\d/Turn\)$"
        )
        coded = text_of([raw.findtext(tag) for tag in ("environment", "spells", "slots")])
        levels = len((raw.findtext("slots") or "").split(","))
        coded += "".join(f" {level}" for level in range(1, levels))
        name, passive = raw.findtext("name").removesuffix(" [5.5e]"), raw.findtext("passive")
        yield RawMonster(name, re.sub(labels, "", text), (), coded, passive and int(passive))


def foundry(path):
    for file in files(path, "*.yml"):
        raw = load_yaml(file.read_bytes())
        system = raw["system"]
        items = [
            [item["name"], item["system"]["description"]["value"]]
            for item in raw["items"]
            if item["type"] in ("feat", "weapon")
        ]
        text = text_of([items, system["details"]["biography"]["value"]])
        # Advice on using Foundry, which the import lists as not placed.
        text = re.sub(r"(?s)<section[^>]*secret.*?</section>", "", text)
        # Pages that are not in the file, with their headings.
        text = without_html(re.sub(r"(<h\d>[^<]*</h\d>)?<p>@Embed\[.*?</p>", "", text))
        # Foundry replaces these with words and numbers from other fields.
        text = re.sub(r"\[\[.*?\]\]+(\{.*?\})?[a-z'’-]*", " ", text)
        text = re.sub(r"[@&]\w+\[.*?\]", " ", text)
        scores = (int(system["abilities"][name[:3]]["value"]) for name in ABILITIES)
        numbers = (None, int(system["attributes"]["hp"]["max"]), *scores)
        sheet = data_of(system, raw["items"])
        sheet += f" {raw['name']} {raw['name']}s" * sheet.count("@name")
        trained = float(system["skills"]["prc"]["value"])
        passive = _passive(numbers[6], trained, system["details"]["cr"].replace("null", "0"))
        yield RawMonster(raw["name"], text, numbers, sheet, passive)


def _passive(wisdom, trained, rating):
    proficiency = 2 + max(0, int(Fraction(rating)) - 1) // 4
    return 10 + (int(wisdom) - 10) // 2 + int(trained * proficiency)


def improved_initiative(path):
    for raw in load_json(path / "ogl_creatures.json"):
        scores = (raw["Abilities"][name[:3].title()] for name in ABILITIES)
        numbers = (raw["AC"]["Value"], raw["HP"]["Value"], *scores)
        yield RawMonster(
            raw["Name"], without_html(text_of(raw, "Source|InitiativeModifier")), numbers
        )


def open5e_v1(path):
    for row in load_json(path / "Monster.json"):
        yield _open5e_v1(
            {
                key.removesuffix("_json"): json.loads(each or "null") if "_json" in key else each
                for key, each in row["fields"].items()
            }
        )


def _open5e_v1(raw):
    skipped = (
        "document.*|route|slug|page_no|img_main|group|environments|spells|spell_list|cr"
        "|attack_bonus|damage_dice|damage_bonus"
    )
    numbers = (raw["armor_class"], raw["hit_points"], *(raw[name] for name in ABILITIES))
    raw.pop("perception")  # It repeats the skill or the passive score.
    saves = {key: each for key, each in raw.items() if key.endswith("_save")}
    coded = f"{keys_of([saves, raw['speed'], raw['skills']])} {text_of(raw.get('environments'))}"
    return RawMonster(raw["name"], without_html(text_of(raw, skipped)), numbers, coded)


def open5e_v2(path):
    entries = defaultdict(list)
    for table in ("CreatureTrait", "CreatureAction"):
        for row in load_json(path / "srd-2024" / f"{table}.json"):
            entries[row["fields"]["parent"]].append(row["fields"])
    for row in load_json(path / "srd-2024" / "Creature.json"):
        raw = row["fields"]
        yield _open5e_v2(raw, entries[row["pk"]], [raw[f"ability_score_{n}"] for n in ABILITIES])


def _open5e_v2(raw, entries, scores):
    kept = r"alignment|hit_dice|passive_perception|languages_desc|\w+_display|skill_bonus_\w+"
    kept += "|walk|fly|swim|climb|burrow|(darkvision|blindsight|tremorsense|truesight)_range"
    values = [each for key, each in raw.items() if each and re.fullmatch(kept, key)]
    values += (each.get(key) for each in entries for key in ("name", "desc", "limited_to_form"))
    limits = [
        [each[key] for key in each if re.match("uses|usage|legendary", key)] for each in entries
    ]
    coded = data_of({key: raw[key] for key in raw if key not in ("traits", "actions")}, limits)
    coded += " 6" * text_of(limits).count("RECHARGE")
    numbers = (raw["armor_class"], raw["hit_points"], *scores)
    return RawMonster(raw["name"], text_of(values), numbers, coded, raw["passive_perception"])


def open5e_responses(path):
    for page in map(load_json, files(path, "*.json")):
        yield from map(_open5e_v1, page.get("results", ()))
        for raw in [] if "results" in page else page.get("creatures", [page]):
            scores = [raw["ability_scores"][name] for name in ABILITIES]
            yield _open5e_v2(raw, raw["traits"] + raw["actions"], scores)


def tetra_cube(path):
    kept = (
        "size type tag alignment hitDice speed burrowSpeed climbSpeed flySpeed swimSpeed cr "
        "blindsight darkvision tremorsense truesight telepathy understandsBut "
        "abilities actions bonusActions reactions legendaries damagetypes specialdamage conditions "
        "languages skills"
    )
    for raw in map(load_json, files(path, "*.monster")):
        text = text_of([raw[key] for key in kept.split() if raw[key]], "type|note|stat")
        text = re.sub(r"\[[A-Z]{3} (SAVE|ATK)\]", "", text)  # Stands for a derived number.
        scores = (raw[f"{name[:3]}Points"] for name in ABILITIES)
        coded = data_of({key: raw[key] for key in raw if raw[key] and key != "actions"})
        skill = [each for each in raw["skills"] if each["name"].lower() == "perception"]
        passive = _passive(raw["wisPoints"], sum(1 + ("note" in x) for x in skill), raw["cr"])
        yield RawMonster(raw["name"], text, (None, None, *scores), coded, passive)


def markdown(path):
    """A monster runs from the heading over its size and type to the next heading as high."""
    for file in files(path, "*.md"):
        text = without_html(re.sub(r"(?m)^> ?", "", file.read_text("utf-8")))
        # One book has "1e/Day Each", with 5etools' code for "each" left in.
        text = _ABILITY_HEADINGS.sub("", text).replace("e/Day Each", "/Day Each")
        text = text.replace("XP 0 or 10", "XP")  # Printed as the one that fits the monster.
        heads = list(re.finditer(rf"(?m)^(#+ |\*\*)([^*\n]+)\**\n+[*_]{_SIZE} ", text))
        for head, following in zip(heads, [*heads[1:], None], strict=False):
            block = text[head.start(2) : following and following.start()]
            end = rf"(?m)^(#{{1,{head[1].count('#') or 1}}} |.+\n---+$|\}}\}})"
            yield RawMonster(head[2], re.split(end, block)[0].replace("*", ""))


def pasted_text(path):
    """A monster runs from the line over its size and type to the next monster."""
    for file in files(path, "*.txt"):
        text = file.read_bytes().decode("latin-1" if "latin1" in file.name else "utf-8")
        text = re.sub(r"[^\S\n]+", " ", re.sub("-\xad‐‑?", "-", text))
        text = re.sub(r"(?m)^[\d ]*System Reference Document 5[\d. ]*$", "", text)
        text = _ABILITY_HEADINGS.sub("", text)
        heads = list(re.finditer(rf"(?m)^(.+)\n+{_SIZE} .*\s+(.*\s+)?(Armor Class|AC) \d", text))
        for head, following in zip(heads, [*heads[1:], None], strict=False):
            block = text[head.start() : following and following.start()]
            # Chapters of rules follow three of the monsters.
            lines = re.split(r"(?m)^(Half-Dragon Template|Appendix)", block)[0].splitlines()
            while re.fullmatch(r"( ?([A-Z(][\w)',-]*|of))* ?", lines[-1]):
                lines.pop()  # A heading over the monsters that follow.
            yield RawMonster(head[1], "\n".join(lines))

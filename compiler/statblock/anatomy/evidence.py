"""What a block shows of a kind of part: the entries that need it, and its count."""

import re

from statblock.anatomy.knowledge import Kind, knowledge
from statblock.anatomy.reading import NUMBER, Reading, found_in, number, words
from statblock.model.english import plural
from statblock.model.monster import Monster
from statblock.model.prose import plain_prose

_CHOICE = ("or", "instead")
_LINKS = "and|or|of|to|with|more|fewer|less|other|additional|extra|new|severed|dead|feet|foot|ft"
ADJECTIVES = rf"(?:(?!(?:{_LINKS}|its|the|an?|self|{NUMBER})\b)[a-z-]+,? ){{0,2}}?"
OWNED = r" (?:its|his|her|their|with|has|have|pair of) (?:\w+ ){0,3}"
_SUPPOSING = re.compile(r"\b(?:if|while|when|whenever|unless|as long as|once)\b[^,;]*$")
_NAMED_HEAD = r"(?:the|its) ([a-z]+)(?:'s)? head (?:\w+ )?(?:exhales|breathes|bites|spits|roars)\b"


def entries_needing(kind: Kind, readings: list[Reading]) -> list[Reading]:
    """Returns the entries that need the part. A Multiattack only loses its share, so is not one."""
    known = knowledge()
    wielded = [f"{verb} {noun}" for verb in known.wielding for noun in kind.nouns]
    owned = [f"its {noun}" for noun in kind.nouns]
    weapons = {each.name.strip() for each in readings if each.is_attack}
    others = [name for name in weapons if name and not found_in(f" {name} ", kind.nouns)]

    def needs(each: Reading) -> bool:
        if noun := found_in(each.name, kind.nouns):
            # "Bite or Tail" outlives the tail, and "Silver Tongue" is a manner of speaking.
            literal = not each.is_trait or each.name.startswith(f" {noun} ") or kind.together
            alone = not found_in(each.name, (*_CHOICE, "and", *known.not_parts))
            return alone and bool(literal or found_in(each.text, kind.nouns))
        if each.is_trait:
            return kind.together and bool(found_in(each.opening, owned))
        shared = found_in(each.opening, (*_CHOICE, *others))
        return bool(found_in(each.opening, wielded)) and not shared

    usable = (each for each in readings if each.index >= 0 and not each.is_multiattack)
    return [
        each for each in usable if not (each.is_spell or is_conjured(kind, each)) and needs(each)
    ]


def is_conjured(kind: Kind, reading: Reading) -> bool:
    """Returns whether the entry calls such a thing up, and does not speak of it as its own."""
    if found_in(reading.opening, (f"its {noun}" for noun in kind.nouns)):
        return False
    # An attack's words tell what a hit does, so only its name and introduction say what it is.
    text = reading.name if reading.is_attack and not reading.entry.intro else reading.opening
    return bool(found_in(reading.name + text, knowledge().conjuring))


def shows(kind: Kind, reading: Reading) -> bool:
    """Returns whether an entry that needs the part is proof enough that the creature has one."""
    if reading.in_other_form or not reading.strikes:
        return False
    if reading.is_attack:
        attack = reading.view.attack or reading.entry.worded_attack
        return not (kind.melee and attack and attack.kind == "ranged")
    if found_in(reading.text, (f"its {noun}" for noun in kind.nouns)):
        return not kind.melee
    at_a_distance = found_in(reading.opening, ("point", "radius", "cube", "square", "ground"))
    return not (kind.melee or at_a_distance)


def description(monster: Monster) -> str:
    prose = (monster.lore, *(each.prose for each in monster.entries))
    return words(" ".join(map(plain_prose, prose)))


def goring_with(kind: Kind, monster: Monster, readings: list[Reading]) -> Reading | None:
    """Returns its Gore attack, if this is the only thing to gore with that it is said to have."""
    gore = next((it for it in readings if it.is_attack and it.name == " gore "), None)
    if gore is None or gore.in_other_form or not kind.gores:
        return None
    text = description(monster)
    owned = [
        each
        for each in knowledge().kinds
        if each.gores and re.search(rf"{OWNED}(?:{'|'.join(each.nouns)}) ", text)
    ]
    return gore if owned == [kind] else None


def entries_repeating(taken: list[Reading], readings: list[Reading]) -> list[Reading]:
    """Returns the entries that only make a taken entry's attack, as legendary actions often do."""
    names = {each.name.strip() for each in taken if each.strikes}
    wanted = {each.entry.name for each in taken}
    pattern = re.compile(rf" makes? (?:an?|{NUMBER}) ((?:\w+ ){{1,4}}?)attacks? $")

    def repeats(each: Reading) -> bool:
        if steps := [step for routine in each.entry.multiattack for step in routine]:
            return each.entry.section != "action" and all(step.entry in wanted for step in steps)
        match = pattern.search(each.text)
        alone = len(each.sentences) == 1 and not found_in(each.text, (*_CHOICE, "and"))
        acts = not (each.is_trait or each.is_multiattack)
        return acts and alone and match is not None and match[1].strip() in names

    return [each for each in readings if repeats(each)]


def stated_count(kind: Kind, readings: list[Reading]) -> tuple[int, Reading] | None:
    """Returns the count that "has eight tentacles" or a trait "Two Heads" gives, with its entry.

    There is none if the block gives several, as for two long tentacles and eight short ones.
    """
    several = "|".join(noun for noun in kind.nouns if noun == plural(noun)) or plural(kind.name)
    noun = rf"(?:{several})\b(?! attacks?\b)"
    has = r"(?:ha(?:s|ve)|possesses|bears|sports)(?: up to| a total of)?"
    in_text = re.compile(
        rf"\b(?:(?:{has}|and|one of|with up to) ({NUMBER}) {ADJECTIVES}{noun}"
        rf"|(?:its|all|all of its) ({NUMBER}) (?:of its )?{noun}"
        rf"|({NUMBER}) {ADJECTIVES}{noun},? each\b)"
    )
    in_name = re.compile(rf"^ ({NUMBER}) (?:{'|'.join(kind.nouns)}) $")
    counts: dict[int, Reading] = {}
    for each in readings:
        if each.is_spell or each.in_other_form or is_conjured(kind, each):
            continue
        found = in_name.findall(each.name)
        for sentence in each.sentences:
            for match in in_text.finditer(sentence):
                before = sentence[: match.start()][-200:]
                # "While it has two heads" is a threshold, and "grows one and two heads" no count.
                supposed = match[0].startswith("ha") and _SUPPOSING.search(before)
                stray = match[0].startswith("and") and not re.search(rf"\b{has} ", before)
                if not (supposed or stray):
                    found.append(match[1] or match[2] or match[3])
        for word in found:
            counts.setdefault(number(word), each)
    counts.pop(1, None)
    return counts.popitem() if len(counts) == 1 else None


def stated_need(kind: Kind, reading: Reading) -> int | None:
    """Returns the number in an action that begins "If it has at least four heads"."""
    least = rf"^ (?:if|while) (?:it|self) has (?:at least ({NUMBER})|({NUMBER}) or more) "
    match = re.match(rf"{least}(?:{'|'.join(kind.nouns)}) ", reading.opening)
    return number(match[1] or match[2]) if match and not reading.is_trait else None


def named_heads(readings: list[Reading]) -> dict[str, list[Reading]]:
    """Returns the entries of each head that has a name, as in "the goat head bites"."""
    found: dict[str, list[Reading]] = {}
    for each in readings:
        if each.is_trait or each.is_multiattack or each.is_spell or each.in_other_form:
            continue
        title = each.entry.name.lower()
        match = re.search(r"\(([a-z]+)(?:['’]s)? head(?: only)?\)", title)
        match = match or re.match(_NAMED_HEAD, each.sentences[0])
        if match and not re.fullmatch(rf"{_LINKS}|{NUMBER}|each|any|per|own", match[1]):
            found.setdefault(f"{match[1]} head", []).append(each)
    return found

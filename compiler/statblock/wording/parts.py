"""Each body part as it is printed: a row of the block's table, a card, or an export's trait."""

from collections.abc import Iterator

from msgspec import Struct

from statblock.model.english import listed, number_word, singular, title_case
from statblock.model.part import Part
from statblock.model.prose import Paragraph, Text
from statblock.rules.keyed import KeyedThing
from statblock.wording.armor import armor_words
from statblock.wording.block import Line, PrintedEntry, Table
from statblock.wording.losses import is_many, standing_things, while_words
from statblock.wording.metric import metric_text
from statblock.wording.part_facts import defense_sentence, multiplier_words, part_facts, place_words
from statblock.wording.part_losses import part_harm, part_loss
from statblock.wording.voice import Voice, Words, between, capitalized, ended, say, whole


def parts_heading(voice: Voice) -> str:
    return "Components" if voice.is_object else "Body Parts"


def parts_table(voice: Voice) -> Table:
    """Returns the table, without the columns that no part fills."""
    parts = voice.parts
    things = standing_things(voice)
    has_harm = any(part_harm(voice, part, things) for part in parts)
    heading, effects = ("Effects", _effects) if has_harm else ("When destroyed", part_loss)
    columns = {
        voice.part_noun.capitalize(): [_name(voice, part) for part in parts],
        "HP": [say(f"{part.hit_points:,}" if part.hit_points else "") for part in parts],
        "AC": [armor_words(voice, part.armor_class) if part.armor_class else () for part in parts],
        heading: [effects(voice, part, things) for part in parts],
    }
    return filled_table(columns, tuple(part_facts(voice, part) for part in parts))


def filled_table(columns: dict[str, list[Text]], notes: tuple[Text, ...] = ()) -> Table:
    """Returns the columns that have any words, with a dash in each empty cell."""
    filled = {heading: cells for heading, cells in columns.items() if any(cells)}
    rows = zip(*([cell or say("—") for cell in cells] for cells in filled.values()), strict=True)
    return Table(tuple(filled), tuple(rows), notes)


def _effects(voice: Voice, part: Part, things: list[KeyedThing]) -> Text:
    """Returns what harming and destroying the part do, each after its label."""
    harm, loss = part_harm(voice, part, things), part_loss(voice, part, things)
    # The compiler's sentences about several members begin with labels of their own.
    label = "" if is_many(part) and not part.destroyed else "When destroyed: "
    return between(" ", (harm and say(f"{_at_half(voice)}: ", harm), loss and say(label, loss)))


def _at_half(voice: Voice) -> str:
    return f"At half {voice.term('hit points')}"


def counted_tag(voice: Voice, part: Part) -> Text:
    """Returns the part's tag, with the number of its members."""
    return between("\xa0", (voice.part_tag(part), f"×{part.left:,}" if part.count > 1 else ""))


def _name(voice: Voice, part: Part) -> Text:
    condition = say("while ", voice.tags(part.key)) if part.key else ()
    return between(" ", (counted_tag(voice, part), condition))


class PartCard(Struct, frozen=True):
    name: str
    monster: str
    lines: tuple[Line, ...]
    loss: Text


def part_card(voice: Voice, part: Part) -> PartCard:
    """Returns what a part's card says, before and after it is turned over."""
    monster = voice.monster
    aim = say(f"with {voice.term('disadvantage')}" if part.hit_points else "")
    entries = [
        entry.name
        for entry in monster.entries
        if entry.name and any(test.test == "left" and test.part == part.name for test in entry.key)
    ]
    things = standing_things(voice)
    threshold = monster.threshold_of(part) if part.hit_points else 0
    weakness = "Weak Point" if part.damage_multiplier > 1 else "Hardened"
    harm, loss = part_harm(voice, part, things), part_loss(voice, part, things)
    if voice.units == "metric":
        harm, loss = metric_text(harm), metric_text(loss)
    lines = (
        Line("Only while", voice.tags(part.key), "key"),
        Line("AC", armor_words(voice, part.armor_class), "armor class")
        if part.armor_class
        else Line("Aimed at", aim, "aim"),
        Line("Damage Threshold", say(f"{threshold:,}" if threshold else ""), "damage threshold"),
        Line(weakness, say(multiplier_words(part)), "damage multiplier"),
        Line("Defenses", defense_sentence(voice, part), "defenses"),
        Line("Place", say(place_words(voice, part)), "on"),
        Line("Needed for", say(listed(entries)), "entries"),
        Line(_at_half(voice), harm, "damaged"),
    )
    return PartCard(
        title_case(whole(part)),
        monster.name,
        tuple(line for line in lines if line.text),
        loss,
    )


def part_traits(voice: Voice) -> Iterator[PrintedEntry]:
    """Yields a trait for each part, for a tool that has no table of them."""
    things = standing_things(voice) if voice.parts else []
    for part in voice.parts:
        points = f"{part.hit_points or 0:,} {voice.term('hit points')}"
        facts: list[Words] = [
            f"{voice.does('has')} {number_word(part.left)}" if part.count > 1 else "",
            "" if not part.hit_points else f"{points} each" if part.count > 1 else points,
            say("AC ", armor_words(voice, part.armor_class)) if part.armor_class else "",
            _presence(voice, part),
        ]
        sentences = (
            ended(capitalized(between("; ", facts))),
            part_facts(voice, part),
            _effects(voice, part, things),
        )
        name = f"{singular(parts_heading(voice))} ({title_case(whole(part))})"
        yield PrintedEntry(name, (Paragraph(between(" ", sentences)),), is_rule=True)


def _presence(voice: Voice, part: Part) -> Words:
    """Returns when a keyed part is there. A state's name alone would not say that it is one."""
    if any(test.state for test in part.key):
        return f"there only while {while_words(voice, part.key)}"
    return say("there only while this holds: ", voice.tags(part.key)) if part.key else ""

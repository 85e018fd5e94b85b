"""A compiled monster's text as a record has it, and its keys as the language has them."""

import re

from statblock.importers.markup import literal
from statblock.model.base import Ability
from statblock.model.dice import Roll, format_dice, format_roll
from statblock.model.keys import Condition, Key
from statblock.model.prose import Prose, Run, Text
from statblock.phrases.dice import average
from statblock.wording.block import Tag


def key_source(key: Key) -> str:
    return f"[{tests_source(key)}]" if key else ""


def tests_source(key: Key) -> str:
    return ", ".join(map(_test, key))


def _test(condition: Condition) -> str:
    number, part, state = condition.number, condition.part, condition.state
    return {
        "left": f"{number} {part}" if number > 1 else part,
        "none": f"no {part}",
        "damaged": f"damaged {part}",
        "bloodied": "bloodied",
        "pool": f"pool {number}",
        "on": state,
        "off": f"not {state}",
    }[condition.test]


def amount_source(roll: Roll, ability: Ability | None = None) -> str:
    """Returns dice or a number. `ability` takes the place of the bonus."""
    if not roll.dice or roll.average != average(roll.dice, roll.bonus):
        return format_roll(roll)
    return f"{format_dice(Roll(0, roll.dice))} + {ability}" if ability else format_dice(roll)


def text_source(text: Text) -> str:
    return re.sub(r"[{}]", r"\\\g<0>", marked(text))


def marked(text: Text) -> str:
    return "".join(map(_marked_run, text)).replace("\0 \1", ", ").translate({0: "]", 1: "["})


def _marked_run(run: Run) -> str:
    if isinstance(run, Tag):
        # Stand-ins for the brackets, so that neighboring tags can be made one key.
        return "\1" + re.sub(r"^([0-9]+)\+", r"\1", run.text) + "\0"
    stars = ("*" if run.italic else "") + ("**" if run.bold else "")
    before, words, after = literal(run.text).partition(literal(run.text).strip() or " ")
    return f"{before}{stars}{words}{stars}{after}" if words.strip() else run.text


def marked_prose(prose: Prose) -> str:
    lines: list[str] = []
    number = 0
    for paragraph in prose:
        number = number + 1 if paragraph.kind == "numbered" else 0
        for row in paragraph.rows:
            cells = (marked(cell).replace("|", "\\|") for cell in row)
            lines.append(f"| {' | '.join(cells)} |")
        if paragraph.runs:
            marker = {"bullet": "- ", "numbered": f"{number}. "}.get(paragraph.kind, "")
            lines.append(marker + marked(paragraph.runs))
    return "\n".join(lines)

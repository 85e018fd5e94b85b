"""A proposed part as a block of source."""

import textwrap
from collections.abc import Iterator

from statblock.anatomy.choosing import ProposedPart
from statblock.anatomy.knowledge import SHARES
from statblock.model.dice import format_roll
from statblock.model.english import counted_noun
from statblock.model.fields import PART_FIELDS
from statblock.model.part import OnDestroyed, Part, Regrow, Sever
from statblock.model.prose import plain
from statblock.model.statistics import Defense
from statblock.syntax.formatter import WIDTH

_SHARE_WORDS = {share: word for word, share in SHARES.items()}


def part_block(proposed: ProposedPart, indent: str, outer: str) -> str:
    """Returns the block under its evidence. `outer` is the indentation of what holds it."""
    lead, inner = f"{indent}# ", indent + indent.removeprefix(outer)
    rows = textwrap.wrap(proposed.evidence, WIDTH, initial_indent=lead, subsequent_indent=lead)
    rows.append(f"{indent}part {proposed.part.name}")
    values = _values(proposed.part)
    rows += (f"{inner}{label}: {values[label]}" for label in PART_FIELDS if values.get(label))
    return "\n".join(rows)


def _values(part: Part) -> dict[str, object]:
    defenses = {
        name.replace("_", " "): "; ".join(map(_defense, getattr(part.defenses, name)))
        for name in part.defenses.__struct_fields__
    }
    return {
        "count": part.count > 1 and part.count,
        "on": part.on,
        "hit points": _SHARE_WORDS[part.share] if part.share else part.hit_points or "none",
        "armor class": part.armor_class and part.armor_class.value,
        "damage threshold": part.damage_threshold,
        "role": ", ".join(part.roles),
        **defenses,
        "transfer": part.transfer != "full" and part.transfer,
        "vital": part.vital and "yes",
        "sever": part.sever and _sever(part.sever),
        "regrow": part.regrow and _regrow(part.regrow),
        "recovers": part.recovers and f"after {counted_noun(part.recovers, 'round')}",
        "on destroyed": part.on_destroyed and ", ".join(_consequences(part.on_destroyed)),
        "destroyed": plain(part.destroyed),
    }


def _defense(group: Defense) -> str:
    return f"{', '.join(group.types)} {plain(group.qualifier)}".strip()


def _sever(sever: Sever) -> str:
    return " ".join(
        filter(None, (str(sever.damage), " or ".join(sever.types), "in a", sever.within))
    )


def _regrow(regrow: Regrow) -> str:
    unless = f", unless {' or '.join(regrow.unless)}" if regrow.unless else ""
    heal = f", heal {regrow.heal}" if regrow.heal else ""
    return f"{regrow.count} at {regrow.at} of turn{unless}{heal}"


def _consequences(effect: OnDestroyed) -> Iterator[str]:
    for term in effect.damage:
        yield f"{format_roll(term.roll)} {term.type or 'damage'}"
    for each in effect.conditions:
        yield f"{each.name} for {counted_noun(each.rounds, 'round')}" if each.rounds else each.name

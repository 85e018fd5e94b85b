"""Warns of what does not fit its column or its box."""

from collections import defaultdict
from collections.abc import Sequence

from statblock.diagnostics import Report, Source
from statblock.model.slug import slug
from statblock.project import codes
from statblock.project.building.plan import declarations
from statblock.render.overflows import DrawnOverflow
from statblock.render.slices import Overflow
from statblock.resolve.compilation import Compilation


def check_overflows(
    drawn: Sequence[DrawnOverflow],
    compilation: Compilation,
    style_sheets: Sequence[Source],
    report: Report,
) -> None:
    """Reports each kind of element once, since one rule of a theme may spoil every monster."""
    kinds = defaultdict(list)
    for each in drawn:
        if each.scale == 1:
            kinds[each.overflow.element].append(each)
    monsters = {slug(each.monster.name): each.declared_at for each in compilation.compiled}
    monsters |= {slug(each.encounter.name): each.declared_at for each in compilation.encounters}
    declared = declarations(compilation)
    named = {slug(each.table.name): each.declared_at for each in compilation.tables} | monsters
    shrunk = {each.overflow: each.scale for each in drawn if each.scale < 1}
    for overflow, scale in shrunk.items():
        where = named.get(slug(overflow.words), declared[0])
        report.add(codes.OVERFLOW, where, *_too_tall(overflow, scale))
    for element, (first, *others) in kinds.items():
        overflow = first.overflow
        what = f"'{overflow.words}' ({element})" if overflow.words else f"An element ({element})"
        message = f"{what} reaches {overflow.points:.0f} points out of its column or its box."
        if more := len({each.overflow for each in others} - {overflow}):
            message += f" That happens in {more:,} more {'place' if more == 1 else 'places'}."
        owners = [monsters[slug(name)] for name in first.under if slug(name) in monsters]
        where, hint = [*owners, *declared][0], "Give a table fewer columns, or shorten a word."
        if style_sheets:
            from statblock.project.settings.css_blame import cause_of_overflow

            if cause := cause_of_overflow(element, style_sheets):
                line, name, is_its_own = cause
                hint += f" Or the theme's '{name}' may do this, at {line.place}."
                if is_its_own:
                    where, hint = line, f"Take this '{name}' out, or give it a value that fits."
        hint = f"It may cover other text, or be cut off. {hint}"
        report.add(codes.OVERFLOW, where, message, hint)


def _too_tall(overflow: Overflow, scale: float) -> tuple[str, str]:
    what, hint = "Something that cannot be divided", "Shorten it, or use a larger paper or card."
    if overflow.element == "tr":
        what, hint = (
            "A table row",
            "Divide the row into several, or move its text out of the table.",
        )
    whose = f" of '{overflow.words}'" if overflow.words else ""
    return (
        f"{what}{whose} is too tall for its column, so it prints at {scale:.0%} of its size.",
        hint,
    )

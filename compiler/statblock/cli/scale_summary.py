"""Says what scaling changed in a monster, how it is now estimated, and what is left to do."""

from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

from statblock.diagnostics.suggest import shorten
from statblock.model.english import capitalize, listed
from statblock.model.vocabulary import ABILITIES
from statblock.scaling.figures import Leftover
from statblock.scaling.plan import steps_between
from statblock.scaling.scale import Change, Outline, Scaled
from statblock.wording.references import references, stories_of

_WHOLE_ENTRIES = {
    "spells": "the spells in",
    "summons": "what it summons with",
    "story": "the saves and damage in its",
}


def summary(scaled: Scaled, target: Fraction, path: Path, with_entries: bool) -> str:
    old, new = _numbers(scaled.before), _numbers(scaled.after)
    changed = [f"{name} {old[name]} → {new[name]}" for name in old if old[name] != new[name]]
    lines = [f"{capitalize(', '.join(changed))}."] if changed else []
    if scaled.attacks > 1:
        lines.append("It makes more attacks, which share the damage.")
    by_subject: dict[str, list[str]] = {}
    for each in scaled.changes if with_entries else ():
        by_subject.setdefault(each.subject, []).append(_in_words(each))
    lines += (f"{capitalize(name)}: {', '.join(each)}" for name, each in by_subject.items())
    lines = lines or ["No number needed to change."]
    lines += _verdict(scaled, target)
    if scaled.wants_multiattack:
        lines.append("One attack now hits very hard. --multiattack would spread its damage.")
    lines += (f"Not scaled: {each}." for each in _leftovers(scaled.leftovers))
    named = references(stories_of(scaled.after.monster))
    if names := list(dict.fromkeys(f"[[{each.refers_to}]]" for each in named if each.refers_to)):
        lines.append(f"Its lore has {listed(names)}, which must be built with it to print plainly.")
    lines += (f"New warning: {each}" for each in scaled.warnings)
    return "\n  ".join([f"Wrote {scaled.after.monster.name} to {path}.", *lines])


def _in_words(change: Change) -> str:
    return f"{change.what} {change.old} → {change.new}".lstrip() if change.old else change.new


def _numbers(outline: Outline) -> dict[str, object]:
    monster = outline.monster
    return {
        "challenge": monster.challenge.rating or "none",
        "armor class": monster.armor_class.value,
        "hit points": monster.hit_points.total,
        "damage a round": outline.damage,
        "proficiency": f"+{monster.challenge.proficiency_bonus}",
        **{name: monster.abilities[each] for each, name in ABILITIES.items()},
    }


def _verdict(scaled: Scaled, target: Fraction) -> Iterator[str]:
    before, found = scaled.before, scaled.after.estimate
    if before.monster.challenge.rating is None:
        yield f"It had no challenge rating, so it is scaled from its estimate, {before.estimate}."
    if found is None:
        in_words = "hit points" in before.monster.quoted
        lack = "its hit points are in words" if in_words else "it deals no damage that can be read"
        yield f"Not checked with the estimate, because {lack}."
        return
    steps = steps_between(target, found)
    if abs(steps) > 1:
        casts = any(each.reason == "spells" for each in scaled.leftovers)
        what = f"{'weaker' if steps > 0 else 'stronger'} spells"
        what = what if casts else f"{'fewer' if steps > 0 else 'more'} attacks or powers"
        yield f"Estimated challenge: {found}, not {target}. To come nearer, give it {what}."
    elif scaled.unsure:
        yield f"Estimated challenge: {found}, besides powers that 'statblock rate' cannot count."
    else:
        yield f"Estimated challenge: {found}."


def _leftovers(leftovers: list[Leftover]) -> Iterator[str]:
    for reason, words in _WHOLE_ENTRIES.items():
        if names := [each.subject for each in leftovers if each.reason == reason]:
            yield f"{words} {listed(names)}"
    for each in leftovers:
        if each.words:
            why = ", which is in words" if each.reason == "words" else ""
            yield f"'{shorten(each.words)}' in {each.subject}{why}"

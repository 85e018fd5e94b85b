"""A draft in, a monster with every number filled in out."""

from typing import Any

from msgspec.structs import replace

from statblock.model.english import listed
from statblock.model.fields import ITEM_LISTS, MONSTER_FIELDS
from statblock.model.monster import SCHEMA_VERSION, Monster, usual_short_name
from statblock.model.statistics import ArmorClass, ArmorOption
from statblock.resolve import abilities, challenge, entries, hit_points, identity, lists
from statblock.resolve.armor import resolve_armor
from statblock.resolve.defenses import resolve_defenses
from statblock.resolve.losses import without
from statblock.resolve.parts import resolve_parts
from statblock.resolve.pictures import resolve_picture
from statblock.resolve.pronouns import resolve_pronouns
from statblock.resolve.scope import Scope
from statblock.resolve.sources import Sources
from statblock.resolve.states import resolve_bare_key, resolve_states
from statblock.resolve.stray_keys import check_stray_keys
from statblock.resolve.words import literal
from statblock.rules.body import Body, fatal_losses
from statblock.rules.carried import with_carried_lost


def resolve_monster(scope: Scope, name: str, sources: Sources) -> Monster:
    """Works out a monster. After a mistake it goes on with a stand-in, to find them all."""
    scope.called = literal(scope.draft.field("called")) or usual_short_name(name)
    scope.pronouns = resolve_pronouns(scope.draft.field("pronouns"))
    abilities.resolve_scores(scope)
    pools, turns = hit_points.resolve_paragon(scope)
    legendary_uses = challenge.resolve_legendary_uses(scope)
    rating = challenge.resolve_challenge(scope, pools, legendary_uses.in_lair is not None)

    size, kind, alignment = identity.resolve_type_line(scope)
    points = hit_points.resolve_hit_points(scope, pools, size)
    parts = resolve_parts(scope, points.total)
    check_stray_keys(scope)
    unhurt = Body(parts)
    width: Any = (field := scope.draft.field("width")) and field.one(str)
    threshold = scope.field("damage threshold", "damage_threshold")
    skills = abilities.resolve_skills(scope)
    senses, typed_passive = lists.resolve_senses(scope)

    def armor_class(options: tuple[ArmorOption, ...]) -> ArmorClass:
        worn = unhurt.first(options)
        return ArmorClass(worn.value if worn else None, options)

    items: dict[str, Any] = {
        MONSTER_FIELDS[each].attribute: lists.resolve_items(scope, each) for each in ITEM_LISTS
    }
    monster = Monster(
        schema_version=SCHEMA_VERSION,
        name=name,
        called=scope.called,
        size=size,
        type=kind,
        alignment=alignment,
        armor_class=armor_class(resolve_armor(scope, parts, pools)),
        hit_points=points,
        paragon_turns=turns,
        speeds=lists.resolve_speeds(scope),
        initiative=abilities.resolve_initiative(scope),
        abilities=scope.scores,
        saves=abilities.resolve_saves(scope),
        skills=skills,
        remarks=scope.remarks,
        defenses=resolve_defenses(scope, scope.draft.fields, ()),
        senses=senses,
        passive_perception=abilities.resolve_passive_perception(scope, skills, typed_passive),
        challenge=rating,
        legendary_uses=legendary_uses,
        tags=lists.resolve_tags(scope),
        scars=lists.resolve_scars(scope),
        quoted=scope.quoted,
        parts=tuple(
            replace(part, armor_class=armor_class(part.armor_class.options))
            if part.armor_class
            else part
            for part in parts
        ),
        entries=entries.resolve_entries(scope),
        sections=entries.resolve_sections(scope),
        lore=entries.resolve_lore(scope, "lore", sources),
        secrets=entries.resolve_lore(scope, "secrets", sources),
        pictures=entries.resolve_lore(scope, "picture", sources),
        width=width,
        image=resolve_picture(scope, "image", sources),
        map=resolve_picture(scope, "map", sources),
        source=literal(scope.draft.field("source")),
        pronouns=scope.pronouns,
        role=literal(scope.draft.field("role")),
        lines=lists.resolve_lines(scope),
        damage_threshold=hit_points.resolve_threshold(threshold) or 0,
        dies=resolve_bare_key(scope, scope.field("dies", "dies"), ("dies",)),
        states=resolve_states(scope),
        phase=literal(scope.draft.field("first phase")),
        **items,
    )
    return _after_losses(scope, monster) if any(part.lost for part in parts) else monster


def _after_losses(scope: Scope, monster: Monster) -> Monster:
    parts = with_carried_lost(monster.parts)
    if fatal := fatal_losses(parts, monster.dies):
        place = ("parts", parts.index(fatal[-1]))
        where = scope.origins.get((*place, "lost")) or scope.origins[*place, "on"]
        names = listed([f"'{part.name}'" for part in fatal])
        why = "the parts marked 'divide'" if fatal[0].share == "divide" else "what 'dies' names"
        why = "a vital part" if fatal[0].vital else why
        message = f"With nothing left of {names}, the monster would be dead."
        scope.impossible(where, None, message, f"Leave it at least one member of {why}.")
    if scope.report.errors:
        return monster
    after = without(monster, {})
    _renumber_entries(scope, monster, after)
    return after


def _renumber_entries(scope: Scope, before: Monster, after: Monster) -> None:
    """Moves the entries' origins to the positions that they have after the losses."""
    written = enumerate(before.entries)
    moved: dict[str | int, int] = {}
    for new, entry in enumerate(after.entries):
        same = (old for old, each in written if each.name == entry.name)
        moved[next(same)] = new
    origins = dict(scope.origins)
    scope.origins.clear()
    for place, span in origins.items():
        if len(place) < 2 or place[0] != "entries":
            scope.origins[place] = span
        elif place[1] in moved:
            scope.origins["entries", moved[place[1]], *place[2:]] = span

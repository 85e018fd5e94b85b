"""What is declared in the tables of fields and entry kinds holds in every stage."""

from operator import attrgetter
from pathlib import Path
from typing import get_args

import pytest

from statblock.diagnostics import Report, Source
from statblock.model.entry_kinds import ENTRY_KINDS, SectionKind
from statblock.model.fields import EVERY_CONTEXT, ITEM_LISTS, MONSTER, STORED_FIELDS
from statblock.model.monster import Monster
from statblock.model.prose import plain
from statblock.project.authoring.rewrite import formatted
from statblock.resolve.losses import without
from statblock.wording.compose import word_block
from tests.support import ROOT, brute, compile_source, compiled, example_of, losses

RELEASED = """type line, extends, apply, remove, size, type, alignment, called, armor class, initiative,
hit points, paragon, speed, abilities, saves, skills, vulnerabilities, resistances, immunities,
condition immunities, gear, senses, passive perception, languages, challenge, proficiency,
legendary uses, scars, image, map, source, tags"""
TAIL = "part tail\n  hit points: 5\n"


def words_of(monster, name):
    return [plain(item.text) for item in getattr(monster, STORED_FIELDS[name].attribute)]


def test_the_entry_kinds_are_those_of_the_schema():
    assert tuple(kind.keyword for kind in ENTRY_KINDS) == get_args(SectionKind)


@pytest.mark.parametrize("kind", ENTRY_KINDS, ids=attrgetter("keyword"))
def test_each_entry_kind_is_read_and_printed_under_its_heading(kind):
    heading = kind.heading or "Tricks"
    monster = compiled(brute(f"section {heading}\n  Intro.\n{kind.keyword} Hop\n  It hops."))
    (section,) = word_block(monster, "2024").sections
    assert (section.kind, section.heading, section.entries[0].name) == (
        kind.keyword,
        heading,
        "Hop",
    )


def test_every_attribute_of_a_monster_comes_from_a_field_or_a_member():
    stored = {kind.attribute.partition(".")[0] for kind in STORED_FIELDS.values()}
    members = {
        "name",
        "parts",
        "entries",
        "sections",
        "lore",
        "states",
        "phases",
        "secrets",
        "pictures",
    }
    beside_fields = {"schema_version", "remarks", "quoted", "style", "units"}
    assert set(Monster.__struct_fields__) == stored | members | beside_fields


@pytest.mark.parametrize("name", sorted(STORED_FIELDS.keys() - {"image", "map"}))
def test_each_field_is_stored_where_the_table_says(name):
    kind = STORED_FIELDS[name]
    usual = {"type_line": "Tiny ooze, unaligned", "hit_points": "7", "challenge": "1"}
    body, given = example_of(name)
    sources = brute(**usual), brute(body, **usual | given)
    before, after = (compile_source(each).compiled[0].monster for each in sources)
    assert attrgetter(kind.attribute)(after) != attrgetter(kind.attribute)(before)


@pytest.mark.parametrize("name", ITEM_LISTS)
def test_each_plain_list_is_inherited_keyed_and_formatted(name):
    source = brute(TAIL, **{name: "ash,  bone [tail], clay"})
    source += f"monster Cub\n  extends: Brute\n  add {name}: dust\n  remove: {name} clay\n"
    cub = compiled(source)
    assert words_of(cub, name) == ["ash", "bone", "dust"]
    assert words_of(without(cub, {"tail": 1}), name) == ["ash", "dust"]
    assert losses(cub) == {"tail": "No bone."}
    assert f"  {name}: ash, bone [tail], clay\n" in formatted(Source(Path("a"), source), Report())


def test_a_field_that_was_not_released_says_so():
    released = {" ".join(name.split()) for name in RELEASED.split(",")}
    assert {name for name, kind in MONSTER.fields.items() if not kind.added_later} == released


def test_the_manual_names_every_field():
    manual = "".join(path.read_text("utf-8") for path in (ROOT / "docs").glob("*.md"))
    names = {name for context in EVERY_CONTEXT for name in context.labels.values()}
    assert [name for name in names if f"`{name}`" not in manual and f"{name}:" not in manual] == []

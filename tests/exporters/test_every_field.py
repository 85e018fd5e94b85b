"""No format loses a field or a kind of entry in silence."""

import csv
import io
import textwrap
from functools import cache

import pytest
from msgspec.structs import replace

from statblock.exporters.common import keywords
from statblock.exporters.formats import FORMATS, exporter_of
from statblock.exporters.portable import portable
from statblock.exporters.target import FieldMap, LeftOut, Written
from statblock.model.entry_kinds import ENTRY_KINDS
from statblock.model.fields import (
    ENTRY_FIELDS,
    MONSTER_FIELDS,
    PART_FIELDS,
    PHASE_FIELDS,
    SAVE_OUTCOMES,
    STATE_FIELDS,
    STORED_FIELDS,
)
from statblock.model.picture import Picture
from statblock.wording.left_out import ENTRIES, OWN_XP
from tests.support import ART, brute, compile_source, example_of

PICTURES = ("image", "map")
PICTURE = Picture("a.svg", "image/svg+xml", b'<svg width="4" height="3"/>')
KINDS = [kind.keyword for kind in ENTRY_KINDS]
# Each differs from the table's example. The trait gives `called` and `pronouns` somewhere to show.
BASE = {"type_line": "Huge ooze, unaligned", "hit_points": "50", "challenge": "1"}
TRAIT = "trait Hum\n  {Name} hums to {itself}.\n"

every_format = pytest.mark.parametrize("target", FORMATS)
every_style = pytest.mark.parametrize("style", ["2014", "2024"])


@cache
def monster_with(body="", **fields):
    result = compile_source(brute(body, **(BASE | fields)))
    assert result.compiled, result.diagnostics
    return result.compiled[0].monster


def before_and_after(name):
    if name in KINDS:
        section = "section Omens\n" if name == "entry" else ""
        return monster_with(), monster_with(f"{section}{name} Lurch\n  It moves.")
    before = monster_with(TRAIT)
    if name in PICTURES:
        return before, replace(before, **{name: PICTURE})
    body, fields = example_of(name)
    # A line is itself in the body. Any other body is only what the field needs.
    before = monster_with(TRAIT + body) if fields else before
    return before, monster_with(TRAIT + body, **fields)


def export(target, monster, style):
    return exporter_of(target).export([portable(monster, style)], "Beasts")


def rows_for(target, name):
    example = portable(monster_with(), "2014")
    return [row for row in exporter_of(target).mapping.rows if name in row.field(example).names]


@every_format
def test_every_field_and_kind_has_a_row(target):
    assert [name for name in (*STORED_FIELDS, *KINDS) if not rows_for(target, name)] == []


@every_format
@every_style
def test_every_field_and_kind_changes_the_export_or_is_reported(target, style):
    lost = []
    for name in (*STORED_FIELDS, *KINDS):
        before, after = (export(target, each, style) for each in before_and_after(name))
        declared = [row.what for row in rows_for(target, name) if isinstance(row, LeftOut)]
        reported = any(what in declared for _, what in after.left_out)
        if before.files == after.files and not reported:
            lost.append(name)
    assert lost == []


def is_lost(target, style, before, after):
    """Whether a change shows neither in the files nor in a report. The table has no words."""
    old, new = (export(target, each, style) for each in (before, after))
    is_said = new.left_out != old.left_out or (
        target == "csv" and ("Brute", ENTRIES) in new.left_out
    )
    return old.files == new.files and not is_said


def with_line(head, name, fields, *needed):
    """Two declarations, of which only the second has the table's example of a field."""
    label = "at will" if name == "spells" else name
    lines = [f"{each}: {fields[each].example}" for each in needed if each != name]
    return [
        f"{head}\n" + textwrap.indent("\n".join(each), "  ") + "\n"
        for each in (lines, [*lines, f"{label}: {fields[name].example}"])
    ]


def part_change(name):
    needed = ("count", "hit points") + (("loot",) if name == "harvest" else ())
    others = "state toppled\n  It lies.\npart mast\n  hit points: 5\n"
    others += "action Gore [horn]\n  It gores.\n"
    before, after = with_line("part horn", name, PART_FIELDS, *needed)
    return [others + before + "  hit points: 7\n" * (name == "hit points"), others + after]


def entry_change(name):
    needed = {"spells": ["spellcasting"], "miss": ["melee", "hit"]}.get(name, [])
    needed += ["melee"] if name in ("hit", "hit or miss") else []
    needed += ["save", "first failure" if "second" in name else "failure"] * (name in SAVE_OUTCOMES)
    others = "state charging\n  It glows.\n" + "".join(
        f"action {each}\n  melee: str\n  hit: 1 fire\n" for each in ("Bite", "Claw", "Tail Spike")
    )
    changes = with_line("action Lurch", name, ENTRY_FIELDS, *needed)
    return [f"{others}{each}  It moves.\n" for each in changes]


def state_change(name):
    return [f"{each}  It glows.\n" for each in with_line("state charging", name, STATE_FIELDS)]


# Hit locations are a table of the handout, and no part of the block.
CHANGES = {
    **{f"part's {name}": part_change(name) for name in PART_FIELDS if name != "role"},
    **{f"entry's {name}": entry_change(name) for name in ENTRY_FIELDS},
    **{f"state's {name}": state_change(name) for name in STATE_FIELDS},
    **{kind: ["", f"{kind} Lurch\n  It moves.\n"] for kind in KINDS if kind != "entry"},
    "entry": ["", "section Omens\nentry Lurch\n  It moves.\n"],
    "state": ["", "state charging\n  It glows.\n"],
    "lore": ["", "lore\n  It is old.\n"],
    "secrets": ["", "secrets\n  It is shy.\n"],
    "picture": ["", f"picture: {min(ART)}\n"],
}


def in_a_phase(body, begins="at 0 hit points"):
    return f"{TRAIT}phase Late\n  begins: {begins}\n" + textwrap.indent(body, "  ")


def phase_change(name):
    """Two monsters whose second phases differ in one field."""
    if name == "begins":
        return monster_with(in_a_phase("", "[bloodied]")), monster_with(in_a_phase(""))
    before = monster_with(in_a_phase(""))
    if name in PICTURES:
        (phase,) = before.phases
        pictured = replace(phase.monster, **{name: PICTURE})
        return before, replace(before, phases=(replace(phase, monster=pictured),))
    body, fields = example_of(name)
    line = f"{name}: {MONSTER_FIELDS[name].example}\n" if fields else ""
    before = monster_with(in_a_phase(body)) if fields else before
    return before, monster_with(in_a_phase(line + body))


@every_format
@every_style
@pytest.mark.parametrize("placed", [str, in_a_phase], ids=["first phase", "later phase"])
def test_every_field_of_a_part_an_entry_and_a_state_arrives_or_is_reported(target, style, placed):
    pairs = {name: [monster_with(placed(each)) for each in both] for name, both in CHANGES.items()}
    assert [name for name, pair in pairs.items() if is_lost(target, style, *pair)] == []


@every_format
@every_style
def test_every_field_of_a_phase_arrives_or_is_reported(target, style):
    # A phase cannot have these two.
    names = {*STORED_FIELDS, *PHASE_FIELDS} - {"paragon", "first phase"}
    assert {name for name in names if is_lost(target, style, *phase_change(name))} == set()


@every_format
@every_style
def test_quoted_words_arrive_or_are_reported(target, style):
    usual = export(target, monster_with(), style)
    lost = []
    for name, kind in STORED_FIELDS.items():
        if kind.quotable and name not in (*PICTURES, "called"):
            got = export(target, monster_with(**{name.replace(" ", "_"): '"zebra"'}), style)
            if (
                b"zebra" not in b"".join(got.files.values()).lower()
                and got.left_out == usual.left_out
            ):
                lost.append(name)
    assert lost == []


@pytest.mark.parametrize(
    ("target", "fields", "what"),
    [
        ("csv", {"legendary_uses": "2"}, "its legendary action uses"),
        ("csv", {"initiative": "+5 (20)"}, "the notes beside its numbers"),
        ("foundry", {"challenge": "none (50 XP)"}, OWN_XP),
        ("obsidian", {"challenge": "none (50 XP)"}, "XP without a challenge rating"),
    ],
)
def test_a_lost_detail_is_reported(target, fields, what):
    assert export(target, monster_with(**fields), "2014").left_out == [("Brute", what)]


@pytest.mark.parametrize(
    ("gear", "fields", "is_noted"),
    [
        (None, {}, False),
        ("Rope, net", {"kit": {"value": ["ROPE", "NET"]}}, False),
        ("rope, anvil", {"kit": {"value": ["ROPE"]}}, True),
        ("rope, net [bloodied]", {"kit": {"value": ["ROPE"]}}, True),
        ('"rope"', {}, True),
    ],
)
def test_a_list_of_keywords_keeps_other_words_as_text(gear, fields, is_noted):
    mapping = FieldMap(keywords("gear", "kit.value", ("rope", "net"), str.upper))
    monster = portable(monster_with(gear=gear), "2014")
    assert mapping.written(monster) == fields
    assert ("gear" in mapping.noted(monster)) == is_noted


def test_an_optional_column_is_there_only_if_some_monster_fills_it(monkeypatch):
    def table(*monsters):
        exported = exporter_of("csv").export([portable(each, "2014") for each in monsters], "a")
        return list(csv.reader(io.StringIO(exported.files["a.csv"].decode("utf-8-sig"))))

    mapping = FieldMap(Written("gear", "Gear", optional=True), Written("size", "Size"))
    monkeypatch.setattr("statblock.exporters.spreadsheet.MAPPING", mapping)
    assert table(monster_with()) == [["Size"], ["Huge"]]
    both = table(monster_with(), monster_with(gear="rope"))
    assert both == [["Gear", "Size"], ["", "Huge"], ["rope", "Huge"]]

"""However a designer lays a stat block out in a word processor, it gives the same monster."""

import pytest
from msgspec.structs import replace

from statblock.importers.formats import detect, reader_of
from tests.importers.corpora import (
    document,
    needs_corpora,
    records_of_book,
)
from tests.importers.word_files import WRITERS

TYPE = "*Medium monstrosity, unaligned*"
TOP = ["**Armor Class** 13 (caked mud)", "**Hit Points** 30 (4d8 + 12)", "**Speed** 20 ft."]
SCORES = {"STR": "15 (+2)", "DEX": "8 (-1)", "CON": "16 (+3)", "INT": "6 (-2)", "WIS": "12 (+1)", "CHA": "5 (-3)"}  # fmt: skip
DETAILS = ["**Senses** passive Perception 11", "**Languages** Bog", "**Challenge** 1 (200 XP)"]
TRAITS = ["***Sodden.*** The toad never catches fire.", "***Squat.*** It cannot be tripped."]
ACTIONS = [
    "***Tongue.*** *Melee Weapon Attack:* +4 to hit, reach 5 ft., one target. *Hit:* 6 (1d8 + 2) cold damage.",
    "***Croak (Recharge 6).*** Each creature within 10 feet is deafened for 1 minute.",
]
NAMES = ("Peat Toad", "Fen Toad")
SIDEBAR = "Running the marsh takes patience. Let the players get lost once or twice before anything attacks them, and keep a count of their torches."


def read(content, name="input"):
    file = document(content, name)
    return reader_of(detect(file, named=True)).read(file)


def ps(w, *texts):
    return "".join(map(w.p, texts))


def grid_rows(w):
    return [w.p(f"**{name}**") for name in SCORES], list(map(w.p, SCORES.values()))


def statistics(w, grid=None):
    return ps(w, TYPE, *TOP) + (grid or w.table(*grid_rows(w))) + ps(w, *DETAILS)


def actions(w):
    return w.h("Actions", 3) + ps(w, *ACTIONS)


def block(w, name=NAMES[0], grid=None):
    return w.h(name, 2) + statistics(w, grid) + ps(w, *TRAITS) + actions(w)


def halves(w, name):
    return w.h(name, 2) + statistics(w) + ps(w, *TRAITS), actions(w)


def tabbed(w):
    return ps(w, "\t".join(SCORES), "\t".join(SCORES.values()))


def one_paragraph(w, name):
    grid = [" ".join(SCORES), " ".join(SCORES.values())]
    return w.p("\n".join([f"**{name}**", TYPE, *TOP, *grid, *DETAILS, *TRAITS, "**Actions**", *ACTIONS]))  # fmt: skip


def in_rows(w, name, row):
    above = [[w.p(f"**{name}**")], [w.p(TYPE)], *map(row, TOP), *grid_rows(w)]
    return w.table(*above, *map(row, DETAILS + TRAITS), [w.p("**Actions**")], *map(row, ACTIONS))


def label_beside_value(w, text):
    label, _, value = text.lstrip("*").partition("* ")
    return [w.p(label.strip("*.")), w.p(value)]


def each(layout):
    return lambda w: "".join(layout(w, name) for name in NAMES)


LAYOUTS = {
    "scores under their names in one row": each(lambda w, n: block(w, n, w.table([ps(w, f"**{a}**", s) for a, s in SCORES.items()]))),
    "scores and modifiers on three lines": each(lambda w, n: block(w, n, w.table([ps(w, f"**{a}**", *s.split()) for a, s in SCORES.items()]))),
    "scores in a column": each(lambda w, n: block(w, n, w.table(*([w.p(f"**{a}**"), w.p(s)] for a, s in SCORES.items())))),
    "scores between tabs": each(lambda w, n: block(w, n, tabbed(w))),
    "scores in a text box": each(lambda w, n: block(w, n, w.p(w.box(w.table(*grid_rows(w)))))),
    "forced breaks": each(one_paragraph),
    "one cell": each(lambda w, n: w.table([block(w, n)])),
    "one cell beside a picture": each(lambda w, n: w.table([w.p(""), block(w, n)])),
    "a cell for each half": each(lambda w, n: w.table(halves(w, n))),
    "a name across two halves": each(lambda w, n: w.table([w.h(n, 2)], [statistics(w), ps(w, *TRAITS) + actions(w)])),
    "a row for each line": each(lambda w, n: in_rows(w, n, lambda text: [w.p(text)])),
    "labels beside values": each(lambda w, n: in_rows(w, n, lambda text: label_beside_value(w, text))),
    "three figures in a row": each(lambda w, n: w.h(n, 2) + w.p(TYPE) + w.table(map(w.p, TOP)) + tabbed(w) + ps(w, *DETAILS, *TRAITS) + actions(w)),
    "three figures under their labels": each(lambda w, n: w.h(n, 2) + w.p(TYPE) + w.table(*zip(*(label_beside_value(w, t) for t in TOP), strict=True)) + tabbed(w) + ps(w, *DETAILS, *TRAITS) + actions(w)),
    "a name beside its type": each(lambda w, n: w.table([w.h(n, 2), w.p(TYPE)]) + ps(w, *TOP) + tabbed(w) + ps(w, *DETAILS, *TRAITS) + actions(w)),
    "figures in a table, entries below": each(lambda w, n: w.table([w.h(n, 2) + statistics(w)]) + ps(w, *TRAITS) + actions(w)),
    "labels in a table of their own": each(lambda w, n: w.h(n, 2) + w.p(TYPE) + w.table(*(map(w.p, t.replace("** ", "**|").split("|")) for t in TOP)) + tabbed(w) + w.table(*(map(w.p, t.replace("** ", "**|").split("|")) for t in DETAILS)) + ps(w, *TRAITS) + actions(w)),
    "actions in a table": each(lambda w, n: halves(w, n)[0] + w.h("Actions", 3) + w.table(*(map(w.p, t.replace("*** ", "***|").split("|")) for t in ACTIONS))),
    "cards": lambda w: w.table([block(w, name) for name in NAMES]),
    "columns of rows": lambda w: w.table([w.h(name, 2) for name in NAMES], [statistics(w)] * 2, [ps(w, *TRAITS)] * 2, [actions(w)] * 2),
    "a text box": each(lambda w, n: w.p(w.box(block(w, n)))),
    "a text box under its name": each(lambda w, n: w.h(n, 2) + w.p(w.box(statistics(w) + ps(w, *TRAITS) + actions(w)))),
    "text boxes drawn from right to left": each(lambda w, n: w.p(w.box(halves(w, n)[1], 4) + w.box(halves(w, n)[0]))),
    "a text box anchored in another block": lambda w: block(w).replace(w.p(TRAITS[0]), w.p(TRAITS[0] + w.box(block(w, NAMES[1])))),
    "a break within a value": each(lambda w, n: block(w, n).replace(w.p(DETAILS[0]), w.p(DETAILS[0].replace(" Perc", "\nPerc")))),
    "typed rules": each(lambda w, n: block(w, n, w.p("______") + tabbed(w) + w.p("-----"))),
}  # fmt: skip


def essence(record):
    entries = [(each.section, each.name, each.text) for each in record.entries]
    notes = {"unplaced": [], "doubts": [], "remarks": []}
    return replace(record, where="", page=0, line_number=0, entries=entries, **notes)


@pytest.fixture(params=WRITERS.values(), ids=WRITERS)
def w(request):
    return request.param


def test_a_plain_block(w):
    (toad,) = read(w.file(block(w)))
    assert (toad.name, toad.where, toad.armor_class) == (NAMES[0], "paragraph 1", "13 (caked mud)")
    assert list(toad.abilities.values()) == [15, 8, 16, 6, 12, 5]
    assert [each.name for each in toad.entries] == ["Sodden", "Squat", "Tongue", "Croak (Recharge 6)"]  # fmt: skip
    assert not toad.unplaced + toad.doubts + toad.remarks


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layout(w, layout):
    expected = read(w.file(each(block)(w)))
    found = read(w.file(LAYOUTS[layout](w)))
    assert [getattr(result, "problem", "") for result in found] == ["", ""]
    assert list(map(essence, found)) == list(map(essence, expected))


@pytest.mark.parametrize("title", [[], ["**Croaks**"]])
def test_a_table_of_data_stays_one(w, title):
    rows = [title, ["**d4**", "**Sound**"], ["**1**", "A hum."], ["**2**", "A roar.\nIt echoes."], ["**3–4**", ""]]  # fmt: skip
    (toad,) = read(w.file(w.table([block(w) + w.table(*(map(w.p, row) for row in rows))])))
    assert "| **1** | A hum. |\n| **2** | A roar. It echoes. |" in toad.entries[-1].text


def test_a_sidebar_does_not_cut_the_block_that_it_is_anchored_in(w):
    (toad,) = read(w.file(block(w).replace(w.p(TOP[0]), w.p(TOP[0] + w.box(w.p(SIDEBAR))))))
    assert replace(essence(toad), lore="") == essence(*read(w.file(block(w))))


def test_lore_outside_the_frame_is_no_entry(w):
    (toad,) = read(w.file(w.table([block(w)]) + w.p("Peat toads sleep all winter.")))
    assert toad.lore == "Peat toads sleep all winter."


@needs_corpora
def test_both_forms_of_a_long_book_agree():
    found = [records_of_book(f"cc-srd5.{name}") for name in WRITERS]
    assert 317 <= len(found[0]) <= 320
    assert list(map(essence, found[0])) == list(map(essence, found[1]))

"""The language server on phases, states and richer parts. In a source, ‸ marks the cursor."""

import re

import pytest
from lsprotocol import types

from tests.editor.lsp_client import at_cursor, edited, fixes, offsets
from tests.support import boss, brute

FIRST = brute("""
state wound up
  Hums.
part mast
  hit points: 9
action Ram [mast]
  melee: str
  hit: 1d8 + str bludgeoning
""")
BARE = (
    FIRST
    + """  phase Bare
    begins: [no mast]
    remove: part mast
    abilities: str 20
    part eye
      hit points: 5
    action Peck [eye]
      melee: str
      hit: 1d6 + str piercing
"""
)


@pytest.mark.parametrize(
    ("source", "offered", "absent", "line"),
    [
        (FIRST + "  ph‸", "phase", "begins", "  phase"),
        (FIRST + "  ‸", "state", "transition", "  state"),
        (FIRST + "  li‸", "line", "ends", "  line "),
        (FIRST + "  first p‸", "first phase", "phase", "  first phase: "),
        (FIRST + "  pronouns: ‸", "she", "mast", "  pronouns: she"),
        (FIRST + "  phase P\n    ‸", "begins", "phase", "    begins: "),
        (FIRST + "  phase P\n    ‸", "hit points", "extends", "    hit points: "),
        (BARE + "    tr‸", "transition", "hit points", "    transition: "),
        (BARE + "  ‸", "phase", "begins", "  phase"),
        (BARE + "      hit or‸", "hit or miss", "speed", "      hit or miss: "),
        (BARE + "    part x\n      on d‸", "on destroyed", "on", "      on destroyed: "),
        (BARE + "    state s\n      ‸", "ends", "hit", "      ends: "),
        (
            FIRST + "  state s\n    ends: at s‸",
            "at start of turn",
            "of",
            "    ends: at start of turn",
        ),
        (
            FIRST + "  phase P\n    begins: at‸",
            "at 0 hit points",
            "at",
            "    begins: at 0 hit points",
        ),
        (FIRST + "  dies: ‸", "[no mast]", "[bloodied]", "  dies: [no mast]"),
        (FIRST + "  trait T [w‸", "wound up", "per mast", "  trait T [wound up"),
        (
            FIRST + "  trait T [mast, not w‸",
            "not wound up",
            "mast",
            "  trait T [mast, not wound up",
        ),
        (FIRST + "  trait T [no ‸", "mast", "wound up", "  trait T [no mast"),
        (FIRST + "  speed: 5 ft. [p‸", "per mast", "fly", "  speed: 5 ft. [per mast"),
        (FIRST + "  speed: 5 ft. [per ‸", "mast", "wound up", "  speed: 5 ft. [per mast"),
        (FIRST + "  line Crew: 4 [‸", "mast", "line", "  line Crew: 4 [mast"),
        (FIRST + "    becomes: not‸", "not wound up", "mast", "    becomes: not wound up"),
        (FIRST + "    miss: 2 fire [‸", "mast", "fire", "    miss: 2 fire [mast"),
        (FIRST + "    miss: It falls [‸", "fire", "mast", "    miss: It falls [fire"),
        (FIRST + "    {it‸", "itself", "mast", "    {itself"),
        (FIRST + "  part sail\n    on: ‸", "mast", "wound up", "    on: mast"),
        (
            FIRST + "  part p\n    on destroyed: prone, becomes ‸",
            "wound up",
            "prone",
            "    on destroyed: prone, becomes wound up",
        ),
        (BARE + "    trait T [‸", "eye", "mast", "    trait T [eye"),
        (BARE + "  trait T [‸", "mast", "eye", "  trait T [mast"),
        (BARE.replace("[no mast]", "[no ‸"), "mast", "eye", "    begins: [no mast"),
        (BARE + "  phase Q\n    remove: ‸", "action Peck", "phase Bare", "    remove: action Peck"),
        (BARE + "    action M\n      attacks: ‸", "Peck", "wound up", "      attacks: Peck"),
        (
            "template T\n  part a\n  phase P\n    part b\n    trait T [‸",
            "b",
            "P",
            "    trait T [b",
        ),
    ],
    ids=lambda value: value.rpartition("\n")[2],
)
def test_completion(editor, uri, source, offered, absent, line):
    items = {each.label: each for each in at_cursor(editor, uri, "completion", source)}
    assert absent not in items
    assert line in edited(editor.texts[uri], items[offered].text_edit).split("\n")


@pytest.mark.parametrize(
    "lines",
    [
        "  phase B‸",
        "  state s [‸",
        "  state s\n    It hums and\n    ‸",
        "  trait T\n    phase through\n      ‸",
        "  phase P\n    trait T\n      It hums and\n      ‸",
    ],
)
def test_nothing_is_offered_in_prose_or_names(editor, uri, lines):
    assert not at_cursor(editor, uri, "completion", FIRST + lines)


@pytest.mark.parametrize(
    ("source", "header"),
    [
        (FIRST + "  trait T [not wou‸nd up]\n    Hums.", "  state wound up"),
        (FIRST + "    becomes: wou‸nd up", "  state wound up"),
        (FIRST + "  part p\n    on destroyed: becomes not wou‸nd up", "  state wound up"),
        (FIRST + "  part p\n    on: ma‸st", "  part mast"),
        (FIRST + "  speed: 5 ft. [per ma‸st]", "  part mast"),
        (FIRST + "  dies: [no ma‸st]", "  part mast"),
        (FIRST + "    miss: 2 fire [ma‸st]", "  part mast"),
        (
            FIRST + "  part not wound up\n  trait T [not wou‸nd up]\n    Hums.",
            "  part not wound up",
        ),
        (BARE.replace("[no mast]", "[no ma‸st]"), "  part mast"),
        (BARE.replace("[eye]", "[e‸ye]"), "    part eye"),
        (BARE + "  phase Q\n    action M\n      attacks: 2 Pe‸ck", "    action Peck [eye]"),
    ],
    ids=lambda value: value.rpartition("\n")[2],
)
def test_definition(editor, uri, source, header):
    (found,) = at_cursor(editor, uri, "definition", source)
    assert editor.texts[uri].split("\n")[found.range.start.line] == header


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (BARE.replace("1d6", "1‸d6"), "Piercing damage: 8 = 3 (1d6) + 5 (Strength)"),
        (BARE.replace("Peck", "Pe‸ck"), "Attack bonus: +8 = 5 (Strength) + 3 (proficiency)"),
        (BARE.replace("      melee", "      me‸lee"), "Attack bonus: +8"),
        (BARE.replace("1d8", "1‸d8"), "Bludgeoning damage: 8 = 4 (1d8) + 4 (Strength)"),
        (boss("abbot").replace("Unleaded", "Unl‸eaded"), "Hit points: 76 = 52 (8d12) + 8 × 3"),
    ],
    ids=["damage", "header", "label", "first phase", "phase"],
)
def test_hover(editor, uri, source, expected):
    shown = at_cursor(editor, uri, "hover", source).contents.value
    assert expected in re.sub(r"\\|\*\*", "", shown)


def symbols(editor, uri):
    params = types.DocumentSymbolParams(types.TextDocumentIdentifier(uri))
    return editor.ask("textDocument/documentSymbol", params)


def test_a_phase_holds_its_members_in_the_outline(editor, uri):
    editor.write(uri, BARE)
    (monster,) = symbols(editor, uri)
    assert [each.name for each in monster.children] == ["wound up", "mast", "Ram", "Bare"]
    phase = monster.children[-1]
    assert [each.name for each in phase.children] == ["eye", "Peck"]
    assert BARE[slice(*offsets(BARE, phase.range))] == BARE[len(FIRST) :].strip()


@pytest.mark.parametrize(
    ("right", "slip"),
    [
        ("phase Bare", "phsae Bare"),
        ("phase Bare", "phase: Bare"),
        ("state toppled", "staet toppled"),
        ("begins: [no mast]", "begnis: [no mast]"),
        ("begins: [no mast]", "begins: [no msat]"),
        ("hit or miss:", "hit or mis:"),
        ("fire [gland]", "fire [glnad]"),
    ],
)
def test_a_slip_has_its_quick_fix(editor, uri, right, slip):
    text = boss("engine").replace(right, slip, 1)
    errors = [each for each in editor.write(uri, text) if each.severity == 1]
    (edit,) = fixes(editor, uri, errors[0])
    assert edited(text, edit) == boss("engine")


def test_every_request_is_answered_while_a_boss_is_typed(editor, uri):
    text = boss("engine")
    for end in range(0, len(text), 41):
        assert at_cursor(editor, uri, "completion", text[:end] + "‸") is not None
        at_cursor(editor, uri, "hover", text[:end] + "‸")
        assert at_cursor(editor, uri, "definition", text[:end] + "‸") is not None
        assert symbols(editor, uri) is not None

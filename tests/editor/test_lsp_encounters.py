"""The language server on encounters. In a source, ‸ marks the cursor."""

import re

import pytest
from lsprotocol import types

from tests.editor.lsp_client import at_cursor, edited
from tests.encounters.sources import monster

ABOVE = monster("Giant Crab", "1/8") + monster("Devil, Bone", "2") + "encounter The Ford\n"
WHOLE = ABOVE + '  party: 4 level 2\n  monsters: "Devil, Bone"\n  round 2: 4 Giant Crab\n'


@pytest.mark.parametrize(
    ("source", "offered", "line"),
    [
        ("enc‸", "encounter", "encounter"),
        (ABOVE + "  pa‸", "party", "  party: "),
        (ABOVE + "  ro‸", "round", "  round "),
        (ABOVE + "  monsters: 4 giant c‸", "Giant Crab", "  monsters: 4 Giant Crab"),
        (ABOVE + "  round 2: 2 ‸", '"Devil, Bone"', '  round 2: 2 "Devil, Bone"'),
        (WHOLE + "\n  See [[Gi‸", "Giant Crab", "  See [[Giant Crab"),
        (WHOLE + "book B\n  encounter: ‸", "The Ford", "  encounter: The Ford"),
    ],
    ids=lambda each: each[-20:],
)
def test_completion(editor, uri, source, offered, line):
    items = {each.label: each for each in at_cursor(editor, uri, "completion", source)}
    assert line in edited(editor.texts[uri], items[offered].text_edit).split("\n")


@pytest.mark.parametrize(
    ("source", "header"),
    [
        (WHOLE.replace('Bone"', 'Bo‸ne"'), "monster Devil, Bone"),
        (WHOLE.replace("4 Giant", "4 Gi‸ant"), "monster Giant Crab"),
        (WHOLE + "book B\n  encounter: The F‸ord", "encounter The Ford"),
    ],
    ids=["quoted", "reinforcement", "chapter"],
)
def test_definition(editor, uri, source, header):
    (found,) = at_cursor(editor, uri, "definition", source)
    assert editor.texts[uri].split("\n")[found.range.start.line] == header


def test_hover_gives_the_difficulty_with_its_sum(editor, uri):
    shown = at_cursor(editor, uri, "hover", WHOLE.replace("party", "pa‸rty")).contents.value
    assert re.sub(r"\\|\*\*", "", shown) == (
        "Moderate for 4 characters of level 2, in XP: 550 = 450 (1 Devil, Bone) + 100 (4 Giant Crab)"
    )


def test_it_is_in_the_outline(editor, uri):
    editor.write(uri, WHOLE + "\n  It is dark.\n")
    params = types.DocumentSymbolParams(types.TextDocumentIdentifier(uri))
    last = editor.ask("textDocument/documentSymbol", params)[-1]
    assert (last.name, last.detail, list(last.children)) == ("The Ford", "encounter", [])


def test_an_unknown_monster_is_marked_as_it_is_typed(editor, uri):
    (found,) = editor.write(uri, WHOLE.replace("4 Giant Crab", "4 Giant Cra"))
    assert found.code == "unknown-monster"

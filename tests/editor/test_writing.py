"""The editor on lore and chapters. In a source, ‸ marks the cursor."""

import pytest

from tests.editor.lsp_client import at_cursor
from tests.editor.test_colors import line_starts
from tests.support import ROOT, brute

MARSH = ROOT / "tests/cases/books/marsh.mon"
BOOK = brute() + "book B\n  chapter The Fen\n"


@pytest.mark.parametrize(
    ("source", "offered", "absent"),
    [
        (brute() + "  ‸", {"secrets", "picture", "width"}, "sidebar"),
        (brute() + "  picture: a.png\n    ‸", {"place", "caption", "credit", "alt"}, "picture"),
        (brute() + "  lore\n    picture: a.png\n      place: ‸", {"wide", "top"}, "narrow"),
        (brute() + "  secrets\n    si‸", {"sidebar"}, "ends"),
        (brute() + "  lore\n    break: ‸", {"column", "page", "spread"}, "wide"),
        (brute() + "  lore\n    On {‸", {"page", "name"}, "Brute"),
        (brute() + "  trait T\n    On {‸", {"name"}, "page"),
        (BOOK + "    ‸", {"monster", "sidebar", "break", "picture"}, "cover"),
        (BOOK + "    See [[‸", {"Brute", "The Fen"}, "bloodied"),
        (BOOK + "    On {page ‸", {"Brute", "The Fen"}, "str"),
        ("book B\n  ‸", {"cover", "opens with"}, "place"),
    ],
)
def test_completion(editor, uri, source, offered, absent):
    labels = {each.label for each in at_cursor(editor, uri, "completion", source)}
    assert offered <= labels
    assert absent not in labels


def test_each_label_and_mark_has_a_color():
    starts = line_starts(MARSH.read_text("utf-8"))
    wanted = {"secrets", "picture", "place", "caption", "sidebar", "break", "width", "back cover"}
    assert wanted | {">", "---", "## Getting There", "### Signs"} <= set(starts.values())

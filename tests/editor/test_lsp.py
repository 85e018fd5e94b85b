"""The language server, through a protocol client. In a source, ‸ marks the cursor."""

import re

import pytest
from lsprotocol import types

from statblock.editor.lsp.workspace import Workspace
from tests.editor.lsp_client import CODECS, Editor, at_cursor, edited, fixes, offsets
from tests.support import brute, shipped

BODY = """
part tentacle
  count: 3
  hit points: eighth
action Tail Spike
  melee: str, reach 5 ft.
  hit: 1d8 + str piercing plus 2d6 fire
"""


def with_line(line):
    return brute(BODY) + line


@pytest.mark.parametrize("encoding", CODECS)
def test_positions_after_any_characters(editor, uri, encoding):
    editor = editor if encoding == editor.encoding else Editor(encoding)
    try:
        text = "\ufeff# é\u2028# 🐙\x0c\n" + brute(
            BODY + "trait Ré🐙𝒳 [tentacel]\n  Ü🐙🐙🐙🐙 {2d6 + str} {dc con}."
        )
        text = text.replace("\n", "\r\n")
        (found,) = editor.write(uri, text)
        assert text[slice(*offsets(text, found.range, encoding))] == "tentacel"
        (fix,) = fixes(editor, uri, found)
        text = edited(text, fix, encoding)
        assert editor.write(uri, text) == []
        assert (
            "Average\\: 11"
            in at_cursor(editor, uri, "hover", text.replace("str}", "str‸}")).contents.value
        )
        assert (
            "DC\\: 14"
            in at_cursor(editor, uri, "hover", text.replace("{dc", "{‸dc")).contents.value
        )
    finally:
        if encoding != "utf-16":
            editor.stop()


def test_users_of_an_unsaved_file_follow_it_until_it_is_closed(editor, uri, tmp_path):
    base = tmp_path / "base.mon"
    base.write_text(brute())
    assert editor.write(uri, 'use "base.mon"\nmonster Elder\n  extends: Brute\n') == []
    editor.write(base.as_uri(), brute())
    assert editor.next_diagnostics(uri) == []
    assert editor.write(base.as_uri(), brute(hit_points="lots"))
    (found,) = editor.next_diagnostics(uri)
    assert (found.code, found.range.start.line) == ("bad-value", 2)
    assert found.related_information[0].location.uri == base.as_uri()
    editor.close(base.as_uri())
    assert editor.next_diagnostics(base.as_uri()) == []
    assert editor.next_diagnostics(uri) == []


def test_a_change_on_disk_is_noticed(editor, uri, tmp_path):
    assert editor.write(uri, 'use "."\nmonster Elder\n  extends: Brute\n')
    (tmp_path / "base.mon").write_text(brute())
    assert editor.next_diagnostics(uri) == []


def test_a_book_is_checked_against_its_monsters(editor, uri, tmp_path):
    (tmp_path / "base.mon").write_text(brute())
    (found,) = editor.write(uri, 'use "base.mon"\nbook B\n  monster: Brute\n  monster: Brut\n')
    assert (found.code, found.range.start.line) == ("unknown-monster", 3)


def test_a_book_does_not_hold_what_its_files_only_build_on(editor, uri, tmp_path):
    (tmp_path / "base.mon").write_text(brute())
    (tmp_path / "boss.mon").write_text('use "base.mon"\nmonster Brute\n  extends: Brute\n')
    assert editor.write(uri, 'use "boss.mon"\nbook B\n  monster: Brute\n') == []


def test_a_buffer_that_was_never_saved(editor):
    assert [
        each.code for each in editor.write("untitled:Untitled-1", brute(speed="30 ft. [legs]"))
    ] == ["unknown-part"]


def test_used_files_are_parsed_once(tmp_path):
    (tmp_path / "base.mon").write_text(brute())
    files, trees = Workspace(), []
    for name in ("E", "El"):
        files.edit(tmp_path / "a.mon", f'use "."\nmonster {name}\n  extends: Brute\n')
        files.follow_disk()
        assert files.diagnostics(tmp_path / "a.mon") == []
        trees.append(files.tree(tmp_path / "base.mon"))
    assert trees[0] is trees[1]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"skills": "stealth +19"}, "stealth +19!"),
        ({"hit_points": "70 (8d10 + 24)"}, "70! (8d10 + 24)"),
        ({"hit_points": "8d10 + 20"}, "8d10 + 20!"),
        ({"challenge": "5 (1,900 XP)"}, "1,900! XP"),
    ],
)
def test_a_stated_number_can_be_kept(editor, uri, fields, expected):
    text = brute(**fields)
    (fix,) = fixes(editor, uri, *editor.write(uri, text))
    assert expected in edited(text, fix)
    assert editor.write(uri, edited(text, fix)) == []


@pytest.mark.parametrize(
    ("source", "offered", "absent", "line"),
    [
        ("mon‸", "monster", "part", "monster"),
        (with_line("  legendary a‸"), "legendary action", "count", "  legendary action"),
        (with_line("  add res‸"), "resistances", "part", "  add resistances: "),
        (with_line("  part eye\n    ‸"), "sever", "speed", "    sever: "),
        (
            with_line("  action X\n    melee or‸"),
            "melee or ranged",
            "sever",
            "    melee or ranged: ",
        ),
        (
            with_line("  skills: stealth, sleight o‸"),
            "sleight of hand",
            "fire",
            "  skills: stealth, sleight of hand",
        ),
        (with_line("  senses: darkvision 5 ft.,\n    t‸"), "truesight", "trait", "    truesight"),
        (with_line("  trait 🐙 [no t‸"), "tentacle", "trait", "  trait 🐙 [no tentacle"),
        (
            with_line("  action M\n    attacks: 2 tail s‸"),
            "Tail Spike",
            "M",
            "    attacks: 2 Tail Spike",
        ),
        (
            with_line("  action M\n    attacks: Tail Spike per ‸"),
            "tentacle",
            "Tail Spike",
            "    attacks: Tail Spike per tentacle",
        ),
        (
            with_line("  trait T\n    It has {count ‸"),
            "tentacle",
            "name",
            "    It has {count tentacle",
        ),
        (with_line("monster E\n  extends: ‸"), "Brute", "E", "  extends: Brute"),
        (
            with_line("monster E\n  extends: Brute\n  speed: 5 ft. [‸"),
            "tentacle",
            "fly",
            "  speed: 5 ft. [tentacle",
        ),
        (with_line("  apply: ‸\ntemplate Z\n  size: Tiny"), "Z", "Brute", "  apply: Z"),
        ("monster A\n  Large mo‸", "monstrosity", "part", "  Large monstrosity"),
        ("book B\n  ‸", "chapter", "speed", "  chapter"),
        ("book B\n  chapter C\n    ‸", "order", "title", "    order: "),
        ("table T\n  ‸", "source", "title", "  source: "),
    ],
)
def test_completion(editor, uri, source, offered, absent, line):
    items = {each.label: each for each in at_cursor(editor, uri, "completion", source)}
    assert absent not in items
    assert line in edited(editor.texts[uri], items[offered].text_edit).split("\n")


@pytest.mark.parametrize(
    "line", ["  trait T\n    It is\n    ‸", "  lore\n    It s‸", "  # s‸", "  action B‸"]
)
def test_nothing_is_offered_in_prose_or_names(editor, uri, line):
    assert not at_cursor(editor, uri, "completion", with_line(line))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (brute(hit_points="8d‸10"), "Hit points: 68 = 44 (8d10) + 8 × 3 (Constitution)"),
        (brute(hit_points="7‸0! (8d10)"), "Hit points: 70, as stated. The rules give 68"),
        (
            brute(armor_class="hi‸de, shield"),
            "14 = 12 (hide) + 2 (Dexterity)\n\nArmor class with its shield: 16",
        ),
        (brute(saves="dex, c‸on"), "Constitution save: +6 = 3 (Constitution) + 3 (proficiency)"),
        (brute(skills="ste‸alth (expertise)"), "Stealth: +8 = 2 (Dexterity) + 6 (expertise)"),
        (brute(challenge="‸5", paragon="2 pools"), "XP: 3,600 = 1,800 for challenge 5 × 2 pools"),
        (brute().replace("Brute", "Br‸ute"), "Passive Perception: 11 = 10 + 1 (Wisdom)"),
        (brute(BODY.replace("eighth", "ei‸ghth")), "9 = 68 (the monster's) × 1/8, rounded up"),
        (
            brute(BODY.replace("melee", "me‸lee")),
            "Attack bonus: +7 = 4 (Strength) + 3 (proficiency)",
        ),
        (
            brute(BODY.replace("1d8", "1‸d8")),
            "Piercing damage: 8 = 4 (1d8) + 4 (Strength)\n\nFire damage: 7",
        ),
        (
            brute("action A\n  save: dex, d‸c con\n  failure: 1d6 fire"),
            "DC: 14 = 8 + 3 (proficiency) + 3 (Constitution)",
        ),
        (brute("trait A\n  {esc‸ape dc}"), "Escape DC: 14 = 10 + 4 (Strength)"),
        (with_line("monster E‸\n  extends: Brute\n  add abilities: con +2"), "Hit points: 76"),
    ],
)
def test_hover(editor, uri, source, expected):
    assert expected in re.sub(
        r"\\|\*\*", "", at_cursor(editor, uri, "hover", source).contents.value
    )


def test_a_name_stays_text_in_a_hover(editor, uri):
    shown = at_cursor(
        editor, uri, "hover", brute("part <b>_a_`\n  hit points: ha‸lf")
    ).contents.value
    assert r"\<b\>\_a\_\`" in shown


@pytest.mark.parametrize(
    ("lines", "target"),
    [
        ("  extends: Br‸ute", "Brute"),
        ("  extends: Brute\n  apply: Y, ‸Z", "Z"),
        ("  extends: Brute\n  speed: 5 ft. [2 tent‸acles]", "tentacle"),
        ("  extends: Brute\n  trait T [tent‸acle]\n    Words.", "tentacle"),
        ("  extends: Brute\n  trait T\n    {count tent‸acle}", "tentacle"),
        ("  extends: Brute\n  action M\n    attacks: Tail‸ Spike per tentacle", "Tail Spike"),
        ("  extends: Brute\n  action M\n    attacks: Tail Spike per ten‸tacle", "tentacle"),
        ('use "ba‸se.mon"', ""),
    ],
)
def test_definition(editor, uri, tmp_path, lines, target):
    base = "# 🐙\n" + with_line("template Y\n  size: Tiny\ntemplate Z\n  size: Huge\n")
    (tmp_path / "base.mon").write_text(base, encoding="utf-8")
    (found,) = at_cursor(editor, uri, "definition", f'use "base.mon"\nmonster E\n{lines}\n')
    assert found.uri == (tmp_path / "base.mon").as_uri()
    assert base[slice(*offsets(base, found.range))] == target


def test_outline(editor, uri):
    editor.write(uri, with_line("  action\nmonster"))
    first, second = editor.ask(
        "textDocument/documentSymbol", types.DocumentSymbolParams(types.TextDocumentIdentifier(uri))
    )
    assert [each.name for each in (first, *first.children, second)] == [
        "Brute",
        "tentacle",
        "Tail Spike",
        "action",
        "monster",
    ]


def test_formatting_keeps_line_ends_and_leaves_a_broken_file(editor, uri):
    params = types.DocumentFormattingParams(
        types.TextDocumentIdentifier(uri), types.FormattingOptions(2, True)
    )
    tidy = brute().replace("\n", "\r\n") + "\r\n# 🐙\r\n"
    untidy = tidy.replace("hit points: ", "HP:   ").rstrip()
    editor.write(uri, untidy)
    (edit,) = editor.ask("textDocument/formatting", params)
    assert edited(untidy, edit) == tidy
    editor.write(uri, untidy + "\r\n  speed: ???[")
    assert not editor.ask("textDocument/formatting", params)


def test_every_request_is_answered_while_a_file_is_typed(editor, uri):
    text = shipped("manticore")
    for end in range(0, len(text), 37):
        assert at_cursor(editor, uri, "completion", text[:end] + "‸") is not None
        at_cursor(editor, uri, "hover", text[:end] + "‸")
        assert at_cursor(editor, uri, "definition", text[:end] + "‸") is not None

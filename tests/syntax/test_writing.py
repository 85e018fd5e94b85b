"""The marks and labels of lore and chapters: what they give, and what they must leave alone."""

import json
import random
import textwrap
from pathlib import Path

import pytest

from statblock.diagnostics import Report, Source
from statblock.model.prose import Run, plain, plain_prose
from statblock.project.authoring.rewrite import formatted
from statblock.schema.codec import to_document
from statblock.syntax.meaning import comments
from tests.support import ART, boss, brute, compile_source, compiled, run

PICTURE = min(ART)
LINES = (
    *("## Head", "### Sub", "> Said", ">", "---", "Plain words.", "and more", "- item", "1. one"),
    *("| a | b |", "|:-:|--:|", f"picture: {PICTURE}", "picture: gone.png", "caption: A *view*"),
    *("place: wide", "sidebar: Title", "break: page", "break: the door", "# note", "", "", ""),
    *("ends\\", "[[Brute]] [w](https://a.example)", f"![c]({PICTURE})", "cover: the ground"),
)


def with_lore(text):
    return brute("lore\n" + textwrap.indent(text, "  "))


def lore(text, *warnings):
    return compiled(with_lore(text), warnings).lore


def outline(prose):
    return [(each.kind, plain(each.runs)) for each in prose]


def test_each_mark_gives_its_kind():
    prose = lore("## A\n### B\nC\n\n> D\n> E\n>\n> F\n- G\n\n---\n\nsidebar: H\n  I\n\nbreak: page")
    assert outline(prose) == [
        *(("heading", "A"), ("subheading", "B"), ("text", "C")),
        *(("read aloud", "D E"), ("read aloud", "F"), ("bullet", "G"), ("rule", "")),
        *(("sidebar", "H"), ("text", "I"), ("break", "")),
    ]
    assert [plain(each.runs) for each in prose if each.in_sidebar] == ["I"]


def test_a_paragraph_begins_straight_after_a_table():
    assert outline(lore("| a |\n## B"))[1] == ("heading", "B")


@pytest.mark.parametrize(
    "text",
    [
        *("One\n## two", "One\n> two", "One\n---", "One\nbreak: page", "##tight", ">5 feet"),
        *("Break: it", "break: the door", "sidebar: none", "Sidebar: A", "picture: a door"),
        *("[a](ftp://b)", "![a](https://b.example/c.png)", "![a](b)", "[[ ]]", "encounter: two"),
    ],
)
def test_what_is_not_well_formed_prints_as_typed(text):
    assert [each.runs for each in lore(text)] == [(Run(" ".join(text.split())),)]


def test_the_released_edge_cases_are_still_prose():
    warden = compile_source(boss("edges")).compiled[0].monster
    assert {each.kind for each in warden.lore} == {"text"}
    assert (len(warden.lore), warden.secrets) == (6, ())


def test_what_only_looks_like_a_mark_keeps_its_stars_and_braces():
    (paragraph,) = lore("[[*a*]] ![{1d4}](b)")
    assert plain(paragraph.runs) == "[[a]] ![2 (1d4)](b)"
    assert paragraph.runs[1] == Run("a", italic=True)


@pytest.mark.parametrize(
    "text", ["picture: see the door.png\n  caption: Its lair", "A ![door](gone.png) here"]
)
def test_a_missing_picture_keeps_its_words(text):
    assert plain_prose(lore(text, "missing-picture")) == " ".join(text.split())


def test_a_picture_follows_the_paragraph_that_it_was_written_in():
    assert outline(lore(f"A ![b]({PICTURE}) c")) == [("text", "A c"), ("picture", "b")]


def test_a_caption_may_refer_to_a_page():
    (picture,) = lore(f"picture: {PICTURE}\n  caption: See {{page Brute}}")
    assert picture.runs[1].page_of == "Brute"


def test_an_entry_has_none_of_the_marks():
    (entry,) = compiled(brute("trait T\n  ## [a](https://b)\\\n  [[c]]")).entries
    ((run,),) = (each.runs for each in entry.prose)
    assert run.text.split() == ["##", "[a](https://b)", "[[c]]"]


@pytest.mark.parametrize("line", ["cover: the ground", "copyright: mine", "sections: many"])
def test_a_later_field_of_a_book_is_prose_after_prose(line):
    (declared,) = compile_source(f"book B\n  Words.\n\n  {line}\n").books
    assert plain_prose(declared.book.prose()) == f"Words.\n{line}"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("lore\n  Break: page", "Did you mean 'break:'?"),
        ("lore\n  pictrue: marsh.png", "Did you mean 'picture:'?"),
        ("lore\n  break: pgae", "Did you mean 'break: page'?"),
        ("lore\n  sidebar: A\n    B.\n\n    break: page", "A sidebar cannot hold a break"),
        (f"picture: {PICTURE}\n  captoin: A", "caption"),
        (f"picture: {PICTURE}\n  place: left", "column"),
        (f"picture: {PICTURE}\n  alt: A\n  alt: B", "already has 'alt'"),
        ("picture: marsh", "Name a picture's file"),
        ("width: huge", "narrow"),
        ("trait T\n  On {page Brute}.", "only in lore"),
    ],
)
def test_a_slip_gives_one_message_on_its_line(body, words):
    source = brute(body)
    (found,) = compile_source(source).diagnostics
    assert found.line == source.count("\n")
    assert words in f"{found.message} {found.hint}"


def meaning_of(source):
    result = compile_source(source)
    if not any(each.severity == "error" for each in result.diagnostics):
        return [each.monster for each in result.compiled], [it.book.prose() for it in result.books]
    return None


@pytest.mark.parametrize(
    "head", ["  lore\n", "  secrets\n", f"  picture: {PICTURE}\n", "book B\n  chapter C\n"]
)
def test_formatting_keeps_the_meaning_and_the_comments_and_is_stable(head):
    chance, checked = random.Random(head), 0
    for _ in range(120):
        lines = chance.choices(LINES, k=chance.randint(1, 7))
        source = brute() + head + "".join(f"{' ' * chance.choice((4, 4, 6))}{it}\n" for it in lines)
        if meaning := meaning_of(source):
            text = formatted(Source(Path("a"), source), Report())
            assert text, source
            assert (meaning_of(text), comments(text)) == (meaning, comments(source)), source
            assert formatted(Source(Path("a"), text), Report()) == text, source
            checked += 1
    assert checked > 60


def check_json(folder, **changes):
    document = to_document(compiled(brute("trait T\n  Words."))) | changes
    (folder / "a.json").write_text(json.dumps(document))
    return run("check", "a.json")


@pytest.mark.parametrize(
    ("paragraph", "words"),
    [
        ({"kind": "picture"}, "lore[0] is a picture without 'figure'"),
        ({"kind": "break"}, "lore[0] is a break without 'break_to'"),
        ({"break_to": "page"}, "but is not a break"),
        ({"kind": "rule", "runs": [{"text": "a"}]}, "has no 'runs'"),
        ({"in_sidebar": True}, "cannot be in a sidebar"),
        ({"runs": [{"text": "a", "link": "javascript:a()"}]}, "link is not a web address"),
        ({"kind": "table", "rows": [[[{"text": "a", "link": "file:///a"}]]]}, "not a web address"),
    ],
)
def test_compiled_prose_that_the_language_cannot_give_is_refused(here, paragraph, words):
    result = check_json(here, lore=[paragraph])
    assert (result.exit_code, words in " ".join(result.output.split())) == (1, True)


def test_a_heading_in_a_compiled_section_is_refused(here):
    section = {"heading": "Actions", "introduction": [{"kind": "heading", "runs": [{"text": "a"}]}]}
    assert "only in lore" in check_json(here, sections=[section]).output


@pytest.mark.parametrize("story", ["lore", "secrets", "pictures"])
def test_a_picture_in_compiled_prose_is_checked(here, story):
    picture = {"name": "a.png", "media_type": "image/png", "data": "AAAA"}
    result = check_json(here, **{story: [{"kind": "picture", "figure": {"picture": picture}}]})
    assert "'a.png' is left out" in result.output


def test_a_filter_directly_under_a_heading_stays_prose():
    result = compile_source("book B\n  chapter C\n    ### Signs\n    challenge: find the tracks\n")
    (prose,) = (each.prose for each in result.books[0].book.chapters[1].contents)
    assert [each.runs[0].text for each in prose] == ["Signs", "challenge: find the tracks"]


@pytest.mark.parametrize(
    "above", ["", "  chapter Day\n    It is light.\n\n"], ids=["first", "later"]
)
@pytest.mark.parametrize(
    ("slip", "meant"),
    [
        ("chaptr After Dark", "chapter"),
        ("Chatper 2: Night", "chapter"),
        ("Sidebar: Tides", "sidebar:"),
    ],
)
def test_a_misspelled_header_in_a_book_is_not_printed_in_silence(above, slip, meant):
    (found,) = compile_source(f"book B\n{above}  {slip}\n    It is dark.\n").diagnostics
    assert (found.line, found.hint) == (2 + above.count("\n"), f"Did you mean '{meant}'?")


@pytest.mark.parametrize("prose", ["Charter boats leave at dawn", "Picture: a marsh at dusk."])
def test_prose_that_only_begins_like_a_header_is_left_alone(prose):
    assert not compile_source(f"book B\n  {prose}\n\n  It is dark.\n").diagnostics


@pytest.mark.parametrize("text", ["Break: page", "Sidebar: A\n  b"])
def test_a_label_with_a_capital_is_warned_of_and_still_prints_as_typed(text):
    (paragraph,) = compiled(with_lore(text), ["field-after-prose"]).lore
    assert paragraph.runs == (Run(" ".join(text.split())),)

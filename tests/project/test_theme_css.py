"""Warnings of CSS that a theme cannot use."""

import re

import pytest

from statblock.render.printed_markup import ANY_TAG, vocabulary
from tests.support import MONSTERS, ROOT, brute, pdf_pages, run


@pytest.fixture
def said(here):
    (here / "a.mon").write_text(brute())

    def said(css, *flags):
        (here / "a.css").write_text(f"/* Ours */\n{css}\n", "utf-8")
        result = run("build", "a.mon", "--theme", "a.css", "--all-warnings", *flags)
        assert result.exit_code == 0
        return " ".join(result.stderr.split())

    return said


@pytest.mark.parametrize(
    ("css", "line", "words"),
    [
        ("h1 { colour: red }", 2, "Did you mean 'color'?"),
        ("h1 {\n  color: reed }", 3, "cannot use 'reed' as the color"),
        ("h1 { font-size: 12 }", 2, "needs its unit"),
        ("h1 { text-shadow: 1px 1px red }", 2, "@media screen"),
        ("h1 { color: red\n  background: tan }", 2, "End its value with ';'"),
        ("h1 { color red }", 2, "Write 'name: value;'"),
        ("h1 { color: red;\nh2 { color: tan }", 2, "This '{' is never closed"),
        ("/* Old\nh1 { color: red }", 2, "This '/*' is never closed"),
        ("h1 { color: red };\nh2 { color: tan }", 2, "Take out the ';'"),
        ("// Ours\nh1 { color: red }", 2, "/* this */"),
        ("h1, .blok { color: red }", 2, "Did you mean '.block'?"),
        ("@media print {\n  div.block { color: red } }", 3, "Write '.block' alone"),
        ("tracker h2 { color: red }", 2, "Did you mean '.tracker'?"),
        ("#lore { color: red }", 2, "Did you mean '.lore'?"),
        ("h4 { color: red }", 2, "Headings are h1, h2 and h3"),
        ("p:frist-child { color: red }", 2, "cannot be read as a selector"),
        ("@font-face { font-family: House }", 2, "has no 'src'"),
        ("@font-fase { font-family: House }", 2, "Did you mean '@font-face'?"),
    ],
)
def test_a_slip_gets_one_warning_with_its_line(said, css, line, words):
    warned = said(css)
    assert warned.count("warning[") == 1
    assert f"a.css:{line}:1: warning[unusable-css]" in warned and words in warned


def test_what_works_gets_no_warning(said):
    css = """
    :root { --ink: #123 }
    h1, h2, h3, h4, h5 { color: var(--ink); font-variant: small-caps; -webkit-hyphens: auto }
    .legendary-action .name, ul.bullet > li::before, #brute { color: rgb(1 2 3 / 50%) }
    a:hover { transition: color 1s }
    @media screen { h1 { text-shadow: 1px 1px red } }
    @page { margin: 1in; @bottom-center { content: counter(page) } }
    """
    assert "warning" not in said(css)


def test_a_browser_may_know_more_than_a_pdf(said):
    assert "warning" not in said("h1 { text-shadow: 1px 1px red }", "--format", "html")


def test_a_template_may_bring_classes(said, here):
    (here / "handout.html").write_text('<h4 class="wanted">{{ block.name }}</h4>')
    assert "warning" not in said("h4.wanted { color: red }", "--theme", "handout.html")
    (here / "handout.html").write_text('<p class="{{ block.name | slug }}">Wanted</p>')
    assert "warning" not in said(".brute { color: red }", "--theme", "handout.html")


@pytest.mark.parametrize("css", ["@page { size: A7; margin: 1in }", "@media print { @PAGE { size: A7 } }"])  # fmt: skip
def test_a_page_rule_is_left_out_of_a_book(said, here, css):
    assert "warning" not in said("", "--layout", "book")
    plain = pdf_pages(here / "build/bestiary.pdf")
    assert "a.css:2:1: warning[unusable-css]: @page is left out" in said(css, "--layout", "book")
    assert pdf_pages(here / "build/bestiary.pdf") == plain


@pytest.mark.parametrize(
    ("layout", "first"), [("handout", "h1"), ("handout", "@page"), ("book", "h1")]
)
def test_an_overflow_is_shown_at_the_rule_that_made_it(said, layout, first):
    warned = said(first + " { margin: 9pt }\n.scores { width: 700pt }", "--layout", layout)
    assert "a.css:3:1: warning[overflow]" in warned and "Take this 'width' out" in warned


def test_the_manuals_examples_and_selectors_get_no_warning(said):
    manual = (ROOT / "docs/themes.md").read_text("utf-8")
    rules = re.findall(r"```css\n(.*?)```", manual, re.DOTALL)
    selectors = re.findall(r"`(\.[a-z][^`{]*)`", manual)
    rules += (f"{each} {{ color: red }}" for each in selectors if each != ".css")
    assert len(rules) > 20
    assert "unusable-css" not in said("\n".join(rules))


def test_all_that_is_printed_can_be_selected(here):
    sources = (MONSTERS / "tallow-queen.mon", MONSTERS / "dragon.mon", ROOT / "tests/cases/books/marsh.mon")  # fmt: skip
    for flags in (("--layout", "book"), ("--style", "2024"), ("--players",)):
        run("build", *sources, "--format", "html", *flags)
    pages = "".join(each.read_text("utf-8") for each in (here / "build").glob("*.html"))
    known, printed = vocabulary([]), set(re.findall(r'<(\w+)[^<>]* class="([^"]*)"', pages))
    assert len(printed) > 50 and set(re.findall(r"<([a-z]\w*)", pages)) <= known.tags
    for tag, names in printed:
        for name in names.split():
            assert known.classes.get(name, set()) & {tag, ANY_TAG}, f"{tag}.{name}"

"""`fast_text` sets what WeasyPrint would, and declines by name what it cannot."""

import base64
import random
from collections import Counter
from functools import cache

import pytest
from msgspec.structs import replace

from statblock import compile_paths
from statblock.anatomy.proposal import with_parts
from statblock.render.fast_text import blocks, breaks
from statblock.render.fast_text.inline import set_lines
from statblock.render.fonts import FACES
from statblock.render.options import BUILT_IN_THEMES, RenderOptions, Theme
from statblock.render.typeset.engine import start
from statblock.render.typesetter import LayoutRequest, Typesetter
from tests.importers.corpora import imported, needs_corpora, sample
from tests.render.two_ways import differences, requests_of_book
from tests.support import (
    MONSTERS,
    ROOT,
    brute,
    compile_source,
    compiled,
    run_process,
    shipped,
)

LOOKS = [(style, theme) for style in ("2014", "2024") for theme in BUILT_IN_THEMES]
SAMPLE = ROOT / "tests/cases/books/marsh.mon"
# Paragraphs of narrow words, each set off by a little more, so that some end at the very margin.
CROWDED = brute(
    "".join(
        f"action {name}\n  {'i ' * 90}\n\n  {f'eel{joint}newt{joint}toad{joint}asp ' * 9}\n"
        for name, joint in zip(
            ("A", "Be", "Cut", "Dig", "Eel", "Fin", "Ill", "Oil"), "-–/—" * 2, strict=True
        )
    )
)


def look(style="2014", theme="classic", css=""):
    return RenderOptions(style, theme=Theme(theme, css), in_a_book=True)


def block(source):
    return LayoutRequest("block", compiled(source))


@cache
def shipped_blocks():
    return [LayoutRequest("block", each) for each in compile_paths(MONSTERS).monsters]


def share_of(requests, style, theme):
    """Each look takes its turn, so that every request is compared in two of them."""
    turns = len(LOOKS) // 2
    return requests[(BUILT_IN_THEMES.index(theme) + (style == "2024")) % turns :: turns]


def assert_alike(options, requests):
    for request in requests:
        assert not differences(options, request)[:2], request.kind


@pytest.mark.parametrize(("style", "theme"), LOOKS)
def test_shipped_blocks_are_set_alike(style, theme):
    typesetter = Typesetter(options := look(style, theme))
    typesetter.set(shipped_blocks())
    assert not typesetter.declined
    assert_alike(options, [block(CROWDED), *share_of(shipped_blocks(), style, theme)])


@pytest.mark.parametrize(("style", "theme"), LOOKS)
def test_the_sample_book_is_set_alike(style, theme):
    requests = requests_of_book(SAMPLE, options := look(style, theme))
    assert {"block", "lore", "prose", "sidebar", "chapter"} <= {each.kind for each in requests}
    # Covers and pictures that bleed are positioned, and some pictures are drawings.
    worded = [it for it in requests if it.kind not in ("picture", "cover", "back_cover")]
    assert_alike(options, [each for each in worded if not each.picture])


@needs_corpora
@pytest.mark.parametrize(("style", "theme"), LOOKS)
def test_the_srd_is_set_alike(style, theme):
    pairs = sample(imported("5e-database/2014")[0], 3)
    monsters = [monster for _, monster in pairs[LOOKS.index((style, theme)) :: len(LOOKS)]]
    monsters[::2] = map(with_parts, monsters[::2])
    assert_alike(look(style, theme), [LayoutRequest("block", each) for each in monsters])


def test_the_comparison_sees_a_measure_that_is_a_pixel_wider(monkeypatch):
    monkeypatch.setattr(blocks, "set_lines", lambda *given: set_lines(*given[:3], given[3] + 1))
    assert any("'line'" in each for each in differences(look(), block(CROWDED)))


@pytest.mark.parametrize("character", "-–/—")
def test_the_comparison_sees_a_kind_of_break_that_is_missing(character, monkeypatch):
    monkeypatch.delitem(breaks._KINDS, character)
    assert any("'line'" in each for each in differences(look(), block(CROWDED)))


def test_lines_may_break_where_pango_lets_them():
    start()
    from weasyprint.text.line_break import get_log_attrs

    characters = [*breaks._KINDS, "a", "é", "Ж"]
    for text in (f"{a}{gap}{b}" for a in characters for b in characters for gap in ("", " ")):
        if "  " not in text:
            marks = get_log_attrs(text, "en")
            expected = [at for at in range(1, len(text)) if marks[at].is_line_break]
            assert list(breaks.breaks_in(text)) == expected, text


PIECES = (
    *["the", "a", "swallows", "it,", "so.", "DC 14", "30 ft.", "(2d6 + 3)", "half-orc", "5/day"]
    * 2,
    *("*very*", "**bold words here**", "*un*told", "***a* b**", '"said"', "it's", "yes—no", "1–2"),
    *("[a long link to go](https://example.com)", "end\\\n ", "50%", "+4", "…", "( so )", "ß"),
)


def scrambled(seed):
    chance = random.Random(seed)

    def words(most):
        return " ".join(["So", *chance.choices(PIECES, k=chance.randint(1, most)), "ends"])

    def row():
        return "  | " + " | ".join(words(6).replace("\\\n ", "") for _ in range(3)) + " |\n"

    entries = "".join(
        f"action Act {number} [{key}]\n  {words(40)}\n\n  - {words(20)}\n"
        for number, key in enumerate(chance.choices(["tail", "long and very curly whip"], k=5))
    )
    table = f"trait Table\n{row()}  |---|:-:|--:|\n{row()}{row()}"
    parts = "part tail\n  hit points: 9\npart long and very curly whip\n  hit points: 9\n"
    return LayoutRequest(
        "block", compile_source(brute(parts + table + entries)).compiled[0].monster
    )


@pytest.mark.parametrize("seed", range(8))
def test_scrambled_text_is_set_alike(seed):
    options = look(*LOOKS[seed % len(LOOKS)], css=f"body {{ width: {230 + seed * 17 % 60}pt }}")
    assert_alike(options, [scrambled(seed)])


def own_font():
    file = next(each.path for each in FACES if each.file == "Spectral-Regular.ttf")
    address = f"data:font/ttf;base64,{base64.b64encode(file.read_bytes()).decode()}"
    return f'@font-face {{ font-family: Own; src: url("{address}") }} h1, h2 {{ font: 14pt Own }}'


@pytest.mark.parametrize(
    "css",
    [
        pytest.param(own_font(), id="font"),
        pytest.param(own_font() + ".entry { font-family: Own }", id="font with one face"),
        ":root { --ink: #123456 } h1 { color: var(--ink) } h2 { color: var(--none, teal) }",
        "p { text-align: justify } h1 { text-align: right; text-transform: lowercase }",
        "html { font-size: 11pt; line-height: normal } .entry { margin: 0.4em 3pt -1pt }",
        ".entry { background: #eee; padding: 2pt; border: 1pt solid; border-radius: 3pt }",
        ".entry:nth-child(odd) ~ .entry { color: red !important } .entry { color: blue }",
        "h2::after { content: ' •' } h1::before { content: ''; display: block; height: 2pt }",
        "@media screen { p { color: red } } @media print { .subtitle { display: none } }",
        ".name { text-decoration: underline; vertical-align: 2pt } .tag { font-size: 150% }",
    ],
)
def test_a_users_css_is_set_alike(css):
    assert_alike(look(css=css), [block(shipped("hydra"))])


@pytest.mark.parametrize(
    ("css", "words", "reason"),
    [
        ("h1 { text-shadow: 1pt 1pt }", "", "property: text-shadow"),
        ("h1 { color: #0008 }", "", "property: color"),
        ("h1 { width: calc(1pt + 1em) }", "", "property: width"),
        (":root { --a: var(--a) } h1 { color: var(--a) }", "", "property: color"),
        ("h1::first-letter { color: red }", "", "selector: ::first-letter"),
        ("h1:empty { color: red }", "", "selector: :empty"),
        ("h1 { font-family: Georgia }", "", "font: georgia 700 normal"),
        ("h1 { position: relative }", "", "property: position"),
        ("", "竜", "character: U+7ADC"),
        ("", "x" * 150, "layout: a word wider than its line"),
    ],
)
def test_what_is_outside_the_list_sends_that_box_to_weasyprint(css, words, reason):
    typesetter = Typesetter(look(css=css))
    made = typesetter.set([block(brute(f"trait A\n  So {words}")), LayoutRequest("text_styles")])
    assert typesetter.declined == Counter([reason])
    assert all(each.slices for each in made)


def test_a_box_does_not_depend_on_those_before_it():
    hydra, options = block(shipped("hydra")), look(css="h1 { color: #010203 }")
    alone = Typesetter(options).set([hydra])
    other = replace(options, theme=Theme(css="h1 { color: #010203; }"))
    assert Typesetter(other).set([*shipped_blocks()[:3], hydra])[-1:] == alone


@pytest.mark.parametrize("theme", ["classic", "tome"])
def test_a_book_without_pictures_never_loads_weasyprint(theme, tmp_path):
    (tmp_path / "hydra.mon").write_text(shipped("hydra"))
    arguments = ("build", tmp_path, "--layout", "book", "--theme", theme, "-o", tmp_path / "out")
    prelude = "import sys; sys.modules['weasyprint'] = None"
    assert run_process(*arguments, "--no-cache", prelude=prelude).returncode == 0

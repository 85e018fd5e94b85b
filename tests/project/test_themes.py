import pytest

from statblock.render.fonts import FACES
from tests.render.printed import picture, shows
from tests.support import brute, outputs_in, pdf_pages, run, run_capped


@pytest.fixture
def theme(here):
    (here / "a.mon").write_text(brute())
    (here / "theme").mkdir()
    return here / "theme"


@pytest.mark.parametrize("layout", ["handout", "book", "cards", "block"])
def test_a_themes_colors_and_pictures_reach_the_pdf(here, theme, layout):
    (theme / "paper.png").write_bytes(picture("PNG", (0, 0, 200)))
    (theme / "a.css").write_text(
        ".block { background: #00c800 } .scores { background: url(paper.png) }"
    )
    assert (
        run(
            "build", "a.mon", "--layout", layout, "--theme", "ink", "--theme", theme, "--strict"
        ).exit_code
        == 0
    )
    (pdf,) = outputs_in(here / "build")
    assert shows(pdf, (0, 200, 0)) and shows(pdf, (0, 0, 200))


def test_css_reaches_nothing_outside_its_folder(here, theme):
    (here / "secret.png").write_bytes(picture("PNG", (200, 0, 0)))
    (theme / "link.png").symlink_to(here / "secret.png")
    addresses = ("../secret.png", "link.png", (here / "secret.png").as_uri())
    (theme / "a.css").write_text(
        "".join(f'.block {{ background: url("{each}") }}\n' for each in addresses)
    )
    assert run("build", "a.mon", "--theme", theme).stderr.count("theme-left-out") == 3
    assert not shows(here / "build/brute.pdf", (200, 0, 0))


def test_a_template_replaces_ours_but_reads_no_file(here, theme):
    (here / "secret.png").write_bytes(picture("PNG", (200, 0, 0)))
    (theme / "handout.html").write_text(
        f'<p>Wanted: {{{{ block.name }}}}</p><img src="{(here / "secret.png").as_uri()}">'
    )
    run("build", "a.mon", "--theme", theme)
    assert pdf_pages(here / "build/brute.pdf") == ["Wanted: Brute"]
    assert not shows(here / "build/brute.pdf", (200, 0, 0))


@pytest.mark.parametrize(
    "line",
    [
        "{{ block.__class__.__mro__ }}",
        '{{ "{0.__class__}".format(block) }}',
        '{% include "../a.mon" %}',
        "{% if %}",
        '{{ "a" * 10**11 }}',
        "{{ 9**(9**9) }}",
        "{% set n = namespace(x=9) %}{% for _ in range(22) %}{% set n.x = n.x * n.x %}{% endfor %}",
        '{{ "a" | center(10**7) }}',
        '{{ "a".ljust(10**7) }}',
        "{{ 5 | round(-(10**7)) }}",
    ],
)
def test_a_template_is_sandboxed(theme, line):
    (theme / "handout.html").write_text(f"<p>\n{line}")
    result = run("build", "a.mon", "--theme", theme, "--format", "html")
    assert result.exit_code == 1 and "handout.html:2:1: error[bad-template]" in result.stderr


def test_a_template_may_do_ordinary_sums_and_use_our_words(here, theme):
    (theme / "handout.html").write_text(
        '{{ 2**3 * 2 }}{{ "-" * 2 }}[{{ "a" | center(3) }}]{{ "7".zfill(2) }} {{ words.LORE }}'
    )
    run("build", "a.mon", "--theme", theme, "--format", "html")
    assert "16--[ a ]07 Lore" in (here / "build/brute.html").read_text("utf-8")


def test_css_cannot_close_its_element(here, theme):
    (theme / "a.css").write_text('p::after { content: "</style><script>" }')
    run("build", "a.mon", "--theme", theme, "--format", "html")
    assert (here / "build/brute.html").read_text("utf-8").count("</style>") == 1


def test_a_template_cannot_send_the_reader_elsewhere(theme):
    (theme / "handout.html").write_text('<META http-equiv="refresh" content="0; url=other.html">')
    result = run("build", "a.mon", "--theme", theme, "--format", "html")
    assert result.exit_code == 1 and "may not write <meta>" in result.stderr


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("handout.html", "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}", "bad-template"),
        ("a.css", "h1 { border-top: 1e-6px dotted }", "failed-layout"),
    ],
)  # fmt: skip
def test_a_theme_that_would_never_finish_is_stopped(theme, name, content, code):
    (theme / name).write_text(content)
    impatient = (
        "from statblock.render import guard, html\n"
        "guard.SECONDS, guard.CHARACTERS_A_SECOND, html._SECONDS = 1, 10**6, 0.3"
    )
    result = run_capped("build", "a.mon", "--theme", theme, prelude=impatient)
    assert result.returncode == 1 and f"error[{code}]" in result.stderr


def test_css_is_limited_in_what_it_holds_and_takes_in(theme, monkeypatch):
    (theme / "a.css").write_text("p{}" * 800_000)
    assert "over 2 megabytes" in run("build", "a.mon", "--theme", theme, "--format", "html").stderr
    monkeypatch.setattr("statblock.project.settings.themes.LARGEST_FILE", 10)
    (theme / "a.png").write_bytes(picture("PNG", (0, 0, 200)))
    (theme / "a.css").write_text("p { background: url(a.png), url(a.png) }")
    assert "add up to" in run("build", "a.mon", "--theme", theme, "--format", "html").stderr


def test_a_theme_may_hide_page_numbers_and_running_heads(here, theme):
    (theme / "a.css").write_text(".folio, .running-head { display: none }")
    assert run("build", "a.mon", "--theme", theme, "--layout", "book").exit_code == 0
    assert not any("Bestiary" in page for page in pdf_pages(here / "build/bestiary.pdf")[1:])


@pytest.mark.parametrize(
    "pasted",
    [
        'p\xa0{\xa0font-family:\xa0"A B"; background: url("a.png") }',
        "p { font-family: “A B”; background: url(‘a.png’) }",
        '/* it’s “ours */ p { font-family: "A B"; background: url("a.png?v=1.2") }',
        'p { font-family: "A B"; background: url(a.png#top) }',
    ],
)
def test_pasted_css_equals_typed_css(here, theme, pasted):
    (theme / "a.png").write_bytes(picture("PNG", (0, 0, 200)))
    pages = []
    for css in ('p { font-family: "A B"; background: url("a.png") }', pasted):
        (theme / "a.css").write_text(css + 'b::after { content: "“\xa0”" }', "utf-8")
        assert (
            run("build", "a.mon", "--theme", theme, "--format", "html", "--strict").exit_code == 0
        )
        pages.append((here / "build/brute.html").read_text("utf-8").partition("p { font-family")[2])
    assert pages[0] == pages[1] and '"“\xa0”"' in pages[1]


def test_a_templates_name_may_have_capitals_and_an_empty_one_is_named(here, theme):
    (theme / "Handout.HTML").write_text("<p>Wanted</p>")
    (theme / "players.html").write_text("\n")
    said = run("build", "a.mon", "--theme", theme, "--format", "html").stderr
    assert said.count("theme-left-out") == 1 and "is empty" in said
    assert "<p>Wanted</p>" in (here / "build/brute.html").read_text("utf-8")


def test_a_file_that_is_no_font_is_named(theme):
    (theme / "good.ttf").write_bytes(FACES[0].path.read_bytes())
    (theme / "bad.ttf").write_text("<html>Not found</html>")
    (theme / "a.css").write_text("@font-face { font-family: A; src: url(bad.ttf), url(good.ttf) }")
    said = run("build", "a.mon", "--theme", theme, "--format", "html").stderr
    assert said.count("theme-left-out") == 1 and "'bad.ttf' is left out: it is not a True" in said

"""Headings, boxes, pictures, links and secrets, in the browser and the terminal."""

import re
from pathlib import Path

import pytest

from tests.support import ROOT, brute, run

MARSH = ROOT / "tests/cases/books/marsh.mon"
RELEASED = Path(__file__).parent / "released"
BOSS = brute(
    """
    lore
      It sleeps.
    secrets
      It fears geese.

      sidebar: Geese
        Two will do.
    phase Molten
      begins: at 0 hit points
      secrets
        It fears ducks.
    """
)


def body_of(path):
    return path.read_text("utf-8").partition("<body")[2]


def html_book(here, source, *options):
    result = run("build", source, "--layout", "book", "--format", "html", *options)
    assert result.exit_code == 0, result.output
    (path,) = (here / "build").glob("*.html")
    return body_of(path), result.output


def test_the_markup_of_a_book_in_its_order(here):
    page, _ = html_book(here, MARSH)
    at = 0
    for markup in (
        'class="cover pictured"',
        'class="title-page"',
        "© 2026 The Reed Press",
        '<h2 class="heading">Getting There</h2>',
        '<div class="read-aloud">\n<p>The reeds close behind you, and the path is gone.</p>\n<p>',
        '<p class="opening"><span class="initial">W</span>orst of all is ',
        '<a class="reference" href="#marsh-drake">Marsh Drake</a>. See ',
        '<a href="https://example.com/map">the <em>map</em></a>.<br>Bring boots.',
        '<hr class="rule">',
        '<td class="center">1</td><td class="right">12</td>',
        '<aside class="sidebar">\n<h3 class="sidebar-title">Five Players</h3>',
        "<li>Or add an adder.</li>\n</ul>",
        'alt="Reeds under a red sky"',
        '<figcaption>The marsh at dusk <span class="credit">Own work</span>',
        'class="break to-page"',
        '<h2 class="lore-title">Marsh Drake</h2>',
        '<figure class="place-wide"',
        '<section class="secrets">',
        "<h1>Marsh Drake</h1>",
        ">Two reasons",
    ):
        at = page.index(markup, at)
    ids = re.findall(' id="(.*?)"', page)
    assert len(ids) == len(set(ids))
    assert set(re.findall('href="#(.*?)"', page)) <= set(ids)


def test_released_templates_lose_no_word(here):
    def words(page):
        return set(re.findall(r"\w+", re.sub("<[^>]*>", "", page)))

    own = words(html_book(here, MARSH)[0])
    page, said = html_book(here, MARSH, "--theme", RELEASED)
    assert own <= words(page)
    assert "<li></li>" not in page
    assert "only the caption of a picture" in said


def test_the_secrets_of_every_phase_are_for_the_gm(here):
    (here / "a.mon").write_text(BOSS)
    page, _ = html_book(here, "a.mon")
    secrets = page[page.index('<section class="secrets">') :].partition("</section>")[0]
    shown = run("show", "a.mon").output
    for words in ("fears geese", "Two will do", "Phase 2: Molten", "fears ducks"):
        assert secrets.count(words) == 1
        assert words in shown.partition("Secrets")[2]


@pytest.mark.parametrize("options", [(), ("--phase", "Molten"), ("--theme", RELEASED)])
def test_players_get_no_secret(here, options):
    (here / "a.mon").write_text(BOSS)
    assert run("build", "a.mon", "--players", "--format", "html", *options).exit_code == 0
    (path,) = (here / "build").glob("*.html")
    assert "It sleeps" in body_of(path)
    assert not re.search("fears|Geese|Secrets", body_of(path))


def test_the_terminal_keeps_typed_quotes_and_shows_where_links_lead(here):
    story = 'lore\n  ## It\'s "Big"\n\n  > Hush.\n\n  [A *map*](https://example.com)\\\n  Next.'
    (here / "a.mon").write_text(brute(story))
    shown = run("show", "a.mon").output
    assert '\nIt\'s "Big"\n' in shown and "│ Hush." in shown
    assert "A map <https://example.com>\nNext." in shown


@pytest.mark.parametrize(
    ("armor", "shares"), [("15", True), ('"15 (18 with its shell closed, 11 while prone)"', False)]
)
def test_initiative_has_its_own_line_beside_a_long_armor_class(here, armor, shares):
    (here / "a.mon").write_text(brute(armor_class=armor))
    page, _ = html_book(here, "a.mon", "--style", "2024")
    assert ("<p><b>Initiative</b>" not in page) == ('class="initiative"' in page) == shares

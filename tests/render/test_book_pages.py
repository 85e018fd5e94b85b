"""The pages of a composed book: its sections, pictures, breaks, listings and page numbers."""

import random
import re
import textwrap

import pypdfium2.raw as pdfium
import pytest
from PIL import Image

from tests.render.printed import letters, long_monster, opened, outside, picture, text_boxes, where
from tests.support import brute, pdf_pages, run

SENTENCE = "The reeds stand higher than a rider, and the path between them shifts with the tide. "
RED = (200, 0, 0)


def paragraphs(count):
    return f"{SENTENCE * 4}\n\n" * count


@pytest.fixture
def build(here):
    """Builds a book of one chapter, and returns its path."""

    def built(chapter, *flags, fields="sections: chapters", monsters=""):
        if not monsters:
            # A build needs one, which this book's filter leaves out.
            monsters, fields = brute(), f"{fields}\ntype: ooze"
        body = f"{fields}\n\nchapter Marsh\n{textwrap.indent(chapter, '  ')}\n"
        (here / "a.mon").write_text(
            f"{monsters}\nbook Reeds\n{textwrap.indent(body, '  ')}", "utf-8"
        )
        result = run("build", "a.mon", "--layout", "book", *flags)
        assert result.exit_code == 0, result.output
        return here / "build/reeds.pdf"

    return built


def drawing(here, width, height):
    (here / "red.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
        f'<rect width="{width}" height="{height}" fill="#c80000"/></svg>'
    )


def red_corners(page):
    image = page.render(scale=0.5).to_pil().convert("RGB")
    right, foot = image.width - 2, image.height - 2
    return [image.getpixel(each) == RED for each in ((0, 0), (right, 0), (0, foot), (right, foot))]


@pytest.mark.parametrize(
    ("place", "size", "number", "corners"),
    [
        ("top", (900, 400), 0, [True, True, False, False]),
        ("bottom", (900, 400), 0, [False, False, True, True]),
        ("page", (850, 1100), 1, [True] * 4),
        # It would lose over half, so it is whole.
        ("page", (900, 400), 1, [False] * 4),
    ],
)
def test_a_picture_runs_into_the_bleed(here, build, place, size, number, corners):
    drawing(here, *size)
    chapter = f"picture: red.svg\n  place: {place}\n  caption: Dusk\n\n{paragraphs(2)}"
    path = build(f"Words.\n\n{chapter}" if place == "page" else chapter, "--bleed", "--strict")
    with opened(path) as document:
        assert red_corners(document[number]) == corners
        page, caption = where(document, "Dusk")
        assert page == number and caption[0] > 36 and caption[1] > 36
    if place == "page":
        assert pdf_pages(path)[number].strip() == "Dusk"


def test_forced_breaks(build):
    path = build("One.\n\nbreak: column\n\nTwo.\n\nbreak: page\n\nThree.\n\nbreak: spread\n\nFour.")
    with opened(path) as document:
        found = [where(document, each) for each in ("One.", "Two.", "Three.", "Four.")]
    assert [(page + 1, box[0] > 306) for page, box in found] == [
        (1, False),
        (1, True),
        (2, False),
        (4, False),
    ]
    assert not pdf_pages(path)[2].strip()


def test_page_references_hold_the_pages(build):
    chapter = f"It is at {{page Brute}} and {{page Marsh}}.\n\n{paragraphs(45)}monster: Brute"
    pages = pdf_pages(build(chapter, fields="", monsters=brute()))
    numbers = [
        next(n for n, it in enumerate(pages, 1) if each in it)
        for each in ("Armor Class", "It is at")
    ]
    assert numbers[0] > numbers[1] == 3
    assert f"It is at {numbers[0]} and 3." in pages[2]


def test_headings_are_in_the_bookmarks_and_the_contents(build):
    monsters = brute("lore\n  ## Habits\n\n  It sleeps.")
    chapter = f"## Roads\n\n{paragraphs(30)}### Fords\n\nWet.\n\nmonster: Brute"
    path = build(chapter, fields="sections: contents, chapters", monsters=monsters)
    with opened(path) as document:
        marks = [(it.level, it.get_title(), it.get_dest().get_index()) for it in document.get_toc()]
        assert pdfium.FPDFPage_GetAnnotCount(document[0]) == 3
    pages = list(map(letters, pdf_pages(path)))
    assert [each[:2] for each in marks] == [
        *((0, "Contents"), (0, "Marsh"), (1, "Roads"), (2, "Fords"), (1, "Brute"), (2, "Habits")),
    ]
    assert all(title.lower() in pages[index] for _, title, index in marks)
    assert pages[0].endswith(f"marsh2roads2brute{marks[4][2] + 1}")


def test_no_name_is_shortened(build):
    name = "The Most Ancient and Honorable Keeper of the Seven Drowned Bells of Harrowmere"
    path = build("Words.", "--paper", "a5", fields="", monsters=brute().replace("Brute", name))
    pages = pdf_pages(path)
    assert not any("…" in each for each in pages)
    assert letters(name) in letters(pages[1])
    assert letters(pages[-2]).count(letters(name)) == 2


def test_a_table_that_continues_repeats_its_headings(build):
    rows = "".join(f"| {number} | Mile{number} |\n" for number in range(70))
    (page,) = pdf_pages(build(f"| Day | Distance |\n|---|---|\n{rows}"))
    assert page.count("Distance") == 2
    assert re.findall(r"Mile(\d+)", page) == list(map(str, range(70)))


@pytest.mark.parametrize(
    ("width", "entries", "is_wide"), [("wide", 3, True), ("narrow", 36, False)]
)
def test_a_monsters_width(build, width, entries, is_wide):
    monster = long_monster(entries).replace("  challenge:", f"  width: {width}\n  challenge:")
    path = build("monster: Brute", monsters=monster)
    with opened(path) as document:
        assert where(document, f"finish{entries - 1}")[1][0] > 306 or not is_wide
    assert ("continued" in letters("".join(pdf_pages(path)))) != is_wide


def test_a_sidebar_that_fits_a_column_is_whole(build):
    inside = textwrap.indent(f"First.\n\n{paragraphs(5)}Last.", "  ")
    with opened(build(f"{paragraphs(8)}sidebar: Tides\n{inside}\n\n{paragraphs(20)}")) as document:
        (page, first), (last_page, last) = where(document, "First."), where(document, "Last.")
    assert page == last_page and abs(first[0] - last[0]) < 20 and first[1] > last[1]


def test_covers_and_sections_stand_in_order(here, build):
    drawing(here, 850, 1100)
    fields = (
        "cover: red.svg\nblurb: Stay out.\ncopyright: Ours\nsections: chapters, copyright, title"
    )
    path = build("Words.", "--strict", fields=fields)
    pages = pdf_pages(path)
    assert len(pages) == 5
    assert all(
        it in letters(page)
        for it, page in zip(("reeds", "words", "ours", "reeds", "stayout"), pages, strict=True)
    )
    with opened(path) as document:
        assert red_corners(document[0]) == [True] * 4


def test_a_theme_reaches_the_heading_of_the_contents(here, build):
    (here / "a.css").write_text("h1, h2 { background: #c80000 }")
    with opened(build("Words.", "--theme", "a.css", fields="sections: contents, chapters")) as book:
        assert book[0].render().to_pil().convert("RGB").getpixel((500, 60)) == RED


def test_an_illustrated_book_is_full(here, build):
    (here / "a.png").write_bytes(picture("PNG", RED))
    drawing(here, 900, 400)
    monsters = ""
    for number in range(12):
        art = ("a.png", "red.svg\n    place: wide", "red.svg")[number % 3]
        lore = textwrap.indent(paragraphs(1 + number * 3 % 5), "    ")
        monster = long_monster(2 + number * 5 % 13, f"Brute {number}")
        monsters += f"{monster}\n  picture: {art}\n  lore\n{lore}\n"
    chapter = "\n".join(f"monster: Brute {number}" for number in range(12))
    with opened(
        build(chapter, fields="opens with: lore\nsections: chapters", monsters=monsters)
    ) as document:
        shares = []
        for page in list(document)[:-1]:
            image = page.render(scale=1).to_pil().convert("L").point(lambda each: each < 250)
            shares += (
                image.crop((left, 47, left + 260, 749)).getbbox()[3] / 702 for left in (36, 316)
            )
    assert len(shares) > 10 and sum(shares) / len(shares) >= 0.9


def test_a_title_that_the_theme_hides_still_has_its_page(here, build):
    (here / "a.css").write_text(".chapter-opener { display: none }")
    path = build(
        "It is at {page Marsh}.", "--theme", "a.css", fields="sections: contents, chapters"
    )
    assert "It is at 2." in pdf_pages(path)[1]


@pytest.mark.parametrize("picture_first", [True, False])
def test_a_picture_keeps_to_its_side_of_a_break(here, build, picture_first):
    drawing(here, 900, 400)
    between = ["![Dusk](red.svg)", "break: column"][:: 1 if picture_first else -1]
    with opened(build("\n\n".join(["One.", *between, "Two."]))) as document:
        assert (where(document, "Dusk")[1][0] < 306) == picture_first


def made_up_prose(chance, marks):
    """Prose of every kind. Each piece ends in a mark of its own."""
    pieces = []
    for _ in range(chance.randint(0, 7)):
        words = SENTENCE * chance.choice([0, 1, 4, 12])
        place = chance.choice(["column", "wide", "top", "bottom", "page"])
        rows = "| 1 | 2 |\n" * chance.choice([1, 30])
        piece = chance.choice(
            [
                *[f"{words}MARK"] * 4,
                *("## MARK", f"> {words}MARK", f"| a | b |\n|---|---|\n{rows}| 3 | MARK |"),
                f"sidebar: Aside\n  {words * chance.choice([1, 6])}MARK",
                f"picture: {chance.choice(['tall', 'flat'])}.png\n  place: {place}\n  caption: MARK",
                f"break: {chance.choice(['column', 'page', 'spread'])}",
            ]
        )
        marks += [f"zq{len(marks)}qz"] * ("MARK" in piece)
        pieces.append(piece.replace("MARK", f"zq{len(marks) - 1}qz"))
    return "".join(f"{each}\n\n" for each in pieces)


@pytest.mark.parametrize("seed", range(4))
def test_a_made_up_book_prints_everything_once(here, build, seed):
    Image.new("RGB", (400, 520), RED).save(here / "tall.png")
    Image.new("RGB", (600, 240), RED).save(here / "flat.png")
    chance, marks, monsters, chapter = random.Random(seed), [], "", ""
    for number in range(4):
        width = chance.choice(["", "", "  width: wide\n", "  width: narrow\n"])
        monsters += f"{long_monster(chance.choice([1, 8, 20, 50]), f'Brute {number}')}{width}"
        if lore := made_up_prose(chance, marks):
            monsters += f"  lore\n{textwrap.indent(lore, '    ')}"
        chapter += f"{made_up_prose(chance, marks)}monster: Brute {number}\n\n"
    fields, paper = (
        f"opens with: {chance.choice(['lore', 'block'])}",
        ("letter", "6x9", "a5")[seed % 3],
    )
    path = build(
        chapter + made_up_prose(chance, marks),
        "--paper",
        paper,
        fields=f"{fields}\nsections: chapters",
        monsters=monsters,
    )
    assert sorted(re.findall(r"zq\d+qz", letters("".join(pdf_pages(path))))) == sorted(marks)
    with opened(path) as document:
        for page in document:
            width, height = page.get_size()
            assert not any(
                outside(each, 12, 12, width - 12, height - 12) for each in text_boxes(page)
            )


def test_each_part_of_a_block_but_the_last_says_that_there_is_more(build):
    traits = "".join(f"trait Knack {n}\n  {SENTENCE * 3}\n" for n in range(24))
    path = build("monster: Brute", "--paper", "6x9", monsters=brute(traits))
    *earlier, last = map(letters, pdf_pages(path))
    assert earlier and all(each.count("continues") == 1 for each in earlier)
    assert "continues" not in last


def test_an_index_group_that_runs_on_to_another_page_is_headed_again(build):
    monsters = "\n".join(brute().replace("Brute", f"Drone {n}") for n in range(130))
    path = build("Words.", "--paper", "6x9", fields="", monsters=monsters)
    assert any("monstrositycontinued" in letters(each) for each in pdf_pages(path))


def test_a_tables_title_is_on_the_page_of_its_first_row(build):
    rows = "".join(f"  | {n} | Omen number {n}. {SENTENCE * 2}|\n" for n in range(1, 21))
    counts = range(28, 46, 2)  # Lines above it, so that some title falls at a page's foot.
    tables = (f"table Signs {n}\n  Roll at dusk.\n\n  | d20 | Omen |\n{rows}" for n in counts)
    chapter = "".join("Words.\n\n" * n + f"table: Signs {n}\n\nbreak: page\n\n" for n in counts)
    path = build(chapter, "--paper", "6x9", monsters="\n".join((brute(), *tables)))
    titled = [each for each in map(letters, pdf_pages(path)) if "rollatdusk" in each]
    assert len(titled) == len(counts) and all("omennumber" in each for each in titled)

"""Books, cards and encounters as pages."""

import io
import json
import re
import signal
import time
from functools import partial

import pytest
from PIL import Image
from playwright.sync_api import expect

from statblock.cache import Cache
from statblock.editor.preview.messages import Message
from statblock.editor.preview.printing import Job, print_document
from statblock.editor.preview.workspace import Workspace
from statblock.render.problems import PangoMissingError
from statblock.storage import write_atomically
from tests.editor.previewing import drawn, fetch, follows, pdf_of, picture, preview
from tests.importers.corpora import converted_srd, needs_corpora
from tests.render.printed import picture as bitmap
from tests.support import brute, pdf_pages, run

SETTINGS = """\
version = 1
paper = "a5"
[[outputs]]
layout = "book"
style = "2024"
[[outputs]]
layout = "cards"
card = "tarot"
paper = "a4"
"""
BOOK = """\
use "beasts"
book Herd
  chapter Welcome
    Mind the gate.
  chapter Beasts
    type: monstrosity
  chapter Farewell
    Shut the gate.
"""
NAMES = [f"Beast {letter}" for letter in "ABCDEFGHIJKL"]
LONG = "trait Slow\n  " + "It takes its time over everything. " * 22


def beast(name, **fields):
    return brute(LONG, **fields).replace("Brute", name).encode()


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("documents")
    (folder / "statblock.toml").write_text(SETTINGS)
    (folder / "book.mon").write_text(BOOK)
    for name in NAMES:
        write_atomically(folder / f"beasts/{name}.mon", beast(name))
    return folder


@pytest.fixture(scope="module")
def address(project):
    with preview(project) as address:
        yield address


def test_a_book_follows_edits_and_keeps_its_place(window, address, project):
    page, fetched = window.new_page(), []
    page.set_viewport_size({"width": 1400, "height": 800})
    page.on("request", lambda it: "/picture/" in it.url and fetched.append(it.url))
    page.goto(address)
    page.get_by_role("link", name="Herd Book").click()
    sheets = page.locator("#sheets li")
    drawn(sheets.first.locator("img"))
    expect(page.get_by_label("Style")).to_have_value("2024")
    first, left, right = (sheets.nth(index).bounding_box() for index in range(3))
    assert first["x"] == right["x"] == pytest.approx(left["x"] + left["width"], abs=1)
    assert len(fetched) < sheets.count() / 2

    file = project / "beasts/Beast J.mon"
    follows(page, "Beast J", lambda: write_atomically(file, beast("Beast J", speed="45 ft.")))
    keys = sheets.evaluate_all("all => all.map((each) => each.dataset.key)")
    follows(page, "Beast J", lambda: write_atomically(file, beast("Beast J", speed="55 ft.")))
    now = sheets.evaluate_all("all => all.map((each) => each.dataset.key)")
    assert len(set(now) - set(keys)) == 1
    assert len(fetched) == len(set(fetched))

    source, top = (
        drawn(picture(page, "Beast J")),
        page.locator("#desk").evaluate("it => it.scrollTop"),
    )
    write_atomically(file, beast("Beast J", speed="fast"))
    expect(page.locator("#tally")).to_contain_text("last good version")
    page.reload()
    assert drawn(picture(page, "Beast J")) == source
    assert page.locator("#desk").evaluate("it => it.scrollTop") == pytest.approx(top, abs=2)
    follows(page, "Beast J", lambda: write_atomically(file, beast("Beast J")))

    def save_book(text):
        write_atomically(project / "book.mon", text.encode())

    mended = BOOK.replace("Mind", "Mend")
    follows(page, "Welcome", lambda: save_book(mended))
    follows(page, "Farewell", lambda: save_book(mended.replace("Shut", "Bar")))
    follows(page, "Farewell", lambda: page.get_by_label("Theme").select_option("ink"))
    page.get_by_label("Go to").select_option(label="\u2003Beast C")
    expect(picture(page, "Beast C")).to_be_in_viewport()
    save_book(BOOK.replace("Herd", "Flock"))
    expect(page.locator("#name")).to_have_text("Flock")
    expect(page.locator("nav [aria-current]")).to_contain_text("Flock")


def test_the_pdfs_are_those_of_a_build(window, address, project, monkeypatch, tmp_path):
    monkeypatch.chdir(project)
    assert run("build", "-o", tmp_path).exit_code == 0
    page = window.new_page()
    page.goto(address)
    for kind in ("Book", "Cards"):
        page.locator("#documents a", has=page.get_by_text(kind, exact=True)).click()
        expect(page.locator(f"#sheets.{kind.lower()} li").first).to_be_visible()
        name = re.search(r"/([^/]+\.pdf)", page.locator("#pdf").get_attribute("href"))[1]
        assert pdf_of(page) == (tmp_path / name).read_bytes()
        expect(page.locator("#sheets li")).to_have_count(len(pdf_pages(pdf_of(page))))


@needs_corpora
def test_a_monster_is_edited_in_a_book_of_334(window, tmp_path):
    srd = converted_srd(tmp_path)
    file = srd / "troll.mon"
    with preview(srd) as address:
        book = window.new_page()
        book.goto(f"{address}#document=book/bestiary")
        expect(book.locator("#monsters li")).to_have_count(334, timeout=60_000)
        expect(picture(book, "Troll")).to_be_attached(timeout=120_000)
        edited = file.read_text("utf-8").replace("languages: ", "languages: Trollish, ")
        follows(book, "Troll", lambda: write_atomically(file, edited.encode()))
        number = int(re.match(r"Page (\d+)", picture(book, "Troll").get_attribute("alt"))[1])
        assert "Trollish" in "".join(pdf_pages(pdf_of(book))[number - 1 : number + 1])


def test_pages_that_fail_to_arrive_are_asked_for_again_or_called_old(window, address):
    page = window.new_page()
    first = pages(address, document="cards/cards")["pages"][0]["key"]
    page.route(f"**/picture/{first}/*", lambda it: it.fulfill(status=404), times=1)
    page.goto(f"{address}#document=cards/cards")
    expect(page.locator("#sheets img").first).not_to_have_js_property("naturalWidth", 0)
    page.route("**/pages", lambda it: it.fulfill(status=500))
    page.get_by_label("Theme").select_option("ink")
    expect(page.locator("#progress")).to_have_text("Not up to date")


def pages(address, **choice):
    status, answer = fetch(address, "/pages", json.dumps(choice), Origin=address.rstrip("/"))
    assert status == 200, answer
    return json.loads(answer)


def pages_once(address, holds, **choice):
    """Returns the first answer of which it holds, since a save takes a moment to be seen."""
    deadline = time.monotonic() + 60
    while not holds(answer := pages(address, **choice)):
        assert time.monotonic() < deadline, answer
        time.sleep(0.05)
    return answer


def test_pictures_themes_and_losses_are_followed_and_their_faults_explained(tmp_path):
    settings, art = tmp_path / "statblock.toml", tmp_path / "library/art.png"
    write_atomically(art, bitmap("PNG", (200, 0, 0)))
    write_atomically(tmp_path / "library/brute.mon", brute(image="art.png").encode())
    write_atomically(tmp_path / "look/own.css", b"")
    (tmp_path / "book.mon").write_text('use "library"\nbook Herd\n')
    settings.write_text('sources = "book.mon"\n[[outputs]]\nlayout = "book"\ntheme = "look"\n')
    with preview(tmp_path, stop=signal.SIGTERM) as address:
        once = partial(pages_once, address, document="book/herd")
        red = pages(address, document="book/herd")
        assert not red["errors"]
        write_atomically(art, bitmap("PNG", (0, 0, 200)))
        blue = once(lambda it: it["pages"] != red["pages"])
        (changed,) = [it for it in blue["pages"] if it not in red["pages"]]
        assert blue["pages"][blue["edited"]["page"]] == changed
        status, jpeg = fetch(address, f"/picture/{changed['key']}/600")
        assert (status, Image.open(io.BytesIO(jpeg)).width) == (200, 600)
        for path in ("/picture/0/600", f"/picture/{changed['key']}/60000", "/document/book.mon"):
            assert fetch(address, path)[0] == 404

        write_atomically(tmp_path / "look/block.html", b"{{ nothing.at.all }}")
        failed = once(lambda it: it["errors"])
        assert "This template fails" in failed["diagnostics"][0]["text"]
        assert failed["stale"] and failed["pages"] == blue["pages"]
        assert not pages(address, document="book/herd", theme="ink")["errors"]

        lossy = settings.read_bytes().replace(b'theme = "look"', b'without = "wings"')
        write_atomically(settings, lossy)
        once(lambda it: "Brute has no part called 'wings'" in str(it["diagnostics"]))


def test_missing_pango_is_explained(tmp_path, monkeypatch):
    def without_pango(*_):
        raise PangoMissingError("Install Pango.")

    monkeypatch.setattr("statblock.project.building.making.render_output", without_pango)
    (tmp_path / "brute.mon").write_text(brute())
    workspace = Workspace(tmp_path)
    workspace.refresh(set())
    cards, files = workspace.snapshot.documents["cards/cards"], workspace.snapshot.files
    edition = print_document(Job(cards, files, Cache(None), lambda found, *_: found))
    assert (edition.pages, edition.messages) == ([], [Message("error", "Install Pango.")])

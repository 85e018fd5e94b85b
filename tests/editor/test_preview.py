import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from statblock.editor.preview.workspace import Workspace
from statblock.storage import write_atomically
from tests.editor.previewing import fetch, preview
from tests.support import brute, pdf_pages, run, shipped

MANTICORE = shipped("manticore")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("preview") / "project"
    write_atomically(folder / "manticore.mon", MANTICORE.encode())
    write_atomically(
        folder / "brute.mon", brute("trait Sly\n  <img src=x onerror=alert(1)>").encode()
    )
    write_atomically(folder / "look/my.css", b"h1 { color: rgb(1, 2, 3) }")
    (folder.parent / "secret.txt").write_text("secret")
    return folder


@pytest.fixture(scope="module")
def address(project):
    with preview(project, "--theme", "look") as address:
        yield address


def test_guards(address):
    own = address.rstrip("/")
    assert fetch(address, "/")[0] == fetch(address, "/view", "{}", Origin=own)[0] == 200
    assert fetch(address, "/", Host=f"other.example:{urlsplit(address).port}")[0] == 403
    for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
        assert fetch(address, "/view", "{}", Origin=origin)[0] == 403
        assert fetch(address, "/saves", Origin=origin)[0] == 403
    assert fetch(address, "/fight", "{}")[0] == fetch(address, "/pages", "{}")[0] == 403
    for path in ("/pdf/brute.pdf", "/document/cards.pdf", "/picture/0/600"):
        assert fetch(address, path, **{"Sec-Fetch-Site": "cross-site"})[0] == 403
    for path in (
        "/../secret.txt",
        "/%2e%2e/secret.txt",
        "/fonts/..%2f..%2fsecret.txt",
        "/pdf/..%2fsecret.txt",
        "/document/..%2fsecret.txt",
        "/picture/..%2fsecret.txt/600",
        "/brute.mon",
    ):
        assert fetch(address, path)[0] == 404
    for body in ("[", json.dumps({"theme": "../secret.txt"})):
        for path in ("/view", "/pages"):
            assert fetch(address, path, body, Origin=own)[0] == 400


def test_a_pdf_that_cannot_be_made_is_explained(tmp_path):
    (tmp_path / "a.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="a b"/>')
    (tmp_path / "a.mon").write_text(brute(image="a.svg"))
    with preview(tmp_path) as address:
        status, text = fetch(address, "/pdf/brute.pdf")
    assert status == 409 and b"an SVG in 'Brute' cannot be drawn" in text


def test_a_busy_port_is_explained(address, project):
    result = run("preview", project, "--no-open", "--port", urlsplit(address).port)
    assert result.exit_code == 1
    assert "already in use" in result.output


def test_in_chromium(address, project, browser):
    with browser.new_context(has_touch=True) as window:
        page = window.new_page()
        page.goto(address)
        sheet = page.frame_locator("#sheet")
        block = sheet.locator(".block")
        expect(block).to_contain_text("<img src=x")

        page.get_by_label("Search monsters").fill("manti")
        expect(page.locator("nav a:visible")).to_have_count(1)
        page.keyboard.press("Enter")
        expect(block).to_contain_text("fly 50 ft.")

        file = project / "manticore.mon"
        write_atomically(file, MANTICORE.replace("fly 50", "fly 65").encode())
        expect(block).to_contain_text("fly 65 ft.")
        file.write_text(MANTICORE.replace("[wings]", "[wngs]"))
        expect(page.locator("#problems")).to_contain_text("Did you mean 'wings'")
        expect(page.locator("#tally")).to_contain_text("last good version")
        expect(block).to_contain_text("fly 65 ft.")
        write_atomically(file, MANTICORE.encode())
        expect(page.locator("#problems")).to_be_hidden()

        block.locator(".tag", has_text="tail").first.click()
        expect(block).not_to_contain_text("Tail Spike")
        page.get_by_label("Style").select_option("2024")
        expect(sheet.locator(".style-2024")).to_be_visible()
        text = " ".join(pdf_pages(fetch(address, page.locator("#pdf").get_attribute("href"))[1]))
        assert "Claw" in text and "Tail Spike" not in text
        page.get_by_role("button", name="Restore all").click()
        expect(block).to_contain_text("Tail Spike")

        expect(sheet.locator("h1")).to_have_css("color", "rgb(1, 2, 3)")
        hostile = b"<img src=x onerror='top.ran = 1'><p>Mine</p>"
        write_atomically(project / "look/handout.html", hostile)
        expect(sheet.get_by_text("Mine", exact=True)).to_be_visible()
        page.get_by_label("Theme").select_option("ink")
        expect(block).to_be_visible()
        assert page.evaluate("window.ran") is None

        page.get_by_role("button", name="Play").tap()
        tail = page.locator("#gauges button", has_text="tail")
        tail.tap()
        page.get_by_label("Amount").fill("17")
        page.keyboard.press("Enter")
        expect(tail).to_contain_text("0/17")
        expect(page.locator("#log")).to_contain_text("Lost: Quiver of Spikes and Tail Spike")
        page.get_by_role("button", name="Undo").tap()
        expect(tail).to_contain_text("17/17")
        page.get_by_role("button", name="prone").tap()
        page.get_by_role("button", name="Monster’s turn").tap()
        expect(page.locator("#log")).to_contain_text("takes turn 1")
        expect(page.get_by_role("button", name="prone")).to_have_attribute("aria-pressed", "true")
        page.get_by_label("Command").fill("hit 3 fire at tial")
        page.keyboard.press("Enter")
        expect(page.locator("#refusal")).to_contain_text("Did you mean 'tail'")


def test_a_save_recompiles_only_what_read_it(tmp_path):
    base = tmp_path / "base.mon"
    base.write_text(brute())
    (tmp_path / "mine").mkdir()
    for name in ("Cub", "Elder"):
        (tmp_path / f"mine/{name}.mon").write_text(
            f'use "../base.mon"\nmonster {name}\n  extends: Brute\n'
        )
    workspace = Workspace(tmp_path / "mine", allowed=[tmp_path])

    def after(*saved):
        workspace.refresh(set(saved))
        return workspace.snapshot.monsters

    elder = after()["elder"]
    assert after(tmp_path / "mine/Cub.mon")["elder"] is elder
    base.write_text(brute(type_line="Huge beast"))
    assert {each.monster.size.lower() for each in after(base).values()} == {"huge"}
    (tmp_path / "mine/Cub.mon").unlink()
    assert list(after(tmp_path / "mine/Cub.mon")) == ["elder"]


def test_settings_give_the_defaults_and_survive_a_slip(tmp_path):
    settings = tmp_path / "statblock.toml"
    settings.write_text('version = 1\nsources = ["mine"]\nstyle = "2024"\n')
    write_atomically(tmp_path / "mine/brute.mon", brute().encode())
    write_atomically(tmp_path / "drafts/manticore.mon", MANTICORE.encode())
    workspace = Workspace(tmp_path)
    workspace.refresh(set())
    assert not workspace.snapshot.diagnostics
    settings.write_text("style = ")
    workspace.refresh({settings})
    shown = workspace.snapshot
    assert (list(shown.monsters), shown.options.style, len(shown.diagnostics)) == (
        ["brute"],
        "2024",
        1,
    )

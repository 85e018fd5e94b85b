"""The page through saves, reloads and tabs, and on a phone. Each test has its own monsters."""

import re

import pytest
from playwright.sync_api import expect

from statblock.storage import write_atomically
from tests.editor.previewing import preview
from tests.support import boss, brute, shipped

PHONE = {"width": 390, "height": 664}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    (folder / "first.mon").write_text(manticore("Aardvark"))
    return folder


@pytest.fixture(scope="module")
def address(project):
    with preview(project) as address:
        yield address


@pytest.fixture
def visit(window, address, project):
    """Opens a tab on Play, after saving the monster if its source is given."""

    def visit(name, source=None, size=None):
        if source:
            write_atomically(project / f"{name}.mon", source.encode())
        page = window.new_page()
        if size:
            page.set_viewport_size(size)
        page.goto(address)
        page.locator(f"nav a[data-key={name}]").click()
        expect(page.locator("nav [aria-current]")).to_have_attribute("data-key", name)
        press(page, "Play")
        return page

    return visit


def manticore(name):
    return shipped("manticore").replace("Paragon Manticore", name)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def gauge(page, label):
    return page.locator("#gauges button", has_text=label)


def hit(page, amount):
    page.get_by_label("Amount").fill(str(amount))
    press(page, "Hit")


def command(page, line):
    page.get_by_label("Command").fill(line)
    page.keyboard.press("Enter")


@pytest.mark.parametrize("how", ["emptied", "removed", "cut"])
def test_the_page_waits_for_a_monster_that_is_gone_during_a_save(visit, project, how):
    file, sibling = project / f"{how}.mon", manticore(f"Sibling {how}")
    source = f"{sibling}\n{manticore(how)}"
    page = visit(how, source)
    press(page, "Block")
    press(page, "wings")
    expect(page.locator("#parts [aria-pressed=true]")).to_have_text("wings")
    press(page, "Play")
    hit(page, 1)
    expect(gauge(page, "pool 1")).to_contain_text("67/68")
    if how == "removed":
        file.unlink()
    else:
        file.write_text(sibling if how == "cut" else "")
    expect(page.locator("#gone")).to_contain_text(f"{how} is not in the project")
    expect(page.locator("#play")).to_be_hidden()
    file.write_text(source)
    hit(page, 5)
    expect(gauge(page, "pool 1")).to_contain_text("62/68")
    expect(page.locator("#name")).to_have_text(how)
    expect(page.locator("#parts [aria-pressed=true]")).to_have_text("wings")
    page.locator("nav a[data-key=aardvark]").click()
    expect(gauge(page, "pool 1")).to_contain_text("68/68")
    expect(page.locator("#parts [aria-pressed=true]")).to_have_count(0)


def test_the_options_show_what_the_fight_uses(visit):
    page = visit("options", manticore("Options"))
    crits, points = page.get_by_label("Critical hits"), page.get_by_label("Hit points")
    expect(points).to_have_value("68")
    points.fill("50")
    press(page, "New fight")
    hit(page, 1)
    expect(gauge(page, "pool 1")).to_contain_text("49/50")
    crits.select_option("5e")
    page.get_by_label("Rules").select_option("2024")
    points.fill("99")
    expect(page.locator("#pending")).to_contain_text("began with 50 hit points")
    command(page, "crit 1 at left eye")
    expect(page.locator("#log")).to_contain_text("Now blinded")
    expect(points).to_have_value("50")
    press(page, "exhaustion")
    press(page, "One level more")
    expect(page.locator("#facts")).to_contain_text("walk 20 ft.")
    for key, system, number in (("aardvark", "d10", "68"), ("options", "5e", "50")):
        page.locator(f"nav a[data-key={key}]").click()
        expect(points).to_have_value(number)
        expect(crits).to_have_value(system)
    page.reload()
    expect(crits).to_have_value("5e")
    expect(points).to_have_value("50")


def test_a_second_tab_follows_and_asks_before_it_erases(visit, address):
    first, second = visit("tabs", manticore("Tabs")), visit("tabs")
    expect(gauge(second, "pool 1")).to_contain_text("68/68")
    hit(first, 8)
    expect(gauge(second, "pool 1")).to_contain_text("60/68")

    def play_on_then_accept(dialog):
        order = {"monster": "tabs", "line": "hit 1"}
        first.request.post(f"{address}fight", data=order, headers={"Origin": address[:-1]})
        dialog.accept()

    second.once("dialog", play_on_then_accept)
    press(second, "New fight")
    expect(second.locator("#refusal")).to_contain_text("changed in another tab")
    expect(gauge(first, "pool 1")).to_contain_text("59/68")
    second.once("dialog", lambda dialog: dialog.accept())
    press(second, "New fight")
    expect(gauge(first, "pool 1")).to_contain_text("68/68")


def test_reload_undo_and_renaming_keep_the_place(visit, project):
    page = visit("keeper", manticore("Keeper"))
    page.get_by_label("Style").select_option("2024")
    page.get_by_label("Theme").select_option("ink")
    expect(page.locator("#pdf")).to_have_attribute("href", re.compile("2024.*ink"))
    gauge(page, "tail").click()
    page.reload()
    expect(gauge(page, "tail")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_label("Style")).to_have_value("2024")
    expect(page.get_by_label("Theme")).to_have_value("ink")
    hit(page, 17)
    expect(gauge(page, "pool 1")).to_have_attribute("aria-pressed", "true")
    (project / "keeper.mon").write_text(manticore("Warden"))
    expect(page.locator("#name")).to_have_text("Warden")
    expect(page.locator("#outdated")).to_contain_text("goes on with Keeper")
    expect(gauge(page, "tail")).to_contain_text("0/17")
    press(page, "Undo")
    expect(gauge(page, "tail")).to_have_attribute("aria-pressed", "true")


def test_without_a_monster_no_button_is_left_to_press(window, tmp_path):
    (tmp_path / "a.mon").write_text(brute())
    with preview(tmp_path) as address:
        page = window.new_page()
        page.goto(address)
        press(page, "Play")
        expect(gauge(page, "hit points")).to_be_visible()
        (tmp_path / "a.mon").unlink()
        expect(page.locator("#empty")).to_be_visible()
        expect(page.locator("button:enabled:visible, select:enabled:visible")).to_have_count(0)


def test_on_a_phone_the_name_and_every_answer_are_in_sight(visit):
    page = visit("octomammoth", shipped("octomammoth"), PHONE)
    hit(page, 9)
    expect(page.locator("#latest")).to_contain_text("9 damage")
    for shown in ("#latest", "#name", "[value=hit]"):
        expect(page.locator(shown)).to_be_in_viewport(ratio=1)
    command(page, "hti 3")
    expect(page.locator("#refusal")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_the_hydra_and_help_are_explained(visit):
    page = visit("hydra", shipped("hydra").replace("Lernaean ", ""))
    hit(page, 30)
    hit(page, 30)
    expect(page.locator("#log li").first).to_contain_text("at most one a turn")
    command(page, "help")
    expect(page.locator("#log li").first).to_contain_text("a called shot")
    expect(page.locator("#log li").first).not_to_contain_text(re.compile("quit|Ctrl-D|show"))


def test_only_what_a_hit_can_land_on_is_a_target(visit):
    page = visit("reliquary", re.sub("(?m)^monster .*", "monster Reliquary", shipped("reliquary")))
    expect(gauge(page, "pool 2")).to_contain_text("not yet active")
    for label in ("pool 2", "heart"):
        expect(gauge(page, label)).to_be_disabled()
    hit(page, 999)
    expect(gauge(page, "pool 2")).to_have_attribute("aria-pressed", "true")
    expect(gauge(page, "heart")).to_be_enabled()


def test_hit_points_in_words_are_asked_for(visit):
    page = visit("brute", brute(hit_points='"half its maker\'s"'))
    expect(page.locator("#refusal")).to_contain_text("Enter a number")
    expect(page.get_by_role("button", name="Hit", exact=True)).to_be_disabled()
    page.get_by_label("Hit points").fill("41")
    press(page, "New fight")
    expect(gauge(page, "hit points")).to_contain_text("41/41")
    expect(page.locator("#refusal")).to_be_hidden()


@pytest.mark.parametrize("size", [None, PHONE])
def test_a_boss_is_played_through_its_phases(visit, size):
    name = "small" if size else "large"
    page = visit(name, boss("engine").replace("Storm Engine", name), size)
    phase, block = page.locator("#phases [aria-current]"), page.frame_locator("#current")
    expect(phase).to_have_text("First phase")
    expect(page.locator("#next-phase")).to_contain_text("Bare, when both their masts")
    expect(page.locator("#entries button", has_text="Discharge")).to_be_disabled()
    page.locator("#entries button", has_text="Wind Up").click()
    expect(page.locator("#states [aria-pressed=true]")).to_contain_text("end of their next turn")
    gauge(page, "coil").click()
    hit(page, 8)
    expect(gauge(page, "coil")).to_contain_text("returns in 2 rounds")
    expect(gauge(page, "hit points")).to_contain_text("68/114")
    expect(page.locator("#states [aria-pressed=true]")).to_have_count(0)
    press(page, "toppled")
    expect(page.locator("#facts")).to_contain_text("AC12")
    press(page, "Monster’s turn")
    expect(gauge(page, "coil")).to_contain_text("returns in 1 round")
    for mast in ("mast 1", "mast 2"):
        command(page, f"hit 20 at {mast}")
        expect(page.locator("#log li").first).to_contain_text(f"Destroyed: {mast}")
    expect(phase).to_have_text("Bare")
    expect(block.locator("body")).to_contain_text("Speed 30 ft.")
    hit(page, 99)
    expect(phase).to_have_text("Tempest")
    expect(block.locator("body")).to_contain_text("57 (6d12 + 18)")
    page.get_by_label("Amount").fill("5")
    press(page, "Temp HP")
    page.get_by_label("Amount").fill("30")
    press(page, "Half")
    expect(gauge(page, "hit points")).to_contain_text("47/57")
    page.get_by_label("The next one lasts").fill("2")
    press(page, "blinded")
    expect(page.locator("#conditions [aria-pressed=true]")).to_have_text("blinded for 2 rounds")
    hit(page, 47)
    expect(page.locator("#loot")).to_contain_text("Copper wire")
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    press(page, "Undo")
    expect(page.locator("#spoils")).to_be_hidden()


def test_a_vehicle_without_hit_points_is_aimed_at_by_component(visit):
    page = visit("fire-hulk", boss("hulk"))
    expect(gauge(page, "hull")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_label("Hit points")).to_be_disabled()
    hit(page, 20)
    expect(gauge(page, "hull")).to_contain_text("100/120")
    press(page, "Repair")
    expect(gauge(page, "hull")).to_contain_text("120/120")

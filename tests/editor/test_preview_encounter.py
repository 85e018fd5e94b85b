"""An encounter as pages, and played on a phone. Each number is worked out by hand."""

import re

import pytest
from playwright.sync_api import expect

from statblock.editor.preview.fights import Fights, Order
from statblock.editor.preview.workspace import Workspace
from statblock.storage import write_atomically
from tests.editor.previewing import drawn, follows, pdf_of, preview
from tests.support import brute, pdf_pages, run

KEY = "encounter/the-kiln"
DRAKE = brute(
    """
    part wings
      hit points: 20
      destroyed: It falls.
    action Fire Breath (Recharge 5-6)
      save: dex, dc con, each creature in a 30-foot cone
      failure: 6d6 fire
      success: half
    legendary action Swipe
      It swipes.
    """,
    hit_points="100",
    resistances="fire",
).replace("Brute", "Drake")
IMP = brute("action Sting\n  It stings.", hit_points="20").replace("Brute", "Imp")
KILN = """\
use "monsters"
encounter The Kiln
  party: 4 level 5
  monsters: Drake at B2, 6 Imp
  round 3: 2 Imp at A1
  grid: 8 by 6

  The floor is warm.
"""
# With this seed, the drake's first d6 for its breath is too low, and its second is high enough.
SEED = 4
TOO_SMALL = """() => [...document.querySelectorAll("button, select, summary, input")]
  .map((each) => (each.type === "checkbox" ? each.closest("label") : each))
  .filter((each) => each.checkVisibility())
  .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44 || each.getBoundingClientRect().right > 390)
  .map((each) => each.outerHTML)"""


def write_kiln(folder):
    for name, text in (("monsters/drake", DRAKE), ("monsters/imp", IMP), ("kiln", KILN)):
        write_atomically(folder / f"{name}.mon", text.encode())
    return folder


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return write_kiln(tmp_path_factory.mktemp("encounter"))


@pytest.fixture(scope="module")
def address(project):
    with preview(project) as address:
        yield address


class Phone:
    def __init__(self, page):
        self.page = page

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def tap(self, *names):
        for name in names:
            self.button(name).tap()

    def row(self, name):
        return self.page.locator("#turns li", has=self.page.get_by_text(name, exact=True))

    def select(self, name):
        self.row(name).locator(".turn").tap()
        expect(self.page.locator("#targets")).to_have_text(f"Target: {name}")

    def deal(self, verb, amount, kind="slashing"):
        self.page.get_by_label("Amount").fill(str(amount))
        self.page.get_by_label("Damage type").select_option(kind)
        self.tap(verb)

    def end(self, round_, whose, button="End turn"):
        self.tap(button)
        self.has_turn(round_, whose)

    def has_turn(self, round_, whose):
        current = self.page.locator("#turns [aria-current]")
        expect(current).to_contain_text(whose)
        expect(current).to_be_in_viewport()
        expect(self.page.locator("#clock")).to_have_text(f"Round {round_}")

    def has_points(self, points):
        for name, left in points.items():
            expect(self.row(name).locator(".points")).to_have_text(re.compile(f"^{left}/"))

    def fits_a_thumb(self):
        assert self.page.evaluate(TOO_SMALL) == []
        for name in ("End turn", "Undo"):
            assert 600 < self.button(name).bounding_box()["y"] <= 664 - 44
        for box in ("html", "#table"):
            assert self.page.locator(box).evaluate("it => it.scrollWidth") == 390


def play(page, address, *lines):
    """Opens a new fight on a phone, after these commands."""
    for order in ({"restart": True, "seed": SEED}, *({"line": line} for line in lines)):
        data, headers = {"monster": KEY} | order, {"Origin": address[:-1]}
        page.request.post(f"{address}fight", data=data, headers=headers)
    page.set_viewport_size({"width": 390, "height": 664})
    page.goto(f"{address}#document={KEY}")
    page.get_by_role("button", name="Play", exact=True).tap()


def test_a_boss_and_six_minions_for_three_rounds_on_a_phone(window, address):
    page = window.new_page()
    play(page, address)
    phone, latest = Phone(page), page.locator("#latest")
    breath = phone.button(re.compile("^Fire Breath"))
    phone.tap("Roll initiative")
    expect(latest).to_contain_text(re.compile(r"Drake: initiative \d+.*Imp: initiative \d+"))
    for name, count in (("Drake", 15), ("Imp", 10), ("Ana", 18)):
        page.get_by_label("Player’s name").fill(name)
        page.get_by_label("Player’s initiative").fill(str(count))
        phone.tap("Add")
        expect(page.get_by_label("Player’s name")).to_be_empty()
    expect(page.locator("#turns .count")).to_have_text(["18", "15", *["10"] * 6])
    phone.fits_a_thumb()

    # A fireball of 28: the drake resists, and imps 3 and 4 save.
    for name in ("Drake", "Imp 1", "Imp 2", "Imp 3", "Imp 4"):
        page.get_by_label(f"Target {name}").tap()
    phone.tap("Imp 3 saved", "Imp 4 saved")
    phone.fits_a_thumb()
    phone.deal("Hit", 28, "fire")
    burnt = {"Drake": 86, "Imp 1": 0, "Imp 2": 0, "Imp 3": 6, "Imp 4": 6, "Imp 5": 20}
    phone.has_points(burnt)
    phone.tap("Undo")
    phone.has_points({"Drake": 100, "Imp 1": 20, "Imp 3": 20})
    phone.tap("Hit")
    phone.has_points(burnt)
    phone.end(1, "Drake")
    breath.tap()
    expect(breath).to_contain_text("spent, recharges on 5+")
    expect(breath).to_be_disabled()
    phone.end(1, "Imp 3")
    phone.end(2, "Ana", "End all 4 turns")

    expect(phone.button("Hit")).to_be_disabled()
    phone.select("Drake")
    page.get_by_label("Aim at").select_option("wings")
    page.get_by_label("Amount").fill("12")
    page.reload()
    phone.has_turn(2, "Ana")
    page.get_by_label("Damage type").select_option("piercing")
    phone.tap("Hit")
    phone.has_points(burnt | {"Drake": 74})
    expect(page.get_by_label("Aim at").locator(":checked")).to_have_text("wings (8/20)")
    expect(page.locator("#targets")).to_have_text("Target: Drake, at wings")
    phone.tap("Details", "Swipe", "prone")
    expect(page.locator("#entries")).to_contain_text("Legendary actions 2/3")
    phone.fits_a_thumb()
    phone.tap("Block")
    expect(page.frame_locator("#current").get_by_text("Damage Resistances")).to_be_visible()
    phone.tap("Log")
    expect(page.locator("#log")).to_contain_text("Imp 3-4: hit 28 fire half")
    phone.fits_a_thumb()
    phone.end(2, "Drake")
    expect(phone.row("Drake")).to_contain_text("prone")
    expect(latest).to_contain_text(re.compile("does not recharge: [1-4] on the d6"))
    expect(breath).to_be_disabled()
    phone.end(2, "Imp 3")
    phone.deal("Heal", 5)
    phone.has_points({"Imp 3": 11})
    phone.end(3, "Ana", "End all 4 turns")

    expect(latest).to_contain_text("Arriving: Imp 7 at A1 and Imp 8 at A1")
    expect(latest).to_be_in_viewport(ratio=1)
    phone.select("Imp 8")
    phone.deal("Half", 15)
    phone.has_points({"Imp 7": 20, "Imp 8": 13})
    phone.end(3, "Drake")
    expect(latest).to_contain_text(re.compile("recharges: [56] on the d6"))
    expect(breath).to_contain_text("ready")
    phone.end(3, "Ana", "Undo")
    expect(page.locator("#targets")).to_have_text("Target: Imp 8")
    phone.end(3, "Drake")
    phone.end(3, "Imp 3")
    phone.end(4, "Ana", "End all 6 turns")
    expect(page.locator("#turns .points")).to_have_text(
        ["74/100", *(f"{left}/20" for left in (11, 6, 20, 20, 20, 13, 0, 0))]
    )


def test_an_area_takes_those_ticked_and_undo_keeps_their_saves(window, address):
    page = window.new_page()
    play(page, address, "initiative Drake 20", "initiative Imp 10", "initiative <i>Ana</i> 1")
    phone = Phone(page)
    expect(page.locator("#turns")).to_contain_text("<i>Ana</i>")
    phone.end(1, "Imp 1")
    for name in ("Drake", "Imp 2"):
        page.get_by_label(f"Target {name}").tap()
    phone.tap("Imp 2 saved")
    phone.deal("Hit", 40)
    phone.has_points({"Drake": 60, "Imp 2": 0, "Imp 1": 20})
    phone.tap("Undo")
    expect(page.locator("#targets")).to_have_text("Target: Drake, Imp 2 (1 saved)")


def test_the_handout_and_the_players_map(window, address, project, tmp_path):
    page = window.new_page()
    page.goto(address)
    page.get_by_role("link", name="The Kiln").click()
    drawn(page.locator("#sheets img").first)
    assert run("build", project / "kiln.mon", "-o", tmp_path, "--allow", project).exit_code == 0
    assert pdf_of(page) == (tmp_path / "the-kiln.pdf").read_bytes()

    imp = project / "monsters/imp.mon"
    follows(page, "Imp", lambda: write_atomically(imp, IMP.replace("stings.", "bites.").encode()))
    write_atomically(imp, f"{IMP}  speed: fast\n".encode())
    expect(page.locator("#tally")).to_contain_text("last good version")
    assert "It bites." in "".join(pdf_pages(pdf_of(page)))
    write_atomically(imp, IMP.encode())
    expect(page.locator("#problems")).to_be_hidden()

    page.get_by_role("button", name="Players’ map").click()
    expect(page.locator("#sheets li")).to_have_count(1)
    expect(page.locator("#pdf")).to_have_attribute("href", re.compile("the-kiln-players.pdf"))
    assert "Drake" not in "".join(pdf_pages(pdf_of(page)))


@pytest.fixture
def obey(tmp_path):
    """Gives orders for the kiln, after any saves."""
    workspace, fights = Workspace(write_kiln(tmp_path)), Fights()

    def obey(line="", saves=(), **more):
        for name, text in saves:
            (tmp_path / name).write_text(text)
        workspace.refresh({tmp_path / name for name, _ in saves})
        return fights.obey(workspace.snapshot, Order(KEY, line, **more))

    return obey


def points(answer):
    return [row.left for row in answer["roster"] if row.seat is not None]


def test_an_order_is_carried_out_whole_or_not_at_all(obey):
    obey("hit 20", to=[6])
    for to in ([0, 6], [0, 7], [0, 99]):
        answer = obey("hit 10", to=to, saved=to[1:])
        assert "Nothing changed" in answer["refusal"]
        assert points(answer) == [100, 20, 20, 20, 20, 20, 0]


def test_an_order_reaches_its_creatures_whatever_they_are_called(obey):
    kiln = KILN.replace("Drake at B2, 6 Imp", "2 The Imp, 2 Imp")
    obey(saves=[("monsters/drake.mon", IMP.replace("Imp", "The Imp")), ("kiln.mon", kiln)])
    assert points(obey("hit 5", to=[0, 1])) == [15, 15, 20, 20]


def test_a_fight_keeps_its_encounter_through_edits(obey):
    assert len(points(obey())) == 7
    fewer = KILN.replace("6 Imp", "2 Imp")
    assert points(obey("hit 5", [("kiln.mon", fewer)], to=[1])) == [100, 15, 20]
    assert not obey(saves=[("kiln.mon", fewer.replace("warm", "hot"))])["outdated"]
    answer = obey(saves=[("kiln.mon", KILN.replace("The Kiln", "The Oven"))])
    assert (points(answer), answer["outdated"]) == ([100, 15, 20], True)
    assert len(points(obey(restart=True))) == 7
    in_words = IMP.replace("hit points: 20", 'hit points: "some"')
    assert "given in words" in obey(saves=[("monsters/imp.mon", in_words)])["refusal"]


def test_a_spell_shows_the_slots_and_casts_that_are_left(obey):
    lists = "spellcasting: cha", "level 1 (2 slots): shield", "1/day: fly"
    caster = IMP + "\n    ".join(["  trait Spellcasting", *lists]) + "\n"

    def spells(line, saves=()):
        answer = obey(line, saves, to=[1], selected=[1])
        assert not answer["refusal"]
        return {it.name: (it.left, it.usable) for it in answer["entries"] if it.group == "Spells"}

    obey(saves=[("monsters/imp.mon", caster)])
    spells("use shield")
    assert spells("use fly") == {
        "shield": ("level 1, 1 left", True),
        "fly": ("0 of 1 left", False),
    }
    assert spells("restore fly")["fly"] == ("1 of 1 left", True)

import json
from pathlib import Path

import pytest
from rich.cells import cell_len

from tests.support import MONSTERS, brute, run

LIBRARY = {
    "Rat": brute("", "Tiny beast", challenge="0"),
    "Rat Swarm": brute("", "Medium swarm of Tiny beasts", challenge="1/4", tags="Sewer"),
    "Goblin": brute("lore\n  It fears the fire’s glow.", "Small humanoid (goblinoid)", challenge="1/2"),
    "Guard": brute("", "Medium or Small humanoid", challenge="2", tags="city watch, sewer"),
    "Émir": brute("action Burn\n  melee: str\n  hit: 1d6 fire", "Large fiend", challenge="4"),
    "Fire Wyrm": brute("phase Ash\n  begins: [bloodied]\n  trait Cinders\n    It smoulders.", "Huge dragon", challenge="12"),
    "Steed": brute("", "Large celestial", challenge=None, hit_points='"as its rider"'),
}  # fmt: skip


@pytest.fixture
def library(here):
    Path("lib").mkdir()
    for number, (name, text) in enumerate(LIBRARY.items()):
        Path(f"lib/{9 - number}.mon").write_text(text.replace("Brute", name), encoding="utf-8")


def names(*filters):
    result = run("list", "lib", "--json", *filters)
    assert result.exit_code == 0, result.output
    return [each["name"] for each in json.loads(result.stdout)]


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ([], list(LIBRARY)),
        (["--challenge", "2-4"], ["Guard", "Émir"]),
        (["--challenge", "CR 4 to 2"], ["Guard", "Émir"]),
        (["--challenge", "¼–0.5"], ["Rat Swarm", "Goblin"]),
        (["--challenge", "4-"], ["Émir", "Fire Wyrm"]),
        (["--challenge", "5+"], ["Fire Wyrm"]),
        (["--challenge", "-1/4"], ["Rat", "Rat Swarm"]),
        (["--challenge", "0, 12", "--cr", "None"], ["Rat", "Fire Wyrm", "Steed"]),
        (["--type", "BEASTS"], ["Rat", "Rat Swarm"]),
        (["--type", "swarm,goblinoid"], ["Rat Swarm", "Goblin"]),
        (["--size", "small", "--size", "Tiny"], ["Rat", "Goblin", "Guard"]),
        (["--tag", "SEWER"], ["Rat Swarm", "Guard"]),
        (["--tag", "sewer", "--type", "humanoid"], ["Guard"]),
        (["--search", "FIRE"], ["Fire Wyrm", "Goblin", "Émir"]),
        (["--search", "glow fire's"], ["Goblin"]),
        (["--search", "e\u0301mir", "--search", "burn"], ["Émir"]),
        (["--search", "smoulders"], ["Fire Wyrm"]),
    ],
)
def test_filters(library, filters, expected):
    assert names(*filters) == expected


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        ("fly hover", {"speed": "0 ft., fly 30 ft. (hover)"}),
        ("tremorsense", {"senses": "tremorsense 30 ft."}),
        ("resistance cold nonmagical", {"resistances": "cold; piercing from nonmagical attacks"}),
        ("charmed", {"condition_immunities": "charmed"}),
        ("sylvan swamp stealth", {"languages": "Sylvan", "habitat": "Swamp", "skills": "stealth"}),
        ("chain sewer", {"armor_class": "chain mail", "tags": "sewer"}),
    ],
)
def test_a_search_sees_the_whole_block(library, words, fields):
    assert names("--search", words) == []
    Path("lib/brute.mon").write_text(brute(**fields))
    assert names("--search", words) == ["Brute"]


def test_the_json_agrees_with_the_compiled_monster(here):
    run("build", MONSTERS / "manticore.mon", "--format", "json")
    (row,) = json.loads(run("list", "build", "--json").stdout)
    assert row == {
        "name": "Paragon Manticore",
        "challenge": "3",
        "xp": 1400,
        "size": "Large",
        "type": "monstrosity",
        "armor_class": 14,
        "hit_points": 136,
        "tags": [],
        "file": str(Path("build/paragon-manticore.json")),
    }


@pytest.mark.parametrize(
    ("filters", "said"),
    [
        (["--type", "dragn"], "Did you mean 'dragon'? There is: "),
        (["--size", "big"], "'big'. There is: Large, "),
        (["--tag", "cave"], "city watch"),
        (["--challenge", "7"], "0, 1/4, 1/2, 2, 4, 12, none"),
    ],
)
def test_a_value_that_nothing_has_gets_the_choices(library, filters, said):
    result = run("list", "lib", "--json", *filters)
    assert json.loads(result.stdout) == [] and said in result.stderr


@pytest.mark.parametrize("written", ["hard", "1/3", "2+4", "2 4", "-", "1/0"])
def test_a_range_that_cannot_be_read_is_a_wrong_call(library, written):
    result = run("list", "lib", "--challenge", written)
    assert result.exit_code == 2 and "not a rating" in result.stderr


def test_errors_are_said_and_namesakes_are_both_listed(library):
    Path("lib/bad.mon").write_text(brute(hit_points="lots"))
    Path("lib/again.mon").write_text(LIBRARY["Rat"].replace("Brute", "Rat"))
    result = run("list", "lib", "--size", "tiny")
    assert result.exit_code == 1 and "bad.mon:3" in result.stderr
    assert result.stdout.count("Rat ") == 2 and "2 of 8 monsters." in result.stdout


def test_the_table_fits_the_terminal_and_keeps_its_columns(library, monkeypatch):
    Path(f"lib/{'long' * 20}.mon").write_text(brute().replace("Brute", "鬼" * 30), "utf-8")
    monkeypatch.setenv("COLUMNS", "72")
    rows = run("list", "lib").stdout.splitlines()[:-2]
    assert max(map(cell_len, rows)) == 72 and all(row.endswith(".mon") for row in rows[1:])
    assert len({cell_len(row[: row.index("Large")]) for row in rows if "Large" in row}) == 1
    assert rows[-1].split()[:6] == ["Steed", "-", "Large", "celestial", "12", "-"]


def test_in_a_project_it_needs_no_path_and_follows_an_edit(here):
    run("init", ".")
    for name in ("Before", "Afterx"):
        Path("monsters/own.mon").write_text(brute().replace("Brute", name))
        assert name in run("list").stdout

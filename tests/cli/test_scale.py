from pathlib import Path

import pytest

from statblock.model.picture import pictures_in
from statblock.project.compiling import compile_afresh
from statblock.rules.phases import every_phase
from tests.support import ART, MONSTER_FILES, MONSTERS, brute, run

SLAM = "action Slam\n  melee: str\n  hit: 6d8 + str bludgeoning\n"


def monsters_in(*paths):
    found = compile_afresh(list(map(Path, paths)), ())
    assert not found.diagnostics
    return sorted((each.monster for each in found.compiled), key=lambda each: each.name)


def what_stays(monster):
    return [
        (
            {(it.name, it.key, it.limit, *(s.per for r in it.multiattack for s in r)) for it in form.entries},
            {(it.name, it.count, it.share, it.key, it.pin, it.loot) for it in form.parts},
            [each.name for each in form.states],
            [each.data for each in pictures_in(form)],
            (form.size, form.called, form.speeds, form.source, len(form.hit_points.pools)),
            [each.kind for each in form.lore],
        )
        for form in every_phase(monster)
    ]  # fmt: skip


@pytest.mark.parametrize("compiled_first", [False, True])
def test_the_shipped_monsters_stand_alone_with_all_that_they_had(here, monkeypatch, compiled_first):
    given = MONSTER_FILES
    before = monsters_in(*given)
    if compiled_first:
        run("build", *given, "--format", "json", "-o", "json")
        given = ["json"]
    result = run("scale", *given, "--to", "11", "-o", "out")
    assert result.exit_code == 0, result.output
    monkeypatch.chdir("out")
    assert list(map(what_stays, monsters_in("."))) == list(map(what_stays, before))
    assert run("fmt", ".", "--check").exit_code == 0


def test_it_says_what_changed(here):
    said = run("scale", MONSTERS / "witch.mon", "--to", "CR 0.5", "-o", "out").stdout
    assert f"Wrote Toll Witch (CR 1/2) to {Path('out/toll-witch-cr-1-2.mon')}." in said
    for words in (
        "Challenge 6 → 1/2",
        "hit points 91 → ",
        "Marsh Light: necrotic damage 3d8 + int → ",
        "Estimated",
    ):
        assert words in said
    assert "Not scaled: the spells in Spellcasting and Innate Spellcasting." in said


def test_one_of_a_files_monsters_keeps_its_own_comments(here):
    texts = (f"# On {it}.\n{brute(SLAM).replace('Brute', it)}\n" for it in ("Ann", "Bob", "Cy"))
    Path("all.mon").write_text("".join(texts))
    assert run("scale", "all.mon", "--monster", "bob", "--to", 8, "-o", "out").exit_code == 0
    (file,) = Path("out").iterdir()
    assert [row for row in file.read_text().splitlines() if "#" in row] == ["# On Bob."]


def test_nothing_is_replaced_unasked_and_an_input_never(here):
    Path("a.mon").write_text(brute(SLAM))
    (file := Path("brute-cr-8.mon")).write_text("mine")
    result = run("scale", "a.mon", "--to", 8, "-o", ".")
    assert result.exit_code == 1 and "--force" in result.stderr and file.read_text() == "mine"
    assert run("scale", "a.mon", "--to", 8, "-o", ".", "--force").exit_code == 0
    file.write_text(own := f"# Mine.\n{file.read_text()}\n\n")
    result = run("scale", file, "--to", 8, "-o", ".", "--force")
    assert result.exit_code == 1 and "being scaled" in result.stderr and file.read_text() == own
    result = run("scale", ".", "--to", 9, "-o", "out", "--force")
    assert result.exit_code == 1 and "is for Brute" in result.stderr


def test_a_picture_is_copied_beside_another_of_its_name_and_only_once(here):
    Path("out/art").mkdir(parents=True)
    Path("out/art/fen.svg").write_text("mine")
    Path("fen.svg").write_bytes(ART["art/fen.svg"])
    lore = "lore\n  ![A fen](fen.svg)\n\n  picture: fen.svg\n    alt: Reeds"
    Path("a.mon").write_text(brute(SLAM + lore, image='"fen.svg"'))
    for to in (8, 9):
        assert run("scale", "a.mon", "--to", to, "-o", "out", "--force").exit_code == 0
    assert sorted(each.name for each in Path("out/art").iterdir()) == ["fen-2.svg", "fen.svg"]
    assert Path("out/art/fen.svg").read_text() == "mine"
    assert [each.name for each in pictures_in(monsters_in("out")[0])] == ["fen-2.svg"] * 3


@pytest.mark.parametrize("to", ["31", "1/3", "hard", "-1", "", "2-4"])
def test_a_rating_that_does_not_exist_is_a_wrong_call(here, to):
    result = run("scale", MONSTERS / "hydra.mon", "--to", to, "-o", "out")
    assert result.exit_code == 2 and "1/8" in result.stderr and not list(here.iterdir())


def test_one_monsters_trouble_is_said_and_stops_no_other(here):
    Path("harmless.mon").write_text(brute())
    Path("unrated.mon").write_text(brute(challenge=None).replace("Brute", "Cow"))
    Path("wrong.mon").write_text(brute(hit_points="lots").replace("Brute", "Slip"))
    result = run("scale", ".", "--to", 8, "-o", "out")
    assert result.exit_code == 1 and "wrong.mon:3" in result.stderr
    assert "Cow is not scaled. It has no challenge rating" in result.stderr
    assert "deals no damage" in result.stdout and monsters_in("out")[0].hit_points.total > 68

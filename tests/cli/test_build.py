import shutil

import pytest

from tests.support import MONSTERS, brute, outputs_in, run, run_process

WITHOUT_PANGO = """
import cffi
def refuse(*arguments, **options):
    raise OSError("cannot load library")
cffi.FFI.dlopen = refuse
"""


def names(folder):
    return [path.name for path in outputs_in(folder)]


def test_the_default_is_one_pdf_a_monster(here):
    assert run("build", MONSTERS / "manticore.mon").exit_code == 0
    assert names(here / "build") == ["paragon-manticore.pdf"]


def test_a_bad_monster_stops_no_other_and_replaces_nothing(here):
    source = here / "two.mon"
    source.write_text(brute())
    run("build", source, "--format", "json")
    good = (here / "build/brute.json").read_bytes()
    source.write_text(brute(speed="fast") + brute().replace("Brute", "Other"))
    result = run("build", source, "--format", "json")
    assert result.exit_code == 1
    assert "two.mon:6:10: error[impossible-value]" in result.stderr
    assert names(here / "build") == ["brute.json", "other.json"]
    assert (here / "build/brute.json").read_bytes() == good


def test_identical_bytes_from_different_folders(tmp_path):
    outputs = []
    for seed, name in enumerate(("one", "somewhere/else")):
        folder = tmp_path / name
        folder.mkdir(parents=True)
        shutil.copy(MONSTERS / "manticore.mon", folder)
        prelude = f"import os; os.environ['STATBLOCK_CACHE_DIR'] = 'cache{seed}'"
        run_process("build", ".", "--format", "pdf,html,json,png", cwd=folder, prelude=prelude)
        outputs.append({path.name: path.read_bytes() for path in (folder / "build").iterdir()})
    assert len(outputs[0]) == 5  # With the record of outputs.
    assert outputs[0] == outputs[1]


@pytest.mark.parametrize(
    "arguments", [["missing.mon"], [MONSTERS, "--format", "docx"], [MONSTERS, "--paper", "b5"], []]
)
def test_a_wrong_call_is_status_2(here, arguments):
    assert run("build", *arguments).exit_code == 2


def test_nothing_to_build_is_a_failure(here):
    assert run("build", here).exit_code == 1


def test_two_monsters_with_one_slug(here):
    (here / "a.mon").write_text(brute().replace("Brute", "Big Brute"))
    (here / "b.mon").write_text(brute().replace("Brute", "big-brute"))
    result = run("build", ".", "--format", "json")
    assert result.exit_code == 1
    assert "'big-brute' and 'Big Brute' (a.mon:1)" in result.stderr


def test_an_output_folder_that_is_a_file(here):
    (here / "build").write_text("mine")
    result = run("build", MONSTERS / "hydra.mon", "--format", "json")
    assert (result.exit_code, (here / "build").read_text()) == (1, "mine")
    assert "'build' is not a folder" in result.stderr


def test_without_pango_everything_else_works(here):
    (here / "faint.css").write_text("h1 { opacity: 0.9 }")
    flags = ("--format", "pdf,html,json,png", "--theme", "faint.css")
    result = run_process("build", MONSTERS / "hydra.mon", *flags, prelude=WITHOUT_PANGO)
    assert result.returncode == 1
    assert "needs the Pango library" in result.stderr and "conda install" in result.stderr
    assert "WeasyPrint" not in result.stdout
    assert names(here / "build") == ["lernaean-hydra.html", "lernaean-hydra.json"]


def test_without_reaches_the_output(here):
    run("build", MONSTERS / "manticore.mon", "--without", "tail", "--format", "json")
    assert "Tail Spike" not in (here / "build/paragon-manticore.json").read_text("utf-8")

"""The starter project, and the CI files in it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from statblock.package_data import data_folder
from tests.support import ROOT, brute, pdf_pages, run

GITHUB = Path(".github/workflows/pdfs.yml")
GITLAB = Path(".gitlab-ci.yml")
STARTER_PDFS = {"my-bestiary.pdf", "cards.pdf"} | {
    path
    for name in ("mudlark", "brine-drake", "old-lantern", "the-causeway")
    for path in (f"handouts/{name}.pdf", f"players/{name}-players.pdf")
}


def built():
    return {path.relative_to("build").as_posix() for path in Path("build").rglob("*.pdf")}


def without_pango(*arguments):
    """Runs the command in a process where no system library can be opened."""
    program = (
        "import cffi, statblock.cli\n"
        "def refuse(*_): raise OSError\n"
        "cffi.FFI.dlopen = refuse\n"
        "statblock.cli.main()"
    )
    command = [sys.executable, "-c", program, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def github():
    workflow = yaml.safe_load(GITHUB.read_text())
    return workflow["env"], [
        step["run"] for step in workflow["jobs"]["pdfs"]["steps"] if "run" in step
    ]


def gitlab():
    pipeline = yaml.safe_load(GITLAB.read_text())
    return pipeline["variables"], pipeline["pdfs"]["script"]


def shell(script, environment):
    return subprocess.run(
        ["bash", "-e", "-c", script], env=environment, capture_output=True, text=True, check=False
    )


def test_the_starter_is_formatted_and_has_no_warnings(here):
    assert run("init", ".").exit_code == 0
    assert run("fmt", "--check").exit_code == 0
    assert run("check", "--strict").stdout == "Checked 5 files: no mistakes.\n"
    assert Path(".gitignore").exists()
    assert not list((data_folder("templates") / "starter").rglob(".*"))


def test_the_starter_builds_all_its_pdfs(here):
    run("init", ".")
    assert run("build").stdout == "Wrote 10 files to build: no mistakes.\n"
    assert built() == STARTER_PDFS


def test_without_pango_words_are_printed_and_a_cover_says_how_to_get_it(here):
    run("init", ".")
    assert without_pango("build", "monsters/brine-drake.mon", "--no-cache").returncode == 0
    assert built() == {"brine-drake.pdf"}
    done = without_pango("build", "--no-cache", "--jobs", "1")
    assert done.returncode == 1 and done.stderr.startswith("This PDF or PNG needs the Pango")
    assert "no mistakes" not in done.stdout
    assert f"but could not make {Path('build/my-bestiary.pdf')}, " in done.stdout


def test_a_book_named_alone_is_built_as_a_book(here):
    run("init", ".")
    assert run("build", "book.mon").exit_code == 0
    assert built() == {"my-bestiary.pdf"}


def test_a_file_that_an_editor_saved_as_txt_is_pointed_out(here):
    (here / "toad.mon.txt").write_text("monster Toad")
    assert "'toad.mon.txt'" in run("show", "toad.mon").stderr


def test_the_next_steps_can_be_typed_in_any_shell(here):
    assert '\n  cd "my book"\n  statblock build\n' in run("init", "my book").stdout


def test_nothing_is_overwritten(here):
    Path("README.md").write_text("mine")
    assert "Kept README.md" in run("init", ".").stdout
    assert Path("README.md").read_text() == "mine"
    assert run("init", "README.md").exit_code == 2


@pytest.mark.parametrize("service", [github, gitlab])
def test_the_address_reaches_the_workflow(here, service):
    run("init", ".", "--from", "git@example.org:us/statblock.git@v1")
    assert service()[0]["STATBLOCK_SOURCE"] == "ssh://git@example.org/us/statblock.git@v1"


@pytest.mark.parametrize(
    "address", ["statblock", 'https://example.org/a"b', "https://me:word@example.org/a"]
)
def test_a_bad_address_writes_nothing(here, address):
    assert run("init", "new", "--from", address).exit_code == 2
    assert not Path("new").exists()


@pytest.mark.parametrize("service", [github, gitlab])
def test_without_an_address_the_workflow_says_what_to_set(here, service):
    run("init", ".")
    variables, scripts = service()
    done = shell(scripts[0], variables | {"PATH": os.defpath})
    assert done.returncode == 1 and "Set STATBLOCK_SOURCE" in done.stdout


def test_gitlab_is_given_a_code_quality_report(here):
    Path("a.mon").write_text(brute(challenge="hard"))
    (found,) = json.loads(run("check", "a.mon", "--output-format", "gitlab").stdout)
    assert (found["severity"], found["location"]) == (
        "major",
        {"path": "a.mon", "lines": {"begin": 5}},
    )


def test_the_hooks_run(here):
    run("init", ".")
    local = yaml.safe_load(Path(".pre-commit-config.yaml").read_text())["repos"][0]["hooks"]
    for hook in local + yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text()):
        files = ["book.mon"] * hook.get("pass_filenames", True)
        assert run(*hook["entry"].split()[1:], *files).exit_code == 0


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")
def test_the_workflow_passes_actionlint(here):
    run("init", ".")
    done = subprocess.run(["actionlint", GITHUB], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout


@pytest.mark.skipif(
    os.environ.get("CI") != "true", reason="installs from scratch, so it runs only with CI=true"
)
def test_the_workflows_own_commands_make_pdfs(here, monkeypatch):
    """From this checkout's last commit. The suite needs Pango, so that step is left out."""
    subprocess.run([sys.executable, "-m", "venv", "clean"], check=True)
    clean = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("PYTHON", "VIRTUAL_ENV", "STATBLOCK"))
    }
    clean["PATH"] = f"{here / 'clean/bin'}{os.pathsep}{os.defpath}"
    clean["XDG_CACHE_HOME"], usual_cache = str(here / "caches"), here / "caches/statblock"
    run("init", "project", "--from", ROOT)
    monkeypatch.chdir("project")
    # GitLab's first command would only install the same again.
    for (variables, scripts), first in ((github(), 0), (gitlab(), 1)):
        for script in scripts[first:]:
            if "apt-get" not in script:
                done = shell(script, clean | variables)
                assert done.returncode == 0, f"{script}\n{done.stdout}{done.stderr}"
        book = " ".join(pdf_pages(Path("build/my-bestiary.pdf").read_bytes())).lower()
        assert "brine drake" in book and "mudlark" in book
        assert built() == STARTER_PDFS
        assert any(Path(variables.get("STATBLOCK_CACHE_DIR", usual_cache)).iterdir())
        shutil.rmtree("build")

    assert shell("statblock init ../installed", clean).returncode == 0
    assert all(
        (here / "installed" / name).exists()
        for name in (GITHUB, GITLAB, ".gitignore", ".pre-commit-config.yaml")
    )

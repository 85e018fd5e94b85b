"""What differs on Windows and macOS, by simulation."""

import errno
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from statblock import paths
from statblock.model.slug import slug
from statblock.pipeline import compile_files
from statblock.project import files, workers
from statblock.render import pango
from statblock.resolve.sources import MemorySources
from statblock.storage import write_atomically
from tests.support import MONSTERS, ROOT, brute, outputs_in, run_process

# Libraries choose their own ways when they are imported, so only our modules are told.
AS_ON_WINDOWS = """
import errno, os, signal, sys, types
import statblock.ceiling, statblock.cli, statblock.paths, statblock.project.workers
told = types.ModuleType("sys")
told.__getattr__ = lambda name: "win32" if name == "platform" else getattr(sys, name)
for module in (statblock.ceiling, statblock.cli, statblock.paths, statblock.project.workers):
    module.sys = told
del os.fork, os.sched_getaffinity
sys.modules["resource"] = None
"""


@pytest.fixture
def system(monkeypatch, tmp_path):
    """Gives a function that makes this the named system, with `tmp_path` as its drive."""

    def become(platform):
        told = SimpleNamespace(platform=platform, base_prefix=str(tmp_path / "python"))
        monkeypatch.setattr(pango, "sys", told)
        monkeypatch.setattr(paths, "sys", told)
        for name in ("WEASYPRINT_DLL_DIRECTORIES", "DYLD_FALLBACK_LIBRARY_PATH", "CONDA_PREFIX"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("SYSTEMDRIVE", str(tmp_path))
        monkeypatch.setenv("HOMEBREW_PREFIX", str(tmp_path / "homebrew"))

    return become


def install(path):
    path.parent.mkdir(parents=True)
    path.touch()
    return str(path.parent)


@pytest.mark.parametrize(
    ("platform", "library", "variable"),
    [
        ("win32", "msys64/ucrt64/bin/libpangoft2-1.0-0.dll", "WEASYPRINT_DLL_DIRECTORIES"),
        ("win32", "python/Library/bin/pangoft2-1.0-0.dll", "PATH"),
        ("darwin", "homebrew/lib/libpangoft2-1.0.dylib", "DYLD_FALLBACK_LIBRARY_PATH"),
        ("darwin", "python/lib/libpangoft2-1.0.0.dylib", "DYLD_FALLBACK_LIBRARY_PATH"),
    ],
)
def test_pango_is_sought_where_installers_put_it(system, tmp_path, platform, library, variable):
    system(platform)
    folder, before = install(tmp_path / library), dict(os.environ)
    with pango.in_reach():
        assert os.environ[variable].split(os.pathsep)[0] == folder
    assert dict(os.environ) == before


def test_a_folder_that_the_user_names_comes_first(system, tmp_path, monkeypatch):
    system("win32")
    install(tmp_path / "msys64/ucrt64/bin/libpangoft2-1.0-0.dll")
    own = install(tmp_path / "own/libpangoft2-1.0-0.dll")
    monkeypatch.setenv("WEASYPRINT_DLL_DIRECTORIES", f"{tmp_path / 'gone'}{os.pathsep}{own}")
    assert pango.pango_folder() == Path(own)


@pytest.mark.parametrize(
    ("platform", "line"),
    [
        ("win32", "pacman -S mingw-w64-ucrt-x86_64-pango"),
        ("darwin", "brew install pango"),
        ("linux", "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0"),
    ],
)
def test_without_pango_only_that_systems_lines_are_given(system, platform, line):
    system(platform)
    said = str(pango.missing())
    assert line in said and line in (ROOT / "docs/install.md").read_text("utf-8")
    assert sum(word in said for word in ("pacman", "brew install", "apt install")) == 1


class CaseBlind(MemorySources):
    def read(self, path):
        return super().read(Path(str(path).lower()))


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_one_file_in_two_spellings_is_one_file(system, platform):
    system(platform)
    text = 'use "zoo"\nuse "Zoo/Brute.mon"\nmonster Big\n  extends: Brute\n'
    result = compile_files([Path("a.mon")], CaseBlind({"a.mon": text, "zoo/brute.mon": brute()}))
    assert not result.diagnostics and result.compiled


def test_a_drive_that_numbers_no_files(tmp_path, monkeypatch):
    (tmp_path / "art.png").touch()
    (tmp_path / "out.png").touch()
    monkeypatch.setattr(files, "os", SimpleNamespace(**vars(os)))
    files.os.stat = lambda _: SimpleNamespace(st_dev=1, st_ino=0)
    pictures = files.FileSet([os.fsencode(tmp_path / "art.png")])
    assert tmp_path / "art.png" in pictures and tmp_path / "out.png" not in pictures


def test_a_file_that_a_virus_scanner_holds_for_a_moment_is_saved(tmp_path, monkeypatch):
    rename, refusals = os.replace, [32, 5]

    def as_on_windows(source, target):
        if refusals:
            problem = PermissionError(errno.EACCES, "Access is denied", source, None, target)
            problem.winerror = refusals.pop()
            raise problem
        rename(source, target)

    monkeypatch.setattr(os, "replace", as_on_windows)
    write_atomically(tmp_path / "a", b"new")
    assert (tmp_path / "a").read_bytes() == b"new" and not refusals


@pytest.mark.parametrize("name", ["Con", "NUL", "aux.", "COM1", "LPT²", "A: B?", 'x*"y"|<z>. '])
def test_every_name_gives_a_file_that_windows_allows(name):
    reserved = {"con", "prn", "aux", "nul", "com1", "lpt2"}
    assert slug(name) not in reserved and slug(name).replace("-", "").isalnum()


def test_the_checkout_has_no_name_that_windows_or_macos_would_refuse():
    folders = ("compiler", "docs", "grammar", "monsters", "schemas", "templates", "tests")
    found = [str(it.relative_to(ROOT)) for each in folders for it in (ROOT / each).rglob("*")]
    assert len(set(map(paths.folded, found))) == len(found)
    assert [each for each in found if set(each) & set('<>:"|?*') or each[-1] in ". "] == []


def test_no_more_workers_start_than_windows_can_wait_for():
    with workers.Workers(500) as many:
        assert many._new_pool("spawn", many._jobs, None)._max_workers == 61


@pytest.mark.skipif(sys.platform != "linux", reason="it takes Linux's ways away")
class TestWithoutWhatOnlyLinuxHas:
    def test_a_build_is_shared_among_workers(self, here):
        (here / "zoo").mkdir()
        for number in range(100):
            (here / f"zoo/{number}.mon").write_text(brute().replace("Brute", f"Brute {number}"))
        flags = ("--jobs", "2", "--no-cache", "--layout", "cards")
        result = run_process("build", "zoo", *flags, prelude=AS_ON_WINDOWS)
        assert result.returncode == 0, result.stderr
        assert [each.name for each in outputs_in("build")] == ["cards.pdf"]

    def test_a_closed_pipe_is_an_invalid_argument(self):
        closed = "def closed(*_): raise OSError(errno.EINVAL, 'Invalid argument')\n"
        prelude = f"{AS_ON_WINDOWS}{closed}import statblock.cli.output as it\nit.tell = closed"
        result = run_process("check", MONSTERS / "hydra.mon", prelude=prelude)
        assert (result.returncode, result.stderr) == (1, "")


@pytest.mark.parametrize("encoding", ["cp437", "cp1252"])
@pytest.mark.parametrize(
    "command",
    [
        ("list", "manticore.mon"),
        ("rate", "aerie.mon", "--encounter", "The Manticore's Aerie"),
        ("fight", "aerie.mon", "--encounter", "The Manticore's Aerie"),
    ],
    ids=lambda each: each[0],
)
def test_a_console_that_lacks_unicode_loses_no_letter(encoding, command):
    result = subprocess.run(
        [sys.executable, "-m", "statblock", *command],
        input=b"initiative\nend\nmanticore: hit 9 fire\nshow\n",
        capture_output=True,
        cwd=MONSTERS,
        env=os.environ | {"PYTHONIOENCODING": encoding},
    )
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"Manticore" in result.stdout and b"?" not in result.stdout

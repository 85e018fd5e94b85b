"""Things that go wrong around a command. Each leaves every file whole, and is explained."""

import contextlib
import json
import multiprocessing
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from statblock.project.workers import Workers
from statblock.storage import write_atomically
from tests.support import MONSTERS, brute, outputs_in, run, run_process

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these use Linux's limits")

COMMAND = [sys.executable, "-m", "statblock"]
FILES_OF_300_BYTES = "import resource\nresource.setrlimit(resource.RLIMIT_FSIZE, (300, 300))\n"
KILLED_PAST_THAT = "import signal\nsignal.signal(signal.SIGXFSZ, signal.SIG_DFL)\n"
# Root may write anywhere, until it gives up its capabilities.
WITHOUT_PRIVILEGE = (
    "import ctypes\n"
    "ctypes.CDLL(None).capset((ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)())\n"
)
UNTIDY = brute("lore\n  " + "Words. " * 60).replace("challenge: ", "challenge:    ")
WRITERS = [("build", "a.mon", "--format", "json"), ("fmt", "a.mon")]


@pytest.fixture
def files(here):
    """Gives what the user can see in the folder. A cache that is ready needs no writing."""
    (here / "a.mon").write_text(UNTIDY)
    run("build", "a.mon", "--format", "json")
    (here / "build/brute.json").write_text("an earlier output")
    return lambda: {path: path.read_bytes() for path in here.rglob("[!.]*.*")}


def leftovers(folder):
    return list(folder.rglob("*.tmp"))


@pytest.mark.parametrize("command", WRITERS, ids=lambda each: each[0])
def test_a_full_disk(here, files, command):
    before = files()
    result = run_process(*command, prelude=FILES_OF_300_BYTES)
    assert result.returncode == 1
    assert "cannot be saved" in result.stderr and "Make room on the disk" in result.stderr
    assert files() == before and not leftovers(here)


def test_a_kill_in_the_middle_of_a_write(here, files):
    before = files()
    result = run_process(*WRITERS[0], prelude=FILES_OF_300_BYTES + KILLED_PAST_THAT)
    assert result.returncode == -signal.SIGXFSZ
    assert files() == before
    (abandoned,) = leftovers(here)
    run(*WRITERS[0])
    assert abandoned.exists(), "it might have belonged to a build that is still running"
    os.utime(abandoned, (0, 0))
    assert run(*WRITERS[0]).exit_code == 0
    assert not leftovers(here)


def test_a_kill_while_the_cache_is_written(here, monkeypatch):
    monkeypatch.setenv("STATBLOCK_CACHE_DIR", str(here / "cache"))
    (here / "a.mon").write_text(brute())
    result = run_process("check", "a.mon", prelude=FILES_OF_300_BYTES + KILLED_PAST_THAT)
    assert result.returncode == -signal.SIGXFSZ
    assert [path for path in (here / "cache").rglob("[!.]*") if path.is_file()] == []


@pytest.mark.parametrize(("sent", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, -15)])
def test_a_signal_in_the_middle_of_a_write(here, files, sent, status):
    before = files()
    prelude = f"import os, signal\nos.fsync = lambda _: signal.raise_signal({int(sent)})"
    result = run_process("fmt", "a.mon", prelude=prelude)
    assert result.returncode == status
    assert result.stderr.startswith("Stopped") and result.stderr.count("\n") == 1
    assert files() == before and not leftovers(here)


def test_ctrl_c_while_workers_start(here):
    arguments = ["build", MONSTERS, "--jobs", "2", "--no-cache"]
    with subprocess.Popen(
        [*COMMAND, *arguments], stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as process:
        # A resource tracker comes first, then the workers.
        while process.poll() is None and len(_children(process.pid)) < 3:
            time.sleep(0.01)
        time.sleep(0.1)
        os.killpg(process.pid, signal.SIGINT)
        said = process.communicate()[1]
    assert (process.returncode, said) == (130, "Stopped. No file was left half-written.\n")
    assert not leftovers(here)


def _children(pid):
    found = []
    for process in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError):  # It may end at any moment.
            if Path("/proc", process, "stat").read_text().rpartition(")")[2].split()[1] == str(pid):
                found.append(process)
    return found


def test_a_read_only_folder(here, files):
    before = files()
    (here / "build").chmod(0o555)
    result = run_process(*WRITERS[0], prelude=WITHOUT_PRIVILEGE)
    (here / "build").chmod(0o755)
    assert result.returncode == 1 and "cannot be saved: permission denied" in result.stderr
    assert files() == before


def test_a_read_only_file_is_not_replaced(here, files):
    (here / "a.mon").chmod(0o444)
    assert "it is read-only" in run("fmt", "a.mon").output
    assert (here / "a.mon").read_text() == UNTIDY


def test_a_pipe_in_place_of_an_output_is_not_replaced(here, files):
    (here / "build/brute.json").unlink()
    os.mkfifo(here / "build/brute.json")
    assert "it is not an ordinary file" in run(*WRITERS[0]).output
    assert (here / "build/brute.json").is_fifo()


def square_or_die(number):
    if number == 2 and multiprocessing.parent_process():
        os.kill(os.getpid(), signal.SIGKILL)
    return number * number


def held_signals(_):
    return signal.pthread_sigmask(signal.SIG_BLOCK, ())


def test_workers_are_deaf_to_ctrl_c_from_their_first_moment():
    with Workers(2) as workers:
        assert all(signal.SIGINT in held for held in workers.map(held_signals, range(2), 1, 1, ""))
    assert signal.SIGINT not in held_signals(None)


def test_a_dead_worker(caplog):
    with Workers(2) as workers:
        assert list(workers.map(square_or_die, range(5), 1, 1, "")) == [0, 1, 4, 9, 16]
    assert "A worker process was stopped" in caplog.text


def said_into(stream, *arguments):
    command, buffered = [*COMMAND, *arguments], os.environ | {"PYTHONUNBUFFERED": ""}
    return subprocess.run(command, stdout=stream, stderr=subprocess.PIPE, text=True, env=buffered)


@pytest.mark.parametrize("command", ["check", "show"])
def test_a_closed_pipe(here, files, command):
    reader, writer = os.pipe()
    os.close(reader)
    result = said_into(writer, command, "a.mon")
    os.close(writer)
    assert (result.returncode, result.stderr) == (1, "")


def test_printing_to_a_full_disk(here, files):
    with open("/dev/full", "w") as full:
        result = said_into(full, "check", "a.mon")
    assert result.returncode == 1
    assert result.stderr == "The system stopped statblock: no space left on device.\n"


@pytest.mark.parametrize(
    ("raised", "words"),
    [("MemoryError", "ran out of memory"), ("KeyError", "a fault in statblock")],
)
def test_what_nobody_foresaw_is_explained(here, files, raised, words):
    prelude = (
        f"import statblock.cli.output as it\ndef fail(*_, **__): raise {raised}\nit.tell = fail"
    )
    result = run_process("check", "a.mon", prelude=prelude)
    assert result.returncode == 1
    assert words in result.stderr and "Traceback" not in result.stderr


def test_two_builds_at_once(here, monkeypatch):
    monkeypatch.setenv("STATBLOCK_CACHE_DIR", str(here / "cache"))
    command = [*COMMAND, "build", MONSTERS, "--format", "json", "--jobs", "1"]
    builds = [subprocess.Popen([*command, "--style", style]) for style in ("2014", "2024")]
    while any(each.poll() is None for each in builds):
        for path in here.glob("build/*.json"):
            json.loads(path.read_bytes())
        time.sleep(0.005)
    assert [each.returncode for each in builds] == [0, 0]
    sources = "".join(path.read_text("utf-8") for path in MONSTERS.rglob("*.mon"))
    declared = re.findall(r"^(?:monster|encounter) ", sources, re.MULTILINE)
    assert len(outputs_in(here / "build")) == len(declared) > 0
    assert not leftovers(here)


def test_a_write_that_overtakes_another_does_not_mix_with_it(tmp_path, monkeypatch):
    path, sync = tmp_path / "out", os.fsync
    path.write_bytes(b"old")

    def overtake(_):
        monkeypatch.setattr(os, "fsync", sync)
        write_atomically(path, b"the second, longer")
        assert path.read_bytes() == b"the second, longer"

    monkeypatch.setattr(os, "fsync", overtake)
    write_atomically(path, b"first")
    assert path.read_bytes() == b"first"

import contextlib
import gc
import importlib
import mmap
import os
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from statblock import ceiling
from statblock.ceiling import TooCostlyError, run_limited
from statblock.render.options import RenderOptions
from statblock.render.problems import LayoutError
from statblock.render.typesetter import LayoutRequest, Typesetter


@pytest.fixture(autouse=True)
def quick_ticks(monkeypatch):
    monkeypatch.setattr(ceiling, "_TICK", 0.001)


def spin(seconds=20):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        pass
    return "finished"


def test_results_and_exceptions_pass_through():
    assert run_limited(lambda: 7, 5) == 7
    with pytest.raises(ZeroDivisionError):
        run_limited(lambda: 1 / 0, 5)


def test_more_time_is_asked_for_once_and_only_when_it_is_needed():
    asked = []
    assert run_limited(lambda: spin(0.02), 60, lambda: asked.append("early") or 0) == "finished"
    assert run_limited(lambda: spin(0.05), 0.001, lambda: asked.append("ample") or 60) == "finished"
    with pytest.raises(TooCostlyError):
        run_limited(spin, 0.001, lambda: asked.append("scant") or 0.01)
    assert asked == ["ample", "scant"]


def test_work_is_stopped_off_the_main_thread_and_without_posix(monkeypatch):
    monkeypatch.setitem(sys.modules, "resource", None)
    monkeypatch.delattr("signal.setitimer", raising=False)
    with ThreadPoolExecutor(1) as pool:
        assert isinstance(pool.submit(run_limited, spin, 0.01).exception(), TooCostlyError)
        assert pool.submit(spin, 0.03).result() == "finished"


def test_work_that_swallows_a_stop_is_stopped_again():
    reached = []

    def stubborn():
        with contextlib.suppress(BaseException):
            spin()
        reached.append(spin())

    with pytest.raises(TooCostlyError):
        run_limited(stubborn, 0.01)
    assert not reached


def test_a_stop_goes_to_the_call_whose_time_is_up():
    def recovering(seconds):
        try:
            return run_limited(spin, seconds)
        except TooCostlyError:
            recovered.append(seconds)

    recovered = []
    run_limited(lambda: recovering(0.01), 30)
    with pytest.raises(TooCostlyError):
        run_limited(lambda: recovering(30), 0.01)
    assert recovered == [0.01]


def test_no_stop_arrives_after_the_call_has_ended():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        for _ in range(2000):
            with contextlib.suppress(TooCostlyError):
                run_limited(lambda: run_limited(lambda: None, 0), 0)
    finally:
        sys.setswitchinterval(interval)
    assert spin(0.02) == "finished"


def test_growing_memory_is_stopped_without_help_from_the_system(monkeypatch):
    importlib.import_module("psutil")  # On POSIX it needs the module that is taken away next.
    monkeypatch.setitem(sys.modules, "resource", None)
    monkeypatch.setattr(ceiling, "MOST_EXTRA_MEMORY", 8 * 2**20)
    monkeypatch.setattr(ceiling, "_SECONDS_BEFORE_MEASURING_MEMORY", 0)

    def hoard():
        held = []
        while len(held) < 2000:
            # Fresh pages, since the heap may reuse what earlier tests freed without growing.
            held.append(mmap.mmap(-1, 2**18))
            held[-1].write(b"x" * 2**18)
            time.sleep(0.002)

    gc.collect()  # Garbage that went meanwhile would hide the growth.
    with pytest.raises(TooCostlyError):
        run_limited(hoard, 60)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits allocations.")
def test_a_vast_request_for_memory_is_refused_before_it_is_met():
    import resource

    before = resource.getrlimit(resource.RLIMIT_DATA)
    with pytest.raises(OSError):
        run_limited(lambda: mmap.mmap(-1, 6 << 30, flags=mmap.MAP_PRIVATE), 5)
    with pytest.raises(TooCostlyError):
        run_limited(lambda: bytes(6 << 30), 5)
    assert resource.getrlimit(resource.RLIMIT_DATA) == before


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux forks its workers.")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_no_fork_copies_a_lock_that_the_watcher_holds(monkeypatch):
    importing, begun = threading.Lock(), threading.Event()

    def first_measurement():
        if not begun.is_set():
            with importing:
                begun.set()
                time.sleep(0.2)
        return 0

    def fork():
        begun.wait(20)
        if not (child := os.fork()):
            os._exit(importing.locked())
        return os.waitpid(child, 0)[1]

    monkeypatch.setattr(ceiling, "_SECONDS_BEFORE_MEASURING_MEMORY", -1)
    monkeypatch.setattr(ceiling, "_resident_memory", first_measurement)
    assert run_limited(fork, 60) == 0 and begun.is_set()


def test_a_box_that_is_set_without_weasyprint_has_a_ceiling_of_its_own(monkeypatch):
    # First without it, so that the stop does not come in the middle of an import.
    Typesetter(RenderOptions()).set([LayoutRequest("text_styles")])
    monkeypatch.setattr("statblock.render.fast_text.setter.set_box", lambda *_: spin())
    monkeypatch.setattr("statblock.render.guard.SECONDS", 0)
    with pytest.raises(LayoutError, match="far too long"):
        Typesetter(RenderOptions()).set([LayoutRequest("frame")])

"""The one ceiling on processor time and memory, for work that no cap in `limits` bounds.

A watching thread raises an exception in work that has cost too much, on any system and in any
thread. It cannot interrupt a single call into C, so such a call needs a timeout or a cap.
"""

import contextlib
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")

MOST_EXTRA_MEMORY = 4 * 2**30
"""In bytes, beyond what the process already holds."""
_TICK = 0.1
_WATCHER = "statblock ceiling"
_SECONDS_BEFORE_MEASURING_MEMORY = 1.0


class TooCostlyError(Exception):
    """The work was stopped, because it took too much processor time or memory."""


class _Stop(BaseException):
    """Not an Exception, which a library on the way up would catch and carry on from."""


class _Job:
    """One call of `run_limited`."""

    def __init__(self, seconds: float, more: Callable[[], float] | None) -> None:
        self.more = more
        self.thread = threading.get_ident()
        self.start = time.process_time()
        self.deadline = self.start + seconds
        self.first_memory = 0
        self.running = True
        self.stopped = False


_lock = threading.Lock()
_jobs: list[_Job] = []
_watcher: threading.Thread | None = None
_system_limit = contextlib.ExitStack()
if hasattr(os, "register_at_fork"):
    # The watcher is not copied, and must not be holding the lock when the process is.
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


def is_watcher(thread: threading.Thread) -> bool:
    return thread.name == _WATCHER


def run_limited(
    work: Callable[[], Result], seconds: float, more: Callable[[], float] | None = None
) -> Result:
    """Returns `work()`, or raises TooCostlyError once it has cost too much. Calls may nest.

    `more` gives further seconds. It is called from another thread, and only if they are needed.
    """
    job, cause = _Job(seconds, more), None
    try:
        try:
            _begin(job)
            result = work()
        finally:
            # No call may come before this line, because a stop can arrive at any call.
            job.running = False
            with _lock:
                _jobs_of_this_thread()  # A stop that is already on its way arrives here.
    except (_Stop, MemoryError) as stop:
        job.stopped, cause = True, stop
        traceback.clear_frames(stop.__traceback__)  # Frees what the work held.
    except Exception:
        if not job.stopped:
            raise
    finally:
        _forget_finished()
    if any(outer.stopped for outer in _jobs_of_this_thread()):
        raise _Stop
    if job.stopped:
        raise TooCostlyError("it takes too much time or memory") from cause
    return result


def _jobs_of_this_thread() -> list[_Job]:
    return [job for job in _jobs if job.running and job.thread == threading.get_ident()]


def _begin(job: _Job) -> None:
    global _watcher
    with _lock:
        if _watcher is None or not _watcher.is_alive():
            _watcher = threading.Thread(target=_watch, name=_WATCHER, daemon=True)
            _watcher.start()
        if not _jobs:
            _limit_allocations()
        _jobs.append(job)


def _forget_finished() -> None:
    global _jobs
    with _lock:
        _jobs = [job for job in _jobs if job.running]
        if not _jobs:
            _system_limit.close()


def _limit_allocations() -> None:
    """Has Linux refuse one huge request, which would be met before the watcher could see it."""
    if sys.platform == "linux":
        with contextlib.suppress(ImportError, OSError), open("/proc/self/statm", "rb", 0) as sizes:
            import resource

            most = int(sizes.read(200).split()[5]) * resource.getpagesize() + MOST_EXTRA_MEMORY
            soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
            if soft == resource.RLIM_INFINITY or most < soft:
                resource.setrlimit(resource.RLIMIT_DATA, (most, hard))
                _system_limit.callback(resource.setrlimit, resource.RLIMIT_DATA, (soft, hard))


def _watch() -> None:
    """Stops each job that is over its ceiling, again at every tick, until no job is left."""
    global _watcher
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})  # Ctrl-C is the main thread's.
    now = time.process_time()
    while True:
        time.sleep(_TICK)
        before, now = now, time.process_time()
        with _lock:
            if not _jobs:
                _watcher = None
                return
            # This may import a module, which would stay locked for good in a process forked now.
            slow = any(now - job.start > _SECONDS_BEFORE_MEASURING_MEMORY for job in _jobs)
            memory = _resident_memory() if slow else 0
            # The clock is the whole process's, so threads that work at once share each tick.
            others_share = 1 - 1 / len({job.thread for job in _jobs})
            threads_to_stop = set()
            for job in _jobs:
                job.deadline += (now - before) * others_share
                if job.more and now > job.deadline:
                    job.deadline, job.more = job.deadline + job.more(), None
                job.first_memory = job.first_memory or memory
                over = now > job.deadline or memory - job.first_memory > MOST_EXTRA_MEMORY
                if job.running and (over or job.stopped):
                    job.stopped = True
                    threads_to_stop.add(job.thread)
            for thread in threads_to_stop:
                _raise_stop_in(thread)


def _resident_memory() -> int:
    try:
        import psutil

        return psutil.Process().memory_info().rss
    except Exception:
        return 0  # The watcher must live on, to keep the time.


def _raise_stop_in(thread: int) -> None:
    import ctypes

    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(_Stop))

"""Stops work that costs far more than its size warrants.

A few lines of CSS, SVG or Jinja can keep a renderer busy for days, in more ways than can be listed,
so the cost itself is limited. That takes POSIX and the main thread; elsewhere nothing is stopped.
"""

import contextlib
import signal
import sys
import threading
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import astuple

_MOST_EXTRA_MEMORY = 4 << 30


class OutOfTime(BaseException):
    """Not an Exception, which a library on the way up would catch and carry on from."""


@contextlib.contextmanager
def time_allowed(seconds: float, subject: object, characters_a_second: int) -> Iterator[None]:
    """Processor time: `seconds`, and more in step with the text in `subject`."""
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return
    extended = False

    def expire(*_: object) -> None:
        nonlocal extended
        if extended:
            raise OutOfTime
        # Only slow work pays for being measured.
        extended = True
        signal.setitimer(signal.ITIMER_PROF, 0.01 + _characters(subject) / characters_a_second, 1)

    handler = signal.signal(signal.SIGPROF, expire)
    timer = signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, *timer)
        signal.signal(signal.SIGPROF, handler)


@contextlib.contextmanager
def memory_allowed() -> Iterator[None]:
    """One huge request then fails as a MemoryError, where the system would kill the process."""
    if sys.platform != "linux":
        yield
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    most = 1024 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss + _MOST_EXTRA_MEMORY
    if soft == resource.RLIM_INFINITY or most < soft:
        resource.setrlimit(resource.RLIMIT_DATA, (most, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))


def _characters(value: object) -> int:
    if isinstance(value, Struct):
        value = astuple(value)
    elif isinstance(value, dict):
        value = tuple(value.values())
    if isinstance(value, tuple | list):
        return sum(map(_characters, value))
    return len(value) if isinstance(value, str) else 0

"""The `statblock` command. Each subcommand is one thin module, which imports what it needs late."""

import contextlib
import errno
import gc
import os
import signal
import sys
from typing import NoReturn

from statblock.cli.encoding import mention_losses, prepare_streams
from statblock.storage import remove_unfinished

_INTERRUPTED = 130
_NOTHING_HALF_WRITTEN = "No file was left half-written."


def main() -> None:
    """Runs the command. Whatever ends it early, the user gets a sentence and not a traceback."""
    # A book makes many objects and little garbage, so the usual eager collection only costs time.
    gc.set_threshold(500_000, 4, 20)
    prepare_streams()
    signal.signal(signal.SIGTERM, _terminated)
    try:
        try:
            from statblock.cli.app import app_for

            app_for(sys.argv[1:])(prog_name="statblock")
        finally:
            if sys.stdout:
                sys.stdout.flush()  # Here a failure can still be explained; at exit it cannot.
            mention_losses()
    except (KeyboardInterrupt, SystemExit) as stop:
        if isinstance(stop, SystemExit) and stop.code != _INTERRUPTED:
            raise
        _end(f"Stopped. {_NOTHING_HALF_WRITTEN}", _INTERRUPTED)
    except MemoryError:
        _end(f"statblock ran out of memory. {_NOTHING_HALF_WRITTEN} Try --jobs 1, or fewer files.")
    except Exception as problem:
        if _is_closed_pipe(problem):
            _end("")  # The reader, such as `head`, has all that it wants.
        if os.environ.get("STATBLOCK_TRACEBACK"):
            raise
        _end(_explained(problem))
    finally:
        gc.freeze()  # Spares a last walk through every object at exit.


def _is_closed_pipe(problem: Exception) -> bool:
    if sys.platform == "win32" and isinstance(problem, OSError) and problem.errno == errno.EINVAL:
        return problem.filename is None
    return isinstance(problem, BrokenPipeError)


def _explained(problem: Exception) -> str:
    from statblock.diagnostics.display import printable

    if isinstance(problem, OSError) and problem.strerror:
        where = f" ('{problem.filename}')" if problem.filename else ""
        return printable(f"The system stopped statblock: {problem.strerror.lower()}{where}.")
    if isinstance(problem, UnicodeEncodeError) and sys.getfilesystemencoding() == "ascii":
        return "This locale allows only ASCII in the names of files. Set PYTHONUTF8=1."
    return printable(
        f"This is a fault in statblock: {type(problem).__name__}: {str(problem)[:200]}\n"
        f"{_NOTHING_HALF_WRITTEN} Please report it, with what the same command prints when "
        "STATBLOCK_TRACEBACK=1 is set."
    )


def _terminated(number: int, _: object) -> None:
    remove_unfinished()
    with contextlib.suppress(OSError):
        os.write(2, f"Stopped by the system. {_NOTHING_HALF_WRITTEN}\n".encode())
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)


def _end(message: str, status: int = 1) -> NoReturn:
    if message:
        with contextlib.suppress(OSError):
            print(message, file=sys.stderr)
    # What could not be printed must not be tried again at exit.
    for descriptor in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    sys.exit(status)

"""Shares work out among processes, when there is enough of it to pay for starting them."""

import contextlib
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any, Self, TypeVar

from statblock.ceiling import is_watcher

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor

Item = TypeVar("Item")
Result = TypeVar("Result")
Progress = Callable[[Iterable[Any], int, str], Iterable[Any]]

_MOST_JOBS_UNASKED = 8
_MOST_JOBS = 61
"""Windows can wait for no more processes than this."""
_inherited: list[Callable[[int], Any]] = []
"""In a forked worker, its work."""


def usual_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_JOBS_UNASKED)


class Workers:
    """The workers for all the stages of a command. Without `jobs`, one process a core."""

    def __init__(self, jobs: int | None = 1, progress: Progress | None = None) -> None:
        self._jobs = min(jobs or usual_jobs(), _MOST_JOBS)
        self._progress = progress
        self._pools: list[ProcessPoolExecutor] = []
        self._spawned: ProcessPoolExecutor | None = None
        self.meanwhile: Callable[[], object] | None = None
        """What this process may get ready for a later stage, once, while its copies work."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        for pool in self._pools:
            if kind is KeyboardInterrupt:
                import multiprocessing

                for worker in multiprocessing.active_children():
                    worker.terminate()
            pool.shutdown(cancel_futures=True)

    def start(self, work: Callable[[], Result]) -> "Future[Result]":
        """Starts the work in a spawned process, and does not wait for it."""
        from concurrent.futures import BrokenExecutor

        with contextlib.suppress(BrokenExecutor), _interrupts_held():
            if self._spawned:
                return self._spawned.submit(work)
        self._spawned = self._new_pool("spawn", self._jobs, None)
        return self.start(work)

    def map(
        self,
        work: Callable[[Item], Result],
        items: Sequence[Item],
        batch: int,
        fewest_each: int,
        label: str,
    ) -> Iterable[Result]:
        return self.map_batches(partial(_each, work), items, batch, fewest_each, label)

    def map_batches(
        self,
        work: Callable[[Sequence[Item]], Sequence[Result]],
        items: Sequence[Item],
        batch: int,
        fewest_each: int,
        label: str,
        may_fork: bool = False,
    ) -> Iterable[Result]:
        """Returns the results in order. A process needs `fewest_each` items to be started.

        Work that `may_fork` never uses Pango, which can hang in a copy of a process.
        """
        shared = self._jobs > 1 and len(items) > batch and len(items) >= 2 * fewest_each
        meanwhile = self.meanwhile if items and self._jobs > 1 else None
        forks = may_fork and bool(shared or meanwhile) and _can_fork()
        # What the first item loads and works out here, every copy of this process then has.
        first = work(items[:1]) if forks and shared else []
        batches = [items[at : at + batch] for at in range(len(first), len(items), batch)]
        # Workers start now, before a progress bar starts its thread.
        begun = self._begin(work, batches, forks) if shared or forks else iter(())
        if forks and meanwhile:
            self.meanwhile = None
            meanwhile()
        results = chain(first, chain.from_iterable(self._finish(work, batches, begun)))
        return self._progress(results, len(items), label) if self._progress else results

    def _begin(
        self, work: Callable[[Item], Result], items: Sequence[Item], forks: bool
    ) -> Iterator[Result]:
        from concurrent.futures import BrokenExecutor

        try:
            if forks:
                return self._forked(work, items)
            self._spawned = self._spawned or self._new_pool("spawn", self._jobs, None)
            with _interrupts_held():
                return self._spawned.map(work, items)
        except (OSError, NotImplementedError, BrokenExecutor):
            self._jobs = 1  # No process can start here.
            return iter(())

    def _forked(self, work: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
        pool = self._new_pool(
            "fork", min(self._jobs, len(items)), lambda number: work(items[number])
        )
        with _interrupts_held():
            results = pool.map(_do_inherited, range(len(items)))

        def until_done() -> Iterator[Result]:
            for number, result in enumerate(results, 1):
                if number == len(items):
                    pool.shutdown()  # Its threads would stand in the way of the next fork.
                yield result

        return until_done()

    def _finish(
        self, work: Callable[[Item], Result], items: Sequence[Item], begun: Iterator[Result]
    ) -> Iterator[Result]:
        done = 0
        if self._pools:
            import logging
            from concurrent.futures import BrokenExecutor

            try:
                for result in begun:
                    done += 1
                    yield result
            except BrokenExecutor:
                news = "A worker process was stopped. One process is doing the rest."
                logging.getLogger(__name__).warning(news)
                self._jobs = 1
        yield from map(work, items[done:])

    def _new_pool(
        self, method: str, jobs: int, work: Callable[[int], Any] | None
    ) -> "ProcessPoolExecutor":
        import multiprocessing
        from concurrent.futures import ProcessPoolExecutor

        context = multiprocessing.get_context(method)
        self._pools.append(ProcessPoolExecutor(jobs, context, _start_worker, (work,)))
        return self._pools[-1]


def _can_fork() -> bool:
    """Returns whether a copy of this process is safe: no other thread may be holding a lock."""
    others = (each for each in threading.enumerate() if each is not threading.main_thread())
    return sys.platform == "linux" and all(map(is_watcher, others))


def _do_inherited(number: int) -> Any:
    return _inherited[0](number)


@contextlib.contextmanager
def _interrupts_held() -> Iterator[None]:
    """Holds Ctrl-C back. Workers inherit this, so it cannot reach one that is still starting."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _each(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    return list(map(work, items))


def _start_worker(work: Callable[[int], Any] | None) -> None:
    import atexit
    import gc
    import multiprocessing

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    _inherited[:] = [work] if work else []
    threading.Thread(target=end_with_parent, daemon=True).start()
    gc.set_threshold(100_000, 20, 20)
    gc.freeze()
    atexit.register(gc.freeze)

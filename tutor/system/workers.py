"""A parallel `map` that streams its results in order, on the standard library's process pool.

`multiprocessing` is imported only once a worker is needed, since Python in a browser has none.
"""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from typing import TYPE_CHECKING, Final, TypeVar

from tutor.model.errors import TutorError
from tutor.model.text.mentions import Mention, Mentioning
from tutor.system.collector import collect_after_a_job, collect_less

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor

Item = TypeVar("Item")
Output = TypeVar("Output")

MOST_WORKERS: Final = 61  # Windows can wait on no more
# How far each worker may run ahead of a slow item. The waiting results are all that is kept.
LOOKAHEAD: Final = 256
_DIED: Final = Mentioning(
    "a worker process ended without an answer, perhaps out of memory",
    Mention("jobs", aside="; try fewer {}"),
)


class WorkerDied(TutorError):
    """The system ended a worker process in the middle of an item."""


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def ordered_map(
    work: Callable[[Item], Output],
    items: Iterable[Item],
    jobs: int | None = None,
    *,
    lost: Callable[[Item, WorkerDied], Output] | None = None,
) -> Generator[Output, None, None]:
    """`map(work, items)` on `jobs` processes, by default one for each usable core.

    `work`, the items and the results must pickle. What `work` raises is raised here, in its turn.
    If a worker dies, the item that is due is tried alone. If it dies then too, `lost` gives its
    result and the rest go on; without `lost`, `WorkerDied` is raised. Closing the generator (see
    `contextlib.closing`) ends the workers.
    """
    jobs, items = min(jobs or usable_cores(), MOST_WORKERS), iter(items)
    waiting = deque(islice(items, 2))
    if jobs == 1 or len(waiting) < 2:
        yield from (_job(work, item) for item in chain(waiting, items))
        return
    while True:
        with suppress(WorkerDied):
            return (yield from _pooled(work, waiting, items, jobs))
        suspect = waiting.popleft()
        try:
            yield from _pooled(work, deque([suspect]), iter(()), 1)
        except WorkerDied as death:
            if lost is None:
                raise
            yield lost(suspect, death)


def _pooled(
    work: Callable[[Item], Output], waiting: deque[Item], more: Iterator[Item], jobs: int
) -> Generator[Output, None, None]:
    """An item stays in `waiting` until its result has been given."""
    from concurrent.futures import wait

    futures: deque[Future[Output]] = deque()
    with process_pool(jobs) as pool:
        waiting += islice(more, jobs * LOOKAHEAD - len(waiting))
        with _deaf_to_ctrl_c():  # these start the workers
            futures += (pool.submit(_job, work, item) for item in islice(waiting, jobs))
        while waiting:
            while len(futures) < len(waiting):
                futures.append(pool.submit(_job, work, waiting[len(futures)]))
            # Windows hears no Ctrl-C in an endless wait, and the pool misses a death in mid-answer.
            while not wait([futures[0]], timeout=0.1).done:
                if not all(worker.is_alive() for worker in pool._processes.values()):
                    raise WorkerDied(_DIED)
            yield futures.popleft().result()
            waiting.popleft()
            waiting += islice(more, 1)


@contextmanager
def process_pool(jobs: int | None) -> Iterator["ProcessPoolExecutor"]:
    """To leave it is to stop its searches at once."""
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    # If we are killed, Python's own helper tidies up, and would warn the user that it had.
    sys.warnoptions[:] = dict.fromkeys([*sys.warnoptions, "ignore:resource_tracker"])
    # Spawning behaves alike on every system, and is safe beside the progress bar's thread.
    size = min(jobs or usable_cores(), MOST_WORKERS)
    pool = ProcessPoolExecutor(size, get_context("spawn"), _start_worker)
    try:
        yield pool
    except BrokenExecutor:
        raise WorkerDied(_DIED) from None
    finally:
        for worker in pool._processes.values():  # `kill_workers`, from Python 3.14
            worker.kill()
        # Otherwise the pool would wait for the rest of an answer that was cut short.
        pool._result_queue._writer.close()  # type: ignore[attr-defined]
        pool.shutdown()


def _job(work: Callable[[Item], Output], item: Item) -> Output:
    collect_after_a_job()
    return work(item)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A worker inherits this, so Ctrl-C cannot make it print a traceback while it starts."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C and ends us
    collect_less()
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    """Otherwise a search would run on after its parent had been killed."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)

"""A parallel `map` that streams its results in order.

`concurrent.futures` cannot stop a search that is under way, and when one worker is killed it
fails every task without saying which was to blame. So each worker here has a pipe of its own
and one item at a time. `multiprocessing` is imported only once a worker is needed, since
Python in a browser has none.
"""

from __future__ import annotations

import os
import signal
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, Final, TypeVar

from tutor.model.errors import TutorError
from tutor.system.collector import collect_after_a_job, collect_less

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

Item = TypeVar("Item")
Output = TypeVar("Output")
_Returned = tuple[Any, Exception | None]

# How far each worker may run ahead of a slow item. The waiting results are all that is kept.
LOOKAHEAD: Final = 256
_DIED: Final = "a worker process ended without an answer, perhaps out of memory; try fewer --jobs"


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
    If a worker dies, `lost` gives the result for its item and the rest go on; without `lost`,
    `WorkerDied` is raised. Closing the generator (see `contextlib.closing`) ends the workers.
    """
    jobs = jobs or usable_cores()
    items = iter(items)
    first = list(islice(items, 2))
    if jobs == 1 or len(first) < 2:
        for place, item in enumerate(chain(first, items)):
            if place:
                collect_after_a_job()
            yield work(item)
        return
    with closing(_Crew(work)) as crew:
        for item, (result, error) in _in_order(crew, chain(first, items), jobs):
            if lost and isinstance(error, WorkerDied):
                yield lost(item, error)
            elif error:
                raise error
            else:
                yield result


class _Crew:
    """Worker processes, each known by its pipe and started when first needed."""

    def __init__(self, work: Callable[[Any], Any]) -> None:
        self._work = work
        self._processes: dict[Connection, BaseProcess] = {}
        self._idle: list[Connection] = []

    def give(self, item: object) -> Connection:
        pipe = self._idle.pop() if self._idle else self._hire()
        with suppress(OSError):  # a dead worker is found out when its answer is collected
            pipe.send(item)
        return pipe

    def collect(self, pipe: Connection) -> _Returned:
        try:
            outcome: _Returned = pipe.recv()
        except (EOFError, OSError):
            self._dismiss(pipe)
            return None, WorkerDied(_DIED)
        self._idle.append(pipe)
        return outcome

    def close(self) -> None:
        for pipe in list(self._processes):
            self._dismiss(pipe)

    def _hire(self) -> Connection:
        from multiprocessing import get_context

        # Spawning behaves alike on every system, and is safe beside the progress bar's thread.
        context = get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(self._work, theirs), daemon=True)
        with theirs, _deaf_to_ctrl_c():
            process.start()
            self._processes[ours] = process
        return ours

    def _dismiss(self, pipe: Connection) -> None:
        process = self._processes.pop(pipe)
        process.kill()
        process.join()
        pipe.close()


def _in_order(crew: _Crew, items: Iterable[Item], jobs: int) -> Iterator[tuple[Item, _Returned]]:
    from multiprocessing.connection import wait

    numbered = enumerate(items)
    busy: dict[Connection, tuple[int, Item]] = {}
    finished: dict[int, tuple[Item, _Returned]] = {}
    due = 0
    while True:
        room = min(jobs, jobs * LOOKAHEAD - len(finished)) - len(busy)
        for place, item in islice(numbered, room):
            busy[crew.give(item)] = place, item
        if due in finished:
            yield finished.pop(due)
            due += 1
            patience = 0  # only look: there may be more to hand out, or to hand back
        elif busy:
            patience = None
        else:
            return
        ready = wait(list(busy), patience)
        for pipe in [pipe for pipe in busy if pipe in ready]:
            place, item = busy.pop(pipe)
            finished[place] = item, crew.collect(pipe)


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


def _serve(work: Callable[[Any], Any], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C and ends us
    collect_less()
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            item = pipe.recv()
            try:
                pipe.send((work(item), None))
            except Exception as error:
                pipe.send((None, error))
            collect_after_a_job()


def _leave_with_parent() -> None:
    """Otherwise a search would run on after its parent had been killed."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)

"""Signs of life on standard error: redrawn on a terminal, an occasional line in a log."""

import os
import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Final

from tutor.cli.terminal import warn
from tutor.model.messages import printable

if TYPE_CHECKING:
    from rich.progress import Progress

QUIET_SECONDS: Final = 1.0  # an answer that comes sooner needs no status line
LOG_SECONDS: Final = 10.0


@contextmanager
def status(doing: str = "Searching") -> Iterator[Callable[[str], None]]:
    """A status line for one long search. Call what it yields, as often as you like, to reword it.

    It is drawn by hand because importing rich beside a busy search would take seconds.
    """
    started, drawn = time.monotonic(), 0

    def say(now_doing: str) -> None:
        nonlocal doing
        doing = now_doing

    def line() -> str:
        return f"{printable(doing)} ({time.monotonic() - started:.0f} s; Ctrl-C stops)"

    def draw() -> None:
        nonlocal drawn
        text = line()[: shutil.get_terminal_size().columns - 1]
        print("\r" + text.ljust(drawn), end="", file=sys.stderr, flush=True)
        drawn = len(text)

    def log() -> None:
        warn(line())

    try:
        with _every(QUIET_SECONDS, draw) if _can_redraw() else _every(LOG_SECONDS, log):
            yield say
    finally:
        if drawn:
            print("\r" + " " * drawn + "\r", end="", file=sys.stderr, flush=True)


class Bar:
    """Counts finished work, and keeps answers from being printed over the bar."""

    def __init__(self, display: "Progress | None" = None) -> None:
        self._display = display
        self.done = 0

    def advance(self) -> None:
        self.done += 1
        if self._display:
            self._display.advance(self._display.task_ids[0])

    def write(self, text: str) -> None:
        """Print an answer to standard output, at once."""
        with self._lifted(sys.stdout.isatty()):
            print(text, flush=True)

    def warn(self, message: str) -> None:
        with self._lifted(True):
            warn(message)

    @contextmanager
    def _lifted(self, in_the_way: bool) -> Iterator[None]:
        if self._display and in_the_way:
            self._display.stop()
            yield
            self._display.start()
        else:
            yield


@contextmanager
def bar(total: int, noun: str = "rows") -> Iterator[Bar]:
    """A progress bar for `total` pieces of work, wiped when they are done."""
    if total < 2 or not _can_redraw():
        counter = Bar()
        with _every(LOG_SECONDS, lambda: warn(f"{counter.done:,} of {total:,} {noun} done")):
            yield counter
        return

    from rich import progress
    from rich.console import Console

    display = progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TextColumn(noun),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
        refresh_per_second=4,
    )
    display.add_task(noun, total=total)
    with display:
        yield Bar(display)


def _can_redraw() -> bool:
    return sys.stderr.isatty() and os.environ.get("TERM") != "dumb"


@contextmanager
def _every(seconds: float, tick: Callable[[], None]) -> Iterator[None]:
    finished = threading.Event()

    def keep_ticking() -> None:
        with suppress(OSError):  # nobody is reading
            while not finished.wait(seconds):
                tick()

    thread = threading.Thread(target=keep_ticking, daemon=True)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()

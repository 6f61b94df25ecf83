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
from tutor.model.text.messages import printable

if TYPE_CHECKING:
    from rich.progress import Progress

QUIET_SECONDS: Final = 1.0  # an answer that comes sooner needs no status line
SO_FAR_SECONDS: Final = 3.0  # one that comes later is worth a stopgap
LOG_SECONDS: Final = 10.0


class StatusLine:
    """A status line. Call it, as often as you like, to reword it.

    It is drawn by hand because importing rich beside a busy search would take seconds.
    """

    def __init__(self, doing: str) -> None:
        self._doing = doing
        self._started = time.monotonic()
        self._drawn = 0
        self._pen = threading.RLock()

    def __call__(self, doing: str) -> None:
        self._doing = doing

    def __str__(self) -> str:
        return f"{printable(self._doing)} ({time.monotonic() - self._started:.0f} s; Ctrl-C stops)"

    def draw(self) -> None:
        text = str(self)[: shutil.get_terminal_size().columns - 1]
        with self._pen:
            print("\r" + text.ljust(self._drawn), end="", file=sys.stderr, flush=True)
            self._drawn = len(text)

    def wipe(self) -> None:
        with self._pen:
            if self._drawn:
                print("\r" + " " * self._drawn + "\r", end="", file=sys.stderr, flush=True)
            self._drawn = 0

    def is_slow(self) -> bool:
        return time.monotonic() - self._started > QUIET_SECONDS

    def tell(self, text: str) -> None:
        """Say this on standard error, where it stays."""
        with self._pen, suppress(OSError):
            self.wipe()
            warn(text)

    @contextmanager
    def meanwhile(self, text: str) -> Iterator[None]:
        """Say this on standard error, if the work is not done soon."""

        timer = threading.Timer(
            self._started + SO_FAR_SECONDS - time.monotonic(), self.tell, [text]
        )
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()

    def write(self, text: str) -> None:
        """Print part of an answer to standard output, at once."""
        with self._pen:
            self.wipe()
            print(text, flush=True)


@contextmanager
def status(doing: str = "Searching") -> Iterator[StatusLine]:
    """A status line for one long search."""
    line = StatusLine(doing)

    def log() -> None:
        warn(str(line))

    try:
        with _every(QUIET_SECONDS, line.draw) if _can_redraw() else _every(LOG_SECONDS, log):
            yield line
    finally:
        line.wipe()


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

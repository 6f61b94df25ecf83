"""Settings of Python's garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_less() -> None:
    """A search makes millions of objects and few cycles; the default spends a quarter of the
    time rescanning them.
    """
    gc.set_threshold(1_000_000, 2, 2)


@contextmanager
def collecting_less() -> Iterator[None]:
    """The same for one long search, in a process that is the user's."""
    before = gc.get_threshold()
    collect_less()
    try:
        yield
    finally:
        gc.set_threshold(*before)


def collect_after_a_job() -> None:
    """Free its search while that is still in the processor's cache, for the next job to reuse."""
    gc.collect(0)


def collect_no_more() -> None:
    """For a process about to end, which would otherwise free a search's objects one by one."""
    gc.freeze()

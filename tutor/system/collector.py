"""Settings of Python's garbage collector, for processes that the tutor owns."""

import gc


def collect_less() -> None:
    """A search makes millions of objects and few cycles; the default spends a quarter of the
    time rescanning them.
    """
    gc.set_threshold(1_000_000, 2, 2)


def collect_after_a_job() -> None:
    """Free its search while that is still in the processor's cache, for the next job to reuse."""
    gc.collect(0)


def collect_no_more() -> None:
    """For a process about to end, which would otherwise free a search's objects one by one."""
    gc.freeze()

"""One setting of Python's garbage collector, for processes that the tutor owns."""

import gc


def collect_less() -> None:
    """A search makes millions of objects and few cycles; the default spends a quarter of the
    time rescanning them.
    """
    gc.set_threshold(1_000_000, 2, 2)

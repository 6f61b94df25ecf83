"""Wildcards in the names of files, which the shells of Windows leave to the program."""

import os
from collections.abc import Sequence
from glob import glob


def file_patterns(_: object, __: object, typed: Sequence[str]) -> tuple[str, ...]:
    """The callback of an argument that takes several files. What matches none stays as typed."""
    return tuple(name for each in typed for name in _matches(each) or [each])


def _matches(pattern: str) -> list[str]:
    if pattern == "-" or os.path.lexists(pattern):
        return []
    # Only * and ? are wild on Windows, and many a folder has brackets in its name.
    return sorted(glob(os.path.expanduser(pattern).replace("[", "[[]")))

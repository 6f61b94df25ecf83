"""Pages on disk: whole or not at all, and never in place of somebody else's file.

A page ends with a checksum of itself. So the tutor knows its own work with no list to keep,
and a page that a teacher has since edited counts as the teacher's.
"""

import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Final

from tutor.model.errors import InputError
from tutor.system.files import file_name
from tutor.system.writing import write_whole

HALVES: Final = ("questions", "answers")  # of a handout, each a page of its own
_OPENING: Final = b"<!doctype html>"
_SEAL: Final = b"<!-- suit-tutor sha256 %s -->\n"
_SOURCE: Final = rb'<meta name="source" content="(\w+)">'


def _seal(page: bytes) -> bytes:
    return _SEAL % hashlib.sha256(page).hexdigest().encode()


def _is_ours(path: Path) -> bool:
    """Whether the file is a page exactly as the tutor wrote it."""
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        if file.read(len(_OPENING)) != _OPENING:
            return False
        content = _OPENING + file.read()
    page = content[: -len(_seal(b""))]
    return content == page + _seal(page)


def source_of(path: Path) -> str | None:
    """What one of the tutor's pages says that it was made from, if it does."""
    found = re.search(_SOURCE, path.read_bytes()) if _is_ours(path) else None
    return found[1].decode() if found else None


def refuse_to_overwrite(paths: Iterable[Path]) -> None:
    """Raise `InputError` unless every path is free or holds one of the tutor's own pages."""
    for path in paths:
        nearest = next(each for each in path.absolute().parents if os.path.lexists(each))
        if not nearest.is_dir():
            raise InputError(f"{file_name(nearest)} is not a folder; write somewhere else")
        if not os.access(nearest, os.W_OK | os.X_OK):
            raise InputError(f"{file_name(nearest)} cannot be written to; write somewhere else")
        if os.path.lexists(path) and not _is_ours(path):
            raise InputError(
                f"{file_name(path)} was not written by the tutor, or has been edited since;"
                " move it, or write somewhere else"
            )


def write_page(path: Path, html: str) -> None:
    refuse_to_overwrite([path])
    page = html.encode("utf-8", "replace")
    write_whole({path: page + _seal(page)})

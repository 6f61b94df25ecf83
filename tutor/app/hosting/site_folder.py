"""A site on disk: whole or not at all, and never in place of somebody else's file.

The site lists its own files with their checksums. Any other file in its folder is left alone.
"""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Final

from tutor.app.hosting.shell import Files
from tutor.model.errors import InputError
from tutor.system.files import file_name
from tutor.system.writing import write_whole

LISTING: Final = "suit-tutor-site.txt"


def refuse_foreign(folder: Path) -> None:
    """Raise `InputError` unless the folder is new, is empty, or holds a site of the tutor's."""
    nearest = next(each for each in (folder, *folder.absolute().parents) if os.path.lexists(each))
    if not nearest.is_dir():
        raise InputError(f"{file_name(nearest)} is not a folder; write somewhere else")
    if nearest == folder and not (folder / LISTING).is_file() and any(folder.iterdir()):
        raise InputError(
            f"{file_name(folder)} has other files in it, and no site of the tutor's;"
            " name a new or empty folder"
        )


def write_site(folder: Path, contents: Files) -> None:
    refuse_foreign(folder)
    listing = folder / LISTING
    before = set(listing.read_text("utf-8", "replace").splitlines()) if listing.exists() else set()
    ours = _unchanged(folder, before)
    for name in contents:
        if os.path.lexists(folder / name) and name not in ours:
            raise InputError(
                f"{file_name(folder / name)} was not written by the tutor, or has been edited"
                " since; move it, or write somewhere else"
            )
    after = {_entry(name, content) for name, content in contents.items()}
    # Both editions are listed meanwhile, so that a run that is cut short can be run again.
    write_whole({listing: _listed(before | after)})
    write_whole({folder / name: content for name, content in contents.items()})
    for name in ours - contents.keys():
        _remove(folder, name)
    write_whole({listing: _listed(after)})


def _entry(name: str, content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()}  {name}"


def _listed(entries: Iterable[str]) -> bytes:
    return "".join(f"{entry}\n" for entry in sorted(entries)).encode()


def _unchanged(folder: Path, entries: set[str]) -> set[str]:
    """The files in the folder that are exactly as the tutor wrote them."""
    listed = {entry.partition("  ")[2] for entry in entries}
    found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {
        name
        for name, path in found.items()
        if name in listed and path.is_file() and not path.is_symlink()
        if _entry(name, path.read_bytes()) in entries
    }


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink()
    with suppress(OSError):  # a folder that is not yet empty
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()

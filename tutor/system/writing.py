"""The one guard: every file that the tutor writes is written here, whole or not at all.

A command replaces only what the same command made from the same source, and nobody has edited.

- A page says where it came from, and ends with a checksum of itself.
- A site has a listing of its files, with their checksums.
- A library is its owner's from the start. It is only ever new, or amended on request.
- A log only grows.

Each `refuse_` function is for before the work starts. The write asks again at the last moment.
"""

import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import chain, count, islice
from pathlib import Path
from pprint import pformat
from typing import IO, Final

from tutor.model.errors import InputError
from tutor.system.files import file_name

LISTING: Final = "suit-tutor-site.txt"
_OPENING: Final = b"<!doctype html>"
_STAMP: Final = b"<!-- suit-tutor format 2 origin %s -->\n"  # format 1 has only the seal
_SEAL: Final = b"<!-- suit-tutor sha256 %s -->\n"
_DRAFT: Final = re.compile(r"\.[0-9a-f]{16}\.tmp")
_FOREIGN: Final = "was not written by the tutor, or has been edited since"


@dataclass(frozen=True)
class Origin:
    """The command that makes a page, and the files or words that it is given.

    A file is known by its place, so it may be edited. All else, standard input included, is known
    by the `content` that was read. `sign` is text by which a page of format 1 shows this origin.
    """

    command: str
    sources: tuple[str, ...] = ()
    content: object = ""
    sign: str = ""

    def stamp(self, page: Path) -> bytes:
        """A digest, so that it gives away no path and no deal."""
        known_as = {self._known_as(each, page) for each in self.sources} or {self._spelt_out}
        return _STAMP % _digest(ascii([self.command, *sorted(known_as)]).encode())[:32].encode()

    @cached_property
    def _spelt_out(self) -> str:
        return pformat(self.content, width=1)  # unlike `repr`, it puts sets in order

    def _known_as(self, source: str, page: Path) -> str:
        if source == "-" or not (os.path.isfile(source) or os.path.isdir(source)):
            return self._spelt_out
        # As seen from the page, so that a folder that holds both can be moved.
        place = os.path.realpath(source)
        with suppress(ValueError):  # on another drive
            place = os.path.relpath(place, os.path.realpath(page.parent))
        return os.path.normcase(place).replace(os.sep, "/")


def refuse_pages(paths: Iterable[Path], origin: Origin) -> None:
    for path in paths:
        if objection := _objection(path, origin):
            raise InputError(f"{file_name(path)} {objection}; move it, or write somewhere else")
        refuse_unwritable(path)


def free_name(folder: Path, names: Sequence[str], endings: Sequence[str], origin: Origin) -> str:
    """The name that this origin had before, or else the first that is free with every ending.

    When `names` run out, the last is numbered.
    """

    def taken(name: str) -> list[Path]:
        return [path for end in endings if os.path.lexists(path := folder / f"{name}{end}")]

    numbered = chain(names, (f"{names[-1]}-{number}" for number in count(2)))
    enough = islice(numbered, len(names) + len([*folder.glob("*")]))
    free = [name for name in enough if not any(_objection(each, origin) for each in taken(name))]
    return next(filter(taken, free), free[0])


def write_pages(pages: Mapping[Path, str], origin: Origin) -> None:
    stamped = {
        path: html.encode(errors="replace") + origin.stamp(path) for path, html in pages.items()
    }
    sealed = {path: page + _seal(page) for path, page in stamped.items()}
    _write_whole(sealed, lambda: refuse_pages(pages, origin))


def _objection(path: Path, origin: Origin) -> str | None:
    if not os.path.lexists(path):
        return None
    if (page := _sealed_page(path)) is None:
        return _FOREIGN
    if re.search(_STAMP % rb"\w+" + rb"\Z", page):
        is_same = page.endswith(origin.stamp(path))
        return None if is_same else "was made by another command, or from another source"
    is_same = bool(origin.sign) and origin.sign.encode() in page
    return None if is_same else "does not say what it was made from"


def _sealed_page(path: Path) -> bytes | None:
    """All but the seal, if the file is a page exactly as the tutor wrote it."""
    with suppress(OSError):
        if path.is_file() and not path.is_symlink():
            with path.open("rb") as file:
                content = _OPENING + file.read() if file.read(len(_OPENING)) == _OPENING else b""
            page = content[: -len(_seal(b""))]
            return page if content == page + _seal(page) else None
    return None


def _seal(page: bytes) -> bytes:
    return _SEAL % _digest(page).encode()


def refuse_site(folder: Path) -> None:
    """The folder must be new, be empty, or hold a site whose own files have not been edited."""
    refuse_unwritable(folder / LISTING)
    if (folder / LISTING).exists():
        _site_files(folder)
    elif not all(_DRAFT.fullmatch(each.name) for each in folder.glob("*")):
        raise InputError(
            f"{file_name(folder)} has other files in it, and no site of the tutor's;"
            " name a new or empty folder"
        )


def write_site(folder: Path, contents: Mapping[str, bytes]) -> None:
    """Files that somebody has added to the folder are left alone."""
    refuse_site(folder)
    before, ours = _entries(folder), _site_files(folder)
    for name in contents.keys() - ours:
        if os.path.lexists(folder / name):
            raise InputError(
                f"{file_name(folder / name)} {_FOREIGN}; move it, or write somewhere else"
            )
    after = {(_digest(content), name) for name, content in contents.items()}
    # Both editions are listed meanwhile, so that a run that is cut short can be run again.
    _write_listing(folder, before | after)
    _write_whole({folder / name: content for name, content in contents.items()})
    for name in ours - contents.keys():
        with _reported(folder / name):
            (folder / name).unlink()
        with suppress(OSError):  # a folder that is not yet empty
            for parent in Path(name).parents[:-1]:
                (folder / parent).rmdir()
    _write_listing(folder, after)


def _entries(folder: Path) -> set[tuple[str, str]]:
    listing = folder / LISTING
    text = listing.read_text("utf-8", "replace") if listing.exists() else ""
    return set(re.findall(r"^(\w{64})  (.+)$", text, re.MULTILINE))


def _write_listing(folder: Path, entries: set[tuple[str, str]]) -> None:
    lines = ["# format 1", *map("  ".join, sorted(entries)), ""]
    _write_whole({folder / LISTING: "\n".join(lines).encode()})


def _site_files(folder: Path) -> set[str]:
    """The listed files that are there. One that has been edited is refused."""
    entries = _entries(folder)
    found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    ours = {name for _, name in entries if name in found}
    for name in sorted(ours):
        path = found[name]
        is_plain = path.is_file() and not path.is_symlink()
        if not is_plain or (_digest(path.read_bytes()), name) not in entries:
            raise InputError(f"{file_name(path)} {_FOREIGN}; move it, or write somewhere else")
    return ours


def refuse_existing(file: Path, advice: str = "move it") -> None:
    if os.path.lexists(file):
        raise InputError(f"{file_name(file)} already exists; choose another --out, or {advice}")
    if not os.path.isdir(file.parent):
        raise InputError(
            f"cannot write {file_name(file)}: its folder does not exist; create it first"
        )
    refuse_unwritable(file)


def write_new(file: Path, content: bytes) -> None:
    _write_whole({file: content}, lambda: refuse_existing(file))


def amend(files: Iterable[Path], amended: Callable[[Path], bytes]) -> None:
    """Replace each file by what `amended` makes of it, unless somebody changes one meanwhile."""
    before = {file: file.read_bytes() for file in files}

    def refuse_changed() -> None:
        for file, content in before.items():
            refuse_unwritable(file)
            if file.read_bytes() != content:
                raise InputError(f"{file_name(file)} was edited meanwhile; run it again")

    _write_whole({file: amended(file) for file in before}, refuse_changed)


@contextmanager
def appending(log: Path, opening: bytes) -> Iterator[IO[bytes]]:
    """A log whose every line starts with `opening`. A last line that was cut short is dropped."""
    refuse_unwritable(log)
    with _reported(log), log.open("a+b") as file:
        file.seek(0)
        *lines, cut = file.read().split(b"\n")
        is_log = all(line.startswith(opening) for line in lines)
        if not is_log or not opening.startswith(cut[: len(opening)]):
            raise InputError(f"{file_name(log)} is not this command's log; name another file")
        file.truncate(file.tell() - len(cut))
        yield file


def refuse_unwritable(file: Path) -> None:
    name, real = file_name(file), Path(os.path.realpath(file))
    nearest = next((each for each in real.parents if os.path.lexists(each)), real.parent)
    if not os.path.isdir(nearest):
        raise InputError(f"{file_name(nearest)} is not a folder; write somewhere else")
    with _reported(file), suppress(FileNotFoundError):
        real.stat()  # the system itself objects to a name that is too long, or has a reserved sign
    if real.exists() and not real.is_file():
        raise InputError(f"cannot write {name}: it is not a plain file; name one")
    if not all(os.access(path, os.W_OK) for path in (real, nearest) if path.exists()):
        raise InputError(f"cannot write {name}: permission denied; choose another place")


def _write_whole(contents: Mapping[Path, bytes], guard: Callable[[], None] = lambda: None) -> None:
    """No file is replaced until every one's new contents are safely on the disk."""
    drafts: dict[Path, Path] = {}
    guard()
    try:
        for file, content in contents.items():
            with _reported(file):
                real = file.resolve()  # a link stays a link
                real.parent.mkdir(parents=True, exist_ok=True)
                mark = f".{_digest(os.fsencode(real.name))[:8]}"
                for left in real.parent.glob(f"{mark}????????.tmp"):  # by a run that was killed
                    left.unlink(missing_ok=True)
                draft = drafts[real] = real.with_name(f"{mark}{os.urandom(4).hex()}.tmp")
                with draft.open("xb") as stream:
                    stream.write(content)
                    stream.flush()
                    os.fsync(stream.fileno())
                with suppress(OSError):  # a new file, or a disk that keeps no permissions
                    shutil.copymode(real, draft)
        guard()  # the disk is slow, and another run may have been quicker
        for file, draft in drafts.items():
            with _reported(file):
                os.replace(draft, file)
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


@contextmanager
def _reported(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        # Windows replaces no file that is open.
        advice = "; close any program that has it open" * isinstance(error, PermissionError)
        raise InputError(f"cannot write {file_name(file)}: {cause}{advice}") from None


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()

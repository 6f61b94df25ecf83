"""Files, read whatever their encoding."""

import io
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from os import PathLike
from typing import IO, Final

from tutor.model.errors import InputError
from tutor.model.text.messages import quoted

MEGABYTE: Final = 1_000_000
# With more to choose from, a short file is misread: Windows-1250 makes Hélène into Hélčne.
_ENCODINGS: Final = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_STRAYS: Final = b"[\a\b\x1a\x1b]"  # such as DOS's end of file: one would make a short file binary
_NOT_TEXT: Final = {
    "officedocument": "a workbook or an Office document",
    "opendocument": "a workbook or an Office document",
    "pdf": "a PDF document",
    "zip": "compressed",
}


def file_name(source: str | PathLike[str]) -> str:
    """What a message calls the file."""
    return "standard input" if source == "-" else quoted(source, longest=200)


@contextmanager
def open_bytes(source: str | PathLike[str], *, megabytes: int) -> Iterator[IO[bytes]]:
    """A file, or standard input for `-`, that can be read again after `seek(0)`."""
    name, limit = file_name(source), megabytes * MEGABYTE
    with ExitStack() as stack:
        try:
            raw = sys.stdin.buffer if source == "-" else stack.enter_context(open(source, "rb"))
            if source == "-" or not raw.seekable():
                raw = _copy(raw, stack.enter_context(tempfile.TemporaryFile()), limit + 1)
            size = raw.seek(0, io.SEEK_END)
            raw.seek(0)
            raw.read(1)  # some files open, and only then refuse
            raw.seek(0)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            raise InputError(f"cannot read {name}: {cause.lower()}") from None
        if size > limit:
            raise InputError(f"{name} is over {megabytes} MB; split it into smaller files")
        yield raw


def as_text(raw: IO[bytes], name: str, wanted: str) -> IO[str]:
    """Every line ends in a line feed. `wanted` names the formats to save it in if it is no text."""
    import chardet  # slower to load than most answers are to find

    content = re.sub(_STRAYS, b" ", raw.read())
    raw.seek(0)
    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)
    if not found["encoding"]:
        kinds = (words for kind, words in _NOT_TEXT.items() if kind in str(found["mime_type"]))
        raise InputError(f"{name} is {next(kinds, 'not text')}; save it as {wanted}")
    return io.TextIOWrapper(raw, found["encoding"], "replace")


@contextmanager
def open_text(source: str | PathLike[str], *, megabytes: int, wanted: str) -> Iterator[IO[str]]:
    with (
        open_bytes(source, megabytes=megabytes) as raw,
        as_text(raw, file_name(source), wanted) as text,
    ):
        yield text


def _copy(stream: IO[bytes], copy: IO[bytes], most: int) -> IO[bytes]:
    while chunk := stream.read(min(most, MEGABYTE)):
        most -= copy.write(chunk)
    return copy

"""Files, read whatever their encoding."""

import codecs
import io
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from os import PathLike
from typing import IO, Final

from tutor.model.errors import InputError
from tutor.model.messages import quoted

MEGABYTE: Final = 1_000_000
_MARKS: Final = (  # UTF-32's little-endian mark starts with UTF-16's, so it comes first
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
_NOT_TEXT: Final = {
    b"PK\x03\x04": "a workbook or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel or Word document",
    b"%PDF": "a PDF document",
    b"\x1f\x8b": "compressed",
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
    start = raw.read(1024)
    raw.seek(0)
    kind = next((kind for mark, kind in _NOT_TEXT.items() if start.startswith(mark)), None)
    encoding = _encoding(start)
    if kind or "\0" in start.decode(encoding, "replace").rstrip("\0"):
        raise InputError(f"{name} is {kind or 'not text'}; save it as {wanted}")
    errors = "suit-tutor-windows" if encoding == "utf-8-sig" else "replace"
    return io.TextIOWrapper(raw, encoding, errors)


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


def _encoding(start: bytes) -> str:
    for marks, encoding in _MARKS:
        if start.startswith(marks):
            return encoding
    # Without its mark, UTF-16 shows by the zero beside each ASCII letter.
    if start[1::2].count(0) > len(start) / 4:
        return "utf-16-le"
    return "utf-16-be" if start[::2].count(0) > len(start) / 4 else "utf-8-sig"


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 are Windows-1252, which has all of Latin-1's letters.

    Deciding byte by byte also reads files that were pasted together from both.
    """
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("suit-tutor-windows", _as_windows)

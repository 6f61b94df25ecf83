"""Excel and LibreOffice workbooks, and what was typed into cells that they have converted."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import IO, Final, NamedTuple
from zipfile import BadZipFile, ZipFile, is_zipfile
from zlib import error as ZipFault

from tutor.model.errors import InputError
from tutor.system.files import MEGABYTE

# Columns that hold two numbers, each with the most that the second is likely to be.
_RANGES: Final = {"west_length": 13, "east_length": 13, "west_points": 10, "east_points": 10}
_PAIRS: Final = _RANGES | {"vacant": 13, "entries": 9, "ruffs": 9, "points": 65, "pending": 99}
_ERROR_CELL: Final = re.compile(rb'<(?:\w+:)?c [^<>]*\bt="e"|calcext:value-type="error"')
_AS_TEXT: Final = "format the column as text and retype it"


class Workbook(NamedTuple):
    """The rows of each visible sheet by its name, from row 1 and column A."""

    sheets: dict[str, list[list[object]]]
    has_errors: bool  # cells such as #NAME?, which the library reads as empty


def is_workbook(raw: IO[bytes]) -> bool:
    """By its first bytes, which other kinds of document share."""
    start = raw.read(4)
    raw.seek(0)
    return start in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_workbook(raw: IO[bytes], name: str, megabytes: int) -> Workbook:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        has_errors = any(map(_ERROR_CELL.search, _unpacked(raw, name, megabytes)))
        raw.seek(0)
        book = CalamineWorkbook.from_filelike(raw)
        shown = (s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible)
        rows = {s: book.get_sheet_by_name(s).to_python(skip_empty_area=False) for s in shown}
    except (CalamineError, BadZipFile, ZipFault, RuntimeError):
        raise InputError(
            f"{name} is no workbook, or is damaged or has a password;"
            " save the table as .xlsx, .ods or CSV"
        ) from None
    return Workbook({sheet: [[*row] for row in rows[sheet]] for sheet in rows}, has_errors)


def _unpacked(raw: IO[bytes], name: str, megabytes: int) -> Iterator[bytes]:
    if not is_zipfile(raw):
        return
    with ZipFile(raw) as archive:
        parts = [part for part in archive.infolist() if part.filename.endswith(".xml")]
        if sum(part.file_size for part in parts) > megabytes * MEGABYTE:
            raise InputError(f"{name} unpacks to over {megabytes} MB; split it into smaller files")
        yield from map(archive.read, parts)


def displayed(cell: object) -> str:
    """Much as the spreadsheet shows it."""
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    if isinstance(cell, time):
        cell = timedelta(hours=cell.hour, minutes=cell.minute)
    if isinstance(cell, timedelta):
        return "{}:{:02}".format(*divmod(round(cell.total_seconds() / 60), 60))
    return str(cell)


def as_typed(column: str, cell: object) -> str:
    """What must have been typed to get this cell. If that is in doubt, it is refused."""
    text, name = displayed(cell), column.replace("_", " ")
    if isinstance(cell, date):
        # 1-3 is a day and a month in either order, but 2-13 may have become February 2013.
        if column in _RANGES and (cell.year, cell.day) != (2013, 1):
            return "{}-{}".format(*sorted((cell.day, cell.month)))
        if column in _PAIRS and cell.day == cell.month and cell.year > 2013:
            return f"{cell.day},{cell.month}"
        raise InputError(f"the spreadsheet has made {name} the date {text}; {_AS_TEXT}")
    if isinstance(cell, float) and column in _PAIRS and "." in text:
        first, second = text.split(".")
        if len(second) == 1 and 10 * int(second) <= _PAIRS[column]:
            start = f"{first} to" if column in _RANGES else first
            raise InputError(
                f"the spreadsheet has made {name} the number {text}, and may have lost a zero;"
                f' write "{start} {second}0" or "{start} {second}"'
            )
        return f"{first},{second}"
    if isinstance(cell, int | float) and column == "percent" and 0 < cell <= 1:
        raise InputError(
            f"percent is the number {text}, which may stand for {100 * cell:.12g}%; {_AS_TEXT}"
        )
    return text

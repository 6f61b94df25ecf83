"""Excel and LibreOffice workbooks, row by row, so that a cell far from the rest costs no memory."""

import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from typing import IO, Any, Final
from zipfile import ZipFile

from tutor.model.errors import InputError
from tutor.reading.cells import Merged, Uncalculated
from tutor.system.files import MEGABYTE

Rows = Iterator[tuple[int, Sequence[object]]]  # by the number beside each, from column A
_Sheets = dict[str, Callable[[], Rows]]

_ZIP: Final = b"PK\x03\x04"
_OLD_OFFICE: Final = b"\xd0\xcf\x11\xe0"  # also what a password wraps a workbook in
_SAVE: Final = "save the table as .xlsx, .ods or CSV"
_MERGE: Final = re.compile(rb'mergeCell ref="([A-Z]+)([0-9]+):[A-Z]+([0-9]+)"')
_MOST_CELLS: Final = 10_000_000  # in a sheet, with the empty ones before a filled one
_MOST_KEPT: Final = 30  # megabytes of shared text and styles, which are read whole


def is_workbook(raw: IO[bytes]) -> bool:
    """By its first bytes, which other kinds of document share."""
    start = raw.read(4)
    raw.seek(0)
    return start in (_ZIP, _OLD_OFFICE)


@contextmanager
def open_workbook(raw: IO[bytes], name: str, megabytes: int) -> Iterator[_Sheets]:
    """A way to read each visible sheet, by its name."""
    if raw.read(4) == _OLD_OFFICE:
        raise InputError(f"{name} is an old .xls workbook, or has a password; {_SAVE}")
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # of what it would lose in saving
        with _refusing_damage(name):
            archive = ZipFile(raw)
            _refuse_bulk(archive, name, megabytes)
            if "content.xml" in archive.namelist():
                from tutor.reading.ods import ods_sheets

                sheets = ods_sheets(archive)
            else:
                sheets = _excel_sheets(raw, archive)
        yield {sheet: partial(_filled, rows, name, megabytes) for sheet, rows in sheets.items()}


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception:  # openpyxl has no error of its own, and raises whatever befalls it
        raise InputError(f"{name} is no workbook, or is damaged; {_SAVE}") from None


def _refuse_bulk(archive: ZipFile, name: str, megabytes: int) -> None:
    parts = [part for part in archive.infolist() if part.filename.endswith((".xml", ".rels"))]
    kept = [part for part in parts if not re.search("sheets/|content|Chain", part.filename)]
    for some, most in (parts, megabytes), (kept, _MOST_KEPT):
        if sum(part.file_size for part in some) > most * MEGABYTE:
            raise InputError(f"{name} unpacks to over {most} MB; split it, or save it as CSV")


def _filled(rows: Callable[[], Rows], name: str, megabytes: int) -> Rows:
    """A small workbook can stand for a huge table, so its size is counted as it is read."""
    cells = letters = 0
    with _refusing_damage(name):
        for number, row in _carried_down(rows()):
            cells += len(row) or 1
            letters += sum(len(cell) for cell in row if isinstance(cell, str)) if row else 0
            if cells > _MOST_CELLS:
                raise InputError(
                    f"{name} has a sheet of over {_MOST_CELLS:,} cells;"
                    " delete the columns to the right of the table, or split it"
                )
            if letters > megabytes * MEGABYTE:
                raise InputError(
                    f"{name} has over {megabytes} MB of text in its cells;"
                    " shorten the notes, or split it into smaller files"
                )
            if row and row.count("") < len(row):
                yield number, row


def _carried_down(rows: Rows) -> Rows:
    """A merged cell gives its value to its first row, and stands for itself in the others."""
    above: dict[int, tuple[int, Merged]] = {}
    for number, row in rows:
        if row and (above or Merged in map(type, row)):
            above = {place: each for place, each in above.items() if number < each[0]}
            row = [*row] + [""] * (max(above, default=0) + 1 - len(row))
            for place, cell in enumerate(row):
                if isinstance(cell, Merged):
                    row[place], above[place] = cell.value, (number + cell.rows, cell)
                elif place in above:
                    row[place] = above[place][1]
        yield number, row


def _excel_sheets(raw: IO[bytes], archive: ZipFile) -> _Sheets:
    from openpyxl import load_workbook
    from openpyxl.utils import column_index_from_string

    # It shows either the formulas or their values. Most tables have none, and are read once.
    book = cache(partial(load_workbook, raw, read_only=True, keep_links=False))
    # A program that cannot calculate stores 0 for each formula, and asks for a calculation.
    is_stale = re.search(b'fullCalcOnLoad="(1|true)"', archive.read("xl/workbook.xml"))

    def cells(sheet: str, data_only: bool) -> Iterator[tuple[int, Any]]:
        table = book(data_only=data_only)[sheet]
        table.reset_dimensions()  # the size that a sheet claims may be wrong either way
        yield from enumerate(table.iter_rows(), start=1)

    def value(cell: Any, stored: Any) -> object:
        if stored.value is None and stored.data_type == "e":
            return "#N/A"
        is_missing = stored.value is None and stored.data_type != "str"
        if cell.data_type == "f" and (is_missing or (is_stale and not stored.value)):
            return Uncalculated(getattr(cell.value, "text", cell.value))
        return "" if stored.value is None else stored.value

    @cache
    def merges(sheet: str) -> dict[int, dict[int, int]]:
        """How many rows each spans, by row and place. Row by row, openpyxl does not tell."""
        found: dict[int, dict[int, int]] = defaultdict(dict)
        with archive.open(book(data_only=False)[sheet]._worksheet_path) as part:
            text = b""
            while more := part.read(MEGABYTE):
                for column, top, bottom in _MERGE.findall(text := text[-100:] + more):
                    place = column_index_from_string(column.decode()) - 1
                    found[int(top)][place] = int(bottom) - int(top) + 1
        return found

    def rows(sheet: str) -> Rows:
        values = cells(sheet, data_only=True)
        for number, row in cells(sheet, data_only=False):
            stored = row
            if any(cell.data_type == "f" for cell in row):
                stored = next(each for place, each in values if place == number)
            record = [*map(value, row, stored)]
            for place, span in merges(sheet).get(number, {}).items():
                if place < len(record):
                    record[place] = Merged(record[place], span)
            yield number, record

    shown = (each for each in book(data_only=False).worksheets if each.sheet_state == "visible")
    return {sheet.title: partial(rows, sheet.title) for sheet in shown}

"""Tables of problems: workbooks, and CSV or TSV as spreadsheets really save them."""

import csv
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from os import PathLike
from typing import IO, Final, NamedTuple

from tutor.model.errors import InputError
from tutor.model.text.messages import meant, quoted
from tutor.model.text.prose import listed
from tutor.reading.captions import WORD_COLUMNS
from tutor.reading.cells import Merged, as_saved, as_typed, displayed, fault_in
from tutor.reading.workbook import Rows, is_workbook, open_workbook
from tutor.system.files import as_text, file_name, open_bytes

MOST_ROWS: Final = 200_000
MOST_MEGABYTES: Final = 200
_TITLE_ROWS: Final = 100  # how far down the headings are looked for
_DELIMITERS: Final = ",;\t|"
_OWN_COLUMNS: Final = re.compile(r"(want|source|note|comment|id|name|title)s?(_.*)?")


@dataclass(frozen=True)
class SheetRow:
    """`number` is the one a spreadsheet shows beside the row."""

    number: int
    cells: Mapping[str, str]
    fault: str = ""

    def fields(self) -> dict[str, str]:
        """The filled cells of the known columns. A damaged row is refused here, in its turn."""
        if self.fault:
            raise InputError(self.fault)
        return dict(self.cells)


class _StrayQuote(InputError):
    pass


class _Grid(NamedTuple):
    """One way to find rows in a file: a workbook's sheet, or text split at a delimiter."""

    rows: Callable[[], Rows]
    sheet: str = ""
    delimiter: str = ""


class _Headings(NamedTuple):
    grid: _Grid
    row: int
    cells: Sequence[object]
    is_complete: bool
    known: int


class Sheet:
    """The rows of an open file. Text is read afresh each time, so that none is kept in memory."""

    def __init__(
        self,
        grids: Iterable[_Grid],
        name: str,
        columns: Collection[str],
        required: Collection[str],
        instead: str,
    ) -> None:
        headed = (_find_headings(grid, columns, required, instead) for grid in grids)
        found = [*filter(None, headed)]
        if not found:
            raise InputError(
                f"{name} has no row of headings; start it with the line"
                f" {quoted(','.join(required))}"
            )
        # Of a workbook's tables the first is read, and of delimiters the one that fits best.
        tables = [each for each in found if each.grid.sheet and each.is_complete]
        best = tables[0] if tables else max(found, key=lambda each: (each.is_complete, each.known))
        self._name, self._grid = name, best.grid
        self._heading_row, self._headings = best.row, [*map(displayed, best.cells)]
        if fault := next(filter(None, map(fault_in, best.cells)), ""):
            raise InputError(f"{name}, row {best.row}: a heading {fault}")
        self.warnings = [
            f"ignoring the sheet {quoted(each.grid.sheet)}; only {quoted(best.grid.sheet)} is read"
            for each in tables[1:]
        ]
        self._keys = [_key(heading) for heading in self._headings]
        self._known = {place: key for place, key in enumerate(self._keys) if key in columns}
        self.ignored = self._check_headings(columns, () if best.is_complete else required)
        """Headings that are neither known nor plainly the author's own, such as `notes`."""
        self._length = sum(1 for _ in islice(self._records_of_problems(), MOST_ROWS + 1))
        if self._length > MOST_ROWS:
            raise InputError(f"{name} has over {MOST_ROWS:,} rows; split it into smaller files")
        if not self._length:
            raise InputError(f"{name} has headings but no rows; add a problem under them")

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[SheetRow]:
        for number, record in self._records_of_problems():
            try:
                row = SheetRow(number, self._cells(record))
            except InputError as fault:
                row = SheetRow(number, {}, str(fault))
            yield row

    def _cells(self, record: Sequence[object]) -> dict[str, str]:
        delimiter = self._grid.delimiter
        # In a workbook a cell cannot spill into the next, so this one is a remark in the margin.
        if delimiter and any(map(_cell, record[len(self._keys) :])):
            raise InputError(
                f"there are more cells than the {len(self._keys)} headings;"
                f" put quotes round a cell that contains {quoted(delimiter)}"
            )
        return {
            key: cell
            for place, key in self._known.items()
            if place < len(record) and (cell := _read(key, record[place], delimiter))
        }

    def _records_of_problems(self) -> Iterator[tuple[int, Sequence[object]]]:
        first = min(self._known)
        # A teacher's words alone, such as "Part 2", are no problem.
        asking = [place for place, key in self._known.items() if key not in WORD_COLUMNS]
        for number, record in self._grid.rows():
            if number <= self._heading_row:
                continue
            if not any(_cell(record[place]) for place in asking if place < len(record)):
                continue
            # Tables pasted together repeat their headings.
            repeated = [*record[first : first + 1]] == self._headings[first : first + 1]
            if not (repeated and [*map(_key, record)] == self._keys):
                yield number, record

    def _check_headings(self, columns: Collection[str], required: Collection[str]) -> Sequence[str]:
        where = f"{self._name}, row {self._heading_row}"
        absent = [each for each in columns if each not in (*self._keys, *WORD_COLUMNS[1:])]
        ignored = []
        for heading, key in zip(self._headings, self._keys, strict=True):
            if key in columns:
                if self._keys.count(key) > 1:
                    raise InputError(f"{where}: two columns are headed {quoted(key)}; keep one")
            elif key and not _OWN_COLUMNS.fullmatch(key):
                if column := meant(key, absent):
                    raise InputError(
                        f"{where}: the column {quoted(heading)} looks like {quoted(column)};"
                        " correct it, or start its name with note_ to have it ignored"
                    )
                ignored.append(heading.strip())
        if lacking := [quoted(column) for column in required if column in absent]:
            raise InputError(f"{where}: no column is headed {listed(lacking, 'or')}; add it")
        return tuple(ignored)


@contextmanager
def open_table(
    source: str | PathLike[str],
    columns: Collection[str],
    required: Collection[str],
    instead: str = "",
) -> Iterator[Sheet]:
    """A table from a file, or from standard input for `-`. `columns` includes the required ones.

    Whatever is wrong with the file as a whole is refused before any row is handed out. A table with
    the column `instead` needs none of those required.
    """
    name = file_name(source)
    with open_bytes(source, megabytes=MOST_MEGABYTES) as raw:
        if is_workbook(raw):
            with open_workbook(raw, name, MOST_MEGABYTES) as sheets:
                yield Sheet(map(_Grid, sheets.values(), sheets), name, columns, required, instead)
            return
        with as_text(raw, name, ".xlsx, .ods or CSV") as text:
            delimiters = _declared_delimiter(text.readline(100)) or _DELIMITERS
            grids = [_Grid(partial(_split, text, name, each), "", each) for each in delimiters]
            yield Sheet(grids, name, columns, required, instead)


def _find_headings(
    grid: _Grid, columns: Collection[str], required: Collection[str], instead: str
) -> _Headings | None:
    """The first row with all the required headings; failing that, the nearest to it."""
    best = None
    with suppress(_StrayQuote):  # quotes are often out of place under a wrong delimiter
        for number, record in islice(grid.rows(), _TITLE_ROWS):
            known = {_key(cell) for cell in record}.intersection(columns)
            complete = known.issuperset(required) or instead in known
            if known and (complete or best is None or len(known) > best.known):
                best = _Headings(grid, number, record, complete, len(known))
            if known and complete:
                break
    return best


def _split(text: IO[str], name: str, delimiter: str) -> Rows:
    text.seek(0)
    if not _declared_delimiter(text.readline(100)):
        text.seek(0)
    # Strict, because a quote left open would silently swallow the rows after it.
    reader = partial(csv.reader, delimiter=delimiter, skipinitialspace=True, strict=True)
    for number, line in enumerate(text, start=1):
        try:
            yield number, next(reader(chain([_with_quotations_kept(line, delimiter)], text)))
        except csv.Error:
            raise _StrayQuote(
                f"{name}, row {number}: a cell has a stray quotation mark or is far too"
                " long; mend it, or save the table again from a spreadsheet"
            ) from None


def _with_quotations_kept(line: str, delimiter: str) -> str:
    """A cell typed as `"Eight ever" they say` is no quoted cell, but opens with a quotation."""
    if '"' not in line:
        return line
    end = re.escape(delimiter)
    quotation = rf'"[^"{end}]*"(?!") *[^\s{end}][^{end}\n]*'
    cell = rf'(?:^|(?<={end})) *(?:({quotation})|"(?:[^"]|"")*+(?:"|$))'
    return re.sub(
        cell, lambda found: '"' + found[1].replace('"', '""') + '"' if found[1] else found[0], line
    )


def _declared_delimiter(line: str) -> str:
    """Excel's `sep=;`, which it does not show as a row."""
    match = re.fullmatch(r'"?sep=([^\w"\n])"?[,;\s]*', line, re.IGNORECASE)
    return match[1] if match else ""


def _key(heading: object) -> str:
    """`West Length`, `--west-length` and `westLength` are all `west_length`."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", displayed(heading)).lower()
    return re.sub(r"[\W_]+", "_", words).strip("_")


def _read(column: str, cell: object, delimiter: str) -> str:
    cell = cell.value if isinstance(cell, Merged) else cell
    if column not in WORD_COLUMNS:
        if fault := fault_in(cell):
            raise InputError(f"{column.replace('_', ' ')} {fault}")
        if not isinstance(cell, str):
            return as_typed(column, cell)
        # A spreadsheet has converted no text cell of a workbook, and none with a guard.
        text = _cell(cell)
        return as_saved(column, text, delimiter) if delimiter and text == cell.strip() else text
    # In words an apostrophe opens a quotation, unless it guards what would be a formula.
    text = displayed(cell).strip()
    return text if re.match("'[^-+=@]", text) else _cell(text)


def _cell(cell: object) -> str:
    """A cell without the guards that keep a spreadsheet from reading it as a formula or date."""
    text = displayed(cell).strip().strip("\ufeff\u200b\x1a\0")
    if text.startswith('="') and text.endswith('"'):
        return text[2:-1].strip()
    if text.startswith("'"):
        return text[1:].removesuffix("'").strip()
    return text

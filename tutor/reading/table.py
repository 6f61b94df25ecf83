"""Tables of problems, in CSV or TSV as spreadsheets really save them."""

import csv
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from os import PathLike
from typing import IO, Final

from tutor.model.errors import InputError
from tutor.model.messages import meant, quoted
from tutor.model.prose import listed
from tutor.system.files import file_name, open_text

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


class Sheet:
    """The rows of an open file, read afresh each time so that none is kept in memory."""

    def __init__(
        self, text: IO[str], name: str, columns: Collection[str], required: Collection[str]
    ) -> None:
        self._text, self._name = text, name
        self._delimiter, self._heading_row, self._headings = self._find_headings(columns, required)
        self._keys = [_key(heading) for heading in self._headings]
        self._known = {place: key for place, key in enumerate(self._keys) if key in columns}
        self.ignored = self._check_headings(columns, required)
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
            cells = {
                key: cell
                for place, key in self._known.items()
                if place < len(record) and (cell := _cell(record[place]))
            }
            yield SheetRow(number, cells, self._fault(record, cells))

    def _fault(self, record: list[str], cells: Mapping[str, str]) -> str:
        if any(map(_cell, record[len(self._keys) :])):
            return (
                f"there are more cells than the {len(self._keys)} headings;"
                f" put quotes round a cell that contains {quoted(self._delimiter)}"
            )
        # Semicolons mean decimal commas, and to such a spreadsheet 7,10 is the number 7,1.
        if self._delimiter == ";" and (match := re.fullmatch(r"(\d+),1", cells.get("vacant", ""))):
            return (
                f"vacant {quoted(match[0])} may have lost a zero in a spreadsheet;"
                f' write "{match[1]} 10" or "{match[1]} 1"'
            )
        return ""

    def _records_of_problems(self) -> Iterator[tuple[int, list[str]]]:
        first = min(self._known)
        for number, record in self._records(self._delimiter):
            if number <= self._heading_row:
                continue
            if not any(_cell(record[place]) for place in self._known if place < len(record)):
                continue
            # Tables pasted together repeat their headings.
            repeated = record[first : first + 1] == self._headings[first : first + 1]
            if not (repeated and [*map(_key, record)] == self._keys):
                yield number, record

    def _records(self, delimiter: str) -> Iterator[tuple[int, list[str]]]:
        self._text.seek(0)
        if not _declared_delimiter(self._text.readline(100)):
            self._text.seek(0)
        # Strict, because a quote left open would silently swallow the rows after it.
        reader = csv.reader(self._text, delimiter=delimiter, skipinitialspace=True, strict=True)
        number = 0
        try:
            for number, record in enumerate(reader, start=1):
                yield number, record
        except csv.Error:
            raise InputError(
                f"{self._name}, row {number + 1}: a cell has a stray quotation mark or is far too"
                " long; mend it, or save the table again from a spreadsheet"
            ) from None

    def _find_headings(
        self, columns: Collection[str], required: Collection[str]
    ) -> tuple[str, int, list[str]]:
        """The first row with all the required headings; failing that, the nearest to it."""
        best, most = None, 0
        for delimiter in _declared_delimiter(self._text.readline(100)) or _DELIMITERS:
            with suppress(InputError):  # quotes are often out of place under a wrong delimiter
                for number, record in islice(self._records(delimiter), _TITLE_ROWS):
                    known = {_key(cell) for cell in record}.intersection(columns)
                    complete = known.issuperset(required)
                    if (score := len(known) + complete * len(columns)) > most:
                        best, most = (delimiter, number, record), score
                    if known and complete:
                        break
        if best is None:
            raise InputError(
                f"{self._name} has no row of headings; start it with the line"
                f" {quoted(','.join(required))}"
            )
        return best

    def _check_headings(self, columns: Collection[str], required: Collection[str]) -> Sequence[str]:
        where = f"{self._name}, row {self._heading_row}"
        absent = [column for column in columns if column not in self._keys]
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
    source: str | PathLike[str], columns: Collection[str], required: Collection[str]
) -> Iterator[Sheet]:
    """A table from a file, or from standard input for `-`. `columns` includes the required ones.

    Whatever is wrong with the file as a whole is refused before any row is handed out.
    """
    with open_text(source, megabytes=MOST_MEGABYTES, wanted="CSV") as text:
        yield Sheet(text, file_name(source), columns, required)


def _declared_delimiter(line: str) -> str:
    """Excel's `sep=;`, which it does not show as a row."""
    match = re.fullmatch(r'"?sep=([^\w"\n])"?[,;\s]*', line, re.IGNORECASE)
    return match[1] if match else ""


def _key(heading: str) -> str:
    """`West Length`, `--west-length` and `westLength` are all `west_length`."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).lower()
    return re.sub(r"[\W_]+", "_", words).strip("_")


def _cell(text: str) -> str:
    """A cell without the guards that keep a spreadsheet from reading it as a formula or date."""
    text = text.strip().strip("\ufeff\u200b\x1a\0")
    if text.startswith('="') and text.endswith('"'):
        return text[2:-1].strip()
    if text.startswith("'"):
        return text[1:].removesuffix("'").strip()
    return text

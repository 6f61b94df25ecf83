"""What was typed into a cell that a spreadsheet has converted. A doubtful one is refused."""

import re
from datetime import date, datetime, time, timedelta
from typing import Final, NamedTuple

from tutor.model.errors import InputError
from tutor.model.text.messages import quoted

# Columns that hold two numbers, each with the most that the second is likely to be.
_RANGES: Final = {"west_length": 13, "east_length": 13, "west_points": 10, "east_points": 10}
_PAIRS: Final = _RANGES | {"vacant": 13, "entries": 9, "ruffs": 9, "points": 65, "pending": 99}
_MOST_POINTS: Final = 40  # that anybody would type as the top of a range
# #NAME?, #REF!, #N/A, their translations such as #BEZUG!, and LibreOffice's Err:502.
_ERROR: Final = re.compile(r"#[^\sa-z]{2,20}[!?]|#N/?[ABDV]|Err:[0-9]{3}")
_AS_TEXT: Final = "format the column as text and retype it"


class Uncalculated(str):
    """A formula for which the workbook stores no value."""


class Merged(NamedTuple):
    """A cell that is merged down so many `rows`."""

    value: object
    rows: int


def fault_in(cell: object) -> str:
    """What is wrong with a cell that holds no value, as a sentence without its subject."""
    if isinstance(cell, Uncalculated):
        return (
            f"is the formula {quoted(cell)}, which has no stored value;"
            " recalculate the workbook in a spreadsheet and save it, or type the value"
        )
    if isinstance(cell, str) and _ERROR.fullmatch(cell):
        return f"shows the error {quoted(cell)}; {_AS_TEXT}"
    return ""


def displayed(cell: object) -> str:
    """Much as the spreadsheet shows it."""
    if isinstance(cell, Merged):  # its value stands in a row above
        return ""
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
    """From a workbook's number, date or time."""
    text = displayed(cell)
    if isinstance(cell, date):
        # 1-3 is a day and a month in either order, but 2-13 may have become 1 February 2013.
        most = _MOST_POINTS if column.endswith("_points") else _PAIRS.get(column, 0)
        if cell.day > 1 or cell.year % 100 > most:
            if column in _RANGES:
                return "{}-{}".format(*sorted((cell.day, cell.month)))
            if column in _PAIRS and cell.day == cell.month:
                return f"{cell.day},{cell.month}"
        raise _made(column, f"the date {text}; {_AS_TEXT}")
    if isinstance(cell, float) and column in _PAIRS:
        _refuse_lost_zero(column, text)
        return text.replace(".", ",")
    if isinstance(cell, int | float) and column == "percent" and 0 < cell <= 1:
        raise InputError(
            f"percent is the number {text}, which may stand for {100 * cell:.12g}%; {_AS_TEXT}"
        )
    return text


def as_saved(column: str, text: str, delimiter: str) -> str:
    """From CSV, where only the spelling shows what a spreadsheet did."""
    if column in _PAIRS:
        if delimiter != ",":  # then the comma may be the decimal mark
            _refuse_lost_zero(column, text)
        if re.fullmatch(r"0[1-9][-/][0-9]{1,2}|[0-9]{1,2}[-/]0[1-9]", text):  # nobody types 07
            raise _made(column, f"the date {text}; {_AS_TEXT}")
    return text


def _refuse_lost_zero(column: str, text: str) -> None:
    number = re.fullmatch(r"([0-9]+)[.,]([1-9])", text)
    if number and 10 * int(number[2]) <= _PAIRS[column]:
        start = f"{number[1]} to" if column in _RANGES else number[1]
        raise _made(
            column,
            f"the number {text} out of {number[1]},{number[2]}0;"
            f' write "{start} {number[2]}0" or "{start} {number[2]}"',
        )


def _made(column: str, what: str) -> InputError:
    return InputError(f"a spreadsheet may have made {column.replace('_', ' ')} {what}")

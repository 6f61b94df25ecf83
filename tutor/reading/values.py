"""Numbers, pairs and choices, whether typed, saved by a spreadsheet or passed from Python."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from typing import Final, TypeVar

from tutor.model.errors import InputError
from tutor.model.text.mentions import Mentioning
from tutor.model.text.messages import quoted
from tutor.model.text.prose import listed

Meaning = TypeVar("Meaning")

_TIDY: Final = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("\u200b\u200e\u200f\ufeff\ufe0e\ufe0f", "")
)
_DATE: Final = re.compile(
    r"\d{1,4}([-/.])\d{1,2}\1\d{2,4}([ T][\d:]+)?"  # 2025-01-03, 1/3/25
    r"|\d{1,2}[-. ]+[^\W\d]{3,9}\.?([- ]\d{2,4})?"  # 3-Jan, 01. Mrz
    r"|[^\W\d]{3,4}[-. ]+\d{1,2}"  # Jan-03
)
_RANGE: Final = re.compile(r"(\d+)(?: ?(-|\.\.|to|,|\+) ?(\d+)?)?")
# Spreadsheets translate TRUE and FALSE, here into the languages of the honour letters.
_YES: Final = "true yes y 1 x vul vulnerable vrai wahr waar prawda sant oui ja tak"
_NO: Final = "false no n 0 - nv faux falsch onwaar fałsz falskt non nein nee nie nej"
_TRUTH: Final = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def filled_in(fields: Mapping[str, object]) -> dict[str, object]:
    return {
        name: value
        for name, value in fields.items()
        if not is_blank(value) and value is not False and value not in ((), [])
    }


def items(value: object) -> Sequence[object]:
    return value if isinstance(value, list | tuple) else [value]


def tidy(value: object) -> str:
    """Text with one kind of dash and of space, and without the `.0` a number column adds."""
    text = str(value)
    if text.isascii() and text.isalnum():  # nearly all of a library's many values
        return text
    text = " ".join(unicodedata.normalize("NFKC", text).translate(_TIDY).split())
    return re.sub(r"^(\d+)\.0+$", r"\1", text.strip("'").strip())


class Refusal(InputError):
    """Bad input that is the fault of one field, which a form can mark."""

    field = ""


def marking(field: str, message: str) -> InputError:
    error = Refusal(message)
    error.field = field
    return error


def refusal(name: str, value: object, advice: str) -> InputError:
    """`vacant "7": write ...`, and the likely cause if a spreadsheet has made a date of it."""
    if _DATE.fullmatch(tidy(value)):
        cause = " (if a spreadsheet made this a date, format the column as text and retype it)"
        advice = Mentioning(advice, cause)
    error = Refusal(Mentioning(f"{name} {quoted(value)}: ", advice))
    error.field = name.lower().replace(" ", "_")
    return error


def whole(value: object) -> int | None:
    """The whole number that `value` spells, if it does."""
    match = re.fullmatch(r"([-+]?[0-9]{1,9})(?:[.,]0+)?", tidy(value))
    return int(match[1]) if match else None


def halves(value: object) -> tuple[object, object] | None:
    """The two parts of `7,10`, `7 10`, `7-10`, `-,1` or a Python pair."""
    if isinstance(value, Sequence) and not isinstance(value, str | bytes):
        parts: Sequence[object] = value
    else:
        text = tidy(value).strip("()[] ")
        parts = re.split(r" ?[,;:/] ?| and |(?<=\d) ?- ?(?=\d)| ", text)
    return (parts[0], parts[1]) if len(parts) == 2 else None


def read_range(name: str, value: object, what: str, limit: int) -> tuple[int, int]:
    ends: tuple[object, object] | None = None
    if isinstance(value, list | tuple) and (pair := halves(value)):
        ends = 0 if pair[0] is None else pair[0], limit if pair[1] is None else pair[1]
    elif match := _RANGE.fullmatch(tidy(value).lower()):
        first, joint, last = match.groups()
        ends = first, last or (limit if joint else first)
    least, most = map(whole, ends or (None, None))
    if least is None or most is None or not (0 <= least <= limit and 0 <= most <= limit):
        advice = f"give the least and the most {what}, from 0 to {limit}"
        raise refusal(name, value, f'{advice}, as in 1-3, "1 to 3", 2 or 2+')
    if least > most:
        raise refusal(name, value, f"the least comes first, as in {most}-{least}")
    return least, most


def read_choice(name: str, value: object, choices: Mapping[str, Meaning], advice: str) -> Meaning:
    """The choice whose lower-case spelling `value` is."""
    word = tidy(value).lower()
    if word not in choices:
        raise refusal(name, value, advice)
    return choices[word]


def read_one_of(name: str, value: object, words: Collection[str]) -> str:
    advice = f"choose {listed([*words], 'or')}"
    return read_choice(name, value, {word: word for word in words}, advice)


def read_flag(name: str, value: object) -> bool:
    return read_choice(name, value, _TRUTH, "write yes or no")


def read_time_limit(value: object) -> float | None:
    """Seconds, or None for no limit."""
    if is_blank(value):
        return None
    match = re.fullmatch(r"([0-9]*[.,]?[0-9]+(?:e[-+]?[0-9]{1,2})?) ?s?", tidy(value).lower())
    if not match or not (seconds := float(match[1].replace(",", "."))):
        raise refusal("time limit", value, "give a number of seconds above 0, such as 5 or 0.5")
    return seconds

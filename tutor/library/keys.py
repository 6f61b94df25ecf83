"""The keys of a TOML table and their values, each refused with the key to blame."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from typing import Any

from tutor.model.errors import InputError
from tutor.model.text.messages import quoted, suggestion
from tutor.model.text.prose import listed
from tutor.reading.values import refusal, tidy


class KeyFault(InputError):
    """`key` lets the reader find the line."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


@contextmanager
def blaming(key: str) -> Iterator[None]:
    try:
        yield
    except KeyFault:
        raise
    except InputError as error:
        raise KeyFault(key, str(error)) from None


def plain_key(key: str) -> str:
    """`West-Length` is `west_length`."""
    return key.strip().lower().replace("-", "_").replace(" ", "_")


def plain_keys(table: Mapping[str, Any]) -> dict[str, Any]:
    plain: dict[str, Any] = {}
    for key, value in table.items():
        if plain_key(key) in plain:
            raise KeyFault(key, f"the key {quoted(key)} is given in two spellings; keep one")
        plain[plain_key(key)] = value
    return plain


def refuse_unknown(table: Collection[str], known: Collection[str]) -> None:
    for key in table:
        if key not in known:
            advice = suggestion(key, known) or f"use {listed([*known], 'or')}"
            raise KeyFault(key, f"unknown key {quoted(key)}; {advice}")


def text_of(table: Mapping[str, Any], key: str) -> str:
    value = table.get(key, "")
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise KeyFault(key, f"{key} must be text; write it in quotes")
    return str(value).strip()


def texts_of(table: Mapping[str, Any], key: str) -> tuple[str, ...]:
    value = table.get(key, [])
    values = [value] if isinstance(value, str) else value
    if not isinstance(values, list) or not all(isinstance(each, str) for each in values):
        raise KeyFault(key, f'{key} must be a list of texts; write {key} = ["...", "..."]')
    return tuple(dict.fromkeys(each.strip() for each in values))


def exact(key: str, value: object, least: int, most: int) -> Fraction:
    """A fraction, or a decimal taken at its word."""
    text = tidy(value).replace(" ", "")
    if re.fullmatch(r"[-+]?[0-9]{1,99}(/0*[1-9][0-9]{0,99}|\.[0-9]{1,99})?", text) and (
        least <= (number := Fraction(text)) <= most
    ):
        return number
    advice = f'give an exact fraction from {least} to {most} in quotes, such as "1/2"'
    raise KeyFault(key, str(refusal(key, value, advice)))


def digits(key: str, value: object, most: int) -> str:
    """A printed figure. Its last zeros are kept, since they say how precise it is."""
    text = str(value) if isinstance(value, str | int | Decimal) else ""
    text = unicodedata.normalize("NFKC", text).strip()
    match = re.fullmatch(r"([0-9]{0,3})(?:[.,]([0-9]{1,20}))?\s*%?", text)
    if match and (match[1] or match[2]):
        figure = str(int(match[1] or 0)) + (f".{match[2]}" if match[2] else "")
        if Fraction(figure) <= most:
            return figure
    advice = f'give the number as printed, from 0 to {most}, such as "3.50"'
    raise KeyFault(key, str(refusal(key, value, advice)))

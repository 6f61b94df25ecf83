"""LibreOffice's sheets. The libraries for them read errors as empty, or hold every cell at once."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import Final
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from tutor.reading.cells import Merged, Uncalculated

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_SPACES: Final = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
_HIDING: Final = f"*[@{_TABLE}display='false']"
_WIDEST: Final = 16_384  # columns in a sheet

_Numbered = Iterator[tuple[int, Sequence[object]]]


def ods_sheets(archive: ZipFile) -> dict[str, Callable[[], _Numbered]]:
    names = dict.fromkeys(name for name, _ in _row_elements(archive))
    return {name: partial(_rows, archive, name) for name in names}


def _row_elements(archive: ZipFile) -> Iterator[tuple[str, Element]]:
    """Each row of a visible sheet, with the sheet's name. It is gone when the next is asked for."""
    hidden, sheet = set(), None
    with archive.open("content.xml") as content:
        for event, element in iterparse(content, ("start", "end")):
            if event == "start":
                if element.tag == f"{_TABLE}table":
                    is_shown = element.get(f"{_TABLE}style-name") not in hidden
                    sheet = element.get(f"{_TABLE}name", "table") if is_shown else None
            elif element.tag == f"{_TABLE}table-row":
                yield from [(sheet, element)] if sheet else []
                element.clear()
            elif element.tag == f"{_STYLE}style" and element.find(_HIDING) is not None:
                hidden.add(element.get(f"{_STYLE}name"))


def _rows(archive: ZipFile, sheet: str) -> _Numbered:
    first = 1
    for name, element in _row_elements(archive):
        if name != sheet:
            continue
        row: list[object] = []
        width = 0
        for cell in element:
            start = width
            width = min(width + int(cell.get(f"{_TABLE}number-columns-repeated", 1)), _WIDEST)
            if (value := _value(cell)) != "":
                rows = int(cell.get(f"{_TABLE}number-rows-spanned", 1))
                value = Merged(value, rows) if rows > 1 else value
                row += [""] * (start - len(row)) + [value] * (width - start)
        times = int(element.get(f"{_TABLE}number-rows-repeated", 1))
        yield from ((first + step, row) for step in range(times if row else 0))
        first += times


def _value(cell: Element) -> object:
    text = "\n".join(map(_text, cell.findall(f"{_TEXT}p")))
    kind, formula = cell.get(f"{_OFFICE}value-type"), cell.get(f"{_TABLE}formula")
    if formula and text.startswith(("#", "Err:")):  # some programs store 0 beside the error
        return text
    if number := cell.get(f"{_OFFICE}value"):
        return float(number)
    if kind == "date":
        return datetime.fromisoformat(cell.attrib[f"{_OFFICE}date-value"])
    if clock := re.match(r"PT([0-9]+)H([0-9]+)M", cell.get(f"{_OFFICE}time-value", "")):
        return timedelta(hours=int(clock[1]), minutes=int(clock[2]))
    if kind == "boolean":
        return cell.get(f"{_OFFICE}boolean-value") == "true"
    # LibreOffice stores a formula's empty text as an empty paragraph, with no type.
    if formula and kind != "string" and cell.find(f"{_TEXT}p") is None:
        return Uncalculated(formula.removeprefix("of:"))
    return cell.get(f"{_OFFICE}string-value") or text


def _text(element: Element) -> str:
    inner = (_text(child) + (child.tail or "") for child in element)
    return _SPACES.get(element.tag, element.text or "") + "".join(inner)

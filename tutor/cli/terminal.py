"""Plain text for a terminal or a pipe."""

import codecs
import io
import json
import os
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import Final

from tutor.model.text.mentions import Mention, named
from tutor.model.text.messages import printable
from tutor.model.text.prose import Block, Explanation, Outline, Point, Section, Table

_WIDEST: Final = 88  # longer lines are hard to read, however wide the window
_NARROWEST: Final = 20  # the least room that wrapped text gets, however deep its indent
_STEP: Final = "  "
_UNBROKEN: Final = "\N{NO-BREAK SPACE}"  # keeps a command on one line, to be copied
_RUN_ON: Final = ("reason", "rival")  # one paragraph with the line
_PLAIN: Final = dict(zip("♠♥♦♣—–−‘’“”×·", "SHDC---''\"\"x.", strict=True)) | {
    "…": "...",
    "→": "->",
}


def render(explanation: Explanation, width: int | None = None) -> str:
    """The headline and the sections, with no line break at the end."""
    return "\n".join(pieces([(explanation.headline, explanation.sections)], width))


def pieces(
    parts: Iterable[tuple[str, Iterable[Section]]], width: int | None = None
) -> Iterator[str]:
    """Each headline and section in turn, as soon as it is ready to be printed."""
    width = width or min(shutil.get_terminal_size((_WIDEST + 1, 24)).columns - 1, _WIDEST)
    gap = ""
    for headline, sections in parts:
        if headline:
            yield gap + "\n".join(_wrapped(headline, "", width))
            gap = "\n"
        for section in sections:
            if text := _section(section, width):
                runs_on = section.topic in _RUN_ON and not section.heading
                yield text if runs_on else gap + text
                gap = "\n"


def json_line(fields: Mapping[str, object]) -> str:
    """One JSON object, with `format` first. It is ASCII, so it survives any encoding."""
    return json.dumps({"format": 1, **fields})


def as_flag(mention: Mention) -> str:
    if not mention.example:
        return f"--{mention.field.replace('_', '-')} {mention.value}".strip()
    (_, argument), *options = mention.example
    flags = (as_flag(Mention(name, f'"{text}"' if " " in text else text)) for name, text in options)
    return " ".join(["suit-tutor", mention.field, argument, *flags]).replace(" ", _UNBROKEN)


def warn(message: str) -> None:
    """One line on standard error."""
    print(f"suit-tutor: {printable(named(message, as_flag))}", file=sys.stderr, flush=True)


def prepare_streams() -> None:
    """Let output fall back to letters where the terminal has no suit symbols."""
    codecs.register_error("suit-tutor-plain", _plainly)
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # the caller closed it
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="suit-tutor-plain")


def _plainly(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    char = error.object[error.start]
    unaccented = unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode()
    return _PLAIN.get(char, unaccented or "?"), error.start + 1


def _section(section: Section, width: int) -> str:
    indent = _STEP if section.heading else ""
    blocks = ("\n".join(_block(block, indent, width)) for block in section.blocks)
    body = "\n\n".join(filter(None, blocks))
    return "\n".join(filter(None, [*_wrapped(section.heading, "", width), body]))


def _block(block: Block, indent: str, width: int) -> Iterator[str]:
    if isinstance(block, Outline):
        for point in block.points:
            yield from _point(point, indent, width)
    elif isinstance(block, Table):
        yield from _table(block, indent, width)
    else:
        yield from _wrapped(block, indent, width)


def _point(point: Point, indent: str, width: int) -> Iterator[str]:
    # A run-on line hangs deeper than the cases below it, so that it is not read as one of them.
    yield from _wrapped(point.text, indent, width, hang=2 * _STEP)
    for case in point.cases:
        yield from _point(case, indent + _STEP, width)


def _table(table: Table, indent: str, width: int) -> Iterator[str]:
    headings = [(False, table.headings)] if any(table.headings) else []
    rows = headings + [(index in table.marked, row) for index, row in enumerate(table.rows)]
    count = max((len(row) for _, row in rows), default=0)
    if not count:
        return
    cells = [[*map(printable, row), *[""] * (count - len(row))] for _, row in rows]
    widths = [max(map(_columns, column)) for column in zip(*cells, strict=True)]
    for (marked, _), row in zip(rows, cells, strict=True):
        margin = indent + ("* " if marked else _STEP if table.marked else "")
        *first, last = (
            _padded(cell, widths[column], right=column in table.figures)
            for column, cell in enumerate(row)
        )
        start = margin + "".join(cell + _STEP for cell in first)
        # Only a last column of words can wrap and leave the table readable.
        words = count - 1 not in table.figures
        lines = _wrapped(last, " " * _columns(start), width) if words else []
        yield (start + (lines[0][_columns(start) :] if lines else last)).rstrip()
        yield from lines[1:]


def _padded(cell: str, width: int, *, right: bool) -> str:
    gap = " " * (width - _columns(cell))
    return gap + cell if right else cell + gap


def _columns(text: str) -> int:
    """The room that text takes: two columns for an East Asian letter, none for an accent."""
    from rich.cells import cell_len  # only now, since most answers have no table

    return cell_len(text)


def _wrapped(text: str, indent: str, width: int, hang: str = "") -> list[str]:
    lines = textwrap.wrap(
        printable(named(text, as_flag)),
        max(width, len(indent) + _NARROWEST),
        initial_indent=indent,
        subsequent_indent=indent + hang,
        break_long_words=False,  # a fraction or a link stays whole
        break_on_hyphens=False,  # and so does a 3-2 break
    )
    return [line.replace(_UNBROKEN, " ") for line in lines]

"""Boards from files, links or pasted text. The format is told by the contents, not by the name."""

import re
from collections.abc import Iterator, Sequence
from os import PathLike
from os.path import exists
from typing import IO, Final, NamedTuple

from tutor.model.errors import InputError
from tutor.model.text.mentions import Mention, Mentioning
from tutor.model.text.messages import printable, quoted
from tutor.model.text.prose import listed
from tutor.reading.deals.board import Board, Damaged, FileNote, Found, Spacer
from tutor.reading.deals.diagrams import read_diagrams
from tutor.reading.deals.lin import looks_like_lin, read_lin
from tutor.reading.deals.links import NO_CARDS, read_links
from tutor.reading.deals.pbn import looks_like_pbn, read_pbn
from tutor.system.files import as_text, file_name, open_bytes

MOST_MEGABYTES: Final = 50
_MOST_NAMED: Final = 12  # boards in a message
_PASTED: Final = "the pasted text"
# BRI numbers three hands' cards, DGE has DOS's suit symbols, and DUP is the one and then the other.
_MACHINE: Final = re.compile(
    rb"(?:[0-5][0-9]){39}|\x06\w*+\x03\w*+\x04\w*+\x05|\[Document\]\s+Status=", re.IGNORECASE
)


class Deals(NamedTuple):
    """`notes` are lines for the user on what was passed over."""

    boards: list[Board | Damaged]
    notes: list[str]


def read_deals(*sources: str | PathLike[str]) -> Deals:
    """Each source is a file, `-` for standard input, or pasted text."""
    read = [_from_source(source) for source in sources]
    return Deals(
        [board for deals in read for board in deals.boards],
        [note for deals in read for note in deals.notes],
    )


def _from_source(source: str | PathLike[str]) -> Deals:
    if isinstance(source, str) and not exists(source) and any(_found_in(source)):
        return deals_in(source)
    with open_bytes(source, megabytes=MOST_MEGABYTES) as raw:
        return deals_in_file(raw, file_name(source))


def deals_in_file(raw: IO[bytes], name: str) -> Deals:
    if _MACHINE.match(raw.read(100)):
        raise InputError(
            f"{name} is a dealing machine's file (DUP, BRI, DGE or DLM);"
            " export the boards from the dealing program as PBN"
        )
    raw.seek(0)
    with as_text(raw, name, "PBN or LIN") as text:
        return deals_in(text.read(), name)


def deals_in(text: str, name: str = _PASTED) -> Deals:
    """From PBN, LIN, links or diagrams. No file is opened; `name` is what messages call it."""
    found = list(_found_in(text))
    boards = [each for each in found if isinstance(each, Board | Damaged)]
    notes = [each.text for each in found if isinstance(each, FileNote)]
    if spacers := sum(isinstance(each, Spacer) for each in found):
        diagrams = "1 diagram that does" if spacers == 1 else f"{spacers} diagrams that do"
        notes.append(f"passed over {diagrams} not show both hands of either side")
    if not boards:
        advice = notes[0] if notes else "give PBN, LIN, a hand-viewer link or a diagram"
        raise InputError(f"{name} has no deals; {advice}")
    if len(boards) == 1 and isinstance(boards[0], Damaged) and boards[0].reason == NO_CARDS:
        raise InputError(NO_CARDS)
    return Deals(boards, [f"{name}: {note}" for note in notes])


def _found_in(text: str) -> Iterator[Found]:
    text = re.sub("\r\n?", "\n", text).replace("\ufeff", "").replace("\xa0", " ")
    if looks_like_pbn(text):
        return read_pbn(text)
    # LIN chat quotes links, and a link may hold LIN, so it is the part before any `?` that tells.
    if any(looks_like_lin(line.partition("?")[0]) for line in text.splitlines()):
        return read_lin(text)
    links = [*read_links(text)]
    if any(not isinstance(each, Damaged) or each.reason != NO_CARDS for each in links):
        return iter(links)
    # A column that is pasted whole has its own address in it.
    return iter([*read_diagrams(text)] or links or read_lin(text))


def boards_named(boards: Sequence[Board | Damaged], wanted: str) -> list[Board | Damaged]:
    """Every table's record of `7`, `1-8` or `3,5`. A label such as `1-2` comes before a range."""
    wanted = " ".join(wanted.split())
    labelled = [board for board in boards if board.label.casefold() == wanted.casefold()]
    if labelled and not wanted.isdecimal():
        return labelled
    spans = [_span(part) for part in wanted.split(",")]
    found = [board for board in boards if any(board.number in span for span in spans if span)]
    if found and all(spans):
        return found
    labels = [*dict.fromkeys(board.label for board in sorted(boards, key=lambda b: b.number))]
    if len(labels) > _MOST_NAMED:
        span = printable(f"they run from {labels[0]} to {labels[-1]}")
        there: str = Mentioning(span, Mention("list", aside=", and deal {} shows them"))
    else:
        there = printable(f"choose {listed(labels, 'or')}")
    shown = wanted if all(spans) else quoted(wanted)
    raise InputError(Mentioning(f"there is no board {shown}; ", there))


def _span(text: str) -> range | None:
    ends = re.fullmatch(r" ?([0-9]{1,9})(?: ?(?:[-–]|\.\.|to) ?([0-9]{1,9}))? ?", text)
    return range(int(ends[1]), int(ends[2] or ends[1]) + 1) if ends else None

"""`suit-tutor deal`: the plans and the suit combinations of real deals."""

from collections.abc import Collection, Generator, Iterable, Sequence
from contextlib import closing
from typing import Final

import click

from tutor.cli import progress
from tutor.cli.batch import jobs_option, json_option
from tutor.cli.patterns import file_patterns
from tutor.cli.terminal import json_line, render, warn
from tutor.endgames.cards import SYMBOLS
from tutor.model.text.prose import Explanation
from tutor.reading.deals import (
    SEAT_NAMES,
    SUIT_NAMES,
    Board,
    Damaged,
    Direction,
    boards_named,
    declared_by,
    read_deals,
)
from tutor.reading.values import read_choice, read_time_limit
from tutor.review.diagram import board_fields, board_listing

_SEATS: Final = {word.lower(): seat for seat, name in SEAT_NAMES.items() for word in (seat, name)}
_SUITS: Final = {
    word.lower(): suit
    for suit, name in SUIT_NAMES.items()
    for word in (suit, name, name.removesuffix("s"), SYMBOLS[suit])
}

sources_argument = click.argument(
    "sources", metavar="FILE_OR_LINK...", nargs=-1, required=True, callback=file_patterns
)
board_option = click.option(
    "--board", "wanted", metavar="N", help="Only these boards: 7, 1-8, 3,5 or a board's label."
)


def chosen_boards(
    sources: Sequence[str], wanted: str | None, player: str | None = None
) -> list[Board | Damaged]:
    boards, notes = read_deals(*sources)
    if player is not None:
        boards = declared_by(boards, player)
    if wanted is not None:
        boards = boards_named(boards, wanted)
    for note in notes:
        warn(note)
    return boards


def failure_line(board: Damaged) -> str:
    return json_line({"board": board.number, "label": board.label, "error": str(board)})


@click.command()
@sources_argument
@board_option
@click.option("--suit", multiple=True, metavar="S|H|D|C", help="Only this suit, with its lines.")
@click.option("--declarer", metavar="N|E|S|W", help="Who declares. By default, as in the file.")
@click.option("--list", "only_list", is_flag=True, help="Only read the boards and show them.")
@click.option(
    "--no-plan", is_flag=True, help="Give the suits of notrump boards too. It is quicker."
)
@click.option("--full", is_flag=True, help="Give every branch, the layouts and the rival lines.")
@click.option(
    "--time-limit",
    metavar="SECONDS",
    help="Stop each search after so long, and give the best line or plan so far.",
)
@json_option
@jobs_option
def command(
    sources: tuple[str, ...],
    wanted: str | None,
    suit: tuple[str, ...],
    declarer: str | None,
    only_list: bool,
    no_plan: bool,
    full: bool,
    time_limit: str | None,
    as_json: bool,
    jobs: int | None,
) -> None:
    """Plan real deals in notrump, and explain the suits of the others.

    FILE_OR_LINK is a PBN or LIN file, - for standard input, or a BBO hand-viewer link in quotes.
    A link is read, never fetched. A notrump board gets its plan, if the lead is recorded. On any
    other, each suit that matters gets a line. --board N, --suit or --full gives the reasons too.
    """
    seat = read_choice("declarer", declarer, _SEATS, "write N, E, S or W") if declarer else None
    seconds = read_time_limit(time_limit)
    suits = [read_choice("suit", each, _SUITS, "write S, H, D or C") for each in suit]
    boards = chosen_boards(sources, wanted)
    is_one = wanted is not None and len({board.label for board in boards}) == 1
    short = not (is_one or suits or full or as_json)
    if only_list:
        texts = (_listed(board, as_json) for board in boards)
    else:
        texts = _explained(boards, seat, suits, no_plan, short, full, as_json, seconds, jobs)
    with closing(texts):
        print_boards(texts, 0 if only_list else len(boards), as_json)


def print_boards(texts: Iterable[str | Damaged], total: int, as_json: bool) -> None:
    """Each as it comes; then exit with 1 if any failed."""
    failed = False
    with progress.bar(total, "boards") as bar:
        for text in texts:
            if isinstance(text, str):
                bar.write(text)
            elif as_json:
                bar.write(failure_line(text))
            else:
                bar.warn(str(text))
            failed |= isinstance(text, Damaged)
            bar.advance()
    if failed:
        raise click.exceptions.Exit(1)


def _listed(board: Board | Damaged, as_json: bool) -> str | Damaged:
    if isinstance(board, Damaged):
        return board
    return json_line(board_fields(board)) if as_json else render(board_listing(board)) + "\n"


def _explained(
    boards: Sequence[Board | Damaged],
    seat: Direction | None,
    suits: Collection[str],
    no_plan: bool,
    short: bool,
    full: bool,
    as_json: bool,
    time_limit: float | None,
    jobs: int | None,
) -> Generator[str | Damaged, None, None]:
    # Only now, so that --help and a mistyped file name need no engine.
    from tutor.review.board_pages import KEY, review_pages, review_record, short_page
    from tutor.review.boards import reviews
    from tutor.review.suit_study import Style

    told: set[object] = set()
    style = Style(full, as_json, time_limit, short)
    plans = not (suits or no_plan)
    with closing(reviews(boards, seat, style, jobs, suits or SUIT_NAMES, plans)) as reviewed:
        for review in reviewed:
            if isinstance(review, Damaged):
                yield review
            elif as_json:
                yield json_line(review_record(review))
            else:
                key = review.board.label, *review.board.hands.items(), *review.asked
                if short:
                    preface = "" if told else render(Explanation(KEY, "", ())) + "\n\n"
                    yield preface + render(short_page(review, repeat=key in told))
                else:
                    yield "\n\n".join(map(render, review_pages(review, key in told))) + "\n"
                told.add(key)

"""`suit-tutor deal`: the suit combinations of real deals."""

from collections.abc import Generator, Sequence
from contextlib import closing
from typing import Final

import click

from tutor.cli import progress
from tutor.cli.batch import jobs_option, json_option
from tutor.cli.terminal import json_line, render
from tutor.deals.board import SEAT_NAMES, Board, Damaged, Direction
from tutor.deals.diagram import board_fields, board_listing
from tutor.deals.sources import boards_numbered, read_boards
from tutor.reading.values import read_choice, read_time_limit

_SEATS: Final = {word.lower(): seat for seat, name in SEAT_NAMES.items() for word in (seat, name)}


@click.command()
@click.argument("source", metavar="FILE_OR_LINK")
@click.option("--board", "number", type=int, metavar="N", help="Only the board with this number.")
@click.option("--declarer", metavar="N|E|S|W", help="Who declares. By default, as in the file.")
@click.option("--list", "only_list", is_flag=True, help="Only read the boards and show them.")
@click.option("--full", is_flag=True, help="Give every branch, the layouts and the rival lines.")
@click.option(
    "--time-limit",
    metavar="SECONDS",
    help="Stop searching a suit after so long, and give the best line so far, marked unproven.",
)
@json_option
@jobs_option
def command(
    source: str,
    number: int | None,
    declarer: str | None,
    only_list: bool,
    full: bool,
    time_limit: str | None,
    as_json: bool,
    jobs: int | None,
) -> None:
    """Explain the suits of real deals.

    FILE_OR_LINK is a PBN or LIN file, - for standard input, or a BBO hand-viewer link in quotes.
    A link is read, never fetched.
    """
    seat = read_choice("declarer", declarer, _SEATS, "write N, E, S or W") if declarer else None
    seconds = read_time_limit(time_limit)
    boards = read_boards(source)
    if number is not None:
        boards = boards_numbered(boards, number)
    if only_list:
        texts = (_listed(board, as_json) for board in boards)
    else:
        texts = _explained(boards, seat, full, as_json, seconds, jobs)
    failed = False
    with closing(texts), progress.bar(0 if only_list else len(boards), "boards") as bar:
        for text in texts:
            if isinstance(text, str):
                bar.write(text)
            elif as_json:
                bar.write(json_line({"board": text.number, "error": str(text)}))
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
    full: bool,
    as_json: bool,
    time_limit: float | None,
    jobs: int | None,
) -> Generator[str | Damaged, None, None]:
    # Only now, so that --help and a mistyped file name need no engine.
    from tutor.deals.evening import reviews
    from tutor.deals.study import Style
    from tutor.deals.telling import review_pages, review_record

    told = set()
    with closing(reviews(boards, seat, Style(full, as_json, time_limit), jobs)) as reviewed:
        for review in reviewed:
            if isinstance(review, Damaged):
                yield review
            elif as_json:
                yield json_line(review_record(review))
            else:
                key = review.board.number, *review.board.hands.items(), review.declarer.seat
                yield "\n\n".join(map(render, review_pages(review, repeat=key in told))) + "\n"
                told.add(key)

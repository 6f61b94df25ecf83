"""`suit-tutor deal`: the suit combinations of real deals."""

from typing import Final

import click

from tactics.cards import letters
from tutor.cli.batch import json_option
from tutor.cli.terminal import json_line, render, warn
from tutor.deals.board import SEAT_NAMES, SUIT_NAMES, Board, Damaged, Seat
from tutor.deals.diagram import board_fields, board_listing, spaced
from tutor.deals.sources import boards_numbered, read_boards
from tutor.deals.suits import choose_declarer, suit_questions
from tutor.errors import InputError
from tutor.prose import Explanation, Section, Table
from tutor.reading.values import read_choice

_SEATS: Final = {word.lower(): seat for seat, name in SEAT_NAMES.items() for word in (seat, name)}


@click.command()
@click.argument("source", metavar="FILE_OR_LINK")
@click.option("--board", "number", type=int, metavar="N", help="Only the board with this number.")
@click.option("--declarer", metavar="N|E|S|W", help="Who declares. By default, as in the file.")
@click.option("--list", "only_list", is_flag=True, help="Only read the boards and show them.")
@json_option
def command(
    source: str, number: int | None, declarer: str | None, only_list: bool, as_json: bool
) -> None:
    """Explain the suits of real deals.

    FILE_OR_LINK is a PBN or LIN file, - for standard input, or a BBO hand-viewer link in quotes.
    A link is read, never fetched.
    """
    seat = read_choice("declarer", declarer, _SEATS, "write N, E, S or W") if declarer else None
    boards = read_boards(source)
    if number is not None:
        boards = boards_numbered(boards, number)
    failed = False
    for board in boards:
        if isinstance(board, Board):
            try:
                print(_listed(board, as_json) if only_list else _suits(board, seat, as_json))
                continue
            except InputError as error:
                board = Damaged(board.number, str(error))
        failed = True
        if as_json:
            print(json_line({"board": board.number, "error": str(board)}))
        else:
            warn(str(board))
    if failed:
        raise click.exceptions.Exit(1)


def _listed(board: Board, as_json: bool) -> str:
    return json_line(board_fields(board)) if as_json else render(board_listing(board)) + "\n"


def _suits(board: Board, seat: Seat | None, as_json: bool) -> str:
    declarer = choose_declarer(board, seat)
    held = {suit: asked.holding for suit, asked in suit_questions(board, declarer.seat).items()}
    if as_json:
        suits = [
            {"suit": suit, "north": letters(holding.north), "south": letters(holding.south)}
            for suit, holding in held.items()
        ]
        chosen = {"declarer": declarer.seat, "declarer_from": declarer.chosen_by}
        return json_line({**board_fields(board), **chosen, "suits": suits})
    rows = tuple(
        (SUIT_NAMES[suit].title(), *map(spaced, holding.hands)) for suit, holding in held.items()
    )
    blocks = (
        f"{SEAT_NAMES[declarer.seat]} is declarer, {declarer.reason}.",
        Table(("Suit", "Dummy", "Declarer"), rows),
    )
    listing = board_listing(board)
    sections = (*listing.sections, Section("suits", "", blocks))
    return render(Explanation(listing.headline, "", sections)) + "\n"

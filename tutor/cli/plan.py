"""`suit-tutor plan`."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import chain
from typing import Final

import click

from tutor.cli import progress
from tutor.cli.batch import batch_options, run_batch
from tutor.cli.deal import board_option, chosen_boards, print_boards
from tutor.cli.patterns import file_patterns
from tutor.cli.question_options import time_limit_option, whole_hand_options
from tutor.cli.terminal import as_flag, json_line, pieces
from tutor.model.errors import InputError
from tutor.model.hand.question import WholeHand
from tutor.model.text.mentions import named
from tutor.model.text.messages import describe
from tutor.reading.contracts import bid_named
from tutor.reading.deals import Board, Damaged, deals_in, is_link
from tutor.reading.hand.question import (
    WHOLE_HAND_FIELDS,
    read_board_hand,
    read_seat,
    read_whole_hand,
)
from tutor.reading.values import read_time_limit
from tutor.review.suits import choose_declarer
from tutor.system.workers import ordered_map

_EXAMPLE: Final = "A76.QJ94.62.Q753 KQJ5.KT.A83.A964 --contract 3NT --lead DK"
_FILE_NAME: Final = re.compile(r"(?i).*\.(?:pbn|lin|txt)|[\w/\\-]+(?:\.\w+)?|.*[*?].*")
# Two hands on one line are dummy and declarer, though in a diagram they would be West and East.
_PASTE: Final = re.compile(r"\n|\[|md\||^[NESW]:\S+(?: +\S+){3}$|(?:\.[^.]*){7}")


@click.command("plan", epilog=f"Try: suit-tutor plan {_EXAMPLE}")
@click.argument("words", nargs=-1, metavar="NORTH SOUTH | FILE_OR_LINK")
@whole_hand_options
@board_option
@click.option("--full", is_flag=True, help="Give the branches of the plan.")
@time_limit_option
@batch_options
def command(
    words: tuple[str, ...],
    wanted: str | None,
    full: bool,
    file: str | None,
    as_json: bool,
    jobs: int | None,
    **fields: object,
) -> None:
    """Plan a notrump contract from dummy, declarer's hand and the opening lead.

    NORTH is dummy and SOUTH is declarer, each as A76.QJ94.62.Q753 or with suit symbols. Or give a
    PBN or LIN file, or a BBO link in quotes: the defenders' hands in it are not looked at.
    """
    read_time_limit(fields["time_limit"])
    if file is None and _are_sources(words):
        boards = chosen_boards(file_patterns(None, None, words), wanted)
        _plan_boards(boards, fields, full, as_json, jobs)
        return
    if wanted is not None:
        raise InputError("--board picks from a deal file; give the file in place of the hands")
    if len(words) > 2 and "." in words[0] and any(map(bid_named, words)):
        raise InputError("the contract and the lead are options, as in --contract 3NT --lead DK")
    is_pair = len(words) == 2
    fields |= {"north": words[0], "south": words[1]} if is_pair else {"north": " ".join(words)}
    if file is None:
        _print(read_whole_hand(fields), fields, full, as_json)
        return
    run_batch(
        file,
        partial(_row, full=full, as_json=as_json),
        columns=WHOLE_HAND_FIELDS,
        required=("north", "south"),
        given=fields,
        as_json=as_json,
        jobs=jobs,
    )


def _are_sources(words: Sequence[str]) -> bool:
    if len(words) != 1:
        return bool(words) and all(map(os.path.isfile, words))
    if os.path.isfile(text := words[0]) or is_link(text) or _FILE_NAME.fullmatch(text):
        return True
    with suppress(InputError):
        return bool(_PASTE.search(text) and deals_in(text))
    return False


def _plan_boards(
    boards: Sequence[Board | Damaged],
    fields: Mapping[str, object],
    full: bool,
    as_json: bool,
    jobs: int | None,
) -> None:
    if len(boards) == 1 and isinstance(board := boards[0], Board):
        _print(_board_hand(board, fields), fields, full, as_json, board)
        return
    texts = ordered_map(partial(_board, fields, full, as_json), boards, jobs, lost=_failure)
    with closing(texts):
        print_boards(texts, len(boards), as_json)


def _board_hand(board: Board, fields: Mapping[str, object]) -> WholeHand:
    asked = read_seat(fields["declarer"]) if fields["declarer"] else None
    return read_board_hand(board, choose_declarer(board, asked).seat, fields)


def _board(
    fields: Mapping[str, object], full: bool, as_json: bool, board: Board | Damaged
) -> str | Damaged:
    if isinstance(board, Damaged):
        return board
    try:
        told = _pieces(_board_hand(board, fields), fields, full, as_json, board)
        return "\n".join(told) + "\n" * (not as_json)
    except Exception as error:  # whatever befalls one board, the others go on
        return _failure(board, error)


def _failure(board: Board | Damaged, error: Exception) -> str | Damaged:
    return Damaged(board.number, board.label, named(describe(error), as_flag))


def _row(fields: Mapping[str, object], full: bool, as_json: bool) -> str:
    return "\n".join(_pieces(read_whole_hand(fields), fields, full, as_json))


def _print(
    hand: WholeHand,
    fields: Mapping[str, object],
    full: bool,
    as_json: bool,
    board: Board | None = None,
) -> None:
    with progress.status() as say:
        for text in _pieces(hand, fields, full, as_json, board, say):
            say.write(text)


def _pieces(
    hand: WholeHand,
    fields: Mapping[str, object],
    full: bool,
    as_json: bool,
    board: Board | None = None,
    status: progress.StatusLine | None = None,
) -> Iterator[str]:
    # Only now, so that a mistyped hand is refused at once.
    from tutor.api.plan_report import plan_opening, plan_record
    from tutor.api.report import Telling, settings
    from tutor.explain import PlanAnswer

    time_limit, say = read_time_limit(fields.get("time_limit")), status or (lambda doing: None)
    answer = PlanAnswer(hand, settings(time_limit, say, of_record=False), full)

    def search() -> None:
        for line in answer.so_far():
            if status and status.is_slow():
                status.tell(line)

    def parts() -> Iterator[Telling]:
        yield plan_opening(hand)
        if status and hand.strain == "NT":  # any other is declined at once
            status.tell(answer.count)
        search()
        yield answer.headline, answer.sections()

    if as_json:
        search()
        known = {"board": board.number, "label": board.label} if board else {}
        return iter([json_line(known | plan_record(answer))])
    return pieces(chain([(f"Board {board.label}", ())] if board else [], parts()))

"""The Deals screen: the review of an evening, and of one table."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tutor.app.deals import chosen_boards
from tutor.app.events import Listener, Message
from tutor.app.forms import count_in
from tutor.app.handover import Provenance, turned
from tutor.app.links import link_fields
from tutor.model.errors import InputError
from tutor.pages.review import other_remarks, replay
from tutor.pages.templates import render
from tutor.reading.deals import Board, Damaged
from tutor.review.remarks import CardRemark
from tutor.review.summaries import Account, evening_summary, table_account
from tutor.review.verdicts import TableReview, review_table


class SuitLinks(NamedTuple):
    """For a card that one suit explains. `question` is for the practice list."""

    question: Mapping[str, str]
    address: str
    hint: str


def review(fields: Message, listener: Listener) -> Message:
    """The evening's summary, and its other moments."""
    chosen = chosen_boards(fields)
    reviewed = []
    for number, board in enumerate(chosen, 1):
        listener.tell("progress", doing=f"Judging table {number} of {len(chosen)}")
        reviewed.append(review_table(board))
    reviews = [each for each in reviewed if isinstance(each, TableReview)]
    listener.tell("progress", doing="Finding the reasons")
    account = evening_summary(reviews)
    damaged = [each for each in reviewed if isinstance(each, Damaged)]
    html = _told(account, other_remarks(reviews, account), damaged)
    return {"html": html, "spoken": account.headline}


def table(fields: Message, listener: Listener) -> Message:
    """Every card that cost at the table in this `place`."""
    chosen = chosen_boards(fields)
    listener.tell("progress", doing="Judging each card")
    reviewed = review_table(_board(chosen, fields))
    if isinstance(reviewed, Damaged):
        raise InputError(str(reviewed))
    account = table_account(reviewed)
    # The headline and the hands are on the page already.
    account = account._replace(headline="", opening=account.opening[1:])
    return {"html": _told(account)}


def _board(chosen: Sequence[Board | Damaged], fields: Message) -> Board:
    place = count_in(fields, "place")
    if place >= len(chosen) or not isinstance(board := chosen[place], Board):
        raise InputError("there is no such table; open the deals again")
    return board


def _told(
    account: Account, others: Sequence[CardRemark] = (), damaged: Sequence[Damaged] = ()
) -> str:
    suits = {}
    for remark in (*(each for group in account.groups for each in group.remarks), *others):
        turn = remark.finding.turn
        if question := remark.finding.suit_question:
            address = Provenance(turn.suit, turn.declarer).address(question)
            suits[remark.finding] = SuitLinks(link_fields(question), address, turned(turn.declarer))
    return render(
        "app/screens/deals-review.html.j2",
        account=account,
        others=others,
        damaged=damaged,
        replay=replay,
        suits=suits,
    )

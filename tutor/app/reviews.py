"""The Deals screen: the review of an evening, of one table, and one moment to play again."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Final, NamedTuple

from tutor.app.deals import chosen_boards
from tutor.app.events import Listener, Message
from tutor.app.evidence import evidence
from tutor.app.forms import count_in
from tutor.app.handover import Provenance, turned
from tutor.app.links import link_fields
from tutor.model.errors import InputError, TutorError
from tutor.model.layouts import Layouts
from tutor.model.question import Question
from tutor.pages.figures.trick_rows import trick_rows
from tutor.pages.review import moment_exercise, moments_to_replay
from tutor.pages.templates import render
from tutor.reading.deals import Board, Damaged
from tutor.review.remarks import CardRemark, remark_on
from tutor.review.summaries import Account, evening_summary, mistakes, table_account
from tutor.review.turns import turns
from tutor.review.verdicts import JudgedCard, TableReview, judge_turn, review_table

_TEMPLATE: Final = "app/screens/deals-review.html.j2"


class MomentLinks(NamedTuple):
    """`replay` is for the `moment` request, and `question` for the practice list."""

    replay: Mapping[str, object]
    question: Mapping[str, str]
    address: str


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
    told = [remark.judged for group in account.groups for remark in group.remarks]
    others = [remark_on(c, with_reason=False) for c in moments_to_replay(reviews) if c not in told]
    damaged = [each for each in reviewed if isinstance(each, Damaged)]
    html = _told(account, chosen, mistakes(reviews), others, damaged)
    return {"html": html, "spoken": account.headline}


def table(fields: Message, listener: Listener) -> Message:
    """Every card that was judged at the table in this `place`."""
    chosen = chosen_boards(fields)
    listener.tell("progress", doing="Judging each card")
    reviewed = review_table(_board(chosen, fields))
    if isinstance(reviewed, Damaged):
        raise InputError(str(reviewed))
    account = table_account(reviewed)
    # The headline and the hands are on the page already.
    account = account._replace(headline="", opening=account.opening[1:])
    return {"html": _told(account, chosen, mistakes([reviewed]))}


def moment(fields: Message, listener: Listener) -> Message:
    """The position before the card of this `seat` and `trick`, as a problem."""
    listener.tell("progress", doing="Setting up the position")
    wanted = fields.get("trick"), fields.get("seat")
    board = _board(chosen_boards(fields), fields)
    turn = next((each for each in turns(board) if (each.number, each.card.seat) == wanted), None)
    if not (judged := turn and judge_turn(turn)):
        raise InputError("declarer had no choice there; review the play again")
    if not (exercise := moment_exercise(judged)):
        raise TutorError("this position would take too long to set up; open it in Ask")
    untitled = exercise._replace(title="")  # it stands under its remark
    return {"html": render("app/screens/deals-moment.html.j2", exercise=untitled)}


def _board(chosen: Sequence[Board | Damaged], fields: Message) -> Board:
    place = count_in(fields, "place")
    if place >= len(chosen) or not isinstance(board := chosen[place], Board):
        raise InputError("there is no such table; open the deals again")
    return board


def _told(
    account: Account,
    chosen: Sequence[Board | Damaged],
    wrong: Sequence[JudgedCard],
    others: Sequence[CardRemark] = (),
    damaged: Sequence[Damaged] = (),
) -> str:
    questions = dict.fromkeys(card.turn.question for card in wrong)
    return render(
        _TEMPLATE,
        account=account,
        others=others,
        damaged=damaged,
        mistakes=[link_fields(question) for question in questions],
        links_of=_linker(chosen),
        unbroken=_unbroken,
        evidence=_evidence,
        trick_rows=trick_rows,
        turned=turned,
    )


def _evidence(question: Question) -> str:
    return " ".join(evidence(question, Layouts(question.holding, question.conditions)))


def _unbroken(text: str) -> str:
    """A holding stays on one line of a narrow screen."""
    return re.sub(r"(?<=[AKQJ\d♠♥♦♣]) (?=[AKQJ\d])", "\N{NO-BREAK SPACE}", text)


def _linker(chosen: Sequence[Board | Damaged]) -> Callable[[JudgedCard], MomentLinks]:
    places = {id(board): place for place, board in enumerate(chosen)}

    def links_of(judged: JudgedCard) -> MomentLinks:
        turn = judged.turn
        replay = {"place": places[id(turn.board)], "trick": turn.number, "seat": turn.card.seat}
        address = Provenance(turn.suit, turn.declarer).address(turn.question)
        return MomentLinks(replay, link_fields(turn.question), address)

    return links_of

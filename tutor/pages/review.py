"""An evening's review as one page, on which its moments can be played again."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Final, NamedTuple

from tutor.api.report import report
from tutor.endgames.cards import SYMBOLS
from tutor.engine import Allowance, Settings, TooLong
from tutor.explain import pips
from tutor.model.text.prose import Table
from tutor.pages.exercises import results
from tutor.pages.glossary import Linker
from tutor.pages.suit_problems import worked_suit
from tutor.pages.templates import render
from tutor.pages.worked import Exercise
from tutor.reading.deals import SEAT_NAMES, SEATS, SUIT_NAMES, TableCard, seat_after
from tutor.review.diagram import card_text
from tutor.review.remarks import CardRemark, answer_to, place_of, remark_on
from tutor.review.summaries import Account, evening_summary, moments
from tutor.review.turns import STEPS
from tutor.review.verdicts import QueriedCard, TableReview

MOST_MOMENTS: Final = 30


class ReplayedTurn(NamedTuple):
    """The position before a card, as declarer saw it.

    Each of the `hands` is a seat's name and, for each suit's symbol, its cards with what is said
    of playing them. Nothing is said of a card that cannot be played now.
    """

    auction: str
    tricks: Table
    hands: dict[str, dict[str, list[tuple[str, str]]]]
    ask: str


def replay(finding: QueriedCard) -> ReplayedTurn:
    turn = finding.turn

    def offered(card: TableCard) -> tuple[str, str]:
        must_follow = turn.trick and turn.left(card.seat, turn.trick[0].suit)
        is_legal = card.seat == turn.card.seat and (card.suit == turn.suit or not must_follow)
        return pips(card.rank), answer_to(finding, card) if is_legal else ""

    seats = [seat_after(turn.declarer, place + 1) for place in range(len(SEATS))]
    rows = []
    for place, trick in enumerate(filter(None, (*turn.earlier, turn.trick)), 1):
        cards = {card.seat: card_text(card) + "*" * (card == trick[0]) for card in trick}
        rows.append((str(place), *(cards.get(seat, "") for seat in seats)))
    calls = (call for call in turn.board.auction if call.name != "P")
    return ReplayedTurn(
        ", ".join(map("\N{NO-BREAK SPACE}".join, calls)),
        Table(("", *(SEAT_NAMES[seat] for seat in seats)), (*rows,)),
        {
            SEAT_NAMES[seat]: {
                SYMBOLS[suit]: [offered(card) for card in turn.in_hand if card[:2] == (seat, suit)]
                for suit in SUIT_NAMES
            }
            for seat in turn.ours
        },
        f"Which card do you {'play' if turn.trick else 'lead'} from {SEAT_NAMES[turn.card.seat]}?",
    )


def moments_to_replay(reviews: Sequence[TableReview]) -> list[QueriedCard]:
    return moments(reviews)[:MOST_MOMENTS]


def other_remarks(reviews: Sequence[TableReview], summary: Account) -> list[CardRemark]:
    """On the moments that the summary has no room for."""
    told = [remark.finding for group in summary.groups for remark in group.remarks]
    return [remark_on(each) for each in moments_to_replay(reviews) if each not in told]


def _suit_exercise(finding: QueriedCard) -> Exercise | None:
    """None unless one suit explains the card, and can be worked out in time."""
    if not (question := finding.suit_question):
        return None
    try:
        worked = next(worked_suit(report(question, Settings(Allowance(STEPS)))), None)
    except TooLong:
        return None
    suit = SYMBOLS[finding.turn.suit]
    return Exercise(replace(worked, suit=suit), place_of(finding.turn)) if worked else None


def review_page(
    reviews: Sequence[TableReview], jobs: int | None = 1, advance: Callable[[], None] = lambda: None
) -> str:
    """`advance` is called for each of the `moments_to_replay`."""
    summary = evening_summary(reviews)
    tasks = [partial(_suit_exercise, each) for each in moments_to_replay(reviews)]
    return render(
        "review.html.j2",
        account=summary,
        others=other_remarks(reviews, summary),
        replay=replay,
        exercises=[*filter(None, results(tasks, jobs, advance))],
        links=Linker(),
    )

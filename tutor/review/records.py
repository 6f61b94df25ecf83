"""A table's review as JSON."""

from tactics.cards import letter, letters
from tutor.api.records import Record
from tutor.model.played import written
from tutor.reading.deals import SUIT_NAMES, TableCard
from tutor.review.diagram import board_fields
from tutor.review.remarks import remark_on
from tutor.review.suit_costs import JudgedCard
from tutor.review.suits import suit_questions
from tutor.review.verdicts import QueriedCard, TableReview


def table_record(review: TableReview) -> Record:
    """The JSON object, without its `format`."""
    board = review.board
    declarer = board.declarer if board.declarer in board.hands else None
    questions = suit_questions(board, declarer) if declarer else {}
    suits = [
        {
            "suit": suit,
            "north": letters(questions[suit].holding.north),
            "south": letters(questions[suit].holding.south),
            "choices": [_choice_record(card) for card in review.cards if card.turn.suit == suit],
            "unjudged": [turn.number for turn in review.too_slow if turn.suit == suit],
        }
        for suit in SUIT_NAMES
        if suit in questions
    ]
    points = [_turning_point(each) for each in review.findings if each.tricks_lost]
    return {
        **board_fields(board),
        "suits": suits,
        "stops_at": board.play.gap,
        "makeable": review.makeable,
        "turning_points": None
        if review.makeable is None
        else sorted(points, key=lambda point: not point["loses_contract"]),
    }


def _turning_point(finding: QueriedCard) -> Record:
    turn = finding.turn
    return {
        "trick": turn.number,
        "card": _card(turn.card),
        "better": [*map(_card, finding.better_as_they_lay)],
        "loses_contract": finding.loses_contract,
        "verdict": finding.verdict,
        "reason": remark_on(finding).text,
    }


def _card(card: TableCard) -> str:
    return card.suit + letter(card.rank)


def _choice_record(card: JudgedCard) -> Record:
    turn = card.turn
    known = turn.question.conditions
    lay = card.as_the_cards_lay() if card.cost else None
    return {
        "trick": turn.number,
        "card": letter(turn.card.rank),
        "before": written(known.played),
        "after": written(turn.after(turn.card)),
        "vacant": list(known.vacant),
        "cost": str(card.cost),
        "best": [letter(each.rank) for each in card.best],
        "verdict": card.verdict,
        "note": card.note or None,
        "actual_cost": lay[1] - lay[0] if lay else None,
    }

"""One judged card in words: the position, the better card and the reason."""

from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from tutor.endgames.cards import SYMBOLS
from tutor.engine import TooLong
from tutor.explain import NOTHING_MATTERS, Answer, Teacher, spaced, the, why
from tutor.model.question import Question
from tutor.model.text.figures import decimal
from tutor.model.text.prose import counted, listed
from tutor.reading.deals import SEAT_NAMES, TableCard
from tutor.review.diagram import card_text, player
from tutor.review.turns import TableTurn, solver_for
from tutor.review.verdicts import JudgedCard


class CardRemark(NamedTuple):
    """`place` names the board and the trick."""

    judged: JudgedCard
    place: str
    position: str
    verdict: str
    reason: str
    outcome: str

    @property
    def text(self) -> str:
        return " ".join(filter(None, [self.position, self.verdict, self.reason, self.outcome]))


def remark_on(judged: JudgedCard, with_reason: bool = True) -> CardRemark:
    """The reason takes a search of its own, so it is for the cards that are shown."""
    turn = judged.turn
    board, with_reason = turn.board, with_reason and not judged.note
    answer = _explained(turn.question) if with_reason else None
    return CardRemark(
        judged,
        f"Board {board.label}, {board.contract} by {player(board, turn.declarer)},"
        f" trick {turn.number}",
        position_text(turn),
        _verdict(judged, answer),
        _reason(judged, answer) if with_reason else "",
        _outcome(judged),
    )


def position_text(turn: TableTurn) -> str:
    """The cards as the trick began, and what has been played to it."""
    hands = []
    for seat in turn.ours:
        played = [card.rank for card in turn.trick if (card.seat, card.suit) == (seat, turn.suit)]
        held = sorted([*turn.left(seat, turn.suit), *played], reverse=True)
        hands.append(f"{SEAT_NAMES[seat]} {spaced(tuple(held), 'void')}")
    text = f"{SYMBOLS[turn.suit]} {' opposite '.join(hands)}"
    is_broken = any(card.suit == turn.suit for trick in turn.earlier for card in trick)
    if is_broken and turn.out(turn.suit):
        text += f", missing {SYMBOLS[turn.suit]} {spaced(turn.out(turn.suit))}"
    if not turn.trick:
        return f"{text}."
    lead, *later = turn.trick
    then = "".join(f", {SEAT_NAMES[card.seat]} played {card_text(card)}" for card in later)
    return f"{text}. {SEAT_NAMES[lead.seat]} led {card_text(lead)}{then}."


def tricks_text(tricks: Fraction) -> str:
    """With as many places as it takes to show that it is not nothing."""
    places = 2
    while tricks and not float(decimal(tricks, places)):
        places += 1
    return decimal(tricks, places)


def card_from(turn: TableTurn, card: TableCard) -> str:
    """A lead names its hand, if that is not the hand that led."""
    return the(card.rank) + f" from {SEAT_NAMES[card.seat]}" * (card.seat != turn.card.seat)


def _verdict(judged: JudgedCard, answer: Answer | None) -> str:
    turn, lead = judged.turn, _lead_of(answer, judged.turn)
    deed = f"{SEAT_NAMES[turn.card.seat]} {'played' if turn.trick else 'led'} {the(turn.card.rank)}"
    if not judged.cost:
        margin, rival = tricks_text(judged.margin), card_from(turn, judged.rival)
        return f"{deed}, which averages {margin} tricks more than {rival}."
    better = lead if lead and lead in judged.best else judged.rival
    gain = f"{card_from(turn, better)} averages {tricks_text(judged.cost)} tricks more"
    if judged.note:
        return f"{deed}. {judged.note} In this suit alone, {gain}."
    return f"{deed}; {gain}."


def _explained(question: Question) -> Answer | None:
    """None if the line and its reason would take too long."""
    solver = solver_for(question.holding, question.conditions)
    with suppress(TooLong):
        answer = Teacher(solver, question.seats).answer(None)
        answer = answer.better or answer
        _ = answer.reason  # its search too must come within the allowance
        return answer
    return None


def _reason(judged: JudgedCard, answer: Answer | None) -> str:
    if answer is None:
        return "The reason would take too long to find here."
    turn, lead = judged.turn, _lead_of(answer, judged.turn)
    if lead and not judged.cost and (lead.seat != turn.card.seat or turn.is_master(lead.rank)):
        return ""  # the line starts with another card that is as good
    # The played card was not one of those "other natural plays".
    reason = None if answer.reason and answer.reason.kind == NOTHING_MATTERS else answer.reason
    reasons = [str(section.blocks[0]) for section in why(reason)]
    line = answer.words.summary.partition(". ")[0].rstrip(".")
    best = [f"Best: {line[0].lower()}{line[1:]}."] * bool(judged.cost or not reasons)
    return " ".join([*best, *reasons])


def _lead_of(answer: Answer | None, turn: TableTurn) -> TableCard | None:
    first = answer.proof.line.first_round if answer and not turn.trick else None
    return TableCard(turn.ours[first.hand], turn.suit, first.lead) if first else None


def _outcome(judged: JudgedCard) -> str:
    """Nothing where the deal explains the card, since the suit alone would then mislead."""
    if judged.wests_cards is None or judged.verdict == "explained":
        return ""
    if (lay := judged.as_the_cards_lay()) is None:
        return "The cards lay as the defenders' play seemed to rule out."
    gain = lay[0] - lay[1]
    if not gain:
        return "As the cards lay, it made no difference."
    return f"As the cards lay, it {'gained' if gain > 0 else 'cost'} {counted(abs(gain), 'trick')}."


def kind_of_mistake(judged: JudgedCard) -> str:
    turn, card, better = judged.turn, judged.turn.card, judged.rival
    is_top, should_be_top = turn.is_master(card.rank), turn.is_master(better.rank)
    if turn.is_their_lead:
        return f"playing too {'high' if card.rank > better.rank else 'low'} on a defender's lead"
    if turn.trick:
        if is_top and not should_be_top:
            return "playing a top card instead of finessing or ducking"
        if should_be_top and not is_top:
            return "finessing or ducking instead of playing a top card"
        return f"playing too {'high' if card.rank > better.rank else 'low'} in third seat"
    if is_top != should_be_top:
        return "cashing a top card too soon" if is_top else "not cashing a top card first"
    if card.seat != better.seat:
        return "leading from the wrong hand"
    return f"leading too {'high' if card.rank > better.rank else 'low'} a card"


def best_text(judged: JudgedCard) -> str:
    """`K`, or `7 5 or North's A`."""
    groups = []
    for seat in (judged.turn.card.seat, judged.turn.partner):
        if ranks := tuple(card.rank for card in judged.best if card.seat == seat):
            whose = f"{SEAT_NAMES[seat]}'s " * (seat != judged.turn.card.seat)
            groups.append(whose + spaced(ranks))
    return listed(groups, "or")

"""A question in several suits, worked out for a page."""

from tactics.position import UNLIMITED
from tutor.endgames.cards import SYMBOLS
from tutor.explain import JointAnswer
from tutor.library.problem import BRIDGE
from tutor.model.played import gone
from tutor.model.several.question import SUITS, Combination, Suit
from tutor.model.text.prose import Section, counted
from tutor.pages.card_faces import card_texts
from tutor.pages.drills import seated
from tutor.pages.worked import Practice, SuitRow, Worked, progress_key
from tutor.reading.combinations import combination_fields


def worked_combination(answer: JointAnswer) -> Worked:
    """A page cannot hold every turn of several suits, so it is played only in the app."""
    question = answer.question
    return Worked(
        key=progress_key(BRIDGE, combination_fields(question)),
        name=combination_title(question),
        seats=seated(question.seats, north=(), south=()),
        rows=tuple(map(_row, _in_order(question))),
        facts=(),
        known=Section("conditions", "", (*answer.conditions(),)),
        ask=asked_in_all(question),
        explanation=answer.explanation(),
        assumptions=joint_assumptions(question),
        practice=Practice(None),
    )


def combination_title(question: Combination) -> str:
    """`♠ A K 2 opposite 4 3, ♥ A Q opposite 3 2`."""
    rows = map(_row, _in_order(question))
    return ", ".join(
        f"{row.symbol} " + " opposite ".join(" ".join(hand) or "a void" for hand in row.hands)
        for row in rows
    )


def _in_order(question: Combination) -> list[Suit]:
    return sorted(question.suits, key=lambda suit: SUITS.index(suit.name))


def _row(suit: Suit) -> SuitRow:
    hands = tuple(map(card_texts, suit.holding.hands))
    return SuitRow(SYMBOLS[suit.name], hands, card_texts(gone(suit.known.played)))


def asked_in_all(question: Combination) -> str:
    goal = counted(question.tricks, "trick") + " in all" * (len(question.suits) > 1)
    return f"How do you play for {goal}?"


def joint_assumptions(question: Combination) -> tuple[str, ...]:
    said = ["Best defence is assumed: the defenders see every card and know your line."]
    said += ["You may lead from either hand."] * (question.entries == UNLIMITED)
    said += ["The defenders never lead these suits."] * (not question.open_suits)
    return *said, "A player who cannot follow throws a card of some suit that is not shown."

"""A suit combination put as a question, with nothing that gives the answer away."""

from collections.abc import Iterator

from tutor.explain.table.facts import facts
from tutor.model.prose import counted
from tutor.model.question import Goal, Question
from tutor.pages.real_cards import card_texts
from tutor.reading.contracts import Bid


def holding_name(question: Question) -> str:
    return " opposite ".join(
        " ".join(card_texts(hand)) or "a void" for hand in question.holding.hands
    )


def asked(goal: Goal) -> str:
    if goal.tricks:
        return f"How do you play for {counted(goal.tricks, 'trick')}?"
    if contract := goal.contract:
        bid = Bid(contract.level, contract.strain, contract.doubled)
        return (
            f"At IMPs you are in {bid}, {'' if contract.vulnerable else 'not '}vulnerable, and"
            f" need {counted(contract.needs, 'trick')} from this suit. How do you play?"
        )
    if goal.kind == "matchpoints":
        return "How do you play at matchpoints?"
    return "How do you play for the most tricks on average?"


def circumstances(question: Question) -> Iterator[str]:
    """Whatever differs from the book's conditions."""
    yield from facts(question.conditions, question.seats)
    if question.conditions.defence == "honest":
        yield "You face honest defenders, who never play a false card."
    elif question.conditions.defence == "beginner":
        yield "You face beginners, who cover honours and win as cheaply as they can."

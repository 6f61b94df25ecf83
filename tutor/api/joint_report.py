"""Several suits, answered: what the terminal, the JSON and the Python API are made from."""

from collections.abc import Iterator
from fractions import Fraction

from tactics.cards import letters
from tutor.api.records import Record, argument_record, conditions_record, explanation_record
from tutor.api.report import Telling
from tutor.endgames.cards import SYMBOLS
from tutor.explain import JointAnswer, spaced
from tutor.model.played import DEFENDERS
from tutor.model.several.question import Combination, Suit
from tutor.model.text.prose import Section, Table, capitalised
from tutor.reading.combinations import BY_SUIT


def joint_diagram(question: Combination) -> Table:
    """A row for each hand, and a column for each suit."""
    rows = (
        (seat, *(f"{SYMBOLS[s.name]} {spaced(s.holding.hands[hand])}" for s in question.suits))
        for hand, seat in enumerate((question.seats.north, question.seats.south))
    )
    return Table(("",) * (1 + len(question.suits)), (*rows,))


def joint_parts(answer: JointAnswer) -> Iterator[Telling]:
    """What is printed, each part as soon as it is known."""
    blocks = joint_diagram(answer.question), *answer.conditions()
    yield "", iter([Section("diagram", "", blocks)])
    yield answer.headline, answer.sections()


def joint_rivals(answer: JointAnswer) -> list[tuple[str, Fraction]]:
    """How each tempting play begins, and what it makes."""
    return [(f"{capitalised(each.name)}.", each.attained.value) for each in answer.rivals]


def joint_record(answer: JointAnswer) -> Record:
    """The JSON object, without its `format`."""
    question = answer.question
    record: Record = {
        "suits": [*map(_suit_record, question.suits)],
        "tricks": question.tricks,
        "conditions": {
            "lose": question.lose,
            "entries": [*question.entries],
            "lead": question.lead,
            "vacant": [*question.vacant],
            "attack": [*question.attack],
            "no_exit": question.no_exit,
            "danger": None if question.danger is None else DEFENDERS[question.danger],
            "distrust": any(suit.known.distrust for suit in question.suits),
        },
        "value": str(answer.value),
        "upper_bound": str(answer.upper_bound),
        "proven": answer.proven,
        "value_as_told": str(answer.value_as_told),
        "summary": answer.summary,
        "names": [*answer.names],
        **argument_record(answer.reason, joint_rivals(answer)),
        "assumes": answer.assumes,
    }
    if answer.full:
        record["explanation"] = explanation_record(answer.explanation())
    return record


def _suit_record(suit: Suit) -> Record:
    known = conditions_record(suit.known)
    return {
        "suit": suit.name,
        "north": letters(suit.holding.north),
        "south": letters(suit.holding.south),
        "conditions": {field: known[field] for field in BY_SUIT},
    }

"""Problems that a player would call the same, such as AJ32 opposite K54 and AJ54 opposite K32."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable
from dataclasses import replace
from typing import Final

from tactics.cards import ACE, Card, Cards
from tutor.library.problem import EndgameProblem, HandProblem, Problem
from tutor.library.redealing import HIGHEST_SPOT, turned
from tutor.model.played import seat_after
from tutor.model.question import Question
from tutor.model.several.question import Combination

_X: Final = 2


def top_equal(card: Card, held: Collection[Card]) -> Card:
    """K J x opposite A x x is A J x opposite K x x, and a library may hold either."""
    while card in held and card < ACE and card + 1 in held:
        card += 1
    return card


def likeness(question: Question | Combination) -> Hashable:
    """The same for questions that differ only in spot cards, equals, seats or the suits' names."""
    if isinstance(question, Combination):
        return frozenset(_without_names(question, is_turned) for is_turned in (False, True))
    return frozenset(map(_without_spots, (question, turned(question))))


def _without_names(question: Combination, is_turned: bool) -> Hashable:
    suits = Counter[Hashable]()
    for name, holding, known, _ in question.suits:
        shared = replace(known, vacant=question.vacant, entries=question.entries)
        alone = Question(holding, replace(shared, lose=question.lose, danger=question.danger))
        suits[_without_spots(turned(alone) if is_turned else alone), name in question.attack] += 1
    lead = question.lead and seat_after(question.lead, 2 * is_turned)
    return frozenset(suits.items()), question.tricks, lead, question.no_exit


def _without_spots(question: Question) -> Hashable:
    hands, known = question.holding.hands, question.conditions
    ours = {card for hand in hands for card in hand}

    def blurred(cards: Cards) -> Cards:
        return tuple(_X if _X <= card <= HIGHEST_SPOT else top_equal(card, ours) for card in cards)

    played = tuple(each._replace(cards=blurred(each.cards)) for each in known.played)
    rest = replace(known, west=(), east=(), played=())
    return *map(blurred, (*hands, known.west, known.east)), played, rest, question.goal


def without_twins(problems: Iterable[Problem]) -> list[Problem]:
    """The first of each set. Where a spot card changes the answer, it makes another problem."""
    firsts: dict[Hashable, Problem] = {}
    for place, each in enumerate(problems):
        if isinstance(each, EndgameProblem | HandProblem):
            firsts[place] = each
        else:
            firsts.setdefault((likeness(each.question), each.stored.value), each)
    return [*firsts.values()]

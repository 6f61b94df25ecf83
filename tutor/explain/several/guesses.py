"""A finesse in the line that is a guess: another card at that point does as well."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Final, NamedTuple

from tactics.cards import TEN
from tutor.engine import Author, Combiner
from tutor.explain.approach import Approach
from tutor.explain.several.names import SuitNames
from tutor.explain.several.rivals import WORTH_A_WORD
from tutor.model.several.following import Disciple
from tutor.model.several.layouts import JointSet
from tutor.model.several.script import Instruction, Playbook, Script, Visit, parted
from tutor.model.several.spots import Spot
from tutor.model.several.tableau import Tableau

_STEPS: Final = 2_000  # of the search, for each
_AT_STAKE: Final = Fraction(1, 50)  # the least on which the other card must go wrong


class Guess(NamedTuple):
    """While nobody has shown out of the suit `at`, the `other` play is as good as the `own`."""

    at: int
    own: Approach
    other: Approach
    is_exact: bool  # or else they differ by too little to be worth a word

    def words(self, names: SuitNames) -> str:
        case = f"If nobody has shown out in {names.plural(self.at)}"
        good = "as good" if self.is_exact else "about as good"
        return f"{case}, {self.other.doing} is {good} as {self.own.doing}: it is a guess."


def guess(combiner: Combiner, author: Author, book: Playbook) -> Guess | None:
    """Only of a suit in which the line takes one risk."""
    layouts, proof = combiner.layouts, combiner.proof
    if not book.script or combiner.is_blurred or proof.start.tableau != layouts.start:
        return None
    risks = [each for each in book.script.main_line if not each.is_a_cash]
    disciple = combiner.disciple(book.guards)
    for step, visits, aside in _arrivals(disciple, book.script, combiner):
        at, plan, sweep = step.order
        if sweep or [each for each in risks if each.order.at == at] != [step]:
            continue
        able = [e for e in visits if step.order.plans(e.tableau.suit(at))]
        blind = [e for e in able if e.lengths[at] is None and e.tableau.under_way is None]
        if not blind:
            continue
        usual = max(blind, key=lambda each: layouts.weigh(each.spot.lies))
        own = Approach.of(usual.tableau.suit(at), plan.step)
        free = [each.spot for each in (*aside, *(e for e in visits if e not in blind))]
        for order, other in _others(author, usual, at, own):
            ways = (
                free + [e.spot for visit in blind for e in disciple.played(visit, each)]
                for each in (order, step.order)
            )
            if (gap := _gap(combiner, book.wins, *ways)) is not None and gap < WORTH_A_WORD:
                return Guess(at, own, other, not gap)
    return None


def _gap(combiner: Combiner, wins: JointSet, other: list[Spot], own: list[Spot]) -> Fraction | None:
    """The proved difference between two plays, if the other goes wrong where the line `wins`."""
    chance, possible = combiner.layouts.chance, partial(combiner.possible, other)
    if (lies := combiner.within(_STEPS, possible)) is None or chance(wins & ~lies) < _AT_STAKE:
        return None
    if chance(lies) + WORTH_A_WORD < chance(wins):
        return None
    first, second = (combiner.best(each, _STEPS) for each in (other, own))
    return abs(first.value - second.value) if first.proven and second.proven else None


def _arrivals(
    disciple: Disciple, script: Script, combiner: Combiner
) -> Iterator[tuple[Script, list[Visit], Sequence[Visit]]]:
    """Each step of the main line, the visits that come to it, and those that went another way."""
    visits, aside = disciple.settled([disciple.first(combiner.proof.start)]), list[Visit]()
    for step in script.main_line:
        aside = aside + [e for e in visits if not isinstance(e.spot.tableau, Tableau)]
        visits = [each for each in visits if isinstance(each.spot.tableau, Tableau)]
        for signs, _ in step.cases:
            chosen, visits = parted(visits, signs)
            aside += chosen
        yield step, visits, aside
        visits = disciple.onward(visits, step.order)


def _others(
    author: Author, visit: Visit, at: int, own: Approach
) -> Iterator[tuple[Instruction, Approach]]:
    """The other finesse, or the drop if the last master could fell the card."""
    position, seen = visit.tableau.suit(at), {own.card}
    for order in author.orders(visit) if own.is_positional else ():
        if order.at == at and not (order.sweep or order.plan.replies):
            other = Approach.of(position, order.plan.step)
            is_drop = other.cashes and len(position.missing) <= 2
            if other.card >= TEN and other.card not in seen and (other.is_positional or is_drop):
                seen.add(other.card)
                yield order, other

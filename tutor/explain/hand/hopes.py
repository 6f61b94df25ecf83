"""What a plan needs of the cards: conditions that hold in nearly all the deals that it claims."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, reduce
from itertools import combinations
from math import sqrt
from operator import and_, or_
from typing import Final, NamedTuple

from tactics.cards import QUEEN
from tutor.explain.hand.counting import still_out
from tutor.explain.hand.names import noun, plural, the
from tutor.explain.hand.placings import DealSet, Placing, SampledDeals, joined, placings, share
from tutor.model.hand.question import DealtCard, WholeHand
from tutor.model.text.prose import counted, number

MOSTLY: Final = 0.75  # of the deals that are made must fit a hope
ENOUGH: Final = 0.9  # of the deals that fit it must be made
FATAL: Final = 0.7  # of the deals that fit a risk must be lost
TELLING: Final = 0.33  # as a correlation, less the price of the words
LIKELY: Final = 0.75  # of a plan with a better chance, it is shorter to say when it fails
POOR: Final = 0.65  # a plan with less chance must say why
ENOUGH_DEALS: Final = 12
POOL: Final = 16  # conditions that are tried together


class Wish(NamedTuple):
    """A condition, and its opposite if there are words for that."""

    said: tuple[str, str]
    denied: tuple[str, str] | None
    deals: DealSet
    suit: int
    oddness: float = 0.01
    honours: int = 0


class PlanNeeds(NamedTuple):
    """Most of the deals that are claimed meet the `wishes`, or one of them if `is_either`.

    If `is_risk`, it is rather that most of those that are lost do not.
    """

    wishes: tuple[Wish, ...]
    is_either: bool
    is_risk: bool
    is_enough: bool = True  # or else they are only a part of what is needed

    @property
    def deals(self) -> DealSet:
        return reduce(or_ if self.is_either else and_, (wish.deals for wish in self.wishes))

    @property
    def text(self) -> str:
        if self.is_risk:
            denied = (wish.denied for wish in self.wishes if wish.denied)
            return f"the main risk is that {joined(denied, 'and')}"
        said = (wish.said for wish in self.wishes)
        if not self.is_enough:
            return f"nearly all of this chance comes when {joined(said, 'and')}"
        return f"your main hope is that {joined(said, 'or' if self.is_either else 'and')}"


def needs(wishes: Iterable[Wish], usual: DealSet, claimed: DealSet) -> PlanNeeds | None:
    """Two conditions at most, and then only simple ones: more cannot be taken in."""
    claimed, lost = claimed & usual, usual & ~claimed
    if (chance := share(claimed, usual)) > 0.985:
        return None
    is_risk = chance > LIKELY

    def merit(some: PlanNeeds) -> float:
        part = share(some.deals, usual)
        spread = sqrt(chance * (1 - chance) / (part * (1 - part) or 1))
        # Two conditions on one suit are harder to take in than one on each of two.
        price = sum(0.1 + 2 * wish.oddness for wish in some.wishes) - 0.05
        price -= 0.05 * len({wish.suit for wish in some.wishes})
        return (share(some.deals, claimed) - share(some.deals, lost)) * spread - price

    def is_fair(some: PlanNeeds) -> bool:
        if is_risk:
            return share(~some.deals, lost) > 0.55 and share(lost, usual & ~some.deals) > FATAL
        return share(some.deals, claimed) >= MOSTLY and share(claimed, usual & some.deals) >= ENOUGH

    cases = [PlanNeeds((wish,), True, is_risk) for wish in wishes if wish.denied or not is_risk]
    cases.sort(key=lambda case: -merit(case) - case.wishes[0].oddness)
    simple = [wish for case in cases[:POOL] for wish in case.wishes if wish.honours < 2]
    for pair in combinations(simple, 2):
        cases += [PlanNeeds(pair, is_either, is_risk) for is_either in {True, is_risk}]
    best = max(filter(is_fair, cases), key=merit, default=None)
    return best if best and merit(best) > TELLING else None


def musts(wishes: Sequence[Wish], usual: DealSet, claimed: DealSet) -> PlanNeeds | None:
    """Up to three that nearly every deal that is made meets, each ruling out many of the rest."""
    claimed, where, found = claimed & usual, usual, list[Wish]()
    if claimed.bit_count() < ENOUGH_DEALS or share(claimed, usual) >= POOR:
        return None
    while share(claimed, where) < MOSTLY and len(found) < 3:
        said = {(each.suit, bool(each.honours)) for each in found}
        new = (each for each in wishes if (each.suit, bool(each.honours)) not in said)
        open_ = [each for each in new if share(each.deals & where, claimed) >= ENOUGH]
        best = min(open_, key=partial(_left, where), default=None)
        if not best or _left(where, best) > MOSTLY:
            break
        where, found = where & best.deals, [*found, best]
    return PlanNeeds((*found,), False, False, is_enough=False) if found else None


def _left(where: DealSet, wish: Wish) -> float:
    return share(wish.deals, where) + wish.oddness


def wishes(
    hand: WholeHand,
    sample: SampledDeals,
    suits: Sequence[int],
    theirs: Sequence[int],
    wanted: Callable[[Placing], bool],
) -> Iterator[Wish]:
    """In the `suits` that the plan plays on, and in those of `theirs` that it fears."""
    for suit in dict.fromkeys((*suits, *theirs)):
        found = [(each, sample.where(suit, each.holds)) for each in placings(hand, suit)]
        opposites = {sample.every ^ deals: (each.subject, each.text) for each, deals in found[::-1]}
        for each, deals in found:
            denied = (each.subject, each.denial) if each.denial else opposites.get(deals)
            if 0 < deals < sample.every and wanted(each):
                yield Wish(each[1:3], denied, deals, suit, each.oddness, each.honours)
    for suit in suits:
        # With two stoppers out, it is never just one of them that matters.
        stoppers = [rank for rank in still_out(hand, suit) if rank >= QUEEN]
        for feared in {*theirs} - {suit} if len(stoppers) == 1 else ():
            yield from _entry_and_length(hand, sample, DealtCard(suit, stoppers[0]), feared)


def _entry_and_length(
    hand: WholeHand, sample: SampledDeals, card: DealtCard, feared: int
) -> Iterator[Wish]:
    out, holder = len(hand.missing(feared)), f"the defender with {the(card)} has"
    is_wests = sample.where(card.suit, lambda west: card.rank in west)
    for most in range(2, 6):
        west, east = (
            sample.with_length(feared, lengths)
            for lengths in (range(most + 1), range(out - most, out + 1))
        )
        few, many = counted(most, noun(feared)), f"{number(most + 1)} or more {plural(feared)}"
        deals = is_wests & west | ~is_wests & east
        yield Wish((holder, f"at most {few}"), (holder, many), deals, card.suit)

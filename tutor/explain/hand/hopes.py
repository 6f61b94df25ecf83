"""What a plan needs of the cards: conditions that hold in nearly all the deals that it claims."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations
from math import sqrt
from operator import and_, or_
from typing import Final, NamedTuple

from tactics.cards import QUEEN
from tutor.explain.hand.counting import still_out
from tutor.explain.hand.names import noun, plural, the
from tutor.explain.hand.placings import DealSet, SampledDeals, joined, placings, share
from tutor.model.hand.question import DealtCard, WholeHand
from tutor.model.text.prose import counted, number

MOSTLY: Final = 0.75  # of the deals that are spoken of must fit what is said
TELLING: Final = 0.33  # as a correlation, less the price of the words
LIKELY: Final = 0.75  # of a plan with a better chance, it is shorter to say when it fails
POOL: Final = 16  # conditions that are tried together


class Wish(NamedTuple):
    """A condition, and its opposite if there are words for that."""

    said: tuple[str, str]
    denied: tuple[str, str] | None
    deals: DealSet
    oddness: float
    suit: int


Wishes = tuple[Wish, ...]  # any one will do


class PlanNeeds(NamedTuple):
    """Most of the deals that are claimed meet all the `hopes`.

    If `is_risk`, it is rather that most of those that are lost do not.
    """

    hopes: tuple[Wishes, ...]
    is_risk: bool = False

    @property
    def deals(self) -> DealSet:
        return reduce(and_, (reduce(or_, (wish.deals for wish in hope)) for hope in self.hopes))

    @property
    def text(self) -> str:
        if self.is_risk:
            denied = (wish.denied for wish in self.hopes[0] if wish.denied)
            return f"the main risk is that {joined(denied, 'and')}"
        plain = joined((hope[0].said for hope in self.hopes if len(hope) == 1), "and")
        either = [joined((w.said for w in hope), "or") for hope in self.hopes if len(hope) > 1]
        return "your main hope is that " + ", and that ".join(filter(None, (plain, *either)))


def needs(
    hand: WholeHand,
    sample: SampledDeals,
    claimed: DealSet,
    suits: Sequence[int],
    theirs: Sequence[int],
) -> PlanNeeds | None:
    """In the `suits` that the plan plays on, and in those of `theirs` that it fears."""
    usual = sample.usual(hand, claimed)
    claimed, lost = claimed & usual, usual & ~claimed
    if (chance := share(claimed, usual)) > 0.985:
        return None
    is_risk = chance > LIKELY

    def merit(needs: PlanNeeds) -> float:
        met, wishes = needs.deals, sum(needs.hopes, ())
        part = share(met, usual)
        spread = sqrt(chance * (1 - chance) / (part * (1 - part) or 1))
        # Two conditions on one suit are harder to take in than one on each of two.
        price = sum(0.05 + 2 * wish.oddness for wish in wishes) - 0.05
        price += 0.05 * (len(wishes) - len({wish.suit for wish in wishes}))
        price += 0.05 * (len(wishes) > len(needs.hopes) > 1)
        return (share(met, claimed) - share(met, lost)) * spread - price

    def is_fair(needs: PlanNeeds) -> bool:
        if is_risk:
            return share(~needs.deals, lost) > 0.55 and share(lost, usual & ~needs.deals) > 0.4
        return share(needs.deals, claimed) >= MOSTLY

    wishes = [w for w in _wishes(hand, sample, suits, theirs) if w.denied or not is_risk]
    wishes.sort(key=lambda wish: -merit(PlanNeeds(((wish,),))) - wish.oddness)
    shapes = (PlanNeeds(hopes, is_risk) for hopes in _shapes(wishes[:POOL], is_risk))
    best = max(filter(is_fair, shapes), key=merit, default=None)
    return best if best and merit(best) > TELLING else None


def _shapes(wishes: Sequence[Wish], is_risk: bool) -> Iterator[tuple[Wishes, ...]]:
    for size in range(1, 4 - is_risk):
        for some in combinations(wishes, size):
            yield (some,)
            if not is_risk:
                yield tuple((wish,) for wish in some)
            for alone in some if size == 3 else ():
                yield (alone,), tuple(wish for wish in some if wish is not alone)


def _wishes(
    hand: WholeHand, sample: SampledDeals, suits: Sequence[int], theirs: Sequence[int]
) -> Iterator[Wish]:
    for suit in dict.fromkeys((*suits, *theirs)):
        found = [(each, sample.where(suit, each.holds)) for each in placings(hand, suit)]
        opposites = {sample.every ^ deals: (each.subject, each.text) for each, deals in found[::-1]}
        for each, deals in found:
            denied = (each.subject, each.denial) if each.denial else opposites.get(deals)
            if 0 < deals < sample.every:
                yield Wish((each.subject, each.text), denied, deals, each.oddness, suit)
    for suit in suits:
        for rank in [rank for rank in still_out(hand, suit) if rank >= QUEEN]:
            for feared in {*theirs} - {suit}:
                yield from _entry_and_length(hand, sample, DealtCard(suit, rank), feared)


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
        yield Wish(
            (holder, f"at most {counted(most, noun(feared))}"),
            (holder, f"{number(most + 1)} or more {plural(feared)}"),
            is_wests & west | ~is_wests & east,
            0.01,
            card.suit,
        )

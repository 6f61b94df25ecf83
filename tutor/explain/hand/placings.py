"""What a player can say of the defenders' cards: where an honour lies, and how a suit breaks."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from tactics.cards import ACE, EAST, TEN, WEST, Card, Defender
from tutor.checking import hand as table
from tutor.checking.hand import Deal
from tutor.engine import WestHoldings
from tutor.explain.hand import names
from tutor.explain.hand.counting import still_out
from tutor.explain.hand.names import noun, plural, the
from tutor.model.hand.question import DealtCard, WholeHand
from tutor.model.text.prose import counted, listed, number

DealSet = int  # a set of the sample's deals, a bit for each
WestCards = frozenset[Card]


class Placing(NamedTuple):
    """`subject` and `text` make a clause, and `subject` and `denial` its opposite."""

    suit: int
    subject: str
    text: str
    denial: str
    holds: Callable[[WestCards], bool]  # given West's cards of the suit, as dealt
    oddness: float = 0  # a plainer one is preferred, though it fits so much less well
    honours: int = 0  # that it names
    holder: Defender | None = None  # of those


class SampledDeals:
    """Shuffled deals, which give sets of holdings their weight."""

    def __init__(self, deals: Sequence[Deal]) -> None:
        self.deals, self.every = deals, (1 << len(deals)) - 1
        self._by_holding: list[dict[WestCards, DealSet]] = [defaultdict(int) for _ in range(4)]
        for nth, deal in enumerate(deals):
            for suit, found in enumerate(self._by_holding):
                found[frozenset(c.rank for c in deal[table.WEST] if c.suit == suit)] |= 1 << nth

    def where(self, suit: int, holds: Callable[[WestCards], bool]) -> DealSet:
        return sum(deals for west, deals in self._by_holding[suit].items() if holds(west))

    def among(self, suit: int, holdings: WestHoldings) -> DealSet:
        return self.where(suit, holdings.__contains__)

    def with_length(self, suit: int, lengths: range) -> DealSet:
        return self.where(suit, lambda west: len(west) in lengths)

    def usual(self, hand: WholeHand, claimed: DealSet) -> DealSet:
        """Those that fit the lead, unless the plan is for others."""
        long = self.led_from_length(hand)
        return long if share(long, claimed) > 0.25 else self.every

    def led_from_length(self, hand: WholeHand) -> DealSet:
        """The deals that a player has in mind: against a game, West has led a long suit."""
        long = self.with_length(hand.played[0].suit, range(4, 14))
        return long if hand.level < 6 and share(long, self.every) > 0.1 else self.every


def share(these: DealSet, those: DealSet) -> float:
    return (these & those).bit_count() / (those.bit_count() or 1)


def placings(hand: WholeHand, suit: int) -> Iterator[Placing]:
    yield from _breaks(hand, suit)
    honours = [rank for rank in still_out(hand, suit) if rank >= TEN][:3]
    for defender in (EAST, WEST):
        yield from _held(hand, suit, defender, honours)
    for rank in sorted({*honours} - {ACE}, reverse=True):
        yield from _falls(hand, DealtCard(suit, rank))


def _breaks(hand: WholeHand, suit: int) -> Iterator[Placing]:
    out = len(hand.missing(suit))

    def no_worse(most: int) -> Placing:
        split, worse = f"{most}-{out - most}", f"{most + 1}-{out - most - 1}"
        return Placing(
            suit,
            f"{plural(suit)} break",
            split if 2 * most - out < 2 else f"no worse than {split}",
            worse + " or worse" * (most + 1 < out),
            lambda west: out - most <= len(west) <= most,
        )

    return map(no_worse, range((out + 1) // 2, out))


def _held(hand: WholeHand, suit: int, defender: Defender, honours: list[Card]) -> Iterator[Placing]:
    missing, has = frozenset(hand.missing(suit)), f"{names.defender(hand, defender)} has"

    def his(west: WestCards) -> WestCards:
        return west if defender == WEST else missing - west

    def some(ranks: Sequence[Card], least: int) -> Placing:
        cards = [DealtCard(suit, rank) for rank in ranks]
        text = the(*cards) if least == len(ranks) else "either " + " or ".join(map(the, cards))
        return Placing(
            suit,
            has,
            text,
            "",
            lambda west: len(his(west).intersection(ranks)) >= least,
            0.02 * (len(ranks) - 1) + 0.03 * (min(ranks) == TEN),
            len(ranks),
            defender,
        )

    def at_most(most: int) -> Placing:
        few, more = counted(most, noun(suit)), number(most + 1)
        many = f"{more} or more" if most + 1 < len(missing) else f"all {more}"
        many += f" {plural(suit)}"
        return Placing(suit, has, f"at most {few}", many, lambda west: len(his(west)) <= most, 0.06)

    for nth, rank in enumerate(honours):
        if {rank - 1, rank + 1}.isdisjoint(still_out(hand, suit)):  # one of equals settles nothing
            yield some([rank], 1)
        for higher in honours[:nth]:
            yield from (some([higher, rank], least) for least in (1, 2))
    yield from map(at_most, range(2, min(len(missing), 6)))


def _falls(hand: WholeHand, card: DealtCard) -> Iterator[Placing]:
    out = len(hand.missing(card.suit))

    def within(rounds: int, text: str) -> Placing:
        def holds(west: WestCards) -> bool:
            return (len(west) if card.rank in west else out - len(west)) <= rounds

        return Placing(card.suit, the(card), text, "", holds, 0.05, 1)

    return map(within, (1, 2, 3), ("is bare", "falls in two rounds", "falls in three rounds"))


def joined(clauses: Iterable[tuple[str, str]], word: str) -> str:
    """Subjects and what is said of them. A subject is not repeated."""
    ordered = sorted(clauses, key=lambda clause: (clause[0], not clause[1].startswith("the ")))
    if word == "or":
        ordered = [(subject, text.removeprefix("either ")) for subject, text in ordered]
    texts = {text for _, text in ordered}
    parts = (
        f"{'it' if subject in texts else subject} {listed([text for _, text in said], word)}"
        for subject, said in groupby(ordered, itemgetter(0))
    )
    return listed([*parts], word)

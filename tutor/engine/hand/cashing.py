"""Cashing out: how many winners can be taken at once, and in what order, given the entries."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations, product
from typing import NamedTuple

from tactics.cards import Hand
from tutor.engine.hand.layouts import HandLies, weight
from tutor.engine.hand.suits import Splits, SuitState
from tutor.model.hand.plan import Claim, HeldCard


class CashRun(NamedTuple):
    """A way to cash a suit. While both hands follow, either may lead; the rest needs an entry."""

    winners: tuple[Hand, ...]
    long_hand: Hand
    long_cards: int

    @property
    def tricks(self) -> int:
        return len(self.winners) + self.long_cards


CashOrder = tuple[tuple[int, Hand], ...]  # each trick's suit, and the hand that wins it


Lengths = tuple[tuple[int, int], ...]  # of each suit, in each hand


class Cashier:
    def __init__(self) -> None:
        self._claims: dict[tuple[Lengths, Hand, CashOrder], Claim] = {}
        self._runs: dict[SuitState, list[tuple[int, HandLies, CashRun]]] = {}

    def order(
        self, suits: Sequence[SuitState], hand: Hand, lies: HandLies, need: int = 0
    ) -> CashOrder:
        """The most that can be cashed on all these layouts; nothing if that is short of `need`."""
        if sum([self.runs(suit)[0][0] for suit in suits]) < need:
            return ()
        tops = [next(n for n, bad, _ in self.runs(suit) if not lies & bad) for suit in suits]
        if sum(tops) < need:
            return ()
        ways = tuple(
            tuple(run for n, bad, run in self.runs(suit) if n >= top - 1 and not lies & bad)
            for suit, top in zip(suits, tops, strict=True)
        )
        order = _longest(ways, hand)
        return order if len(order) >= need else ()

    def claim(
        self, suits: Sequence[SuitState], hand: Hand, lies: HandLies, need: int
    ) -> Claim | None:
        if not (order := self.order(suits, hand, lies, need)[:need]):
            return None
        key = tuple([suit.lengths for suit in suits]), hand, order
        if key not in self._claims:
            self._claims[key] = _spelt_out(*key)
        return self._claims[key]

    def gamble(
        self, suits: Sequence[SuitState], hand: Hand, lies: HandLies, need: int, floor: int
    ) -> tuple[HandLies, Claim | None]:
        """The cash-out that works most often, if that is more than `floor`."""
        cases = [(0, lies)]
        for suit in suits:
            longest: dict[HandLies, int] = {}
            for tricks, bad, _ in self.runs(suit):
                longest.setdefault(lies & ~bad, tricks)
            cases = [
                (so_far + tricks, both)
                for so_far, where in cases
                for good, tricks in longest.items()
                if weight(both := where & good) > floor
            ]
        for where in sorted({w for tricks, w in cases if tricks >= need}, key=weight, reverse=True):
            if claim := self.claim(suits, hand, where, need):
                return where, claim
        return 0, None

    def runs(self, suit: SuitState) -> list[tuple[int, HandLies, CashRun]]:
        """Longest first, each with the layouts on which it fails."""
        if suit not in self._runs:
            found = sorted(_runs(suit), key=lambda each: -each[1].tricks)
            spread, possible = suit.suit.spread, suit.possible
            self._runs[suit] = [(run.tricks, spread[possible & ~ok], run) for ok, run in found]
        return self._runs[suit]


def _beaten(suit: SuitState, step: int, nth: int) -> Splits:
    """A defender who can follow to this round has kept his highest card for it."""
    higher = [each for each in suit.theirs if each.level > step]
    east, west = (suit.has(d, higher) & suit.has(d, suit.theirs, nth + 1) for d in (0, 1))
    return east | west


def _runs(suit: SuitState) -> Iterator[tuple[Splits, CashRun]]:
    long_hand = int(len(suit.steps[1]) > len(suit.steps[0]))

    def onwards(
        hands: list[list[int]], splits: Splits, run: CashRun
    ) -> Iterator[tuple[Splits, CashRun]]:
        yield splits, run
        for hand in (1 - long_hand, long_hand):
            mine, partner = hands[hand], hands[1 - hand]
            if not mine or (partner and partner[0] > mine[-1]):
                continue
            if still := splits & ~_beaten(suit, mine[-1], run.tricks):
                left = [partner[1:]] * 2
                left[hand] = mine[:-1]
                if partner:
                    yield from onwards(left, still, run._replace(winners=(*run.winners, hand)))
                else:
                    yield from onwards(left, still, run._replace(long_cards=run.long_cards + 1))

    return onwards(suit.steps, suit.possible, CashRun((), long_hand, 0))


@cache
def _longest(ways: tuple[tuple[CashRun, ...], ...], hand: Hand) -> CashOrder:
    best: CashOrder = ()
    for runs in product(*map(_useful, ways)):
        most = sum(run.tricks for run in runs)
        for suits in permutations(range(len(runs))):
            if len(best) >= most:
                break
            best = max(best, tuple(_played(runs, suits, hand)), key=len)
    return best


@cache
def _useful(runs: tuple[CashRun, ...]) -> tuple[CashRun, ...]:
    """Without any that another matches for tricks, for entries and for freedom from blockage."""

    def merits(run: CashRun) -> tuple[int, ...]:
        is_free = run.winners[-1:] == (run.long_hand,)
        at_once = run.tricks if is_free else len(run.winners)
        return run.tricks, at_once, 0 in run.winners, 1 in run.winners

    kept: list[CashRun] = []
    for run in sorted(runs, key=merits, reverse=True):
        if not any(all(map(int.__ge__, merits(other), merits(run))) for other in kept):
            kept.append(run)
    return tuple(kept)


def _played(
    runs: Sequence[CashRun], suits: Sequence[int], hand: Hand
) -> Iterator[tuple[int, Hand]]:
    """Suit by suit, taking long cards whenever the lead is with them."""
    ready = [at for at in suits if not runs[at].winners]
    rounds = [(at, nth) for at in suits for nth in range(len(runs[at].winners))]
    while True:
        for at in [at for at in ready if runs[at].long_hand == hand]:
            ready.remove(at)
            yield from [(at, hand)] * runs[at].long_cards
        if not rounds:
            return
        at, nth = rounds.pop(0)
        hand = runs[at].winners[nth]
        yield at, hand
        if nth + 1 == len(runs[at].winners):
            ready.append(at)


def _spelt_out(lengths: Lengths, hand: Hand, order: CashOrder) -> Claim:
    """The cards themselves. A hand that cannot follow throws one that is not needed."""
    held = [[*each] for each in zip(*lengths, strict=True)]
    led, tricks = [at for at, _ in order], []
    for nth, (at, winner) in enumerate(order):
        other, thrown, above = held[1 - winner], at, 0
        if not other[at]:
            spare = [cards - led[nth:].count(suit) for suit, cards in enumerate(other)]
            thrown = spare.index(max(spare))
            above = order[nth:].count((thrown, winner))  # those below are to follow suit with
        held[winner][at] -= 1
        other[thrown] -= 1
        high, low = HeldCard(at, held[winner][at]), HeldCard(thrown, above)
        tricks.append((high, low) if hand == winner else (low, high))
        hand = winner
    return Claim(tuple(tricks))

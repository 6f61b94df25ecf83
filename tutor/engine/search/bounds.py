"""What needs no search: the tricks that each side is sure of, on every layout at once.

docs/developers/search.md says why each bound holds.
"""

from functools import lru_cache
from typing import NamedTuple

from tactics.cards import EAST, WEST, Card, Cards, Defender
from tactics.position import Position
from tutor.engine.search.demands import Demand, Demands
from tutor.model.memory import remembered
from tutor.model.trick import plain_position


def sure_tricks(position: Position) -> int:
    """Tricks from playing the highest cards one to a round, however the rest lie."""
    north, south = position.hands
    rounds, missing, lost = position.rounds, position.missing, 0
    for played, card in enumerate(sorted(north + south, reverse=True)[:rounds]):
        if lost < len(missing) and missing[lost] > card:
            if position.danger is not None or position.lose == lost:
                return played - lost
            lost += 1
    return rounds - lost


@lru_cache(maxsize=1 << 12)
def _from_the_top(hands: tuple[Cards, Cards]) -> Cards:
    """The cards led, if the best is always led and the shorter hand's goes first of equals."""
    short, long = sorted(hands, key=len)
    if not short:
        return long
    if short[0] >= long[0]:
        return short[0], *_from_the_top((short[1:], long[:-1]))
    return long[0], *_from_the_top((short[:-1], long[1:]))


class _Rung(NamedTuple):
    """A card of declarer's. He has so many `tops` above it, and can play so many of those `over`
    a card of East's or of West's.
    """

    card: Card
    tops: int
    over: tuple[int, int]


@lru_cache(maxsize=1 << 12)
def _rungs(hands: tuple[Cards, Cards]) -> tuple[int, Card, list[_Rung]]:
    """The number of rounds, declarer's best card, and a rung for each card that he may win with."""
    north, south = hands
    rounds = max(len(north), len(south))
    ours, rungs = sorted(north + south, reverse=True)[:rounds], []
    for card in dict.fromkeys(ours):
        in_north, in_south = len(_above(north, card)), len(_above(south, card))
        over = min(in_south, len(north)), min(in_north, len(south))
        rungs.append(_Rung(card, in_north + in_south, over))
    return rounds, ours[0], rungs


class Bounds:
    """They serve any search whose demands are numbered as these are, and as `alert`."""

    def __init__(self, demands: Demands) -> None:
        self._demands = demands
        self._size = demands.size
        self._everything = demands.up_to(demands.rounds)
        self.beyond = [self._everything ^ demands.up_to(k) for k in range(demands.rounds + 1)]
        self._at_least = remembered(self._find_at_least)
        self._guarded = remembered(self._find_guarded)
        self._stoppers = remembered(self._find_stoppers)
        self.in_a_book = remembered(self._in_a_book)

    def _in_a_book(self, hands: tuple[Cards, Cards], missing: Cards) -> tuple[Demand, ...]:
        """The pairs that are lost, and then the misses of one or two lines that need no search."""
        if not any(hands):
            return self._everything, self._everything
        sure, rounds = sure_tricks(plain_position(hands, missing)), _rungs(hands)[0]
        miss = self.beyond[sure]
        if sure == rounds:
            return miss, miss
        if rounds == 1:
            return self.beyond[1] | self._demands.alert, miss
        if (lost := self.stopped(hands, missing)) == miss:
            return lost, miss
        from_the_top = self.missed_from_the_top(hands, missing)
        return (lost, from_the_top, miss) if from_the_top & ~miss else (lost, from_the_top)

    def missed_from_the_top(self, hands: tuple[Cards, Cards], missing: Cards) -> Demand:
        """The pairs that play from the top may miss, given entries and time."""
        led, lost = _from_the_top(hands), 0
        missed = self.beyond[len(led)]
        for played, card in enumerate(led):
            if lost < len(missing) and missing[lost] > card:
                lost += 1
                one_fewer = missed >> self._size | self.beyond[len(led) - 1]
                missed |= one_fewer & self._guarded(missing, card, played)
        return missed

    def stopped(self, hands: tuple[Cards, Cards], missing: Cards) -> Demand:
        """The pairs that a defender's guarded cards are sure to stop, if nobody ruffs."""
        rounds, best, rungs = _rungs(hands)
        lost, masters = self.beyond[rounds], _above(missing, best)
        longest = min(rounds, len(missing))
        for card, tops, over in rungs:
            if tops < longest and card < missing[0]:
                high = _above(missing, card)
                for defender in (EAST, WEST):
                    if (captured := over[defender]) < len(high):
                        lost |= self._stoppers(
                            missing, rounds, defender, high, captured, tops, masters
                        )
        return lost

    def _find_stoppers(
        self,
        missing: Cards,
        rounds: int,
        defender: Defender,
        high: Cards,
        captured: int,
        tops: int,
        masters: Cards,
    ) -> Demand:
        """What is lost to the defender's `high` cards, once his partner has cashed his masters."""
        lost, long = 0, self._at_least(missing, defender)[tops + 1 : rounds + 1]
        strong = self._at_least(high, defender)[captured + 1 :]
        for cashed, has_masters in enumerate(self._at_least(masters, 1 - defender)[: len(long)]):
            stopped = 0
            for more in range(min(len(strong), len(long) - cashed)):
                stopped |= (
                    strong[more] & long[cashed + more] & self.beyond[rounds - cashed - more - 1]
                )
            lost |= has_masters & stopped
        return lost & self._demands.alert

    def _find_guarded(self, missing: Cards, card: Card, guards: int) -> Demand:
        """Where a defender has a card above this one, and so many others."""
        where, high = 0, _above(missing, card)
        for defender in (EAST, WEST) if guards < len(missing) else ():
            long = self._at_least(missing, defender)[guards + 1]
            where |= long & self._at_least(high, defender)[1]
        return where

    def _find_at_least(self, cards: Cards, defender: Defender) -> list[Demand]:
        """Entry k is where the defender has k or more of these cards, which are whole runs."""
        if not cards:
            return [self._everything]
        higher = self._at_least(_above(cards, cards[-1]), defender)
        found = [self._everything] + [0] * len(cards)
        shares = self._demands.shares(cards[-1], cards.count(cards[-1]), defender)
        for count, has_these in enumerate(shares):
            for total, has_those in enumerate(higher, count):
                found[total] |= has_these & has_those
        for total in reversed(range(len(cards))):
            found[total] |= found[total + 1]
        return found


@lru_cache(maxsize=1 << 12)
def _above(cards: Cards, card: Card) -> Cards:
    return tuple([each for each in cards if each > card])

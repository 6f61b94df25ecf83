"""The fewest outside entries with which some line takes the same tricks."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from tactics.cards import NO_CARD, Card, Hand
from tactics.position import EITHER, UNLIMITED, Position
from tutor.engine.analysis import Analysis
from tutor.engine.lines.entries import can_cash
from tutor.engine.search.clock import TimeUp, TooLong
from tutor.engine.search.demands import Demand
from tutor.engine.search.game import Node
from tutor.engine.search.prover import Prover, Ruling
from tutor.engine.search.repertoire import EveryCard, Lead
from tutor.model.line import Needs
from tutor.model.memory import remembered
from tutor.model.trick import leaders

_STEPS = 400  # positions searched for one goal (set by benchmark)


class Saving(NamedTuple):
    """Entries that are enough, if play starts in this hand."""

    needs: Needs
    start: Hand


class _UnlikeCards(EveryCard):
    """One of any cards in a hand that have no card of any other hand between them."""

    def leads(self, position: Position) -> Sequence[Lead]:
        return [(hand, card) for hand in leaders(position) for card in _unlike(position, hand)]

    def thirds(self, position: Position, lead: Lead, second: Card) -> Sequence[Card]:
        return _unlike(position, 1 - lead[0])


@lru_cache(maxsize=1 << 10)
def _unlike(position: Position, hand: Hand) -> list[Card]:
    held, others = position.playable(hand), position.hands[1 - hand] + position.missing
    if position.under_way or not position.hands[hand]:
        return [*reversed(held)]
    return [
        card
        for card, below in zip(held, (*held[1:], NO_CARD), strict=False)
        if below == NO_CARD or any(below < other < card for other in others)
    ][::-1]


class Thrift(Prover):
    """One search serves every count of entries, since a position carries its own."""

    def __init__(self, analysis: Analysis) -> None:
        known = self._known = analysis.layouts.conditions
        cards = _UnlikeCards(replace(known, entries=(0, 0)))
        super().__init__(analysis.demands, cards, analysis.exhaustive.prover.bounds)
        self._clock = analysis.clock
        self._roomy = analysis.exhaustive.prover if known.entries == UNLIMITED else None
        self._steps = 0
        self.fewer = remembered(self._fewer)  # goals often share a line

    def _fewer(self, demand: Demand, needs: Needs) -> Saving | None:
        """The fewest entries found to meet the demand, if they are fewer in all than `needs`."""
        self._steps, best = _STEPS, None
        with suppress(TooLong, TimeUp):
            while found := next(self._enough(demand, needs), None):
                best, needs = found, found.needs
        return best

    def _enough(self, demand: Demand, needs: Needs) -> Iterator[Saving]:
        """The ways to do with one entry fewer, those most like `needs` first."""
        known, start, total = self._known, self.demands.layouts.start, sum(needs) - 1
        splits = [Needs(north, total - north) for north in range(total + 1)]
        starts = EITHER if known.lead is None or self._roomy else (known.lead,)
        starts = leaders(start) if start.under_way else starts
        for split in sorted(splits, key=lambda each: abs(each.north - needs.north + 0.5)):
            for hand in () if split.exceeds(known.entries) else starts:
                position = start._replace(entries=(*split,), on_lead=(hand,))
                if hand in leaders(position) and self.ask(self.node(position), demand) >= 0:
                    yield Saving(split, hand)

    def _lead(self, node: Node, demand: Demand) -> Ruling:
        position = node.position
        tricks = -(-demand.bit_length() // self.demands.size)
        if can_cash(position, tricks):
            return self.everything ^ self.demands.up_to(tricks)
        if roomy := self._roomy:  # what cannot be done with entries to spare cannot be done here
            spare = Position(position.hands, position.missing, UNLIMITED, EITHER, *position[4:])
            answer = roomy.ask(roomy.node(spare), demand)
            if answer < 0:
                node.refuted.append(-answer)
                return answer
        self._clock.check()
        self._steps -= 1
        if self._steps < 0:
            raise TooLong
        return super()._lead(node, demand)

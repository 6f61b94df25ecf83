"""Branch and bound on declarer's decisions, for holdings whose refutations are too tangled."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import compress
from operator import and_, itemgetter
from typing import NamedTuple

from tutor.engine.search.clock import Clock
from tutor.engine.search.decisions import Dilemma, Later, Option
from tutor.engine.search.demands import Demand
from tutor.engine.search.weights import Weights

_OPTIONS_A_STEP = 30


class _Open(NamedTuple):
    """The options still worth a look, the pairs that each would add to the loss, and its price."""

    least: int
    options: Dilemma
    extras: list[Demand]
    prices: list[int]

    def choices(self) -> list[tuple[int, Dilemma]]:
        """Options that share their later decisions go together, at the least of their prices."""
        priced = zip(self.prices, self.options, strict=True)
        if not any(option.later for option in self.options):
            return [(price, [option]) for price, option in priced]
        kinds: dict[int, tuple[list[int], Dilemma]] = {}
        for price, option in priced:
            prices, options = kinds.setdefault(id(option.later), ([], []))
            prices.append(price)
            options.append(option)
        return [(min(prices), options) for prices, options in kinds.values()]


class Branching:
    """Finds the lightest loss below `limit`, and calls `found` with each improvement."""

    def __init__(
        self,
        weights: Weights,
        limit: int,
        enough: int,
        clock: Clock,
        found: Callable[[Demand], None],
    ) -> None:
        self._weigh = weights.quick_weigh
        self._domain = weights.domain
        self._limit = limit
        self._enough = enough  # no loss can be lighter than this
        self._clock = clock
        self._found = found
        self._opened: dict[int, tuple[Sequence[Later], list[Dilemma]]] = {}

    def run(self, decision: Dilemma) -> None:
        self._search(0, self._after([Later(decision, 0, self._domain)]), [])

    def _after(self, later: Sequence[Later]) -> list[Dilemma]:
        """Later decisions in terms of the first position's pairs."""
        if id(later) not in self._opened:
            self._opened[id(later)] = later, [_lifted(*each) for each in later]
        return self._opened[id(later)][1]

    def _search(self, loss: Demand, decisions: list[Dilemma], tried: list[Demand]) -> None:
        """A loss that takes in one of those `tried` has been looked at already."""
        self._clock.check(1 + sum(map(len, decisions)) // _OPTIONS_A_STEP)
        if (settled := self._settle(loss, decisions)) is None:
            return
        weigh, (loss, undecided) = self._weigh, settled
        if any(each | loss == loss for each in tried):
            return
        if not undecided:
            self._limit = weigh(loss)
            self._found(loss)
            return
        slack = self._limit - weigh(loss)
        if self._costs(undecided, slack):
            return
        # Decide first where the choices leave the least room between them.
        chosen = min(undecided, key=lambda each: sum([(slack - p) ** 3 for p, _ in each.choices()]))
        rest, tried = [each.options for each in undecided if each is not chosen], tried.copy()
        for price, options in sorted(chosen.choices(), key=itemgetter(0)):
            if self._limit <= max(self._enough, weigh(loss) + price):
                break
            more = loss | reduce(and_, [option.certain for option in options])
            if all(each & ~more for each in tried):
                self._search(more, [*rest, options], tried)
                tried += [option.possible for option in options]

    def _settle(self, loss: Demand, decisions: list[Dilemma]) -> tuple[Demand, list[_Open]] | None:
        """Drop options that are too dear, and take those that are free or forced."""
        weigh = self._weigh
        while True:
            slack, kept, before = self._limit - weigh(loss), ~loss, loss
            undecided, opened = [], []
            for options in decisions:
                extras = [option.certain & kept for option in options]
                if 0 in extras and any(not option.possible & kept for option in options):
                    continue
                prices = [*map(weigh, extras)]
                if max(prices) >= slack:
                    fits = [price < slack for price in prices]
                    if True not in fits:
                        return None
                    options = [*compress(options, fits)]
                    extras, prices = [*compress(extras, fits)], [*compress(prices, fits)]
                loss |= reduce(and_, extras)
                if (later := options[0].later) and all(each.later is later for each in options):
                    opened += self._after(later)
                    options = [Option(certain, certain) for certain, _, _ in options]
                if len(options) > 1:
                    undecided.append(_Open(min(prices), options, extras, prices))
            if loss == before and not opened:
                return (loss, undecided) if slack > 0 else None
            decisions = [each.options for each in undecided] + opened

    def _costs(self, undecided: list[_Open], slack: int) -> bool:
        """Whether the decisions are sure to add so much to the loss.

        Each in turn counts its cheapest option, on pairs that no earlier one has used. It uses
        only enough of them for every option to cost that much.
        """
        weigh, unused = self._weigh, -1
        for least, _, extras, _ in sorted(undecided, key=itemgetter(0), reverse=True):
            if not least:
                break
            extras = [extra & unused for extra in extras]
            if not (least := min(map(weigh, extras))):
                continue
            if (slack := slack - least) <= 0:
                return True
            used = 0
            for extra in sorted(extras, key=int.bit_count):
                while weigh(extra & used) < least:
                    used |= 1 << (extra & ~used).bit_length() - 1
            unused &= ~used
        return False


def _lifted(decision: Dilemma, shift: int, where: Demand) -> Dilemma:
    moved: dict[int, Sequence[Later]] = {}
    for option in decision:
        if id(option.later) not in moved:
            moved[id(option.later)] = tuple(
                Later(inner, by + shift, mask << shift & where) for inner, by, mask in option.later
            )
    return [
        Option(certain << shift & where, possible << shift & where, moved[id(later)])
        for certain, possible, later in decision
    ]

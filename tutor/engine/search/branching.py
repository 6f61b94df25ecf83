"""Branch and bound on declarer's decisions, for holdings whose refutations are too tangled.

A line's *loss* is the set of pairs it fails. Defenders pick the worst branch, so the loss is
the union of one loss from every branch. Small endings are listed outright, as the plain search
would; larger ones stay a tree of open decisions, which the bound prunes in context.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from tutor.engine.search.clock import Clock
from tutor.engine.search.demands import Demand
from tutor.engine.search.game import First, Node
from tutor.engine.search.prover import Prover
from tutor.engine.search.weights import Weights

# Past this many undominated losses, listing costs more than it saves (set by benchmark).
_LISTED = 20


class Option(NamedTuple):
    certain: Demand  # lost whatever is decided later
    possible: Demand  # lost by some way of going on
    later: Sequence["Later"] = ()


Decision = list[Option]


class Later(NamedTuple):
    """A later decision, and how its pairs map back to an earlier position."""

    decision: Decision
    shift: int
    where: Demand


class Decisions:
    """A game as a tree of decisions, for the levels of tricks that a goal cares about."""

    def __init__(self, game: Prover) -> None:
        self._game = game
        self._known: dict[tuple[Node, Demand], Decision] = {}

    def __bool__(self) -> bool:
        return bool(self._known)

    def has(self, node: Node, levels: Demand) -> bool:
        return (node, levels) in self._known

    def at(self, node: Node, levels: Demand, clock: Clock) -> Decision:
        if (found := self._known.get((node, levels))) is None:
            clock.check()
            game = self._game
            wanted = levels & game.demands.fitting(node.position.missing)
            lost = game.hopeless(node, wanted)
            found = [Option(lost, lost)]
            if game.ask(node, game.demands.closed(wanted & ~lost)) < 0:
                leads = game.openings(node)
                found = _any_of([o for lead in leads for o in self._led(node, lead, levels, clock)])
            self._known[node, levels] = found
        return found

    def _led(self, node: Node, opening: First, levels: Demand, clock: Clock) -> Decision:
        game, size = self._game, self._game.demands.size
        seconds = []
        for second in game.seconds(node, opening):
            options: Decision = []
            for third in game.thirds(node, opening, second):
                options += _all_of(
                    Later(
                        self.at(
                            game.child(node, opening.lead, second, third, fourth),
                            levels >> size if fourth.shift >= size else levels,
                            clock,
                        ),
                        fourth.shift,
                        fourth.where,
                    )
                    for fourth in third[1]
                )
            decision = _any_of(options) or [Option(levels, levels)]
            seconds.append(Later(decision, second.shift, second.where))
        return _all_of(seconds)


def _undominated(losses: Iterable[Demand]) -> list[Demand]:
    kept: list[Demand] = []
    for loss in sorted(set(losses), key=int.bit_count):
        for smaller in kept:
            if smaller & loss == smaller:
                break
        else:
            kept.append(loss)
    return kept


def _listed(losses: Iterable[Demand]) -> Decision:
    return [Option(loss, loss) for loss in losses]


def _any_of(options: Decision) -> Decision:
    listed = _undominated(option.certain for option in options if not option.later)
    return _listed(listed) + [
        option
        for option in options
        if option.later and not any(loss & option.certain == loss for loss in listed)
    ]


def _all_of(every: Iterable[Later]) -> Decision:
    branches = list(every)
    certain = possible = 0
    for decision, shift, where in branches:
        common = -1
        for option in decision:
            common &= option.certain
        certain |= common << shift & where
    lists, trees = [], []
    for branch in branches:
        decision, shift, where = branch
        reach = 0
        for option in decision:
            reach |= option.possible
        reach = reach << shift & where
        if not reach & ~certain:
            continue
        possible |= reach
        if any(option.later for option in decision):
            trees.append(branch)
        else:
            lists.append(_undominated(o.certain << shift & where | certain for o in decision))
    if not trees:
        losses = [certain]
        for choice in sorted(lists, key=len):
            if len(losses) > _LISTED or len(losses) * len(choice) > 8 * _LISTED:
                break
            losses = _undominated(one | other for one in losses for other in choice)
        else:
            return _listed(losses)
    later = trees + [Later(_listed(choice), 0, -1) for choice in lists if len(choice) > 1]
    return [Option(certain, certain | possible, later)]


def _lifted(branches: Sequence[Later]) -> list[Decision]:
    """Later decisions in terms of the first position's pairs."""
    return [
        [
            Option(
                certain << shift & where,
                possible << shift & where,
                [Later(inner, by + shift, mask << shift & where) for inner, by, mask in later],
            )
            for certain, possible, later in decision
        ]
        for decision, shift, where in branches
    ]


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

    def run(self, decision: Decision) -> None:
        self._search(0, _lifted([Later(decision, 0, self._domain)]))

    def _search(self, loss: Demand, open_decisions: list[Decision]) -> None:
        self._clock.check()
        settled = self._settle(loss, open_decisions)
        if settled is None:
            return
        loss, decisions = settled
        weigh = self._weigh
        if self._bound(loss, decisions) >= self._limit:
            return
        if not decisions:
            self._limit = weigh(loss)
            self._found(loss)
            return
        # Decide first where every option puts much at stake, and there are few of them.
        decision = min(decisions, key=lambda d: sum(1 / weigh(o.possible & ~loss) for o in d))
        rest = [other for other in decisions if other is not decision]
        for option in decision:
            if self._limit > max(self._enough, weigh(option.certain | loss)):
                self._search(option.certain | loss, rest + _lifted(option.later))

    def _settle(
        self, loss: Demand, decisions: list[Decision]
    ) -> tuple[Demand, list[Decision]] | None:
        """Drop options that are too dear or dominated, and take those that are free or forced."""
        weigh, limit, changed = self._weigh, self._limit, True
        while changed:
            changed, still_open = False, []
            for decision in decisions:
                if any(option.possible | loss == loss for option in decision):
                    continue
                priced = [(weigh(option.certain | loss), option) for option in decision]
                kept: Decision = []
                common = -1
                for price, option in sorted(priced, key=lambda each: each[0]):
                    if price >= limit:
                        break
                    certain = option.certain | loss
                    for better in kept:
                        if better.possible | certain == certain:
                            break
                    else:
                        kept.append(option)
                        common &= certain
                if not kept:
                    return None
                changed |= common != loss or len(kept) == 1
                loss = common
                still_open += [kept] if len(kept) > 1 else _lifted(kept[0].later)
            decisions = still_open
        return loss, decisions

    def _bound(self, loss: Demand, decisions: list[Decision]) -> int:
        """The loss so far, plus the cheapest option of each decision on pairs not yet counted."""
        weigh = self._weigh
        bound, counted = weigh(loss), loss
        cheapest = [(weigh(decision[0].certain & ~loss), decision) for decision in decisions]
        for price, decision in sorted(cheapest, key=lambda each: -each[0]):
            if not price or bound >= self._limit:
                break
            if extra := min(weigh(option.certain & ~counted) for option in decision):
                bound += extra
                for option in decision:
                    counted |= option.certain
        return bound

"""A game as a tree of declarer's decisions, for branch and bound.

A line's *loss* is the set of pairs it fails. Defenders pick the worst branch, so the loss is
the union of one loss from every branch. Small endings are listed outright, as the plain search
would; larger ones stay a tree of open decisions.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tutor.engine.search.clock import Clock
from tutor.engine.search.demands import Demand
from tutor.engine.search.game import First, Node
from tutor.engine.search.prover import Prover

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

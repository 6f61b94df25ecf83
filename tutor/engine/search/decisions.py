"""A game as a tree of declarer's decisions, for branch and bound.

A line's *loss* is the set of pairs it fails. Defenders pick the worst branch, so the loss is
the union of one loss from every branch. Small endings are listed outright, as the plain search
would; larger ones stay a tree of open decisions.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from tutor.engine.search.clock import Clock
from tutor.engine.search.demands import Demand, Follow
from tutor.engine.search.game import First, Node, Third
from tutor.engine.search.prover import Prover
from tutor.engine.search.repertoire import Lead

# Past this many losses, listing costs more than it saves (set by benchmark).
_MOST_LOSSES = 160
_STEPS_A_POSITION = 8


class Option(NamedTuple):
    certain: Demand  # lost whatever is decided later
    possible: Demand  # lost by some way of going on
    later: Sequence["Later"] = ()


Dilemma = list[Option]


class Later(NamedTuple):
    """A later decision, and how its pairs map back to an earlier position."""

    decision: Dilemma
    shift: int
    where: Demand


class Decisions:
    """A game as a tree of decisions, for the levels of tricks that a goal cares about."""

    def __init__(self, game: Prover) -> None:
        self._game = game
        self._known: dict[tuple[Node, Demand], Dilemma] = {}

    def __bool__(self) -> bool:
        return bool(self._known)

    def has(self, node: Node, levels: Demand) -> bool:
        return (node, levels) in self._known

    def at(self, node: Node, levels: Demand, clock: Clock) -> Dilemma:
        if (found := self._known.get((node, levels))) is None:
            clock.check(_STEPS_A_POSITION)
            game = self._game
            wanted = levels & game.demands.fitting(node.position.missing)
            lost = game.hopeless(node, wanted)
            found = [Option(lost, lost)]
            if game.ask(node, game.demands.closed(wanted & ~lost)) < 0:
                found = []
                for opening in game.openings(node):
                    found = _any_of(found + self._led(node, opening, levels, found, clock))
                found = _unfolded(found)
            self._known[node, levels] = found
        return found

    def _led(
        self, node: Node, opening: First, levels: Demand, others: Dilemma, clock: Clock
    ) -> Dilemma:
        """Nothing, if one of the `others` loses only what this lead would lose double dummy."""
        game = self._game
        wanted = levels & game.demands.fitting(node.position.missing)
        lost = wanted & node.lost | game.hopeless_after(node, opening, wanted & ~node.lost)
        if any(option.possible | lost == lost for option in others):
            return []
        hoped, seconds = game.demands.closed(wanted & ~lost), []
        for second in game.seconds(node, opening):
            if left := (hoped & second.where) >> second.shift:
                options: Dilemma = []
                for third in game.thirds(node, opening, second):
                    later = self._fourths(node, opening.lead, second, third, levels, left, clock)
                    if not later:
                        break
                    options += _all_of(later, (lost & second.where) >> second.shift)
                else:
                    decision = _unfolded(_any_of(options)) or [Option(levels, levels)]
                    seconds.append(Later(decision, second.shift, second.where))
        return _all_of(seconds, lost)

    def _fourths(
        self,
        node: Node,
        lead: Lead,
        second: Follow,
        third: Third,
        levels: Demand,
        hoped: Demand,
        clock: Clock,
    ) -> list[Later]:
        """The decisions after fourth hand's cards, but for those where all that is hoped is met."""
        game, size, later = self._game, self._game.demands.size, []
        for fourth in third[1]:
            if left := (hoped & fourth.where) >> fourth.shift:
                child = game.child(node, lead, second, third, fourth)
                if game.ask(child, left) < 0:
                    decision = self.at(child, levels >> size * (fourth.shift >= size), clock)
                    later.append(Later(decision, fourth.shift, fourth.where))
        return later


def _undominated(losses: Iterable[Demand]) -> list[Demand]:
    kept: list[Demand] = []
    for loss in sorted(set(losses), key=int.bit_count):
        for smaller in kept:
            if smaller & loss == smaller:
                break
        else:
            kept.append(loss)
    return kept


def _listed(losses: Iterable[Demand]) -> Dilemma:
    return [Option(loss, loss) for loss in losses]


def _any_of(options: Dilemma) -> Dilemma:
    listed = _undominated(option.certain for option in options if not option.later)
    return _listed(listed) + [
        option
        for option in options
        if option.later and not any(loss & option.certain == loss for loss in listed)
    ]


def _all_of(branches: Sequence[Later], certain: Demand) -> Dilemma:
    possible = 0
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
        if any(option.later for option in decision):
            possible |= reach
            trees.append(branch)
        else:
            lists.append(_undominated(o.certain << shift & where | certain for o in decision))
    # The dearest lists are multiplied out, for as long as the product stays short.
    losses, apart = [certain], []
    for choice in sorted(lists, key=lambda each: -each[0].bit_count()):
        if len(losses) == 1 or len(losses) * len(choice) <= _MOST_LOSSES:
            losses = _undominated(one | other for one in losses for other in choice)
        else:
            apart.append(choice)
    if not trees and not apart:
        return _listed(losses)
    lists = [losses, *apart]
    possible = reduce(or_, (loss for choice in lists for loss in choice), possible)
    certain = reduce(and_, losses)
    later = *(Later(_listed(choice), 0, -1) for choice in lists), *trees
    return [Option(certain, possible, later)]


def _unfolded(options: Dilemma) -> Dilemma:
    """An option hides what its later decisions cost, so among rivals its dearest is spelt out."""
    if len(options) < 2:
        return options
    unfolded = []
    for option in options:
        if not option.later:
            unfolded.append(option)
            continue
        later = option.later[1:]
        possible = _reach(later)
        unfolded += [
            Option(loss, loss | possible, later) for loss, _, _ in option.later[0].decision
        ]
    return _any_of(unfolded)


def _reach(later: Sequence[Later]) -> Demand:
    reach = 0
    for decision, shift, where in later:
        for option in decision:
            reach |= option.possible << shift & where
    return reach

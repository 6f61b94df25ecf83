"""Can one line meet a demand? An AND/OR search that remembers its answers.

An answer is one integer. If a line meets the demand, it is that line's *miss*: the pairs
the line is not known to meet. If none does, it is minus a *refutation*: a part of the demand
that no line meets.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from tactics.cards import Card
from tactics.position import Position
from tutor.engine.search.clock import Clock, heed_time
from tutor.engine.search.demands import Demand, Follow
from tutor.engine.search.game import First, Game, Node, Third, level
from tutor.engine.search.repertoire import Lead, Repertoire

Ruling = int
_Move = TypeVar("_Move")


class Prover(Game):
    def ask(self, node: Node, demand: Demand) -> Ruling:
        """The demand must be closed, and hold only layouts that fit the position."""
        if lost := demand & node.lost:
            return -(lost & -lost)
        for miss in node.misses:
            if not demand & miss:
                return miss
        for refuted in node.refuted:
            if refuted & demand == refuted:
                return -refuted
        return self._lead(node, demand)

    def hopeless(self, node: Node, pairs: Demand) -> Demand:
        """The pairs that fail even double dummy. One pass settles them all, side by side."""
        if unsettled := pairs & node.doubtful & ~node.lost:
            failing = unsettled
            for opening in node.openings or self.openings(node):
                if not (failing := self.hopeless_after(node, opening, failing)):
                    break
            node.doubtful &= ~unsettled | failing
            node.lost |= failing
        return pairs & node.lost

    def keeps(self, node: Node, lead: Lead, second: Follow, third: Card, left: Demand) -> bool:
        """Whether some line meets what is `left` after these cards, which need not be on offer."""
        if node.is_levelled:
            missing = node.position.missing
            lead, third = (lead[0], level(lead[1], missing)), third and level(third, missing)
        played = self.third(node, lead, second, third)
        return self._fourth_hand(node, lead, second, played, left) >= 0

    def hopeless_after(self, node: Node, opening: First, pairs: Demand) -> Demand:
        lost, lead = 0, opening.lead
        for second in opening.seconds or self.seconds(node, opening):
            if not (failing := (pairs & second.where & ~lost) >> second.shift):
                continue
            for third in opening.thirds.get(second.card) or self.thirds(node, opening, second):
                beaten, (_, fourths, children) = 0, third
                for fourth in fourths:
                    if left := (failing & fourth.where & ~beaten) >> fourth.shift:
                        child = children.get(fourth.key) or self.child(
                            node, lead, second, third, fourth
                        )
                        if left := left & child.doubtful:
                            if left & ~child.lost:
                                left = self.hopeless(child, left)
                            beaten |= left << fourth.shift
                if not (failing := beaten):
                    break
            lost |= failing << second.shift
        return lost

    def _lead(self, node: Node, demand: Demand) -> Ruling:
        """Some lead must do; a refutation needs the reason why each one fails."""
        heed_time()
        openings = node.openings or self.openings(node)
        refutation = 0
        for opening in openings:
            answer = self._second_hand(node, opening, demand)
            if answer >= 0:
                node.misses = [answer, *[miss for miss in node.misses if answer & ~miss]]
                node.doubtful &= answer
                if opening is not openings[0]:
                    _promote(openings, opening)
                return answer
            refutation |= -answer
        refutation = refutation or demand & -demand
        if refutation & (refutation - 1):
            node.refuted.append(refutation)
        else:
            node.lost |= self.demands.implying(refutation)
        return -refutation

    def _second_hand(self, node: Node, opening: First, demand: Demand) -> Ruling:
        """Every card from second hand needs some answer from third."""
        miss = 0
        seconds = opening.seconds or self.seconds(node, opening)
        for second in seconds:
            where, shift = second.where, second.shift
            left = (demand & where) >> shift
            if not left:
                miss |= where
                continue
            refutation = 0
            thirds = opening.thirds.get(second.card) or self.thirds(node, opening, second)
            for third in thirds:
                answer = self._fourth_hand(node, opening.lead, second, third, left)
                if answer >= 0:
                    miss |= answer << shift & where
                    if third is not thirds[0]:
                        _promote(thirds, third)
                    break
                refutation |= -answer
            else:
                if second is not seconds[0]:
                    _promote(seconds, second)
                return -((refutation or left & -left) << shift)
        return miss

    def _fourth_hand(
        self, node: Node, lead: Lead, second: Follow, third: Third, demand: Demand
    ) -> Ruling:
        """Every card from fourth hand must leave a demand that can be met."""
        miss, (_, fourths, children) = 0, third
        for fourth in fourths:
            where, shift, child = fourth.where, fourth.shift, children.get(fourth.key)
            if left := (demand & where) >> shift:
                answer = self.ask(child or self.child(node, lead, second, third, fourth), left)
                if answer < 0:
                    if fourth is not fourths[0]:
                        _promote(fourths, fourth)
                    return -(-answer << shift)
            else:
                answer = child.misses[0] if child else self.everything
            miss |= answer << shift & where
        return miss


class Metered(Prover):
    """Within `metered`, it counts each position that it meets or searches as a step."""

    _clock = Clock()

    @contextmanager
    def metered(self, clock: Clock) -> Iterator[None]:
        self._clock = clock
        try:
            yield
        finally:
            self._clock = Clock()

    def _new(self, position: Position, repertoire: Repertoire) -> Node:
        self._clock.check()
        return super()._new(position, repertoire)

    def _lead(self, node: Node, demand: Demand) -> Ruling:
        self._clock.check()
        return super()._lead(node, demand)


def _promote(choices: list[_Move], choice: _Move) -> None:
    """What settled this question is the best first try for the next."""
    choices.remove(choice)
    choices.insert(0, choice)

"""The best line against one rival: where each does better, and how a player would picture that."""

from collections.abc import Callable, Collection
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from tactics.cards import Defender
from tutor.explain.evidence import Evidence
from tutor.explain.layouts.pictures import Picture, weight
from tutor.explain.rivals import Rival
from tutor.model.layouts import Layout, Results, score

MOST = Fraction(2, 3)  # of some deals: enough to be the point of them
_THROUGH = 0.2  # the merit of speaking only of the defender who is led through
_CLOSE, _FAR = 1.2, 3  # odds


class Contrast:
    """`gains` are the layouts on which the line does better for the goal, `losses` the rival."""

    def __init__(self, evidence: Evidence, rival: Rival) -> None:
        self.evidence = evidence
        self.rival = rival
        self.fork = rival.fork
        self.own, self.other = rival.fork.own, rival.fork.other
        self._ours, self._theirs = evidence.proof.line.results, rival.results
        self._all = evidence.solver.layouts.all
        self.gains = self._better(self._ours, self._theirs)
        self.losses = self._better(self._theirs, self._ours)

    @property
    def doing(self) -> str:
        """The line's play: `finessing the ten on the second round`."""
        return self.own.doing + self.rival.occasion

    @property
    def advice(self) -> str:
        """The line's play as an order. A cash is not the whole idea if a finesse follows it."""
        order = self.own.order + self.rival.occasion
        sequel = next((each for each in self.fork.later[:1] if each.is_positional), None)
        return f"{order} and then {sequel.order}" if self.own.cashes and sequel else order

    @property
    def risks_overtricks(self) -> bool:
        """Whether the rival takes more tricks somewhere, although the line does enough."""
        made = filter(self.evidence.scores, self._all)
        return any(self._theirs[each] > self._ours[each] for each in made)

    def _better(self, one: Results, other: Results) -> list[Layout]:
        goal = self.evidence.proof.target
        return [each for each in self._all if score(one[each], goal) > score(other[each], goal)]

    @cached_property
    def turns_on_the_stop(self) -> bool:
        """Whether most of the line's edge would go, if the lead could be lost freely."""
        table, proof = self.evidence.solver, self.evidence.proof
        free = table.under(replace(table.conditions, lose=None, danger=None))
        ours, theirs = (
            free.following(self.rival.parting(move.step), free.aim(proof.target), among="tactics")
            for move in (self.own, self.other)
        )
        return ours.value - theirs.value <= (1 - MOST) * (proof.value - self.rival.value)

    def gains_mostly(self, holds: Callable[[Layout], object]) -> bool:
        return weight(filter(holds, self.gains)) >= MOST * weight(self.gains)

    @cached_property
    def gained(self) -> Picture | None:
        return self.gaining()

    def gaining(self, about: Defender | None = None, longest: int | None = None) -> Picture | None:
        """Most of the gains, and nothing on which the line fails."""
        target = self.evidence.proof.target
        within = [each for each in self._all if self._ours[each] >= (target or self._theirs[each])]
        return self._picture(self.gains, within, about, longest)

    def winning(self, about: Defender | None = None, longest: int | None = None) -> Picture | None:
        """Most of the gains, and none of the losses."""
        return self._picture(self.gains, {*self._all}.difference(self.losses), about, longest)

    def losing(self, about: Defender | None = None, longest: int | None = None) -> Picture | None:
        """Most of the losses, and none of the gains."""
        return self._picture(self.losses, {*self._all}.difference(self.gains), about, longest)

    def _picture(
        self,
        wanted: Collection[Layout],
        within: Collection[Layout],
        about: Defender | None = None,
        longest: int | None = None,
    ) -> Picture | None:
        if not wanted or not (found := self.evidence.pictures.of(wanted, within, about, longest)):
            return None
        shared = weight(found.layouts.intersection(wanted))
        return found if 2 * shared >= found.weight and shared >= MOST * weight(wanted) else None

    def more_often(self, gained: Picture | None, lost: Picture | None) -> str | None:
        """`West has Q-x-x more often than East has Q-x`, if he does and it can be said plainly."""
        if gained is None or lost is None or gained.weight <= lost.weight:
            return None
        if any(len(each.parts) > 1 and not each.holder for each in (gained, lost)):
            return None
        ratios = gained.weight / lost.weight, weight(self.gains) / weight(self.losses)
        by = "a little " if max(ratios) < _CLOSE else "far " if min(ratios) > _FAR else ""
        rarer = lost.held if gained.holder and gained.holder == lost.holder else lost.claim
        return f"{gained.claim} {by}more often than {rarer}"

    @cached_property
    def odds(self) -> str | None:
        """The gains against the losses, in whichever pictures are plainest."""
        if not self.losses:
            return None
        through = (self.own if self.own.is_positional else self.other).hand
        pairs = [(self.winning(through), self.losing(through), _THROUGH)]
        pairs += [(self.winning(), self.losing(), 0)]
        rated = [
            (gained.merit + lost.merit + bonus, text)
            for gained, lost, bonus in pairs
            if gained and lost and (text := self.more_often(gained, lost))
        ]
        return max(rated)[1] if rated else None

    @cached_property
    def edge(self) -> Picture | None:
        """The gains that are left, if an equally likely gain cancels each loss and few are."""
        left = list(self.gains)
        for loss in self.losses:
            alike = [each for each in left if each.weight == loss.weight]
            if not alike:
                return None
            mirror = loss.west, loss.east
            left.remove(
                min(alike, key=lambda each: (each.held != mirror, len(each.west) != len(loss.west)))
            )
        found = self._picture(left, self.gains) if weight(left) <= weight(self.losses) else None
        return found if found and found.layouts.issuperset(left) else None

"""What the predicates for named plays may ask about a line."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from tactics.cards import NO_CARD, RUFF, TEN, Card
from tactics.position import Position
from tutor.engine import Solver
from tutor.explain.approach import Approach
from tutor.explain.layouts.pictures import Pictures
from tutor.explain.vocabulary import Vocabulary
from tutor.model.layouts import Held, Layout, Results, Target, score
from tutor.model.line import Proof
from tutor.model.moment import Moment
from tutor.model.rules import Arrival, Plan
from tutor.model.trick import Trick

REAL_CHOICE = 3  # restricted choice is worth two to one; far longer odds have another cause


def honour_fell(plan: Plan, vocabulary: Vocabulary) -> bool:
    """Whether declarer captured an honour on the usual trick before the plan."""
    trick = plan.arrivals[0].tricks[-1]
    card = max(trick.second, trick.fourth)
    return trick.won and any(run[0] == card and run[-1] >= TEN for run in vocabulary.runs)


class Lie(NamedTuple):
    """A layout part of the way through the play."""

    layout: Layout
    held: Held  # what is left, by defender
    succeeds: bool
    usual: bool  # the defenders' cards so far were the obvious ones


@dataclass(frozen=True, eq=False)
class Evidence:
    solver: Solver
    proof: Proof
    plan: Plan
    vocabulary: Vocabulary
    moment: Callable[[tuple[Trick, ...]], Moment]
    pictures: Pictures

    @cached_property
    def main_line(self) -> tuple[Plan, ...]:
        """The likeliest rounds, for as long as the goal rides on them."""
        return tuple(
            takewhile(lambda plan: plan.arrivals and any(plan.weight), self.plan.main_line)
        )

    @property
    def is_mid_suit(self) -> bool:
        """Whether a defender has already played a card of the suit."""
        return len(self.solver.start.missing) < len(self.solver.holding.missing)

    def from_here(self, plan: Plan) -> tuple[Plan, ...]:
        return self.main_line[self.main_line.index(plan) :]

    @cached_property
    def double_dummy(self) -> Results:
        return self.solver.double_dummy()

    @property
    def enough(self) -> Target:
        """The tricks that the rules play for, with those already won; None if they play for all."""
        return self.proof.line.need and self.proof.target

    @cached_property
    def usually_ruffs(self) -> bool:
        """Whether a low card is ruffed for the goal, on most of the deals where it is made."""
        if not any(self.solver.start.ruffs):
            return False
        made = [each for each in self.solver.layouts.all if self.scores(each)]
        ruffed = sum(each.weight for each in made if self._ruffs_on(each))
        return 3 * ruffed > sum(each.weight for each in made)

    def _ruffs_on(self, layout: Layout) -> bool:
        current = self.proof.line.first_round
        moment = Moment.start(self.solver.layouts, "beginner", only=layout)
        while current and moment.won < (self.enough or self.proof.line.results[layout]):
            ((_, third),) = moment.play(current.hand, current.lead).along(current).values()
            if third.cards[-1] == RUFF and current.lead == moment.position.lowest(current.hand):
                return True
            ((current, moment),) = third.along(current).values()
        return False

    def scores(self, layout: Layout) -> int:
        """What the line's tricks there count for."""
        return score(self.proof.line.results[layout], self.proof.target)

    @staticmethod
    def promotes(position: Position, card: Card) -> bool:
        """Whether declarer has the card next below this one of the defenders'."""
        next_out = next((each for each in position.missing if each < card), NO_CARD)
        return any(next_out < own < card for own in position.hands[0] + position.hands[1])

    def would_gain(self, plan: Plan, move: Approach) -> bool:
        """Whether a trick that counts is lost on a layout where this finesse would work."""
        results, best, target = self.proof.line.results, self.double_dummy, self.proof.target
        return any(
            score(results[layout], target) < score(best[layout], target)
            and set(move.against) <= set(held[move.hand])
            for layout, held in self.moment(plan.arrivals[0].tricks).held.items()
        )

    def choice_odds(self, plan: Plan) -> tuple[int, int]:
        """After one of two equal honours has been played, with a finesse on against the other:
        the deals on which the finesse gains, and those on which the drop does.
        """
        move, arrival = Approach.at(plan), plan.arrivals[0]
        if len(move.against) != 1 or move.against[0] != plan.position.top_missing:
            return 0, 0
        top, other = move.against[0], 1 - move.hand
        run = self.vocabulary.run(top)
        if len(run) != 2 or run[-1] < TEN or all(t.card_of(other) != top for t in arrival.tricks):
            return 0, 0
        lies = [lie for lie in self.lies(arrival) if lie.usual]
        guarded = [lie for lie in lies if top in lie.held[move.hand][:-1]]
        alone = [lie for lie in guarded if lie.succeeds]
        both = [lie for lie in lies if lie.held[other] == (top,) and not lie.succeeds]
        return sum(lie.layout.weight for lie in alone), sum(lie.layout.weight for lie in both)

    def is_restricted(self, plan: Plan) -> bool:
        """Whether the plan finesses by restricted choice, where the drop is a real alternative."""
        alone, both = self.choice_odds(plan)
        return both < alone <= REAL_CHOICE * both

    def plans(self, plan: Plan | None = None) -> Iterator[Plan]:
        """Every plan in which nobody has shown out."""
        plan = plan or self.plan
        yield plan
        for sequel in plan.sequels:
            yield from self.plans(sequel) if sequel.arrivals else ()

    def lies(self, arrival: Arrival) -> list[Lie]:
        """The layouts that fit the cards played. With no target, the best of them succeed."""
        moment, results = self.moment(arrival.tricks), self.proof.line.results
        enough = self.enough or max(results[layout] for layout in moment.held)
        return [
            Lie(layout, held, succeeds=results[layout] >= enough, usual=layout in moment.usual)
            for layout, held in moment.held.items()
        ]

    def finesse_at(self, plan: Plan) -> Approach | None:
        """The plan's step, if it is a finesse that the goal hangs on.

        The line must succeed somewhere with the cards guarded onside, and fail somewhere with one
        offside although both defenders follow, unless they are known to be onside.
        """
        move = Approach.at(plan)
        lies = self.lies(plan.arrivals[0]) if move.against else []
        failures = {lie.held for lie in lies if not lie.succeeds}

        def is_needed_onside(held: Held) -> bool:
            """All the cards are there, or the line would fail with the two hands exchanged."""
            onside = tuple(card for card in held[move.hand] if card in move.against)
            if not onside or held[move.hand][-1] > move.card:
                return False
            return onside == move.against or held[::-1] in failures

        works = (lie.succeeds and is_needed_onside(lie.held) for lie in lies)
        matters = (
            not lie.succeeds
            and all(lie.layout.held)
            and set(move.against).intersection(lie.held[1 - move.hand])
            for lie in lies
        )
        is_marked = not any(set(move.against) & set(lie.held[1 - move.hand]) for lie in lies)
        # A line that needs a short honour is a play for that, though it may begin like a finesse.
        long = [lie.succeeds for lie in lies if {*move.against} & {*lie.held[move.hand][:-2]}]
        is_a_drop = len(move.against) > 1 and bool(long) and not any(long)
        return move if any(works) and not is_a_drop and (is_marked or any(matters)) else None

    @cached_property
    def first_finesse(self) -> tuple[Plan, Approach] | None:
        """The main line's first, if the goal hangs on it."""
        plan = next((plan for plan in self.main_line if Approach.at(plan).against), None)
        move = plan and self.finesse_at(plan)
        return (plan, move) if plan and move else None

"""What the conditions of ideas and named plays may ask about a line."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Final, NamedTuple

from tactics.cards import JACK, TEN, Cards, Defender
from tutor.engine import Solver
from tutor.explain.ideas.safety import Safety, safety_play
from tutor.explain.ideas.stages import Aims, Stage
from tutor.explain.layouts.finding import Lies
from tutor.explain.vocabulary import Vocabulary
from tutor.model.layouts import LayoutSet, Results, Target
from tutor.model.line import Proof
from tutor.model.moment import Moment
from tutor.model.played import DEFENDERS, gone

_ROUNDS: Final = 4  # no decision is looked for later than this
_REAL_CHOICE: Final = 3  # restricted choice is worth two to one; far longer odds have another cause


def _are_honours(run: Cards) -> bool:
    """The nine counts as one of them, beside the jack and ten."""
    return run[-1] >= TEN or run == (JACK, TEN, TEN - 1)


class Choice(NamedTuple):
    """The `defender` has played all but one of some equal `honours`, and the stage finesses for it.

    That wins on the deals where he had those `alone`, and the drop on those where he had `both`.
    """

    stage: Stage
    defender: Defender
    honours: Cards
    alone: int
    both: int


@dataclass(frozen=True, eq=False)
class LineStudy:
    solver: Solver
    proof: Proof
    vocabulary: Vocabulary
    lies: Lies

    @property
    def target(self) -> Target:
        """None if the play is for every trick, as it is once the target is made."""
        return self.proof.target if self.solver.layouts.need(self.proof.target) else None

    def made(self, results: Results) -> LayoutSet:
        """Where these results reach the target; with none, everywhere."""
        return self.solver.layouts.where(lambda layout: results[layout] >= (self.target or 0))

    @cached_property
    def wins(self) -> LayoutSet:
        return self.made(self.proof.line.results)

    @cached_property
    def possible(self) -> LayoutSet:
        """Where the target could be made with the cards in view."""
        return self.made(self.solver.double_dummy())

    @cached_property
    def from_the_top(self) -> Results:
        return self.solver.from_the_top()

    @property
    def plays_itself(self) -> bool:
        """Whether play from the top does as well."""
        return self.solver.layouts.value(self.from_the_top, self.proof.target) >= self.proof.value

    @cached_property
    def safety(self) -> Safety | None:
        return safety_play(self.solver, self.proof)

    @cached_property
    def first(self) -> Stage:
        assert self.proof.line.first_round
        start = Moment.start(self.solver.layouts, "beginner")
        honours = tuple(run[0] for run in self.solver.layouts.runs if _are_honours(run))
        aims = Aims(self.wins, self.target, honours, self.proof.line.rules)
        return Stage(start, self.proof.line.first_round, aims, self.wins.weight)

    @cached_property
    def key(self) -> Stage:
        """The main line's first round that does more than cash, or else its first."""
        return next((stage for stage in self.first.main_line if not stage.own.cashes), self.first)

    def moment(self, stage: Stage) -> Moment:
        """The same tricks, on every layout where the defenders could have played so."""
        moment = Moment.start(self.solver.layouts, "best")
        for hand, lead, second, third, fourth in stage.moment.tricks:
            moment = moment.play(hand, lead).replies[second].play(hand, third).replies[fourth]
        return moment

    def after_losing(self, stage: Stage) -> Stage | None:
        """The next round, if second hand plays low and fourth hand just beats the card."""
        led = self.moment(stage).play(stage.round.hand, stage.round.lead)
        (_, third), *_ = led.along(stage.round).values()
        for card, (following, after) in third.along(stage.round).items():
            if card > stage.own.card:
                weight = sum(each.weight for each in after.held if each in self.wins)
                return Stage(after, following, stage.aims, weight, stage) if following else None
        return None

    def stages(self, stage: Stage | None = None) -> Iterator[Stage]:
        """The main line, each branch with a quarter of the wins, and each fall of an honour."""
        stage = stage or self.first
        yield stage
        is_main = stage in self.first.main_line
        for sequel in stage.sequels if len(stage.path) < _ROUNDS else ():
            is_likely = 4 * sequel.weight >= self.first.weight
            is_next = (is_main and sequel is stage.sequels[0]) or is_likely
            if is_next or (sequel.fallen and (is_main or stage.fallen)):
                yield from self.stages(sequel)

    @cached_property
    def choice(self) -> Choice | None:
        """Restricted choice, whether the honour has fallen already or is yet to."""
        return next(filter(None, map(self._choice_at, self.stages())), None)

    def _choice_at(self, stage: Stage) -> Choice | None:
        move, layouts = stage.own, self.solver.layouts
        if len(move.against) != 1:
            return None
        (card,), behind = move.against, 1 - move.hand
        run = next(run for run in layouts.holding.runs() if card in run)
        # An honour that is put up in second seat is no sign of shortness.
        tricks = (
            t for t in stage.moment.tricks if t.hand != behind or t.second < t.lead or len(run) > 2
        )
        his = [trick.card_of(behind) for trick in tricks]
        his += gone(layouts.conditions.played, DEFENDERS[behind])
        fallen = sum(each in run for each in his)
        if not (_are_honours(run) and 0 < fallen == len(run) - 1 < 3):
            return None
        alone = both = 0
        for layout, held in stage.moment.held.items():
            is_guarded = card in held[move.hand] and (move.seat > 1 or len(held[move.hand]) > 1)
            alone += layout.weight * (is_guarded and layout in self.wins)
            both += layout.weight * (held[behind] == (card,))
        is_close = both < alone <= _REAL_CHOICE * both
        return Choice(stage, behind, run, alone, both) if is_close else None

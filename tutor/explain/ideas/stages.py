"""A line as it usually goes: the rounds that it reaches when the defenders play obvious cards."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tactics.cards import NO_CARD, Card, Cards
from tactics.plays import Tactic
from tactics.position import Position
from tutor.explain.approach import Approach
from tutor.model.layouts import LayoutSet, Target
from tutor.model.line import Round
from tutor.model.moment import Moment
from tutor.model.rules import LOW, Plan, Step
from tutor.model.trick import Trick, on_the_table


def step_of(current: Round, position: Position) -> Step:
    """What the round does when second hand plays his lowest card."""
    second = on_the_table(position, current.hand)
    if second is None:
        cards = [card for reply in current.replies for card in reply.second]
        second = min(filter(None, cards), default=NO_CARD)
    hand, lead, reply = current.hand, current.lead, current.reply(second)
    is_low = lead == position.lowest(hand), reply.third == position.lowest(1 - hand)
    if all(is_low) and reply.tactic is Tactic.DUCK:
        return Step(hand, LOW, LOW)
    if lead > reply.third:
        return Step(hand, lead, LOW if is_low[1] else reply.third)
    return Step(hand, LOW if is_low[0] else lead, reply.third)


class Aims(NamedTuple):
    """What all the stages of a line share. `honours` are the tops of the runs with no spot card."""

    wins: LayoutSet
    target: Target
    honours: Cards
    rules: Plan | None


@dataclass(frozen=True, eq=False)
class Stage:
    """The start of a round. It stands for `weight` deals on which the line does what is wanted.

    Tricks that differ only in the defenders' small cards are one stage, and `moment` has the
    likeliest of them.
    """

    moment: Moment
    round: Round
    aims: Aims
    weight: int
    before: "Stage | None" = None

    @property
    def position(self) -> Position:
        return self.moment.position

    @property
    def trick(self) -> Trick:
        """The one that led here."""
        return self.moment.tricks[-1]

    @cached_property
    def words(self) -> Plan | None:
        """What is left of the printed rules."""
        if self.before is None:
            return self.aims.rules
        return self.before.words and self.before.words.after(self.trick)

    @cached_property
    def own(self) -> Approach:
        """Two low cards are a duck if the printed rules call them one."""
        position, step = self.position, step_of(self.round, self.position)
        said = self.words.step if self.words else step
        is_duck = said.ducks and said.cards(position) == step.cards(position)
        return Approach.of(position, said if is_duck and not position.under_way else step)

    @cached_property
    def path(self) -> tuple["Stage", ...]:
        return (*self.before.path, self) if self.before else (self,)

    @property
    def fallen(self) -> Card:
        """The honour that declarer captured on the trick before, if he did."""
        card = max(self.trick.second, self.trick.fourth) if self.before else NO_CARD
        return card * (card in self.aims.honours and self.trick.won)

    @cached_property
    def sequels(self) -> list["Stage"]:
        """The likeliest first. There are none where a defender shows out, or the goal is made."""
        alike: dict[object, list[Stage]] = {}
        for following, after in self._tricks():
            weight = sum([each.weight for each in after.held if each in self.aims.wins])
            is_open = after.position.missing and after.won < (self.aims.target or after.won + 1)
            if following and weight and is_open and not after.tricks[-1].shows_out:
                stage = Stage(after, following, self.aims, weight, self)
                kind = (
                    stage.own.step,
                    after.won,
                    stage.fallen,
                    stage.trick.second in self.aims.honours,
                )
                alike.setdefault(kind, []).append(stage)
        here = sum([each.weight for each in self.moment.held if each in self.aims.wins])
        found = []
        for stages in alike.values():
            best = max(stages, key=lambda stage: stage.weight)
            weight = sum(stage.weight for stage in stages) * self.weight // here
            found.append(Stage(best.moment, best.round, self.aims, weight, self))
        return sorted(found, key=lambda stage: -stage.weight)

    def _tricks(self) -> Iterator[tuple[Round | None, Moment]]:
        led = self.moment.play(self.round.hand, self.round.lead)
        for _, third in led.along(self.round).values():
            yield from third.along(self.round).values()

    @cached_property
    def main_line(self) -> tuple["Stage", ...]:
        """This stage and the likeliest ones after it."""
        return self, *(self.sequels[0].main_line if self.sequels else ())

    @property
    def later(self) -> list[Approach]:
        return [stage.own for stage in self.main_line[1:]]

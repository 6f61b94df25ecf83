"""A line played as it is printed, one round after another."""

from typing import NamedTuple

from tactics.cards import Card, Hand
from tactics.position import Position
from tutor.model.conventions import third_hand, top_steps
from tutor.model.line import Line, Round
from tutor.model.rules import Plan, only
from tutor.model.trick import Trick


class Recital(NamedTuple):
    """What is left of the printed words, and of the whole line for as long as the two agree."""

    plan: Plan | None
    current: Round | None
    is_marked: bool = False  # the words have said to take the marked finesse, which the line names

    @classmethod
    def of(cls, line: Line) -> "Recital":
        return cls(line.rules, line.first_round)

    def lead(self, position: Position) -> tuple[Hand, Card]:
        if self.is_marked and self.current:
            return self.current.hand, self.current.lead
        return self.words(position).step_in(position).led(position)

    def third(self, position: Position, second: Card) -> Card:
        if self.is_marked and self.current:
            return self.current.reply(second).third
        return third_hand(position, self.words(position), second)

    def words(self, position: Position) -> Plan:
        """Where they have ended, the play is from the top."""
        is_playable = self.plan and self.plan.step_in(position).cards(position)
        return self.plan if self.plan and is_playable else only(top_steps(position)[0])

    def after(self, trick: Trick) -> "Recital":
        plan, current, is_marked = self
        hand, lead, second, third, fourth = trick
        agrees = current and (current.hand, current.lead) == (hand, lead)
        agrees = current and agrees and current.reply(second).third == third
        return Recital(
            plan and plan.after(trick),
            current.after(second, fourth) if current and agrees else None,
            is_marked or bool(plan and (plan.case(trick) or plan).ending == "marked finesse"),
        )

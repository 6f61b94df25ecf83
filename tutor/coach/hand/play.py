"""A player's own way with a hand, held against the plan's. The plan is not proved best."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from tutor.coach.hand.defence import best_defence
from tutor.coach.hand.open_hands import OpenHands
from tutor.explain import PlanAnswer
from tutor.model.hand.following import PlanInPlay
from tutor.model.hand.question import DEFENDING, DealtCard


class Departure(NamedTuple):
    """The first card that was not the plan's, nor an equal of it."""

    trick: int
    played: DealtCard
    planned: DealtCard


class HandPlay(NamedTuple):
    """`model` is the same play with the plan's own cards in place of their equals."""

    answer: PlanAnswer
    table: OpenHands
    model: OpenHands
    departure: Departure | None = None

    @classmethod
    def of(cls, answer: PlanAnswer, table: OpenHands) -> "HandPlay":
        return cls(answer, table, table)

    @property
    def hint(self) -> DealtCard:
        """The plan's card; or after a departure, that of a quick new plan, which takes a search."""
        played, player = self.model.hand.played, self.table.to_play
        card = self._as_told(played) or self.answer.card(played)
        return self.table.held(player)[self.model.held(player).index(card)]

    def _as_told(self, played: Sequence[DealtCard]) -> DealtCard | None:
        """At the table the planner may see more in an ending, but the player has only the words."""
        if not (planned := self.answer.planned):
            return None
        later = played[len(planned.hand.played) :]
        return reduce(PlanInPlay.after, later, planned.declarer).card()

    def after(self, card: DealtCard) -> "HandPlay":
        """A legal card of declarer's or dummy's."""
        player, departure, named = self.table.to_play, self.departure, card
        if not departure:
            hint = self.hint
            if any(card in run and hint in run for run in self.table.choices):
                named = hint
            else:
                departure = Departure(len(self.table.hand.tricks), card, hint)
        named = self.model.held(player)[self.table.held(player).index(named)]
        return HandPlay(self.answer, self.table.after(card), self.model.after(named), departure)

    def defended(self) -> "HandPlay":
        """After the defenders' cards. Nothing beats the plan, so against it they do not search."""
        table, model = self.table, self.model
        while not table.is_over and table.to_play >= DEFENDING:
            card = best_defence(table) if self.departure else table.natural()[0]
            table, model = table.after(card), model.after(card)
        return self._replace(table=table, model=model)

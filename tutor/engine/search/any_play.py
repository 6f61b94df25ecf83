"""Every legal card, in the form of plays: for wording a line that no tactic reaches."""

from collections.abc import Sequence

from tactics.cards import Card
from tactics.plays import Play, Tactic
from tactics.position import Position
from tutor.engine.search.repertoire import Lead
from tutor.engine.search.tactical import Tactical
from tutor.model.trick import leaders, third_hands_cards


class AnyPlay(Tactical):
    """The added plays are carried as sequences, and a line built from them shows no tactics."""

    def plays(self, position: Position) -> dict[Lead, list[Play]]:
        every = [(hand, card) for hand in leaders(position) for card in position.playable(hand)]
        return {lead: self.sharing(position, lead) for lead in (*super().leads(position), *every)}

    def leads(self, position: Position) -> Sequence[Lead]:
        return list(self.plays(position))

    def sharing(self, position: Position, lead: Lead) -> list[Play]:
        return super().sharing(position, lead) + self._every(position, lead)

    def answers(self, position: Position, lead: Lead, second: Card) -> dict[Card, Play]:
        offered = super().answers(position, lead, second)
        return offered | {play.third: play for play in self._every(position, lead)} | offered

    def _every(self, position: Position, lead: Lead) -> list[Play]:
        thirds = reversed(third_hands_cards(position, lead[0]))
        return [Play(Tactic.SEQUENCE, *lead, third) for third in thirds]

"""Every legal card, in the form of plays: for wording a line that no tactic reaches."""

from tactics.cards import Card
from tactics.plays import Play, Tactic
from tactics.position import Position
from tutor.engine.search.repertoire import Lead
from tutor.engine.search.tactical import Tactical
from tutor.model.trick import leaders, third_hands_cards


class AnyPlay(Tactical):
    """The added plays are carried as sequences, and a line built from them shows no tactics."""

    def plays(self, position: Position) -> dict[Lead, list[Play]]:
        by_lead = {lead: [*plays] for lead, plays in super().plays(position).items()}
        for hand in leaders(position):
            for lead in position.hands[hand]:
                by_lead.setdefault((hand, lead), []).extend(self._every(position, (hand, lead)))
        return by_lead

    def answers(self, position: Position, lead: Lead, second: Card) -> dict[Card, Play]:
        offered = super().answers(position, lead, second)
        return offered | {play.third: play for play in self._every(position, lead)} | offered

    def _every(self, position: Position, lead: Lead) -> list[Play]:
        thirds = reversed(third_hands_cards(position, lead[0]))
        return [Play(Tactic.SEQUENCE, *lead, third) for third in thirds]

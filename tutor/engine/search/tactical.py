"""The cards that the tactics offer, and no others."""

from collections.abc import Sequence

from tactics.cards import Card
from tactics.plays import Play
from tactics.position import UNLIMITED, Position
from tactics.seven import SEVEN, Definition
from tactics.variations import unbacked_finesse, unblocks, variations
from tutor.engine.search.repertoire import Lead, Repertoire
from tutor.model.question import Conditions
from tutor.model.trick import leaders


class Tactical(Repertoire):
    def __init__(
        self,
        conditions: Conditions,
        tactics: tuple[Definition, ...] = SEVEN,
        overtaking: bool = True,
    ) -> None:
        self._overtaking = overtaking
        self.varied = conditions.entries != UNLIMITED or conditions.defence != "best"
        self._all = self.takes_sure_tricks = tactics == SEVEN
        self._tactics = (*tactics, unbacked_finesse) if self.varied else tactics
        self._plays: dict[Position, dict[Lead, list[Play]]] = {}

    def plays(self, position: Position) -> dict[Lead, list[Play]]:
        """The plays on offer, by the card they lead."""
        if (by_lead := self._plays.get(position)) is None:
            # None of the seven asks how many cards of a run are left.
            runs = tuple(dict.fromkeys(position.missing))
            outline = Position(position.hands, runs, *position[2:]) if self._all else position
            by_lead = self._plays[position] = self._plays.get(outline) or self._offer(outline)
            self._plays[outline] = by_lead
        return by_lead

    def _offer(self, position: Position) -> dict[Lead, list[Play]]:
        hands = leaders(position)
        offered = [
            play for tactic in self._tactics for hand in hands for play in tactic(position, hand)
        ]
        if self.varied:
            offered += [varied for play in offered for varied in variations(position, play)]
        by_lead: dict[Lead, list[Play]] = {}
        for play in dict.fromkeys(offered):
            by_lead.setdefault((play.hand, play.lead), []).append(play)
        return by_lead

    def leads(self, position: Position) -> Sequence[Lead]:
        return list(self.plays(position))

    def thirds(self, position: Position, lead: Lead, second: Card) -> Sequence[Card]:
        return list(self.answers(position, lead, second))

    def answers(self, position: Position, lead: Lead, second: Card) -> dict[Card, Play]:
        """Third hand's choices among the tactics that share this lead."""
        choices: dict[Card, Play] = {}
        plays = self.sharing(position, lead)
        for play in plays:
            choices.setdefault(play.reply(position, second), play)
        for play in plays:
            for card in play.overtakes(position, second) if self._overtaking else ():
                choices.setdefault(card, play)
            for card in unblocks(position, play, second) if self.varied else ():
                choices.setdefault(card, play)
        return choices

    def sharing(self, position: Position, lead: Lead) -> list[Play]:
        """The plays that lead this card, or an equal of it from the same hand."""
        by_lead = self.plays(position)
        if lead in by_lead or self.varied:
            return by_lead.get(lead, [])
        hand, card = lead
        return [
            play._replace(lead=card)
            for (leader, other), plays in by_lead.items()
            if leader == hand and position.are_equals(card, other)
            for play in plays
        ]

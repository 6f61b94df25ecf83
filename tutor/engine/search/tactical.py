"""The cards that the tactics offer, and no others."""

from collections.abc import Iterable, Sequence

from tactics.article import AS_PRINTED
from tactics.cards import NO_CARD, Card
from tactics.plays import Play, Tactic
from tactics.position import NO_RUFFS, UNLIMITED, Position
from tactics.seats import first_cards, last_cards
from tactics.seven import SEVEN, Definition, finesse_4
from tactics.variations import (
    duck_to_safe_hand,
    other_leads,
    other_thirds,
    slip_past,
    through_danger_hand,
    with_ruff,
)
from tutor.engine.search.repertoire import Lead, Repertoire
from tutor.model.question import Conditions
from tutor.model.trick import leaders


class Tactical(Repertoire):
    def __init__(self, conditions: Conditions, tactics: tuple[Definition, ...] = SEVEN) -> None:
        self._overtaking = tactics != AS_PRINTED  # the article never calls off a run
        self._defence = conditions.defence
        self.varied = conditions.entries != UNLIMITED or conditions.defence != "best"
        self.takes_sure_tricks = tactics == SEVEN
        # None of the seven asks how many cards of a run are left, but an unblock does.
        self._by_runs = tactics == SEVEN and conditions.entries == UNLIMITED
        slips = conditions.defence == "beginner" and finesse_4 in tactics
        avoids = conditions.danger is not None and finesse_4 in tactics
        self._tactics = (*tactics, *[through_danger_hand] * avoids, *[slip_past] * slips)
        self._offers: dict[Position, dict[Lead, list[Play]]] = {}

    def plays(self, position: Position) -> dict[Lead, list[Play]]:
        """The plays on offer, by the card they lead."""
        return {lead: self.sharing(position, lead) for lead in self._offered(position)}

    def leads(self, position: Position) -> Sequence[Lead]:
        return list(self._offered(position))

    def thirds(self, position: Position, lead: Lead, second: Card) -> Sequence[Card]:
        return list(self.answers(position, lead, second))

    def answers(self, position: Position, lead: Lead, second: Card) -> dict[Card, Play]:
        """Third hand's choices among the tactics that share this lead."""
        choices: dict[Card, Play] = {}
        plays = self._leading(position, lead)
        if position.under_way:
            for play in plays:
                for answer in last_cards(position, play, second, self.varied):
                    choices.setdefault(answer.third, answer)
            return choices
        for play in plays:
            choices.setdefault(play.reply(position, second), play)
        for play in self._variations(position, plays, second):
            choices.setdefault(play.third, play)
        for play in plays if self._overtaking else ():
            for card in play.overtakes(position, second):
                choices.setdefault(card, play)
        return choices

    def sharing(self, position: Position, lead: Lead) -> list[Play]:
        """The plays that lead this card, or an equal of it from the same hand."""
        plays = self._leading(position, lead)
        return _extended(plays, self._variations(position, plays, NO_CARD))

    def _variations(self, position: Position, plays: list[Play], second: Card) -> list[Play]:
        if position.under_way:
            return []
        found: list[Play] = []
        for play in plays if position.danger is not None else ():
            found += duck_to_safe_hand(position, play, second)
        for play in (*plays, *found) if self.varied else ():
            found += other_thirds(position, play, second, self._defence)
        return found

    def _leading(self, position: Position, lead: Lead) -> list[Play]:
        by_lead = self._offered(position)
        if lead in by_lead or self.varied:
            return by_lead.get(lead, [])
        hand, card = lead
        return [
            play._replace(lead=card)
            for (leader, other), plays in by_lead.items()
            if leader == hand and position.are_equals(card, other)
            for play in plays
        ]

    def _offered(self, position: Position) -> dict[Lead, list[Play]]:
        """The plays by their leads, before third hand's card is varied."""
        if (by_lead := self._offers.get(position)) is None:
            runs = tuple(dict.fromkeys(position.missing))
            outline = Position(position.hands, runs, *position[2:]) if self._by_runs else position
            by_lead = self._offers[position] = self._offers.get(outline) or self._offer(outline)
            self._offers[outline] = by_lead
        return by_lead

    def _offer(self, position: Position) -> dict[Lead, list[Play]]:
        plays = first_cards(position, self.varied) if position.under_way else self._leads(position)
        by_lead: dict[Lead, list[Play]] = {}
        for play in dict.fromkeys(plays):
            by_lead.setdefault((play.hand, play.lead), []).append(play)
        return by_lead

    def _leads(self, position: Position) -> Iterable[Play]:
        hands = leaders(position)
        plays = [
            play for tactic in self._tactics for hand in hands for play in tactic(position, hand)
        ]
        if position.ruffs != NO_RUFFS:
            plays = [with_ruff(position, play) for play in plays]
        if not self.varied:
            return plays
        others = (other for play in plays for other in other_leads(position, play, self._defence))
        return _extended(plays, others)


def _extended(plays: list[Play], others: Iterable[Play]) -> list[Play]:
    """The plays, then those others that differ in their cards. A plain name comes first."""

    def cards(play: Play) -> tuple[int, Card, Card, bool]:
        return play.hand, play.lead, play.third, play.tactic is Tactic.DUCK

    extended, seen = list(plays), set(map(cards, plays))
    for other in sorted(others, key=lambda play: play.variation is not None):
        if cards(other) not in seen:
            seen.add(cards(other))
            extended.append(other)
    return extended

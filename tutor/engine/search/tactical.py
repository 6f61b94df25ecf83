"""The cards that the tactics offer, and no others."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tactics.article import AS_PRINTED
from tactics.cards import NO_CARD, Card
from tactics.plays import RUNS, Play, Tactic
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


class _Offer(NamedTuple):
    """The plays by their leads, before third hand's card is varied, and his answers so far."""

    by_lead: dict[Lead, list[Play]]
    answers: dict[tuple[Lead, Card], dict[Card, Play]]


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
        self._offers: dict[Position, _Offer] = {}

    def plays(self, position: Position) -> dict[Lead, list[Play]]:
        """The plays on offer, by the card they lead."""
        return {lead: self.sharing(position, lead) for lead in self._offered(position).by_lead}

    def leads(self, position: Position) -> Sequence[Lead]:
        return list(self._offered(position).by_lead)

    def thirds(self, position: Position, lead: Lead, second: Card) -> Sequence[Card]:
        return list(self.answers(position, lead, second))

    def answers(self, position: Position, lead: Lead, second: Card) -> dict[Card, Play]:
        """Third hand's choices among the tactics that share this lead."""
        by_lead, known = self._offers.get(position) or self._offered(position)
        if (found := known.get((lead, second))) is None:
            plays = by_lead.get(lead) or self._leading(position, lead)
            found = known[lead, second] = self._answers(position, plays, second)
        return found

    def _answers(self, position: Position, plays: list[Play], second: Card) -> dict[Card, Play]:
        choices: dict[Card, Play] = {}
        if position.under_way:
            for play in plays:
                for answer in last_cards(position, play, second, self.varied):
                    choices.setdefault(answer.third, answer)
            return choices
        for play in plays:
            choices.setdefault(play.reply(position, second), play)
        if self.varied or position.danger is not None:
            for play in self._variations(position, plays, second):
                choices.setdefault(play.third, play)
        for play in plays if self._overtaking else ():
            for card in play.overtakes(position, second) if play.tactic in RUNS else ():
                choices.setdefault(card, play)
        return choices

    def sharing(self, position: Position, lead: Lead) -> list[Play]:
        """The plays that lead this card, or an equal of it from the same hand."""
        plays = self._leading(position, lead)
        others = self._variations(position, plays, NO_CARD)
        return _extended(plays, others) if others else plays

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
        by_lead = self._offered(position).by_lead
        if lead in by_lead or self.varied:
            return by_lead.get(lead, [])
        hand, card = lead
        return [
            play._replace(lead=card)
            for (leader, other), plays in by_lead.items()
            if leader == hand and position.are_equals(card, other)
            for play in plays
        ]

    def _offered(self, position: Position) -> _Offer:
        if (offer := self._offers.get(position)) is None:
            runs = tuple(dict.fromkeys(position.missing))
            outline = Position(position.hands, runs, *position[2:]) if self._by_runs else position
            offer = self._offers[position] = self._offers.get(outline) or self._offer(outline)
            self._offers[outline] = offer
        return offer

    def _offer(self, position: Position) -> _Offer:
        plays = first_cards(position, self.varied) if position.under_way else self._leads(position)
        by_lead: dict[Lead, list[Play]] = {}
        for play in dict.fromkeys(plays):
            by_lead.setdefault((play.hand, play.lead), []).append(play)
        return _Offer(by_lead, {})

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

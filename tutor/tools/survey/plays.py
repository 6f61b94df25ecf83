"""How much the tactics rule out."""

from tactics.cards import NO_CARD
from tactics.position import UNLIMITED, Position
from tutor.engine.search.exhaustive import EveryCard
from tutor.engine.search.game import levelled
from tutor.engine.search.tactical import Tactical
from tutor.model.question import Conditions


def first_plays(start: Position, known: Conditions) -> tuple[int, int]:
    """How many (lead, second hand, third hand) the exhaustive search tries on the first round,
    and how many of those the tactics offer.
    """
    if known.entries == UNLIMITED and known.defence != "beginner":  # it tries equals once
        north, south = (levelled(hand, start.missing) for hand in start.hands)
        start = Position((north, south), start.missing)
    every_card, tactical = EveryCard(known), Tactical(known)
    tried = offered = 0
    for lead in every_card.leads(start):
        for second in {NO_CARD, *start.missing}:
            thirds = set(every_card.thirds(start, lead, second))
            tried += len(thirds)
            offered += len(thirds.intersection(tactical.thirds(start, lead, second)))
    return tried, offered

"""A question with other spot cards, and perhaps other seats. Its answer may well be another."""

from dataclasses import replace
from random import Random
from typing import Final

from tactics.cards import SUIT, Card, Cards, Holding
from tutor.model.played import Played, seat_after
from tutor.model.question import Question

HIGHEST_SPOT: Final = 8
_HIGHEST_SPOTS: Final = range(5, HIGHEST_SPOT + 1)


def redealt(question: Question, random: Random) -> Question:
    highest = random.choice(_HIGHEST_SPOTS)
    spots = [card for card in SUIT if card <= highest]
    renamed = _renamed(question, dict(zip(spots, random.sample(spots, len(spots)), strict=True)))
    return turned(renamed) if random.random() < 1 / 2 else renamed


def _renamed(question: Question, names: dict[Card, Card]) -> Question:
    def hand(cards: Cards) -> Cards:
        return tuple(sorted((names.get(card, card) for card in cards), reverse=True))

    known = question.conditions
    played = tuple(
        each._replace(cards=tuple(names.get(card, card) for card in each.cards))
        for each in known.played
    )
    return replace(
        question,
        holding=Holding(*map(hand, question.holding.hands)),
        conditions=replace(known, west=hand(known.west), east=hand(known.east), played=played),
    )


def turned(question: Question) -> Question:
    """Every player changes places with his partner."""
    known = question.conditions
    played = (Played(seat_after(each.seat, 2), each.cards, each.thrown) for each in known.played)
    conditions = replace(
        known,
        vacant=known.vacant[::-1],
        west=known.east,
        east=known.west,
        west_length=known.east_length,
        east_length=known.west_length,
        west_points=known.east_points,
        east_points=known.west_points,
        entries=known.entries[::-1],
        ruffs=known.ruffs[::-1],
        lead=None if known.lead is None else 1 - known.lead,
        danger=None if known.danger is None else 1 - known.danger,
        played=tuple(played),
    )
    holding = Holding(question.holding.south, question.holding.north)
    return replace(question, holding=holding, conditions=conditions)

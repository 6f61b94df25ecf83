"""The rules of a trick: who may lead, what each seat may play, who wins, and what it costs.

The search compiles these into tables. Only the scorer of record says them again, on purpose.
"""

from functools import lru_cache
from typing import NamedTuple

from tactics.cards import NO_CARD, SOUTH, TEN, WEST, Card, Cards, Defender, Hand, Holding
from tactics.position import EITHER, UNLIMITED, Position
from tutor.model.question import Conditions, Defence


class Trick(NamedTuple):
    """One round, in the order played. `hand` led it."""

    hand: Hand
    lead: Card
    second: Card
    third: Card
    fourth: Card

    @property
    def won(self) -> bool:
        return card_to_beat(self.lead, self.second, self.third) > self.fourth

    @property
    def winner(self) -> Hand | None:
        """Which of declarer's hands won it, if either did."""
        if not self.won:
            return None
        return self.hand if self.lead > self.third else 1 - self.hand

    @property
    def shows_out(self) -> bool:
        return NO_CARD in (self.second, self.fourth)

    def card_of(self, defender: Defender) -> Card:
        return self.second if defender == self.hand else self.fourth


def card_to_beat(lead: Card, second: Card, third: Card) -> Card:
    """Declarer's card that is winning when fourth hand comes to play, or NO_CARD."""
    best = lead if lead > third else third
    return best if best > second else NO_CARD


def first_position(holding: Holding, known: Conditions) -> Position:
    missing = tuple(run[0] for run in holding.runs(known.located) for _ in run)
    on_lead = EITHER if known.lead is None or known.entries == UNLIMITED else (known.lead,)
    return Position(holding.hands, missing, known.entries, on_lead)


def leaders(position: Position) -> tuple[Hand, ...]:
    """The hands that have a card and a way to lead it. With none, play stops."""
    hands, _, entries, on_lead = position
    if on_lead is EITHER and hands[0] and hands[1]:
        return EITHER
    return tuple(hand for hand in EITHER if hands[hand] and (hand in on_lead or entries[hand] != 0))


def third_hands_cards(position: Position, leader: Hand) -> Cards:
    """What the hand opposite the lead may play."""
    return position.hands[1 - leader] or (NO_CARD,)


@lru_cache(maxsize=1 << 14)
def defenders_cards(held: Cards, defence: Defence, second: bool, to_beat: Card) -> Cards:
    """What a defender may play, lowest first. `to_beat` is declarer's winning card, if any."""
    cards = tuple(sorted(set(held))) or (NO_CARD,)
    if defence == "best":
        return cards
    winners = tuple(card for card in cards if NO_CARD < to_beat < card)
    if defence == "honest" or (defence == "eager" and second):
        return tuple(dict.fromkeys(cards[:1] + (winners if second else winners[:1])))
    tries = not second or to_beat >= TEN
    return (winners if tries and winners else cards)[:1]


def possible_cards(missing: Cards, known: Conditions, defender: Defender) -> Cards:
    """What a defender might play, for all that declarer knows: lowest first, and then none."""
    his, partners = (known.west, known.east) if defender == WEST else (known.east, known.west)
    cards = tuple(card for card in sorted(set(missing)) if card not in partners)
    return cards if set(his).intersection(missing) else (*cards, NO_CARD)


def after_trick(position: Position, trick: Trick) -> Position:
    hand, lead, second, third, fourth = trick
    hands = spend(position.hands, hand, lead, third)
    missing = without(without(position.missing, second), fourth)
    if position.entries == UNLIMITED:
        return Position(hands, missing)
    left, winner = list(position.entries), trick.winner
    if hand not in position.on_lead and (count := left[hand]) is not None:
        left[hand] = count - 1
    return Position(hands, missing, (left[0], left[1]), () if winner is None else (winner,))


@lru_cache(maxsize=1 << 14)
def without(held: Cards, card: Card) -> Cards:
    if card == NO_CARD:
        return held
    at = held.index(card)
    return held[:at] + held[at + 1 :]


def spend(hands: tuple[Cards, Cards], hand: Hand, lead: Card, third: Card) -> tuple[Cards, Cards]:
    """Declarer's hands once `hand` has led and the other has played."""
    north, south = (third, lead) if hand == SOUTH else (lead, third)
    return without(hands[0], north), without(hands[1], south)

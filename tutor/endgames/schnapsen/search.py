"""The search that guides the planner: every legal card, to the end of the game."""

from fractions import Fraction
from functools import lru_cache
from typing import Final

from tutor.endgames.cards import OpenHand, PackCard, Player
from tutor.endgames.game import CardValues
from tutor.endgames.schnapsen.rules import SchnapsenDeal

# Game points come first. Between equal results the winner prefers a quick finish, and then a wide
# margin, so that the line shown is the one two good players would choose.
_GAME_POINT: Final = 100_000
_TRICK_TO_SPARE: Final = 1_000


@lru_cache(maxsize=20_000)
def onward(position: SchnapsenDeal) -> tuple[SchnapsenDeal, ...]:
    """The position after each legal card."""
    return tuple([position.play(card) for card in position.legal])


@lru_cache(maxsize=100_000)
def _merit(position: SchnapsenDeal) -> int:
    """How good the position is for seat 0."""
    if position.over:
        winner, game_points = position.result
        margin = position.points[winner] - position.points[1 - winner]
        merit = game_points * _GAME_POINT + len(position.hands[winner]) * _TRICK_TO_SPARE + margin
        return -merit if winner else merit
    merits = map(_merit, onward(position))
    return min(merits) if position.mover else max(merits)


def _game_points(merit: int) -> int:
    return (merit + _GAME_POINT // 2) // _GAME_POINT


def worth(position: SchnapsenDeal, seat: Player) -> int:
    """The game points `seat` scores with best play on both sides, once every card is known."""
    return _game_points(-_merit(position) if seat else _merit(position))


def outcomes(position: SchnapsenDeal, card: PackCard) -> tuple[int, ...]:
    """The mover's game points after a card, in each layout."""
    return tuple(worth(after, position.mover) for after in position.layouts(card))


def values(position: SchnapsenDeal) -> CardValues:
    results = {card: outcomes(position, card) for card in position.legal}
    return {card: Fraction(sum(each), len(each)) for card, each in results.items()}


@lru_cache(maxsize=100_000)
def best_cards(position: SchnapsenDeal) -> OpenHand:
    """The cards of the highest value, the most natural first."""
    sign = -1 if position.mover else 1
    merits = {c: [sign * _merit(after) for after in position.layouts(c)] for c in position.legal}
    totals = {card: sum(map(_game_points, each)) for card, each in merits.items()}

    def appeal(card: PackCard) -> tuple[int, int]:
        from_the_top = position.led is None and position.is_winner(card)
        return -sum(merits[card]), -card.rank if from_the_top else card.rank

    most = max(totals.values())
    return tuple(sorted((card for card in totals if totals[card] == most), key=appeal))


def sound_card(position: SchnapsenDeal) -> PackCard:
    return best_cards(position)[0]

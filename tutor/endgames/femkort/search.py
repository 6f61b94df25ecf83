"""Exhaustive search for Femkort. It tries every card and knows nothing of the trace."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from tutor.endgames.cards import OpenHand, hand
from tutor.endgames.femkort.rules import FemkortDeal

MOST_CARDS: Final = 9  # a hand; the work grows about threefold with each card

# Only the order of the cards matters, so a suit is its owners from the top down: "LFFL" has the
# leader's cards on either side of the follower's. Deals with the same pattern are searched once.
DealPattern = tuple[str, ...]
_SWAPPED: Final = str.maketrans("LF", "FL")


def _replies(pattern: DealPattern, suit: int, place: int) -> Iterator[tuple[int, int]]:
    held = [(s, p) for s, owners in enumerate(pattern) for p, o in enumerate(owners) if o == "F"]
    same = [card for card in held if card[0] == suit]
    yield from reversed([card for card in same if card[1] < place] or same or held)


def _leader_wins_after(pattern: DealPattern, lead: tuple[int, int], reply: tuple[int, int]) -> bool:
    left = list(pattern)
    for suit, place in sorted((lead, reply), reverse=True):
        left[suit] = left[suit][:place] + left[suit][place + 1 :]
    if reply[0] == lead[0] and reply[1] < lead[1]:
        return not _leader_wins(tuple(sorted(s.translate(_SWAPPED) for s in left if s)))
    return _leader_wins(tuple(sorted(filter(None, left))))


def _lead_wins(pattern: DealPattern, lead: tuple[int, int]) -> bool:
    return all(_leader_wins_after(pattern, lead, reply) for reply in _replies(pattern, *lead))


@lru_cache(maxsize=200_000)
def _leader_wins(pattern: DealPattern) -> bool:
    return not pattern or any(
        _lead_wins(pattern, (suit, place))
        for suit, owners in enumerate(pattern)
        for place, owner in enumerate(owners)
        if owner == "L"
    )


def searched_winning_cards(position: FemkortDeal) -> OpenHand | None:
    """Every card that wins for the player to move, or None if the deal is too large."""
    leaders = position.hands[position.leader]
    if len(leaders) > MOST_CARDS:
        return None
    cards = hand(position.hands[0] + position.hands[1])
    suits = [[c for c in cards if c.suit == name] for name in dict.fromkeys(c.suit for c in cards)]
    pattern = tuple("".join("L" if card in leaders else "F" for card in suit) for suit in suits)
    places = {card: (s, p) for s, suit in enumerate(suits) for p, card in enumerate(suit)}
    if position.led is None:
        return tuple(card for card in leaders if _lead_wins(pattern, places[card]))
    lead = places[position.led]
    replies = _replies(pattern, *lead)
    return hand(suits[s][p] for s, p in replies if not _leader_wins_after(pattern, lead, (s, p)))

"""What a defender's card suggests, beyond the rules by which one suit is read.

An unnatural card makes a layout less likely, and never rules it out.
"""

from typing import Final

from tactics.cards import ACE, JACK, TEN, Cards
from tutor.model.played import SMALL
from tutor.reading.deals import SEATS, TableCard, TableTrick, winner
from tutor.review.turns import TableTurn

# How often he does it, beside the natural thing. These are judgments, and were not fitted.
_ODD: Final = 1 / 8
_ODD_OPENING: Final = 1 / 30  # partners agree on their leads
_TOP_OF_NOTHING: Final = 1 / 3
_NO_RUFF: Final = 1 / 4
_DUCK_OF_AN_ACE: Final = 1 / 2
_LONG: Final = 5  # cards


def naturalness(turn: TableTurn, trick: TableTrick, place: int, suit: str, held: Cards) -> float:
    """Of a defender's card in this `place`, had he `held` these cards of the suit at the time."""
    card, trumps = trick[place], turn.board.trumps
    if not place:
        return _of_a_lead(card, held, trumps, card == turn.seen[0]) if card.suit == suit else 1
    follows = card.suit == suit == trick[0].suit
    if place == 2 and follows and winner(trick[:3], trumps) == card.seat and card.rank - 1 in held:
        return _ODD  # third hand plays the lower of equals
    if place == 1 or len(trick) < len(SEATS):  # second hand plays low with anything
        return 1
    others = trick[:place] + trick[place + 1 :]
    ours = next(each for each in others if each.seat == winner(others, trumps))
    if ours.seat not in turn.ours:
        return 1
    beats = [rank for rank in held if ours.suit != suit or rank > ours.rank]
    has_won = winner(trick, trumps) == card.seat
    if card.suit != trick[0].suit:
        return _NO_RUFF if suit == trumps and beats and not has_won else 1
    if not (follows and beats and ours.suit == suit):
        return 1
    if not has_won:
        return _DUCK_OF_AN_ACE if min(beats) == ACE else _ODD
    # Fourth hand wins as cheaply as he can, or with an equal.
    is_dear = place == 3 and any(rank not in held for rank in range(min(beats), card.rank))
    return _ODD if is_dear else 1


def _of_a_lead(card: TableCard, held: Cards, trumps: str | None, is_opening: bool) -> float:
    """`Clues` has a small card chosen within its suit; here the suit is chosen too."""
    if card.rank >= TEN:
        return 1
    above = [rank for rank in held if rank > card.rank]
    honours = [rank for rank in above if rank >= JACK]
    # From an honour he leads third highest or lower; against trumps, from a sequence the top.
    is_odd = bool(honours) and len(above) < 2 and (is_opening or card.rank >= SMALL)
    if trumps and honours:
        is_odd = is_odd or (is_opening and ACE in held and card.suit != trumps)
        is_odd = is_odd or any(rank - 1 in honours for rank in honours)
    if not is_opening or card.suit == trumps:
        return len(held) * (_ODD if is_odd else 1)
    # Against notrump he leads his longest suit.
    length: float = len(held) ** 0.5 if trumps else min(len(held), _LONG) ** 2
    if honours and not _is_by_count(len(above) + 1, len(held)):
        return length * _ODD_OPENING
    if above and card.rank == TEN - 1:  # a nine is led from the top, like an honour
        return length * _ODD
    if trumps and not above and len(held) > 2:
        return length * _TOP_OF_NOTHING
    return length * (_ODD if is_odd else 1)


def _is_by_count(place: int, length: int) -> bool:
    """Fourth highest; or third from an even number, and the lowest from an odd one."""
    return place == 4 or (place == length > 2 if length % 2 else place in (3, 5))

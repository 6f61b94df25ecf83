"""How often each of declarer's hands can be reached outside a suit, from those hands alone."""

from typing import Final

from tactics.cards import NORTH, SOUTH, SUIT, Cards, Hand
from tutor.model.question import BOOK, Conditions
from tutor.reading.deals import FullHand

_LONG_TRUMPS: Final = 5  # such a hand ruffs its way back as often as it likes
_SHORT: Final = 2  # a longer side suit is seldom ruffed


def crossings(held: Cards, partner: Cards) -> int:
    """The tricks that a hand can win on partner's lead, once higher cards are driven out.

    No finesse works, and the suit breaks as it most often does, with the high cards in the length.
    """
    missing = [card for card in SUIT if card not in held + partner]
    own, other, theirs = [*held], [*partner], missing[: len(missing) // 2 + 1]
    count = 0
    while own and other:
        top = theirs[0] if theirs else 0
        if winners := [card for card in own if card > max(top, other[-1])]:
            own.remove(winners[-1])
            other.pop()
            count, is_lost = count + 1, False
        else:  # the highest card is cashed, or forces out one of theirs; of equals, partner's
            is_partners = other[0] > own[0] or not any(other[0] < c < own[0] for c in missing)
            high, low = (other, own) if is_partners else (own, other)
            is_lost = high.pop(0) < top
            low.pop()
        theirs = theirs[1:] if is_lost else theirs[:-1]
    return count


def table_conditions(hands: tuple[FullHand, FullHand], suit: int, trumps: int | None) -> Conditions:
    """Dummy's entries and declarer's. The play starts in the hand that has more."""
    counts = [_entries(hands, hand, suit, trumps) for hand in (NORTH, SOUTH)]
    # A hand leads the suit no more often than it has cards in it.
    north, south = (
        count if count < len(held[suit]) else None
        for count, held in zip(counts, hands, strict=True)
    )
    if north is None and south is None:
        return BOOK
    return Conditions(entries=(north, south), lead=NORTH if counts[0] > counts[1] else SOUTH)


def _entries(hands: tuple[FullHand, FullHand], hand: Hand, suit: int, trumps: int | None) -> int:
    own, other = hands[hand], hands[1 - hand]
    sides = [side for side in range(len(own)) if side not in (suit, trumps)]
    count = sum(crossings(own[side], other[side]) for side in sides)
    if trumps is None:
        return count
    length = len(own[trumps])
    is_longer = (length, hand) > (len(other[trumps]), 1 - hand)
    if length >= _LONG_TRUMPS or (suit == trumps and is_longer):  # long trumps need no entry
        return len(SUIT)
    if suit == trumps:  # a ruff would change the holding
        return count
    ruffs = sum(max(len(other[s]) - len(own[s]), 0) for s in sides if len(own[s]) <= _SHORT)
    return count + min(length, crossings(own[trumps], other[trumps]) + ruffs)

"""Tricks that declarer can cash without losing the lead, however the unseen cards lie."""

from collections.abc import Iterator
from functools import cache

from tutor.reading.deals import SEATS, SUIT_NAMES, Direction, TableCard, TableTrick, seat_after
from tutor.review.turns import TableTurn

_Ours = frozenset[TableCard]
_Out = tuple[int, ...]  # how many cards of each suit the defenders may still hold


def cashes(turn: TableTurn, card: TableCard, target: int) -> bool:
    """Whether after this card he is sure of so many tricks in all, one after another.

    One defender is taken to hold all that is out of each suit, and the other to be ready to ruff.
    """
    trumps, suits = turn.board.trumps, [*SUIT_NAMES]
    tops = {suit: max(turn.out(suit), default=0) for suit in suits}

    def finished(ours: _Ours, out: _Out, trick: TableTrick, more: int) -> bool:
        """Whether he wins this trick, to which both his hands have played, and so many more."""
        led = trick[0].suit
        best = max(trick, key=lambda each: (each.suit == trumps, each.suit == led, each.rank))
        if best.seat not in turn.ours:
            return False
        seen = sum(each.seat in turn.theirs for each in trick)
        if seen < len(turn.theirs):
            is_topped = out[suits.index(best.suit)] and tops[best.suit] > best.rank
            if is_topped or (trumps and best.suit != trumps and out[suits.index(trumps)]):
                return False
        if not seen:  # one of the two must follow, but it need not be the one who is yet to play
            out = tuple(max(n - (suit == led), 0) for suit, n in zip(suits, out, strict=True))
        return on_lead(ours, out, best.seat, more)

    def played(ours: _Ours, out: _Out, trick: TableTrick, more: int) -> bool:
        """The trick ends with a card of his. The defenders' are in it only if they were seen."""
        ours, partner = ours - {trick[-1]}, seat_after(trick[-1].seat, 2)
        if any(each.seat == partner for each in trick):
            return finished(ours, out, trick, more)
        replies = _choices(ours, partner, trick[0].suit)
        return any(finished(ours - {each}, out, (*trick, each), more) for each in replies)

    @cache
    def on_lead(ours: _Ours, out: _Out, seat: Direction, wanted: int) -> bool:
        if wanted <= 0 or wanted > at_most(ours, out):
            return wanted <= 0
        return any(played(ours, out, (lead,), wanted - 1) for lead in _choices(ours, seat, ""))

    def at_most(ours: _Ours, out: _Out) -> int:
        total = 0
        for suit, count in zip(suits, out, strict=True):
            held = [each for each in ours if each.suit == suit]
            longest = max(sum(each.seat == seat for each in held) for seat in turn.ours)
            masters = sum(each.rank > tops[suit] for each in held)
            length = len(held) if suit == trumps else longest
            total += length if masters >= count else min(masters, length)
        return min(total, len(ours) * 2 // len(SEATS))

    out = tuple(len(turn.out(suit)) for suit in suits)
    more = target - turn.won - 1
    return more < 0 or played(frozenset(turn.in_hand), out, (*turn.trick, card), more)


def _choices(ours: _Ours, seat: Direction, led: str) -> Iterator[TableCard]:
    """The highest and lowest of each suit that this hand may play."""
    held = {suit: sorted(c for c in ours if c[:2] == (seat, suit)) for suit in SUIT_NAMES}
    for cards in [held[led]] if held.get(led) else held.values():
        yield from dict.fromkeys(cards[:1] + cards[-1:])

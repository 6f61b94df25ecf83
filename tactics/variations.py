"""Unblocking and overtaking: the same tactics, played with other spot cards.

With entries to spare and best defence, the card that is not trying to win a trick should be
the lowest, so these are never needed. They matter when entries are short, and when a defender
may be tempted to cover a card that was never meant to win.
"""

from collections.abc import Iterator

from tactics.cards import NO_CARD, Card, Cards, Hand
from tactics.plays import Play, Tactic
from tactics.position import Position
from tactics.seven import has_cover


def variations(position: Position, play: Play) -> Iterator[Play]:
    """The same card or an equal tries to win, and the other hand plays any card under it."""
    winner = max(play.lead, play.third)
    led = play.lead > play.third
    # Between equals either hand may win, but a lead toward a finesse card must stay under it.
    either = play.tactic not in (Tactic.FINESSE_1, Tactic.FINESSE_3)
    for lead in reversed(position.hands[play.hand]):
        for third in reversed(position.hands[1 - play.hand] or (NO_CARD,)):
            fits = (lead > third) == led or (either and position.are_equals(lead, third))
            if fits and position.are_equals(max(lead, third), winner):
                yield play._replace(lead=lead, third=third)


def unbacked_finesse(position: Position, hand: Hand) -> Iterator[Play]:
    """Run a card with nothing behind it: it keeps the lead, or gains if it is not covered."""
    low = position.lowest(1 - hand)
    for card in position.hands[hand]:
        if low < card and has_cover(position, 1 - hand, card):
            yield Play(Tactic.FINESSE_4, hand, card, low)


def unblocks(position: Position, play: Play, second: Card) -> Cards:
    """What third hand may throw under a card that has beaten the play."""
    if second < max(play.lead, play.third):
        return ()
    return tuple(card for card in position.hands[1 - play.hand] if card < second)

"""The exhaustive search that confirms every Schnapsen answer.

The rules are written out again here on purpose: a slip in `rules` or `search` cannot hide by
being made twice.
"""

from fractions import Fraction
from typing import NamedTuple

from tutor.endgames.cards import PackCard
from tutor.endgames.schnapsen.rules import SchnapsenDeal

_MOST = 3  # game points


class _Side(NamedTuple):
    cards: frozenset[PackCard]
    points: int
    waiting: int
    closed: bool


class _Referee(NamedTuple):
    """Scores are from the point of view of the first player named."""

    trump: str
    points_at_close: int

    def out(self, winner: _Side, loser: _Side) -> int:
        if loser.closed:
            return 3 if self.points_at_close == 0 else 2
        counted = self.points_at_close if winner.closed else loser.points
        return 1 + (counted < 33) + (counted == 0)

    def on_lead(self, me: _Side, him: _Side, low: int, high: int) -> int:
        if me.points >= 66:
            return self.out(me, him)
        if not me.cards:
            return -self.out(him, me) if me.closed else self.out(me, him) if him.closed else 1
        for card in sorted(me.cards, key=lambda card: -card.rank):
            low = max(low, self.lead(me, him, card, low, high))
            if low >= high:
                break
        return low

    def lead(self, me: _Side, him: _Side, card: PackCard, low: int, high: int) -> int:
        couple = {held for held in me.cards if held.suit == card.suit and held.face in "KQ"}
        if card in couple and len(couple) == 2:
            bonus = 40 if card.suit == self.trump else 20
            if me.points:
                me = me._replace(points=me.points + bonus)
            else:
                me = me._replace(waiting=me.waiting + bonus)
        if me.points >= 66:
            return self.out(me, him)
        for reply in self.allowed(him, card):
            high = min(high, self.trick(me, him, card, reply, low, high))
            if low >= high:
                break
        return high

    def allowed(self, player: _Side, led: PackCard) -> list[PackCard]:
        cards = sorted(player.cards)
        suit = [card for card in cards if card.suit == led.suit]
        higher = [card for card in suit if card.rank > led.rank]
        return higher or suit or [card for card in cards if card.suit == self.trump] or cards

    def trick(
        self,
        me: _Side,
        him: _Side,
        led: PackCard,
        reply: PackCard,
        low: int,
        high: int,
        stock: tuple[PackCard, ...] = (),
    ) -> int:
        mine = led.rank > reply.rank if led.suit == reply.suit else reply.suit != self.trump
        won, lost = (me, him) if mine else (him, me)
        points = won.points + won.waiting + led.rank + reply.rank
        won = _Side(won.cards.union(stock[:1]) - {led, reply}, points, 0, won.closed)
        lost = _Side(lost.cards.union(stock[1:]) - {led, reply}, *lost[1:])
        return self.on_lead(won, lost, low, high) if mine else -self.on_lead(won, lost, -high, -low)


def second_opinion(position: SchnapsenDeal) -> dict[PackCard, Fraction]:
    """What each legal card is worth to the player to move."""
    referee, led = _Referee(position.trump, position.points_at_close), position.led
    leader, follower = (
        _Side(
            frozenset(position.hands[s]),
            position.points[s],
            position.pending[s],
            position.closer == s,
        )
        for s in (position.leader, 1 - position.leader)
    )
    if led is None:
        return {
            card: Fraction(referee.lead(leader, follower, card, -_MOST, _MOST))
            for card in sorted(leader.cards)
        }
    cards = referee.allowed(follower, led)
    layouts: list[tuple[_Side, tuple[PackCard, ...]]] = [(leader, ())]
    if position.face_up:
        cards, held = list(follower.cards), leader.cards.union(position.unseen)
        layouts = [
            (leader._replace(cards=held - {down}), (down, position.face_up))
            for down in position.unseen
        ]
    return {
        card: -Fraction(
            sum(referee.trick(him, follower, led, card, -_MOST, _MOST, s) for him, s in layouts),
            len(layouts),
        )
        for card in sorted(cards)
    }

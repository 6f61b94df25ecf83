"""The rules of the Schnapsen endgame. A card's rank is also its worth in points."""

from typing import Final, NamedTuple

from tutor.endgames.cards import (
    BothHands,
    OpenHand,
    PackCard,
    Player,
    following,
    hand,
    in_suit,
    seated,
    without,
)

POINTS: Final = {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2}
GAME: Final = 66
HALFWAY: Final = 33  # a loser with fewer points pays double
PACK_POINTS: Final = 4 * sum(POINTS.values())
FULL_HAND: Final = 5
MARRIAGE: Final = 20
SEATS: Final = ("leader", "follower")

_SPOUSES: Final = {
    PackCard(suit, POINTS[face], face): PackCard(suit, POINTS[spouse], spouse)
    for suit in "SHCD"
    for face, spouse in ("KQ", "QK")
}


def stake(losers_points: int) -> int:
    """The game points for reaching 66 against this score."""
    return 3 if losers_points == 0 else 2 if losers_points < HALFWAY else 1


class SchnapsenDeal(NamedTuple):
    """No points means no trick yet; `pending` marriages count once their owner has one.

    At the fifth trick there is a `face_up` trump, and the leader's hand is only his known cards:
    he also holds all the `unseen` cards but one, which lies face down.
    """

    hands: BothHands
    trump: str
    points: tuple[int, int]
    pending: tuple[int, int] = (0, 0)
    closer: Player | None = None
    points_at_close: int = 0  # the closer's opponent's
    leader: Player = 0
    led: PackCard | None = None
    face_up: PackCard | None = None
    unseen: OpenHand = ()

    @property
    def mover(self) -> Player:
        return self.leader if self.led is None else 1 - self.leader

    @property
    def over(self) -> bool:
        return max(self.points) >= GAME or not all(self.hands)

    @property
    def result(self) -> tuple[Player, int]:
        """Who has won a finished game, and how many game points. Only the taker of the last
        trick, or a player who has just declared, can have reached 66, and either is the leader."""
        reached = self.points[self.leader] >= GAME
        if self.closer is None:
            return self.leader, stake(self.points[1 - self.leader]) if reached else 1
        if reached and self.leader == self.closer:
            return self.closer, stake(self.points_at_close)
        return 1 - self.closer, 2 if self.points_at_close else 3

    def payoff(self, seat: Player) -> int:
        winner, game_points = self.result
        return game_points if seat == winner else -game_points

    @property
    def legal(self) -> OpenHand:
        if self.led is None:
            return self.hands[self.leader]
        return self.hands[1 - self.leader] if self.face_up else self.replies(self.led)

    def replies(self, lead: PackCard) -> OpenHand:
        """Head the trick in its suit, else follow, else trump, else anything."""
        held = self.hands[1 - self.leader]
        return following(held, lead) or in_suit(held, self.trump) or held

    def beats(self, reply: PackCard, lead: PackCard) -> bool:
        return reply.rank > lead.rank if reply.suit == lead.suit else reply.suit == self.trump

    def is_winner(self, lead: PackCard) -> bool:
        """Whether a lead holds the trick. The follower must win if he can, so it is never up
        to him."""
        return not self.beats(self.replies(lead)[0], lead)

    def marriage(self, lead: PackCard) -> int:
        """What the leader declares with this card. More points never hurt, so he always does."""
        if _SPOUSES.get(lead) not in self.hands[self.leader]:
            return 0
        return 2 * MARRIAGE if lead.suit == self.trump else MARRIAGE

    def play(self, card: PackCard) -> "SchnapsenDeal":
        """The position after a legal card; at the fifth trick, see `layouts`."""
        hands, trump, points, pending, closer, at_close, leader, led, _, _ = self
        if led is None:
            if declared := self.marriage(card):
                if points[leader]:
                    points = seated(leader, points[leader] + declared, points[1 - leader])
                else:
                    pending = seated(leader, pending[leader] + declared, pending[1 - leader])
            return SchnapsenDeal(hands, trump, points, pending, closer, at_close, leader, card)
        hands = seated(leader, without(hands[leader], led), without(hands[1 - leader], card))
        taker = 1 - leader if self.beats(card, led) else leader
        taken = points[taker] + pending[taker] + led.rank + card.rank
        points = seated(taker, taken, points[1 - taker])
        if pending[taker]:
            pending = seated(taker, 0, pending[1 - taker])
        return SchnapsenDeal(hands, trump, points, pending, closer, at_close, taker)

    def layouts(self, card: PackCard) -> tuple["SchnapsenDeal", ...]:
        """The equally likely positions after a card: at the fifth trick, one for each card that
        may lie face down. The trick's winner draws it, and the loser draws the trump."""
        after = self.play(card)
        if self.face_up is None:
            return (after,)
        found = []
        for face_down in self.unseen:
            held = [list(cards) for cards in after.hands]
            held[self.leader] += without(self.unseen, face_down)
            held[after.leader].append(face_down)
            held[1 - after.leader].append(self.face_up)
            found.append(after._replace(hands=(hand(held[0]), hand(held[1]))))
        return tuple(found)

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

_LEAST_TRICK: Final = 2 * POINTS["J"]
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

    The points are played as they stand. `settled` says that they are known to be right about a
    marriage with the `led` card.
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
    settled: bool = False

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

    @property
    def marriage_led(self) -> int:
        return self.marriage(self.led) if self.led else 0

    @property
    def in_doubt(self) -> bool:
        """Whether a marriage has been led, and nobody has said if the points include it."""
        return bool(self.marriage_led) and not self.settled

    @property
    def total(self) -> int:
        """The scores and every card still to be won."""
        cards = *self.hands[0], *self.hands[1], *self.unseen, self.face_up
        return sum(self.points) + sum(card.rank for card in cards if card)

    @property
    def marriages_scored(self) -> int | None:
        """With no closing, every card is in a hand or a trick, so the scores' excess over the pack
        is marriages. None if the stock was closed or the score does not add up."""
        excess = self.total - PACK_POINTS
        return excess if self.closer is None and excess >= 0 and excess % MARRIAGE == 0 else None

    @property
    def may_include_marriage(self) -> bool:
        """Whether the leader's score leaves room for the marriage that he has led."""
        worth, scored = self.marriage_led, self.marriages_scored
        if not self.points[self.leader]:
            return self.pending[self.leader] >= worth
        fits_the_pack = scored is None or scored >= worth
        return fits_the_pack and self.points[self.leader] >= worth + _LEAST_TRICK

    def with_marriage_added(self) -> "SchnapsenDeal":
        """The position if the points were counted just before the lead."""
        if self.led is None:
            return self
        after = self._replace(led=None).play(self.led)
        return after._replace(face_up=self.face_up, unseen=self.unseen)

    def play(self, card: PackCard) -> "SchnapsenDeal":
        """The position after a legal card; at the fifth trick, see `layouts`."""
        hands, trump, points, pending, closer, at_close, leader, led, _, _, _ = self
        if led is None:
            if declared := self.marriage(card):
                if points[leader]:
                    points = seated(leader, points[leader] + declared, points[1 - leader])
                else:
                    pending = seated(leader, pending[leader] + declared, pending[1 - leader])
            return SchnapsenDeal(
                hands, trump, points, pending, closer, at_close, leader, card, settled=declared > 0
            )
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

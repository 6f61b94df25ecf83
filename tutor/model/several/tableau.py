"""Several suits between tricks, and what a trick in one of them does to them all."""

from functools import lru_cache
from typing import Final, Literal, NamedTuple

from tactics.cards import EAST, WEST, Card, Defender, Hand
from tactics.position import EITHER, UNLIMITED, Entries, Position, UnderWay
from tutor.model.trick import Trick, after_trick, without

Winner = int  # a `Hand`, or THEIRS plus a `Defender`
THEIRS: Final = 2
Finish = Literal["made", "stopped"]


class Footing(NamedTuple):
    """All that the suits share. `defender` is on lead, and has yet to choose a card or an exit."""

    need: int
    lose: int | None = None
    entries: Entries = UNLIMITED
    on_lead: tuple[Hand, ...] = EITHER
    defender: Defender | None = None

    def can_lead(self, hand: Hand) -> bool:
        return hand in self.on_lead or self.entries[hand] != 0


class Liberties(NamedTuple):
    """What the defenders may do. They may lead the `open_suits`."""

    open_suits: tuple[int, ...] = ()
    no_exit: bool = False
    danger: Defender | None = None


@lru_cache(maxsize=1 << 12)
def footing_after(
    footing: Footing, rules: Liberties, leader: Hand | None, winner: Winner
) -> Footing | Finish:
    """After a trick that `leader` led, or a defender if that is None."""
    need, lose, entries, on_lead, _ = footing
    if leader is not None and leader not in on_lead and (left := entries[leader]):
        entries = (left - 1, entries[1]) if leader == 0 else (entries[0], left - 1)
    is_free = entries == UNLIMITED
    if winner < THEIRS:
        on_lead = EITHER if is_free else (winner,)
        return Footing(need - 1, lose, entries, on_lead) if need > 1 else "made"
    if lose == 0 or rules.danger == winner - THEIRS:
        return "stopped"
    defender = winner - THEIRS if rules.open_suits else None
    return Footing(need, lose and lose - 1, entries, EITHER if is_free else (), defender)


def winners(trick: Trick) -> tuple[Winner, ...]:
    """Who may have won it. Defenders who both play cards of the winning run choose."""
    if trick.winner is not None:
        return (trick.winner,)
    best = max(trick.second, trick.fourth)
    return tuple(THEIRS + side for side in (WEST, EAST) if trick.card_of(side) == best)


@lru_cache(maxsize=1 << 12)
def top_winners(position: Position) -> int:
    """The masters that can be played to separate tricks."""
    return min(position.rounds, sum(map(position.is_master, sum(position.hands, ()))))


def led_by(position: Position, defender: Defender, card: Card) -> Position:
    """A suit once a defender has led this card."""
    trick = UnderWay(1 - defender, fourth=card)
    return position._replace(missing=without(position.missing, card), under_way=trick)


class Tableau(NamedTuple):
    """What declarer can see. Each of the `suits` has only its cards, its ruffs and its trick."""

    suits: tuple[Position, ...]
    footing: Footing

    @property
    def under_way(self) -> int | None:
        """The suit of the trick that has been begun, if one has."""
        return next((at for at, each in enumerate(self.suits) if each.under_way), None)

    def suit(self, at: int) -> Position:
        """With the entries, as the rules of a trick and the words for one suit want it."""
        _, lose, entries, on_lead, _ = self.footing
        return self.suits[at]._replace(entries=entries, on_lead=on_lead, lose=lose)

    @property
    def winners(self) -> int:
        return sum(map(top_winners, self.suits))

    def after_exit(self) -> "Tableau":
        return Tableau(self.suits, self.footing._replace(defender=None))

    def after_lead(self, at: int, card: Card) -> "Tableau":
        """Of the defender who is on lead."""
        assert self.footing.defender is not None
        suit = led_by(self.suits[at], self.footing.defender, card)
        return self.after_exit()._with(at, suit)

    def after(self, rules: Liberties, at: int, trick: Trick, winner: Winner) -> "Tableau | Finish":
        leader = None if self.suits[at].under_way else trick.hand
        footing = footing_after(self.footing, rules, leader, winner)
        if isinstance(footing, str):
            return footing
        return Tableau(self.suits, footing)._with(at, after_trick(self.suits[at], trick))

    def _with(self, at: int, suit: Position) -> "Tableau":
        return Tableau((*self.suits[:at], suit, *self.suits[at + 1 :]), self.footing)

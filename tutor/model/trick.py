"""The rules of a trick: who may lead, what each seat may play, who wins, and what it costs.

The search compiles these into tables. Only the scorer of record says them again, on purpose.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Final, Literal, NamedTuple

from tactics.cards import (
    NO_CARD,
    NORTH,
    RUFF,
    SOUTH,
    TEN,
    WEST,
    Card,
    Cards,
    Defender,
    Hand,
    Holding,
)
from tactics.position import EITHER, UNLIMITED, Entries, Position, UnderWay
from tutor.model.played import DEFENDERS, HANDS, Played, gone, seat_after
from tutor.model.question import Conditions, Defence

Seating = Literal[2, 3, 4]  # where a defender sits on a trick; third only when his partner led
SECOND: Final = 2
THIRD: Final = 3
FOURTH: Final = 4
_NOTHING_ELSE: Final = Position(((), ()), ())[4:]  # but cards and entries
Stop = Literal["danger", "lose"]  # the condition that ends the play early


class Trick(NamedTuple):
    """One round, in the order played. `hand` led it, unless it was `UnderWay`."""

    hand: Hand
    lead: Card
    second: Card
    third: Card
    fourth: Card

    @property
    def won(self) -> bool:
        return card_to_beat(self.lead, self.second, self.third) > self.fourth

    @property
    def winner(self) -> Hand | None:
        """Which of declarer's hands won it, if either did."""
        if not self.won:
            return None
        return self.hand if self.lead > self.third else 1 - self.hand

    @property
    def shows_out(self) -> bool:
        return NO_CARD in (self.second, self.fourth)

    def card_of(self, defender: Defender) -> Card:
        return self.second if defender == self.hand else self.fourth


# The searches make these by the million, and this takes a third of the time of calling the class.
new_trick: Final[Callable[[tuple[int, ...]], Trick]] = partial(tuple.__new__, Trick)
_new_position: Final[Callable[[tuple[object, ...]], Position]] = partial(tuple.__new__, Position)


def card_to_beat(lead: Card, second: Card, third: Card) -> Card:
    """Declarer's card that is winning when fourth hand comes to play, or NO_CARD."""
    best = lead if lead > third else third
    return best if best > second else NO_CARD


@lru_cache(maxsize=1 << 8)
def first_position(holding: Holding, known: Conditions) -> Position:
    """Where the question begins: after the play so far, if there has been any."""
    missing = tuple(run[0] for run in known.runs(holding) for _ in run)
    done = tuple(played for played in known.played if not played.is_under_way)
    trick = _under_way(known.played[-1]) if done != known.played else None
    spent, ruffs = gone(done, HANDS), list(known.ruffs)
    north, south = (tuple(card for card in held if card not in spent) for held in holding.hands)
    if trick:  # a ruff that is on the table is not one of those to come
        ruffs[trick.hand] += trick.lead == RUFF
        ruffs[1 - trick.hand] += trick.third == RUFF
    on_lead = EITHER if trick or known.entries == UNLIMITED else _first_on_lead(known)
    return Position(
        (north, south),
        missing,
        known.entries,
        on_lead,
        (ruffs[0], ruffs[1]),
        known.lose,
        known.danger,
        trick,
    )


def _first_on_lead(known: Conditions) -> tuple[Hand, ...]:
    if known.lead is not None:
        return (known.lead,)
    winners = [played.winner for played in known.played if played.winner]
    return tuple(hand for hand in EITHER if HANDS[hand] == winners[-1]) if winners else EITHER


def _under_way(played: Played) -> UnderWay:
    if played.seat in DEFENDERS:
        led, *later = played.cards
        return UnderWay(HANDS.index(seat_after(played.seat)), *later)._replace(fourth=led)
    trick = UnderWay(HANDS.index(played.seat), *played.cards)
    return trick._replace(second=NO_CARD) if trick.second == trick.third == RUFF else trick


def leaders(position: Position) -> tuple[Hand, ...]:
    """The hands that have a card and a way to lead it. With none, play stops."""
    if position.under_way:
        return (position.under_way.hand,)
    (north, south), on_lead, entries = position.hands, position.on_lead, position.entries
    north_can = north and (NORTH in on_lead or entries[NORTH] != 0)
    if south and (SOUTH in on_lead or entries[SOUTH] != 0):
        return EITHER if north_can else (SOUTH,)
    return (NORTH,) if north_can else ()


def third_hands_cards(position: Position, leader: Hand) -> Cards:
    """What the hand opposite the lead may play."""
    return position.playable(1 - leader)


def after_lead(position: Position, lead: Card) -> tuple[Seating, Card]:
    """Where the next defender sits, and the card that he would have to beat."""
    if position.under_way and position.under_way.defender_led:
        return THIRD, position.facing(lead)
    return SECOND, lead


def on_the_table(position: Position, defender: Defender) -> Card | None:
    """The defender's card to this round, if he has played it already."""
    trick = position.under_way
    return trick and (trick.second if defender == trick.hand else trick.fourth)


@lru_cache(maxsize=1 << 12)
def preferences(cards: Cards, defence: Defence, turn: Seating, to_beat: Card) -> tuple[Cards, ...]:
    """A defender's habits, among these cards. He may play the first that he holds of any one list.

    `to_beat` is NO_CARD if he has no need to win.
    """
    upward = tuple(sorted(set(cards)))
    if defence == "best":
        return tuple(zip(upward))
    winners = tuple([card for card in upward if NO_CARD < to_beat < card])
    if defence == "honest" or (defence == "eager" and turn != FOURTH):
        return (upward, winners) if turn == FOURTH else (upward, *zip(winners))
    if turn == THIRD:
        return (winners[::-1] + upward,)
    return (winners + upward if turn == FOURTH or to_beat >= TEN else upward,)


@lru_cache(maxsize=1 << 14)
def defenders_cards(held: Cards, defence: Defence, turn: Seating, to_beat: Card) -> Cards:
    """What a defender may play, lowest first."""
    firsts = {cards[0] for cards in preferences(held, defence, turn, to_beat) if cards}
    return tuple(sorted(firsts)) or (NO_CARD,)


def possible_cards(missing: Cards, known: Conditions, defender: Defender) -> Cards:
    """What a defender might play, for all that declarer knows: lowest first, and then none."""
    his, partners = (known.west, known.east) if defender == WEST else (known.east, known.west)
    cards = tuple(card for card in sorted(set(missing)) if card not in partners)
    return cards if set(his).intersection(missing) else (*cards, NO_CARD)


def after_trick(position: Position, trick: Trick) -> Position:
    hand, lead, second, third, fourth = trick
    hands = spend(position.hands, hand, lead, third)
    if begun := position.under_way:  # what was on the table is no longer among the missing
        second, fourth = second * (begun.second is None), fourth * (begun.fourth is None)
    missing = without(without(position.missing, second), fourth)
    if position[4:] == _NOTHING_ELSE:
        if position.entries == UNLIMITED:
            return plain_position(hands, missing)
        return _new_position((hands, missing, *_entries_after(position, trick), *_NOTHING_ELSE))
    lose, ruffs = position.lose, list(position.ruffs)
    if not trick.won:
        if stop_after(position, trick):
            return Position(((), ()), missing)
        lose = lose and lose - 1
    ruffs[hand] -= lead == RUFF
    ruffs[1 - hand] -= third == RUFF
    entries, on_lead = _entries_after(position, trick)
    return _new_position((hands, missing, entries, on_lead, (*ruffs,), lose, position.danger, None))


@lru_cache(maxsize=1 << 13)
def plain_position(hands: tuple[Cards, Cards], missing: Cards) -> Position:
    """Many tricks lead to the same position, and one copy of it is quicker to look up."""
    return _new_position((hands, missing, UNLIMITED, EITHER, *_NOTHING_ELSE))


def stop_after(position: Position, trick: Trick) -> Stop | None:
    """Why no more tricks count after this one, if none does."""
    if trick.won:
        return None
    if position.danger == (trick.hand if trick.second > trick.fourth else 1 - trick.hand):
        return "danger"
    return "lose" if position.lose == 0 else None


def _entries_after(position: Position, trick: Trick) -> tuple[Entries, tuple[Hand, ...]]:
    if position.entries == UNLIMITED:
        return UNLIMITED, EITHER
    left, winner = list(position.entries), trick.winner
    if trick.hand not in position.on_lead and (count := left[trick.hand]) is not None:
        left[trick.hand] = count - 1
    return (left[0], left[1]), () if winner is None else (winner,)


@lru_cache(maxsize=1 << 14)
def without(held: Cards, card: Card) -> Cards:
    """A discard, a ruff and a defender's card that was already on the table take nothing away."""
    if card not in held:
        return held
    at = held.index(card)
    return held[:at] + held[at + 1 :]


@lru_cache(maxsize=1 << 14)
def spend(hands: tuple[Cards, Cards], hand: Hand, lead: Card, third: Card) -> tuple[Cards, Cards]:
    """Declarer's hands once `hand` has led and the other has played."""
    north, south = (third, lead) if hand == SOUTH else (lead, third)
    return without(hands[0], north), without(hands[1], south)

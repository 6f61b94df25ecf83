"""The play so far, and what the defenders' cards tell declarer. See docs/table.md."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Final, NamedTuple

from tactics.cards import JACK, KING, NO_CARD, RUFF, Card, Cards, Holding, letter

Compass = str  # a letter of CLOCKWISE
CLOCKWISE: Final = "NESW"
SEAT_NAMES: Final = {"N": "North", "E": "East", "S": "South", "W": "West"}
HANDS: Final = "NS"  # the seats by `Hand`
DEFENDERS: Final = "EW"  # and by `Defender`
SMALL: Final = 8  # a run that reaches down to this card is played at random


class Fall(NamedTuple):
    """One card, and the highest that was on the trick before it."""

    seat: Compass
    card: Card
    under: Card

    @property
    def shows_out(self) -> bool:
        return self.card in (NO_CARD, RUFF)


class Played(NamedTuple):
    """A trick that `seat` led, in the order played; or cards he has `thrown` on other suits."""

    seat: Compass
    cards: tuple[Card, ...]
    thrown: bool = False

    def __str__(self) -> str:
        return f"{self.seat}{'~' if self.thrown else ':'}{' '.join(map(letter, self.cards))}"

    @property
    @lru_cache(maxsize=1 << 10)  # noqa: B019 (a trick is a few small values)
    def falls(self) -> tuple[Fall, ...]:
        if self.thrown:
            return tuple(Fall(self.seat, card, NO_CARD) for card in self.cards)
        return tuple(
            Fall(seat_after(self.seat, turn), card, max(self.cards[:turn], default=NO_CARD))
            for turn, card in enumerate(self.cards)
        )

    @property
    def is_under_way(self) -> bool:
        return not self.thrown and len(self.cards) < len(CLOCKWISE)

    @property
    def winner(self) -> Compass | None:
        """Who won it, if it is a whole trick. A second ruff is an overruff."""
        if self.thrown or self.is_under_way:
            return None
        return max(reversed(self.falls), key=lambda fall: fall.card).seat


History = tuple[Played, ...]


def seat_after(seat: Compass, turns: int = 1) -> Compass:
    return CLOCKWISE[(CLOCKWISE.index(seat) + turns) % len(CLOCKWISE)]


def written(history: History) -> str:
    """As `--played` takes it."""
    return "; ".join(map(str, history))


def falls(history: History, seats: str = CLOCKWISE) -> Iterator[Fall]:
    return (fall for played in history for fall in played.falls if fall.seat in seats)


def gone(history: History, seats: str = CLOCKWISE) -> Cards:
    """The cards of the suit that these seats have played."""
    return tuple(fall.card for fall in falls(history, seats) if not fall.shows_out)


def tricks_won(history: History) -> int:
    return sum(played.winner in tuple(HANDS) for played in history)


def honour_led(history: History) -> Fall | None:
    """The king, queen or jack, if a defender was the first to lead the suit and led it."""
    first = next((played.falls[0] for played in history if not played.thrown), None)
    return first if first and first.seat in DEFENDERS and JACK <= first.card <= KING else None


def shown_by_lead(history: History) -> Cards:
    """The ranks that such a lead speaks of: its own, and the one on either side."""
    lead = honour_led(history)
    return (lead.card + 1, lead.card, lead.card - 1) if lead else ()


class Clues:
    """How likely each defender was to play as he did. `believing` takes his honours as true."""

    def __init__(self, holding: Holding, history: History, believing: bool) -> None:
        runs = holding.runs(shown_by_lead(history) if believing else ())
        self.runs = {card: run for run in runs for card in run}
        self._falls = [*falls(history, DEFENDERS)]
        self._lead = honour_led(history) if believing else None
        self._believing = believing

    def is_small(self, card: Card) -> bool:
        return self.runs[card][-1] <= SMALL

    def is_forced(self, fall: Fall) -> bool:
        """Whether a high card fell under a higher one, as it would only if he had to play it."""
        if fall.shows_out or self.is_small(fall.card):
            return False
        return fall.under > self.runs[fall.card][0]

    def likelihood(self, east: Cards, west: Cards) -> Fraction:
        """The chance of the very cards that were seen, if these are the ones left."""
        hands, choices = {"E": [*east], "W": [*west]}, 1
        for fall in reversed(self._falls):  # each card goes back into his hand
            his = hands[fall.seat]
            if not self._fits(fall, his, hands[seat_after(fall.seat, 2)]):
                return Fraction(0)
            if not fall.shows_out:
                his.append(fall.card)
                is_small, run = self.is_small(fall.card), self.runs[fall.card]
                choices *= sum(map(self.is_small if is_small else run.__contains__, his))
        return Fraction(1, choices)

    def _fits(self, fall: Fall, others: list[Card], partners: list[Card]) -> bool:
        if fall.shows_out:
            return not others
        if fall == self._lead:  # the top of a sequence or of a short suit
            if fall.card + 1 in others:
                return fall.card == KING
            return len(others) < 2 or fall.card - 1 not in partners
        is_believed = self._believing and self.is_forced(fall)
        return not is_believed or all(card >= self.runs[fall.card][-1] for card in others)

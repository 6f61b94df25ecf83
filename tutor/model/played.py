"""The play so far, and what the defenders' cards tell declarer. See docs/situations.md."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Final, NamedTuple

from tactics.cards import NO_CARD, RUFF, Card, Cards, Holding, letter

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
    def falls(self) -> list[Fall]:
        if self.thrown:
            return [Fall(self.seat, card, NO_CARD) for card in self.cards]
        return [
            Fall(seat_after(self.seat, turn), card, max(self.cards[:turn], default=NO_CARD))
            for turn, card in enumerate(self.cards)
        ]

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


class Clues:
    """How likely each defender was to play as he did. `believing` takes his honours as true."""

    def __init__(self, holding: Holding, history: History, believing: bool) -> None:
        self._runs = {card: run for run in holding.runs() for card in run}
        self._falls = [[*falls(history, seat)] for seat in DEFENDERS]
        self._believing = believing

    def is_small(self, card: Card) -> bool:
        return self._runs[card][-1] <= SMALL

    def is_forced(self, fall: Fall) -> bool:
        """Whether a high card fell under a higher one, as it would only if he had to play it."""
        if fall.shows_out or self.is_small(fall.card):
            return False
        return fall.under > self._runs[fall.card][0]

    def likelihood(self, east: Cards, west: Cards) -> Fraction:
        """The chance of the very cards that were seen, if these are the ones left."""
        return self._of(east, self._falls[0]) * self._of(west, self._falls[1])

    def _of(self, left: Cards, his: list[Fall]) -> Fraction:
        held, choices = list(left), 1
        for fall in reversed(his):  # each card goes back into his hand
            if fall.shows_out:
                if held:
                    return Fraction(0)
                continue
            run = self._runs[fall.card]
            if self._believing and self.is_forced(fall) and any(card < run[-1] for card in held):
                return Fraction(0)
            held.append(fall.card)
            alike = self.is_small if self.is_small(fall.card) else run.__contains__
            choices *= sum(map(alike, held))
        return Fraction(1, choices)

"""A question as the play goes on, in real cards: who is next, and what `--played` would say."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tactics.cards import NO_CARD, RUFF, TEN, WEST, Card, Cards, Holding
from tactics.position import UNLIMITED, Position
from tutor.model.layouts import Held, Layouts
from tutor.model.played import (
    DEFENDERS,
    HANDS,
    Compass,
    Fall,
    Played,
    falls,
    gone,
    seat_after,
    tricks_won,
)
from tutor.model.question import Conditions
from tutor.model.trick import Stop, Trick, after_trick, first_position, leaders, stop_after


class PlaySoFar(NamedTuple):
    """The entries, ruffs and stoppers that are `known` are those that are left."""

    holding: Holding
    known: Conditions
    stopped: Stop | None = None

    @property
    def position(self) -> Position:
        return first_position(self.holding, self.known)

    @property
    def won(self) -> int:
        return tricks_won(self.known.played)

    @property
    def trick(self) -> Played | None:
        """The one that is under way."""
        played = self.known.played
        return played[-1] if played and played[-1].is_under_way else None

    @property
    def seats(self) -> str:
        """Who may play the next card. A defender may lead whenever declarer could."""
        if trick := self.trick:
            return seat_after(trick.seat, len(trick.cards))
        hands = () if self.stopped else leaders(self.position)
        return "".join(HANDS[hand] for hand in hands) + DEFENDERS * bool(hands)

    @property
    def is_declarers(self) -> bool:
        return self.seats.startswith((*HANDS,))

    def held(self, seat: Compass) -> Cards:
        """What one of declarer's hands has left, or else the defenders between them."""
        dealt = self.holding.hands[HANDS.index(seat)] if seat in HANDS else self.holding.missing
        spent = gone(self.known.played)
        return tuple(card for card in dealt if card not in spent)

    def legal(self, seat: Compass) -> Cards:
        if seat not in self.seats:
            return ()
        if seat in HANDS:
            return self.position.playable(HANDS.index(seat))
        is_out = any(fall.shows_out for fall in falls(self.known.played, seat))
        partners = self.known.east if seat == "W" else self.known.west
        cards = [card for card in self.held(seat) if not is_out and card not in partners]
        cards += [NO_CARD, RUFF] * bool(self.trick)
        after = {card: replace(self.after(seat, card).known, danger=None) for card in cards}
        return tuple(card for card in cards if Layouts(self.holding, after[card]).all)

    def after(self, seat: Compass, card: Card) -> "PlaySoFar":
        known, before, trick = self.known, self.position, self.trick or Played(seat, ())
        earlier = known.played[:-1] if trick.cards else known.played
        played = (*earlier, trick._replace(cards=(*trick.cards, card)))
        known = replace(_spending(known, before, seat, card, 1), played=played, lead=None)
        if played[-1].is_under_way:
            return PlaySoFar(self.holding, known)
        whole = Trick._make(card if each is None else each for each in before.under_way or ())
        stop = stop_after(before, whole)
        lose = known.lose if stop else after_trick(before, whole).lose
        return PlaySoFar(self.holding, replace(known, lose=lose), stop)

    def taken_back(self) -> "tuple[PlaySoFar, Fall]":
        """Before the last card, had today's limits held then, with what has been spent since."""
        *earlier, last = self.known.played
        fall, rest = last.falls[-1], last._replace(cards=last.cards[:-1])
        known = replace(self.known, played=(*earlier, *[rest] * bool(rest.cards)), lead=None)
        if last.winner and last.winner in DEFENDERS:
            danger = None if known.danger == DEFENDERS.index(last.winner) else known.danger
            known = replace(known, lose=known.lose if known.lose is None else known.lose + 1)
            known = replace(known, danger=danger)
        if last.thrown:
            return PlaySoFar(self.holding, known), fall
        is_first = all(each.thrown for each in known.played)
        if is_first and fall.seat in HANDS and known.entries != UNLIMITED:
            known = replace(known, lead=HANDS.index(fall.seat))
        position = first_position(self.holding, known)
        return PlaySoFar(self.holding, _spending(known, position, fall.seat, fall.card, -1)), fall

    def deal(self, runs: Sequence[Cards], held: Held) -> Cards:
        """West's real cards as dealt, if the defenders have so many of these runs left."""
        west, out = [*gone(self.known.played, "W")], self.held("W")
        for run in runs:
            west += [card for card in run[::-1] if card in out][: held[WEST].count(run[0])]
        return tuple(sorted(west, reverse=True))

    def carried_on(
        self, runs: Sequence[Cards], history: Sequence[int], west: Cards | None = None
    ) -> "PlaySoFar":
        """After the fields of some `Trick`s, from this one on, which name only a card's run.

        `west` is his holding, if it is known.
        """
        play, size = self, len(Trick._fields)
        for start in range(0, len(history), size):
            hand, *cards = history[start : start + size]
            down = [fall.seat for fall in play.trick.falls] if play.trick else []
            for turn, card in enumerate(cards):
                if (seat := seat_after(HANDS[hand], turn)) not in down:
                    play = play.after(seat, play._real(seat, card, runs, west))
        return play

    def _real(self, seat: Compass, card: Card, runs: Sequence[Cards], west: Cards | None) -> Card:
        if seat in HANDS or card == NO_CARD:
            return card
        run, out = next(run for run in runs if card in run), self.held(seat)
        his = [c for c in run if c in out and (west is None or (c in west) == (seat == "W"))]
        # Small cards go from the bottom. Of equal honours, the two defenders choose unalike.
        return his[0] if seat == "E" and his[-1] >= TEN else his[-1]


def _spending(
    known: Conditions, before: Position, seat: Compass, card: Card, times: int
) -> Conditions:
    """With the entry or the ruff that a card takes."""
    if seat not in HANDS:
        return known
    hand, entries, ruffs = HANDS.index(seat), [*known.entries], [*known.ruffs]
    ruffs[hand] -= times * (card == RUFF)
    if hand not in before.on_lead and (count := entries[hand]) is not None:
        entries[hand] = count - times
    return replace(known, entries=(entries[0], entries[1]), ruffs=(ruffs[0], ruffs[1]))

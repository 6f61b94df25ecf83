"""What the card table shows of a suit, whether the drill is written out or played live."""

from collections.abc import Iterator, Sequence
from typing import Final

from tactics.cards import NO_CARD, Hand
from tactics.position import UNLIMITED, Position
from tutor.coach import (
    Defenders,
    LastTricks,
    PlaySoFar,
    Turn,
    Verdict,
    missed_words,
    remark,
    why_stopped,
)
from tutor.explain import seat_name
from tutor.model.played import HANDS, falls
from tutor.model.question import Seats
from tutor.model.text.prose import counted
from tutor.model.trick import leaders
from tutor.pages.card_faces import card_text, card_texts, spread
from tutor.pages.drills import CardChoice, Continuation, Drill, TableEvent, seated
from tutor.pages.figures.trick_rows import result_of

SEATS: Final = "NSWE"  # as a drill numbers them


class SuitTable:
    """The play is laid out as it stands at `start`, with declarer's unplayed cards face up."""

    def __init__(self, start: Turn) -> None:
        self._start, self._seats = start.play, start.coach.seats
        north, south = map(start.play.held, HANDS)
        self.drill = Drill(seated(self._seats, north=north, south=south, west=None, east=None))

    def events(self, play: PlaySoFar, since: PlaySoFar | None = None) -> tuple[TableEvent, ...]:
        """From the first trick, or `since` some point. Cards before the start are in no hand."""
        told = len([*falls(since.known.played)]) if since else 0
        return tuple(event for count, event in self._events(play) if count > told)

    def _events(self, play: PlaySoFar) -> Iterator[tuple[int, TableEvent]]:
        hands, count = {seat: [*self._start.held(seat)] for seat in HANDS}, 0
        for played in play.known.played:
            for seat, card, _ in played.falls:
                count += 1
                if card in (held := hands.get(seat, [])):
                    yield count, ("play", SEATS.index(seat), held.index(card))
                    held.remove(card)
                elif not played.thrown:
                    yield count, ("show", SEATS.index(seat), card_text(card))
            if played.winner:
                yield count, ("trick", result_of(played))

    def choice(self, verdict: Verdict, right: bool) -> CardChoice:
        held, seat = verdict.turn.play.held(verdict.seat), SEATS.index(verdict.seat)
        if not held:
            return CardChoice(seat, (), right, (), face=card_text(verdict.card))
        return CardChoice(seat, tuple(map(held.index, verdict.cards)), right, ())

    def prompt(self, play: PlaySoFar) -> str:
        position, seats = play.position, self._seats
        if not play.trick:
            return lead_prompt(position, leaders(position), seats)
        ruff = ruff_prompt(position, HANDS.index(play.seats), seats)
        return ruff or f"Play from {seat_name(play.seats, seats)}."

    def ending(self, turn: Turn, defenders: Defenders) -> Continuation | None:
        """After a right card, if declarer has nothing more to decide."""
        if defenders.is_given_up(turn):
            text = "A best line may play that card: it gives up here, to gain on other layouts."
            return Continuation((), self.drill.ending(text))
        if not defenders.is_settled(turn):
            return None
        end = defenders.ending(turn)
        stop, lie, made = self._outcome(turn, end, defenders)
        if defenders.west is not None:
            return self._shown(turn, end, stop, lie, made)
        lead_in = "The rest plays itself. " * (end.play != turn.play)
        return self._shown(turn, end, stop, f"{lead_in}{made}", lie)

    def mistake(self, wrong: Verdict, defenders: Defenders) -> Continuation:
        end = defenders.refutation(wrong)
        return self._shown(
            wrong.after, end, remark(wrong), *self._outcome(wrong.after, end, defenders)
        )

    def _outcome(self, turn: Turn, end: LastTricks, defenders: Defenders) -> tuple[str, str, str]:
        """The layout's chance is left out: beside a cost it would read as a second price."""
        seats, target, won = self._seats, turn.coach.goal.tricks, end.play.won
        kind = "This layout is an example" if defenders.west is None else "This is the real layout"
        lie = f"{kind}: {seats.west} has {spread(end.west)} and {seats.east} {spread(end.east)}."
        if end.missed:
            made = missed_words(end.missed, end.fatal)
        elif defenders.west is None:
            made = f"You make {counted(won, 'trick')}."
        elif target and won < target:
            made = f"On these cards you do not make {counted(target, 'trick')}."
        else:
            made = f"On these cards you make {counted(won, 'trick')}."
        return why_stopped(end.play, seats), lie, made

    def _shown(self, turn: Turn, end: LastTricks, *told: str) -> Continuation:
        """The rest of the play, and then all four hands face up."""
        hands = map(card_texts, (*end.play.holding.hands, end.west, end.east))
        events = *self.events(end.play, turn.play), *(("hold", *each) for each in enumerate(hands))
        return Continuation(events, self.drill.ending(*told))


def past_discards(turn: Turn) -> Turn:
    """A hand of declarer's that can neither follow nor ruff has no card to tap."""
    play = turn.play
    if play.trick and play.is_declarers and play.legal(play.seats) == (NO_CARD,):
        return turn.after(play.seats, NO_CARD)
    return turn


def ruff_prompt(position: Position, hand: Hand, seats: Seats) -> str:
    """Empty if the hand can follow suit."""
    left = f"{seat_name(HANDS[hand], seats)} has {counted(position.ruffs[hand], 'ruff')} left."
    return f"{left} Ruff or discard?" * (not position.hands[hand])


def lead_prompt(position: Position, hands: Sequence[Hand], seats: Seats) -> str:
    names = [seat_name(seat, seats) for seat in HANDS]
    if position.entries == UNLIMITED:
        return f"Lead from {'either hand' if len(hands) > 1 else names[hands[0]]}."
    ways = [
        f"from {names[hand]}" + _toll(position.entries[hand]) * (hand not in position.on_lead)
        for hand in hands
    ]
    return f"Lead {' or '.join(ways)}."


def _toll(entries: int | None) -> str:
    if entries is None:
        return ""
    return " (using its last entry)" if entries == 1 else f" (using one of {entries} entries)"

"""The user plays declarer's cards in several suits, and the coach judges each one and defends."""

from collections.abc import Iterator, Sequence
from typing import Final

from tactics.cards import NO_CARD, RUFF, Card, Cards
from tutor.app.events import Message
from tutor.app.play.cards import SeatCard
from tutor.coach import (
    EXIT,
    JointCard,
    JointDefenders,
    JointPlay,
    JointTurn,
    JointVerdict,
    is_settled,
    joint_remark,
    missed_words,
)
from tutor.endgames.cards import SYMBOLS
from tutor.explain import seat_name
from tutor.model.played import DEFENDERS, HANDS
from tutor.model.several.layouts import JointSet
from tutor.model.several.question import SUITS
from tutor.model.text.prose import counted
from tutor.pages.card_faces import card_text, spread
from tutor.pages.drills import CardChoice, Continuation, Drill, Seat, Stock, TableEvent
from tutor.pages.figures.trick_rows import result_of
from tutor.pages.suit_table import SEATS, lead_prompt, ruff_prompt

_PLACES: Final = ("north", "south", "west", "east")  # by SEATS


def several_suits(start: JointTurn, deal: str, cards: Sequence[SeatCard]) -> Message:
    """As `two_hands`. The first trick is played even if top cards are enough."""
    table, defenders = _JointTable(start.play), JointDefenders(deal)
    turn, verdict = defenders.defended(start), None

    def is_over() -> bool:
        if verdict and (not verdict.is_right or is_settled(turn.play)):
            return True
        return not (turn.play.seats and turn.hopes)

    for typed in cards:
        if is_over():
            break
        legal = (card for equals in turn.choices for card in equals)
        if not (played := next((each for each in legal if table.spelt(each) == typed), None)):
            raise typed.refused()
        verdict = turn.verdict(played)
        turn = defenders.defended(verdict.after) if verdict.is_right else verdict.after
    drill = Drill(table.seats, Stock(table.tally(turn.play), ()))
    events = table.events(turn.play)
    if not is_over():
        hint = turn.hint
        choices = [table.choice(turn.play, each, hint.played) for each in turn.choices]
        node = drill.turn(table.prompt(turn.play), choices)
    elif verdict and not verdict.is_right:
        lies, is_fatal = verdict.refutation
        layout, shown = table.layout(turn.play, defenders.likely(lies))
        missed = missed_words(start.coach.question.tricks, is_fatal)
        events, node = events + shown, drill.ending(joint_remark(verdict), layout, missed)
    else:
        layout, shown = table.layout(turn.play, defenders.likely(turn.hopes or turn.play.spot.lies))
        events, node = events + shown, drill.ending(_outcome(turn), layout)
    return {
        "drill": drill.message(Continuation(events, node)),
        "last": verdict and table.verdict(verdict),
        "news": len(table.events(verdict.after.play)) if verdict else 0,
    }


def _outcome(turn: JointTurn) -> str:
    tricks = counted(turn.coach.question.tricks, "trick")
    if turn.play.spot.tableau == "made":
        return f"You make {tricks}."
    if turn.hopes:
        return f"The rest plays itself: cash your winners. You make {tricks}."
    return f"No line was found that makes {tricks} from here."


class _JointTable:
    """What the card table shows. A card's face has its suit, as in `♥Q`."""

    def __init__(self, start: JointPlay) -> None:
        self._start, self._question = start, start.layouts.question
        self._names = [suit.name for suit in self._question.suits]
        self._order = sorted(range(len(self._names)), key=lambda at: SUITS.index(self._names[at]))
        self.seats = [
            Seat(self._name(seat), place, self._held(start, seat) if seat in HANDS else None)
            for seat, place in zip(SEATS, _PLACES, strict=True)
        ]

    def _name(self, seat: str) -> str:
        return seat_name(seat, self._question.seats)

    def _face(self, at: int, card: Card) -> str:
        return SYMBOLS[self._names[at]] * (card not in (NO_CARD, RUFF)) + card_text(card)

    def _faces(self, suits: Sequence[Cards]) -> tuple[str, ...]:
        return tuple(self._face(at, card) for at in self._order for card in suits[at])

    def _dealt(self, seat: str) -> list[Cards]:
        return [suit.holding.hands[HANDS.index(seat)] for suit in self._question.suits]

    def _held(self, play: JointPlay, seat: str) -> tuple[str, ...]:
        return self._faces([play.unplayed(*each) for each in enumerate(self._dealt(seat))])

    def spelt(self, played: JointCard) -> SeatCard:
        seat, at, card = played
        return SeatCard(seat, card, self._names[at] * (card not in (NO_CARD, RUFF)))

    def events(self, play: JointPlay) -> tuple[TableEvent, ...]:
        return tuple(self._events(play))

    def _events(self, play: JointPlay) -> Iterator[TableEvent]:
        hands = {seat: [*self._held(self._start, seat)] for seat in HANDS}
        for at, played in play.tricks:
            if at == EXIT:
                told = f"{self._name(played.seat)} exits in another suit, and you are in."
                yield "say", SEATS.index(played.seat), told
            for seat, card, _ in () if played.thrown else played.falls:
                face, held = self._face(at, card), hands.get(seat, [])
                if face in held:
                    yield "play", SEATS.index(seat), held.index(face)
                    held.remove(face)
                else:
                    yield "show", SEATS.index(seat), face
            if played.winner:
                yield "trick", result_of(played)

    def tally(self, play: JointPlay) -> str:
        tableau = play.spot.tableau
        lose = None if isinstance(tableau, str) else tableau.footing.lose
        spare = "" if lose is None else f", with {lose or 'none'} to spare"
        won, lost = play.taken_by(HANDS), play.taken_by(DEFENDERS)
        return f"Won {won} of {self._question.tricks}. Lost {lost}{spare}."

    def choice(self, play: JointPlay, equals: Sequence[JointCard], hint: JointCard) -> CardChoice:
        """The last of its slots is the one that a hint marks."""
        seat, held = SEATS.index(equals[0].seat), self._held(play, equals[0].seat)
        faces = [self._face(at, card) for _, at, card in sorted(equals, key=hint.__eq__)]
        if faces[0] not in held:
            return CardChoice(seat, (), hint in equals, (), face=faces[0])
        return CardChoice(seat, tuple(map(held.index, faces)), hint in equals, ())

    def prompt(self, play: JointPlay) -> str:
        seats = self._question.seats
        if not play.trick:
            return lead_prompt(play.tableau.suit(0), [*map(HANDS.index, play.seats)], seats)
        position, hand = play.tableau.suits[play.trick[0]], HANDS.index(play.seats)
        return ruff_prompt(position, hand, seats) or f"Play from {self._name(play.seats)}."

    def verdict(self, verdict: JointVerdict) -> Message:
        turn, is_right = verdict.turn, verdict.is_right
        better = [] if is_right else [turn.hint.played]
        return {
            "card": self._face(*verdict.played[1:]),
            "isRight": is_right,
            "isUnproved": not verdict.is_proved,
            "better": [{"seat": SEATS.index(e.seat), "card": self._face(*e[1:])} for e in better],
            "wasForced": len(turn.choices) == len(verdict.equals) == 1,
            "mattered": len(turn.choices) > 1,
            "remark": joint_remark(verdict) * is_right,
        }

    def layout(self, play: JointPlay, lies: JointSet) -> tuple[str, tuple[TableEvent, ...]]:
        """One of these in words, and all four hands face up as they were dealt."""
        west, east = zip(*play.deal(lies), strict=True)
        hands = map(self._faces, (*map(self._dealt, HANDS), west, east))
        wests, easts = (
            ", ".join(f"{SYMBOLS[self._names[at]]}\xa0{spread(held[at])}" for at in self._order)
            for held in (west, east)
        )
        told = f"{self._name('W')} has {wests}; {self._name('E')} has {easts}"
        return f"This layout is an example: {told}.", (*(("hold", *e) for e in enumerate(hands)),)

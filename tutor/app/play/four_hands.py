"""The user plays all four hands. After each card the question is asked again, as `--played`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from tactics.cards import NO_CARD, RUFF, Card
from tutor.app.events import Listener, Message
from tutor.app.solved import SEATS, SeatCard, Solved, solved
from tutor.engine import Clock
from tutor.explain.conditions.so_far import inferences, seat_name
from tutor.model.figures import decimal, figure, percent
from tutor.model.layouts import Layouts
from tutor.model.moment import Equals, Moment
from tutor.model.played import (
    DEFENDERS,
    HANDS,
    Compass,
    Played,
    falls,
    gone,
    seat_after,
    tricks_won,
)
from tutor.model.prose import counted, listed
from tutor.model.question import Goal, Question
from tutor.model.trick import first_position, leaders
from tutor.pages.drills import CardChoice, Continuation, Drill, TableEvent
from tutor.pages.figures.trick_rows import result_of
from tutor.pages.real_cards import card_text
from tutor.pages.suit_drill import replayed


class PlaySoFar(NamedTuple):
    """Entries, ruffs and stoppers in the `question` are those that are left."""

    question: Question
    stopped: str = ""  # why no later trick counts

    @property
    def trick(self) -> Played | None:
        """The one that is under way."""
        played = self.question.conditions.played
        return played[-1] if played and played[-1].is_under_way else None

    @property
    def seats(self) -> str:
        """Who may play the next card. A defender may lead whenever declarer could."""
        if trick := self.trick:
            return seat_after(trick.seat, len(trick.cards))
        hands = leaders(first_position(self.question.holding, self.question.conditions))
        return "" if self.stopped or not hands else "".join(HANDS[h] for h in hands) + DEFENDERS

    def legal(self, seat: Compass) -> list[Card]:
        holding, known = self.question.holding, self.question.conditions
        if seat not in self.seats:
            return []
        if seat in HANDS:
            return [*first_position(holding, known).playable(HANDS.index(seat))]
        is_out = any(fall.shows_out for fall in falls(known.played, seat))
        left = [] if is_out else [c for c in holding.missing if c not in gone(known.played)]
        partners = known.east if seat == "W" else known.west
        cards = [card for card in left if card not in partners] + [NO_CARD, RUFF] * bool(self.trick)
        return [card for card in cards if self.after(SeatCard(seat, card))._is_possible]

    @property
    def _is_possible(self) -> bool:
        return bool(
            Layouts(self.question.holding, replace(self.question.conditions, danger=None)).all
        )

    def after(self, played: SeatCard) -> "PlaySoFar":
        known, (seat, card) = self.question.conditions, played
        entries, ruffs = list(known.entries), list(known.ruffs)
        if seat in HANDS:
            hand = HANDS.index(seat)
            ruffs[hand] -= card == RUFF
            crosses = hand not in first_position(self.question.holding, known).on_lead
            if crosses and (count := entries[hand]):
                entries[hand] = count - 1
        earlier = known.played[:-1] if self.trick else known.played
        trick = self.trick or Played(seat, ())
        trick = trick._replace(cards=(*trick.cards, card))
        known = replace(
            known,
            played=(*earlier, trick),
            entries=(entries[0], entries[1]),
            ruffs=(ruffs[0], ruffs[1]),
            lead=None,
        )
        stopped = ""
        if (winner := trick.winner) and winner in DEFENDERS:
            if known.danger == DEFENDERS.index(winner):
                name = seat_name(winner, self.question.seats)
                stopped = f"{name}, the danger hand, wins a trick, so play stops."
            elif known.lose == 0:
                stopped = "You could not afford to lose that round, so play stops."
            known = replace(known, lose=known.lose and known.lose - 1)
        return PlaySoFar(replace(self.question, conditions=known), stopped)


class Following:
    def __init__(self, question: Question, drill: Drill, listener: Listener) -> None:
        self._drill, self._listener = drill, listener
        self.now = PlaySoFar(question)
        self.last: Message | None = None  # the verdict on declarer's card, if it was the latest
        self.news = 0  # how many of the events need no telling
        self.odds = ""
        self.worths: list[Message] = []  # of declarer's cards, the best first

    def after(self, cards: Sequence[SeatCard]) -> Continuation:
        """All that has happened, up to the user's next turn or the ending."""
        events = [*replayed(self.now.question.conditions.played)]
        events += self._discard()
        for count, card in enumerate(cards, start=1):
            if card.card not in self.now.legal(card.seat):
                raise card.refused()
            if count == len(cards) and card.seat in HANDS:
                self.last = self._verdict(card)
            events += self._play(card)
            self.news = len(events)
            events += self._discard()
        return Continuation(tuple(events), self._turn() if self.now.seats else self._ending())

    @property
    def defenders(self) -> list[Message]:
        """The cards that either defender might play now."""
        return [SeatCard(seat, card).shown for seat in "WE" for card in self.now.legal(seat)]

    def _play(self, played: SeatCard) -> Iterator[TableEvent]:
        seat, card = played
        held = self._held(seat)
        self.now = self.now.after(played)
        if card in held:
            yield "play", SEATS.index(seat), held.index(card)
        else:
            yield "show", SEATS.index(seat), card_text(card)
        if not self.now.trick:
            yield "trick", result_of(self.now.question.conditions.played[-1])

    def _held(self, seat: Compass) -> list[Card]:
        question = self.now.question
        dealt = question.holding.hands[HANDS.index(seat)] if seat in HANDS else ()
        return [card for card in dealt if card not in gone(question.conditions.played)]

    def _discard(self) -> Iterator[TableEvent]:
        """A hand of declarer's that can neither follow nor ruff has no card to tap."""
        seat = self.now.seats
        if self.now.trick and seat in HANDS and self.now.legal(seat) == [NO_CARD]:
            yield from self._play(SeatCard(seat, NO_CARD))

    def _solved(self) -> Solved:
        """For the goal while it is open, and then for the most tricks."""
        question = self.now.question
        asked = solved(question, self._listener)
        target = question.goals[0].tricks
        if target and (self._won >= target or asked.answer.is_hopeless):
            return solved(replace(question, goal=Goal("average")), self._listener)
        return asked

    @property
    def _won(self) -> int:
        return tricks_won(self.now.question.conditions.played)

    def _valued(self) -> list[tuple[Equals, Fraction]]:
        """What each of declarer's choices is worth, the best first."""
        standard = self._solved().standard
        moment = Moment.start(standard.layouts)
        while moment.is_forced:
            moment = next(moment.tries() if moment.is_declarers else iter(moment.replies.values()))
        best = (standard.judge.aim.needed(standard.line.results),)
        valued = [
            (
                each,
                standard.judge.worth(moment.play(each.hand, each.cards[-1]), best, Clock()).value,
            )
            for each in moment.choices()
        ]
        return sorted(valued, key=lambda each: -each[1])

    def _verdict(self, played: SeatCard) -> Message:
        valued, standard = self._valued(), self._solved().standard
        worths = {
            SeatCard(HANDS[hand], card): value for (hand, cards), value in valued for card in cards
        }
        right = [card for card, value in worths.items() if value >= standard.judge.best]
        return {
            "card": card_text(played.card),
            "isRight": played in right,
            "better": [card.shown for card in right],
            "wasForced": len(worths) == 1,
            "mattered": len(right) < len(worths),
            "remark": "" if played in right else standard.cost(worths[played]),
        }

    def _turn(self) -> int:
        self.odds = self._odds()
        seats, names = self.now.seats, self.now.question.seats
        choices = []
        if seats[0] in HANDS:
            best = self._solved().standard.judge.best
            for (hand, cards), value in self._valued():
                held = self._held(HANDS[hand])
                slots = tuple(map(held.index, cards)) if held else ()
                face = "" if held else card_text(cards[0])
                choices.append(CardChoice(hand, slots, value >= best, (), face=face))
                shown = [SeatCard(HANDS[hand], card).shown for card in cards]
                self.worths.append(
                    {"cards": shown, "figure": self._figure(value), "isBest": value >= best}
                )
        name = seat_name(seats[0], names)
        if not self.now.trick:
            prompt = "Which card is led?"
        else:
            prompt = f"Play from {name}." if choices else f"What does {name} play?"
        return self._drill.turn(prompt, choices)

    def _figure(self, value: Fraction) -> str:
        now = self._solved()
        if now.scored:
            return f"loses a net {now.scored.worth(-value)}" if value else "no loss"
        return figure(value, now.answer.target)

    def _odds(self) -> str:
        now, target = self._solved(), self.now.question.goals[0].tricks
        value = now.answer.proof.value
        if now.scored:
            shares = now.scored.distribution.items()
            takes = [f"{counted(tricks, 'trick')} ({percent(share)})" for tricks, share in shares]
            odds = f"Best play takes {listed(takes, 'or')}."
        elif now.answer.target:
            odds = f"The chance of {counted(now.answer.target, 'trick')} is {percent(value)}."
        else:
            odds = f"Best play averages {decimal(value)} tricks in all."
            if target:
                fate = "You have made" if self._won >= target else "No line now makes"
                odds = f"{fate} {counted(target, 'trick')}. {odds}"
        return " ".join([odds, *inferences(now.teacher.solver.layouts, now.question.seats)])

    def _ending(self) -> int:
        is_stranded = not self.now.stopped and any(map(self._held, HANDS))
        stranded = "There is no entry to the cards that are left." * is_stranded
        made = f"You make {counted(self._won, 'trick')}."
        return self._drill.ending(self.now.stopped, stranded, made)

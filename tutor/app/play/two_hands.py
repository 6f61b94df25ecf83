"""The user plays declarer's cards, and the tutor judges each one and defends."""

from collections.abc import Sequence
from random import Random
from typing import Final

from tactics.cards import NO_CARD, Cards
from tutor.app.events import Message
from tutor.app.solved import SeatCard, Solved
from tutor.engine import Clock
from tutor.model.layouts import Results
from tutor.model.moment import Equals, Moment
from tutor.model.played import HANDS
from tutor.model.prose import counted
from tutor.pages.drills import CardChoice, Continuation, Drill
from tutor.pages.real_cards import card_text
from tutor.pages.suit_drill import Coach, replayed

_USUAL: Final = 4  # how much more often a defender plays the obvious card than a deceptive one


class Declaring(Coach):
    """One attempt. The same `deal` and the same cards always meet the same defence.

    With no `west`, the defenders hold whatever a best line can still cope with, so that the user
    meets every decision. The layout is then an example, and is chosen only at the end.
    """

    def __init__(self, solved: Solved, drill: Drill, deal: str, west: Cards | None) -> None:
        standard = solved.standard
        super().__init__(standard, solved.teacher.vocabulary, drill, west)
        self._deal = deal
        self._real = None if west is None else self._layouts.with_west(self._unplayed(west))
        self._moment = Moment.start(standard.layouts)
        self._best: tuple[Results, ...] = (standard.judge.aim.needed(standard.line.results),)
        self._seen = [*replayed(standard.layouts.conditions.played)]
        self._ending: Continuation | None = None
        self.last: Message | None = None  # the verdict on the user's latest card
        self.news = 0  # how many of the events came before that card's sequel

    def after(self, cards: Sequence[SeatCard]) -> Continuation:
        """All that has happened, up to the user's next turn or the ending."""
        self._go_on()
        for card in cards:
            self._play(card)
        if self._ending:
            return Continuation((*self._seen, *self._ending.events), self._ending.node)
        choices = [self._offered(each) for each in self._moment.choices()]
        node = self._drill.turn(self.prompt(self._moment), choices)
        return Continuation(tuple(self._seen), node)

    def _unplayed(self, cards: Cards) -> Cards:
        return tuple(card for card in cards if any(card in run for run in self._layouts.runs))

    def _offered(self, equals: Equals) -> CardChoice:
        """It is marked right if it is known to be. Any other is judged when it is played."""
        held = self._moment.position.hands[equals.hand]
        slots = tuple(map(held.index, equals.cards)) if held else ()
        face = "" if held else card_text(equals.cards[0])
        return CardChoice(equals.hand, slots, self._keeps_a_line(equals), (), face=face)

    def _keeps_a_line(self, equals: Equals) -> bool:
        after = self._moment.play(equals.hand, equals.cards[-1])
        return any(self._judge.can_take(after, line) for line in self._best)

    def _is_right(self, equals: Equals) -> bool:
        after = self._moment.play(equals.hand, equals.cards[-1])
        return self._judge.worth(after, self._best, Clock()).value >= self._judge.best

    def _play(self, played: SeatCard) -> None:
        before = self._moment
        choices = [] if self._ending else before.choices()
        legal = [SeatCard(HANDS[hand], card) for hand, cards in choices for card in cards]
        if played not in legal:
            raise played.refused()
        after = before.play(HANDS.index(played.seat), played.card)
        worth = self._judge.worth(after, self._best, Clock())
        is_right = worth.value >= self._judge.best
        # Only a mistake is worth the searches that find every right card.
        right = [*filter(self._keeps_a_line if is_right else self._is_right, choices)]
        self.last = {
            "card": card_text(played.card),
            "isRight": is_right,
            "better": [SeatCard(HANDS[hand], c).shown for hand, cards in right for c in cards],
            "wasForced": len(legal) == 1,
            "mattered": len(right) < len(choices),
        }
        self._advance(after)
        self.news = len(self._seen)
        if is_right:
            self._best = worth.lines
            self._go_on()
        elif self._real:
            self._ending = self._played_out(worth.lines[0], self._standard.cost(worth.value))
        else:
            self._ending = self.mistake(after, self._best[0], worth)

    def _advance(self, after: Moment) -> None:
        self._seen += self.events(self._moment, after)
        self._moment = after

    def _go_on(self) -> None:
        """Play every card that is not the user's to choose."""
        while not self._ending:
            moment = self._moment
            self._best = tuple(sorted(self._best, key=lambda line: not self.hopes(moment, line)))
            wanted = self._best[0]
            if not self._real and not self.hopes(moment, wanted):
                text = "A best line may play that card: it gives up here, to gain on other layouts."
                self._ending = Continuation((), self._drill.ending(text))
            elif not moment.is_declarers:
                self._advance(self._reply(wanted))
            elif self.is_settled(moment, wanted):
                self._ending = (
                    self._played_out(wanted) if self._real else self.success(moment, wanted, ())
                )
            elif moment.is_forced or [each.cards for each in moment.choices()] == [(NO_CARD,)]:
                self._advance(next(moment.tries()))
            else:
                return

    def _reply(self, wanted: Results) -> Moment:
        moment = self._moment
        if self._real:
            replies = [after for after in moment.replies.values() if self._real in after.held]
            return min(replies, key=lambda after: self._real not in after.usual)
        replies = [after for _, after in self.instructive(moment, wanted)]
        weights = [
            sum(
                gain * (_USUAL if layout in after.usual else 1)
                for layout, gain in self.hopes(after, wanted).items()
            )
            for after in replies
        ]
        return Random(f"{self._deal} {moment.history}").choices(replies, weights)[0]

    def _played_out(self, wanted: Results, cost: str = "") -> Continuation:
        """The end on the real layout, which may be kind to a wrong card or cruel to a right one."""
        assert self._real
        rest, end = self._rest(self._moment, self._real, wanted)
        made = f"On these cards you make {counted(end.won, 'trick')}."
        if (target := self._judge.aim.target) and end.won < target:
            made = f"On these cards you do not make {counted(target, 'trick')}."
        told = cost, self._stop(end), self._lie(end, self._real), made
        return Continuation(rest, self._drill.ending(*told))

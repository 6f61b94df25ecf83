"""An ending under the real rules. The defenders must discard, so squeezes and throw-ins count."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Final

from tactics.cards import Defender
from tutor.engine.hand.game import FourSuits, HandGame, HandState
from tutor.engine.hand.layouts import HandLies, weight
from tutor.engine.hand.suits import FirstCard, Sequel
from tutor.engine.search.clock import Clock
from tutor.model.hand.plan import MADE, OUT, HeldCard, Level, Ply, Rejoinder, Strategy, Wait, shed
from tutor.model.hand.question import DEFENDING, first_hand

Ended = tuple[HandLies, Any]  # the layouts won, and the part of a plan that wins them
LOST: Final = 0, None


class _RealPlay(ABC):
    """The tricks of an ending. How declarer chooses is left open."""

    wary: bool
    owed: HandLies = 0  # a play that loses one of these counts as losing all

    def __init__(self, game: HandGame, clock: Clock) -> None:
        self.game, self.clock = game, clock

    @abstractmethod
    def solve(self, state: HandState, lies: HandLies) -> Ended: ...

    @abstractmethod
    def choose(self, play: Callable[..., Ended], options: Sequence[Any], lies: HandLies) -> Ended:
        """Each option is the rest of the arguments of `play`, which is `_first` or `_second`."""

    def trick(self, state: HandState, lies: HandLies) -> Ended:
        suits, leader, _, _ = state
        self.clock.check()
        if leader < DEFENDING:
            leads = [first for suit in suits for first in suit.leads(leader, self.wary)]
            leads.sort(key=lambda first: not first.cases[0][2][0].outcomes[0].is_won)
            return self.turn(state, leads, lies)
        turns = {}
        for at in self.game.threats:
            for level, splits, choices in suits[at].attacks(leader - DEFENDING, self.wary):
                if led := lies & self.game.spreads[at][splits]:
                    won, turn = self.turn(state, choices, led)
                    if (led ^ won) & self.owed or not (lies := lies ^ led ^ won):
                        return LOST
                    if won:
                        turns[at, level] = turn
        return lies, Wait(turns)

    def turn(
        self, state: HandState, choices: Sequence[FirstCard], lies: HandLies, seen: bool = False
    ) -> Ended:
        """If the card between declarer's two has been `seen`, it is gone already."""
        suits, hand = state[0], first_hand(state[1])
        options = [
            (state, others, first, card, seen)
            for first in choices
            for card, others in self.game.plays(suits, hand, first.suit, first.card, every=True)
        ]
        return self.choose(_RealPlay._first, options, lies)

    def _first(
        self,
        lies: HandLies,
        state: HandState,
        suits: FourSuits,
        first: FirstCard,
        card: HeldCard,
        seen: bool,
    ) -> Ended:
        at, hand, replies = first.suit, first_hand(state[1]), {}
        for level, splits, seconds in first.cases:
            if not (case := lies & self.game.spreads[at][splits]):
                continue
            cards = self._discards(suits, hand, case) if level == OUT and not seen else None
            for key, thrown, here in cards or ((level, suits, case),):
                if here := here & lies:
                    options = [
                        (state, others, at, outcomes, reply)
                        for second, outcomes in seconds
                        for reply, others in self.game.plays(
                            thrown, 1 - hand, at, second, every=True
                        )
                    ]
                    won, reply = self.choose(_RealPlay._second, options, here)
                    if (here ^ won) & self.owed or not (lies := lies ^ here ^ won):
                        return LOST
                    if won:
                        replies[key] = reply
        return lies, Ply(card, replies)

    def _second(
        self,
        lies: HandLies,
        state: HandState,
        suits: FourSuits,
        at: int,
        outcomes: Sequence[Sequel],
        card: HeldCard,
    ) -> Ended:
        (_, leader, need, spare), after = state, {}
        for (level, winner), splits, then, is_won, throwers in outcomes:
            if throwers or not (case := lies & self.game.spreads[at][splits]):
                continue
            is_void = level == OUT and leader < DEFENDING and need > is_won and spare + is_won
            cards = self._discards(suits, 1 - leader, case) if is_void else None
            for key, thrown, here in cards or ((level, suits, case),):
                if here := here & lies:
                    left = *thrown[:at], then, *thrown[at + 1 :]
                    won, plan = self.solve((left, winner, need - is_won, spare - 1 + is_won), here)
                    if (here ^ won) & self.owed or not (lies := lies ^ here ^ won):
                        return LOST
                    if won:
                        after[key, winner] = plan
        return lies, Rejoinder(card, after)

    def _discards(
        self, suits: FourSuits, defender: Defender, lies: HandLies
    ) -> Iterator[tuple[Level, FourSuits, HandLies]]:
        for at, suit in enumerate(suits):
            for level, splits, then in suit.discards(defender, self.wary):
                if here := lies & self.game.spreads[at][splits]:
                    yield shed(at, level), (*suits[:at], then, *suits[at + 1 :]), here


class _Sighted(_RealPlay):
    """Declarer sees the cards, and the defenders try no tricks. No play can win more."""

    wary = False

    def __init__(self, game: HandGame, clock: Clock) -> None:
        super().__init__(game, clock)
        self._known: dict[HandState, list[HandLies]] = {}  # won, and settled either way

    def solve(self, state: HandState, lies: HandLies) -> Ended:
        suits, leader, need, spare = state
        if need <= 0 or spare < 0:
            return lies * (need <= 0), None
        known = self._known.setdefault(state, [0, 0])
        if new := lies ^ (lies & known[1]):
            known[1] |= new
            if leader >= DEFENDING:
                new &= ~self.game.cashable(suits, leader - DEFENDING, spare + 1)
            else:
                while new and (cashed := self.game.cashier.gamble(suits, leader, new, need, 0)[0]):
                    known[0] |= cashed
                    new ^= cashed
            if new:
                known[0] |= self.trick(state, new)[0]
        return lies & known[0], None

    def choose(self, play: Callable[..., Ended], options: Sequence[Any], lies: HandLies) -> Ended:
        open_ = lies
        for option in options:
            if not (open_ := open_ ^ play(self, open_, *option)[0]):
                break
        return lies ^ open_, None


class EndPlayer(_RealPlay):
    """Of the plays that win every layout that is `owed`, one that wins many others."""

    wary = True

    def __init__(self, game: HandGame, clock: Clock, owed: HandLies) -> None:
        super().__init__(game, clock)
        self.owed, self._sighted = owed, _Sighted(game, clock)
        self._found: dict[HandState, list[tuple[HandLies, HandLies, Strategy | None]]] = {}

    def best(self, lies: HandLies, seen: bool) -> tuple[HandLies, Strategy | None]:
        game = self.game
        if not game.is_under_way:
            return self.solve(game.start, lies)
        key, choices = game.under_way(True)
        won, turn = self.turn(game.start, choices, lies, seen)
        return won, Wait({key: turn}) if won and game.start[1] >= DEFENDING else turn

    def solve(self, state: HandState, lies: HandLies) -> Ended:
        suits, leader, need, _ = state
        if need <= 0:
            return lies, MADE
        owed, lies = lies & self.owed, self._sighted.solve(state, lies)[0]
        if not lies or owed & lies != owed:
            return LOST
        known = self._found.setdefault(state, [])
        for tried, won, plan in known:
            if won & lies == lies or tried == lies:
                return won & lies, plan
        if leader < DEFENDING and (plan := self.game.cashier.claim(suits, leader, lies, need)):
            won = lies
        else:
            won, plan = self.trick(state, lies)
        known.append((lies, won, plan))
        return won, plan

    def choose(self, play: Callable[..., Ended], options: Sequence[Any], lies: HandLies) -> Ended:
        if len(options) == 1:
            return play(self, lies, *options[0])
        best: Ended = LOST
        owed, later = lies & self.owed, []
        for option in options:
            if (hope := play(self._sighted, lies, *option)[0]) == lies:
                best = max(best, play(self, lies, *option), key=_weight)
                if best[0] == lies:
                    return best
            elif hope & owed == owed:
                later.append((hope, option))
        for hope, option in sorted(later, key=_weight, reverse=True):
            if weight(hope) > _weight(best):
                best = max(best, play(self, hope, *option), key=_weight)
        return best


def _weight(ended: Ended) -> int:
    return weight(ended[0])

"""The search for a plan, by trying each choice out.

At depth 0 declarer follows his habits. At depth n he tries each card at depth n - 1, and keeps the
one that wins on most layouts. Whatever the depth, the result is one plan, and the layouts on which
it beats every defence that was searched.
"""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from functools import partial
from typing import Final, Generic, NamedTuple, TypeVar

from tactics.cards import Hand
from tutor.engine.hand.game import Game, State, Suits
from tutor.engine.hand.layouts import SKETCHED, Lies, weight
from tutor.engine.hand.suits import First, Outcome
from tutor.engine.hand.temptations import Yielding
from tutor.engine.search.clock import Clock, heed_time
from tutor.model.hand.plan import MADE, OUT, Claim, Place, Plan, Reply, Turn, Wait
from tutor.model.hand.question import DEFENDING, first_hand

# A habit is dropped for a card that keeps so many times as many layouts alive.
LEADING: Final = 2
THIRD_HAND: Final = 1.25
FOLLOWING: Final = 1.05
EXIT: Final = OUT, OUT  # in a sketch, the lead that is given back
WIDTH: Final = 3  # cards that are tried again at a greater depth
Part = TypeVar("Part", Turn, Reply)


class Defence(Enum):
    DOGGED = "they lead their suit, or give the lead back"
    SOUND = "they lead any suit, but waste no card"
    EVERY = "all that the rules allow"


class Found(NamedTuple):
    lies: Lies
    depth: int
    won: Lies
    plan: Plan | None
    guide: Plan | None
    trifle: int


class Option(NamedTuple, Generic[Part]):
    card: Place
    hope: Callable[[], Lies]
    play: Callable[[int, int], tuple[Lies, Part | None]]  # a depth, and a weight to beat


class Effort:
    """Counts positions. Once it is spent, a search tries no more cards than it must."""

    def __init__(self, clock: Clock) -> None:
        self.clock, self.steps, self.limit = clock, 0, 0

    def allow(self, steps: int) -> None:
        self.limit = self.steps + steps

    @property
    def is_spent(self) -> bool:
        return self.steps >= self.limit or self.clock.is_up


class Search:
    """It mends the plans of an `earlier` search, if it has one, for the layouts that are `owed`."""

    def __init__(
        self,
        game: Game,
        defence: Defence,
        effort: Effort,
        earlier: "Search | None" = None,
        owed: Lies = -1,
        yielding: Yielding | None = None,
    ) -> None:
        self.game, self._defence, self._effort = game, defence, effort
        self._earlier, self._owed = earlier, owed
        self._yielding: Yielding | None = earlier._yielding if earlier else yielding
        self.wary = defence is Defence.EVERY
        self.trifle = 0  # a loss of no more weight is let be
        self._found: dict[State, list[Found]] = {}

    def solve(
        self, state: State, lies: Lies, depth: int, guide: Plan | None = None
    ) -> tuple[Lies, Plan | None]:
        """The `guide` is a plan for this position, whose cards are tried first."""
        suits, leader, need, _ = state
        if need <= 0:
            return lies, MADE
        if not (lies := self.game.hope(state, lies)):
            return 0, None
        known = self._found.setdefault(state, [])
        for found in known:
            if (won := found.won & lies) == lies or (
                found.depth >= depth
                and (not depth or found.trifle <= self.trifle)
                and found.lies & lies == lies
                and 2 * weight(lies) > weight(found.lies)
                and (found.depth or not guide or guide is found.guide)
            ):
                return won, found.plan
        self._effort.steps += 1
        heed_time()
        plan: Plan | None
        start = self._recalled(state, lies, guide)
        if leader >= DEFENDING:
            won, plan = self._wait(state, lies, depth, start)
        elif plan := self.game.cashier.claim(suits, leader, lies, need):
            won = lies
        else:
            lead = start if isinstance(start, Turn) else None
            won, plan = self.turn(state, self._leads(state, lies), lies, depth, lead)
            if isinstance(start, Claim):
                cashed = lies & ~self.game.cashier.fails[start], start
                won, plan = max(cashed, (won, plan), key=_weight)
        for found in known:
            if weight(found.won & lies) > weight(won):
                won, plan = found.won & lies, found.plan
        known.insert(
            0, Found(lies, 0 if self._effort.is_spent else depth, won, plan, guide, self.trifle)
        )
        return won, plan

    def _recalled(self, state: State, lies: Lies, guide: Plan | None) -> Plan | None:
        """The best plan that has been thought about here, for much the same layouts."""
        sketched, most = lies & SKETCHED, 0
        search: Search | None = self
        while search and not most and (search is self or not guide):
            for found in search._found.get(state, ()):
                is_alike = 2 * (found.lies & sketched).bit_count() > sketched.bit_count()
                if found.depth and is_alike and (won := (found.won & sketched).bit_count()) > most:
                    guide, most = found.plan, won
            search = search._earlier
        return guide

    def _leads(self, state: State, lies: Lies) -> list[First]:
        natural, every = self.game.leads(state, lies)
        if len(natural) > 1:
            hopes = (
                self.game.hope_first(state, state[0], h, first, lies) for _, h, first in natural
            )
            habit = natural[_habit(hopes, lies, LEADING)].first
            every.sort(key=lambda first: first is not habit)
        return every

    def _wait(
        self, state: State, lies: Lies, depth: int, guide: Plan | None
    ) -> tuple[Lies, Plan | None]:
        suits, leader, need, spare = state
        game, turns = self.game, {}
        guides = guide.turns if isinstance(guide, Wait) else {}
        for at in game.threats:
            for attack in suits[at].attacks(leader - DEFENDING, self.wary):
                if led := lies & game.spreads[at][attack.splits]:
                    key = at, attack.level
                    won, turn = self.turn(
                        state, game.meet(state, attack), led, depth, guides.get(key)
                    )
                    if not (lies := lies ^ led ^ won):
                        return 0, None
                    if turn:
                        turns[key] = turn
            if self._defence is Defence.DOGGED:
                home = max((1, 0), key=lambda who: sum(suit.entries[who] for suit in suits))
                exit_ = (suits, home, need, spare), lies, depth, guides.get(EXIT)
                lies, plan = self.solve(*exit_)
                return lies, Wait(turns | {EXIT: plan} if isinstance(plan, Turn) else turns)
        return lies, Wait(turns)

    def turn(
        self, state: State, choices: Sequence[First], lies: Lies, depth: int, guide: Turn | None
    ) -> tuple[Lies, Turn | None]:
        """Declarer's first card to a trick."""
        suits, leader, *_ = state
        hand = first_hand(leader)
        if self._yielding:
            choices = [*filter(None, map(partial(self._yielding, state), choices))] or choices
        options = [
            Option(
                card,
                partial(self.game.hope_first, state, others, hand, first, lies),
                partial(self._after_first, state, others, hand, first, card, lies, guide),
            )
            for first in choices
            for card, others in self.game.plays(suits, hand, first.suit, first.card)
        ]
        return self._choose(options, lies, depth, guide, 0 if leader < DEFENDING else FOLLOWING)

    def _after_first(
        self,
        state: State,
        suits: Suits,
        hand: Hand,
        first: First,
        card: Place,
        lies: Lies,
        guide: Turn | None,
        depth: int,
        floor: int,
    ) -> tuple[Lies, Turn | None]:
        game, at, replies = self.game, first.suit, {}
        guides = guide.replies if guide and guide.card == card else {}
        caution = THIRD_HAND if state[1] < DEFENDING else FOLLOWING
        if self.wary and state[1] < DEFENDING:
            first = state[0][at].warily(hand, first)
        for level, splits, seconds in first.cases:
            if here := lies & game.spreads[at][splits]:
                options = [
                    Option(
                        reply,
                        partial(game.hope_second, state, others, at, outcomes, here),
                        partial(
                            self._after_second,
                            state,
                            others,
                            at,
                            outcomes,
                            reply,
                            here,
                            guides.get(level),
                        ),
                    )
                    for second, outcomes in seconds
                    for reply, others in game.plays(suits, 1 - hand, at, second)
                ]
                won, reply = self._choose(options, here, depth, guides.get(level), caution)
                lies ^= here ^ won
                if reply:
                    replies[level] = reply
                if not lies or (floor and weight(lies) <= floor):
                    return 0, None
        return lies, Turn(card, replies)

    def _after_second(
        self,
        state: State,
        suits: Suits,
        at: int,
        outcomes: Sequence[Outcome],
        card: Place,
        lies: Lies,
        guide: Reply | None,
        depth: int,
        floor: int,
    ) -> tuple[Lies, Reply | None]:
        began, _, need, spare = state
        spread, before, behind, after = self.game.spreads[at], suits[:at], suits[at + 1 :], {}
        guides = guide.after if guide and guide.card == card else {}
        for key, splits, then, is_won, is_loose in outcomes:
            here = lies & spread[splits]
            if here and is_loose:
                one, two, three = (suit.voids for suit in (*began[:at], *began[at + 1 :]))
                here &= one | two | three
            if here:
                next_ = (*before, then, *behind), key[1], need - is_won, spare - 1 + is_won
                won, plan = self.solve(next_, here, depth, guides.get(key))
                lies ^= here ^ won
                if plan:
                    after[key] = plan
                if not lies or (floor and weight(lies) <= floor):
                    return 0, None
        return lies, Reply(card, after)

    def _choose(
        self,
        options: list[Option[Part]],
        lies: Lies,
        depth: int,
        guide: Part | None,
        caution: float,
    ) -> tuple[Lies, Part | None]:
        if len(options) < 2:
            return options[0].play(depth, 0) if options else (0, None)
        chosen = next((each for each in options if guide and each.card == guide.card), None)
        if chosen is None:
            hopes = (each.hope() for each in options)
            chosen = options[_habit(hopes, lies, caution) if caution else 0]
        best = chosen.play(0, 0)
        if not depth:
            return best
        owed = lies & self._owed or lies

        def is_settled() -> bool:
            return weight(owed ^ owed & best[0]) <= self.trifle or self._effort.is_spent

        def deeper(depth: int) -> tuple[Lies, Part | None]:
            return best if is_settled() else max(best, chosen.play(depth, 0), key=_weight)

        if self._earlier:  # mend its far end first
            best = deeper(depth)
        for reach in range(depth):
            tried = []
            for option in options:
                if is_settled():
                    return best
                if option is not chosen and weight(option.hope()) > (most := _weight(best)):
                    result = option.play(reach, most if reach == depth - 1 else 0)
                    tried.append((_weight(result), option))
                    if _weight(result) > most:
                        tried.append((most, chosen))
                        best, chosen = result, option
            tried.sort(key=lambda each: -each[0])
            options = [option for _, option in tried if option is not chosen][:WIDTH]
            best = deeper(reach + 1)
        return best


def _weight(result: tuple[Lies, object]) -> int:
    return weight(result[0])


def _habit(hopes: Iterable[Lies], lies: Lies, caution: float) -> int:
    """The first, unless a later one keeps far more alive."""
    habit, most, whole = 0, -1.0, weight(lies)
    for nth, hope in enumerate(hopes):
        if (kept := weight(hope)) > most:
            habit, most = nth, kept * caution
            if most >= whole:
                break
    return habit

"""The search for a plan, by trying each choice out.

At depth 0 declarer follows his habits. At depth n he tries each card at depth n - 1, and keeps the
one that wins on most layouts. Whatever the depth, the result is one plan, and the layouts on which
it beats every defence that was searched.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from enum import Enum
from functools import partial
from typing import Final, Generic, NamedTuple, TypeVar

from tactics.cards import Hand
from tutor.engine.hand.agenda import Agenda, AgendaItem
from tutor.engine.hand.effort import Audition, Effort, Outdone
from tutor.engine.hand.game import FourSuits, HandGame, HandState
from tutor.engine.hand.habits import NaturalLead
from tutor.engine.hand.layouts import SKETCHED, HandLies, weight
from tutor.engine.hand.suits import FirstCard, Sequel
from tutor.engine.hand.temptations import Yielding
from tutor.engine.search.clock import heed_time
from tutor.model.hand.plan import MADE, OUT, Claim, HeldCard, Level, Ply, Rejoinder, Strategy, Wait
from tutor.model.hand.question import DEFENDING, Chair, first_hand

# A habit is dropped for a card that keeps so many times as many layouts alive.
LEADING: Final = 2
THIRD_HAND: Final = 1.25
FOLLOWING: Final = 1.05
EXIT: Final = OUT, OUT  # in a sketch, the lead that is given back
_FREELY: Final = nullcontext()
RARE: Final = 20  # a case that comes less than once in so many is not put on the agenda
TRIFLE: Final = 0.04  # of the layouts at a choice: a plan is not mended for less
SLIGHT: Final = 0.015  # a sketch keeps its habit, unless another card gains more than this part
WIDTH: Final = 3  # cards that are tried again at a greater depth
Part = TypeVar("Part", Ply, Rejoinder)


class Opposition(Enum):
    DOGGED = "they lead their suit, or give the lead back"
    EVERY = "all that the rules allow"


class Searched(NamedTuple):
    lies: HandLies
    depth: int
    won: HandLies
    plan: Strategy | None
    guide: Strategy | None


class Candidate(NamedTuple, Generic[Part]):
    card: HeldCard
    hope: Callable[[], HandLies]
    play: Callable[[int, int], tuple[HandLies, Part | None]]  # a depth, and a weight to beat


class Rollouts:
    """It mends the plans of an `earlier` search, if it has one."""

    def __init__(
        self,
        game: HandGame,
        defence: Opposition,
        effort: Effort,
        earlier: "Rollouts | None" = None,
        yielding: Yielding | None = None,
    ) -> None:
        self.game, self._defence, self.effort = game, defence, effort
        self._earlier = earlier
        self._yielding: Yielding | None = earlier._yielding if earlier else yielding
        self.wary = defence is Opposition.EVERY
        self.agenda: Agenda = earlier.agenda if earlier else Agenda()
        self.improvises = True  # or else it gives up where it has no guide
        self.trifle = TRIFLE * self.wary
        self._trial: Audition | None = None
        self._found: dict[HandState, list[Searched]] = {}

    def solve(
        self, state: HandState, lies: HandLies, depth: int, guide: Strategy | None = None
    ) -> tuple[HandLies, Strategy | None]:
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
                and found.lies & lies == lies
                and 2 * weight(lies) > weight(found.lies)
                and (found.depth or not guide or guide is found.guide)
            ):
                return won, found.plan
        self.effort.steps += 1
        heed_time()
        plan: Strategy | None
        start = self._recalled(state, lies, guide)
        if leader >= DEFENDING:
            won, plan = self._wait(state, lies, depth, start)
        elif plan := self.game.cashier.claim(suits, leader, lies, need):
            won = lies
        elif not (start or self.improvises):
            won = 0
        else:
            leads = self._leads(state, lies, isinstance(start, Ply))
            if not isinstance(lead := start, Ply):
                lead = self._sound(state, leads, lies, self.agenda.lead(suits, leader))
            won, plan = self.turn(state, leads, lies, depth, lead)
            if won != lies:
                cashed = self.game.cashier.gamble(suits, leader, lies, need, weight(won))
                won, plan = cashed if cashed[1] else (won, plan)
        for found in known:
            if weight(found.won & lies) > weight(won):
                won, plan = found.won & lies, found.plan
        known.insert(0, Searched(lies, 0 if self.effort.is_spent else depth, won, plan, guide))
        return won, plan

    def learn(self, state: HandState, lies: HandLies, plan: Strategy | None) -> None:
        """Adds the plays of a sketch to the agenda."""
        suits, leader, need, spare = state
        if not lies or not plan or isinstance(plan, Claim):
            return
        cases: list[tuple[int, Level, HandLies, Ply, Sequence[FirstCard]]] = []
        if isinstance(plan, Ply):
            at = plan.card.suit
            cases.append((at, OUT, lies, plan, suits[at].leads(leader)))
        else:
            self.learn((suits, _home(suits), need, spare), lies, plan.turns.get(EXIT))
            for at in self.game.threats:
                for level, splits, answers in suits[at].attacks(leader - DEFENDING, False):
                    if turn := plan.turns.get((at, level)):
                        cases.append(
                            (at, level, lies & self.game.spreads[at][splits], turn, answers)
                        )
        for at, level, here, turn, choices in cases:
            crosses = at not in self.game.sources
            for after, next_, then in self.game.outcomes(state, choices, turn, here):
                crosses &= after[1] == 1 - leader
                if next_.bit_count() * RARE >= lies.bit_count():
                    self.learn(after, next_, then)
            self.agenda.note(
                suits[at], leader, level, AgendaItem(weight(here), need + spare, turn, crosses)
            )

    def _recalled(
        self, state: HandState, lies: HandLies, guide: Strategy | None
    ) -> Strategy | None:
        """The best plan that has been thought about here, for much the same layouts."""
        sketched, most = lies & SKETCHED, 0
        search: Rollouts | None = self
        while search and not most and (search is self or search.wary or not guide):
            for found in search._found.get(state, ()):
                is_alike = 2 * (found.lies & sketched).bit_count() > sketched.bit_count()
                if found.depth and is_alike and (won := (found.won & sketched).bit_count()) > most:
                    guide, most = found.plan, won
            search = search._earlier
        return guide

    def _sound(
        self, state: HandState, choices: Sequence[FirstCard], lies: HandLies, turn: Ply | None
    ) -> Ply | None:
        """An item of the agenda, unless it would plainly fail here."""
        if not turn or not any(first.card == turn.card for first in choices):
            return None
        kept = lies
        for after, here, _ in self.game.outcomes(state, choices, turn, lies):
            kept ^= kept & here & ~self.game.hope(after, here)
        return turn if weight(kept) * THIRD_HAND >= weight(lies) else None

    def _leads(self, state: HandState, lies: HandLies, is_guided: bool = False) -> list[FirstCard]:
        natural, every = self.game.leads(state, lies)
        if is_guided:
            return every
        natural += [NaturalLead(first, state[1], first) for first in every]
        hopes = (self.game.hope_first(state, state[0], h, first, lies) for _, h, first in natural)
        habit = natural[_habit(hopes, lies, LEADING)].first if natural else None
        return sorted(every, key=lambda first: first is not habit)

    def _wait(
        self, state: HandState, lies: HandLies, depth: int, guide: Strategy | None
    ) -> tuple[HandLies, Strategy | None]:
        suits, leader, need, spare = state
        game, turns = self.game, {}
        guides = guide.turns if isinstance(guide, Wait) else {}
        for at in game.threats:
            for attack in suits[at].attacks(leader - DEFENDING, self.wary):
                if led := lies & game.spreads[at][attack.splits]:
                    key = at, attack.level
                    choices = game.meet(state, attack)
                    start = guides.get(key) or self._sound(
                        state, choices, led, self.agenda.meeting(suits[at], leader, attack.level)
                    )
                    with self._part(depth, 0.5):
                        won, turn = self.turn(state, choices, led, depth, start)
                    if not (lies := lies ^ led ^ won):
                        return 0, None
                    if turn:
                        turns[key] = turn
                        if depth and self.wary and won == led:
                            item = AgendaItem(weight(led), need + spare, turn, False)
                            self.agenda.note(suits[at], leader, attack.level, item)
            if self._defence is Opposition.DOGGED:
                exit_ = (suits, _home(suits), need, spare), lies, depth, guides.get(EXIT)
                lies, plan = self.solve(*exit_)
                return lies, Wait(turns | {EXIT: plan} if isinstance(plan, Ply) else turns)
        return lies, Wait(turns)

    def turn(
        self,
        state: HandState,
        choices: Sequence[FirstCard],
        lies: HandLies,
        depth: int,
        guide: Ply | None,
    ) -> tuple[HandLies, Ply | None]:
        """Declarer's first card to a trick."""
        suits, leader, *_ = state
        hand = first_hand(leader)
        if self._yielding:
            choices = [*filter(None, map(partial(self._yielding, state), choices))] or choices
        options = [
            Candidate(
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
        state: HandState,
        suits: FourSuits,
        hand: Hand,
        first: FirstCard,
        card: HeldCard,
        lies: HandLies,
        guide: Ply | None,
        depth: int,
        floor: int,
    ) -> tuple[HandLies, Ply | None]:
        game, at, replies = self.game, first.suit, {}
        guides = guide.replies if guide and guide.card == card else {}
        caution = THIRD_HAND if state[1] < DEFENDING else FOLLOWING
        if self.wary and state[1] < DEFENDING:
            first = state[0][at].warily(hand, first)
        # A sketch has no answer to a card that is higher than need be, but lower than ours.
        step = state[0][at].step(hand, card)
        lowest = min(guides.keys() - {OUT}, default=OUT)
        for level, splits, seconds in first.cases:
            if here := lies & game.spreads[at][splits]:
                hint = guides.get(level) or (guides.get(lowest) if OUT < level <= step else None)
                options = [
                    Candidate(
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
                            hint,
                        ),
                    )
                    for second, outcomes in seconds
                    for reply, others in game.plays(suits, 1 - hand, at, second)
                ]
                with self._part(depth, depth and 0.2 + 0.6 * weight(here) / weight(lies)):
                    won, reply = self._choose(options, here, depth, hint, caution)
                lies ^= here ^ won
                if reply:
                    replies[level] = reply
                if not lies or (floor and weight(lies) <= floor):
                    return 0, None
        return lies, Ply(card, replies)

    def _after_second(
        self,
        state: HandState,
        suits: FourSuits,
        at: int,
        outcomes: Sequence[Sequel],
        card: HeldCard,
        lies: HandLies,
        guide: Rejoinder | None,
        depth: int,
        floor: int,
    ) -> tuple[HandLies, Rejoinder | None]:
        _, _, need, spare = state
        spread, before, behind, after = self.game.spreads[at], suits[:at], suits[at + 1 :], {}
        guides = guide.after if guide and guide.card == card else {}
        for key, splits, then, is_won, throwers in outcomes:
            here = lies & spread[splits]
            for defender in throwers:
                here = here and self.game.thrown(state, at, defender, here)
            if here:
                next_ = (*before, then, *behind), key[1], need - is_won, spare - 1 + is_won
                with self._part(depth, depth and 0.2 + 0.6 * weight(here) / weight(lies)):
                    won, plan = self.solve(next_, here, depth, _alike(guides, key))
                lies ^= here ^ won
                if self._trial and here != won:
                    self._trial.lose(here ^ won)
                if plan:
                    after[key] = plan
                if not lies or (floor and weight(lies) <= floor):
                    return 0, None
        return lies, Rejoinder(card, after)

    def _part(self, depth: int, share: float) -> AbstractContextManager[None]:
        """Mending must be done in full, since one fault that is left undoes the rest."""
        return self.effort.part(share) if depth and self._defence is Opposition.DOGGED else _FREELY

    def _tried(
        self, option: Candidate[Part], depth: int, lies: HandLies, floor: int
    ) -> tuple[HandLies, Part | None]:
        if depth or not floor:
            with self._part(depth, 0.35):
                return option.play(depth, floor)
        self._trial = Audition(weight(lies) - floor)
        try:
            return option.play(0, floor)
        except Outdone:
            return 0, None
        finally:
            self._trial = None

    def _choose(
        self,
        options: list[Candidate[Part]],
        lies: HandLies,
        depth: int,
        guide: Part | None,
        caution: float,
    ) -> tuple[HandLies, Part | None]:
        if len(options) < 2:
            return options[0].play(depth, 0) if options else (0, None)
        chosen = next((each for each in options if guide and each.card == guide.card), None)
        if chosen is None:
            hopes = (each.hope() for each in options)
            chosen = options[_habit(hopes, lies, caution) if caution else 0]
        first, is_mending = chosen, self.wary
        best = chosen.play(depth if is_mending else 0, 0)
        if not depth:
            return best

        def is_settled() -> bool:
            lost = weight(lies ^ best[0])
            return lost <= weight(lies) * self.trifle or self.effort.is_spent

        def deeper(depth: int, share: float) -> tuple[HandLies, Part | None]:
            if is_settled():
                return best
            with self._part(1, share):
                return max(best, chosen.play(depth, 0), key=_weight)

        if self._earlier and not is_mending:  # the far end first
            best = deeper(depth, 0.6)
        for reach in range(depth):
            tried = []
            for option in options:
                if is_settled():
                    return best
                most = _weight(best)
                bar = most if is_mending or chosen is not first else int(most * (1 + SLIGHT))
                if option is not chosen and weight(option.hope()) > bar:
                    result = self._tried(option, reach, lies, bar if reach == depth - 1 else 0)
                    tried.append((_weight(result), option))
                    if _weight(result) > bar:
                        tried.append((most, chosen))
                        best, chosen = result, option
            tried.sort(key=lambda each: -each[0])
            options = [option for _, option in tried if option is not chosen][:WIDTH]
            if not is_mending or chosen is not first:
                best = deeper(reach + 1, 1 if reach + 1 == depth else 0.3)
        return best


def _alike(
    guides: Mapping[tuple[Level, Chair], Strategy], key: tuple[Level, Chair]
) -> Strategy | None:
    """What follows the same trick; or else the one in which fourth hand's card is his lowest."""
    if key in guides or key[0] == OUT:
        return guides.get(key)
    lowest = min((each for each in guides if each[0] != OUT and each[1] == key[1]), default=key)
    return guides.get(lowest)


def _home(suits: FourSuits) -> Hand:
    """The hand that is easiest to reach."""
    return max((1, 0), key=lambda who: sum(suit.entries[who] for suit in suits))


def _weight(result: tuple[HandLies, object]) -> int:
    return weight(result[0])


def _habit(hopes: Iterable[HandLies], lies: HandLies, caution: float) -> int:
    """The first, unless a later one keeps far more alive."""
    habit, most, whole = 0, -1.0, weight(lies)
    for nth, hope in enumerate(hopes):
        if (kept := weight(hope)) > most:
            habit, most = nth, kept * caution
            if most >= whole:
                break
    return habit

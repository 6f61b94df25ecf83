"""Sketches of a plan: each takes its tricks from certain suits, and starts in a certain way."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, groupby, islice
from typing import Final

from tutor.engine.hand.agenda import Agenda
from tutor.engine.hand.effort import Effort
from tutor.engine.hand.game import HandGame
from tutor.engine.hand.layouts import SKETCH, SKETCHED, HandLies, share, weight
from tutor.engine.hand.search import SLIGHT, Opposition, Rollouts
from tutor.engine.hand.suits import FirstCard
from tutor.model.hand.plan import Ply, Strategy, Wait
from tutor.model.hand.question import DEFENDING, first_hand

GAIN: Final = 4  # of the sketch's layouts: less is not worth looking for


@dataclass
class Scheme:
    """A search, and the best that it has found. An `opening` fixes the trick in hand."""

    search: Rollouts
    opening: FirstCard | None = None
    won: HandLies = 0
    plan: Strategy | None = None

    def __post_init__(self) -> None:
        self.hope = self.hope_among(SKETCHED)

    def hope_among(self, lies: HandLies) -> HandLies:
        game = self.search.game
        hope = 0 if game.is_under_way else game.hope(game.start, lies)
        for first in self._choices():
            hand = first_hand(game.start[1])
            for _, suits in game.plays(game.start[0], hand, first.suit, first.card):
                hope |= game.hope_first(game.start, suits, hand, first, lies)
        return hope

    @property
    def promise(self) -> float:
        """A sketch that is far short of its hopes may have missed something."""
        return share(self.won) + 0.3 * (share(self.hope) - share(self.won))

    @property
    def outline(self) -> object:
        """Its cards to the first trick, if the defender between plays low; and its first suit."""
        turn = (
            next(iter(self.plan.turns.values()), None) if isinstance(self.plan, Wait) else self.plan
        )
        if not isinstance(turn, Ply) or not turn.replies:
            return None
        level = min(turn.replies, key=lambda level: (level < 0, level))
        return turn.card, turn.replies[level].card, self.search.agenda.first_suit

    @property
    def turns(self) -> int:
        """How many positions it has with a defender on lead."""
        seen, todo = set(), [self.plan]
        while todo:
            if (plan := todo.pop()) not in seen and isinstance(plan, Wait | Ply):
                seen.add(plan)
                plies = plan.turns.values() if isinstance(plan, Wait) else [plan]
                todo += [
                    then for p in plies for r in p.replies.values() for then in r.after.values()
                ]
        return sum(isinstance(plan, Wait) for plan in seen)

    def _choices(self) -> list[FirstCard]:
        game = self.search.game
        if not game.is_under_way:
            return []
        return [self.opening] if self.opening else game.under_way(self.search.wary)[1]

    def improve(self, lies: HandLies, depth: int, steps: int, guide: Strategy | None) -> None:
        search, game = self.search, self.search.game
        search.effort.allow(steps)
        if game.is_under_way:
            key = game.under_way(search.wary)[0]
            start = guide.turns[key] if isinstance(guide, Wait) else guide
            assert start is None or isinstance(start, Ply)
            won, turn = search.turn(game.start, self._choices(), lies, depth, start)
            plan = Wait({key: turn}) if turn and game.start[1] >= DEFENDING else turn
            found: tuple[HandLies, Strategy | None] = won, plan
        else:
            found = search.solve(game.start, lies, depth, guide)
        if weight(found[0]) > weight(self.won):
            self.won, self.plan = found

    def deepen(self, depth: int, steps: int) -> None:
        if share(self.hope) > share(self.won):
            self.improve(SKETCHED, depth, steps, self.plan)
        self.learn()

    def learn(self) -> None:
        search, game, plan = self.search, self.search.game, self.plan
        search.agenda = Agenda()
        if not game.is_under_way:
            search.learn(game.start, self.won, plan)
        elif plan:
            turn = next(iter(plan.turns.values())) if isinstance(plan, Wait) else plan
            assert isinstance(turn, Ply)
            for outcome in game.outcomes(game.start, self._choices(), turn, self.won):
                search.learn(*outcome)

    def probe(self, steps: int) -> None:
        """Finds a way to make one layout that is lost, and sees what that does for the rest.

        A search of one layout can go deep, and so finds plays that only work together.
        """
        game, effort = self.search.game, self.search.effort
        end, untried = effort.steps + steps, self.hope & ~self.won
        for nth in range(1, 9):
            bits = [bit for bit in range(SKETCH) if untried >> bit & 1]
            if len(bits) < 5 * GAIN or effort.steps > end:
                return
            untried ^= (layout := 1 << bits[int(nth * 0.618 % 1 * len(bits))])
            fresh = Scheme(Rollouts(game, Opposition.DOGGED, effort), self.opening)
            for depth in range(1, 6):
                if not fresh.won:
                    fresh.improve(layout, depth, steps // 20, None)
            if fresh.won:
                fresh.search = Rollouts(game, Opposition.DOGGED, effort, self.search)
                fresh.learn()
                fresh.deepen(1, steps // 5)
                untried &= ~fresh.won
                if weight(fresh.won) > weight(self.won):
                    self.search, self.won, self.plan = fresh.search, fresh.won, fresh.plan


def leading(schemes: list[Scheme]) -> list[Scheme]:
    """Of those that are as good as equal, the one that was thought of first."""
    most = max((share(each.won) for each in schemes), default=0)
    return sorted(schemes, key=lambda each: -min(share(each.won), most * (1 - SLIGHT)))


def sketches(game: HandGame, effort: Effort, steps: int) -> Iterator[list[Scheme]]:
    """Many are tried briefly, and a few at length. After each round, all of them, best first."""
    schemes: list[Scheme] = []
    last = effort.steps + steps * 3 // 2

    def is_open(scheme: Scheme) -> bool:
        most = max((share(each.won) for each in schemes), default=-GAIN - 1)
        if schemes and effort.steps > last:
            return False
        return most < SKETCH and share(scheme.hope) > min(most + GAIN, SKETCH - 1)

    def likeliest(count: int) -> Iterator[Scheme]:
        return filter(is_open, sorted(schemes, key=lambda each: -each.promise)[:count])

    for _, alike in groupby(_sources(game), len):
        games = map(game.within, alike)
        fresh = [Scheme(Rollouts(each, Opposition.DOGGED, effort)) for each in games]
        for scheme in filter(is_open, sorted(fresh, key=lambda each: -share(each.hope))[:3]):
            sources = {*scheme.search.game.sources}
            within = [each for each in schemes if sources > {*each.search.game.sources}]
            for guide in (None, *(each.plan for each in leading(within)[:1])):
                scheme.improve(SKETCHED, 0, 0, guide)
            scheme.deepen(1, steps // 20)
            schemes.append(scheme)
    yield leading(schemes)
    end = effort.steps + steps // 4
    for each in _unlike(likeliest(len(schemes))):
        if effort.steps > end:
            break
        for opening in _openings(each.search.game):
            if is_open(
                scheme := Scheme(Rollouts(each.search.game, Opposition.DOGGED, effort), opening)
            ):
                scheme.deepen(1, steps // 25)
                schemes.append(scheme)
    for scheme in islice(likeliest(4), 4 if effort.steps < end else 2):
        scheme.deepen(2, steps // 12)
    yield leading(schemes)
    for scheme in likeliest(2):
        scheme.probe(steps // 6)
    for scheme in likeliest(1):
        scheme.deepen(3, steps // 8)
    for best in leading(schemes)[:1]:  # with whatever other chances it can take on the way
        if is_open(
            wide := Scheme(Rollouts(game, Opposition.DOGGED, effort, best.search), plan=best.plan)
        ):
            wide.deepen(1, steps // 10)
            schemes.append(wide)
    yield leading(schemes)


def reopened(schemes: list[Scheme], bar: int, steps: int) -> list[Scheme]:
    """With those that were passed over for a sketch that has since been cut down to `bar`.

    The simplest come first: they give the defenders fewest leads, and are soonest tested.
    """
    game, effort = schemes[0].search.game, schemes[0].search.effort
    tried = {(*each.search.game.sources,) for each in schemes}
    games = (game.within(sources) for sources in _sources(game) if sources not in tried)
    fresh = [Scheme(Rollouts(game, Opposition.DOGGED, effort), first) for first in _openings(game)]
    fresh += [Scheme(Rollouts(each, Opposition.DOGGED, effort)) for each in games]
    hopeful = [scheme for scheme in fresh if share(scheme.hope) > bar][:6]
    for scheme in hopeful:
        scheme.deepen(1, steps // 25)
    return sorted(leading(schemes + hopeful), key=lambda each: each.turns)


def _sources(game: HandGame) -> list[tuple[int, ...]]:
    """The sets of suits that may give extra tricks, smallest first."""
    useful = [at for at, suit in enumerate(game.start[0]) if suit.prospects[1]]
    return [each for size in range(len(useful) + 1) for each in combinations(useful, size)]


def _unlike(schemes: Iterator[Scheme]) -> list[Scheme]:
    """The first, and the one with fewest suits that is nearly as hopeful."""
    if not (first := next(schemes, None)):
        return []
    near = [each for each in schemes if share(each.hope) > 0.85 * share(first.hope)]
    simplest = min((first, *near), key=lambda each: len(each.search.game.sources))
    return [simplest] if simplest is first else [simplest, first]


def _openings(game: HandGame) -> list[FirstCard]:
    """Each card to the trick in hand; then from opposite the lowest, or a winner cheap or high."""
    openings: dict[object, FirstCard] = {}
    for first in game.under_way(False)[1] if game.is_under_way else ():
        for style in range(3):
            cases = []
            for level, splits, seconds in first.cases:
                low, *_ = rising = sorted(seconds, key=lambda second: second.card or ())
                wins = [s for s in rising if s.outcomes[0].is_won] or [low]
                cases.append((level, splits, ((wins[0], low, wins[-1])[style],)))
            cards = first.card, *(seconds[0].card for _, _, seconds in cases)
            openings.setdefault(cards, first._replace(cases=tuple(cases)))
    return [*openings.values()] if len(openings) > 1 else []

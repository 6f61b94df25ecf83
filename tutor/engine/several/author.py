"""Finding a few rules for several suits that make as much as the best line, or very nearly.

It compares several drafts. What each makes is found by following it.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import chain, pairwise, product
from typing import Final

from tactics.cards import EAST, NO_CARD, TEN, WEST
from tactics.position import Position
from tactics.seven import distinct
from tutor.engine.several.arranging import Arrangement, Arranger, Handling, ways_to_play
from tutor.engine.several.combiner import REGARDLESS, Combiner
from tutor.engine.several.drafting import Scribe, Taste
from tutor.engine.several.editing import cashed_out, conceding, ending_with, safer, shorter
from tutor.engine.several.effort import PRICE, daring, effort, fuss
from tutor.engine.several.gauging import Gauge
from tutor.engine.several.outlook import Outlook
from tutor.model.memory import remembered
from tutor.model.rules import LOW, Plan, Step, only
from tutor.model.several.following import Disciple
from tutor.model.several.question import Combination
from tutor.model.several.script import Guard, Instruction, Playbook, Script, Visit
from tutor.model.several.tableau import top_winners

# The least that a case must add to the chance: in a first draft, and in those that follow.
_WORTH_A_CASE: Final = (Fraction(1, 100), Fraction(1, 1000), Fraction(0))
_HOLD_UPS: Final = ((1,), (1, 2), (2,), (1, 2, 3))
_STEPS: Final = 60_000  # of the search, for all the drafts together
_VISITS: Final = 150
_HURRIED: Final = Taste(False, 0, Fraction(1), -99, 12)  # with no cases, and few visits
_PLAIN: Final = 18  # an effort that an arrangement seldom betters; twice that in an endplay
_SHORT: Final = 5  # an effort that is not worth trying to lessen
# By whether every case is wanted: how many there may be, and the chance that one unit of effort
# must add. To make the whole chance is worth `_WHOLE` units more.
_CASES: Final = {False: 3, True: 12}
_PRICE: Final = {False: PRICE, True: Fraction(1, 10**7)}
_WHOLE: Final = 4
_FAR: Final = 10  # and to fall short of it by more than a point costs so many
_CLOSE: Final = Fraction(1, 60)  # a draft that is further behind cannot win by being shorter


class Author:
    """It writes the playbook for one question. If `full`, it leaves out as little as it can."""

    def __init__(self, combiner: Combiner, full: bool = False) -> None:
        self._combiner, self._layouts, self._full = combiner, combiner.layouts, full
        question = combiner.question
        self._plays, self._disciple = remembered(self._find_plays), combiner.disciple
        choices = product(_WORTH_A_CASE, (False, True), range(len(question.suits)))
        self._tastes = [Taste(*each[1:], each[0], _CASES[full], _VISITS) for each in choices]
        self._tastes[1:1] = (
            self._tastes[0]._replace(least=_WORTH_A_CASE[1]),
            self._tastes[0]._replace(slack=_WORTH_A_CASE[0]),
        )
        self._is_narrow = combiner.is_hard
        self._tried: set[object] = set()
        self._rough: Playbook | None = None
        self._no_guards = (Guard(),) * len(question.suits)
        self._best = Playbook(self._no_guards, None, 0)

    def orders(self, visit: Visit) -> list[Instruction]:
        """The tactics' plays, as a player names them, and the sweeps."""
        tableau, danger = visit.tableau, self._combiner.question.danger
        suits = range(len(tableau.suits)) if tableau.under_way is None else [tableau.under_way]
        positions = ((at, tableau.suit(at)._replace(lose=None, danger=danger)) for at in suits)
        return [e for at, position in positions for e in self._plays(at, position, self._is_narrow)]

    def _find_plays(self, at: int, position: Position, is_narrow: bool) -> list[Instruction]:
        steps = self._combiner.plays(position, is_narrow)
        dealt = self._layouts.start.suits[at]
        plans = (plan for step in steps for plan in _ways(position, step, dealt))
        named = [Instruction(at, plan) for plan in plans]
        sweeps = [Instruction(at, sweep="winners"), Instruction(at, sweep="top")]
        losers = (each.rounds - top_winners(each) for each in (dealt, position))
        if 1 in losers and not self._layouts.rules.no_exit:
            sweeps.pop()  # to give up the last card sets nothing up
        return [*named, *(each for each in sweeps if each.plans(position))]

    @cached_property
    def sketch(self) -> Playbook:
        """Rules that need not wait for a proof: a first arrangement, or else a hurried draft."""
        combiner, none = self._combiner, Playbook(self._no_guards, None, 0)
        (start, wins, _), guide = combiner.first, combiner.narrowly
        disciple = Disciple(self._layouts, none.guards, combiner.spend)

        def drafted() -> Playbook:
            visits = disciple.settled([disciple.first(start)])
            wanted = guide.possible([each.spot for each in visits], wins)
            scribe = Scribe(guide, disciple, self.orders, _HURRIED)
            return disciple.playbook(scribe.draft(visits, wanted, self._layouts.all, 0), start)

        if not wins:
            return none
        if combiner.is_hard and start == combiner.whole and (line := self._arrange(_STEPS // 2)):
            follow = partial(combiner.disciple(line.guards).playbook, line.script, start)
            if book := combiner.within(_STEPS, follow, _STEPS):
                return book
        return combiner.within(_STEPS, drafted, _STEPS) or none

    def playbook(self) -> Playbook:
        cashing = partial(self._scored, self._no_guards, None)
        self._best = self._combiner.within(_STEPS, cashing, _STEPS) or self._best
        if self._combiner.is_hard:
            self._tastes = [each._replace(visits=_VISITS // 3) for each in self._tastes]
            self._fall_back()  # first, so that the rest is the same whether or not it was shown
        arranged = self._arranged() if self._combiner.is_hard else None
        if not (arranged and self._falls_short(arranged) < _CLOSE / 2):
            self._draft()
        cost = self._effort(self._best) + self._falls_short(self._best) / PRICE
        if cost > _PLAIN * (1 + self._layouts.rules.no_exit) and not self._combiner.is_hard:
            arranged = self._arranged()
        self._best = max(self._best, arranged or self._best, key=self._merit)
        if self._layouts.rules.no_exit and not self._combiner.is_hard:
            self._combiner.within(_STEPS, self._unaided)
        self._combiner.within(_STEPS // 4, self._cash_out)
        self._combiner.within(_STEPS // 4, self._make_sure)
        return self._best

    def _draft(self) -> None:
        self._combiner.within(_STEPS, self._write, REGARDLESS * (self._best.script is None))
        if self._rough is self._best:  # its editing was cut off
            self._combiner.within(_STEPS // 4, partial(self._polish, self._best))
        if self._is_narrow and self._falls_short(self._best) > _CLOSE:
            self._is_narrow = not self._combiner.is_improved
            taste = _HURRIED._replace(cases=1, least=_CLOSE) if self._is_narrow else self._tastes[0]
            self._tried = set()
            self._combiner.within(_STEPS, partial(self._try, self._best.guards, taste))
        if self._best.script is None:  # there must be some words
            self._fall_back()

    def _unaided(self) -> None:
        """A player does not wait for the defenders to do what he can as well do himself."""
        question, (guards, script, wins) = self._combiner.question, self._best
        free = self._combiner.beside(question.with_exits)
        chance, told = free.layouts.chance, self._layouts.chance(wins)
        alone = free.disciple(guards).playbook(script, free.whole).wins
        if chance(alone) + _CLOSE < told < chance(free.first[1]) + _WORTH_A_CASE[0] / 2:
            book = self._scored(*Author(free).playbook()[:2])
            self._best = book if self._is_close(book.wins) else self._best

    def _cash_out(self) -> None:
        """Where a player cannot tell which cards will be good, he is told to cash what is."""
        guards, script, wins = self._best
        edits = cashed_out(script, self._layouts.rules.open_suits) if script else ()
        books = (self._scored(guards, each) for each in edits)
        self._best = next((each for each in books if not wins & ~each.wins), self._best)

    def _make_sure(self) -> None:
        """Of two endings that tie, one may also make when a defender has held up his winner."""
        guards, script, wins = self._best
        if not (script and script.then):
            return
        last, disciple = script.main_line[-1], self._disciple(guards)
        lengths = [len(each.holding.missing) for each in self._layouts.suits]
        alive = [each for each in last.visits if each.tableau.footing.lose != 0]
        for other in conceding(last, lengths):
            risk, less = (disciple.followed(each, alive)[1] for each in (last, other))
            if not less & ~risk and self._layouts.chance(risk & ~less) > _CLOSE:
                book = self._scored(guards, ending_with(script, other))
                self._best = self._best if wins & ~book.wins else book

    @property
    def _guide(self) -> Outlook:
        return self._combiner.narrowly if self._is_narrow else self._combiner

    def _fall_back(self) -> None:
        book, combiner = self.sketch, self._combiner
        if combiner.first[0] != combiner.proof.start:
            book = self._scored(book.guards, book.script)
        self._best = max(self._best, book, key=self._merit)

    @cached_property
    def _arranger(self) -> Arranger:
        suits = range(len(self._no_guards))
        ways = self._combiner.within(_STEPS, lambda: [*map(self.handlings, suits)])
        return Arranger(Gauge(self._layouts, self._combiner.spend), ways or [], self._near)

    def _arrange(self, steps: int) -> Arrangement | None:
        """It goes on from where it last stopped."""
        is_late = self._combiner.settings.clock.is_up
        if is_late or len(self._no_guards) == 1 or self._layouts.start.under_way is not None:
            return None
        self._combiner.within(steps, self._arranger.climb)
        return self._arranger.best if self._arranger.best.handlings else None

    def _arranged(self) -> Playbook | None:
        """It is kept apart from the drafts, which may start far behind it and still pass it."""
        if not (line := self._arrange(2 * _STEPS)):
            return None
        drafted, self._best = self._best, Playbook(line.guards, None, 0)
        self._combiner.within(_STEPS, lambda: self._polish(self._scored(line.guards, line.script)))
        arranged, self._best = self._best, drafted
        return arranged

    def handlings(self, at: int) -> list[Handling]:
        question, position = self._layouts.question, self._layouts.start.suits[at]
        alone, lose = Combination(question.suits[at : at + 1], 0), question.lose
        goals = range(position.rounds, top_winners(position), -1)
        losers = range(1 + min(2, 2 if lose is None else lose))[::-1]
        asked = (replace(alone, tricks=alone.won + n, lose=most) for n in goals for most in losers)
        books = (Author(self._combiner.beside(each)).playbook() for each in asked)
        return ways_to_play(
            at, position, [each.script for each in books if each.script and each.wins]
        )

    def _write(self) -> None:
        """Guards that help only beside other steps are tried last, since each needs a new draft."""
        first, guards = self._tastes[0], self._best.guards
        while (better := max([guards, *self._near(guards)], key=self._promise)) != guards:
            guards = better  # the first lead may show which is needed
        self._try(guards, first)
        for taste in self._tastes:
            is_short = self._effort(self._best) <= _SHORT
            is_done = self._is_whole(self._best) and (is_short or taste.least < first.least)
            if not is_done and (taste.least or self._full):
                self._try(self._best.guards, taste)
        for guards in self._near(self._best.guards):
            if not self._is_whole(self._best):
                self._try(guards, first)

    def _promise(self, guards: tuple[Guard, ...]) -> int:
        """What is left to play for when declarer first has the lead."""
        if not self._is_narrow:
            return self._layouts.weigh(self._opening(guards)[1])
        proof, disciple = self._combiner.proof, self._disciple(guards)
        spots = [each.spot for each in disciple.settled([disciple.first(proof.start)])]
        return self._layouts.weigh(self._guide.quick(spots, proof.attained.wins, options=1))

    def _near(self, guards: tuple[Guard, ...]) -> Iterator[tuple[Guard, ...]]:
        """Those that differ from these in one thing."""
        for at in self._layouts.rules.open_suits:
            others = dict.fromkeys(self._guards(at, guards[at]))
            yield from ((*guards[:at], e, *guards[at + 1 :]) for e in others if e != guards[at])

    def _guards(self, at: int, guard: Guard) -> Iterator[Guard]:
        yield Guard(seconds=guard.seconds)
        position = self._layouts.start.suits[at]._replace(under_way=None)
        has_lower = any(TEN - 1 <= card < position.top_missing for card in sum(position.hands, ()))
        rounds = self._layouts.suits[at].holding.rounds  # with those that have been played
        for held_up in (e for e in _HOLD_UPS if rounds - position.rounds < e[-1] < rounds):
            for keeps_top in (False, True) if has_lower and top_winners(position) else (False,):
                yield guard._replace(held_up=held_up, keeps_top=keeps_top)
        for defender in (side for side in (WEST, EAST) if position.hands[1 - side][1:]):
            cards = [card for card in distinct(position, 1 - defender)[::-1] if card >= TEN - 1]
            for card in (None, LOW, *cards) if cards else ():
                east, west = guard.seconds
                yield guard._replace(seconds=(east, card) if defender == WEST else (card, west))

    def _opening(self, guards: tuple[Guard, ...]) -> tuple[list[Visit], int]:
        """Where declarer first has the lead, and the lies to play for from there."""
        guide, proof, disciple = self._guide, self._combiner.proof, self._disciple(guards)
        visits = disciple.settled([disciple.first(proof.start)])
        spots, wanted = [each.spot for each in visits], proof.attained.wins
        if guide is self._combiner:
            return visits, wanted if guide.can_make(spots, wanted) else guide.quick(spots, width=3)
        return visits, guide.quick(spots)

    def _try(self, guards: tuple[Guard, ...], taste: Taste) -> None:
        if (guards, taste) in self._tried:
            return
        self._tried.add((guards, taste))
        guide, disciple = self._guide, self._disciple(guards)
        visits, wanted = self._opening(guards)
        if self._is_close(wanted):
            scribe = Scribe(guide, disciple, self.orders, taste)
            script = scribe.draft(visits, wanted, self._layouts.all, taste.suit)
            self._polish(self._scored(guards, script))

    def _polish(self, book: Playbook | None) -> None:
        """It is edited for as long as that helps, and kept if it is the best so far."""
        while book and self._is_close(book.wins):
            self._best, merit = max(self._best, book, key=self._merit), self._merit(book)
            self._rough = book
            book = next((each for each in self._edits(book) if self._merit(each) > merit), None)
        self._rough = None

    def _edits(self, book: Playbook) -> Iterator[Playbook]:
        for script in chain(
            shorter(book.script), () if self._is_whole(book) else safer(book.script)
        ):
            self._combiner.spend(_size(book.script))
            yield self._scored(book.guards, script)
        may_gain = book is self._best and not self._is_whole(book)
        for guards in self._near(book.guards):
            if may_gain or fuss(guards) < fuss(book.guards):
                yield self._scored(guards, book.script)

    def _scored(self, guards: tuple[Guard, ...], script: Script | None) -> Playbook:
        return self._disciple(guards).playbook(script, self._combiner.proof.start)

    def _is_close(self, wins: int) -> bool:
        return self._layouts.chance(wins) + _CLOSE >= self._layouts.chance(self._best.wins)

    def _is_whole(self, book: Playbook) -> bool:
        return self._falls_short(book) <= 0

    def _falls_short(self, book: Playbook) -> Fraction:
        return self._combiner.proof.attained.value - self._layouts.chance(book.wins)

    def _effort(self, book: Playbook) -> int:
        rules = self._layouts.rules
        return effort(book.script, book.wins) + daring(
            book.script, rules.open_suits * (not rules.no_exit)
        )

    def _merit(self, book: Playbook) -> Fraction:
        work = self._effort(book) - _WHOLE * self._is_whole(book)
        work += fuss(book.guards) + _FAR * (self._falls_short(book) > _WORTH_A_CASE[0])
        return (
            self._layouts.chance(book.wins) - _PRICE[self._full] * work
            if book.wins
            else Fraction(-1)
        )


def _size(script: Script | None) -> int:
    return sum(len(each.visits) for each in script.main_line) if script else 0


def _ways(position: Position, step: Step, dealt: Position) -> Iterator[Plan]:
    """The step; with a master when second hand shows out; and as the deeper of two finesses."""
    yield only(step)
    if position.under_way or position.is_master(step.high):
        return
    if master := position.cheapest_over(1 - step.hand, position.top_missing):
        yield Plan(step, (((NO_CARD,), master),))
    for high, low in pairwise(dealt.hands[1 - step.hand]) if step.lead == LOW else ():
        is_a_tenace = low >= TEN - 1 and not (dealt.is_master(high) or dealt.are_equals(high, low))
        if is_a_tenace and step.third == (low if low in position.hands[1 - step.hand] else high):
            yield Plan(step._replace(third=high), spares=(low,))

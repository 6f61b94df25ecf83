"""Finding a few rules for several suits that make as much as the best line, or very nearly.

A step is chosen for all the ways in which the play may stand. A case is added where one step cannot
serve them all and enough is at stake. What the rules make is found by following them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from typing import Final, NamedTuple

from tactics.cards import NO_CARD, TEN
from tactics.position import Position
from tactics.seven import distinct
from tutor.engine.lines.difficulty import is_forlorn
from tutor.engine.several.combiner import Combiner
from tutor.engine.several.signs import noticeable
from tutor.engine.solver import Solver
from tutor.model.question import Conditions
from tutor.model.rules import LOW, Plan, Step, only
from tutor.model.several.following import Disciple
from tutor.model.several.layouts import JointSet
from tutor.model.several.script import Guard, Instruction, Playbook, Script, Sign, Visit
from tutor.model.several.spots import Spot
from tutor.model.several.tableau import Tableau, top_winners

# The least that a case must add to the chance: in a first draft, and in those that follow.
_WORTH_A_CASE: Final = (Fraction(1, 100), Fraction(0), Fraction(1, 500))
_VITAL: Final = Fraction(1, 40)  # such a case is added even when there are too many
_SPARE_CASES: Final = 5
_HOLD_UPS: Final = ((1,), (1, 2), (2,), (1, 2, 3))
_STEPS: Final = 45_000  # of the search, for all the drafts together
_SHORT: Final = 4  # an effort that is not worth trying to lessen
_A_VISIT: Final = 3  # what following one step from one visit costs, in such steps
_NEARLY: Final = Fraction(1, 1000)  # so much chance may be given up for a far shorter script


class _Manner(NamedTuple):
    """Of steps that do equally well: whether a cash is preferred, and a suit to begin with."""

    cashes: bool
    suit: int


def _is_odd(position: Position, step: Step) -> bool:
    """Whether it names a spot card that nobody would play to win."""
    return not (step.ducks or position.under_way) and is_forlorn(position, step.hand, step.high)


def effort(script: Script | None) -> int:
    """How much there is to read."""
    if script is None:
        return 0
    cases = sum(3 * len(signs) + effort(branch) for signs, branch in script.cases)
    at, plan = script.order
    position = script.visits[0].tableau.suits[at]
    is_cash = position.is_master(plan.step.lead)
    return (
        cases
        + 2
        - is_cash
        + 3 * _is_odd(position, plan.step)
        + 3 * (len(plan.replies) + plan.covers)
        + effort(script.then)
    )


class _Scribe:
    """One draft."""

    def __init__(
        self, author: "Author", disciple: Disciple, manner: _Manner, least: Fraction, cases: int
    ) -> None:
        self._author, self._combiner, self._disciple = author, author.combiner, disciple
        self._weigh = author.combiner.layouts.weigh
        self._manner, self._cases_left = manner, cases
        self._least, self._vital = (
            each * author.combiner.layouts.total for each in (least, _VITAL)
        )

    def draft(
        self, visits: Sequence[Visit], wanted: JointSet, among: JointSet, suit: int
    ) -> Script | None:
        """For the `wanted` lies, or others `among` these that weigh as much."""
        here = [each for each in visits if isinstance(each.spot.tableau, Tableau)]
        here.sort(key=lambda each: -self._weigh(each.spot.lies & wanted))
        among &= ~_lies([each for each in visits if each.spot.tableau == "stopped"])
        cases: list[tuple[tuple[Sign, ...], Script]] = []
        while here and here[0].spot.lies & wanted:
            order, kept = self._best_order(here, wanted, among, suit)
            if order is None:
                break
            found = None
            least = self._least if self._cases_left > 0 else self._vital
            if self._weigh(wanted) - self._weigh(kept) > least and self._cases_left > -_SPARE_CASES:
                found = self._case(here, order, wanted, suit)
            if found is None:
                after = self._disciple.onward(here, order)
                is_played = [each for each in here if _is_playable(each, order)]
                return Script(
                    (*cases,), order, self.draft(after, kept, among, order.at), (*is_played,)
                )
            self._cases_left, among = self._cases_left - len(found), wanted
            chosen = [each for each in here if all(sign.holds(each) for sign in found)]
            here = [each for each in here if not all(sign.holds(each) for sign in found)]
            if branch := self.draft(chosen, wanted, wanted, suit):
                cases.append((found, branch))
        return replace(cases[-1][1], cases=(*cases[:-1], *cases[-1][1].cases)) if cases else None

    def _spots(self, visits: Sequence[Visit], order: Instruction) -> list[Spot]:
        self._combiner.spend(_A_VISIT * len(visits))
        return [each.spot for each in self._disciple.onward(visits, order)]

    def _best_order(
        self, visits: Sequence[Visit], wanted: JointSet, among: JointSet, suit: int
    ) -> tuple[Instruction | None, JointSet]:
        combiner, weigh = self._combiner, self._weigh
        live = [each for each in visits if each.spot.lies & among]
        elsewhere = wanted & ~_lies(live)  # made already, or in another case
        among = among & _lies(live) | elsewhere
        best: tuple[Instruction | None, JointSet] = None, elsewhere
        orders = sorted(
            self._author.orders(visits[0]), key=lambda each: self._rank(each, visits[0], suit)
        )
        tried: list[tuple[int, int, Instruction, list[Spot]]] = []
        for order in orders:
            spots = self._spots(live, order)
            if (most := weigh(combiner.possible(spots, among))) < weigh(wanted):
                tried.append((-most, len(tried), order, spots))
            elif combiner.can_make(spots, wanted):
                return order, wanted
            elif weigh(kept := combiner.quick(spots, among)) >= weigh(wanted):
                return order, kept
            elif weigh(kept) > weigh(best[1]):
                best = order, kept
        for less, _, order, spots in sorted(tried):
            if -less > weigh(best[1]) and weigh(kept := combiner.quick(spots, among)) > weigh(
                best[1]
            ):
                best = order, kept
        return best

    def _rank(self, order: Instruction, visit: Visit, suit: int) -> tuple[object, ...]:
        position, plan = visit.tableau.suits[order.at], order.plan
        is_idle = top_winners(position) == position.rounds  # nothing can be set up in it
        is_cash = position.is_master(plan.step.high)
        rider = len(plan.replies) + plan.covers
        return (
            _is_odd(position, plan.step),
            rider,
            is_idle,
            order.at != suit,
            is_cash != self._manner.cashes,
        )

    def _case(
        self, visits: Sequence[Visit], order: Instruction, wanted: JointSet, suit: int
    ) -> tuple[Sign, ...] | None:
        """Signs for some of the visits that the order does not serve, and that another does."""
        live = [each for each in visits if each.spot.lies & wanted]
        weights = [self._weigh(each.spot.lies & wanted) for each in live]

        def served(order: Instruction) -> int:
            keeps = (self._combiner.can_make(self._spots([each], order), wanted) for each in live)
            return sum(keep << at for at, keep in enumerate(keeps))

        every = (1 << len(live)) - 1
        if not (bad := every & ~served(order)):
            return None
        worst = live[max(range(len(live)), key=lambda at: weights[at] * (bad >> at & 1))]
        others = [served(each) for each in self._author.orders(worst) if not each.plan.replies]
        seen: dict[int, tuple[int, tuple[Sign, ...]]] = {}
        for cost, sign in noticeable(self._combiner.layouts, live):
            where = sum(sign.holds(each) << at for at, each in enumerate(live))
            seen[where] = min(seen.get(where, (cost, (sign,))), (cost, (sign,)), key=lambda e: e[0])
        for one, other in combinations([each for each in seen if each & bad], 2):
            (cost, first), (more, second) = seen[one], seen[other]
            seen.setdefault(one & other, (cost + more + 2, first + second))

        def merit(where: int) -> float:
            def weight(some: int) -> int:
                return sum(each for at, each in enumerate(weights) if some >> at & 1)

            spoilt = min((weight(where & ~each) for each in others), default=0)
            return (weight(where & bad) - 2 * spoilt) / (6 + seen[where][0])

        best = max((each for each in seen if each & bad and each != every), key=merit, default=None)
        return seen[best][1] if best and merit(best) > 0 else None


def _lies(visits: Sequence[Visit]) -> JointSet:
    found = 0
    for each in visits:
        found |= each.spot.lies
    return found


def _is_playable(visit: Visit, order: Instruction) -> bool:
    position = visit.tableau.suit(order.at)
    return order.plan.step_in(position).cards(position) is not None


class Author:
    """It writes the playbook for one question. `most_cases` is how many a reader will stand."""

    def __init__(self, combiner: Combiner, most_cases: int) -> None:
        self.combiner, self._most_cases = combiner, most_cases
        question = combiner.question
        known = Conditions(entries=question.entries, danger=question.danger)
        self._solvers = [Solver(suit.holding, known) for suit in question.suits]
        self._orders: dict[tuple[int, Position], list[Instruction]] = {}
        self._tried: set[object] = set()
        self._disciples: dict[tuple[Guard, ...], Disciple] = {}
        self._best = Playbook((Guard(),) * len(question.suits), None, 0)

    def orders(self, visit: Visit) -> list[Instruction]:
        """The tactics' plays, as a player names them."""
        tableau, found = visit.tableau, []
        for at in range(len(tableau.suits)) if tableau.under_way is None else [tableau.under_way]:
            position = tableau.suit(at)._replace(lose=None, danger=self.combiner.question.danger)
            if (at, position) not in self._orders:
                plans = (p for s in self._solvers[at].plays(position) for p in _ways(position, s))
                self._orders[at, position] = [Instruction(at, plan) for plan in plans]
            found += self._orders[at, position]
        return found

    def playbook(self) -> Playbook:
        self._best = self._scored(Disciple(self.combiner.layouts, self._best.guards), None)
        self.combiner.within(_STEPS, self._write)
        best, disciple = self._best, self._disciple(self._best.guards)
        visits = disciple.settled([disciple.first(self.combiner.proof.start)])
        return best._replace(script=_revisited(disciple, best.script, visits, best.wins))

    def _write(self) -> None:
        """A plain draft comes first, in case the steps run out. Then the guards are settled."""
        layouts, least = self.combiner.layouts, _WORTH_A_CASE[0]
        manners = [
            _Manner(cashes, at) for cashes in (False, True) for at in range(len(layouts.suits))
        ]
        self._try(self._best.guards, manners[0], least)
        for at in layouts.rules.open_suits:
            for guard in () if self._is_whole(self._best) else self._guards(at):
                guards = (*self._best.guards[:at], guard, *self._best.guards[at + 1 :])
                if not self._is_whole(self._best):
                    self._try(guards, manners[0], least)
        for least in _WORTH_A_CASE:
            for manner in manners:
                if self._is_whole(self._best) and effort(self._best.script) <= _SHORT:
                    return
                self._try(self._best.guards, manner, least)
            if self._is_whole(self._best):
                return

    def _is_whole(self, book: Playbook) -> bool:
        return self.combiner.layouts.chance(book.wins) >= self.combiner.proof.attained.value

    def _guards(self, at: int) -> Iterator[Guard]:
        """Those that differ from the best so far in one thing."""
        position = self.combiner.layouts.start.suits[at]._replace(under_way=None)
        for held_up in (each for each in _HOLD_UPS if each[-1] < position.rounds):
            yield self._best.guards[at]._replace(held_up=held_up, keeps_top=False)
            if top_winners(position) and any(
                TEN - 1 <= card < position.top_missing for card in sum(position.hands, ())
            ):
                yield self._best.guards[at]._replace(held_up=held_up, keeps_top=True)
        for defender in (1, 0):
            cards = [card for card in distinct(position, 1 - defender) if card >= TEN - 1]
            for card in (
                (LOW, *reversed(cards)) if cards and position.hands[1 - defender][1:] else ()
            ):
                east, west = self._best.guards[at].seconds
                yield self._best.guards[at]._replace(
                    seconds=(east, card) if defender else (card, west)
                )

    def _try(self, guards: tuple[Guard, ...], manner: _Manner, least: Fraction) -> None:
        """The draft is kept if it is the best so far."""
        combiner, layouts = self.combiner, self.combiner.layouts
        if (guards, manner, least) in self._tried:
            return
        self._tried.add((guards, manner, least))
        disciple, proof = self._disciple(guards), combiner.proof
        visits = disciple.settled([disciple.first(proof.start)])
        spots, wanted = [each.spot for each in visits], proof.attained.wins
        if not combiner.can_make(spots, wanted):
            wanted = combiner.quick(spots, width=3)
        if layouts.chance(wanted) + _NEARLY >= layouts.chance(self._best.wins):
            scribe = _Scribe(self, disciple, manner, least, self._most_cases)
            found = self._scored(disciple, scribe.draft(visits, wanted, layouts.all, manner.suit))
            self._best = max(self._best, found, key=self._merit)
            if layouts.chance(found.wins) + _NEARLY >= layouts.chance(self._best.wins):
                self._best = max(self._pruned(disciple, found), self._best, key=self._merit)

    def _merit(self, book: Playbook) -> tuple[object, ...]:
        work = effort(book.script) + sum(guard != Guard() for guard in book.guards)
        chance = self.combiner.layouts.chance(book.wins) + _NEARLY * self._is_whole(book)
        return chance - _NEARLY * Fraction(work, 10), -work

    def _disciple(self, guards: tuple[Guard, ...]) -> Disciple:
        if guards not in self._disciples:
            self._disciples[guards] = Disciple(self.combiner.layouts, guards)
        return self._disciples[guards]

    def _scored(self, disciple: Disciple, script: Script | None) -> Playbook:
        visits = disciple.settled([disciple.first(self.combiner.proof.start)])
        wins = self.combiner.layouts.all & ~disciple.fails(script, visits)
        return Playbook(disciple.guards, script, wins)

    def _pruned(self, disciple: Disciple, book: Playbook) -> Playbook:
        """Without any step or case that adds nothing."""
        weigh = self.combiner.layouts.weigh
        for shorter in _shorter(book.script):
            self.combiner.spend(_A_VISIT * effort(shorter))
            if weigh((found := self._scored(disciple, shorter)).wins) >= weigh(book.wins):
                return self._pruned(disciple, found)
        for at, guard in enumerate(book.guards):
            east, west = guard.seconds
            for seconds in {(None, west), (east, None)} - {guard.seconds}:
                guards = (
                    *book.guards[:at],
                    guard._replace(seconds=seconds),
                    *book.guards[at + 1 :],
                )
                found = self._scored(plainer := self._disciple(guards), book.script)
                if weigh(found.wins) >= weigh(book.wins):
                    return self._pruned(plainer, found)
        return book


def _shorter(script: Script | None) -> Iterator[Script | None]:
    if script is None:
        return
    cases, then = script.cases, script.then
    for at, (signs, branch) in enumerate(cases):
        for less in (None, *filter(None, _shorter(branch))):
            yield replace(
                script, cases=(*cases[:at], *([(signs, less)] if less else []), *cases[at + 1 :])
            )
    if not (then and then.cases) and (then or not cases):
        yield then and replace(then, cases=cases)
    yield from (replace(script, then=each) for each in _shorter(then))


def _revisited(
    disciple: Disciple, script: Script | None, visits: Sequence[Visit], wins: JointSet
) -> Script | None:
    """With the visits that really come to each order, and on which it matters."""
    if script is None:
        return None
    weigh, cases = disciple.layouts.weigh, []
    rest = [each for each in visits if isinstance(each.spot.tableau, Tableau)]
    for signs, branch in script.cases:
        chosen = [each for each in rest if all(sign.holds(each) for sign in signs)]
        rest = [each for each in rest if not all(sign.holds(each) for sign in signs)]
        cases.append((signs, _revisited(disciple, branch, chosen, wins) or branch))
    then = _revisited(disciple, script.then, disciple.onward(rest, script.order), wins)
    here = [each for each in rest if each.spot.lies & wins and _is_playable(each, script.order)]
    here.sort(key=lambda each: -weigh(each.spot.lies & wins))
    passed_over = _lies([each for each in rest if not _is_playable(each, script.order)])
    return Script((*cases,), script.order, then, (*here,) or script.visits, passed_over)


def _ways(position: Position, step: Step) -> Iterator[Plan]:
    """The step, and the same with another card from third hand when second hand shows out."""
    yield only(step)
    if position.under_way or position.is_master(step.high):
        return
    if master := position.cheapest_over(1 - step.hand, position.top_missing):
        yield Plan(step, (((NO_CARD,), master),))

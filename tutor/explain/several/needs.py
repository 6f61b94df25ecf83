"""The search for a few plain lies that make up most of a set of joint layouts, and nothing else."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, partial, reduce
from itertools import permutations, product
from operator import and_, or_
from typing import Final

from tutor.explain.layouts.finding import Lies
from tutor.explain.layouts.lies import Clause
from tutor.explain.several.lies import JointLie, SuitLie, effort_of, is_a_length, of_partner
from tutor.explain.several.names import SuitNames
from tutor.model.layouts import LayoutSet
from tutor.model.memory import remembered
from tutor.model.several.layouts import JointSet

_FREAK: Final = Fraction(1, 20)  # the chance of a break so bad or worse
_TYPICAL, _USUAL = Fraction(3, 4), Fraction(9, 10)
_PLAIN, _AT_A_GLANCE = 17, 25  # the most effort for one suit, and for all
_PRICE: Final = 1 / 250  # the share of the set that one unit of effort must add
_A_CHANCE, _A_HEDGE = 4, 2  # the effort of one more lie, and of excepting freaks
_A_RANGE: Final = 5  # of lengths, in a suit that is not under attack
_MOST_PARTS: Final = 3
_STARTS, _NAMINGS, _POOL, _BEAM = 10, 5, 30, 4  # how many are tried


class JointNeeds:
    def __init__(self, names: SuitNames, spends: Callable[[int], object]) -> None:
        self._layouts = layouts = names.layouts
        self._spends = spends
        self._lies = [Lies(*each) for each in zip(layouts.suits, names.of, strict=True)]
        self._each = [[layouts.lying(at, [e]) for e in s.all] for at, s in enumerate(layouts.suits)]
        self._where, self._namings = remembered(self._find_where), remembered(self._find_namings)

    @cached_property
    def freaks(self) -> JointSet:
        """Where some suit breaks so badly that a player would not count on it."""
        found = 0
        for at, suit in enumerate(self._layouts.suits):
            longest = [max(self._layouts.lengths_of(at, each)) for each in suit.all]
            tails = (
                sum(self._each[at][e] for e in suit.all if longest[e] >= n) for n in {*longest}
            )
            found = reduce(or_, (e for e in tails if self._layouts.chance(e) < _FREAK), found)
        return found

    def making_up(self, wanted: JointSet, spared: JointSet, most: int) -> tuple[JointLie, ...]:
        """At `most` so many lies. Each is true only on layouts that are `wanted` or `spared`."""
        worth, bad = partial(self._worth, wanted), self._layouts.all & ~wanted & ~spared
        pool = self._pool(wanted, bad)
        pool = sorted([*pool, *self._mirrored(pool, bad)], key=lambda e: -worth((e,)))
        chief = list[JointLie]()
        for lie in pool:
            if len(chief) < _POOL and all(lie.lies & wanted & ~each.lies for each in chief):
                chief.append(lie)
        best: list[tuple[JointLie, ...]] = [(each,) for each in chief[:_BEAM]]
        for _ in range(1, most):
            longer = {frozenset(e): e for e in ((*some, lie) for some in best for lie in chief)}
            best = sorted([*best, *longer.values()], key=worth, reverse=True)[:_BEAM]
        return best[0] if best and worth(best[0]) > 0 else ()

    def pared(self, lie: JointLie) -> JointLie:
        """Without a part that is nearly always so."""
        parts = [each for each in lie.parts if self._layouts.chance(self._where(each)) < _USUAL]
        if lie.is_mirrored or not parts:
            return lie
        return JointLie((*parts,), reduce(and_, map(self._where, parts)))

    def typical(self, wanted: JointSet, wins: JointSet) -> JointLie | None:
        """One clause each of a suit or two, which are together true of most of these layouts.

        None is a bad sign for the line's `wins`, but for a bad break.
        """
        weigh, parts, where = self._layouts.weigh, list[SuitLie](), self._layouts.all
        rules = self._layouts.rules
        suits = (at for at in range(len(self._lies)) if rules.no_exit or at not in rules.open_suits)
        telling = (part for at in suits for part in self._telling(at, wanted)[:3])
        for part in sorted(telling, key=lambda each: weigh(self._where(each))):
            is_most = weigh(where & self._where(part) & wanted) >= _TYPICAL * weigh(wanted)
            is_new = all(at != part[0] for at, _ in parts) and len(parts) < 2
            chance = self._layouts.chance
            is_good = chance(wins & self._where(part)) >= chance(wins) * chance(self._where(part))
            is_new &= is_good or not part[1].names_cards
            if is_most and is_new and self._layouts.chance(self._where(part)) < _TYPICAL:
                parts, where = sorted([*parts, part], key=lambda e: e[0]), where & self._where(part)
        return JointLie((*parts,), where) if parts else None

    def _worth(self, wanted: JointSet, some: Sequence[JointLie]) -> float:
        told, weigh = reduce(or_, (each.lies for each in some)), self._layouts.weigh
        shared = sum(map(effort_of, common(some))) * (len(some) - 1)
        effort = sum(each.effort + _A_CHANCE for each in some) - shared
        effort += _A_HEDGE * bool(told & ~wanted)
        return weigh(told & wanted) / weigh(wanted) - _PRICE * effort

    def _pool(self, wanted: JointSet, bad: JointSet) -> list[JointLie]:
        """Beside plain lies of the other suits, the widest that can be said of each."""
        suits, found = range(len(self._lies)), dict[JointSet, JointLie]()
        starts = [self._telling(at, wanted) for at in suits]
        for _ in range(2):  # the second time, with the lies that the first has turned up
            for at in suits:
                for choice in product(*([None, *starts[e]] for e in suits if e != at)):
                    for lie in self._completed([*filter(None, choice)], at, wanted, bad):
                        found[lie.lies] = min(found.get(lie.lies, lie), lie, key=lambda e: e.effort)
            best = sorted(found.values(), key=lambda each: -self._worth(wanted, (each,)))
            parts = dict.fromkeys(part for each in best[:_POOL] for part in each.parts)
            starts = [[each for each in parts if each[0] == at][:_STARTS] for at in suits]
        return [*found.values()]

    def _completed(
        self, parts: Sequence[SuitLie], at: int, wanted: JointSet, bad: JointSet
    ) -> Iterator[JointLie]:
        if len(parts) >= _MOST_PARTS:
            return
        suit, where = self._layouts.suits[at], reduce(and_, map(self._where, parts), -1)
        danger = where & bad
        self._spends(1)
        safe = suit.set_of([each for each in suit.all if not danger & self._each[at][each]])
        for part in self._namings(at, safe) if danger else ():
            lie = JointLie(
                (*sorted([*parts, part], key=lambda e: e[0]),), where & self._where(part)
            )
            clauses = sum(len(each.ways[0]) for _, each in lie.parts)
            if lie.effort <= _AT_A_GLANCE and clauses <= _MOST_PARTS and lie.lies & wanted:
                yield lie

    def _telling(self, at: int, wanted: JointSet) -> list[SuitLie]:
        """The clauses about one suit that say most about whether a layout is wanted."""
        suit, weigh = self._layouts.suits[at], self._layouts.weigh
        usual = weigh(wanted) / self._layouts.total
        lift = [weigh(each & wanted) - usual * weigh(each) for each in self._each[at]]
        simple = (e for e in self._sayable(at, suit.set_of(suit.all)) if e[1].is_one_clause)
        return sorted(simple, key=lambda e: -sum(lift[x] for x in e[1].layouts) / effort_of(e))[
            :_STARTS
        ]

    def _find_namings(self, at: int, safe: LayoutSet) -> list[SuitLie]:
        """The best of those that no plainer one takes in."""
        found = list[SuitLie]()
        for part in sorted(self._sayable(at, safe), key=effort_of):
            if not any(part[1].layouts <= each.layouts for _, each in found):
                found.append(part)
        found.sort(key=lambda each: -each[1].layouts.weight * (2 * _PLAIN - effort_of(each)))
        return found[:_NAMINGS]

    def _sayable(self, at: int, within: LayoutSet) -> Iterator[SuitLie]:
        """A range of one defender's lengths means something only in a suit that he may lead."""
        rules = self._layouts.rules
        is_attacked = at in rules.open_suits and not rules.no_exit
        for lie in self._lies[at].within(within) if within else ():
            clause = lie.ways[0][0]
            if lie.is_one_clause and is_a_length(clause):
                if _is_a_bound(clause) and at not in rules.open_suits:
                    continue
                lie = of_partner(lie, "at least")  # it is the defender who runs out that matters
            if not is_attacked and any(map(_is_a_bound, lie.ways[0])):
                lie = lie._replace(effort=lie.effort + _A_RANGE)
            if (
                len(lie.ways) == 1
                and lie.effort <= _PLAIN
                and lie.ways[0][-1].listed <= _MOST_PARTS
            ):
                yield at, lie

    def _find_where(self, part: SuitLie) -> JointSet:
        return sum(self._each[part[0]][each] for each in part[1].layouts)

    def _mirrored(self, pool: Sequence[JointLie], bad: JointSet) -> Iterator[JointLie]:
        """Those in which it is all one which defender has a card, so long as he has a length."""
        for lie in pool:
            for card, length, *rest in permutations(lie.parts) if lie.parts[1:] else ():
                (held, *more), (long, *also) = card[1].ways[0], length[1].ways[0]
                is_placed = len(held.cards) == 1 and held.effort == 0 and held.rest[:3] == "the"
                is_his = _is_a_bound(long) and long.subject == held.subject
                are_breaks = all(e.verb == "breaks" for _, each in rest for e in each.ways[0])
                if is_placed and is_his and are_breaks and not (more or also):
                    other = self._turned(length) & ~self._where(card)
                    other = reduce(and_, map(self._where, rest), other)
                    if not other & bad:
                        yield JointLie((card, length, *rest), lie.lies | other, is_mirrored=True)

    def _turned(self, length: SuitLie) -> JointSet:
        """Where the other defender has such a length."""
        (at, lie), lengths_of = length, self._layouts.lengths_of
        lengths = {lengths_of(at, each)[::-1] for each in lie.layouts}
        every = self._layouts.suits[at].all
        return sum(self._each[at][each] for each in every if lengths_of(at, each) in lengths)


def _is_a_bound(clause: Clause) -> bool:
    return is_a_length(clause) and clause.rest.startswith("at ")


def common(some: Sequence[JointLie]) -> list[SuitLie]:
    """What they all need."""
    if any(each.is_mirrored for each in some):
        return []
    return [part for part in some[0].parts if all(part in each.parts for each in some)]

"""The search for lies that are easy to say, and are like a set of layouts."""

from collections.abc import Iterable, Iterator
from functools import cached_property, reduce
from itertools import combinations, product
from operator import or_
from typing import Final, NamedTuple

from tactics.cards import EAST, JACK, TEN, WEST, Cards, Defender
from tutor.explain.layouts.lies import Clause, Lie, holding_words
from tutor.explain.vocabulary import Vocabulary, pips, rank_name, the
from tutor.model.layouts import Layout, Layouts, LayoutSet
from tutor.model.memory import remembered
from tutor.model.played import DEFENDERS, gone
from tutor.model.text.prose import counted, listed, number

_LOWEST_NAMED: Final = 8  # a condition on a lower card is exact by accident, and explains nothing
_MOST_NAMED: Final = 3  # cards in one clause
_MOST_EFFORT: Final = 25
_PLAIN: Final = 19
VAGUE: Final = 9  # the effort of "the king, queen or jack"
_MOST_SPELT: Final = 4  # holdings in a list
_BEAM: Final = 7
_SHORT: Final = {(1, 1): "singleton", (2, 2): "doubleton", (1, 2): "singleton or doubleton"}


class _Holdings(NamedTuple):
    """Layouts that differ only in equal cards and x's, as East's and West's cards are `spelt`."""

    layouts: LayoutSet
    spelt: list[list[str]]
    lengths: list[int]
    short: Defender
    cards: Cards


def _spelling(named: Cards, length: int) -> str:
    """Empty if it names no card, or has too many x's to count."""
    return holding_words(sorted(named, reverse=True), length) if named and length < 6 else ""


def likeness(lie: Lie, wanted: LayoutSet) -> float:
    """1 if they are the same layouts, and 0 if they share none."""
    shared = lie.layouts.shared(wanted)
    return shared / (lie.layouts.weight + wanted.weight - shared)


class Lies:
    def __init__(self, layouts: Layouts, vocabulary: Vocabulary) -> None:
        self._layouts, self._name = layouts, vocabulary.defender
        self._every, self._none = layouts.set_of(layouts.all), layouts.set_of(())
        self._played = [gone(layouts.conditions.played, seat) for seat in DEFENDERS]
        self._dealt = len(layouts.holding.missing)
        self.near = remembered(self._near)

    def when(self, wanted: LayoutSet) -> str | None:
        """`when West has the king`, `unless the suit breaks 4-0`; None if nothing is as plain."""
        if wanted == self._every:
            return "however the cards lie"
        ways = [(lie.effort, f"when {lie.words}") for lie in self.exactly(wanted)]
        if 2 * wanted.weight > self._layouts.total:  # an exception is made to what usually happens
            others = self.exactly(self._every - wanted)
            ways += [(lie.effort + 2, f"unless {lie.words}") for lie in others]
        return min(ways)[1] if ways else None

    def exactly(self, wanted: LayoutSet) -> list[Lie]:
        """The plainest first."""
        found = (lie for lie in self.near(wanted) if lie.layouts == wanted and lie.effort <= _PLAIN)
        return sorted(found, key=lambda lie: lie.effort)

    def within(self, wanted: LayoutSet) -> list[Lie]:
        """Some that are true only on these layouts."""
        some = [*self.near(wanted), *self._simple.values()]
        named = (lie for lie in self._simple.values() if lie.names_cards)
        wide = sorted(named, key=lambda lie: -likeness(lie, wanted))[:_BEAM]
        some += filter(None, (_both(one, other) for one in wide for other in self._simple.values()))
        return [lie for lie in some if lie.layouts <= wanted]

    def _near(self, wanted: LayoutSet) -> list[Lie]:
        """A few lies that are easy to say, and much like these layouts."""
        found = [*self._spelt(wanted)]
        if wanted in self._simple:
            return [self._simple[wanted], *found]
        found += self._ways(wanted, self._none)
        inside = [
            lie
            for lie in self._simple.values()
            if 10 * lie.layouts.shared(wanted) >= 9 * lie.layouts.weight
        ]
        inside.sort(key=lambda lie: 0.01 * lie.effort - likeness(lie, wanted))
        for first in inside[:3]:
            if rest := wanted - first.layouts:
                others = self._ways(rest, first.layouts)
                found += filter(None, (_either(first, each) for each in others))
        return [lie for lie in found if lie.effort <= _MOST_EFFORT]

    def _spelt(self, wanted: LayoutSet) -> Iterator[Lie]:
        """The likeliest holdings, as a book lists them: `West has K-x or Q-x`."""
        for kinds in self._holdings:
            inside = [e for e in kinds if 10 * e.layouts.shared(wanted) >= 9 * e.layouts.weight]
            for count in range(1, min(len(inside), _MOST_SPELT) + 1):
                some = inside[:count]
                # All are said of one defender, or each of the one who is short.
                for sides in {(EAST,) * count, (WEST,) * count, tuple(e.short for e in some)}:
                    yield from self._listing(some, sides)

    def _listing(self, some: list[_Holdings], sides: tuple[Defender, ...]) -> Iterator[Lie]:
        held: dict[Defender, list[str]] = {}
        for each, side in sorted(zip(some, sides, strict=True), key=lambda e: e[0].lengths[e[1]]):
            held.setdefault(side, []).extend(each.spelt[side])
        names = [name for spelt in held.values() for name in spelt]
        if len(names) <= _MOST_SPELT and all(names):
            ways: list[tuple[Clause, ...]]
            ways = [
                (Clause(*self._has(d), listed(his, "or"), some[0].cards, listed=len(names)),)
                for d, his in held.items()
            ]
            effort = 4.5 * len(ways) - 1.5 + sum(1.5 + name.count("-") ** 2 / 5 for name in names)
            # A list of spot cards is usually a wish about his partner's honours, in disguise.
            effort += 3 * sum(name[0] in "98" for name in names)
            layouts, top = self._any(each.layouts for each in some), self._layouts.runs[0]
            if len(held) == 1 and len(top) == 1 and top[0] >= JACK:
                # That his partner has the top honour may be the main thing, and must not go unsaid.
                partner = 1 - sides[0]
                if all(top[0] in each.held[partner] for each in layouts):
                    ways = [(Clause(self._name(partner), "has", the(top), top), *ways[0])]
            lowest = some[0].cards[-1]
            is_narrow = any("-x" in name and f"{pips(lowest)}-x" not in name for name in names)
            note = f" (x is below {the(lowest)})" * (is_narrow and lowest <= TEN)
            effort += 2 * (len(ways[0]) - 1) + bool(note)
            yield Lie(layouts, tuple(ways), effort, note=note)

    @cached_property
    def _holdings(self) -> list[list[_Holdings]]:
        """With the honours named, and then with each further run. The likeliest are first."""
        runs, found = self._layouts.runs, []
        honours = max(1, sum(run[0] >= JACK for run in runs))
        for count in range(honours, len(self._keys) + 1):
            kinds: dict[tuple[int, ...], list[Layout]] = {}
            for each in self._layouts.all:
                kind = len(each.west), *(each.west.count(run[0]) for run in runs[:count])
                kinds.setdefault(kind, []).append(each)
            every = (self._alike(alike, runs[:count]) for alike in kinds.values())
            found.append(sorted(every, key=lambda each: -each.layouts.weight))
        return found

    def _alike(self, layouts: list[Layout], named: tuple[Cards, ...]) -> _Holdings:
        spelt, lengths = [], []
        # No x may outrank a card that is spelt.
        unnamed = (run[0] for run in self._layouts.runs[len(named) :])
        least = max(min(named[-1][-1], TEN - 1), next(unnamed, 0))
        for side, held in enumerate(layouts[0].held):
            seen = [card for card in self._played[side] if card >= least]
            ways = product(*(combinations(run, held.count(run[0])) for run in named))
            lengths.append(length := len(held) + len(self._played[side]))
            spelt.append([_spelling(sum(way, (*seen,)), length) for way in ways])
        short = min((EAST, WEST), key=lambda side: (not all(spelt[side]), lengths[side]))
        return _Holdings(self._layouts.set_of(layouts), spelt, lengths, short, sum(named, ()))

    def _ways(self, wanted: LayoutSet, counted_already: LayoutSet) -> list[Lie]:
        """The likest lies of one or two clauses."""

        def unlike(lie: Lie) -> float:
            shared = lie.layouts.shared(wanted)
            own = (lie.layouts - counted_already).weight
            return 0.004 * lie.effort - shared / (own + total - shared)

        total = wanted.weight
        wide = [lie for lie in self._simple.values() if 2 * lie.layouts.shared(wanted) >= total]
        wide.sort(key=unlike)
        whole = [lie for lie in wide[_BEAM:] if wanted <= lie.layouts][:_BEAM]
        pairs = filter(None, (_both(*pair) for pair in combinations(wide[:_BEAM] + whole, 2)))
        return wide[:_BEAM] + whole[:2] + sorted(pairs, key=unlike)[:_BEAM]

    @cached_property
    def _simple(self) -> dict[LayoutSet, Lie]:
        """The plainest clause for each set of layouts that has one."""
        found: dict[LayoutSet, Lie] = {}
        for layouts, clause in (*self._places(), *self._breaks(), *self._drops(), *self._lengths()):
            effort = clause.effort + 2 + len(clause.rest.split())
            is_plainer = layouts not in found or effort < found[layouts].effort
            if layouts and layouts != self._every and is_plainer:
                found[layouts] = Lie(layouts, ((clause,),), effort)
        return found

    def _by_count(self, cards: Cards) -> list[list[LayoutSet]]:
        """Where East, and where West, has none of these cards, one, two…"""
        counts = [sum(map(each.west.count, cards)) for each in self._layouts.all]
        west = [
            self._layouts.set_of([each for each in self._layouts.all if counts[each] == count])
            for count in range(len(cards) + 1)
        ]
        return [west[::-1], west]

    @cached_property
    def _keys(self) -> list[Cards]:
        """The runs that are worth naming."""
        runs, lowest = self._layouts.runs, min(sum(self._layouts.start.hands, ()), default=0)
        keys = [run for run in runs if run[-1] >= _LOWEST_NAMED and run[-1] > lowest]
        return [run for run in keys if run[-1] >= TEN or run != runs[-1]][:4] or [*runs[:1]]

    @cached_property
    def _groups(self) -> dict[Cards, list[list[LayoutSet]]]:
        """Cards that are spoken of together. They are whole runs."""
        groups = (sum(some, ()) for size in (1, 2, 3) for some in combinations(self._keys, size))
        return {cards: self._by_count(cards) for cards in groups if len(cards) <= _MOST_NAMED}

    @cached_property
    def _by_length(self) -> list[list[LayoutSet]]:
        left = self._by_count(tuple(card for run in self._layouts.runs for card in run))
        return [[self._none] * len(self._played[side]) + left[side] for side in (EAST, WEST)]

    def _any(self, some: Iterable[LayoutSet]) -> LayoutSet:
        return reduce(or_, some, self._none)

    def _long(self, defender: Defender, least: int, most: int) -> LayoutSet:
        return self._any(self._by_length[defender][least : most + 1])

    def _has(self, defender: Defender) -> tuple[str, str]:
        return self._name(defender), "started with" if self._played[defender] else "has"

    def _places(self) -> Iterator[tuple[LayoutSet, Clause]]:
        honours = tuple(card for run in self._layouts.runs for card in run if card >= TEN)
        for cards, counts in self._groups.items():
            are_the_honours = cards == honours and len(cards) == _MOST_NAMED
            three = "the three missing honours" if are_the_honours else the(cards)
            rests = {len(cards): "both " * (len(cards) == 2) + the(cards)}
            rests |= {1: the(cards, "or")} if len(cards) > 1 else {}
            rests |= {2: f"at least two of {three}"} if len(cards) > 2 else {}
            for defender in (WEST, EAST):
                for least, rest in rests.items():
                    is_vague = least < len(cards) and (len(cards) > 2 or cards[-1] < TEN - 1)
                    effort = -2 if least == 2 else VAGUE * is_vague
                    clause = Clause(self._name(defender), "has", rest, cards, effort)
                    yield self._any(counts[defender][least:]), clause
            if len(cards) == 2 and cards[-1] >= TEN:
                yield counts[WEST][1], Clause(the(cards), "are", "split", cards, 5)

    def _breaks(self) -> Iterator[tuple[LayoutSet, Clause]]:
        so_far, even = self._none, (self._dealt + 1) // 2
        for long in range(even, self._dealt + 1):
            split = f"{long}-{self._dealt - long}"
            exactly = self._long(EAST, long, long) | self._long(WEST, long, long)
            yield exactly, Clause("the suit", "breaks", split, (), 1.5)
            yield (
                self._every - so_far,
                Clause("the suit", "breaks", _at_worst(long, self._dealt), (), -1),
            )
            so_far |= exactly
            yield so_far, Clause("the suit", "breaks", f"no worse than {split}", (), -1)

    def _drops(self) -> Iterator[tuple[LayoutSet, Clause]]:
        """Short honours, in either hand and in one."""
        for cards, counts in self._groups.items():
            some = [self._any(held[1:]) for held in counts]
            names = listed([*map(rank_name, cards)], "or")
            for lengths, how in _SHORT.items():
                short = [some[side] & self._long(side, *lengths) for side in (EAST, WEST)]
                yield (
                    self._any(short),
                    Clause(the(cards, "or"), "is", how, cards, 4 * len(cards) - 2),
                )
                for side in (WEST, EAST):
                    yield short[side], Clause(*self._has(side), f"a {how} {names}", cards)
            over = sum(card > cards[0] for card in sum(self._layouts.start.hands, ()))
            if len(cards) == 1 and over > 2 and not any(self._played):
                third = self._any(some[side] & self._long(side, 1, 3) for side in (EAST, WEST))
                effort = 2 if cards[0] >= (TEN if self._dealt > 5 else JACK) else 6
                yield third, Clause(the(cards), "falls", "in three rounds", cards, effort)
            if len(cards) == 2 and over > 1 and not any(self._played):
                short = [self._long(side, 0, 3) for side in (EAST, WEST)]
                held = [counts[WEST][2] & short[WEST], counts[EAST][2] & short[EAST]]
                both = self._any([*held, counts[WEST][1] & short[WEST] & short[EAST]])
                effort = 1 if cards[-1] >= TEN else 5
                yield both, Clause(the(cards), "fall", "in three rounds", cards, effort)
            if len(cards) == _MOST_NAMED == cards[0] - cards[-1] + 1:
                bare = [counts[side][2] & self._long(side, 2, 2) for side in (EAST, WEST)]
                two = f"two of {the(cards)} doubleton"
                yield self._any(bare), Clause("either defender", "has", two, cards, -4)
                for side in (WEST, EAST):
                    yield bare[side], Clause(*self._has(side), two, cards, -4)
            if len(cards) == 2:
                bare = [counts[side][2] & self._long(side, 2, 2) for side in (EAST, WEST)]
                pair, odd = "-".join(map(rank_name, cards)), 8 * (cards[0] - cards[1] > 2)
                yield self._any(bare), Clause(f"the {pair}", "is", "doubleton", cards, odd + 2)
                for side in (WEST, EAST):
                    yield bare[side], Clause(*self._has(side), f"{pair} doubleton", cards, odd + 1)

    def _lengths(self) -> Iterator[tuple[LayoutSet, Clause]]:
        dealt = self._dealt
        for side in (WEST, EAST):
            has = self._has(side)
            yield self._long(side, dealt, dealt), Clause(*has, f"all {number(dealt)} missing cards")
            for count in range(1, dealt):
                for how, his, least, most, effort in (
                    ("at most", "at least", 0, count, 1),
                    ("at least", "at most", count, dealt, 1),
                    ("exactly", "exactly", count, count, 5),
                ):
                    other = Clause(*self._has(1 - side), f"{his} {counted(dealt - count, 'card')}")
                    clause = Clause(*has, f"{how} {counted(count, 'card')}", (), effort, other)
                    yield self._long(side, least, most), clause


def _at_worst(long: int, dealt: int) -> str:
    """`4-1 or 5-0`: the breaks that give one defender at least so many cards."""
    breaks = [f"{each}-{dealt - each}" for each in range(long, dealt + 1)]
    return " or ".join(breaks) if len(breaks) < 3 else f"{breaks[0]} or worse"


def _both(one: Lie, other: Lie) -> Lie | None:
    """None if it would be clumsy: one card named twice, or two lengths."""
    layouts = one.layouts & other.layouts
    if not layouts or layouts in (one.layouts, other.layouts):
        return None
    way = sorted((one.ways[0][0], other.ways[0][0]), key=lambda each: len(each.cards) or _BEAM)
    if not way[0].cards or set(way[0].cards).intersection(way[1].cards):
        return None
    if way[1].partners and way[1].partners.subject == way[0].subject:
        way[1] = way[1].partners
    are_short = all("ton" in clause.rest for clause in way)  # singleton, doubleton
    if way[0][:2] == way[1][:2] and (len(way[0].cards) > 1 or are_short) and way[1].cards:
        return None
    effort = one.effort + other.effort + (1 if way[0][:2] != way[1][:2] else -1)
    return Lie(layouts, (tuple(way),), effort)


def _either(one: Lie, other: Lie) -> Lie | None:
    """None if one says nothing more, or both speak of the same break."""
    breaks = (any(clause.verb == "breaks" for clause in lie.ways[0]) for lie in (one, other))
    if one.layouts <= other.layouts or (all(breaks) and one.layouts & other.layouts):
        return None
    ways = sorted((one, other), key=lambda each: (len(each.ways[0]), -each.layouts.weight))
    effort = one.effort + other.effort + len(one.ways[0] + other.ways[0]) - 1
    parts = one.layouts - other.layouts, other.layouts - one.layouts
    return Lie(one.layouts | other.layouts, ways[0].ways + ways[1].ways, effort, parts)

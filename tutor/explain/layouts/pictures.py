"""Some layouts as a player pictures them: what one defender holds, such as `Q-x-x with West`."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations, product
from typing import NamedTuple

from tactics.cards import EAST, TEN, WEST, Cards, Defender
from tutor.explain.vocabulary import Vocabulary, pips, rank_name, the
from tutor.model.layouts import Layout, Layouts
from tutor.model.played import DEFENDERS, gone
from tutor.model.prose import listed, number

_Where = int  # a set of layouts, one bit each
_Share = tuple[int, int]  # the fewest and the most
_LOWEST_KEY = 8  # a lower card is an x
_MOST_KEYS = 3
_A_WORD = 0.03  # how much of the fit is given up to save one
_MOST_WORDS = 11
_MOST_IN_A_PAIR = 5  # words, in each of two alternatives
_LONGEST_SPELT = 5  # cards; nobody counts more x's than that
_BRIEF = 7  # words, which a brief picture stays under
_SHORTLIST = 8


class _Shape(NamedTuple):
    """A defender's share of each key run, and his length. With no defender, it is either one."""

    defender: Defender | None
    shares: tuple[_Share, ...]
    length: _Share


_Fields = tuple[Defender | None, tuple[_Share, ...], _Share]


class _Alternative(NamedTuple):
    """`effort` is what it takes to read, in words."""

    effort: float
    who: str  # empty for either defender
    what: str


class Picture(NamedTuple):
    """Its `parts` are alternatives, which come to exactly `layouts`."""

    parts: tuple[_Alternative, ...]
    layouts: frozenset[Layout]
    merit: float  # near one if it is short, and just what was wanted
    late: frozenset[str] = frozenset()  # those who have played, so that it is of their other cards

    @property
    def weight(self) -> int:
        return weight(self.layouts)

    @property
    def is_brief(self) -> bool:
        return _effort(self.parts) < _BRIEF

    @property
    def holder(self) -> str:
        """The defender, if the picture is of one alone."""
        return self.parts[0].who if len({part.who for part in self.parts}) == 1 else ""

    @property
    def held(self) -> str:
        text = " or ".join(part.what for part in self.parts)
        return text.replace(" or ", ", ", text.count(" or ") - 1) if len(self.parts) > 1 else text

    @property
    def clause(self) -> str:
        """`West has Q-x-x`."""
        has = "now has" if self.late.intersection(part.who for part in self.parts) else "has"
        if self.holder:
            return f"{self.holder} {has} {self.held}"
        return " or ".join(
            f"{who or 'either defender'} {has} {what}" for _, who, what in self.parts
        )

    @property
    def claim(self) -> str:
        """The clause, for where "either" might be read as each of them alone."""
        return self.clause.replace("either defender", "one defender")

    @property
    def noun(self) -> str:
        """`Q-x-x with West`."""
        parts = [(self.holder, self.held)] if self.holder else [part[1:] for part in self.parts]
        return " or ".join(
            what
            + " cards" * (what.split()[-2:-1] == ["all"])
            + (f" in {who}'s hand" if " without " in what else f" with {who}") * bool(who)
            + " in either hand" * (not who)
            for who, what in parts
        )


def weight(layouts: Iterable[Layout]) -> int:
    return sum(layout.weight for layout in layouts)


class Pictures:
    def __init__(self, layouts: Layouts, vocabulary: Vocabulary) -> None:
        self._layouts = layouts.all
        self._vocabulary = vocabulary
        self._runs = layouts.runs
        history = layouts.conditions.played
        late = [vocabulary.defender(d) for d in (EAST, WEST) if gone(history, DEFENDERS[d])]
        self._late = frozenset([*late, ""] if late else [])
        self._missing = sum(map(len, layouts.runs))
        runs = [run for run in layouts.runs if run is not layouts.runs[-1] or run[-1] >= TEN]
        keys = [run for run in runs if run[-1] >= _LOWEST_KEY and len(run) <= _MOST_KEYS]
        self._keys = keys[:_MOST_KEYS]
        self._wests: dict[Cards, list[_Where]] = {}
        self._parts: dict[_Shape, _Alternative] = {}
        self._weights: dict[_Where, int] = {}
        by_weight: dict[int, _Where] = {}
        for each in layouts.all:
            by_weight[each.weight] = by_weight.get(each.weight, 0) | 1 << each.place
        self._by_weight = [*by_weight.items()]

    def of(
        self,
        wanted: Iterable[Layout],
        within: Iterable[Layout],
        about: Defender | None = None,
        longest: int | None = None,
    ) -> Picture | None:
        """The short picture that is most like `wanted`, of those true only `within` some layouts.

        It can be made to be `about` one defender, and of a high card in a short holding.
        """
        aim, outside = _bits(wanted), ~_bits(within)
        inside = {
            where: allowed
            for where, shapes in self._shapes.items()
            if where & aim and not where & outside
            if (allowed := [s for s in map(_Shape._make, shapes) if _suits(s, about, longest)])
        }

        def part(where: _Where) -> _Alternative:
            return min(map(self._part, inside[where]))

        def likest(places: Iterable[_Where], also: _Where = 0) -> list[_Where]:
            return sorted(places, key=lambda where: -self._fit(where | also, aim))[:_SHORTLIST]

        best = likest(inside)
        choices: list[tuple[_Where, ...]] = [(where,) for where in best]
        for first in best[: _SHORTLIST // 2]:
            seconds = likest((where for where in inside if not where & first), first)
            choices += [(first, second) for second in seconds[: _SHORTLIST // 2]]
        rated = [
            (self._fit(sum(choice), aim) - _A_WORD * _effort(parts), parts, sum(choice))
            for choice in choices
            if _is_readable(parts := tuple(map(part, choice)))
        ]
        if not rated:
            return None
        merit, parts, where = max(rated)
        parts = tuple(sorted(parts, key=lambda part: " and " in part.what))  # "or" must come first
        layouts = frozenset(each for each in self._layouts if where >> each.place & 1)
        return Picture(parts, layouts, merit, self._late)

    def _fit(self, where: _Where, aim: _Where) -> float:
        return self._weight(where & aim) / self._weight(where | aim)

    def _weight(self, where: _Where) -> int:
        if (total := self._weights.get(where)) is None:
            total = sum([each * (where & alike).bit_count() for each, alike in self._by_weight])
            self._weights[where] = total
        return total

    @cached_property
    def _shapes(self) -> dict[_Where, list[_Fields]]:
        """There are hundreds, and few are ever wanted, so they are kept as plain tuples."""
        found: dict[_Where, list[_Fields]] = {}
        count = self._missing
        spans = [(0, count), *((n, n) for n in range(1, count + 1))]
        spans += [(0, n) for n in range(2, min(count, 5))] + [(n, count) for n in range(3, count)]
        spans += [(n, n + 1) for n in range(2, min(count - 1, 5))]
        lengths = [(span, *self._having((), span)) for span in spans]
        options = [
            [(share, self._having(run, share)) for share in _shares(run)] for run in self._keys
        ]
        for chosen in product(*options):
            shares, east, west = tuple(share for share, _ in chosen), -1, -1
            for _, (easts, wests) in chosen:
                east, west = east & easts, west & wests
            for span, easts, wests in lengths:
                easts, wests = east & easts, west & wests
                if (wests or easts) and self._can_be_said(shares, span):
                    found.setdefault(wests, []).append((WEST, shares, span))
                    found.setdefault(easts, []).append((EAST, shares, span))
                    if wests and easts and not wests & easts:
                        found.setdefault(wests | easts, []).append((None, shares, span))
        found.pop(0, None)
        return found

    def _having(self, run: Cards, share: _Share) -> tuple[_Where, _Where]:
        """Where East, and where West, has that share of the run; with no run, of the suit."""
        if run not in self._wests:
            self._wests[run] = counts = [0] * ((len(run) or self._missing) + 1)
            for each in self._layouts:
                counts[each.west.count(run[0]) if run else len(each.west)] |= 1 << each.place
        west, span = self._wests[run], slice(share[0], share[1] + 1)
        return sum(west[::-1][span]), sum(west[span])

    def _can_be_said(self, shares: Sequence[_Share], length: _Share) -> bool:
        """It names a card that he has, or is of his length alone, or of small cards alone."""
        if any(least for least, _ in shares):
            return True
        if all(most for _, most in shares):
            return length[0] > 0
        return not any(most for _, most in shares) and length[0] == length[1]

    def _part(self, shape: _Shape) -> _Alternative:
        if shape not in self._parts:
            who = "" if shape.defender is None else self._vocabulary.defender(shape.defender)
            what = self._holding(shape)
            effort = sum(1 + word.count("-") ** 2 / 6 for word in what.split())
            if shape.length == (1, 1) and any(least for least, _ in shape.shares):
                effort = 1  # a bare high card is what a player thinks of first
            elif shape.shares and not shape.shares[0][0] and shape.length[0] < self._missing:
                # Otherwise he thinks of the hand with the highest card, not of its partner's spots.
                effort += 3 if "small" in what else 1.5
            self._parts[shape] = _Alternative(effort, who, what)
        return self._parts[shape]

    def _holding(self, shape: _Shape) -> str:
        (least, most), keyed = shape.length, list(zip(self._keys, shape.shares, strict=True))
        has = [(run, share) for run, share in keyed if share[0]]
        lacks = [card for run, share in keyed if not share[1] for card in run]
        named = sum(share[0] for _, share in has)
        least = max(least, named)
        if least == self._missing > 2:
            return f"all {number(least)}"
        if least == self._missing == 2:
            return "both cards"
        if not has:
            small = "small " * bool(lacks)
            if most <= 2:
                return f"a {small}{('singleton', 'doubleton')[most - 1]}"
            return f"{_count(least, most, self._missing)} {small}cards"
        if spelt := self._spelt(keyed, range(least, most + 1)):
            return spelt
        cards = self._cards(has)
        without = f" without {the(lacks, 'or')}" if lacks else ""
        if (least, most) == (named, self._missing):
            return cards + without
        if most == 2 and named == 1:
            short = f"{'singleton or ' * (least == 1)}doubleton"
            return f"a {short} {cards.removeprefix('the ').removeprefix('one ')}{without}"
        if most == named:
            return f"{cards} doubleton" if most == 2 else f"{cards} and no other card"
        count = _count(least * (least > named or least == most), most, self._missing)
        return f"{count} cards including {cards}{without.replace('without', 'but not')}"

    def _spelt(self, keyed: Sequence[tuple[Cards, _Share]], lengths: range) -> str | None:
        """`K-x or Q-x`, if there are few such holdings and no x could be a card that matters."""
        named = sum(share[0] for _, share in keyed)
        lowest = min(run[0] for run, share in keyed if share[0])
        settled = {run for run, (least, most) in keyed if least == most}
        loose = [run for run in self._runs if run not in settled and run[0] >= min(lowest, TEN + 1)]
        if len(lengths) > 2 or lengths[-1] > _LONGEST_SPELT or (loose and lengths[-1] > named):
            return None
        ways = [sum(each, ()) for each in product(*(combinations(r, s[0]) for r, s in keyed))]
        if lengths[-1] == 1:
            if len(ways) > 1 and self._are_the_honours([card for (card,) in ways]):
                return "a singleton honour"
            return f"the singleton {listed([rank_name(card) for (card,) in ways], 'or')}"
        if len(ways) * len(lengths) > 2 or lengths[0] == 1:
            return None
        spelt = [
            "exactly " * (named == lengths[-1] > 2)
            + "-".join([*map(pips, way), *"x" * (length - named)])
            + " doubleton" * (named == length == 2)
            for length in lengths
            for way in ways
        ]
        return " or ".join(spelt)

    def _cards(self, has: Sequence[tuple[Cards, _Share]]) -> str:
        whole = [card for run, share in has if share[0] == len(run) for card in run]
        said = [the(whole)] if whole else []
        for run, (least, most) in has:
            if least == len(run):
                continue
            if least < most:
                said.append(the(run, "or"))
            elif run == self._runs[0] and run[-1] >= TEN:
                top = "top " * (not whole and not self._are_the_honours(run))
                said.append(f"{number(least)} {top}honour{'s' * (least > 1)}")
            else:
                said.append(f"{number(least)} of {the(run)}")
        return " and ".join(said)

    def _are_the_honours(self, cards: Sequence[int]) -> bool:
        return [*cards] == [card for run in self._runs for card in run if card >= TEN]


def _shares(run: Cards) -> Iterator[_Share]:
    """Any number of its cards, each exact number, and at least one."""
    yield 0, len(run)
    yield from ((count, count) for count in range(len(run) + 1))
    if len(run) > 1:
        yield 1, len(run)


def _count(least: int, most: int, missing: int) -> str:
    if least == most:
        return number(least)
    if not least:
        return f"at most {number(most)}"
    return f"{number(least)} or {'more' if most == missing else number(most)}"


def _bits(layouts: Iterable[Layout]) -> _Where:
    return sum({1 << layout.place for layout in layouts})


def _suits(shape: _Shape, about: Defender | None, longest: int | None) -> bool:
    if longest and (shape.length[1] > longest or not any(least for least, _ in shape.shares)):
        return False
    return about is None or shape.defender == about


def _effort(parts: Sequence[_Alternative]) -> float:
    return sum(part.effort for part in parts) + 3 * (len(parts) - 1)


def _is_readable(parts: Sequence[_Alternative]) -> bool:
    """Two alternatives must both be short, and of one defender if either has an "or" in it."""
    if len(parts) == 1:
        return parts[0].effort <= _MOST_WORDS
    ors = [part.what for part in parts if " or " in part.what]
    if ors and (not parts[0].who or parts[0].who != parts[1].who or any("-" not in w for w in ors)):
        return False
    return all(part.effort <= _MOST_IN_A_PAIR for part in parts)

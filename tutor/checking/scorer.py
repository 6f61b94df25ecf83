"""A line's networkx graph played against every defence, and weighed in sympy.

It says the rules of a trick and the odds again, as plainly as it can, so that a mistake in the
engine's quick versions of them cannot also be made here.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache, cached_property
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple

from sympy import Expr, Integer, Poly, Rational, binomial, factor, prod, symbols

from tactics.cards import NO_CARD, TEN, Card, Cards, Holding, cards, letter
from tutor.model.graph import END, line_graph
from tutor.model.layouts import Layouts, Target
from tutor.model.line import BrokenLine, Line
from tutor.model.question import Conditions

if TYPE_CHECKING:
    import networkx as nx

VACANT_WEST, VACANT_EAST = symbols("Vw Ve")
_Pair = tuple[Cards, Cards]  # North's and South's, or East's and West's, who play second to them


class _Split(NamedTuple):
    """The defenders' cards, and the number of ways to choose them from their runs."""

    east: Cards
    west: Cards
    ways: Integer


class Scorecard:
    """With no graph, no trick is won."""

    def __init__(
        self, graph: "nx.MultiDiGraph[str] | None", holding: Holding, known: Conditions
    ) -> None:
        self._graph, self._holding, self._known = graph, holding, known
        self._tricks = cache(self._play)
        self._answers = cache(self._edges)

    def value(self, target: Target) -> Rational:
        """The chance of the target, or with none the average."""
        weights = {split: self._weight(split) for split in self._splits}
        total = sum(
            weight * self._score(split, target) for split, weight in weights.items() if weight
        )
        return Rational(total, sum(weights.values()))

    def formula(self, target: Target) -> Expr:
        """The same in West's and East's vacant places, `Vw` and `Ve`.

        A line has no answer to a layout that its own vacant places ruled out, so that counts 0.
        """
        made, possible = dict[int, Integer](), dict[int, Integer]()
        for split in self._splits:
            score = self._score(split, target) if self._weight(split) else 0
            length = len(split.west)
            made[length] = made.get(length, 0) + split.ways * score
            possible[length] = possible.get(length, 0) + split.ways
        return factor(self._dealt(made).as_expr() / self._dealt(possible).as_expr())

    def _dealt(self, ways: dict[int, Integer]) -> Poly:
        """The ways to put the cards into vacant places, given the ways by West's length."""
        west, east = (Poly(each, VACANT_WEST, VACANT_EAST) for each in (VACANT_WEST, VACANT_EAST))
        total, missing = west * 0, len(self._holding.missing)
        for length, count in ways.items():
            places = [west - n for n in range(length)] + [east - n for n in range(missing - length)]
            total += prod(places) * count
        return total

    @cached_property
    def _splits(self) -> list[_Split]:
        known, runs = self._known, self._holding.runs(self._known.located)
        splits = []
        for counts in product(*(range(len(run) + 1) for run in runs)):
            shared = list(zip(runs, counts, strict=True))
            west = tuple(run[0] for run, count in shared for _ in run[:count])
            east = tuple(run[0] for run, count in shared for _ in run[count:])
            hands = (west, known.west, known.west_length), (east, known.east, known.east_length)
            if all(set(has) <= set(held) and a <= len(held) <= b for held, has, (a, b) in hands):
                splits.append(_Split(east, west, prod(binomial(len(r), n) for r, n in shared)))
        return splits

    def _weight(self, split: _Split) -> Integer:
        west = self._known.vacant[0] - len(split.west)
        east = self._known.vacant[1] - len(split.east)
        return split.ways * binomial(west + east, west) if min(west, east) >= 0 else Integer(0)

    def _score(self, split: _Split, target: Target) -> int:
        known = self._known
        start = self._graph.graph["start"] if self._graph else END
        on_lead = (0, 1) if known.lead is None else (known.lead,)
        tricks = self._tricks(start, self._holding.hands, split[:2], known.entries, on_lead)
        return tricks if target is None else int(tricks >= target)

    def _play(
        self,
        node: str,
        ours: _Pair,
        theirs: _Pair,
        entries: tuple[int | None, ...],
        on_lead: tuple[int, ...],
    ) -> int:
        """The fewest tricks that any defence holds the line to, from this round on."""
        if node == END or self._graph is None:
            return 0
        hand = "NS".index(self._graph.nodes[node]["hand"])
        (lead,) = cards(self._graph.nodes[node]["lead"])
        if lead not in ours[hand] or (hand not in on_lead and entries[hand] == 0):
            raise BrokenLine(f"the {letter(lead)} cannot be led")
        if hand not in on_lead:
            entries = tuple(n and n - (side == hand) for side, n in enumerate(entries))
        results = []
        for second in self._may_play(theirs[hand], lead, is_second=True):
            third, sequels = self._answers(node, second)
            if third not in (ours[1 - hand] or (NO_CARD,)):
                raise BrokenLine(f"third hand cannot play the {letter(third)}")
            best = max(lead, third)
            for fourth in self._may_play(theirs[1 - hand], best * (best > second), is_second=False):
                if fourth not in sequels:
                    raise BrokenLine("a card from fourth hand has no answer")
                won = best > max(second, fourth)
                winner = (hand if lead == best else 1 - hand,) if won else ()
                left = _less(ours, hand, lead, third), _less(theirs, hand, second, fourth)
                matters = entries != (None, None)
                results.append(
                    won + self._tricks(sequels[fourth], *left, entries, winner * matters)
                )
        return min(results)

    def _edges(self, node: str, second: Card) -> tuple[Card, dict[Card, str]]:
        """Third hand's card, and the next round after each of fourth hand's."""
        assert self._graph is not None
        edges: list[tuple[str, dict[str, Any]]] = [
            (to, edge)
            for _, to, edge in self._graph.out_edges(node, data=True)
            if letter(second) in edge["second"]
        ]
        thirds = {edge["third"] for _, edge in edges}
        if len(thirds) != 1:  # third hand cannot see what fourth hand will play
            raise BrokenLine("a card from second hand has no answer, or has two")
        return _card(thirds.pop()), {_card(c): to for to, edge in edges for c in edge["fourth"]}

    def _may_play(self, held: Cards, to_beat: Card, is_second: bool) -> Iterator[Card]:
        winners = [card for card in held if card > to_beat > NO_CARD]
        if not held or self._known.defence == "best":
            yield from set(held or (NO_CARD,))
        elif self._known.defence == "honest":
            yield from {min(held), *(winners if is_second else winners[-1:])}
        else:
            yield min(winners if winners and (to_beat >= TEN or not is_second) else held)


def _card(name: str) -> Card:
    return max(cards(name), default=NO_CARD)


def _less(hands: _Pair, first: int, one: Card, other: Card) -> _Pair:
    """The two hands, once `first` has played one card and his partner the other."""
    left = [list(hands[0]), list(hands[1])]
    for side, card in ((first, one), (1 - first, other)):
        if card != NO_CARD:
            left[side].remove(card)
    return tuple(left[0]), tuple(left[1])


def score_of_record(line: Line, layouts: Layouts, target: Target) -> Fraction:
    """In the form that the engine takes for a second opinion."""
    graph = line_graph(line, layouts.runs) if line.first_round else None
    value = Scorecard(graph, layouts.holding, layouts.conditions).value(target)
    return Fraction(value.p, value.q)

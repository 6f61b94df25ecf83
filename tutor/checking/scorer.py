"""A line's networkx graph played against every defence, and weighed in sympy.

It says the rules of a trick and the odds again, as plainly as it can, so that a mistake in the
engine's quick versions of them cannot also be made here.
"""

from fractions import Fraction
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from sympy import Expr, Poly, Rational, factor, prod, symbols

from tactics.cards import NO_CARD, RUFF, TEN, Card, Cards, Holding, cards, letter
from tutor.checking.odds import Split, cards_from, splits
from tutor.model.graph import END, line_graph
from tutor.model.layouts import Layouts, Target
from tutor.model.line import BrokenLine, Line
from tutor.model.played import CLOCKWISE
from tutor.model.question import Conditions

if TYPE_CHECKING:
    import networkx as nx

VACANT_WEST, VACANT_EAST = symbols("Vw Ve")
_Pair = tuple[Cards, Cards]  # North's and South's, or East's and West's, who play second to them
_Count = TypeVar("_Count", int, int | None)
_Down = tuple[tuple[str, Card], ...]  # the seats and cards of a trick that is under way


class _Means(NamedTuple):
    """What declarer has left besides his cards."""

    entries: tuple[int | None, ...]
    on_lead: tuple[int, ...]
    ruffs: tuple[int, ...]
    lose: int | None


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
        weights = {split: split.weight(self._known.vacant) for split in self._splits}
        total = sum(
            weight * self._score(split, target) for split, weight in weights.items() if weight
        )
        return Rational(total, sum(weights.values()))

    def formula(self, target: Target) -> Expr:
        """The same in West's and East's vacant places, `Vw` and `Ve`.

        A line has no answer to a layout that its own vacant places ruled out, so that counts 0.
        """
        made, possible = dict[int, Rational](), dict[int, Rational]()
        for split in self._splits:
            score = self._score(split, target) if split.weight(self._known.vacant) else 0
            length = split.lengths[0]
            made[length] = made.get(length, 0) + split.ways * score
            possible[length] = possible.get(length, 0) + split.ways
        return factor(self._dealt(made).as_expr() / self._dealt(possible).as_expr())

    def _dealt(self, ways: dict[int, Rational]) -> Poly:
        """The ways to put the cards into vacant places, given the ways by West's length."""
        west, east = (Poly(each, VACANT_WEST, VACANT_EAST) for each in (VACANT_WEST, VACANT_EAST))
        total, missing = west * 0, len(self._holding.missing)
        for length, count in ways.items():
            places = [west - n for n in range(length)] + [east - n for n in range(missing - length)]
            total += prod(places) * count
        return total

    @cached_property
    def _splits(self) -> list[Split]:
        return splits(self._holding, self._known)

    @cached_property
    def _so_far(self) -> tuple[int, _Pair, _Means, _Down]:
        """The tricks won, declarer's unplayed cards and his means, and the cards on the table."""
        known, won = self._known, 0
        on_lead: tuple[int, ...] = (0, 1)
        table: dict[str, Card] = {}
        for leader, played, _ in (each for each in known.played if not each.thrown):
            seats = (CLOCKWISE * 2)[CLOCKWISE.index(leader) :]
            table = dict(zip(seats, played, strict=False))
            if len(table) == len(CLOCKWISE):
                winner = max(reversed(table), key=table.__getitem__)
                won, table = won + (winner in "NS"), {}
                on_lead = tuple(hand for hand in (0, 1) if "NS"[hand] == winner)
        north, south = (
            tuple(card for card in held if card not in dict(cards_from(seat, known.played)))
            for seat, held in zip("NS", self._holding.hands, strict=True)
        )
        on_lead = (0, 1) if table else on_lead if known.lead is None else (known.lead,)
        means = _Means(known.entries, on_lead, known.ruffs, known.lose)
        return won, (north, south), means, tuple(table.items())

    def _score(self, split: Split, target: Target) -> int:
        start = self._graph.graph["start"] if self._graph else END
        won, ours, means, table = self._so_far
        tricks = won + self._tricks(start, ours, split[:2], means, table)
        return tricks if target is None else int(tricks >= target)

    def _play(self, node: str, ours: _Pair, theirs: _Pair, means: _Means, down: _Down = ()) -> int:
        """The fewest tricks that any defence holds the line to, from this round on."""
        if node == END or self._graph is None:
            return 0
        hand, table = "NS".index(self._graph.nodes[node]["hand"]), dict(down)
        lead = _card(self._graph.nodes[node]["lead"])
        # The seats that play the round's lead, and its second, third and fourth cards.
        first, after, opposite, last = "NESW" if hand == 0 else "SWNE"
        if down:
            legal = down[0][0] in (first, last) and lead in _options(first, table, ours, means)
        else:
            legal = lead in ours[hand] and (hand in means.on_lead or means.entries[hand] != 0)
        if not legal:
            raise BrokenLine(f"the {letter(lead)} cannot be led")
        if hand not in means.on_lead:
            means = means._replace(entries=_spent(means.entries, hand))
        turn, to_beat = (3, max(lead, table[last])) if last in table else (2, lead)
        results = []
        for second in self._may_play(theirs[hand], to_beat, turn, table.get(after)):
            overruffed = second == table.get(opposite) == RUFF and last not in table
            second = NO_CARD if overruffed else second
            third, sequels = self._answers(node, second)
            if third not in _options(opposite, table, ours, means):
                raise BrokenLine(f"third hand cannot play the {letter(third)}")
            best, ruffs = max(lead, third), means.ruffs
            for side, seat, card in ((hand, first, lead), (1 - hand, opposite, third)):
                ruffs = _spent(ruffs, side) if card == RUFF and seat not in table else ruffs
            winning = best if best > second else NO_CARD
            for fourth in self._may_play(theirs[1 - hand], winning, 4, table.get(last)):
                if fourth not in sequels:
                    raise BrokenLine("a card from fourth hand has no answer")
                left = _less(ours, hand, lead, third), _less(theirs, hand, second, fourth)
                if won := winning > fourth:
                    winner = (hand if lead == best else 1 - hand,)
                    later = means._replace(on_lead=winner, ruffs=ruffs)
                elif means.lose == 0 or self._known.danger == (hand + (fourth > second)) % 2:
                    results.append(0)
                    continue
                else:
                    later = _Means(means.entries, (), ruffs, means.lose and means.lose - 1)
                if later.entries == (None, None):
                    later = later._replace(on_lead=())
                results.append(won + self._tricks(sequels[fourth], *left, later))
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

    def _may_play(self, held: Cards, to_beat: Card, turn: int, down: Card | None) -> set[Card]:
        """For a defender who is second, third or fourth to play, unless his card is `down`."""
        winners = [card for card in held if card > to_beat > NO_CARD]
        if down is not None:
            return {down}
        if not held or self._known.defence == "best":
            return set(held or (NO_CARD,))
        if self._known.defence == "honest":
            return {min(held), *(winners[-1:] if turn == 4 else winners)}
        if winners and turn == 3:
            return {max(winners)}
        return {min(winners if winners and (to_beat >= TEN or turn == 4) else held)}


def _options(seat: str, table: dict[str, Card], ours: _Pair, means: _Means) -> Cards:
    """What one of declarer's hands may play to a trick that it did not lead."""
    hand = "NS".index(seat)
    if seat in table:
        return (table[seat],)
    return ours[hand] or ((NO_CARD, RUFF) if means.ruffs[hand] else (NO_CARD,))


def _spent(counts: tuple[_Count, ...], hand: int) -> tuple[_Count, ...]:
    return tuple(count and count - (side == hand) for side, count in enumerate(counts))


def _card(name: str) -> Card:
    return max(cards(name), default=NO_CARD)


def _less(hands: _Pair, first: int, one: Card, other: Card) -> _Pair:
    """The two hands, once `first` has played one card and his partner the other."""
    left = [list(hands[0]), list(hands[1])]
    for side, card in ((first, one), (1 - first, other)):
        if card in left[side]:  # no discard or ruff is, nor a card already on the table
            left[side].remove(card)
    return tuple(left[0]), tuple(left[1])


def score_of_record(line: Line, layouts: Layouts, target: Target) -> Fraction:
    """In the form that the engine takes for a second opinion."""
    graph = line_graph(line, layouts.runs) if line.first_round else None
    value = Scorecard(graph, layouts.holding, layouts.conditions).value(target)
    return Fraction(value.p, value.q)

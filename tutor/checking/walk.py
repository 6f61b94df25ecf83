"""A line's graph, played against every defence.

It says the rules of a trick again, as plainly as it can, so that a mistake in the engine's quick
versions of them cannot also be made here.
"""

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, TypeVar
from weakref import proxy

from tactics.cards import NO_CARD, RUFF, TEN, Card, Cards, Holding, cards, letter
from tutor.checking.odds import cards_played
from tutor.model.graph import END, Graph
from tutor.model.line import BrokenLine
from tutor.model.memory import remembered
from tutor.model.played import CLOCKWISE
from tutor.model.question import Conditions, Defence

if TYPE_CHECKING:
    import networkx as nx

_Count = TypeVar("_Count", int, int | None)
_Down = dict[str, Card]  # the seats and cards of a trick that is under way


class _Means(NamedTuple):
    """What declarer has left. Each pair is North's and South's."""

    hands: tuple[Cards, ...]
    entries: tuple[int | None, ...]
    on_lead: tuple[int, ...]
    ruffs: tuple[int, ...]
    lose: int | None


class Walk:
    """With no graph, no more tricks are won."""

    def __init__(
        self, graph: "Graph | nx.MultiDiGraph[str] | None", holding: Holding, known: Conditions
    ) -> None:
        self._graph, self.known = graph, known
        self.round = remembered(self._round)
        self._won, means, table = _so_far(holding, known)
        self._first = self._round(graph.graph["start"], means, table) if graph else None

    def fewest(self, east: Cards, west: Cards) -> int:
        """The fewest tricks in all that any defence holds the line to, with these cards."""
        return self._won + (self._first[east, west] if self._first is not None else 0)

    def _round(self, node: str, means: _Means, table: _Down | None = None) -> "_Round | None":
        if node == END or self._graph is None:
            return None
        hand, lead = (self._graph.nodes[node][field] for field in ("hand", "lead"))
        edges = [
            _Edge(_cards(edge["second"]), _cards(edge["third"])[0], _cards(edge["fourth"]), to)
            for to, parallel in self._graph.adj[node].items()
            for edge in parallel.values()
        ]
        return _Round(proxy(self), "NS".index(hand), _cards(lead)[0], edges, means, table or {})


class _Edge(NamedTuple):
    seconds: Cards
    third: Card
    fourths: Cards
    to: str


_Ending = tuple[int, "_Round | None"]  # the tricks that declarer wins, and the round after it


class _ThreeCards(NamedTuple):
    """A trick with fourth hand to play. `winning` is declarer's card, if he is ahead."""

    winning: Card
    endings: dict[Card, _Ending]
    left: _Means
    second: Card
    edges: list[_Edge]


class _Round(dict[tuple[Cards, Cards], int]):
    """By East's cards and West's, the fewest tricks from this round on."""

    def __init__(
        self, walk: Walk, hand: int, lead: Card, edges: list[_Edge], means: _Means, table: _Down
    ) -> None:
        self._walk, self._hand, self._lead = walk, hand, lead
        self._edges, self._table = edges, table
        # The seats that play the round's lead, and its second, third and fourth cards.
        self._first, self._second, self._third, self._last = "NESW" if hand == 0 else "SWNE"
        if table:
            is_next = next(iter(table)) in (self._first, self._last)
            legal = is_next and lead in _options(self._first, table, means)
        else:
            legal = lead in means.hands[hand] and (
                hand in means.on_lead or means.entries[hand] != 0
            )
        if not legal:
            raise BrokenLine(f"the {letter(lead)} cannot be led")
        crosses = hand not in means.on_lead
        self._means = means._replace(entries=_spent(means.entries, hand)) if crosses else means
        self._answers: dict[Card, _ThreeCards] = {}

    def __missing__(self, held: tuple[Cards, Cards]) -> int:
        hand, defence, results = self._hand, self._walk.known.defence, []
        down, led = self._table.get(self._second), self._table.get(self._last)
        turn, faced = (2, self._lead) if led is None else (3, max(self._lead, led))
        for second, left in _may_play(held[hand], faced, turn, defence, down):
            winning, endings, _, _, _ = self._answers.get(second) or self._answer(second)
            for fourth, rest in _may_play(held[1 - hand], winning, 4, defence, led):
                won, later = endings.get(fourth) or self._ending(second, fourth)
                theirs = (rest, left) if hand else (left, rest)
                results.append(won if later is None else won + later[theirs])
        fewest = self[held] = min(results)
        return fewest

    def _answer(self, second: Card) -> _ThreeCards:
        hand, lead, table, means = self._hand, self._lead, self._table, self._means
        is_overruffed = second == table.get(self._third) == RUFF and self._last not in table
        faced = NO_CARD if is_overruffed else second
        edges = [edge for edge in self._edges if faced in edge.seconds]
        if len({edge.third for edge in edges}) != 1:  # he cannot see what fourth hand will play
            raise BrokenLine("a card from second hand has no answer, or has two")
        if (third := edges[0].third) not in _options(self._third, table, means):
            raise BrokenLine(f"third hand cannot play the {letter(third)}")
        hands, ruffs = [*means.hands], means.ruffs
        for side, seat, card in ((hand, self._first, lead), (1 - hand, self._third, third)):
            hands[side] = _less(hands[side], card)
            ruffs = _spent(ruffs, side) if card == RUFF and seat not in table else ruffs
        winner = () if means.entries == (None, None) else (hand if lead > third else 1 - hand,)
        left = _Means((*hands,), means.entries, winner, ruffs, means.lose)
        winning = max(lead, third) if max(lead, third) > faced else NO_CARD
        self._answers[second] = _ThreeCards(winning, {}, left, faced, edges)
        return self._answers[second]

    def _ending(self, second: Card, fourth: Card) -> _Ending:
        winning, endings, left, faced, edges = self._answers[second]
        if (to := next((edge.to for edge in edges if fourth in edge.fourths), None)) is None:
            raise BrokenLine("a card from fourth hand has no answer")
        if winning > fourth:
            endings[fourth] = 1, self._walk.round(to, left)
        elif left.lose == 0 or self._walk.known.danger == (self._hand + (fourth > faced)) % 2:
            endings[fourth] = 0, None
        else:
            later = _Means(left.hands, left.entries, (), left.ruffs, left.lose and left.lose - 1)
            endings[fourth] = 0, self._walk.round(to, later)
        return endings[fourth]


def _so_far(holding: Holding, known: Conditions) -> tuple[int, _Means, _Down]:
    """The tricks won, what declarer has left, and the cards on the table."""
    won, table = 0, _Down()
    on_lead: tuple[int, ...] = (0, 1)
    for leader, played, _ in (each for each in known.played if not each.thrown):
        seats = (CLOCKWISE * 2)[CLOCKWISE.index(leader) :]
        table = dict(zip(seats, played, strict=False))
        if len(table) == len(CLOCKWISE):
            winner = max(reversed(table), key=table.__getitem__)
            won, table = won + (winner in "NS"), {}
            on_lead = tuple(hand for hand in (0, 1) if "NS"[hand] == winner)
    gone = {card for _, card, _ in cards_played(known.played)}
    hands = tuple(tuple(card for card in held if card not in gone) for held in holding.hands)
    on_lead = (0, 1) if table else on_lead if known.lead is None else (known.lead,)
    return won, _Means(hands, known.entries, on_lead, known.ruffs, known.lose), table


@lru_cache(maxsize=1 << 14)
def _may_play(
    held: Cards, to_beat: Card, turn: int, defence: Defence, down: Card | None
) -> list[tuple[Card, Cards]]:
    """A defender's cards in second, third or fourth seat, each with what it leaves him."""
    winners = [card for card in held if card > to_beat > NO_CARD]
    if down is not None:
        return [(down, held)]
    if not held or defence == "best":
        choices = set(held or (NO_CARD,))
    elif defence == "honest":
        choices = {min(held), *(winners[-1:] if turn == 4 else winners)}
    elif winners and turn == 3:
        choices = {max(winners)}
    else:
        choices = {min(winners if winners and (to_beat >= TEN or turn == 4) else held)}
    return [(card, _less(held, card)) for card in choices]


def _options(seat: str, table: _Down, means: _Means) -> Cards:
    """What one of declarer's hands may play to a trick that it did not lead."""
    hand = "NS".index(seat)
    if seat in table:
        return (table[seat],)
    return means.hands[hand] or ((NO_CARD, RUFF) if means.ruffs[hand] else (NO_CARD,))


def _spent(counts: tuple[_Count, ...], hand: int) -> tuple[_Count, ...]:
    return tuple(count and count - (side == hand) for side, count in enumerate(counts))


@lru_cache(maxsize=1 << 10)
def _cards(names: str) -> Cards:
    return cards(names.replace("-", "")) + (NO_CARD,) * ("-" in names)


@lru_cache(maxsize=1 << 12)
def _less(held: Cards, card: Card) -> Cards:
    """A discard, a ruff and a card that is already on the table take nothing away."""
    left = [*held]
    if card in left:
        left.remove(card)
    return (*left,)

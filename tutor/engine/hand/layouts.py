"""Every layout that a plan tells apart, and a sample of them, as the bits of one integer.

The sample comes first, and its first fifth is a sample too, so a sketch works on short integers.
 Every layout follows, likeliest first.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, compress, product
from operator import le
from typing import Final

from tactics.cards import EAST, NO_CARD, WEST, Card
from tutor.engine.hand.splits import SuitSplit, holdings, runs_of, splits, theirs_left
from tutor.model.errors import InputError
from tutor.model.hand.question import DEFENDING, WholeHand
from tutor.model.question import points

SAMPLE: Final = 2000
SAMPLED: Final = (1 << SAMPLE) - 1
SKETCH: Final = SAMPLE // 5
SKETCHED: Final = (1 << SKETCH) - 1
LONG_SUIT: Final = 3  # times as likely to be led from five cards as from three
MOST: Final = 8_000  # layouts; beyond that more of declarer's spot cards count for nothing
HandLies = int  # a set of layouts


class Spread(dict[int, HandLies]):
    """From a set of one suit's splits to the layouts that have one of them."""

    def __init__(self, column: bytes) -> None:
        self._column = column[::-1]

    def __missing__(self, chosen: int) -> HandLies:
        digits = format(chosen, "0256b")[::-1].encode()
        lies = self[chosen] = int(self._column.translate(digits), 2)
        return lies


class HandLayouts:
    def __init__(self, hand: WholeHand, most: int = MOST, lowest: Card = NO_CARD) -> None:
        """No card of declarer's below the `lowest` is told from the defenders' for its own sake."""
        floors = [_floors(hand, suit, lowest) for suit in range(4)]
        while True:
            self.floors = tuple(each[0] for each in floors)
            self.runs = [runs_of(hand, suit, self.floors[suit]) for suit in range(4)]
            self.splits = [splits(hand, suit, runs) for suit, runs in enumerate(self.runs)]
            loose = [suit for suit in range(4) if len(floors[suit]) > 1]
            sizes = [*map(len, self.splits)]
            if not loose or (self._count() <= most and max(sizes) < 256):
                break
            del floors[max(loose, key=sizes.__getitem__)][0]
        weighed = sorted(self._weighed(hand), reverse=True)
        if not weighed:
            raise InputError(
                "no deal fits the lead, the play and what is known of the defenders: "
                "check their lengths, points and cards"
            )
        self.rows = _sample(
            [(weight * self._liking(hand, row), row) for weight, row in weighed]
        ) + [row for _, row in weighed]
        self._weights = [weight for weight, _ in weighed]
        self.shares = [[0] * size for size in sizes]
        for weight, row in weighed:
            for shares, split in zip(self.shares, row, strict=True):
                shares[split] += weight
        self._bits = [{s[:2]: 1 << at for at, s in enumerate(each)} for each in self.splits]
        self.every = (1 << len(self.rows)) - 1
        self.spreads = [Spread(bytes(column)) for column in zip(*self.rows, strict=True)]

    def chance(self, lies: HandLies) -> Fraction:
        chosen = map(int, f"{lies >> SAMPLE:b}"[::-1])
        return Fraction(sum(compress(self._weights, chosen)), sum(self._weights))

    def likeliest(self, part: float) -> HandLies:
        """Enough to make up that part of the whole, with their places in the sample."""
        if part == 1:
            return self.every
        sums = [*accumulate(self._weights)]
        rows = {*self.rows[SAMPLE : SAMPLE + bisect_left(sums, int(sums[-1] * Fraction(part))) + 1]}
        return self._among(rows)

    def fitting(self, hand: WholeHand) -> HandLies:
        """Those that fit this later play."""
        lies = self.every
        plays = [play for trick in hand.tricks for play in trick.plays()]
        for suit, runs in enumerate(self.runs):
            east, west = (
                [sum((DEFENDING + d, (suit, rank)) in plays for rank in run) for run in runs]
                for d in (EAST, WEST)
            )
            most = [len(run) - gone for run, gone in zip(runs, east, strict=True)]
            least = most if hand.is_void(EAST, suit) else west
            most = west if hand.is_void(WEST, suit) else most
            fits = (
                all(map(le, least, s.counts)) and all(map(le, s.counts, most))
                for s in self.splits[suit]
            )
            lies &= self.spreads[suit][sum(fit << at for at, fit in enumerate(fits))]
        return lies

    def carried(self, hand: WholeHand, earlier: "HandLayouts", lies: HandLies) -> HandLies:
        """Those that have a deal in common with some layouts of an earlier point in this hand."""
        kin: list[dict[int, HandLies]] = [defaultdict(int) for _ in range(4)]
        for suit, each in enumerate(kin):
            for west, _ in holdings(hand, suit):
                each[self._split(suit, west)] |= earlier.spreads[suit][earlier._split(suit, west)]
        spades, hearts, diamonds, clubs = kin
        rows = {
            (s, h, d, c)
            for s, h, d, c in self.rows[SAMPLE:]
            if lies & spades[1 << s] & hearts[1 << h] & diamonds[1 << d] & clubs[1 << c]
        }
        return self._among(rows)

    def _among(self, rows: Container[tuple[int, ...]]) -> HandLies:
        return int("".join(["01"[row in rows] for row in self.rows[::-1]]), 2)

    def _split(self, suit: int, west: Collection[Card]) -> int:
        """As a set, which is empty if he cannot have been dealt these cards."""
        counts = tuple(sum(rank in west for rank in run) for run in self.runs[suit])
        return self._bits[suit].get((counts, len(west)), 0)

    def dealt(self, west: Sequence[Sequence[Card]]) -> HandLies:
        """The layout in which West was dealt this hand."""
        lies = self.every
        for suit, cards in enumerate(west):
            lies &= self.spreads[suit][self._split(suit, cards)]
        return lies

    def _liking(self, hand: WholeHand, row: tuple[int, ...]) -> int:
        """Against a game, West has mostly led a long suit. This steers only the search."""
        led = hand.played[0].suit
        length = self.splits[led][row[led]].length
        return min(max(length - 2, 1), LONG_SUIT) if hand.level < 6 and not hand.distrust else 1

    def _count(self) -> int:
        lengths = Counter([0])
        for each in self.splits:
            lengths = _added(lengths, Counter(split.length for split in each))
        return lengths[13]

    def _weighed(self, hand: WholeHand) -> Iterator[tuple[int, tuple[int, ...]]]:
        theirs = sum(points(hand.missing(suit)) for suit in range(4))
        (low, high), (least, most) = hand.shown[WEST].points, hand.shown[EAST].points
        allowed = range(max(low, theirs - most), min(high, theirs - least) + 1)
        majors, minors = _pairs(*self.splits[:2]), _pairs(*self.splits[2:])
        for length, first in majors.items():
            second = [
                (row, [sum(n for p, n in ways.items() if p + q in allowed) for q in range(21)])
                for row, ways in minors.get(13 - length, ())
            ]
            for row, ways in first:
                for rest, fitting in second:
                    if weight := sum([n * fitting[p] for p, n in ways.items()]):
                        yield weight, row + rest


def share(lies: HandLies) -> int:
    """In the sample."""
    return (lies & SAMPLED).bit_count()


def weight(lies: HandLies) -> int:
    """To compare sets by: their share of the sample, and then their number."""
    return (lies & SAMPLED).bit_count() << 16 | lies.bit_count()


def _pairs(
    one: list[SuitSplit], other: list[SuitSplit]
) -> dict[int, list[tuple[tuple[int, int], Counter[int]]]]:
    by_length = defaultdict(list)
    for (i, a), (j, b) in product(enumerate(one), enumerate(other)):
        by_length[a.length + b.length].append(((i, j), _added(a.ways, b.ways)))
    return by_length


def _added(one: Counter[int], other: Counter[int]) -> Counter[int]:
    sums: Counter[int] = Counter()
    for (a, m), (b, n) in product(one.items(), other.items()):
        sums[a + b] += m * n
    return sums


def _sample(weighed: list[tuple[int, tuple[int, ...]]]) -> list[tuple[int, ...]]:
    """Evenly spaced by weight, in the order of the splits, so that each is fairly shown."""
    weights, rows = zip(*sorted(weighed, key=lambda each: each[1]), strict=True)
    whole = sum(weights)
    marks = [(2 * SAMPLE * upto + whole) // (2 * whole) for upto in accumulate(weights, initial=0)]
    sample = [row for at, row in enumerate(rows) for _ in range(marks[at + 1] - marks[at])]
    return sample[2::5] + [row for at, row in enumerate(sample) if at % 5 != 2]


def _floors(hand: WholeHand, suit: int, lowest: Card) -> list[Card]:
    """From the finest that is worth having to the coarsest.

    A card of declarer's is worth telling from the defenders' only if it may win by its rank.
    """
    north, south = (cards[suit] for cards in hand.left)
    theirs, rounds = theirs_left(hand, suit), max(len(north), len(south))
    short = min(north, south, key=len)
    floor = max(theirs, default=NO_CARD)
    floors = [floor]
    for nth, rank in enumerate(sorted(north + south, reverse=True)):
        higher = sum(card > rank for card in theirs)
        is_crashed = bool(short) and short[-1] > rank and higher <= 2
        if rank < lowest or nth >= rounds + is_crashed or higher > 3 + (rounds > 3 and nth < 2):
            break
        if (floor := max((card for card in theirs if card < rank), default=NO_CARD)) < floors[0]:
            floors.insert(0, floor)
    return floors

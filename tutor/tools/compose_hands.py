"""Notrump hands, shuffled round one or two stock suits, and the rule that keeps the clear ones.

No answer is written here. Each deal is planned, and is set only if a tempting plan is far worse.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from random import Random
from time import process_time
from typing import Final, NamedTuple

from tactics.cards import SUIT, TEN, Cards
from tutor.engine import Clock, Settings, TimeUp
from tutor.explain import PlanAnswer, top_tricks
from tutor.library.hands import hand_answer
from tutor.library.making import hand_problem
from tutor.library.problem import Problem
from tutor.model.hand.question import DealtCard, FullHand, WholeHand
from tutor.model.question import points
from tutor.reading.questions import read_question

_STRENGTH: Final = {3: range(23, 29), 6: range(31, 37)}  # of the partnership, by level
_SHUFFLES: Final = 200  # round one draw from the stocks
_DRAWS: Final = 2500
_PLANS: Final = 25  # for each hand wanted
_LONG_SUIT: Final = "reaching a long suit"
_PATIENCE: Final = 2.0  # seconds of processor time, after which a deal is given up
_LEAST_CHANCE: Final = Fraction(45, 100)
_LEAST_TRAP: Final = Fraction(8, 100)
_LEAST_CHOICE: Final = Fraction(1, 5)  # a suit that makes less tempts nobody

Stocked = Mapping[int, Sequence[Cards]]  # by suit, dummy's cards and declarer's


class HandRecipe(NamedTuple):
    """One holding is drawn from each of the `stocks`, and West leads the first."""

    wanted: int
    theme: str
    stocks: tuple[str, ...]
    short: tuple[int, ...]  # of top tricks
    level: int = 3
    uses: int = 2  # the most deals round the same holdings
    entries: Sequence[int] = range(7)  # dummy's honours in the shuffled suits


_ONE_STOPPER: Final = "xx/Axx xxx/Axx Axx/xx xxx/Axxx Axx/xxx"
_TWO_STOPPERS: Final = "xx/AK xxx/AK xxx/AKx xx/AKx"
_TO_DRIVE: Final = "KQJxx/Txx QJT9x/Kxx KQTxx/Jxx QJT9x/Axx AJT9x/Qxx xxxx/KQJT AQJTx/xxx"
_TO_DUCK: Final = "AKxxx/xxx AKxxxx/xx AKQxx/xx AKQxxx/xx AKxxxx/xxx AKQxx/xxx"
_CUT_OFF: Final = "KQJTx/xx QJT9x/Kx KQJT9/x QJT9xx/Ax AJT9x/KQ KJT9x/Qx QJT9x/AK"
_ONLY_ENTRY: Final = "Kx/Axx Ax/Kxx Kxx/Ax Axx/Kx Kxx/AQx"
_SURE: Final = "QJTx/Kxx KQJx/Txx JTx/KQxx Kxx/QJTx KQJT/xx Jx/KQTx"
_SHOWY: Final = "AQxxx/xxx AQJxx/xxx AQJx/xxx AKJxx/xx xxx/AQJx AQTxx/xx AJTxx/Kxx"
_BREAKS: Final = "AKQx/xxx AKxx/Qxx AQxx/Kxx xxx/AKQx AKQxx/xx Kxx/AQxx"
_FINESSES: Final = "AQ/xxx xxx/AQ"
_THREE_TOPS: Final = "Kxx/AQx Qxx/AKx AQx/Kxx AKx/Qxx"
_FOUR_TOPS: Final = "Qxxx/AKJx KQxx/AJxx AJxx/KQxx Kxxx/AQJx"

RECIPES: Final = (
    HandRecipe(10, "cutting the defenders off", (_ONE_STOPPER, _TO_DRIVE), (2, 3)),
    HandRecipe(8, _LONG_SUIT, (_ONLY_ENTRY, _CUT_OFF), (2, 3, 4), entries=(0,)),
    HandRecipe(7, _LONG_SUIT, (_TWO_STOPPERS, _TO_DUCK), (1, 2, 3), entries=(0,)),
    HandRecipe(8, "source of tricks", (_TWO_STOPPERS, _SURE, _SHOWY), (3,), uses=6),
    HandRecipe(7, "order of chances", (_THREE_TOPS, _FOUR_TOPS, _BREAKS, _FINESSES), (1,), level=6),
)


def hands(seed: int, recipes: Sequence[HandRecipe] = RECIPES) -> Iterator[Problem]:
    for recipe in recipes:
        deals = islice(_deals(recipe, Random(seed)), _PLANS * recipe.wanted)
        clear = filter(None, map(_clear, deals))
        for answer in islice(clear, recipe.wanted):
            stored = hand_answer(answer)
            stored = replace(stored, themes=(*stored.themes, recipe.theme))
            yield replace(hand_problem(answer.hand), stored=stored)


def _deals(recipe: HandRecipe, random: Random) -> Iterator[WholeHand]:
    used = Counter[tuple[str, ...]]()
    for _ in range(_DRAWS):
        holdings = tuple(random.choice(stock.split()) for stock in recipe.stocks)
        suits = zip(random.sample(range(4), 4), holdings, strict=False)
        stock = {suit: _spelt_out(holding, random) for suit, holding in suits}
        deals = (_dealt(recipe, stock, random) for _ in range(_SHUFFLES))
        if used[holdings] < recipe.uses and (hand := next(filter(None, deals), None)):
            used[holdings] += 1
            yield hand


def _dealt(recipe: HandRecipe, stock: Stocked, random: Random) -> WholeHand | None:
    """None unless the contract and the lead are sensible. The other suits have only top tricks."""
    others = [suit for suit in range(4) if suit not in stock]
    held = [[DealtCard(s, r) for s, cards in stock.items() for r in cards[at]] for at in (0, 1)]
    rest = [DealtCard(suit, rank) for suit in others for rank in SUIT[: random.randint(1, 3)]]
    small = [DealtCard(suit, rank) for suit in others for rank in SUIT if rank < 9]
    rest += random.sample(small, len(small))[: 26 - len(held[0] + held[1] + rest)]
    if len(held[0] + held[1] + rest) != 26 or max(map(len, held)) > 13:
        return None
    random.shuffle(rest)
    north, south = (_sorted(hand + [rest.pop() for _ in range(13 - len(hand))]) for hand in held)
    is_plain = all(
        len(north[s] + south[s]) < 8 and max(len(north[s]), len(south[s])) < 5 for s in others
    )
    entries = sum(rank > TEN for suit in others for rank in north[suit])
    if not (is_plain and entries in recipe.entries and _is_bid(north, south, recipe.level)):
        return None
    theirs = [DealtCard(s, r) for s in range(4) for r in SUIT if r not in north[s] + south[s]]
    whole = WholeHand((north, south), recipe.level, (_lead(_sorted(random.sample(theirs, 13))),))
    short = whole.target - sum(top_tricks(whole, suit) for suit in range(4))
    is_attacked = whole.played[0].suit == next(iter(stock))
    return whole if short in recipe.short and is_attacked else None


def _spelt_out(holding: str, random: Random) -> list[Cards]:
    """Each x is a card from the two to the eight, or the nine if so many are needed."""
    count = holding.count("x")
    small = random.sample("23456789"[: max(count, 7)], count)
    cards = "".join(small.pop() if letter == "x" else letter for letter in holding)
    return [*read_question({"north": cards}).holding.hands]


def _sorted(cards: list[DealtCard]) -> FullHand:
    cards = sorted(cards, reverse=True)
    return tuple(tuple(card.rank for card in cards if card.suit == suit) for suit in range(4))


def _is_bid(north: FullHand, south: FullHand, level: int) -> bool:
    """South is balanced and opens, and there is no fit in a major."""
    shape, strengths = sorted(map(len, south)), [sum(map(points, each)) for each in (north, south)]
    return (
        shape[0] + shape[1] > 4
        and min(shape[0], 2 * min(map(len, north))) > 1
        and all(len(north[major] + south[major]) < 8 for major in (0, 1))
        and strengths[1] > 11
        and sum(strengths) in _STRENGTH[level]
    )


def _lead(west: FullHand) -> DealtCard:
    """From his longest and strongest suit: the top of a sequence, or else the fourth highest."""
    suit = max(range(4), key=lambda at: (len(west[at]), points(west[at])))
    cards = west[suit]
    is_sequence = cards[0] >= TEN and cards[0] - cards[1] == 1 and cards[0] - cards[2] <= 3
    return DealtCard(suit, cards[0] if is_sequence else cards[3])


class _Patience(Clock):
    """It gives up the whole search after so many seconds of processor time."""

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self._last = process_time() + seconds

    @property
    def is_up(self) -> bool:
        if process_time() > self._last:
            raise TimeUp
        return False


def _clear(hand: WholeHand) -> PlanAnswer | None:
    try:
        answer = PlanAnswer(hand, Settings(_Patience(_PATIENCE)))
        if (value := answer.value or 0) < _LEAST_CHANCE or not answer.rivals:
            return None
    except TimeUp:
        return None
    rival = answer.rivals[0]
    is_tempting = rival.idea.kind != "choice of suit" or rival.value >= _LEAST_CHOICE
    return answer if is_tempting and value - rival.value >= _LEAST_TRAP else None

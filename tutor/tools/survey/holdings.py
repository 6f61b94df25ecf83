"""Every holding that differs in play, and seeded samples of them."""

import random
from collections.abc import Iterator
from itertools import combinations, groupby, product

from tactics.cards import SUIT, Holding

LONG = 10  # holdings of this many cards or more are few and quick, so all are surveyed


def distinct_holdings(size: int) -> Iterator[Holding]:
    """Touching cards are equal, and North and South are interchangeable."""
    for ours in combinations(SUIT, size):
        touching = [tuple(group) for held, group in groupby(SUIT, ours.__contains__) if held]
        for shares in product(*(range(len(group) + 1) for group in touching)):
            split = list(zip(touching, shares, strict=True))
            if shares >= tuple(len(group) - share for group, share in split):
                yield Holding(
                    tuple(card for group, share in split for card in group[:share]),
                    tuple(card for group, share in split for card in group[share:]),
                )


def chosen_holdings(sample: int, seed: int, long: bool = True) -> list[Holding]:
    """A sample of the shorter holdings, after all the long ones. A larger sample extends it."""
    shorter = [holding for size in range(1, LONG) for holding in distinct_holdings(size)]
    random.Random(seed).shuffle(shorter)
    longer = [holding for size in range(LONG, 13) for holding in distinct_holdings(size) if long]
    return longer + shorter[:sample]

"""A set of deals, told roughly: where an honour lies, and how a suit breaks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from typing import Final, NamedTuple

from tactics.cards import EAST, TEN, WEST
from tutor.checking import hand as table
from tutor.checking.hand import Deal
from tutor.explain.hand import names
from tutor.explain.hand.counting import still_out
from tutor.explain.hand.names import plural, the
from tutor.model.hand.question import DealtCard, WholeHand
from tutor.model.text.prose import counted, listed, number

FAIR: Final = 0.75  # of the deals that are either meant or described, so many must be both
WORTH_A_CLAUSE: Final = 0.06


class Placing(NamedTuple):
    subject: str
    text: str
    deals: int  # a bit for each


class Hopes:
    def __init__(self, hand: WholeHand, deals: Sequence[Deal], suits: Sequence[int]) -> None:
        """Only the `suits` that the plan plays, or fears, are spoken of."""
        self.hand, self._deals = hand, deals
        self._lengths: dict[int, list[list[int]]] = {}
        self._lies = [lie for suit in suits for lie in self._of(suit) if lie.deals]

    def where(self, holds: Callable[[Deal], bool]) -> int:
        return _bits(map(holds, self._deals))

    def told(self, deals: int) -> tuple[int, str]:
        """A few cases, and how many conditions they have; nothing if they do not come near it."""

        def fit(described: int) -> float:
            return (described & deals).bit_count() / ((described | deals).bit_count() or 1)

        singles: list[tuple[Placing, ...]] = [(lie,) for lie in self._lies]
        pairs = [(a, b) for nth, a in enumerate(self._lies) for b in self._lies[:nth]]
        cases = {case: case[0].deals & case[-1].deals for case in (*singles, *pairs)}
        chosen: list[tuple[Placing, ...]] = []
        described = 0
        for _ in range(3):

            def merit(case: tuple[Placing, ...], so_far: int = described) -> float:
                return fit(so_far | cases[case]) - WORTH_A_CLAUSE * len(case)

            sound = [
                c
                for c, each in cases.items()
                if (each & deals).bit_count() > 0.85 * each.bit_count()
            ]
            best = max(sound, key=merit, default=None)
            if not best or merit(best) <= fit(described) or sum(map(len, chosen)) + len(best) > 4:
                break
            chosen.append(best)
            described |= cases[best]
        every = (1 << len(self._deals)) - 1
        wrong, neither = (described ^ deals).bit_count(), (every ^ (described | deals)).bit_count()
        if fit(described) < FAIR or neither < wrong * 2:  # the other deals must be told apart too
            return 0, ""
        clauses = [*map(_together, chosen)]
        is_nested = any(case[1:] for case in chosen)
        return sum(map(len, chosen)), ", or when ".join(clauses) if is_nested else listed(
            clauses, "or"
        )

    def _of(self, suit: int) -> Iterator[Placing]:
        out, every = len(self.hand.missing(suit)), (1 << len(self._deals)) - 1
        short, theirs = self._short(suit), f"{names.plural(suit)} are"
        for n in range((out + 1) // 2, out):
            split, is_even = f"{n}-{out - n}", 2 * n - out < 2
            text = split if is_even else f"no worse than {split}"
            yield Placing(theirs, text, short[EAST][n] & short[WEST][n])
            if not is_even:
                yield Placing(
                    theirs, f"{split} or worse", every ^ short[0][n - 1] & short[1][n - 1]
                )
        has = [f"{names.defender(self.hand, d)} has" for d in (EAST, WEST)]
        for d, n in product((WEST, EAST), range(2, min(out, 6))):
            yield Placing(has[d], f"at most {counted(n, names.noun(suit))}", short[d][n])
            yield Placing(
                has[d], f"{number(n + 1)} or more {names.plural(suit)}", every ^ short[d][n]
            )
        led = self.hand.played[0].suit
        for rank in [rank for rank in still_out(self.hand, suit) if rank >= TEN][:3]:
            card = the(DealtCard(suit, rank))
            west = _bits((suit, rank) in deal[table.WEST] for deal in self._deals)
            yield Placing(has[WEST], card, west)
            yield Placing(has[EAST], card, every ^ west)
            for n, text in enumerate(
                ("is bare", "falls in two rounds", "falls in three rounds"), 1
            ):
                yield Placing(card, text, west & short[WEST][n] | ~west & short[EAST][n])
            few = self._short(led)
            for n in range(3, 6) if suit != led else ():
                holder, many = (
                    f"the defender with {card} has",
                    f"{number(n + 1)} or more {plural(led)}",
                )
                lies = west & few[WEST][n] | ~west & few[EAST][n]
                yield Placing(holder, f"at most {counted(n, names.noun(led))}", lies)
                yield Placing(holder, many, every ^ lies)

    def _short(self, suit: int) -> list[list[int]]:
        """For each defender and number, the deals in which he was dealt no more."""
        if suit not in self._lengths:
            seats = table.EAST, table.WEST
            held = [
                [sum(card.suit == suit for card in deal[s]) for deal in self._deals] for s in seats
            ]
            self._lengths[suit] = [
                [_bits(k <= n for k in each) for n in range(14)] for each in held
            ]
        return self._lengths[suit]


def _together(case: tuple[Placing, ...]) -> str:
    first, *rest = sorted(case, key=lambda lie: not lie.text.startswith("the "))
    more = (
        lie.text if lie.subject == first.subject else f"{lie.subject} {lie.text}" for lie in rest
    )
    return " and ".join([f"{first.subject} {first.text}", *more])


def _bits(truths: Iterable[bool]) -> int:
    return sum(truth << nth for nth, truth in enumerate(truths))

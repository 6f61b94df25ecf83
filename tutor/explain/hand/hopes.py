"""A set of deals, told roughly: where an honour lies, and how a suit breaks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Final, NamedTuple

from tactics.cards import EAST, TEN, WEST
from tutor.checking import hand as table
from tutor.checking.hand import Deal
from tutor.explain.hand import names
from tutor.explain.hand.counting import still_out
from tutor.explain.hand.names import the
from tutor.model.hand.question import PackCard, WholeHand
from tutor.model.text.prose import counted, listed

FAIR: Final = 0.75  # of the deals that are either meant or described, so many must be both
WORTH_A_CLAUSE: Final = 0.06


class Lie(NamedTuple):
    text: str
    deals: int  # a bit for each


class Hopes:
    def __init__(self, hand: WholeHand, deals: Sequence[Deal], suits: Sequence[int]) -> None:
        """Only the `suits` that the plan plays, or fears, are spoken of."""
        self.hand, self._deals = hand, deals
        self._lies = [lie for suit in suits for lie in self._of(suit) if lie.deals]

    def where(self, holds: Callable[[Deal], bool]) -> int:
        return _bits(map(holds, self._deals))

    def told(self, deals: int) -> str:
        """Up to two cases of up to two conditions; nothing if they do not come near it."""

        def fit(described: int) -> float:
            return (described & deals).bit_count() / ((described | deals).bit_count() or 1)

        singles: list[tuple[Lie, ...]] = [(lie,) for lie in self._lies]
        pairs = [(a, b) for nth, a in enumerate(self._lies) for b in self._lies[:nth]]
        cases = {case: case[0].deals & case[-1].deals for case in (*singles, *pairs)}
        chosen: list[tuple[Lie, ...]] = []
        described = 0
        for _ in range(3):

            def merit(case: tuple[Lie, ...], so_far: int = described) -> float:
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
        if fit(described) < FAIR:
            return ""
        clauses = [" and ".join(lie.text for lie in case[::-1]) for case in chosen]
        return (
            ", or when ".join(clauses)
            if any(case[1:] for case in chosen)
            else listed(clauses, "or")
        )

    def _of(self, suit: int) -> Iterator[Lie]:
        out, theirs = len(self.hand.missing(suit)), names.plural(suit)
        wests = [{c.rank for c in deal[table.WEST] if c.suit == suit} for deal in self._deals]
        every = (1 << len(wests)) - 1
        at_most = [_bits(len(west) <= n for west in wests) for n in range(14)]
        short = [every ^ at_most[out - n - 1] if n < out else every for n in range(14)], at_most
        for n in range((out + 1) // 2, out):
            split, is_even = f"{n}-{out - n}", 2 * n - out < 2
            text = f"{theirs} are {split if is_even else f'no worse than {split}'}"
            yield Lie(text, short[EAST][n] & short[WEST][n])
            if not is_even:
                yield Lie(
                    f"{theirs} are {split} or worse", every ^ short[0][n - 1] & short[1][n - 1]
                )
        for d in (WEST, EAST):
            who = names.defender(self.hand, d)
            for n in range(2, min(out, 6)):
                yield Lie(f"{who} has at most {counted(n, names.noun(suit))}", short[d][n])
                yield Lie(
                    f"{who} has {counted(n + 1, names.noun(suit))} or more", every ^ short[d][n]
                )
        for rank in [rank for rank in still_out(self.hand, suit) if rank >= TEN][:3]:
            card, west = the(PackCard(suit, rank)), _bits(rank in west for west in wests)
            yield Lie(f"{self.hand.seats.west} has {card}", west)
            yield Lie(f"{self.hand.seats.east} has {card}", every ^ west)
            for n, text in enumerate(
                ("is bare", "falls in two rounds", "falls in three rounds"), 1
            ):
                yield Lie(f"{card} {text}", west & short[WEST][n] | ~west & short[EAST][n])


def _bits(truths: Iterable[bool]) -> int:
    return sum(truth << nth for nth, truth in enumerate(truths))

"""His card against the others on one sample of layouts, with the error of the sample."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import compress, islice
from math import sqrt
from typing import Final, Literal, NamedTuple

from tutor.reading.deals import HAND_SIZE, TableCard
from tutor.review.cashing import cashes
from tutor.review.measuring.double_dummy import cards_that_make, tricks_after
from tutor.review.measuring.open_table import OpenTable
from tutor.review.measuring.planning import can_be_planned, made_by_plan
from tutor.review.measuring.playing_out import made_blind
from tutor.review.measuring.sampling import layouts
from tutor.review.turns import TableTurn

Standing = Literal["worse", "guess", "safer", "unclear", "as-good"]

# A smaller gap could come of something that he knew and the sample does not.
_CHANCE_THAT_COUNTS: Final = 0.1
_TRICKS_THAT_COUNT: Final = 0.25
_DOUBT: Final = 0.15  # of the layouts on which only his card makes, which he may have read better
_MUST_REMAIN: Final = 0.7  # of a gap that counts, when both cards are played out
# Even unseen, he fits his guesses to the sample. So much of each is put down to that.
_FLATTERY: Final = 0.4
_ERRORS: Final = 2.3  # standard errors, for a gap to be believed
_FIRST_LOOK: Final = 25  # layouts; each later look has twice as many
_RIVALS: Final = 2  # that are played out, before the gap is put down to a guess


class Gap(NamedTuple):
    """The mean of some paired differences, and its standard error."""

    size: float
    error: float

    @classmethod
    def of(cls, differences: Sequence[int]) -> "Gap":
        count, mean = len(differences), sum(differences) / len(differences)
        # One more layout might differ, even if none has yet.
        return cls(mean, sqrt(sum((each - mean) ** 2 for each in differences) + 1) / count)

    def passes(self, least: float) -> bool:
        return self.size >= least and self.size > _ERRORS * self.error

    def is_over(self, least: float) -> bool | None:
        """None if the sample cannot yet tell."""
        return self.size > least if abs(self.size - least) > _ERRORS * self.error else None


@dataclass(frozen=True)
class Sample:
    """`tricks` are declarer's on each of the `layouts`, double dummy, after each legal card."""

    layouts: tuple[OpenTable, ...]
    tricks: Mapping[TableCard, tuple[int, ...]]

    def chance(self, card: TableCard, target: int) -> Fraction:
        return Fraction(sum(each >= target for each in self.tricks[card]), len(self.layouts))

    def gains(self, card: TableCard, other: TableCard, target: int | None) -> list[int]:
        """The `other` card's on each layout: in reaching a target, or with none in tricks."""
        pairs = zip(self.tricks[card], self.tricks[other], strict=True)
        return [b - a if target is None else (b >= target) - (a >= target) for a, b in pairs]

    def gap(self, card: TableCard, other: TableCard, target: int | None) -> Gap:
        return Gap.of(self.gains(card, other, target))


@dataclass(frozen=True)
class Measurement:
    """How his card stands beside the `rival`, for the `target`: the contract, or other tricks.

    His may be `safer` for the contract than a rival that takes more tricks.
    """

    sample: Sample
    standing: Standing
    rival: TableCard
    target: int
    planned: tuple[Fraction, Fraction] | None = None  # the chances of the two cards' plans


def compare(turn: TableTurn, least: int = 0) -> Measurement:
    """On more and more layouts, and at `least` so many, until the answer is plain."""
    card, contract = turn.card, turn.contract_tricks
    for sample in _growing(turn):
        making = {other: sample.gap(card, other, contract) for other in sample.tricks}
        # For tricks, only a card that takes no risk with the contract is any better.
        safe = [other for other in making if min(sample.gains(card, other, contract)) >= 0]
        taking = {other: sample.gap(card, other, None) for other in safe}
        is_over = [gap.is_over(_CHANCE_THAT_COUNTS) for gap in making.values()]
        if True not in is_over:
            is_over += [gap.is_over(_TRICKS_THAT_COUNT) for gap in taking.values()]
        size = len(sample.layouts)
        if size >= least and (size > _FIRST_LOOK if True in is_over else None not in is_over):
            break
    ranked = _ranked(turn, sample)
    # What is left of each gap, after the benefit of the doubt.
    margins = {
        other: gap.size - _DOUBT * sample.gains(card, other, contract).count(-1) / size
        for other, gap in making.items()
        if gap.passes(0)
    }
    rivals = [(other, contract) for other in ranked if margins.get(other, 0) >= _CHANCE_THAT_COUNTS]
    if not rivals:
        is_sure = cashes(turn, card, contract)
        rivals = [
            (other, _trick_at_stake(sample, card, other))
            for other in ranked
            if other in taking and taking[other].passes(_TRICKS_THAT_COUNT)
            if not is_sure or cashes(turn, other, contract)
        ]
    if rivals:
        found = _played_out(turn, sample, rivals[:_RIVALS])
        is_in_doubt = found.standing == "worse" and not cashes(turn, found.rival, contract)
        if is_in_doubt and found.target == contract and can_be_planned(turn):
            return _with_plans(turn, found)
        return found
    if making[ranked[0]].size <= _CHANCE_THAT_COUNTS / 5:
        richest = max(taking, key=taking.__getitem__)
        if taking[richest].size <= _TRICKS_THAT_COUNT / 2:
            return Measurement(sample, "as-good", ranked[0], contract)
        return Measurement(sample, "unclear", richest, _trick_at_stake(sample, card, richest))
    return Measurement(sample, "unclear", ranked[0], contract)


def _most_layouts(turn: TableTurn) -> int:
    """A layout takes a hundred times longer to solve at the first trick than at the seventh."""
    return 100 if turn.number <= 3 else 200


def _growing(turn: TableTurn) -> Iterator[Sample]:
    source, size = layouts(turn), _FIRST_LOOK
    tables: list[OpenTable] = []
    solved: list[dict[TableCard, int]] = []
    while size <= _most_layouts(turn):
        tables += islice(source, size - len(tables))
        solved += map(tricks_after, tables[len(solved) :])
        yield Sample((*tables,), {c: tuple(each[c] for each in solved) for c in tables[0].legal})
        size *= 2


def _ranked(turn: TableTurn, sample: Sample) -> list[TableCard]:
    """The best first, and one of any in a suit that fare alike throughout: the lowest."""
    unlike = {(card.suit, tricks): card for card, tricks in sample.tricks.items()}

    def merit(card: TableCard) -> tuple[Fraction, int, bool]:
        chance = sample.chance(card, turn.contract_tricks)
        return chance, sum(sample.tricks[card]), card.suit == turn.suit

    return sorted(unlike.values(), key=merit, reverse=True)


def _trick_at_stake(sample: Sample, card: TableCard, other: TableCard) -> int:
    return max(range(1, HAND_SIZE + 1), key=lambda target: sample.gap(card, other, target).size)


def _with_plans(turn: TableTurn, found: Measurement) -> Measurement:
    """A plan's chance is only a floor, so two plans may clear him but never condemn him.

    They are fitted to no sample, and so are scored on the one whose figures stand beside theirs.
    """
    tables = found.sample.layouts
    own, other = (made_by_plan(turn, tables, card) for card in (turn.card, found.rival))
    gap = Gap.of([(place in other) - (place in own) for place in range(len(tables))])
    # With no plan after the better card, it gains by an endplay or a squeeze that plans lack.
    if not other or gap.size >= _CHANCE_THAT_COUNTS * _MUST_REMAIN:
        return found
    planned = Fraction(len(own), len(tables)), Fraction(len(other), len(tables))
    return replace(found, standing="guess", planned=planned)


def _played_out(
    turn: TableTurn, sample: Sample, rivals: Sequence[tuple[TableCard, int]]
) -> Measurement:
    """On other layouts than those that picked the rivals."""
    fresh, card = [*islice(layouts(turn, "afresh"), _most_layouts(turn) // 2)], turn.card
    contract = turn.contract_tricks

    @cache
    def seeing(played: TableCard, target: int) -> frozenset[int]:
        wins = (played in cards_that_make(table, target) for table in fresh)
        return frozenset(compress(range(len(fresh)), wins))

    @cache
    def made(played: TableCard, target: int) -> frozenset[int]:
        if cashes(turn, played, target):
            return frozenset(range(len(fresh)))
        return made_blind(fresh, played, target)

    def beats(own: Set[int], rival: TableCard, target: int) -> bool:
        other = made(rival, target)
        gap = Gap.of([(place in other) - (place in own) for place in range(len(fresh))])
        least = _CHANCE_THAT_COUNTS if target == contract else _TRICKS_THAT_COUNT
        guesses = len(seeing(rival, target) - other) - len(seeing(card, target) - own)
        luck = max(guesses, 0) / len(fresh) * _FLATTERY
        return gap.size - luck >= max(least * _MUST_REMAIN, gap.error)

    def is_worse(rival: TableCard, target: int) -> bool:
        # His own card need not be played out if it is beaten even with every guess right.
        return any(beats(way(card, target), rival, target) for way in (seeing, made))

    rival, target = next((each for each in rivals if is_worse(*each)), rivals[0])
    if not is_worse(rival, target):
        return Measurement(sample, "guess", rival, target)
    # Double dummy hides the point of a safety play.
    if target != contract and len(seeing(card, contract) - made(rival, contract)) > 1:
        return Measurement(sample, "safer", rival, target)
    return Measurement(sample, "worse", rival, target)

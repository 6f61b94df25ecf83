"""What a sound player would try first: each suit's own best line, and the entries to play it."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from math import inf
from operator import is_not
from typing import Final, NamedTuple

from tactics.cards import Hand
from tutor.engine.hand.suits import NOBODY, FirstCard, SecondCard, SuitState, TheirLead
from tutor.model.hand.question import Chair

WORTH_A_THOUGHT: Final = 0.02  # of a trick
MANY: Final = 9  # losers


class SuitAim(NamedTuple):
    """For one suit: as many tricks as possible up to `tricks`, losing no more than `spare`."""

    tricks: int
    spare: int
    poor: int  # the hand that is short of entries elsewhere, or NOBODY
    entries: int
    too_few: int = 0  # tricks that are no better than none

    def crossed(self, hand: Hand) -> "SuitAim | None":
        if hand != self.poor:
            return self
        return self._replace(entries=self.entries - 1) if self.entries else None

    def bare(self, suit: SuitState) -> "SuitAim":
        north, south = suit.lengths
        if north == south or not min(north, south):
            return self
        return self._replace(poor=int(south > north), entries=0)


class NaturalLead(NamedTuple):
    """A lead, and what it is for: itself, or the lead from the other hand that it crosses to."""

    first: FirstCard
    hand: Hand
    purpose: FirstCard


class Tried(NamedTuple):
    """`made` has a block of splits for each number of tricks. The best reply is put first."""

    worth: float
    made: int
    first: FirstCard


class Ferry(NamedTuple):
    """What a suit can be expected to give, and the lead that starts it."""

    tricks: float
    entries: float
    first: FirstCard | None


class Habits:
    def __init__(self, attacked: int, squeezes: bool) -> None:
        """A player who `squeezes`, one trick short, loses his loser and then cashes his winners.

        The search cannot see the gain, but it keeps a habit that costs nothing.
        """
        self._attacked, self._squeezes = attacked, squeezes
        self._tried: dict[tuple[SuitState, SuitAim, Hand], list[Tried]] = {}
        self._made: dict[tuple[SuitState, SuitAim, bool], int] = {}
        self._met: dict[tuple[int, SuitAim, bool, bool, bool], list[FirstCard]] = {}
        self._ferries: dict[tuple[SuitState, Hand], Ferry] = {}
        self._winners: dict[tuple[SuitState, Hand], list[FirstCard]] = {}

    def leads(
        self, suits: Sequence[SuitState], hand: Hand, short: int, spare: int, order: Sequence[int]
    ) -> tuple[list[NaturalLead], list[FirstCard]]:
        """The natural leads, and all. The suits in `order` may give what declarer is `short` of."""
        entries = [[suit.entries[who] for suit in suits] for who in (0, 1)]
        natural: list[NaturalLead] = []
        every: list[FirstCard] = []
        late: list[FirstCard] = []
        most = {at: suits[at].prospects[1][0][0] for at in order}
        aims = {at: _aim(suits, at, short, spare, sum(most.values()) - most[at]) for at in order}
        is_squeezing = self._squeezes and short == 1 and not spare
        # The hands that a finesse is to be led from. Until then the winners are needed as entries.
        finessing = {self._finessing(suits[at], aim) for at, aim in aims.items() if is_squeezing}
        finessing.discard(NOBODY)
        for at, suit in sorted(enumerate(suits), key=lambda e: -e[1].prospects[0] * is_squeezing):
            is_stranded = not (suit.steps[1 - hand] or sum(entries[hand]))
            is_safe = not spare or suit.missing <= suit.prospects[0]
            is_urgent = suit.is_blocked(hand) or (is_stranded and is_safe)
            is_run = is_squeezing and all(
                suit.lengths[who] == suit.prospects[0] > suit.lengths[1 - who] for who in finessing
            )
            for first in self.winners(suit, hand) if at not in order else ():
                if (is_urgent and _winner(first) == hand) or (is_run and not _wastes(suit, first)):
                    natural.append(NaturalLead(first, hand, first))
                late.append(first)
        late.sort(
            key=lambda first: (
                _wastes(suits[first.suit], first),
                _winner(first) == hand,
                first.suit == self._attacked,
                -suits[first.suit].prospects[0],
                -entries[1 - hand][first.suit],
            )
        )
        for at, aim in aims.items():
            here, across = self._ranked(suits[at], aim, hand), aim.crossed(1 - hand)
            there = self._ranked(suits[at], across, 1 - hand) if across else []
            if there and (not here or there[0].worth > here[0].worth + WORTH_A_THOUGHT):
                elsewhere = (
                    self.winners(suits[other], hand) for other in order[::-1] if other != at
                )
                crossings = (
                    first
                    for first in chain(late, *elsewhere)
                    if _winner(first) != hand and not _wastes(suits[first.suit], first)
                )
                if crossing := next(crossings, None):
                    if len(suits[at].steps[1 - hand]) > sum(entries[1 - hand]):
                        crossing = self._thrifty(suits[crossing.suit], hand) or crossing
                    natural.append(NaturalLead(crossing, 1 - hand, there[0].first))
                    here, every = [], every + [each.first for each in here]
            natural += [NaturalLead(each.first, hand, each.first) for each in here[:1]]
            every += [each.first for each in here]
        natural = natural or [NaturalLead(first, hand, first) for first in late[:1]]
        unique = {id(first): first for first in (*(each.first for each in natural), *every, *late)}
        return natural, [*unique.values()]

    def meet(
        self,
        suits: Sequence[SuitState],
        hand: Hand,
        need: int,
        short: int,
        spare: int,
        attack: TheirLead,
    ) -> list[FirstCard]:
        """Second hand's cards, best for the suit first; if equal, keep the entry that is needed."""
        at = attack.choices[0].suit
        aim = _aim(suits, at, short, spare)
        needs = [
            sum(suit.promise for suit in suits if len(suit.steps[who]) > len(suit.steps[1 - who]))
            - sum(suit.entries[who] for suit in suits) / 2
            for who in (0, 1)
        ]
        lacking = need - sum([suit.prospects[0] for suit in suits])
        ducks = self._squeezes and spare == lacking == 1
        key = id(attack), aim, needs[1 - hand] > needs[hand], ducks, lacking <= 0
        if key not in self._met:
            tried = [self._try(suits[at], aim, first) for first in attack.choices]
            tried.sort(key=lambda each: key[2] and not _is_sure(each.first, hand))
            if lacking <= 0:
                tried.sort(key=lambda each: not _is_won(each.first))
            tried = _best_first(tried)
            if ducks:
                tried.sort(key=lambda each: each.first.card or ())
            self._met[key] = [_ducked(each.first) if ducks else each.first for each in tried]
        return self._met[key]

    def winners(self, suit: SuitState, hand: Hand) -> list[FirstCard]:
        """A sure trick for each hand that has one; in this hand only if waiting may lose it."""
        if (suit, hand) not in self._winners:
            found: dict[Hand, FirstCard] = {}
            leads = sorted(suit.leads(hand), key=lambda first: first.card or ())
            if (tricks := suit.prospects[0]) > min(suit.lengths) > 0:  # it may block
                aim = SuitAim(tricks, 0, NOBODY, 0).bare(suit)
                tried = _best_first([self._try(suit, aim, first) for first in leads])
                leads = [each.first for each in tried]
            for first in leads:
                for winner in (1 - hand, hand):
                    sure = [next(_sure(seconds, winner), None) for _, _, seconds in first.cases]
                    if all(sure) and winner not in found:
                        cases = tuple(
                            (level, splits, tuple(sorted(seconds, key=partial(is_not, best))))
                            for best, (level, splits, seconds) in zip(
                                sure, first.cases, strict=True
                            )
                        )
                        found[winner] = first._replace(cases=cases)
            if 1 - hand in found and len(suit.steps[hand]) >= len(suit.steps[1 - hand]):
                found.pop(hand, None)
            self._winners[suit, hand] = [*found.values()]
        return self._winners[suit, hand]

    def _thrifty(self, suit: SuitState, hand: Hand) -> FirstCard | None:
        """The lead that may give partner one more entry than he seems to have."""
        ferry = self._ferry(suit, hand)
        return ferry.first if ferry.entries > suit.entries[1 - hand] + 1 / 3 else None

    def _ferry(self, suit: SuitState, hand: Hand) -> Ferry:
        """Cashing the suit from one hand: for the most tricks, and then the most crossings."""
        if (suit, hand) in self._ferries:
            return self._ferries[suit, hand]
        best, whole = Ferry(0, 0, None), suit.suit.weight(suit.possible) or 1

        def worth(second: SecondCard) -> tuple[float, float]:
            tricks = entries = 0.0
            for (_, who), splits, then, is_won, _ in second.outcomes:
                if not is_won:
                    return -inf, 0
                rest, chance = self._ferry(then, hand), suit.suit.weight(splits) / whole
                tricks += chance * (1 + rest.tricks)
                entries += chance * ((who != hand) + rest.entries)
            return round(tricks, 6), round(entries, 6)

        for first in suit.leads(hand):
            cases = tuple(
                (level, splits, tuple(sorted(seconds, key=worth, reverse=True)))
                for level, splits, seconds in first.cases
            )
            tricks, entries = map(sum, zip(*(worth(c[2][0]) for c in cases), strict=True))
            if (round(tricks, 4), entries) > best[:2]:
                best = Ferry(round(tricks, 4), entries, first._replace(cases=cases))
        self._ferries[suit, hand] = best
        return best

    def _finessing(self, suit: SuitState, aim: SuitAim) -> int:
        """The hand that leads to its best line, or NOBODY if that starts with a sure winner."""
        lines = ((tried, hand) for hand in (0, 1) for tried in self._ranked(suit, aim, hand)[:1])
        best, hand = max(lines, key=lambda line: line[0].worth)
        return NOBODY if _is_won(best.first) else hand

    def _ranked(self, suit: SuitState, aim: SuitAim, hand: Hand) -> list[Tried]:
        if (suit, aim, hand) not in self._tried:
            # Of equal plays, the one that would do best without a side entry.
            if (bare := aim.bare(suit)) == aim:
                leads = [*suit.leads(hand)]
            else:
                leads = [each.first for each in self._ranked(suit, bare, hand)]
            tried = [self._try(suit, aim, first) for first in leads]
            self._tried[suit, aim, hand] = _best_first(tried)
        return self._tried[suit, aim, hand]

    def _try(self, suit: SuitState, aim: SuitAim, first: FirstCard) -> Tried:
        common, (tricks, spare, poor, entries, too_few) = suit.suit, aim
        after = (
            SuitAim(tricks, spare - (spare < MANY), poor, entries, too_few),
            SuitAim(tricks - 1, spare, poor, entries, max(too_few - 1, 0)),
        )
        idle = too_few * common.width
        made, cases = common.repeated(suit.possible, tricks), []
        for level, splits, seconds in first.cases:
            replies: list[tuple[int, int, int, SecondCard]] = []
            for second in seconds:
                fails = 0
                for (_, who), both, then, won, _ in second.outcomes:
                    rest = self._best(then, after[won], who)
                    rest = rest << common.width | common.every if won else rest
                    fails |= common.repeated(both, tricks) & ~rest
                replies.append((common.weight(fails >> idle), len(replies), fails, second))
            replies.sort()
            made &= ~replies[0][2]
            cases.append((level, splits, tuple(reply[3] for reply in replies)))
        worth = common.weight(made >> idle) / (common.weight(suit.possible) or 1)
        return Tried(worth, made, FirstCard(first.suit, first.card, tuple(cases)))

    def _best(self, suit: SuitState, aim: SuitAim, leader: Chair) -> int:
        if aim.spare < 0 or aim.tricks <= 0 or not suit.rounds:
            return 0
        key = suit, aim, leader == aim.poor
        if key not in self._made:
            if aim.tricks > suit.rounds:
                self._made[key] = self._best(suit, aim._replace(tricks=suit.rounds), leader)
            else:
                aims = [aim if hand == leader else aim.crossed(hand) for hand in (0, 1)]
                ranked = (self._ranked(suit, a, hand) for hand, a in enumerate(aims) if a)
                tried = [each[0] for each in ranked if each]
                self._made[key] = max(tried, key=lambda each: each.worth).made if tried else 0
        return self._made[key]


def _aim(suits: Sequence[SuitState], at: int, short: int, spare: int, help_: int = MANY) -> SuitAim:
    """`help_` is the most extra tricks that the other suits can give."""
    suit = suits[at]
    others = [each.later_entries if spare else each.entries for each in suits if each is not suit]
    entries = [sum([each[who] for each in others]) for who in (0, 1)]
    poor = min((0, 1), key=lambda who: entries[who] - len(suit.steps[who]) / 2)
    tricks = min(suit.prospects[0] + short, suit.rounds)
    spare = spare if spare < 2 else MANY
    too_few = min(suit.prospects[0] + short - help_, tricks) - 1 if short > help_ else 0
    if entries[poor] > 1:
        return SuitAim(tricks, spare, NOBODY, 0, too_few)
    return SuitAim(tricks, spare, poor, entries[poor], too_few)


def _best_first(tried: list[Tried]) -> list[Tried]:
    """A natural play is not given up for a trifle."""
    most = max((each.worth for each in tried), default=0)
    return sorted(tried, key=lambda each: -min(each.worth, most - WORTH_A_THOUGHT))


def _ducked(first: FirstCard) -> FirstCard:
    cases = (
        (level, splits, tuple(sorted(seconds, key=lambda second: second.card or ())))
        for level, splits, seconds in first.cases
    )
    return first._replace(cases=tuple(cases))


def _is_won(first: FirstCard) -> bool:
    return all(each.is_won for _, _, seconds in first.cases for each in seconds[0].outcomes)


def _is_sure(first: FirstCard, hand: Hand) -> bool:
    return all(seconds[0].outcomes[0].key[1] == hand for _, _, seconds in first.cases)


def _sure(seconds: Sequence[SecondCard], winner: Hand) -> Iterator[SecondCard]:
    for second in seconds:
        if all(outcome.key[1] == winner for outcome in second.outcomes):
            yield second


def _wastes(suit: SuitState, first: FirstCard) -> bool:
    """It crashes two winners."""
    return first.cases[0][2][0].outcomes[0].then.prospects[0] + 1 < suit.prospects[0]


def _winner(first: FirstCard) -> Hand:
    return first.cases[0][2][0].outcomes[0].key[1]

"""A line as a book would give it: each suit played as it is by itself, and the suits put in order.

A draft that is made trick by trick may wander between the suits. These never do.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import permutations, takewhile
from typing import NamedTuple

from tactics.position import Position
from tutor.engine.several.effort import PRICE, fuss
from tutor.engine.several.gauging import Gauge, LastSuit, Orders
from tutor.model.conventions import short_hand_first
from tutor.model.rules import LOW, Step, only
from tutor.model.several.script import Guard, Instruction, Script, Sign
from tutor.model.several.tableau import top_winners
from tutor.model.trick import without

Handling = tuple[Instruction, ...]  # the steps in one suit


class Arrangement(NamedTuple):
    """If the `sign` holds when the last suit is reached, it is played in the `other` way."""

    guards: tuple[Guard, ...]
    handlings: tuple[Handling, ...]
    sign: Sign | None = None
    other: Handling = ()

    @property
    def orders(self) -> tuple[Orders, LastSuit | None]:
        if not self.sign:
            return sum(self.handlings, ()), None
        return sum(self.handlings[:-1], ()), (self.sign, self.other, self.handlings[-1])

    @property
    def effort(self) -> int:
        steps = sum(self.handlings, self.other)
        work = len(steps) + 2 * sum(bool(each.sweep) for each in steps) + len(self.handlings)
        return work + 4 * bool(self.sign) + fuss(self.guards)

    @property
    def script(self) -> Script | None:
        *earlier, last = self.handlings or [()]
        script, branch = _in_turn(last, None), _in_turn(self.other, None)
        if script and branch and self.sign:
            script = Script((((self.sign,), branch),), script.order, script.then)
        return _in_turn(sum(earlier, ()), script)


def _in_turn(orders: Handling, then: Script | None) -> Script | None:
    return Script((), orders[0], _in_turn(orders[1:], then)) if orders else then


def ways_to_play(at: int, position: Position, alone: Sequence[Script]) -> list[Handling]:
    """From its best lines `alone`, the most ambitious first; and from the top."""
    (cashes, rest), found = _masters(at, position), list[Handling]()
    for line in (script.main_line for script in alone):
        count = len([*takewhile(lambda e: e.is_a_cash and not e.order.sweep, line[: len(cashes)])])
        found.append((*cashes[:count], *(each.order._replace(at=at) for each in line[count:])))
    if rest.rounds > 1 and 2 * position.rounds > len(position.missing):
        hand = int(len(rest.hands[1]) > len(rest.hands[0]))
        found.append((*cashes, Instruction(at, only(Step(hand, LOW, LOW)))))
    found += [(Instruction(at, sweep="top"),)] * (rest.rounds > 1)
    ways = {tuple((e.sweep, e.plan.step) for e in each): each for each in found[::-1]}
    begun = {way[:count] for way in ways for count in range(len(way))}
    return [each for each in found if any(each is ways[way] for way in ways.keys() - begun)]


def _masters(at: int, position: Position) -> tuple[Handling, Position]:
    """Its top cards, cashed in turn, and what declarer has left."""
    if not top_winners(position) or not (steps := short_hand_first(position)):
        return (), position
    (step, *_), (north, south) = steps, position.hands
    cards = (step.cards(position) or ())[:: -1 if step.hand else 1]
    left = position._replace(hands=(without(north, cards[0]), without(south, cards[1])))
    later, rest = _masters(at, left)
    return (Instruction(at, only(step)), *later), rest


class Arranger:
    """It climbs from one arrangement to a better. `near` gives the guards that are worth a try."""

    def __init__(
        self,
        gauge: Gauge,
        ways: Sequence[Sequence[Handling]],
        near: Callable[[tuple[Guard, ...]], Iterator[tuple[Guard, ...]]],
    ) -> None:
        self._gauge, self._ways, self._near = gauge, ways, near
        self._suits = gauge.layouts.start.suits
        self.best = Arrangement((Guard(),) * len(self._suits), ())
        self._merit = Fraction(0)

    def climb(self) -> None:
        """The `best` is kept up to date, in case it is broken off."""
        firsts = permutations(ways[0] for ways in self._ways if ways)
        self._try(self.best._replace(handlings=each) for each in firsts)
        changes = [self._guarded, self._cashed_out, self._rehandled, self._interrupted]
        for some in (changes, [self._forked, *changes]):
            before = None
            while before != self.best:
                before = self.best
                for change in some:
                    self._try(change(self.best))

    def _try(self, lines: Iterable[Arrangement]) -> None:
        for line in lines:
            chance = self._gauge.layouts.chance(self._gauge.wins(line.guards, *line.orders))
            if (merit := chance - PRICE * line.effort) > self._merit:
                self.best, self._merit = line, merit

    def _guarded(self, line: Arrangement) -> Iterator[Arrangement]:
        return (line._replace(guards=each) for each in self._near(line.guards))

    def _rehandled(self, line: Arrangement) -> Iterator[Arrangement]:
        """One suit in another way, or left alone, at any point."""
        for at, ways in enumerate(self._ways):
            others = [each for each in line.handlings if each[0].at != at]
            yield Arrangement(line.guards, (*others,))
            for way in ways:
                for nth in range(len(others) + 1):
                    yield Arrangement(line.guards, (*others[:nth], way, *others[nth:]))

    def _cashed_out(self, line: Arrangement) -> Iterator[Arrangement]:
        """One suit played out, to find how many tricks it gives."""
        for nth, each in enumerate(some := line.handlings):
            for sweep in () if each[-1].sweep else ("winners", "top"):
                longer = (*each, Instruction(each[0].at, sweep=sweep))
                yield line._replace(handlings=(*some[:nth], longer, *some[nth + 1 :]))

    def _interrupted(self, line: Arrangement) -> Iterator[Arrangement]:
        """A suit is begun before the others, and the rest of it waits or is left."""
        some = line.handlings
        for nth, each in enumerate(some[: len(some) - bool(line.sign)]):
            before, after = some[:nth], some[nth + 1 :]
            for cut in range(1, len(each)):
                yield line._replace(handlings=(each[:cut], *before, each[cut:], *after))
                yield line._replace(handlings=(*before, each[:cut], *after))
                if after and not line.sign:
                    yield line._replace(handlings=(*before, each[:cut], *after, each[cut:]))
        for at, position in enumerate(self._suits):
            if (cashes := _masters(at, position)[0]) and all(e[0].at != at for e in some):
                yield line._replace(handlings=(cashes, *some))

    def _forked(self, line: Arrangement) -> Iterator[Arrangement]:
        """The last suit is played for as many tricks as it must then give."""
        for at, ways in enumerate(self._ways):
            others = [each for each in line.handlings if each[0].at != at]
            used = {at, *(each[0].at for each in others)}
            others += [e[0] for suit, e in enumerate(self._ways) if e and suit not in used]
            for usual, other in permutations(ways, 2):
                for sign in (Sign("short", cards=gap, denied=True) for gap in (2, 3)):
                    yield Arrangement(line.guards, (*others, usual), sign, other)

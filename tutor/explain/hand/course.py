"""The moves that a plan makes on most deals, in order, and where they part."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from tactics.cards import JACK
from tutor.explain.hand.moves import FINESSES, GIFTS, TRIES, Deed, Manoeuvre
from tutor.model.hand.question import DEFENDING

Thing = TypeVar("Thing")
PlanLine = Sequence[Manoeuvre]


class Leg(NamedTuple):
    """A move as it was made on each deal, with what follows if it succeeds and if it fails."""

    forms: tuple[Manoeuvre, ...]
    is_optional: bool  # often there are enough tricks without it
    clears: float  # how often another trick has to be given up in the suit
    forks: tuple[tuple["Leg", ...], tuple["Leg", ...]] = (), ()

    @property
    def usual(self) -> Manoeuvre:
        if self.forms[0].deed is Deed.TEST:
            return commonest(self.forms, lambda form: tuple(s.card for s in form.strokes))[0]
        forms = commonest(self.forms, lambda form: len(form.cashed))
        return commonest(forms, lambda form: form.first.card)[0]

    @property
    def suit(self) -> int:
        return self.forms[0].suit

    @property
    def is_repeated_if_lost(self) -> bool:
        """It is a finesse, and the same one comes next if it loses."""
        won, lost = self.forks
        if won or not lost or not {self.usual.deed, lost[0].usual.deed} <= {*FINESSES}:
            return False
        is_same = (lost[0].suit, _manner(lost[0].usual)) == (self.suit, _manner(self.usual))
        return is_same and not any(lost[0].forks)

    @property
    def needs_a_fall(self) -> bool:
        """It is a finesse that is taken only after last hand has played an honour to a winner."""
        last = DEFENDING + 1 - self.usual.first.leader
        played = ([each.scene.card(last) for each in f.cashed] for f in self.forms if f.cashed)
        falls = (any(c.suit == self.suit and c.rank >= JACK for c in cards) for cards in played)
        return self.usual.deed in FINESSES and bool(self.usual.cashed) and all(falls)


def commonest(things: Iterable[Thing], key: Callable[[Thing], Hashable]) -> list[Thing]:
    """Those with the commonest key."""
    keyed = [(key(each), each) for each in things]
    top = Counter(name for name, _ in keyed).most_common(1)
    return [each for name, each in keyed if name == top[0][0]]


def course(lines: Sequence[PlanLine], least: float, room: int) -> tuple[Leg, ...]:
    """At most `room` moves deep. A move is told if it is made on at least `least` of the lines."""
    if not room or not (main := _next(lines, least)):
        return ()
    whole, main = main, [*map(_pruned, main)]
    clears = sum(len(one) > len(other) for one, other in zip(whole, main, strict=True)) / len(main)
    leg = Leg(tuple(line[0] for line in main), _is_optional(lines), clears)
    good, bad = ([line[1:] for line in main if line[0].succeeds is how] for how in (True, False))
    if min(len(good), len(bad)) >= least and _aim(bad, least) not in (None, _aim(good, least)):
        forks = course(good, least, room - 1), course(bad, least, room - 1)
        return (leg._replace(forks=forks),)
    return leg, *course([line[1:] for line in main], least, room - 1)


def _pruned(line: PlanLine) -> PlanLine:
    """A suit that has been started is cleared as a matter of course."""
    first, *rest = line

    def is_routine(move: Manoeuvre) -> bool:
        if move.deed is Deed.TOWARDS and move.first.card:
            return move.first.card.rank < JACK
        return move.deed in (*GIFTS, Deed.DRIVE)

    if first.deed in (Deed.TEST, Deed.UNBLOCK):
        return line
    return [first, *(move for move in rest if move.suit != first.suit or not is_routine(move))]


def every_leg(legs: Sequence[Leg]) -> Iterator[Leg]:
    for leg in legs:
        yield leg
        for fork in leg.forks:
            yield from every_leg(fork)


def _is_optional(lines: Sequence[PlanLine]) -> bool:
    return sum(not line for line in lines) > 0.08 * len(lines)


def _next(lines: Sequence[PlanLine], least: float) -> list[PlanLine]:
    """The lines that go on in the commonest way."""
    in_suit = commonest(filter(None, lines), lambda line: line[0].suit)
    if len(in_suit) < max(least, min(3 * least, len(lines) / 5)):
        return []
    # If a test may have to be followed up, that is the move to tell.
    worked = (line for line in in_suit if line[0].deed is not Deed.TEST)
    alike = commonest(worked, lambda line: _manner(line[0]))
    if 4 * len(alike) > len(in_suit):
        return alike
    return commonest(in_suit, lambda line: _manner(line[0]))


def _aim(lines: Sequence[PlanLine], least: float) -> Hashable:
    return next(((line[0].suit, _manner(line[0])) for line in _next(lines, least)), None)


def _manner(move: Manoeuvre) -> Hashable:
    if move.deed in TRIES:
        return move.first.leader
    return Deed.DUCK if move.deed in GIFTS else move.deed

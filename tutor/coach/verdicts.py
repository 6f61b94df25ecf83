"""Is this card right?

It is if it keeps to a best line from some earlier point of the play, which allows for defenders
who mislead; or if it is best now, with their cards taken at face value. The second is the first
with nothing played since, so one rule covers both.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from tactics.cards import Card, Cards
from tutor.coach.best_lines import BestLines, Keeping
from tutor.coach.play_so_far import PlaySoFar
from tutor.engine import Clock, Solver
from tutor.model.played import HANDS, Compass, Fall
from tutor.model.question import Conditions, Goal, Seats


class Coach:
    """For one question and goal. `now` is where the question leaves the play.

    The searches run on the solver's clock, unless given another. If the question `is_answered`
    anyway, its printed line is known, and is the one that hints and the defence go by.
    """

    def __init__(
        self,
        solver: Solver,
        goal: Goal,
        seats: Seats,
        clock: Clock | None = None,
        is_answered: bool = True,
    ) -> None:
        self.solver, self.goal, self.seats = solver, goal, seats
        self._clock = clock or solver.settings.clock
        self.asked = BestLines(solver, goal, self._clock, is_answered)
        self._best = {solver.conditions: self.asked}
        self.now = Turn(self, PlaySoFar(solver.holding, solver.conditions))

    def best_lines(self, known: Conditions) -> BestLines:
        if known not in self._best:
            self._best[known] = BestLines(self.solver.under(known), self.goal, self._clock, False)
        return self._best[known]


@dataclass(frozen=True, eq=False)
class Turn:
    """A point in the play. Nothing is searched until a verdict is wanted."""

    coach: Coach
    play: PlaySoFar
    _from: "tuple[Turn, Fall] | None" = None
    _sequels: "dict[tuple[Compass, Card], Turn]" = field(default_factory=dict)

    def after(self, seat: Compass, card: Card) -> "Turn":
        if (seat, card) not in self._sequels:
            play = self.play.after(seat, card)
            fall = play.known.played[-1].falls[-1]
            self._sequels[seat, card] = Turn(self.coach, play, (self, fall))
        return self._sequels[seat, card]

    @cached_property
    def previous(self) -> "tuple[Turn, Fall] | None":
        """The turn before this, and its card."""
        if self._from or not self.play.known.played:
            return self._from
        play, fall = self.play.taken_back()
        return Turn(self.coach, play), fall

    @cached_property
    def face_value(self) -> Keeping:
        """The question that `--played` asks here."""
        return self.coach.best_lines(self.play.known).start()

    @cached_property
    def plans(self) -> tuple[Keeping, ...]:
        """The earlier questions that allow for every card since, the earliest first."""
        if not self.previous or self.play.known.played[-1].thrown:
            return ()
        before, (seat, card, _) = self.previous
        if not before.play.seats or (
            not self._from and before.play.after(seat, card).position != self.play.position
        ):
            return ()  # the limits that are given now cannot have held then
        return tuple(filter(None, (each.after(seat, card) for each in before.views)))

    @property
    def views(self) -> tuple[Keeping, ...]:
        return (*self.plans, self.face_value) if self.play.seats else self.plans

    @property
    def answered(self) -> Keeping | None:
        """The question that was asked, unless a defender's card has gone beyond it."""
        return next((each for each in self.views if each.source is self.coach.asked), None)

    @property
    def is_open(self) -> bool:
        """Whether the goal is neither made nor lost."""
        return self.face_value.is_live or any(each.is_live for each in self.plans)

    @cached_property
    def verdicts(self) -> list["Verdict"]:
        """One for each of declarer's choices."""
        choices = self.face_value.moment.choices() if self.play.is_declarers else []
        return [Verdict(self, HANDS[hand], cards, cards[-1]) for hand, cards in choices]

    @cached_property
    def hinted(self) -> list["Verdict"]:
        """The same, with the card of the answer's own line first, while he keeps to it."""
        own = self.printed_cards[:1]
        found = [
            self.verdict(each.seat, own[0]) if own and own[0] in each.cards else each
            for each in self.verdicts
        ]
        return sorted(found, key=lambda each: each.card not in own)

    @property
    def printed_cards(self) -> list[Card]:
        """What the answer's own line plays now, if declarer has followed it."""
        is_known = self.verdicts and self.coach.asked.is_answered
        return self.answered.printed_cards if is_known and self.answered else []

    def verdict(self, seat: Compass, card: Card) -> "Verdict":
        """On any legal card of declarer's."""
        equals = next(each for each in self.verdicts if each.seat == seat and card in each.cards)
        return equals if card == equals.card else Verdict(self, seat, equals.cards, card)


class Price(NamedTuple):
    """What could be had before a card, and what after it, on the view of one question."""

    best: Fraction
    left: Fraction
    view: Keeping


@dataclass(frozen=True, eq=False)
class Verdict:
    """On a `card`, which is one of some equal `cards`."""

    turn: Turn
    seat: Compass
    cards: Cards
    card: Card

    @property
    def after(self) -> Turn:
        return self.turn.after(self.seat, self.card)

    def seen_by(self, view: Keeping) -> Keeping:
        return next(each for each in self.after.plans if each.source is view.source)

    @property
    def _is_forced(self) -> bool:
        """With no other choice, there is nothing to search for."""
        return len(self.turn.verdicts) == 1

    @cached_property
    def is_right(self) -> bool:
        return self._is_forced or not self.turn.is_open or bool(self.ground)

    @cached_property
    def ground(self) -> Keeping | None:
        """A question whose best lines approve of it: face value, or else the earliest."""
        if self.is_best and self.turn.face_value.is_live:
            return self.turn.face_value
        return next((each for each in self.turn.plans if self._is_approved_by(each)), None)

    def _is_approved_by(self, plan: Keeping) -> bool:
        """Where a line needs no more tricks any card keeps to it, so only its own card counts."""
        lines = self.seen_by(plan).lines
        if any(map(plan.moment.owed, lines)):
            return True
        return bool(lines) and not {*self.cards}.isdisjoint(plan.printed_cards)

    def keeps_to(self, plan: Keeping) -> bool:
        """Whether a best line of that question has this card, and all the others since."""
        return bool(self.seen_by(plan).lines)

    @property
    def value(self) -> Fraction:
        """At face value."""
        return self.seen_by(self.turn.face_value).worth.value

    @property
    def is_best(self) -> bool:
        """At face value."""
        return self._is_forced or self.value >= self.turn.face_value.worth.value

    @property
    def price(self) -> Price:
        """At face value, unless only an earlier line has anything left to play for."""
        views = (self.turn.face_value, *self.turn.plans)
        view = self.seen_by(next((each for each in views if each.is_live), views[0]))
        return Price(view.judge.best.value, view.worth.value, view)

    @property
    def better(self) -> "Verdict":
        """A card that loses nothing by the same price, from the same hand if there is one."""
        others = sorted(self.turn.verdicts, key=lambda each: each.seat != self.seat)
        return next(each for each in others if each.keeps_to(self.price.view))

    def plays_for_it(self, seat: Compass, card: Card) -> bool:
        """Whether its target explains it. One that this other card is also sure of does not."""
        if self.ground and self.ground.judge.best.value < 1:
            return True
        is_legal = card in self.turn.play.legal(seat)
        return self.is_right and is_legal and not self.turn.verdict(seat, card).is_right

    @property
    def other_answer(self) -> "Verdict | None":
        """For a right card: the card at face value, or the planned one, if it is not both."""
        if not self.is_best:
            return self.better
        plan = next((each for each in self.turn.plans if each.is_live), None)
        if plan is None or self.keeps_to(plan):
            return None
        return next(each for each in self.turn.verdicts if each.keeps_to(plan))

"""Is this card right, with several suits to play?

It is if the printed playbook plays it; if it keeps to a best line, so that all the lies of that
line which fit the play can still be made; or if it is best with the cards at face value. It is
wrong only when the searches have proved that it is none of these.
"""

from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Final

from tutor.coach.several.play import JointCard, JointPlay
from tutor.coach.several.printed import printed_card, read_on
from tutor.engine import Attained, Reciter
from tutor.explain import JointAnswer
from tutor.model.errors import InputError
from tutor.model.several.following import Disciple
from tutor.model.several.layouts import JointSet
from tutor.model.several.spots import Spot

_STEPS: Final = 30_000  # of the search, for each thing that is asked of a card


class JointCoach:
    """For one question. `now` is where it leaves the play."""

    def __init__(self, answer: JointAnswer, steps: int = _STEPS) -> None:
        self.combiner, self.layouts, self._steps = answer.combiner, answer.combiner.layouts, steps
        self.question = answer.question
        if any(suit.small for suit in self.layouts.question.suits):
            cause = "these suits can lie in too many ways to be played card by card"
            raise InputError(f"{cause}; leave out a suit")
        proof, book = self.combiner.proof, answer.playbook
        disciple = Disciple(self.layouts, book.guards)
        reciter = Reciter(disciple, book.script, disciple.first(proof.start)) if book.wins else None
        play = JointPlay.start(self.layouts, self.combiner.whole)
        self.now = JointTurn(self, play, (book.wins, proof.attained.wins), reciter)

    def can_make(self, spot: Spot, lies: JointSet) -> bool | None:
        """None if the search is too long."""
        return self.combiner.within(self._steps, partial(self.combiner.can_make, [spot], lies))

    def possible(self, spot: Spot) -> JointSet:
        """Its lies, less those that are known to fail even with the cards in view."""
        found = self.combiner.within(
            self._steps, partial(self.combiner.possible, [spot], spot.lies)
        )
        return spot.lies if found is None else found

    def best(self, spot: Spot, known: JointSet) -> Attained:
        """As shares of the spot's own lies. One line makes on those that are `known`."""
        chance, elsewhere = self.layouts.chance, self.layouts.all & ~spot.lies
        if spot == self.combiner.whole:
            found = self.combiner.proof.attained
        else:
            found = self.combiner.best([spot], self._steps, known and known | elsewhere)
        wins = max(found.wins & spot.lies, known, key=self.layouts.weigh)
        bound = min(found.bound - chance(elsewhere), chance(self.possible(spot)))
        return Attained(wins, chance(wins) / chance(spot.lies), bound / chance(spot.lies))


@dataclass(frozen=True, eq=False)
class JointTurn:
    """A point in the play. One line makes on all of any set of `lines` that fits the play."""

    coach: JointCoach
    play: JointPlay
    lines: tuple[JointSet, ...]
    reciter: Reciter | None
    _sequels: "dict[JointCard, JointVerdict]" = field(default_factory=dict)

    @cached_property
    def plans(self) -> tuple[JointSet, ...]:
        """The lies that best lines can still hope for. The printed line's come first."""
        return (*filter(None, dict.fromkeys(each & self.play.spot.lies for each in self.lines)),)

    @cached_property
    def face_value(self) -> Attained:
        known = max(self.plans, key=self.coach.layouts.weigh, default=0)
        return self.coach.best(self.play.spot, known)

    @property
    def hopes(self) -> JointSet:
        """The lies that declarer is playing for."""
        return self.plans[0] if self.plans else self.face_value.wins

    @cached_property
    def printed(self) -> JointCard | None:
        """What the playbook plays now, if declarer has followed it."""
        return printed_card(self.reciter, self.play) if self.reciter and self.choices else None

    def after(self, played: JointCard) -> "JointTurn":
        if self.play.is_declarers:
            return self.verdict(played).after
        return self.going_on(played, self.plans)

    def going_on(self, played: JointCard, lines: tuple[JointSet, ...]) -> "JointTurn":
        play = self.play.after(played)
        reciter = self.reciter and read_on(self.reciter, self.play, played, play)
        return JointTurn(self.coach, play, lines, reciter)

    @cached_property
    def choices(self) -> list[tuple[JointCard, ...]]:
        return [*self.play.choices()]

    def verdict(self, played: JointCard) -> "JointVerdict":
        """On any legal card of declarer's."""
        if played not in self._sequels:
            equals = next(each for each in self.choices if played in each)
            self._sequels[played] = JointVerdict(self, played, equals)
        return self._sequels[played]

    @cached_property
    def verdicts(self) -> list["JointVerdict"]:
        """One for each of declarer's choices."""
        return [self.verdict(each[-1]) for each in self.choices]

    @cached_property
    def hint(self) -> "JointVerdict":
        """The printed card, or else one that keeps the most."""
        if self.printed:
            return self.verdict(self.printed)
        keeps = (each for each in self.verdicts if each.keeps(self.hopes))
        return next(keeps, None) or max(self.verdicts, key=lambda each: each.left.value)


@dataclass(frozen=True, eq=False)
class JointVerdict:
    """On a card that is `played`, which is one of some `equals`."""

    turn: JointTurn
    played: JointCard
    equals: tuple[JointCard, ...]

    @cached_property
    def _spot(self) -> Spot:
        return self.turn.play.after(self.played).spot

    def keeps(self, plan: JointSet) -> bool | None:
        """Whether all those lies can still be made. None if the search is too long."""
        turn = self.turn
        is_printed = turn.printed in self.equals and not plan & ~turn.coach.now.lines[0]
        return len(turn.choices) == 1 or is_printed or turn.coach.can_make(self._spot, plan)

    @cached_property
    def _kept(self) -> dict[JointSet, bool | None]:
        return {plan: self.keeps(plan) for plan in self.turn.plans}

    @cached_property
    def left(self) -> Attained:
        """What can be had after it, at face value."""
        return self.turn.coach.best(self._spot, 0)

    @property
    def _is_planned(self) -> bool:
        turn = self.turn
        return len(turn.choices) == 1 or turn.printed in self.equals or any(self._kept.values())

    @cached_property
    def is_right(self) -> bool:
        """Unless it is proved to be wrong."""
        if self._is_planned or None in self._kept.values():
            return True
        weigh = self.turn.coach.layouts.weigh
        if weigh(self.turn.coach.possible(self._spot)) < max(map(weigh, (0, *self.turn.plans))):
            return False
        return self.left.bound >= self.turn.face_value.value

    @property
    def is_proved(self) -> bool:
        is_clear = self._is_planned or not self.is_right
        return is_clear or self.left.value >= self.turn.face_value.bound

    @cached_property
    def after(self) -> JointTurn:
        kept = tuple(plan for plan, keeps in self._kept.items() if keeps)
        return self.turn.going_on(self.played, kept or (self.left.wins,))

    @property
    def refutation(self) -> tuple[JointSet, bool]:
        """Lies that show a wrong card up, and whether no way of playing on could make them."""
        wins = self.turn.face_value.wins
        fatal = wins & ~self.turn.coach.possible(self._spot)
        return fatal or wins & ~self.left.wins, bool(fatal)

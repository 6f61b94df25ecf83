"""The engine's door for several suits: the best line, its proof, and what any position is worth."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from typing import Final, NamedTuple, TypeVar

from tactics.cards import JACK, RUFF
from tactics.position import UNLIMITED, Position
from tutor.checking.several import JointLine, JointScorer
from tutor.engine.analysis import Settings
from tutor.engine.search.clock import Allowance, Clock, TimeUp, TooLong, heed_time
from tutor.engine.search.tactical import Tactical
from tutor.engine.several.floors import Floors
from tutor.engine.several.game import Forks, JointGame
from tutor.engine.several.losses import EveryLoss
from tutor.engine.several.natural import Natural
from tutor.engine.several.outlook import Outlook
from tutor.engine.several.pursuit import Pursuit
from tutor.engine.several.reciting import Reciter
from tutor.engine.several.suits import EveryJointCard
from tutor.engine.solver import Solver
from tutor.model.errors import Contradiction, InputError
from tutor.model.memory import remembered
from tutor.model.question import Conditions
from tutor.model.rules import Step
from tutor.model.several.following import Disciple
from tutor.model.several.layouts import JointLayouts, JointSet, within_reach
from tutor.model.several.question import Combination
from tutor.model.several.script import Guard, Playbook
from tutor.model.several.spots import Spot
from tutor.model.text.figures import percent

# Steps of the search. With few layouts, 30,000 take about a second (set by benchmark).
_AT_ONCE: Final = 14_000
_TO_COMPARE: Final = 15_000
_TO_FIND: Final = 40_000
_TO_PROVE: Final = 110_000
_TO_SCORE: Final = 60_000  # positions
REGARDLESS: Final = 6_000  # of work that must not be left undone, even when the time is up
_BITS_A_STEP: Final = 25_000  # so many more layouts double the cost of a step
_WIDTHS: Final = (3, 8)
_BLURS: Final = (4_000, 500, 60)  # joint layouts
_FEWER_LOSERS: Final = (0, 1, 2)  # tried if all else is too slow
_SEARCHING: Final = 0.6  # of a time limit; the rest is for the words
_A_TRY: Final = 0.3  # of the time that is left, for work that may come to nothing
_UNLIMITED: Final = 1 << 60
_Found = TypeVar("_Found")


class Attained(NamedTuple):
    """One line makes on `wins`, and none has a chance above `bound`."""

    wins: JointSet
    value: Fraction
    bound: Fraction

    @property
    def proven(self) -> bool:
        return self.value == self.bound


class JointProof(NamedTuple):
    """The `line` begins at `start`, and is None if it never makes.

    It may need a play that is not `by_tactics`. One that is too long to be `scored` by the scorer
    of record has only the search's word for its chance, and no bound.
    """

    attained: Attained
    start: Spot
    line: Pursuit | None
    by_tactics: bool
    scored: bool = True


class _Spell(Allowance):
    """For the `least` steps, the time limit counts only once its grace is over."""

    def __init__(self, steps: int, within: Clock, least: int) -> None:
        super().__init__(steps)
        self._within, self._least = within, least

    def check(self, steps: int = 1) -> None:
        super().check(steps)
        self._least -= steps
        heed_time()
        if self._least < 0:
            self._within.check(steps)


class Combiner(Outlook):
    """With no time limit its searches are limited in steps, so that its answers repeat."""

    def __init__(self, question: Combination, settings: Settings | None = None) -> None:
        self.question, self.settings = question, settings or Settings()
        known = Conditions(entries=question.entries, danger=question.danger)
        self._tactical = Tactical(known)
        self._plays = Solver(question.suits[0].holding, known).plays  # they need only a position
        self._naturally = Natural(self._tactical, self._plays)
        self._clock, self.is_hard = self.settings.clock.share(_SEARCHING), False
        self._lay_out(within_reach(question))
        self.first = self._first_line()

    def _lay_out(self, question: Combination) -> None:
        layouts = JointLayouts(question)
        if not layouts.total:
            cause = "no lie of the cards fits all that is known"
            raise InputError(f"{cause}; check the lengths, cards and vacant places")
        cards = EveryJointCard(question.entries == UNLIMITED, question.no_exit)
        super().__init__(JointGame(layouts, cards))
        self._planner = JointGame(layouts, self._tactical)
        self._natural = JointGame(layouts, self._naturally)
        self.disciple = remembered(self._new_disciple)

    def _new_disciple(self, guards: tuple[Guard, ...]) -> Disciple:
        return Disciple(self.layouts, guards, self.spend)

    def within(
        self, steps: int, work: Callable[[], _Found], least: int = 0, share: float = 1
    ) -> _Found | None:
        """None if it takes more steps, or more than the `least` and its `share` of the time left.

        What it learned is kept.
        """
        games = self._game, self._planner, self._natural
        steps = steps * _BITS_A_STEP // (_BITS_A_STEP + self.layouts.size)
        allowance = _Spell(steps, self._clock.share(share), least)
        for game in games:
            game.clock = allowance
        try:
            with self.settings.clock.strictly():
                return work()
        except (TooLong, TimeUp):
            return None
        finally:
            for game in games:
                game.clock = Clock()

    def plays(self, position: Position, is_narrow: bool) -> Sequence[Step]:
        """What rules may be made of, the most natural first."""
        is_narrow = is_narrow and not position.under_way
        return self._naturally.steps(position) if is_narrow else self._plays(position)

    @property
    def narrowly(self) -> Outlook:
        """With only natural plays, for where every card is too slow."""
        return Outlook(self._natural)

    @property
    def is_improved(self) -> bool:
        """Whether the search of every card found a better line than the first."""
        return self.proof.attained.wins != self.first[1]

    @property
    def is_blurred(self) -> bool:
        """Whether some of the defenders' cards were taken to be higher than they are."""
        return self.layouts.question != self.question

    @property
    def whole(self) -> Spot:
        """The question as it was asked."""
        return self._losing(self.question.lose)

    def _losing(self, most: int | None) -> Spot:
        start = self.layouts.start
        tableau = start._replace(footing=start.footing._replace(lose=most))
        return Spot(tableau if start.footing.need > 0 else "made", self.layouts.all)

    def _first_line(self) -> tuple[Spot, JointSet, bool]:
        """With whether there is any hope of a proof.

        If no line is found at once it is sought among natural plays, then with the defenders' cards
        ever more blurred, and last with fewer tricks to lose.
        """
        self.settings.say("Finding a line")
        if (
            wins := self.within(_AT_ONCE, partial(self.quick, [self.whole]), share=_A_TRY)
        ) is not None:
            return self.whole, wins, True
        self.is_hard = True
        for most in _BLURS:
            if most == _BLURS[1] and self._clock.is_up:
                continue
            coarser = within_reach(self.question, most, JACK if most == _BLURS[0] else RUFF)
            if coarser != self.layouts.question:
                self._lay_out(coarser)
            elif most != _BLURS[0]:
                continue
            if found := self._natural_line(_AT_ONCE if most == _BLURS[0] else REGARDLESS):
                return found
        found, natural = (self.whole, 0, False), Outlook(self._natural)
        for fewer in map(self._losing, _FEWER_LOSERS[: self.question.lose]):
            least = 0 if found[1] else REGARDLESS
            if wins := self.within(_AT_ONCE, partial(natural.quick, [fewer], options=1), least):
                found = max(found, (fewer, wins, False), key=lambda e: self.layouts.weigh(e[1]))
        return found

    def _natural_line(self, least: int) -> tuple[Spot, JointSet, bool] | None:
        quick, question = partial(Outlook(self._natural).quick, [self.whole]), self.question
        if (hasty := self.within(_TO_FIND, partial(quick, options=1), least)) is None:
            return None
        self.settings.say(f"Improving a line that makes {percent(self.layouts.chance(hasty))}")
        wins = self.within(_TO_FIND, quick)
        is_vast = self.is_blurred or (question.no_exit and len(question.suits) > 2)
        return (
            self.whole,
            max(hasty, wins or 0, key=self.layouts.weigh),
            not (wins is None or is_vast),
        )

    @cached_property
    def proof(self) -> JointProof:
        (start, wins, is_in_reach), whole = self.first, self.whole
        self.settings.say(f"Proving a line that makes {percent(self.layouts.chance(wins))}")
        steps = _UNLIMITED if self._clock.is_limited else _TO_PROVE * is_in_reach
        attained = self.best([whole], steps, wins)
        start = start if attained.wins == wins else whole
        game, by_tactics = self._natural, True
        if not (self.is_hard and attained.wins == wins):
            confirm = partial(Outlook(self._planner).can_make, [start], attained.wins)
            is_tactical = self.within(_TO_FIND, confirm)
            game, by_tactics = (
                self._planner if is_tactical else self._game,
                is_tactical is not False,
            )
        self._clock = self.settings.clock
        if isinstance(start.tableau, str):
            return JointProof(attained, start, None, by_tactics)
        line = Pursuit(game, start.tableau, attained.wins) if attained.wins else None
        self.settings.say("Scoring the line")
        if (score := self._scored(line)) is None:
            return JointProof(attained._replace(bound=Fraction(1)), start, line, by_tactics, False)
        if not attained.value <= score <= attained.bound:
            figures = f"{attained.value}, scores {score}, and none may pass {attained.bound}"
            raise Contradiction(f"the line for {self.question} is said to make {figures}")
        bound = Fraction(1) if self.is_blurred else attained.bound
        return JointProof(Attained(attained.wins, score, bound), start, line, by_tactics)

    def _scored(self, line: JointLine | None) -> Fraction | None:
        """None if the scorer of record has too far to walk."""
        steps = _UNLIMITED if self._clock.is_limited else _TO_SCORE
        spell = _Spell(steps, self._clock.share(_A_TRY), 0)
        scorer = JointScorer(self.layouts.question, spell.check)
        return self.within(_UNLIMITED, partial(scorer.chance, line), share=_A_TRY)

    def score(self, book: Playbook) -> Fraction | None:
        """What the scorer of record gives the printed rules. It is at least their own claim."""
        disciple, start = Disciple(self.layouts, book.guards), self.proof.start
        score = self._scored(Reciter(disciple, book.script, disciple.first(start)))
        claim = self.layouts.chance(book.wins)
        if score is not None and not claim <= score <= self.proof.attained.bound:
            raise Contradiction(f"the rules for {self.question} score {score}, and claim otherwise")
        return score

    def best(self, spots: Sequence[Spot], steps: int, known: JointSet = 0) -> Attained:
        """The best line, with as much of a proof as the steps allow. One line makes on `known`."""
        forks, layouts = self._game.among(spots), self.layouts
        unsearched = layouts.all
        for where, shift, after in forks:
            unsearched &= ~(after.lost << shift & where)
        found = [known, layouts.weigh(unsearched)]  # kept up to date, in case it is broken off
        self.within(steps, lambda: self._close_in(spots, forks, found))
        wins, bound = found
        if layouts.weigh(wins) > bound:
            raise Contradiction(f"a line for {self.question} passes the bound on all lines")
        return Attained(wins, layouts.chance(wins), Fraction(bound, layouts.total))

    def beside(self, question: Combination) -> "Combiner":
        """For another question, in the same time and with no word of its progress."""
        return Combiner(question, replace(self.settings, say=Settings().say))

    def best_of(self, question: Combination) -> Attained:
        """A short search of another question."""
        other = self.beside(question)
        found = other.best([other.whole], _TO_COMPARE)
        return found._replace(bound=Fraction(1)) if other.is_blurred else found

    def _close_in(self, spots: Sequence[Spot], forks: Forks, found: list[int]) -> None:
        weigh, care = self.layouts.weigh, self.possible(spots)
        found[1] = most = weigh(care)
        found[0] = max(found[0], self.quick(spots), key=weigh)
        if (gap := most - weigh(found[0])) > 0:
            portions = Floors(self._game).portions(forks, care, 0, gap)
            found[1] = most - sum(each.floor for each in portions)
        for width in _WIDTHS:
            if weigh(found[0]) < found[1]:
                found[0] = max(found[0], self.quick(spots, width=width), key=weigh)
        if weigh(found[0]) < found[1]:
            losses = EveryLoss(self._game).after(
                forks, care, 0, care, 0, most - weigh(found[0]), []
            )
            found[0] = max([found[0], *(care ^ each for each in losses)], key=weigh)
            found[1] = weigh(found[0])

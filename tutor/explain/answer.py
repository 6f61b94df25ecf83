"""One goal's proof, with everything that is said about it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial

from tactics.position import UNLIMITED
from tutor.engine import Practical, Saving, Solver
from tutor.explain.ideas import (
    SAFETY_PLAY,
    Argument,
    LineStudy,
    Reason,
    Rival,
    Safety,
    argue,
    named_plays,
)
from tutor.explain.layouts.finding import Lies
from tutor.explain.line import Words, book_words
from tutor.explain.unfinished import Unfinished
from tutor.explain.vocabulary import Vocabulary
from tutor.model.layouts import Target
from tutor.model.line import Needs, Proof
from tutor.model.question import Seats
from tutor.model.text.figures import decimal
from tutor.model.text.prose import Outline, Point, capitalised, counted


class Teacher:
    """Explains any goal of one solver."""

    def __init__(self, solver: Solver, seats: Seats) -> None:
        self.solver = solver
        done = sum(played.winner is not None for played in solver.conditions.played)
        self.vocabulary = Vocabulary(solver.layouts.runs, seats, done, solver.layouts.placed)
        self.lies = Lies(solver.layouts, self.vocabulary)
        self._answers: dict[Target, Answer] = {}

    def answer(self, target: Target) -> "Answer":
        if target not in self._answers:
            self._answers[target] = Answer(self, self.solver.best_line(target))
        return self._answers[target]


@dataclass(frozen=True, eq=False)
class Answer:
    """Each part is worked out when it is first wanted."""

    teacher: Teacher
    proof: Proof

    @property
    def target(self) -> Target:
        return self.proof.target

    @property
    def solver(self) -> Solver:
        return self.teacher.solver

    @cached_property
    def unfinished(self) -> Unfinished:
        """The parts that have been asked for so far, and were cut short."""
        return Unfinished(self.solver.settings.clock)

    @cached_property
    def better(self) -> "Answer | None":
        """The exhaustive search's line, if the tactics fall short of it."""
        return Answer(self.teacher, self.proof.better) if self.proof.better else None

    @property
    def is_hopeless(self) -> bool:
        return not self.proof.value

    @property
    def is_routine(self) -> bool:
        return self.proof.is_routine

    @cached_property
    def words(self) -> Words:
        """The line, as a book would give it."""
        plan = self.proof.line.rules
        if plan is None or self.is_hopeless:
            return self._without_rules()
        return book_words(plan, self.teacher.vocabulary)

    def _without_rules(self) -> Words:
        if not self.is_hopeless and self.proof.line.first_round is None:
            text = "No further trick can be won."
        elif not self.is_hopeless:
            is_sure = self.proof.line.by_tactics or self.proof.proven
            text = "Cash your winners from the top." if is_sure else "Play from the top."
        elif not self.proof.bound:
            text = f"No line makes {counted(self.target, 'trick') if self.target else 'a trick'}."
        else:
            text = "No line was found."
        return Words(text, Outline((Point(text),)))

    @cached_property
    def condition(self) -> str | None:
        """Exactly when the target is made, if that can be said plainly."""
        if self.target is None or self.is_hopeless:
            return None
        results, target = self.proof.line.results, self.target
        return self.teacher.lies.when(self.solver.layouts.where(lambda e: results[e] >= target))

    @property
    def outcome(self) -> str:
        """One sentence on what the line achieves; empty if only a table could say."""
        if self.is_hopeless:
            return ""
        if self.target is None:
            value = self.proof.value
            if len(self.distribution) == 1:
                return f"This always makes {counted(int(value), 'trick')}."
            return f"This makes {decimal(value)} tricks on average."
        made = counted(self.target, "trick")
        return f"This makes {made} {self.condition}." if self.condition else ""

    @property
    def summary(self) -> str:
        if self.is_routine and self.proof.line.rules:
            assert self.target is not None
            sure = f"{counted(self.target, 'trick')} {'is' if self.target == 1 else 'are'} certain"
            return f"{capitalised(sure)}. {self.words.summary}"
        return f"{self.words.summary} {self.outcome}".strip()

    @cached_property
    def distribution(self) -> dict[int, Fraction]:
        """The chance of each number of tricks, the most first."""
        return self.solver.layouts.distribution(self.proof.line.results)

    @cached_property
    def _study(self) -> LineStudy | None:
        """None if there is nothing to explain."""
        trick = self.solver.start.under_way
        is_idle = self.is_routine and not (trick and trick.defender_led)
        if self.proof.line.rules is None or self.is_hopeless or is_idle:
            return None
        return LineStudy(self.solver, self.proof, self.teacher.vocabulary, self.teacher.lies)

    @cached_property
    def argument(self) -> Argument:
        found = self._study and self.unfinished.in_time("reason", partial(argue, self._study))
        return found or Argument()

    @property
    def reason(self) -> Reason | None:
        """None if there was no choice to make."""
        return self.argument.reason

    @property
    def rivals(self) -> list[Rival]:
        """The worse play that people choose, if there is one."""
        return [*filter(None, [self.argument.rivals.worse])]

    @cached_property
    def named(self) -> dict[str, str]:
        """The named plays that apply, each with its words."""
        found = self._study and self.unfinished.in_time("names", partial(named_plays, self._study))
        return found or {}

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.named)

    @property
    def safety(self) -> Safety | None:
        return self._study.safety if self._study and SAFETY_PLAY in self.named else None

    @cached_property
    def against_best(self) -> Fraction:
        """What the same line makes against best defence."""
        solver = self.solver
        return solver.layouts.value(solver.results(self.proof.line, "best"), self.target)

    @cached_property
    def needs(self) -> Needs:
        """The line's entries. The hand on lead counts only if entries are limited."""
        known = self.solver.conditions
        lead = None if known.entries == UNLIMITED else known.lead
        return self.solver.entries_needed(self.proof.line, self.target, lead)

    @cached_property
    def saving(self) -> Saving | None:
        """Fewer entries than the line's, with which another makes as much."""
        work = partial(self.solver.fewer_entries, self.proof.line, self.target, self.needs)
        return self.unfinished.in_time("fewest_entries", work) if any(self.needs) else None

    @property
    def fewest_entries(self) -> Needs:
        return self.saving.needs if self.saving else self.needs

    @cached_property
    def practical(self) -> tuple[Practical, Words] | None:
        """A line that does clearly better against people, and its words."""
        is_settled = self.is_hopeless or (self.target and self.proof.value == 1)
        if is_settled or self.solver.conditions.defence != "best":
            return None
        found = self.unfinished.in_time("practical", lambda: self.solver.practical_line(self.proof))
        if self.solver.gave_up_practical(self.proof):
            self.unfinished.add("practical")
        if found is None or found.line.rules is None:
            return None
        return found, book_words(found.line.rules, self.teacher.vocabulary)

    def value_as_read(self) -> Fraction:
        """What the rules make when played with the conventions and nothing else."""
        solver, line = self.solver, self.proof.line
        return solver.layouts.value(solver.as_read(line.rules), self.target)

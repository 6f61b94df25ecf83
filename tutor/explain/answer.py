"""One goal's proof, with everything that is said about it."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from tutor.engine.solver import Analysis, Proof, Target
from tutor.explain.circumstances import Circumstances
from tutor.explain.evidence import Evidence
from tutor.explain.names import SAFETY_PLAY, Named, named_plays
from tutor.explain.rivals import Rivals
from tutor.explain.safety import Safety, safety_play
from tutor.explain.vocabulary import Vocabulary
from tutor.explain.words import Words, book_words, full_words
from tutor.model.figures import decimal
from tutor.model.prose import Outline, Point, capitalised, counted
from tutor.model.question import Seats


class Teacher:
    """Explains any goal of one analysis."""

    def __init__(self, analysis: Analysis, seats: Seats) -> None:
        self.analysis = analysis
        self.vocabulary = Vocabulary(analysis.layouts.runs, seats)
        self.circumstances = Circumstances(analysis.layouts, self.vocabulary)

    @cached_property
    def sound(self) -> Analysis:
        """The same holding against best defence."""
        own = self.analysis
        if own.conditions.defence == "best":
            return own
        return Analysis(own.holding, replace(own.conditions, defence="best"), own.clock, own.say)

    def answer(self, target: Target) -> "Answer":
        return Answer(self, self.analysis.prove(target))


@dataclass(frozen=True, eq=False)
class Answer:
    """Each part is worked out when it is first wanted."""

    teacher: Teacher
    proof: Proof

    @property
    def target(self) -> Target:
        return self.proof.target

    @property
    def is_hopeless(self) -> bool:
        return not self.proof.value

    @property
    def is_routine(self) -> bool:
        """Whether the top cards alone are certain to make the target."""
        return self.target is not None and self.proof.planned.need is None and self.proof.value == 1

    @cached_property
    def words(self) -> Words:
        """The line, as a book would give it."""
        scene = self.proof.planned.scene
        if scene is None or self.is_hopeless:
            return self._without_rules()
        return book_words(scene, self.teacher.vocabulary)

    @cached_property
    def all_words(self) -> Words:
        scene = self.proof.planned.scene
        if scene is None or self.is_hopeless:
            return self.words
        return full_words(scene, self.teacher.vocabulary)

    def _without_rules(self) -> Words:
        if not self.is_hopeless:
            text = "Cash your winners from the top."
        elif not self.proof.bound:
            text = f"No line makes {counted(self.target, 'trick') if self.target else 'a trick'}."
        else:
            text = "No line was found."
        return Words(text, Outline((Point(text),)), complete=True)

    @cached_property
    def condition(self) -> str | None:
        """Exactly when the target is made, if that can be said plainly."""
        if self.target is None or self.is_hopeless:
            return None
        results, layouts = self.proof.results, self.teacher.analysis.layouts.all
        made = (layout for layout in layouts if results[layout.west] >= self.target)
        return self.teacher.circumstances.describe(made)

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
        if self.is_routine and self.proof.planned.scene:
            assert self.target is not None
            sure = f"{counted(self.target, 'trick')} {'is' if self.target == 1 else 'are'} certain"
            return f"{capitalised(sure)}. {self.words.summary}"
        return f"{self.words.summary} {self.outcome}".strip()

    @cached_property
    def distribution(self) -> dict[int, Fraction]:
        """The chance of each number of tricks, the most first."""
        analysis, weights = self.teacher.analysis, dict[int, int]()
        for layout in analysis.layouts.all:
            tricks = self.proof.results[layout.west]
            weights[tricks] = weights.get(tricks, 0) + layout.weight
        return {
            tricks: analysis.chance(weights[tricks]) for tricks in sorted(weights, reverse=True)
        }

    @cached_property
    def rivals(self) -> Rivals:
        return Rivals(self.teacher.analysis, self.proof)

    @cached_property
    def safety(self) -> Safety | None:
        return safety_play(self.teacher.analysis, self.proof)

    @cached_property
    def named(self) -> list[Named]:
        scene = self.proof.planned.scene
        if scene is None or self.is_hopeless or self.is_routine:
            return []
        teacher = self.teacher
        evidence = Evidence(teacher.analysis, self.proof, scene, teacher.vocabulary)
        return named_plays(evidence, safety=self.safety is not None)

    @property
    def names(self) -> tuple[str, ...]:
        return (SAFETY_PLAY,) * bool(self.safety) + tuple(each.name for each in self.named)

    @cached_property
    def against_best(self) -> Fraction:
        """What the same line makes against best defence."""
        replay = self.teacher.analysis.against("best")
        return replay.value(replay.results(self.proof.planned.line), self.target)

    def value_as_read(self) -> Fraction:
        """What the rules make when replayed with the conventions and nothing else."""
        analysis, planned = self.teacher.analysis, self.proof.planned
        line = analysis.planner.as_read(planned.plan, planned.need)
        return analysis.replay.value(analysis.replay.results(line), self.target)

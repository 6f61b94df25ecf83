"""The suits of a board that offer a choice, and how a line would have fared in one."""

from typing import NamedTuple

from tactics.cards import Cards, Holding
from tutor.deals.board import Board, Direction
from tutor.deals.suits import suit_questions
from tutor.engine.lines.replay import Results
from tutor.engine.solver import Analysis
from tutor.explain.answer import Answer
from tutor.model.prose import counted, number
from tutor.model.question import Question


def choices(board: Board, declarer: Direction) -> dict[str, Question]:
    """By suit letter, the suits that offer a choice. The defenders' cards are not looked at."""
    questions = suit_questions(board, declarer).items()
    return {suit: asked for suit, asked in questions if offers_choice(asked.holding)}


def offers_choice(holding: Holding) -> bool:
    """Whether any line takes more than playing from the top does, on any layout."""
    analysis = Analysis(holding)
    plain = analysis.replay.results(analysis.planner.as_read(None, None))
    return plain != double_dummy(analysis)


def double_dummy(analysis: Analysis) -> Results:
    """The most tricks on each layout, for a declarer who could see it."""
    search, layouts, every = analysis.exhaustive, analysis.layouts, analysis.scale(None).domain
    made = every & ~search.prover.hopeless(search.root, every)
    return {layout.west: layouts.tricks(made, layout) for layout in layouts.all}


class Fate(NamedTuple):
    """On the actual layout against best defence: the line's `tricks`, and the `most` possible."""

    target: int | None
    tricks: int
    most: int

    def __str__(self) -> str:
        text = f"On the actual layout it takes {counted(self.tricks, 'trick')}"
        if self.target and self.tricks >= self.target:
            return f"{text}, so it succeeds."
        text += ", so it fails" * bool(self.target)
        if self.most < (self.target or self.tricks + 1):
            return text + (", as every line does." if self.target else "; no line takes more.")
        return f"{text}; a declarer who saw the cards could take {number(self.most)}."


class Forecast(NamedTuple):
    """A line's result on every layout, made before anyone looks at the defenders' cards."""

    target: int | None
    runs: tuple[Cards, ...]
    results: Results
    ceilings: Results

    @classmethod
    def of(cls, answer: Answer) -> "Forecast":
        analysis = answer.teacher.analysis
        return cls(
            answer.target, analysis.layouts.runs, answer.proof.results, double_dummy(analysis)
        )

    def fate(self, west: Cards) -> Fate:
        """`west` is what declarer's left-hand opponent really held."""
        layout = tuple(run[0] for run in self.runs for card in run if card in west)
        return Fate(self.target, self.results[layout], self.ceilings[layout])

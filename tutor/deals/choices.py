"""The suits of a board that offer a choice, and how a line would have fared in one."""

from typing import NamedTuple

from tactics.cards import Cards, Holding
from tutor.deals.board import Board, Direction
from tutor.deals.suits import suit_questions
from tutor.engine import Solver
from tutor.explain.answer import Answer
from tutor.model.layouts import Layouts, Results
from tutor.model.prose import counted, number
from tutor.model.question import Question


def choices(board: Board, declarer: Direction) -> dict[str, Question]:
    """By suit letter, the suits that offer a choice. The defenders' cards are not looked at."""
    questions = suit_questions(board, declarer).items()
    return {suit: asked for suit, asked in questions if offers_choice(asked.holding)}


def offers_choice(holding: Holding) -> bool:
    """Whether any line takes more than playing from the top does, on any layout."""
    solver = Solver(holding)
    return solver.as_read(None) != solver.double_dummy()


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
    layouts: Layouts
    results: Results
    ceilings: Results

    @classmethod
    def of(cls, answer: Answer) -> "Forecast":
        solver = answer.solver
        return cls(answer.target, solver.layouts, answer.proof.line.results, solver.double_dummy())

    def fate(self, west: Cards) -> Fate:
        """`west` is what declarer's left-hand opponent really held."""
        layout = self.layouts.with_west(west)
        return Fate(self.target, self.results[layout], self.ceilings[layout])

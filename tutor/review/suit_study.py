"""One suit of a board, solved from declarer's and dummy's cards alone."""

from dataclasses import replace
from fractions import Fraction
from typing import Final, NamedTuple

from tactics.cards import Cards, Holding
from tutor.api.records import Record, answer_record
from tutor.api.report import report, settings
from tutor.engine import Solver
from tutor.explain import (
    Answer,
    Teacher,
    better_line,
    entries_matter,
    headline,
    needs_sentence,
    why,
)
from tutor.model.layouts import Layouts, Results
from tutor.model.question import BOOK, Conditions, Question
from tutor.model.text.figures import decimal
from tutor.model.text.prose import Explanation, Section, counted, number

_MATTERS: Final = Fraction(1, 20)  # of a trick, gained on playing from the top
_SECONDS: Final = 5  # for a one-line answer, so that one slow holding does not hold up an evening


def offers_choice(holding: Holding, conditions: Conditions = BOOK) -> bool:
    """Whether any line takes more than playing from the top does, on any layout."""
    solver = Solver(holding, conditions)
    return solver.from_the_top() != solver.double_dummy()


class AsItLay(NamedTuple):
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

    def fate(self, west: Cards) -> AsItLay:
        """`west` is what declarer's left-hand opponent really held."""
        layout = self.layouts.with_west(west)
        return AsItLay(self.target, self.results[layout], self.ceilings[layout])


class Style(NamedTuple):
    """With `as_json`, goals are studied as records. A `short` study is one line on the average."""

    full: bool = False
    as_json: bool = False
    time_limit: float | None = None
    short: bool = False


class Studied(NamedTuple):
    """One goal. It has an `explanation` or a `record`, as the style asked."""

    forecast: Forecast
    explanation: Explanation | None = None
    record: Record | None = None


class StudiedSuit(NamedTuple):
    """No `goals` if it offers no choice. They are the book's, unless entries are `short`.

    A record gives the `book`'s goals in any case.
    """

    goals: tuple[Studied, ...]
    short: bool = False
    book: tuple[Studied, ...] = ()


def study(style: Style, question: Question) -> StudiedSuit:
    """The result can be sent between processes."""
    is_short = _lacks_entries(style, question)
    book = (
        _goals(style, replace(question, conditions=BOOK)) if style.as_json or not is_short else ()
    )
    return StudiedSuit(_goals(style, question) if is_short else book, is_short, book)


def _lacks_entries(style: Style, question: Question) -> bool:
    """Whether one of the book's lines needs more entries than there are."""
    known = question.conditions
    if known == BOOK:
        return False
    solver = Solver(question.holding, settings=settings(_seconds(style), of_record=False))
    for target in (None, *range(1, 1 if style.short else question.holding.rounds + 1)):
        needs = solver.entries_needed(solver.best_line(target).line, target, known.lead)
        if any(has is not None and has < n for has, n in zip(known.entries, needs, strict=True)):
            return True
    return False


def _seconds(style: Style) -> float | None:
    return style.time_limit or (_SECONDS if style.short else None)


def _goals(style: Style, question: Question) -> tuple[Studied, ...]:
    if not offers_choice(question.holding, question.conditions):
        return ()
    if style.short:
        return _in_a_line(question, _seconds(style))
    answered = report(question, settings(style.time_limit, of_record=False), style.full)
    if style.as_json:
        return tuple(
            Studied(Forecast.of(answer), record=answer_record(answer))
            for answer in answered.answers
        )
    asked = [answer for answer in answered.answers if answered.is_worth_asking(answer)]
    if style.full:
        _, *pages = answered.pages()
    else:
        pages = [_brief(answer, asked) for answer in asked]
    return tuple(map(Studied, map(Forecast.of, asked), pages))


def _in_a_line(question: Question, time_limit: float | None) -> tuple[Studied, ...]:
    """How the best line for the average starts, unless playing from the top is nearly as good."""
    solver = Solver(question.holding, question.conditions, settings(time_limit, of_record=False))
    answer = Teacher(solver, question.seats).answer(None)
    answer = answer.better or answer
    if answer.proof.bound - solver.layouts.value(solver.from_the_top(), None) < _MATTERS:
        return ()
    average = decimal(answer.proof.value) + ("" if answer.proof.proven else ", unproven")
    start = answer.words.summary.partition(". ")[0].rstrip(".")
    return (Studied(Forecast.of(answer), Explanation(average, f"{start}.", ())),)


def _brief(answer: Answer, asked: list[Answer]) -> Explanation:
    """The line and its reason, without the rival and the tables that `--full` adds."""
    first = next(each for each in asked if each.words.summary == answer.words.summary)
    if first is answer or first.target is None:
        line = [Section("line", "", (answer.words.outline,)), *why(answer.reason)]
    else:
        line = [Section("line", "", (f"The same line as for {counted(first.target, 'trick')}.",))]
    entries = [Section("notes", "", (needs_sentence(answer),))] if entries_matter(answer) else []
    sections = *line, *entries, *better_line(answer)
    return Explanation(headline(answer.proof), answer.summary, sections, answer.names)

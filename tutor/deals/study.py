"""One suit of a board, solved from declarer's and dummy's cards alone."""

from typing import NamedTuple

from tutor.api.records import Record, answer_record
from tutor.api.report import report, settings
from tutor.deals.choices import Forecast, offers_choice
from tutor.explain.answer import Answer
from tutor.explain.sections import better_line, headline
from tutor.explain.table.facts import needs_sentence
from tutor.model.prose import Explanation, Section, capitalised, counted
from tutor.model.question import Question


class Style(NamedTuple):
    """With `as_json`, goals are studied as records and not as explanations."""

    full: bool = False
    as_json: bool = False
    time_limit: float | None = None


class Studied(NamedTuple):
    """One goal. It has an `explanation` or a `record`, as the style asked."""

    forecast: Forecast
    explanation: Explanation | None = None
    record: Record | None = None


def study(style: Style, question: Question) -> tuple[Studied, ...]:
    """Nothing if the suit offers no choice. The result can be sent between processes."""
    if not offers_choice(question.holding):
        return ()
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


def _brief(answer: Answer, asked: list[Answer]) -> Explanation:
    """The line and when it wins, without the tables and the rival that `--full` adds."""
    first = next(each for each in asked if each.words.summary == answer.words.summary)
    notes = [answer.outcome] if answer.condition else []
    if first is answer or first.target is None:
        line = Section("line", "", (answer.words.outline,))
        notes += [f"{capitalised(name)}: {reason}." for name, reason in answer.named[:1]]
    else:
        line = Section("line", "", (f"The same line as for {counted(first.target, 'trick')}.",))
    about = Section("notes", "", (" ".join([*notes, needs_sentence(answer)]),))
    sections = line, about, *better_line(answer)
    return Explanation(headline(answer.proof), answer.summary, sections, answer.names)

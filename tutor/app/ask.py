"""The Ask screen's one request: a question of `solve`, answered as a fragment of the page."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Final, NamedTuple

from tactics.cards import letters
from tutor.api.report import Report, report
from tutor.app.ask_several import ask_several
from tutor.app.events import Listener, Message, Misfilled
from tutor.app.forms import flag_in, is_joint, question_in, refuse_unknown
from tutor.app.handover import ORIGIN_FIELDS, Provenance, origin_in
from tutor.app.labels import as_label
from tutor.app.links import address_of, link_fields
from tutor.endgames.cards import SYMBOLS
from tutor.engine import Settings
from tutor.explain import Answer
from tutor.model.errors import InputError
from tutor.model.question import Question
from tutor.model.text.figures import decimal, percent
from tutor.model.text.mentions import named
from tutor.model.text.prose import Explanation, Section
from tutor.own_line import lines_in, read_own_lines
from tutor.pages.figures.vacancies import Vacancies, VacantChart
from tutor.pages.suit_problems import holding_name, worked_suit
from tutor.pages.templates import render
from tutor.pages.worked import Worked
from tutor.reading.questions import QUESTION_FIELDS

EXAMPLE: Final = {"north": "A J 3 2", "south": "K 9 5 4"}
ASK_FIELDS: Final = (*QUESTION_FIELDS, "line", "full")
_THE_LINE: Final = ("planned", "line")  # the topics that open an answer
_OWN_LINES: Final = ("your-line", "your-lines")


class GoalTab(NamedTuple):
    """A goal at a glance: `3 tricks`, `57.51%`."""

    name: str
    figure: str
    is_open: bool  # whether the play decides it


class GoalPanel(NamedTuple):
    """`worked` has its words in three parts, since the play so far comes after the `line`."""

    key: str  # as the address names the tab: `3`, `average`
    tab: GoalTab
    worked: Worked
    line: tuple[Section, ...]
    rest: tuple[Section, ...]
    grades: tuple[Section, ...]
    vacancies: VacantChart | None
    to_play: str  # the address at which to play this goal out


def ask(fields: Message, listener: Listener) -> Message:
    """`line` has a player's own lines."""
    if is_joint(fields):
        return ask_several(fields, listener)
    refuse_unknown(fields, (*ASK_FIELDS, *ORIGIN_FIELDS))
    question, origin = question_in(fields), origin_in(fields)
    north, south = question.holding.hands
    listener.tell("read", north=letters(north), south=letters(south))
    full, rows = flag_in(fields, "full"), lines_in(str(fields.get("line") or ""))
    try:
        lines = read_own_lines({**fields, "line": rows})
        answered = report(question, listener.settings(partial(_sketch, question)), full, lines)
    except InputError as error:  # the question itself has been read, so only a line can be bad
        raise Misfilled(error, "line") from None
    return _answer(answered, origin)


def _answer(answered: Report, origin: Provenance | None) -> Message:
    panels = list(_panels(answered))
    preface = next(replace(answered, on_a_page=True).pages()).sections[0].blocks
    *known, _assumed = (block for block in preface if isinstance(block, str))
    html = render(
        "app/screens/ask-answer.html.j2",
        panels=panels,
        shown=next((each for each in panels if each.tab.is_open), panels[0]),
        known=[named(each, as_label) for each in known],
        origin=origin,
        symbol=SYMBOLS[origin.suit] if origin else "",
    )
    spoken = " ".join(f"{panel.tab.name}: {panel.tab.figure}." for panel in panels)
    grades = {each.key: render("app/screens/ask-grades.html.j2", panel=each) for each in panels}
    title = holding_name(answered.question)
    return {"html": html, "grades": grades, "title": title, "spoken": spoken}


def _panels(answered: Report) -> Iterator[GoalPanel]:
    answered = answered.at_its_best
    vacancies = Vacancies(answered.teacher.solver.layouts)
    answers = filter(answered.is_worth_asking, answered.answers)
    for answer, worked in zip(answers, worked_suit(answered, drills=False), strict=True):
        chart = vacancies.chart(worked.odds.results, answer.target) if worked.odds else None
        goal = answered.question.goals[answered.answers.index(answer)]
        to_play = address_of("play", link_fields(replace(answered.question, goal=goal)))
        sections = worked.explanation.named(as_label).sections
        grades = tuple(each for each in sections if each.topic in _OWN_LINES)
        told = tuple(each for each in sections if each not in grades)
        cut = max((at for at, each in enumerate(told, 1) if each.topic in _THE_LINE), default=0)
        key, tab = str(goal.tricks or goal.kind), _tab(answered, answer)
        yield GoalPanel(key, tab, worked, told[:cut], told[cut:], grades, chart, to_play)


def _tab(answered: Report, answer: Answer) -> GoalTab:
    value, target = answer.proof.value, answer.target
    if scored := answered.scored:
        name = "IMPs" if scored.kind == "imps" else "Matchpoints"
        count = len(scored.mix)
        return GoalTab(name, "One line" if count == 1 else f"A mix of {count} lines", True)
    basis = " at face value" * bool(answered.proviso(answer))
    if target is None:
        return GoalTab(f"Average{basis}", decimal(value), False)
    is_open = 0 < value < 1 or bool(answered.planned(answer))
    return GoalTab(f"{target} trick{'s' * (target != 1)}{basis}", percent(value), is_open)


def _sketch(question: Question, hurried: Settings) -> Message:
    """The lines that a short search finds, with no reasons: those take longer."""
    answered = report(question, hurried)
    found = [each for each in answered.answers if answered.is_worth_asking(each)]
    lines = [_sketched(answered, each) for each in found if not each.is_hopeless]
    return {"html": render("app/screens/ask-so-far.html.j2", lines=lines)}


def _sketched(answered: Report, answer: Answer) -> Explanation:
    tab = _tab(answered, answer)
    verdict = "proved" if answer.proof.proven and not answered.scored else "not yet proved"
    headline = (
        f"{tab.name}: {verdict}" if answered.scored else f"{tab.name}: {tab.figure}, {verdict}"
    )
    return Explanation(headline, "", (Section("line", "", (answer.words.outline,)),))

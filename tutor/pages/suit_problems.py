"""A suit combination, worked out for a page."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tactics.cards import Cards
from tutor.api.report import Report
from tutor.engine.lines.replay import Results
from tutor.explain.answer import Answer
from tutor.explain.scoring.answer import Scored
from tutor.explain.sections import rival_name
from tutor.library.problem import BRIDGE
from tutor.model.prose import Explanation
from tutor.model.question import BOOK, Question
from tutor.pages.aims import achieved, scored_aim, tricks_aim
from tutor.pages.drills import Seat
from tutor.pages.moments import Moment
from tutor.pages.odds import odds
from tutor.pages.real_cards import faces
from tutor.pages.setting import asked, circumstances, holding_name
from tutor.pages.suit_drill import suit_drill
from tutor.pages.tree import decision_tree
from tutor.pages.walkthrough import walkthrough
from tutor.pages.worked import Practice, Worked, practice, progress_key, unplayable
from tutor.reading.questions import question_fields


def worked_suit(answered: Report, west: Cards | None = None) -> Iterator[Worked]:
    """One for each goal that the terminal would print. `west` picks the layout to play out."""
    preface = next(answered.pages())
    for place, goal in enumerate(answered.question.goals):
        answer, told = answered.answers[place], answered.explanations[place]
        if not answered.is_worth_asking(answer):
            continue
        if not answer.words.complete:  # a page has room for what the terminal leaves to --full
            told = replace(answered, full=True).explanations[place]
        posed = _posed(replace(answered.question, goal=goal), told, preface)
        yield _illustrated(posed, answer, answered.scored, west)


def _posed(question: Question, told: Explanation, preface: Explanation) -> Worked:
    holding, seats = question.holding, question.seats
    said = [each for part in preface.sections for each in part.blocks if isinstance(each, str)]
    assumed = said[-1:]  # what is known comes before, and stands with the question
    if question.conditions.entries == BOOK.entries:
        assumed.append("You may lead from either hand, and the defenders never lead the suit.")
    return Worked(
        key=progress_key(BRIDGE, question_fields(question)),
        name=holding_name(question),
        seats=(
            Seat(seats.north, "north", faces(holding.north)),
            Seat(seats.south, "south", faces(holding.south)),
        ),
        suit="♠",
        missing=faces(holding.missing),
        facts=tuple(circumstances(question)),
        ask=asked(question.goals[0]),
        explanation=told,
        assumptions=tuple(assumed),
        practice=Practice(None),
    )


def _illustrated(
    posed: Worked, answer: Answer, scored: Scored | None, west: Cards | None
) -> Worked:
    proof, analysis, words = answer.proof, answer.teacher.analysis, answer.teacher.vocabulary
    line, target = proof.planned.line, answer.target
    if line is None or answer.is_hopeless:
        return posed
    start = Moment.start(analysis.layouts, analysis.planner.start)
    name, rival = _scored_lines(scored) if scored else _lines(answer)
    playable = unplayable("no line was proved best")
    if aim := scored_aim(scored) if scored else tricks_aim(answer):
        drill = partial(suit_drill, aim, start, words)
        playable = practice(drill, partial(drill, variety=1))
    return replace(
        posed,
        tree=decision_tree(line, start, achieved(answer, analysis.scale(target)), words),
        odds=odds(analysis.layouts, (name, proof.results), rival, target),
        walkthrough=walkthrough(proof, start, words, rival[1] if rival else None, west),
        practice=playable,
    )


def _lines(answer: Answer) -> tuple[str, tuple[str, Results] | None]:
    """What to call the line, and its rival: words to follow "The rival is", and its results."""
    name, rival = "Best line" if answer.proof.proven else "This line", answer.rivals.nearest
    return name, (f"to {rival_name(answer, rival)}", rival.results) if rival else None


def _scored_lines(scored: Scored) -> tuple[str, tuple[str, Results] | None]:
    first, *others = scored.mix
    if others:
        return f"Line {first.name}", (f"line {others[0].name}", others[0].answer.proof.results)
    rival = "the line for the most tricks on average", scored.greedy.answer.proof.results
    name = "Best line" if scored.outcome.proven else "This line"
    return name, None if scored.greedy.tricks == first.tricks else rival

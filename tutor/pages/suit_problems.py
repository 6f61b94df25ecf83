"""A suit combination, worked out for a page."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tactics.cards import Cards
from tutor.api.report import Report
from tutor.coach import Defenders
from tutor.explain import Answer, Scored, facts, idle_ruffs, inferences
from tutor.library.problem import BRIDGE
from tutor.library.themes import kind_of_reason
from tutor.model.layouts import Layouts, Results
from tutor.model.moment import Moment
from tutor.model.played import gone
from tutor.model.question import BOOK, Goal, Question
from tutor.model.text.prose import Explanation, Section, counted
from tutor.pages.card_faces import card_texts
from tutor.pages.drills import seated
from tutor.pages.figures.odds import odds
from tutor.pages.figures.tree import decision_tree
from tutor.pages.figures.trick_rows import trick_rows
from tutor.pages.figures.walkthrough import walkthrough
from tutor.pages.suit_drill import suit_drill
from tutor.pages.worked import Practice, SoFar, Worked, practice, progress_key, unplayable
from tutor.reading.questions import question_fields

_CONVENTION = "If second hand beats the card you meant to play, cover cheaply, or else play low."


def worked_suit(
    answered: Report, west: Cards | None = None, drills: bool = True
) -> Iterator[Worked]:
    """One for each goal that the terminal would print. `west` picks the layout to play out.

    Without `drills` there is no Play it, which takes longer than all the rest.
    """
    answered = replace(answered.at_its_best, on_a_page=True)
    preface = next(answered.pages())
    for place, goal in enumerate(answered.question.goals):
        answer, told = answered.answers[place], answered.explanations[place]
        if not answered.is_worth_asking(answer):
            continue
        if not (answer.is_routine or answer.is_hopeless):
            told = _with_the_convention(told)
        posed = _posed(replace(answered.question, goal=goal), told, preface, answer.solver.layouts)
        if verdict := answered.verdict_so_far:
            posed = replace(posed, afterword=(Section("so-far", "", (verdict,)),))
        yield _illustrated(posed, goal, answer, answered.scored, west, drills)


def _with_the_convention(told: Explanation) -> Explanation:
    """The one thing that a line leaves unsaid is said beside it."""
    lines = (at for at, each in enumerate(told.sections, start=1) if each.topic == "line")
    at, note = next(lines, len(told.sections)), Section("convention", "", (_CONVENTION,))
    return replace(told, sections=(*told.sections[:at], note, *told.sections[at:]))


def _posed(question: Question, told: Explanation, preface: Explanation, layouts: Layouts) -> Worked:
    """The question has nothing in it that gives the answer away."""
    holding, played = question.holding, question.conditions.played
    said = [each for part in preface.sections for each in part.blocks if isinstance(each, str)]
    assumed = said[-1:]  # what is known comes before, and stands with the question
    if question.conditions.entries == BOOK.entries:
        you = "On later rounds you" if played else "You"
        assumed.append(f"{you} may lead from either hand, and the defenders never lead the suit.")
    return Worked(
        key=progress_key(BRIDGE, question_fields(question)),
        name=holding_name(question),
        seats=seated(question.seats, north=holding.north, south=holding.south),
        suit="♠",
        missing=card_texts(tuple(card for card in holding.missing if card not in gone(played))),
        so_far=_so_far(question, layouts) if played else None,
        facts=tuple(circumstances(question, layouts)),
        ask=asked(question.goals[0]),
        explanation=told,
        assumptions=tuple(assumed),
        practice=Practice(None),
    )


def _so_far(question: Question, layouts: Layouts) -> SoFar:
    seats, played = question.seats, question.conditions.played
    names = seats.west, seats.north, seats.east, seats.south
    inferred = " ".join(inferences(layouts, seats))
    return SoFar(names, tuple(trick_rows(played)), card_texts(gone(played)), inferred)


def _illustrated(
    posed: Worked,
    goal: Goal,
    answer: Answer,
    scored: Scored | None,
    west: Cards | None,
    drills: bool,
) -> Worked:
    proof, solver, words = answer.proof, answer.solver, answer.teacher.vocabulary
    line, target = proof.line.first_round, answer.target
    if line is None or answer.is_hopeless:
        return posed
    start = Moment.start(solver.layouts)
    name, rival = _scored_lines(scored) if scored else _lines(answer)
    playable = unplayable("no line was proved best")
    if drills and (scored.outcome if scored else proof).proven:
        drill = partial(suit_drill, solver, goal, words.seats, defenders_for(answer, scored))
        playable = practice(drill, partial(drill, variety=1))
    wanted = solver.aim(target).needed(proof.line.results)
    return replace(
        posed,
        tree=decision_tree(line, start, wanted, words, solver.conditions.played),
        odds=odds(solver.layouts, (name, proof.line.results), rival, target),
        walkthrough=walkthrough(answer, rival[1] if rival else None, west),
        practice=playable,
        reason=kind_of_reason(answer, scored),
    )


def defenders_for(answer: Answer, scored: Scored | None, west: Cards | None = None) -> Defenders:
    """They lie in wait for the lines that the answer warns against."""
    trap = answer.argument.rivals.trap
    rivals = [scored.greedy.results] if scored else [trap.results] if trap else []
    return Defenders(rivals, west)


def _lines(answer: Answer) -> tuple[str, tuple[str, Results] | None]:
    """What to call the line, and its rival: words to follow "Its rival,", and its results."""
    name = "Best line" if answer.proof.proven else "This line"
    return name, next(((rival.name, rival.results) for rival in answer.rivals), None)


def _scored_lines(scored: Scored) -> tuple[str, tuple[str, Results] | None]:
    first, *others = scored.mix
    if others:
        return f"Line {first.name}", (f"line {others[0].name}", others[0].results)
    rival = "the line for the most tricks on average", scored.greedy.results
    name = "Best line" if scored.outcome.proven else "This line"
    return name, None if scored.greedy.results == first.results else rival


def holding_name(question: Question) -> str:
    return " opposite ".join(
        " ".join(card_texts(hand)) or "a void" for hand in question.holding.hands
    )


def asked(goal: Goal) -> str:
    if goal.tricks:
        return f"How do you play for {counted(goal.tricks, 'trick')}?"
    if contract := goal.contract:
        needs = counted(contract.needs, "trick")
        return f"At IMPs you are in {contract}, and need {needs} from this suit. How do you play?"
    if goal.kind == "matchpoints":
        return "How do you play at matchpoints?"
    return "How do you play for the most tricks on average?"


def circumstances(question: Question, layouts: Layouts) -> Iterator[str]:
    """Whatever differs from the book's conditions."""
    yield from facts(question.conditions, question.seats)
    yield from filter(None, [idle_ruffs(layouts.start, question.seats)])
    if question.conditions.defence == "honest":
        yield "You face honest defenders, who never play a false card."
    elif question.conditions.defence == "beginner":
        yield "You face beginners, who cover honours and win as cheaply as they can."

"""What the lessons say in words, held against the engine. Their figures come from it already."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import comb

import pytest

from tactics.cards import QUEEN, cards
from tutor.api.report import report, settings
from tutor.coach import PlaySoFar
from tutor.explain import JOINT_PLAYS, JointAnswer
from tutor.explain.defence.falsecards import duties
from tutor.library.problem import CombinationProblem
from tutor.library.stored.reader import shipped
from tutor.model.played import gone
from tutor.model.question import BOOK
from tutor.own_line import grade
from tutor.pages.course.introductions import split
from tutor.pages.course.syllabus import set_problems, syllabus
from tutor.reading.combinations import read_combination
from tutor.reading.questions import read_question

LESSONS = {lesson.slug: lesson for lesson in syllabus()}
WITH_A_REASON = [slug for slug, lesson in LESSONS.items() if lesson.reasons]


@cache
def solved(question):
    return report(question, settings())


@cache
def course_problems():
    return set_problems(syllabus(), shipped())


def problems(slug):
    return course_problems()[slug]


def answer(holding, tricks, **conditions):
    return solved(read_question({"north": holding, "tricks": tricks, **conditions})).answers[0]


def wins_just_when(holding, tricks, lie, line="", **conditions):
    """`lie` is asked of West's cards and East's, where a run of equals goes by its highest."""
    best = answer(holding, tricks, **conditions)
    results = grade(best, line).results if line else best.proof.line.results
    layouts = best.solver.layouts.all
    return all((results[each] >= tricks) == lie(each.west, each.east) for each in layouts)


def has(hand, named):
    return set(cards(named)) <= set(hand)


def is_bare(hand, named):
    return hand == cards(named)


def starts(holding, tricks, line, **conditions):
    best = answer(holding, tricks, **conditions)
    return grade(best, line).value == best.proof.value


def mix(holding):
    return solved(read_question({"north": holding, "goal": "matchpoints"})).scored


def even_splits_are_likeliest():
    def chance(longer, shorter):
        return float(split(longer, shorter).rstrip("%"))

    return [chance(n - n // 2, n // 2) > chance(n - n // 2 + 1, n // 2 - 1) for n in range(2, 9)]


def the_greedy_line_loses_head_to_head():
    scored, most = mix("AQT98/5432"), answer("AQT98/5432", 5)
    greedy, layouts = scored.greedy.results, most.solver.layouts
    (best,) = (each.results for each in scored.mix)
    ahead = layouts.chance(each for each in layouts.all if best[each] > greedy[each])
    behind = layouts.chance(each for each in layouts.all if best[each] < greedy[each])
    return layouts.value(greedy, 5) == most.proof.value and ahead > behind


def west_must_false_card_from_queen_ten():
    best = answer("J983/AK2", 4)
    first, *_ = duties(best.solver, best.proof).found
    return [layout.west for layout in first.layouts] == [cards("QT")]


@cache
def together(suits, tricks, **conditions):
    return JointAnswer(read_combination({"suits": suits, "tricks": tricks, **conditions}))


def beside_a_card(missing, *lengths):
    """The chance that whoever has a certain other card has one of these lengths in a suit."""
    hands = sum(comb(missing, n) * comb(25 - missing, 12 - n) for n in lengths)
    return Fraction(hands, comb(25, 12))


UNLED = beside_a_card(8, 8) / 2  # East has the ace of hearts and every spade, so West leads none


def held_up(hearts="KQJT/432", tricks=4):
    return together(f"S:32/A54 H:{hearts}", tricks, lose=4, attack="S", lead="W")


CLAIMS = {
    ("combining-chances", "You fail only when both chances do"): lambda: (
        together("S:AKQ2/543 H:AQ/32", 5, lose=0).value
        == 1 - (1 - beside_a_card(6, 3)) / 2
        == Fraction(1091, 1610)
    ),
    ("combining-chances", "So cash the top spades"): lambda: (
        "testing a suit" in together("S:AKQ2/543 H:AQ/32", 5, lose=0).names
    ),
    ("combining-chances", "you need only one of two honours onside"): lambda: (
        together("S:K2/43 H:AQ/32", 2, lose=1).value == 1 - Fraction(13 * 12, 26 * 25)
    ),
    ("the-hold-up", "You then need the spades to break four and four"): lambda: (
        [each.attained.value for each in held_up().rivals] == [beside_a_card(8, 0, 1, 4) + UNLED]
    ),
    ("the-hold-up", "only when the ace of hearts is with five spades or more"): lambda: (
        held_up().value == beside_a_card(8, 0, 1, 2, 3, 4) + UNLED == Fraction(3121, 4370)
    ),
    ("the-hold-up", "it goes well with a finesse"): lambda: (
        held_up("AQJT9/5432", 5).value == Fraction(64397, 74290)
        and "hold-up" in held_up("AQJT9/5432", 5).names
    ),
    ("the-endplay", "he must lead back into your tenace"): lambda: (
        together("S:432/AQT", 2, no_exit=True).value == 1
        and together("S:432/AQT", 2).value == Fraction(19, 25)
    ),
    ("the-endplay", "A frozen suit gains too"): lambda: (
        together("S:J32/Q54", 1, no_exit=True, lead="W").value == 1
        and answer("J32/Q54", 1).proof.value == Fraction(1971, 4025)
    ),
    ("cashing", "an even number, unless it is two, not to"): lambda: (
        even_splits_are_likeliest() == [True, True, False, True, False, True, False]
    ),
    ("simple-finesse", "the queen wins only if the king happens to be alone"): lambda: (
        wins_just_when(
            "AQ/32", 2, lambda *hands: any(is_bare(each, "K") for each in hands), "cash the ace"
        )
    ),
    ("simple-finesse", "she wins whenever he had the king"): lambda: wins_just_when(
        "AQ/32", 2, lambda west, _: has(west, "K")
    ),
    ("leading-towards-honours", "West, if he has the ace, must"): lambda: wins_just_when(
        "KQ2/543", 2, lambda west, _: has(west, "A")
    ),
    ("running-an-honour", "Run the queen"): lambda: starts("A32/QJT", 3, "run the queen"),
    ("running-an-honour", "and a small card to the queen"): lambda: starts(
        "AQ765/J432", 5, "low to the queen"
    ),
    ("double-finesse", "West must hold the king and the jack"): lambda: wins_just_when(
        "AQT/432", 3, lambda west, _: has(west, "KJ")
    ),
    ("deep-finesse", "The nine needs West to hold the ten and one high honour"): lambda: starts(
        "AJ9/432", 2, "finesse the nine"
    ),
    ("two-way-finesse", "playing West for the queen"): lambda: wins_just_when(
        "AJT2/K98", 4, lambda west, east: has(west, "Q") or is_bare(east, "Q")
    ),
    ("the-drop", "Rising with the ace brings in the whole suit"): lambda: starts(
        "AQJT98/65432", 6, "low to the ace"
    ),
    ("eight-ever-nine-never", "one top honour and a finesse"): lambda: starts(
        "AKJ32/654", 5, "cash the ace, then finesse the jack"
    ),
    ("eight-ever-nine-never", "Give South a fourth card, and the drop"): lambda: starts(
        "AKJ32/7654", 5, "cash the ace, then cash the king"
    ),
    ("restricted-choice", "you win on both singletons"): lambda: wins_just_when(
        "AKT98/7654",
        5,
        lambda west, east: is_bare(east, "Q") or (len(west) == 2 and east != (QUEEN, QUEEN)),
    ),
    ("safety-plays", "Cash both honours first and only then lead towards the jack"): lambda: (
        wins_just_when("AKJ2/543", 3, lambda west, east: has(west, "Q") or len(east) < 4)
    ),
    ("the-pin", "If East has the jack alone"): lambda: wins_just_when(
        "A9432/QT8", 5, lambda _, east: is_bare(east, "J"), "run the queen"
    ),
    ("obligatory-finesse", "the ace is a doubleton and you lead through it"): lambda: (
        wins_just_when(
            "K432/Q765", 3, lambda west, _: has(west, "A") and len(west) == 2, "low to the king"
        )
    ),
    ("intra-finesse", "the eight loses to West, and the jack then pins East's ten"): lambda: starts(
        "A932/J87", 3, "low to the eight; if West plays the king or queen, run the jack"
    ),
    ("ace-ten-opposite-the-nine", "run the nine, then finesse the ten"): lambda: starts(
        "AT32/954",
        2,
        "Lead low to the nine. If East plays an honour, play low, then run the nine, then finesse"
        " the ten. If East shows out, finesse the ten. Otherwise cash the ace.",
    ),
    ("queen-opposite-jack-nine", "A small card to the jack"): lambda: starts(
        "Q5432/J96", 3, "low to the jack"
    ),
    ("vacant-places", "the finesse through West"): lambda: starts(
        "AKJ32/7654", 5, "cash the ace, then finesse the jack", vacant="12,7"
    ),
    ("cards-you-can-place", "finesse against the ten on the way back"): lambda: wins_just_when(
        "AJ9/K32", 3, lambda west, _: has(west, "T"), "run the jack", east="Q"
    ),
    ("entries", "on any other break the long card is stranded"): lambda: wins_just_when(
        "AKQ32/54", 4, lambda west, _: len(west) == 3, "cash the ace", entries="0,-"
    ),
    ("matchpoints-and-imps", "the line that achieves both loses head to head"): (
        the_greedy_line_loses_head_to_head
    ),
    ("matchpoints-and-imps", "in a circle, as in the last exercise"): lambda: (
        len(solved(problems("matchpoints-and-imps")[-1].question).scored.mix) > 2
    ),
    ("mandatory-false-cards", "from queen and ten doubleton"): west_must_false_card_from_queen_ten,
    ("mandatory-false-cards", "you run the nine through East"): lambda: starts(
        "J983/AK2", 4, "cash the ace; if West plays the queen, run the nine", defence="honest"
    ),
    ("mandatory-false-cards", "ignore his queen and cash the king"): lambda: starts(
        "J983/AK2", 4, "cash the ace, then cash the king"
    ),
    ("mandatory-false-cards", "That, rounded, is the figure"): lambda: any(
        "Encyclopedia" in printed.source
        and printed.agrees(100 * answer("J983/AK2", 4, defence="honest").proof.value)
        for problem in shipped().suits
        if problem.question == problems("mandatory-false-cards")[0].question
        for printed in problem.printed
    ),
    ("a-defenders-lead", "Put her up while she can still win"): lambda: (
        answer("Q3/A42", 2, played="W:5 Q").proof.value
        == answer("Q3/A42", 2, played="W:5").proof.value
    ),
    ("restricted-choice-as-it-happens", "the drop is still right"): lambda: (
        answer("AKJ87/6543", 5, played="N:A 9 3 2; S:4 T K").proof.value > Fraction(1, 2)
    ),
    ("ruffing", "It wins whenever East has the king"): lambda: wins_just_when(
        "AQJT/2", 4, lambda west, east: has(east, "K") or is_bare(west, "K"), ruffs="0,1"
    ),
    ("the-danger-hand", "Lead the jack from North and let it run"): lambda: wins_just_when(
        "AJT98/K76", 4, lambda *_: True, "run the jack", danger="E"
    ),
    ("the-danger-hand", "If West ever plays the queen, let him hold it"): lambda: (
        "duck to the safe hand" in answer("AKT98/765", 4, danger="E").names
    ),
}


@pytest.mark.parametrize(("slug", "words"), CLAIMS)
def test_what_a_lesson_says_is_so(slug, words):
    assert words in re.sub(r"\s+", " ", LESSONS[slug].introduction)
    assert CLAIMS[slug, words]()


@pytest.mark.parametrize("slug", WITH_A_REASON)
def test_every_problem_turns_on_its_lessons_idea_and_beats_the_tempting_line(slug):
    for problem in problems(slug):
        reason, gives_away = problem.stored.reason, problem.stored.gives_away
        if isinstance(problem, CombinationProblem):
            reason = reason or JointAnswer(problem.question).reason.kind
            gives_away = gives_away or reason in JOINT_PLAYS  # named only where it gains
        elif reason is None:  # written into the lesson, so nothing is stored
            (best,) = solved(problem.question).answers
            trap = best.argument.rivals.trap
            reason, gives_away = best.reason.kind, best.proof.value - trap.value
        assert reason in LESSONS[slug].reasons and gives_away > 0, problem.fields


@pytest.mark.parametrize("slug", [slug for slug, lesson in LESSONS.items() if lesson.west_holds])
def test_an_example_is_played_out_on_a_layout_where_its_line_succeeds(slug):
    question = problems(slug)[0].question
    (best,) = solved(question).answers
    seen = gone(question.conditions.played)
    west = tuple(card for card in cards(LESSONS[slug].west_holds) if card not in seen)
    assert best.proof.line.results[best.solver.layouts.with_west(west)] >= best.target


@pytest.mark.parametrize("slug", ["vacant-places", "cards-you-can-place"])
def test_what_is_known_of_the_other_hands_changes_the_play(slug):
    for problem in problems(slug):
        (best,) = solved(problem.question).answers
        (book,) = solved(replace(problem.question, conditions=BOOK)).answers
        known, wins = best.solver.layouts, []
        for layout in known.all:
            west = PlaySoFar(known.holding, known.conditions).deal(known.runs, layout.held)
            if book.proof.line.results[book.solver.layouts.with_west(west)] >= best.target:
                wins.append(layout)
        assert known.chance(wins) < best.proof.value, problem.fields


def test_each_false_card_saves_the_defenders_something():
    for problem in problems("mandatory-false-cards"):
        honest = read_question({**problem.fields, "defence": "honest"})
        against_honest, against_best = (solved(q).answers[0] for q in (honest, problem.question))
        assert against_honest.proof.value > against_best.proof.value

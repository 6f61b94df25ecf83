from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given

from tactics.cards import JACK, KING, NO_CARD, NORTH, QUEEN, SOUTH, Holding
from tactics.plays import Tactic
from tests.plain import less, may_play, plain_chances, shares
from tests.samples import at_the_table, by_west, seeded
from tutor.checking.scorer import Scorer, SympyScorer
from tutor.engine import Solver
from tutor.engine.lines.replay import Replay
from tutor.model.layouts import Layouts
from tutor.model.line import BrokenLine, Line, Reply, Round
from tutor.model.question import BOOK

TENACE = Holding.of("AQ", "32")
ANY = (KING, JACK, NO_CARD)


def score_of_record(line, layouts, target):
    """On plain mappings and on networkx, which must agree."""
    plain, in_sympy = (
        kind(layouts.holding, layouts.conditions, layouts.runs).distribution(line)
        for kind in (Scorer, SympyScorer)
    )
    assert plain == in_sympy
    return sum(
        chance * (tricks >= target if target else tricks) for tricks, chance in plain.items()
    )


def always(hand, lead, third, then=None, second=ANY):
    return Round(hand, lead, (Reply(second, third, Tactic.CASH, None, ((ANY, then),)),))


def chance(line, conditions=BOOK):
    """By the quick replay and by the scorer of record, which must agree."""
    layouts = Layouts(TENACE, conditions)
    try:
        results = Replay(layouts, conditions.defence).results(line)
    except BrokenLine:
        with pytest.raises(BrokenLine):
            score_of_record(Line(None, 2, line, ()), layouts, 2)
        raise
    assert score_of_record(Line(None, 2, line, ()), layouts, 2) == layouts.value(results, 2)
    return layouts.value(results, 2)


def test_cashing_the_ace_needs_a_bare_king():
    # West or East has the king and twelve of the seventeen other cards: 2 x 6188 / 10400600.
    assert chance(always(NORTH, 14, 2, always(NORTH, QUEEN, 3))) == Fraction(12376, 10400600)


def test_defenders_who_know_the_line_punish_a_queen_played_blind():
    blind = always(SOUTH, 2, QUEEN, always(NORTH, 14, 3))
    assert chance(blind) == 0
    assert chance(blind, replace(BOOK, defence="beginner")) == Fraction(1, 2) - Fraction(
        6188, 10400600
    )


@pytest.mark.parametrize(
    "line",
    [
        always(NORTH, KING, 2),
        always(NORTH, 14, 4),
        always(NORTH, 14, 2, always(NORTH, 14, 3)),
        always(NORTH, 14, 2, second=(JACK, NO_CARD)),
    ],
)
def test_a_line_that_cannot_be_played_is_refused(line):
    with pytest.raises(BrokenLine):
        chance(line)


def test_a_hand_with_no_entry_cannot_lead():
    with pytest.raises(BrokenLine):
        chance(always(SOUTH, 2, QUEEN), replace(BOOK, entries=(None, 0), lead=NORTH))


def one_layout(line, held, defence):
    if line is None:
        return 0
    results = []
    for second in may_play(held[line.hand], "second", line.lead, defence):
        best = max(line.lead, line.reply(second).third)
        for fourth in may_play(held[1 - line.hand], "fourth", best * (best > second), defence):
            played = (fourth, second) if line.hand else (second, fourth)
            left = tuple(map(less, held, played))
            later = one_layout(line.after(second, fourth), left, defence)
            results.append((best > max(second, fourth)) + later)
    return min(results)


@seeded(30)
@given(at_the_table())
def test_playing_all_layouts_at_once_is_playing_each_in_turn(question):
    solver = Solver(*question)
    proof, possible = solver.best_line(None), plain_chances(*question)
    assert score_of_record(proof.line, solver.layouts, None) == proof.value
    assert by_west(solver, proof.line.results) == {
        west: one_layout(proof.line.first_round, (east, west), question[1].defence)
        for west, east in shares(solver.start.missing)
        if west in possible
    }

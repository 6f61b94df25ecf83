"""The reductions that spare a search, each held against the plain search."""

from dataclasses import replace

import pytest
from hypothesis import assume, given

from tactics.cards import Holding
from tactics.position import UNLIMITED
from tests.plain import plain_front, plain_values
from tests.samples import at_the_table, seeded, small_holdings
from tutor.engine import Solver
from tutor.engine.search import simpler_holding
from tutor.engine.search.bounds import Bounds
from tutor.engine.search.demands import Demands
from tutor.engine.search.prover import Prover
from tutor.engine.search.repertoire import EveryCard
from tutor.model.layouts import Layouts
from tutor.model.question import BOOK

QUESTIONS = at_the_table() | small_holdings().map(lambda holding: (holding, BOOK))


def plain_lines(demands):
    layouts = demands.layouts
    front = plain_front(layouts.holding, layouts.conditions)
    return [demands.of([line[layout.west] for layout in layouts.all]) for line in front]


@seeded(25)
@given(QUESTIONS)
def test_no_line_takes_a_trick_that_is_said_to_be_stopped(question):
    demands = Demands(Layouts(*question))
    start = demands.layouts.start
    stopped = Bounds(demands).stopped(start.hands, start.missing)
    assert not any(line & stopped for line in plain_lines(demands))


@seeded(15)
@given(QUESTIONS)
def test_one_line_takes_all_that_is_said_to_be_sure_from_the_top(question):
    holding, known = question
    demands = Demands(Layouts(holding, replace(known, entries=UNLIMITED)))
    start = demands.layouts.start
    sure = demands.possible & ~Bounds(demands).missed_from_the_top(start.hands, start.missing)
    assert any(not sure & ~line for line in plain_lines(demands))


@seeded(15)
@given(small_holdings())
def test_the_leads_that_are_tried_reach_every_undominated_line(holding):
    demands = Demands(Layouts(holding, BOOK))
    prover = Prover(demands, EveryCard(BOOK))
    root = prover.node(demands.layouts.start)
    assert all(prover.ask(root, line) >= 0 for line in plain_lines(demands))


def test_idle_cards_are_those_below_the_whole_of_a_hand_at_least_as_long():
    def lowered(text):
        return str(simpler_holding.with_idle_cards_lowest(Holding.of(*text.split("/"))))

    assert lowered("KJ975/3") == "KJ975/2"
    assert lowered("Q64/AJ8") == "Q32/AJ8"
    assert lowered("KJ93/5") == "KJ93/5"
    assert lowered("AQ/753") == "AQ/753"


@seeded(15)
@given(at_the_table())
def test_lowering_the_idle_cards_changes_no_value(question):
    holding, known = question
    known = replace(known, west=(), east=(), defence="best")
    lowered = simpler_holding.with_idle_cards_lowest(holding)
    assume(len(lowered.runs()) < len(holding.runs()))
    assert plain_values(lowered, known) == plain_values(holding, known)


@pytest.mark.parametrize("holding", ["AQ9/5", "KJ9/4", "AJ8/64"])
def test_a_proof_by_way_of_the_twin_agrees_with_the_plain_search(holding, monkeypatch):
    monkeypatch.setattr(simpler_holding, "_WORTH_IT", 0)
    solver = Solver(Holding.of(*holding.split("/")))
    proofs = [solver.best_line(target) for target in solver.goals]
    assert [proof.exhaustive for proof in proofs] == plain_values(solver.holding)

"""The reductions that spare a search, each held against the plain search."""

from dataclasses import replace

from hypothesis import given

from tactics.position import UNLIMITED
from tests.plain import plain_front
from tests.samples import at_the_table, seeded, small_holdings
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


@seeded(80)
@given(QUESTIONS)
def test_no_line_takes_a_trick_that_is_said_to_be_stopped(question):
    demands = Demands(Layouts(*question))
    start = demands.layouts.start
    stopped = Bounds(demands).stopped(start.hands, start.missing)
    assert not any(line & stopped for line in plain_lines(demands))


@seeded(60)
@given(QUESTIONS)
def test_one_line_takes_all_that_is_said_to_be_sure_from_the_top(question):
    holding, known = question
    demands = Demands(Layouts(holding, replace(known, entries=UNLIMITED)))
    start = demands.layouts.start
    sure = demands.possible & ~Bounds(demands).missed_from_the_top(start.hands, start.missing)
    assert any(not sure & ~line for line in plain_lines(demands))


@seeded(40)
@given(small_holdings())
def test_the_leads_that_are_tried_reach_every_undominated_line(holding):
    demands = Demands(Layouts(holding, BOOK))
    prover = Prover(demands, EveryCard(BOOK))
    root = prover.node(demands.layouts.start)
    assert all(prover.ask(root, line) >= 0 for line in plain_lines(demands))

from dataclasses import replace
from fractions import Fraction
from operator import gt, lt

import pytest
from hypothesis import given

from tactics.cards import Holding
from tests.plain import plain_chances, plain_front, plain_values
from tests.samples import at_the_table, holdings, seeded, small_holdings
from tutor.engine.search import branching, one_lead
from tutor.engine.search.clock import Clock
from tutor.engine.solver import Analysis
from tutor.model.question import BOOK


def goals(analysis):
    return [*analysis.targets, None]


def values(holding, conditions=BOOK):
    analysis = Analysis(holding, conditions)
    return [analysis.prove(target).value for target in goals(analysis)]


def assert_all_agree(holding, conditions):
    expected = plain_values(holding, conditions)
    analysis = Analysis(holding, conditions)
    proofs = [analysis.prove(target) for target in goals(analysis)]
    assert [proof.claimed for proof in proofs] == expected
    assert [proof.value for proof in proofs] == expected
    # With no floor to start from, the exhaustive search must find the value for itself.
    alone = Analysis(holding, conditions)
    found = [alone.exhaustive.best(alone.scale(target), Clock()) for target in goals(alone)]
    assert [alone.chance(optimum.value) for optimum in found] == expected
    assert all(proof.proven for proof in proofs)


@seeded(30)
@given(small_holdings())
def test_planner_exhaustive_and_plain_searches_agree(holding):
    assert_all_agree(holding, BOOK)


@seeded(40)
@given(at_the_table())
def test_they_agree_under_any_conditions(question):
    assert_all_agree(*question)


@pytest.mark.parametrize("holding", ["AT3/954", "KJ9/4", "AQ9/75", "KJ97/-", "AJ92/K543"])
@pytest.mark.parametrize("listed", [1, 60])
def test_branching_on_decisions_agrees_too(holding, listed, monkeypatch):
    holding = Holding.of(*holding.split("/"))
    by_hitting_sets = values(holding)
    monkeypatch.setattr(one_lead, "EFFORT", -1)
    monkeypatch.setattr(branching, "_LISTED", listed)
    analysis = Analysis(holding)
    found = [analysis.exhaustive.best(analysis.scale(t), Clock()).value for t in goals(analysis)]
    assert [*map(analysis.chance, found)] == by_hitting_sets


@seeded(15)
@given(small_holdings())
def test_no_line_beats_the_chosen_one_on_every_layout(holding):
    analysis, front = Analysis(holding), plain_front(holding)
    for target in goals(analysis):
        ours = analysis.prove(target).results
        for line in front:
            pairs = [(line[west], ours[west]) for west in ours]
            assert any(lt(*pair) for pair in pairs) or not any(gt(*pair) for pair in pairs)


@seeded(30)
@given(holdings(least=1, most=13, longest=13))
def test_swapping_north_and_south_changes_nothing(holding):
    assert values(holding) == values(Holding(holding.south, holding.north))


@seeded(40)
@given(at_the_table())
def test_layout_chances_are_the_plain_ones_and_add_up_to_one(question):
    layouts = Analysis(*question).layouts
    chances = {layout.west: Fraction(layout.weight, layouts.total) for layout in layouts.all}
    assert chances == plain_chances(*question)
    assert sum(chances.values()) == 1


def test_five_missing_cards_break_as_the_tables_say():
    layouts = Analysis(Holding.of("AKQJ", "T987")).layouts
    assert [Fraction(each.weight, layouts.total) for each in layouts.all[:3]] == [
        Fraction(9, 460),
        Fraction(13, 92),
        Fraction(39, 115),
    ]


@seeded(20)
@given(holdings(least=6, most=10))
def test_worse_defenders_never_do_better(holding):
    kinds = [
        values(holding, replace(BOOK, defence=kind)) for kind in ("best", "honest", "beginner")
    ]
    assert all(best <= honest <= beginner for best, honest, beginner in zip(*kinds, strict=True))

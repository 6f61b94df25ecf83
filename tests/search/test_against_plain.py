from dataclasses import replace
from fractions import Fraction
from itertools import accumulate
from operator import gt, lt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tactics.cards import Holding
from tests.plain import plain_chances, plain_front, plain_values
from tests.samples import at_the_table, by_west, holdings, seeded, small_holdings
from tutor.engine import Clock, Solver
from tutor.engine.practical import _AgainstBoth, _AgainstPeople
from tutor.engine.search import decisions, one_lead
from tutor.engine.search.demands import Demands, bits
from tutor.engine.search.optimum import Search
from tutor.engine.search.prover import Prover
from tutor.engine.search.two_defences import TwoDefences
from tutor.engine.search.weights import Weights
from tutor.model.aims import Aim
from tutor.model.layouts import Layouts
from tutor.model.question import BOOK


def values(holding, conditions=BOOK):
    solver = Solver(holding, conditions)
    return [solver.best_line(target).value for target in solver.goals]


def assert_all_agree(holding, conditions):
    expected = plain_values(holding, conditions)
    solver = Solver(holding, conditions)
    proofs = [solver.best_line(target) for target in solver.goals]
    assert [proof.value for proof in proofs] == expected
    # With no floor to start from, the exhaustive search must find the value for itself.
    alone = Solver(holding, conditions)
    assert [alone.following(None, alone.aim(target)).value for target in alone.goals] == expected
    assert all(proof.proven for proof in proofs)


@seeded(20)
@given(small_holdings())
def test_planner_exhaustive_and_plain_searches_agree(holding):
    assert_all_agree(holding, BOOK)


# Seven and eight cards are the commonest at the table. These are within the plain search's reach.
@pytest.mark.parametrize(
    "holding",
    ["AQT2/543", "AKT2/Q43", "AJT2/543", "A432/Q65", "AKJ32/54", "AJ32/K54", "KQT2/543",
     "AKJ54/632", "AJ32/K954", "K432/Q765", "AQ32/JT54", "AKT32/Q54", "AQ432/J65",
     "AQJ96/T8732"],
)  # fmt: skip
def test_they_agree_on_longer_suits(holding):
    assert_all_agree(Holding.of(*holding.split("/")), BOOK)


@seeded(30)
@given(at_the_table())
def test_they_agree_under_any_conditions(question):
    assert_all_agree(*question)


@pytest.mark.parametrize("holding", ["AT3/954", "KJ9/4", "AQ9/75", "KJ97/-", "AJ92/K543"])
@pytest.mark.parametrize("listed", [1, 60])
def test_branching_on_decisions_agrees_too(holding, listed, monkeypatch):
    holding = Holding.of(*holding.split("/"))
    by_hitting_sets = values(holding)
    monkeypatch.setattr(one_lead, "EFFORT", -1)
    monkeypatch.setattr(decisions, "_MOST_LOSSES", listed)
    solver = Solver(holding)
    found = [solver.following(None, solver.aim(target)).value for target in solver.goals]
    assert found == by_hitting_sets


@pytest.mark.parametrize("listed", [1, 160])
@seeded(25)
@given(at_the_table(), st.randoms(use_true_random=False))
def test_branching_finds_the_plain_searchs_best_line_whatever_a_trick_is_worth(
    listed, question, random
):
    solver = Solver(*question)
    rounds, every = solver.holding.rounds, solver.layouts.all
    gains = ([random.choice([0, 1, 2, 9]) for _ in range(rounds)] for _ in every)
    aim = Aim(tuple((0, *accumulate(each)) for each in gains), 1)
    lines = (tuple(line[each.west] for each in every) for line in plain_front(*question))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Search, "_is_tangled", lambda search, lead: True)
        patch.setattr(decisions, "_MOST_LOSSES", listed)
        found = solver.following(None, aim, above=Fraction(0))
    assert found.value == max(map(aim.value, lines))


@seeded(15)
@given(holdings(least=5, most=9))
def test_what_is_borrowed_from_best_defence_changes_nothing_against_people(holding):
    sound = Solver(holding)
    sound.best_line(None)
    people = Layouts(holding, replace(BOOK, defence="eager"))
    prover = sound._analysis.planner.search.prover
    for kind, borrower in ((Demands, _AgainstPeople), (TwoDefences, _AgainstBoth)):
        demands = kind(people)
        pairs = list(bits(demands.possible))
        weights = Weights({pair: 1 + place % 3 for place, pair in enumerate(pairs)})
        borrowed, afresh = borrower(demands, prover), Prover(demands, prover.repertoire)
        assert (
            Search(borrowed).best(weights, Clock())[:2] == Search(afresh).best(weights, Clock())[:2]
        )


@seeded(15)
@given(small_holdings())
def test_no_line_beats_the_chosen_one_on_every_layout(holding):
    solver, front = Solver(holding), plain_front(holding)
    for target in solver.goals:
        ours = by_west(solver, solver.best_line(target).line.results)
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
    layouts = Solver(*question).layouts
    chances = {layout.west: Fraction(layout.weight, layouts.total) for layout in layouts.all}
    assert chances == plain_chances(*question)
    assert sum(chances.values()) == 1


def test_five_missing_cards_break_as_the_tables_say():
    layouts = Solver(Holding.of("AKQJ", "T987")).layouts
    assert [Fraction(each.weight, layouts.total) for each in layouts.all[:3]] == [
        Fraction(9, 460),
        Fraction(13, 92),
        Fraction(39, 115),
    ]


@seeded(12)
@given(holdings(least=6, most=10))
def test_worse_defenders_never_do_better(holding):
    kinds = [
        values(holding, replace(BOOK, defence=kind)) for kind in ("best", "honest", "beginner")
    ]
    assert all(best <= honest <= beginner for best, honest, beginner in zip(*kinds, strict=True))

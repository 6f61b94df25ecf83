from fractions import Fraction
from functools import cache
from random import Random

import pytest

from tactics.cards import Holding
from tests.plain import plain_chances, plain_front
from tests.samples import by_west
from tutor.engine import Clock, Settings, Solver
from tutor.engine.analysis import Analysis
from tutor.engine.mixing import contest
from tutor.engine.mixing.pool import Pool, equilibrium
from tutor.engine.mixing.single_line import BestReplies
from tutor.model.aims import HeadToHead
from tutor.model.duplicate import imps, points
from tutor.model.layouts import Layouts
from tutor.model.question import BOOK, Conditions, Contract

CONTRACTS = [None, Contract(3, "NT", 2, "", True), Contract(2, "D", 3), Contract(6, "S", 1, "X")]
CIRCLE = Holding.of("AJ98", "K76")


@cache
def plain_lines(holding, entries, defence):
    """What a line takes on each layout does not depend on the odds, so one search serves many."""
    return plain_front(holding, Conditions(entries=entries, defence=defence))


def net(chances, contract, ours, theirs):
    def edge(one, other):
        if contract is None:
            return (one > other) - (one < other)
        overs = (min(each - contract.needs, 7 - contract.level) for each in (one, other))
        first, second = (points(contract, over) for over in overs)
        return imps(first - second)

    return sum(chance * edge(ours[west], theirs[west]) for west, chance in chances.items())


def check_against_every_plain_line(holding, conditions, contract):
    solver = Solver(holding, conditions)
    outcome = solver.best_mix(contract)
    chances = plain_chances(holding, conditions)
    front = plain_lines(holding, conditions.entries, conditions.defence)
    played = [(share, by_west(solver, line)) for line, share in outcome.mix.items()]
    assert outcome.proven
    assert sum(outcome.mix.values()) == 1
    for _, results in played:
        assert any(all(line[west] >= results[west] for west in chances) for line in front)
    nets = [sum(w * net(chances, contract, ours, line) for w, ours in played) for line in front]
    assert min(nets) == 0
    unbeaten = any(all(net(chances, contract, one, two) >= 0 for two in front) for one in front)
    assert (len(played) == 1, outcome.must_mix) == (unbeaten, not unbeaten)
    circle = [by_west(solver, line) for line in outcome.circle]
    for place, loser in enumerate(circle):
        assert net(chances, contract, circle[place - 1], loser) > 0
    return outcome


@pytest.mark.parametrize(
    ("hands", "entries", "defence"),
    [
        ("AQT/32", (1, 1), "best"),
        ("AJ9/32", BOOK.entries, "honest"),
        ("AJ9/K32", BOOK.entries, "best"),
        ("AJ98/K76", BOOK.entries, "best"),
    ],
)
@pytest.mark.parametrize("seed", range(8))
def test_no_line_of_the_plain_search_beats_the_answer(hands, entries, defence, seed):
    random = Random(f"{hands} {seed}")
    conditions = Conditions(
        vacant=(random.randint(5, 13), random.randint(5, 13)),
        west_length=(random.randint(0, 2), random.randint(4, 8)),
        entries=entries,
        defence=defence,
    )
    check_against_every_plain_line(Holding.of(*hands.split("/")), conditions, CONTRACTS[seed % 4])


@pytest.mark.parametrize("vacant", [(13, 13), (8, 12)])
def test_a_mix_is_given_where_every_plain_line_is_beaten(vacant):
    outcome = check_against_every_plain_line(CIRCLE, Conditions(vacant=vacant), None)
    assert len(outcome.mix) == len(outcome.circle) == 3


def test_a_single_unbeaten_line_is_found_from_a_mix_that_hides_it():
    # A two-way guess: either finesse is unbeaten, and so is tossing a coin between them.
    holding = Holding.of("AJT", "K98")
    layouts, chances = Layouts(holding, BOOK), plain_chances(holding)
    scoring, search = HeadToHead(layouts, None), Analysis(layouts, Settings()).exhaustive
    front = plain_front(holding)
    unbeaten = {
        tuple(one[layout.west] for layout in layouts.all)
        for one in front
        if all(net(chances, None, one, other) >= 0 for other in front)
    }
    first, second, *_ = sorted(unbeaten)
    pool, coin = Pool(scoring, first), {first: Fraction(1, 2), second: Fraction(1, 2)}
    assert unbeaten <= set(BestReplies(search, pool, coin, Clock()).candidates())


def test_rock_paper_scissors_with_unequal_stakes_is_played_in_the_known_proportions():
    # In a circle of three, each is played in proportion to the stake between the other two.
    nets = [[0, 1, -2], [-1, 0, 3], [2, -3, 0]]
    shares = equilibrium([[Fraction(each) for each in row] for row in nets])
    assert shares == [Fraction(3, 6), Fraction(2, 6), Fraction(1, 6)]


@pytest.mark.parametrize("seed", range(20))
def test_no_line_beats_the_equilibrium_of_a_game_full_of_ties(seed):
    random, size = Random(seed), 3 + seed % 6
    upper = [[Fraction(random.randint(-1, 1)) for _ in range(size)] for _ in range(size)]
    nets = [[upper[row][col] - upper[col][row] for col in range(size)] for row in range(size)]
    shares = equilibrium(nets)
    assert sum(shares) == 1
    assert min(shares) >= 0
    assert max(sum(map(Fraction.__mul__, row, shares)) for row in nets) == 0


def test_when_time_runs_out_the_bound_on_the_best_reply_is_true():
    solver = Solver(CIRCLE, BOOK, Settings(Clock(0)))
    outcome = solver.best_mix(None)
    chances = plain_chances(CIRCLE)
    best_reply = max(
        sum(
            share * net(chances, None, line, by_west(solver, ours))
            for ours, share in outcome.mix.items()
        )
        for line in plain_lines(CIRCLE, BOOK.entries, "best")
    )
    assert not outcome.proven
    assert not outcome.must_mix
    assert outcome.exposure >= best_reply > 0


def test_a_circle_of_lines_that_differ_on_many_layouts_is_still_settled():
    outcome = Solver(Holding.of("Q87", "KT63")).best_mix(None)
    assert outcome.proven
    assert outcome.must_mix


def test_a_long_search_for_a_single_line_stops_unless_it_is_patient(monkeypatch):
    monkeypatch.setattr(contest, "_STEPS_FOR_A_SINGLE_LINE", 0)
    hasty, patient = Solver(CIRCLE).best_mix(None), Solver(CIRCLE).best_mix(None, patient=True)
    assert hasty.proven and not hasty.must_mix
    assert patient.proven and patient.must_mix

"""A fault in any one route to a figure for several suits must never be printed."""

from fractions import Fraction
from functools import partial
from itertools import count

import pytest

from tactics.cards import ACE, RUFF
from tests.several.questions import asked
from tests.test_contradictions import break_after
from tutor.checking.several import JointScorer
from tutor.engine import Combiner, Settings
from tutor.engine.search import clock
from tutor.engine.several.floors import Floors
from tutor.engine.several.pursuit import Pursuit
from tutor.explain import JointAnswer
from tutor.model.errors import Contradiction
from tutor.model.several import tableau
from tutor.model.several.layouts import JointLayouts

TESTING = asked("S:AKQ2/543 H:AQ/32", 5, lose=0)
GUESS = asked("S:AJ2/KT3 H:A/2", 4, lose=0)
HOLD_UP = asked("S:32/A54 H:KQJT/432", 4, lose=4, attack="S", lead="W")


def _heavier_floors(_, portions):
    return [each._replace(floor=2 * each.floor + 1) for each in portions]


def _uneven(_, kinds):
    return {weight + (weight == max(kinds)) * weight: lies for weight, lies in kinds.items()}


FAULTS = {
    "claim too high": (GUESS, Combiner, "quick", lambda self, _: self.possible([self.whole])),
    "value too high": (GUESS, Combiner, "best", lambda _, e: e._replace(value=e.value + 1)),
    "bound too low": (TESTING, Combiner, "best", lambda _, e: e._replace(bound=e.bound / 2)),
    "floors too high": (GUESS, Floors, "portions", _heavier_floors),
    "lies overlooked": (TESTING, Combiner, "possible", lambda _, lies: lies & lies - 1),
    "walk is lenient": (TESTING, JointScorer, "_after", lambda *_: 0),
    "walk is harsh": (TESTING, JointScorer, "_after", lambda *_: -1),
    "walk has no attack": (HOLD_UP, JointScorer, "_their_lead", lambda *_: 0),
    "weights": (TESTING, JointLayouts, "_by_weight", _uneven),
    "card not held": (TESTING, Pursuit, "third", lambda *_: ACE),
    "ruff not allowed": (HOLD_UP, Pursuit, "third", lambda _, card: card or RUFF),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_a_contradiction(monkeypatch, fault):
    question, *damage = FAULTS[fault]
    assert Combiner(question).proof.attained.proven
    break_after(monkeypatch, *damage)
    with pytest.raises(Contradiction):
        _ = Combiner(question).proof


def test_a_line_may_not_spend_an_entry_that_it_lacks(monkeypatch):
    question = asked("S:AQ/32 H:AQ/32", 4, entries="0,0", lead="S")
    assert Combiner(question).proof.attained.proven
    sound = tableau.footing_after.__wrapped__

    def generous(footing, *given):
        return sound(footing._replace(entries=(2, 2)), *given)

    monkeypatch.setattr(tableau, "footing_after", generous)
    monkeypatch.setattr("tutor.engine.several.game.footing_after", generous)
    with pytest.raises(Contradiction, match="no entry"):
        _ = Combiner(question).proof


def test_a_search_that_runs_out_of_time_keeps_a_true_line_and_bound(monkeypatch):
    """Each look at the clock takes a second, so the search is broken off at many points."""
    question, best = asked("S:AK32/654 H:AQ/32", 4, lose=1), Fraction(1091, 1610)
    found = []
    for seconds in (3**n for n in range(11)):
        monkeypatch.setattr(clock, "monotonic", partial(next, count()))
        proof = Combiner(question, Settings(clock=clock.Clock(seconds))).proof
        _, value, bound = proof.attained
        assert value <= best <= bound
        assert bool(proof.line) == bool(value)
        found.append((bool(value), proof.attained.proven))
    assert {(True, False), (True, True)} <= {*found}


@pytest.mark.parametrize("seconds", [100, 3_000, 20_000])
def test_no_part_of_an_answer_works_on_once_the_time_is_up(seconds, monkeypatch):
    """Each look at the clock takes a second, and the whole answer takes far more."""
    question = asked("S:AJ2/K43 H:KQJ/432", 5, lose=1, lead="E", no_exit=True)
    monkeypatch.setattr(clock, "monotonic", partial(next, ticks := count()))
    answer = JointAnswer(question, Settings(clock=clock.Clock(seconds)))
    said = str(answer.explanation())
    assert next(ticks) < seconds + 200 and answer.reason is None
    assert "Cut short" in said or not answer.value_as_told

"""The full check is `python -m tests.facts.check 3000`. Here a few, and proof that it can fail."""

from dataclasses import replace
from typing import get_args

import pytest

from tests.facts.check import in_doubt, verdicts
from tests.facts.meanings import MEANINGS
from tests.samples import answer_for
from tutor.explain.ideas import NAMED_PLAYS, facts
from tutor.explain.ideas.story import Fate


@pytest.mark.parametrize("seed", range(5000, 5030))
def test_all_that_is_said_of_a_dealt_suit_is_true(seed):
    _, answer = in_doubt(seed)
    assert [name for name, is_true in verdicts(answer) if not is_true] == []


def test_every_kind_of_fact_has_a_meaning():
    assert set(MEANINGS) == {*get_args(facts.Fact), facts.Mishap}


def stated(answer, kind):
    said = (*answer.argument.facts, answer.argument.mishap)
    return next(fact for fact in said if isinstance(fact, kind))


def other_side(fact):
    """The same lie, in the other defender's hand."""
    swap = {"West": "East", "East": "West"}
    ways = tuple(
        tuple(clause._replace(subject=swap.get(clause.subject, clause.subject)) for clause in way)
        for way in fact.lie.ways
    )
    return replace(fact, lie=fact.lie._replace(ways=ways))


def a_round_late(fact):
    return replace(fact, incidents=tuple(e._replace(trick=e.trick + 1) for e in fact.incidents))


def pinned(fact):
    return replace(fact, incidents=(fact.incidents[0]._replace(fate=Fate.PINS),))


FAULTS = [
    ("AKJx/xxx", 3, facts.Need, other_side),
    ("AJ9/xxx", 2, facts.Hope, other_side),
    ("AJ9/xxx", 2, facts.Hope, lambda fact: replace(fact, is_exact=True)),
    ("AJ9/xxx", 2, facts.Hope, lambda fact: replace(fact, is_enough=not fact.is_enough)),
    ("AJT/xxx", 2, facts.Danger, other_side),
    # With the ten for an x, West's Q-x-x and Q-x-x-x are likelier than a doubleton queen.
    ("AK732/J98", 5, facts.Likelier, lambda f: replace(f, less=f.less._replace(note=""))),
    ("KQT9x/xx", 3, facts.OnlyABreak, lambda fact: replace(fact, long=6)),
    ("AKJTx/xxx", 5, facts.Example, a_round_late),
    ("AKJTx/xxx", 5, facts.Example, pinned),
    ("AKJTx/xxx", 5, facts.Example, lambda fact: replace(fact, hands=fact.hands[::-1])),
    ("AKJxx/xxxx", 5, facts.Likelier, lambda f: replace(f, more=f.less, less=f.more)),
    ("AK9x/Qxx", 4, facts.RestrictedChoice, lambda fact: replace(fact, alone=fact.alone + 1)),
    # The ace gives up West's K-J-x, and the line gives up East's king and queen.
    ("ATxxx/Q9xx", 4, facts.Example, lambda _: facts.CostsNothing(4)),
    ("AJT/xxx", 2, facts.Danger, lambda _: facts.Certain()),
    ("AJT/xxx", 2, facts.Danger, lambda _: facts.Marked(1, (13,))),
]


@pytest.mark.parametrize(("holding", "tricks", "kind", "spoil"), FAULTS)
def test_a_false_fact_is_caught(holding, tricks, kind, spoil):
    answer = answer_for(holding, tricks)
    fact = stated(answer, kind)
    assert all(is_true for _, is_true in verdicts(answer, [fact]))
    assert (type(false := spoil(fact)).__name__, False) in verdicts(answer, [false])


def test_a_false_name_is_caught(monkeypatch):
    answer = answer_for("AQ/32", 2)
    named = [play._replace(condition=lambda study: study.key) for play in NAMED_PLAYS]
    monkeypatch.setattr("tests.facts.check.NAMED_PLAYS", named)
    monkeypatch.setitem(vars(answer), "named", {"simple finesse": "", "double finesse": ""})
    found = dict(verdicts(answer))
    assert (found["simple finesse"], found["double finesse"]) == (True, False)

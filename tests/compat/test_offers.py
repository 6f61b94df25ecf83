"""Commands, flags, JSON and Python names, held against the release's."""

import copy
import json
import shlex

import pytest

from tests.compat.breaks import undeclared
from tests.compat.offers import COMMANDS, OFFERS, RECORDED, outcome
from tests.compat.promises import broken, figures, types


def recorded(name):
    return json.loads((RECORDED / f"{name}.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", OFFERS)
def test_what_the_release_offered_is_still_offered(name):
    assert undeclared(broken(recorded(name), OFFERS[name]())) == []


@pytest.mark.parametrize("name", COMMANDS)
def test_every_flag_of_the_release_is_tried(name):
    offered = recorded(name)
    tried = {word for typed in offered["answers"] for word in shlex.split(typed)}
    assert set(offered["flags"]) - tried == {"-h", "--help"}


@pytest.fixture(scope="module")
def answer():
    return outcome(["solve", "AQ", "32", "--tricks", "2", "--json"])["printed"][0]


def complaints(answer, change):
    changed = copy.deepcopy(answer)
    change(changed["goals"][0])
    found = broken(figures(answer), figures(changed)) + broken(types(answer), types(changed))
    return undeclared(found)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda goal: goal.pop("exhaustive"), "exhaustive is missing"),
        (lambda goal: goal.pop("summary"), "summary is missing"),
        (lambda goal: goal["entries_needed"].pop("north"), "north is missing"),
        (lambda goal: goal.update(value="1/3"), "was '1/2' and is '1/3'"),
        (lambda goal: goal.update(value=0.5), "is 0.5"),
        (lambda goal: goal.update(proven=1), "was True and is 1"),
        (lambda goal: goal.update(line=None), "line was '<dict>'"),
        (lambda goal: [*goal["line"]["nodes"].values()][-1].update(lead=2), "lead was '<str>'"),
    ],
)
def test_a_dropped_key_or_a_changed_figure_or_type_is_noticed(answer, change, named):
    assert named in "\n".join(complaints(answer, change))


def test_new_keys_and_other_words_are_allowed(answer):
    assert not complaints(answer, lambda goal: goal.update(summary="Finesse.", hints=[]))

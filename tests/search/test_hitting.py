import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.samples import seeded
from tutor.engine.search.clock import EffortSpent
from tutor.engine.search.demands import bits
from tutor.engine.search.hitting import HittingSets

PAIRS = 8


@seeded(150)
@given(
    st.lists(st.integers(1, 30), min_size=PAIRS, max_size=PAIRS),
    st.lists(st.integers(1, 2**PAIRS - 1), max_size=14),
)
def test_the_lightest_hitting_set_is_the_one_brute_force_finds(costs, refutations):
    weights = {1 << index: cost for index, cost in enumerate(costs)}
    least = min(
        sum(weights[pair] for pair in bits(chosen))
        for chosen in range(2**PAIRS)
        if all(chosen & refuted for refuted in refutations)
    )
    hitting = HittingSets(weights, effort=10**9)
    assert hitting.lightest(refutations, least) is None
    cost, chosen = hitting.lightest(refutations, 1000)
    assert cost == least == sum(weights[pair] for pair in bits(chosen))
    assert all(chosen & refuted for refuted in refutations)


def test_it_gives_up_when_its_effort_is_spent():
    with pytest.raises(EffortSpent):
        HittingSets({1: 1, 2: 1}, effort=0).lightest([3], 5)

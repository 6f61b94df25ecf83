import pytest
from hypothesis import given
from hypothesis import strategies as st

from tactics.cards import NO_CARD, NORTH, SOUTH, Holding, cards, letter
from tactics.plays import Tactic, Variation
from tactics.position import UNLIMITED, Position
from tactics.seven import SEVEN
from tactics.variations import other_leads, other_thirds, slip_past
from tests.samples import holdings, seeded


def start(holding, entries=UNLIMITED):
    """South is on lead."""
    missing = tuple(run[0] for run in holding.runs() for _ in run)
    return Position(holding.hands, missing, entries, (SOUTH,))


def plays(position, defence, second=NO_CARD):
    """South's plays, each with the card that North plays to `second`."""
    tactics = (*SEVEN, slip_past) if defence == "beginner" else SEVEN
    plain = [play for tactic in tactics for play in tactic(position, SOUTH)]
    varied = [each for play in plain for each in other_leads(position, play, defence)]
    for play in plain + varied:
        yield play._replace(third=play.reply(position, second))
        yield from other_thirds(position, play, second, defence)


def named(holding, play, entries=UNLIMITED, defence="best"):
    """The variations that play these cards: South's, West's or `x`, and North's."""
    position = start(Holding.of(*holding.split("/")), entries)
    second = position.missing[-1] if play[1] == "x" else cards(play[1])[0]
    return {
        each.variation and each.variation.value
        for each in plays(position, defence, second)
        if letter(each.lead) + letter(each.third) == play[::2]
    }


NORTH_SHORT, SOUTH_SHORT = {"entries": (0, None)}, {"entries": (None, 0)}
HONEST, BEGINNER = {"defence": "honest"}, {"defence": "beginner"}


@pytest.mark.parametrize(
    ("variation", "holding", "play", "conditions"),
    [
        ("unblock", "AKQ54/9872", "9xQ", NORTH_SHORT),
        ("unblock", "J2/AKQT3", "AxJ", SOUTH_SHORT),
        ("unblock", "K2/QJT43", "TAK", SOUTH_SHORT),
        ("unblock", "KJ872/T65", "TA7", SOUTH_SHORT),  # the six can then be run
        ("unblock", "KJ/T96543", "3AK", SOUTH_SHORT | BEGINNER),
        ("overtake", "AQJT2/K", "KxA", NORTH_SHORT),
        ("overtake", "KJT9/Q", "QxK", NORTH_SHORT),
        ("overtake", "AJ7/963", "9xA", BEGINNER),
        ("keep-entry", "AQ543/J92", "JK3", NORTH_SHORT),
        ("tempt-cover", "A84/QT932", "QxA", BEGINNER),
        ("tempt-cover", "QT/985432", "2AQ", BEGINNER),
        ("tempt-cover", "K76/JT843", "JQ6", BEGINNER),
        ("slip-past", "A43/92", "9x3", BEGINNER),
        ("slip-past", "QT8/762", "2AT", BEGINNER),
        ("force-true-card", "AT/Q9863", "6xT", HONEST),
    ],
)
def test_each_example_is_its_variation_and_no_play_by_the_book(
    variation, holding, play, conditions
):
    assert variation in named(holding, play, **conditions)
    assert not named(holding, play) - {None}


@pytest.mark.parametrize(
    ("holding", "play", "conditions"),
    [
        ("A43/Q2", "Qx3", {"entries": (0, 0)}),  # the four can never hold the lead
        ("AKQ54/9872", "9xQ", SOUTH_SHORT),  # North, who would be blocked, has entries
        ("AKQ54/9872", "9xQ", {"entries": (4, 0)}),  # and four are enough
        ("K2/AQ", "AxK", SOUTH_SHORT),  # South has nothing to lead after the queen
        ("KJ/T96543", "3AK", SOUTH_SHORT),  # a good defender would hold up over the jack
        ("AQJT2/K", "KxA", SOUTH_SHORT),  # North can be reached anyway
        ("AJ7/963", "9xA", {}),  # West's low card may be false
        ("AQ543/J92", "JK3", SOUTH_SHORT),  # North needs no entry
        ("AQ53/J", "JK5", NORTH_SHORT),  # South has no card to reach the ace with
        ("A84/QT932", "QxA", {}),  # a good defender covers only when it pays
        ("A43/Q2", "QxA", BEGINNER),  # a cover would promote nothing
        ("A43/Q2", "Qx3", BEGINNER),  # and he does cover a queen
        ("A43/92", "9x3", HONEST),  # he covers when it pays
        ("QT8/762", "2AT", HONEST),
        ("QT/985432", "2AQ", HONEST),
        ("AT/Q9863", "6xT", BEGINNER),  # he has no false card to stop
        ("AT/Q9862", "6xT", HONEST),  # the five, four and three are all alike
    ],
)
def test_each_near_miss_is_ruled_out(holding, play, conditions):
    assert not named(holding, play, **conditions)


def test_an_equal_from_the_same_hand_is_no_variation():
    assert named("432/AKQ", "Ax2", **SOUTH_SHORT) == {None}


@seeded(300)
@given(
    holdings(least=2, most=11, longest=7),
    st.sampled_from([UNLIMITED, (0, 0), (1, None), (None, 1)]),
    st.sampled_from(["best", "honest", "beginner"]),
)
def test_a_variation_needs_its_conditions_and_stays_its_tactic(holding, entries, defence):
    position = start(holding, entries)
    north, top = position.hands[NORTH], position.top_missing
    possible = {
        None: True,
        Variation.UNBLOCK: entries != UNLIMITED,
        Variation.OVERTAKE: entries != UNLIMITED or defence != "best",
        Variation.KEEP_ENTRY: entries[NORTH] is not None,
        Variation.TEMPT_COVER: defence == "beginner",
        Variation.SLIP_PAST: defence == "beginner",
        Variation.FORCE_TRUE_CARD: defence == "honest",
    }
    for second in {NO_CARD, *position.missing} if position.hands[SOUTH] else ():
        for tactic, _, lead, third, variation in plays(position, defence, second):
            assert possible[variation]
            assert lead in position.hands[SOUTH]
            assert third in (north or (NO_CARD,))
            if tactic in (Tactic.CASH, Tactic.DUCK):
                assert position.is_master(max(lead, third)) == (tactic is Tactic.CASH)
            else:
                assert lead < top
            if tactic in (Tactic.FINESSE_1, Tactic.FINESSE_3):
                assert any(lead < card < top for card in north)

import pytest
from hypothesis import given

from tactics import article, seven
from tactics.cards import Holding, cards, letter
from tactics.plays import Tactic
from tests.samples import holdings, seeded
from tutor.model.question import BOOK
from tutor.model.trick import first_position, leaders


def start(holding):
    return first_position(Holding.of(*holding.split("/")), BOOK)


def offered(definition, holding):
    """Each play as the hand, its lead and third hand's card."""
    position = start(holding)
    plays = (play for hand in leaders(position) for play in definition(position, hand))
    return {"NS"[play.hand] + letter(play.lead) + letter(play.third) for play in plays}


# The diagrams of Frank and Basin, "Make No Mistake", The Bridge World, November 2000.
ARTICLE = [
    ("KQJ/952", "sequence", "NJ2"),
    ("Q83/KJ5", "sequence", "SJ3"),
    ("AQT/942", "finesse_1", "S2T"),
    ("AJT/8653", "finesse_1", "S3T"),
    ("AQ53/J42", "finesse_2", "SJ3"),
    ("A74/QJ", "finesse_2", "SJ4"),
    ("KQ2/853", "finesse_3", "S3Q"),
    ("A64/Q75", "finesse_3", "N4Q"),
    ("K52/AJ9", "finesse_4", "SJ2"),
    ("A98/KJ4", "finesse_4", "SJ8"),
]


@pytest.mark.parametrize(("holding", "name", "play"), ARTICLE)
def test_each_diagram_of_the_article_is_its_tactic_in_both_readings(holding, name, play):
    assert play in offered(getattr(seven, name), holding)
    assert play in offered(getattr(article, name, getattr(seven, name)), holding)


@pytest.mark.parametrize(
    ("definition", "holding", "plays"),
    [
        (seven.cash, "AK2/43", {"NK3", "S3K"}),
        (seven.cash, "KQ2/43", set()),  # the ace is out
        (seven.duck, "A32/54", {"N24", "S42"}),
        (seven.duck, "A/543", set()),  # the ace has to be played
        (seven.duck, "5/4", set()),  # there is no later round
        (seven.sequence, "QJ854/6", {"NJ6", "N86", "N46"}),
        (seven.sequence, "A74/QJ", set()),  # the ace is a cover card
        (seven.finesse_1, "AQ/32", {"S2Q"}),
        (seven.finesse_1, "KQ2/543", set()),  # no cover card for the queen
        (seven.finesse_1, "AK4/32", set()),  # the four is no better than the two
        (seven.finesse_2, "A5/Q2", set()),  # the queen has no equal
        (seven.finesse_2, "432/QJ", set()),  # nothing opposite could cover
        (seven.finesse_3, "K4/32", {"S2K"}),
        (seven.finesse_3, "AQ/32", set()),  # that is a tenace
        (seven.finesse_4, "A43/Q2", set()),  # covering the queen would promote nothing
        (seven.finesse_4, "A43/QJ2", set()),  # that is a sequence
    ],
)
def test_examples_and_near_misses(definition, holding, plays):
    assert offered(definition, holding) == plays


def test_the_printed_sequence_needs_a_top_card_for_every_trick():
    assert offered(article.sequence, "QJ854/6") == set()


@pytest.mark.parametrize(
    ("definition", "second", "third"),
    [
        (seven.finesse_1, "8", "T"),
        (seven.finesse_1, "J", "Q"),
        (seven.finesse_1, "K", "A"),
        (seven.duck, "J", "T"),
    ],
)
def test_third_hand_keeps_to_the_plan_or_covers_cheaply(definition, second, third):
    position = start("AQT/432")
    play = list(definition(position, 1))[-1]
    assert letter(play.reply(position, *cards(second))) == third


def test_a_run_is_overtaken_by_a_master_only_when_second_hand_changes_the_position():
    position = start("AQ85/T7")
    (run,) = seven.finesse_4(position, 1)
    assert run.overtakes(position, *cards("9")) == cards("AQ")
    assert run.overtakes(position, *cards("4")) == cards("Q")


def test_a_run_is_overtaken_by_a_master_when_a_spot_card_falls_that_promotes_the_leaders():
    position = start("AT865/K2")
    (run,) = (play for play in seven.finesse_4(position, 0) if letter(play.lead) == "T")
    assert run.overtakes(position, *cards("7")) == cards("K")
    assert run.overtakes(position, *cards("4")) == ()


@pytest.mark.parametrize("tactic", Tactic)
def test_omitting_a_tactic_leaves_the_other_six(tactic):
    left = {
        play.tactic
        for holding in ("AQ53/J42", "K52/AJ9", "Q83/KJ5")
        for definition in seven.omitting(tactic)
        for hand in (0, 1)
        for play in definition(start(holding), hand)
    }
    assert left == set(Tactic) - {tactic}


@seeded(100)
@given(holdings(least=1, most=13, longest=13))
def test_some_tactic_always_applies_and_plays_cards_that_are_held(holding):
    position = first_position(holding, BOOK)
    plays = [
        p for tactic in seven.SEVEN for hand in leaders(position) for p in tactic(position, hand)
    ]
    assert plays
    for play in plays:
        assert play.lead in holding.hands[play.hand]
        assert play.third in (holding.hands[1 - play.hand] or (0,))

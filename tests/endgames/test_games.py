"""What both games promise the library and the lessons."""

from random import Random

import pytest

from tutor.endgames.femkort.game import FEMKORT
from tutor.endgames.games import GAMES
from tutor.endgames.schnapsen.game import SCHNAPSEN
from tutor.tools import dealing
from tutor.tools.compose_endings import BRIEFS, Brief, compose

DEALS = [
    (FEMKORT, dealing.femkort_deal, 40),
    (FEMKORT, dealing.femkort_reply, 40),
    (SCHNAPSEN, dealing.exhausted, 60),
    (SCHNAPSEN, dealing.closed, 30),
    (SCHNAPSEN, dealing.replying, 40),
    (SCHNAPSEN, dealing.interlaced, 30),
    (SCHNAPSEN, dealing.fifth_trick, 6),
]
TWO_CARDS = [
    (FEMKORT, {"west": "KS QH", "east": "QS KH"}),
    (SCHNAPSEN, {"leader": "KS QH", "follower": "QS KH", "trump": "D", "points": "53,53"}),
]


@pytest.mark.parametrize(("game", "deal", "count"), DEALS)
def test_every_answer_survives_a_second_search_and_a_replay(game, deal, count):
    random = Random(2)
    for _ in range(count):
        answer = game.solve(deal(random))
        assert answer.confirmed
        assert set(answer.themes) <= set(game.themes)
        assert 1 <= game.difficulty(answer) <= 5


@pytest.mark.parametrize(("game", "deal", "count"), DEALS)
def test_any_play_can_be_walked_explained_and_written_down(game, deal, count):
    random = Random(3)
    for _ in range(count // 2):
        position = deal(random)
        while not position.over:
            values, fields = game.values(position), game.fields(position)
            assert game.values(game.read(fields)) == values
            assert game.fields(game.read(fields)) == fields
            assert values[game.best_card(position)] == max(values.values())
            card, mover = random.choice(position.legal), position.mover
            assert game.why(position, card).endswith(".")
            position = random.choice(layouts := position.layouts(card))
            assert game.state(position, mover).endswith(".")
        assert len(layouts) > 1 or position.payoff(mover) == values[card]


@pytest.mark.parametrize(("game", "fields"), TWO_CARDS)
def test_a_choice_of_two_cards_is_the_easiest_problem(game, fields):
    assert game.difficulty(game.solve(game.read(fields))) == 1


def test_a_long_subtle_ending_with_one_right_card_is_the_hardest():
    fields = {"leader": "JS KH QC JD", "follower": "TS KS AC KC", "trump": "H", "points": "44,36"}
    assert SCHNAPSEN.difficulty(SCHNAPSEN.solve(SCHNAPSEN.read(fields))) == 5


@pytest.mark.parametrize(
    ("game", "brief"),
    [
        (FEMKORT, Brief(3, "breaking a lost pair", dealing.femkort_reply)),
        (SCHNAPSEN, Brief(2, "trace", dealing.level, "last trick")),
    ],
)
def test_the_composer_repeats_itself_and_finds_choices_that_matter(game, brief):
    problems = compose(game, [brief], seed=5)
    assert len(problems) == brief.wanted
    assert problems == compose(game, [brief], seed=5) != compose(game, [brief], seed=6)
    for problem in problems:
        assert problem.themes[0] == brief.idea
        assert set(game.searched(game.read(problem.fields)).values()) == {-1, 1}


@pytest.mark.parametrize("name", GAMES)
def test_the_composer_has_a_brief_for_every_theme(name):
    asked = {theme for brief in BRIEFS[name] for theme in (brief.idea, brief.also) if theme}
    assert asked == set(GAMES[name].themes)

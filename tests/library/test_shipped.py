"""What the shipped library must hold. CI solves all of it; these tests solve a sample."""

from collections import Counter
from random import Random

import pytest

from tactics.cards import Holding
from tactics.plays import Tactic
from tests.plain_table import table_values
from tutor.library import themes
from tutor.library.checking import Run
from tutor.library.making import answered, suit_problem
from tutor.library.openings import written
from tutor.library.solving import solve_all
from tutor.library.stored.reader import read_library, shipped
from tutor.library.verdicts import Status
from tutor.model.question import BOOK, Conditions
from tutor.model.rules import Step
from tutor.model.text.figures import percent
from tutor.model.trick import first_position
from tutor.reading.questions import read_question
from tutor.tools import ablation, compose_library, compose_situations


def problem(name):
    return next(each for each in shipped().problems if each.id == name)


def test_every_problem_is_readable_and_has_its_whole_answer():
    assert shipped().unreadable == ()
    for each in shipped().problems:
        assert None not in (each.stored.value, each.level), each.id
        assert (each.stored.first is None) == bool({"suits", "hands"} & {*each.fields}), each.id
    assert all(each.stored.reason for each in shipped().suits)


def test_it_is_larger_than_the_encyclopedias():
    suits = shipped().suits
    assert len({compose_library.shape(each.question.holding) for each in suits}) >= 700
    assert len({each.question for each in suits}) == len(suits) >= 1300
    games = Counter(each.game for each in shipped().problems if each.game != "bridge")
    assert min(games["femkort"], games["schnapsen"]) >= 30


def test_every_tactic_named_play_and_fact_of_the_table_is_well_covered():
    counts = Counter(theme for each in shipped().problems for theme in each.themes)
    wanted = (*themes.PLAY_NAMES, *themes.TACTICS, *themes.TABLE_THEMES)
    wanted += (themes.MID_SUIT, themes.DEFENDERS_LEAD, themes.MATCHPOINTS, themes.IMPS)
    assert {theme: counts[theme] for theme in wanted if counts[theme] < 8} == {}
    assert counts["last trick"] >= 12


def test_it_has_situations_from_the_table_whose_chances_the_plain_search_confirms():
    situations = [each for each in shipped().suits if each.place.file.name == "situations.toml"]
    assert len(situations) >= 150
    quick = [each for each in situations if each.question.conditions.danger is None]
    for each in Random(1).sample(quick, 12):
        holding, known, goal = each.question.holding, each.question.conditions, each.question.goal
        assert table_values(holding, known, merged=True)[goal.tricks - 1] == each.stored.value


def test_a_textbook_position_is_kept_only_if_a_card_can_be_wrong():
    def prove(asked):
        return [*map(answered, solve_all(asked, jobs=1))]

    # Low from Q 3 makes sure of two tricks, while from 4 3 there is nothing to choose.
    tried = compose_situations.Textbook("Q3/AT2 43/AQ2", ({"played": "W:5"},))
    kept = compose_situations.situations(prove, [tried])
    assert [(each.id, each.stored.first) for each in kept] == [("Q3-AT2-2-played-W5", ("N 3",))]


def test_a_sample_of_it_checks_clean():
    quick = [each for each in shipped().problems if "hands" not in each.fields]
    sample = Random(1).sample(quick, 12)  # CI checks them all
    run = Run.of(solve_all(sample, jobs=1))
    assert run.failed == []
    assert not run.totals[Status.OUT_OF_DATE], "run: suit-tutor check problems --update"


def test_the_books_errors_are_classed_and_pass(check):
    names = ["AT32-954-2", "Q5432-J96-3", "J983-AK2-4", "AK762-J98-5"]
    result = check(*(word for name in names for word in ("--id", name)))
    classes = 2 * ["known erratum"] + 2 * ["assumes a mistake"]
    assert {each["id"]: each["status"] for each in result["noted"]} == dict(
        zip(names, classes, strict=True)
    )
    assert result["status"] == 0


@pytest.mark.parametrize(
    ("name", "printed", "shortfall"),
    [("AT32-954-2", "51", "6.06%"), ("Q5432-J96-3", "48", "2.83%")],
)
def test_the_encyclopedias_lines_lose_what_the_article_says(name, printed, shortfall):
    # The article has 0.0605 for the first, from terms that it had already rounded.
    stored = problem(name)
    (book,) = (each for each in stored.printed if "Encyclopedia" in each.source)
    assert (book.figure, percent(stored.stored.value - book.line_value)) == (printed, shortfall)


@pytest.mark.parametrize(
    ("name", "takes"),
    [
        ("AQT98-5432-matchpoints", {5: "24.0000%", 4: "52.5652%", 3: "23.4348%"}),
        ("KT84-Q32-matchpoints", {3: "25.6149%", 2: "57.4907%", 1: "16.8944%"}),
    ],
)
def test_the_known_matchpoint_lines_are_stored(name, takes):
    assert {n: percent(chance, 4) for n, chance in problem(name).stored.value} == takes


def test_a_holding_with_no_single_best_line_is_marked():
    assert themes.MIXED in problem("AJ98-K32-matchpoints").themes


@pytest.mark.parametrize(
    ("north", "south", "tricks", "level"),
    [("AK", "32", 2, {1}), ("AQ", "32", 2, {1, 2}), ("AT32", "954", 2, {3, 4, 5})],
)
def test_the_level_rises_from_top_tricks_to_the_articles_problem(north, south, tricks, level):
    asked = suit_problem(read_question({"north": north, "south": south, "tricks": tricks}))
    (finding,) = solve_all([asked], jobs=1)
    assert finding.today.level in level


def test_partners_card_parts_equals_only_when_entries_are_short():
    cards = {"north": "AQ2", "south": "K3"}
    ace_and_queen = [Step(0, 14, 3), Step(0, 12, 3)]
    assert written(first_position(read_question(cards).holding, BOOK), ace_and_queen) == ("N A-3",)
    short = first_position(read_question(cards).holding, Conditions(entries=(0, 0)))
    assert written(short, ace_and_queen) == ("N A-3", "N Q-3")


def test_holdings_that_differ_only_in_seats_or_equal_cards_count_once():
    shape = compose_library.shape(Holding.of("AQ4", "32"))
    assert shape == compose_library.shape(Holding.of("43", "AQ2"))
    assert shape != compose_library.shape(Holding.of("AQ5", "32"))


def test_the_search_for_problems_depends_only_on_its_seed():
    once, again, other = (
        list(compose_library.suits(seed, wanted=1, deals=3)) for seed in (1, 1, 2)
    )
    assert once == again != other
    assert all(0 < each.stored.value < 1 for each in once)


def test_a_plain_finesse_is_lost_without_its_tactic_but_not_without_the_others(library):
    path = library('id = "q"\nnorth = "AQ4"\nsouth = "2"\ntricks = 2\nchance = "1/2"')
    problems = read_library(path).problems
    lost = ablation.losses(problems)
    assert {tactic for tactic, _ in lost} - {Tactic.CASH} == {Tactic.FINESSE_1}
    assert "| finesse-1 | 1 | 100% | `q` |" in ablation.markdown(lost, 1)

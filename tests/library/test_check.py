"""Expected figures are from Frank and Basin's article, or plain enough to count by hand."""

import json
from fractions import Fraction

import pytest

from tactics.cards import ACE, NORTH
from tactics.plays import Tactic
from tactics.seven import omitting
from tutor.cli import run
from tutor.endgames.schnapsen.game import SCHNAPSEN
from tutor.engine import Settings, Solver
from tutor.engine.lines.building import Builder
from tutor.explain.answer import Answer
from tutor.library.checking import Run
from tutor.library.solving import solve_all
from tutor.library.stored.reader import read_library
from tutor.library.verdicts import Status
from tutor.model.line import Round

LEAST = """id = "ace-ten-opposite-nine"
north = "AT32"
south = "954"
tricks = 2
chance = "9259/16100"
"""
FINESSE = 'id = "finesse"\nnorth = "AQ"\nsouth = "32"\ntricks = 2\nchance = "1/2"\n'
# The ace takes 13 points to reach 66. The jack loses to the ace, which gives the follower 66.
ENDING = """id = "ending"
game = "schnapsen"
leader = "AS JH"
follower = "JS AH"
trump = "C"
points = "53,53"
value = "1"
"""


def printed(percent, more=""):
    return f'[[problem.printed]]\npercent = {percent}\nsource = "A Book"\n{more}\n'


def only_failure(result):
    assert result["status"] == 1
    (failure,) = result["failed"]
    return failure


def test_the_least_a_problem_holds_passes(library, check):
    result = check(library(LEAST))
    assert (result["format"], result["problems"], result["failed"]) == (1, 1, [])
    assert result["status"] == 0


@pytest.mark.parametrize(
    ("stored", "status"), [("3/4", "regression"), ("1/4", "better than stored")]
)
def test_a_wrong_stored_chance_is_caught_with_the_id_and_both_values(
    library, tutor, stored, status
):
    done = tutor("check", library(LEAST, FINESSE.replace("1/2", stored)))
    assert done.status == 1
    assert f"FAILED finesse: {status}" in done.out
    assert f"stored {stored}" in done.out
    assert "today 1/2 (50.00%)" in done.out
    assert "2 problems checked, 1 failed" in done.out


def test_a_disabled_tactic_is_caught_by_the_exhaustive_search(library, monkeypatch):
    six_tactics = Settings(tactics=omitting(Tactic.FINESSE_1))
    monkeypatch.setattr("tutor.library.solving.settings", lambda _: six_tactics)
    problems = read_library(library(FINESSE.replace("AQ", "AQ4").replace("32", "2"))).problems
    findings = solve_all(problems, jobs=1)
    (verdict,) = Run.of(findings).failed
    assert verdict.status is Status.FALLS_SHORT
    assert "the exhaustive search finds 1/2" in verdict.reason


def cashing_the_ace(line):
    """The same first round, but with the ace played whatever West does, and nothing after."""
    replies = (
        reply._replace(third=ACE, then=tuple((cards, None) for cards, _ in reply.then))
        for reply in line.replies
    )
    return Round(line.hand, line.lead, tuple(replies))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (cashing_the_ace, "the planner claims 1/2, but its line makes 0"),
        (lambda line: Round(line.hand, line.lead, line.replies[1:]), "has no answer"),
        (lambda line: Round(NORTH, line.lead, line.replies), "cannot be led"),
    ],
)
def test_a_damaged_line_is_a_regression(library, check, monkeypatch, damage, cause):
    sound = Builder.line
    monkeypatch.setattr(Builder, "line", lambda *given: damage(sound(*given)))
    failure = only_failure(check(library(FINESSE)))
    assert failure["status"] == "regression"
    assert cause in failure["reason"]


def test_rules_that_make_less_than_their_line_are_a_regression(library, check, monkeypatch):
    sound = Solver.as_read
    monkeypatch.setattr(Solver, "as_read", lambda solver, rules: sound(solver, None))
    failure = only_failure(check(library(FINESSE)))
    assert failure["status"] == "regression"
    assert "the explanation's rules make 13/10925" in failure["reason"]


def test_a_crash_in_one_problem_does_not_stop_the_rest(library, check, monkeypatch):
    monkeypatch.setattr(Answer, "names", property(lambda answer: 1 / 0))
    result = check(library(FINESSE, ENDING))
    assert "ZeroDivisionError" in only_failure(result)["reason"]
    assert result["totals"]["passed"] == 1


def test_a_proof_that_runs_out_of_time_is_not_a_pass(library, check):
    slow = 'id = "slow"\nnorth = "KT73"\nsouth = "Q85"\ntricks = 2\nchance = "1/2"'
    assert only_failure(check(library(slow), "--time-limit", "1e-9"))["status"] == "unproven"


def test_stored_first_plays_are_compared_and_equal_cards_are_equal(library, check):
    for same in ("S 2-Q", "s3 - q"):
        assert check(library(FINESSE + f'first = ["{same}"]'))["status"] == 0
    failure = only_failure(check(library(FINESSE + 'first = ["N A"]')))
    assert failure["status"] == "regression"
    assert 'stored first plays "N A-2", today "S 2-Q"' in failure["reason"]


def test_a_best_first_play_that_is_not_stored_is_only_a_note(library, check):
    result = check(library(FINESSE + "first = []"))
    assert (result["status"], result["noted"][0]["status"]) == (0, "more first plays")


def test_a_stored_first_play_that_no_tactic_lists_passes_if_it_is_best(library, check):
    # With three masters, throwing the seven under the ace costs nothing.
    solid = 'id = "s"\nnorth = "AKQ"\nsouth = "742"\ntricks = 3\nchance = "1"\nfirst = ["N A-7"]'
    assert check(library(solid))["failed"] == []


@pytest.mark.parametrize("figure", ["58", '"57.5"', "57.51", '"57,509 %"'])
def test_a_printed_figure_agrees_at_its_own_precision(library, check, figure):
    assert check(library(LEAST + printed(figure)))["totals"]["passed"] == 1


@pytest.mark.parametrize("figure", ["57", "57.50", '"58.0"'])
def test_a_printed_figure_that_is_off_in_its_last_digit_differs(library, check, figure):
    assert only_failure(check(library(LEAST + printed(figure))))["status"] == "differs from print"


def test_a_known_erratum_passes_only_while_it_is_wrong(library, check):
    result = check(library(LEAST + printed(51, 'erratum = "An inferior line."')))
    assert (result["status"], result["noted"][0]["status"]) == (0, "known erratum")
    stale = check(library(LEAST + printed(58, 'erratum = "An inferior line."')))
    assert "remove the erratum" in only_failure(stale)["reason"]


def test_an_erratum_does_not_hide_a_wrong_stored_chance(library, check):
    wrong = LEAST.replace("9259", "9260") + printed(51, 'erratum = "An inferior line."')
    assert only_failure(check(library(wrong)))["status"] == "regression"


def test_a_books_line_is_graded_again(library, check):
    line = 'line = "cash the ace"\nline_chance = "1/3"'
    assert only_failure(check(library(FINESSE + printed(50, line))))["status"] == "regression"
    nonsense = check(library(FINESSE + printed(50, 'line = "hope"')))
    assert only_failure(nonsense)["status"] == "unreadable"


def test_a_figure_that_needs_honest_defenders_has_its_own_class(library, check):
    cards = 'id = "j"\nnorth = "J98x"\nsouth = "AKx"\ntricks = 4\n'
    result = check(library(cards + 'chance = "351/3220"\n' + printed(12)))
    assert (result["status"], result["noted"][0]["status"]) == (0, "assumes a mistake")
    assert "39/322" in result["noted"][0]["reason"]
    neither = check(library(cards + 'chance = "351/3220"\n' + printed(13)))
    assert only_failure(neither)["status"] == "differs from print"
    honest = check(library(cards + 'defence = "honest"\nchance = "39/322"\n' + printed(12)))
    assert honest["totals"]["passed"] == 1


@pytest.mark.parametrize(
    ("known", "chance"),
    [
        ('vacant = "7,10"', "7/17"),
        ("vacant = [10, 7]", "10/17"),
        ('west = "K"', "1"),
        # Stuck in North, only a bare king falls: 2 * C(17, 12) of the C(26, 13) deals.
        ('entries = "0,0"\nlead = "N"', Fraction(2 * 6188, 10400600)),
    ],
)
def test_what_is_known_at_the_table_is_part_of_a_problem(library, check, known, chance):
    assert check(library(FINESSE.replace("1/2", str(chance)) + known))["failed"] == []
    assert check(library(FINESSE + known))["status"] == 1


@pytest.mark.parametrize("goal", ['"matchpoints"', '"imps"\ncontract = "3NT"\nneeds = 2'])
def test_matchpoints_and_imps_store_the_tricks_taken(library, check, goal):
    problem = f'id = "q"\nnorth = "AQ"\nsouth = "32"\ngoal = {goal}\nfirst = ["S 2-Q"]\n'
    assert check(library(problem + 'takes = { 2 = "1/2", 1 = "1/2" }'))["failed"] == []
    assert only_failure(check(library(problem + "takes = { 1 = 1 }")))["status"] == "regression"


def test_an_endgame_is_checked_like_a_suit(library, check):
    assert check(library(ENDING + 'first = ["♠A"]'))["failed"] == []
    assert only_failure(check(library(ENDING + 'first = ["JH"]')))["status"] == "regression"
    wrong = check(library(ENDING.replace('value = "1"', 'value = "2"')))
    assert (only_failure(wrong)["stored"], only_failure(wrong)["today"]) == ("2", "1")


def test_an_endgame_that_the_second_search_disputes_is_a_regression(library, check, monkeypatch):
    def all_lost(position):
        return dict.fromkeys(position.legal, Fraction(-1))

    monkeypatch.setattr(SCHNAPSEN, "searched", all_lost)
    assert "search gives -1" in only_failure(check(library(ENDING)))["reason"]


def test_filters_choose_by_id_theme_and_level(library, check, tutor):
    path = library(LEAST + 'themes = ["Week 1"]\nlevel = 4', FINESSE + "level = 1", ENDING)
    for filters, count in [
        (["--id", "FINESSE"], 1),
        (["--id", "*ne*", "--id", "ending"], 3),
        (["--theme", "week-1"], 1),
        (["--theme", "schnapsen"], 1),
        (["--level", "1", "--level", "4"], 2),
    ]:
        assert check(path, *filters)["problems"] == count
    for filters, message in [
        (["--id", "finese"], 'did you mean "finesse"?'),
        (["--theme", "squeeze"], 'choose "bridge", "schnapsen" or "Week 1"'),
        (["--id", "finesse", "--level", "4"], "no problem fits all the filters"),
    ]:
        done = tutor("check", path, *filters)
        assert (done.status, done.out) == (2, "")
        assert message in done.err


def test_a_file_named_twice_is_checked_once(library, check):
    path = library(FINESSE)
    assert check(path, path.parent)["problems"] == 1


def test_several_processes_find_what_one_does(library, check, capsys):
    path = library(FINESSE.replace("1/2", "1/3"), ENDING, LEAST)
    status = run(["check", str(path), "--json", "--jobs", "2"])
    assert json.loads(capsys.readouterr().out) | {"status": status} == check(path)


def test_a_librarys_text_cannot_steer_the_terminal(library, tutor):
    done = tutor("check", library(FINESSE + printed(40, r'erratum = "\u001b[2Jgone"')))
    assert "\x1b" not in done.out
    assert "[2Jgone" in done.out

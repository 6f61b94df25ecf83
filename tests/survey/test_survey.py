from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from tactics.cards import Holding
from tactics.plays import Tactic
from tactics.seven import omitting
from tutor.engine import Settings, Solver
from tutor.model.errors import InputError
from tutor.tools import survey, survey_findings
from tutor.tools.survey import chosen_holdings, distinct_holdings
from tutor.tools.survey_findings import examine


def test_the_holdings_are_counted_as_by_hand_and_by_an_independent_count():
    counts = [sum(1 for _ in distinct_holdings(size)) for size in range(1, 13)]
    assert counts[:2] == [13, 2 * 78]  # two cards are together or apart, touching or not
    assert (sum(counts), sum(counts[9:])) == (159_086, 12_167)


def test_a_larger_sample_extends_a_smaller_one():
    assert chosen_holdings(20, 7, long=False)[:5] == chosen_holdings(5, 7, long=False)


def test_the_articles_definitions_fall_short_where_ours_do_not():
    finding = examine(Holding.of("QJ854", "6"), article=True)
    assert finding.short == finding.misworded == [] and finding.short_as_printed


def test_an_interrupted_survey_resumes_without_repeating_itself(tmp_path, monkeypatch):
    log, holdings = tmp_path / "log", list(distinct_holdings(12))[:4]
    with ThreadPoolExecutor(1) as executor:
        survey.survey(holdings[:3], log, executor)
        log.write_bytes(log.read_bytes()[:-9])
        asked = []
        monkeypatch.setattr(survey, "examine", lambda h, *how: asked.append(h) or examine(h, *how))
        findings = survey.survey(holdings, log, executor)
    assert asked == holdings[2:]
    assert [each.holding for each in findings] == [*map(str, holdings)] == [*survey.logged(log)]


def test_values_alone_are_logged_and_are_not_taken_for_a_reading_of_the_words(tmp_path):
    log, finesse = tmp_path / "log", [Holding.of("AQ", "32")]
    with ThreadPoolExecutor(1) as executor:
        (quick,) = survey.survey(finesse, log, executor, words=False)
        (whole,) = survey.survey(finesse, log, executor)
    assert (quick.values, quick.short, quick.misworded) == (["1", "1/2", "3/2"], [], None)
    assert whole.misworded == []


def test_values_alone_show_a_shortfall(monkeypatch):
    narrow = Settings(tactics=omitting(Tactic.FINESSE_2))  # the jack must be run
    monkeypatch.setattr(survey_findings, "Solver", partial(Solver, settings=narrow))
    assert 4 in examine(Holding.of("J652", "AQ94"), article=False, words=False).short


def test_another_file_is_not_taken_for_a_log(tmp_path):
    (notes := tmp_path / "notes").write_text("Buy milk\n")
    with ThreadPoolExecutor(1) as executor, pytest.raises(InputError, match="line 1"):
        survey.survey([], notes, executor)
    assert notes.read_text() == "Buy milk\n"

"""What the release wrote is still read: a library, a survey log and a student's progress."""

import json
import shutil
import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.compat.offers import GIVEN, RECORDED, command, in_a_copy, module, progress_keys

GAMES = ("bridge", "femkort", "schnapsen")
JUDGED = ("first", "themes", "level", "reason", "gives_away")
LIBRARY = RECORDED / "library"
LOG = RECORDED / "survey.log"
PROGRESS = json.loads((RECORDED / "progress.json").read_text(encoding="utf-8"))


def problems(text):
    """Without the keys that a later tutor may judge differently."""
    return [
        {key: value for key, value in problem.items() if key not in JUDGED}
        for problem in tomllib.loads(text)["problem"]
    ]


def released(game):
    return (LIBRARY / f"{game}.toml").read_text(encoding="utf-8")


def failures(*words):
    status, output = command("check", *words, "--json", "--jobs", 1)
    failed = json.loads(output)["failed"]
    assert status == bool(failed)
    return failed


def test_the_releases_library_checks_clean():
    assert failures(LIBRARY) == []


@pytest.mark.parametrize("game", GAMES)
def test_an_update_restores_its_figures_and_keeps_the_rest(game, tmp_path):
    answers = ("chance =", "average =", "takes =", "value =", "line_chance =", "level =")
    lines = [line for line in released(game).splitlines() if not line.startswith(answers)]
    (file := tmp_path / "library.toml").write_text("\n".join(lines), encoding="utf-8")
    assert failures(file, "--update") == []
    updated = file.read_text(encoding="utf-8")
    assert problems(updated) == problems(released(game))
    assert updated.startswith(lines[0])


def test_an_update_mends_a_file_that_was_typed_in():
    with in_a_copy() as folder:
        assert len(failures("wrong.toml")) >= 2
        assert failures("wrong.toml", "--update") == failures("wrong.toml") == []
        updated = (folder / "wrong.toml").read_text(encoding="utf-8")
    assert all(kept in updated for kept in ("# from memory", "# surely", "# This one", "week 4"))


@pytest.mark.parametrize("game", GAMES)
def test_the_same_table_makes_the_same_ids_and_figures(game, tmp_path):
    file = tmp_path / "library.toml"
    status, _ = command(
        "library", GIVEN / f"{game}.csv", "--game", game, "--out", file, "--jobs", 1
    )
    assert status == 0
    assert problems(file.read_text(encoding="utf-8")) == problems(released(game))


def test_the_survey_resumes_from_the_releases_log(tmp_path):
    log = shutil.copy(LOG, tmp_path / "survey.log")
    flags = "--no-long", "--sample", 4, "--seed", 1, "--article", "--jobs", 1
    assert module("tutor.tools.survey", log, *flags)[0] == 0
    *kept, added = log.read_text().splitlines()
    assert kept == LOG.read_text().splitlines()
    assert json.loads(added)["holding"] not in LOG.read_text()


def test_the_survey_runs_on_an_executor_of_ones_own(tmp_path):
    from tutor.tools.survey import chosen_holdings, survey

    with ThreadPoolExecutor(1) as executor:
        findings = survey(chosen_holdings(3, seed=1)[-3:], tmp_path / "survey.log", executor)
    logged = map(json.loads, LOG.read_text().splitlines())
    assert [(each.holding, each.goals, [*each.short]) for each in findings] == [
        (each["holding"], each["goals"], each["short"]) for each in logged
    ]


def test_the_ablation_counts_the_goals_of_the_releases_library():
    status, table = module("tutor.tools.ablation", LIBRARY)
    assert status == 0 and "| cash | 3 |" in table


def test_the_library_composer_prints_a_library():
    status, text = module("tutor.tools.compose_library", "femkort", 1)
    assert status == 0 and {problem["game"] for problem in problems(text)} == {"femkort"}


def test_the_endgame_composer_prints_problems_as_json():
    status, text = module("tutor.tools.compose_endings", "femkort", 1)
    assert status == 0 and {"fields", "themes", "difficulty"} <= set(json.loads(text)[0])


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handout")
    assert command("lessons", "--file", LIBRARY, "--out", folder, "--jobs", 1)[0] == 0
    return folder / "handout-library.html"


def test_problems_keep_their_progress_keys(handout):
    stored = json.loads(PROGRESS["storage"]["suit-tutor.progress.v1"])
    assert progress_keys(handout) == list(stored["problems"])


def test_pages_show_the_progress_that_the_releases_pages_stored(handout, visit):
    page = visit(handout, f"Object.assign(localStorage, {json.dumps(PROGRESS['storage'])})")
    shown = page.locator("[data-standing]").all_inner_texts()
    # The words may change, but solved problems must look alike, and missed ones otherwise.
    assert all(shown)
    assert len(set(zip(shown, PROGRESS["shown"], strict=True))) == len(set(shown)) == 2
    missed = page.locator("[data-missed]:visible").count()
    assert missed == PROGRESS["storage"]["suit-tutor.progress.v1"].count('"missed"')

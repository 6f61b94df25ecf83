"""What each release wrote is still read: libraries, a survey log and a student's progress."""

import json
import shutil
import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.compat.breaks import is_corrected, today
from tests.compat.offers import GIVEN, RELEASES, STORED, command, in_a_copy, module, progress_keys
from tests.compat.screens import read
from tutor.library.selection import reasons_of
from tutor.library.stored.reader import shipped
from tutor.library.themes import WORKED_OUT

GAMES = ("bridge", "femkort", "schnapsen")
JUDGED = ("first", "themes", "level", "reason", "gives_away")
LAST = STORED / RELEASES[-1]
# Libraries with every theme, named play and kind of reason that their release could store.
KINDS = [pytest.param(each, id=each.parent.name) for each in sorted(STORED.glob("*/kinds"))]


@pytest.fixture(params=RELEASES)
def stored(request):
    return STORED / request.param


def problems(text):
    """Without the keys that a later tutor may judge differently."""
    return [
        {key: value for key, value in problem.items() if key not in JUDGED}
        for problem in tomllib.loads(text)["problem"]
    ]


def released(stored, game):
    return (stored / "library" / f"{game}.toml").read_text(encoding="utf-8")


def tables(library):
    texts = (file.read_text(encoding="utf-8") for file in sorted(library.iterdir()))
    return [problem for text in texts for problem in tomllib.loads(text)["problem"]]


def labels(problem, noun):
    return problem.get("themes", []) if noun == "theme" else [*filter(None, [problem.get(noun)])]


def failures(*words):
    status, output = command("check", *words, "--json", "--jobs", 1)
    failed = json.loads(output)["failed"]
    assert status == bool(failed)
    return failed


def test_the_releases_library_checks_clean(stored):
    assert failures(stored / "library") == []


@pytest.mark.parametrize("noun", ["theme", "reason"])
@pytest.mark.parametrize("library", KINDS)
def test_every_stored_kind_still_finds_its_problems(library, noun):
    stored = tables(library)
    names = {name for problem in stored for name in labels(problem, noun)}
    assert len(names) > 40
    for name in names:
        _, output = command("find", "--library", library, f"--{noun}", name, "--count=99", "--json")
        found = {each["id"]: each for each in map(json.loads, output.splitlines())}
        assert {each["id"] for each in stored if name in labels(each, noun)} <= set(found), name
        for each in found.values():
            assert today(noun, name) in [today(noun, label) for label in labels(each, noun)]


@pytest.mark.parametrize("library", KINDS)
def test_an_update_knows_every_stored_theme_and_changes_only_corrected_answers(library, tmp_path):
    copy, before = shutil.copytree(library, tmp_path / "kinds"), tables(library)
    # A theme that the tutor had forgotten would stay for ever, as if it were the author's own.
    assert {today("theme", name) for each in before for name in each["themes"]} <= WORKED_OUT
    assert failures(copy, "--update") == []
    for old, new in zip(before, tables(copy), strict=True):
        free = (*JUDGED, *["chance"] * is_corrected(old))
        assert {key for key in old if old[key] != new.get(key)} <= set(free), old["id"]
        assert all(today("theme", name) == name for name in new["themes"])


@pytest.mark.parametrize("game", GAMES)
def test_an_update_restores_its_figures_and_keeps_the_rest(game, tmp_path):
    answers = ("chance =", "average =", "takes =", "value =", "line_chance =", "level =")
    lines = [line for line in released(LAST, game).splitlines() if not line.startswith(answers)]
    (file := tmp_path / "library.toml").write_text("\n".join(lines), encoding="utf-8")
    assert failures(file, "--update") == []
    updated = file.read_text(encoding="utf-8")
    assert problems(updated) == problems(released(LAST, game))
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
    for release in RELEASES:
        made = file.read_text(encoding="utf-8")
        assert problems(made) == problems(released(STORED / release, game))


def test_the_survey_resumes_from_the_releases_log(stored, tmp_path):
    log = shutil.copy(stored / "survey.log", tmp_path / "survey.log")
    before = log.read_text()
    flags = "--no-long", "--sample", 4, "--seed", 1, "--article", "--jobs", 1
    assert module("tutor.tools.survey", log, *flags)[0] == 0
    *kept, added = log.read_text().splitlines()
    assert kept == before.splitlines()
    assert json.loads(added)["holding"] not in before


def test_the_survey_runs_on_an_executor_of_ones_own(tmp_path):
    from tutor.tools.survey import chosen_holdings, survey

    with ThreadPoolExecutor(1) as executor:
        findings = survey(chosen_holdings(3, seed=1)[-3:], tmp_path / "survey.log", executor)
    logged = map(json.loads, (LAST / "survey.log").read_text().splitlines())
    assert [(each.holding, each.goals, [*each.short]) for each in findings] == [
        (each["holding"], each["goals"], each["short"]) for each in logged
    ]


def test_the_ablation_counts_the_goals_of_the_releases_library():
    status, table = module("tutor.tools.ablation", LAST / "library")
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
    assert (
        command(
            "lessons", "--file", STORED / RELEASES[0] / "library", "--out", folder, "--jobs", 1
        )[0]
        == 0
    )
    return folder / "handout-library.html"


def test_problems_keep_their_progress_keys(stored, handout):
    progress = json.loads(read(stored / "progress.json")["storage"]["suit-tutor.progress.v1"])
    assert progress_keys(handout) == list(progress["problems"])


def test_pages_show_the_progress_that_the_releases_pages_stored(stored, handout, visit):
    progress = read(stored / "progress.json")
    page = visit(handout, f"Object.assign(localStorage, {json.dumps(progress['storage'])})")
    shown = page.locator("[data-standing]").all_inner_texts()
    # The words may change, but solved problems must look alike, and missed ones otherwise.
    assert all(shown)
    assert len(set(zip(shown, progress["shown"], strict=True))) == len(set(shown)) == 2
    missed = page.locator("[data-missed]:visible").count()
    assert missed == progress["storage"]["suit-tutor.progress.v1"].count('"missed"')


@pytest.mark.parametrize("library", KINDS)
def test_every_stored_kind_of_reason_is_one_that_the_tutor_still_gives(library):
    stored = {today("reason", name) for each in tables(library) for name in labels(each, "reason")}
    assert stored <= set(reasons_of(shipped().problems))

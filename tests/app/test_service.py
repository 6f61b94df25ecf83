import json
import re
import subprocess
import sys
from fractions import Fraction

import pytest

from tutor.api.report import report, settings
from tutor.app import events
from tutor.app.ask import ASK_FIELDS
from tutor.app.hosting.shell import assets, shell
from tutor.app.hosting.site import LIBRARIES
from tutor.app.service import REQUESTS, respond
from tutor.cli import run
from tutor.pages.figures.vacancies import Vacancies
from tutor.reading.questions import read_question

ARTICLE = {"north": "AT32", "south": "954"}


def events_for(request):
    said = []
    respond(request, said.append)
    return [json.loads(each) for each in said]


def ask(**fields):
    return events_for(json.dumps({"request": "ask", "fields": fields}))


def test_an_answer_has_the_articles_figures_and_every_picture():
    read, *_, answer = ask(north="A 10 x x", south="954", tricks="2")
    assert read == {"event": "read", "north": "AT32", "south": "954"}
    assert answer["spoken"] == "2 tricks: 57.51%."
    for part in ("49.60%", 'data-topic="reason"', *map('class="{}"'.format, ("chart", "tree"))):
        assert part in answer["html"]
    assert 'class="vacancies"' in answer["html"]
    assert answer["html"].count("cover cheaply, or else play low") == 1


@pytest.mark.parametrize(
    "fields",
    [
        {"north": "AKQ", "south": "-"},
        {"north": "2", "south": "3"},
        {"north": "AKQJT98", "south": "765432"},
        {"north": "AQ", "south": "32", "goal": "imps", "contract": "3NT", "needs": "2"},
        {"north": "AKT98", "south": "5432", "played": "N:A Q 2 6; S:3 7"},
        {"north": "AQJ", "south": "2", "ruffs": "0,1"},
        {"north": "AJ7654", "south": "KT32", "danger": "E", "lose": "1", "full": "yes"},
        {"north": "AQ", "south": "32", "vacant": "1,12", "west_points": "3-4"},
    ],
    ids=lambda fields: " ".join(fields.values()),
)
def test_every_kind_of_question_is_answered(fields):
    answer = ask(**fields)[-1]
    assert answer["event"] == "answer", answer
    assert 'data-topic="line"' in answer["html"]


@pytest.mark.parametrize(
    ("fields", "marked"),
    [
        ({"north": "AZ"}, ["north"]),
        ({"south": "A54"}, ["north", "south"]),
        ({"south": ""}, ["south"]),
        ({"tricks": "5"}, ["tricks"]),
        ({"west_length": "3-1", "vacant": "9,9"}, ["west_length"]),
        ({"west": "K", "east": "K", "entries": "1,1"}, ["west", "east"]),
        ({"played": "N:K", "letters": "en"}, ["played"]),
        ({"line": "juggle the nine"}, ["line"]),
        ({"line": "cash the king"}, ["line"]),
    ],
)
def test_bad_input_names_its_fields_in_the_command_lines_words(fields, marked, capsys):
    fields = ARTICLE | fields
    error = ask(**fields)[-1]
    hands = fields.pop("north"), fields.pop("south")
    run(["solve", *hands, *(f"--{k.replace('_', '-')}={v}" for k, v in fields.items())])
    assert capsys.readouterr().err == f"suit-tutor: {error['message']}\n"
    assert error["fields"] == marked


def test_a_condition_that_this_version_lacks_is_not_passed_over():
    assert ask(**ARTICLE, squeeze="W")[-1]["fields"] == ["squeeze"]


@pytest.mark.parametrize("text", ["", "[]", "[" * 10**5, '{"request": "x", "fields": {}}'], ids=len)
def test_what_is_no_request_gets_one_error(text):
    (error,) = events_for(text)
    assert error["event"] == "error"
    assert "internal" not in error["message"]


def test_each_row_of_own_lines_is_graded():
    rows = "low to the nine, then finesse the ten\n\nlow to the nine, then cash the ace"
    html = ask(**ARTICLE, tricks="2", line=rows)[-1]["grades"]["2"]
    assert html.count("Read as:") == 2


def test_a_long_search_sends_its_best_so_far_and_still_proves_its_answer(monkeypatch):
    monkeypatch.setattr(events, "PATIENCE", 0)
    said = ask(**ARTICLE, tricks="2")
    sketch = next(each for each in said if each["event"] == "so-far")
    assert "2 tricks" in sketch["html"]
    assert "57.51% (9259/16100), confirmed" in said[-1]["html"]


def test_the_form_has_a_control_for_every_field():
    page = shell("server", assets())[1]["index.html"].decode()
    controls = " ".join(re.findall(r'data-(?:field|marks)="([^"]*)"', page)).split()
    assert set(controls) >= set(ASK_FIELDS)


def test_the_service_needs_nothing_that_the_site_lacks():
    """The matchpoint question is one whose answer is a mix of lines."""
    script = f"""
import importlib, json, sys
before = set(sys.modules)
from tutor.app.service import respond
for target in {[*REQUESTS.values()]}:
    importlib.import_module(target.partition(":")[0])
fields = {{"north": "AJ98", "south": "K32", "goal": "mp", "line": "cash the ace"}}
respond(json.dumps({{"request": "ask", "fields": fields}}), print)
print(*{{name.partition(".")[0] for name in set(sys.modules) - before}})
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    *_, answer, modules = ran.stdout.splitlines()
    assert "A mix of" in json.loads(answer)["spoken"]
    in_a_browser = {*sys.stdlib_module_names, "tutor", "tactics", *LIBRARIES} - {"multiprocessing"}
    assert set(modules.split()) <= in_a_browser


def chart_for(**fields):
    (answer,) = report(read_question(fields), settings(of_record=False)).answers
    return Vacancies(answer.solver.layouts).chart([answer.proof.line.results], answer.target)


def test_a_simple_finesse_is_charted_as_wests_share_of_the_vacant_places():
    points = chart_for(north="AQ", south="32", tricks=2).points
    assert [points[0].vacant, points[-1].vacant] == [(13, 7), (7, 13)]
    for (west, east), (chance,) in points:
        assert chance == Fraction(west, west + east)


def test_the_chart_keeps_to_places_whose_layouts_the_line_has_met():
    # With three places West cannot hold all four, so the line says nothing of that layout.
    points = chart_for(north="AKJT9", south="5432", tricks=5, vacant="3,8").points
    assert [point.vacant for point in points] == [(3, 8), (2, 8)]


def test_there_is_no_chart_of_a_certainty():
    assert chart_for(north="AK", south="32", tricks=2) is None

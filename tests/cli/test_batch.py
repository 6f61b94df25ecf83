import gc
import json

import click
import pytest

from tutor import cli
from tutor.cli.batch import run_batch
from tutor.engine.search.game import Node
from tutor.model.errors import InputError
from tutor.reading.questions import HAND_FIELDS, QUESTION_FIELDS, question_fields, read_question


def as_read(fields):
    return json.dumps(question_fields(read_question(fields)))


@pytest.fixture
def run(tmp_path, capsys):
    def run(table, answer=as_read, given=None, as_json=True, jobs=1):
        path = tmp_path / "problems.csv"
        path.write_text(table)
        status = 0
        try:
            run_batch(
                str(path),
                answer,
                columns=QUESTION_FIELDS,
                required=HAND_FIELDS,
                given=given or {},
                as_json=as_json,
                jobs=jobs,
            )
        except click.exceptions.Exit as stop:
            status = stop.exit_code
        out, err = capsys.readouterr()
        return status, [*map(json.loads, out.splitlines())] if as_json else out, err

    return run


def test_a_bad_row_is_named_and_the_run_goes_on(run):
    status, answers, err = run("north,south\nAQ,32\n\nAA,32\nKx,x\n")
    assert answers == [
        {"north": "AQ", "south": "32"},
        {"format": 1, "error": 'row 4: North "AA": the ace is repeated; name each card once'},
        {"north": "K3", "south": "2"},
    ]
    assert (status, err) == (1, "suit-tutor: 1 of 3 rows failed\n")


def test_even_an_unforeseen_error_costs_only_its_row(run):
    status, answers, _ = run("north,south\nA,0\nA,2\n", lambda row: str(4 // int(row["south"])))
    assert "row 2: internal error (ZeroDivisionError" in answers[0]["error"]
    assert (status, answers[1]) == (1, 2)


def test_text_answers_are_headed_by_their_row_and_errors_go_to_stderr(run):
    _, out, err = run("north,south\nAA,2\nAQ,32\n", as_json=False)
    assert out == 'Row 3\n\n{"north": "AQ", "south": "32"}\n\n'
    assert err.startswith("suit-tutor: row 2: North")


def test_answers_from_several_processes_come_in_row_order(run):
    table = "north,south\n" + "".join(f"A,{number}\n" for number in range(50))
    status, answers, err = run(table, json.dumps, jobs=2)
    assert (status, err) == (0, "")
    assert [int(answer["south"]) for answer in answers] == list(range(50))


def test_options_fill_in_empty_cells(run):
    _, answers, _ = run(
        "north,south,tricks\nAQ,32,\nAQ,32,1\n", given={"tricks": "2", "goal": None}
    )
    assert [answer["tricks"] for answer in answers] == [2, 1]


def test_an_unknown_column_is_mentioned(run):
    assert run("north,south,target\nAQ,32,2\n")[2] == 'suit-tutor: ignoring the column "target"\n'


def test_hands_beside_a_file_are_refused(run):
    with pytest.raises(InputError, match="--file takes the place of north and south"):
        run("north,south\nAQ,32\n", given={"north": "AK"})


def test_a_rows_search_is_freed_without_the_garbage_collector(tmp_path, monkeypatch):
    def nodes():
        return sum(type(each) is Node for each in gc.get_objects())

    (path := tmp_path / "two.csv").write_text('north,south,vacant\nAJ98,K32,\nAJ9,432,"7,11"\n')
    gc.collect()
    monkeypatch.setattr("tutor.system.workers.collect_after_a_job", lambda: None)
    before = nodes()
    assert cli.run(["solve", "--file", str(path), "--jobs=1"]) == 0
    assert nodes() == before

"""The two files in `workbooks` were saved by LibreOffice. The rest are written by openpyxl."""

import io
import sys
from datetime import date, datetime, time
from pathlib import Path

import pytest
from openpyxl import Workbook

from tutor.model.errors import InputError
from tutor.reading.captions import WORD_COLUMNS, Captions, read_captions
from tutor.reading.questions import QUESTION_FIELDS
from tutor.reading.table import open_table

SAVED = Path(__file__).with_name("workbooks")
COLUMNS = (*QUESTION_FIELDS, *WORD_COLUMNS, "suit", "percent", "points")
HANDS = ["north", "south"]


def read(source):
    with open_table(source, COLUMNS, HANDS) as table:
        return list(table), table.warnings


@pytest.fixture
def workbook(tmp_path):
    def workbook(hidden=(), **sheets):
        book = Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            sheet.sheet_state = "hidden" if name in hidden else "visible"
            for row in rows:
                sheet.append(row)
        book.save(path := tmp_path / "class.xlsx")
        return path

    return workbook


@pytest.mark.parametrize("name", ["week3.xlsx", "week3.ods"])
def test_libreoffices_files_are_read_as_they_were_typed(name):
    rows, warnings = read(SAVED / name)
    assert ([row.number for row in rows], warnings) == ([3, 4, 5, 6], [])
    assert rows[2].fields() == {
        **{"name": "Nine never?", "north": "AKJ32", "south": "7654", "tricks": "5", "suit": "♣"},
        **{"vacant": "7:10", "note": '"Nine never", they say'},
        "answer_note": "Count the vacant places.",
    }
    assert read_captions(rows[0].fields()) == Captions(
        "The simple finesse",
        "'Eight ever' does not apply",
        "Half the time is better than never.",
        "H",
    )


def test_a_workbook_may_come_on_standard_input(monkeypatch):
    content = io.BytesIO((SAVED / "week3.ods").read_bytes())
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(content))
    assert len(read("-")[0]) == 4


@pytest.mark.parametrize(
    ("column", "cell", "typed"),
    [
        ("east", 1098765432, "1098765432"),
        ("vulnerable", True, "True"),
        ("west_length", date(2025, 1, 3), "1-3"),
        ("west_length", datetime(2025, 3, 1), "1-3"),
        ("east_points", 3.7, "3,7"),
        ("vacant", date(2025, 9, 9), "9,9"),
        ("vacant", time(7, 10), "7:10"),
        ("vacant", 7.12, "7,12"),
        ("entries", 2.1, "2,1"),
        ("percent", 57.5, "57.5"),
        ("title", datetime(2025, 3, 1), "2025-03-01"),
    ],
)
def test_a_converted_cell_is_read_as_it_was_meant(workbook, column, cell, typed):
    (row,), _ = read(workbook(week=[[*HANDS, column], ["AQ", 32, cell]]))
    assert row.fields() == {"north": "AQ", "south": "32", column: typed}


@pytest.mark.parametrize(
    ("column", "cell", "cause"),
    [
        ("vacant", date(2025, 7, 10), "made vacant the date 2025-07-10; format the column as text"),
        ("west_length", date(2013, 2, 1), "made west length the date"),
        ("tricks", date(2025, 1, 2), "made tricks the date"),
        ("vacant", 7.1, 'write "7 10" or "7 1"'),
        ("west_points", 0.1, 'write "0 to 10" or "0 to 1"'),
        ("points", 43.2, 'write "43 20" or "43 2"'),
        ("percent", 0.51, "may stand for 51%"),
    ],
)
def test_a_cell_in_doubt_is_named_and_fails_alone(workbook, column, cell, cause):
    (doubtful, sound), _ = read(workbook(week=[[*HANDS, column], ["AQ", 32, cell], ["KJ", 32]]))
    with pytest.raises(InputError, match=cause):
        doubtful.fields()
    assert sound.fields() == {"north": "KJ", "south": "32"}


def test_the_first_visible_table_is_read_and_any_other_is_named(workbook):
    old, first, second = ([[], [None, *HANDS], [None, top, 2]] for top in ("A", "K", "Q"))
    path = workbook(["old"], cover=[["North London"]], old=old, first=first, second=second)
    (row,), warnings = read(path)
    assert (row.number, row.fields()["north"]) == (3, "K")
    assert warnings == ['ignoring the sheet "second"; only "first" is read']


def test_a_cell_that_shows_an_error_is_not_passed_over_in_silence(workbook):
    _, (warning,) = read(workbook(week=[[*HANDS, "entries"], ["AQ", 32, "#NAME?"]]))
    assert "shows an error" in warning


def test_a_workbook_that_was_cut_short_is_refused_in_a_line(tmp_path):
    (path := tmp_path / "cut.xlsx").write_bytes((SAVED / "week3.xlsx").read_bytes()[:3000])
    with pytest.raises(InputError, match="damaged"):
        read(path)


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    ("saved", "note"),
    [
        ("'Eight ever' they say", "'Eight ever' they say"),
        ("'Nine never'", "'Nine never'"),
        ('"Eight ever" they say', '"Eight ever" they say'),
        ('"Eight ever" or "nine never"', '"Eight ever" or "nine never"'),
        ('"""Eight ever"", ""they"" say"', '"Eight ever", "they" say'),
        ("'-1 is the usual result", "-1 is the usual result"),
    ],
)
def test_a_note_keeps_its_quotation_marks(tmp_path, delimiter, saved, note):
    lines = (["north", "note", "south"], ["AQ", saved, "32"])
    (path := tmp_path / "notes.csv").write_text("\n".join(map(delimiter.join, lines)))
    (row,), _ = read(path)
    assert row.fields() == {"north": "AQ", "note": note, "south": "32"}

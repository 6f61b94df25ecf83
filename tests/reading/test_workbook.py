"""The two files in `workbooks` were saved by LibreOffice. The rest are written here."""

import io
import sys
import tracemalloc
from datetime import date, datetime, time
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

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
        ("west_points", date(2025, 10, 3), "3-10"),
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
        ("west_points", date(2014, 10, 1), "made west points the date"),  # 10-14
        ("points", date(2030, 1, 1), "made points the date"),  # 1-30
        ("entries", "#NAME?", 'entries shows the error "#NAME'),
        ("lead", "#N/A", "lead shows the error"),
        ("west", '=UPPER("k")', "west is the formula .* no stored value"),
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


def test_a_row_of_errors_is_refused_and_so_is_an_error_for_a_heading(workbook):
    (row,), _ = read(workbook(week=[HANDS, ["#REF!", "#REF!"]]))
    assert (row.number, row.fault[:29]) == (2, 'north shows the error "#REF!"')
    with pytest.raises(InputError, match="row 1: a heading shows the error"):
        read(workbook(week=[[*HANDS, "#REF!"], ["AQ", 32, "K"]]))


def edited(path, *changes):
    """The workbook with pieces of its XML replaced."""
    with ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    for old, new in changes:
        assert any(old.encode() in part for part in parts.values())
        parts = {name: part.replace(old.encode(), new.encode()) for name, part in parts.items()}
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return path


@pytest.mark.parametrize(
    ("stored", "is_stale", "west"),
    [
        ('t="str"><f>A9</f><v>K</v>', True, "K"),
        ('t="str"><f>A9</f><v></v>', False, None),
        ("><f>A9</f><v>0</v>", False, "0"),
        ("><f>A9</f><v>0</v>", True, "no stored value"),  # as XlsxWriter leaves it
        ('><f t="array" ref="C2">A9</f>', False, "no stored value"),
        ('t="e"><f>A9</f><v>#DIV/0!</v>', False, "shows the error"),
    ],
)
def test_a_formula_is_read_by_the_value_stored_for_it(workbook, stored, is_stale, west):
    path = workbook(week=[[*HANDS, "west"], ["AQ", 32, 777]])
    flag = 'fullCalcOnLoad="1"'
    (row,), _ = read(edited(path, ('t="n"><v>777</v>', stored), (flag, flag * is_stale)))
    assert west in row.fault if " " in (west or "") else row.fields().get("west") == west


def test_a_sheet_is_read_whole_whatever_size_it_claims(workbook):
    path = edited(workbook(week=[[*HANDS, "west"], ["AQ", 32, "K"]]), ("A1:C2", "A1:B1"))
    assert read(path)[0][0].fields()["west"] == "K"


def test_a_merged_cell_holds_for_each_problem_beside_it(workbook):
    rows = [[*HANDS, "west"], ["AQ", 32, "K"], ["AJ", 32], [None, None, None, "hard"], ["AT", 32]]
    merge = '</sheetData><mergeCells><mergeCell ref="C2:C4"/></mergeCells>'
    found, _ = read(edited(workbook(week=rows), ("</sheetData>", merge)))
    assert [(row.number, row.fields().get("west")) for row in found] == [
        (2, "K"),
        (3, "K"),
        (5, None),
    ]


def ods(tmp_path, *rows):
    """A sheet with these rows, under the headings north, south and west."""
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "style", "table", "text")
    )
    hidden = f'<table:table table:name="old" table:style-name="h">{line(*HANDS)}</table:table>'
    with ZipFile(path := tmp_path / "class.ods", "w", ZIP_DEFLATED) as archive:
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces}><style:style style:name="h">'
            f'<style:table-properties table:display="false"/></style:style>{hidden}'
            f'<table:table table:name="week">{line(*HANDS, "west")}{"".join(rows)}</table:table>'
            "</office:document-content>",
        )
    return path


def cell(text, attributes=""):
    inner = "" if text is None else f"<text:p>{text}</text:p>"
    return f"<table:table-cell {attributes}>{inner}</table:table-cell>"


def line(*cells, times=1):
    inner = "".join(each if each.startswith("<") else cell(each) for each in cells)
    return f'<table:table-row table:number-rows-repeated="{times}">{inner}</table:table-row>'


def test_libreoffices_formulas_errors_and_merged_cells_are_read_like_excels(tmp_path):
    formula = 'table:formula="of:=[.A9]"'
    wests = [
        cell("Err:509", f'{formula} office:value-type="string" office:string-value=""'),
        cell("#REF!", f'{formula} office:value-type="float" office:value="0"'),
        cell(None, formula),
        cell("", formula),
        cell("K", 'table:number-rows-spanned="2"'),
        "<table:covered-table-cell/>",
    ]
    rows, _ = read(ods(tmp_path, *(line("AQ", "32", west) for west in wests)))
    assert [row.fault.partition(' "')[0] or row.fields().get("west") for row in rows] == [
        *("west shows the error", "west shows the error", "west is the formula"),
        *(None, "K", "K"),
    ]


def test_a_far_cell_costs_no_memory(workbook, tmp_path):
    far = '<row r="5000"><c r="XFD5000" t="inlineStr"><is><t> </t></is></c></row></sheetData>'
    gap = cell(None, 'table:number-columns-repeated="16383"')
    excel = edited(workbook(week=[HANDS, ["AQ", 32]]), ("</sheetData>", far))
    for path in excel, ods(tmp_path, line("AQ", "32"), line(gap, times=10**6), line(gap, " ")):
        tracemalloc.start()
        (row,), _ = read(path)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert row.fields() == {"north": "AQ", "south": "32"} and peak < 10_000_000


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        (cell("n" * 30_000), "over 200 MB of text"),
        (cell("n", 'table:number-columns-repeated="16000"'), "over 10,000,000 cells"),
    ],
    ids=["a long note", "a wide row"],
)
def test_a_small_workbook_that_stands_for_a_huge_table_is_refused(tmp_path, last, cause):
    with pytest.raises(InputError, match=cause):
        read(ods(tmp_path, line("AQ", "32", "K", last, times=100_000)))


def test_an_old_excel_workbook_is_refused_by_name(tmp_path):
    (path := tmp_path / "class.xls").write_bytes(b"\xd0\xcf\x11\xe0" + bytes(508))
    with pytest.raises(InputError, match=r"old \.xls workbook.*save the table as"):
        read(path)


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

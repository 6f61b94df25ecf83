import io
import sys
import tracemalloc

import pytest

from tutor.model.errors import InputError
from tutor.reading.table import open_table

COLUMNS = ("north", "south", "tricks", "goal", "vacant", "west_length", "needs", "east")
REQUIRED = ("north", "south")
PLAIN = 'north,south,vacant\nAQ,—,"7,10"\nKJ2,543,\n'
PROBLEMS = [{"north": "AQ", "south": "—", "vacant": "7,10"}, {"north": "KJ2", "south": "543"}]


@pytest.fixture
def save(tmp_path):
    def save(content):
        path = tmp_path / "problems.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


def rows(source):
    with open_table(source, COLUMNS, REQUIRED) as table:
        return list(table)


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        *(
            PLAIN.encode(name)
            for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
        ),
        "north;south;vacant\nAQ;—;7,10\nKJ2;543;\n",
        "north\tsouth\tvacant\nAQ\t—\t7,10\nKJ2\t543",
        "sep=:\nnorth:south:vacant\nAQ:—:7,10\nKJ2:543:\n",
        'Finesses, north and south\n\n,,\nnorth,south,vacant\nAQ,—,"7,10"\n,,\n\nKJ2,543,\n',
        ' North , SOUTH ,Vacant,,\n AQ , — , "7,10",,\nKJ2,543,,,\n',
        ';north;south;vacant\n;AQ;\'—;="7,10"\n;north;south;vacant\n;KJ2;543;\n',
        'notes,north,south,vacant\n"two\nlines; é",AQ,—,"7,10"\nPart 2,,,\n,KJ2,543,\n',
    ],
)
def test_a_table_is_read_however_it_was_saved(save, content):
    assert [row.fields() for row in rows(save(content))] == PROBLEMS


def test_a_dash_reads_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(PLAIN.encode("utf-16"))))
    assert [row.fields() for row in rows("-")] == PROBLEMS


def test_rows_have_the_numbers_a_spreadsheet_shows(save):
    content = 'sep=,\nTitle\nnorth,south,notes\nAQ,32,"a\nb"\n\nKJ,32\n'
    assert [row.number for row in rows(save(content))] == [3, 5]


@pytest.mark.parametrize("heading", ["West Length", "west-length", "--west-length", "westLength"])
def test_a_heading_may_be_written_like_the_option(save, heading):
    assert rows(save(f"north,south,{heading}\nA,2,1-3"))[0].fields()["west_length"] == "1-3"


def test_a_teachers_own_columns_are_harmless_and_unusual_ones_are_named(save):
    path = save("north,south,notes,want_tricks,source_url,easy,Target\nAQ,32,a,b,c,d,e\n")
    with open_table(path, COLUMNS, REQUIRED) as table:
        assert [row.fields() for row in table] == [{"north": "AQ", "south": "32"}]
        assert table.ignored == ("easy", "Target")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("north,south,trick\nAQ,32,2", '"trick" looks like "tricks"'),
        ("north,south,gaol\nAQ,32,mp", '"gaol" looks like "goal"'),
        ("nort,south\nAQ,32", '"nort" looks like "north"'),
        ("north,tricks\nAQ,2", 'no column is headed "south"'),
        ("north,south,North\nAQ,32,K", 'two columns are headed "north"'),
        ("AQ,32\nKJ,32", "no row of headings"),
        ("", "no row of headings"),
        ("north,south\n\n", "no rows"),
        ('north,south,notes\nAQ,32,ok\nKJ,32,"open\nA,2,\n', "row 3: a cell has a stray quot"),
        (b"PK\x03\x04\x14\x00", "no workbook.*save the table as"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not text"),
    ],
)
def test_a_bad_file_is_refused_before_any_row(save, content, cause):
    with pytest.raises(InputError, match=cause), open_table(save(content), COLUMNS, REQUIRED):
        pass


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in (tmp_path / "absent.csv", tmp_path):
        with pytest.raises(InputError, match=f"cannot read .*{path.name}"):
            rows(path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("north,south,vacant\nAQ,32,7,10\nKJ,32,\n", "more cells than the 3 headings"),
        ("north;south;vacant\nAQ;32;7,1\nKJ;32;\n", 'write "7 10" or "7 1"'),
        ("north\tsouth\tvacant\nAQ\t32\t12,1\nKJ\t32\n", "out of 12,10"),
        ("north|south|west_length\nAQ|32|0,1\nKJ|32\n", 'write "0 to 10" or "0 to 1"'),
        ("north,south,vacant\nAQ,32,10/07\nKJ,32,\n", "made vacant the date 10/07"),
        ("north;south;east\nAQ;32;#BEZUG!\nKJ;32;\n", 'east shows the error "#BEZUG!"'),
    ],
)
def test_a_damaged_row_fails_alone(save, content, cause):
    damaged, sound = rows(save(content))
    with pytest.raises(InputError, match=cause):
        damaged.fields()
    assert sound.fields() == {"north": "KJ", "south": "32"}


@pytest.mark.parametrize("row", ["AQ\t32\t'12,1", "AQ\t32\t12 1", 'AQ,32,"12,1"'])
def test_a_pair_that_cannot_have_been_a_number_is_read(save, row):
    headings = "north,south,vacant".replace(",", row[2])
    assert rows(save(f"{headings}\n{row}"))[0].fields()["vacant"] in ("12,1", "12 1")


def test_two_hundred_thousand_rows_are_the_limit(save):
    most = "north,south\n" + "AQ,32\n" * 200_000
    with open_table(save(most), COLUMNS, REQUIRED) as table:
        assert len(table) == 200_000
    with pytest.raises(InputError, match="over 200,000 rows"):
        rows(save(most + "AQ,32\n"))


def test_rows_are_not_kept_in_memory(save):
    path = save("north,south,notes\n" + f"AQ,32,{'n' * 1000}\n" * 3000)
    with open_table(path, COLUMNS, REQUIRED) as table:
        tracemalloc.start()
        count = sum(1 for _ in table)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 3000 and peak < path.stat().st_size / 5

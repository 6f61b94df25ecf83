"""A command replaces only what the same command made from the same source."""

import ast
import hashlib
import io
import os
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from tutor.cli import run
from tutor.model.errors import InputError
from tutor.pages.course import lessons
from tutor.system import writing
from tutor.system.writing import Origin

ROOT = Path(__file__).parents[2]
TABLE = "north,south,tricks\nAQ,32,2\n"
OTHER = TABLE.replace("AQ", "AJ")
LIBRARY = 'format = 1\n[[problem]]\nid = "a"\nnorth = "AQ"\nsouth = "32"\ntricks = 2\n'
LIBRARY += 'chance = "1/2"\n'
PLAYED = (
    "https://example.invalid/handviewer.html?n=AT876.AK2.AK2.32&e=J.8765.8765.7654"
    "&s=K543.Q43.Q43.AKQ&w=Q92.JT9.JT9.JT98&v=b&b=%d&a=-6NS&p=CJC2C4CASKS2S6SJS3S9SAC5\n"
)
GIVEN = {
    "a/week3.csv": TABLE,
    "b/week3.csv": OTHER,
    "a/club.toml": LIBRARY,
    "b/club.toml": LIBRARY,
    "mon.lin": PLAYED % 1,
    "tue.lin": PLAYED % 2,
}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name, text in GIVEN.items():
        (tmp_path / "home" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "home" / name).write_text(text)
    monkeypatch.chdir(tmp_path / "home")
    return tmp_path / "home"


@pytest.fixture
def tutor(monkeypatch, capsys):
    def status(typed, given=""):
        capsys.readouterr()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given.encode())))
        return run([*typed.split(), "--jobs", "1"])

    return status


def files(folder="."):
    found = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def format_1(name, text):
    page = f"<!doctype html>\n{text}\n".encode()
    seal = f"<!-- suit-tutor sha256 {hashlib.sha256(page).hexdigest()} -->\n"
    Path(name).write_bytes(page + seal.encode())


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("", "review --html mon.lin tue.lin"),
        ("", "review mon.lin --html mon.lin"),
        ("", "review mon.lin --html a"),
        ("", "review mon.lin --html mon.lin/page.html"),
        ("", f"review mon.lin --html {'x' * 300}.html"),
        ("", "check a/club.toml --update --html a/club.toml"),
        ("", "library a/week3.csv --out mon.lin"),
        ("", "find --out a/club.toml"),
        ("lessons --file a/club.toml --out .", "check a/club.toml --html handout-club.html"),
        ("check a/club.toml --html page.html", "check b/club.toml --html page.html"),
        ("check a/club.toml --html page.html", "review mon.lin --html page.html"),
        ("review mon.lin --html page.html", "review tue.lin --html page.html"),
        ("review mon.lin tue.lin --html page.html", "review tue.lin --html page.html"),
        ("check a/club.toml --html index.html", "lessons --out ."),
    ],
)
def test_a_file_that_the_user_named_is_refused_before_the_work(first, second, tutor, capsys):
    assert not first or tutor(first) == 0
    before = files()
    assert tutor(second) == 2
    said = capsys.readouterr()
    assert (said.out, said.err.count("\n"), files()) == ("", 1, before)


def test_a_review_replaces_its_own_after_an_edit_and_in_any_order(tutor):
    assert tutor("review mon.lin tue.lin --html page.html") == 0
    before = files()
    Path("mon.lin").write_text(PLAYED % 9)
    assert tutor("review tue.lin a/../mon.lin --html page.html") == 0
    assert files()["page.html"] != before["page.html"]


def test_namesakes_in_two_folders_each_keep_their_own_handout(tutor, monkeypatch, home):
    assert tutor("lessons --file a/week3.csv") == tutor("lessons --file b/week3.csv") == 0
    before = files("lessons")
    monkeypatch.chdir(shutil.copytree(home, home.parent / "moved") / "b")
    Path("week3.csv").write_text(TABLE.replace("AQ", "KJ"))
    Path("../lessons/handout-week3.html").unlink()
    assert tutor("lessons --file week3.csv --out ../lessons") == 0
    assert set(before) == {"handout-week3.html", "handout-week3-csv.html"}
    ((name, page),) = files("../lessons").items()
    assert name == "handout-week3-csv.html" and page != before[name]


def test_standard_input_is_known_by_what_it_holds(tutor):
    for table in (TABLE, OTHER, TABLE):
        assert tutor("lessons --file -", table) == 0
    assert tutor("lessons --file - --only answers", OTHER) == 0
    assert set(files("lessons")) == {"handout.html", "handout-2.html", "handout-2-answers.html"}
    assert [tutor("review - --html page.html", PLAYED % n) for n in (1, 1, 2)] == [0, 0, 2]


def test_the_same_deals_are_the_same_source_in_every_process():
    for seed in "123":
        command = [sys.executable, "-m", "tutor", "review", "-", "--html", "page.html"]
        seeded = os.environ | {"PYTHONHASHSEED": seed}
        subprocess.run(command, input=PLAYED % 1, text=True, env=seeded, check=True)


def test_no_page_names_a_folder(tutor, home):
    Path("a/bad.toml").write_text(LIBRARY + '[[problem]]\nnorth = "AQ"\n')
    tutor(f"check {home}/a --html out/report.html")
    tutor(f"review {home}/mon.lin --html out/review.html")
    tutor(f"lessons --file {home}/a --out out")
    pages = files("out")
    assert len(pages) == 3 and b"bad.toml, line" in pages["report.html"]
    assert not [name for name, page in pages.items() if home.parent.name.encode() in page]


def test_a_page_of_format_1_is_replaced_only_if_it_shows_its_origin(tutor):
    format_1("handout-week3.html", "<span>Suit Tutor</span><span>Class handout</span>")
    format_1("report.html", "From club.toml, each solved afresh")
    before = files()
    format_1("AQ-32.html", "<span>Suit Tutor</span><span>Suit combination</span>")
    format_1("index.html", "<title>Playing a suit · Suit Tutor</title>")
    format_1("own.html", "From the tutor&#39;s own library, each solved afresh")
    assert tutor("lessons --file a/week3.csv --out .") == tutor("lessons AQ 32 --out .") == 0
    assert tutor("check a/club.toml --html report.html") == 2
    assert tutor("check --id AQT-32-3 --html own.html") == 0
    writing.write_pages({Path("index.html"): "<!doctype html>"}, lessons.ORIGIN)
    assert before.items() <= files().items()
    assert {*files()} - {*before} == {
        "AQ-32.html",
        "index.html",
        "own.html",
        "handout-week3-csv.html",
    }


def test_a_site_with_a_listing_of_no_format_is_replaced():
    Path("site").mkdir()
    Path("site/old.js").write_bytes(b"old")
    Path("site", writing.LISTING).write_text(f"{hashlib.sha256(b'old').hexdigest()}  old.js\n")
    writing.write_site(Path("site"), {"new.js": b"new"})
    assert set(files("site")) == {"new.js", writing.LISTING}


WRITES = {
    "site": lambda out, text: writing.write_site(
        out, {f"{text}/a.js": b"a", "index.html": text.encode()}
    ),
    "pages": lambda out, text: writing.write_pages(
        {out / name: f"<!doctype html>{text}" for name in ("a.html", "b.html")}, Origin("lessons")
    ),
}


@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks")
@pytest.mark.parametrize("is_first", [True, False])
@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
def test_a_run_that_is_killed_at_any_step_blocks_nothing_and_leaves_no_scraps(write, is_first):
    write(Path("clean"), "new")
    for fatal in count():
        out, steps = Path(f"out-{fatal}"), count()
        if not is_first:
            write(out, "old")
        if not (child := os.fork()):
            try:
                sys.addaudithook(lambda *_, s=steps, n=fatal: next(s) == n and os._exit(9))
                write(out, "new")
            finally:
                os._exit(0)
        was_killed = os.waitpid(child, 0)[1]
        write(out, "new")
        assert files(out) == files("clean")
        if not was_killed:
            break
    assert fatal > 10


def test_an_interrupted_write_leaves_the_old_pages_and_no_scraps(monkeypatch):
    def interrupt(descriptor):
        raise KeyboardInterrupt

    WRITES["pages"](Path(), "old")
    before = files()
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        WRITES["pages"](Path(), "new")
    assert files() == before


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("a.html", lambda file: WRITES["pages"](file.parent, "new")),
        ("new.toml", lambda file: writing.write_new(file, b"new")),
        ("a/club.toml", lambda file: writing.amend([file], lambda _: b"new")),
    ],
)
def test_a_file_that_is_saved_during_the_write_is_kept(name, write, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: Path(name).write_text("mine"))
    with pytest.raises(InputError):
        write(Path(name))
    assert Path(name).read_text() == "mine"


def test_a_log_drops_its_own_cut_line_and_nobody_elses():
    log = Path("log")
    log.write_bytes(b"log: one\nlo")
    with writing.appending(log, b"log: ") as file:
        file.write(b"log: two\n")
    assert log.read_bytes() == b"log: one\nlog: two\n"
    log.write_bytes(b"my only line")
    with pytest.raises(InputError, match="name another file"), writing.appending(log, b"log: "):
        pass
    assert log.read_bytes() == b"my only line"


CHANGERS = {
    *("write_text", "write_bytes", "touch", "mkdir", "makedirs", "unlink", "rmdir", "rmtree"),
    *("rename", "truncate", "copyfile", "copy2", "copytree", "extract", "extractall", "dump"),
    *("symlink_to", "hardlink_to", "mkstemp", "mkdtemp", "NamedTemporaryFile", "FileHandler"),
    *("os.replace", "os.remove", "os.link", "os.symlink", "shutil.copy", "shutil.move", "File"),
}


def writes_in(source):
    """Scratch files that the system removes, and the null device, are nobody's."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom):
            named = [(f"{node.module}.{each.name}", each.name) for each in node.names]
            if any(map(CHANGERS.intersection, named)) or "writing._" in str(named):
                yield ast.unparse(node)
        if not isinstance(node, ast.Call) or "os.devnull" in (call := ast.unparse(node)):
            continue
        name = ast.unparse(node.func)
        last = name.rpartition(".")[2]
        given = [*node.args, *(each.value for each in node.keywords)]
        texts = [each.value for each in given if isinstance(each, ast.Constant)]
        modes = [{*text} for text in texts if isinstance(text, str) and {*text} <= {*"rwaxbt+:gz"}]
        opens = last in ("open", "fdopen", "ZipFile", "FileIO")
        if (
            CHANGERS & {name, last}
            or name == "os.open"
            or (opens and any(mode & {*"wax+"} for mode in modes))
            or (last == "replace" and len(node.args) == len(given) == 1 and name != "replace")
        ):
            yield call


@pytest.mark.parametrize(
    "fault",
    [
        "path.write_text(page)",
        "open(name, 'w')",
        "path.open(mode='a+b')",
        "draft.replace(path)",
        "shutil.copy(one, other)",
        "from os import remove",
        "from tutor.system.writing import _write_whole",
    ],
)
def test_the_search_for_writes_finds_one(fault):
    assert [*writes_in(fault)]


def test_only_the_guard_writes_a_file():
    modules = [*ROOT.glob("tutor/**/*.py"), *ROOT.glob("tactics/**/*.py")]
    found = {each.relative_to(ROOT): [*writes_in(each.read_text("utf-8"))] for each in modules}
    assert found.pop(Path("tutor/system/writing.py"))
    assert {module: writes for module, writes in found.items() if writes} == {}

"""Flags and commands belong to the terminal. Elsewhere a condition has another name, or none."""

import ast
import html
import json
import pickle
import re
from pathlib import Path

import pytest

import tutor
from tutor.app.deals import EXAMPLE
from tutor.app.hosting.shell import assets, shell
from tutor.app.labels import CHOICES, LABELS
from tutor.app.service import respond
from tutor.cli import COMMANDS, run
from tutor.cli.terminal import as_flag
from tutor.model.text.mentions import named
from tutor.model.text.messages import describe

FLAG = re.compile(rf"(?<![\w(-])--[a-z][\w-]*|suit-tutor (?:{'|'.join(COMMANDS)})\b")
BY_NAME = re.compile(r"\bIn solve\b|\bdeal (?:explains|shows)\b")  # a command, with no program
# A question, what the terminal says, and what the app says.
ANSWERS = [
    ("north=AQ2 south=543 tricks=2", "--entries 0,1", "set to 0 to dummy and 1 to hand"),
    ("north=AKT32 south=654 east=J tricks=4", "with --played", "with “Tricks played”"),
    ("north=AJ32 south=K954 played=N:A-6-4-T tricks=4", "with --distrust", "with “An honour that"),
]
POINTERS = [
    ("north=74 south=A83 played=W:K", "try suit-tutor combine S:74/A83", "try “Add a suit”.")
]
ERRORS = [
    ("north=AQ south=32 distrust=yes", "add --played", "add “Tricks played”"),
    ("north=AQ south=32 played=S:2 lead=N", "drop --lead", "drop “Where is the lead?”"),
    ("north=ARD south=32", "--letters fr", "typed in” set to French"),
    ("north=AKQ south=32 letters=fr", "with --letters fr", "typed in” set to French"),
    ("north=AQ south=32 west=void", "--west-length 0", "in this suit” set to 0"),
    ("north=AQ south=32 needs=2", "--goal imps", "“Play for” set to IMPs"),
    ("north=AQ south=32 goal=tricks", "add --tricks", "add “Play for”"),
    ("north=AQ south=32 goal=imps", "--contract 3NT and --needs 2", "“Contract” set to 3NT"),
    ("north=AQ2 south=3 line=ruff", "with --ruffs", "with “Ruffs”"),
]


def fields_of(question):
    return {
        name: re.sub(r"(?<=\w)-", " ", value)
        for name, value in re.findall(r"(\w+)=(\S+)", question)
    }


def shown(page):
    """What a reader sees of some HTML."""
    text = re.sub(r"(?s)<(style|script)\b.*?</\1>|<!--.*?-->|<[^>]*>", " ", page)
    return " ".join(html.unescape(text).split())


def in_the_app(request, **fields):
    events = []
    respond(json.dumps({"request": request, "fields": fields}), events.append)
    last = json.loads(events[-1])
    return last.get("message") or shown(last["html"])


@pytest.mark.parametrize(("question", "terminal", "app"), ANSWERS + POINTERS + ERRORS)
def test_each_front_end_has_its_own_name_for_a_condition(capsys, question, terminal, app):
    fields = fields_of(question)
    said = in_the_app("ask", **fields)
    assert app in said
    assert not FLAG.findall(said)
    hands = fields.pop("north"), fields.pop("south")
    run(["solve", *hands, *(f"--{k}" + f"={v}" * (v != "yes") for k, v in fields.items())])
    assert terminal in " ".join("".join(capsys.readouterr()).split())


def test_python_is_told_the_keyword_and_another_process_can_still_word_the_flag():
    with pytest.raises(tutor.InputError, match='use goal="imps", or leave') as caught:
        tutor.solve("AQ", "32", needs=2)
    assert "use --goal imps" in named(describe(pickle.loads(pickle.dumps(caught.value))), as_flag)


def test_every_label_is_on_the_form():
    form = shown(shell("server", assets())[1]["index.html"].decode())
    assert [each for each in (*LABELS.values(), *CHOICES.values()) if each not in form] == []
    assert not FLAG.findall(form)


def test_a_handout_and_its_key_name_no_flag(tmp_path):
    table, columns = tmp_path / "week.csv", ["north", "south", "tricks", "east", "played"]
    rows = [[fields_of(each).get(name, "") for name in columns] for each, _, _ in ANSWERS]
    table.write_text("\n".join(map(",".join, [columns, *rows])))
    for sheet in ((), ("--only", "questions"), ("--only", "answers")):
        out = ["--out", str(tmp_path / "".join(sheet[1:])), "--jobs", "1"]
        assert run(["lessons", "--file", str(table), *sheet, *out]) == 0
    pages = " ".join(shown(page.read_text("utf-8")) for page in tmp_path.rglob("*.html"))
    assert "You can manage with" in pages and "may be a false card" in pages
    assert not FLAG.findall(pages)


@pytest.mark.parametrize("request_", ["boards", "review", "table"])
def test_the_apps_deals_name_no_flag(request_):
    unplayed = EXAMPLE.partition("pc|")[0]
    asked = ({}, {"player": "nobody"}, {"board": "9"}, {"text": unplayed})
    said = " ".join(in_the_app(request_, **fields) for fields in asked)
    assert "“Whose hands?”" in said
    assert not FLAG.findall(said) + BY_NAME.findall(said)


def texts_in(file):
    """All that a source file might show: its strings, or a script or template without comments."""
    source = file.read_text("utf-8")
    if file.suffix != ".py":
        return [re.sub(r"(?s)/\*.*?\*/|\{#.*?#}|(?<!:)//[^\n]*", "", source)]
    nodes = [*ast.walk(ast.parse(source))]
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    shown = (node for node in nodes if isinstance(node, ast.Constant) and node not in docstrings)
    return [node.value for node in shown if isinstance(node.value, str)]


def test_no_text_outside_the_terminal_has_a_flag_in_it():
    root = Path(tutor.__file__).parents[1]
    sources = [*root.glob("tutor/**/*.py")]
    sources += [file for end in ("js", "j2", "toml") for file in root.glob(f"reports/**/*.{end}")]
    sources += root.glob("problems/**/*.toml")
    terminal = ("tutor/cli/", "tutor/tools/", "tutor/app/hosting/")
    found = {
        (name, flag)
        for file in sources
        if not (name := file.relative_to(root).as_posix()).startswith(terminal)
        for flag in FLAG.findall(" ".join(texts_in(file)))
    }
    assert found == {
        ("tutor/library/stored/reader.py", "suit-tutor library"),  # only a command opens a library
        ("tutor/system/writing.py", "--out"),  # or writes a file
        ("tutor/pages/handouts.py", "--file"),  # in a page's origin, which is stored as a digest
    }

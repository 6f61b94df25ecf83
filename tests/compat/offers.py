"""Questions put to whichever suit-tutor is installed, through its public surface alone.

The recording runs this file in the release's Python, and the tests import it.
"""

import inspect
import io
import json
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import partial
from pathlib import Path

import networkx as nx
import sympy

import tutor
from tests.compat.promises import figures, types
from tutor.cli import run

HERE = Path(__file__).parent
GIVEN, RECORDED, STORED = HERE / "given", HERE / "recorded", HERE / "stored"
RELEASES = ("0e9c66b", "937fa93")  # each has a folder in STORED, and the last is in RECORDED
PYODIDE = "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm pyodide-lock.json python_stdlib.zip"

COMMANDS = {
    "solve": [
        "AQ xx --json",
        "AT32 954 --tricks 2 --json --jobs 1",
        "AKQ2 - --goal average --json",
        "'A 10 3 2 opposite 9 5 4' --tricks 4 --json",
        "ARV32 654 --letters fr --tricks 4 --json",
        "AQT98 5432 --goal matchpoints --json",
        "AKQT2 43 --goal imps --contract 3NT --needs 4 --vulnerable --json",
        "AKJT9 5432 --tricks 5 --vacant 11,7 --json",
        "AJ9 K32 --tricks 3 --east Q --json",
        "AQT 432 --west K --west-length 2-4 --json",
        "AKJ2 543 --tricks 3 --east-length 0-2 --json",
        "AQJ 432 --tricks 3 --entries -,0 --lead S --json",
        "AK432 65 --entries 0,- --lead S --goal average --json",
        "AJ32 K954 --tricks 4 --defence honest --json",
        "A32 QJ4 --defence beginner --json",
        "AQT98 5432 --goal matchpoints --defence honest --json",
        "AQ 32 --line 'cash the ace' --json",
        "AT32 954 --tricks 2 --line 'low to the nine; if it loses, finesse the ten' --full --json",
        "AJ9 xxx --tricks 2 --time-limit 600 --json",
        "KJ9753 - --tricks 3 --time-limit 0.000001 --json",
        "AT876 K543 --played 'S:K 2 6 J; S:3 9' --tricks 5 --json",
        "AT876 K543 --played 'south: K,x,x,J / south: x 9' --goal average --json",
        "Q2 A43 --played W:5 --json",
        "543 AJ2 --played W:K --tricks 2 --json",
        "AKJ32 654 --played 'N:A Q 4 7' --distrust --tricks 4 --json",
        "AKJ32 654 --played 'E~7; N:A - 4 8' --tricks 3 --json",
        "AKJ32 54 --ruffs 0,1 --tricks 5 --json",
        "AKJ2 543 --lose 0 --tricks 3 --json",
        "AK932 654 --danger E --tricks 4 --json",
        "AQT2 543 --west-points 0-2 --east-points 1+ --tricks 2 --json",
        "AQ 32 --tricks 2 --line 'cash the ace' --line 'finesse the queen' --json",
        "AQ 32 --played 'S:A 4 2 5' --json",
        "--file rows.csv --json --jobs 1",
        "--file rows.csv --jobs 1",
        "AQ 32 --full",
        "AQ A2 --json",
        "AQ 32 --tricks many",
        "AQ 32 --no-such-flag",
        "--file absent.csv --json",
    ],
    "deal": [
        "boards.pbn --list --json",
        "boards.pbn --json --jobs 1",
        "boards.pbn --board 1 --declarer N --time-limit 600 --json --jobs 1",
        "boards.pbn --board 2 --full --jobs 1",
        "'md|3SAK2HQ54DT98C7632,SQJ3HAK2D7654CT98,ST98HJT9DAKQCAKQJ,|sv|n|' --list --json",
        "boards.pbn night.lin --board 1 --suit S --json --jobs 1",
        "boards.pbn --board 9",
    ],
    "review": [
        "night.lin --json --jobs 1",
        "night.lin --player ann --html night.html --jobs 1",
        "night.lin boards.pbn --board 1 --json --jobs 1",
        "night.lin --player Nobody",
    ],
    "find": [
        "--library library --count 3 --json --jobs 1",
        "AQ/xx --library library --json",
        "--library library --theme femkort --theme entries --json",
        "--library library --reason 'finesse over drop' --level 2 --out week4.toml",
        "--theme 'safety play' --level 3 --count 2",
        "--library library --theme femkort --level 5 --out none.toml",
        "--library library --theme skat",
    ],
    "site": ["--out club --pyodide pyodide", "--out library --pyodide pyodide"],
    "app": ["--port 65536 --no-browser"],
    "check": [
        "library/femkort.toml --json --jobs 1",
        "library --id AQ-* --theme bridge --time-limit 600 --html report.html --json --jobs 1",
        "--id AKQT-2-4 --json --jobs 1",
        "wrong.toml --json --jobs 1",
        "wrong.toml --level 5 --jobs 1",
        "wrong.toml --dry-run --json --jobs 1",
        "wrong.toml --update --json --jobs 1",
        "absent.toml --json",
    ],
    "library": [
        "femkort.csv --game femkort --time-limit 600 --jobs 1",
        "schnapsen.csv --game schnapsen --out endings.toml --jobs 1",
        "rows.csv --jobs 1",
        "bridge.csv --out wrong.toml",
    ],
    "lessons": [
        "AQ 32 --tricks 2 --title Finesse --full --time-limit 600 --jobs 1",
        "AD 32 --letters de --goal average --vacant 7,10 --entries -,1 --lead S --jobs 1",
        "AQ 32 --tricks 2 --west K --east J --west-length 1-6 --east-length 1-7 --jobs 1",
        "AQ 32 --goal imps --contract 3NT --needs 2 --vulnerable --defence honest --jobs 1",
        "AQ2 43 --tricks 2 --played W:5 --distrust --suit H --jobs 1",
        "AQ2 43 --tricks 2 --ruffs 0,1 --lose 1 --danger E --jobs 1",
        "AQ 32 --tricks 2 --west-points 0-3 --east-points 1+ --jobs 1",
        "--file library/femkort.toml --only questions --jobs 1",
        "--file library/femkort.toml --only answers --jobs 1",
        "--file rows.csv --out class --jobs 1",
        "--file boards.pbn --jobs 1",
        "AQ A2",
    ],
    "femkort": [
        "'KS QH' 'QS AH' --json",
        "'KS 8H KD' 'AS 9H 2D' --lead E --json",
        "'2S KH QH' '2D AH JH' --led 2S --json",
        "--file femkort.csv --json --jobs 1",
        "'KS QH' 'QS AH'",
        "'KS QH' KS --json",
    ],
    "schnapsen": [
        "'TS TC QD' 'AS AC KC' --trump D --points 52,19 --json",
        "'KH QH TC' 'AH AC JS' --trump H --points 30,41 --closed-by leader --points-at-close 35"
        " --json",
        "'AS TS KH QD JC' 'KS AH TD QC AC' --trump S --points 0,30 --pending 20,0"
        " --closed-by follower --points-at-close 0 --json",
        "QD 'TS KS JS JC AD' --trump H --points 13,35 --led QD --face-up AH"
        " --unseen 'AS JH KC TD JD' --json",
        "'KC QC JD' 'AH JH TD' --trump S --points 41,47 --led QC --json",
        "--file schnapsen.csv --json --jobs 1",
        "'TS TC QD' 'AS AC KC' --trump D --points 52,19",
        "'9S' 'AS' --trump D --points 52,19 --json",
    ],
}

CALLS = [
    "solve('AQ', 'xx')",
    "solve('AQ/32', tricks=2, line='cash the ace', time_limit=600)",
    "solve('AQJ', '432', tricks=3, entries=(None, 0), lead='S', vacant=(9, 11))",
    "solve('ADX', '432', letters='de', west='K', east='B', west_length=(1, 5), east_length=(0, 6))",
    "solve('A32', 'QJ4', goal='average', defence='beginner')",
    "solve('AQT98', '5432', goal='matchpoints')",
    "solve('AKQT2', '43', goal='imps', contract='3NT', needs=4, vulnerable=True)",
    "solve('AT876', 'K543', tricks=5, played='S:K 2 6 J; S:3 9', distrust=True)",
    "solve('AQ2', '43', tricks=2, ruffs=(0, 1), lose=1, danger='E')",
    "solve('AQT2', '543', tricks=2, west_points=(0, 2), east_points='1+')",
    "solve('AJ9', '432').for_tricks(2)",
    "solve('AQ', '32', goal='matchpoints')",
    "solve('AQ', '32').for_tricks(2)",
    "solve('AQ', '32').for_tricks(3)",
    "solve('AQ', 'A2')",
    "femkort('KS QH', 'QS AH', lead='E')",
    "femkort([('stars', 17), ('moons', 2)], [('stars', 3), ('moons', 9)], led=('moons', 2))",
    "femkort('KS', 'KS')",
    "schnapsen('TS TC QD', ['AS', 'AC', 'KC'], trump='D', points=(52, 19))",
    "schnapsen('QD', 'TS KS JS JC AD', trump='H', points='13,35', led='QD', face_up='AH',"
    " unseen='AS JH KC TD JD')",
    "schnapsen('KC QC JD', 'AH JH TD', trump='S', points=(41, 47), led='QC')",
    "schnapsen('TS', 'TS', trump='D', points=(52, 19))",
]


@contextmanager
def in_a_copy():
    """Work among the given files, with the release's `library` and a stand-in `pyodide`."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        shutil.copytree(GIVEN, folder, dirs_exist_ok=True)
        shutil.copytree(STORED / RELEASES[-1] / "library", "library")
        Path("pyodide").mkdir()
        for name in PYODIDE.split():
            Path("pyodide", name).write_text('version = "314.0.8"')
        yield Path(folder)


def command(*words):
    """The exit status and standard output."""
    with redirect_stdout(io.StringIO()) as output, redirect_stderr(io.StringIO()):
        return run([*map(str, words)]), output.getvalue()


def module(*words):
    """The same for `python -m`."""
    ran = subprocess.run([sys.executable, "-m", *map(str, words)], capture_output=True, text=True)
    return ran.returncode, ran.stdout


@contextmanager
def app(python=sys.executable, **options):
    """The address that `suit-tutor app` prints, for as long as it runs."""
    words = [python, "-m", "tutor", "app", "--port", "0", "--no-browser"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, **options) as running:
        try:
            yield re.search(r"http://\S+", running.stdout.readline())[0]
        finally:
            running.terminate()


def flags(help_text):
    """Whether each flag takes a value."""
    found = re.findall(r"^  (-[-\w]+(?:(?:, | / )-[-\w]+)*)( \S)?", help_text, re.MULTILINE)
    return {flag: bool(value) for names, value in found for flag in re.split(", | / ", names)}


def outcome(words):
    with in_a_copy() as folder:
        before = set(folder.rglob("*"))
        status, output = command(*words)
        made = {path.relative_to(folder).as_posix() for path in set(folder.rglob("*")) - before}
    if words[:1] == ["site"]:  # its other files are named for their contents
        made &= {"club/index.html"}
    printed = [*map(json.loads, output.splitlines())] if "--json" in words else bool(output)
    return {"status": status, "printed": printed, "made": dict.fromkeys(sorted(made), True)}


def command_offers(name):
    outcomes = {typed: outcome([name, *shlex.split(typed)]) for typed in COMMANDS[name]}
    records = [each["printed"] for typed, each in outcomes.items() if "--json" in typed]
    return {
        "flags": flags(command(name, "--help")[1]),
        "answers": figures(outcomes),
        "types": types([record for printed in records for record in printed]),
    }


def program_offers():
    return {
        "flags": flags(command("--help")[1]),
        "answers": {typed: outcome(typed.split()) for typed in ("", "-h", "--version", "bid")},
        "python -m tutor": module("tutor", "solve", "AQ", "A2")[0],
        "survey flags": flags(module("tutor.tools.survey", "--help")[1]),
    }


def plain(value):
    """A result of the Python API as JSON, with every public attribute."""
    if isinstance(value, sympy.Rational):
        return f"Rational {value}"
    if isinstance(value, nx.MultiDiGraph):
        assert nx.is_frozen(value) and nx.is_directed_acyclic_graph(value)
        assert [node for node, after in value.out_degree if not after] == ["end"]
        edges = [attributes for _, _, attributes in value.edges(data=True)]
        return plain({**value.graph, "nodes": dict(value.nodes), "edges": tuple(edges)})
    if isinstance(value, Mapping):
        return {str(key): plain(each) for key, each in value.items()}
    if isinstance(value, tuple):
        return [plain(each) for each in value]
    if value is None or isinstance(value, str | int):
        return value
    if type(value).__name__ not in tutor.__all__:
        return {"class": type(value).__name__}
    attributes = {"class": type(value).__name__}
    for name in dir(value):
        with suppress(tutor.InputError):  # a goal that was not asked for
            if not name.startswith("_") and not callable(attribute := getattr(value, name)):
                attributes[name] = plain(attribute)
    return attributes


def called(call):
    try:
        return plain(eval(call, {name: getattr(tutor, name) for name in tutor.__all__}))
    except tutor.TutorError as error:
        return {"is bad input": isinstance(error, tutor.InputError)}


def described(thing):
    if inspect.isfunction(thing):
        return {
            each.name: {
                "place": None if each.kind is each.KEYWORD_ONLY else place,
                "default": "required" if each.default is each.empty else repr(each.default),
            }
            for place, each in enumerate(inspect.signature(thing).parameters.values())
        }
    return {base.__name__: True for base in thing.__mro__}


def python_offers():
    results = {call: called(call) for call in CALLS}
    return {
        "names": {name: described(getattr(tutor, name)) for name in tutor.__all__},
        "answers": figures(results),
        "types": types(list(results.values())),
    }


def progress_keys(page):
    return re.findall(r'data-standing="([^"]*)"', page.read_text(encoding="utf-8"))


OFFERS = {
    "program": program_offers,
    "python": python_offers,
    **{name: partial(command_offers, name) for name in COMMANDS},
}

if __name__ == "__main__":
    for name, offers in OFFERS.items():
        (RECORDED / f"{name}.json").write_text(json.dumps(offers(), indent=1) + "\n")

import json
import re

import pytest

from tutor.cli import run


@pytest.fixture
def lessons(tmp_path, capsys):
    """Runs the command into a new folder: its status, what it said, and the pages by name."""

    def write(*arguments, out=tmp_path / "out"):
        status = run(["lessons", *map(str, arguments), "--out", str(out), "--jobs", "1"])
        said = capsys.readouterr()
        pages = sorted(out.iterdir()) if out.is_dir() else []
        return status, said.err, {page.name: page.read_text(encoding="utf-8") for page in pages}

    return write


@pytest.fixture(scope="session")
def drills_in():
    pattern = re.compile(r'<script type="application/json">(.*?)</script>', re.DOTALL)
    return lambda html: [json.loads(data) for data in pattern.findall(html)]


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    assert run(["lessons", "--out", str(folder)]) == 0
    return folder

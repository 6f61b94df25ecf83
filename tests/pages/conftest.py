import json
import os
import re
from pathlib import Path

import pytest

from tutor.cli import run
from tutor.pages.course.syllabus import set_problems

# The lessons whose exercises a browser looks at.
OPENED = {"cashing", "safety-plays", "entries", "matchpoints-and-imps", "ruffing"}
OPENED |= {"the-trace", "the-last-trick", "the-fifth-trick"}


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


def abridged(lessons, library):
    whole = set_problems(lessons, library)
    return {slug: whole[slug][: 3 if slug in OPENED else 1] for slug in whole}


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    """Every lesson with its example, and a few with exercises; or the whole, which CI builds."""
    if whole := os.environ.get("SUIT_TUTOR_COURSE"):
        return Path(whole).resolve()
    folder = tmp_path_factory.mktemp("course")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tutor.pages.course.lessons.set_problems", abridged)
        assert run(["lessons", "--out", str(folder), "--jobs", "1"]) == 0
    return folder

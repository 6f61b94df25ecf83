"""What a player sees, kept as text. After a deliberate change, set REWRITE_GOLDEN=1 and read
the difference.
"""

import os
import shlex
from pathlib import Path

import pytest

from tutor.cli import run

GOLDEN = sorted(Path(__file__).with_name("golden").glob("*.txt"))


@pytest.mark.parametrize("path", GOLDEN, ids=lambda path: path.stem)
def test_the_output_is_as_last_read(path, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    command, _, expected = path.read_text(encoding="utf-8").partition("\n")
    assert run(shlex.split(command)[2:]) == 0
    printed = capsys.readouterr().out
    if os.environ.get("REWRITE_GOLDEN"):
        path.write_text(f"{command}\n{printed}", encoding="utf-8")
    else:
        assert printed == expected

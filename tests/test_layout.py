"""Rules for the source that import-linter cannot state."""

import ast
import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parent.parent


def type_names(source):
    for node in ast.parse(source).body:
        if isinstance(node, ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign):
            names = (each.id for each in node.targets if isinstance(each, ast.Name))
            yield from (name for name in names if re.match("_?[A-Z][a-z]", name))


def test_no_type_name_has_two_meanings():
    files = [*ROOT.glob("tactics/**/*.py"), *ROOT.glob("tutor/**/*.py")]
    names = Counter(name for file in files for name in type_names(file.read_text("utf-8")))
    assert names["Solver"] == names["Results"] == 1
    assert [name for name, count in names.items() if count > 1] == []

"""Rules for the source that import-linter cannot state."""

import ast
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parent.parent


def type_names(source):
    for node in ast.parse(source).body:
        if isinstance(node, ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign) and isinstance(name := node.targets[0], ast.Name):
            if name.id.lstrip("_")[:1].isupper() and not name.id.isupper():
                yield name.id


def test_no_type_name_has_two_meanings():
    files = [*ROOT.glob("tactics/**/*.py"), *ROOT.glob("tutor/**/*.py")]
    names = Counter(name for file in files for name in type_names(file.read_text("utf-8")))
    assert names["Solver"] == names["Results"] == 1
    assert [name for name, count in names.items() if count > 1] == []

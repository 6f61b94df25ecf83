"""Python in a browser has no `multiprocessing`, so only starting a process may import it."""

import subprocess
import sys

import pytest

from tests.compat.offers import in_a_copy

SCRIPT = """
import sys, tutor.cli
status = tutor.cli.run(sys.argv[1:])
print(status, any("multiprocessing" in name for name in sys.modules))
"""


def status_and_import(typed):
    with in_a_copy():
        command = [sys.executable, "-c", SCRIPT, *typed.split()]
        return subprocess.run(command, capture_output=True, text=True).stdout.splitlines()[-1]


@pytest.mark.parametrize(
    "typed",
    [
        "solve --file rows.csv",
        "deal boards.pbn",
        "lessons --file rows.csv",
        "check wrong.toml --html report.html",
    ],
)
def test_one_job_imports_no_multiprocessing_even_past_a_bad_problem(typed):
    assert status_and_import(f"{typed} --jobs 1") == "1 False"


def test_making_a_library_imports_it_only_for_a_second_job():
    assert status_and_import("library femkort.csv --game femkort --jobs 1") == "0 False"
    assert status_and_import("library femkort.csv --game femkort --jobs 2") == "0 True"

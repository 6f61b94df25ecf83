"""CPU time of `solve` as a ratio to an earlier release's, row by row in one run. For Unix.

    python tests/benchmarks/release.py RELEASE/bin/python TABLE.csv [OPTION]...

Each row is solved by both in turn, in a fresh fork of a process that has loaded the engine. That
leaves out the freeing of each search, so both then run `solve --file` side by side.
"""

import csv
import json
import os
import subprocess
import sys
from contextlib import redirect_stdout
from statistics import median


def seconds_of(process, command):
    _, status, usage = os.wait4(process, 0)
    assert status == 0, command
    return usage.ru_utime + usage.ru_stime


def show(name, old, new):
    print(f"{name}: {new:.3f} s against {old:.3f} s, or {new / old:.2f} times")


def serve():
    """Reads arguments, a line at a time, and answers with the seconds that they took."""
    from tutor.cli import main, run

    with open(os.devnull, "w") as nowhere:
        with redirect_stdout(nowhere):
            run(["solve", "AQ", "32"])
        for line in sys.stdin:
            if not (process := os.fork()):
                sys.stdout, sys.argv[1:] = nowhere, json.loads(line)
                try:
                    main()
                except SystemExit as stop:
                    os._exit(stop.code)
            print(seconds_of(process, line), flush=True)


def compare(release, table, *options):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    servers = [
        subprocess.Popen([python, "-I", __file__], **pipes) for python in (release, sys.executable)
    ]
    seconds = [], []
    with open(table, encoding="utf-8", newline="") as file:
        for number, row in enumerate(csv.DictReader(file)):
            asked = [
                f"--{name.replace('_', '-')}={value}"
                for name, value in row.items()
                if value and not name.startswith(("north", "south", "want_", "source"))
            ]
            words = ["solve", f"{row['north']}/{row['south']}", *asked, *options]
            for side in (number % 2, 1 - number % 2):
                print(json.dumps(words), file=servers[side].stdin)
                seconds[side].append(float(servers[side].stdout.readline()))
    for server in servers:
        server.communicate()
    for name, measure in (("in all", sum), ("median", median), ("slowest", max)):
        show(name, *map(measure, seconds))
    whole = ["-I", "-m", "tutor", "solve", "--file", table, "--jobs=1", *options]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    runs = [subprocess.Popen([python, *whole], **quiet) for python in (release, sys.executable)]
    show("as one table", *(seconds_of(run.pid, whole) for run in runs))


if __name__ == "__main__":
    compare(*sys.argv[1:]) if sys.argv[1:] else serve()

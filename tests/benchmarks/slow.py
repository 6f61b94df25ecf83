"""CPU time and peak memory of the slowest known commands, beside an earlier release's. For Unix.

    python -m tests.benchmarks.slow [RELEASE/bin/python] [--cut-off SECONDS]

Each command is a process of its own, so its figures include starting Python.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
from functools import partial

from tests.benchmarks.solve import cost_of

COMMANDS = """\
solve KJ975 3
solve KJ975 2
solve KJ9753 -
solve KJ973 5
solve KJ753 9
solve KJ75 93
solve KJ975 -
solve KT73 Q85 --full
solve KJ97 2 --full
solve AQT3 75 --full
solve AJ2 KT3 --danger E --lose 1 --full
solve KJ97 2 --goal matchpoints
solve KJ97 2 --goal imps --contract 3NT --needs 1
solve KT73 Q85 --goal matchpoints --defence honest
solve KJ9753 - --goal matchpoints
solve KJ9753 - --entries 2,0
solve KJ975 3 --entries 2,2
solve KJ975 3 --vacant 7,11
solve KJ975 3 --defence beginner
lessons KT73 Q85 --jobs 1
lessons KJ9753 - --jobs 1"""


def run(python, words, cut_off):
    limit = partial(resource.setrlimit, resource.RLIMIT_CPU, (cut_off, cut_off))
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with tempfile.TemporaryDirectory() as folder:
        out = ["--out", folder] * (words[0] == "lessons")
        command = [python, "-I", "-m", "tutor", *words, *out]
        with subprocess.Popen(command, preexec_fn=limit, **quiet) as process:
            cost = cost_of(process.pid)
            process.returncode = 0
    return cost if cost.finished or cost.seconds > cut_off - 1 else None  # or it was refused


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("release", nargs="?")
    parser.add_argument("--cut-off", type=int, default=20)
    given = parser.parse_args()
    for command in COMMANDS.splitlines():
        ours = run(sys.executable, command.split(), given.cut_off)
        assert ours, command
        row = f"{command:52}{ours.seconds:5.1f} s{ours.megabytes:5.0f} MB"
        row += "" if ours.finished else "  cut off"
        if theirs := given.release and run(given.release, command.split(), given.cut_off):
            ratio = f"{'' if theirs.finished else 'under '}{ours.seconds / theirs.seconds:.2f}"
            row += f"  {ratio} of the release's {theirs.seconds:.1f} s"
        print(row, flush=True)


if __name__ == "__main__":
    main()

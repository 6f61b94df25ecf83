"""How long the shipped library takes to check on two cores, from outside the checkout.

python tests/benchmarks/library.py [COMMAND]

COMMAND is the suit-tutor to time, such as one installed from a wheel.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile

TARGET_SECONDS = 120
JOBS = 2


def main():
    command = [sys.executable, "-m", "tutor"]
    if sys.argv[1:]:
        command = [os.path.abspath(shutil.which(sys.argv[1]) or sys.argv[1])]
    with tempfile.TemporaryDirectory() as elsewhere:
        before = os.times()
        done = subprocess.run(
            [*command, "check", "--json", "--jobs", str(JOBS)],
            cwd=elsewhere,
            stdout=subprocess.PIPE,
            check=False,
        )
        after = os.times()
    if not done.stdout:
        sys.exit(done.returncode)
    result = json.loads(done.stdout)
    processor = sum(after[2:4]) - sum(before[2:4])  # the children's user and system time
    print(f"{result['problems']:,} problems, {len(result['failed'])} failed")
    print(f"{after.elapsed - before.elapsed:.0f} s by the clock; the target is {TARGET_SECONDS} s")
    print(
        f"{processor:.0f} s of processor time, or {processor / JOBS:.0f} s on each of {JOBS} cores"
    )
    sys.exit(done.returncode)


if __name__ == "__main__":
    main()

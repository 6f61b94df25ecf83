"""How long the whole course takes to build: python tests/benchmarks/course.py"""

import os
import sys
import tempfile
import time
from pathlib import Path

from tutor.cli import run
from tutor.system.workers import usable_cores

TARGET_SECONDS = 60


def main():
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        if status := run(["lessons", "--out", folder]):
            return status
        elapsed = time.perf_counter() - started
        sizes = [page.stat().st_size for page in Path(folder).iterdir()]
    processor = sum(os.times()[:4])  # with the worker processes, except on Windows
    print(f"{len(sizes)} pages, {sum(sizes) / 1e6:.1f} MB; the largest {max(sizes) / 1e6:.2f} MB")
    print(f"{elapsed:.1f} s on {usable_cores()} cores (target {TARGET_SECONDS} s)")
    print(f"{processor:.1f} s of processor time")
    return int(elapsed > TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())

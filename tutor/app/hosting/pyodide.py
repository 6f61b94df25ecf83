"""Pyodide, the Python that runs in a browser: one pinned version, from npm or a folder."""

import base64
import hashlib
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path
from typing import Final

from tutor.app.hosting.shell import Files
from tutor.model.errors import InputError
from tutor.system.files import file_name

VERSION: Final = "314.0.8"
# The npm package's own checksum: `npm view pyodide@VERSION dist.integrity`.
_SHA512: Final = (
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
NEEDED: Final = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
_BY_HAND: Final = (
    f"unpack pyodide-core-{VERSION} from https://github.com/pyodide/pyodide/releases"
    " and name its folder with --pyodide"
)
_LONGEST_FETCH: Final = 300  # seconds


def from_folder(folder: Path) -> Files:
    """The folder is an unpacked release or npm package."""
    name = file_name(folder)
    if lacking := [each for each in NEEDED if not (folder / each).is_file()]:
        raise InputError(f"{name} is not Pyodide {VERSION}: it has no {lacking[0]}; {_BY_HAND}")
    found = {each: (folder / each).read_bytes() for each in NEEDED}
    if f'"{VERSION}"'.encode() not in found["pyodide.mjs"]:  # the loader names its version
        raise InputError(f"{name} has another version of Pyodide than {VERSION}; {_BY_HAND}")
    return found


def from_npm() -> Files:
    """With the user's own npm, and so with their registry, proxy and cache."""
    if (npm := shutil.which("npm")) is None:
        raise InputError(
            f"the site needs Pyodide {VERSION}, and there is no npm to fetch it;"
            f" install Node.js, or {_BY_HAND}"
        )
    command = [npm, "pack", f"pyodide@{VERSION}", "--prefer-offline", "--fetch-retries=0"]
    with tempfile.TemporaryDirectory() as scratch:
        try:
            subprocess.run(
                command, cwd=scratch, check=True, capture_output=True, timeout=_LONGEST_FETCH
            )
        except (subprocess.SubprocessError, OSError):
            raise InputError(
                f"npm could not fetch pyodide@{VERSION}; check the network, or {_BY_HAND}"
            ) from None
        package = Path(scratch, f"pyodide-{VERSION}.tgz")
        if base64.b64encode(hashlib.sha512(package.read_bytes()).digest()).decode() != _SHA512:
            raise InputError(f"what npm fetched is not pyodide@{VERSION} as published; {_BY_HAND}")
        with tarfile.open(package) as archive:
            members = {each: archive.extractfile(f"package/{each}") for each in NEEDED}
            return {each: member.read() for each, member in members.items() if member}

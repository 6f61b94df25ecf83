"""Processes that run the service, so that any search can be stopped at once, and none blocks."""

import asyncio
import json
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncGenerator
from contextlib import suppress
from typing import Final

from tutor.system.files import MEGABYTE

_MOST_BUSY: Final = 4
_KEPT_READY: Final = 2  # one to answer with, and one for when that has to be stopped
_LONGEST_EVENT: Final = 64 * MEGABYTE
_DIED: Final = {
    "event": "error",
    "message": "the search ended without an answer; it may have run out of memory",
    "fields": [],
}


class ServiceProcesses:
    def __init__(self) -> None:
        self._idle: list[Process] = []
        self._all: list[Process] = []
        self._room = asyncio.Semaphore(_MOST_BUSY)

    @property
    def busy(self) -> int:
        return sum(each.returncode is None and each not in self._idle for each in self._all)

    async def prepare(self) -> None:
        self._all = [each for each in self._all if each.returncode is None]
        self._idle = [each for each in self._idle if each.returncode is None]
        while len(self._idle) + self.busy < _KEPT_READY or not self._idle:
            # -P keeps the working folder, which could hold anything, off the path.
            command = sys.executable, "-P", "-m", "tutor.app.hosting.piped"
            process = await asyncio.create_subprocess_exec(
                *command, stdin=PIPE, stdout=PIPE, limit=_LONGEST_EVENT
            )
            self._all.append(process)
            self._idle.insert(0, process)

    async def events(self, request: bytes) -> AsyncGenerator[bytes, None]:
        """One to a line. To close this before the end is to stop the search."""
        async with self._room:
            await self.prepare()
            process, finished = self._idle.pop(), False
            assert process.stdin and process.stdout
            try:
                # In JSON a line break can only be a space between values.
                process.stdin.write(request.replace(b"\n", b" ") + b"\n")
                while (line := await process.stdout.readline()).strip():
                    yield line
                finished = bool(line)
                if not finished:
                    yield json.dumps(_DIED).encode() + b"\n"
            finally:
                if finished:
                    self._idle.append(process)
                else:
                    _end(process)

    async def close(self) -> None:
        for process in self._all:
            _end(process)
            await process.wait()


def _end(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()

"""Running the survey on any executor, with a log from which it can resume."""

import json
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from itertools import islice
from pathlib import Path

from tactics.cards import Holding
from tutor.model.errors import InputError
from tutor.tools.survey.findings import Surveyed, examine

_BATCH = 10  # holdings sent to a worker at once
_IN_FLIGHT = 256  # batches; enough for a cluster, and a bound on memory


def logged(log: Path) -> dict[str, Surveyed]:
    """A last line that an interruption cut short is passed over."""
    findings = {}
    lines = log.read_text(encoding="utf-8").split("\n")[:-1] if log.exists() else []
    for number, line in enumerate(lines, start=1):
        try:
            record = json.loads(line)
            if record.pop("format") != 1:
                raise ValueError(line)
            findings[record["holding"]] = Surveyed(**record)
        except (ValueError, KeyError, TypeError, AttributeError):
            raise InputError(
                f"{log}, line {number}, is not this version's survey log; name another file"
            ) from None
    return findings


def survey(
    holdings: Sequence[Holding],
    log: Path,
    executor: Executor,
    article: bool = False,
    advance: Callable[[], None] = lambda: None,
) -> list[Surveyed]:
    """A finding for each holding, working out only those that the log lacks."""
    findings = logged(log)
    waiting = []
    for holding in holdings:
        known = findings.get(str(holding))
        if known and (known.short_as_printed is not None or not article):
            advance()
        else:
            waiting.append(holding)
    batches = (waiting[at : at + _BATCH] for at in range(0, len(waiting), _BATCH))
    running: set[Future[list[Surveyed]]] = set()
    with log.open("a+b") as file:
        file.seek(0)
        file.truncate(file.read().rfind(b"\n") + 1)
        while True:
            more = islice(batches, _IN_FLIGHT - len(running))
            running.update(executor.submit(_examine_all, batch, article) for batch in more)
            if not running:
                return [findings[str(holding)] for holding in holdings]
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            for finding in (each for future in finished for each in future.result()):
                findings[finding.holding] = finding
                file.write(json.dumps({"format": 1, **finding._asdict()}).encode() + b"\n")
                advance()
            file.flush()


def _examine_all(holdings: Sequence[Holding], article: bool) -> list[Surveyed]:
    return [examine(holding, article) for holding in holdings]

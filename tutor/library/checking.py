"""A run of the check: which problems are chosen, and what is found in all."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any

from tutor.library.problem import Library, Problem, Unreadable
from tutor.library.selection import Selection, refuse_strangers, themes_of
from tutor.library.solving import Finding
from tutor.library.stored.writer import stored_value
from tutor.library.verdicts import CheckResult, Status, judge
from tutor.model.errors import InputError
from tutor.model.text.messages import meant, quoted


def choose(
    library: Library, ids: Collection[str], themes: Collection[str], levels: Collection[int]
) -> Library:
    """Those with any of the ids, any of the themes and any of the levels.

    An unreadable problem might have any theme or level, so only its id can leave it out.
    """
    entries = library.entries
    for pattern in ids:
        if not any(_is_called(each.id, pattern) for each in entries):
            near = meant(pattern, (each.id for each in entries))
            advice = f"did you mean {quoted(near)}?" if near else "a * stands for any text"
            raise InputError(f"no problem has the id {quoted(pattern)}; {advice}")
    refuse_strangers("theme", themes, themes_of(library.problems))
    wanted = Selection(themes, levels=levels)

    def is_chosen(entry: Problem | Unreadable) -> bool:
        if ids and not any(_is_called(entry.id, pattern) for pattern in ids):
            return False
        return isinstance(entry, Unreadable) or wanted.fits(entry)

    if not (chosen := tuple(filter(is_chosen, entries))):
        raise InputError("no problem fits all the filters; leave one out")
    return Library(chosen)


def _is_called(name: str, pattern: str) -> bool:
    name, pattern = name.casefold(), pattern.casefold()
    return name == pattern or fnmatchcase(name, pattern)


@dataclass(frozen=True)
class Run:
    """The verdicts, the gravest first."""

    verdicts: tuple[CheckResult, ...]

    @classmethod
    def of(cls, findings: Iterable[Finding], unread: Iterable[Unreadable] = ()) -> "Run":
        verdicts = [
            CheckResult(each.id, each.place, Status.UNREADABLE, each.cause) for each in unread
        ]
        verdicts += map(judge, findings)
        return cls(tuple(sorted(verdicts, key=lambda verdict: verdict.status.rank)))

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(verdict.finding for verdict in self.verdicts if verdict.finding)

    @cached_property
    def totals(self) -> dict[Status, int]:
        counts = Counter(verdict.status for verdict in self.verdicts)
        return {status: counts[status] for status in Status}

    @property
    def failed(self) -> list[CheckResult]:
        return [verdict for verdict in self.verdicts if verdict.status.fails]

    @property
    def noted(self) -> list[CheckResult]:
        """Those that pass with a remark."""
        return [each for each in self.verdicts if each.reason and not each.status.fails]

    @property
    def unreduced(self) -> int:
        """How many were proved a second time, with the search's reductions off."""
        return sum(finding.unreduced for finding in self.findings)

    def record(self) -> dict[str, Any]:
        """The JSON object, without its `format`."""
        return {
            "problems": len(self.verdicts),
            "failed": [_record(verdict) for verdict in self.failed],
            "noted": [_record(verdict) for verdict in self.noted],
            "unreduced": self.unreduced,
            "totals": {status.value: count for status, count in self.totals.items()},
        }


def _record(verdict: CheckResult) -> dict[str, Any]:
    finding, place = verdict.finding, verdict.place
    stored, today = (finding.problem.stored.value, finding.today.value) if finding else (None, None)
    return {
        "id": verdict.id,
        "reason": f"{verdict.status}: {verdict.reason}",
        "status": verdict.status.value,
        "file": str(place.file) if place else None,
        "line": place.line if place else None,
        "stored": stored_value(stored),
        "today": stored_value(today),
    }

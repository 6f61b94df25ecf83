"""`suit-tutor check`."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tutor.cli import progress
from tutor.cli.batch import jobs_option, json_option
from tutor.cli.patterns import file_patterns
from tutor.cli.terminal import as_flag, json_line, warn
from tutor.library.stored.reader import read_again, read_libraries, shipped
from tutor.model.errors import InputError
from tutor.model.text.mentions import named
from tutor.model.text.messages import printable
from tutor.reading.values import read_time_limit
from tutor.system.writing import refuse_pages, write_pages

if TYPE_CHECKING:
    from tutor.library.checking import Run
    from tutor.library.stored.updating import Update

time_limit_option = click.option(
    "--time-limit", metavar="SECONDS", help="Give up the proof of a holding after so long."
)


@click.command("check", epilog='Try: suit-tutor check --theme "safety play"')
@click.argument("libraries", nargs=-1, metavar="[LIBRARY]...", callback=file_patterns)
@click.option("--id", "ids", multiple=True, metavar="ID", help="Only this problem; * is any text.")
@click.option("--theme", "themes", multiple=True, metavar="THEME", help="Only this theme or game.")
@click.option(
    "--level", "levels", multiple=True, type=click.IntRange(1, 5), help="Only this level."
)
@click.option("--html", metavar="FILE", help="Also write a report as one web page.")
@click.option("--update", is_flag=True, help="Store today's proven answers, and show what changes.")
@click.option("--dry-run", is_flag=True, help="Show what --update would change; write nothing.")
@time_limit_option
@json_option
@jobs_option
def command(
    libraries: tuple[str, ...],
    ids: tuple[str, ...],
    themes: tuple[str, ...],
    levels: tuple[int, ...],
    html: str | None,
    update: bool,
    dry_run: bool,
    time_limit: str | None,
    as_json: bool,
    jobs: int | None,
) -> None:
    """Solve every problem of a library afresh, and compare the answers with those stored.

    A LIBRARY is a TOML file or a folder of them. With none, the tutor's own is checked.
    Each filter may be given more than once.
    """
    from tutor.library.checking import Run, choose
    from tutor.library.solving import solve_all
    from tutor.library.stored.updating import refuse_to_update, updates, write_updates
    from tutor.pages.check_report import check_report, report_origin

    seconds, writes = read_time_limit(time_limit), update and not dry_run
    if writes and not libraries:
        raise InputError("--update rewrites files, so name the library: check LIBRARY --update")
    if html is not None:
        if not Path(html).name:
            raise InputError("--html needs the name of a file, such as report.html")
        refuse_pages([Path(html)], report_origin(libraries))
    chosen = choose(read_libraries(libraries) if libraries else shipped(), ids, themes, levels)
    for file in {each.place.file for each in chosen.problems if each.place and writes}:
        refuse_to_update(file)

    with progress.bar(len(chosen.problems), "problems") as bar:
        findings = solve_all(chosen.problems, jobs, seconds, bar.advance)
    due = updates(findings)
    if writes:
        write_updates(due)
        chosen = read_again(chosen)  # new keys have moved the lines below them
        findings = [replace(f, problem=p) for f, p in zip(findings, chosen.problems, strict=True)]
    run = Run.of(findings, chosen.unreadable)

    shows_changes = update or dry_run
    if as_json:
        changes = {"changes": [*_change_records(due)], "written": writes}
        print(json_line(run.record() | (changes if shows_changes else {})))
    else:
        lines = _change_lines(due, writes) if shows_changes else ()
        print("\n".join(map(printable, [*lines, *_verdict_lines(run)])))
    if due and not (shows_changes or run.failed):
        warn(f"{problem_count(len(due))} could be brought up to date; --dry-run shows how")
    if html is not None:
        chosen_by = {"--id": ids, "--theme": themes, "--level": [*map(str, levels)]}
        filters = [shlex.join([flag, each]) for flag, typed in chosen_by.items() for each in typed]
        page = check_report(run, libraries, filters, date.today())
        write_pages({Path(html): page}, report_origin(libraries))
    if run.failed:
        raise click.exceptions.Exit(1)


def problem_count(count: int) -> str:
    return f"{count:,} problem{'s' * (count != 1)}"


def _change_records(due: "Sequence[Update]") -> Iterator[dict[str, Any]]:
    for update in due:
        for key, old, new, _ in update.changes:
            yield {"id": update.before.id, "key": key, "old": old, "new": new}


def _change_lines(due: "Sequence[Update]", written: bool) -> Iterator[str]:
    for update in due:
        yield f"{update.before.id} ({update.before.place})"
        yield from (f"  {change}" for change in update.changes)
    done = "updated" if written else "would be updated; nothing is written"
    yield f"{problem_count(len(due))} {done}." if due else "Nothing to update."
    yield ""


def _verdict_lines(run: "Run") -> Iterator[str]:
    for verdict in (*run.failed, *run.noted):
        failed = "FAILED " * verdict.status.fails
        yield f"{failed}{verdict.id}: {verdict.status}" + f" ({verdict.place})" * bool(failed)
        yield f"  {named(verdict.reason, as_flag)}"
    if run.failed or run.noted:
        yield ""
    totals = ", ".join(f"{status} {n:,}" for status, n in reversed(run.totals.items()) if n)
    outcome = f"{len(run.failed):,} failed" if run.failed else "none failed"
    if run.unreduced:
        yield f"{problem_count(run.unreduced)} searched again with no shortcuts."
    yield f"{problem_count(len(run.verdicts))} checked, {outcome}: {totals}."

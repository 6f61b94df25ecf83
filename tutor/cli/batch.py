"""`--file`, `--json` and `--jobs`: a table of problems in place of a command's arguments."""

from collections.abc import Callable, Collection, Mapping
from contextlib import closing
from functools import partial
from typing import NamedTuple

import click

from tutor.cli import progress
from tutor.cli.question_options import Command
from tutor.cli.terminal import as_flag, json_line, warn
from tutor.model.errors import InputError
from tutor.model.text.mentions import named
from tutor.model.text.messages import describe, quoted
from tutor.model.text.prose import listed
from tutor.reading.table import Sheet, SheetRow, open_table
from tutor.reading.values import read_time_limit
from tutor.system.workers import ordered_map

RowSolver = Callable[[Mapping[str, object]], str]

json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print JSON, one object on each line."
)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="N",
    help="The number of processes. By default, one for each core.",
)
_file_option = click.option(
    "--file",
    metavar="FILE",
    help="A table (.xlsx, .ods, CSV) with a problem in each row; - is standard input.",
)


def batch_options(command: Command) -> Command:
    """Give a command the parameters `file`, `as_json` and `jobs`."""
    return _file_option(json_option(jobs_option(command)))


class _RowAnswer(NamedTuple):
    row: int
    text: str
    failed: bool


def run_batch(
    file: str,
    answer: RowSolver,
    *,
    columns: Collection[str],
    required: Collection[str],
    given: Mapping[str, object],
    as_json: bool,
    jobs: int | None,
) -> None:
    """Print `answer(fields)` for each row, in order, and exit with 1 if any row failed.

    `answer` runs in other processes, so it is a module's function or a `partial` of one.
    `given` holds the command's own arguments and options, which fill in empty cells.
    """
    if "time_limit" in given:  # a bad one is refused once, and a row may have its own
        read_time_limit(given["time_limit"])
        columns = (*columns, "time_limit")
    given = {name: value for name, value in given.items() if value not in (None, "", (), False)}
    if any(name in given for name in required):
        raise InputError(f"--file takes the place of {listed([*required])}; give one or the other")
    failures = 0
    with open_table(file, columns, required) as table:
        warn_of_what_is_ignored(table)
        replies = ordered_map(partial(_reply, answer, given), table, jobs, lost=_failure)
        with closing(replies), progress.bar(len(table)) as bar:
            for row, text, failed in replies:
                failures += failed
                if as_json:
                    bar.write(json_line({"error": text}) if failed else text)
                elif failed:
                    bar.warn(text)
                else:
                    bar.write(f"Row {row}\n\n{text}\n")
                bar.advance()
    if failures:
        warn(f"{failures:,} of {len(table):,} rows failed")
        raise click.exceptions.Exit(1)


def warn_of_what_is_ignored(table: Sheet) -> None:
    for warning in table.warnings:
        warn(warning)
    if table.ignored:
        headings = listed([quoted(heading) for heading in table.ignored])
        warn(f"ignoring the column{'s' * (len(table.ignored) > 1)} {headings}")


def _reply(answer: RowSolver, given: Mapping[str, object], row: SheetRow) -> _RowAnswer:
    try:
        return _RowAnswer(row.number, answer({**given, **row.fields()}), failed=False)
    except Exception as error:  # whatever befalls one row, the run goes on
        return _failure(row, error)


def _failure(row: SheetRow, error: Exception) -> _RowAnswer:
    return _RowAnswer(
        row.number, f"row {row.number}: {named(describe(error), as_flag)}", failed=True
    )

"""`suit-tutor library`."""

from dataclasses import replace
from pathlib import Path

import click

from tutor.cli import progress
from tutor.cli.batch import jobs_option, warn_of_what_is_ignored
from tutor.cli.check import problem_count, time_limit_option
from tutor.cli.terminal import warn
from tutor.library.stored.writer import library_text
from tutor.model.errors import InputError
from tutor.model.text.mentions import Mentioning
from tutor.model.text.messages import printable
from tutor.reading.table import open_table
from tutor.reading.values import read_time_limit
from tutor.system.writing import refuse_existing, write_new

_MOST_FAULTS = 20  # more would only scroll the first ones away
_COMMENT = """Check these problems with `suit-tutor check`. Comments and notes survive its --update.
Figures under [[problem.printed]] belong to their sources. Every other number is the tutor's own."""


@click.command("library", epilog="Try: suit-tutor library holdings.csv --out club.toml")
@click.argument("table", metavar="TABLE")
@click.option("--out", metavar="FILE", help="The new library. By default, TABLE's name with .toml.")
@click.option(
    "--game",
    type=click.Choice(["bridge", "femkort", "schnapsen"], case_sensitive=False),
    default="bridge",
    help="Whose problems the table holds. By default, bridge.",
)
@time_limit_option
@jobs_option
def command(
    table: str, out: str | None, game: str, time_limit: str | None, jobs: int | None
) -> None:
    """Solve a table of holdings, and store the answers as a new library.

    TABLE is a workbook or CSV file as for solve --file or combine --file. It may also have the
    columns id, title, note, answer_note and suit, and for a printed figure percent, source, url,
    via, erratum and line.
    """
    from tutor.library.making import Draft, answered, columns, other_reading
    from tutor.library.solving import solve_all
    from tutor.library.verdicts import judge

    seconds = read_time_limit(time_limit)
    with open_table(table, *columns(game)) as rows:
        file = _new_file(table, out)
        warn_of_what_is_ignored(rows)
        draft = Draft(game, rows)
    _refuse(draft.faults)
    with progress.bar(len(draft.problems), "problems") as bar:
        findings = solve_all(draft.problems, jobs, seconds, bar.advance)
    _refuse([f"{each.problem.id}: {cause}" for each in findings for cause in each.unread_lines])

    problems = []
    for finding in findings:
        problem = answered(finding) if finding.is_sound else finding.problem
        verdict = judge(replace(finding, problem=problem))
        if not finding.is_sound:
            warn(Mentioning(f"{verdict.id} is left out ({verdict.status}): ", verdict.reason))
        elif draft.keeps(problem):
            problems.append(problem)
            if doubt := other_reading(problem):
                warn(doubt)
            if verdict.status.fails:
                warn(f"{verdict.id} will fail the check ({verdict.status}): {verdict.reason}")
    if problems:
        write_new(file, library_text(problems, _COMMENT).encode())
        print(f"Wrote {problem_count(len(problems))} to {printable(str(file))}")
    if not all(finding.is_sound for finding in findings):
        raise click.exceptions.Exit(1)


def _new_file(table: str, out: str | None) -> Path:
    if not out and table == "-":
        raise InputError("a table from standard input has no name; add --out FILE")
    file = Path(out) if out else Path(table).with_suffix(".toml")
    refuse_existing(file, "refresh its answers with check --update")
    return file


def _refuse(faults: list[str]) -> None:
    for fault in faults[:_MOST_FAULTS]:
        warn(fault)
    if faults:
        rows = "that row" if len(faults) == 1 else f"those {len(faults):,} rows"
        raise InputError(f"nothing is written; mend {rows} and run it again")

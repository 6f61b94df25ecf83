"""`suit-tutor solve`."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING

import click

from tutor.cli import progress
from tutor.cli.batch import batch_options, run_batch
from tutor.cli.question_options import (
    hand_fields,
    hands_argument,
    question_options,
    time_limit_option,
)
from tutor.cli.terminal import json_line, pieces
from tutor.reading.questions import HAND_FIELDS, QUESTION_FIELDS, read_question
from tutor.reading.values import read_time_limit

if TYPE_CHECKING:
    from tutor.api.report import Report


@click.command("solve", epilog="Try: suit-tutor solve AT32 954")
@hands_argument
@question_options
@click.option(
    "--line",
    metavar="TEXT",
    multiple=True,
    help='Grade your own line: "ace, then finesse the jack". Repeat it to compare several.',
)
@click.option("--full", is_flag=True, help="Give every branch and every layout.")
@time_limit_option
@batch_options
def command(
    hands: tuple[str, ...],
    full: bool,
    file: str | None,
    as_json: bool,
    jobs: int | None,
    **options: object,
) -> None:
    """Find, prove and explain the best play of one suit.

    NORTH and SOUTH are declarer's two holdings, such as AT32 954, or AQxx - with a void.
    """
    fields = options | hand_fields(hands)
    if file is None:
        with progress.status() as say:
            for text in _pieces(_report(fields, full, as_json, say), as_json):
                say.write(text)
        return
    from tutor.own_line import LINE_FIELDS

    run_batch(
        file,
        partial(_answer, full=full, as_json=as_json),
        columns=(*QUESTION_FIELDS, *LINE_FIELDS),
        required=HAND_FIELDS,
        given=fields,
        as_json=as_json,
        jobs=jobs,
    )


def _answer(fields: Mapping[str, object], full: bool, as_json: bool) -> str:
    answered = _report(fields, full, as_json)
    text = "\n".join(_pieces(answered, as_json))
    answered.teacher.solver.close()  # far quicker than leaving it to the garbage collector
    return text


def _report(
    fields: Mapping[str, object],
    full: bool,
    as_json: bool,
    say: Callable[[str], None] = lambda doing: None,
) -> "Report":
    question, time_limit = read_question(fields), read_time_limit(fields.get("time_limit"))
    # Only now, so that a mistyped holding is refused at once.
    from tutor.api.report import begin_report, report, settings
    from tutor.own_line import read_own_lines

    lines = read_own_lines(fields)
    how = settings(time_limit, say, of_record=False)
    return (report if as_json else begin_report)(question, how, full, lines)


def _pieces(answered: "Report", as_json: bool) -> Iterable[str]:
    return [json_line(answered.record())] if as_json else pieces(answered.parts())

"""`suit-tutor combine`."""

from collections.abc import Iterable, Mapping
from functools import partial

import click

from tutor.cli import progress
from tutor.cli.batch import batch_options, run_batch
from tutor.cli.question_options import combination_options, time_limit_option
from tutor.cli.terminal import json_line, pieces
from tutor.reading.combinations import COMBINATION_FIELDS, ONE_SUIT_ONLY, read_combination
from tutor.reading.values import read_time_limit


@click.command("combine", epilog="Try: suit-tutor combine S:AKQ2/543 H:AQ/32 --tricks 5 --lose 0")
@click.argument("suits", nargs=-1, metavar="SUIT...")
@combination_options
@click.option("--full", is_flag=True, help="Give more cases, and the likeliest layouts.")
@time_limit_option
@batch_options
def command(
    full: bool, file: str | None, as_json: bool, jobs: int | None, **fields: object
) -> None:
    """Find and explain the best play of several suits together.

    Each of one to four SUITs is a letter or a symbol, and North's and South's cards: S:AKQ2/543.
    An option that speaks of one suit begins with that suit, and may be repeated.
    """
    if file is None:
        with progress.status() as say:
            for text in _pieces(fields, full, as_json, say):
                say.write(text)
        return
    run_batch(
        file,
        partial(_answer, full=full, as_json=as_json),
        columns=(*COMBINATION_FIELDS, *ONE_SUIT_ONLY),
        required=("suits",),
        given=fields,
        as_json=as_json,
        jobs=jobs,
    )


def _answer(fields: Mapping[str, object], full: bool, as_json: bool) -> str:
    return "\n".join(_pieces(fields, full, as_json))


def _pieces(
    fields: Mapping[str, object],
    full: bool,
    as_json: bool,
    status: progress.StatusLine | None = None,
) -> Iterable[str]:
    question, time_limit = read_combination(fields), read_time_limit(fields.get("time_limit"))
    # Only now, so that a mistyped suit is refused at once.
    from tutor.api.joint_report import joint_parts, joint_record
    from tutor.api.report import settings
    from tutor.explain import JointAnswer

    say = status or (lambda doing: None)
    answer = JointAnswer(question, settings(time_limit, say, of_record=False), full)
    if status and time_limit is None and (sketch := answer.so_far(status.is_slow)):
        with status.meanwhile(f"A first line, for {sketch.headline}. {sketch.summary}"):
            _ = answer.value, answer.words
    return [json_line(joint_record(answer))] if as_json else pieces(joint_parts(answer))

"""`python -m tutor.survey LOG`."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path

import click

from tutor.cli import progress
from tutor.cli.batch import jobs_option
from tutor.model.errors import TutorError
from tutor.model.figures import percent
from tutor.system.collector import collect_less
from tutor.tools.survey.findings import Surveyed
from tutor.tools.survey.holdings import chosen_holdings
from tutor.tools.survey.running import survey

_HARD_SECONDS = 5


@click.command()
@click.argument("log", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--sample", default=8000, type=click.IntRange(0), help="Holdings under ten cards.")
@click.option("--seed", default=1, help="Which sample.")
@click.option("--long/--no-long", default=True, help="Every holding of ten to twelve cards.")
@click.option("--article", is_flag=True, help="Also try the article's narrower definitions.")
@jobs_option
def command(log: Path, sample: int, seed: int, long: bool, article: bool, jobs: int | None) -> None:
    """Compare the planner with the exhaustive search on every goal, resuming from LOG."""
    from concurrent.futures import ProcessPoolExecutor

    holdings = chosen_holdings(sample, seed, long)
    executor = ProcessPoolExecutor(jobs, initializer=collect_less)
    try:
        with progress.bar(len(holdings), "holdings") as bar:
            findings = survey(holdings, log, executor, article, bar.advance)
    except (TutorError, OSError) as error:
        raise click.ClickException(str(error)) from None
    finally:
        executor.shutdown(wait=False, cancel_futures=True)
    print("\n".join(_totals(findings)))
    raise SystemExit(any(each.short or each.misworded for each in findings))


def _totals(findings: Sequence[Surveyed]) -> Iterator[str]:
    yield f"{len(findings):,} holdings, {sum(each.goals for each in findings):,} goals"
    for heading, holdings in (
        ("tactics fall short", [each.holding for each in findings if each.short]),
        ("rules fall short of the line", [each.holding for each in findings if each.misworded]),
        (f"over {_HARD_SECONDS} s", [f.holding for f in findings if f.seconds > _HARD_SECONDS]),
    ):
        yield f"{heading}: {' '.join(holdings) or 'none'}"
    if not findings:
        return
    slowest = max(findings, key=lambda each: each.seconds)
    yield f"slowest: {slowest.holding}, {slowest.seconds:.1f} s"
    offered = Fraction(sum(f.offered_plays for f in findings), sum(f.legal_plays for f in findings))
    yield f"legal first-round plays that the tactics rule out: {percent(1 - offered, 1)}"
    if tried := [each.short_as_printed for each in findings if each.short_as_printed is not None]:
        yield f"the article's definitions fall short: {sum(map(bool, tried)):,} of {len(tried):,}"


if __name__ == "__main__":
    command()

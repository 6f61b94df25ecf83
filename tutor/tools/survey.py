"""Are seven tactics enough? `python -m tutor.tools.survey LOG` asks, holding by holding.

It runs on any executor, and keeps a log from which it can resume.
"""

import json
import random
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from fractions import Fraction
from itertools import combinations, groupby, islice, product
from pathlib import Path

import click

from tactics.cards import SUIT, Holding
from tutor.cli import progress
from tutor.cli.batch import jobs_option
from tutor.model.errors import InputError, TutorError
from tutor.model.text.figures import percent
from tutor.system.collector import collect_after_a_job
from tutor.system.workers import process_pool
from tutor.system.writing import appending
from tutor.tools.survey_findings import Surveyed, examine

LONG = 10  # holdings of this many cards or more are few and quick, so all are surveyed
_BATCH = 10  # holdings sent to a worker at once
_IN_FLIGHT = 256  # batches; enough for a cluster, and a bound on memory
_HARD_SECONDS = 5


def distinct_holdings(size: int) -> Iterator[Holding]:
    """Touching cards are equal, and North and South are interchangeable."""
    for ours in combinations(SUIT, size):
        touching = [tuple(group) for held, group in groupby(SUIT, ours.__contains__) if held]
        for shares in product(*(range(len(group) + 1) for group in touching)):
            split = list(zip(touching, shares, strict=True))
            if shares >= tuple(len(group) - share for group, share in split):
                yield Holding(
                    tuple(card for group, share in split for card in group[:share]),
                    tuple(card for group, share in split for card in group[share:]),
                )


def chosen_holdings(sample: int, seed: int, long: bool = True) -> list[Holding]:
    """A sample of the shorter holdings, after all the long ones. A larger sample extends it."""
    shorter = [holding for size in range(1, LONG) for holding in distinct_holdings(size)]
    random.Random(seed).shuffle(shorter)
    longer = [holding for size in range(LONG, 13) for holding in distinct_holdings(size) if long]
    return longer + shorter[:sample]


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
    words: bool = True,
) -> list[Surveyed]:
    """A finding for each holding, working out only those that the log lacks.

    Without `words` no line is built, and only the values of the two searches are compared.
    """
    findings = logged(log)
    waiting = []
    for holding in holdings:
        known = findings.get(str(holding))
        if known and known.covers(article, words):
            advance()
        else:
            waiting.append(holding)
    batches = (waiting[at : at + _BATCH] for at in range(0, len(waiting), _BATCH))
    running: set[Future[list[Surveyed]]] = set()
    with appending(log, b'{"format": ') as file:
        while True:
            more = islice(batches, _IN_FLIGHT - len(running))
            running.update(executor.submit(_examine_all, batch, article, words) for batch in more)
            if not running:
                return [findings[str(holding)] for holding in holdings]
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            for finding in (each for future in finished for each in future.result()):
                findings[finding.holding] = finding
                file.write(json.dumps({"format": 1, **finding._asdict()}).encode() + b"\n")
                advance()
            file.flush()


def _examine_all(holdings: Sequence[Holding], article: bool, words: bool) -> list[Surveyed]:
    findings = []
    for holding in holdings:
        findings.append(examine(holding, article, words))
        collect_after_a_job()
    return findings


@click.command()
@click.argument("log", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--sample", default=8000, type=click.IntRange(0), help="Holdings under ten cards.")
@click.option("--seed", default=1, help="Which sample.")
@click.option("--long/--no-long", default=True, help="Every holding of ten to twelve cards.")
@click.option("--article", is_flag=True, help="Also try the article's narrower definitions.")
@click.option("--values-only", is_flag=True, help="Compare the two searches, and build no line.")
@jobs_option
def command(
    log: Path,
    sample: int,
    seed: int,
    long: bool,
    article: bool,
    values_only: bool,
    jobs: int | None,
) -> None:
    """Compare the planner with the exhaustive search on every goal, resuming from LOG."""
    holdings = chosen_holdings(sample, seed, long)
    try:
        with process_pool(jobs) as executor, progress.bar(len(holdings), "holdings") as bar:
            findings = survey(holdings, log, executor, article, bar.advance, not values_only)
    except (TutorError, OSError) as error:
        raise click.ClickException(str(error)) from None
    print("\n".join(_totals(findings)))
    raise SystemExit(any(each.short or each.misworded for each in findings))


def _totals(findings: Sequence[Surveyed]) -> Iterator[str]:
    yield f"{len(findings):,} holdings, {sum(each.goals for each in findings):,} goals"
    read = [each for each in findings if each.misworded is not None]
    for heading, holdings in (
        ("tactics fall short", [each.holding for each in findings if each.short]),
        (
            f"rules fall short of the line, of {len(read):,} read",
            [f.holding for f in read if f.misworded],
        ),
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

"""`suit-tutor review`: how declarer played his suits."""

from contextlib import closing
from pathlib import Path

import click

from tactics.cards import letters
from tutor.cli import progress
from tutor.cli.batch import jobs_option, json_option
from tutor.cli.deal import board_option, chosen_boards, failure_line, sources_argument
from tutor.cli.terminal import json_line, render, warn
from tutor.model.played import written
from tutor.model.question import BOOK, Question
from tutor.model.text.prose import Explanation, Section
from tutor.reading.deals import Damaged
from tutor.review.summaries import HUMBLE, Account, evening_summary, table_account, table_record
from tutor.review.verdicts import TableReview, review_table
from tutor.system.files import file_name
from tutor.system.workers import ordered_map
from tutor.system.writing import Origin, refuse_pages, write_pages


@click.command()
@sources_argument
@click.option("--player", metavar="NAME", help="Only the hands that this person declared.")
@board_option
@click.option(
    "--html",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Also write a page on which the moments can be replayed.",
)
@json_option
@jobs_option
def command(
    sources: tuple[str, ...],
    player: str | None,
    wanted: str | None,
    html: Path | None,
    as_json: bool,
    jobs: int | None,
) -> None:
    """Judge declarer's cards in the recorded play, each on what he could know.

    FILE_OR_LINK is a PBN or LIN file, - for standard input, or a BBO hand-viewer link in quotes.
    It gives the evening's summary, or with --board every card that was judged.
    """
    boards = chosen_boards(sources, wanted, player)
    origin = Origin("review", sources, boards)
    if html:
        refuse_pages([html], origin)
    reviews: list[TableReview] = []
    reviewed = ordered_map(review_table, boards, jobs)
    with closing(reviewed), progress.bar(len(boards), "tables") as bar:
        for review in reviewed:
            if isinstance(review, Damaged):
                if as_json:
                    bar.write(failure_line(review))
                else:
                    bar.warn(str(review))
            else:
                reviews.append(review)
                if as_json:
                    bar.write(json_line(table_record(review)))
                elif wanted is not None:
                    bar.write(_text(table_account(review)) + "\n")
            bar.advance()
    if reviews and not as_json:
        print(_summary(reviews) if wanted is None else _paragraph(HUMBLE), flush=True)
    if reviews and html:
        _write_page(reviews, html, origin, jobs)
    if len(reviews) < len(boards):
        raise click.exceptions.Exit(1)


def _summary(reviews: list[TableReview]) -> str:
    hint = "\n--board N lists every card that was judged." * any(each.cards for each in reviews)
    return _text(evening_summary(reviews)) + hint


def _text(account: Account) -> str:
    parts = [render(Explanation(account.headline, "", (Section("table", "", account.opening),)))]
    for heading, remarks in account.groups:
        told = [
            # The command is not wrapped, so that it can be pasted.
            f"{_paragraph(each.text, each.place)}\n  {_solve_command(each.judged.turn.question)}"
            for each in remarks
        ]
        parts.append("\n".join([heading.upper(), *told]))
    parts.append("\n".join(map(_paragraph, account.notes)))
    return "\n\n".join(filter(None, parts))


def _paragraph(text: str, heading: str = "") -> str:
    return render(Explanation("", "", (Section("moment", heading, (text,)),)))


def _write_page(reviews: list[TableReview], file: Path, origin: Origin, jobs: int | None) -> None:
    from tutor.pages.review import moments_to_replay, review_page  # only now: it loads jinja2

    with progress.bar(len(moments_to_replay(reviews)), "moments") as bar:
        page = review_page(reviews, jobs, bar.advance)
    write_pages({file: page}, origin)
    warn(f"wrote {file_name(file)}")


def _solve_command(question: Question) -> str:
    """How to see the position again, with South as declarer."""
    holding, known = question.holding, question.conditions
    words = ["suit-tutor solve", letters(holding.north), letters(holding.south)]
    words += [f'--played "{written(known.played)}"'] * bool(known.played)
    words += ["--vacant {},{}".format(*known.vacant)] * (known.vacant != BOOK.vacant)
    return " ".join([*words, "--goal average"])

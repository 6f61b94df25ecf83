"""`suit-tutor review`: how declarer played his contracts."""

from contextlib import closing
from pathlib import Path

import click

from tutor.cli import progress
from tutor.cli.batch import jobs_option, json_option
from tutor.cli.deal import board_option, chosen_boards, failure_line, sources_argument
from tutor.cli.terminal import json_line, render, warn
from tutor.model.question import Question
from tutor.model.text.prose import Explanation, Section, Table
from tutor.reading.deals import Damaged
from tutor.reading.questions import question_fields
from tutor.review.measuring.double_dummy import has_solver
from tutor.review.records import table_record
from tutor.review.remarks import CardRemark
from tutor.review.summaries import Account, evening_summary, table_account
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
    """Find the cards that cost declarer, and judge each on what he could know.

    FILE_OR_LINK is a PBN or LIN file, - for standard input, or a BBO hand-viewer link in quotes.
    It gives the evening's summary, or with --board every card that cost.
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
    if reviews and not as_json and wanted is None:
        print(_summary(reviews), flush=True)
    if reviews and html:
        _write_page(reviews, html, origin, jobs)
    if len(reviews) < len(boards):
        raise click.exceptions.Exit(1)


def _summary(reviews: list[TableReview]) -> str:
    hints = ["--board N lists every card that cost."] * any(each.findings for each in reviews)
    hints += ['For the solver: pip install "suit-tutor[review]"'] * (not has_solver())
    return "\n".join([_text(evening_summary(reviews)), *hints])


def _text(account: Account) -> str:
    parts = [render(Explanation(account.headline, "", (Section("table", "", account.opening),)))]
    for heading, remarks in account.groups:
        parts.append(f"{heading.upper()}\n" + "\n\n".join(map(_moment, remarks)))
    parts.append("\n".join(map(_paragraph, account.notes)))
    return "\n\n".join(filter(None, parts))


def _moment(remark: CardRemark) -> str:
    hands = Table((), remark.hands)
    told = render(Explanation("", "", (Section("moment", remark.place, (hands, remark.text)),)))
    # The command is not wrapped, so that it can be pasted.
    question = remark.finding.suit_question
    return f"{told}\n  {_solve_command(question)}" if question else told


def _paragraph(text: str) -> str:
    return render(Explanation("", "", (Section("note", "", (text,)),)))


def _write_page(reviews: list[TableReview], file: Path, origin: Origin, jobs: int | None) -> None:
    from tutor.pages.review import moments_to_replay, review_page  # only now: it loads jinja2

    with progress.bar(len(moments_to_replay(reviews)), "moments") as bar:
        page = review_page(reviews, jobs, bar.advance)
    write_pages({file: page}, origin)
    warn(f"wrote {file_name(file)}")


def _solve_command(question: Question) -> str:
    """How to see the suit again, with dummy as North and declarer as South."""
    fields = question_fields(question)
    words = ["suit-tutor solve", str(fields.pop("north")), str(fields.pop("south"))]
    quoted = {name: f'"{text}"' if name == "played" else text for name, text in fields.items()}
    return " ".join([*words, *(f"--{name} {text}" for name, text in quoted.items())])

"""`suit-tutor femkort`."""

import click

from tutor.cli.batch import batch_options
from tutor.cli.endgame import run_endgame


@click.command("femkort", epilog='Try: suit-tutor femkort "KS QH" "QS AH"')
@click.argument("west", required=False)
@click.argument("east", required=False)
@click.option("--lead", metavar="W|E", help="Who is on lead. By default, West.")
@click.option("--led", metavar="CARD", help="The card just led; the other player is to move.")
@batch_options
def command(file: str | None, as_json: bool, jobs: int | None, **given: str | None) -> None:
    """Find who wins the last trick in Femkort, and how.

    WEST and EAST are hands of the same size, each in quotes: "KS 10H", "SK HT" or "♠K ♥AQ8".
    """
    run_endgame("femkort", given, file, as_json, jobs)

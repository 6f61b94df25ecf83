"""`suit-tutor schnapsen`."""

import click

from tutor.cli.batch import batch_options
from tutor.cli.endgame import run_endgame


@click.command(
    "schnapsen", epilog='Try: suit-tutor schnapsen "TS TC QD" "AS AC KC" --trump D --points 52,19'
)
@click.argument("leader", required=False)
@click.argument("follower", required=False)
@click.option("--trump", metavar="SUIT", help="S, H, D or C.")
@click.option("--points", metavar="L,F", help="The leader's and the follower's; 0 is no trick yet.")
@click.option("--pending", metavar="L,F", help="Marriage points that wait for a first trick.")
@click.option(
    "--led",
    metavar="CARD",
    help="The card just led; the follower is to move. Count a marriage declared with it.",
)
@click.option("--closed-by", metavar="leader|follower", help="Who closed the stock, if anyone did.")
@click.option("--points-at-close", metavar="N", help="What the closer's opponent had then.")
@click.option("--face-up", metavar="CARD", help="At the fifth trick: the trump under the stock.")
@click.option(
    "--unseen",
    metavar="CARDS",
    help="At the fifth trick: the cards of which one lies face down. LEADER holds the others.",
)
@batch_options
def command(file: str | None, as_json: bool, jobs: int | None, **given: str | None) -> None:
    """Value every card in a Schnapsen endgame, in game points for the player to move.

    LEADER and FOLLOWER are hands of up to five cards, each in quotes: "KS 10H" or "♠K ♥AQ".
    """
    run_endgame("schnapsen", given, file, as_json, jobs)

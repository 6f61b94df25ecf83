"""`suit-tutor femkort` and `suit-tutor schnapsen`."""

from collections.abc import Mapping
from functools import partial

import click

from tutor.cli.batch import batch_options, run_batch
from tutor.cli.terminal import json_line, render
from tutor.endgames.games import GAMES


@click.command("femkort", epilog='Try: suit-tutor femkort "KS QH" "QS AH"')
@click.argument("west", required=False)
@click.argument("east", required=False)
@click.option("--lead", metavar="W|E", help="Who is on lead. By default, West.")
@click.option("--led", metavar="CARD", help="The card just led; the other player is to move.")
@batch_options
def femkort(file: str | None, as_json: bool, jobs: int | None, **given: str | None) -> None:
    """Find who wins the last trick in Femkort, and how.

    WEST and EAST are hands of the same size, each in quotes: "KS 10H", "SK HT" or "♠K ♥AQ8".
    """
    _run("femkort", given, file, as_json, jobs)


@click.command(
    "schnapsen", epilog='Try: suit-tutor schnapsen "TS TC QD" "AS AC KC" --trump D --points 52,19'
)
@click.argument("leader", required=False)
@click.argument("follower", required=False)
@click.option("--trump", metavar="SUIT", help="S, H, D or C.")
@click.option("--points", metavar="L,F", help="The leader's and the follower's; 0 is no trick yet.")
@click.option("--pending", metavar="L,F", help="Marriage points that wait for a first trick.")
@click.option("--led", metavar="CARD", help="The card just led; the follower is to move.")
@click.option(
    "--marriage",
    metavar="counted|add",
    help="Whether the points include a marriage just led. By default, both are answered.",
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
def schnapsen(file: str | None, as_json: bool, jobs: int | None, **given: str | None) -> None:
    """Value every card in a Schnapsen endgame, in game points for the player to move.

    LEADER and FOLLOWER are hands of up to five cards, each in quotes: "KS 10H" or "♠K ♥AQ".
    """
    _run("schnapsen", given, file, as_json, jobs)


def _answer(name: str, as_json: bool, fields: Mapping[str, object]) -> str:
    game = GAMES[name]
    answer = game.solve(game.read(fields))
    if not as_json:
        return render(answer.explanation)
    return json_line(
        {
            **game.fields(answer.position),
            **game.record(answer),
            "themes": answer.themes,
            "summary": answer.explanation.summary,
        }
    )


def _run(
    name: str, given: Mapping[str, object], file: str | None, as_json: bool, jobs: int | None
) -> None:
    """Answer the position in `given`, or every row of `file`."""
    answer, columns = partial(_answer, name, as_json), GAMES[name].columns
    if file is None:
        print(answer(given))
        return
    hands = columns[:2]
    run_batch(
        file, answer, columns=columns, required=hands, given=given, as_json=as_json, jobs=jobs
    )

"""What the `femkort` and `schnapsen` commands share."""

from collections.abc import Mapping
from functools import partial

from tutor.cli.batch import run_batch
from tutor.cli.terminal import json_line, render
from tutor.endgames.games import GAMES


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


def run_endgame(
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

"""The user plays declarer's cards, and the coach judges each one and defends."""

from collections.abc import Sequence
from random import Random

from tutor.app.events import Message
from tutor.app.play.cards import SeatCard, verdict_message
from tutor.coach import Defenders, Turn, remark
from tutor.model.played import HANDS, written
from tutor.pages.drills import Continuation
from tutor.pages.suit_table import SuitTable, past_discards


def two_hands(start: Turn, defenders: Defenders, deal: str, cards: Sequence[SeatCard]) -> Message:
    """The same `deal` and the same cards always meet the same defence.

    Cards after the ending are passed over: a link may have been made against another defence.
    """
    table = SuitTable(start)

    def defended(turn: Turn) -> tuple[Turn, Continuation | None]:
        """After every card that is not the user's to choose."""
        while True:
            turn = past_discards(turn)
            if (end := table.ending(turn, defenders)) or turn.play.is_declarers:
                return turn, end
            replies, weights = zip(*defenders.replies(turn), strict=True)
            (turn,) = Random(f"{deal} {written(turn.play.known.played)}").choices(replies, weights)

    (turn, end), verdict = defended(start), None
    for played in cards:
        if end:
            break
        if played.seat not in HANDS or not played.is_legal(turn.play):
            raise played.refused()
        verdict = turn.verdict(played.seat, played.card)
        if verdict.is_right:
            turn, end = defended(verdict.after)
        else:
            turn, end = verdict.after, table.mistake(verdict, defenders)
    if end is None:
        # Only the hint is marked right. Any other card is judged when it is played.
        hint = next(each for each in turn.hinted if each.is_right)
        choices = [table.choice(each, each is hint) for each in turn.hinted]
        end = Continuation((), table.drill.turn(table.prompt(turn.play), choices))
    return {
        "drill": table.drill.message(
            Continuation((*table.events(turn.play), *end.events), end.node)
        ),
        "last": verdict and verdict_message(verdict, remark(verdict) * verdict.is_right),
        "news": len(table.events(verdict.after.play)) if verdict else 0,
    }

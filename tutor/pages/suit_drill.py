"""Play it for a suit, written out: every card the student might choose, and some replies."""

from typing import Final

from markupsafe import Markup

from tactics.cards import Cards
from tutor.coach import Coach, Defenders, PlaySoFar, Turn, remark
from tutor.engine import Allowance, Solver
from tutor.model.question import Goal, Seats
from tutor.pages.drills import CardChoice, Continuation, NoChoice
from tutor.pages.suit_table import SuitTable, past_discards

VARIETY: Final = 36  # about how many different defences the explained line may meet
STEPS: Final = 20_000  # of the exact search, for all the cards of one problem
_MOST_REPLIES: Final = 3  # to any one card
_Way = tuple[Continuation, bool]  # and whether it ends the play


def suit_drill(
    solver: Solver, goal: Goal, seats: Seats, defenders: Defenders, variety: int = VARIETY
) -> Markup:
    """The page's data, or `TooLarge`, `TooLong` or `NoChoice`."""
    start = Coach(solver, goal, seats, Allowance(STEPS)).now
    table = SuitTable(start)

    def onward(turn: Turn, since: PlaySoFar | None, variety: int, swapped: Cards) -> list[_Way]:
        """The ways to the student's next card, or to an ending. `swapped` cards had equals."""
        turn = past_discards(turn)
        events = table.events(turn.play, since)
        if end := table.ending(turn, defenders):
            return [(Continuation((*events, *end.events), end.node), True)]
        if turn.play.is_declarers:
            node = table.drill.turn(table.prompt(turn.play), choices(turn, variety, swapped))
            return [(Continuation(events, node), False)]
        replies = defenders.replies(turn)[: max(1, min(variety, _MOST_REPLIES))]
        ways = [onward(each.after, since, variety // len(replies), swapped) for each in replies]
        # Where this defender has but one reply, the variety is his partner's.
        return ways[0] if len(ways) == 1 else [each[0] for each in ways]

    def choices(turn: Turn, variety: int, swapped: Cards) -> list[CardChoice]:
        made: list[CardChoice] = []
        for verdict in turn.hinted:
            if not verdict.is_right:
                branches, said = [table.mistake(verdict, defenders)], ""
            else:
                # Most of the variety goes to the first right card, which most students will choose.
                share = variety // (3 if any(each.right for each in made) else 1)
                equals = swapped + verdict.cards * (len(verdict.cards) > 1)
                ways = onward(verdict.after, verdict.after.play, share, equals)
                branches, said = [way for way, _ in ways], remark(verdict, swapped)
            choice = table.choice(verdict, verdict.is_right)
            made.append(choice._replace(branches=tuple(branches), remark=said))
        return made

    if not (starts := [way for way, is_end in onward(start, None, variety, ()) if not is_end]):
        raise NoChoice
    return table.drill.data(*starts)

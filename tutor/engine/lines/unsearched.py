"""The line that needs no search, for when time has run out: from the top, whatever happens."""

from functools import cache

from tactics.cards import Cards, Defender
from tactics.plays import Tactic
from tactics.position import Position
from tutor.model.conventions import from_the_top, third_hands
from tutor.model.line import Reply, Round
from tutor.model.question import BOOK
from tutor.model.rules import only
from tutor.model.trick import Trick, after_trick, leaders, on_the_table, possible_cards, without


def top_line(start: Position) -> Round | None:
    """Its plays are carried as sequences, and a line made of it shows no tactics."""

    @cache
    def line(position: Position) -> Round | None:
        if not leaders(position):
            return None
        step, replies = from_the_top(position), []
        hand, lead = step.led(position)
        seconds = _cards(position, hand, position.missing)
        for second, third in third_hands(position, only(step), seconds).items():
            sequels = tuple(
                ((fourth,), line(after_trick(position, Trick(hand, lead, second, third, fourth))))
                for fourth in _cards(position, 1 - hand, without(position.missing, second))
            )
            replies.append(Reply((second,), third, Tactic.SEQUENCE, None, sequels))
        return Round(hand, lead, tuple(replies))

    return line(start)


def _cards(position: Position, defender: Defender, missing: Cards) -> Cards:
    if (played := on_the_table(position, defender)) is not None:
        return (played,)
    return possible_cards(missing, BOOK, defender)

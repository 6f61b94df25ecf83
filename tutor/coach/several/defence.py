"""What the defence plays next in several suits, on lies that declarer's line copes with."""

from collections.abc import Iterator
from random import Random
from typing import Final

from tactics.cards import NO_CARD, TEN, Card
from tutor.coach.several.play import EXIT, JointCard, JointPlay
from tutor.coach.several.verdicts import JointTurn
from tutor.model.played import DEFENDERS, HANDS
from tutor.model.several.following import is_enough
from tutor.model.several.layouts import JointSet
from tutor.model.several.spots import their_leads
from tutor.model.several.tableau import Tableau

_WINS_OFTENER: Final = 3  # than he holds up


class JointDefenders:
    """For one deal, which the `seed` settles: the same cards always meet the same defence."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed)
        self._usual: JointSet = -1  # the lies on which their cards so far were natural ones

    def likely(self, lies: JointSet) -> JointSet:
        """Those of these on which they would have played so, if there are any."""
        return lies & self._usual or lies

    def defended(self, turn: JointTurn) -> JointTurn:
        """After every card that is not declarer's to choose."""
        while turn.play.seats and turn.hopes:
            if not turn.play.is_declarers:
                turn = self._reply(turn)
            elif [card for each in turn.choices for _, _, card in each] == [NO_CARD]:
                turn = turn.after(turn.choices[0][0])
            else:
                break
        return turn

    def _reply(self, turn: JointTurn) -> JointTurn:
        play, coach, hopes = turn.play, turn.coach, self.likely(turn.hopes)
        ways = _follows(play) if play.trick else _leads(play)
        replies = [
            (turn.after(card), lies & hopes, often) for card, lies, often in ways if lies & hopes
        ]
        for test in (
            lambda after: not is_settled(after.play),
            lambda after: not coach.can_make(after.play.spot, after.play.spot.lies),
            lambda after: after.play.tricks[-1][0] != EXIT,
        ):
            if len(replies) > 1:
                replies = [each for each in replies if test(each[0])] or replies
        weights = [often * coach.layouts.weigh(lies) for _, lies, often in replies]
        ((after, self._usual, _),) = self._random.choices(replies, weights)
        return after


def is_settled(play: JointPlay) -> bool:
    """Whether the play is over, or declarer has only to cash his winners."""
    tableau = play.spot.tableau
    if not isinstance(tableau, Tableau) or not play.seats:
        return True
    return tableau.footing.defender is None and is_enough(tableau)


def _leads(play: JointPlay) -> Iterator[tuple[JointCard, JointSet, int]]:
    """An exit, or the top of some honours, or his lowest card: each with where he has it."""
    lower: dict[int, JointSet] = {}
    for led, spot in their_leads(play.layouts, play.spot):
        if led is None:
            yield JointCard(play.seats, EXIT, NO_CARD), spot.lies, 1
            continue
        at, name = led
        cards = _run(play, at, name)
        if cards[0] >= TEN and cards[1:]:
            yield JointCard(play.seats, at, cards[0]), spot.lies, 1
        else:
            yield JointCard(play.seats, at, cards[-1]), spot.lies & ~lower.get(at, 0), 1
        lower[at] = lower.get(at, 0) | spot.lies


def _follows(play: JointPlay) -> Iterator[tuple[JointCard, JointSet, int]]:
    """His lowest card, or his cheapest winner: each with where it is that, and how often played."""
    assert play.trick
    (at, played), seat = play.trick, play.seats
    position, best = play.tableau.suits[at], max(played.falls, key=lambda fall: fall.card)
    assert position.under_way
    is_second = len(played.cards) == 1
    may_win = best.seat in HANDS and (not is_second or best.card >= TEN)
    lower = winning = 0
    for each in play.layouts.follows(at, position.missing, DEFENDERS.index(seat)):
        lies = play.spot.narrowed(each).lies
        # A card that was on the table before the question may lie inside the run.
        beaten = max((c for c in position.under_way[1:] if c and c < each.card), default=NO_CARD)
        real = min((c for c in _run(play, at, each.card) if c > beaten), default=NO_CARD)
        yield JointCard(seat, at, real), lies & ~lower, 1
        if may_win and each.card > best.card:
            yield JointCard(seat, at, real), lies & ~winning, 1 if is_second else _WINS_OFTENER
            winning |= lies
        lower |= lies


def _run(play: JointPlay, at: int, name: Card) -> tuple[Card, ...]:
    """The real cards that still go by this name."""
    return play.unplayed(at, next((r for r in play.layouts.suits[at].runs if r[0] == name), ()))

"""How hard rules are to read. Of the rules that work, the drafter prints the lightest.

The weights are a matter of taste, set by reading published problems. They never affect a value.
"""

from collections.abc import Sequence
from functools import lru_cache

from tactics.cards import RUFF, SUIT, TEN, Card, Cards, Hand
from tactics.position import UNLIMITED, Position
from tactics.seven import has_cover, in_sequence
from tutor.model.rules import LOW, Plan, Step, When

WORTH_NAMING = 8  # a finesse of a lower card is, to a player, a duck
STEP = 4  # the unit: plans that differ by less are told apart by which play is more natural
NESTING = 3  # a case within a case
LEANING = 2 * STEP  # a condition that is only right after an earlier one: "otherwise, if"
NEEDLESS = STEP  # a case that only says to play from the top
ALTERNATIVE = STEP  # "if this, or if that"
_BACKWARDS = 2 * STEP  # a condition that nothing happens, which makes the usual way an exception
_REPLY = 3 * STEP - 1
_MISNAMED = 3 * STEP  # a step that is not what a player would call the play
MARKED_FINESSE = 2
SHORT_HAND_FIRST = 2 * STEP + 1
_AFTER_A_SHOW_OUT = STEP  # a reply that nobody could get wrong, unless it is to play low
_STAND_IN = 8  # "or the ten, if you still hold it"
_UNNAMED = 9  # "cover West's card", which leaves the reader to work out his own
COVERING = STEP + _UNNAMED  # however often it is done
_SPOT = 6  # a card that nobody would think of playing to win
_DEEP = 2  # a player would sooner begin with an honour than with the eight
_ROUNDABOUT = 2  # leading to a winner that could be cashed
_UNPRACTICAL = STEP  # leading an honour that could be led toward, so second hand has no problem


@lru_cache(maxsize=1 << 10)
def of_cards(runs: tuple[Cards, ...], group: Cards) -> int:
    """Books speak of honours and of low cards, seldom of a nine, and never of "the six or lower".

    `runs` are those that are still out.
    """
    cards = [card for run in runs if run[0] in group for card in run]
    others = [card for run in runs if run[0] not in group for card in run]
    if not cards:
        return 0
    if cards[-1] >= TEN:
        return int(len(cards) > 2 and max(others, default=0) >= TEN)
    if cards[0] < TEN <= min(others, default=0):
        return 2
    if len(cards) <= 3 and cards[-1] >= TEN - 2:
        return 3
    return 2 * STEP


@lru_cache(maxsize=1 << 12)
def of_condition(runs: tuple[Cards, ...], when: When) -> int:
    if when.is_void and (when.second, when.fourth).count(()) and when.won is None:
        return STEP - 1
    groups = [group for group in when[:4] if group]
    parts = len(groups) + (when.won is not None)
    # Books set second hand's card apart first, since it comes first.
    is_backwards = when.neither or any(runs[-1][0] in group for group in groups if runs[1:])
    oblique = (not when.second) + _BACKWARDS * bool(is_backwards and not when.is_void)
    return STEP * parts + oblique + sum(of_cards(runs, group) for group in groups)


def of_opening(runs: Sequence[Cards], positions: Sequence[Position], opening: Plan) -> int:
    """A step with its replies, before anything that follows it. The likeliest position is first."""
    position, step = positions[0], opening.step
    out = tuple([run for run in runs if run[0] in position.missing])
    cost = STEP + _STAND_IN * len(opening.spares) + _UNNAMED * opening.covers
    cost += sum(
        _REPLY + of_cards(out, seconds)
        if any(seconds)
        else _AFTER_A_SHOW_OUT * (1 + (third == LOW))
        for seconds, third in opening.replies
    )
    if position.under_way:
        return cost
    if is_overruled(position, opening) or all(is_makeshift(each, step) for each in positions):
        return cost + _MISNAMED
    cost += _UNPRACTICAL * _starts_from_a_tenace(position, step)
    cost += _SPOT * (not step.ducks and is_forlorn(position, step.hand, step.high))
    cost += _DEEP * (LOW < step.high <= WORTH_NAMING and _is_first(position))
    cost += _MISNAMED * runs_a_spot(position, step)
    cost += _ROUNDABOUT * _could_be_led_towards(position, step)
    roundabout = (
        position.entries == UNLIMITED and position.is_master(step.third) and step.third != RUFF
    )
    return cost + _ROUNDABOUT * (roundabout and not opening.replies)


def is_forlorn(position: Position, hand: Hand, card: Card) -> bool:
    """Whether to try to win with this card, on a lead from `hand`, is to a player a duck."""
    if card >= TEN or position.is_master(card):
        return False
    is_deep = sum(theirs > card for theirs in position.missing) > 3
    return card < WORTH_NAMING or (is_deep and not has_cover(position, 1 - hand, card))


def runs_a_spot(position: Position, step: Step) -> bool:
    """Whether a hand's last spot card is run, where a player would lead to the honour opposite."""
    held, opposite = position.hands[step.hand], position.hands[1 - step.hand]
    is_last = held == (step.lead,) and step.third == LOW and step.lead <= TEN
    is_alone = len(opposite) == 2 or not in_sequence(position, step.lead)
    return is_last and is_alone and step.lead < max(opposite, default=0) < position.top_missing


def _could_be_led_towards(position: Position, step: Step) -> bool:
    """Whether an honour is led to lose, with low cards in both hands."""
    held, opposite = position.hands[step.hand], position.hands[1 - step.hand]
    if not (opposite and TEN <= step.lead < position.top_missing):
        return False
    return opposite[0] < step.lead and not position.are_equals(
        step.lead, max(held[-1], opposite[0])
    )


def _is_first(position: Position) -> bool:
    return len(sum(position.hands, position.missing)) == len(SUIT)


def _starts_from_a_tenace(position: Position, step: Step) -> bool:
    """Whether the first lead is a loser from the top of a tenace, with small cards opposite."""
    held, opposite = position.hands[step.hand], position.hands[1 - step.hand]
    if not (_is_first(position) and opposite and position.entries == UNLIMITED):
        return False
    lower = [card for card in held if card > max(opposite[0], TEN - 2)]
    gaps = (card for card in position.missing if lower and lower[-1] < card < step.lead)
    return any(gaps) and not position.is_master(step.lead)


def is_overruled(position: Position, opening: Plan) -> bool:
    """Whether third hand's card is not the one that he plays when second hand plays low."""
    return bool(position.missing) and opening.reply(position, position.missing[-1]) is not None


def is_makeshift(position: Position, step: Step) -> bool:
    """Whether the step names a spot card, and really means to cover whatever second hand plays."""
    opposite, lowest = position.playable(1 - step.hand), position.missing[-1:]
    if step.ducks or not lowest:
        return False
    return step.high < lowest[0] < opposite[0]


def is_plain(plan: Plan | None) -> bool:
    """Whether it is just one natural step after another, so long as nobody shows out."""
    if plan is None or plan.ending:
        return True
    turns = any(not case.is_void for case in plan.cases) or any(max(s) for s, _ in plan.replies)
    return not turns and not (plan.covers or 0 < plan.step.high <= TEN) and is_plain(plan.then)

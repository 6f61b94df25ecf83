"""What a reader does where the words say nothing.

If second hand beats the card that he meant to play, he covers as cheaply as he can, or plays low;
a hand that can ruff covers by ruffing. Where the words end he plays his highest cards, in any
order.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache

from tactics.cards import NO_CARD, RUFF, TEN, Card
from tactics.position import EITHER, NO_RUFFS, UNLIMITED, Position
from tutor.model.rules import LOW, Plan, Step
from tutor.model.trick import Trick, after_trick, leaders

LOWEST_FINESSE = 7  # nobody speaks of finessing the five


@lru_cache(maxsize=1 << 13)
def third_hand(position: Position, plan: Plan, second: Card) -> Card:
    """Third hand's card by the plan's rules, or else by the first convention."""
    return third_hands(position, plan, (second,))[second]


def third_hands(position: Position, plan: Plan, seconds: Sequence[Card]) -> dict[Card, Card]:
    """The same, for each of these cards from second hand."""
    lead, third = plan.step_in(position).cards(position) or (NO_CARD, NO_CARD)
    thirds, opposite = dict.fromkeys(seconds, third), 1 - plan.step.hand
    led, high = position.facing(NO_CARD), max(lead, third)
    for second in () if plan.step.ducks else seconds:
        if second >= high or led >= high:
            cover = position.cheapest_over(opposite, max(second, led))
            thirds[second] = cover or position.lowest(opposite)
    for second in seconds if plan.replies else ():
        if (named := plan.reply(position, second)) is not None:
            thirds[second] = named
    return thirds


def is_put_up(position: Position, card: Card) -> bool:
    """Whether second hand's card to a defender's lead is meant to win: an honour that beats it."""
    return card >= TEN and card > position.facing(NO_CARD)


@lru_cache(maxsize=1 << 13)
def top_steps(position: Position) -> tuple[Step, ...]:
    """Each way to play a highest card. The first is a good player's: from the shorter hand."""
    hands, able = position.hands, leaders(position)
    if position.under_way:
        return (Step(able[0], position.lowest(able[0]), LOW),)
    top = max(hands[0] + hands[1])
    holders = [hand for hand in EITHER if hands[hand] and position.are_equals(hands[hand][0], top)]
    holders.sort(key=lambda holder: (len(hands[holder]), hands[holder][1:]))
    on_lead = [leader for leader in able if leader in position.on_lead] or able
    # With few entries, it matters which of a hand's winners goes first.
    several = position.entries != UNLIMITED
    return tuple(
        Step(hand, card, LOW) if hand in on_lead else Step(1 - hand, LOW, card)
        for hand in holders
        for card in hands[hand]
        if card == hands[hand][0] or (several and position.is_master(card))
    )


def short_hand_first(position: Position) -> list[Step]:
    """Those of the ways that play the card from the shorter hand, if both hands have one."""
    steps, hands = top_steps(position), position.hands
    lengths = [len(hands[step.hand if step.lead > step.third else 1 - step.hand]) for step in steps]
    return [step for step, length in zip(steps, lengths, strict=True) if length == lengths[0]]


def from_the_top(position: Position) -> Step:
    """As a good player means it: with no master to play, he ruffs a low card if he can."""
    if position.ruffs != NO_RUFFS and not position.under_way:
        for hand in leaders(position):
            held, opposite = position.hands[hand], position.playable(1 - hand)
            if opposite[0] == RUFF and not position.is_master(held[0]):
                return Step(hand, LOW, RUFF)
    return top_steps(position)[0]


@lru_cache(maxsize=1 << 13)
def top_tricks(position: Position) -> int:
    """Tricks that play from the top is sure of, however the missing cards lie."""
    if position.under_way or not leaders(position):
        return 0
    return _sure_after(position, from_the_top(position), top_tricks)


@lru_cache(maxsize=1 << 14)
def careless_tricks(position: Position) -> int:
    """The same, with the highest cards played in the worst order and nothing ruffed."""
    if position.under_way or not leaders(position):
        return 0
    return min([_sure_after(position, step, careless_tricks) for step in top_steps(position)])


def _sure_after(position: Position, step: Step, later: Callable[[Position], int]) -> int:
    missing = position.missing
    lead, third = step.cards(position) or (NO_CARD, NO_CARD)
    winners = [card for card in missing if card > max(lead, third)]
    if position.entries == UNLIMITED and not (winners and position.danger is not None):
        # The worst case is one defender with every card, who wins as cheaply as he can.
        trick = Trick(step.hand, lead, NO_CARD, third, (winners or missing or (NO_CARD,))[-1])
        return (not winners) + later(after_trick(position, trick))
    if winners:
        return 0  # the danger hand may win it, or a defender hold up and strand the suit
    # A high card that falls changes which cards are equals, and so where the lead ends up.
    after = after_trick(position, Trick(step.hand, lead, NO_CARD, third, NO_CARD))
    cuts = {missing.index(card) for card in missing} | {len(missing)}
    return 1 + min(later(after._replace(missing=missing[cut:])) for cut in cuts)


@lru_cache(maxsize=1 << 13)
def is_decided(position: Position, need: int | None) -> bool:
    """Whether the top cards give `need` more tricks; with no target, all that are left."""
    if not leaders(position):
        return True
    return top_tricks(position) >= (position.rounds if need is None else need)


def is_routine(position: Position, need: int) -> bool:
    """The same for a line's first position, where masters may be left after a trick under way."""
    if not (trick := position.under_way):
        return is_decided(position, need)
    top = max(position.top_missing, position.facing(trick.second or NO_CARD))
    unplayed = [card for card in sum(position.hands, ()) if card not in (trick.lead, trick.third)]
    is_free = position.entries == UNLIMITED and not position.may_stop
    return is_free and need < position.rounds and need <= sum(card > top for card in unplayed)

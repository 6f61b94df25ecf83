"""A line played out on one layout against the obvious defence, and what happens to which card."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import Final, NamedTuple

from tactics.cards import EAST, JACK, NO_CARD, RUFF, TEN, WEST, Card, Cards, Defender
from tactics.position import Position
from tutor.engine import Solver
from tutor.model.conventions import third_hand
from tutor.model.layouts import Layout, Target
from tutor.model.line import Line
from tutor.model.moment import Moment
from tutor.model.recital import Recital
from tutor.model.rules import Step, only
from tutor.model.trick import Trick, stop_after

_SPOT: Final = 7  # such a card is "small", unless it wins a finesse


class Fate(Enum):
    """What a trick does. Each speaks of a card of `ours` and one of `theirs`."""

    DROPS = auto()  # theirs is the lowest that he has, and falls under ours
    PINS = auto()  # the same in fourth seat, when ours was led and is no master
    CAPTURES = auto()  # he played theirs before ours, which beats it
    GOES_IN = auto()  # second hand plays theirs, and third hand covers it
    FALLS_TOO = auto()  # theirs is played to the same trick as the card just spoken of
    WINS = auto()  # ours wins, although a higher card is out
    FORCES = auto()  # theirs wins, and a card of ours between the two makes a trick later
    LOSES = auto()  # ours loses to theirs
    ON_AIR = auto()  # theirs wins a trick to which both our hands played low
    CONCEDES = auto()  # a round is lost, and no more need be said
    COVERED = auto()  # ours was led, and second hand beat it
    SHOWS_OUT = auto()
    RUFFS = auto()
    IS_GOOD = auto()  # ours wins as a master, which it was not at first; a long card has no name


class Incident(NamedTuple):
    """`trick` counts from 0. `defender` played `theirs`, a real card."""

    trick: int
    fate: Fate
    ours: Card = NO_CARD
    theirs: Card = NO_CARD
    defender: Defender = EAST


class PlayedOut(NamedTuple):
    """`starts` are the moments at which the `tricks` began."""

    layout: Layout
    starts: tuple[Moment, ...]
    tricks: tuple[Trick, ...]


def play_out(solver: Solver, line: Line, layout: Layout, target: Target) -> PlayedOut:
    """The printed words, until the target is made; no tricks if they do not get there.

    The defenders play their obvious cards, unless to play low, to cover or to take a trick would
    hold declarer up for longer. Subtler cards muddle a story.
    """
    defence, wanted = solver.conditions.defence, target or line.results[layout]

    def longest(script: Recital, start: Moment) -> PlayedOut:
        if start.won >= wanted or start.is_over:
            return PlayedOut(layout, (), start.tricks * (start.won >= wanted))
        position = start.position
        hand, lead = script.lead(position)
        is_run = lead > position.lowest(1 - hand) and lead > _SPOT
        begun = start.play(hand, lead)
        is_cheap = max(lead, script.third(position, min(begun.replies))) < _SPOT
        best = NO_CARD if is_run or is_cheap else max(position.playable(1 - hand))
        ends = (
            end
            for second, led in _plain_cards(begun, best)
            for _, end in _plain_cards(led.play(1 - hand, script.third(position, second)), NO_CARD)
        )
        plays = [longest(script.after(end.tricks[-1]), end) for end in ends]
        if not all(each.tricks for each in plays):  # a story must not count on their help
            return PlayedOut(layout, (), ())
        this = slice(len(start.tricks), len(start.tricks) + 1)
        played = max(plays, key=lambda e: (len(e.tricks), not any(map(_is_a_gift, e.tricks[this]))))
        return played._replace(starts=(start, *played.starts))

    start = Moment.start(solver.layouts, "honest" if defence == "best" else defence, layout)
    return longest(Recital.of(line), start)


def _is_a_gift(trick: Trick) -> bool:
    """Whether a small card wins over second hand, who in real life would put in a higher one."""
    return trick.won and NO_CARD < trick.second < max(trick.lead, trick.third) < _SPOT


def _plain_cards(moment: Moment, best: Card) -> list[tuple[Card, Moment]]:
    """A defender's obvious card, then his lowest and any that beats the `best` still to come."""
    tries = replace(moment, usual=frozenset(moment.held)).replies
    plain = [each for each in tries.items() if each[1].usual or not min(tries) < each[0] < best]
    return sorted(plain, key=lambda each: not each[1].usual)


def instead(start: Moment, step: Step) -> list[Moment]:
    """After a trick to which declarer plays the step, for each defence: the obvious one first."""
    start = replace(start, usual=frozenset(start.held))
    hand, lead = step.led(start.position)
    ends = (
        end
        for second, after in start.play(hand, lead).replies.items()
        for end in after.play(hand, third_hand(start.position, only(step), second)).replies.values()
    )
    return sorted(ends, key=lambda end: not end.usual)


def real_hands(layout: Layout, runs: Sequence[Cards]) -> tuple[Cards, Cards]:
    """East's cards and West's, if West has the higher of equals."""
    west = tuple(card for run in runs for card in run[: layout.west.count(run[0])])
    return tuple(card for run in runs for card in run if card not in west), west


def incidents(played: PlayedOut, runs: Sequence[Cards]) -> list[Incident]:
    """What happens on each trick that a later winner depends on."""
    real, found = [*_real_tricks(played, runs)], list[Incident]()
    promoted: list[Card] = []
    for count, trick in reversed([*enumerate(real)]):
        here = [*_incidents(count, played.starts[count].position, trick, promoted)]
        found[:0] = here
        ours = max(trick.lead, trick.third)
        # A card that wins once the defenders are out of the suit is only a long card.
        is_promoted = trick.won and (trick.second + trick.fourth or ours > _SPOT + 1)
        if (is_promoted and ours < RUFF) or any(each.fate is Fate.FORCES for each in here):
            promoted.append(ours)
    finesses = [each.trick for each in found if each.fate is Fate.WINS]
    voids = [each for each in found if each.fate is Fate.SHOWS_OUT]
    telling = [each for each in voids[:1] if finesses and each.trick < finesses[0]]
    found = [each for each in found if each not in voids or each in telling]
    # To name one of the many equals at the bottom would be to spell them all out.
    many = runs[-1] if runs and len(runs[-1]) > 3 else ()
    found = [
        each._replace(theirs=NO_CARD)
        if each.fate is Fate.CONCEDES and each.theirs in many
        else each
        for each in found
    ]
    good = _last_set_up(played, real, found)
    return [*(each for each in found if each.trick < good.trick), good] if good else found


def _last_set_up(
    played: PlayedOut, real: Sequence[Trick], found: Sequence[Incident]
) -> Incident | None:
    """The last winner that was no master at first, if nothing is left to tell after it."""
    for count, trick in reversed([*enumerate(real)]):
        card = max(trick.lead, trick.third)
        if not played.starts[0].position.is_master(card):
            is_long = card < TEN and not trick.second + trick.fourth
            is_good = played.starts[count].position.is_master(card) and trick.won
            return Incident(count, Fate.IS_GOOD, card * (not is_long)) if is_good else None
        if card == RUFF or any(each.trick == count for each in found):
            break
    return None


def mishap(played: PlayedOut, runs: Sequence[Cards]) -> Incident | None:
    """What befalls the card that declarer tries on the last of these tricks."""
    *_, trick = _real_tricks(played, runs)
    count, position = len(played.tricks) - 1, played.starts[-1].position
    ours, theirs = max(trick.lead, trick.third), max(trick.second, trick.fourth)
    is_harmful = ours > _SPOT and position.danger is None
    if not trick.won and (is_harmful or stop_after(position, played.tricks[-1])):
        return Incident(count, Fate.LOSES, ours, theirs, _who_played(trick, theirs))
    if trick.lead >= TEN and trick.lead < trick.second and not position.under_way:
        return Incident(count, Fate.COVERED, trick.lead, trick.second, trick.hand)
    return None


def _real_tricks(played: PlayedOut, runs: Sequence[Cards]) -> Iterator[Trick]:
    """Each defender plays the lower of his equals first."""
    hands, tops = [*map(list, real_hands(played.layout, runs))], {r[0]: r for r in runs}

    def real(defender: Defender, card: Card) -> Card:
        own = [each for each in hands[defender] if each in tops.get(card, ())]
        return hands[defender].pop(hands[defender].index(own[-1])) if own else card

    for trick in played.tricks:
        second, fourth = real(trick.hand, trick.second), real(1 - trick.hand, trick.fourth)
        yield trick._replace(second=second, fourth=fourth)


def _who_played(trick: Trick, card: Card) -> Defender:
    return WEST if trick.card_of(WEST) == card else EAST


def _incidents(
    count: int, position: Position, trick: Trick, promoted: Sequence[Card]
) -> Iterator[Incident]:
    ours, theirs = max(trick.lead, trick.third), max(trick.second, trick.fourth)
    is_on_table = bool(position.under_way and position.under_way.defender_led)

    def incident(fate: Fate, card: Card = theirs, own: Card = ours) -> Incident:
        return Incident(count, fate, own, card, _who_played(trick, card))

    def matters(card: Card) -> bool:
        return card > _SPOT and any(each < card for each in promoted)

    if is_on_table and trick.fourth > ours:
        yield incident(Fate.CONCEDES)
    elif not trick.won:
        if is_split := trick.lead < trick.second < trick.third and matters(trick.second):
            yield incident(Fate.GOES_IN, trick.second)
        lowest = position.lowest(trick.hand), position.lowest(1 - trick.hand)
        rose = theirs == trick.second and (trick.lead, trick.third) == lowest
        is_led_up = trick.lead < max(TEN, *position.playable(1 - trick.hand))
        is_idle = not any(card < ours for card in position.missing) or rose
        if ours <= _SPOT or (ours < TEN and is_idle) or (rose and is_led_up):
            is_high = theirs >= TEN and matters(theirs) and not position.under_way
            yield incident(Fate.ON_AIR if is_high else Fate.CONCEDES)
        else:
            kept = (card for card in promoted if card > _SPOT)
            forces = theirs >= TEN and any(card < theirs for card in kept)
            yield incident(Fate.FORCES if forces else Fate.LOSES)
        lower = min(trick.second, trick.fourth)
        is_news = not is_split and not (is_on_table and lower == trick.fourth)
        if is_news and (lower >= JACK or matters(lower)):
            yield incident(Fate.FALLS_TOO, lower)
    elif ours == RUFF:
        yield incident(Fate.RUFFS, trick.second * matters(trick.second))
    elif trick.fourth < ours == trick.lead < position.top_missing and matters(trick.fourth):
        is_pin = not is_on_table
        yield incident(Fate.PINS if is_pin else Fate.CAPTURES, trick.fourth, trick.lead)
    elif trick.lead < trick.second == theirs and (
        theirs >= JACK or matters(theirs) or matters(trick.fourth)
    ):
        yield incident(Fate.CAPTURES)
        if matters(trick.fourth) and not is_on_table:
            yield incident(Fate.FALLS_TOO, trick.fourth)
    elif not position.is_master(ours):
        yield Incident(count, Fate.WINS, ours)
        if trick.fourth >= TEN and not is_on_table:
            yield incident(Fate.FALLS_TOO, trick.fourth)
    elif matters(theirs):
        yield incident(Fate.CAPTURES if is_on_table else Fate.DROPS)
    elif trick.shows_out and trick.second + trick.fourth:
        yield incident(Fate.SHOWS_OUT, NO_CARD)

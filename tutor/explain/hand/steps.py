"""What declarer does at each trick, and the course that the plan most often takes."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import Final, NamedTuple

from tactics.cards import Hand
from tutor.explain.hand.rehearsal import Scene
from tutor.model.hand.question import DEFENDING, PackCard, first_hand

Play = tuple[Scene, ...]
OFTEN: Final = 0.12  # of the deals: a case that is rarer is left to the full answer


class Deed(Enum):
    WIN = auto()  # their lead
    HOLD_UP = auto()
    FOLLOW = auto()  # their lead, which cannot be won
    CASH = auto()
    CROSS = auto()
    FINESSE = auto()
    TOWARDS = auto()
    RUN = auto()
    DRIVE = auto()
    DUCK = auto()
    CONCEDE = auto()
    CLAIM = auto()


class Step(NamedTuple):
    """`card` is the one that matters, which `hand` holds. `other` is a high card spent opposite."""

    deed: Deed
    suit: int
    hand: Hand = 0
    card: PackCard | None = None
    other: PackCard | None = None


class Event(Enum):
    HOLDS = auto()
    LOSES = auto()
    SHOWS_OUT = auto()
    FALLS = auto()
    NOT_ENOUGH = auto()


class Sign(NamedTuple):
    """What was seen at the trick before."""

    event: Event
    defender: int | None = None
    card: PackCard | None = None


class Stage(NamedTuple):
    """A step, in a typical scene. It may wait on a `sign`; `else_` are the other cases."""

    step: Step
    scene: Scene
    plays: tuple[Play, ...]  # each from this trick on
    sign: Sign | None = None
    else_: tuple[tuple[Sign, tuple["Stage", ...]], ...] = ()


def step_of(scene: Scene) -> Step:
    suit, first = scene.suit, first_hand(scene.trick.leader)
    if scene.is_claimed:
        return Step(Deed.CLAIM, 0)
    played = [(scene.card(hand), hand) for hand in (0, 1) if scene.card(hand).suit == suit]
    if not played:
        return Step(Deed.FOLLOW, suit)
    (card, hand), (low, other) = max(played), min(played)
    if not scene.we_lead:
        top = max(scene.held(0) + scene.held(1))
        if scene.is_won:
            return Step(Deed.WIN, suit, hand, card)
        is_held_up = not scene.above(top) or (
            top > max(c for c in scene.trick.cards if c.suit == suit)
            and top in scene.held(1 - first)
        )
        return (
            Step(Deed.HOLD_UP, suit, int(top in scene.held(1)), top)
            if is_held_up
            else Step(Deed.FOLLOW, suit)
        )
    above, mine, both = scene.above(card), scene.held(hand), scene.held(0) + scene.held(1)
    is_spent = (
        low != card and (low != scene.held(other)[-1] or low.rank > 9) and scene.above(low) == above
    )
    is_unblocked = low != card and low != scene.held(other)[-1]
    spent = (
        low
        if (is_spent and hand != first and card != mine[-1]) or (is_unblocked and hand == first)
        else None
    )
    if is_spent and hand != first and not above:
        spent = low
    if not above:
        return Step(Deed.CASH if hand == first else Deed.CROSS, suit, hand, card, spent)
    beaten = [each for each in scene.out if each.suit == suit and each < card]
    equals = [each for each in both if scene.above(each) == above]
    covers = [each for each in both if len(scene.above(each)) < len(above)]
    if (
        len(above) > 3
        or len(beaten) < len(above) - 1
        or (card.rank < 8 and len(above) > 1)
        or not beaten
    ):
        deed = Deed.DUCK if not scene.above(max(both)) else Deed.CONCEDE
        return Step(deed, suit)
    if covers and hand != first and max(covers) in mine:
        return Step(Deed.FINESSE, suit, hand, card)
    if covers and hand == first and max(covers) not in mine:
        return Step(Deed.RUN, suit, hand, card)
    if hand != first and len(equals) <= len(above) + 1 and not spent:
        return Step(Deed.TOWARDS, suit, hand, card)
    return Step(Deed.DRIVE, suit, hand, card, spent)


def course(plays: Sequence[Play], least: float, depth: int) -> tuple[Stage, ...]:
    """The commonest step each time, while there is work to do. A case needs so many plays."""
    stages: list[Stage] = []
    before: dict[int, Scene] = {}
    while plays := [play for play in plays if play]:
        cases: dict[Step, list[Play]] = defaultdict(list)
        for play in plays:
            cases[_kind(play[0])].append(play)
        claims = cases.pop(Step(Deed.CLAIM, 0), [])
        ranked = sorted(cases.values(), key=len, reverse=True)
        if not ranked or (len(ranked[0]) < least / 2 and len(ranked[0]) < len(claims)):
            stages.append(Stage(Step(Deed.CLAIM, 0), claims[0][0], tuple(claims)))
            break
        main, *others = ranked
        step = Counter(step_of(play[0]) for play in main).most_common(1)[0][0]
        scene = next(play[0] for play in main if step_of(play[0]) == step)
        rest = [play for play in plays if _kind(play[0]) != _kind(scene)]
        sign = _sign(main, rest, before) if len(rest) >= min(least, len(main) / 2) else None
        if not sign and len(claims) >= least and scene.we_lead:
            sign = Sign(Event.NOT_ENOUGH)
        else_ = tuple(
            (seen, course(other, least, depth - 1))
            for other in (others if depth else ())
            if len(other) >= least and (seen := _sign(other, main, before))
        )
        stages.append(Stage(step, scene, tuple(main), sign, else_))
        plays = [play[1:] for play in main]
        before = {id(rest): play[0] for rest, play in zip(plays, main, strict=True)}
    return tuple(stages)


def _kind(scene: Scene) -> Step:
    """Deals stay together while declarer does the same, whatever second hand has forced on him."""
    step = step_of(scene)
    if step.deed is Deed.CLAIM:
        return step
    if scene.we_lead:
        return Step(Deed.CASH, scene.suit, scene.trick.leader, scene.trick.cards[0])
    return Step(Deed.WIN if scene.is_won else Deed.FOLLOW, scene.suit)


def _sign(these: Sequence[Play], those: Sequence[Play], before: dict[int, Scene]) -> Sign | None:
    """What was seen in nearly all of these plays, and hardly in those."""
    if not before or not those:
        return None
    here, there = (
        Counter(s for play in plays for s in _signs(before[id(play)])) for plays in (these, those)
    )
    clear = (s for s in here if here[s] > 0.9 * len(these) and there[s] < 0.15 * len(those))
    return next(clear, None)


def _signs(scene: Scene) -> Iterator[Sign]:
    if not scene.we_lead:
        return
    yield Sign(Event.HOLDS if scene.is_won else Event.LOSES)
    for defender in (0, 1):
        card = scene.card(DEFENDING + defender)
        if scene.trick.winner == DEFENDING + defender:
            yield Sign(Event.LOSES, defender)
        elif card.suit != scene.suit:
            yield Sign(Event.SHOWS_OUT)
            yield Sign(Event.SHOWS_OUT, defender)
        elif card.rank > 9 and scene.is_won:
            yield Sign(Event.FALLS, card=card)

"""One deal's tricks, gathered into the moves that a teacher would name."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from tactics.cards import Hand
from tutor.explain.hand.rehearsal import SeenTrick
from tutor.model.hand.question import DealtCard, first_hand


class Deed(Enum):
    WIN = auto()  # their lead
    HOLD_UP = auto()
    FOLLOW = auto()  # their lead, which cannot be won
    CASH = auto()
    FINESSE = auto()
    TOWARDS = auto()
    RUN = auto()
    DRIVE = auto()
    DUCK = auto()
    CONCEDE = auto()
    CLAIM = auto()


THEIRS = Deed.WIN, Deed.HOLD_UP, Deed.FOLLOW


class Stroke(NamedTuple):
    """What one trick comes to. `hand` holds the `card` that matters; `spent` is one wasted."""

    deed: Deed
    scene: SeenTrick
    hand: Hand = 0
    card: DealtCard | None = None
    spent: DealtCard | None = None

    @property
    def suit(self) -> int:
        return self.scene.suit

    @property
    def crosses(self) -> bool:
        return self.deed is Deed.CASH and self.hand != self.scene.trick.leader


class Manoeuvre(NamedTuple):
    """Tricks that go together, after any `approach`: their return, and a crossing."""

    strokes: tuple[Stroke, ...]
    approach: tuple[Stroke, ...] = ()

    @property
    def first(self) -> Stroke:
        return self.strokes[0]

    @property
    def deed(self) -> Deed:
        return self.first.deed


def stroke_of(scene: SeenTrick) -> Stroke:
    played = [(scene.card(hand), hand) for hand in (0, 1) if scene.card(hand).suit == scene.suit]
    if scene.is_claimed or not played:
        return Stroke(Deed.CLAIM if scene.is_claimed else Deed.FOLLOW, scene)
    (card, hand), (low, other) = max(played), min(played)
    return _led(scene, hand, card, low, other) if scene.we_lead else _met(scene, hand, card)


def _met(scene: SeenTrick, hand: Hand, card: DealtCard) -> Stroke:
    if scene.is_won:
        return Stroke(Deed.WIN, scene, hand, card)
    best, last = scene.card(scene.trick.winner), 1 - first_hand(scene.trick.leader)
    for who in (last, 1 - last):
        for top in scene.held(who)[:1]:
            if top > best and (who == last or not scene.above(top)):
                return Stroke(Deed.HOLD_UP, scene, who, min(c for c in scene.held(who) if c > best))
    return Stroke(Deed.FOLLOW, scene)


def _led(scene: SeenTrick, hand: Hand, card: DealtCard, low: DealtCard, other: Hand) -> Stroke:
    above, both = scene.above(card), scene.held(0) + scene.held(1)
    is_led = hand == scene.trick.leader
    is_overtaken = not is_led and low != card and scene.above(low) == above and low.rank > 8
    is_needless = low != card and any(each < low for each in scene.held(other)) and not above
    is_forced = scene.held(hand)[-1] == card
    spent = low if (is_overtaken and not is_forced) or is_needless else None
    if not above:
        return Stroke(Deed.CASH, scene, hand, card, spent)
    covers = [each for each in both if len(scene.above(each)) < len(above)]
    equals = [each for each in both if scene.above(each) == above]
    if len(above) > 3 or (card.rank < 9 and len(equals) <= len(above)):
        return Stroke(Deed.CONCEDE if scene.above(max(both)) else Deed.DUCK, scene)
    if all(each > card for each in scene.out if each.suit == card.suit):
        deed = Deed.DRIVE if card.rank > 8 else Deed.CONCEDE if not covers else Deed.DUCK
        return Stroke(deed, scene, hand, card if deed is Deed.DRIVE else None)
    if covers and (max(covers) in scene.held(hand)) != is_led:
        return Stroke(Deed.RUN if is_led else Deed.FINESSE, scene, hand, card)
    if not is_led and len(equals) <= len(above) + 1 and not spent and low.rank < 9:
        return Stroke(Deed.TOWARDS, scene, hand, card)
    return Stroke(Deed.DRIVE, scene, hand, card, spent)


def manoeuvres(scenes: Sequence[SeenTrick]) -> Iterator[Manoeuvre]:
    """A trick that is under way comes first, with their leads of that suit until one is won."""
    strokes = [*map(stroke_of, scenes)]
    approach: list[Stroke] = []
    while strokes:
        first = strokes[0]
        size = _size(strokes)
        taken, strokes = tuple(strokes[:size]), strokes[size:]
        is_on_the_way = first.scene is not scenes[0] and (
            all(each.deed in (Deed.WIN, Deed.FOLLOW) for each in taken)
            or (size == 1 and first.crosses and not first.spent and _turns(first, strokes))
        )
        if is_on_the_way:
            approach += taken
        else:
            yield Manoeuvre(taken, tuple(approach))
            approach = []


def _turns(crossing: Stroke, rest: Sequence[Stroke]) -> bool:
    return bool(rest) and rest[0].suit != crossing.suit and rest[0].deed is not Deed.CLAIM


def _size(strokes: Sequence[Stroke]) -> int:
    first, size = strokes[0], 1
    if first.deed is Deed.CLAIM:
        return len(strokes)
    for nth, (before, each) in enumerate(pairwise(strokes), 2):
        if first.deed in THEIRS:
            goes_on = (
                each.deed in THEIRS and each.suit == first.suit and before.deed is not Deed.WIN
            )
        elif first.deed is Deed.DRIVE:  # however long they hold off
            assert first.card
            if each.deed in (Deed.WIN, Deed.FOLLOW):
                continue
            goes_on = each.suit == first.suit and each.deed in (
                Deed.DRIVE,
                Deed.TOWARDS,
                Deed.CONCEDE,
            )
            goes_on &= not each.scene.out.isdisjoint(first.scene.above(first.card))
        else:
            goes_on = first.deed is each.deed is Deed.CASH and each.suit == first.suit
        if not goes_on:
            break
        size = nth
    return size

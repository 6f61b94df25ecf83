"""Where a plan resists a temptation that people feel."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tactics.cards import KING, TEN
from tutor.engine import Enticement, Lure
from tutor.explain.hand import names
from tutor.explain.hand.counting import shortfall
from tutor.explain.hand.course import Leg, commonest, every_leg
from tutor.explain.hand.entries import long_hand, side_entries
from tutor.explain.hand.lesson import PlanLesson
from tutor.explain.hand.moves import FINESSES, Deed
from tutor.explain.hand.names import owner, place, plural, plurals, the
from tutor.model.hand.question import WholeHand, first_hand


class PlanIdea(NamedTuple):
    """`rival` names the tempting play. `point` says what the plan does better, if that is known."""

    kind: str
    temptation: Enticement
    rival: str
    point: str = ""


def ideas(lesson: PlanLesson) -> Iterator[PlanIdea]:
    """In the order in which they are worth trying."""
    hand, legs = lesson.hand, [*every_leg(lesson.legs)]
    if lesson.openings and hand.tricks[-1].cards:
        yield from _of_the_lead(lesson)
    finessed = {leg.suit for leg in legs if leg.usual.deed in FINESSES}
    for leg in (
        each for each in legs if each.usual.deed is not Deed.DUCK or each.suit not in finessed
    ):
        yield from _of_a_move(hand, leg)  # nobody cashes a suit that has a finesse in it
    extras = {each.suit: each.extra for each in lesson.sources}
    played = [*dict.fromkeys(leg.suit for leg in legs if leg.suit in extras)]
    for suit in played[::-1] if len(played) > 1 else ():
        if extras[suit] >= shortfall(hand):
            alone = Enticement(Lure.THESE_SUITS, (suit,))
            point = f"this order gives you a chance in {plurals(played)}"
            yield PlanIdea("combining chances", alone, f"Relying on {plural(suit)} alone", point)
    for leg in legs[:1]:
        scene, card = leg.usual.first.scene, leg.usual.first.card
        is_close = card and len(scene.held(0) + scene.held(1)) > 7 and not scene.above(card)[1:]
        if leg.usual.deed in FINESSES and card and is_close and scene.above(card)[0].rank < KING:
            top = Enticement(Lure.THE_TOP, (leg.suit,))
            yield PlanIdea("finesse", top, f"Playing {plural(leg.suit)} from the top")
    if played and any(
        each.suit == played[0] and each.losers + bool(each.condition) for each in lesson.sources
    ):
        yield from _other_suits(lesson, played[0], extras)


def _other_suits(lesson: PlanLesson, main: int, extras: Mapping[int, int]) -> Iterator[PlanIdea]:
    """A suit tempts if it is long, and may well give as many tricks as the right one must."""
    hand, used = lesson.hand, [*extras]
    wanted = max(shortfall(hand) - sum(extras.values()) + extras[main], 1)

    def length(suit: int) -> tuple[int, int]:
        north, south = (len(cards[suit]) for cards in hand.left)
        return north + south, max(north, south)

    others = [suit for suit in range(4) if suit not in (*used, hand.played[0].suit)]
    for suit in sorted(others, key=length, reverse=True):
        is_long = length(suit)[0] > 6 and (length(suit) >= length(main) or length(suit)[1] > 4)
        honours = sum(rank >= TEN for cards in hand.left for rank in cards[suit])
        if is_long and honours > 1 and lesson.may_give(suit, wanted):
            instead = Enticement(Lure.THESE_SUITS, (suit, *(s for s in used if s != main)))
            rival = f"Relying on {plural(suit)} instead of {plural(main)}"
            yield PlanIdea("choice of suit", instead, rival)


def _of_a_move(hand: WholeHand, leg: Leg) -> Iterator[PlanIdea]:
    suit, long = leg.suit, long_hand(hand, leg.suit)
    if long is None or len(side_entries(hand, long, suit, sure=True)) > 1:
        return
    if leg.usual.deed is Deed.DUCK:
        top = Enticement(Lure.THE_TOP, (suit,), is_explained=True)
        point = f"ducking keeps a link with {owner(long)} long cards"
        yield PlanIdea("duck", top, f"Playing {plural(suit)} from the top", point)
    spent = [s.spent for form in leg.forms for s in form.strokes if s.spent and s.hand == long]
    if len(spent) > len(leg.forms) / 8:
        point = f"overtaking puts the lead in {place(long)} without using another entry"
        plainly = Enticement(Lure.NO_OVERTAKING, (suit,), is_explained=True)
        yield PlanIdea("entry", plainly, f"Not overtaking {the(spent[0])}", point)


def _of_the_lead(lesson: PlanLesson) -> Iterator[PlanIdea]:
    """Another card to the trick in hand: a winner, a cheaper one, or one in the other hand."""
    stroke = commonest((each[0] for each in lesson.openings), lambda s: (s.deed, s.card))[0]
    scene, suit, first = stroke.scene, stroke.suit, first_hand(stroke.leader)
    if stroke.deed is Deed.HOLD_UP and stroke.card:
        winning = Enticement(Lure.WINNING, (suit,), is_explained=True)
        point = "holding up cuts the link between the defenders"
        yield PlanIdea("hold-up", winning, f"Taking {the(stroke.card)} at once", point)
        return
    held, kept = scene.held(first), lesson.kept
    if scene.we_lead or first in dict(lesson.hand.tricks[-1].plays()) or not held:
        return
    point = f"this keeps {the(kept.card)} as an entry to {place(kept.hand)}" if kept else ""
    kind, card = "entry" if kept else "first trick", scene.card(first)
    if kept and kept.hand == first and scene.above(kept.card):
        cheaply = Enticement(Lure.CHEAPLY, (suit,), is_explained=True)
        yield PlanIdea(kind, cheaply, "Winning cheaply", point)
    elif card != held[-1] and card.rank > TEN:
        low = Enticement(Lure.THIS_CARD, (suit,), first, held[-1].rank, bool(kept))
        yield PlanIdea(kind, low, f"Playing low from {place(first)}", point)
    elif card == held[-1] != held[0] and held[0].rank > TEN and (kept or len(held) == 2):
        top = min(each for each in held if scene.above(each) == scene.above(held[0]))
        high = Enticement(Lure.THIS_CARD, (suit,), first, top.rank, bool(kept))
        yield PlanIdea(kind, high, f"Playing {owner(first)} {names.card(top)} at once", point)

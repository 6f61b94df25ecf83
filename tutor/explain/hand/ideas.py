"""Where a plan resists a temptation, and why."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tactics.cards import Hand
from tutor.engine import Enticement, Lure
from tutor.explain.hand import names
from tutor.explain.hand.appraisal import side_entries
from tutor.explain.hand.counting import shortfall
from tutor.explain.hand.course import Leg
from tutor.explain.hand.moves import THEIRS, Deed, Stroke
from tutor.explain.hand.names import noun, owner, place, plural, plurals, the
from tutor.model.hand.question import DealtCard, WholeHand, first_hand


class PlanIdea(NamedTuple):
    """`rival` names the tempting play. `point` says what the plan does better, if that is known."""

    kind: str
    temptation: Enticement
    rival: str
    point: str = ""


def ideas(hand: WholeHand, legs: Sequence[Leg], extras: dict[int, int]) -> Iterator[PlanIdea]:
    """In the order in which they are worth trying."""
    strokes = [each for leg in legs for each in leg.usual.strokes]
    strokes += [
        each for leg in legs for form in leg.forms[:20] for each in form.strokes if each.spent
    ]
    if legs and hand.tricks[-1].cards and legs[0].usual.deed in THEIRS:
        yield from _of_the_lead(hand, legs[0].usual.first)
    for stroke in strokes:
        yield from _of_a_trick(hand, stroke)
    played = [
        *dict.fromkeys(each.suit for each in strokes if each.scene.we_lead and each.suit in extras)
    ]
    for suit in played[::-1] if len(played) > 1 else ():
        if extras[suit] >= shortfall(hand):
            point = (
                f"this order gives you a chance in {plurals(played)}"
                if len(played) > 2
                else f"this order lets you try both {plurals(played)}"
            )
            alone = Enticement(Lure.THESE_SUITS, (suit,))
            yield PlanIdea("combining chances", alone, f"Relying on {plural(suit)} alone", point)
    for stroke in strokes:
        if stroke.deed in (Deed.FINESSE, Deed.RUN):
            top = Enticement(Lure.THE_TOP, (stroke.suit,))
            yield PlanIdea("finesse", top, f"Playing {plural(stroke.suit)} from the top")
    if not extras:
        return
    main, *rest = extras
    others = [suit for suit in range(4) if suit not in extras and suit != hand.played[0].suit]
    others.sort(key=lambda suit: -sum(len(cards[suit]) for cards in hand.left))
    for suit in others:
        instead = Enticement(Lure.THESE_SUITS, (suit, *rest))
        yield PlanIdea(
            "choice of suit", instead, f"Playing on {plural(suit)} instead of {plural(main)}"
        )


def _of_a_trick(hand: WholeHand, stroke: Stroke) -> Iterator[PlanIdea]:
    (deed, scene, _, card, spent), suit = stroke, stroke.suit
    short, long = sorted((0, 1), key=lambda who: len(scene.held(who)))
    is_cut_off = len(side_entries(hand, long, suit)) < 2 and len(scene.held(long)) > len(
        scene.held(short)
    )
    if deed is Deed.HOLD_UP and card:
        point = f"you hold up so that the next defender to get in may be out of {plural(suit)}"
        yield PlanIdea(
            "hold-up", Enticement(Lure.WINNING, (suit,)), f"Taking {the(card)} at once", point
        )
    elif deed is Deed.DUCK and not scene.above(max(scene.held(0) + scene.held(1))):
        point = f"ducking keeps a {noun(suit)} with which to reach {owner(long)} long cards"
        top = Enticement(Lure.THE_TOP, (suit,))
        yield PlanIdea("duck", top, f"Playing {plural(suit)} from the top", point * is_cut_off)
    elif spent and stroke.hand != scene.trick.leader:
        point = f"overtaking puts the lead in {place(stroke.hand)} without using another entry"
        yield PlanIdea(
            "entry", Enticement(Lure.NO_OVERTAKING, (suit,)), f"Not overtaking {the(spent)}", point
        )


def _of_the_lead(hand: WholeHand, stroke: Stroke) -> Iterator[PlanIdea]:
    """Another card to the trick in hand: a cheaper winner, or low and not high."""
    scene, first = stroke.scene, first_hand(stroke.scene.trick.leader)

    def rather(who: Hand, card: DealtCard, rival: str, kept: DealtCard | None) -> PlanIdea:
        point = (
            f"this keeps {the(kept)} for later, as an entry to {place(kept in scene.held(1))}"
            if kept
            else ""
        )
        temptation = Enticement(Lure.THIS_CARD, (scene.suit,), who, card.rank)
        return PlanIdea("entry" if kept else "first trick", temptation, rival, point)

    held, opposite = scene.held(first), scene.held(1 - first)
    if stroke.deed is Deed.HOLD_UP:
        yield from _of_a_trick(hand, stroke)
    if first in dict(hand.tricks[-1].plays()) or not held:
        return
    if stroke.deed is Deed.WIN and stroke.card and stroke.hand != first:
        theirs = max(
            card for card in scene.trick.cards if card.suit == scene.suit and card != stroke.card
        )
        cheap = min(card for card in opposite if card > theirs)
        if scene.above(cheap) != scene.above(stroke.card) or (cheap < held[0] < stroke.card):
            idea = rather(1 - first, cheap, "Winning cheaply", held[0] if held[0] > cheap else None)
            yield idea._replace(temptation=Enticement(Lure.CHEAPLY, (scene.suit,)))
    both_win = bool(opposite) and not scene.above(held[0]) and not scene.above(opposite[0])
    if scene.card(first) != held[-1] and scene.card(first).rank > 9:
        kept = (
            opposite[0]
            if opposite and not scene.above(opposite[0]) and not scene.above(scene.card(first))
            else None
        )
        yield rather(first, held[-1], f"Playing low from {place(first)}", kept)
    elif scene.card(first) == held[-1] != held[0] and held[0].rank > 10:
        top = min(each for each in held if scene.above(each) == scene.above(held[0]))
        rival = f"Playing {owner(first)} {names.card(top)} at once"
        yield rather(first, top, rival, held[0] if both_win and stroke.deed is Deed.WIN else None)

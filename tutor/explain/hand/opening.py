"""The card to play now, and how to meet the suit led."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final, NamedTuple

from tactics.cards import EAST, JACK, KING, NORTH, TEN, Hand
from tutor.explain.hand import names
from tutor.explain.hand.counting import shortfall
from tutor.explain.hand.course import Leg, commonest, every_leg
from tutor.explain.hand.entries import long_hand, side_entries
from tutor.explain.hand.moves import NINE, TRIES, Deed, Rehearsal, Stroke
from tutor.explain.hand.names import owner, place, plural, the
from tutor.explain.vocabulary import ordinal
from tutor.model.hand.question import DEFENDING, DealtCard, WholeHand, first_hand

FirstTricks = Sequence[Stroke]
SOMETIMES: Final = 0.12


class Kept(NamedTuple):
    """A card that the play to this trick leaves as an entry to the hand that holds it."""

    card: DealtCard
    hand: int


def kept_entry(
    hand: WholeHand, openings: Sequence[FirstTricks], legs: Sequence[Leg]
) -> Kept | None:
    """If the other hand wins the trick, and this one has work to do and few other ways in."""
    usual = commonest((each[-1] for each in openings), lambda each: each.card)
    stroke = usual[0]
    scene, who = stroke.scene, 1 - stroke.hand
    if stroke.deed is not Deed.WIN or not stroke.card or scene.trick.cards[0] not in hand.played:
        return None
    left = [card for card in scene.held(who) if card != scene.card(who)]
    links = [card for card in scene.held(stroke.hand) if card != stroke.card]
    if not (left and links and left[0] > links[-1]):
        return None
    if who != first_hand(stroke.leader) and scene.above(stroke.card):
        return None
    is_bare = len(scene.above(left[0])) >= len(left)  # it would fall to their winner
    if is_bare or (left[1:] and not scene.above(left[1])):
        return None
    if scene.above(left[0]) and not (left[0].rank >= JACK and _is_lavish(usual)):
        return None
    for leg in every_leg(legs):
        is_wanted = long_hand(hand, leg.suit) == who or (
            leg.usual.deed in TRIES and leg.usual.first.leader == who
        )
        others = [c for c in side_entries(hand, who, leg.suit, sure=True) if c.suit != scene.suit]
        if is_wanted and leg.suit != scene.suit and len(others) < 2:
            return Kept(left[0], who)
    return None


def _is_lavish(strokes: Sequence[Stroke]) -> bool:
    return 4 * sum(map(_is_needless, strokes)) > len(strokes)


def _is_needless(stroke: Stroke) -> bool:
    """Second hand goes up with a winner, or last hand wins with a higher card than he need."""
    scene, card = stroke.scene, stroke.card
    if not card or stroke.deed is not Deed.WIN:
        return False
    if stroke.hand == first_hand(stroke.leader):
        return not scene.above(card) and bool(scene.above(scene.held(stroke.hand)[-1]))
    best = max(c for p, c in scene.trick.plays() if p >= DEFENDING and c.suit == card.suit)
    partners = scene.card(1 - stroke.hand)
    ours = scene.held(stroke.hand) + [partners] * (partners.rank >= NINE)
    cheaper = [each for each in ours if best < each < card]
    unblocks = (low < each < card for each in scene.held(1 - stroke.hand) for low in cheaper)
    return any(unblocks) or any(scene.above(each) != scene.above(card) for each in cheaper)


def is_often_lost(openings: Sequence[FirstTricks]) -> bool:
    lost = sum(not each[0].scene.is_won for each in openings)
    return 2 * sum(map(_holds_up, openings)) <= len(openings) < lost / SOMETIMES


def opening_words(hand: WholeHand, rehearsals: Sequence[Rehearsal], kept: Kept | None) -> str:
    trick, openings = hand.tricks[-1], [each.opening for each in rehearsals if each.opening]
    holding = partial(_hold_up, hand, _why_hold_up(hand, rehearsals))
    first, played = first_hand(trick.leader), [player for player, _ in trick.plays()]
    scene = commonest((each[0].scene for each in openings), lambda s: s.card(1 - first))[0]
    if not trick.cards or 1 - first in played:
        rest = [each[bool(trick.cards) :] for each in openings]
        held = [each for each in rest if _holds_up(each)]
        is_held = len(held) > len(rest) / 2
        return f"if they lead {plural(held[0][0].suit)}, {holding(held)}" if is_held else ""
    if scene.we_lead or (first in played and not scene.held(1 - first)):
        return f"play {the(scene.card(1 - first))} from {place(1 - first)}"
    now = "" if first in played else second_hand(openings[0][0])
    why = f", keeping {the(kept.card)} as an entry to {place(kept.hand)}" if kept else ""
    return _meeting(hand, openings, now, why, holding)


def tried(
    hand: WholeHand, rehearsals: Sequence[Rehearsal]
) -> tuple[list[Rehearsal], list[Rehearsal]] | None:
    """If dummy tries an honour on the opening lead: where it wins, and where it is covered."""
    stands, covered = list[Rehearsal](), list[Rehearsal]()
    for each in rehearsals if len(hand.played) == 1 else ():
        scene = each.opening[0].scene
        if scene.card(NORTH).rank < TEN or not scene.above(scene.card(NORTH)):
            return None
        (stands if scene.trick.winner == NORTH else covered).append(each)
    is_either = min(len(stands), len(covered)) > SOMETIMES * len(rehearsals)
    return (stands, covered) if is_either else None


def covered_words(hand: WholeHand, rehearsals: Sequence[Rehearsal]) -> str:
    holding = partial(_hold_up, hand, _why_hold_up(hand, rehearsals))
    return _meeting(hand, [each.opening for each in rehearsals], "", "", holding)


def second_hand(stroke: Stroke) -> str:
    scene, first = stroke.scene, first_hand(stroke.leader)
    card, held = scene.card(first), scene.held(first)
    if not held:
        return f"throw {the(card)} from {place(first)}"
    is_equal = scene.above(card) == scene.above(held[0])
    if card == held[-1] and card.rank < (NINE if is_equal else TEN):
        return _low(first)
    return f"{'play' if scene.above(card) else 'win with'} {owner(first)} {names.card(card)}"


def _low(who: Hand) -> str:
    return f"play low from {place(who)}"


def _meeting(
    hand: WholeHand,
    openings: Sequence[FirstTricks],
    now: str,
    why: str,
    holding: Callable[[Sequence[FirstTricks]], str],
) -> str:
    """What last hand does, and what follows if the trick is lost."""
    scene, first = openings[0][0].scene, first_hand(hand.tricks[-1].leader)
    often = SOMETIMES * len(openings)
    if now and scene.held(first) and not scene.above(scene.card(first)):
        return now + why
    by_deed = {deed: [each for each in openings if each[0].deed is deed] for deed in Deed}
    taken = [each[0] for each in by_deed[Deed.WIN] if each[0].hand != first]
    held, lost = by_deed[Deed.HOLD_UP], by_deed[Deed.FOLLOW]
    stands = len(by_deed[Deed.WIN]) - len(taken) > often  # second hand's card may hold
    is_try = stands and bool(now) and now != _low(first) and scene.card(first).rank >= NINE
    if len(held) > len(taken):
        text = holding(held)
    elif len(taken) > often:
        text = _winning(hand, taken, bool(lost or held), stands and not is_try, why)
    else:
        text = "" if now else f"play {the(scene.card(1 - first))}"
        card, ours = scene.card(first), scene.held(0) + scene.held(1)
        is_lone = all(scene.above(each) != scene.above(card) for each in ours if each != card)
        now += ", and hope that it wins" * (is_try and is_lone and len(lost) < often)
    who = names.defender(hand, first)
    link = f"; if {who} covers, " if is_try else " and "
    is_ducked = (now, text) == (_low(first), _low(1 - first))
    text = "play low from both hands" if is_ducked else link.join(filter(None, (now, text)))
    if len(lost) > often and len(held) <= len(taken):
        after = [each[1:] for each in lost if each[1:] and each[1].suit == scene.suit]
        ducked = [each for each in after if _holds_up(each)]
        if len(ducked) > len(after) / 2:
            text += f". If they win and continue {plural(scene.suit)}, {holding(ducked)}"
    return text


def _winning(
    hand: WholeHand, taken: Sequence[Stroke], may_fail: bool, may_stand: bool, why: str
) -> str:
    usual = commonest(taken, lambda each: each.card)
    stroke = usual[0]
    assert stroke.card
    text = f"win with {owner(stroke.hand)} {names.card(stroke.card)}"
    is_plain = len(usual) >= 0.9 * len(taken) and not may_stand
    if may_fail and (above := stroke.scene.above(stroke.card)):
        if is_plain and len(above) == 1:
            return f"{text} unless {the(*above)} appears{why}"
        return f"win cheaply if you can{why}"
    if not is_plain:
        return f"win as cheaply as you can{why}"
    low, other = stroke.scene.held(stroke.hand)[-1], 1 - stroke.hand
    is_needed = len(side_entries(hand, other, stroke.suit, sure=True)) < 2 and not why
    if is_needed and _is_lavish(usual) and any(low < c for c in stroke.scene.held(other)[:-1]):
        why = f", keeping {the(low)} to lead to {place(other)}"
    return text + why


def later_hold_up(hand: WholeHand, rehearsals: Sequence[Rehearsal]) -> str:
    """When they come back to their suit, if that is usual and there is a trick still to lose."""
    led = hand.played[0].suit
    held = []
    for each in rehearsals:
        again = [s for s in each.later if s.suit == led and not s.scene.we_lead]
        if again and again[0].deed is Deed.HOLD_UP and again[0].card:
            rest = each.later[each.later.index(again[0]) :]
            held += [again[0].card] * any(s.scene.we_lead and not s.scene.is_won for s in rest)
    if len(held) < SOMETIMES * len(rehearsals):
        return ""
    return f"when they lead {plural(led)} again, hold up {the(commonest(held, str)[0])}"


def _holds_up(opening: FirstTricks) -> bool:
    return any(each.deed is Deed.HOLD_UP for each in opening)


def _why_hold_up(hand: WholeHand, rehearsals: Sequence[Rehearsal]) -> str:
    """There is a link to cut only if the leader's partner is to win a trick later."""
    if hand.level == 6 and shortfall(hand) == 1:
        return ", to rectify the count for a possible squeeze"
    held = [each for each in rehearsals if _holds_up(each.opening)]
    lost = (any(s.scene.trick.winner == DEFENDING + EAST for s in each.later) for each in held)
    if sum(lost) <= SOMETIMES * len(held):
        return ""
    suit = held[0].opening[0].suit
    if suit == hand.played[0].suit and len(hand.missing(suit)) > 5:
        return f", hoping to exhaust {hand.seats.east}'s {plural(suit)}"
    return ", to cut the link between the defenders"


def _hold_up(hand: WholeHand, why: str, openings: Sequence[FirstTricks]) -> str:
    """For as long as is usual while both defenders follow."""
    followed = [
        each
        for each in openings
        if all(s.suit == each[0].suit for s in each) and each[-1].deed is Deed.WIN
    ]
    usual = commonest(followed or openings, len)
    longest = [each for each in followed if len(each) == len(usual[0]) + 1]
    usual = longest if len(longest) > len(usual) / 2 else usual
    first = next(each for each in usual[0] if each.deed is Deed.HOLD_UP)
    last = commonest((each[-1] for each in usual), lambda each: each.card)[0]
    assert first.card
    if first.card.rank < KING and first.scene.above(first.card):
        return _low(1 - first_hand(first.leader))
    if not followed or not last.card:
        return f"hold up {the(first.card)}"
    if last.card < first.card and last.hand == first.hand and first.scene.above(last.card):
        return f"hold up {the(first.card)}, so that {the(last.card)} still guards the suit"
    hands = zip(hand.hands, last.scene.hands, strict=True)
    rounds = max(len(dealt[last.suit]) - len(left[last.suit]) for dealt, left in hands)
    until = f"until the {ordinal(rounds + 1)} round" if rounds > 1 else "for one round"
    return f"hold up {the(last.card)} {until}{why}"

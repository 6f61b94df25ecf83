"""The course of a plan, in a teacher's words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tutor.explain.hand import names
from tutor.explain.hand.course import Clue, Leg, Seen
from tutor.explain.hand.moves import THEIRS, Deed, Manoeuvre, Stroke
from tutor.explain.hand.names import noun, owner, place, plural, the
from tutor.explain.vocabulary import ordinal
from tutor.model.hand.question import DealtCard, WholeHand, first_hand
from tutor.model.text.prose import Point, capitalised, counted, listed


def plan_points(hand: WholeHand, legs: Sequence[Leg], is_fork: bool = False) -> list[Point]:
    """From the card to play now. A sentence ends where the next step depends on what is seen."""
    points = []
    if legs and not is_fork and hand.tricks[-1].cards:
        if text := _opening(hand, legs[0]):
            points.append(Point(f"{capitalised(text)}."))
        legs = legs[1:]
    while legs[1:] and legs[-1].usual.deed is Deed.CLAIM and _is_plain_cash(*legs[-2:]):
        legs = (*legs[:-2], legs[-1]._replace(clue=legs[-2].clue))
    groups: list[list[Leg]] = []
    for leg in legs:
        is_apart = groups and Deed.HOLD_UP in (leg.usual.deed, groups[-1][-1].usual.deed)
        if (
            leg.clue
            or is_apart
            or not groups
            or (len(groups[-1]) > 1 and leg.usual.deed is not Deed.CLAIM)
        ):
            groups.append([])
        groups[-1].append(leg)
    for nth, group in enumerate(groups):
        clue, before = group[0].clue, groups[nth - 1][-1] if nth else None
        *steps, last = _steps(hand, group, before)
        is_plain = not steps[1:] and " and " not in "".join((*steps, last))
        text = ", ".join(steps) + (" and " if is_plain else ", then ") * bool(steps) + last
        is_next = (
            bool(nth or points) and ", then " not in text and group[0].usual.deed not in THEIRS
        )
        text = f"{_if(hand, clue)}, {text}" if clue else "then " * is_next + text
        forks = (plan_points(hand, fork, True) for leg in group for fork in leg.forks)
        cases = (
            Point(" ".join(p.text for p in each), sum((p.cases for p in each), ()))
            for each in forks
        )
        points.append(Point(f"{capitalised(text)}.", tuple(cases)))
    return points


def _is_plain_cash(leg: Leg, claim: Leg) -> bool:
    is_odd = leg.forks or claim.clue or any(each.spent for each in leg.usual.strokes)
    return leg.usual.deed is Deed.CASH and not is_odd


def _if(hand: WholeHand, clue: Clue) -> str:
    who = None if clue.defender is None else names.defender(hand, clue.defender)
    is_finesse = clue.after.deed in (Deed.FINESSE, Deed.RUN)
    it = "the finesse" if is_finesse else the(clue.after.card) if clue.after.card else "that"
    match clue.seen:
        case Seen.HOLDS:
            return f"if {it} {'wins' if is_finesse else 'holds'}"
        case Seen.LOSES:
            return f"if {who} wins" if who else f"if {it} loses"
        case Seen.SHOWS_OUT:
            return f"if {who or 'a defender'} shows out"
        case Seen.BOTH_FOLLOW:
            return "if both defenders follow"
        case Seen.FALLS | Seen.STAYS if clue.card:
            return (
                f"if {the(clue.card)} {'falls' if clue.seen is Seen.FALLS else 'has not appeared'}"
            )
        case _:
            return "if you are still short"


def _opening(hand: WholeHand, leg: Leg) -> str:
    """The trick in hand, with a hold-up that it begins."""
    trick, usual = hand.tricks[-1], leg.usual
    scene, first = usual.first.scene, first_hand(trick.leader)
    played = [player for player, _ in trick.plays()]
    if 1 - first in played:
        return ""
    if scene.we_lead:
        return f"play {the(scene.card(1 - first))} from {place(1 - first)}"
    card, held = scene.card(first), scene.held(first)
    ending = _meeting(hand, leg.forms, usual)
    if usual.deed is Deed.FOLLOW and any(each.deed is Deed.HOLD_UP for each in usual.strokes):
        mine = (
            f"play {owner(first)} {names.card(card)}"
            if held and card != held[-1]
            else "follow suit"
        )
        return f"{mine}; if they win and continue {plural(scene.suit)}, {ending}"
    if first in played or (card == held[-1] if held else False):
        is_choice = first not in played and len(held) > 1 and held[0].rank > 9
        if first not in played and usual.first.card == card and not scene.above(card):
            return f"win with {the(card)}"
        if is_choice and usual.deed is not Deed.HOLD_UP:
            return listed([f"play low from {place(first)}", *filter(None, [ending])])
        return ending or "play low"
    if not held:
        return listed([f"throw {the(card)} from {place(first)}", *filter(None, [ending])])
    mine = f"{owner(first)} {names.card(card)}"
    if not scene.above(card):
        return f"win with {mine}"
    covered = [form for form in leg.forms if form.first.card != card]
    if len(covered) == len(leg.forms):
        return listed([f"play {mine}", *filter(None, [ending])])
    kinds = Counter(form.deed for form in covered).most_common(1)
    ending = (
        _meeting(hand, covered, next(f for f in covered if f.deed is kinds[0][0])) if kinds else ""
    )
    return f"play {mine}" + f"; if it is covered, {ending}" * bool(ending)


def _meeting(hand: WholeHand, forms: Sequence[Manoeuvre], usual: Manoeuvre) -> str:
    """Their leads of one suit: how long to hold up, or how to win."""
    first, last = usual.first, usual.strokes[-1]
    is_now = first.scene.trick.cards[0] == hand.played[0]
    if held := next((each.card for each in usual.strokes if each.deed is Deed.HOLD_UP), None):
        if last.deed is not Deed.WIN or not last.card:
            return f"hold up {the(held)}"
        if len(usual.strokes) == 2 and first.deed is Deed.HOLD_UP:
            return f"duck {'the first' if is_now else 'one'} {noun(last.suit)} and win the next"
        hands = zip(hand.hands, last.scene.hands, strict=True)
        rounds = max(len(dealt[last.suit]) - len(left[last.suit]) for dealt, left in hands)
        return f"hold up {the(last.card)} until the {ordinal(rounds + 1)} round"
    if first.deed is not Deed.WIN or not first.card:
        return "win if you can" * any(form.deed is Deed.WIN for form in forms)
    winners = Counter(form.first.card for form in forms if form.deed is Deed.WIN)
    is_unsure = winners.total() < 0.9 * len(forms) and bool(first.scene.above(first.card))
    if is_unsure or sum(deals > len(forms) / 20 for deals in winners.values()) > 1:
        return "win as cheaply as you can"
    table = [
        card for card in first.scene.trick.cards if card.suit == first.suit and card != first.card
    ]
    cheaper = [card for card in first.scene.held(first.hand) if max(table) < card < first.card]
    kept = [card for card in cheaper if first.scene.above(card) != first.scene.above(first.card)]
    return (
        f"win with {owner(first.hand)} {names.card(first.card)}"
        + ", even if a lower card would do" * bool(kept)
    )


def _steps(hand: WholeHand, legs: Sequence[Leg], before: Leg | None) -> Iterator[str]:
    for leg in legs:
        yield from _approach(leg)
        usual = leg.usual
        if usual.deed in THEIRS:
            how = _meeting(hand, leg.forms, usual)
            yield f"when they lead {plural(usual.first.suit)}, {how}"
        elif usual.deed is Deed.CLAIM:
            yield _claimed(leg.forms)
        elif usual.deed is Deed.CASH:
            yield _cashed(usual)
        elif usual.deed is Deed.DRIVE:
            yield _driven(leg)
        else:
            is_again = (
                before
                and before.usual.deed is usual.deed
                and before.usual.first.suit == usual.first.suit
            )
            yield _one_trick(usual.first, bool(is_again))
        before = leg


def _approach(leg: Leg) -> Iterator[str]:
    """The way to the hand that leads next, if it is mostly the same."""
    ways = Counter(tuple(each.card for each in form.approach if each.crosses) for form in leg.forms)
    cards, deals = ways.most_common(1)[0]
    if cards and deals > len(leg.forms) / 3 and (card := cards[-1]):
        yield f"cross to {the(card)}"


def _cashed(form: Manoeuvre) -> str:
    strokes, last = form.strokes, form.strokes[-1]
    cards = [each.card for each in strokes if each.card]
    for nth, each in enumerate(strokes):
        if each.spent and each.crosses and each.card and not each.scene.above(each.spent):
            before = f"cash {the(*cards[:nth])}, " * bool(nth)
            after = f", cash {the(*cards[nth + 1 :])}" * bool(cards[nth + 1 :])
            return f"{before}overtake {the(each.spent)} with {the(each.card)}{after}"
    if len({each.hand for each in strokes}) == 1:
        cards.sort(reverse=True)
    text = f"cash {the(*cards)}"
    if len(cards) > 3 or min(cards).rank < 9:
        text = f"cash {counted(len(cards), noun(last.suit))}"
    spent = [each.spent for each in strokes if each.spent]
    return text + (f" (unblocking {the(*spent)})" if spent else "")


def _driven(leg: Leg) -> str:
    first = leg.usual.first
    scene, card = first.scene, first.card
    assert card
    text = f"drive out {the(*scene.above(card))}"
    later = Counter(each.spent for form in leg.forms for each in form.strokes[1:] if each.spent)
    if first.spent:
        return f"{text} (overtake {the(first.spent)} with {the(card)})"
    for overtaken, deals in later.most_common(1):
        if deals > len(leg.forms) / 8:
            return (
                f"{text} (start with {the(card)}, and overtake {the(overtaken)} if they hold off)"
            )
    mine, partner = scene.held(first.hand), scene.held(1 - first.hand)
    if len(mine) < len(partner) and scene.above(partner[0]) == scene.above(card):
        return f"{text} (start with {the(card)})"
    return text


def _one_trick(stroke: Stroke, is_again: bool) -> str:
    deed, _, hand, card, _ = stroke
    if not card:
        verb = "duck" if deed is Deed.DUCK else "give up"
        return f"{verb} {'another' if is_again else 'a'} {noun(stroke.suit)}"
    if deed is Deed.FINESSE:
        return f"finesse {the(card)}"
    if deed is Deed.RUN:
        return f"run {the(card)}"
    if is_again:
        return f"lead towards {owner(hand)} {plural(stroke.suit)} again"
    return f"lead towards {owner(hand)} {names.card(card)}"


def _claimed(forms: Sequence[Manoeuvre]) -> str:
    """A blocked suit has to be started in good time."""
    blocks = Counter(block for form in forms for block in _blocks(form))
    cards = [card for block, deals in blocks.items() if deals > len(forms) / 2 for card in block]
    return "cash your winners" + (f", unblocking {the(*cards)} early" if cards else "")


def _blocks(claim: Manoeuvre) -> Iterator[tuple[DealtCard, ...]]:
    for suit in range(4):
        scenes = [each.scene for each in claim.strokes if each.suit == suit]
        for hand in (0, 1) if scenes else ():
            held = scenes[0].held(hand)
            if 0 < len(held) < len(scenes) and all(
                s.trick.winner == hand for s in scenes[: len(held)]
            ):
                yield tuple(held)

"""What threatens a plan: the suit that the defenders may run, and the defender who can do it."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product
from typing import Final, NamedTuple

from tactics.cards import EAST, TEN, WEST, Defender
from tutor.engine import SuitOutlook
from tutor.explain.hand import names
from tutor.explain.hand.counting import still_out, top_tricks
from tutor.explain.hand.course import Leg, commonest, every_leg
from tutor.explain.hand.moves import GIFTS, TRIES, Deed, Rehearsal, Stroke
from tutor.explain.hand.names import owner, plural
from tutor.explain.hand.placings import DealSet, SampledDeals, share
from tutor.model.hand.question import DealtCard, WholeHand, WholeTrick

REAL: Final = 0.06  # of the deals, for the suit led
REAL_SWITCH: Final = 0.15
TELLING: Final = 0.25  # how much commoner a danger must be on the deals that are lost
OPENINGS: Final = 6  # that differ in the defenders' spot cards


class Threat(NamedTuple):
    """After the `opening`, defenders who get in so many `times` may beat the contract in this suit.

    If it matters who gets in, `defender` is the one to fear. He may lead through a `guard`.
    """

    suit: int
    times: int
    opening: tuple[WholeTrick, ...]
    chance: float
    defender: Defender | None = None
    guard: DealtCard | None = None


def threats(
    hand: WholeHand,
    sample: SampledDeals,
    outlooks: Sequence[SuitOutlook],
    legs: Sequence[Leg],
    rehearsals: Sequence[Rehearsal],
) -> list[Threat]:
    """In the suit led, and in one other if that is nearly as dangerous."""
    risky = {leg.suit for leg in every_leg(legs) if leg.usual.deed in (*TRIES, *GIFTS, Deed.DRIVE)}
    if hand.spare < 2:
        return []
    losses = sorted(map(_exposures, rehearsals))
    times, led = max(losses[len(losses) * 2 // 3], 1), hand.played[0].suit
    alike = commonest((each.opening for each in rehearsals), _shape)[:OPENINGS]

    def worst(suit: int) -> Threat:
        found = (_threat(hand, sample, outlooks[suit], suit, each, times) for each in alike)
        return sorted(found, key=lambda each: each.chance)[len(alike) * 2 // 3]

    first, is_held_up = worst(led), any(each.deed is Deed.HOLD_UP for each in alike[0])
    if not risky or first.chance < (0.001 if is_held_up else REAL):
        first = _from_the_lead(hand, sample, outlooks[led], times if is_held_up else 0)
    if is_held_up and first.defender is None:
        first = first._replace(defender=WEST)
    told = [first] if first.chance >= (0.001 if is_held_up else REAL) else []
    idle = (suit for suit in range(4) if risky and suit not in (led, *risky))
    weak = [suit for suit in idle if top_tricks(hand, suit) <= times]
    switch = max(map(worst, weak), key=lambda each: each.chance, default=None)
    if switch and max(REAL_SWITCH, 0.6 * first.chance) <= switch.chance:
        told.append(switch)
    return told


def undoing(
    hand: WholeHand,
    sample: SampledDeals,
    outlooks: Sequence[SuitOutlook],
    legs: Sequence[Leg],
    claimed: DealSet,
) -> list[Threat]:
    """The suit whose run best tells the deals that are lost from those that are made."""
    usual, led, found = sample.led_from_length(hand), hand.played[0].suit, []
    if len(hand.tricks) > 1 or hand.spare < 2:
        return []
    for (suit, outlook), times in product(enumerate(outlooks), range(min(hand.spare, 4))):
        if suit == led:
            holdings, threat = (
                outlook.costs(hand.spare + 1, WEST, times),
                Threat(suit, times, (), 1),
            )
        elif times and all(leg.suit != suit for leg in every_leg(legs)):
            east, west = (outlook.costs(hand.spare, who, times - 1) for who in (EAST, WEST))
            holdings, threat = east | west, _threat(hand, sample, outlook, suit, (), times)
        else:
            continue
        beaten = sample.among(suit, holdings)
        lost, made = share(beaten, usual & ~claimed), share(beaten, usual & claimed)
        is_open = lost > 0.8 and times == 1 and not top_tricks(hand, suit)
        if is_open or (lost > 0.5 and lost - made > TELLING):
            found.append((lost - made - times / 20 + (suit == led) / 10, threat))
    return [max(found, key=lambda each: each[0])[1]] if found else []


def _exposures(rehearsal: Rehearsal) -> int:
    """How often the lead was lost, or would have been if a finesse had failed."""
    lost = sum(each.scene.we_lead and not each.scene.is_won for each in rehearsal.later)
    return lost + sum(move.deed in TRIES and bool(move.succeeds) for move in rehearsal.moves)


def _from_the_lead(
    hand: WholeHand, sample: SampledDeals, outlook: SuitOutlook, times: int
) -> Threat:
    led, fatal = hand.played[0].suit, 14 - hand.target
    if len(hand.tricks) > 1:
        return Threat(led, times, (), 0)
    beaten = sample.among(led, outlook.costs(fatal, WEST, times))
    return Threat(led, times, (), share(beaten, sample.led_from_length(hand)))


def _shape(opening: Sequence[Stroke]) -> object:
    return tuple((each.deed, each.card) for each in opening)


def _threat(
    hand: WholeHand,
    sample: SampledDeals,
    outlook: SuitOutlook,
    suit: int,
    opening: Sequence[Stroke],
    times: int,
) -> Threat:
    tricks = tuple(each.scene.trick for each in opening)
    later = reduce(SuitOutlook.after, tricks, outlook)
    fatal = hand.spare + 1 - sum(not each.scene.is_won for each in opening)
    possible = sample.among(suit, later.possible) & sample.led_from_length(hand)
    east, west = (
        share(sample.among(suit, later.costs(fatal - 1, defender, times - 1)), possible)
        for defender in (EAST, WEST)
    )
    threat = Threat(suit, times, tricks, max(east, west) * (fatal > times))
    if min(east, west) > 0.35 * threat.chance:
        return threat
    defender, gone = EAST if east > west else WEST, {c for trick in tricks for c in trick.cards}
    top = max((rank for rank in still_out(hand, suit) if (suit, rank) not in gone), default=0)
    exposed = [DealtCard(suit, rank) for rank in hand.left[1 - defender][suit] if TEN < rank < top]
    return threat._replace(
        defender=defender, guard=next((c for c in exposed if c not in gone), None)
    )


def danger_words(hand: WholeHand, found: Sequence[Threat]) -> Iterator[str]:
    for nth, threat in enumerate(found):
        suit, lead_in = threat.suit, "another danger is" if nth else "the danger is"
        who = "" if threat.defender is None else names.defender(hand, threat.defender)
        if threat.guard and threat.defender is not None:
            guard = f"{owner(1 - threat.defender)} {names.card(threat.guard)}"
            yield f"{lead_in} that {who} gets in and leads through {guard}"
        elif suit != hand.played[0].suit:
            yield f"{lead_in} a switch to {plural(suit)}{_stoppers(hand, suit)}"
        elif not threat.times:
            yield f"{lead_in} that they run their {plural(suit)} at once"
        elif threat.times > 1 and not who:
            yield f"{lead_in} that they set up their {plural(suit)} before your tricks are ready"
        else:
            runs = f"{who} gets in and runs the" if who else "they get in and run their"
            yield f"{lead_in} that {runs} {plural(suit)}{_stoppers(hand, suit)}"


def _stoppers(hand: WholeHand, suit: int) -> str:
    """Only where there is no doubt of their number."""
    tops = top_tricks(hand, suit)
    ours = sorted(hand.left[0][suit] + hand.left[1][suit], reverse=True)
    rounds = max(len(cards[suit]) for cards in hand.left)
    if tops > 1 or rounds > 3 or max(ours[tops:], default=0) >= TEN:
        return ""
    return ", where you have only one stopper" if tops else ", where you have no stopper"

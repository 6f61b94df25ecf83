"""Where the extra tricks can come from, and on what condition."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Final, NamedTuple

from tactics.cards import TEN
from tutor.engine import SuitLead, SuitOutlook, WestHoldings
from tutor.explain.hand.counting import shortfall, still_out, top_tricks
from tutor.explain.hand.course import Leg, every_leg
from tutor.explain.hand.entries import long_hand, side_entries
from tutor.explain.hand.moves import TRIES, Deed, Rehearsal
from tutor.explain.hand.names import plural
from tutor.explain.hand.placings import DealSet, Placing, SampledDeals, joined, placings, share
from tutor.model.hand.question import WholeHand
from tutor.model.text.prose import capitalised, listed, number

RELIED_ON: Final = 0.8  # of the deals that the plan claims
A_HELP: Final = 0.6  # the same, for a trick that the lead may give
USUALLY: Final = 0.88  # of all deals: such a source is given without its condition
REMOTE: Final = 0.02


class Source(NamedTuple):
    """Given entries and a sight of the cards, the suit gives `extra` tricks for so many `losers`.

    It does so on `chance` of the deals, and always when the `condition` holds.
    """

    suit: int
    extra: int
    losers: int
    chance: float
    condition: tuple[Placing, ...] = ()
    is_either: bool = False  # one part of the condition is enough
    needs_break: bool = False  # one defender may not have three cards more than the other


class Rung(NamedTuple):
    source: Source
    deals: DealSet
    failures: WestHoldings


def sources(
    hand: WholeHand,
    sample: SampledDeals,
    outlooks: Sequence[SuitOutlook],
    claimed: DealSet,
    legs: Sequence[Leg],
    rehearsals: Sequence[Rehearsal],
) -> list[Source]:
    """Those that the plan plays for, in its order; and the likeliest others, until they add up."""
    worked: dict[int, Leg] = {}
    for leg in every_leg(legs):
        if leg.usual.deed is not Deed.UNBLOCK:
            worked.setdefault(leg.suit, leg)
    led, claimed = hand.played[0].suit, claimed & sample.usual(hand, claimed)
    ladders = []
    for suit, outlook in enumerate(outlooks):
        losers = _losers(hand, suit, worked.get(suit), rehearsals)
        start = [*_start(hand, worked.get(suit))]
        ladder = [*_rungs(hand, sample, outlook, suit, losers, start)]
        if [*worked] == [suit] and ladder and share(ladder[0].deals, claimed) < RELIED_ON:
            # The plan must be able to afford a loser on other deals than those rehearsed.
            slower = [*_rungs(hand, sample, outlook, suit, losers + 1, start)]
            can_wait = _affordable(hand, suit) > losers
            ladder = slower if worked[suit].usual.deed in TRIES and can_wait else ladder
        ladders.append(ladder)
    heights = [0] * 4
    for suit in (*worked, *[led] * bool(rehearsals)):
        least = RELIED_ON if suit in worked else A_HELP
        relied = sum(share(rung.deals, claimed) >= least for rung in ladders[suit])
        heights[suit] = max(relied, suit in worked and bool(ladders[suit]))
    for suit, outlook in enumerate(outlooks):  # a player counts long cards that he is sure to have
        runs = sample.among(suit, outlook.gives(top_tricks(hand, suit) + 1, 0))
        is_long = suit != led and top_tricks(hand, suit) > 2
        if is_long and ladders[suit] and share(runs, sample.every) >= RELIED_ON:
            heights[suit] = max(heights[suit], 1)
    if sum(_sure(ladders[suit]) for suit in worked) >= shortfall(hand) and led not in worked:
        heights[led] = min(heights[led], _sure(ladders[led]), len(worked) > 1)

    def promise(suit: int) -> float:
        return share(ladders[suit][heights[suit]].deals, claimed) * (1 + (suit in (*worked, led)))

    while sum(heights) < shortfall(hand) and (
        open_ := [suit for suit in range(4) if heights[suit] < len(ladders[suit])]
    ):
        heights[max(open_, key=promise)] += 1
    for suit, ladder in enumerate(ladders):  # what comes with it is not left out
        while 0 < (at := heights[suit]) < len(ladder) and (
            share(ladder[at].deals, ladder[at - 1].deals) > RELIED_ON
        ):
            heights[suit] += 1
        if _sure(ladder) >= shortfall(hand):  # but a sure thing that is enough needs no condition
            heights[suit] = min(heights[suit], _sure(ladder))
    return [
        _described(hand, sample, ladders[suit][heights[suit] - 1])
        for suit in dict.fromkeys((*worked, *range(4)))
        if heights[suit]
    ]


def _sure(ladder: Sequence[Rung]) -> int:
    return sum(rung.source.chance >= USUALLY for rung in ladder)


def _affordable(hand: WholeHand, suit: int) -> int:
    """With no side entry, long cards are dead once partner has none to lead to them."""
    long = long_hand(hand, suit)
    if long is None or any(card.rank > TEN for card in side_entries(hand, long, suit)):
        return hand.spare
    return min(hand.spare, max(len(hand.left[1 - long][suit]) - 1, 0))


def _losers(hand: WholeHand, suit: int, leg: Leg | None, rehearsals: Sequence[Rehearsal]) -> int:
    """As many as the plan is seen to allow itself, or the defenders have winners."""
    spare = _affordable(hand, suit)
    if not rehearsals:
        return min(spare, 2)
    lost = sorted(
        sum(s.suit == suit and not s.scene.is_won for s in (*each.opening[1:], *each.later))
        for each in rehearsals
    )
    top = max(hand.left[0][suit] + hand.left[1][suit], default=0)
    if leg and leg.usual.deed is Deed.TOWARDS and leg.usual.first.card:
        top = leg.usual.first.card.rank
    winners = sum(rank > top for rank in still_out(hand, suit)) if leg else 0
    return min(max(lost[len(lost) * 19 // 20], winners), spare)


def _start(hand: WholeHand, leg: Leg | None) -> Iterator[SuitLead]:
    """The plan's first move in the suit, so that a guess is not taken for a sure thing."""
    if not leg or not (leg.usual.deed in (*TRIES, Deed.TEST) or leg.usual.cashed):
        return
    usual, held = leg.usual, [[*cards[leg.suit][::-1]] for cards in hand.left]
    strokes = usual.strokes if usual.deed is Deed.TEST else (*usual.cashed, usual.first)
    for stroke in usual.cashed if leg.needs_a_fall else strokes:
        scene, who = stroke.scene, stroke.leader
        led, third = scene.card(who), scene.meant or scene.card(1 - who)
        if third.suit != leg.suit or third.rank not in held[1 - who] or led.rank not in held[who]:
            return
        yield SuitLead(who, held[who].index(led.rank), held[1 - who].index(third.rank))
        held[who].remove(led.rank)
        held[1 - who].remove(third.rank)


def _rungs(
    hand: WholeHand,
    sample: SampledDeals,
    outlook: SuitOutlook,
    suit: int,
    losers: int,
    start: Sequence[SuitLead],
) -> Iterator[Rung]:
    for extra in range(1, 14):
        holdings = outlook.gives(top_tricks(hand, suit) + extra, losers, start)
        deals = sample.among(suit, holdings)
        if (chance := share(deals, sample.every)) < REMOTE:
            return
        yield Rung(Source(suit, extra, losers, chance), deals, outlook.possible - holdings)


def _described(hand: WholeHand, sample: SampledDeals, rung: Rung) -> Source:
    """With the plainest condition that is always enough, if it takes in most of the chance."""
    source, out = rung.source, len(hand.missing(rung.source.suit))
    plain = (each for each in placings(hand, source.suit) if each.honours or not each.oddness)
    known = {each: sample.where(source.suit, each.holds) for each in plain}
    cases = [(source._replace(condition=(each,)), deals) for each, deals in known.items()]
    cases.append((source, sample.every))
    for one, other in (pair for pair in combinations(known, 2) if sum(e.honours for e in pair) < 3):
        both = source._replace(condition=(one, other))
        cases.append((both, known[one] & known[other]))
        if not one.oddness + other.oddness:
            cases.append((both._replace(is_either=True), known[one] | known[other]))
    best, most = source, 0.2
    for case, deals in cases if source.chance < (USUALLY if source.losers else 0.93) else ():
        merit = share(deals, rung.deals) - sum(0.15 + 3 * each.oddness for each in case.condition)
        if merit > most and share(rung.deals, deals) > RELIED_ON:
            met = any if case.is_either else all
            fails = [west for west in rung.failures if met(c.holds(west) for c in case.condition)]
            is_placed = all(c.honours for c in case.condition)
            if all(is_placed and abs(out - 2 * len(west)) > 2 for west in fails):
                best, most = case._replace(needs_break=bool(fails)), merit
    return best


def source_words(hand: WholeHand, found: Sequence[Source]) -> str:
    if not found or shortfall(hand) <= 0:
        return ""
    parts = [
        f"{plural(each.suit)} {'can give ' * (not nth)}{number(each.extra)}{_terms(each)}"
        for nth, each in enumerate(found)
    ]
    is_plain = not any(map(_terms, found))
    return capitalised(listed(parts) if is_plain else "; ".join(parts)) + "."


def _terms(source: Source) -> str:
    barring = ", barring a bad break" * source.needs_break
    if not source.condition:
        return barring or " if they lie well" * (source.chance < USUALLY)
    theirs = f"{plural(source.suit)} break"
    clauses = (
        ("they break" if c.subject == theirs else c.subject, c.text) for c in source.condition
    )
    return f" if {joined(clauses, 'or' if source.is_either else 'and')}{barring}"

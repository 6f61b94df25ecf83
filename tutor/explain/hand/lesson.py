"""What a teacher says of a plan, found by playing it out on the deals that it claims."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Final

from tactics.cards import NORTH
from tutor.checking.hand import Deal
from tutor.engine import FoundPlan, HandLayouts, SuitOutlook, outlooks
from tutor.explain.hand import opening
from tutor.explain.hand.counting import shortfall, top_tricks
from tutor.explain.hand.course import Leg, course, every_leg
from tutor.explain.hand.dangers import Threat, danger_words, threats, undoing
from tutor.explain.hand.entries import CutOff, cut_off, is_blocked
from tutor.explain.hand.hopes import PlanNeeds, musts, needs, wishes
from tutor.explain.hand.motives import haste, if_fourth_highest
from tutor.explain.hand.moves import TRIES, Deed, Rehearsal, gathered, stroke_of
from tutor.explain.hand.names import owner, place, plural, plurals, the
from tutor.explain.hand.placings import Placing, SampledDeals, share
from tutor.explain.hand.rehearsal import rehearse
from tutor.explain.hand.sources import Source, source_words, sources
from tutor.explain.hand.words import STILL_SHORT, PlanTeller
from tutor.model.hand.question import DEFENDING, DealtCard, WholeHand, first_hand
from tutor.model.text.prose import Point, capitalised

REHEARSALS: Final = 200
FEWEST: Final = 60  # deals from which to tell a plan
OFTEN: Final = 0.07  # of the deals: a case that is rarer is left to the full answer
A_FAIR_CHANCE, A_GOOD_PLAN = 0.3, 0.85
RARELY: Final = 0.02
TESTED: Final = 0.12  # a suit that gains less often by being cashed is cashed for no purpose


def prospects(hand: WholeHand, layouts: HandLayouts, deals: Sequence[Deal]) -> str:
    """Where tricks might come from, when there is no plan."""
    sample = SampledDeals(deals)
    found = sources(hand, sample, outlooks(hand, layouts, None), sample.every, (), ())
    return source_words(hand, found)


class PlanLesson:
    def __init__(self, planned: FoundPlan, deals: Sequence[Deal], made: Sequence[bool]) -> None:
        self.hand, self._planned, self.sample = planned.hand, planned, SampledDeals(deals)
        self.claimed = sum(is_made << nth for nth, is_made in enumerate(made))

    @cached_property
    def rehearsals(self) -> list[Rehearsal]:
        return self._rehearsed(REHEARSALS)

    def _rehearsed(self, count: int, shunned: int | None = None) -> list[Rehearsal]:
        """A player plans for a long suit with the leader, if he can cope with it."""
        hand, declarer = self.hand, self._planned.declarer
        usual = self.sample.usual(hand, self.claimed)
        long = usual & self.sample.with_length(hand.played[0].suit, range(5, 14))
        is_met = share(self.claimed, long) > 0.6 * share(self.claimed, usual)
        is_feared = hand.level < 6 and is_met and (long & self.claimed).bit_count() > FEWEST
        chosen = self.claimed & (long if is_feared else usual)
        deals = [deal for nth, deal in enumerate(self.sample.deals) if chosen >> nth & 1]
        plays = [[*map(stroke_of, rehearse(hand, d, declarer, shunned))] for d in deals[:count]]
        every = (move for each in plays for move in gathered(hand, each, range(4)).moves)
        gains = Counter(move.suit for move in every if move.gains)
        tested = [suit for suit, often in gains.items() if often > TESTED * len(plays)]
        return [gathered(hand, each, tested) for each in plays]

    @cached_property
    def legs(self) -> tuple[Leg, ...]:
        return _course(self.rehearsals)

    @cached_property
    def openings(self) -> list[opening.FirstTricks]:
        return [each.opening for each in self.rehearsals if each.opening]

    @cached_property
    def _outlooks(self) -> list[SuitOutlook]:
        trick = self.hand.tricks[-1]
        is_now = trick.cards and trick.to_play == first_hand(trick.leader)
        card = self._planned.declarer.card() if is_now else None
        return outlooks(self.hand, self._planned.layouts, card)

    @cached_property
    def sources(self) -> list[Source]:
        if shortfall(hand := self.hand) <= 0:
            return []
        return sources(hand, self.sample, self._outlooks, self.claimed, self.legs, self.rehearsals)

    def may_give(self, suit: int, extra: int) -> bool:
        holdings = self._outlooks[suit].gives(top_tricks(self.hand, suit) + extra, 2)
        return share(self.sample.among(suit, holdings), self.sample.every) > A_FAIR_CHANCE

    @cached_property
    def threats(self) -> list[Threat]:
        found = threats(self.hand, self.sample, self._outlooks, self.legs, self.rehearsals)
        if not found and self._planned.value < A_GOOD_PLAN:
            found = undoing(self.hand, self.sample, self._outlooks, self.legs, self.claimed)
        # To a plan that is sure, only the suit led was ever a danger.
        led = self.hand.played[0].suit
        return [each for each in found if self._planned.value < 1 or each.suit == led]

    @cached_property
    def kept(self) -> opening.Kept | None:
        return opening.kept_entry(self.hand, self.openings, self.legs) if self.openings else None

    @cached_property
    def needs(self) -> PlanNeeds | None:
        if self._planned.value == 1 or self._planned.is_cut_short:
            return None
        suits = [each.suit for each in self.sources]
        theirs = [each.suit for each in self.threats] or [self.hand.played[0].suit]
        found = [*wishes(self.hand, self.sample, suits, theirs, self._fits_the_play)]
        usual = self.sample.usual(self.hand, self.claimed)
        return needs(found, usual, self.claimed) or musts(found, usual, self.claimed)

    def _fits_the_play(self, placing: Placing) -> bool:
        """An honour is hoped for in front of a finesse, with the safe defender, or to drop."""
        moves = [leg.usual for leg in every_leg(self.legs) if leg.suit == placing.suit]
        onside = {move.first.leader for move in moves if move.deed in TRIES}
        if placing.holder is None:
            return not (placing.honours and onside)
        safe = {1 - each.defender for each in self.threats if each.defender is not None}
        return not moves or placing.holder in (onside or safe)

    @cached_property
    def cut_off(self) -> CutOff | None:
        """Of the richest suit, if it has to be set up."""
        richest = max(self.sources, key=lambda each: each.extra, default=None)
        return cut_off(self.hand, richest.suit) if richest and richest.losers else None

    # The words

    @property
    def dangers(self) -> list[str]:
        hand, found = self.hand, [*danger_words(self.hand, self.threats)]
        if self.cut_off and not self.cut_off.entry:
            who = "dummy has" if self.cut_off.hand == NORTH else "your hand has"
            found.append(f"{who} no sure entry outside {plural(self.cut_off.suit)}")
        blocked = [suit for suit in range(4) if is_blocked(hand, suit)]
        if blocked and self.legs and shortfall(hand) <= 0:
            found.append(f"the {plurals(blocked)} are blocked")
        return found

    def _reminders(self) -> Iterator[str]:
        if self.cut_off and (entry := self.cut_off.entry):
            suit, long, _ = self.cut_off
            kept = sum(_is_kept(each, suit, entry) for each in self.rehearsals)
            if kept > 0.8 * len(self.rehearsals) and not (self.kept and self.kept.card == entry):
                yield f"keep {the(entry)} as the entry to {owner(long)} {plural(suit)}"
        # The chance counts no squeeze, but at the table the plan goes on to try for one.
        is_tested = {leg.usual.deed for leg in every_leg(self.legs)} == {Deed.TEST}
        if is_tested and self.hand.level > 5 and shortfall(self.hand) == 1:
            yield "failing that, cash your other winners and hope for a squeeze"

    @property
    def appraisal(self) -> list[str]:
        dangers = (f"{capitalised(each)}." for each in self.dangers)
        return [*filter(None, [source_words(self.hand, self.sources)]), *dangers]

    @property
    def hope(self) -> str:
        """Unless the sources have said it all."""
        said = {each.suit for each in self.sources if each.condition}
        return self.needs.text if self.needs and {w.suit for w in self.needs.wishes} - said else ""

    @property
    def aside(self) -> str:
        """What a player who trusts the lead would do instead."""
        is_risky = self.legs and self._planned.value < A_GOOD_PLAN
        return if_fourth_highest(self.hand, self.sample, self._outlooks, self.legs) * bool(is_risky)

    @cached_property
    def _teller(self) -> PlanTeller:
        feared, led = next((e.defender for e in self.threats), None), self.hand.played[0].suit
        is_race = any(each.suit == led and each.times > 1 for each in self.threats)
        played = Counter(each.card for first in self.openings for each in first if each.scene.is_won)
        spent = {card for card, often in played.items() if card and often > TESTED * len(self.openings)}
        enough = (each for each in self.sources if each.extra >= shortfall(self.hand))
        sure = {each.suit for each in enough if each.chance == 1 and each.losers}
        extras = {each.suit: each.extra for each in self.sources}
        return PlanTeller(self.hand, feared, extras, is_race, spent, sure)

    def points(self, full: bool = False) -> list[Point]:
        hand = self.hand
        if hand.won >= hand.target:
            return [Point("The contract is already made.")]
        reminders = [Point(f"{capitalised(each)}.") for each in self._reminders()]
        ways = opening.tried(hand, self.rehearsals)
        if ways and _first_suit(ways[0], self._led) != _first_suit(ways[1], self._led):
            stands, covered = ways
            met = f"if {hand.seats.east} covers, {opening.covered_words(hand, covered)}"
            cases = (
                _in_one(self._steps(stands, "if it wins, ", full)),
                _in_one([Point(f"{capitalised(met)}."), *self._steps(covered, "then ", full)]),
            )
            now = opening.second_hand(stands[0].opening[0])
            return [Point(f"{capitalised(now)}.", cases), *reminders]
        trick, now = hand.tricks[-1], ""
        if self.openings:
            firsts = [each[0] for each in self.openings]
            why = haste(hand, self.sample, self._outlooks, self.legs, firsts) * (not self.kept)
            now = opening.opening_words(hand, self.rehearsals, self.kept) + why
        start = "when you get in, " if opening.is_often_lost(self.openings) else "then " * bool(now)
        is_on_lead = not trick.cards and trick.leader < DEFENDING
        if is_on_lead and (card := self._planned.declarer.card()):
            now, start = f"lead {the(card)} from {place(trick.leader)}", "the plan is to "
        first = [Point(f"{capitalised(now)}.")] if now else []
        return [*first, *self._steps(self.rehearsals, start, full), *reminders]

    def _steps(self, rehearsals: Sequence[Rehearsal], start: str, full: bool) -> list[Point]:
        legs = _course(rehearsals, full)
        points = self._teller.points(legs, start)
        if held := opening.later_hold_up(self.hand, rehearsals):
            points.insert(1, Point(f"{capitalised(held)}."))
        played, is_whole = {leg.suit for leg in every_leg(legs)}, rehearsals is self.rehearsals
        for suit in (each.suit for each in self.sources if is_whole and each.suit not in played):
            case = f"if they do not return {plural(suit)}, " if suit == self._led else STILL_SHORT
            points += self._teller.points(self._unaided(suit), case if points else start)
        is_ready = all(
            len(each.opening) < 2 and all(s.scene.is_claimed for s in each.later)
            for each in rehearsals
        )
        cashing = "cash your winners" + " as soon as you have enough" * (not is_ready)
        if runs := [each.suit for each in self.sources if each.suit != self._led and not each.losers]:
            cashing = f"run the {plurals(runs)}, and cash your other winners"
        return points or [Point(capitalised(f"{start}{cashing}."))]

    @property
    def _led(self) -> int:
        return self.hand.played[0].suit

    def _unaided(self, suit: int) -> tuple[Leg, ...]:
        """The plan's first move in a suit, when the defenders do not lead it for him."""
        rehearsals = self._rehearsed(FEWEST, shunned=suit)
        lines = [[move for move in each.moves if move.suit == suit] for each in rehearsals]
        return course(lines, 2 * OFTEN * len(lines), 1)


def _course(rehearsals: Sequence[Rehearsal], full: bool = False) -> tuple[Leg, ...]:
    least, room = (RARELY, 6) if full else (OFTEN, 4)
    return course([each.moves for each in rehearsals], max(least * len(rehearsals), 1), room)


def _first_suit(rehearsals: Sequence[Rehearsal], led: int) -> int | None:
    """That the plan sets to work on, beside the one led."""
    return next((leg.suit for leg in _course(rehearsals) if leg.suit != led), None)


def _in_one(points: Sequence[Point]) -> Point:
    return Point(" ".join(each.text for each in points), sum((e.cases for e in points), ()))


def _is_kept(rehearsal: Rehearsal, suit: int, entry: DealtCard) -> bool:
    """It is still there when the last trick is lost in the suit."""
    lost = [each.scene for each in rehearsal.later if each.suit == suit and not each.scene.is_won]
    return not lost or any(entry.rank in cards[entry.suit] for cards in lost[-1].hands)

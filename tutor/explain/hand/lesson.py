"""What a teacher says of a plan, found by playing it out on the deals that it claims."""

from collections import Counter
from collections.abc import Sequence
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
from tutor.explain.hand.moves import TRIES, Rehearsal, gathered, stroke_of
from tutor.explain.hand.names import plural, plurals
from tutor.explain.hand.placings import Placing, SampledDeals, share
from tutor.explain.hand.rehearsal import rehearse
from tutor.explain.hand.sources import Source, source_words, sources
from tutor.model.hand.question import WholeHand, first_hand
from tutor.model.text.prose import capitalised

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
        self.hand, self.planned, self.sample = planned.hand, planned, SampledDeals(deals)
        self.claimed = sum(is_made << nth for nth, is_made in enumerate(made))

    @cached_property
    def rehearsals(self) -> list[Rehearsal]:
        return self._rehearsed(REHEARSALS)

    def _rehearsed(self, count: int, shunned: int | None = None) -> list[Rehearsal]:
        """A player plans for a long suit with the leader, if he can cope with it."""
        hand, declarer = self.hand, self.planned.declarer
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
        return course_of(self.rehearsals)

    @cached_property
    def openings(self) -> list[opening.FirstTricks]:
        return [each.opening for each in self.rehearsals if each.opening]

    @cached_property
    def _outlooks(self) -> list[SuitOutlook]:
        trick = self.hand.tricks[-1]
        is_now = trick.cards and trick.to_play == first_hand(trick.leader)
        card = self.planned.declarer.card() if is_now else None
        return outlooks(self.hand, self.planned.layouts, card)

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
        if not found and self.planned.value < A_GOOD_PLAN:
            found = undoing(self.hand, self.sample, self._outlooks, self.legs, self.claimed)
        # To a plan that is sure, only the suit led was ever a danger.
        led = self.hand.played[0].suit
        return [each for each in found if self.planned.value < 1 or each.suit == led]

    @cached_property
    def kept(self) -> opening.Kept | None:
        return opening.kept_entry(self.hand, self.openings, self.legs) if self.openings else None

    @cached_property
    def needs(self) -> PlanNeeds | None:
        if self.planned.value == 1 or self.planned.is_cut_short:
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
        is_risky = self.legs and self.planned.value < A_GOOD_PLAN
        return if_fourth_highest(self.hand, self.sample, self._outlooks, self.legs) * bool(is_risky)

    @property
    def haste(self) -> str:
        """Why the lead is won at once, unless that keeps an entry."""
        firsts = [each[0] for each in self.openings]
        return haste(self.hand, self.sample, self._outlooks, self.legs, firsts) * (not self.kept)

    def unaided(self, suit: int) -> tuple[Leg, ...]:
        """The plan's first move in a suit, when the defenders do not lead it for him."""
        rehearsals = self._rehearsed(FEWEST, shunned=suit)
        lines = [[move for move in each.moves if move.suit == suit] for each in rehearsals]
        return course(lines, 2 * OFTEN * len(lines), 1)


def course_of(rehearsals: Sequence[Rehearsal], full: bool = False) -> tuple[Leg, ...]:
    least, room = (RARELY, 6) if full else (OFTEN, 4)
    return course([each.moves for each in rehearsals], max(least * len(rehearsals), 1), room)

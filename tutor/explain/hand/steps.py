"""A plan in order: the card to play now, the moves that follow, and what to keep in mind."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tutor.explain.hand import opening
from tutor.explain.hand.counting import shortfall
from tutor.explain.hand.course import every_leg
from tutor.explain.hand.lesson import PlanLesson, course_of
from tutor.explain.hand.moves import Deed, Rehearsal
from tutor.explain.hand.names import owner, place, plural, plurals, the
from tutor.explain.hand.words import STILL_SHORT, PlanTeller
from tutor.model.hand.question import DEFENDING, DealtCard
from tutor.model.text.prose import Point, capitalised


def plan_points(lesson: PlanLesson, full: bool = False) -> list[Point]:
    if lesson.hand.won >= lesson.hand.target:
        return [Point("The contract is already made.")]
    return [*(_both_ways(lesson, full) or _one_way(lesson, full)), *map(_said, _reminders(lesson))]


def _said(text: str, *cases: Point) -> Point:
    return Point(f"{capitalised(text)}.", cases)


def _one_way(lesson: PlanLesson, full: bool) -> list[Point]:
    hand, trick, now = lesson.hand, lesson.hand.tricks[-1], ""
    if lesson.openings:
        now = opening.opening_words(hand, lesson.rehearsals, lesson.kept) + lesson.haste
    start = "when you get in, " if opening.is_often_lost(lesson.openings) else "then " * bool(now)
    if not trick.cards and trick.leader < DEFENDING and (card := lesson.planned.declarer.card()):
        now, start = f"lead {the(card)} from {place(trick.leader)}", "the plan is to "
    points = _moves(lesson, lesson.rehearsals, start, full)
    played = {leg.suit for leg in every_leg(course_of(lesson.rehearsals, full))}
    for suit in (each.suit for each in lesson.sources if each.suit not in played):
        is_theirs = suit == hand.played[0].suit
        case = f"if they do not return {plural(suit)}, " if is_theirs else STILL_SHORT
        points += _teller(lesson).points(lesson.unaided(suit), case if points else start)
    return [_said(now)] * bool(now) + (points or [_said(start + _cashing(lesson))])


def _both_ways(lesson: PlanLesson, full: bool) -> list[Point]:
    """If the suit to work on depends on whether dummy's honour wins the first trick."""
    hand, led = lesson.hand, lesson.hand.played[0].suit
    if not (ways := opening.tried(hand, lesson.rehearsals)):
        return []
    suits = {next((e.suit for e in course_of(way) if e.suit != led), None) for way in ways}
    if len(suits) == 1:
        return []

    def told(way: Sequence[Rehearsal], start: str, *before: Point) -> Point:
        points = [*before, *(_moves(lesson, way, start, full) or [_said(f"{start}cash out")])]
        return Point(" ".join(each.text for each in points), sum((e.cases for e in points), ()))

    stands, covered = ways
    met = _said(f"if {hand.seats.east} covers, {opening.covered_words(hand, covered)}")
    now = opening.second_hand(stands[0].opening[0])
    return [_said(now, told(stands, "if it wins, "), told(covered, "then ", met))]


def _moves(lesson: PlanLesson, way: Sequence[Rehearsal], start: str, full: bool) -> list[Point]:
    points = _teller(lesson).points(course_of(way, full), start)
    if held := opening.later_hold_up(lesson.hand, way):
        points.insert(1, _said(held))
    return points


def _teller(lesson: PlanLesson) -> PlanTeller:
    hand, threats, sources = lesson.hand, lesson.threats, lesson.sources
    won = Counter(first[0].card for first in lesson.openings if first[0].scene.is_won)
    enough = (e for e in sources if e.chance == 1 and e.losers and e.extra >= shortfall(hand))
    often = opening.SOMETIMES * len(lesson.openings)
    return PlanTeller(
        hand,
        feared=next((each.defender for each in threats), None),
        extras={each.suit: each.extra for each in sources},
        is_race=any(each.suit == hand.played[0].suit and each.times > 1 for each in threats),
        spent={card for card, count in won.items() if card and count > often},
        sure={each.suit for each in enough if lesson.planned.value == 1},
    )


def _cashing(lesson: PlanLesson) -> str:
    """The winners are said to be enough only if nothing is left to the defenders' choice."""
    led = lesson.hand.played[0].suit
    if runs := [each.suit for each in lesson.sources if each.suit != led and not each.losers]:
        return f"run the {plurals(runs)}, and cash your other winners"
    is_ready = all(
        len(each.opening) < 2 and all(stroke.scene.is_claimed for stroke in each.later)
        for each in lesson.rehearsals
    )
    return "cash your winners" + " as soon as you have enough" * (not is_ready)


def _reminders(lesson: PlanLesson) -> Iterator[str]:
    hand, rehearsals = lesson.hand, lesson.rehearsals
    if lesson.cut_off and (entry := lesson.cut_off.entry):
        suit, long, _ = lesson.cut_off
        kept = sum(_is_kept(each, suit, entry) for each in rehearsals)
        if kept > 0.8 * len(rehearsals) and not (lesson.kept and lesson.kept.card == entry):
            yield f"keep {the(entry)} as the entry to {owner(long)} {plural(suit)}"
    # The chance counts no squeeze, but at the table the plan goes on to try for one.
    is_tested = {leg.usual.deed for leg in every_leg(lesson.legs)} == {Deed.TEST}
    if is_tested and hand.level > 5 and shortfall(hand) == 1:
        yield "failing that, cash your other winners and hope for a squeeze"


def _is_kept(rehearsal: Rehearsal, suit: int, entry: DealtCard) -> bool:
    """It is still there when the last trick is lost in the suit."""
    lost = [each.scene for each in rehearsal.later if each.suit == suit and not each.scene.is_won]
    return not lost or any(entry.rank in cards[entry.suit] for cards in lost[-1].hands)

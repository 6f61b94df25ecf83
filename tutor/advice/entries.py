"""How many outside entries a line needs."""

from typing import NamedTuple

from tactics.cards import NO_CARD, Cards, Hand
from tactics.position import UNLIMITED
from tutor.explain.answer import Answer
from tutor.lines.line import Round
from tutor.prose import counted, number
from tutor.proving import Analysis, Proof
from tutor.question import Seats
from tutor.search.layouts import Demand


class Needs(NamedTuple):
    north: int
    south: int


# A round, the cards still out, who has the lead (None after a defender wins), and entries spent.
_Moment = tuple[Round, Cards, Hand | None, int, int]


def entries_needed(analysis: Analysis, proof: Proof, lead: Hand | None = None) -> Needs:
    """The fewest entries with which the line, as it stands, keeps its value against any defence.

    Leads that come after the goal is settled are not counted. With no `lead`, the first is free.
    """
    layouts, line, goal = analysis.layouts, proof.planned.line, proof.target
    taken = (proof.results[layout.west] for layout in layouts.all)
    wanted = layouts.demand(each if goal is None else goal * (each >= goal) for each in taken)
    if line is None or not wanted:
        return Needs(0, 0)
    # A line planned for limited entries says when to cross, so it is taken at its word.
    may_turn = analysis.conditions.entries == UNLIMITED
    best_defence = analysis.conditions.defence == "best"
    first = line.hand if lead is None else lead
    moments: dict[_Moment, Demand] = {(line, analysis.planner.start.missing, first, 0, 0): wanted}
    most_north = most_south = 0
    while moments:
        later: dict[_Moment, Demand] = {}
        for (current, missing, on_lead, north, south), demand in moments.items():
            hand, led = current.hand, current.lead
            if on_lead != hand and not (
                may_turn and on_lead is not None and is_reversible(current, missing, best_defence)
            ):
                north, south = north + 1 - hand, south + hand
                most_north, most_south = max(most_north, north), max(most_south, south)
            for second in layouts.follows(missing, hand, True, led):
                if not (left := (demand & second.where) >> second.shift):
                    continue
                third = current.reply(second.card).third
                best, winner = (led, hand) if led > third else (third, 1 - hand)
                to_beat = best if best > second.card else None
                for card, where, shift, out in layouts.follows(
                    second.missing, 1 - hand, False, to_beat
                ):
                    won = to_beat is not None and best > card
                    if rest := (left & where) >> shift + won * layouts.size:
                        following = current.after(second.card, card)
                        assert following is not None
                        moment = following, out, winner if won else None, north, south
                        later[moment] = later.get(moment, 0) | rest
        moments = later
    return Needs(most_north, most_south)


def is_reversible(current: Round, missing: Cards, best_defence: bool) -> bool:
    """Whether the other hand may as well lead: cashing the ace is the same as leading to it.

    Declarer's two cards must not depend on second hand's. A fallible defender may play
    differently in the other seat, so against him there must be nothing left but masters to cash.
    """
    third = current.replies[0].third
    if third == NO_CARD or any(reply.third != third for reply in current.replies):
        return False
    return best_defence or _only_cashes(current, missing[0] if missing else NO_CARD)


def _only_cashes(current: Round | None, top_missing: int) -> bool:
    while current is not None:
        reply, *others = current.replies
        if others or len(reply.then) > 1 or max(current.lead, reply.third) < top_missing:
            return False
        current = reply.then[0][1]
    return True


def line_needs(answer: Answer) -> Needs:
    """At the answer's own table. The hand on lead counts only if entries are limited."""
    analysis = answer.teacher.analysis
    known = analysis.conditions
    return entries_needed(
        analysis, answer.proof, None if known.entries == UNLIMITED else known.lead
    )


def needs_sentence(answer: Answer) -> str:
    return f"It needs {needs_words(line_needs(answer), answer.teacher.vocabulary.seats)}."


def needs_words(needs: Needs, seats: Seats) -> str:
    """`two outside entries to South and one to North`."""
    hands = zip(needs, (seats.north, seats.south), strict=True)
    wants = sorted((each for each in hands if each[0]), key=lambda each: -each[0])
    if not wants:
        return "no outside entry"
    (count, name), *other = wants
    more = "".join(f" and {number(fewer)} to {hand}" for fewer, hand in other)
    return f"{counted(count, 'outside entry', 'outside entries')} to {name}{more}"

"""How many outside entries a line needs."""

from collections.abc import Iterator
from typing import NamedTuple

from tactics.cards import NO_CARD, NORTH, SOUTH, Card, Cards, Hand
from tactics.position import UNLIMITED, Entries
from tutor.engine.search.demands import Demand, Layouts
from tutor.engine.solver import Analysis, Proof
from tutor.explain.answer import Answer
from tutor.model.line import Round
from tutor.model.prose import counted, number
from tutor.model.question import Conditions, Seats
from tutor.model.trick import spend


class Needs(NamedTuple):
    north: int
    south: int


class _Moment(NamedTuple):
    """`on_lead` is None after a defender wins a round."""

    round: Round
    hands: tuple[Cards, Cards]
    missing: Cards
    on_lead: Hand | None
    spent: tuple[int, int]


def entries_needed(analysis: Analysis, proof: Proof, lead: Hand | None = None) -> Needs:
    """The entries with which the line keeps its value against any defence.

    Winners are cashed in the order that spares entries, and leads that come after the goal is
    settled are not counted. With no `lead`, the first is free.
    """
    layouts, known = analysis.layouts, analysis.conditions
    line, goal, start = proof.planned.line, proof.target, analysis.planner.start
    taken = (proof.results[layout.west] for layout in layouts.all)
    wanted = layouts.demand(each if goal is None else goal * (each >= goal) for each in taken)
    if line is None or not wanted:
        return Needs(0, 0)
    first = line.hand if lead is None else lead
    moments = {_Moment(line, start.hands, start.missing, first, (0, 0)): wanted}
    totals = set()
    while moments:
        later: dict[_Moment, Demand] = {}
        for moment, demand in moments.items():
            spent = _after_cashing(moment, -(-demand.bit_length() // layouts.size))
            if spent is None or is_short(spent, known.entries):
                spent = _after_leading(moment, known)
                for following, rest in _sequels(layouts, moment, demand, spent):
                    later[following] = later.get(following, 0) | rest
            totals.add(spent)
        moments = later
    return Needs(*map(max, zip(*totals, strict=True)))


def is_short(needs: tuple[int, int], entries: Entries) -> bool:
    return any(has is not None and count > has for count, has in zip(needs, entries, strict=True))


def _entering(spent: tuple[int, int], hand: Hand) -> tuple[int, int]:
    return spent[NORTH] + (hand == NORTH), spent[SOUTH] + (hand == SOUTH)


def _after_cashing(moment: _Moment, tricks: int) -> tuple[int, int] | None:
    """The entries spent in all, if the tricks that are still wanted can be won with masters."""
    current, hands, missing, on_lead, spent = moment
    top = missing[0] if missing else NO_CARD
    if sum([card > top for card in hands[NORTH] + hands[SOUTH]]) < tricks:
        return None
    if on_lead is None:
        on_lead, spent = current.hand, _entering(spent, current.hand)
    return (
        _entering(spent, longer_hand(hands)) if is_blocked(hands, top, on_lead, tricks) else spent
    )


def longer_hand(hands: tuple[Cards, Cards]) -> Hand:
    return SOUTH if len(hands[SOUTH]) > len(hands[NORTH]) else NORTH


def is_blocked(hands: tuple[Cards, Cards], top_missing: Card, on_lead: Hand, tricks: int) -> bool:
    """Whether it takes an entry to the longer hand to cash so many of the masters.

    While both hands follow, either can lead to any winner. So all that matters is whether the
    long hand can win the short hand's last round, and still have enough.
    """
    longer = longer_hand(hands)
    long, short = hands[longer], hands[1 - longer]
    if not short:
        return on_lead != longer
    masters = sum([card > top_missing for card in long + short[:-1]])
    return tricks > len(short) and (masters < tricks or long[0] < short[-1])


def _after_leading(moment: _Moment, known: Conditions) -> tuple[int, int]:
    current, _, missing, on_lead, spent = moment
    # A line planned for limited entries says when to cross, so it is taken at its word.
    if on_lead == current.hand or (
        on_lead is not None
        and known.entries == UNLIMITED
        and is_reversible(current, missing, known.defence == "best")
    ):
        return spent
    return _entering(spent, current.hand)


def _sequels(
    layouts: Layouts, moment: _Moment, demand: Demand, spent: tuple[int, int]
) -> Iterator[tuple[_Moment, Demand]]:
    """Each way that the round can end with tricks still wanted."""
    current = moment.round
    hand, led = current.hand, current.lead
    for second in layouts.follows(moment.missing, hand, True, led):
        if not (left := (demand & second.where) >> second.shift):
            continue
        third = current.reply(second.card).third
        hands = spend(moment.hands, hand, led, third)
        best, winner = (led, hand) if led > third else (third, 1 - hand)
        to_beat = best if best > second.card else None
        for card, where, shift, out in layouts.follows(second.missing, 1 - hand, False, to_beat):
            won = to_beat is not None and best > card
            if rest := (left & where) >> shift + won * layouts.size:
                following = current.after(second.card, card)
                assert following is not None
                yield _Moment(following, hands, out, winner if won else None, spent), rest


def is_reversible(current: Round, missing: Cards, best_defence: bool) -> bool:
    """Whether the other hand may as well lead: cashing the ace is the same as leading to it.

    Declarer's two cards must not depend on second hand's. A fallible defender may play
    differently in the other seat, so against him there must be nothing left but masters to cash.
    """
    third = current.replies[0].third
    if third == NO_CARD or any(reply.third != third for reply in current.replies):
        return False
    return best_defence or _only_cashes(current, missing[0] if missing else NO_CARD)


def _only_cashes(current: Round | None, top_missing: Card) -> bool:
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

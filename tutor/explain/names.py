"""The named plays. Each is a predicate on a finished line, and gives its reason if it holds.

A wrong name is worse than none, so each asks for everything that the books do.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from tactics.cards import ACE, JACK, KING, QUEEN, TEN, Card
from tactics.position import Position
from tactics.seven import in_sequence
from tutor.explain.approach import Approach, Manner
from tutor.explain.conditions.names import PLAYS as AT_THE_TABLE
from tutor.explain.conditions.names import seen_choice
from tutor.explain.evidence import Evidence, honour_fell
from tutor.explain.vocabulary import the
from tutor.model.figures import percent
from tutor.model.prose import listed
from tutor.model.rules import LOW, Plan, as_played

_LOWEST_PINNED = 8


class Named(NamedTuple):
    name: str
    reason: str


def _against(evidence: Evidence, plan: Plan, found: Approach) -> str:
    words, tops = evidence.vocabulary, list(dict.fromkeys(found.against))
    if all(plan.position.missing.count(top) == len(words.run(top)) for top in tops):
        return the([card for top in tops for card in words.run(top)])
    return listed([words.still_out(top, plan.position) for top in tops])


def _finesse_against(evidence: Evidence, counts: range) -> str | None:
    if evidence.first_finesse is None:
        return None
    plan, found = evidence.first_finesse
    before = evidence.main_line[: evidence.main_line.index(plan)]
    # After a lead toward an honour, a finesse against several cards is only the sequel.
    is_sequel = len(found.against) > 1 and not all(Approach.at(each).cashes for each in before)
    # Nor is a finesse the point of a line that must first fell an honour.
    needs_a_fall = any(honour_fell(each, evidence.vocabulary) for each in (*before, plan)[1:])
    if len(found.against) not in counts or is_sequel or needs_a_fall:
        return None
    through = evidence.vocabulary.defender(found.hand)
    against = _against(evidence, plan, found)
    return f"{the(found.card)} is finessed through {through} against {against}"


def simple_finesse(evidence: Evidence) -> str | None:
    """The line's first finesse is against one card."""
    return _finesse_against(evidence, range(1, 2))


def double_finesse(evidence: Evidence) -> str | None:
    """The line's first finesse is against two cards."""
    return _finesse_against(evidence, range(2, 3))


def deep_finesse(evidence: Evidence) -> str | None:
    """The line's first finesse is against three cards or more."""
    return _finesse_against(evidence, range(3, 13))


def two_way_finesse(evidence: Evidence) -> str | None:
    """A finesse against one card that either hand could capture, with an equal to finesse."""
    if evidence.first_finesse is None:
        return None
    plan, found = evidence.first_finesse
    start = evidence.plan.position
    if len(found.against) > 1 or start.missing.count(found.against[0]) > 1:
        return None
    others = (Approach.of(start, step) for step in evidence.solver.plays(start))
    if not in_sequence(start, found.card) or not any(
        other.hand != found.hand and other.against == found.against for other in others
    ):
        return None
    through, card = evidence.vocabulary.defender(found.hand), _against(evidence, plan, found)
    return f"either defender could be played for {card}, and this line picks {through}"


def backward_finesse(evidence: Evidence) -> str | None:
    """An honour is led away from its tenace, and the card two below it is kept to finesse."""
    if evidence.first_finesse is None:
        return None
    plan, found = evidence.first_finesse
    position, held = plan.position, plan.position.hands[found.hand]
    lower = [card for card in held if card < found.card]
    if not found.leads_high or len(found.against) > 1 or held[0] < found.against[0] or not lower:
        return None
    between = [card for card in position.missing if lower[0] < card < found.card]
    if len(between) != 1 or in_sequence(position, found.card):
        return None
    words = evidence.vocabulary
    return (
        f"{the(found.card)} is led through {words.defender(found.hand)}, and if it is covered "
        f"there is a finesse the other way against {words.still_out(between[0], position)}"
    )


def _pinned(evidence: Evidence, plan: Plan) -> Card | None:
    """The bare card that the lead smothers, if that is why a high card is led."""
    position, step, arrival = plan.position, plan.step, plan.arrivals[0]
    below = [card for card in position.missing if card < step.lead]
    if position.under_way or step.lead < step.third or position.is_master(step.lead) or not below:
        return None
    card, ours = below[0], position.hands[0] + position.hands[1]
    promoted = [own for own in ours if own < card and (len(below) == 1 or own > below[1])]
    lies = evidence.lies(arrival)
    bare = [lie for lie in lies if lie.held[1 - step.hand] == (card,)]
    # If the line also wins when the card is guarded, its falling is not the point.
    if any(lie.succeeds and lie.held[1 - step.hand][:-1] == (card,) for lie in lies):
        return None
    if card < _LOWEST_PINNED or not promoted or not any(lie.succeeds for lie in bare):
        return None
    solver, line, layout = evidence.solver, evidence.proof.line, bare[0].layout
    tricks = evidence.enough or line.results[layout]
    # On that layout alone, with the cards in view, no low lead from the same hand would do.
    alone = tuple([tricks * (each == layout) for each in solver.layouts.all])
    lows = any(low[:2] == (step.hand, LOW) for low in solver.plays(position))
    low = evidence.moment(arrival.tricks).play(step.hand, position.lowest(step.hand))
    rules = as_played(low.history)
    return card if lows and rules and not solver.can_take(rules, alone, evidence.enough) else None


def pin(evidence: Evidence) -> str | None:
    """A high card is led where a low one would do, but for a bare card in fourth hand."""
    for plan in evidence.main_line:
        if card := _pinned(evidence, plan):
            words, step = evidence.vocabulary, plan.step
            victim = words.still_out(card, plan.position)
            return (
                f"{the(step.lead)} must be led, to smother {victim} "
                f"if it is bare in {words.defender(1 - step.hand)}'s hand"
            )
    return None


def intra_finesse(evidence: Evidence) -> str | None:
    """A middle card is finessed and loses; then a lead the other way pins second hand's card."""
    for first in evidence.main_line:
        step = first.step
        if not _LOWEST_PINNED - 1 <= step.third < TEN:
            continue
        for second in (each for each in first.sequels if each.arrivals):
            lost = not second.arrivals[0].tricks[-1].won
            runs = second.step.hand != step.hand and Approach.at(second).against
            if lost and runs and _pinned(evidence, second):
                short = evidence.vocabulary.defender(step.hand)
                return (
                    f"{the(step.third)} draws one high card, and then "
                    f"{the(second.step.lead)} pins the one left in {short}'s doubleton"
                )
    return None


def obligatory_finesse(evidence: Evidence) -> str | None:
    """A lead to one honour wins; then a duck, in the hope that the master falls on air."""
    for first in evidence.main_line:
        step, position = first.step, first.position
        above = [card for card in position.missing if card > step.third]
        if Approach.at(first).manner is not Manner.TOWARD or step.third < TEN or len(above) != 1:
            continue
        for second in (each for each in first.sequels if each.arrivals):
            keeps = second.position.hands[step.hand][:1]
            held_up = second.arrivals[0].tricks[-1].won and second.position.top_missing in above
            if (
                held_up
                and second.step.ducks
                and keeps
                and position.are_equals(keeps[0], step.third)
            ):
                words = evidence.vocabulary
                return (
                    f"once {the(step.third)} has won, the hope is that {words.defender(step.hand)} "
                    f"is left with {the(above)} bare and must play it on a low card"
                )
    return None


def _honour_finesse(evidence: Evidence, position: Position) -> Approach | None:
    """A plain finesse against a single honour, if the position offers one."""
    for found in (Approach.of(position, step) for step in evidence.solver.plays(position)):
        plain = found.against and (found.leads_up or in_sequence(position, found.card))
        if plain and found.against == position.missing[:1] and found.against[0] >= TEN:
            return found
    return None


def drop(evidence: Evidence) -> str | None:
    """The last chance to finesse against an honour is turned down, to catch it offside."""
    if any(Approach.at(plan).is_positional for plan in evidence.main_line):
        return None
    for plan in reversed(evidence.main_line):
        position = plan.position
        found = _honour_finesse(evidence, position)
        # An honour that is driven out has not been dropped.
        if found is None or not all(Approach.at(each).cashes for each in evidence.from_here(plan)):
            continue
        card, lies = found.against[0], evidence.lies(plan.arrivals[0])
        gains = any(lie.succeeds and lie.held[1 - found.hand] == (card,) for lie in lies)
        # If only a void defeats the line, the honour is driven out and need not fall.
        guarded = (lie for lie in lies if card in lie.held[found.hand] and all(lie.layout.held))
        if gains and not all(lie.succeeds for lie in guarded):
            honour = evidence.vocabulary.still_out(card, position)
            return f"there is a finesse against {honour}, but the line plays for it to fall"
    return None


def restricted_choice(evidence: Evidence) -> str | None:
    """One defender has played one of two equal honours, and the other is finessed against."""
    plan = next(filter(evidence.is_restricted, evidence.plans()), None)
    if plan is None:
        return seen_choice(evidence)
    move, words, total = Approach.at(plan), evidence.vocabulary, evidence.solver.layouts.total
    alone, both = (percent(Fraction(each, total)) for each in evidence.choice_odds(plan))
    return (
        f"after {words.defender(1 - move.hand)} plays {the(words.run(move.against[0]), 'or')}, the "
        f"other is more often guarded onside ({alone} of deals) than bare behind it ({both})"
    )


def eight_ever_nine_never(evidence: Evidence) -> str | None:
    """With the ace, king and jack, the queen is finessed with eight cards and not with nine."""
    start = evidence.plan.position
    ours = start.hands[0] + start.hands[1]
    if not {ACE, KING, JACK} <= set(ours) or QUEEN in ours or evidence.solver.conditions.played:
        return None
    if evidence.proof.line.need not in (None, start.rounds):
        return None
    first = evidence.first_finesse
    if len(ours) == 8 and first and first[1].against == (QUEEN,):
        return "with eight cards, the finesse against the queen beats the drop"
    if len(ours) == 9 and drop(evidence):
        return "with nine cards, playing for the queen to drop beats the finesse"
    return None


PLAYS: dict[str, Callable[[Evidence], str | None]] = {
    **AT_THE_TABLE,
    "intra-finesse": intra_finesse,
    "obligatory finesse": obligatory_finesse,
    "backward finesse": backward_finesse,
    "pin": pin,
    "restricted choice": restricted_choice,
    "eight ever, nine never": eight_ever_nine_never,
    "two-way finesse": two_way_finesse,
    "deep finesse": deep_finesse,
    "double finesse": double_finesse,
    "simple finesse": simple_finesse,
    "drop": drop,
}
SAFETY_PLAY = "safety play"  # judged against the line for the most tricks, in `safety`

# The specific name outranks the general.
_FINESSES = ("deep finesse", "double finesse", "simple finesse", "two-way finesse")
_OUTRANKS = {
    "ruffing finesse": _FINESSES,
    "avoidance play": _FINESSES,
    "intra-finesse": ("deep finesse", "double finesse", "simple finesse"),
    "backward finesse": ("simple finesse",),
    "two-way finesse": ("simple finesse",),
    "restricted choice": ("simple finesse",),
}


def named_plays(evidence: Evidence, safety: bool) -> list[Named]:
    found = [Named(name, reason) for name, holds in PLAYS.items() if (reason := holds(evidence))]
    outranked = {general for name, _ in found for general in _OUTRANKS.get(name, ())}
    if safety and evidence.first_finesse and evidence.first_finesse[0] is not evidence.plan:
        outranked |= {"deep finesse", "double finesse", "simple finesse"}
    return [each for each in found if each.name not in outranked]

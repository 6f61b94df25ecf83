"""The named plays that only arise at the table. Each is a predicate, as in `explain.names`."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from tactics.cards import JACK, NO_CARD, TEN
from tutor.explain.approach import Approach, Manner
from tutor.explain.evidence import REAL_CHOICE, Evidence
from tutor.explain.layouts.pictures import weight
from tutor.explain.vocabulary import the
from tutor.model.figures import figure, odds
from tutor.model.played import DEFENDERS, SMALL, gone, seat_after
from tutor.model.rules import LOW, Plan, Step, only

_FROZEN = Fraction(1, 5)  # what a lead must give away, in chance or in tricks


def _falls_short(evidence: Evidence, step: Step) -> bool:
    solver, proof = evidence.solver, evidence.proof
    tried = solver.following(only(step), solver.aim(proof.target), at_most=proof.value)
    return tried.exact and tried.value < proof.value


def _second_hands(evidence: Evidence, manner: Manner) -> list[Approach]:
    """The other cards in second seat that are so played, if the line's own is not."""
    start = evidence.solver.start
    others = (Approach.of(start, step) for step in evidence.solver.plays(start))
    return [other for other in others if other.manner is manner]


def second_hand_low(evidence: Evidence) -> str | None:
    """A defender leads, and every card that could win in second seat does worse than the lowest."""
    own, highs = Approach.at(evidence.plan), _second_hands(evidence, Manner.HIGH)
    is_master = evidence.solver.start.is_master
    if own.manner is not Manner.LOW or all(is_master(high.card) for high in highs):
        return None
    if not all(_falls_short(evidence, high.step) for high in highs):
        return None
    third = evidence.vocabulary.defender(own.hand)
    return f"{the(highs[-1].card)} is kept, and {third} has to play before your last hand does"


def second_hand_high(evidence: Evidence) -> str | None:
    """A defender leads, and the lowest card does worse than an honour."""
    own, lows = Approach.at(evidence.plan), _second_hands(evidence, Manner.LOW)
    start = evidence.solver.start
    if own.manner is not Manner.HIGH or own.card < TEN or start.is_master(own.card) or not lows:
        return None
    if start.facing(NO_CARD) > SMALL:  # that is covering
        return None
    if not _falls_short(evidence, lows[0].step):
        return None
    return f"{the(own.card)} has to be played at once, against the usual rule"


def frozen_suit(evidence: Evidence) -> str | None:
    """Each hand has an honour, and a low lead from either defender would help declarer."""
    solver, proof = evidence.solver, evidence.proof
    known, trick = solver.conditions, solver.start.under_way
    if not trick or trick.lead is not None or len(known.played) > 1 or known.located:
        return None
    if not all(held and held[0] >= JACK for held in solver.start.hands) or not proof.proven:
        return None
    alone = solver.under(replace(known, played=(), distrust=False)).best_line(proof.target)
    if not alone.proven or proof.value < alone.value + _FROZEN or known.played[0].cards[0] > SMALL:
        return None
    partner = known.played[0]._replace(seat=seat_after(known.played[0].seat, 2))
    mirror = solver.under(replace(known, played=(partner,)))
    if not mirror.layouts.all or mirror.best_line(proof.target).value < alone.value + _FROZEN:
        return None
    return (
        "whoever leads it first gives something away; "
        f"on your own you would make only {figure(alone.value, proof.target)}"
    )


def ruffing_finesse(evidence: Evidence) -> str | None:
    """A card is run toward a void, and the goal hangs on the cover being there to ruff."""
    for plan in evidence.main_line:
        if Approach.at(plan).is_ruffing_finesse and (move := _trapping(evidence, plan)):
            through = evidence.vocabulary.defender(move.hand)
            return f"{the(move.card)} is led through {through}, and is ruffed only if he covers"
    return None


def _trapping(evidence: Evidence, plan: Plan) -> Approach | None:
    move, lies = Approach.at(plan), evidence.lies(plan.arrivals[0])
    is_sound = len(move.against) <= 2 and move.card > plan.position.missing[-1]
    onside = (lie for lie in lies if set(move.against) <= set(lie.held[move.hand]))
    return move if is_sound and any(lie.succeeds for lie in onside) else None


def ruffing_out(evidence: Evidence) -> str | None:
    """A low card is ruffed, and a card that was no master then wins a round."""
    solver, start = evidence.solver, evidence.solver.start
    if not evidence.usually_ruffs:
        return None
    masters = sum(map(start.is_master, start.hands[0] + start.hands[1]))
    plain = solver.layouts.won + masters + sum(start.ruffs)
    if (evidence.enough or max(evidence.proof.line.results)) <= plain:
        return None
    return "ruffing draws the defenders' cards without losing a round, and sets up the long hand"


def _first_risk(evidence: Evidence) -> tuple[Plan, Approach] | None:
    """The main line's first round that may be lost by choice, if there is a danger hand."""
    if evidence.solver.start.danger is None:
        return None
    for plan in evidence.main_line:
        move = Approach.at(plan)
        if not plan.position.under_way and (not move.cashes or _ducks_a_card(plan)):
            return plan, move
    return None


def _ducks_a_card(plan: Plan) -> bool:
    """Whether third hand lets a card of second hand's win, which he could beat."""
    position, hand = plan.position, plan.step.hand
    low = max(position.lowest(1 - hand), plan.step.led(position)[1])
    return any(
        third == LOW and low < second and position.cheapest_over(1 - hand, second)
        for seconds, third in plan.replies
        for second in seconds
    )


def _names(evidence: Evidence) -> tuple[str, str]:
    danger = evidence.solver.start.danger or 0
    return evidence.vocabulary.defender(danger), evidence.vocabulary.defender(1 - danger)


def avoidance_play(evidence: Evidence) -> str | None:
    """A finesse goes through the danger hand, and is chosen because of him."""
    if not (risk := _first_risk(evidence)):
        return None
    plan, move = risk
    if not move.is_positional or move.hand != plan.position.danger or not _is_needed(evidence):
        return None
    danger, safe = _names(evidence)
    return f"{the(move.card)} is played after {danger}, so that only {safe} can beat it cheaply"


def duck_to_the_safe_hand(evidence: Evidence) -> str | None:
    """A round is given up on purpose, at a moment when the safe hand is likely to win it."""
    if not (risk := _first_risk(evidence)):
        return None
    plan, move = risk
    position = plan.position
    if move.hand == position.danger:
        aimed = move.manner is Manner.DUCK and not plan.step.ducks and not move.is_alone
    else:
        aimed = _ducks_a_card(plan)
    if not aimed or not _is_needed(evidence):
        return None
    danger, safe = _names(evidence)
    return f"a round is lost on purpose, when {safe} has to win it and {danger} cannot"


def _is_needed(evidence: Evidence) -> bool:
    """Whether the line for no danger hand does worse, or the line for the other one does."""
    solver, proof, known = evidence.solver, evidence.proof, evidence.solver.conditions
    for danger in (None, int(not known.danger)):
        other = solver.under(replace(known, danger=danger))
        tried = solver.carried(other.best_line(proof.target).line, other, solver.aim(proof.target))
        if tried is None or (tried.exact and tried.value < proof.value):
            return True
    return False


def seen_choice(evidence: Evidence) -> str | None:
    """The play so far has shown one of two equal honours, and the line finesses for the other."""
    layouts, words = evidence.solver.layouts, evidence.vocabulary
    move = next((move for move in map(Approach.at, evidence.main_line) if move.against), None)
    if move is None or len(move.against) != 1:
        return None
    (card,), behind = move.against, 1 - move.hand
    run = next(run for run in layouts.holding.runs() if card in run)
    if len(run) != 2 or run[-1] <= SMALL:
        return None
    if not set(run).intersection(gone(layouts.conditions.played, DEFENDERS[behind])):
        return None
    both = weight(each for each in layouts.all if each.held[behind] == (card,))
    alone = weight(each for each in layouts.all if not each.held[behind] and evidence.scores(each))
    if not both < alone <= REAL_CHOICE * both:
        return None
    return (
        f"with both {the(run)} {words.defender(behind)} might have played either, "
        f"so the finesse is better than the drop, {odds(alone, both)}"
    )


PLAYS: dict[str, Callable[[Evidence], str | None]] = {
    "avoidance play": avoidance_play,
    "duck to the safe hand": duck_to_the_safe_hand,
    "ruffing finesse": ruffing_finesse,
    "ruffing out": ruffing_out,
    "frozen suit": frozen_suit,
    "second hand low": second_hand_low,
    "second hand high": second_hand_high,
}

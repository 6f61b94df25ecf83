"""Reasons for a line that no tempting play falls short of."""

from tactics.cards import EAST, WEST
from tactics.seven import in_sequence
from tutor.explain.approach import Approach, Manner
from tutor.explain.evidence import Evidence
from tutor.explain.vocabulary import the
from tutor.model.layouts import score


def only_a_void(evidence: Evidence) -> str | None:
    """The target is safe if both follow, and with all the cards on one side but not the other."""
    layouts, target = evidence.solver.layouts.all, evidence.proof.target
    failures = [each for each in layouts if not evidence.scores(each)]
    voids = [each for each in layouts if not all(each.held)]
    if target is None or len(failures) != 1 or failures[0] not in voids or len(voids) != 2:
        return None
    if evidence.double_dummy[failures[0]] >= target:
        return None
    beyond, name = WEST if failures[0].west else EAST, evidence.vocabulary.defender
    return (
        f"only a {len(failures[0].held[beyond])}-0 break can hurt; you can cope if "
        f"{name(1 - beyond)} has the length, and nothing helps if {name(beyond)} has it"
    )


def only_the_break(evidence: Evidence) -> str | None:
    """The target is made just when neither defender is too long, wherever the high cards lie."""
    layouts, cards = evidence.solver.layouts.all, len(evidence.solver.start.missing)
    lengths = [(max(map(len, each.held)), evidence.scores(each)) for each in layouts]
    longest = max(length for length, made in lengths if made)
    if evidence.proof.target is None or evidence.proof.value == 1:
        return None
    if any(length <= longest and not made for length, made in lengths):
        return None
    or_better = " or better" * (2 * longest > cards + 1)
    return f"all that matters is that the suit breaks {longest}-{cards - longest}{or_better}"


def drive_out(evidence: Evidence) -> str | None:
    """The line forces out the top cards with equals, and could not gain by seeing the cards."""
    start, moves = evidence.solver.start, [*map(Approach.at, evidence.main_line)]
    forcing = [move for move in moves if not move.cashes]
    if start.under_way or any(start.ruffs):
        return None
    if not forcing or any(move.against or move.manner is Manner.DUCK for move in forcing):
        return None
    best, target = evidence.double_dummy, evidence.proof.target
    if any(
        evidence.scores(each) < score(best[each], target) for each in evidence.solver.layouts.all
    ):
        return None
    tops = [card for card in evidence.solver.holding.missing if card > forcing[0].card]
    if not in_sequence(start, forcing[0].card) or len(tops) > 3:
        return None
    return f"there is nothing to guess, so just drive out {the(tops)}"

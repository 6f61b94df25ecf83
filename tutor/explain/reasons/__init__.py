"""Why the line beats its rival, in a sentence that a player can carry to the next holding.

Each kind is a predicate on the two lines and the layouts, and gives its sentence if it holds.
"""

from collections.abc import Callable
from typing import NamedTuple

from tutor.explain.contrast import Contrast
from tutor.explain.evidence import Evidence
from tutor.explain.names import SAFETY_PLAY
from tutor.explain.reasons import cashing, finessing, lies, unopposed
from tutor.explain.reasons.at_the_table import KINDS as AT_THE_TABLE
from tutor.explain.reasons.at_the_table import MARKED, WHAT_IS_KNOWN, marked
from tutor.explain.safety import Safety
from tutor.model.figures import percent
from tutor.model.prose import capitalised


class Reason(NamedTuple):
    kind: str
    text: str
    is_news: bool = False  # it says what the play so far has shown, and goes before the line

    @property
    def names_the_lie(self) -> bool:
        """Whether it has already said where the line gains."""
        return self.kind not in _OF_METHOD or self.is_news


KINDS: dict[str, Callable[[Contrast], str | None]] = {
    "restricted choice": finessing.restricted_choice,
    "duck for an entry": finessing.duck_for_an_entry,
    "keep the lead": finessing.keep_the_lead,
    "short hand first": cashing.short_hand_first,
    SAFETY_PLAY: lies.safety_play,
    "keep the tenace": cashing.keep_both_tenaces,
    "guard the break": cashing.guard_the_break,
    "pin": finessing.pin,
    "assume the lie": lambda case: lies.assume_the_lie(case.evidence),
    "best hope": lies.best_hope,
    "cash first": cashing.cash_first,
    "look first": cashing.look_first,
    "drop and finesse": cashing.drop_and_finesse,
    "drop": cashing.drop,
    "lead toward": finessing.lead_toward,
    "toward two honours": finessing.toward_two_honours,
    "spare the honour": finessing.spare_the_honour,
    "deep finesse first": finessing.deep_finesse_first,
    "two chances": finessing.two_chances,
    "finesse twice": finessing.finesse_twice,
    "trap": finessing.trap,
    "finesse over drop": finessing.finesse_over_drop,
    "duck": finessing.duck,
    "guess with an edge": lies.guess_with_an_edge,
    "main chance": lies.main_chance,
    "likelier position": lies.likelier_position,
    "extra chance": lies.extra_chance,
}
COMPARISON = "comparison"
NOTHING_MATTERS = "nothing matters"
_OF_METHOD = (
    "restricted choice",
    "duck for an entry",
    "keep the lead",
    "short hand first",
    "keep the tenace",
    "lead toward",
    "two chances",
    "trap",
    "avoidance",
    "second hand low",
    "ruffing finesse",
    "drive out",
    COMPARISON,
    NOTHING_MATTERS,
)


# These say nothing of who leads, so they hold as well in mid-trick, or with a ruff.
_OF_LAYOUTS = (
    "assume the lie",
    "best hope",
    "guess with an edge",
    "main chance",
    "likelier position",
    "extra chance",
)


def _sentence(kind: str, text: str, evidence: Evidence) -> Reason:
    if evidence.is_mid_suit and kind not in (*_OF_METHOD, *AT_THE_TABLE) and " has " not in text:
        text = f"counting only the cards still out, {text}"
    return Reason(kind, capitalised(text) + ".")


def reason_against(case: Contrast) -> Reason | None:
    """The first kind that holds."""
    is_unusual = case.fork.position.under_way or case.own.may_ruff or case.other.may_ruff
    general = [(kind, KINDS[kind]) for kind in (_OF_LAYOUTS if is_unusual else KINDS)]
    for kind, holds in (*AT_THE_TABLE.items(), *general):
        if text := holds(case):
            if kind in _OF_METHOD and case.rival.occasion and case.evidence.solver.start.under_way:
                text = f"after this trick, {text}"
            return _sentence(kind, text, case.evidence)._replace(is_news=holds in WHAT_IS_KNOWN)
    return None


def comparison(case: Contrast) -> Reason:
    """For when no kind holds."""
    chance = case.evidence.solver.layouts.chance
    worse = f"worse on {percent(chance(case.losses))}" if case.losses else "never worse"
    better = f"does better than {case.other.doing} on {percent(chance(case.gains))} of deals"
    return _sentence(COMPARISON, f"{case.doing} {better}, and {worse}", case.evidence)


UNOPPOSED: dict[str, Callable[[Evidence], str | None]] = {
    "only a void": unopposed.only_a_void,
    "only the break": unopposed.only_the_break,
    "assume the lie": lies.assume_the_lie,
    "drive out": unopposed.drive_out,
    NOTHING_MATTERS: lambda evidence: (
        "there is nothing in it, for the other natural plays do as well"
    ),
}


def reason_alone(evidence: Evidence, safety: Safety | None) -> Reason:
    """For a line that no tempting play falls short of, so long as the sequel is right."""
    if safety:
        made = filter(evidence.scores, evidence.solver.layouts.all)
        guarded = evidence.pictures.of(safety.guards, made)
        against = f" against {guarded.noun}" if guarded else ""
        return _sentence(
            SAFETY_PLAY, f"this is a safety play{against}, and gives up overtricks", evidence
        )
    if text := marked(evidence):
        return _sentence(MARKED, text, evidence)._replace(is_news=True)
    start = evidence.solver.start
    is_whole = not evidence.solver.conditions.played and not start.may_stop and not any(start.ruffs)
    kinds = UNOPPOSED if is_whole else [NOTHING_MATTERS]
    found = ((kind, UNOPPOSED[kind](evidence)) for kind in kinds)
    return next(_sentence(kind, text, evidence) for kind, text in found if text)

"""Reasons that turn on which winners are cashed, and when."""

from collections.abc import Iterable

from tactics.cards import TEN, Defender
from tutor.explain.approach import Approach
from tutor.explain.contrast import Contrast
from tutor.explain.evidence import Evidence
from tutor.explain.vocabulary import the
from tutor.model.layouts import Layout, score
from tutor.model.prose import counted


def short_hand_first(case: Contrast) -> str | None:
    """Both plays cash, but the rival's makes the short hand throw a winner under a winner."""
    own, other, position = case.own, case.other, case.fork.position
    if not own.cashes or not other.cashes or own.holder == other.holder or case.losses:
        return None
    if not position.is_master(position.lowest(own.holder)):
        return None
    hand = case.evidence.vocabulary.hand(own.holder)
    return f"cash {hand}'s winners first, so that two of your winners do not fall on one trick"


def _long_defender(case: Contrast) -> Defender | None:
    """Neither play finesses, and the rival spends a high card that lies over this one's length."""
    own, other, under = case.own, case.other, 1 - case.other.holder
    if any(move.against or move.card < TEN for move in (own, other)) or own.holder == other.holder:
        return None
    if own.cashes != other.cashes:
        return None
    is_long = case.gains_mostly(lambda each: len(each.held[under]) > len(each.held[1 - under]))
    return under if is_long and not case.losses else None


def _mirrored(case: Contrast) -> list[tuple[Layout, Layout]]:
    """Each gain, with the layout on which the defenders' cards are exchanged."""
    layouts = {each.west: each for each in case.evidence.solver.layouts.all}
    return [(each, layouts[each.east]) for each in case.gains if each.east in layouts]


def keep_both_tenaces(case: Contrast) -> str | None:
    """The right high card leaves one in each hand over a card that may be guarded either side."""
    evidence, position = case.evidence, case.fork.position
    if not case.own.cashes or _long_defender(case) is None or not (pairs := _mirrored(case)):
        return None
    if any(evidence.scores(mirror) < evidence.scores(gain) for gain, mirror in pairs):
        return None
    tops = [max(set(held) - {case.own.card}, default=0) for held in position.hands]
    if not any(card < min(tops) and evidence.promotes(position, card) for card in position.missing):
        return None
    (short, long), *others = {tuple(sorted(map(len, each.held))) for each in case.gains}
    keeps = f"{the(case.own.card)} keeps a tenace in each hand"
    is_safe = evidence.proof.target and evidence.proof.value == 1
    if is_safe and not (short or others or evidence.is_mid_suit):
        return f"only a {long}-0 break can hurt, and {keeps}"
    return f"{keeps}, so that you can finesse whichever defender turns out to be long"


def guard_the_break(case: Contrast) -> str | None:
    """The line picks up length on one side. On the other, nothing could."""
    evidence, under = case.evidence, _long_defender(case)
    if under is None or not (pairs := _mirrored(case)) or not (gained := case.gaining(under)):
        return None
    target, best = evidence.proof.target, evidence.double_dummy
    mirrors = [each for each in evidence.solver.layouts.all if _swapped(each, gained.layouts)]
    if any(score(best[mirror], target) >= evidence.scores(gain) for gain, mirror in pairs):
        return None
    if target and any(best[mirror] >= target for mirror in mirrors):
        return None
    beyond, play = (
        evidence.vocabulary.defender(1 - under),
        "play" if case.rival.occasion else "start with",
    )
    return (
        f"you can cope when {gained.clause}, but not when {beyond} does, "
        f"so {play} {the(case.own.card)} and keep {the(case.other.card)} over {gained.holder}"
    )


def _swapped(layout: Layout, others: Iterable[Layout]) -> bool:
    return any(layout.west == other.east for other in others)


def cash_first(case: Contrast) -> str | None:
    """The line cashes before the finesse that the rival takes at once, and fells a high card."""
    waits = any(move.is_positional for move in case.fork.later)
    if not case.own.cashes or not case.other.is_positional or not waits:
        return None
    if not (short := case.gaining(longest=2)):
        return None
    when = "next" if case.rival.occasion else "first"
    if not case.losses:
        price = "risks only overtricks" if case.risks_overtricks else "costs nothing"
        return f"{case.own.doing} {when} {price}, and catches {short.noun}"
    if not any(all(each.held) for each in case.losses):
        cards = len(case.evidence.solver.start.missing)
        return (
            f"{case.own.doing} {when} catches {short.noun}, "
            f"and can cost only if the suit breaks {cards}-0"
        )
    odds = case.more_often(short, case.losing(case.other.hand))
    return odds and f"{odds}, so {case.own.order} before {case.other.doing}"


def _only_a_void_hurts(evidence: Evidence) -> str | None:
    """Words to say so, if the line makes its target whenever both defenders follow."""
    followed = (each for each in evidence.solver.layouts.all if all(each.held))
    if evidence.proof.target is None or len(evidence.solver.start.missing) < 2:
        return None
    if not all(map(evidence.scores, followed)):
        return None
    return f"only a {len(evidence.solver.start.missing)}-0 break can hurt"


def look_first(case: Contrast) -> str | None:
    """Only a void can hurt, and the cash shows it while the rival's finesse is still there."""
    evidence, other = case.evidence, case.other
    if not case.own.cashes or not other.against or case.losses or case.rival.occasion:
        return None
    voids = [each for each in evidence.solver.layouts.all if not each.held[1 - other.hand]]
    if not (only := _only_a_void_hurts(evidence)) or not any(map(evidence.scores, voids)):
        return None
    who = evidence.vocabulary.defender(1 - other.hand)
    return (
        f"{only}, and after {the(case.own.card)} there is still time to finesse if {who} shows out"
    )


def drop_and_finesse(case: Contrast) -> str | None:
    """Top cards fell the honour offside, and a show-out marks it in time if it is well guarded."""
    evidence, other, start = case.evidence, case.other, case.evidence.solver.start
    plays = case.own, *case.fork.later
    if not all(each.cashes for each in plays) or len(other.against) != 1 or case.losses:
        return None
    masters = sum(map(start.is_master, start.hands[0] + start.hands[1]))
    picked_up = (
        other.against[0] in each.held[other.hand] and len(each.held[other.hand]) > masters
        for each in evidence.solver.layouts.all
        if evidence.proof.line.results[each] == evidence.solver.layouts.won + start.rounds
    )
    if not any(picked_up) or not (short := case.gaining(1 - other.hand, longest=masters)):
        return None
    return (
        f"the top cards drop {short.noun}, "
        f"and there is still time to finesse if {short.holder} shows out"
    )


def drop(case: Contrast) -> str | None:
    """The line never takes the rival's finesse, and fells the card offside."""
    other, fork = case.other, case.fork
    if not case.own.cashes or not other.against or not all(move.cashes for move in fork.later):
        return None
    if not case.gains_mostly(lambda each: set(other.against) & set(each.held[1 - other.hand])):
        return None
    if not case.losses and (only := _only_a_void_hurts(case.evidence)):
        return f"{only}, so there is no need to risk {other.doing}"
    offside = case.winning(1 - other.hand, longest=4)
    if not (odds := case.more_often(offside, case.losing(other.hand))):
        return None
    if case.evidence.is_mid_suit:
        return f"{odds}, so {case.advice}"
    if len(other.against) > 1 or not all(Approach.at(plan).cashes for plan in fork.path):
        return f"{odds}, so play for the drop"
    cards = counted(13 - len(case.evidence.solver.start.missing), "card")
    return f"with {cards} play for the drop, since {odds}"

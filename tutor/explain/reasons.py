"""Why the line beats its rival, in a sentence that a player can carry to the next holding.

Each kind is a predicate on the two lines and the layouts, and gives its sentence if it holds.
"""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from tactics.cards import EAST, TEN, WEST, Defender
from tactics.position import UNLIMITED
from tactics.seven import in_sequence
from tutor.explain.contrast import MOST, Contrast
from tutor.explain.evidence import Evidence
from tutor.explain.manners import Approach, Manner
from tutor.explain.names import SAFETY_PLAY
from tutor.explain.pictures import weight
from tutor.explain.safety import Safety
from tutor.explain.table.reasons import KINDS as AT_THE_TABLE
from tutor.explain.table.reasons import MARKED, WHAT_IS_KNOWN, marked
from tutor.explain.vocabulary import the
from tutor.model.figures import percent
from tutor.model.layouts import Layout, score
from tutor.model.prose import capitalised, counted, number

_SLIGHT = Fraction(1, 4)  # of the gains: losses that do not change the idea
_LONG_SHOT = Fraction(1, 4)


class Reason(NamedTuple):
    kind: str
    text: str
    is_news: bool = False  # it says what the play so far has shown, and goes before the line

    @property
    def names_the_lie(self) -> bool:
        """Whether it has already said where the line gains."""
        return self.kind not in _OF_METHOD or self.is_news


def restricted_choice(case: Contrast) -> str | None:
    """One of two equal honours has been played, and the rival tries to drop the other."""
    if not case.other.cashes or not case.evidence.is_restricted(case.fork.plan):
        return None
    words = case.evidence.vocabulary
    who, run = words.defender(1 - case.own.hand), words.run(case.own.against[0])
    return (
        f"when {who} plays {the(run, 'or')}, it is more often his only one than a choice "
        "from both (restricted choice), so finesse against the other"
    )


def duck_for_an_entry(case: Contrast) -> str | None:
    """The long hand's only way in is its own master, which the rival spends."""
    position, long = case.fork.position, case.other.holder
    stranded = position.entries[long] == 0 and len(position.hands[1 - long]) > 1
    if not stranded or len(position.hands[long]) <= len(position.hands[1 - long]):
        return None
    if case.own.manner is not Manner.DUCK or not position.is_master(position.hands[long][0]):
        return None
    hand = case.evidence.vocabulary.hand
    return (
        f"{hand(long)} has no outside entry, so lose a trick early, "
        f"while {hand(1 - long)} still has a card to lead"
    )


def keep_the_lead(case: Contrast) -> str | None:
    """With no entry to come back, a card is run where the rival wins opposite."""
    own, other, position = case.own, case.other, case.fork.position
    if position.entries == UNLIMITED or own.manner is not Manner.RUN or not other.leads_up:
        return None
    again = [move for move in case.fork.later if move.against and move.hand == own.hand]
    entries = position.entries[own.hand]
    if other.hand != own.hand or entries is None or entries > len(again) or not again:
        return None
    hand = case.evidence.vocabulary.hand(own.hand)
    return f"entries are short, and {own.doing} leaves {hand} on lead to finesse again"


def safety_play(case: Contrast) -> str | None:
    """The rival is the line for the most tricks, and never makes the target if the line fails."""
    if not case.rival.is_greedy or case.losses or case.gained is None:
        return None
    return f"{case.doing} is a safety play against {case.gained.noun}, and risks only overtricks"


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
    if only := _only_a_void_hurts(case.evidence):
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


def _is_onside(case: Contrast) -> bool:
    """Whether the line gains mostly where second hand has a card above the one that it plays."""
    own = case.own
    return case.gains_mostly(lambda each: each.held[own.hand][:1] > (own.card,))


def finesse_twice(case: Contrast) -> str | None:
    """The short hand's cards are all needed for finesses, and the rival's cash spends one."""
    own, fork = case.own, case.fork
    again = [move for move in fork.later if move.against and move.hand == own.hand]
    cards = len(fork.position.hands[own.hand])
    if not own.against or not case.other.cashes or not again or cards > len(again) + 1:
        return None
    # If the cash throws away most of the chance, it is the finesse itself that is at stake.
    if not _is_onside(case) or 2 * case.rival.value < case.evidence.proof.value:
        return None
    hand, long = case.evidence.vocabulary.hand(own.hand), case.gaining(own.hand)
    every = "both" if cards == 2 else f"all {number(cards)}"
    needed = f"{every} of {hand}'s {'remaining ' * (len(fork.path) > 1)}cards for finesses"
    against = f" in case {long.clause}" if long and long.is_brief else ""
    return f"you need {needed}{against}, so do not cash {the(case.other.card)} yet"


def two_chances(case: Contrast) -> str | None:
    """Two rounds each hope for a different card onside, and either one brings the goal home."""
    evidence = case.evidence
    first, *later = map(Approach.at, evidence.main_line)
    again = [move for move in later if move.is_positional and move.hand == first.hand]
    lowest = min(move.card for move in (first, *again[:1]))
    above = [card for card in evidence.solver.start.missing if card > lowest]
    if not first.is_positional or not again or len(above) != 2 or evidence.proof.target is None:
        return None

    def are_split(layout: Layout) -> bool:
        return sum(card > lowest for card in layout.held[first.hand]) == 1

    layouts = evidence.solver.layouts.all
    hoped = [each for each in layouts if each.held[first.hand][:1] > (lowest,)]
    split = list(filter(are_split, hoped))
    if weight(filter(evidence.scores, split)) < MOST * weight(split):
        return None
    if not case.gains_mostly(are_split):
        return None
    words = evidence.vocabulary
    cards = the([card for top in dict.fromkeys(above) for card in words.run(top)], "or")
    return (
        f"two {'finesses' if first.against else 'leads'} give you two chances, and "
        f"it is {'usually ' * (not all(map(evidence.scores, hoped)))}enough "
        f"if {words.defender(first.hand)} has {cards}"
    )


def deep_finesse_first(case: Contrast) -> str | None:
    """The rival's higher card is still played, after a lower one that risks little."""
    own, other = case.own, case.other
    if own.manner is not Manner.FINESSE or not other.leads_up:
        return None
    if weight(case.losses) > _SLIGHT * weight(case.gains):
        return None
    waits = any(move[1:3] == other[1:3] for move in case.fork.later) and other.card > own.card
    if not waits or not (gained := case.gaining(own.hand)):
        return None
    return f"{the(own.card)} gains when {gained.clause}, and {the(other.card)} can wait"


def _honour_is_captured(case: Contrast) -> bool:
    """Whether the line leads low, the rival leads an honour, and second hand could beat it."""
    own, other = case.own, case.other
    if not own.leads_up or not other.leads_high or other.card < TEN:
        return False
    return case.gains_mostly(lambda each: each.held[own.hand][:1] > (other.card,))


def lead_toward(case: Contrast) -> str | None:
    """The rival leads away from the honours, and the line makes second hand play before them."""
    own, other = case.own, case.other
    if not _honour_is_captured(case) or other.hand == own.hand:
        return None
    if own.against and other.against:  # two finesses, each through a different defender
        return None
    alone = not in_sequence(case.fork.position, own.card) and own.card == other.card
    honours, them = (the(own.card), "it") if alone else ("your honours", "them")
    who = case.evidence.vocabulary.defender(own.hand)
    return f"lead toward {honours}, so that {who} must play before {them}"


def spare_the_honour(case: Contrast) -> str | None:
    """The rival pushes an honour through a short higher one, which would have fallen anyway."""
    if not _honour_is_captured(case) or not (short := case.gaining(case.own.hand, longest=2)):
        return None
    return (
        f"when {short.clause}, his honour falls to a low card, "
        f"so do not waste {the(case.other.card)} on it"
    )


def pin(case: Contrast) -> str | None:
    """A high card is led, and gains where fourth hand is short with the card just below it."""
    own, evidence, position = case.own, case.evidence, case.fork.position
    below = next((card for card in position.missing if card < own.card), 0)
    if not own.leads_high or not evidence.promotes(position, below):
        return None
    short = case.gaining(1 - own.hand, longest=2)
    if not short or any(each.held[1 - own.hand][0] != below for each in short.layouts):
        return None
    return f"{case.doing} pins {short.noun}"


def trap(case: Contrast) -> str | None:
    """A card is run, and gains where second hand has the card that would cover it."""
    own, other = case.own, case.other
    if own.manner is not Manner.RUN or other.cashes:
        return None
    if not case.gains_mostly(lambda each: set(own.against) & set(each.held[own.hand])):
        return None
    words = case.evidence.vocabulary
    if other.manner is Manner.FINESSE and other.hand == own.hand and not case.losses:
        tenace = f"{words.hand(1 - own.hand)}'s tenace"
        return f"{case.doing} keeps {tenace} intact over {words.defender(own.hand)}"
    if other.manner is Manner.TOWARD and other.card == own.card and len(own.against) == 1:
        honour = words.still_out(own.against[0], case.fork.position)
        return (
            f"{case.doing} can trap {honour} with {words.defender(own.hand)}, "
            "and your spot cards are good enough to stand a cover"
        )
    return None


def assume_the_lie(evidence: Evidence) -> str | None:
    """Even with the cards in view the target needs one plain lie, and the line plays for it."""
    layouts, target = evidence.solver.layouts, evidence.proof.target
    possible = [each for each in layouts.all if target and evidence.double_dummy[each] >= target]
    if not possible or 2 * weight(possible) > layouts.total:
        return None
    found = evidence.pictures.of(possible, possible)
    if found is None or len(found.layouts) < len(possible) or len(found.parts) > 1:
        return None
    if all(map(evidence.scores, possible)):
        return f"nothing works unless {found.claim}, so play for that"
    guess = not found.holder and 2 * weight(filter(evidence.scores, possible)) == found.weight
    return f"only {found.held} will do, so pick a defender and play him for it" if guess else None


def best_hope(case: Contrast) -> str | None:
    """A long shot that comes off on one plain lie, where the rival has no chance at all."""
    evidence, proof = case.evidence, case.evidence.proof
    if case.rival.value or not proof.target or not proof.proven or proof.value > _LONG_SHOT:
        return None
    found = evidence.pictures.of(case.gains, case.gains)
    if found is None or len(found.layouts) < len(case.gains):
        return None
    return f"you need a lucky lie, and {found.noun} is as good a hope as any"


def finesse_over_drop(case: Contrast) -> str | None:
    """The rival cashes to fell a card that is more often onside."""
    own = case.own
    if not own.against or not case.other.cashes or not _is_onside(case):
        return None
    if not (onside := case.gaining(own.hand)):
        return None
    if not case.losses:
        return f"{case.doing} picks up {onside.noun}, and cashing instead cannot gain"
    odds = case.more_often(case.winning(own.hand), case.losing(longest=3))
    return odds and f"{odds}, so {case.advice}"


def duck(case: Contrast) -> str | None:
    """The line plays low from both hands, and gains where a higher card must be played on air."""
    if case.own.manner is not Manner.DUCK or not (short := case.gaining(longest=2)):
        return None
    high = case.other.card if not case.other.cashes else case.fork.position.top_missing - 1
    if not all(min(each.held, key=len)[:1] > (high,) for each in short.layouts):
        return None
    return f"when {short.clause}, an honour falls to a low card, so do not waste a high one on it"


def guess_with_an_edge(case: Contrast) -> str | None:
    """Each loss is matched by a gain, and the line has something over."""
    if not case.losses or case.edge is None:
        return None
    return f"{case.doing} has an extra chance when {case.edge.clause}; the rest is an even guess"


def likelier_position(case: Contrast) -> str | None:
    """The line gains on one plain lie, and the rival on a rarer one."""
    return case.odds and f"{case.odds}, so {case.advice}"


def extra_chance(case: Contrast) -> str | None:
    """The line does all that the rival does, and copes with one more lie."""
    if case.losses or case.gained is None:
        return None
    if case.risks_overtricks:
        return f"{case.doing} guards against {case.gained.noun}, and risks only overtricks"
    return f"{case.doing} costs nothing, and gains when {case.gained.clause}"


KINDS: dict[str, Callable[[Contrast], str | None]] = {
    "restricted choice": restricted_choice,
    "duck for an entry": duck_for_an_entry,
    "keep the lead": keep_the_lead,
    "short hand first": short_hand_first,
    SAFETY_PLAY: safety_play,
    "keep the tenace": keep_both_tenaces,
    "guard the break": guard_the_break,
    "pin": pin,
    "assume the lie": lambda case: assume_the_lie(case.evidence),
    "best hope": best_hope,
    "cash first": cash_first,
    "look first": look_first,
    "drop and finesse": drop_and_finesse,
    "drop": drop,
    "lead toward": lead_toward,
    "spare the honour": spare_the_honour,
    "deep finesse first": deep_finesse_first,
    "two chances": two_chances,
    "finesse twice": finesse_twice,
    "trap": trap,
    "finesse over drop": finesse_over_drop,
    "duck": duck,
    "guess with an edge": guess_with_an_edge,
    "likelier position": likelier_position,
    "extra chance": extra_chance,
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
            return _sentence(kind, text, case.evidence)._replace(is_news=holds in WHAT_IS_KNOWN)
    return None


def comparison(case: Contrast) -> Reason:
    """For when no kind holds."""
    chance = case.evidence.solver.layouts.chance
    worse = f"worse on {percent(chance(case.losses))}" if case.losses else "never worse"
    better = f"does better than {case.other.doing} on {percent(chance(case.gains))} of deals"
    return _sentence(COMPARISON, f"{case.doing} {better}, and {worse}", case.evidence)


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


UNOPPOSED: dict[str, Callable[[Evidence], str | None]] = {
    "only a void": only_a_void,
    "only the break": only_the_break,
    "assume the lie": assume_the_lie,
    "drive out": drive_out,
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

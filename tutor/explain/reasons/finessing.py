"""Reasons that turn on which card is led or finessed."""

from fractions import Fraction

from tactics.cards import TEN
from tactics.position import UNLIMITED
from tactics.seven import in_sequence
from tutor.explain.approach import Approach, Manner
from tutor.explain.contrast import MOST, Contrast
from tutor.explain.layouts.pictures import weight
from tutor.explain.vocabulary import the
from tutor.model.layouts import Layout
from tutor.model.prose import number

_SLIGHT = Fraction(1, 4)  # of the gains: losses that do not change the idea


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


def toward_two_honours(case: Contrast) -> str | None:
    """Both lead low to equal honours, and the line to the hand that has more of them."""
    own, other, position = case.own, case.other, case.fork.position
    if (own.manner, other.manner) != (Manner.TOWARD, Manner.TOWARD) or own.hand == other.hand:
        return None
    ours, theirs = (
        sum(position.are_equals(card, own.card) for card in position.hands[move.holder])
        for move in (own, other)
    )
    if not 0 < theirs < ours or not _is_onside(case):
        return None
    if not (short := case.gaining(own.hand, longest=2)):
        return None
    return f"lead toward the hand with more honours, so that {short.noun} captures only small cards"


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

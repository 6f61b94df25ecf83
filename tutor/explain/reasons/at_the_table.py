"""The kinds of reason that only arise at the table. Each is a predicate on a contrast."""

from collections.abc import Callable

from tactics.cards import NO_CARD, TEN, Card, Defender
from tutor.explain.approach import Approach, Manner
from tutor.explain.contrast import Contrast
from tutor.explain.evidence import REAL_CHOICE, Evidence
from tutor.explain.layouts.pictures import weight
from tutor.explain.vocabulary import rank_name, the
from tutor.model.figures import odds
from tutor.model.layouts import Layout
from tutor.model.played import DEFENDERS, SMALL, gone
from tutor.model.prose import counted

MARKED = "marked finesse"
_BRIEF = 13  # words; a longer ending would bury the reason


def _gain(case: Contrast) -> str:
    """Words to end a reason with: where the line gains, and the odds if it can also lose."""
    gained = case.gaining() or case.gained
    ending = (
        f"; {case.odds}" if case.odds else f", which gains when {gained.clause}" if gained else ""
    )
    return ending if len(ending.split()) <= _BRIEF else ""


def seen_choice(case: Contrast) -> str | None:
    """A defender has played one of two equal honours, and the other is now finessed or dropped."""
    layouts, words = case.evidence.solver.layouts, case.evidence.vocabulary
    if len(case.own.against) != 1 or not case.other.cashes:
        return None
    (card,), behind = case.own.against, 1 - case.own.hand
    run = next((run for run in layouts.holding.runs() if card in run), ())
    his = gone(layouts.conditions.played, DEFENDERS[behind])
    if len(run) != 2 or run[-1] <= SMALL or not set(run).intersection(his) or not case.losses:
        return None
    ours, theirs = weight(case.gains), weight(case.losses)
    offside = all(card in each.held[behind] for each in case.losses)
    if not offside or ours > REAL_CHOICE * theirs:
        return None
    (fallen,) = set(run).intersection(his)
    pair = f"{rank_name(run[0])}-{rank_name(run[1])}"
    is_bare = len(his) == 1 and not any(each.held[behind] for each in case.gains)
    return (
        f"{words.defender(behind)}'s {rank_name(fallen)} is more often "
        f"{'bare' if is_bare else 'forced'} than {'' if is_bare else 'chosen '}from {pair}, "
        f"{odds(ours, theirs)}"
    )


def where_it_lies(case: Contrast) -> str | None:
    """In mid-suit, the two plays differ in the defender whom they play for one card."""
    layouts, words = case.evidence.solver.layouts, case.evidence.vocabulary
    if not layouts.conditions.played or case.rival.occasion or not case.losses:
        return None
    move = case.own if case.own.is_positional else case.other
    above = [card for card in case.fork.position.missing if card > move.card]
    if not move.is_positional or not above or len(words.run(above[-1])) > 1:
        return None
    card, holder = above[-1], move.hand if move is case.own else 1 - move.hand
    if any(card not in each.held[holder] for each in case.gains):
        return None
    if any(card in each.held[holder] for each in case.losses):
        return None
    ours, theirs = weight(case.gains), weight(case.losses)
    matters = "where it matters, " * (ours + theirs < layouts.total)
    return (
        f"{matters}{words.defender(holder)} has {the(card)} more often than "
        f"{words.defender(1 - holder)}, {odds(ours, theirs)}"
    )


def marked(evidence: Evidence) -> str | None:
    """The play so far has placed the cards that the line's first finesse is against."""
    layouts, words = evidence.solver.layouts, evidence.vocabulary
    move = next((move for move in map(Approach.at, evidence.main_line) if move.against), None)
    if not layouts.conditions.played or not move or move.may_ruff:
        return None
    if not set(move.against) <= set(layouts.placed[move.hand]):
        return None
    cards = [card for top in dict.fromkeys(move.against) for card in words.run(top)]
    return f"{words.defender(move.hand)} is marked with {the(cards)}"


def _against_a_marked_card(case: Contrast) -> str | None:
    return None if case.other.against else marked(case.evidence)


def _is_second_hand(case: Contrast) -> bool:
    trick = case.fork.position.under_way
    own, other = (move.step.led(case.fork.position) for move in (case.own, case.other))
    return bool(trick and trick.lead is None) and own != other


def second_hand_low(case: Contrast) -> str | None:
    """A defender leads, and the rival spends a high card before his partner has played."""
    own, other, words = case.own, case.other, case.evidence.vocabulary
    if not _is_second_hand(case) or own.manner is not Manner.LOW:
        return None
    if case.fork.position.is_master(other.card):
        return None
    third = words.defender(own.hand)
    if case.gains_mostly(lambda each: each.held[own.hand][:1] > (other.card,)):
        spends = f"{third} may capture {the(other.card)}; play low, and he must spend a high card"
        return f"{spends} on a low one"
    keeps = f"a low card keeps {the(other.card)} for later, and makes {third} play before"
    return f"{keeps} {words.hand(1 - own.hand)}{_gain(case)}"


def second_hand_high(case: Contrast) -> str | None:
    """A defender leads, and a low card would let his partner win cheaply, or strand the honour."""
    own, position = case.own, case.fork.position
    if not _is_second_hand(case) or own.manner is not Manner.HIGH:
        return None
    leader = case.evidence.vocabulary.defender(1 - own.hand)
    above = [card for card in position.missing if card > own.card]
    led = position.facing(NO_CARD)
    if case.other.manner is not Manner.LOW or position.is_master(own.card):
        return None
    if led > SMALL:
        return f"covering {the(led)} makes it cost the defenders a second high card{_gain(case)}"
    if (
        len(position.hands[own.hand]) == 2
        and case.gains_mostly(_holds_all(1 - own.hand, above))
        and above
    ):
        cards = [card for top in dict.fromkeys(above) for card in case.evidence.vocabulary.run(top)]
        return (
            f"it is now or never for {the(own.card)}, which would be left bare, "
            f"so hope that {leader} has led from {the(cards)}"
        )
    third = case.evidence.vocabulary.defender(own.hand)
    return f"{the(own.card)} stops {third} from winning cheaply{_gain(case)}"


def _holds_all(defender: Defender, cards: list[Card]) -> Callable[[Layout], bool]:
    return lambda layout: not set(cards).intersection(layout.held[1 - defender])


def hold_up(case: Contrast) -> str | None:
    """Declarer lets a defender's lead win, where the rival takes it."""
    trick, position = case.fork.position.under_way, case.fork.position
    if not trick or not trick.defender_led or case.own.manner is not Manner.DUCK:
        return None
    if not position.cheapest_over(1 - trick.hand, position.facing(trick.second or NO_CARD)):
        return None
    if position.entries[1 - trick.hand] == 0:
        hand = case.evidence.vocabulary.hand(1 - trick.hand)
        return f"holding up keeps a way into {hand}'s hand, which has no outside entry"
    return f"holding up keeps your high card for a later round{_gain(case)}"


def avoidance(case: Contrast) -> str | None:
    """The line leads through the danger hand, and the rival lets him win a round."""
    position, own, words = case.fork.position, case.own, case.evidence.vocabulary
    if position.danger is None or position.under_way or not case.turns_on_the_stop:
        return None
    danger, safe = words.defender(position.danger), words.defender(1 - position.danger)
    if own.hand == position.danger and own.is_positional:
        return f"finesse through {danger}, so that a trick which you must lose goes to {safe}"
    if own.hand == position.danger and own.manner is Manner.DUCK:
        return f"make {danger} play early, and just cover his card, so that {safe} wins the trick"
    if own.hand != position.danger and own.card >= TEN and case.fork.plan.replies:
        return f"lead through {safe}, and duck if he plays a card that {danger} cannot beat"
    if own.cashes and not case.other.cashes:
        return f"{case.other.doing} may put {danger} on lead, so {own.order} while you can"
    return None


def no_time(case: Contrast) -> str | None:
    """The rival would do as well or better, but for losing more rounds than can be spared."""
    position, own = case.fork.position, case.own
    if position.lose is None or not case.turns_on_the_stop:
        return None
    spare = case.evidence.solver.start.lose
    limit = f"you cannot afford to lose {counted(spare + 1, 'round') if spare else 'a round'}"
    if own.cashes and not case.other.cashes:
        return f"{limit}, so take {the(own.card)} before you risk one"
    return f"{limit}, and after {case.other.doing} that is likelier to happen too soon"


def ruffing_finesse(case: Contrast) -> str | None:
    """A card is run toward a void that can ruff a cover."""
    own, words = case.own, case.evidence.vocabulary
    if not own.is_ruffing_finesse:
        return None
    if not case.gains_mostly(lambda each: set(own.against) & set(each.held[own.hand])):
        return None
    who = words.defender(own.hand)
    return (
        f"the ruff works like a higher card: if {who} covers {the(own.card)} you ruff, "
        f"and if he does not, you discard"
    )


def ruff_out(case: Contrast) -> str | None:
    """The line ruffs, now or after its winners, and so draws cards that the rival loses to."""
    own, other = case.own, case.other
    if not case.evidence.usually_ruffs or case.fork.position.under_way:
        return None
    if own.manner is Manner.RUFF and other.cashes:
        return f"a ruff draws their cards and keeps {the(other.card)}{_gain(case)}"
    waits = own.cashes and not any(move.is_positional for move in case.fork.later)
    if other.cashes or other.manner is Manner.RUFF or not (waits or own.manner is Manner.RUFF):
        return None
    return f"ruffing draws the defenders' cards without losing a round{_gain(case)}"


KINDS: dict[str, Callable[[Contrast], str | None]] = {
    "restricted choice": seen_choice,
    MARKED: _against_a_marked_card,
    "second hand low": second_hand_low,
    "second hand high": second_hand_high,
    "hold up": hold_up,
    "avoidance": avoidance,
    "no time": no_time,
    "ruffing finesse": ruffing_finesse,
    "ruff out": ruff_out,
    "the odds now": where_it_lies,
}
# These say what is now known, and so come before the card.
WHAT_IS_KNOWN = (seen_choice, _against_a_marked_card, where_it_lies)

"""The tactics played with other cards. docs/tactics.md defines each variation in words.

With entries to spare and best defence, a trick is tried for as cheaply as possible and the other
hand plays its lowest card. Each variation is a reason to do otherwise. An equal from the
same hand needs no reason: it is the same play.

`defence` is "best", "honest" or "beginner".
"""

from collections.abc import Iterator

from tactics.cards import RUFF, TEN, Card, Hand
from tactics.plays import RUNS, Play, Tactic, Variation
from tactics.position import Position
from tactics.seven import in_sequence, is_backed, leads_to_run


def other_leads(position: Position, play: Play, defence: str) -> Iterator[Play]:
    """The play with each higher lead that there is a reason for."""
    hand, usual = play.hand, play.lead
    for lead in position.cards_over(hand, usual):
        equal = position.are_equals(lead, usual)
        # A higher lead must leave the tactic as it was.
        fits = equal or (usual == position.lowest(hand) and lead < play.third)
        ducks = play.tactic is Tactic.DUCK and not position.is_master(lead)
        if (fits or ducks) and _unblocks(position, play, hand, lead, usual, defence):
            yield play._replace(lead=lead, variation=Variation.UNBLOCK)
        elif (fits or ducks) and defence == "beginner" and _draws_cover(position, lead, usual):
            yield play._replace(lead=lead, variation=Variation.TEMPT_COVER)
        elif equal:
            yield play._replace(lead=lead)
        elif (fits or ducks) and defence == "honest" and _stops_false_card(position, lead, usual):
            yield play._replace(lead=lead, variation=Variation.FORCE_TRUE_CARD)


def other_thirds(position: Position, play: Play, second: Card, defence: str) -> Iterator[Play]:
    """The play with each other card from third hand that there is a reason for."""
    hand, usual = 1 - play.hand, play.reply(position, second)
    if _keeps_entry(position, play, second):
        duck = Play(Tactic.DUCK, play.hand, play.lead, position.lowest(hand), Variation.KEEP_ENTRY)
        yield duck
        yield from other_thirds(position, duck, second, defence)
    for third in position.cards_over(hand, usual):
        equal = position.are_equals(third, usual)
        fits = equal or third < max(play.lead, second)
        crashes = position.are_equals(third, play.lead)
        if second < play.lead < third and _overtakes(position, play, third, defence):
            yield play._replace(third=third, variation=Variation.OVERTAKE)
        elif fits and _unblocks(position, play, hand, third, usual, defence):
            yield play._replace(third=third, variation=Variation.UNBLOCK)
        elif (fits or crashes) and defence == "beginner" and _draws_cover(position, third, usual):
            # The honour goes now, to leave a lead that he will not cover, or will cover lower.
            reason = Variation.SLIP_PAST if usual < TEN else Variation.TEMPT_COVER
            yield play._replace(third=third, variation=reason)
        elif equal:
            yield play._replace(third=third)


def slip_past(position: Position, hand: Hand) -> Iterator[Play]:
    """Run a spot card with nothing behind it, since a beginner will not cover."""
    for card in leads_to_run(position, hand):
        if card < TEN and not in_sequence(position, card) and not is_backed(position, hand, card):
            yield Play(Tactic.FINESSE_4, hand, card, position.lowest(1 - hand), Variation.SLIP_PAST)


def with_ruff(position: Position, play: Play) -> Play:
    """The play by its own name, if the hand opposite is ready to ruff."""
    if position.playable(1 - play.hand)[0] != RUFF:
        return play
    if play.third == RUFF:
        return play._replace(variation=Variation.RUFF_OUT)
    return play._replace(variation=Variation.RUFFING_FINESSE) if play.tactic in RUNS else play


def through_danger_hand(position: Position, hand: Hand) -> Iterator[Play]:
    """Run a spot card with nothing behind it, so that the danger hand cannot win with a lower."""
    for card in leads_to_run(position, hand) if position.danger == hand else ():
        if not in_sequence(position, card) and not is_backed(position, hand, card):
            low = position.lowest(1 - hand)
            yield Play(Tactic.FINESSE_4, hand, card, low, Variation.DUCK_TO_SAFE_HAND)


def duck_to_safe_hand(position: Position, play: Play, second: Card) -> Iterator[Play]:
    """Let a cover win when it comes from the defender who may safely have the lead."""
    low = position.lowest(1 - play.hand)
    if position.danger == 1 - play.hand and max(play.lead, low) < second:
        yield Play(Tactic.DUCK, play.hand, play.lead, low, Variation.DUCK_TO_SAFE_HAND)


def _lacks_entries(position: Position, play: Play, hand: Hand) -> bool:
    """Whether this round leaves the hand more cards to lead than entries to lead them with."""
    entries = position.entries[hand]
    spent = hand == play.hand and hand not in position.on_lead
    return entries is not None and entries - spent < len(position.hands[hand]) - 1


def _unblocks(
    position: Position, play: Play, hand: Hand, card: Card, usual: Card, defence: str
) -> bool:
    """Whether playing `card` for `usual` keeps one that will be less in partner's way."""
    partner = position.hands[1 - hand]
    if len(partner) < 3 or not _lacks_entries(position, play, 1 - hand):
        return False
    lower = (own for own in position.hands[hand] if own < card)
    kept = max([usual, *(own for own in lower if not position.are_equals(own, card))])
    winners = [winner for winner in partner if kept < winner < card]
    if defence == "beginner":
        # He lets any spot card win, and never holds up: the kept card may drive out his stopper.
        return bool(winners) or not position.are_equals(kept, card)
    # A winner must hold the lead before partner's last card. So the cards that beat it have to
    # fall by then, two to a round, unless this hand can still capture them.
    best = max(own for own in position.hands[hand] if own != card)
    return any(
        sum(theirs > max(winner, best) for theirs in position.missing) <= 2 * (len(partner) - 2)
        for winner in winners
    )


def _overtakes(position: Position, play: Play, third: Card, defence: str) -> bool:
    """Whether there is a reason to take over a lead that second hand has not covered."""
    if defence != "best" and play.tactic in RUNS and not position.are_equals(third, play.lead):
        return True  # his low card is true, and may show that the run would fail
    led_to_win = play.third < play.lead and play.tactic is not Tactic.DUCK
    return led_to_win and _lacks_entries(position, play, 1 - play.hand)


def _keeps_entry(position: Position, play: Play, second: Card) -> bool:
    """Whether to let a cover win, so that the card which would capture it is an entry later."""
    hand = 1 - play.hand
    return (
        max(play.lead, position.lowest(hand)) < second < play.reply(position, second)
        and len(position.hands[play.hand]) > 1
        and _lacks_entries(position, play, hand)
    )


def _draws_cover(position: Position, card: Card, usual: Card) -> bool:
    """Whether a beginner covers `card` otherwise than `usual`, with another card at stake."""
    if usual >= TEN and position.are_equals(card, usual):
        return False
    return TEN <= card < position.top_missing and any(
        position.missing[-1] < other < position.top_missing
        for other in position.hands[0] + position.hands[1]
        if other != card
    )


def _stops_false_card(position: Position, lead: Card, usual: Card) -> bool:
    """Whether the lead tops a card that could be played over `usual` to hide a lower one."""
    return any(max(usual, position.missing[-1]) < theirs < lead for theirs in position.missing)

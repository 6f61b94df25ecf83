"""The printed count of entries, held against the printed words."""

from functools import cache

from tests.plain_table import OUT, RUFF, can_make, played_from
from tutor.model.rules import LOW


def are_enough(deals, needs, start):
    """Whether the words can be kept to with so many entries, wherever they make the target.

    A winner may be cashed from either hand, and in any order if there are enough for the target.
    Declarer is free once a defender has shown out.
    """
    target = deals.target

    @cache
    def makes(plan, view, deal):
        if view.won >= target:
            return True
        if plan is None:
            return can_make(view, deal, target)
        if (side := view.defender) is not None:
            return all(
                after(plan, view, "EW"[side], card, played_from(deal, side, card))
                for card in {*deal[side]} or (OUT,)
            )
        top, plays = max(deal[0] + deal[1], default=0), deals.by_the_words(plan, view)
        leader, card, played = "NS"[plan.step.hand], plan.step.high, dict(view.trick)
        holder = "N" if card in view.ours[0] + (played.get("N"),) else "S"
        is_cash = card > max(top, *(played.get(seat, 0) for seat in "EW")) and card != RUFF
        is_cash = is_cash and not (plan.spares or plan.covers)
        winners = sum(each > top for each in sum(view.ours, ()))
        if is_cash and not played and view.won + winners >= target:
            return can_make(view, deal, target)
        if is_cash and not plan.replies and min(plan.step[1:]) == LOW:
            lowest = {seat: min(view.ours[seat == "S"], default=OUT) for seat in "NS"}
            plays = {*(lowest | {holder: card}).items()} & {*view.choices()}
        elif not played and leader not in dict(view.choices()):
            return False
        return any(after(plan, view, *play, deal) for play in plays)

    def after(plan, view, seat, card, deal):
        if len(view.trick) == 3:
            trick = deals.trick(plan.step.hand, (*view.trick, (seat, card)))
            plan = None if trick.shows_out else plan.after(trick)
        return makes(plan, view.after(seat, card), deal)

    seats = ["NS"[start]] if start is not None else [""] if deals.start.trick else "NS"
    views = [deals.start._replace(entries=tuple(needs), on_lead=seat) for seat in seats]
    rules = deals.answer.proof.line.rules
    return all(makes(rules, view, deals.left(west)) for view in views for west in deals.wins)

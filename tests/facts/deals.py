"""An answer's line and its rival, played on every real deal by the plain search's rules."""

from functools import cache, cached_property

from tests.plain import less
from tests.plain_table import FORBIDDEN, FREE, NEXT, OUT, Table, can_make, played_from
from tutor.model.rules import LOW
from tutor.model.trick import Trick


class Deals:
    """A deal is known by West's real cards as dealt, and a set of them has a `chance`."""

    def __init__(self, answer):
        self.answer, solver = answer, answer.solver
        self.target, self.missing = answer.target, solver.holding.missing
        self.table = Table(solver.holding, solver.conditions, merged=True, targets=[answer.target])
        self.start, self.all = self.table.start, {*self.table.chances}
        self._least = cache(self._find_least)
        self._can_follow = cache(self._find_can_follow)

    def east(self, west):
        return tuple(card for card in self.missing if card not in west)

    def where(self, holds):
        """`holds` is given East's cards and West's."""
        return {west for west in self.all if holds(self.east(west), west)}

    def left(self, west):
        """What East and West have now, each card by the top of its run."""
        return self.table.deal_of[west]

    def chance(self, deals):
        return sum(self.table.chances[west] for west in deals)

    def next_card(self, current, view):
        """The line's seat and card."""
        seat, played = "NS"[current.hand], dict(view.trick)
        if seat not in played:
            return seat, current.lead
        return NEXT[NEXT[seat]], current.reply(self.table.name(played[NEXT[seat]])).third

    def trick(self, hand, cards):
        lead, second, third, fourth = map(dict(cards).get, ("NESW", "SWNE")[hand])
        return Trick(hand, lead, self.table.name(second), third, self.table.name(fourth))

    def on(self, current, view, seat, card):
        """The line's round and the view after one more card."""
        if len(view.trick) == 3:
            trick = self.trick(current.hand, (*view.trick, (seat, card)))
            current = current.after(trick.second, trick.fourth)
        return current, view.after(seat, card)

    def by_the_words(self, plan, view):
        """Declarer's one play by the printed rules, or all of them where those have ended."""
        choices, played = view.choices(), dict(view.trick)
        if plan is None:
            return choices
        (_, lead, third), leader = plan.step, "NS"[plan.step.hand]
        seat = NEXT[NEXT[leader]] if leader in played else leader
        held = sorted(card for who, card in choices if who == seat) or [None]
        if seat == leader:
            card = held[0] if lead == LOW else lead
        else:
            second = self.table.name(played[NEXT[leader]])
            theirs = max(card for who, card in view.trick if who in "EW")
            spare = max({*held} & {*plan.spares}, default=third)
            card = held[0] if plan.covers or third == LOW else spare
            if theirs > max(card, played[leader]) and not plan.step.ducks:
                card = next((each for each in held if each > theirs), held[0])
            card = next((each for cards, each in plan.replies if second in cards), card)
        return [(seat, held[0] if card == LOW else card)] if card in (*held, LOW) else choices

    def _find_least(self, current, view, deal):
        if current is None or view.won >= self.target:
            return view.won
        if (side := view.defender) is None:
            play = self.next_card(current, view)
            assert play in view.choices()
            return self._least(*self.on(current, view, *play), deal)
        return min(
            self._least(*self.on(current, view, "EW"[side], card), played_from(deal, side, card))
            for card in {*deal[side]} or (OUT,)
        )

    @cached_property
    def wins(self):
        first = self.answer.proof.line.first_round
        return {w for w in self.all if self._least(first, self.start, self.left(w)) >= self.target}

    @cached_property
    def possible(self):
        """With the cards in view."""
        return {west for west in self.all if can_make(self.start, self.left(west), self.target)}

    def possible_after(self, rules, binding=False, start=None):
        """Unless they are `binding`, the rules lapse once high cards alone make the target."""
        script, start = self.script(rules, self.start.trick), start or self.start
        return {w for w in self.all if self._can_follow(start, self.left(w), script, binding)}

    def _find_can_follow(self, view, deal, script, binding):
        if script is FORBIDDEN:
            return False
        out = tuple(sorted(deal[0] + deal[1], reverse=True))
        if not (binding or view.trick) and view != self.start and _is_sure(view, out, self.target):
            return can_make(view, deal, self.target)
        if script is FREE or view.won >= self.target:
            return can_make(view, deal, self.target)
        if (side := view.defender) is None:
            plays = view.choices()
            return any(
                self._can_follow(view.after(*p), deal, script(view, *p), binding) for p in plays
            )
        seat = "EW"[side]
        return all(
            self._can_follow(
                view.after(seat, card),
                played_from(deal, side, card),
                script(view, seat, card),
                binding,
            )
            for card in {*deal[side]} or (OUT,)
        )

    def best_after(self, rules):
        """The chance of the best of all the lines that keep to these rules."""
        chances, lines = self.table.deals, self.table.lines(self.script(rules, self.start.trick))
        return max(sum(chances[deal] * made for deal, made in line.items()) for line in lines)

    def script(self, plan, so_far=()):
        """The plan's steps, from a trick with these cards `so_far`.

        Declarer is free after a show-out, or a high card from second hand that it has no case for.
        """
        if plan is None:
            return FREE
        hand, lead, third = plan.step
        leader, sequel = "NS"[hand], cache(self.script)

        def is_upset(played):
            second, first = played[NEXT[leader]], played[leader]
            if NEXT[leader] in dict(so_far):
                return False
            if so_far and so_far[0][0] in "EW":  # a low card is meant to be beaten
                return second == OUT or second > first >= max(9, so_far[0][1])
            return second == OUT or (second > max(third, first) and (lead, third) != (LOW, LOW))

        def follow(view, seat, card):
            played, choices = dict(view.trick), view.choices() if seat in "NS" else ()
            held = sorted(each for who, each in choices if who == seat)
            if seat in "NS" and leader not in played:
                if (seat, card) != (leader, held[0] if lead == LOW and held else lead):
                    return FORBIDDEN
            elif seat in "NS" and not is_upset(played):
                theirs = max(card for who, card in view.trick if who in "EW")
                meant = held[0] if third == LOW else third
                if theirs > max(meant, played[leader]) and (lead, third) != (LOW, LOW):
                    meant = next((each for each in held if each > theirs), held[0])
                if card != meant:
                    return FORBIDDEN
            if len(view.trick) < 3:
                return follow
            trick = self.trick(hand, cards := (*view.trick, (seat, card)))
            case = plan.case(trick)
            is_foreseen = case and any(when.second for when in case.whens)
            is_free = trick.shows_out or (is_upset(dict(cards)) and not is_foreseen)
            return FREE if is_free else sequel(plan.after(trick))

        return follow


def _is_sure(view, out, target):
    """Whether high cards alone make the target, against one defender with all that are `out`."""
    out, won = sorted(out), view.won
    for card in sorted(sum(view.ours, ()), reverse=True)[: max(map(len, view.ours))]:
        winners = [each for each in out if each > card]
        won += not winners
        out = [*less(tuple(out), min(winners or out, default=OUT))]
    return won >= target and view.entries == (None, None)

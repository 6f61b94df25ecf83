"""The named plays that say something of the defenders' cards, each held against its meaning.

A check is given the deals, and the stage of the line at which the play is said to be made.
"""

from tests.facts.meanings import at_the_decision
from tests.plain_table import can_make


class Finesse:
    """What the stage's card does: the cards that it is `against`, and where they may lie."""

    def __init__(self, deals, stage):
        self.view, self.left = at_the_decision(deals, stage)
        self.hand, self.card = stage.own.hand, stage.own.card
        self.out = sorted(sum(next(iter(self.left.values())), ()), reverse=True)
        cover = max(self.view.ours[1 - self.hand], default=0)
        self.against = [card for card in self.out if self.card < card < cover]
        self.wins = [deal for west, deal in self.left.items() if west in deals.wins]

    def works(self):
        """Whether the line wins somewhere with one of them onside and guarded."""
        return any({*self.against} & {*deal[self.hand][:-1]} for deal in self.wins)


def finesse(least, most):
    def check(deals, stage):
        play = Finesse(deals, stage)
        return least <= len(play.against) <= most and play.works()

    return check


def two_way(deals, stage):
    play = Finesse(deals, stage)
    return finesse(1, 1)(deals, stage) and all(
        held and max(held) > play.against[0] for held in deals.start.ours
    )


def backward(deals, stage):
    play = Finesse(deals, stage)
    held = play.view.ours[play.hand]
    return finesse(1, 1)(deals, stage) and play.card in held and max(held) > play.against[0]


def pin(deals, stage):
    """The line wins with the next card bare behind, where no play after a low lead would."""
    play = Finesse(deals, stage)
    below = next(card for card in play.out if card < play.card)
    low = play.view.after("NS"[play.hand], min(play.view.ours[play.hand]))
    bare = (deal for deal in play.wins if deal[1 - play.hand] == (below,))
    return any(not can_make(low, deal, deals.target) for deal in bare)


def drop(deals, stage):
    play = Finesse(deals, stage)
    is_bare = any((play.out[0],) in deal for deal in play.wins)
    return play.card > play.out[0] >= 10 and is_bare


def eight_ever(deals, stage):
    ours = sum(deals.start.ours, ())
    by_the_rule = {8: finesse(1, 1), 9: drop}.get(len(ours))
    return {*ours} & {11, 12, 13, 14} == {11, 13, 14} and by_the_rule(deals, stage)


def safety_play(deals, _):
    """Some other line takes overtricks that this one does not, and fails where this one wins."""
    answer = deals.answer
    layouts, greedy = answer.solver.layouts, answer.safety.greedy
    tricks = {each.west: (greedy[each], answer.proof.line.results[each]) for each in layouts.all}
    theirs = {west: tricks[deals.left(west)[1]] for west in deals.all}
    made = {west for west, (count, _) in theirs.items() if count >= deals.target}
    over = (w for w, (count, own) in theirs.items() if count > max(own, deals.target))
    is_greedy = any(can_make(deals.start, deals.left(w), theirs[w][0]) for w in over)
    return is_greedy and deals.chance(made) < deals.chance(deals.wins)


def ruffing_finesse(deals, stage):
    play = Finesse(deals, stage)
    higher = {card for card in play.out if card > play.card}
    is_void = not play.view.ours[1 - play.hand] and play.view.ruffs[1 - play.hand]
    return is_void and any(higher <= {*deal[play.hand]} for deal in play.wins)


PLAYS = {
    "simple finesse": finesse(1, 1),
    "double finesse": finesse(2, 2),
    "deep finesse": finesse(3, 12),
    "two-way finesse": two_way,
    "backward finesse": backward,
    "pin": pin,
    "drop": drop,
    "eight ever, nine never": eight_ever,
    "safety play": safety_play,
    "ruffing finesse": ruffing_finesse,
    "avoidance play": lambda deals, stage: stage.own.hand == deals.start.danger,
}

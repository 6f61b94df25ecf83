"""Each fact of a reason, held against its meaning.

A check is given the fact, the deals and the decision. Nothing here asks the engine anything.
"""

from fractions import Fraction

from tests.facts.lies import is_true
from tests.plain_table import NEXT, OUT, RUFF, can_make, defenders_choices, played_from, winner
from tutor.explain.ideas import facts
from tutor.explain.ideas.story import Fate
from tutor.model.rules import LOW, Step, only

MOST, NEARLY_ALL = Fraction(2, 3), Fraction(4, 5)


def lying(deals, lie):
    return deals.where(lambda east, west: is_true(lie, east, west))


def need(fact, deals, _):
    return deals.possible <= lying(deals, fact.lie)


def hope(fact, deals, _):
    said, wins = lying(deals, fact.lie), deals.wins
    shared = deals.chance(said & wins)
    is_fair = shared >= MOST * deals.chance(wins) and shared >= NEARLY_ALL * deals.chance(said)
    is_fair &= fact.is_enough == (20 * shared >= 19 * deals.chance(said))
    return said == wins if fact.is_exact else is_fair


def danger(fact, deals, _):
    return lying(deals, fact.lie) == deals.all - deals.wins


def only_a_break(fact, deals, decision):
    kind = deals.where(lambda *hands: max(map(len, hands)) < fact.long)
    return kind <= deals.wins and kind <= deals.possible_after(decision.rival.rules)


def _stories(deals, plan, view, deal, count, tricks=()):
    """Each way to play so many tricks: the cards, and the defenders' hands before them.

    Declarer keeps to the words for as long as there are any.
    """
    if not view.trick or not tricks:
        if len(tricks) == count:
            yield tricks
            return
        tricks = (*tricks, (view.trick, deal))
    if (side := view.defender) is None:
        plays = [(*play, deal) for play in deals.by_the_words(plan, view)]
    else:
        cards = defenders_choices(deal[side], view.trick, "honest", deals.table.name)
        plays = [("EW"[side], card, played_from(deal, side, card)) for card in cards]
    for seat, card, left in plays:
        trick, rest = (*view.trick, (seat, card)), plan
        if plan and len(trick) == 4:
            rest = plan.after(deals.trick(plan.step.hand, trick))
        so_far = (*tricks[:-1], (trick, tricks[-1][1]))
        yield from _stories(deals, rest, view.after(seat, card), left, count, so_far)


def befell(incident, trick, before, name):
    _, fate, ours, theirs, defender = incident
    cards, seat = dict(trick), "EW"[defender]
    best, out = max(cards["N"], cards["S"]), before[0] + before[1]
    won, is_master = winner(trick) in "NS", all(best > card for card in out)
    played = name(cards[seat]) == name(theirs)
    is_forced = played and cards[seat] <= min(before[defender], default=15)
    order = [who for who, _ in trick]
    comes_first = order.index(seat) < order.index(winner(trick))
    beats = played and cards[seat] == max(cards.values())
    match fate:
        case Fate.DROPS:
            return won and best == ours and is_master and is_forced
        case Fate.PINS:
            return won and trick[0][1] == ours and not is_master and is_forced and order[3] == seat
        case Fate.CAPTURES:
            return won and best == ours and played and (comes_first or order[0] in "EW")
        case Fate.GOES_IN:
            return played and cards[seat] < best
        case Fate.FALLS_TOO:
            return played and cards[seat] <= max(cards[who] for who in cards if who != seat)
        case Fate.WINS:
            return won and best == ours and not is_master
        case Fate.FORCES | Fate.LOSES:
            return beats and best == ours
        case Fate.COVERED:
            return played and trick[0][1] == ours < cards[seat] and won
        case Fate.ON_AIR:
            return beats and best == ours and (best < 10 or order.index(seat) == 1)
        case Fate.CONCEDES:
            return not won and (beats or theirs <= 10)
        case Fate.SHOWS_OUT:
            return cards[seat] == OUT
        case Fate.RUFFS:
            return best == RUFF and (played or not theirs)
        case Fate.IS_GOOD:
            return won and is_master and ours in (best, OUT)


def _spelt_alike(fact, deals):
    """The deals that a reader could take the example's hands for."""
    west, small = fact.hands[1], set(fact.small)
    return {w for w in deals.all if len(w) == len(west) and set(w) - small == set(west) - small}


def example(fact, deals, decision):
    if fact.adds and not adds(fact, deals, decision):
        return False
    (east, west), alike = fact.hands, _spelt_alike(fact, deals)
    if west not in alike or not alike <= deals.wins or fact.tricks != deals.target:
        return False
    rules, count = deals.answer.proof.line.rules, fact.incidents[-1].trick + 1
    return set(east + west) == set(deals.missing) and any(
        all(befell(each, *story[each.trick], deals.table.name) for each in fact.incidents)
        for story in _stories(deals, rules, deals.start, deals.left(west), count)
    )


def _the_example(deals):
    return next(each for each in deals.answer.argument.facts if isinstance(each, facts.Example))


def mishap(fact, deals, decision):
    hands = _the_example(deals).hands
    if _spelt_alike(_the_example(deals), deals) & deals.possible_after(
        decision.rival.rules, binding=True
    ):
        return False
    incident = fact.incident
    return not incident or incident.ours < incident.theirs in hands[incident.defender]


def adds(fact, deals, decision):
    west, hoped = fact.hands[1], deals.answer.argument.facts[0].lie
    is_lost = not decision.rival or west in _parting(deals, decision)[0]
    return is_lost and west not in lying(deals, hoped)


def _parting(deals, decision):
    """Where the line gains and loses. The rival's wins are the engine's, if they can be had."""
    layouts, rival = deals.answer.solver.layouts, decision.rival
    made = {each.west for each in layouts.all if rival.results[each] >= deals.target}
    theirs = {west for west in deals.all if deals.left(west)[1] in made}
    if deals.chance(theirs) != rival.value or not theirs <= deals.possible_after(rival.rules):
        return set(), set()
    return deals.wins - theirs, theirs - deals.wins


def _is_mostly(deals, lie, wanted):
    said = lying(deals, lie)
    return deals.chance(said & wanted) >= NEARLY_ALL * deals.chance(said | wanted)


def gains(fact, deals, decision):
    return lying(deals, fact.lie) <= deals.wins - deals.possible_after(decision.rival.rules, True)


def likelier(fact, deals, decision):
    gained, lost = _parting(deals, decision)
    more, less = (deals.chance(lying(deals, lie)) for lie in (fact.more, fact.less))
    is_apt = _is_mostly(deals, fact.more, gained) and _is_mostly(deals, fact.less, lost)
    return more > less and is_apt and fact.finesses != decision.own.cashes


def costs_nothing(_, deals, decision):
    seat = next(seat for seat, card in deals.start.choices() if card == decision.own.card)
    cashed = deals.start.after(seat, decision.own.card)
    return all(can_make(cashed, deals.left(west), deals.target) for west in deals.possible)


def at_the_decision(deals, stage, defence="best"):
    """Declarer's view there, and what is left of each deal on which the play could have gone so."""
    view, left = deals.start, {west: deals.left(west) for west in deals.all}
    for hand, *cards in stage.moment.tricks:
        seats = dict(zip(("NESW", "SWNE")[hand], cards, strict=True))
        for _ in range(4 - len(view.trick)):
            seat = NEXT[view.trick[-1][0]] if view.trick else "NS"[hand]
            if (side := view.defender) is not None:
                name, card = deals.table.name, deals.table.name(seats[seat])
                left = {
                    west: played_from(deal, side, card)
                    for west, deal in left.items()
                    if card in defenders_choices(deal[side], view.trick, defence, name)
                }
            view = view.after(seat, seats[seat])
    return view, left


def restricted_choice(fact, deals, decision):
    _, left = at_the_decision(deals, decision.stage, "beginner")
    names, partner = {*map(deals.table.name, fact.honours)}, 1 - fact.defender
    guard = decision.own.seat == 1  # or else he has played low already
    alone = {w for w, deal in left.items() if names & {*deal[partner]} and deal[partner][guard:]}
    both = {
        w for w, deal in left.items() if len(his := deal[fact.defender]) == 1 and names & {*his}
    }
    is_pair = fact.honours[0] - fact.honours[1] == 1 and fact.alone > fact.both
    odds = deals.chance(alone & deals.wins) * fact.both == deals.chance(both) * fact.alone
    return is_pair and odds


def marked(fact, deals, _):
    return deals.all == deals.where(lambda *hands: set(fact.cards) <= set(hands[fact.defender]))


def two_chances(fact, deals, decision):
    stage = next(each for each in decision.stage.path[::-1] if each.own.card == fact.card)
    _, left = at_the_decision(deals, stage)
    beaten = {max(left[w][1 - stage.own.hand], default=0) > fact.card for w in deals.wins & {*left}}
    return beaten == {True, False}


def spares_an_honour(fact, deals, decision):
    at, told = len(decision.stage.path) - 1, _the_example(deals).incidents
    return any((e.trick, e.fate, e.defender) == (at, Fate.CAPTURES, fact.defender) for e in told)


def keeps_over(fact, deals, decision):
    view, _ = at_the_decision(deals, decision.stage)
    is_spent = fact.card in decision.own.step[1:]
    return fact.card in view.ours[1 - fact.defender] and not is_spent


def no_way_in(fact, deals, decision):
    view, _ = at_the_decision(deals, decision.stage)
    return (
        view.entries[fact.hand] == 0
        and len(view.ours[fact.hand]) > len(view.ours[1 - fact.hand]) > 1
    )


def _is_cramped(deals, decision):
    roomy = deals.start._replace(entries=(None, None), on_lead="")
    return deals.wins <= deals.possible_after(decision.rival.rules, start=roomy)


def unblocks(fact, deals, decision):
    view, _ = at_the_decision(deals, decision.stage)
    short, long = view.ours[fact.hand], view.ours[1 - fact.hand]
    is_played = fact.card in short and fact.card in decision.own.step[1:]
    is_cut_off = view.entries[1 - fact.hand] == 0 and len(short) < len(long)
    return is_played and is_cut_off and _is_cramped(deals, decision)


def keeps_lead(fact, deals, decision):
    view, _ = at_the_decision(deals, decision.stage)
    is_run = decision.own.step[:2] == (fact.hand, fact.card)
    return view.entries[fact.hand] is not None and is_run and _is_cramped(deals, decision)


def short_hand_first(fact, deals, decision):
    view, left = at_the_decision(deals, decision.stage)
    own, out = view.ours[fact.hand], sum(next(iter(left.values())), ())
    return len(own) < len(view.ours[1 - fact.hand]) and all(min(own) > card for card in out)


def may_stop(fact, deals, _):
    return fact.lose == deals.start.lose and fact.danger in (None, deals.start.danger)


def ruffs_a_cover(fact, deals, decision):
    view, _ = at_the_decision(deals, decision.stage)
    return not view.ours[1 - fact.defender] and view.ruffs[1 - fact.defender] > 0


def comes_round(fact, deals, _):
    ((leader, _),), held = deals.start.trick, deals.start.ours[fact.hand]
    out = sum(deals.left(min(deals.all)), ())
    has_tenace = any(10 <= own < theirs < max(held) for own in held for theirs in out)
    return NEXT["NS"[fact.hand]] == leader and fact.has_tenace == has_tenace


def puts_up(fact, deals, _):
    seat, card = deals.next_card(deals.answer.proof.line.first_round, deals.start)
    is_doubleton = len(deals.start.ours[seat == "S"]) == 2
    led = deals.table.name(deals.start.trick[0][1])
    is_led = deals.table.name(fact.led) == led
    return card == fact.card and is_led and fact.is_doubleton == is_doubleton


def hold_up_is_free(fact, deals, decision):
    hand, led = decision.own.hand, deals.start.trick[0][1]
    winner = min(card for card in deals.start.ours[1 - hand] if card > led)
    plays = (only(Step(hand, LOW, card)) for card in (LOW, winner))
    return all(deals.wins <= deals.possible_after(play) for play in plays)


MEANINGS = {
    facts.Need: need,
    facts.Hope: hope,
    facts.Chance: lambda fact, deals, _: lying(deals, fact.lie) < deals.wins,
    facts.Danger: danger,
    facts.OnlyABreak: only_a_break,
    facts.Certain: lambda _, deals, __: deals.wins == deals.all,
    facts.Example: example,
    facts.Mishap: mishap,
    facts.Gains: gains,
    facts.Likelier: likelier,
    facts.CostsNothing: costs_nothing,
    facts.RestrictedChoice: restricted_choice,
    facts.Marked: marked,
    facts.TwoChances: two_chances,
    facts.SparesAnHonour: spares_an_honour,
    facts.KeepsOver: keeps_over,
    facts.NoWayIn: no_way_in,
    facts.Unblocks: unblocks,
    facts.KeepsLead: keeps_lead,
    facts.ShortHandFirst: short_hand_first,
    facts.MayStop: may_stop,
    facts.RuffsACover: ruffs_a_cover,
    facts.ComesRound: comes_round,
    facts.PutsUp: puts_up,
    facts.HoldUpIsFree: hold_up_is_free,
}

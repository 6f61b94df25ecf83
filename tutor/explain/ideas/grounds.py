"""The condition of each idea: the facts, and the scene, that show it at work in a decision."""

from dataclasses import replace
from typing import NamedTuple

from tactics.cards import NO_CARD, TEN
from tactics.position import UNLIMITED
from tactics.seven import has_cover
from tutor.explain.approach import Manner
from tutor.explain.ideas import facts
from tutor.explain.ideas.decision import Decision, Scene
from tutor.explain.ideas.story import Fate
from tutor.explain.layouts.finding import likeness
from tutor.explain.layouts.lies import Lie
from tutor.model.layouts import LayoutSet
from tutor.model.played import DEFENDERS, gone
from tutor.model.rules import LOW, Step, only


class Grounds(NamedTuple):
    """What a condition found: facts, and the `scene` that shows the idea at work.

    With `stakes`, the reason opens with what the line needs of the cards.
    """

    found: tuple[facts.Fact, ...] = ()
    scene: Scene | None = None
    stakes: bool = True


def _shown(scene: Scene | None, *found: facts.Fact) -> Grounds | None:
    return Grounds(found, scene) if scene else None


def restricted_choice(decision: Decision) -> Grounds | None:
    choice, played = decision.study.choice, decision.study.solver.conditions.played
    if choice is None or decision.stage is not choice.stage or not decision.losses:
        return None
    fallen = set(choice.honours).intersection(gone(played, DEFENDERS[choice.defender]))
    found = facts.RestrictedChoice(
        choice.defender, choice.honours, (*sorted(fallen),), choice.alone, choice.both
    )
    return Grounds((found,), stakes=not fallen)


def keep_an_entry(decision: Decision) -> Grounds | None:
    own, position = decision.own, decision.stage.position
    if position.entries == UNLIMITED:
        return None
    short, long = sorted((0, 1), key=lambda hand: len(position.hands[hand]))
    is_cut_off = position.entries[long] == 0 and position.is_master(position.hands[long][0])
    has_link = 1 < len(position.hands[short]) < position.rounds and not own.cashes
    if is_cut_off and has_link and decision.scene(lambda s: not s.played.tricks[s.at].won):
        return Grounds((facts.NoWayIn(long),))
    entries, other = position.entries[own.hand], decision.other
    has_few = position.entries[long] == 0 and len(position.hands[short]) < position.rounds
    is_unblock = own.cashes and other and other.cashes and own.holder == short != other.holder
    if is_unblock and has_few and _is_stranded(decision):
        return Grounds((facts.Unblocks(short, own.card),))
    is_short = entries is not None and entries < len(position.hands[own.hand]) - 1
    goes_on = any(each.trick.won for each in decision.stage.sequels)  # or the lead is of no use
    is_repeated = own.manner is Manner.RUN and goes_on
    if is_short and is_repeated and other and other.leads_up and _is_stranded(decision):
        return Grounds((facts.KeepsLead(own.hand, own.card),))
    return None


def _is_stranded(decision: Decision) -> bool:
    """Whether the rival would do as well as the line, with entries to spare."""
    study, rival = decision.study, decision.rival
    roomy = study.solver.under(replace(study.solver.conditions, entries=UNLIMITED, lead=None))
    needed = study.solver.aim(study.proof.target).needed(study.proof.line.results)
    return bool(rival and roomy.can_take(rival.rules, needed))


def avoidance(decision: Decision) -> Grounds | None:
    """The rival's trick ends the play; or the line loses one, and to the safe hand."""
    start = decision.study.solver.start

    def shows_it(scene: Scene) -> bool:
        mishap, tricks = decision.mishap(scene), scene.played.tricks
        is_safely_lost = start.danger is not None and not all(each.won for each in tricks)
        return is_safely_lost or bool(mishap and mishap.stops_play)

    can_spare = (decision.study.solver.layouts.need(decision.study.target) or 0) < start.rounds
    if not (start.may_stop and can_spare):
        return None
    found = facts.MayStop(None if start.lose == 0 else start.danger, start.lose)
    is_through = decision.own.is_positional and decision.own.hand == found.danger
    is_through |= start.lose == 0 and bool(decision.other and decision.other.cashes)
    scene = decision.scene(shows_it)
    return Grounds((found,), scene or decision.scene()) if scene or is_through else None


def ruff(decision: Decision) -> Grounds | None:
    """A card is run toward a ruff; or a ruff sets up a long card."""

    def sets_up(scene: Scene) -> bool:
        fates = [each.fate for each in scene.incidents]
        return Fate.RUFFS in fates and fates[-1] is Fate.IS_GOOD

    if decision.own.is_ruffing_finesse:
        scene = decision.scene(lambda scene: scene.fate in (Fate.RUFFS, Fate.WINS))
        return _shown(scene, facts.RuffsACover(decision.own.hand))
    return _shown(decision.scene(sets_up)) if any(decision.stage.position.ruffs) else None


def hold_up_is_free(decision: Decision) -> Grounds | None:
    study, start = decision.study, decision.study.solver.start
    if not (trick := start.under_way) or not trick.defender_led or decision.rival:
        return None
    led, wanted = start.facing(trick.second or NO_CARD), study.proof.line.results
    winner = start.cheapest_over(1 - trick.hand, led)
    if not start.is_master(winner) or max(start.lowest(0), start.lowest(1)) > led or led < TEN:
        return None
    needed, steps = study.solver.aim(study.proof.target).needed(wanted), (LOW, winner)
    if all(study.solver.can_take(only(Step(trick.hand, LOW, card)), needed) for card in steps):
        return Grounds((facts.HoldUpIsFree(),), stakes=study.proof.value < 1)
    return None


def second_hand(decision: Decision) -> Grounds | None:
    """A defender leads, and the decision is declarer's first card."""
    own, other, position = decision.own, decision.other, decision.stage.position
    last = position.hands[1 - own.hand]
    has_tenace = any(has_cover(position, 1 - own.hand, card) for card in last if card >= TEN)
    is_free = other.manner is Manner.HIGH if other else has_tenace
    if own.manner is Manner.LOW and is_free and len(last) > 1:
        scene = decision.scene(lambda s: s.fate in (Fate.WINS, Fate.CAPTURES, Fate.ON_AIR))
        return _shown(scene, facts.ComesRound(1 - own.hand, has_tenace))
    is_put_up = own.manner is Manner.HIGH and not position.is_master(own.card)
    if not is_put_up or other is None or other.card > own.card:
        return None
    found = facts.PutsUp(own.card, position.facing(NO_CARD), len(position.hands[own.hand]) == 2)
    if found.led >= TEN and decision.scene(lambda scene: scene.fate):
        # A cover that wins the trick does not show what covering is for.
        return Grounds((found,), decision.scene(lambda s: not s.played.tricks[s.at].won))
    return _shown(decision.scene(lambda scene: scene.fate), found)


def safety_play(decision: Decision) -> Grounds | None:
    """The rival is the line for the most tricks, or else the target is made certain."""
    safety, rival, solver = decision.study.safety, decision.rival, decision.study.solver
    value = decision.study.proof.value
    if not (safety and rival) or value < facts.MOST or decision.losses:
        return None
    is_the_point = value == 1 or solver.can_take(rival.rules, safety.greedy)
    return _shown(decision.scene()) if is_the_point else None


def pin(decision: Decision) -> Grounds | None:
    """The card led fells a lower one in fourth hand, whether or not it is covered."""

    def smothers(scene: Scene) -> bool:
        fallen = (e for e in scene.incidents if e.fate in (Fate.PINS, Fate.FALLS_TOO))
        behind = scene.at, 1 - decision.own.hand
        is_won = scene.played.tricks[scene.at].won
        return is_won and any((e.trick, e.defender) == behind and e.theirs < card for e in fallen)

    card = decision.own.card
    return _shown(decision.scene(smothers)) if decision.own.leads_high else None


def cash_first(decision: Decision) -> Grounds | None:
    """The line cashes before it finesses, and fells a high card."""
    study, stage = decision.study, decision.stage
    is_needless = decision.equal and decision.equal.fork.other.is_positional
    if is_needless or not any(move.is_positional for move in stage.later):
        return None
    scene = decision.scene(lambda scene: scene.fate is Fate.DROPS)
    is_free = scene and stage is study.first and not decision.losses
    if (
        is_free
        and study.target
        and study.made(study.solver.double_dummy(only(stage.own.step))) == study.possible
    ):
        return _shown(scene, facts.CostsNothing(study.target))
    return _shown(scene)


def drop(decision: Decision) -> Grounds | None:
    if not all(move.cashes for move in decision.stage.later):
        return None
    scene = decision.scene(lambda scene: scene.fate is Fate.DROPS or scene.later(Fate.DROPS))
    return scene and _by_the_odds(decision, scene)


def finesse(decision: Decision) -> Grounds | None:
    own, layouts = decision.own, decision.study.solver.layouts
    if not own.against:
        return None
    if set(own.against) <= set(layouts.placed[own.hand]):
        cards = (card for run in layouts.runs if run[0] in own.against for card in run)
        is_sure = decision.study.wins.weight == layouts.total
        return Grounds((facts.Marked(own.hand, tuple(cards)),), decision.scene(), not is_sure)
    scene = decision.scene(lambda scene: scene.fate in (Fate.WINS, Fate.CAPTURES))
    return scene and _by_the_odds(decision, scene)


def _by_the_odds(decision: Decision, scene: Scene) -> Grounds:
    """A plain choice between finesse and drop is settled by which lie is the likelier."""

    own, other = decision.own, decision.other
    against = own.against + other.against if other and own.cashes != other.cashes else ()
    card = min(own.card, other.card if other else NO_CARD, TEN)
    higher = tuple(each for each in decision.study.solver.holding.missing if each > card)
    is_plain = against == higher and len(higher) == 1
    less = _plainly(decision, decision.losses) if is_plain else None
    if less and less.cards != against and not own.cashes:  # it is not just the drop that is lost
        less = None
    more = _plainly(decision, decision.gains) if less else None
    if more and more.ways[0][0].cards != against:  # other cards come into it
        more = None
    if (
        less
        and more
        and more.layouts.weight > less.layouts.weight
        and more.layouts != decision.study.wins
    ):
        return Grounds((facts.Likelier(more, less, not own.cashes),))
    return Grounds((), scene)


def _plainly(decision: Decision, wanted: LayoutSet) -> Lie | None:
    near = decision.study.lies.near(wanted) if wanted else []
    close = [lie for lie in near if likeness(lie, wanted) >= facts.NEARLY_ALL]
    brief = (lie for lie in close if lie.effort < 11 and lie.names_cards and lie.is_one_clause)
    return min(brief, key=lambda lie: lie.effort - 20 * likeness(lie, wanted), default=None)


def keep_your_honours(decision: Decision) -> Grounds | None:
    """The rival spends a card which the line needs later."""
    own, other, position = decision.own, decision.other, decision.stage.position
    assert other
    if decision.equal:
        return None
    is_solid = position.is_master(position.lowest(own.holder))
    if (
        own.cashes
        and other.cashes
        and is_solid
        and len(position.hands[own.holder]) < position.rounds
    ):
        return Grounds((facts.ShortHandFirst(own.holder),))

    def uses_it(scene: Scene) -> bool:
        starts, tricks = scene.played.starts, scene.played.tricks
        return any(
            tricks[each.trick].hand != other.holder
            and other.card in starts[each.trick].position.hands[other.holder]
            for each in scene.later(Fate.WINS, Fate.CAPTURES)
        )

    scene = decision.scene(uses_it) if other.card >= TEN else None
    return _shown(scene, facts.KeepsOver(other.card, 1 - other.holder))


def lowest_first(decision: Decision) -> Grounds | None:
    """The lower card wins or draws a high one, and a higher card makes a trick later."""
    own, higher = decision.own, decision.stage.position.playable(1 - decision.own.hand)

    def shows_it(scene: Scene) -> bool:
        later = scene.later(Fate.WINS, Fate.CAPTURES, Fate.IS_GOOD)
        is_kept = any(each.ours in higher and each.ours > own.card for each in later)
        return is_kept and scene.fate in (Fate.WINS, Fate.FORCES)

    is_first = own.is_positional and all(each.own.cashes for each in decision.stage.path[:-1])
    is_deep = is_first and not decision.equal and (len({*own.against}) > 1 or decision.rival)
    return _shown(decision.scene(shows_it)) if is_deep else None


def two_chances(decision: Decision) -> Grounds | None:
    """The target is made on some deals when the first try wins, and on others when it loses."""
    study, stage = decision.study, decision.stage
    if stage.before and not stage.trick.won and stage.own.is_positional:
        stage = stage.before
    own, at = stage.own, len(stage.path) - 1
    if not (own.is_positional and own.card >= TEN and study.target and own.seat == 1):
        return None
    is_forced = sum(card > own.card for card in stage.position.missing) == 1
    lost = None if is_forced and study.target > 1 else study.after_losing(stage)
    if not (lost and lost.own.is_positional and lost.own.card >= TEN - 1):
        return None
    if 8 * lost.weight < stage.weight or (own.against and lost.trick.fourth not in own.against):
        return None
    higher = {card for card in stage.position.missing if card > own.card}
    offside = study.solver.layouts.where(lambda each: higher.isdisjoint(each.held[own.hand]))
    onside = study.solver.layouts.where(lambda each: higher.isdisjoint(each.held[1 - own.hand]))
    is_repeated = lost.own.hand == own.hand
    if 4 * offside.shared(study.wins) > offside.weight if is_repeated else onside - study.wins:
        return None  # it hangs on the break, and not on either try

    def second_try(scene: Scene) -> bool:
        asides = Fate.GOES_IN, Fate.FALLS_TOO
        fates = {each.trick: each.fate for each in scene.incidents if each.fate not in asides}
        is_lost = fates.get(at) in (Fate.LOSES, Fate.FORCES)
        return is_lost and fates.get(at + 1) in (Fate.WINS, Fate.ON_AIR, Fate.CAPTURES)

    scene, other = decision.scene(second_try), decision.other
    is_the_point = scene or not (other and other.is_positional)
    return Grounds((facts.TwoChances(own.card),), scene) if is_the_point else None


def spare_an_honour(decision: Decision) -> Grounds | None:
    """The honour that would have covered falls on a low lead."""

    def falls(scene: Scene) -> bool:
        caught = (e for e in scene.incidents if (e.trick, e.fate) == (scene.at, Fate.CAPTURES))
        return any(decision.other and each.theirs > decision.other.card for each in caught)

    assert decision.other
    found = facts.SparesAnHonour(
        decision.own.hand, decision.other.card, bool(decision.stage.before)
    )
    return _shown(decision.scene(falls), found)


def lead_toward(decision: Decision) -> Grounds | None:
    """Second hand plays before the card: it wins, or he spends a high card on small ones."""
    own, other = decision.own, decision.other
    if not own.leads_up or own.card < TEN - 1 or (own.against and not other):
        return None
    solver, proof = decision.study.solver, decision.study.proof
    away, needed = only(Step(own.holder, own.card, LOW)), solver.aim(proof.target).needed
    if not (other or decision.stage.before) and solver.can_take(away, needed(proof.line.results)):
        return None  # the card could as well be led
    fates = (Fate.ON_AIR, Fate.CAPTURES, *[Fate.WINS] * (not own.against))
    return _shown(decision.scene(lambda scene: scene.fate in fates))


def duck(decision: Decision) -> Grounds | None:
    own = decision.own
    if own.manner is not Manner.DUCK or own.is_alone or own.seat == 2 or decision.equal:
        return None
    return _shown(
        decision.scene(lambda scene: scene.fate is Fate.ON_AIR or scene.later(Fate.DROPS))
    )


def assume_the_lie(decision: Decision) -> Grounds:
    return Grounds((), decision.scene())


def gains(decision: Decision) -> list[facts.Gains]:
    """For a line that would otherwise have no more than an example to say for it, or not that."""
    lie = _plainly(decision, decision.fatal) if decision.rival else None
    return [facts.Gains(decision.own, lie)] if lie and lie.layouts <= decision.fatal else []

"""The ideas that turn on what a defender can lead: the hold-up, the throw-in and the long hand."""

from functools import partial
from itertools import product, takewhile

from tactics.cards import EAST, TEN, WEST
from tactics.position import UNLIMITED
from tutor.explain.several.lies import is_a_length
from tutor.explain.several.names import SuitNames
from tutor.explain.several.rivals import WORTH_A_WORD
from tutor.explain.several.study import MOST, MUCH, JointStudy
from tutor.explain.several.turns import ThrowIn
from tutor.explain.several.words import is_their_job
from tutor.explain.vocabulary import ordinal, rank_name, the
from tutor.model.played import DEFENDERS, gone
from tutor.model.several.tableau import top_winners
from tutor.model.text.figures import percent
from tutor.model.text.prose import capitalised, counted, listed


def hold_up(study: JointStudy) -> str:
    """The rules duck a lead that they could win, and make less if they never do."""
    layouts, eager = study.combiner.layouts, study.without_hold_up
    if eager is None or layouts.weigh(eager) >= layouts.weigh(study.book.wins):
        return ""
    at, guard = next(each for each in enumerate(study.book.guards) if each[1].held_up)
    suit, position, words = layouts.suits[at], layouts.start.suits[at], study.names.of[at]
    gained = study.book.wins & ~eager
    if study.rival and study.rival.kind == "win at once" and study.rival.fatal:
        gained = study.rival.fatal  # where no later play can repair it
    if layouts.chance(study.book.wins) - layouts.chance(eager) < WORTH_A_WORD:
        return "holding up gains a little, on rare layouts"
    is_counted = any(seen == at for _, _, seen in study.counts)
    if is_counted and study.rival and study.rival.kind == "win at once":
        blind = layouts.chance(study.plain_wins)
        if blind - study.rival.attained.value < WORTH_A_WORD:
            return f"holding up lets you see more rounds of {study.names.plural(at)} in safety"
    played = [len(gone(suit.conditions.played, each)) for each in DEFENDERS]
    stopped = (guard.held_up[-1] + 1 + each for each in range(top_winners(position) or 1))
    for rounds, sides in product(stopped, ([WEST], [EAST], [WEST, EAST])):
        few = (e for e in suit.all if any(len(e.held[s]) + played[s] <= rounds for s in sides))
        if study.share(layouts.lying(at, few), gained) >= MOST:
            who = "the defender who gets in" if sides[1:] else words.defender(sides[0])
            case = f"if {who} has no more than {counted(rounds, study.names.noun(at))}"
            none = f"he will have none left to lead after the {ordinal(rounds)} round"
            cuts = f"holding up can cut the defenders' link: {case}, {none}"
            is_ours = any(is_their_job(each, study.book.guards) for each in study.main_line)
            return cuts + ". If they switch, play the suit yourself for the same reason" * is_ours
    for side, held in enumerate(position.hands) if guard.keeps_top else ():
        honours = [card for card in held if card >= TEN]
        if honours[1:] and not position.is_master(honours[-1]):
            kept = f"the {'-'.join(map(rank_name, honours))} over {words.defender(side)}"
            return f"holding up keeps {kept}, who may give you a trick if he leads the suit again"
    return f"holding up keeps your {study.names.noun(at)} stopper for a later round"


def throw_in(study: JointStudy) -> str:
    """No line would make as much, if a defender who won a trick could exit."""
    if (chance := study.turns.with_exits) is None:
        return ""
    exits = f"If he could exit safely, you would make only {percent(chance)}"
    if not study.turns.throw_ins:
        suit = "this suit" if len(study.names.of) == 1 else "one of these suits"
        return f"a defender on lead may have to give you a trick by leading {suit}. {exits}"
    names, (throw, *others) = study.names, study.turns.throw_ins
    empty = [each for each in range(len(names.of)) if each not in throw.suits]
    thrown = f"{_thrown_in(throw, names)}, he is thrown in: he must lead {_forced(throw, names)}"
    thrown += ", which may give you a trick. "
    for other in others[:1]:
        thrown += f"Likewise, {_thrown_in(other, names)}, he must lead {_forced(other, names)}. "
    thrown += exits
    before = takewhile(lambda each: each.order != throw.order, study.main_line)
    stripped = dict.fromkeys(e.order.at for e in before if e.is_a_cash and e.order.at in empty)
    if not stripped:
        return thrown
    suits = listed([*map(names.plural, stripped)])
    return f"each round of {suits} strips the defenders of exit cards. {capitalised(thrown)}"


def _thrown_in(throw: ThrowIn, names: SuitNames) -> str:
    at = throw.order.at
    who = "a defender" if throw.victims[1:] else names.of[at].defender(throw.victims[0])
    empty = [names.noun(each) for each in range(len(names.of)) if each not in throw.suits]
    bare = f" and has no {listed(empty, 'or')} left" if empty else ""
    return f"if {who} wins the {ordinal(throw.nth)} {names.noun(at)}{bare}"


def _forced(throw: ThrowIn, names: SuitNames) -> str:
    return listed([_forced_lead(throw, each, names) for each in throw.suits], "or")


def _forced_lead(throw: ThrowIn, at: int, names: SuitNames) -> str:
    if not (held := "-".join(map(rank_name, throw.tenace(at)))):
        return f"a {names.noun(at)}"
    return f"a {names.noun(at)} up to {names.of[at].hand(throw.victims[0])}'s {held}"


def chiefly_a_throw_in(study: JointStudy) -> str:
    """The throw-in adds so much that nothing else is the point, or the line speaks of it."""
    told, free = study.combiner.layouts.chance(study.book.wins), study.turns.with_exits
    is_chief = free is not None and (told - free >= MUCH or study.turns.throw_ins)
    return throw_in(study) if is_chief else ""


def testing_late(study: JointStudy) -> str:
    """To cash a long suit first is worse, and the defenders may lead it."""
    rival = study.rival
    if not rival or rival.kind != "from the top" or rival.at == study.main_line[0].order.at:
        return ""
    if (
        rival.at not in study.combiner.question.open_suits
        or study.combiner.question.entries != UNLIMITED
    ):
        return ""
    sets_up = f"that could set up a {study.names.noun(rival.at)} for a defender who gets in"
    return f"do not test {study.names.plural(rival.at)} first: {sets_up}"


def their_suit_last(study: JointStudy) -> str:
    """The rival leads a suit that they may attack, and the line leaves it until later."""
    rival, question = study.rival, study.combiner.question
    if rival is None or question.no_exit or rival.at not in question.open_suits:
        return ""
    if rival.kind == "win at once" or (own := study.main_line[0].order.at) == rival.at:
        return ""
    suit, first = study.names.plural(rival.at), study.names.plural(own)
    return f"{suit} are their suit, so leave them alone and start on {first}"


def their_winner_first(study: JointStudy) -> str:
    """With one trick to lose, the line begins in a suit in which they have a winner to cash."""
    rival, at, layouts = study.rival, study.risky, study.combiner.layouts
    if not rival or at not in layouts.rules.open_suits or at is None or at == rival.at:
        return ""
    position, noun = layouts.start.suits[at], study.names.noun
    if layouts.question.lose != 1 or top_winners(position):
        return ""
    card = the(study.names.of[at].run(position.top_missing), "or")
    late = f"if you lost a {noun(rival.at)} at once, they might cash {card} of {noun(at)}s as well"
    said = f"play a {noun(at)} first, to drive out their winner or cut their link: {late}"
    return said * (study.share(rival.loses, rival.fatal) >= MOST)


def long_hand(study: JointStudy) -> str:
    """Why a chance speaks of the defender who has the length in a suit."""
    layouts, names = study.combiner.layouts, study.names
    for at, lie in (part for each in study.additions for part in each.lie.parts):
        if not (lie.is_one_clause and is_a_length(lie.ways[0][0])) or study.counts:
            continue
        sides = {
            int(west > east) for east, west in map(partial(layouts.lengths_of, at), lie.layouts)
        }
        gives_up = any(e.order.at == at and not e.is_a_cash for e in study.main_line)
        for other in layouts.rules.open_suits if gives_up and len(sides) == 1 else ():
            position, words, side = layouts.start.suits[other], names.of[other], min(sides)
            exposed = [card for card in position.hands[side] if TEN <= card < position.top_missing]
            if other != at and exposed and max(position.hands[1 - side], default=0) < TEN:
                held = f"{words.hand(side)}'s {'-'.join(map(rank_name, exposed))}"
                safe = f"you would rather lose a {names.noun(at)} to {words.defender(side)}"
                return f"{safe}, who cannot lead a {names.noun(other)} through {held}"
        is_theirs = at in layouts.rules.open_suits and not any(e.held_up for e in study.book.guards)
        if is_theirs and not (gives_up and layouts.rules.no_exit):
            return f"a defender who gets in will cash any long {names.noun(at)} that he has"
    return ""

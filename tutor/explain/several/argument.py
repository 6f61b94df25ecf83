"""The case for a line in several suits: why this order, and what another makes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, reduce
from itertools import islice, takewhile
from operator import attrgetter, or_
from typing import Final, NamedTuple

from tactics.cards import EAST, WEST, Card
from tactics.position import UNLIMITED
from tutor.engine import Attained, Combiner, Settings
from tutor.explain.ideas import Reason
from tutor.explain.several.chances import Addition, additions, chance_clauses, trick_count
from tutor.explain.several.guesses import Guess
from tutor.explain.several.lies import JointLies
from tutor.explain.several.rivals import WORTH_A_WORD, JointRival
from tutor.explain.several.words import SuitNames, reaching
from tutor.explain.vocabulary import ordinal, the
from tutor.model.played import DEFENDERS, gone
from tutor.model.several.following import Disciple
from tutor.model.several.layouts import JointSet
from tutor.model.several.question import Combination
from tutor.model.several.script import Playbook, Script
from tutor.model.several.spots import Spot
from tutor.model.several.tableau import top_winners
from tutor.model.text.figures import percent, places_apart
from tutor.model.text.prose import capitalised, counted, listed, number

_MOST: Final = Fraction(2, 3)
_OFTEN: Final = Fraction(1, 3)
_MUCH: Final = Fraction(1, 20)


@dataclass(frozen=True, eq=False)
class JointStudy:
    """What the conditions of the ideas may ask about a playbook."""

    combiner: Combiner
    book: Playbook
    names: SuitNames
    rival: JointRival | None
    equal: JointRival | None
    guess: Guess | None

    @cached_property
    def lies(self) -> JointLies:
        return JointLies(self.names)

    def share(self, some: JointSet, of: JointSet) -> Fraction:
        weigh = self.combiner.layouts.weigh
        return Fraction(weigh(some & of), weigh(of) or 1)

    @property
    def main_line(self) -> tuple[Script, ...]:
        return self.book.script.main_line if self.book.script else ()

    @cached_property
    def cashes(self) -> list[Script]:
        """The steps before the first that may lose."""
        return [*takewhile(attrgetter("is_a_cash"), self.main_line)]

    @property
    def risky(self) -> int | None:
        """The suit of the first step that may lose."""
        return next((each.order.at for each in self.main_line if not each.is_a_cash), None)

    @cached_property
    def spares_the_rival(self) -> bool:
        """Whether the rival mostly fails by losing a trick that the line never needs to play."""
        if (rival := self.rival) is None:
            return False
        risks = (
            each for each in self.main_line if each.order.at == rival.at and not each.is_a_cash
        )
        played = next(map(reaching, risks), 0)
        return self.share(rival.loses & ~played, rival.fatal) >= _MOST

    @cached_property
    def additions(self) -> list[Addition]:
        return additions(self.lies, self.names, self.book)

    @cached_property
    def without_hold_up(self) -> JointSet | None:
        """Where the same rules make if every lead is won when it can be; None with no hold-up."""
        if not any(guard.held_up for guard in self.book.guards):
            return None
        eager = Disciple(self.combiner.layouts, [g._replace(held_up=()) for g in self.book.guards])
        return eager.playbook(self.book.script, self.combiner.proof.start).wins

    @cached_property
    def with_exits(self) -> Fraction | None:
        """The most that could be made if the defenders might exit, if that is clearly less."""
        question = self.combiner.question
        if not question.no_exit or self.combiner.is_hard:
            return None
        attack = "".join(suit.name for suit in question.suits)
        found = self._best_of(replace(question, no_exit=False, attack=attack))
        gain = self.combiner.layouts.chance(self.book.wins) - found.bound
        return found.value if found.proven and gain >= WORTH_A_WORD else None

    @cached_property
    def with_entries(self) -> Fraction | None:
        """What could be made with as many entries as are wanted, if that is much more."""
        question = self.combiner.question
        if question.entries == UNLIMITED or question.open_suits or self.combiner.is_hard:
            return None
        found = self._best_of(replace(question, entries=UNLIMITED))
        gain = found.value - self.combiner.proof.attained.bound
        return found.value if found.proven and gain >= _MUCH else None

    def _best_of(self, question: Combination) -> Attained:
        other = Combiner(question, replace(self.combiner.settings, say=Settings().say))
        found = other.best([other.whole], 15_000)
        return found._replace(bound=Fraction(1)) if other.is_blurred else found


def hold_up(study: JointStudy) -> str:
    """The rules duck a lead that they could win, and make less if they never do."""
    layouts, eager = study.combiner.layouts, study.without_hold_up
    if eager is None or layouts.weigh(eager) >= layouts.weigh(study.book.wins):
        return ""
    at, guard = next(each for each in enumerate(study.book.guards) if each[1].held_up)
    suit, rounds = layouts.suits[at], guard.held_up[-1] + 1
    gained = study.book.wins & ~eager
    if study.rival and study.rival.kind == "win at once" and study.rival.fatal:
        gained = study.rival.fatal  # where no later play can repair it
    shorts = {}
    for side in (WEST, EAST):
        left = rounds - len(gone(suit.conditions.played, DEFENDERS[side]))
        few = (each for each in suit.all if len(each.held[side]) <= left)
        shorts[study.names.of[at].defender(side)] = layouts.lying(at, few)
    if layouts.chance(study.book.wins) - layouts.chance(eager) < WORTH_A_WORD:
        return "holding up gains a little, on rare layouts"
    shorts["one of them"] = reduce(or_, shorts.values())
    for who, short in shorts.items():
        if study.share(short, gained) >= _MOST:
            case = f"if {who} has no more than {counted(rounds, study.names.noun(at))}"
            none = f"he will have none left to lead after the {ordinal(rounds)} round"
            return f"holding up can cut the defenders' link: {case}, {none}"
    return f"holding up keeps your {study.names.noun(at)} stopper for a later round"


def throw_in(study: JointStudy) -> str:
    """No line would make as much, if a defender who won a trick could exit."""
    if (chance := study.with_exits) is None:
        return ""
    suit = "this suit" if len(study.names.of) == 1 else "one of these suits"
    helps = f"a defender who is thrown in may have to give you a trick by leading {suit}"
    return f"{helps}: if he could exit, you would make only {percent(chance)}"


def chiefly_a_throw_in(study: JointStudy) -> str:
    """The throw-in adds so much that nothing else is the point."""
    told, free = study.combiner.layouts.chance(study.book.wins), study.with_exits
    return throw_in(study) if free is not None and told - free >= _MUCH else ""


def keeping_entries(study: JointStudy) -> str:
    """With nothing to fear from their leads, to cash another suit can cost only entries."""
    rival, question = study.rival, study.combiner.question
    if not rival or rival.kind != "from the top" or question.open_suits:
        return ""
    if (own := study.main_line[0].order.at) == rival.at:
        return ""
    first, later = study.names.plural(own), study.names.plural(rival.at)
    return f"entries are short: start on {first} while you can still cross over in {later}"


def few_entries(study: JointStudy) -> str:
    """No line makes nearly as much as one would with entries to spare."""
    if (chance := study.with_entries) is None:
        return ""
    few = "you are too short of entries to play the suits as you would like"
    return f"{few}: with plenty, you would make {percent(chance)}"


def testing(study: JointStudy) -> str:
    """The line cashes in one suit before a risk in another, and the rival's risk is worse."""
    rival, risky = study.rival, study.risky
    tested = [each.order.at for each in study.cashes if each.order.at != risky]
    if not (rival and tested) or risky is None or cash_first(study):
        return ""
    at = max(tested, key=tested.count)
    is_either = (rival.kind, rival.at, study.combiner.question.lose) == ("another", at, 0)
    if not (is_either or (rival.kind, rival.at) == ("too soon", risky)):
        return ""
    suit = study.names.plural(at)
    if not study.spares_the_rival:
        counts = any(
            sign.kind in ("void", "long", "broken") and sign.at == at
            for e in study.main_line
            for signs, _ in e.cases
            for sign in signs
        )
        return f"play the top {suit} first, since what you see there decides how to go on" * counts
    if study.combiner.question.lose == 0:
        end = f"if you lose a {study.names.noun(rival.at)} there is no second chance"
        return f"try the top {suit} first: that loses no trick, but {end}"
    later = study.names.plural(risky)
    return f"test {suit} first, without losing the lead, and keep {later} in reserve"


def duck_early(study: JointStudy) -> str:
    """The line begins with a duck, and to cash that suit's masters first is worse."""
    rival, line = study.rival, study.main_line
    if not (rival and line and line[0].order.plan.step.ducks) or rival.at != line[0].order.at:
        return ""
    if rival.kind != "from the top" or all(each.order.at != rival.at for each in line[1:]):
        return ""
    suit = study.names.plural(rival.at)
    return f"lose the trick early, and keep your top {suit} to test the suit afterwards"


def order_of_losers(study: JointStudy) -> str:
    """The line risks a trick in one suit first, and the rival mostly fails by losing another."""
    rival, question = study.rival, study.combiner.question
    risky = study.risky
    if rival is None or risky is None or risky == rival.at or not question.lose:
        return ""
    if not study.spares_the_rival:
        return ""
    lost = f"if you lost a {study.names.noun(rival.at)} first"
    if question.attack and question.lose > 1:
        share = study.share(rival.fatal, rival.loses & study.book.wins)
        late = f"it would {'usually' if share >= _MOST else 'often'} be too late"
        said = f"{lost}, {late} for {study.names.plural(risky)}"
        return f"they can attack each time that they get in: {said}" * (share >= _OFTEN)
    start, book = study.combiner.layouts.start, study.book
    fewer = start._replace(footing=start.footing._replace(lose=question.lose - 1))
    disciple = Disciple(study.combiner.layouts, book.guards)
    spared = disciple.playbook(book.script, Spot(fewer, study.combiner.layouts.all)).wins
    if study.share(~spared, rival.fatal) < _MOST:  # where it gains, the line has a loser to spare
        return ""
    risks = {each.order.at for each in study.main_line if not each.is_a_cash} - {rival.at}
    suits = listed([*map(study.names.plural, sorted(risks))], "or")
    left = f"you could lose only {number(question.lose - 1)} in {suits}"
    left = left if question.lose > 1 else f"you could not afford to lose a trick in {suits}"
    return f"keep a loser in hand: {lost}, {left}"


def finding_out(study: JointStudy) -> str:
    """How the line plays the rival's suit depends on how many tricks an earlier suit has given."""
    rival, risky = study.rival, study.risky
    fork = next((each for each in study.main_line if each.cases), None)
    if not (rival and fork) or risky in (None, rival.at) or fork.order.at != rival.at:
        return ""
    signs, branch = fork.cases[0]
    if branch.order.at != rival.at or any(each.kind not in ("short", "lost") for each in signs):
        return ""
    first, other = study.names.plural(risky or 0), study.names.plural(rival.at)
    return f"play {first} first: the result tells you how to play {other}"


def their_suit_last(study: JointStudy) -> str:
    """The rival leads a suit that they may attack, and the line leaves it until later."""
    rival, question = study.rival, study.combiner.question
    if rival is None or question.no_exit or rival.at not in question.open_suits:
        return ""
    if (own := study.main_line[0].order.at) == rival.at or rival.kind == "win at once":
        return ""
    suit, first = study.names.plural(rival.at), study.names.plural(own)
    return f"{suit} are their suit, so leave them alone and start on {first}"


def cash_first(study: JointStudy) -> str:
    """The line cashes before it finesses, and the rival mostly fails by losing to a short card."""
    if (rival := study.rival) is None or rival.kind != "too soon":
        return ""
    ways = [*_cashed_first(study.book.script, rival.at)]
    cards = [card for way in ways[:1] for card in way if all(card in each for each in ways)]
    if study.with_entries:  # the cash may be forced, and no precaution
        return ""
    layouts = study.combiner.layouts
    every, top = layouts.suits[rival.at].all, layouts.start.suits[rival.at].top_missing
    drops = (e for e in every if any(top in held and len(held) <= len(cards) for held in e.held))
    short = layouts.lying(rival.at, drops)
    if not cards or 2 * study.share(rival.loses & short, rival.fatal) < 1:
        return ""
    cashed = f"{the(cards)} of {study.names.plural(rival.at)}"
    honour = the(study.names.of[rival.at].run(top), "or")
    return f"cash {cashed} before you take a risk in that suit, in case {honour} drops"


def _cashed_first(script: Script | None, at: int) -> Iterator[tuple[Card, ...]]:
    """For each way through the rules to a risk in a suit, its cards that are cashed before."""
    if script is None:
        return
    for _, branch in script.cases:
        yield from _cashed_first(branch, at)
    suit, plan, sweep = script.order
    if suit == at and not script.is_a_cash:
        yield ()
    else:
        own = (plan.step.high,) * (suit == at and not sweep)
        yield from (own + later for later in _cashed_first(script.then, at))


class JointIdea(NamedTuple):
    """Its condition gives its words, or none if it does not hold."""

    name: str
    condition: Callable[[JointStudy], str]


HOLD_UP, THROW_IN, TESTING = JOINT_PLAYS = "hold-up", "throw-in", "testing a suit"
_CASH_FIRST, _COMBINING = "cash first", "combining chances"
_IDEAS: Final = (
    JointIdea(HOLD_UP, hold_up),
    JointIdea(THROW_IN, chiefly_a_throw_in),
    JointIdea(TESTING, testing),
    JointIdea(_CASH_FIRST, cash_first),
    JointIdea("order of losers", order_of_losers),
    JointIdea("order of losers", their_suit_last),
    JointIdea("duck", duck_early),
    JointIdea(THROW_IN, throw_in),
    JointIdea(_COMBINING, keeping_entries),
    JointIdea(_COMBINING, finding_out),
    JointIdea(_COMBINING, few_entries),
)
JOINT_IDEAS: Final = (*dict.fromkeys(each.name for each in _IDEAS),)


def named_plays(study: JointStudy) -> tuple[str, ...]:
    held = {name for name, holds in _IDEAS if name in JOINT_PLAYS and holds(study)}
    return tuple(name for name in JOINT_PLAYS if name in held)


def joint_reason(study: JointStudy) -> Reason:
    kind, words = next(
        ((name, said) for name, idea in _IDEAS if (said := idea(study))), (_COMBINING, "")
    )
    names, book = study.names, study.book
    sums = chance_clauses(study.additions, study.lies, names, book.wins)
    count = trick_count(names, book, study.additions)
    test = _free_test(study) * (kind == _CASH_FIRST or not words)
    return Reason(
        kind, (*filter(None, [*count, _barren(study), test, words, _count(study), *sums]),)
    )


def _free_test(study: JointStudy) -> str:
    """The line's first chance is in a suit that it only cashes, and mostly needs nothing else."""
    risk = next((each for each in study.main_line if not each.is_a_cash), None)
    if study.equal or not (risk and study.cashes and study.additions):
        return ""
    lie, at = study.additions[0].lie, study.cashes[0].order.at
    if [suit for suit, _ in lie.parts] != [at] or at == risk.order.at:
        return ""
    is_enough = study.share(~reaching(risk), lie.lies) >= _MOST
    return f"try {study.names.plural(at)} first: that loses no trick, and may be enough" * is_enough


def _count(study: JointStudy) -> str:
    """How one suit is played depends on which defender has turned up short or long in another."""
    for step in study.main_line:
        for signs, branch in step.cases:
            for sign in signs if branch.order.at == step.order.at else ():
                is_length = sign.kind in ("void", "long") and sign.defender is not None
                if is_length and sign.at != step.order.at:
                    seen, other = map(study.names.plural, (sign.at, step.order.at))
                    return f"count the hand: shortage in {seen} leaves more room for {other}"
    return ""


def _barren(study: JointStudy) -> str:
    """Why the line leaves a suit alone, if that is because no trick may be lost."""
    question, start = study.combiner.question, study.combiner.layouts.start
    if question.lose != 0 or question.open_suits or start.footing.need <= start.winners:
        return ""
    played = {each.order.at for each in study.main_line}
    idle = (
        at for at, e in enumerate(start.suits) if at not in played and top_winners(e) < e.rounds
    )
    suits = [study.names.plural(at) for at in idle if not study.combiner.may_gain(at)]
    return f"{listed(suits)} cannot give an extra trick without losing one" if suits else ""


def comparison(study: JointStudy) -> str:
    said, rival, layouts = [], study.rival, study.combiner.layouts
    told = layouts.chance(study.book.wins)
    if equal := study.equal:
        value = equal.attained.value
        near = f"almost as good, at {percent(value, places_apart([value, told], scale=100))}"
        said.append(f"{capitalised(equal.name)} is {near if value < told else 'just as good'}.")
    if close := study.guess:
        said.append(close.words(study.names))
    if rival:
        (_, value, bound), name = rival.attained, capitalised(rival.name)
        lies = (lie for lie in islice(study.lies.making_up(rival.fatal), 1) if lie.is_crisp)
        there = ""
        if bound and (lie := next(lies, None)):
            fails = "usually fails" if lie.lies & rival.possible else "fails"
            there = f": it {fails} when {lie.words(study.names)}"
        figure = percent(bound, places_apart([bound, told], scale=100))
        worth = f"makes {'at most ' * (value < bound)}{figure}" if bound else "never succeeds"
        said.append(f"{name} {worth}{there}.")
    elif (eager := study.without_hold_up) is not None and hold_up(study):
        said.append(f"The same line without the hold-up makes {percent(layouts.chance(eager))}.")
    return " ".join(said)

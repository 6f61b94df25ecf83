"""The case for a line in several suits: the count, how the chances add up, and why this order."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import islice, takewhile
from operator import attrgetter
from typing import Final, NamedTuple

from tutor.engine import Combiner, Settings
from tutor.explain.ideas import Reason
from tutor.explain.several.lies import JointLie, JointLies
from tutor.explain.several.rivals import WORTH_A_WORD, JointRival
from tutor.explain.several.words import SuitNames, reaching
from tutor.explain.vocabulary import the
from tutor.model.several.following import Disciple
from tutor.model.several.layouts import JointSet
from tutor.model.several.script import Playbook, Script
from tutor.model.text.figures import percent, places_apart
from tutor.model.text.prose import capitalised, counted, number

_MOST: Final = Fraction(2, 3)
_MOST_CHANCES: Final = 3
_PLAIN: Final = 22  # the most effort for an example
_WORTH_TELLING: Final = Fraction(1, 20)  # of the line's chance


class Addition(NamedTuple):
    """The line makes on so much `chance` of this lie, beyond the lies before it."""

    lie: JointLie
    chance: Fraction


@dataclass(frozen=True, eq=False)
class JointStudy:
    """What the conditions of the ideas may ask about a playbook."""

    combiner: Combiner
    book: Playbook
    names: SuitNames
    rival: JointRival | None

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
        """In the order in which the line tries them."""
        layouts, wins = self.combiner.layouts, self.book.wins
        last = {each.order.at: at for at, each in enumerate(self.main_line)}
        lies, left = list[JointLie](), wins
        for lie in islice(self.lies.making_up(wins), _MOST_CHANCES):
            if self.share(lie.lies & left, wins) < _WORTH_TELLING:
                break
            lies, left = [*lies, lie], left & ~lie.lies
        lies.sort(key=lambda lie: max(last.get(at, -1) for at, _ in lie.parts))
        found = []
        for lie in lies:
            found.append(Addition(lie, layouts.chance(lie.lies & wins)))
            wins &= ~lie.lies
        return [each for each in found if each.chance]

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
        quietly = replace(self.combiner.settings, say=Settings().say)
        free = Combiner(replace(question, no_exit=False, attack=attack), quietly)
        found = free.best([free.whole], 15_000)
        gain = self.combiner.layouts.chance(self.book.wins) - found.bound
        return found.value if found.proven and gain >= WORTH_A_WORD else None


def hold_up(study: JointStudy) -> str:
    """The rules duck a lead that they could win, and make less if they never do."""
    layouts, eager = study.combiner.layouts, study.without_hold_up
    if eager is None or layouts.weigh(eager) >= layouts.weigh(study.book.wins):
        return ""
    at, guard = next(each for each in enumerate(study.book.guards) if each[1].held_up)
    suit, rounds = layouts.suits[at], guard.held_up[-1] + 1
    short = layouts.lying(at, (e for e in suit.all if min(map(len, e.held)) <= rounds))
    if guard.keeps_top or study.share(short, study.book.wins & ~eager) < _MOST:
        return f"holding up keeps your {study.names.noun(at)} stopper for a later round"
    left = f"the one who is short of {study.names.plural(at)} will have none left to lead"
    return f"holding up cuts the defenders' link: {left} when he gets in"


def throw_in(study: JointStudy) -> str:
    """No line would make as much, if a defender who won a trick could exit."""
    if (chance := study.with_exits) is None:
        return ""
    suit = "this suit" if len(study.names.of) == 1 else "one of these suits"
    helps = f"a defender who is on lead has no safe exit, and must lead {suit} for you"
    return f"{helps}: if he could exit, you would make only {percent(chance)}"


def testing(study: JointStudy) -> str:
    """The line cashes in one suit before a risk in another, which is worse if it is taken first."""
    rival = study.rival
    tested = [each.order.at for each in study.cashes if rival and each.order.at != rival.at]
    if not (rival and tested) or rival.kind != "too soon":
        return ""
    at = max(tested, key=tested.count)
    before = takewhile(lambda each: each.order.at != rival.at, study.main_line)
    if cash_first(study) or not all(each.is_a_cash for each in before):
        return ""
    suit = study.names.plural(at)
    if not study.spares_the_rival:
        counts = any(
            sign.kind in ("void", "long", "broken")
            for e in study.main_line
            for signs, _ in e.cases
            for sign in signs
        )
        return f"play the top {suit} first, since what you see there decides how to go on" * counts
    if study.combiner.question.lose == 0:
        end = f"a losing {study.names.noun(rival.at)} would be the end"
        return f"try the top {suit} first: they may be enough, while {end}"
    later = study.names.plural(rival.at)
    return f"test {suit} first, without losing the lead, and keep {later} in reserve"


def duck_early(study: JointStudy) -> str:
    """The line begins with a duck, and to cash that suit's masters first is worse."""
    rival, line = study.rival, study.main_line
    if not (rival and line and line[0].order.plan.step.ducks) or rival.at != line[0].order.at:
        return ""
    if rival.kind != "from the top":
        return ""
    return "lose the trick early: your top cards then test the suit while you still have control"


def order_of_losers(study: JointStudy) -> str:
    """The line risks a trick in one suit first. The rival's lost trick leaves no time for it."""
    rival, question = study.rival, study.combiner.question
    risky = next((each.order.at for each in study.main_line if not each.is_a_cash), None)
    if rival is None or risky is None or risky == rival.at or not question.lose:
        return ""
    if not study.spares_the_rival:
        return ""
    own, other = study.names.plural(risky), study.names.noun(rival.at)
    late = f"if you lost a {other} first, it would be too late for {own}"
    if question.open_suits:
        return f"they can attack each time that they get in, so time matters: {late}"
    return f"you can afford to lose only {counted(question.lose, 'trick')}: {late}"


def their_suit_last(study: JointStudy) -> str:
    """The rival leads a suit that they may attack, and mostly fails by losing that trick."""
    rival, question = study.rival, study.combiner.question
    if rival is None or question.no_exit or rival.at not in question.open_suits:
        return ""
    if study.main_line[0].order.at == rival.at or study.share(rival.loses, rival.fatal) < _MOST:
        return ""
    suit = study.names.plural(rival.at)
    return f"{suit} are their suit, so try your other chance before you spend a stopper there"


def cash_first(study: JointStudy) -> str:
    """The line cashes before it finesses, and the rival mostly fails by losing to a short card."""
    if (rival := study.rival) is None or rival.kind != "too soon":
        return ""
    steps = (each for each in study.main_line if each.order.at == rival.at)
    cards = [
        e.order.plan.step.high
        for e in takewhile(attrgetter("is_a_cash"), steps)
        if not e.order.sweep
    ]
    layouts = study.combiner.layouts
    every, top = layouts.suits[rival.at].all, layouts.start.suits[rival.at].top_missing
    drops = (e for e in every if any(top in held and len(held) <= len(cards) for held in e.held))
    short = layouts.lying(rival.at, drops)
    if not cards or study.share(rival.loses & short, rival.fatal) < _MOST:
        return ""
    cashed = f"{the(cards)} of {study.names.plural(rival.at)}"
    honour = the(study.names.of[rival.at].run(top), "or")
    return f"cash {cashed} before you take a risk in that suit, in case {honour} drops"


class JointIdea(NamedTuple):
    """Its condition gives its words, or none if it does not hold."""

    name: str
    condition: Callable[[JointStudy], str]


HOLD_UP, THROW_IN, TESTING = JOINT_PLAYS = "hold-up", "throw-in", "testing a suit"
_COMBINING: Final = "combining chances"
_IDEAS: Final = (
    JointIdea(HOLD_UP, hold_up),
    JointIdea(THROW_IN, throw_in),
    JointIdea(TESTING, testing),
    JointIdea("cash first", cash_first),
    JointIdea("order of losers", order_of_losers),
    JointIdea("order of losers", their_suit_last),
    JointIdea("duck", duck_early),
)
JOINT_IDEAS: Final = (*dict.fromkeys(each.name for each in _IDEAS), _COMBINING)


def named_plays(study: JointStudy) -> tuple[str, ...]:
    return tuple(name for name, holds in _IDEAS if name in JOINT_PLAYS and holds(study))


def joint_reason(study: JointStudy) -> Reason:
    kind, words = next(
        ((name, said) for name, idea in _IDEAS if (said := idea(study))), (_COMBINING, "")
    )
    return Reason(kind, (*filter(None, [_count(study), words, *_chances(study)]),))


def _count(study: JointStudy) -> str:
    start = study.combiner.layouts.start
    if (more := start.footing.need - start.winners) <= 0:
        return ""
    have = counted(start.winners, "top trick")
    return f"you have {have}, and need {number(more)}{' more' * bool(start.winners)}"


def _chances(study: JointStudy) -> Iterator[str]:
    names, additions, wins = study.names, study.additions, study.book.wins
    whole = study.combiner.layouts.chance(wins)
    if not additions or whole == 1:
        return
    first, *more = additions
    rest = whole - sum(each.chance for each in additions)
    if not more and rest <= _WORTH_TELLING * whole:
        hope = "you are playing for" if first.lie.lies == wins else "you are playing mainly for"
        yield f"{hope} {first.lie.words(names, wished=True)}"
        return
    parts, before = list[str](), 0
    for lie, chance in additions:
        when = "from most of the cases in which" if lie.lies & ~before & ~wins else "when"
        parts.append(f"{'a further ' * bool(before)}{percent(chance)} {when} {lie.words(names)}")
        before |= lie.lies
    parts += [f"{percent(rest)} from smaller chances"] if rest else []
    alone = {lie.parts[0][0] for lie, _ in additions if len(lie.parts) == 1}
    either = "either suit may bring you home, and " if len(alone) == 2 else ""
    sums = f"{'; '.join(parts[:-1])}; and {parts[-1]}"
    yield f"{either}the chances add up to {percent(whole)}: {sums}"


def comparison(study: JointStudy, equal: JointRival | None) -> str:
    said, rival, layouts = [], study.rival, study.combiner.layouts
    if rival:
        (_, value, bound), name = rival.attained, capitalised(rival.name)
        lies = (lie for lie in islice(study.lies.making_up(rival.fatal), 1) if lie.effort <= _PLAIN)
        there = ""
        if bound and (lie := next(lies, None)):
            fails = "usually fails" if lie.lies & rival.possible else "fails"
            there = f": it {fails} when {lie.words(study.names)}"
        figure = percent(bound, places_apart([bound, layouts.chance(study.book.wins)], scale=100))
        worth = f"makes {'at most ' * (value < bound)}{figure}" if bound else "never succeeds"
        said.append(f"{name} {worth}{there}.")
    elif (eager := study.without_hold_up) is not None and hold_up(study):
        said.append(f"The same line without the hold-up makes {percent(layouts.chance(eager))}.")
    if equal:
        said.append(f"The order does not matter: {equal.name} is just as good.")
    return " ".join(said)

"""The case for a line in several suits: the count, how the chances add up, and why this order."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import islice, takewhile
from typing import Final, NamedTuple

from tutor.engine import Combiner
from tutor.explain.ideas import Reason
from tutor.explain.several.lies import JointLie, JointLies
from tutor.explain.several.rivals import JointRival
from tutor.explain.several.words import SuitNames
from tutor.model.several.following import Disciple
from tutor.model.several.layouts import JointSet
from tutor.model.several.script import Playbook, Script
from tutor.model.text.figures import percent
from tutor.model.text.prose import capitalised, counted, number

_MOST: Final = Fraction(2, 3)
_MOST_CHANCES: Final = 3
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
        return [*takewhile(_is_a_cash, self.main_line)]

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
        visits = eager.settled([eager.first(self.combiner.proof.start)])
        return self.combiner.layouts.all & ~eager.fails(self.book.script, visits)

    @cached_property
    def with_exits(self) -> Fraction | None:
        """The most that could be made if the defenders were free to exit, if that is less."""
        question = self.combiner.question
        if not question.no_exit:
            return None
        attack = "".join(suit.name for suit in question.suits)
        free = Combiner(replace(question, no_exit=False, attack=attack), self.combiner.settings)
        found = free.best([free.whole], 15_000)
        is_less = found.proven and found.bound < self.combiner.layouts.chance(self.book.wins)
        return found.value if is_less else None


def _is_a_cash(script: Script) -> bool:
    at, plan = script.order
    return all(each.tableau.suits[at].is_master(plan.step.high) for each in script.visits)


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
    """The line cashes in one suit before a risk in another, which fares worse  and not after."""
    rival, cashes, line = study.rival, study.cashes, study.main_line
    tested = [each.order.at for each in cashes if rival and each.order.at != rival.at]
    if not (rival and tested and len(cashes) < len(line)) or rival.kind != "too soon":
        return ""
    suit = study.names.plural(max(tested, key=tested.count))
    if study.share(rival.loses, rival.fatal) < _MOST:
        return f"play the top {suit} first, since what you see there decides how to go on"
    risk = f"the {study.names.noun(rival.at)} play"
    if study.combiner.question.lose == 0:
        end = f"{risk} is the end if it loses"
        return f"cashing {suit} risks nothing, while {end}: so test {suit} first"
    return f"test {suit} first, without losing the lead, and keep {risk} in reserve"


def duck_early(study: JointStudy) -> str:
    """The line begins with a duck, and to cash that suit's masters first is worse."""
    rival, line = study.rival, study.main_line
    if not (rival and line and line[0].order.plan.step.ducks) or rival.at != line[0].order.at:
        return ""
    if rival.kind != "from the top":
        return ""
    return "lose the trick early: your top cards then test the suit while you still have control"


def order_of_losers(study: JointStudy) -> str:
    """The line risks a trick in one suit first. The rival is fatal mostly when its own is lost."""
    rival, question = study.rival, study.combiner.question
    risky = next((each.order.at for each in study.main_line if not _is_a_cash(each)), None)
    if not rival or risky in (None, rival.at) or rival.kind not in ("too soon", "another"):
        return ""
    if risky is None or study.share(rival.loses, rival.fatal) < _MOST or not question.lose:
        return ""
    own, other = study.names.plural(risky), study.names.noun(rival.at)
    late = f"if you lost a {other} first, it would be too late for {own}"
    if question.open_suits:
        return f"they can attack each time that they get in, so time matters: {late}"
    return f"you can afford to lose only {counted(question.lose, 'trick')}: {late}"


def cash_first(study: JointStudy) -> str:
    """The line cashes in the rival's own suit, whose finesse is fatal mostly when it loses."""
    rival = study.rival
    own = [
        each.order.plan.step.high for each in study.cashes if rival and each.order.at == rival.at
    ]
    if not (rival and own) or study.share(rival.loses, rival.fatal) < _MOST:
        return ""
    return f"cash {study.names.card(rival.at, own[0])} first, in case an honour is short"


class JointIdea(NamedTuple):
    """Its condition gives its words, or none if it does not hold."""

    name: str
    condition: Callable[[JointStudy], str]


HOLD_UP, THROW_IN, TESTING = JOINT_PLAYS = "hold-up", "throw-in", "testing a suit"
_IDEAS: Final = (
    JointIdea(HOLD_UP, hold_up),
    JointIdea(THROW_IN, throw_in),
    JointIdea(TESTING, testing),
    JointIdea("order of losers", order_of_losers),
    JointIdea("duck", duck_early),
    JointIdea("cash first", cash_first),
)
_COMBINING: Final = "combining chances"
JOINT_IDEAS: Final = (*(each.name for each in _IDEAS), _COMBINING)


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
    if not more and first.lie.lies == wins:
        yield f"you are playing for {first.lie.words(names, wished=True)}"
        return
    parts = [f"{percent(first.chance)} comes when {first.lie.words(names)}"]
    parts += [f"a further {percent(each.chance)} when {each.lie.words(names)}" for each in more]
    if rest := whole - sum(each.chance for each in additions):
        parts.append(f"the last {percent(rest)} from other lies of the cards")
    yield f"of the {percent(whole)}, " + "; ".join(
        [*parts[:-1], f"and {parts[-1]}"] if parts[1:] else parts
    )


def comparison(study: JointStudy, equal: JointRival | None) -> str:
    said, rival, layouts = [], study.rival, study.combiner.layouts
    if rival:
        (_, value, bound), name = rival.attained, capitalised(rival.name)
        lie = next(study.lies.making_up(rival.fatal), None)
        there = f": it fails, for example, when {lie.words(study.names)}" if lie and bound else ""
        worth = f"makes {'at most ' * (value < bound)}{percent(bound)}" if bound else "never makes"
        said.append(f"{name} {worth}{there}.")
    elif (eager := study.without_hold_up) is not None and hold_up(study):
        said.append(f"The same line without the hold-up makes {percent(layouts.chance(eager))}.")
    if equal:
        said.append(f"{capitalised(equal.name)} is just as good.")
    return " ".join(said)

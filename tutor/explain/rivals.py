"""The mistake that people make: the most tempting play that falls short of the best line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from itertools import chain

from tutor.explain.approach import Approach
from tutor.explain.evidence import Evidence, honour_fell
from tutor.explain.line import Passage, sentences, step_words
from tutor.explain.safety import Safety
from tutor.explain.temptations import Fork, every_fork, tempting
from tutor.explain.vocabulary import Vocabulary, ordinal
from tutor.model.layouts import Results
from tutor.model.prose import counted
from tutor.model.rules import Case, Plan, Step, When, only

_PLAUSIBLE = Fraction(1, 4)  # of the best line's value; players see through a play worth less
_ALWAYS = When()


@dataclass(frozen=True, eq=False)
class Rival:
    """It keeps to the line while each of `whens` holds, parts at the fork, and then does its best.

    `exact` is false if time ran out before `value` was shown to be the most it can make. It
    `is_greedy` if the line is a safety play, and the line for the most tricks parts here.
    """

    fork: Fork
    whens: tuple[When, ...]
    value: Fraction
    results: Results
    exact: bool
    is_greedy: bool
    vocabulary: Vocabulary
    is_mid_suit: bool

    @property
    def rules(self) -> Plan:
        return self.parting(self.fork.other.step)

    def parting(self, step: Step) -> Plan:
        """Rules that keep to the line as far as the fork, and play this step there."""
        return _rules(self.fork.path, self.whens, step)

    @property
    def occasion(self) -> str:
        """Words to follow a play, if the lines do not part at once: ` on the second round`."""
        fork, count = self.fork, len(self.fork.path)
        if count == 1:
            return ""
        if honour_fell(fork.plan, self.vocabulary):
            return f" after {self._condition(fork.path[-2], self.whens[-1])}"
        if self.is_mid_suit:
            return " on the next round" if count == 2 else f" {counted(count - 1, 'round')} later"
        return f" on the {ordinal(count)} round"

    @property
    def name(self) -> str:
        """`finessing the ten on the second round`."""
        at_once = "" if self.fork.position.under_way else " now" if self.is_mid_suit else " first"
        own, other = self.fork.own, self.fork.other
        if own.against and other.against and own.hand != other.hand:
            at_once = f" through {self.vocabulary.defender(other.hand)}"
        return other.doing + (self.occasion or at_once)

    @property
    def summary(self) -> str:
        """As far as the fork, in words that `--line` reads."""
        path, say = self.fork.path, partial(step_words, self.vocabulary)
        passage = Passage(say(self.fork.other.step, [self.fork.position], len(path) == 1))
        for plan, when in reversed(list(zip(path, self.whens, strict=False))):
            step = say(Approach.at(plan).step, [plan.position], plan is path[0])
            if when == _ALWAYS:
                passage = Passage(f"{step}, then {passage.steps}", passage.cases)
            else:
                passage = Passage(step, ((f"if {self._condition(plan, when)}", passage),))
        return sentences(passage)

    def _condition(self, plan: Plan, when: When) -> str:
        return self.vocabulary.when(when, plan.step, [plan.position])


class Rivals:
    """Each is searched for only when the ones before it will not do."""

    def __init__(self, evidence: Evidence, safety: Safety | None) -> None:
        self._evidence = evidence
        self._solver = evidence.solver
        self._proof = evidence.proof
        self._safety = safety
        self._aim = self._solver.aim(self._proof.target)
        self._needed = self._aim.needed(self._proof.line.results)
        self._links: dict[tuple[Plan, ...], tuple[When, ...] | None] = {(evidence.plan,): ()}
        self._tried: dict[Fork, Rival | None] = {}

    def __iter__(self) -> Iterator[Rival]:
        """The most tempting first, but a play worth next to nothing after all the others."""
        feeble = []
        for fork in self._forks:
            if fork not in self._tried:
                self._tried[fork] = self._rival(fork)
            if rival := self._tried[fork]:
                if rival.value >= _PLAUSIBLE * self._proof.value:
                    yield rival
                else:
                    feeble.append(rival)
        yield from sorted(feeble, key=lambda rival: not rival.value)

    @cached_property
    def _forks(self) -> list[Fork]:
        """Nothing tempts like the line that takes the most tricks."""
        forks = list(tempting(self._evidence))
        greedy = next(filter(self._is_greedy, chain(forks, every_fork(self._evidence))), None)
        return [greedy, *(fork for fork in forks if fork != greedy)] if greedy else forks

    def _is_greedy(self, fork: Fork) -> bool:
        if self._safety is None or (whens := self._link(fork.path)) is None:
            return False
        rules = _rules(fork.path, whens, fork.other.step)
        return self._solver.can_take(rules, self._safety.greedy) and not self._keeps(rules)

    def _rival(self, fork: Fork) -> Rival | None:
        whens, best = self._link(fork.path), self._proof.value
        if whens is None or self._keeps(rules := _rules(fork.path, whens, fork.other.step)):
            return None
        tried = self._solver.following(rules, self._aim, at_most=best, among="tactics")
        if not tried.found or tried.value >= best:
            return None
        results = tried.results(like=self._proof.line.results)
        words, greedy = self._evidence.vocabulary, self._is_greedy(fork)
        begun = self._evidence.is_mid_suit
        return Rival(fork, whens, tried.value, results, tried.exact, greedy, words, begun)

    def _keeps(self, rules: Plan) -> bool:
        return self._solver.can_take(rules, self._needed, self._aim.target)

    def _link(self, path: tuple[Plan, ...]) -> tuple[When, ...] | None:
        """The plainest conditions under which the path's steps cost nothing."""
        if path not in self._links:
            before = self._link(path[:-1])
            whens = _conditions(path, self._evidence.vocabulary)
            tries = [] if before is None else [(*before, when) for when in whens]
            sound = (
                each
                for each in tries
                if self._keeps(_rules(path, each, Approach.at(path[-1]).step))
            )
            self._links[path] = next(sound, None)
        return self._links[path]


def _conditions(path: Sequence[Plan], vocabulary: Vocabulary) -> Iterator[When]:
    """Things that are true of the usual trick before the last plan, the vaguest first."""
    trick, out = path[-1].arrivals[0].tricks[-1], tuple(dict.fromkeys(path[-2].position.missing))
    played = trick.second, trick.fourth
    if honour_fell(path[-1], vocabulary):
        yield When(second=played[:1]) if trick.second == max(played) else When(fourth=played[1:])
        return
    yield _ALWAYS
    yield When(won=trick.won)
    unseen = tuple(card for card in out if card > min(played) and card not in played)
    for count in range(1, len(unseen) + 1):
        yield When(neither=unseen[:count])
    yield When(second=played[:1])
    yield When(fourth=played[1:])
    yield When(second=played[:1], fourth=played[1:])


def _rules(path: Sequence[Plan], whens: Sequence[When], step: Step) -> Plan:
    """Keep to the path, and play the step in place of its last."""
    rules = only(step)
    for plan, when in reversed(list(zip(path, whens, strict=False))):
        if when == _ALWAYS:
            rules = Plan(Approach.at(plan).step, then=rules)
        else:
            rules = Plan(Approach.at(plan).step, cases=(Case((when,), rules),))
    return rules

"""The decision that matters most: where a play that people choose parts from the line."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Final, NamedTuple

from tactics.cards import JACK, RUFF, SUIT, TEN
from tactics.position import UNLIMITED, Position
from tactics.seven import has_cover, in_sequence
from tutor.explain.approach import Approach, Manner
from tutor.explain.ideas.stages import Stage
from tutor.explain.ideas.study import LineStudy
from tutor.explain.line import Passage, sentences, step_words
from tutor.explain.vocabulary import ordinal, rank_name, the
from tutor.model.conventions import from_the_top, top_steps
from tutor.model.layouts import Results
from tutor.model.memory import remembered
from tutor.model.rules import LOW, Case, Plan, Step, When, only
from tutor.model.text.prose import counted

_ALWAYS: Final = When()
_UNNATURAL: Final = 0.2  # a play that tempts less is not one that people choose
_POPULAR: Final = 0.45
_MUCH: Final = 0.015  # a loss of this share of what is at stake matters as much as any
_SURPRISE: Final = 2  # a play that is more natural than the line's own is the one to answer
_LATER: Final = 0.97  # a decision on each later round is reached less often


class Fork(NamedTuple):
    """At this stage of the line a player might make the `other` play."""

    stage: Stage
    other: Approach

    @property
    def own(self) -> Approach:
        return self.stage.own

    @property
    def position(self) -> Position:
        return self.stage.position


@dataclass(frozen=True, eq=False)
class Rival:
    """It keeps to the line while each of `whens` holds, parts at the fork, and then does its best.

    `exact` is false if time ran out before `value` was shown to be the most it can make.
    """

    study: LineStudy
    fork: Fork
    whens: tuple[When, ...]
    value: Fraction
    results: Results
    exact: bool

    @property
    def rules(self) -> Plan:
        return _rules(self.fork.stage, self.whens, self.fork.other.step)

    @property
    def is_a_guess(self) -> bool:
        """For one that is as good: whether it fails somewhere that the line succeeds."""
        return bool(self.study.target and self.study.wins - self.study.made(self.results))

    @property
    def name(self) -> str:
        """`finessing the ten on the second round`."""
        (stage, other), own, words = self.fork, self.fork.own, self.study.vocabulary
        count, is_mid_suit = len(stage.path), bool(self.study.solver.conditions.played)
        if stage.fallen:
            behind = (
                stage.trick.hand if stage.trick.second == stage.fallen else 1 - stage.trick.hand
            )
            run = words.run(stage.fallen)
            card = "honour" if len(run) > 1 else rank_name(stage.fallen)
            return f"{other.doing} after {words.defender(behind)}'s {card} has fallen"
        if other.cashes and not self.study.solver.start.is_master(other.card):
            other = other._replace(manner=Manner.LEAD)  # it is not a winner on every deal
        if own.against and other.against and own.hand != other.hand:
            return f"{other.doing} through {words.defender(other.hand)}"
        if count == 1:
            return other.doing + ("" if is_mid_suit else " first")
        if is_mid_suit:
            later = "on the next round" if count == 2 else f"{counted(count - 1, 'round')} later"
            return f"{other.doing} {later}"
        if stage.before and stage.before.own.is_positional and self.whens[-1].won is not None:
            fate = "won" if self.whens[-1].won else "lost"
            return f"{other.doing} after {the(stage.before.own.card)} has {fate}"
        return f"{other.doing} on the {ordinal(count)} round"

    @property
    def summary(self) -> str:
        """As far as the fork, in words that `--line` reads."""
        (*before, last), words = self.fork.stage.path, self.study.vocabulary
        passage = Passage(step_words(words, self.fork.other.step, [last.position], not before))
        for stage, when in reversed([*zip(before, self.whens, strict=True)]):
            step = step_words(words, stage.own.step, [stage.position], stage.before is None)
            if when == _ALWAYS:
                passage = Passage(f"{step}, then {passage.steps}", passage.cases)
            else:
                condition = words.when(when, stage.own.step, [stage.position])
                passage = Passage(step, ((f"if {condition}", passage),))
        return sentences(passage)


class Rivals(NamedTuple):
    """The `worse` play that matters most, and a popular one that is just as good.

    The `trap` is the worse play, or failing that one which only a beginner would choose.
    """

    worse: Rival | None = None
    equal: Rival | None = None
    trap: Rival | None = None


def find_rivals(study: LineStudy) -> Rivals:
    """The most natural plays are tried first, until none that is left could matter more."""
    search, best = _Search(study), study.proof.value
    worse, equal, trap, most = None, None, None, _UNNATURAL
    for appeal, fork in sorted(_forks(study), key=lambda each: -each[0]):
        is_expected = _is_expected(fork, study)
        may_tie = equal is None and appeal >= _POPULAR * _LATER
        may_tie = may_tie and _is_a_mirror(fork, study)
        appeal *= _SURPRISE if is_expected else 1
        if (appeal <= most and not may_tie) or (rival := search.rival(fork)) is None:
            continue
        if rival.value < best:
            trap = trap or rival
            if (mark := appeal * _importance(rival)) > most and not _is_unheard_of(fork, study):
                worse, most = rival, mark
        elif may_tie and rival.exact and (rival.is_a_guess or _is_plainer(fork)):
            equal = rival
    if equal and equal.is_a_guess and most < _POPULAR:  # the guess is the whole decision
        worse = None
    return Rivals(worse, equal, worse or trap)


def _is_expected(fork: Fork, study: LineStudy) -> bool:
    """Whether a player would sooner choose it than the line's own play, on the main line."""
    if fork.own.seat > 1:  # the card to play now is the question
        return fork.other.manner is Manner.LOW
    if fork.own.cashes:
        return False
    own = _appeal(Fork(fork.stage, fork.own), study)
    return fork.stage in study.first.main_line[:2] and _appeal(fork, study) > max(own, _POPULAR)


def _is_a_mirror(fork: Fork, study: LineStudy) -> bool:
    """Whether it is the line's own kind of play with another card, at a round that matters."""
    if _is_plainer(fork) and fork.stage in (study.first, study.key):
        return True
    if fork.own.cashes:
        return fork.other.cashes and fork.stage in study.first.main_line[:2]
    return fork.stage is study.key and fork.own.is_positional and fork.other.is_positional


def _is_plainer(fork: Fork) -> bool:
    """Whether it leads toward an honour, where the line tries a lower card or none."""
    own, other = fork.own, fork.other
    is_idle = own.manner is Manner.DUCK or (own.cashes and fork.stage.before is None)
    return _is_higher(fork) or (is_idle and other.leads_up and other.card >= JACK)


def _is_higher(fork: Fork) -> bool:
    own, other = fork.own, fork.other
    is_above = other.card > own.card and not fork.position.are_equals(other.card, own.card)
    return own.leads_up and other.leads_up and other.hand == own.hand and is_above


def _importance(rival: Rival) -> float:
    """The less a play makes, the fewer choose it; and the less it loses, the less that matters."""
    best, (stage, other) = rival.study.proof.value, rival.fork
    share = float(max(rival.value, Fraction()) / best) if best > 0 else 1.0
    plausible = 1.0 if _is_higher(rival.fork) and share > 1 / 3 else share * math.sqrt(share)
    # A habit tempts however badly it does: the book's play, second hand low, running an honour.
    is_cramped = stage.position.may_stop or stage.position.entries != UNLIMITED
    is_habit = is_cramped and other.seat == 1 and (other.cashes or (other.leads_up and share > 0))
    is_habit |= other.manner is Manner.LOW and share > 0
    is_habit |= other.manner is Manner.HIGH and other.card >= JACK and share > 0
    is_habit |= other.manner is Manner.RUN and other.card >= JACK and stage.before is None
    if is_habit:
        plausible = max(plausible, 0.45 if other.cashes else 0.5)
    at_stake = min(best, 1 - rival.value) if rival.study.target else Fraction(1, 2)
    loss = float((best - rival.value) / at_stake) if at_stake else 0.0
    return plausible * math.sqrt(min(1.0, loss / _MUCH))


def _forks(study: LineStudy) -> Iterator[tuple[float, Fork]]:
    """Each play that the tactics offer in place of the line's, with how much it appeals."""
    for stage in study.stages():
        position, is_choice = stage.position, bool(study.choice and stage is study.choice.stage)
        if stage.fallen and not is_choice and 4 * stage.weight < study.first.weight:
            continue
        top = [] if position.under_way else [from_the_top(position)]
        for step in dict.fromkeys([*top, *study.solver.plays(position)]):
            fork = Fork(stage, Approach.of(position, step))
            if _is_plain(position, step) and not _are_alike(fork):
                appeal = _appeal(fork, study) * _LATER ** (len(stage.path) - 1)
                yield (1 if is_choice and fork.other.cashes else appeal), fork


def _appeal(fork: Fork, study: LineStudy) -> float:
    """How readily a club player would choose it, from 0 to 1. The figures are model-labelled."""
    (stage, other), own, position = fork, fork.own, fork.position
    last = stage.before.own if stage.before and stage.trick.won else None
    if (
        last
        and own.against
        and other != own
        and (own.hand, own.against) == (last.hand, last.against)
    ):
        return 0  # nobody gives up a finesse that is working
    if other.manner is Manner.HIGH and other.card < position.lowest(1 - other.hand):
        return 0  # it would only fall under partner's
    if other.manner in (Manner.RUFF, Manner.HIGH, Manner.LOW):
        return 0.85 if other.card >= TEN or other.manner is Manner.LOW else 0.6 * (other.card == 9)
    if other.manner is Manner.DUCK:
        return 0.5 if other.seat > 2 else 0.1
    if other.cashes:
        # The wrong winner, or one that is only taken too soon, is more a slip than a choice.
        is_early = not own.against and any(each.card == other.card for each in stage.later[:1])
        ours = sum(position.hands, ())
        is_lone = len(ours) < 9 and sum(map(position.is_master, ours)) == 1 and not stage.before
        is_usual = other.step in top_steps(position)[:1] or position.under_way
        return 0.45 if own.cashes else 0.9 if is_usual and not (is_early or is_lone) else 0.6
    # Nobody leads away from the jack and ten to the nine, though it is their equal.
    held = (
        position.hands[other.holder] if other.manner is Manner.TOWARD else sum(position.hands, ())
    )
    card = max(each for each in held if position.are_equals(each, other.card))
    appeal = 0.9 if card >= JACK else 0.75 if card == TEN else 0.55 * (card == TEN - 1)
    missing = study.solver.holding.missing
    is_solid = sum(each > missing[0] for each in SUIT) >= len(missing) - 1
    if len(missing) <= 4 and (card < TEN or (is_solid and card < JACK)):
        return 0  # with nine cards and the top ones, nobody tries a low finesse
    appeal *= 0.4 if card < TEN and not 0 < len(other.against) < 3 else 1
    best = position.hands[other.hand][0]
    is_away = best > other.card and not position.are_equals(best, other.card)
    if other.leads_high:
        is_run = bool(other.against) and not is_away and card >= TEN
        is_backed = in_sequence(position, other.card)
        is_forcing = is_backed and card >= JACK and not (is_away or stage.before)
        bare = 0.2 if stage.before else 0.25
        appeal *= (0.8 if is_backed else 0.5) if is_run else 0.45 if is_forcing else bare
    elif other.manner is Manner.TOWARD and card <= JACK and is_away:
        appeal *= 0.35  # few lead away from a better card to a jack or ten
    elif other.manner is Manner.TOWARD and is_away and in_sequence(position, other.card):
        appeal *= 0.5  # or to a card that could be run
    elif position.lowest(other.hand) >= TEN and len(position.hands[other.hand]) > 1:
        appeal *= 0.5  # or spend an honour as the low card
    if own.cashes and not stage.before and stage.sequels and stage.sequels[0].own.is_positional:
        appeal *= 0.8  # most players do cash one winner first
    elif own.cashes and other.against and stage.sequels and stage.sequels[0].own.cashes:
        later = stage.sequels[0].position
        plays = (Approach.of(later, step) for step in study.solver.plays(later))
        appeal *= 0.45 if any(each.against == other.against for each in plays) else 1  # it can wait
    return appeal


def _is_unheard_of(fork: Fork, study: LineStudy) -> bool:
    (stage, other), own, position = fork, fork.own, fork.position
    if other.manner is Manner.HIGH:  # a winner is not spent on a free finesse
        last = position.hands[1 - other.hand]
        is_free = any(card >= TEN and has_cover(position, other.hand, card) for card in last)
        return own.manner is Manner.LOW and position.is_master(other.card) and is_free
    if other.cashes and stage.before and own.against:
        trick, was = stage.trick, stage.before.position
        if was.under_way and trick.won and max(trick.lead, trick.third) < min(own.against):
            return True  # the free finesse has worked
        is_promoted = not study.solver.start.is_master(other.card)
        return is_promoted and len(position.missing) > 3 and not in_sequence(position, other.card)
    if other.leads_high and stage.before and not other.cashes:  # an honour with nothing behind it
        return other.card >= JACK and not (other.against or in_sequence(position, other.card))
    is_deep = other.is_positional and sum(card > other.card for card in position.missing) > 1
    return position.lose == 0 and is_deep and other.card < own.card


def _is_plain(position: Position, step: Step) -> bool:
    """With no fancy spot card, and no low lead to a master."""
    if position.under_way or (step.lead, step.third) == (LOW, RUFF):
        return True
    simple = LOW in (step.lead, step.third) and not position.is_master(max(step.third, 0))
    return simple or step == from_the_top(position)


def _are_alike(fork: Fork) -> bool:
    own, other, position = fork.own, fork.other, fork.position
    same = (own.manner, own.holder) == (other.manner, other.holder)
    if position.under_way:
        same = own.step.ducks == other.step.ducks
    return same and position.are_equals(own.card, other.card)


class _Search:
    def __init__(self, study: LineStudy) -> None:
        self._study, self._solver = study, study.solver
        self._aim = self._solver.aim(study.proof.target)
        self._needed = self._aim.needed(study.proof.line.results)
        self._link = remembered(self._find_link)

    def rival(self, fork: Fork) -> Rival | None:
        """None if there is no saying when the fork is reached."""
        whens, proof = self._link(fork.stage), self._study.proof
        if whens is None:
            return None
        if self._keeps(rules := _rules(fork.stage, whens, fork.other.step)):
            return Rival(self._study, fork, whens, proof.value, proof.line.results, exact=True)
        tried = self._solver.following(rules, self._aim, at_most=proof.value)
        if not tried.found:
            return None
        results = tried.results(like=proof.line.results)
        return Rival(self._study, fork, whens, tried.value, results, tried.exact)

    def _keeps(self, rules: Plan) -> bool:
        return self._solver.can_take(rules, self._needed, self._aim.target)

    def _find_link(self, stage: Stage) -> tuple[When, ...] | None:
        """The plainest conditions under which the steps as far as this one cost nothing."""
        if stage.before is None:
            return ()
        if (before := self._link(stage.before)) is None:
            return None
        tries = ((*before, when) for when in _conditions(stage))
        return next(
            (each for each in tries if self._keeps(_rules(stage, each, stage.own.step))), None
        )


def _conditions(stage: Stage) -> Iterator[When]:
    """Things that are true of the trick before it, the vaguest first."""
    assert stage.before
    trick, out = stage.trick, tuple(dict.fromkeys(stage.before.position.missing))
    played = trick.second, trick.fourth
    if stage.fallen:
        yield When(second=played[:1]) if trick.second == stage.fallen else When(fourth=played[1:])
        return
    yield _ALWAYS
    yield When(won=trick.won)
    unseen = tuple(card for card in out if card > min(played) and card not in played)
    for count in range(1, len(unseen) + 1):
        yield When(neither=unseen[:count])
    yield When(second=played[:1])
    yield When(fourth=played[1:])
    yield When(second=played[:1], fourth=played[1:])


def _rules(stage: Stage, whens: Sequence[When], step: Step) -> Plan:
    """Keep to the line as far as the stage, and play the step there."""
    rules = only(step)
    for earlier, when in reversed(list(zip(stage.path, whens, strict=False))):
        if when == _ALWAYS:
            rules = Plan(earlier.own.step, then=rules)
        else:
            rules = Plan(earlier.own.step, cases=(Case((when,), rules),))
    return rules

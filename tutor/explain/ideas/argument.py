"""The case for a line: its idea, the facts behind it, and the plays that it is set against."""

from typing import NamedTuple

from tutor.explain.ideas.catalogue import IDEAS, NOTHING_MATTERS, Grounds, Idea
from tutor.explain.ideas.decision import Decision
from tutor.explain.ideas.facts import Certain, Chance, Danger, Fact, Hope, Mishap
from tutor.explain.ideas.rivals import Rival, Rivals, find_rivals
from tutor.explain.ideas.stakes import stakes
from tutor.explain.ideas.study import LineStudy
from tutor.explain.ideas.wording import mishap_words, sentence
from tutor.explain.vocabulary import the
from tutor.model.text.figures import figure
from tutor.model.text.prose import capitalised, counted


class Reason(NamedTuple):
    """`kind` names the idea. `clauses` are its sentences, as they would go on after a colon."""

    kind: str
    clauses: tuple[str, ...]

    @property
    def text(self) -> str:
        return " ".join(f"{capitalised(clause)}." for clause in self.clauses)

    @property
    def after_a_colon(self) -> str:
        first, *rest = self.clauses
        return " ".join([f"{first}.", *(f"{capitalised(clause)}." for clause in rest)])


class Argument(NamedTuple):
    """The reason states the `facts`, and `comparison` says how the rivals fare."""

    reason: Reason | None = None
    facts: tuple[Fact, ...] = ()
    rivals: Rivals = Rivals()
    mishap: Mishap | None = None
    comparison: str = ""


def argue(study: LineStudy) -> Argument:
    rivals, words = find_rivals(study), study.vocabulary
    decision = Decision(study, rivals.worse, rivals.equal)
    idea, grounds = _idea(decision)
    if study.proof.is_routine and idea.name != NOTHING_MATTERS:
        return Argument()
    opening = [*filter(None, [stakes(decision) if grounds.stakes else None])]
    scene, mishap = grounds.scene, None
    is_plain = (
        idea.name in _PLAIN and decision.stage is study.first and all(map(_is_whole, opening))
    )
    if opening and not rivals.worse and (is_plain or (idea is IDEAS[-1] and study.plays_itself)):
        scene = None  # it would only say again what is needed
    closing = [*grounds.found, *([decision.example(scene)] if scene else [])]
    own = decision.own
    maxim = idea.words.format(
        card=the(own.card), through=words.defender(own.hand), opposite=words.hand(1 - own.hand)
    )
    said = [*(sentence(fact, words) for fact in opening), maxim]
    said += [sentence(fact, words) for fact in closing]
    mishap = decision.mishap(scene) if scene else None
    compared = [_worse(rivals.worse, mishap), _equal(rivals.equal)]
    is_idle = idea is IDEAS[-1] and opening == [Certain()]
    clauses = tuple(filter(None, said))
    reason = Reason(NOTHING_MATTERS if is_idle else idea.name, clauses) if clauses else None
    return Argument(reason, (*opening, *closing), rivals, mishap, " ".join(filter(None, compared)))


_PLAIN = ("finesse", "lead toward")


def _is_whole(fact: Fact) -> bool:
    return fact.is_exact if isinstance(fact, Hope | Danger) else not isinstance(fact, Chance)


def _idea(decision: Decision) -> tuple[Idea, Grounds]:
    own, other, start = decision.own, decision.other, decision.study.solver.start
    is_open = other or not start.is_plain or decision.study.first.own.against
    if not is_open and decision.study.plays_itself:
        return IDEAS[-1], IDEAS[-1].condition(decision) or Grounds()
    apt = (idea for idea in IDEAS if (idea.is_mistaken(own, other) if other else idea.stands_alone))
    return next((idea, grounds) for idea in apt if (grounds := idea.condition(decision)))


def _worse(rival: Rival | None, mishap: Mishap | None) -> str:
    if rival is None:
        return ""
    target, name = rival.study.proof.target, capitalised(rival.name)
    if target and not rival.value and rival.exact:
        return f"{name} never makes {counted(target, 'trick')}."
    worth = figure(rival.value, target) + " or more" * (not rival.exact)
    there = f", and {'fails' if target else 'does worse'} in the example" * bool(mishap)
    if mishap and mishap.incident:
        befalls = mishap_words(mishap.incident, mishap.stops_play, rival.study.vocabulary)
        there = f": in the example, {befalls}"
    return f"{name} {'makes' if target else 'averages'} {worth}{there}."


def _equal(rival: Rival | None) -> str:
    if rival is None:
        return ""
    return f"{capitalised(rival.name)} is just as good{': it is a guess' * rival.is_a_guess}."

"""The case for a line: its idea, the facts behind it, and the plays that it is set against."""

from typing import Final, NamedTuple

from tutor.explain.approach import Manner
from tutor.explain.ideas.catalogue import IDEAS, NOTHING_MATTERS, Idea
from tutor.explain.ideas.decision import Decision, Scene
from tutor.explain.ideas.facts import Certain, Chance, Fact, Hope, Mishap, OnlyABreak
from tutor.explain.ideas.grounds import Grounds, gains
from tutor.explain.ideas.rivals import Rival, Rivals, find_rivals
from tutor.explain.ideas.stakes import Stakes, stakes
from tutor.explain.ideas.study import LineStudy
from tutor.explain.ideas.wording import mishap_words, sentence
from tutor.explain.vocabulary import the
from tutor.model.text.figures import figure
from tutor.model.text.prose import capitalised, counted

_SIDE_ISSUE: Final = 10  # with no rival, a play that adds less than a tenth is not the reason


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
    needed, own = stakes(decision) if grounds.stakes else None, decision.own
    scene, found = grounds.scene, [*grounds.found]
    is_bare = not (idea.words or found)
    adds = bool(needed and scene and _is_an_extra(scene, needed))
    if (
        needed
        and not (adds and is_bare and rivals.worse)
        and _says_it_all(needed, idea, grounds, decision)
    ):
        scene = None
    if is_bare and not (needed and (scene or _is_whole(needed))):
        found += gains(decision)
    spoken = () if needed is None or isinstance(needed, OnlyABreak | Certain) else needed.lie.cards
    found += [decision.example(scene, spoken, adds)] if scene else []
    maxim = idea.words.format(card=the(own.card), through=words.defender(own.hand))
    said = [
        sentence(needed, words) if needed else "",
        maxim,
        *(sentence(fact, words) for fact in found),
    ]
    mishap = decision.mishap(scene) if scene else None
    compared = " ".join(filter(None, [_worse(rivals.worse, mishap), _equal(rivals.equal)]))
    kind = NOTHING_MATTERS if idea is IDEAS[-1] and needed == Certain() else idea.name
    reason = Reason(kind, clauses) if (clauses := tuple(filter(None, said))) else None
    return Argument(reason, (*filter(None, [needed]), *found), rivals, mishap, compared)


def _is_an_extra(scene: Scene, needed: Stakes) -> bool:
    """Whether the example is outside the lie that is chiefly hoped for."""
    return isinstance(needed, Hope | Chance) and scene.played.layout not in needed.lie.layouts


def _says_it_all(needed: Stakes, idea: Idea, grounds: Grounds, decision: Decision) -> bool:
    """Whether an example would only say again what is needed, or show nothing of the rival."""
    if decision.rival:
        is_telling = grounds.scene and decision.mishap(grounds.scene)
        return not (is_telling or idea.words or grounds.found)
    if idea is IDEAS[-1]:
        return decision.study.plays_itself
    is_plain = idea.name in ("finesse", "lead toward") and decision.stage is decision.study.first
    ducks = any(each.manner is Manner.DUCK for each in decision.stage.later[:1])
    return is_plain and _is_whole(needed) and not ducks


def _is_whole(needed: Stakes) -> bool:
    return needed.is_exact if isinstance(needed, Hope) else not isinstance(needed, Chance)


def _idea(decision: Decision) -> tuple[Idea, Grounds]:
    own, other, start = decision.own, decision.other, decision.study.solver.start
    is_open = other or not start.is_plain or decision.study.first.own.against
    if not is_open and decision.study.plays_itself:
        return IDEAS[-1], IDEAS[-1].condition(decision) or Grounds()
    is_minor = _SIDE_ISSUE * decision.gains.weight < decision.study.wins.weight
    if is_minor and not is_open:
        return IDEAS[-1], Grounds()
    apt = (idea for idea in IDEAS if (idea.is_mistaken(own, other) if other else idea.stands_alone))
    return next((idea, grounds) for idea in apt if (grounds := idea.condition(decision)))


def _worse(rival: Rival | None, mishap: Mishap | None) -> str:
    if rival is None:
        return ""
    target, name = rival.study.proof.target, capitalised(rival.name)
    if target and not rival.value and rival.exact:
        return f"{name} never makes {counted(target, 'trick')}."
    worth = figure(rival.value, target) + " or more" * (not rival.exact)
    there = f", and {'fails' if target else 'does worse'} on that layout" * bool(mishap)
    if mishap and mishap.incident:
        befalls = mishap_words(mishap.incident, mishap.stops_play, rival.study.vocabulary)
        there = f": on that layout, {befalls}"
    return f"{name} {'makes' if target else 'averages'} {worth}{there}."


def _equal(rival: Rival | None) -> str:
    if rival is None:
        return ""
    return f"{capitalised(rival.name)} is just as good{': it is a guess' * rival.is_a_guess}."

"""An answer laid out as an explanation: the line, the reason, the rival, and then the evidence."""

from collections.abc import Iterable, Iterator
from itertools import chain

from tutor.explain.answer import Answer
from tutor.explain.conditions.names import PLAYS as AT_THE_TABLE
from tutor.explain.contrast import MOST, Contrast
from tutor.explain.defence.defenders import defence_sections
from tutor.explain.details import detail_sections
from tutor.explain.layouts.pictures import weight
from tutor.explain.names import SAFETY_PLAY
from tutor.explain.reasons import Reason
from tutor.model.figures import figure, percent
from tutor.model.layouts import Layout
from tutor.model.line import Proof
from tutor.model.prose import Block, Explanation, Section, capitalised, counted, listed
from tutor.model.question import BOOK, Seats

# A simple finesse or a drop is plain from the line itself.
_NAMINGS = {
    SAFETY_PLAY: "This is a safety play.",
    "avoidance play": "This is an avoidance play.",
    "duck to the safe hand": "This is ducking into the safe hand.",
    "ruffing finesse": "This is a ruffing finesse.",
    "ruffing out": "This is ruffing the suit out.",
    "frozen suit": "The suit was frozen: whoever leads it gives something away.",
    "second hand low": "Second hand low.",
    "second hand high": "Second hand high.",
    "intra-finesse": "This is an intra-finesse.",
    "obligatory finesse": "This is an obligatory finesse.",
    "backward finesse": "This is a backward finesse.",
    "restricted choice": "Restricted choice applies.",
    "eight ever, nine never": "Eight ever, nine never.",
    "two-way finesse": "This is a two-way finesse.",
    "deep finesse": "This is a deep finesse.",
    "double finesse": "This is a double finesse.",
}


def explanation(answer: Answer, full: bool = False, told: Answer | None = None) -> Explanation:
    """`told` is a target with the same line, which the reader has just seen explained."""
    sections = tuple(answer_sections(answer, full, told))
    return Explanation(headline(answer.proof, full), answer.summary, sections, answer.names)


def answer_sections(answer: Answer, full: bool, told: Answer | None) -> Iterator[Section]:
    """Each is worked out only when the one before it has been taken."""
    words = answer.words
    line: Block = words.outline
    if told and told.target and words == told.words:
        line = f"The same line as for {counted(told.target, 'trick')}."
    opening: Iterable[Section] = chain([Section("line", "", (line,))], _news(answer, full, told))
    if answer.solver.conditions != BOOK:  # what is known at the table goes before the line
        opening = sorted(opening, key=lambda section: section.topic != "known")
    yield from opening
    if answer.target is None and len(answer.distribution) > 1:
        spread = [f"{tricks} ({percent(chance)})" for tricks, chance in answer.distribution.items()]
        yield Section("spread", "", (f"Tricks taken: {listed(spread, 'or')}.",))
    if full and not answer.is_hopeless and not answer.is_routine:
        yield from detail_sections(answer)
    if not answer.is_routine and (full or not (told and answer.target is None)):
        yield from defence_sections(answer, full)
    yield from better_line(answer, full)


def _news(answer: Answer, full: bool, told: Answer | None) -> Iterator[Section]:
    """The argument, unless the reader has just seen it."""
    if full or not told or (answer.target and answer.reason != told.reason):
        yield from _argument(answer, full, is_repeat=told is not None)


def better_line(answer: Answer, full: bool = False) -> Iterator[Section]:
    """Where the tactics fall short, the line that the exhaustive search found."""
    if better := answer.better:
        worth = figure(better.proof.value, answer.target, exact=True)
        outline = better.words.outline
        yield Section("better", "", (f"A better line makes {worth}:", outline))


def headline(proof: Proof, exact: bool = False) -> str:
    target = proof.target
    goal = "Most tricks on average" if target is None else f"{target} trick{'s' * (target != 1)}"
    if proof.proven:
        verdict = "confirmed by exhaustive search"
    elif proof.exhaustive is None:
        verdict = f"unproven: time ran out. No line passes {figure(proof.bound, target, exact)}"
    else:
        exact = True  # the two may round alike
        best = figure(proof.exhaustive, target, exact)
        verdict = f"not the best: the tactics fall short of the exhaustive search's {best}"
    return f"{goal}: {figure(proof.value, target, exact)}, {verdict}"


def why(reason: Reason | None, seats: Seats, name: str = "") -> Iterator[Section]:
    if reason:
        text = reason.text
        if not text.startswith((seats.north, seats.south, seats.west, seats.east)):
            text = text[0].lower() + text[1:]
        yield Section("reason", "", (f"Why: {text} {name}".strip(),))


def _argument(answer: Answer, full: bool, is_repeat: bool) -> Iterator[Section]:
    """`--full` has a section of its own for the names, and one for each rival."""
    reason, contrasts = answer.argument
    name = "" if full or is_repeat else _name(answer)
    if reason and reason.is_news:
        yield Section("known", "", (f"{reason.text} {name}".strip(),))
    else:
        yield from why(reason, answer.teacher.vocabulary.seats, name)
    if reason and contrasts and not full:
        with_lie = len(contrasts) == 1 and not reason.names_the_lie
        yield Section("rival", "", (" ".join(_rival(case, with_lie) for case in contrasts),))


def _rival(case: Contrast, with_lie: bool) -> str:
    """`Cashing the queen first (95.22%) loses when East has all four.`"""
    rival, target = case.rival, case.evidence.proof.target
    name, worth = capitalised(rival.name), figure(rival.value, target)
    if target and not rival.value and rival.exact:
        return f"{name} never makes {counted(target, 'trick')}."
    worth += " or more" * (not rival.exact)
    loses = _when(case, case.gains) if with_lie else None
    if loses is None:
        return f"{name} {'makes' if target else 'averages'} {worth}."
    gains = _when(case, case.losses) if case.losses else None
    also = f", and gains only {gains}" if gains and gains.startswith("when") else ""
    return f"{name} ({worth}) {'loses' if target else 'does worse'} {loses}{also}."


def _when(case: Contrast, layouts: list[Layout]) -> str | None:
    """A brief condition that is true of most of these layouts, and of no other."""
    picture = case.evidence.pictures.of(layouts, layouts)
    if picture is None or not picture.is_brief or picture.weight < MOST * weight(layouts):
        return None
    return f"{'mainly ' * (picture.weight < weight(layouts))}when {picture.clause}"


def _name(answer: Answer) -> str:
    """The first name that is news after the line and the reason."""
    said = answer.reason.text.lower() if answer.reason else ""
    if answer.reason and answer.reason.kind == "pin":
        return ""
    names = [name for name in answer.names if name in _NAMINGS]
    names.sort(key=lambda name: name not in AT_THE_TABLE)
    return _NAMINGS[names[0]] if names and names[0] not in said else ""

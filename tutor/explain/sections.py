"""An answer laid out as an explanation: the line, the reason, the rival, and then the evidence."""

from collections.abc import Iterator

from tutor.explain.answer import Answer
from tutor.explain.defence.defenders import defence_sections
from tutor.explain.details import detail_sections
from tutor.explain.ideas import Reason
from tutor.model.line import Proof
from tutor.model.text.figures import figure, percent
from tutor.model.text.prose import Block, Explanation, Section, counted, listed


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
    yield Section("line", "", (line,))
    if full or not told or (answer.target and answer.reason != told.reason):
        yield from why(answer.reason)
        if answer.argument.comparison:
            yield Section("rival", "", (answer.argument.comparison,))
    if answer.target is None and len(answer.distribution) > 1:
        spread = [f"{tricks} ({percent(chance)})" for tricks, chance in answer.distribution.items()]
        yield Section("spread", "", (f"Tricks taken: {listed(spread, 'or')}.",))
    if full and not answer.is_hopeless and not answer.is_routine:
        yield from detail_sections(answer)
    if not answer.is_routine and (full or not (told and answer.target is None)):
        yield from defence_sections(answer, full)
    yield from better_line(answer, full)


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


def why(reason: Reason | None) -> Iterator[Section]:
    if reason:
        yield Section("reason", "", (f"Why: {reason.after_a_colon}",))

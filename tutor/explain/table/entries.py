"""The entries that a line needs, and how to manage with fewer."""

from dataclasses import replace

from tactics.position import UNLIMITED
from tutor.engine import Saving
from tutor.explain.answer import Answer
from tutor.explain.words import book_words
from tutor.model.line import Needs
from tutor.model.prose import counted, number
from tutor.model.question import Seats

_SHORT = 36  # words; a longer way to save an entry is left for `--entries` to tell


def entries_matter(answer: Answer) -> bool:
    """Not if the line needs none or the result is certain, unless they are limited."""
    if answer.solver.conditions.entries != UNLIMITED:
        return True
    certain = answer.proof.value == 1 if answer.target else len(answer.distribution) == 1
    return not certain and any(answer.needs)


def needs_sentence(answer: Answer) -> str:
    """It names the hand to start in, if that is free to choose and changes the count."""
    solver, line, words = answer.solver, answer.proof.line, answer.teacher.vocabulary
    known, needs = solver.conditions, f"needs {needs_words(answer.needs, words.seats)}."
    if line.first_round and (known.lead is None or known.entries == UNLIMITED):
        start = line.first_round.hand
        if solver.entries_needed(line, answer.target, 1 - start) != answer.needs:
            return f"Starting in {words.hand(start)}, the line {needs}"
    return f"The line {needs}"


def saving_sentence(answer: Answer, full: bool) -> str:
    """Empty if no way was found to do with fewer. The way is told if it needs no entry at all."""
    if not (saving := answer.saving):
        return ""
    words = answer.teacher.vocabulary
    count = needs_words(saving.needs, words.seats) if any(saving.needs) else "none"
    if (full or not any(saving.needs)) and (how := thrifty_line(answer, saving)):
        return f"You can manage with {count}: {how[0].lower()}{how[1:]}"
    north, south = saving.needs
    start = words.hand(saving.start)
    return f"You can manage with {count}, starting in {start}: --entries {north},{south} shows how."


def thrifty_line(answer: Answer, saving: Saving) -> str | None:
    """How to make the saving, if that is quickly said and the difference shows."""
    solver, target, own = answer.solver, answer.target, answer.words.summary
    if len(own.split()) > _SHORT:
        return None
    table = solver.under(replace(solver.conditions, entries=(*saving.needs,), lead=saving.start))
    if not (rules := table.rules_for(solver.aim(target).needed(answer.proof.line.results), target)):
        return None
    summary = book_words(rules, answer.teacher.vocabulary).summary
    return summary if len(summary.split()) <= _SHORT and summary != own else None


def needs_words(needs: Needs, seats: Seats) -> str:
    """`two outside entries to South and one to North`."""
    hands = zip(needs, (seats.north, seats.south), strict=True)
    wants = sorted((each for each in hands if each[0]), key=lambda each: -each[0])
    if not wants:
        return "no outside entry"
    (count, name), *other = wants
    more = "".join(f" and {number(fewer)} to {hand}" for fewer, hand in other)
    return f"{counted(count, 'outside entry', 'outside entries')} to {name}{more}"

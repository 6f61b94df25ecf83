"""The entries that a line needs, and how to manage with fewer."""

from dataclasses import replace

from tactics.cards import Hand
from tactics.position import UNLIMITED
from tutor.engine import Saving
from tutor.explain.answer import Answer
from tutor.explain.line import book_words, is_brief, step_words
from tutor.model.line import Needs
from tutor.model.question import Seats
from tutor.model.rules import Plan
from tutor.model.text.mentions import Mention, Mentioning
from tutor.model.text.prose import counted, number


def entries_matter(answer: Answer) -> bool:
    """Not if the line needs none or the result is certain, unless they are limited."""
    if answer.solver.conditions.entries != UNLIMITED:
        return True
    certain = answer.proof.value == 1 if answer.target else len(answer.distribution) == 1
    return not certain and any(answer.needs)


def needs_from(answer: Answer) -> tuple[Needs, Hand | None]:
    """With the hand to start in, if that is free to choose and changes the count."""
    solver, line, known = answer.solver, answer.proof.line, answer.solver.conditions
    if line.first_round and (known.lead is None or known.entries == UNLIMITED):
        hand = line.first_round.hand
        if solver.entries_needed(line, answer.target, 1 - hand) != answer.needs:
            return answer.needs, hand
    return answer.needs, None


def needs_sentence(answer: Answer) -> str:
    (needs, start), words = needs_from(answer), answer.teacher.vocabulary
    subject = "The line" if start is None else f"Starting in {words.hand(start)}, the line"
    return f"{subject} {'may need' if any(needs) else 'needs'} {needs_words(needs, words.seats)}."


def saving_sentence(answer: Answer, full: bool) -> str:
    """Empty if no way was found to do with fewer. The way is told if it needs no entry at all."""
    if not (saving := answer.saving):
        return ""
    words, own = answer.teacher.vocabulary, answer.proof.line
    north, south = saving.needs
    count = needs_words(saving.needs, words.seats) if north or south else "none"
    start = f", starting in {words.hand(saving.start)}"
    if own.first_round and own.first_round.hand == saving.start:
        start = ""
    if (full or not any(saving.needs)) and (rules := thrifty_rules(answer, saving)):
        how, is_plain = book_words(rules, words).summary, not any(e.cases for e in rules.main_line)
        if is_brief(how) and (full or is_plain) and how != answer.words.summary:
            return f"You can manage with {count}: {how[0].lower()}{how[1:]}"
        if own.rules and rules.step != own.rules.step:
            first = step_words(words, rules.step, [answer.solver.start], first=True)
            start = f", if you first {first}"
    how_to = Mention("entries", f"{north},{south}", ": {} shows how")
    return Mentioning(f"You can manage with {count}{start}", how_to, ".")


def thrifty_rules(answer: Answer, saving: Saving) -> Plan | None:
    """How to make the saving. It is not looked for if even the main line is long."""
    solver, target = answer.solver, answer.target
    if not is_brief(answer.words.summary):
        return None
    table = solver.under(replace(solver.conditions, entries=(*saving.needs,), lead=saving.start))
    return table.rules_for(solver.aim(target).needed(answer.proof.line.results), target)


def needs_words(needs: Needs, seats: Seats) -> str:
    """`two outside entries to South and one to North`."""
    hands = zip(needs, (seats.north, seats.south), strict=True)
    wants = sorted((each for each in hands if each[0]), key=lambda each: -each[0])
    if not wants:
        return "no outside entry"
    (count, name), *other = wants
    more = "".join(f" and {number(fewer)} to {hand}" for fewer, hand in other)
    return f"{counted(count, 'outside entry', 'outside entries')} to {name}{more}"

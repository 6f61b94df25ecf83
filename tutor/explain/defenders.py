"""The sections on how well the defenders play: extra chances, false cards, and their price."""

from collections.abc import Collection, Iterator
from fractions import Fraction

from tactics.cards import WEST, Defender
from tutor.explain.answer import Answer, Teacher
from tutor.explain.falsecards import Duty, duties
from tutor.explain.notation import Notation
from tutor.explain.slips import Chance, extra_chances
from tutor.explain.vocabulary import ordinal, the
from tutor.explain.words import book_words
from tutor.model.figures import figure
from tutor.model.layouts import Layout
from tutor.model.prose import Outline, Point, Section, listed
from tutor.model.question import Defence

_MOST_HOLDINGS = 4
_MOST_DUTIES = 6
_DEFENDERS: dict[Defence, str] = {
    "honest": "defenders who never false-card",
    "beginner": "beginners",
}


def defence_sections(answer: Answer, full: bool) -> Iterator[Section]:
    solver, proof = answer.solver, answer.proof
    if solver.conditions.defence != "best":
        if not answer.is_hopeless:
            yield Section("against-best", "", (_price(answer),))
        return
    chances = [] if answer.is_hopeless else extra_chances(solver, proof)
    if chances and not full:
        yield Section("extra-chances", "", (f"Extra chances {_chance(answer, chances[0])}.",))
    if not full or (proof.target and proof.value == 1):
        return
    points = [Point(f"{_chance(answer, each).replace('if', 'If', 1)}.") for each in chances]
    points += map(Point, _more_hopeful(answer))
    if points:
        yield Section("extra-chances", "Extra chances", (Outline(tuple(points)),))
    solver.settings.say("Looking for false cards")
    if needed := duties(solver, proof) if proof.proven else []:
        points = [Point(_duty(answer, duty)) for duty in needed[:_MOST_DUTIES]]
        yield Section("false-cards", "The defenders' side", (Outline(tuple(points)),))


def _amount(answer: Answer, value: Fraction) -> str:
    return figure(value, answer.target) + " tricks" * (answer.target is None)


def _price(answer: Answer) -> str:
    sound, exposed = answer.solver.against("best").best_line(answer.target), answer.against_best
    text = f"Against best defence this line makes {_amount(answer, exposed)}"
    if exposed >= sound.value:
        return f"{text}, as much as the sound line: it gives up nothing."
    lost = _amount(answer, sound.value - exposed)
    return f"{text}. That gives up {lost} to the sound line's {_amount(answer, sound.value)}."


def _holdings(teacher: Teacher, defender: Defender, layouts: Collection[Layout]) -> str:
    """`K10xx or K10x`."""
    notation = Notation(teacher.solver.layouts, set(layouts).__contains__)
    rows = sorted(notation.rows(bool), key=lambda row: -row.chance)
    texts = [row.text.split("|")[defender != WEST] for row in rows]
    if len(texts) > _MOST_HOLDINGS:
        texts[_MOST_HOLDINGS - 1 :] = [f"{len(texts) - _MOST_HOLDINGS + 1} other holdings"]
    return listed(texts, "or")


def _chance(answer: Answer, chance: Chance) -> str:
    slip, words = chance.slip, answer.teacher.vocabulary
    holdings = _holdings(answer.teacher, slip.defender, chance.layouts)
    right = words.group((slip.right,), [run[0] for run in words.runs])
    instead = f" instead of {right}" if slip.deed == "plays low" and right != "low" else ""
    return (
        f"if {words.defender(slip.defender)} {slip.deed}{instead} from {holdings} on the "
        f"{ordinal(slip.round)} round: worth {_amount(answer, chance.worth)}"
    )


def _more_hopeful(answer: Answer) -> Iterator[str]:
    """Lines that tie against best defence, and do better than the simplest against others."""
    solver, target = answer.solver, answer.target
    layouts, own = solver.layouts, answer.proof.line
    sure = solver.aim(target).needed(own.results)
    for defence, who in _DEFENDERS.items():
        usual = layouts.value(solver.results(own, defence), target)
        if line := solver.against(defence).best_keeping(sure, target, above=usual):
            value = layouts.value(line.results, target)
            words = line.rules and book_words(line.rules, answer.teacher.vocabulary).summary
            if words and words != answer.words.summary and value > usual:
                yield (
                    f"Another line ties against best defence, and makes {_amount(answer, value)} "
                    f"rather than {_amount(answer, usual)} against {who}: {words}"
                )


def _duty(answer: Answer, duty: Duty) -> str:
    ban, words = duty.ban, answer.teacher.vocabulary
    held = {c for each in duty.layouts for c in each.held[ban.defender]}
    cards = the([card for top in ban.cards if top in held for card in words.run(top)], "or")
    deed = f"false-card with {cards}" if ban.false else f"rise with {cards} on a low lead"
    return (
        f"From {_holdings(answer.teacher, ban.defender, duty.layouts)}, "
        f"{words.defender(ban.defender)} must be ready to {deed} "
        f"on the {ordinal(ban.round)} round. "
        f"If he never does, declarer can make {_amount(answer, duty.value)}, "
        f"a gain of {_amount(answer, duty.value - answer.proof.value)}."
    )

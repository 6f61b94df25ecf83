"""The sections on how well the defenders play: extra chances, false cards, and their price."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from fractions import Fraction

from tactics.cards import WEST, Defender
from tutor.engine.planner import Planner
from tutor.engine.search.demands import Layout
from tutor.engine.search.two_defences import Shadowed
from tutor.engine.search.weights import Scale
from tutor.explain.answer import Answer, Teacher
from tutor.explain.falsecards import Duty, duties
from tutor.explain.notation import Notation
from tutor.explain.slips import Chance, extra_chances
from tutor.explain.vocabulary import ordinal, the
from tutor.explain.words import book_words
from tutor.model.figures import figure
from tutor.model.prose import Outline, Point, Section, listed
from tutor.model.question import Defence

_MOST_HOLDINGS = 4
_MOST_DUTIES = 6
_DEFENDERS: dict[Defence, str] = {
    "honest": "defenders who never false-card",
    "beginner": "beginners",
}


def defence_sections(answer: Answer, full: bool) -> Iterator[Section]:
    analysis, proof = answer.teacher.analysis, answer.proof
    if analysis.conditions.defence != "best":
        if not answer.is_hopeless:
            yield Section("against-best", "", (_price(answer),))
        return
    chances = [] if answer.is_hopeless else extra_chances(analysis, proof)
    if chances and not full:
        yield Section("extra-chances", "", (f"Extra chances {_chance(answer, chances[0])}.",))
    if not full or (proof.target and proof.value == 1):
        return
    points = [Point(f"{_chance(answer, each).replace('if', 'If', 1)}.") for each in chances]
    points += map(Point, _more_hopeful(answer))
    if points:
        yield Section("extra-chances", "Extra chances", (Outline(tuple(points)),))
    analysis.say("Looking for false cards")
    if needed := duties(analysis, proof) if proof.proven else []:
        points = [Point(_duty(answer, duty)) for duty in needed[:_MOST_DUTIES]]
        yield Section("false-cards", "The defenders' side", (Outline(tuple(points)),))


def _amount(answer: Answer, value: Fraction) -> str:
    return figure(value, answer.target) + " tricks" * (answer.target is None)


def _price(answer: Answer) -> str:
    sound, exposed = answer.teacher.sound.prove(answer.target), answer.against_best
    text = f"Against best defence this line makes {_amount(answer, exposed)}"
    if exposed >= sound.value:
        return f"{text}, as much as the sound line: it gives up nothing."
    lost = _amount(answer, sound.value - exposed)
    return f"{text}. That gives up {lost} to the sound line's {_amount(answer, sound.value)}."


def _holdings(teacher: Teacher, defender: Defender, layouts: Collection[Layout]) -> str:
    """`K10xx or K10x`."""
    notation = Notation(teacher.analysis.layouts, set(layouts).__contains__)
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
    analysis, target = answer.teacher.analysis, answer.target
    results = answer.proof.results
    sure = [results[layout.west] for layout in analysis.layouts.all]
    sure = [target * (tricks >= target) for tricks in sure] if target else sure
    for defence, who in _DEFENDERS.items():
        planner = Planner(analysis.holding, replace(analysis.conditions, defence=defence))
        layouts, replay = planner.layouts, analysis.against(defence)
        assert isinstance(layouts, Shadowed)
        scale = Scale.target(layouts, target) if target else planner.average
        usual = replay.value(replay.results(answer.proof.planned.line), target)
        keep, floor = layouts.shadow(layouts.demand(sure)), int(usual * layouts.total)
        if demands := planner.likely_best(scale, analysis.clock, keep, floor=floor):
            planned = planner.simplest(demands, target)
            value = replay.value(replay.results(planned.line), target)
            words = planned.scene and book_words(planned.scene, answer.teacher.vocabulary).summary
            if words and words != answer.words.summary and value > usual:
                yield (
                    f"Another line ties against best defence, and makes {_amount(answer, value)} "
                    f"rather than {_amount(answer, usual)} against {who}: {words}"
                )


def _duty(answer: Answer, duty: Duty) -> str:
    ban, words = duty.ban, answer.teacher.vocabulary
    held = {c for each in duty.layouts for c in (each.west if ban.defender == WEST else each.east)}
    cards = the([card for top in ban.cards if top in held for card in words.run(top)], "or")
    deed = f"false-card with {cards}" if ban.false else f"rise with {cards} on a low lead"
    return (
        f"From {_holdings(answer.teacher, ban.defender, duty.layouts)}, "
        f"{words.defender(ban.defender)} must be ready to {deed} "
        f"on the {ordinal(ban.round)} round. "
        f"If he never does, declarer can make {_amount(answer, duty.value)}, "
        f"a gain of {_amount(answer, duty.value - answer.proof.value)}."
    )

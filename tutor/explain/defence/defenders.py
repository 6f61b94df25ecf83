"""How well the defenders play: the practical line, extra chances, false cards."""

from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import partial

from tactics.cards import TEN, WEST, Cards, Defender
from tutor.explain.answer import Answer, Teacher
from tutor.explain.defence.falsecards import Duty, duties
from tutor.explain.defence.slips import ExtraChance, Lapse, extra_chances
from tutor.explain.layouts.notation import Notation
from tutor.explain.line import is_brief
from tutor.explain.vocabulary import ordinal, the
from tutor.model.layouts import Layout
from tutor.model.text.figures import figure
from tutor.model.text.prose import Outline, Point, Section, listed

_MOST_HOLDINGS = 4
_MOST_POINTS = 6
_WORTH_TELLING = Fraction(1, 20)  # the least extra chance that is shown unasked
_LAPSES = {
    Lapse.WINS: "win the {round} when he should hold up",
    Lapse.COVERS: "cover on the {round} when he should play low",
    Lapse.RISES: "play high on the {round} when he should play low",
    Lapse.NO_COVER: "fail to cover {card} on the {round}",
    Lapse.NO_SPLIT: "fail to split his honours on the {round}",
    Lapse.UNSEEN: "miss the unlikely play of {card} on the {round}",
}


def defence_sections(answer: Answer, full: bool) -> Iterator[Section]:
    solver, proof = answer.solver, answer.proof
    if solver.conditions.defence != "best":
        if not answer.is_hopeless:
            yield Section("against-best", "", (_price(answer),))
        return
    practical = _practical(answer, full)
    yield from filter(None, [practical])
    chances: list[ExtraChance] = []
    if not answer.is_hopeless and (full or not practical):
        least = Fraction(0) if full else _WORTH_TELLING
        work = partial(extra_chances, solver, proof, least)
        chances = answer.unfinished.in_time("extra_chances", work) or []
    if not full:
        for each in chances[:1]:
            yield Section("extra-chances", "", (f"An extra chance: {_chance(answer, each)}",))
        return
    if proof.target and proof.value == 1:
        return
    if points := [Point(_chance(answer, each, full)) for each in chances[:_MOST_POINTS]]:
        yield Section("extra-chances", "Extra chances", (Outline(tuple(points)),))
    solver.settings.say("Looking for false cards")
    needed, is_complete = duties(solver, proof) if proof.proven else ([], bool(proof.exhaustive))
    if not is_complete:
        answer.unfinished.add("false_cards")
    if needed:
        points = [Point(_duty(answer, duty)) for duty in needed[:_MOST_POINTS]]
        yield Section("false-cards", "The defenders' side", (Outline(tuple(points)),))


def _amount(answer: Answer, value: Fraction) -> str:
    return figure(value, answer.target) + " tricks" * (answer.target is None)


def _price(answer: Answer) -> str:
    exposed, at_best = answer.against_best, answer.solver.against("best")
    text = f"Against best defence this line makes {_amount(answer, exposed)}"
    work = partial(at_best.best_values, answer.target)
    if (found := answer.unfinished.in_time("sound_line", work)) is None:
        return f"{text}."
    if exposed >= (sound := found.bound):
        return f"{text}, as much as the sound line: it gives up nothing."
    lost = _amount(answer, sound - exposed)
    return f"{text}. That gives up {lost} to the sound line's {_amount(answer, sound)}."


def _holdings(teacher: Teacher, defender: Defender, layouts: Collection[Layout]) -> str:
    """`K10xx or K10x`."""
    notation = Notation(teacher.solver.layouts, set(layouts).__contains__)
    rows = sorted(notation.rows(bool), key=lambda row: -row.chance)
    texts = [row.text.split("|")[defender != WEST] for row in rows]
    if len(texts) > _MOST_HOLDINGS:
        texts[_MOST_HOLDINGS - 1 :] = [f"{len(texts) - _MOST_HOLDINGS + 1} other holdings"]
    return listed(texts, "or")


def _practical(answer: Answer, full: bool) -> Section | None:
    if answer.practical is None:
        return None
    found, words = answer.practical
    if not (full or is_brief(words.summary)):
        return None
    value, hoped, usual, best = (
        _amount(answer, each)
        for each in (found.value, found.against_beginners, found.usual, answer.proof.value)
    )
    cost = "the same" if found.value == answer.proof.value else f"{value} instead of {best}"
    figures = (
        f"It makes {cost} against best defence, but {'at least ' * (not found.is_exact)}{hoped} "
        f"instead of {usual} against beginners, who never hold up or false-card."
    )
    return Section("practical", "The practical line", (words.outline, figures))


def _chance(answer: Answer, chance: ExtraChance, full: bool = False) -> str:
    (defender, count, lapse, card), words = chance.slip, answer.teacher.vocabulary
    cards = the(card) if lapse is Lapse.NO_COVER else _one_of(words.run(card))
    deed = _LAPSES[lapse].format(card=cards, round=f"{ordinal(words.rounds_played + count)} round")
    holdings = f"From {_holdings(answer.teacher, defender, chance.layouts)}, " if full else ""
    return f"{holdings}{words.defender(defender)} may {deed} ({_amount(answer, chance.worth)})."


def _one_of(cards: Cards) -> str:
    if len(cards) > 2:
        return "an honour" if cards[-1] >= TEN else "a high card"
    return the(cards, "or")


def _duty(answer: Answer, duty: Duty) -> str:
    ban, words = duty.ban, answer.teacher.vocabulary
    hands = [layout.held[ban.defender] for layout in duty.layouts]
    held = {card for hand in hands for card in hand}
    cards = tuple(card for top in ban.cards if top in held for card in words.run(top))
    if ban.false:
        deed = f"false-card with {the(cards, 'or')}"
    elif all(sum(card in ban.cards for card in hand) > 1 for hand in hands):
        deed = "split his high cards on a low lead"
    else:
        deed = f"rise with {_one_of(cards)} on a low lead"
    return (
        f"From {_holdings(answer.teacher, ban.defender, duty.layouts)}, "
        f"{words.defender(ban.defender)} must be ready to {deed} "
        f"on the {ordinal(words.rounds_played + ban.round)} round. "
        f"If he never does, declarer can make {_amount(answer, duty.value)}, "
        f"a gain of {_amount(answer, duty.value - answer.proof.value)}."
    )

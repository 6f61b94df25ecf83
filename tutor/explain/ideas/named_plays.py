"""The named plays. Each docstring is the exact meaning, and a wrong name is worse than none."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Final, NamedTuple

from tactics.cards import ACE, JACK, KING, NO_CARD, QUEEN, RUFF, TEN
from tactics.seven import in_sequence
from tutor.explain.approach import Approach, Manner
from tutor.explain.ideas.stages import Stage
from tutor.explain.ideas.story import Fate, incidents, play_out
from tutor.explain.ideas.study import LineStudy
from tutor.explain.vocabulary import the
from tutor.model.played import SMALL, seat_after
from tutor.model.rules import as_played, only

_FROZEN: Final = Fraction(1, 5)  # what a lead must give away, in chance or in tricks
SAFETY_PLAY: Final = "safety play"


class NamedPlay(NamedTuple):
    """Its condition gives the stage at which it is made. It hides the more general `outranks`.

    Its `words` may name that stage's `card`, and the defenders led `through` and `behind`.
    """

    name: str
    condition: Callable[[LineStudy], Stage | None]
    words: str
    outranks: tuple[str, ...] = ()


def _enough(study: LineStudy, stage: Stage) -> Iterator[tuple[bool, tuple[tuple[int, ...], ...]]]:
    """For each layout that fits: whether the line does its best there, and the cards left."""
    results, held = study.proof.line.results, study.moment(stage).held
    wanted = study.target or max(results[layout] for layout in held)
    return ((results[layout] >= wanted, left) for layout, left in held.items())


def _finesse(study: LineStudy) -> Stage | None:
    """The main line's first play that is no cash is a finesse, and the goal hangs on it.

    The line succeeds somewhere with a card guarded onside, and fails somewhere with one offside
    though both defenders follow, unless none can be offside.
    """
    stage, move = study.key, study.key.own
    if not move.against or move.may_ruff or any(each.fallen for each in stage.path):
        return None
    against, lies = set(move.against), [*_enough(study, stage)]
    works = any(wins and against & set(held[move.hand][:-1]) for wins, held in lies)
    offside = [wins or not all(held) for wins, held in lies if against & set(held[1 - move.hand])]
    return stage if works and not (offside and all(offside)) else None


def simple_finesse(study: LineStudy) -> Stage | None:
    """That finesse is against one card."""
    return stage if (stage := _finesse(study)) and len(stage.own.against) == 1 else None


def double_finesse(study: LineStudy) -> Stage | None:
    """It is against two cards, and the main line finesses through the same defender again."""
    if (stage := _finesse(study)) is None or len(stage.own.against) != 2:
        return None
    again = (move for move in stage.later if move.against and move.hand == stage.own.hand)
    return stage if any(again) else None


def deep_finesse(study: LineStudy) -> Stage | None:
    """It is against three cards or more."""
    return stage if (stage := _finesse(study)) and len(stage.own.against) > 2 else None


def two_way_finesse(study: LineStudy) -> Stage | None:
    """It is against one card, and at the start an equal could be finessed the other way."""
    stage, start = simple_finesse(study), study.solver.start
    if not stage or start.missing.count(stage.own.against[0]) > 1:
        return None
    is_marked = any(stage.own.against[0] in each for each in study.solver.layouts.placed)
    if is_marked or not in_sequence(start, stage.own.card):
        return None
    own, others = stage.own, (Approach.of(start, step) for step in study.solver.plays(start))
    mirrors = (each for each in others if each.hand != own.hand and each.against == own.against)
    return stage if any(start.are_equals(each.card, own.card) for each in mirrors) else None


def backward_finesse(study: LineStudy) -> Stage | None:
    """An honour with no equal is led away from its tenace, which keeps the card two below it."""
    if (stage := simple_finesse(study)) is None or not stage.own.leads_high:
        return None
    own, position = stage.own, stage.position
    held = position.hands[own.hand]
    lower = next((card for card in held if card < own.card), NO_CARD)
    between = [card for card in position.missing if lower < card < own.card]
    is_away = lower and held[0] > own.against[0] and not in_sequence(position, own.card)
    return stage if is_away and len(between) == 1 else None


def _pins(study: LineStudy, stage: Stage) -> bool:
    """The card led fells the one below it, bare in fourth hand, where no low lead would do."""
    own, solver, results = stage.own, study.solver, study.proof.line.results
    below = tuple(card for card in stage.position.missing if card < own.card)[:1]
    if not own.leads_high or stage.position.under_way or below < (SMALL,):
        return False
    low = stage.moment.play(own.hand, stage.position.lowest(own.hand))
    bare = (each for each, held in study.moment(stage).held.items() if held[1 - own.hand] == below)
    best = solver.double_dummy(as_played(low.history), study.target)
    return any(best[each] < (study.target or results[each]) <= results[each] for each in bare)


def pin(study: LineStudy) -> Stage | None:
    return next((stage for stage in study.first.main_line if _pins(study, stage)), None)


def intra_finesse(study: LineStudy) -> Stage | None:
    """A seven, eight or nine is finessed and loses, and a lead the other way then pins."""
    for stage in study.first.main_line:
        for after in stage.sequels if TEN - 3 <= stage.own.step.third < TEN else ():
            if not after.trick.won and after.own.hand != stage.own.hand and _pins(study, after):
                return stage
    return None


def obligatory_finesse(study: LineStudy) -> Stage | None:
    """A lead to one of two equal honours wins, and the next round is ducked to the one master."""
    for stage in study.first.main_line:
        own, position = stage.own, stage.position
        is_toward = own.manner is Manner.TOWARD and own.card >= TEN
        is_under_one = sum(card > own.card for card in position.missing) == 1
        for after in stage.sequels if is_toward and is_under_one else ():
            kept = after.position.hands[own.hand][:1]
            is_ducked = after.trick.won and after.own.manner is Manner.DUCK
            if is_ducked and kept and position.are_equals(kept[0], own.card):
                return stage
    return None


def drop(study: LineStudy) -> Stage | None:
    """The main line only cashes, and turns down a finesse against the top honour. It succeeds with
    that card bare behind, and fails somewhere with it guarded onside though both follow.
    """
    main_line = study.first.main_line
    for stage in reversed(main_line) if all(each.own.cashes for each in main_line) else ():
        position, top = stage.position, stage.position.missing[:1]
        for move in (Approach.of(position, step) for step in study.solver.plays(position)):
            is_plain = move.leads_up or in_sequence(position, move.card)
            if move.against == top >= (TEN,) and is_plain:
                lies = [*_enough(study, stage)]
                falls = any(wins and held[1 - move.hand] == top for wins, held in lies)
                onside = [
                    w for w, held in lies if top[0] in held[move.hand] and held[1 - move.hand]
                ]
                if falls and not (onside and all(onside)) and len(position.missing) > 1:
                    return stage
    return None


def eight_ever_nine_never(study: LineStudy) -> Stage | None:
    """With the ace, king and jack, the queen is finessed with eight cards or dropped with nine."""
    start = study.solver.start
    ours = {*start.hands[0], *start.hands[1]}
    if ours & {ACE, KING, QUEEN, JACK} != {ACE, KING, JACK} or study.solver.conditions.played:
        return None
    if study.target not in (None, start.rounds):
        return None
    return simple_finesse(study) if len(ours) == 8 else drop(study) if len(ours) == 9 else None


def _second_hand(study: LineStudy, own: Manner, other: Manner) -> Stage | None:
    """The line plays one way in second seat, and each card that plays the other way is worse."""
    solver, start, best = study.solver, study.solver.start, study.proof.value
    if study.first.own.manner is not own:
        return None
    others = [m for step in solver.plays(start) if (m := Approach.of(start, step)).manner is other]
    honours = others if other is Manner.HIGH else [study.first.own]
    if not others or not any(
        each.card > SMALL and not start.is_master(each.card) for each in honours
    ):
        return None
    aim = solver.aim(study.proof.target)
    tries = (solver.following(only(each.step), aim, at_most=best) for each in others)
    return study.first if all(each.exact and each.value < best for each in tries) else None


def second_hand_low(study: LineStudy) -> Stage | None:
    return _second_hand(study, Manner.LOW, Manner.HIGH)


def second_hand_high(study: LineStudy) -> Stage | None:
    """On a small lead; on an honour it is covering."""
    is_small = study.solver.start.facing(NO_CARD) <= SMALL
    return _second_hand(study, Manner.HIGH, Manner.LOW) if is_small else None


def frozen_suit(study: LineStudy) -> Stage | None:
    """Each hand has an honour, and a low lead from either defender gives `_FROZEN` away."""
    solver, proof = study.solver, study.proof
    known, trick = solver.conditions, solver.start.under_way
    if not trick or trick.lead is not None or len(known.played) > 1 or known.located:
        return None
    (lead,) = known.played
    if lead.cards[0] > SMALL or not all(held[:1] >= (JACK,) for held in solver.start.hands):
        return None
    alone = solver.under(replace(known, played=(), distrust=False)).best_line(proof.target)
    if not alone.proven or proof.value < alone.value + _FROZEN:
        return None
    mirror = solver.under(replace(known, played=(lead._replace(seat=seat_after(lead.seat, 2)),)))
    is_frozen = mirror.layouts.all and mirror.best_line(proof.target).value >= alone.value + _FROZEN
    return study.first if is_frozen else None


def ruffing_finesse(study: LineStudy) -> Stage | None:
    """A card is run toward a ruff, and succeeds with the one or two higher cards onside."""
    for stage in study.first.main_line:
        own = stage.own
        if (
            own.is_ruffing_finesse
            and len(own.against) <= 2
            and own.card > stage.position.missing[-1]
        ):
            onside = (w for w, held in _enough(study, stage) if {*own.against} <= {*held[own.hand]})
            if any(onside):
                return stage
    return None


def ruffing_out(study: LineStudy) -> Stage | None:
    """On the likeliest winning layout a low card is ruffed, and a long card then wins."""
    if not any(study.solver.start.ruffs):
        return None
    layout = max(study.wins, key=lambda each: each.weight)
    played = play_out(study.solver, study.proof.line, layout, study.target)
    lows = (start.position.lowest(trick.hand) for start, trick in zip(*played[1:], strict=False))
    ruffs = any(
        t.third == RUFF and t.lead == low for t, low in zip(played.tricks, lows, strict=True)
    )
    told = incidents(played, study.solver.layouts.runs) if ruffs else []
    return study.first if told and told[-1].fate is Fate.IS_GOOD else None


def _for_the_danger(study: LineStudy) -> bool:
    """Whether the line for no danger hand does worse here, or the line for the other one does."""
    solver, proof, known = study.solver, study.proof, study.solver.conditions
    for danger in (None, int(not known.danger)):
        other = solver.under(replace(known, danger=danger))
        tried = solver.carried(other.best_line(proof.target).line, other, solver.aim(proof.target))
        if tried is None or (tried.exact and tried.value < proof.value):
            return True
    return False


def avoidance_play(study: LineStudy) -> Stage | None:
    """The first play that is no cash goes through the danger hand, and is chosen because of him."""
    own = study.key.own
    is_through = own.is_positional and own.hand == study.solver.start.danger and own.seat == 1
    return study.key if is_through and _for_the_danger(study) else None


def duck_to_the_safe_hand(study: LineStudy) -> Stage | None:
    """For the danger hand's sake, his card is just covered, or his partner's left to win."""
    danger = study.solver.start.danger
    for stage in study.first.main_line if danger is not None else ():
        position, current = stage.position, stage.round
        low, best = position.lowest(1 - current.hand), position.playable(1 - current.hand)[0]
        spares = any(
            reply.third == low and max(low, current.lead) < second < best
            for reply in current.replies
            for second in reply.second
        )
        covers = stage.own.manner is Manner.DUCK and not stage.own.is_alone and not spares
        if not position.under_way and (covers if current.hand == danger else spares):
            return stage if _for_the_danger(study) else None
    return None


_FINESSES: Final = ("deep finesse", "double finesse", "simple finesse")
NAMED_PLAYS: Final = (
    NamedPlay(SAFETY_PLAY, lambda study: study.safety and study.first, ""),
    NamedPlay(
        "avoidance play",
        avoidance_play,
        "{card} is played after {through}, so that only {behind} can beat it cheaply",
        (*_FINESSES, "two-way finesse"),
    ),
    NamedPlay(
        "duck to the safe hand",
        duck_to_the_safe_hand,
        "a round is given up at a moment when the safe hand has to win it",
    ),
    NamedPlay(
        "ruffing finesse",
        ruffing_finesse,
        "{card} is led through {through}, and is ruffed only if he covers",
    ),
    NamedPlay("ruffing out", ruffing_out, "a ruff draws their cards, and sets up the long hand"),
    NamedPlay("frozen suit", frozen_suit, "whichever side leads it first gives something away"),
    NamedPlay(
        "second hand low", second_hand_low, "{through} has to play before your last hand does"
    ),
    NamedPlay("second hand high", second_hand_high, "{card} has to be played at once"),
    NamedPlay(
        "intra-finesse",
        intra_finesse,
        "{card} draws one high card, and a lead the other way pins the one that {through} has left",
        _FINESSES,
    ),
    NamedPlay(
        "obligatory finesse",
        obligatory_finesse,
        "once {card} has won, the hope is that {through} must play his master on a low card",
    ),
    NamedPlay(
        "backward finesse",
        backward_finesse,
        "{card} is led through {through}, and if he covers there is a finesse the other way",
        ("simple finesse",),
    ),
    NamedPlay("pin", pin, "{card} is led, to smother the card below it if {behind} has that bare"),
    NamedPlay(
        "restricted choice",
        lambda study: study.choice and study.choice.stage,
        "after {behind} plays one of two equal honours, {through} is played for the other",
        ("simple finesse",),
    ),
    NamedPlay(
        "eight ever, nine never",
        eight_ever_nine_never,
        "finesse against the queen with eight cards, and play for the drop with nine",
    ),
    NamedPlay(
        "two-way finesse",
        two_way_finesse,
        "either defender could be finessed against, and this line picks {through}",
        ("simple finesse",),
    ),
    NamedPlay(
        "deep finesse", deep_finesse, "{card} is finessed against three or more higher cards"
    ),
    NamedPlay(
        "double finesse", double_finesse, "{through} is finessed against twice, for two cards"
    ),
    NamedPlay("simple finesse", simple_finesse, "{card} is finessed through {through}"),
    NamedPlay("drop", drop, "there is a finesse, but the line plays for the honour to fall"),
)


def named_plays(study: LineStudy) -> dict[str, str]:
    """Each name that applies, with its words."""
    found = {play: stage for play in NAMED_PLAYS if (stage := play.condition(study))}
    hidden, name = {each for play in found for each in play.outranks}, study.vocabulary.defender
    if study.safety and study.key is not study.first:
        hidden.update(_FINESSES)
    return {
        play.name: play.words.format(
            card=the(own.card), through=name(own.hand), behind=name(1 - own.hand)
        )
        for play, own in ((play, stage.own) for play, stage in found.items())
        if play.name not in hidden
    }

"""The course that a plan most often takes, and where it forks."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import Final, NamedTuple

from tutor.explain.hand.moves import THEIRS, Deed, Manoeuvre, Stroke
from tutor.model.hand.question import DEFENDING, DealtCard

OFTEN: Final = 0.12  # of the deals: a case that is rarer is left to the full answer
Rehearsal = tuple[Manoeuvre, ...]


class Seen(Enum):
    HOLDS = auto()
    LOSES = auto()
    SHOWS_OUT = auto()
    BOTH_FOLLOW = auto()
    FALLS = auto()
    STAYS = auto()
    TOO_FEW = auto()


class Clue(NamedTuple):
    """What came of the last manoeuvre."""

    seen: Seen
    after: Stroke
    defender: int | None = None
    card: DealtCard | None = None


class Leg(NamedTuple):
    """A manoeuvre, in its commonest form. It may wait on a `clue`; `forks` are the other cases."""

    usual: Manoeuvre
    forms: tuple[Manoeuvre, ...]
    clue: Clue | None = None
    forks: tuple[tuple["Leg", ...], ...] = ()


def course(
    rehearsals: Sequence[Rehearsal],
    least: float,
    depth: int,
    nth: int = 0,
    clue: Clue | None = None,
) -> tuple[Leg, ...]:
    """From the `nth` manoeuvre on, while there is work to do. A fork needs `least` deals."""
    cases: dict[object, list[Rehearsal]] = defaultdict(list)
    for each in rehearsals:
        if each[nth:]:
            cases[_kind(each[nth]) if nth else None].append(each)
    claims = cases.pop(Deed.CLAIM, [])
    ranked = sorted(cases.values(), key=len, reverse=True)
    if not ranked or len(ranked[0]) < min(least / 2, len(claims)):
        return (_leg([each[nth] for each in claims], clue),) if claims else ()
    main, *others = ranked
    rest = [each for case in (claims, *others) for each in case]
    if nth and len(rest) >= min(least, len(main) / 2) and not clue:
        clue = _clue(main, rest, nth - 1) or (others and _clue(main, others[0], nth - 1)) or None
        if not clue and len(claims) > len(rest) / 2 and main[0][nth - 1].deed is Deed.CASH:
            clue = Clue(Seen.TOO_FEW, main[0][nth - 1].first)
    forks = tuple(
        course(other, least, depth - 1, nth, seen)
        for other in (others if depth else ())
        if len(other) >= least
        and (seen := _clue(other, main, nth - 1))
        and (not clue or seen[::2] != clue[::2])
    )
    leg = _leg([each[nth] for each in main], clue)._replace(forks=forks)
    main = [each for each in main if _leaves(each[nth]) == _leaves(leg.usual)]
    return leg, *course(main, least, depth, nth + 1)


def _leg(forms: list[Manoeuvre], clue: Clue | None) -> Leg:
    """Of forms that begin alike, the longest that is common: the others stop when they can."""
    won = [form for form in forms if form.deed is not Deed.FOLLOW]
    typical = won if len(won) > len(forms) / 4 else forms
    start = Counter(_cards(form)[0] for form in typical).most_common(1)[0][0]
    shapes = Counter(_cards(form) for form in forms if _cards(form)[0] == start)
    common = [shape for shape, deals in shapes.most_common() if deals > shapes.total() / 6]
    usual = max(common, key=len, default=None) or shapes.most_common(1)[0][0]
    return Leg(next(form for form in forms if _cards(form) == usual), tuple(forms), clue)


def _cards(form: Manoeuvre) -> tuple[tuple[Deed, DealtCard | None, DealtCard | None], ...]:
    return tuple((each.deed, each.card, each.spent) for each in form.strokes)


def _leaves(form: Manoeuvre) -> object:
    """The rest is told for deals on which the same high cards have been played."""
    if form.deed is Deed.DRIVE:
        return form.deed
    return {each.card for each in form.strokes if each.deed is not Deed.HOLD_UP}


def _kind(form: Manoeuvre) -> object:
    """Deals stay together while declarer does the same, whatever second hand has forced on him."""
    if form.deed is Deed.CLAIM:
        return form.deed
    if form.deed in THEIRS or form.deed is Deed.DRIVE:
        return form.deed, form.first.suit
    return form.first.scene.trick.cards[0]


def _clue(these: Sequence[Rehearsal], those: Sequence[Rehearsal], nth: int) -> Clue | None:
    """What was seen in nearly all of these deals, and hardly in those."""
    here, there = (
        Counter(clue[:1] + clue[2:] for each in deals for clue in _clues(each[nth]))
        for deals in (these, those)
    )
    for clue in (clue for each in these[:3] for clue in _clues(each[nth])):
        key = clue[:1] + clue[2:]
        if here[key] > 0.9 * len(these) and there[key] < 0.2 * len(those):
            return clue
    return None


def _clues(form: Manoeuvre) -> Iterator[Clue]:
    if form.deed in THEIRS:
        return
    last, scenes = form.strokes[-1], [each.scene for each in form.strokes if each.scene.we_lead]
    scene, theirs = last.scene, [(d, s.card(DEFENDING + d)) for s in scenes for d in (0, 1)]
    if last.deed is not Deed.CASH:
        if last.card and last.deed is not Deed.DRIVE:
            yield Clue(Seen.HOLDS if scene.is_won else Seen.LOSES, last)
        if not scene.is_won:
            yield Clue(Seen.LOSES, last, scene.trick.winner - DEFENDING)
        return
    voids = {defender for defender, card in theirs if card.suit != scene.suit}
    yield Clue(Seen.SHOWS_OUT if voids else Seen.BOTH_FOLLOW, last)
    yield from (Clue(Seen.SHOWS_OUT, last, defender) for defender in voids)
    for card in sorted(card for card in scenes[0].out if card.suit == scene.suit and card.rank > 9)[
        ::-1
    ]:
        has_fallen = any(card == played for _, played in theirs)
        yield Clue(Seen.FALLS if has_fallen else Seen.STAYS, last, card=card)

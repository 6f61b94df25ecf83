"""Questions in several suits, drawn from stock holdings, and the rule that keeps the clear ones.

No answer is written here. Each draw is solved, and is set only if it turns on its recipe's idea.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from random import Random
from time import process_time
from typing import Final, NamedTuple

from tutor.api.report import settings
from tutor.engine import TimeUp
from tutor.explain import JointAnswer
from tutor.library.making import answered, combination_problem
from tutor.library.problem import Problem
from tutor.library.solving import joint_finding
from tutor.library.twins import likeness
from tutor.model.errors import InputError
from tutor.model.several.layouts import JointLayouts
from tutor.model.several.question import SUITS, Combination
from tutor.model.text.prose import Point
from tutor.reading.combinations import read_combination

_DRAWS: Final = 15  # for each problem wanted
_MOST_USES: Final = 4  # of one holding in one recipe
_MOST_ALIKE: Final = 2  # with one chance, in one recipe
_MOST_POINTS: Final = 7  # of the printed line
_MOST_WORDS: Final = 85
_LEAST_CHANCE: Final = Fraction(1, 3)
_LEAST_TRAP: Final = Fraction(1, 100)
_LEAST_GIFT: Final = Fraction(1, 20)  # that a defender with no exit must make
_MOST_SECONDS: Final = 0.45  # of processor time, with the words
_PATIENCE: Final = 1.2  # seconds, after which a draw is given up


class Recipe(NamedTuple):
    """One holding is drawn from each of the `stocks`, and one of the `conditions`.

    `{}` in a condition is the first suit's letter. The goal is `extra` tricks beyond the top ones;
    with none, it is every trick but those that may be lost.
    """

    wanted: int
    reasons: tuple[str, ...]
    stocks: tuple[str, ...]
    conditions: tuple[Mapping[str, str], ...]
    extra: tuple[int, ...] = (1,)


_BREAKS: Final = "AKQx/xxx AKQxx/xx AKxx/Qxx AQxx/Kxx AKQxxx/x AKQxx/xxx AKxx/Qxxx KQxxx/Ax AKQT/xx"
_FINESSES: Final = "AQ/xx AQx/xx AKJ/xxx AJx/Kx AQx/xxx KJx/Ax AQJ/xx Ax/QJ AQ/x"
_DROPS: Final = "AKJx/xxx AKJx/xxxx AJxx/Kxxx AKJxx/xxxx AJT/Kxx AKJT/xx AKJxx/xxx AQJxx/xxxxx"
_DUCKS: Final = "AKxx/xxx Axxx/Kxx AKxxx/xx AKxxx/xxx Axxx/Kxxx Kxxxx/Ax Axxxx/Kxx"
_TOWARDS: Final = "Kx/xx Kxx/xx Qxx/Ax Qx/Axx Axx/Qxx KQx/xxx Jxx/AKx KJ/xx AJT/xxx"
_STOPPERS: Final = "xx/Axx xxx/Axx Axx/xx x/Axxx xx/Axxx Axx/xxx x/Axx Axxx/xx xxx/Axxx Axx/x"
_TO_SET_UP: Final = (
    "KQJx/Txx KQJTx/xx QJTx/Kxx AQJT/xxx AJT9x/Qxx KQJ/xxx AJT9/Kxx QJT9/Axx KQT9x/Jxx xxx/AQJT"
    " AKJT/xxx QJ/Kxx"
)
_TENACES: Final = "xxx/AQT xxx/AQ9 xxx/KJT xxx/AJT xxx/KJ9 xxx/AJ9 xxx/KQT AQT/xxx AJT/xxx"
_FROZEN: Final = "Jxx/Qxx Jxx/Kxx Axx/JTx ATx/Jxx KTx/AJx ATx/K9x Q9x/ATx Txx/AJx"
_GUESSES: Final = "xx/AQ AQ/xx xx/Kx Kx/xx KJx/ATx xx/KJ KJ/xx"
_EXITS: Final = "AKxxx/xxxx Axxxxx/xxxxx Axxxx/Kxxx KQJxxx/Txxxxx"


def _losing(*counts: int, **fixed: str) -> tuple[Mapping[str, str], ...]:
    return tuple({"lose": str(count), **fixed} for count in counts)


_ATTACKED: Final = _losing(3, 4, attack="{}", lead="W")
_AFTER_AN_OVERCALL: Final = _losing(3, 4, attack="{}", lead="W", west_length="{}:5-6")
_SHORT_OF_ENTRIES: Final = (
    *_losing(0, 1, entries="-,0", lead="S"),
    *_losing(0, 1, entries="-,1", lead="N"),
)
_AFTER_A_PREEMPT: Final = (*_losing(0, vacant="7,12"), *_losing(0, vacant="12,7"))
_ORDER: Final = ("order of losers", "combining chances", "testing a suit", "cash first", "duck")

RECIPES: Final = (
    Recipe(10, _ORDER, (_BREAKS, _FINESSES), _losing(0)),
    Recipe(14, _ORDER, (_DROPS, f"{_DROPS} {_FINESSES}"), _losing(0)),
    Recipe(12, _ORDER, (_DUCKS, f"{_FINESSES} {_BREAKS}"), _losing(1)),
    Recipe(14, _ORDER, (_TOWARDS, f"{_FINESSES} {_BREAKS}"), _losing(1)),
    Recipe(8, _ORDER, (_BREAKS, _FINESSES, f"{_DROPS} {_TOWARDS}"), _losing(0, 1)),
    Recipe(8, _ORDER, (_FINESSES, f"{_DROPS} {_BREAKS}"), _SHORT_OF_ENTRIES),
    Recipe(8, _ORDER, (_DROPS, _FINESSES), _AFTER_A_PREEMPT),
    Recipe(10, ("hold-up",), (_STOPPERS, _TO_SET_UP), _ATTACKED, (2, 3)),
    Recipe(12, ("hold-up",), (_STOPPERS, _TO_SET_UP), _AFTER_AN_OVERCALL, (2, 3)),
    Recipe(6, ("throw-in",), (f"{_TENACES} {_FROZEN}",), ({"no_exit": "yes"},), (1, 2)),
    Recipe(12, ("throw-in",), (_EXITS, _GUESSES), _losing(1, 2, no_exit="yes"), ()),
)


def several(seed: int, recipes: Sequence[Recipe] = RECIPES) -> Iterator[Problem]:
    """No two are twins, and few of a recipe have the same chance, unless it is a certainty."""
    seen: set[Hashable] = set()
    for recipe in recipes:
        random, uses, found = Random(seed), Counter[object](), 0
        for _ in range(_DRAWS * recipe.wanted):
            holdings = [random.choice(stock.split()) for stock in recipe.stocks]
            question = _posed(recipe, holdings, random)
            if not question or max(uses[each] for each in holdings) >= _MOST_USES:
                continue
            if likeness(question) in seen:
                continue
            seen.add(likeness(question))
            problem = _set(question, recipe.reasons)
            if problem and (uses[chance := problem.stored.value] < _MOST_ALIKE or chance == 1):
                yield problem
                uses.update([*holdings, chance])
                if (found := found + 1) == recipe.wanted:
                    break


def _posed(recipe: Recipe, holdings: Sequence[str], random: Random) -> Combination | None:
    """None if the cards cannot take so many tricks, or do not fit in a hand."""
    names = random.sample(SUITS, len(holdings))
    suits = sorted(zip(names, holdings, strict=True), key=lambda each: SUITS.index(each[0]))
    fields = {key: text.format(names[0]) for key, text in random.choice(recipe.conditions).items()}
    fields["suits"] = " ".join(f"{name}:{holding}" for name, holding in suits)
    try:
        cards = read_combination({**fields, "tricks": 1})
        tricks = sum(suit.holding.rounds for suit in cards.suits) - (cards.lose or 0)
        if recipe.extra:
            tricks = JointLayouts(cards).start.winners + random.choice(recipe.extra)
        return read_combination({**fields, "tricks": tricks})
    except InputError:
        return None


def _set(question: Combination, reasons: Sequence[str]) -> Problem | None:
    problem, started = combination_problem(question), process_time()
    try:
        trial = JointAnswer(question, settings(_PATIENCE))
        if trial.value < _LEAST_CHANCE or not joint_finding(problem, trial).is_sound:
            return None
    except TimeUp:
        return None
    if process_time() - started > _MOST_SECONDS or not _is_clear(trial, reasons):
        return None
    answer = JointAnswer(question, settings())  # as the check will find it, with no time limit
    finding = joint_finding(problem, answer)
    return answered(finding) if finding.is_sound and _is_clear(answer, reasons) else None


def _is_clear(answer: JointAnswer, reasons: Sequence[str]) -> bool:
    """A few rules make the whole chance, and there is a wrong way or a play with a name."""
    points = [*_points(answer.words.outline.points)]
    is_short = len(points) <= _MOST_POINTS and len(" ".join(points).split()) <= _MOST_WORDS
    has_trap = any(answer.value - each.attained.bound >= _LEAST_TRAP for each in answer.rivals)
    return (
        is_short
        and answer.value_as_told == answer.value
        and answer.reason is not None
        and answer.reason.kind in reasons
        and (has_trap or bool(answer.question.open_suits))
        and _needs_every_suit(answer)
    )


def _needs_every_suit(answer: JointAnswer) -> bool:
    """Each gives a chance of its own; or the defenders lead, and that makes a difference."""
    question, study = answer.question, answer.study
    if question.no_exit:
        return answer.value - (study.turns.with_exits or 0) >= _LEAST_GIFT
    chances = {at for each in study.additions for at, _ in each.lie.parts}
    return bool(question.attack) or (
        len(study.additions) > 1 and len(chances) == len(question.suits)
    )


def _points(points: Sequence[Point]) -> Iterator[str]:
    for each in points:
        yield each.text
        yield from _points(each.cases)

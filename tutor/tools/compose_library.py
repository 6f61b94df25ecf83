"""The seeded searches behind the library's own problems.

python -m tutor.tools.compose_library KIND [SEED] > FILE

KIND is suits, table, situations, scoring, several, hands, femkort or schnapsen.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from math import prod
from random import Random
from typing import Final

from tactics.cards import ACE, EAST, JACK, KING, NORTH, QUEEN, SOUTH, TEN, Holding
from tutor.endgames.games import GAMES
from tutor.explain import SAFETY_PLAY
from tutor.library import themes
from tutor.library.making import answered, endgame_problem, is_in_doubt, suit_problem
from tutor.library.openings import read_opening, written
from tutor.library.problem import Problem, SuitProblem
from tutor.library.solving import solve_together
from tutor.library.stored.reader import shipped
from tutor.library.stored.writer import library_text
from tutor.library.verdicts import judge
from tutor.model.question import Conditions, Contract, Defence, Goal, Question
from tutor.model.trick import first_position
from tutor.tools import compose_endings as endgames
from tutor.tools.compose_hands import hands
from tutor.tools.compose_several import several
from tutor.tools.compose_situations import situations

_FOR_A_THEME: Final = 12  # new holdings for each named play and each tactic
_FOR_A_CONDITION: Final = 12
_MOST_DEALS: Final = 2500
_MOST_LAYOUTS: Final = 64  # more are slow to prove, and hard to teach
_LOWEST_WORKING: Final = 7
_CLASSICS: Final = (
    Holding.of("AQT98", "5432"),
    Holding.of("KT84", "Q32"),
    Holding.of("AJ98", "K32"),
)


def _deal(random: Random) -> Holding:
    """High cards at random; the small ones are x's, so that no idle spot card splits a run."""
    while True:
        hands: list[list[int]] = [[], [], []]
        for card in range(ACE, _LOWEST_WORKING - 1, -1):
            random.choices(hands, (3, 2, 3 if card >= TEN else 5))[0].append(card)
        for card in range(2, random.randint(3, _LOWEST_WORKING)):
            random.choice(hands[:2]).append(card)
        north, south = sorted((sorted(hand)[::-1] for hand in hands[:2]), key=len, reverse=True)
        holding = Holding(tuple(north), tuple(south))
        layouts = prod(len(run) + 1 for run in holding.runs())
        if south and 6 <= len(north + south) <= 10 and len(north) <= 6 and layouts <= _MOST_LAYOUTS:
            return holding


def shape(holding: Holding) -> frozenset[tuple[int, ...]]:
    """The same for holdings that differ only in which hand is which, or in equal cards."""
    runs = holding.runs()
    return frozenset(
        tuple(sum(len(run) for run in runs if run[0] > card) for card in hand)
        for hand in holding.hands
    )


def _proven(asked: Sequence[Problem]) -> list[Problem]:
    findings = solve_together(asked)
    for finding in findings:
        if not finding.is_sound:
            print(f"{finding.problem.id} is left out: {judge(finding).reason}", file=sys.stderr)
    return [answered(finding) for finding in findings if finding.is_sound]


def _solved(question: Question) -> list[Problem]:
    """Its trick targets that are in doubt."""
    asked = [suit_problem(replace(question, goal=goal)) for goal in question.goals if goal.tricks]
    return list(filter(is_in_doubt, _proven(asked)))


def _books() -> list[SuitProblem]:
    """Published goals that are in doubt, with few enough cards missing to be quick."""
    printed = (each for each in shipped().suits if each.printed and is_in_doubt(each))
    small = (each for each in printed if 4 <= len(each.question.holding.missing) <= 6)
    return sorted(small, key=lambda each: each.id)


def _plain(random: Random) -> Question:
    return Question(_deal(random))


def _with_honour_offside(random: Random) -> Question:
    """Like A J 9 opposite the king, with the queen known to lie over the jack."""
    while True:
        holding = _deal(random)
        for hand, held in enumerate(holding.hands):
            for card in held[1:]:
                gaps = {card + 1, card - 1}.issubset(holding.missing)
                if card >= TEN and gaps and card - 2 in held and holding.hands[1 - hand][0] > card:
                    over = (card + 1,)
                    known = Conditions(east=over) if hand == NORTH else Conditions(west=over)
                    return Question(holding, known)


def _with_middle_cards(random: Random) -> Question:
    """Like Q 8 x opposite A 9 x: two high cards, the nine and the eight, but not the ten."""
    while True:
        holding = _deal(random)
        ours = {*holding.north, *holding.south}
        high = len(ours & {ACE, KING}), len(ours & {QUEEN, JACK})
        if high == (1, 1) and ours & {TEN, 9, 8} == {9, 8} and len(ours) <= 8:
            return Question(holding)


# Plain deals hardly ever call for these two, so each has deals of its own.
_RARE: Final = {"backward finesse": _with_honour_offside, "intra-finesse": _with_middle_cards}
_BRIEFS: Final = (
    (_plain, frozenset(themes.PLAY_NAMES + themes.TACTICS).difference(_RARE)),
    *((deal, frozenset({theme})) for theme, deal in _RARE.items()),
)


def suits(seed: int, wanted: int = _FOR_A_THEME, deals: int = _MOST_DEALS) -> Iterator[Problem]:
    """Holdings that no source prints, until each named play and each tactic has its share."""
    counts = Counter[str]()
    seen = {shape(each.question.holding) for each in shipped().suits if each.printed}
    for deal, sought in _BRIEFS:
        random = Random(seed)
        for _ in range(deals):
            if not (short := {theme for theme in sought if counts[theme] < wanted}):
                break
            question = deal(random)
            if shape(question.holding) in seen:
                continue
            seen.add(shape(question.holding))
            problems = [each for each in _solved(question) if (each.level or 0) > 1]
            if met := [theme for each in problems for theme in each.themes if theme in short]:
                counts[min(met, key=counts.__getitem__)] += 1
                yield from problems


def _vacant(random: Random, holding: Holding) -> Conditions:
    few = random.randint(6, 9)
    places = few, min(13, few + random.randint(2, 6))
    return Conditions(vacant=places if random.random() < 0.5 else places[::-1])


def _located(random: Random, holding: Holding) -> Conditions:
    card = holding.missing[:1]
    return Conditions(east=card) if random.randrange(2) == EAST else Conditions(west=card)


def _length(random: Random, holding: Holding) -> Conditions:
    half = len(holding.missing) // 2
    length = random.choice([(0, half), (half + 1, 13)])
    is_easts = random.randrange(2) == EAST
    return Conditions(east_length=length) if is_easts else Conditions(west_length=length)


def _entries(random: Random, holding: Holding) -> Conditions:
    few, lead = random.randint(0, 1), random.choice([NORTH, SOUTH])
    return Conditions(entries=random.choice([(few, None), (None, few)]), lead=lead)


def _fallible(defence: Defence) -> Callable[[Random, Holding], Conditions]:
    return lambda random, holding: Conditions(defence=defence)


_CONDITIONS: Final = (
    *(_vacant, _located, _length, _entries, _entries),
    *(_fallible("honest"), _fallible("beginner")),
)


def _plays(problem: Problem, book: SuitProblem) -> set[object]:
    """Its first plays as the book would name them. A cash is the same from either hand."""
    start = first_position(book.question.holding, book.question.conditions)
    named = written(start, (read_opening(start, text) for text in problem.stored.first or ()))
    openings = [read_opening(start, text) for text in named]
    return {frozenset(each[1:]) if start.is_master(max(each[1:])) else each for each in openings}


def table(seed: int, wanted: int = _FOR_A_CONDITION, deals: int = _MOST_DEALS) -> Iterator[Problem]:
    """Published goals, with a fact of the table that changes the best first play."""
    random = Random(seed)
    books = _books()
    used: set[Holding] = set()
    for conditions in _CONDITIONS:
        found = 0
        for book in random.sample(books, min(deals, len(books))):
            holding = book.question.holding
            if found == wanted or holding in used:
                continue
            known = conditions(random, holding)
            if sum(known.vacant) < len(holding.missing):
                continue
            for problem in _solved(Question(holding, known, book.question.goal)):
                if _plays(problem, book).isdisjoint(_plays(book, book)):
                    found += 1
                    used.add(holding)
                    yield problem


def scoring(seed: int, wanted: int = _FOR_A_CONDITION) -> Iterator[Problem]:
    """Holdings whose best line at matchpoints, or at IMPs, is not the best on average."""
    random = Random(seed)
    safe = [each for each in _books() if SAFETY_PLAY in each.themes]
    holdings = list(dict.fromkeys(each.question.holding for each in _books()))
    pairs = [Question(h, goal=Goal("matchpoints")) for h in random.sample(holdings, len(holdings))]
    teams = [
        replace(each.question, goal=Goal("imps", contract=Contract(3, "NT", tricks)))
        for each in random.sample(safe, len(safe))
        if (tricks := each.question.goals[0].tricks)
    ]
    classics = [Question(holding, goal=Goal("matchpoints")) for holding in _CLASSICS]
    for questions in (list(dict.fromkeys(classics + pairs)), teams):
        yield from chain.from_iterable(
            islice(filter(None, map(_against_average, questions)), wanted)
        )


def _against_average(question: Question) -> list[Problem]:
    """The problem and its fellow for the most tricks, if it gives up any."""
    asked = [suit_problem(replace(question, goal=Goal("average"))), suit_problem(question)]
    if len(both := _proven(asked)) < len(asked):
        return []
    most, takes = (each.stored.value for each in both)
    assert isinstance(takes, tuple)
    return both if sum(tricks * chance for tricks, chance in takes) != most else []


def _endings(game: str, seed: int) -> Iterator[Problem]:
    for ending in endgames.compose(GAMES[game], endgames.BRIEFS[game], seed):
        yield from map(answered, solve_together([endgame_problem(game, ending.fields)]))


_SEARCHES: Final[dict[str, Callable[[int], Iterator[Problem]]]] = {
    "suits": suits,
    "table": table,
    "situations": lambda seed: situations(_proven),  # nothing in it is left to chance
    "scoring": scoring,
    "several": several,
    "hands": hands,
    **{game: partial(_endings, game) for game in GAMES},
}


def main(arguments: Sequence[str]) -> None:
    match arguments:
        case [kind, *rest] if (
            kind in _SEARCHES and len(rest) <= 1 and all(map(str.isdecimal, rest))
        ):
            seed = int(rest[0]) if rest else 1
        case _:
            sys.exit(f"usage: python -m tutor.tools.compose_library {'|'.join(_SEARCHES)} [SEED]")
    found = {problem.id: problem for problem in _SEARCHES[kind](seed)}.values()
    command = f"python -m tutor.tools.compose_library {kind} {seed}"
    print(library_text(found, f"Found by `{command}`.\nEvery number is the tutor's own."), end="")


if __name__ == "__main__":
    main(sys.argv[1:])

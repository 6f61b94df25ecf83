"""Seeded questions in several suits: small ones for the plain search, and dealt ones."""

from dataclasses import replace
from itertools import count as counting
from random import Random

from tactics.cards import SUIT, Holding, letter, letters
from tests.plain_table import SEATS
from tutor.engine import Combiner
from tutor.model.errors import InputError
from tutor.model.several.question import Combination, Suit
from tutor.reading.combinations import read_combination
from tutor.reading.questions import read_question

_MOST_LAYOUTS = 400
_FAMILIAR = """
AQ/32 K2/43 A2/43 A32/54 A2/- AKQ2/543 AK32/654 AKJ/432 KQ2/543 KQJ/32 AQJ/432 AJT/432
KJ/32 AK/Q32 QJT/32 AKT9/QJ2 AKJT9/8765 AQJT9/5432 AKQT/9876 AKQ32/654 KQJT/432 Q2/A43 AKQJ/T98
"""


def suit(name, holding, **known):
    north, south = holding.split("/")
    question = read_question({"north": north or "-", "south": south or "-", **known})
    return Suit(name, question.holding, question.conditions)


def asked(suits, tricks, **fields):
    return read_combination({"suits": suits, "tricks": tricks, **fields})


def _hands(rng, longest, missing):
    """Four real hands, and the cards that nobody was given."""
    north, south = rng.randint(1, longest), rng.randint(0, longest)
    north, south = rng.sample([north, south], 2)
    if missing is None:  # a short suit, with few runs against it
        while True:
            ours = rng.sample([*range(8, 15), 2, 3, 4], north + south)
            if len(Holding(tuple(sorted(ours, reverse=True)), ()).runs()) <= 2:
                break
        theirs, spare = [card for card in rng.sample(SUIT, 13) if card not in ours], []
    else:
        cards = rng.sample(SUIT, 13)
        ours, rest = cards[: north + south], cards[north + south :]
        theirs, spare = rest[:missing], rest[missing:]
    west = sum(rng.random() < 0.5 for _ in theirs)
    return {"N": ours[:north], "S": ours[north:], "W": theirs[:west], "E": theirs[west:]}, spare


def _small_suit(rng, name, longest, most_missing, lengths):
    """`lengths` are those of the tricks played. Spare cards are thrown, to leave an ending."""
    missing = None if rng.random() < 0.2 else rng.randint(1, most_missing)
    hands, spare = _hands(rng, longest + (4 in lengths), missing)
    half = len(spare) // 2
    holding = f"{letters(hands['N'] + spare[:half])}/{letters(hands['S'] + spare[half:])}"
    played = [f"{s}~{letters(c)}" for s, c in (("N", spare[:half]), ("S", spare[half:])) if c]
    west, points = len(hands["W"]), sum(max(card - 10, 0) for card in hands["W"])
    known = {
        "ruffs": (rng.randint(0, 2), rng.randint(0, 1)),
        "west": letters(hands["W"][:1]),
        "east": letters(hands["E"][:1]),
        "west_length": (rng.randint(0, west), rng.randint(west, west + 1)),
        "west_points": (rng.randint(0, points), rng.randint(points, 10)),
    }
    known = {
        key: each for key, each in known.items() if rng.random() < 0.1 + 0.15 * (key == "ruffs")
    }
    for length in lengths:
        seats = (SEATS * 2)[rng.randrange(4) :][:length]
        if hands[seats[0]]:
            cards = [letter(hands[s].pop()) if hands[s] else rng.choice("---R") for s in seats]
            played.append(f"{seats[0]}:{' '.join(cards)}")
    distrust = bool(lengths) and rng.random() < 0.2
    return suit(name, holding, **known, played="; ".join(played), distrust=distrust)


def _shared(rng, names, is_under_way):
    shared = {
        "lose": (0.6, rng.randint(0, 2)),
        "entries": (0.35, (rng.choice([None, 0, 0, 1]), rng.choice([None, 0, 1, 2]))),
        "lead": (0.4 * (not is_under_way), rng.choice(SEATS)),
        "vacant": (0.25, (rng.randint(6, 13), rng.randint(6, 13))),
        "danger": (0.15, rng.randint(0, 1)),
    }
    found = {key: each for key, (often, each) in shared.items() if rng.random() < often}
    attack = "".join(name for name in names if rng.random() < 0.6) or names[0]
    return found | rng.choice([{}, {"attack": attack}, {"attack": attack}, {"no_exit": True}])


def small_suits(seed, count=None):
    """A question with some of each condition, whose target is every trick that could be won."""
    rng = Random(seed)
    while True:
        names = "SHD"[: count or rng.choice([1, 2, 2, 2, 2, 3])]
        longest, missing = {1: (4, 5), 2: (3, 4), 3: (2, 2)}[len(names)]
        lengths = [[4] * (rng.random() < 0.15) for _ in names]
        begun = rng.choice([[], [], [], [], [], [1], [2], [3]])
        rng.choice(lengths).extend(begun)
        try:
            suits = [
                _small_suit(rng, name, rng.randint(2, longest), missing, each)
                for name, each in zip(names, lengths, strict=True)
            ]
        except InputError:
            continue
        return Combination((*suits,), 1, **_shared(rng, names, bool(begun)))


def familiar_suits(seed, count=None):
    """Whole suits such as books show, with no card thrown."""
    rng = Random(seed)
    names = "SHD"[: count or rng.choice([1, 2, 2, 2, 2, 3])]
    suits = [
        suit(name, "/".join(rng.sample(rng.choice(_FAMILIAR.split()).split("/"), 2)))
        for name in names
    ]
    shared = _shared(rng, names, False)
    shared.pop("vacant", None)
    return Combination((*suits,), 1, **shared)


def dealt(seed):
    """Three or four suits of a real deal, for a few more tricks than there are on top."""
    rng = Random(seed)
    while True:
        pack = rng.sample([(name, card) for name in "SHDC" for card in SUIT], 26)
        if sum(max(card - 10, 0) for _, card in pack) >= 22 and len({*dict(pack)}) == 4:
            break
    suits, top = [], 0
    for name in sorted(rng.sample("SHDC", rng.choice([3, 4])), key="SHDC".index):
        hands = [[c for n, c in hand if n == name] for hand in (pack[:13], pack[13:])]
        suits.append(suit(name, "/".join(map(letters, hands))))
        masters = [card for card in hands[0] + hands[1] if card > max(suits[-1].holding.missing)]
        top += min(len(masters), suits[-1].holding.rounds)
    shared = _shared(rng, [each.name for each in suits], False) | {"lose": rng.randint(1, 4)}
    shared.pop("vacant", None)
    return Combination((*suits,), top + rng.randint(1, 3), **shared)


def small(seed, count=None, draw=small_suits):
    """Two seeds in three are for a target in doubt, and one of those for a line that must guess.

    The engine only picks the question. Every third seed is left to chance, in case it is blind.
    """
    for attempt in counting(seed * 10_000):
        question = draw(attempt, count)
        try:
            combiner = Combiner(question)
            if combiner.is_blurred or combiner.layouts.size > _MOST_LAYOUTS:
                continue
        except InputError:
            continue
        most = question.won + sum(each.holding.rounds for each in question.suits)
        for tricks in range(1, most + 1):
            combiner = Combiner(replace(question, tricks=tricks))
            seen = combiner.possible([combiner.whole])
            if seed % 3 == 0:
                if not seen or Random(attempt + tricks).random() < 0.4:
                    return combiner.question
            elif not seen:
                break
            elif combiner.quick([combiner.whole]) != (seen, combiner.layouts.all)[seed % 3 == 1]:
                return combiner.question


def seeded(seed):
    return small(seed, draw=familiar_suits if seed % 4 == 3 else small_suits)

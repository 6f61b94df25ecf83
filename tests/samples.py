"""Seeded holdings and conditions, small enough for the plain search."""

from hypothesis import HealthCheck, Phase, assume, settings
from hypothesis import strategies as st

from tactics.cards import SUIT, Holding, letter, letters
from tests.plain import plain_chances
from tutor.engine import Solver
from tutor.explain.answer import Teacher
from tutor.model.question import Conditions
from tutor.reading.questions import read_question


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        phases=(Phase.explicit, Phase.generate),  # shrinking a failure could take many minutes
        suppress_health_check=list(HealthCheck),
    )


@st.composite
def holdings(draw, least=8, most=11, longest=5):
    ours = draw(st.permutations(SUIT))[: draw(st.integers(least, most))]
    longest = max(longest, (len(ours) + 1) // 2)
    cut = draw(st.integers(max(0, len(ours) - longest), min(longest, len(ours))))
    holding = Holding(*(tuple(sorted(hand, reverse=True)) for hand in (ours[:cut], ours[cut:])))
    assume(len(holding.runs()) <= 5)  # a few with more take many seconds
    return holding


def small_holdings():
    """Few cards missing, or few to play and few runs. Five opposite five is slow to search."""
    short = holdings(least=1, most=6, longest=3).filter(lambda holding: len(holding.runs()) <= 3)
    return short | holdings(least=9, most=9).filter(lambda holding: len(holding.runs()) <= 2)


@st.composite
def at_the_table(draw):
    holding = draw(holdings(least=3, most=6, longest=3).filter(lambda h: len(h.runs()) <= 3))
    located = draw(st.sampled_from([(), *((card,) for card in holding.missing)]))
    entries = st.sampled_from([None, 0, 1, 2])
    conditions = Conditions(
        vacant=(draw(st.integers(6, 13)), draw(st.integers(6, 13))),
        **{draw(st.sampled_from(["west", "east"])): located},
        west_length=draw(st.sampled_from([(0, 13), (1, 13), (0, 2)])),
        entries=(draw(entries), draw(entries)),
        lead=draw(st.sampled_from([None, 0, 1])),
        defence=draw(st.sampled_from(["best", "best", "honest", "beginner"])),
    )
    assume(plain_chances(holding, conditions))
    return holding, conditions


def situation(rng, missing=(3, 5), longest=4):
    """A question from the table: a real deal, some of it played, and some of each condition."""
    suit = rng.sample(SUIT, len(SUIT))
    out = rng.randint(*missing)
    west, ours = rng.randint(0, out), suit[out : out + rng.randint(3, 2 * longest)]
    # Cards that nobody was given have been thrown, so that a short suit is as quick as a long one.
    spare, cut = (
        suit[out + len(ours) :],
        rng.randint(max(0, len(ours) - longest), min(longest, len(ours))),
    )
    hands = {"W": suit[:west], "E": suit[west:out], "N": ours[:cut], "S": ours[cut:]}
    fields = {"north": letters(hands["N"] + spare), "south": letters(hands["S"])}
    played = [f"N~{letters(spare)}"] if spare else []
    points = sum(max(card - 10, 0) for card in hands["W"])
    known = {
        "ruffs": (rng.randint(0, 2), rng.randint(0, 2)),
        "lose": rng.randint(0, 1),
        "danger": rng.choice("WE"),
        "west_points": (rng.randint(0, points), rng.randint(points, 10)),
        "entries": (rng.choice([None, 0, 1]), rng.choice([None, 0, 1, 2])),
        "defence": rng.choice(["honest", "beginner"]),
        "vacant": (rng.randint(7, 13), rng.randint(7, 13)),
        "east": letters(hands["E"][:1]),
    }
    fields |= {name: value for name, value in known.items() if rng.random() < 0.3}
    for length in rng.choice([[], [1], [1], [2], [3], [4], [4, 1], [4, 2]]):
        seats = ("NESW" * 2)[rng.randrange(4) :][:length]
        if hands[seats[0]] and (hands["N"] or hands["S"]):
            cards = [
                letter(hands[seat].pop()) if hands[seat] else rng.choice("--R") for seat in seats
            ]
            played.append(f"{seats[0]}:{' '.join(cards)}")
    return fields | {"played": "; ".join(played), "distrust": bool(played) and rng.random() < 0.2}


def answer_for(holding, tricks=None, **fields):
    question = read_question({"north": holding, **fields})
    return Teacher(Solver(question.holding, question.conditions), question.seats).answer(tricks)


def by_west(solver, results):
    """Results as the plain search keys them."""
    return {layout.west: results[layout] for layout in solver.layouts.all}

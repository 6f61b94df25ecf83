"""The follower's choice at the fifth trick, laid out for each card that may lie face down."""

from collections.abc import Iterable
from fractions import Fraction
from math import isqrt

from tutor.endgames.cards import PackCard, names
from tutor.endgames.femkort.words import signed
from tutor.endgames.schnapsen import planner, story
from tutor.endgames.schnapsen.choice import Continuation
from tutor.endgames.schnapsen.rules import SchnapsenDeal
from tutor.endgames.schnapsen.search import outcomes, variance
from tutor.endgames.schnapsen.summary import CardValues, figure, verdict
from tutor.model.figures import decimal
from tutor.model.prose import (
    Outline,
    Point,
    Section,
    Table,
    capitalised,
    listed,
)


def _spread(results: tuple[int, ...]) -> str:
    """The standard deviation. The root is cut off far below the places that are shown."""
    square, scale = variance(results), 10**9
    return decimal(Fraction(isqrt(square.numerator * scale**2 // square.denominator), scale))


def refutation(position: SchnapsenDeal, card: PackCard) -> str:
    """The play in the layout where this card falls furthest behind the best."""
    you = position.mover
    results, better = outcomes(position, card), outcomes(position, planner.first_card(position))
    worst = max(range(len(results)), key=lambda n: better[n] - results[n])
    after = position.layouts(card)[worst]
    drawn = position.unseen[worst] if after.leader == you else position.face_up
    start = f"you {'win the trick' if after.leader == you else 'duck'} and draw {drawn}"
    if after.over:
        return f"{capitalised(story.ending(after, you))}."
    ending = story.told(after, planner.plan(after, 1 - you), you)
    return f"With {position.unseen[worst]} face down, {start}. {ending}"


def _grouped(told: Iterable[tuple[PackCard, str]]) -> list[tuple[str, str]]:
    """Cards with the same story, told once."""
    cards: dict[str, list[PackCard]] = {}
    for card, text in told:
        cards.setdefault(text, []).append(card)
    return [(listed(names(same), "or"), text) for text, same in cards.items()]


def sections(
    position: SchnapsenDeal, values: CardValues, lines: tuple[Continuation, ...]
) -> list[Section]:
    best, rows = max(values.values()), []
    for card, value in values.items():
        results = outcomes(position, card)
        rows.append((str(card), *map(signed, results), figure(value), _spread(results)))
    headings = ("Play", *names(position.unseen), "Expected", "Spread")
    marked = frozenset(n for n, value in enumerate(values.values()) if value == best)
    table = Table(headings, tuple(rows), frozenset(range(1, len(headings))), marked)
    key = (
        "Your game points for each card that may lie face down. The spread, or volatility, "
        "is their standard deviation."
    )
    endings = _grouped(
        (down, story.told(line[0].after, line[1:], position.mover))
        for down, line in zip(position.unseen, lines, strict=True)
    )
    points = tuple(
        Point(f"With {cards} face down: {text[0].lower()}{text[1:]}") for cards, text in endings
    )
    found = [
        Section("layouts", "What happens for each unseen card", (key, table)),
        Section("line", f"The ending after {lines[0][0].card}", (Outline(points),)),
    ]
    wrong = _grouped(
        (card, f"{verdict(value, True)}. {refutation(position, card)}")
        for card, value in values.items()
        if value < best
    )
    if wrong:
        outline = Outline(tuple(Point(f"{cards} {text}") for cards, text in wrong))
        found.append(Section("cards", "The other cards", (outline,)))
    text = "The trace does not apply: the stock is not yet exhausted."
    return [*found, Section("trace", "The last trick", (text,))]

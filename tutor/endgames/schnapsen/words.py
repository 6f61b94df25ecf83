"""A Schnapsen ending explained: the idea, the line with its count, and each wrong card."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from statistics import pstdev

from tutor.endgames.cards import SUIT_NAMES, PackCard, names, spelt
from tutor.endgames.femkort.theory import favoured, pairs, trace
from tutor.endgames.game import CardValues, Move, NamedIdea, best_of, choice_matters, signed
from tutor.endgames.schnapsen import planner, search, story
from tutor.endgames.schnapsen.choice import SchnapsenLine
from tutor.endgames.schnapsen.last_trick import as_femkort, obstacles
from tutor.endgames.schnapsen.rules import GAME, PACK_POINTS, SchnapsenDeal
from tutor.endgames.schnapsen.story import figure, game_points, verdict
from tutor.model.text.figures import decimal
from tutor.model.text.prose import (
    Explanation,
    Outline,
    Point,
    Section,
    Table,
    capitalised,
    counted,
    listed,
    number,
)


def _new_ideas(line: SchnapsenLine) -> Iterator[tuple[Move[SchnapsenDeal], tuple[NamedIdea, ...]]]:
    """The moves that bring in a new idea. A cash-out names its own cards, and ends the list."""
    seen: set[str] = set()
    for move in line:
        fresh = tuple(reason for reason in move.reasons if reason.idea not in seen)
        seen |= planner.ROUTINE | {reason.idea for reason in fresh}
        if fresh:
            yield move, fresh
        if planner.CASHING_OUT in seen:
            return


def _instruction(move: Move[SchnapsenDeal]) -> str:
    return f"{'play' if move.position.led else 'lead'} {move.card}"


def _opening(values: CardValues, first: Move[SchnapsenDeal]) -> str:
    value, instruction = values[first.card], f"{capitalised(_instruction(first))}."
    if len(values) == 1:
        return f"You must {_instruction(first)}."
    if not choice_matters(values):
        return f"Every legal card {verdict(first.position, value)}. {instruction}"
    is_lost = value < 0 and not first.position.face_up
    lost = "The game is lost, but you can keep the cost down. " * is_lost
    unnamed = " The search finds it best, though no named idea accounts for it."
    return lost + instruction + unnamed * (not first.reasons)


def _prospects(position: SchnapsenDeal, card: PackCard, value: Fraction) -> str:
    results = search.outcomes(position, card)
    wins = sum(result > 0 for result in results)
    chance = f"You win in {number(wins)} of the {counted(len(results), 'layout')}"
    if wins in (0, len(results)):
        chance = f"You {'win' if wins else 'lose'} whichever card is face down"
    return f"{chance}, and {card} {verdict(position, value)}."


def _summary(position: SchnapsenDeal, values: CardValues, line: SchnapsenLine) -> str:
    """The book version: the card, the ideas behind it, and the result."""
    first, previous = line[0], 0
    value, sentences = values[first.card], [_opening(values, first)]
    for move, reasons in _new_ideas(line):
        soon = line.index(move) - previous <= 2
        previous = line.index(move)
        if move is not first:
            sentences.append(f"{'Then' if soon else 'Later,'} {_instruction(move)}.")
        sentences += [reason.text for reason in reasons]
    if position.face_up:
        sentences.append(_prospects(position, first.card, value))
    else:
        sentences.append(f"Against best play {story.ending(line[-1].after, position.mover)}.")
    equals = [card for card in best_of(values) if card != first.card]
    if 0 < len(equals) < len(values) - 1:
        sentences.append(f"Starting with {listed(names(equals), 'or')} is just as good.")
    return " ".join(sentences)


def _position_section(position: SchnapsenDeal) -> Section:
    you = position.mover
    rows = [("You", spelt(position.hands[you])), ("Opponent", spelt(position.hands[1 - you]))]
    stock = "The stock is exhausted"
    if position.face_up:
        rows += [("Unseen", spelt(position.unseen)), ("Face up", str(position.face_up))]
        stock = "This is the fifth trick: one unseen card lies face down, and he holds the rest"
    elif position.closer is not None:
        closer, other = ("You", "he") if position.closer == you else ("He", "you")
        stock = (
            f"{closer} closed the stock when {other} had {position.points_at_close or 'no trick'}"
        )
    turn = f"He has led {position.led}" if position.led else "You are on lead"
    trumps = f"{capitalised(SUIT_NAMES[position.trump])} are trumps"
    facts = f"{trumps}. {stock}. {story.count(position, you)} {turn}{_marriage(position)}."
    blocks = Table(("", ""), tuple(rows)), facts, miscount(position)
    return Section("position", "", tuple(filter(None, blocks)))


def _marriage(position: SchnapsenDeal) -> str:
    """What follows `He has led ♣Q`."""
    worth, fits = position.marriage_led, position.may_include_marriage
    if not worth:
        return ""
    if position.settled:
        return f" and declared {worth}, which is counted" if fits else ", declaring no marriage"
    room = "may or may not" if fits else "does not"
    return f" from a marriage worth {worth}, which his score {room} include"


def miscount(position: SchnapsenDeal) -> str:
    if position.marriages_scored is not None or position.closer is not None:
        return ""
    return (
        f"The scores and these cards come to {position.total}, but the pack holds {PACK_POINTS}, "
        "plus any marriages. Check the points, or say who closed. The answer is for the position "
        "as given."
    )


def _line_section(position: SchnapsenDeal, line: SchnapsenLine) -> Section:
    you = position.mover
    rows: list[tuple[str, ...]] = []
    leads = {move.after: move for move in line}
    for move in line:
        trick = move.position
        if trick.led is None and not move.after.over:
            continue
        lead = leads.get(trick) if trick.led else move
        declared = lead.position.marriage(lead.card) if lead else 0
        ideas = [reason.idea for reason in (*(lead.reasons if lead else ()), *move.reasons)]
        rows.append(
            (
                f"{'You' if trick.leader == you else 'He'}",
                f"{trick.led or move.card}{f' and {declared}' * bool(declared)}",
                str(move.card) if trick.led else "",
                str(move.after.points[you]),
                str(move.after.points[1 - you]),
                ", ".join(i for i in dict.fromkeys(ideas) if not rows or i not in planner.ROUTINE),
            )
        )
    table = Table(("On lead", "Lead", "Reply", "You", "He", "Idea"), tuple(rows), frozenset({3, 4}))
    return Section("line", "The line, with the count", (table,))


def _shortfall(position: SchnapsenDeal, value: Fraction, best: Fraction) -> str:
    """A wrong card's result, and the threshold it misses if the winner is the same."""
    exhausted = position.closer is None
    if value > 0:
        since = "he takes a trick" if value == 2 else "he gets to 33"
        return f"wins only {game_points(value)}" + f", since {since}" * exhausted
    since = "you take no trick" if value == -3 else "you stay short of 33"
    return verdict(position, value) + f", since {since}" * (best < 0 and exhausted)


def _cards_section(position: SchnapsenDeal, values: CardValues) -> Section:
    best = max(values.values())
    points = [Point(f"{listed(names(best_of(values)), 'or')} {verdict(position, best)}.")]
    for card in sorted(values, key=lambda card: -values[card]):
        if values[card] < best:
            result = _shortfall(position, values[card], best)
            points.append(Point(f"{card} {result}. {story.refutation(position, card)}"))
    return Section("cards", "Every card", (Outline(tuple(points)),))


def _layouts_section(position: SchnapsenDeal, values: CardValues) -> Section:
    rows = []
    for card, value in values.items():
        results = search.outcomes(position, card)
        spread = decimal(Fraction(pstdev(results)))
        rows.append((str(card), *map(signed, results), figure(value), spread))
    headings = ("Play", *names(position.unseen), "Expected", "Spread")
    marked = frozenset(n for n, card in enumerate(values) if card in best_of(values))
    table = Table(headings, tuple(rows), frozenset(range(1, len(headings))), marked)
    key = (
        "Your game points for each card that may lie face down. The spread, or volatility, "
        "is their standard deviation."
    )
    return Section("layouts", "What happens for each unseen card", (key, table))


def _told_once(stories: Iterable[tuple[PackCard, str]], form: str) -> tuple[Outline]:
    """A point for each story. `form` has a place for the cards that share it, and one for it."""
    sharing: dict[str, list[str]] = {}
    for card, text in stories:
        sharing.setdefault(text, []).append(str(card))
    points = (Point(form.format(listed(cards, "or"), text)) for text, cards in sharing.items())
    return (Outline(tuple(points)),)


def _fifth_trick_sections(
    position: SchnapsenDeal, values: CardValues, lines: tuple[SchnapsenLine, ...]
) -> Iterator[Section]:
    yield _layouts_section(position, values)
    told = (story.told(line[0].after, line[1:], position.mover) for line in lines)
    endings = zip(position.unseen, map(story.continued, told), strict=True)
    heading = f"The ending after {lines[0][0].card}"
    yield Section("line", heading, _told_once(endings, "With {} face down: {}"))
    if wrong := [card for card in values if card not in best_of(values)]:
        costs = (f"{verdict(position, values[c])}. {story.refutation(position, c)}" for c in wrong)
        yield Section(
            "cards", "The other cards", _told_once(zip(wrong, costs, strict=True), "{} {}")
        )


def _trace_section(position: SchnapsenDeal) -> Section:
    if failures := obstacles(position):
        text = f"The trace does not apply: {'; '.join(failures)}."
        return Section("trace", "The last trick", (text,))
    femkort = as_femkort(position)
    total = trace(femkort.hands)
    rows = [(str(a), str(b), "+1" if a.rank > b.rank else "-1") for a, b in pairs(femkort.hands)]
    ahead = "you" if favoured(total, femkort.leader) == 0 else "him"
    outcome = f"Your trace is {signed(total)}, which gives the last trick to {ahead}"
    outcome += " as the player on lead" * (total == 0)
    outcome += ", provided the lead was right." if position.led and ahead == "him" else "."
    applies = (
        "The trace decides this ending: the stock was not closed, and however the cards are played "
        "nobody can trump and nobody can reach 66. Pair the hands off from the top of each suit."
    )
    table = (Table(("You", "He", "Pair"), tuple(rows), frozenset({2})),) if rows else ()
    return Section("trace", "The last trick", (applies, *table, outcome))


def why(position: SchnapsenDeal, card: PackCard) -> str:
    """The reason for a best card, or the refutation of another."""
    values = search.values(position)
    if card not in best_of(values):
        return story.refutation(position, card)
    reasons = " ".join(reason.text for reason in planner.lines_with(position, card)[0][0].reasons)
    return reasons or f"No card does better: it {verdict(position, values[card])}."


def _themes(values: CardValues, line: SchnapsenLine) -> tuple[str, ...]:
    themes = [reason.idea for _, reasons in _new_ideas(line) for reason in reasons]
    end, results = line[-1].after, set(values.values())
    by_last_trick = end.over and end.closer is None and max(end.points) < GAME
    if by_last_trick and min(results) < 0 < max(results):
        themes.append(planner.LAST_TRICK)
    return tuple(dict.fromkeys(themes))


def explain(
    position: SchnapsenDeal, values: CardValues, lines: tuple[SchnapsenLine, ...], sure: bool
) -> Explanation:
    if position.over:  # the marriage that was led has ended the game
        end = f"His marriage ends the game before you play. {story.state(position, position.mover)}"
        result = story.outcome(position, Fraction(position.payoff(position.mover)))
        return Explanation(result, end, (_position_section(position), Section("plan", "", (end,))))
    line, result = lines[0], story.outcome(position, max(values.values()))
    if position.face_up:
        line = line[:1]  # the play goes on differently in each layout
        detail = tuple(_fifth_trick_sections(position, values, lines))
    else:
        detail = _line_section(position, line), _cards_section(position, values)
    plan = _summary(position, values, line)
    opening = _position_section(position), Section("plan", "", (plan,))
    headline = f"{result} with best play" + ", confirmed by exhaustive search" * sure
    sections = *opening, *detail, _trace_section(position)
    return Explanation(headline, plan, sections, _themes(values, line))

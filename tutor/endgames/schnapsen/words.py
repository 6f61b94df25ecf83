"""A Schnapsen ending explained: the idea, the line with its count, and each wrong card."""

from fractions import Fraction

from tutor.endgames.cards import SUIT_NAMES, PackCard, Player, names, spelt
from tutor.endgames.femkort.trace import favoured, suits_in_order, trace
from tutor.endgames.femkort.words import signed
from tutor.endgames.schnapsen import fifth_trick, planner, story
from tutor.endgames.schnapsen.choice import Continuation
from tutor.endgames.schnapsen.last_trick import Obstacles, as_femkort, obstacles
from tutor.endgames.schnapsen.rules import GAME, MARRIAGE, PACK_POINTS, SchnapsenDeal
from tutor.endgames.schnapsen.summary import CardValues, figure, new_ideas, summary, verdict
from tutor.model.prose import (
    Block,
    Explanation,
    Outline,
    Point,
    Section,
    Table,
    capitalised,
    listed,
)


def state(position: SchnapsenDeal, you: Player) -> str:
    if position.over:
        return f"{capitalised(story.ending(position, you))}."
    return f"{capitalised(story.score(position, you))}."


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
    facts = f"{trumps}. {stock}. {state(position, you)} {turn}."
    blocks: list[Block] = [Table(("", ""), tuple(rows)), facts]
    if doubt := miscount(position):
        blocks.append(doubt)
    return Section("position", "", tuple(blocks))


def miscount(position: SchnapsenDeal) -> str:
    """With no closing, every card is in a hand or a trick, so the score can be checked."""
    stock = (position.face_up, *position.unseen) if position.face_up else ()
    total = sum(position.points) + sum(
        c.rank for c in (*position.hands[0], *position.hands[1], *stock)
    )
    adds_up = total >= PACK_POINTS and (total - PACK_POINTS) % MARRIAGE == 0
    if adds_up or position.closer is not None:
        return ""
    return (
        f"The scores and these cards come to {total}, but the pack holds {PACK_POINTS}, plus any "
        "marriages. Check the points, or say who closed. The answer is for the position as given."
    )


def _line_section(position: SchnapsenDeal, line: Continuation) -> Section:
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
        return f"wins only {story.game_points(int(value))}" + f", since {since}" * exhausted
    since = "you take no trick" if value == -3 else "you stay short of 33"
    return verdict(value, False) + f", since {since}" * (best < 0 and exhausted)


def _cards_section(position: SchnapsenDeal, values: CardValues) -> Section:
    best = max(values.values())
    good = [card for card in values if values[card] == best]
    points = [Point(f"{listed(names(good), 'or')} {verdict(best, False)}.")]
    for card in sorted(values, key=lambda card: -values[card]):
        if values[card] < best:
            result = _shortfall(position, values[card], best)
            points.append(Point(f"{card} {result}. {story.refutation(position, card)}"))
    return Section("cards", "Every card", (Outline(tuple(points)),))


def _failures(found: Obstacles, you: Player) -> list[str]:
    def who(seat: Player) -> str:
        return "you" if seat == you else "he"

    chances = []
    if found.ruff:
        chances.append(f"{who(found.ruff[0])} can trump a {SUIT_NAMES[found.ruff[1]][:-1]}")
    if found.sixty_six is not None:
        chances.append(f"{who(found.sixty_six)} can reach 66")
    closed = ["the stock was closed, so the last trick counts for nothing"] * found.closed
    return closed + [f"on some lines {listed(chances)}"] * bool(chances)


def _trace_section(position: SchnapsenDeal) -> Section:
    you = position.mover
    if failures := _failures(obstacles(position), you):
        text = f"The trace does not apply: {'; '.join(failures)}."
        return Section("trace", "The last trick", (text,))
    femkort = as_femkort(position, you)
    total, rows = trace(femkort.hands), []
    for suit in suits_in_order(femkort.hands):
        rows += [(str(a), str(b), "+1" if a.rank > b.rank else "-1") for a, b in suit.pairs]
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


def why(position: SchnapsenDeal, card: PackCard, values: CardValues) -> str:
    """The reason for a best card, or the refutation of another."""
    best = max(values, key=lambda card: values[card])
    if values[card] == values[best]:
        lines = planner.lines_with(position, card)
        reasons = " ".join(reason.text for reason in lines[0][0].reasons)
        return (
            reasons or f"No card does better: it {verdict(values[card], bool(position.face_up))}."
        )
    if position.face_up:
        return fifth_trick.refutation(position, card)
    return story.refutation(position, card)


def _themes(values: CardValues, line: Continuation) -> tuple[str, ...]:
    themes = [reason.idea for _, reasons in new_ideas(line) for reason in reasons]
    end, results = line[-1].after, set(values.values())
    by_last_trick = end.over and end.closer is None and max(end.points) < GAME
    if by_last_trick and min(results) < 0 < max(results):
        themes.append(planner.LAST_TRICK)
    return tuple(dict.fromkeys(themes))


def explain(
    position: SchnapsenDeal, values: CardValues, lines: tuple[Continuation, ...]
) -> Explanation:
    # At the fifth trick the play goes on differently in each layout.
    line = lines[0][:1] if position.face_up else lines[0]
    card, plan = line[0].card, summary(position, values, line)
    sections = [_position_section(position), Section("plan", "", (plan,))]
    if position.face_up:
        sections += fifth_trick.sections(position, values, lines)
    else:
        sections += [
            _line_section(position, lines[0]),
            _cards_section(position, values),
            _trace_section(position),
        ]
    value = values[card]
    result = f"You {'win' if value > 0 else 'lose'} {story.game_points(abs(int(value)))}"
    if position.face_up:
        result = f"You can expect {figure(value)} game point{'s' * (abs(value) != 1)}"
    headline = f"{result} with best play, confirmed by exhaustive search"
    return Explanation(headline, plan, tuple(sections), _themes(values, line))

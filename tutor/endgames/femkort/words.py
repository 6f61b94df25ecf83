"""A Femkort deal explained: the trace pair by pair, the cards that win, and a sample game."""

from typing import Final

from tutor.endgames.cards import BothHands, OpenHand, PackCard, hand, names, seated, spelt
from tutor.endgames.femkort import theory
from tutor.endgames.femkort.rules import EAST, SEATS, WEST, FemkortDeal
from tutor.endgames.femkort.search import MOST_CARDS
from tutor.endgames.femkort.theory import BY_THE_TRACE, excess, pairs, trace
from tutor.endgames.game import CardValues, Move, NamedIdea, Playout, signed
from tutor.model.text.prose import (
    Explanation,
    Outline,
    Point,
    Section,
    Table,
    counted,
    listed,
    number,
)

IDEAS: Final = {
    1: "leading a loser",
    2: "leading the lowest winner",
    3: "winning cheaply",
    4: "playing low",
    5: "running the excess",
    6: "discarding excess",
    BY_THE_TRACE: "breaking a lost pair",
}
ZERO_TRACE: Final = "zero trace"
EXCESS_TRAP: Final = "excess trap"
FOR_EAST: Final = "The trace is always counted for West, so a minus is in East's favour."

RULES: Final = {
    1: "Lead a card that loses its pair. You give up the lead, and the trace moves one your way.",
    2: "If you win every pair, lead the lowest paired card of a suit. That uses up one pair, "
    "and you still win all the others.",
    3: "If you can take the trick, take it as cheaply as you can. The trace may move one "
    "against you, but the lead is yours.",
    4: "If you cannot take the trick, play your lowest card of the suit. The trace moves at "
    "least one your way.",
    5: "With only excess cards left, lead them. Nothing can beat them, and the trace stays at 0.",
    6: "If you cannot follow suit, discard an excess card. The trace does not move.",
    BY_THE_TRACE: "Just after a mistaken lead, rule 6 can hand the game back. Choose the discard "
    "by the trace it leaves.",
}


def state(position: FemkortDeal) -> str:
    if position.over:
        return f"{SEATS[position.leader]} takes the last trick and wins."
    doing = "is on lead" if position.led is None else f"has led {position.led}"
    return f"West's trace is {signed(trace(position.hands))} and {SEATS[position.leader]} {doing}."


def reason(position: FemkortDeal, card: PackCard, rule: int) -> NamedIdea:
    """Why the rule picks this card."""
    seat, other = position.mover, SEATS[1 - position.mover]
    partner = {pair[seat]: pair[1 - seat] for pair in pairs(position.hands)}
    text = {
        1: f"it loses its pair to {partner.get(card)}, so giving it up gains one on the trace",
        2: f"{SEATS[seat]} wins every pair, and leading the lowest paired card keeps it so",
        3: "it takes the trick as cheaply as possible",
        4: f"{position.led} cannot be beaten, and this is the cheapest card to give up",
        5: f"{other} cannot follow to any of {SEATS[seat]}'s cards",
        6: "it is an excess card, so every pair stays as it is",
        BY_THE_TRACE: f"discarding it breaks up a pair that {other} wins, "
        "which an excess card would not do",
    }[rule]
    return NamedIdea(IDEAS[rule], text)


def consequence(position: FemkortDeal, card: PackCard) -> str:
    """What a card leads to, against the best reply."""
    after = position.play(card)
    if after.led is None:
        if after.over:
            return state(after)
        total = trace(after.hands)
        left = signed(total) if total else f"0 with {SEATS[after.leader]} on lead"
        return f"West's trace is then {left}, so {SEATS[theory.winner(after)]} wins."
    reply, _ = theory.choose(after)
    verb = "discards" if reply.suit != card.suit else "plays"
    if after.taker(reply) == after.mover:
        verb = "wins with"
    return f"{SEATS[after.mover]} {verb} {reply}. {consequence(after, reply)}"


def _tally(hands: BothHands) -> str:
    wins = [pair[WEST].rank > pair[EAST].rank for pair in pairs(hands)]
    west, east = wins.count(True), wins.count(False)
    if not wins:
        return "The hands share no suit, so the trace is 0"
    if west == east:
        return f"Each player wins {counted(west, 'pair')}, so the trace is 0"
    ahead = SEATS[theory.favoured(west - east, WEST)]
    fewer = number(min(west, east)) if min(west, east) else "none"
    score = f"{number(max(west, east))} to {fewer}"
    return f"The pairs go to {ahead} by {score}, so West's trace is {signed(west - east)}"


def _summary(position: FemkortDeal, winning: OpenHand, first: Move[FemkortDeal]) -> str:
    mover, total = SEATS[position.mover], trace(position.hands)
    before = theory.favoured(total, position.leader)
    verdict = f"{SEATS[before]} wins whoever leads" if total else "the player on lead wins"
    text = f"{_tally(position.hands)}: {verdict}."
    if position.led is not None and winning and before != position.mover:
        text += f" But leading {position.led} was a mistake."
    if not winning:
        return f"{text} Nothing {mover} {'plays' if position.led else 'leads'} can change that."
    verb = "play" if position.led else "lead"
    if len(position.legal) == 1:
        return f"{text} {mover} must {verb} {first.card}, and it wins."
    (why,) = first.reasons
    if len(winning) == len(position.legal):
        return f"{text} {mover} may {verb} any legal card. The rules pick {first.card}: {why.text}."
    others = [card for card in winning if card != first.card]
    also = f"{listed(names(others))} also win{'s' * (len(others) == 1)}" if others else ""
    return f"{text} {mover} should {verb} {first.card}: {why.text}. {also or 'No other card wins'}."


def _trace_section(position: FemkortDeal) -> Section:
    held, rows, total = theory.suits(position.hands), [], 0
    in_order = hand(position.hands[WEST] + position.hands[EAST])
    for suit in {card.suit: held[card.suit] for card in in_order}.values():
        for west, east in pairs(suit):
            taker = WEST if west.rank > east.rank else EAST
            total += 1 if taker == WEST else -1
            rows.append((str(west), str(east), SEATS[taker], signed(total)))
        if spare := excess(suit):
            owner = WEST if len(suit[WEST]) > len(suit[EAST]) else EAST
            rows.append((*seated(owner, spelt(spare), ""), "excess", ""))
    method = (
        "In each suit, pair the two hands off from the top. A pair counts +1 if West's card is "
        "higher and -1 if East's is. Cards left without a partner are excess and count nothing."
    )
    if position.mover == EAST:
        method += f" {FOR_EAST}"
    table = Table(("West", "East", "Pair won by", "Trace"), tuple(rows), frozenset({3}))
    return Section("trace", "The trace", (method, table))


def _cards_section(position: FemkortDeal, winning: OpenHand) -> Section:
    mover = SEATS[position.mover]
    if not winning:
        return Section("cards", "Winning cards", (f"{mover} has none.",))
    wrong = [card for card in position.legal if card not in winning]
    points = tuple(Point(f"Not {card}. {consequence(position, card)}") for card in wrong)
    wins = f"{mover} wins with {listed(names(winning), 'or')}."
    return Section("cards", "Winning cards", (wins, Outline(points)) if wrong else (wins,))


def _game_section(line: Playout[FemkortDeal]) -> Section:
    numbers = {idea: rule for rule, idea in IDEAS.items()}
    rules = {move.after: numbers[move.reasons[0].idea] for move in line}
    cited = {after: f"rule {rule}" if rule else "by the trace" for after, rule in rules.items()}
    rows = []
    for count, reply in enumerate((move for move in line if move.position.led), start=1):
        trick = reply.position
        rows.append(
            (
                str(count),
                f"{SEATS[trick.leader]} {trick.led} ({cited.get(trick, 'given')})",
                f"{SEATS[trick.mover]} {reply.card} ({cited[reply.after]})",
                SEATS[reply.after.leader],
                f"{signed(trace(trick.hands))} to {signed(trace(reply.after.hands))}",
            )
        )
    table = Table(("Trick", "Lead", "Reply", "Won by", "Trace"), tuple(rows), frozenset({0, 4}))
    used = (Point(f"Rule {r}. " * bool(r) + RULES[r]) for r in RULES if r in rules.values())
    return Section("line", "A sample game", (table, state(line[-1].after), Outline(tuple(used))))


def _themes(position: FemkortDeal, winning: OpenHand, first: Move[FemkortDeal]) -> tuple[str, ...]:
    """What the first card turns on. A position with no wrong card has no theme."""
    wrong = set(position.legal) - set(winning)
    if not winning or not wrong:
        return ()
    on_lead = position.led is None
    holds = {
        first.reasons[0].idea: True,
        ZERO_TRACE: on_lead and trace(position.hands) == 0,
        EXCESS_TRAP: on_lead and bool(wrong & excess(position.hands)),
    }
    return tuple(theme for theme, true in holds.items() if true)


def explain(
    position: FemkortDeal, values: CardValues, lines: tuple[Playout[FemkortDeal], ...], sure: bool
) -> Explanation:
    (line,), winning = lines, tuple(card for card, value in values.items() if value > 0)
    victor = position.mover if winning else 1 - position.mover
    basis = (
        "by Wästlund's theorem, confirmed by exhaustive search"
        if sure
        else f"by Wästlund's theorem alone (exhaustive search stops at {MOST_CARDS} cards a hand)"
    )
    summary = _summary(position, winning, line[0])
    hands = Table(("", ""), tuple(zip(SEATS, map(spelt, position.hands), strict=True)))
    return Explanation(
        headline=f"{SEATS[victor]} wins the last trick, {basis}",
        summary=summary,
        sections=(
            Section("position", "", (hands, state(position))),
            Section("plan", "", (summary,)),
            _trace_section(position),
            _cards_section(position, winning),
            _game_section(line),
        ),
        names=_themes(position, winning, line[0]),
    )

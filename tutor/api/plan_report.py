"""A whole hand, answered: what the terminal, the JSON and the Python API are made from."""

from collections.abc import Iterator
from fractions import Fraction

from tactics.cards import EAST, WEST
from tutor.api.records import Record, argument_record, explanation_record
from tutor.api.report import Telling
from tutor.endgames.cards import SYMBOLS
from tutor.explain import PlanAnswer, Reason, pips, spaced
from tutor.model.hand.question import DEFENDING, DealtCard, Shown, WholeHand
from tutor.model.several.question import SUIT_NOUNS, SUITS
from tutor.model.text.prose import Block, Section, Table, capitalised, listed
from tutor.reading.deals import HAND_SIZE
from tutor.reading.hand.defenders import SHOWN_FIELDS, span_text
from tutor.reading.hand.question import whole_hand_fields


def pack_card_text(card: DealtCard) -> str:
    return SYMBOLS[SUITS[card.suit]] + pips(card.rank)


def plan_diagram(hand: WholeHand) -> Table:
    """Dummy above declarer, as dealt."""
    rows = (
        (seat, *(f"{SYMBOLS[SUITS[suit]]} {spaced(cards)}" for suit, cards in enumerate(held)))
        for seat, held in zip((hand.seats.north, hand.seats.south), hand.hands, strict=True)
    )
    return Table((), (*rows,))


def plan_conditions(hand: WholeHand) -> Iterator[Block]:
    """What was asked beyond the cards, as it was understood."""
    seats = hand.seats
    contract = f"{hand.level}{hand.strain} by {seats.south}."
    lead = f"{seats.west} leads {pack_card_text(hand.played[0])}."
    known = _shown(seats.west, hand.shown[WEST]), _shown(seats.east, hand.shown[EAST])
    doubt = "The lead is taken to show nothing of the other cards." * hand.distrust
    yield " ".join(filter(None, [contract, lead, *known, doubt]))
    if len(hand.played) > 1:
        players = seats.north, seats.south, seats.east, seats.west
        rows = (
            (f"Trick {at}", players[trick.leader], *map(pack_card_text, trick.cards))
            for at, trick in enumerate(hand.tricks, 1)
            if trick.cards
        )
        yield Table((), (*rows,))


def _shown(seat: str, shown: Shown) -> str:
    unknown, facts = Shown(), []
    for suit, span in enumerate(shown.lengths):
        if span != unknown.lengths[suit]:
            noun = SUIT_NOUNS[SUITS[suit]] + "s" * (span != (1, 1))
            facts.append(f"{span_text(*span, HAND_SIZE)} {noun}")
    if shown.points != unknown.points:
        facts.append(f"{span_text(*shown.points, unknown.points[1])} points")
    cards = sorted(shown.cards, key=lambda card: (card.suit, -card.rank))
    facts += (f"the {pack_card_text(card)}" for card in cards)
    return f"{seat} was dealt {listed(facts)}." if facts else ""


def plan_opening(hand: WholeHand) -> Telling:
    """What is printed before the search."""
    return "", iter([Section("diagram", "", (plan_diagram(hand), *plan_conditions(hand)))])


def plan_reason(answer: PlanAnswer) -> Reason | None:
    """Why the plan is right, or why there is none."""
    return Reason("declined", (answer.refusal.rstrip("."),)) if answer.refusal else answer.reason


def plan_rivals(answer: PlanAnswer) -> list[tuple[str, Fraction]]:
    return [(f"{capitalised(each.name)}.", each.value) for each in answer.rivals]


def card_now(answer: PlanAnswer) -> DealtCard | None:
    """If there is a plan, and it is the turn of declarer or dummy."""
    hand = answer.hand
    is_ours = len(hand.tricks) <= HAND_SIZE and hand.tricks[-1].to_play < DEFENDING
    return answer.card(hand.played) if is_ours and answer.value is not None else None


def plan_record(answer: PlanAnswer) -> Record:
    """The JSON object, without its `format`."""
    hand, fields, card = answer.hand, whole_hand_fields(answer.hand), card_now(answer)
    record: Record = {
        **{name: fields[name] for name in ("north", "south", "contract", "lead")},
        "declarer": hand.seats.south[0],
        "played": [*map(str, hand.played)],
        "conditions": {name: fields.get(name) for name in SHOWN_FIELDS}
        | {"distrust": hand.distrust},
        "count": answer.count,
        "value": None if answer.value is None else str(answer.value),
        "estimated": answer.estimated,
        "upper_bound": None if answer.upper_bound is None else str(answer.upper_bound),
        "proven": answer.proven,
        "card": card and str(card),
        "summary": answer.summary,
        "names": [*answer.names],
        **argument_record(plan_reason(answer), plan_rivals(answer)),
        "assumes": [*answer.assumes],
    }
    if answer.full:
        record["explanation"] = explanation_record(answer.explanation())
    return record

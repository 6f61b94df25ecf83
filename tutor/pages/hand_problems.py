"""A whole hand, worked out for a page."""

from tutor.api.plan_report import pack_card_text, plan_conditions
from tutor.endgames.cards import SYMBOLS
from tutor.explain import PlanAnswer
from tutor.library.problem import BRIDGE
from tutor.model.hand.question import FullHand, WholeHand
from tutor.model.several.question import SUITS
from tutor.model.text.prose import Section
from tutor.pages.card_faces import card_texts, spread
from tutor.pages.drills import Seat, seated
from tutor.pages.worked import Practice, SuitRow, Worked, progress_key
from tutor.reading.deals import hand_text
from tutor.reading.hand.question import whole_hand_fields


def worked_hand(answer: PlanAnswer) -> Worked:
    """A page cannot hold every turn of a hand, so it is played only in the app."""
    hand = answer.hand
    return Worked(
        key=progress_key(BRIDGE, whole_hand_fields(hand)),
        name=hand_title(hand),
        seats=hand_seats(hand),
        rows=hand_rows(hand),
        facts=(),
        known=Section("conditions", "", (*plan_conditions(hand),)),
        ask="Plan the play." if len(hand.played) == 1 else "How do you go on?",
        explanation=answer.explanation(),
        assumptions=hand_assumptions(answer),
        practice=Practice(None),
    )


def as_it_lay(answer: PlanAnswer, west: FullHand, east: FullHand) -> Section:
    """The defenders' real cards, which the plan never saw."""
    assert answer.planned
    seats = answer.hand.seats
    wests, easts = (
        ", ".join(
            f"{SYMBOLS[name]}\xa0{spread(cards)}" for name, cards in zip(SUITS, held, strict=True)
        )
        for held in (west, east)
    )
    fate = "makes against any defence" if answer.planned.makes(west) else "is not sure to make"
    told = f"{seats.west} held {wests}; {seats.east} held {easts}. On that layout the plan {fate}."
    return Section("actual", "How the cards lay", (told,))


def hand_title(hand: WholeHand) -> str:
    """`3NT with KQJ5.KT.A83.A964, ♦K led`."""
    contract, lead = f"{hand.level}{hand.strain}", pack_card_text(hand.played[0])
    return f"{contract} with {hand_text(hand.hands[1])}, {lead} led"


def hand_seats(hand: WholeHand) -> tuple[Seat, ...]:
    return seated(hand.seats, north=(), south=())


def hand_rows(hand: WholeHand) -> tuple[SuitRow, ...]:
    return tuple(
        SuitRow(
            SYMBOLS[name],
            tuple(card_texts(held[suit]) for held in hand.hands),
            card_texts(tuple(card.rank for card in hand.played if card.suit == suit)),
        )
        for suit, name in enumerate(SUITS)
    )


def hand_assumptions(answer: PlanAnswer) -> tuple[str, ...]:
    if not answer.planned:
        return ()
    said = [*answer.assumes, "The defenders see every card and know your plan."]
    return (*said, *["The plan is not proved best."] * (not answer.proven))

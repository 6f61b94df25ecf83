"""Schnapsen from end to end: reading a position, solving it and walking through it."""

from dataclasses import replace
from fractions import Fraction
from statistics import pvariance
from typing import Final

from tutor.endgames import reading
from tutor.endgames.cards import SUIT_NAMES, BothHands, OpenHand, PackCard, codes
from tutor.endgames.game import Endgame, SolvedEnding
from tutor.endgames.schnapsen import planner, search, story, words
from tutor.endgames.schnapsen.marriage import told_both_ways
from tutor.endgames.schnapsen.rules import FULL_HAND, GAME, MARRIAGE, POINTS, SEATS, SchnapsenDeal
from tutor.endgames.schnapsen.second_search import second_opinion
from tutor.model.errors import InputError
from tutor.model.text.messages import quoted
from tutor.model.text.prose import counted

COLUMNS: Final = (
    *SEATS,
    *("trump", "points", "pending", "led", "closed_by", "points_at_close", "face_up", "unseen"),
    "marriage",
)
COUNTED: Final = "counted"
ADD: Final = "add"
_ALL_MARRIAGES: Final = 5 * MARRIAGE  # the one in trumps counts twice


def read(fields: reading.EndingFields) -> SchnapsenDeal:
    text = reading.texts(fields, COLUMNS)
    with reading.blaming("led"):
        led = reading.read_card(text["led"], POINTS, "the led card")
    with reading.blaming("face_up"):
        face_up = reading.read_card(text["face_up"], POINTS, "the face-up card")
    with reading.blaming("unseen"):
        unseen = reading.read_cards(text["unseen"], POINTS, "the unseen cards")
    if (face_up or unseen) and not (face_up and unseen and led):
        given = {"led": led, "face_up": face_up, "unseen": unseen}
        raise reading.fault(
            "the fifth trick needs the led, face-up and unseen cards: give all three",
            *(column for column, cards in given.items() if not cards),
        )
    with reading.blaming(*SEATS):
        hands = _hands(text, led, face_up, unseen)
    with reading.blaming("points"):
        points, pending = _score(text)
    with reading.blaming("points_at_close"):
        closer, at_close = _closing(text, points)
    if face_up and closer is not None:
        raise reading.fault(
            "nobody draws from a closed stock: give the closer or the face-up card",
            "closed_by",
            "face_up",
        )
    with reading.blaming("trump"):
        trump = _trump(text["trump"], face_up)
    deal = SchnapsenDeal(hands, trump, points, pending, closer, at_close, 0, led, face_up, unseen)
    with reading.blaming("marriage"):
        return _settled(deal, text["marriage"])


def _settled(position: SchnapsenDeal, text: str) -> SchnapsenDeal:
    """Where no marriage is led the answer is passed over, so that one can serve a whole table."""
    if text.lower() not in ("", COUNTED, ADD):
        raise InputError(
            f"cannot read {quoted(text)} as the marriage: write {COUNTED} if the points include "
            f"the one just led, or {ADD} if they do not"
        )
    if not (text and position.in_doubt):
        return position
    return (
        position.with_marriage_added() if text.lower() == ADD else position._replace(settled=True)
    )


def _hands(
    text: dict[str, str], led: PackCard | None, face_up: PackCard | None, unseen: OpenHand
) -> BothHands:
    with reading.blaming("leader"):
        leader = reading.read_cards(text["leader"], POINTS, "the leader's hand")
    with reading.blaming("follower"):
        follower = reading.read_cards(text["follower"], POINTS, "the follower's hand")
    hidden = max(len(unseen) - 1, 0)
    if led in follower:
        raise reading.fault(
            f"the led card {led} is the follower's: give the leader's hand first", "led"
        )
    leader = reading.with_led(
        leader, led, len(leader) + hidden == len(follower) - 1, "the leader's"
    )
    reading.refuse_repeats(
        leader=leader, follower=follower, unseen=unseen, face_up=(face_up,) if face_up else ()
    )
    for seat, held in zip(SEATS, (leader, follower), strict=True):
        if len(held) > FULL_HAND:
            raise reading.fault(
                f"the {seat} has {counted(len(held), 'card')}: give five at most", seat
            )
    if face_up and len(follower) != FULL_HAND:
        raise reading.fault(
            f"the follower has {counted(len(follower), 'card')}: give five at the fifth trick",
            "follower",
        )
    if face_up and len(leader) + hidden != FULL_HAND:
        raise reading.fault(
            f"the leader's known cards and the unseen cards come to {len(leader) + len(unseen)}: "
            "give six, for his five and the one face down",
            "leader",
            "unseen",
        )
    reading.refuse_uneven({"the leader": len(leader) + hidden, "the follower": len(follower)})
    return leader, follower


def _trump(text: str, face_up: PackCard | None) -> str:
    if not text and not face_up:
        raise InputError("the trump suit is missing: give S, H, D or C")
    trump = face_up.suit if face_up and not text else reading.read_suit(text, "the trump suit")
    if face_up and face_up.suit != trump:
        raise InputError(
            f"the face-up card {face_up} sets the trump suit, so it cannot be "
            f"{SUIT_NAMES[trump]}: change one or the other"
        )
    return trump


def _score(text: dict[str, str]) -> tuple[tuple[int, int], tuple[int, int]]:
    if not text["points"]:
        raise InputError("the points are missing: give the leader's and the follower's, as 43,26")
    points = reading.read_points(text["points"], "the points", "43,26")
    with reading.blaming("pending"):
        pending = reading.read_points(text["pending"] or "0,0", "the pending points", "0,20")
    for seat, scored, waiting in zip(SEATS, points, pending, strict=True):
        if scored >= GAME:
            raise InputError(f"the {seat} has already won with {scored} points: give at most 65")
        if scored and waiting:
            raise reading.fault(
                f"the {seat} has a trick, so his marriage is not pending: add it to his points",
                "points",
                "pending",
            )
    if any(waiting % MARRIAGE for waiting in pending) or sum(pending) > _ALL_MARRIAGES:
        raise reading.fault(
            f"no marriages are worth {quoted(text['pending'])}: count 20 for each, or 40 in trumps",
            "pending",
        )
    return (points[0], points[1]), (pending[0], pending[1])


def _closing(text: dict[str, str], points: tuple[int, int]) -> tuple[int | None, int]:
    with reading.blaming("closed_by"):
        closer = reading.read_seat(text["closed_by"], SEATS, "the player who closed")
    if closer is None:
        if text["points_at_close"]:
            raise reading.fault(
                "points at the closing are given, but no closer: say who closed", "closed_by"
            )
        return None, 0
    if not text["points_at_close"]:
        raise InputError(
            f"the {SEATS[closer]} closed, but the points at the closing are missing: "
            f"give what the {SEATS[1 - closer]} had then"
        )
    (at_close,) = reading.read_points(text["points_at_close"], "the points at the closing", "24")
    if at_close > points[1 - closer]:
        raise InputError(
            f"the {SEATS[1 - closer]} has {points[1 - closer]} points, so he cannot have had "
            f"{at_close} at the closing: give what the closer's opponent had"
        )
    return closer, at_close


def write(position: SchnapsenDeal) -> dict[str, str]:
    """The fields, with whoever now leads as the leader."""
    first, second = position.leader, 1 - position.leader
    closed = position.closer is not None
    fields = {
        "leader": codes(position.hands[first]),
        "follower": codes(position.hands[second]),
        "trump": position.trump,
        "points": f"{position.points[first]},{position.points[second]}",
        "pending": f"{position.pending[first]},{position.pending[second]}" * any(position.pending),
        "led": position.led.code if position.led else "",
        "closed_by": SEATS[position.closer == second] if closed else "",
        "points_at_close": str(position.points_at_close) if closed else "",
        "face_up": position.face_up.code if position.face_up else "",
        "unseen": codes(position.unseen),
        "marriage": COUNTED * position.settled,
    }
    return {name: text for name, text in fields.items() if text}


def _record(answer: SolvedEnding[SchnapsenDeal]) -> dict[str, object]:
    position = answer.position
    record: dict[str, object] = {
        "value": str(answer.value),
        "moves": {card.code: str(value) for card, value in answer.values.items()},
    }
    if position.face_up:
        results = {card.code: search.outcomes(position, card) for card in answer.values}
        record["outcomes"] = {
            card: {down.code: str(n) for down, n in zip(position.unseen, each, strict=True)}
            for card, each in results.items()
        }
        record["variance"] = {c: str(pvariance(map(Fraction, each))) for c, each in results.items()}
    if doubt := words.miscount(position):
        record["warning"] = doubt
    if added := answer.otherwise:
        summary = added.explanation.summary
        record["marriage_added"] = {**write(added.position), **_record(added), "summary": summary}
    return record


class _Schnapsen(Endgame[SchnapsenDeal]):
    def solve(self, position: SchnapsenDeal) -> SolvedEnding[SchnapsenDeal]:
        """The figures are for the points as they stand. A marriage in doubt is told both ways."""
        if position.over:
            return SolvedEnding(position, {}, (), True, words.explain(position, {}, (), True))
        given = super().solve(position)
        if not position.in_doubt:
            return given
        added = self.solve(position.with_marriage_added())
        otherwise = None if added.values == given.values else added
        return replace(given, explanation=told_both_ways(given, added), otherwise=otherwise)


SCHNAPSEN: Final = _Schnapsen(
    name="schnapsen",
    columns=COLUMNS,
    themes=(*planner.IDEAS, planner.LAST_TRICK),
    subtle_themes=planner.SUBTLE,
    read=read,
    fields=write,
    values=search.values,
    lines=lambda position: planner.lines_with(position, planner.first_card(position)),
    searched=second_opinion,
    taught=lambda position: position.mover,
    best_card=planner.first_card,
    sound_card=search.sound_card,
    explain=words.explain,
    record=_record,
    state=story.state,
    why=words.why,
)

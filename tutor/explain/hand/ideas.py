"""Why the plan is as it is: its source of tricks, its danger, and what it resists."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tactics.cards import Hand
from tutor.engine import Lure, Temptation
from tutor.explain.hand import names
from tutor.explain.hand.counting import still_out, top_tricks
from tutor.explain.hand.names import noun, owner, place, plural, plurals, the
from tutor.explain.hand.steps import OFTEN, Deed, Play, Stage
from tutor.model.hand.question import PackCard, WholeHand, first_hand
from tutor.model.text.prose import counted, listed, number


class Idea(NamedTuple):
    """What the plan does where a player is tempted otherwise. `point` says why, if it is known."""

    kind: str
    temptation: Temptation
    rival: str
    point: str


def sources(hand: WholeHand, plays: Sequence[Play]) -> dict[int, int]:
    """The suits that often give more than their top tricks, and how many; commonest first."""
    extras: dict[int, Counter[int]] = {suit: Counter() for suit in range(4)}
    tops = [top_tricks(hand, suit) for suit in range(4)]
    for play in plays:
        for suit, won in Counter(scene.suit for scene in play if scene.is_won).items():
            if won > tops[suit]:
                extras[suit][won - tops[suit]] += 1
    often = sorted(
        (s for s in extras if extras[s].total() > OFTEN * len(plays)),
        key=lambda s: -extras[s].total(),
    )
    return {suit: extras[suit].most_common(1)[0][0] for suit in often}


def source_words(hand: WholeHand, extras: dict[int, int]) -> str:
    short = hand.target - hand.won - sum(top_tricks(hand, suit) for suit in range(4))
    if short <= 0 or not extras:
        return ""
    if min(extras.values()) >= short:
        suits = listed([*map(plural, extras)], "or")
        return f"{'It' if short == 1 else 'They'} can come from {suits}."
    first, *rest = extras
    parts = [f"{plural(first)} can give {number(extras[first])}"]
    return listed(parts + [f"{plural(s)} {number(extras[s])}" for s in rest]).capitalize() + "."


def side_entries(hand: WholeHand, who: Hand, suit: int) -> list[PackCard]:
    """His sure winners in the other suits, if partner can lead to them."""
    return [
        PackCard(other, rank)
        for other in range(4)
        for rank, low in zip(hand.left[who][other], hand.left[1 - who][other][::-1], strict=False)
        if other != suit and rank > low and _may_win(hand, PackCard(other, rank), who)
    ]


def _may_win(hand: WholeHand, card: PackCard, who: Hand) -> bool:
    higher = sum(rank > card.rank for rank in still_out(hand, card.suit))
    return higher < min(len(hand.left[who][card.suit]), 3) and card.rank > 10 - (not higher) * 9


def dangers(hand: WholeHand, extras: dict[int, int], plays: Sequence[Play]) -> Iterator[str]:
    led, spare = hand.played[0].suit, 13 - hand.target - hand.lost
    for suit in [*extras][:1]:
        long = max((0, 1), key=lambda who: len(hand.left[who][suit]))
        entries = side_entries(hand, long, suit)
        if len(hand.left[long][suit]) > len(hand.left[1 - long][suit]) + 1 and len(entries) < 2:
            whose = "dummy has" if long == 0 else "your hand has"
            only = f"only {the(*entries)} as an" if entries else "no"
            yield f"{whose} {only} entry outside {plural(suit)}"
    stops = Counter(sum(s.is_won and s.suit == led for s in play) for play in plays).most_common(1)[
        0
    ][0]
    stops = max(stops, top_tricks(hand, led))
    if (
        spare > 1
        and 0 < stops < 3
        and len(still_out(hand, led)) > 3
        and sum(map(len, (h[led] for h in hand.hands))) < 7
    ):
        yield f"you have only {counted(stops, 'stopper')} in {plural(led)}"
    elif spare < 2:
        yield f"you can afford to lose {'only one trick' if spare else 'no trick'}"


def ideas(hand: WholeHand, stages: Sequence[Stage], extras: dict[int, int]) -> Iterator[Idea]:
    """In the order in which they are worth trying."""
    for stage in stages:
        yield from _of_a_trick(hand, stage, extras)
    if stages and hand.tricks[-1].cards:
        yield from _of_the_lead(hand, stages[0], extras)
    played = [
        *dict.fromkeys(s.step.suit for s in stages if s.scene.we_lead and s.step.suit in extras)
    ]
    short = hand.target - hand.won - sum(top_tricks(hand, suit) for suit in range(4))
    if len(extras) > 1:
        for suit in extras:
            if extras[suit] >= short:
                point = f"this order lets you try both {plurals(played)}" * (len(played) == 2)
                yield Idea(
                    "combining chances",
                    Temptation(Lure.THESE_SUITS, (suit,)),
                    f"Relying on {plural(suit)} alone",
                    point,
                )
    for suit in range(4):
        if suit not in extras and suit != hand.played[0].suit and extras:
            others = (suit, *[*extras][1:])
            yield Idea(
                "choice of suit",
                Temptation(Lure.THESE_SUITS, others),
                f"Playing on {plural(suit)} instead of {plural(next(iter(extras)))}",
                "",
            )


def _of_a_trick(hand: WholeHand, stage: Stage, extras: dict[int, int]) -> Iterator[Idea]:
    (deed, suit, _, card, other), scene = stage.step, stage.scene
    long = max((0, 1), key=lambda who: len(scene.held(who)))
    is_cut_off = len(side_entries(hand, long, suit)) < 2 and len(scene.held(long)) > len(
        scene.held(1 - long)
    )
    if deed is Deed.HOLD_UP:
        point = f"holding up can leave one defender with no {noun(suit)} to lead when he gets in"
        yield Idea(
            "hold-up",
            Temptation(Lure.WINNING, (suit,)),
            f"Taking {the(card)} at once" if card else "",
            point,
        )
    elif deed is Deed.DUCK:
        point = f"ducking keeps a small {noun(suit)} as the way to {owner(long)} long cards"
        yield Idea(
            "duck",
            Temptation(Lure.THE_TOP, (suit,)),
            f"Playing {plural(suit)} from the top",
            point * is_cut_off,
        )
    elif deed in (Deed.FINESSE, Deed.RUN):
        yield Idea(
            "finesse", Temptation(Lure.THE_TOP, (suit,)), f"Playing {plural(suit)} from the top", ""
        )
    elif other and deed in (Deed.DRIVE, Deed.CROSS):
        point = f"overtaking keeps the lead in {place(long)}, and so saves an entry"
        yield Idea(
            "entry", Temptation(Lure.NO_OVERTAKING, (suit,)), f"Not overtaking {the(other)}", point
        )


def _of_the_lead(hand: WholeHand, stage: Stage, extras: dict[int, int]) -> Iterator[Idea]:
    """Another card to the trick in hand: low and not high, or a cheaper winner."""
    scene, first = stage.scene, first_hand(stage.scene.trick.leader)
    played = [player for player, _ in hand.tricks[-1].plays()]
    if scene.we_lead:
        return

    def rather(who: Hand, card: PackCard, kind: str, rival: str, point: str = "") -> Idea:
        return Idea(kind, Temptation(Lure.THIS_CARD, (scene.suit,), who, card.rank), rival, point)

    card, held, opposite = scene.card(first), scene.held(first), scene.held(1 - first)
    if first not in played and len(held) > 1:
        both_win = all(cards and not scene.above(cards[0]) for cards in (held, opposite))
        kept = opposite[0] if card != held[-1] and opposite else held[0]
        point = f"{the(kept)} is needed later, as an entry" * both_win
        if card != held[-1]:
            yield rather(
                first,
                held[-1],
                "entry" if both_win else "first trick",
                f"Playing low from {place(first)}",
                point,
            )
        elif held[0].rank > 10:
            top = min(each for each in held if scene.above(each) == scene.above(held[0]))
            yield rather(
                first,
                top,
                "entry" if both_win else "first trick",
                f"Playing {owner(first)} {names.card(top)} at once",
                point,
            )

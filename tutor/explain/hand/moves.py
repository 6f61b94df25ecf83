"""One deal's tricks, gathered into the moves that a teacher would name.

A winner that is cashed for no purpose of its own is no move.
"""

from collections.abc import Collection, Sequence
from enum import Enum, auto
from typing import Final, NamedTuple

from tactics.cards import TEN, Hand
from tutor.explain.hand.entries import is_blocked, long_hand
from tutor.explain.hand.rehearsal import SeenTrick
from tutor.model.hand.question import DealtCard, WholeHand, first_hand


class Deed(Enum):
    WIN = auto()  # their lead
    HOLD_UP = auto()
    FOLLOW = auto()  # their lead, which cannot be won
    CASH = auto()
    FINESSE = auto()
    TOWARDS = auto()
    RUN = auto()
    DRIVE = auto()
    DUCK = auto()
    CONCEDE = auto()
    TEST = auto()  # cashing, in the hope of a trick more
    UNBLOCK = auto()


NINE: Final = TEN - 1
FINESSES: Final = Deed.FINESSE, Deed.RUN
TRIES: Final = *FINESSES, Deed.TOWARDS
GIFTS: Final = Deed.DUCK, Deed.CONCEDE


class Stroke(NamedTuple):
    """What one trick comes to. `hand` holds the `card` that matters; `spent` is one overtaken."""

    deed: Deed
    scene: SeenTrick
    hand: Hand = 0
    card: DealtCard | None = None
    spent: DealtCard | None = None

    @property
    def suit(self) -> int:
        return self.scene.suit

    @property
    def leader(self) -> int:
        return self.scene.trick.leader


class Manoeuvre(NamedTuple):
    """Tricks in one suit that go together, after any winners `cashed` in it."""

    deed: Deed
    strokes: tuple[Stroke, ...]
    cashed: tuple[Stroke, ...] = ()
    crossings: tuple[DealtCard | None, ...] = ()  # to the hand that leads each stroke, or the long
    gains: bool = False  # of a test
    taken: tuple[Stroke, ...] = ()  # winners in the suit, cashed straight afterwards

    @property
    def first(self) -> Stroke:
        return self.strokes[0]

    @property
    def suit(self) -> int:
        return self.first.suit

    @property
    def succeeds(self) -> bool | None:
        if self.deed in TRIES:
            return all(each.scene.is_won for each in self.strokes)
        return self.gains if self.deed is Deed.TEST else None


class Rehearsal(NamedTuple):
    """The `opening` runs from the trick in hand to the first that declarer wins."""

    opening: tuple[Stroke, ...]
    moves: tuple[Manoeuvre, ...]
    later: tuple[Stroke, ...]


def stroke_of(scene: SeenTrick) -> Stroke:
    cards = [scene.card(hand) for hand in (0, 1)]
    if scene.meant and scene.meant.suit == scene.suit:
        cards[1 - scene.trick.leader] = scene.meant
    played = [(card, hand) for hand, card in enumerate(cards) if card.suit == scene.suit]
    if not played:
        return Stroke(Deed.FOLLOW, scene)
    (card, hand), (low, _) = max(played), min(played)
    return _led(scene, hand, card, low) if scene.we_lead else _met(scene, hand, card)


def _met(scene: SeenTrick, hand: Hand, card: DealtCard) -> Stroke:
    if scene.is_won:
        return Stroke(Deed.WIN, scene, hand, card)
    best, last = scene.card(scene.trick.winner), 1 - first_hand(scene.trick.leader)
    for who in (last, 1 - last):
        for top in scene.held(who)[:1]:
            is_ducked = not scene.above(top) and scene.card(who).rank < TEN  # and not finessed
            if top > best and (who == last or is_ducked):
                return Stroke(Deed.HOLD_UP, scene, who, min(c for c in scene.held(who) if c > best))
    return Stroke(Deed.FOLLOW, scene)


def _led(scene: SeenTrick, hand: Hand, card: DealtCard, low: DealtCard) -> Stroke:
    above, both = scene.above(card), scene.held(0) + scene.held(1)
    is_led = hand == scene.trick.leader
    is_overtaken = not is_led and low != card and scene.above(low) == above and low.rank > 8
    spent = low if is_overtaken and scene.held(hand)[-1] < low else None
    if not above or scene.is_claimed:
        return Stroke(Deed.CASH, scene, hand, card, spent)
    covers = [each for each in both if len(scene.above(each)) < len(above)]
    equals = [each for each in both if scene.above(each) == above]
    beats_none = all(each > card for each in scene.out if each.suit == card.suit)
    if is_led or card.rank < NINE:
        card = max(each for each in equals if each in scene.held(hand))
    is_deep = not is_led and card.rank == NINE - 1 and len({*covers} & {*scene.held(hand)}) > 1
    is_finesse = not beats_none and {*covers} & {*scene.held(1 - scene.trick.leader)}
    is_backed = is_led and max(equals).rank >= TEN  # an eight that is run is as good as the ten
    is_small = (card if covers else max(equals)).rank < NINE and not (is_deep or is_backed)
    is_weak = card.rank <= TEN and above[1:] and (beats_none or len(equals) <= len(above))
    is_small |= len(above) > 2 and len(covers) == 1 and bool(scene.above(covers[0]))
    if len(above) > 3 or is_small or (covers and is_weak and not is_finesse):
        return Stroke(Deed.CONCEDE if scene.above(max(both)) else Deed.DUCK, scene)
    if is_finesse:
        return Stroke(Deed.RUN if is_led else Deed.FINESSE, scene, hand, card)
    is_sequence = len(equals) > len(above) + 1 or (scene.above(low) == above and low != card)
    if not (is_led or beats_none or is_sequence):
        return Stroke(Deed.TOWARDS, scene, hand, card)
    return Stroke(Deed.DRIVE, scene, hand, card, spent)


def gathered(hand: WholeHand, strokes: Sequence[Stroke], tested: Collection[int]) -> Rehearsal:
    """Cashing is a test only in the suits that are said to be `tested`."""
    size = 0
    if hand.tricks[-1].cards or not (strokes and strokes[0].scene.we_lead):
        size = next((n for n, each in enumerate(strokes, 1) if each.scene.is_won), len(strokes))
    later = strokes[size:]
    found = _work(later)
    need = hand.target - hand.won - sum(each.scene.is_won for each in strokes[:size])
    for suit in range(4):
        at = min((n for n, move in found.items() if move.suit == suit), default=len(later))
        run = {n: s for n, s in enumerate(later[:at]) if s.suit == suit and s.scene.we_lead}
        if not run:
            continue
        turns, cashes, is_alone = [*run], tuple(run.values()), at == len(later)
        tops, long = cashes[0].scene.tops(suit), long_hand(hand, suit)
        short = 0 if long is None else len(cashes[0].scene.held(1 - long))
        is_stuck = 0 < short < len(run) and is_blocked(hand, suit)
        way = later[turns[short] - 1].card if is_stuck and cashes[short - 1].hand != long else None
        ways = (None if way and cashes[short - 1].scene.above(way) else way,)
        if suit in tested and 0 < tops <= len(run):
            end = turns[tops - 1]
            sure = sum(s.scene.is_won for s in later[:end])
            sure += sum(map(later[end].scene.tops, range(4)))
            gains = is_alone and len(run) > tops
            if (gains or sure < need) and (is_alone or any(end < n < at for n in found)):
                found[end] = Manoeuvre(Deed.TEST, cashes[:tops], (), ways, gains)
                if not is_alone:
                    found[at] = found[at]._replace(cashed=())
        elif is_alone and is_stuck:
            found[turns[short - 1]] = Manoeuvre(Deed.UNBLOCK, cashes[:short], (), ways)
    told = {s.card for move in found.values() if move.deed not in TRIES for s in move.strokes}
    moves = tuple(
        move._replace(crossings=tuple(None if card in told else card for card in move.crossings))
        for _, move in sorted(found.items())
    )
    return Rehearsal(tuple(strokes[:size]), moves, tuple(later))


def _work(strokes: Sequence[Stroke]) -> dict[int, Manoeuvre]:
    """The moves that may give up the lead, by the trick at which each begins."""
    moves: dict[int, Manoeuvre] = {}
    latest: dict[int, int] = {}
    cashed: list[Stroke] = []
    start = None  # where the lead was when the way to the next move began
    for nth, each in enumerate(strokes):
        if not each.scene.we_lead:
            start = None
            continue
        start = each.leader if start is None else start
        if each.deed is Deed.CASH:
            cashed.append(each)
            at = latest.get(each.suit, -1)
            if (move := moves.get(at)) and strokes[nth - 1] in (move.strokes[-1], *move.taken):
                moves[at] = move._replace(taken=(*move.taken, each))
            continue
        is_crossed = start != each.leader and strokes[nth - 1].suit != each.suit
        ways = (s for s in strokes[:nth][::-1] if s.leader != each.leader)
        crossing = next(ways).card if is_crossed else None
        before = tuple(s for s in cashed if s.suit == each.suit)
        cashed, start = [s for s in cashed if s.suit != each.suit], None
        at = latest.get(each.suit, -1)
        if (move := moves.get(at)) and _goes_on(move, each, at == max(moves)):
            moves[at] = move._replace(
                strokes=(*move.strokes, each), crossings=(*move.crossings, crossing)
            )
        else:
            latest[each.suit], moves[nth] = nth, Manoeuvre(each.deed, (each,), before, (crossing,))
    return moves


def _goes_on(move: Manoeuvre, stroke: Stroke, is_next: bool) -> bool:
    first = move.first
    is_still_out = first.card and not stroke.scene.out.isdisjoint(first.scene.above(first.card))
    if move.deed is Deed.DRIVE:  # however long they hold off
        return bool(is_still_out) and stroke.deed not in FINESSES
    if move.deed in TRIES and is_next and stroke.leader == first.leader:
        cards = filter(None, (first.card, stroke.card))
        is_equal = len({len(first.scene.above(card)) for card in cards}) == 1
        return stroke.deed in TRIES and (move.succeeds or (is_equal and move.deed is Deed.TOWARDS))
    return is_next and move.deed in GIFTS and stroke.deed in GIFTS

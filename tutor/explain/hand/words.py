"""The course of a plan, in a teacher's words."""

from collections.abc import Container, Mapping, Sequence
from typing import Final, NamedTuple

from tactics.cards import NORTH, TEN, Defender
from tutor.explain.hand import names
from tutor.explain.hand.counting import shortfall
from tutor.explain.hand.course import Leg, commonest, every_leg
from tutor.explain.hand.entries import long_hand, side_entries
from tutor.explain.hand.moves import FINESSES, GIFTS, TRIES, Deed, Manoeuvre, Stroke
from tutor.explain.hand.names import noun, owner, place, plural, the
from tutor.model.hand.question import DealtCard, WholeHand
from tutor.model.text.prose import Point, capitalised, counted, listed

STILL_SHORT: Final = "if you are still short, "


class PlanTeller(NamedTuple):
    """`feared` is the defender who must not get in. `extras` is what each suit can give."""

    hand: WholeHand
    feared: Defender | None
    extras: Mapping[int, int]
    is_race: bool  # against the suit led
    spent: Container[DealtCard] = ()  # often, on the first tricks
    sure: Container[int] = ()  # the suits that give enough, however they lie

    def points(self, legs: Sequence[Leg], start: str, before: Sequence[Leg] = ()) -> list[Point]:
        """A sentence for each move, and under it the two ways on."""
        found = []
        for nth, leg in enumerate(legs):
            if before and leg.is_optional and self._may_do(before, leg) and start[:2] != "if":
                start = STILL_SHORT
            _, *later = every_leg(legs[nth:])
            text = self._step(leg, before, later) + ("" if before else self._why_first(legs))
            if (again := _repeat(leg)) and leg.is_repeated_if_lost:
                found.append(Point(capitalised(f"{start}{text}; {_regardless(leg)}.")))
                return found + self.points(leg.forks[1][1:], "then ", (*before, leg))
            text += again or self._while_there(leg)
            is_cleared = leg.clears > (0.25 if leg.usual.deed in TRIES else 0.5)
            is_last = all(each.suit != leg.suit for each in later)
            if is_cleared and is_last and not any(leg.forks) and leg.usual.deed not in GIFTS:
                text += f"; go on with {plural(leg.suit)} until they are set up"
            before = (*before, leg)
            cases = tuple(
                self.case(fork, f"if {_outcome(leg, succeeds)}, ", before)
                for fork, succeeds in zip(leg.forks, (True, False), strict=True)
                if fork
            )
            found.append(Point(capitalised(f"{start}{text}."), cases))
            start = "after that, " if start == "then " else "then "
        return found

    def case(self, legs: Sequence[Leg], start: str, before: Sequence[Leg] = ()) -> Point:
        told = self.points(legs, start, before)
        return Point(" ".join(each.text for each in told), told[-1].cases)

    def _why_first(self, legs: Sequence[Leg]) -> str:
        """Of two tricks to be lost, the one that may go to the long suit comes first."""
        first, *rest = (leg.usual for leg in every_leg(legs))
        second = next((move for move in rest if move.suit != first.suit), None)
        is_choice = second and {first.deed, second.deed} <= {*FINESSES, Deed.DRIVE}
        is_in_time = self.is_race and first.first.scene.tops(self.hand.played[0].suit)
        if is_in_time and second and is_choice and _to_west(first) > _to_west(second):
            return f", to attack {self.hand.seats.west}'s possible entry first"
        later = next((leg for leg in every_leg(legs) if leg.suit != first.suit), None)
        is_spared = later and later.usual.deed in FINESSES and self._may_do(legs[:1], later)
        if later and is_spared and first.deed in (*GIFTS, Deed.TEST):
            return f", keeping the {noun(later.suit)} finesse in reserve"
        return ""

    def _may_do(self, before: Sequence[Leg], leg: Leg) -> bool:
        """Whether the suits that have been played can give enough without this one."""
        suits = {self.hand.played[0].suit, *(each.suit for each in before)} - {leg.suit}
        return sum(self.extras.get(suit, 0) for suit in suits) >= shortfall(self.hand) > 0

    def _step(self, leg: Leg, before: Sequence[Leg], later: Sequence[Leg]) -> str:
        usual = leg.usual
        if usual.deed in (Deed.UNBLOCK, Deed.TEST):
            return _test(leg, later) + self._unblocking(leg)
        crossed = {_crossing(each.forms, 0)[0] for each in before if each.usual.deed in TRIES}
        cashed = [each for each in usual.cashed if each.card not in crossed]
        first = [_cash(cashed)] if cashed else []
        is_again = any(each.suit == leg.suit for each in before)
        if first and leg.needs_a_fall:
            who, card = names.defender(self.hand, 1 - usual.first.leader), _cards(usual.strokes)[0]
            finessing = f"finessing {the(card)} only if {who} has played an honour"
            return f"{first[0]} and go on with {plural(leg.suit)}, {finessing}"
        if usual.deed in TRIES:
            why = "" if is_again or leg.suit in {c.suit for c in crossed if c} else self._why(leg)
            held = ", if you still hold it" * (usual.first.card in self.spent)
            return _try(leg, first) + held + why
        if usual.deed in GIFTS:
            return listed([*first, self._give_up(leg, is_again)])
        is_led = any(card.suit == leg.suit for card in self.hand.tricks[-1].cards[:1])
        return listed([*first, _drive(leg, is_again, is_led, later)])

    def _unblocking(self, leg: Leg) -> str:
        """The short hand's higher cards go under the winners, or the long ones would be cut off."""
        long = long_hand(self.hand, leg.suit)
        if long is None or side_entries(self.hand, long, leg.suit, sure=True):
            return ""
        scenes, short = [each.scene for each in leg.usual.strokes], 1 - long
        held, played = scenes[0].held(short), [scene.card(short) for scene in scenes]
        if len(held) < 3 or held[-1] in played or all(s.trick.winner == short for s in scenes):
            return ""
        return f", unblocking {owner(short)} higher cards and keeping {the(held[-1])} until last"

    def _while_there(self, leg: Leg) -> str:
        """Winners that there is no other way to reach."""
        if leg.usual.deed not in TRIES or leg.needs_a_fall:
            return ""
        there = 1 - leg.usual.first.leader
        won = [form for form in leg.forms if form.succeeds]
        taken = [_cards(form.taken) for form in won if form.taken and form.taken[0].hand == there]
        if 2 * len(taken) <= len(won) or side_entries(self.hand, there, leg.suit, sure=True):
            return ""
        return (
            f"; if it wins, cash {the(commonest(taken, lambda t: t[0])[0][0])} while you are there"
        )

    def _why(self, leg: Leg) -> str:
        """Third hand can beat whatever the dangerous defender puts up, and can afford to lose."""
        move, lost = leg.usual, sum(not form.succeeds for form in leg.forms)
        leader, scenes = move.first.leader, [form.first.scene for form in leg.forms]
        is_shut_out = move.deed in FINESSES and all(
            any(not scene.above(card) for card in scene.held(1 - leader)) for scene in scenes
        )
        if self.feared == leader and is_shut_out and lost > len(leg.forms) / 10:
            return f", so that only {names.defender(self.hand, 1 - leader)} can win the trick"
        if (
            move.deed in FINESSES
            and leg.suit in self.sure
            and self.feared is None
            and not _repeat(leg)
        ):
            return f" (the {plural(leg.suit)} give enough even if it loses)"
        return ""

    def _give_up(self, leg: Leg, is_again: bool) -> str:
        suit, usual = leg.suit, leg.usual
        twice = sum(len(form.strokes) > 1 for form in leg.forms) / len(leg.forms)
        if twice > 0.8:
            what = f"two {plural(suit)}"
        else:
            what = f"{'another' if is_again else 'a'} {noun(suit)}"
            what += " (and another if need be)" * (twice + leg.clears > 0.3)
        if usual.deed is Deed.CONCEDE:
            return f"give up {what}"
        long = long_hand(self.hand, suit)
        lengths = sorted(len(cards[suit]) for cards in self.hand.left)
        if sum(lengths) > 7 and lengths[0] > 2 and usual.first.scene.tops(suit) > 2:
            return f"duck {what}, as a safety play against a bad break"
        if long is not None and len(side_entries(self.hand, long, suit, sure=True)) < 2:
            return f"duck {what}, to keep a link with {owner(long)} long cards"
        return f"duck {what} while you still have control"


def _to_west(move: Manoeuvre) -> float:
    """How likely a trick that is lost by it is to go to the opening leader."""
    return float(move.first.leader == NORTH) if move.deed in FINESSES else 0.5


def _try(leg: Leg, first: Sequence[str]) -> str:
    stroke = leg.usual.first
    assert stroke.card
    verb = {Deed.FINESSE: "finesse", Deed.RUN: "run", Deed.TOWARDS: "lead towards"}[stroke.deed]
    text = f"{verb} {owner(stroke.hand)} {names.card(stroke.card)}"
    way, often = _crossing(leg.forms, 0)
    if way and often > 0.85:
        return listed([*first, f"cross to {the(way)}", text])
    if way and often > 0.1:
        text += f" (crossing to {the(way)} if need be)"
    elif stroke.deed is Deed.RUN:
        text = f"run {the(stroke.card)} from {place(stroke.leader)}"
    elif stroke.deed is Deed.FINESSE:
        first = [*first, f"lead from {place(stroke.leader)}"]
    return listed([*first, text])


def _repeat(leg: Leg) -> str:
    if leg.usual.deed not in TRIES or leg.needs_a_fall:
        return ""
    stroke = leg.usual.first
    held = sum(form.first.scene.is_won for form in leg.forms)
    again = [form for form in leg.forms if form.strokes[1:]]
    if len(again) <= max(held / 3, len(leg.forms) / 10):
        return ""
    way, often = _crossing(again, 1)
    back = f"cross to {the(way)} and " if way and often > 0.6 else ""
    is_anyway = sum(not form.first.scene.is_won for form in again) > len(again) / 5
    towards = f"lead {plural(leg.suit)} from {place(stroke.leader)}"
    what = towards if stroke.deed is Deed.TOWARDS else "finesse"
    return f"; {'later' if is_anyway else 'if it holds'}, {back}{what} again"


def _regardless(leg: Leg) -> str:
    second = leg.forks[1][0]
    way, often = _crossing(second.forms, 0)
    back = f"cross to {the(way)} and " if way and often > 0.3 else ""
    thrice = sum(len(each.strokes) > 1 for each in second.forms) > len(second.forms) / 5
    return f"win or lose, {back}finesse again" + ", and a third time if need be" * thrice


def _outcome(leg: Leg, succeeds: bool) -> str:
    if leg.usual.deed is Deed.TEST:
        if missing := _to_drop(leg):
            return f"{the(missing)} {'falls' if succeeds else 'does not fall'}"
        return f"{plural(leg.suit)} {'break' if succeeds else 'do not break'}"
    it = "that" if leg.usual.deed is Deed.TOWARDS else "the finesse"
    return f"{it} {'wins' if succeeds else 'loses'}"


def _crossing(forms: Sequence[Manoeuvre], nth: int) -> tuple[DealtCard | None, float]:
    """The usual way to the hand that leads, and how often it is taken."""
    ways = commonest(filter(None, (form.crossings[nth] for form in forms)), lambda card: card)
    return (ways[0], len(ways) / len(forms)) if ways else (None, 0)


def _cards(strokes: Sequence[Stroke]) -> tuple[DealtCard, ...]:
    return tuple(each.card for each in strokes if each.card)


def _cash(strokes: Sequence[Stroke]) -> str:
    cards = [*_cards(strokes)]
    for nth, each in enumerate(strokes):
        if each.spent and each.card and len(each.scene.held(each.leader)) == 1:
            before = f"cash {the(*cards[:nth])}, then " * bool(nth)
            return f"{before}overtake {the(each.spent)} with {the(each.card)}"
    if len({each.hand for each in strokes}) == 1:
        cards.sort(reverse=True)
    if len(cards) > 3 or min(cards).rank < TEN:
        return f"cash {counted(len(cards), noun(strokes[0].suit))}"
    return f"cash {the(*cards)}"


def _test(leg: Leg, later: Sequence[Leg]) -> str:
    strokes, (way, often) = leg.usual.strokes, _crossing(leg.forms, 0)
    if any(each.spent for each in strokes):
        return f"{_cash(strokes)} to reach the long {plural(leg.suit)}"
    if (way and often > 0.5) or leg.usual.deed is Deed.UNBLOCK:
        short = min((strokes[0].scene.held(who) for who in (0, 1)), key=len)
        rest = f"the rest of the {plural(leg.suit)}"
        if way and all(each.suit != way.suit for each in later):
            return f"unblock {the(*short)}, and cross to {the(way)} for {rest}"
        return f"unblock {the(*short)}, leaving {rest} until you can reach them"
    if missing := _to_drop(leg):
        tops = [each for each in strokes if each.card and not strokes[0].scene.above(each.card)]
        return f"{_cash(tops or strokes)}, in case {the(missing)} falls"
    if len(strokes) < 3:
        return f"{_cash(strokes)} to test {plural(leg.suit)}"
    few, many = sorted((strokes[0].scene.held(who) for who in (0, 1)), key=len)
    masters = [card for card in few if not strokes[0].scene.above(card)]
    is_first = (
        masters and len(few) < 4 < len(many) and masters[-1] in _cards(strokes[: len(few) - 1])
    )
    early = f", cashing {the(*masters)} early" if is_first else ""
    return f"play {plural(leg.suit)} from the top{early}"


def _to_drop(leg: Leg) -> DealtCard | None:
    """The one card that stands between the top tricks and another honour."""
    scene = leg.usual.first.scene
    ours = sorted(scene.held(0) + scene.held(1), reverse=True)
    above = next(filter(None, (scene.above(card) for card in ours if card.rank >= TEN)), [])
    is_near = len(leg.usual.strokes) < 3 or len(ours) < 8  # or else it is a matter of the break
    return above[0] if len(above) == 1 and is_near else None


def _drive(leg: Leg, is_again: bool, is_led: bool, later: Sequence[Leg]) -> str:
    first = leg.usual.first
    scene, card = first.scene, first.card
    assert card
    targets = commonest((f.first.scene.above(f.first.card or card) for f in leg.forms), tuple)
    is_plain = len(targets) > 0.8 * len(leg.forms)
    text = f"drive out {the(*targets[0])}" if is_plain else f"set up the {plural(leg.suit)}"
    text += " if it is still out" * (is_led and is_plain and len(targets[0]) == 1)
    if first.spent and len(scene.held(first.leader)) == 1:
        return f"{text}, overtaking {the(first.spent)} with {the(card)}"
    if is_again or leg.usual.cashed:
        return text
    spent = [each.spent for form in leg.forms for each in form.strokes[1:] if each.spent]
    if len(spent) > len(leg.forms) / 8:
        return f"{text}: start with {the(card)}, and overtake {the(spent[0])} if they hold off"
    mine, partner = scene.held(first.hand), scene.held(1 - first.hand)
    top = max(each for each in mine if scene.above(each) == scene.above(card))
    if top in (_crossing(each.forms, 0)[0] for each in later):
        return f"{text}, keeping {the(top)} as an entry"
    is_short = len(mine) < len(partner) and scene.above(partner[0]) == scene.above(card)
    is_solid = sum(scene.above(each) == scene.above(card) for each in mine + partner) > 2
    is_named = (
        is_short or not (is_plain and is_solid) or any(each.suit == leg.suit for each in later)
    )
    return text + f", starting with {the(top)}" * (is_named and top.rank >= TEN)

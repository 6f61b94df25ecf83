"""What the tutor calls cards, hands, steps and the things that can happen on a trick."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from tactics.cards import (
    ACE,
    JACK,
    KING,
    NO_CARD,
    QUEEN,
    RUFF,
    TEN,
    Card,
    Cards,
    Defender,
    Hand,
    letter,
)
from tactics.position import UNLIMITED, Position
from tactics.seven import has_cover
from tutor.model.conventions import LOWEST_FINESSE, from_the_top
from tutor.model.question import Seats
from tutor.model.rules import LOW, Step, When
from tutor.model.text.prose import listed, number

_HONOURS = {ACE: "ace", KING: "king", QUEEN: "queen", JACK: "jack"}
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"


def rank_name(card: Card) -> str:
    return _HONOURS.get(card) or number(card)


def the(cards: Card | Sequence[Card], word: str = "and") -> str:
    """`the king`, `the king and queen`."""
    several = [cards] if isinstance(cards, int) else cards
    return "the " + listed([rank_name(card) for card in several], word)


def instead(spares: Sequence[Card]) -> str:
    """What to play in a step's place, where second hand's card has spared one usually spent."""
    which = "one" if spares[1:] else "it"
    return f" (or {the(spares, 'or')}, if you still hold {which})" if spares else ""


def pips(card: Card) -> str:
    """A card as a diagram prints it."""
    return "10" if card == TEN else letter(card)


def spaced(held: Cards, void: str = "-") -> str:
    return " ".join(map(pips, held)) or void


def ordinal(count: int) -> str:
    return _ORDINALS.split()[count - 1]


@dataclass(frozen=True)
class Vocabulary:
    runs: tuple[Cards, ...]
    seats: Seats
    rounds_played: int = 0
    placed: tuple[Cards, Cards] = ((), ())  # the runs that each defender is known to hold

    def hand(self, hand: Hand) -> str:
        return (self.seats.north, self.seats.south)[hand]

    def defender(self, defender: Defender) -> str:
        return (self.seats.east, self.seats.west)[defender]

    def run(self, top: Card) -> Cards:
        return next((run for run in self.runs if run[0] == top), (top,))

    def group(self, group: Cards, out: Collection[Card]) -> str:
        """Any card of these runs, given the runs that may still be `out`."""
        runs = [run for run in self.runs if run[0] in out]
        chosen = [run for run in runs if run[0] in group] or [self.run(group[0])]
        cards = [card for run in chosen for card in run]
        if len(cards) > 1 and chosen == [run for run in runs if run[0] >= TEN] and cards[-1] >= TEN:
            return "an honour"
        if len(cards) > 1 and chosen == [run for run in runs if run[-1] < TEN] and cards[0] < TEN:
            return "low"
        if len(cards) > 2 and chosen == runs[: len(chosen)]:
            return f"{the(cards[-1])} or higher"
        spots = [card for run in runs if run not in chosen for card in run if card < TEN]
        if len(cards) > 2 and chosen == runs[-len(chosen) :]:
            if cards[0] < TEN and 0 < len(spots) <= 2:
                return f"low (not {the(spots, 'or')})"
            return f"{the(cards[0])} or lower"
        others = [card for run in runs if run not in chosen for card in run]
        if len(cards) > 3 and 0 < len(others) <= 2:
            return f"anything but {the(others, 'or')}"
        return the(cards, "or")

    def when(self, when: When, step: Step, positions: Sequence[Position]) -> str:
        """A condition on the trick that `step` began."""
        out = {card for position in positions for card in position.missing}
        parts = []
        if trick := positions[0].under_way:  # a card that is on the table needs no mention
            when = when._replace(second=when.second * (trick.second is None))
            when = when._replace(fourth=when.fourth * (trick.fourth is None))
        pair = [card for top in when.second if top for card in self.run(top)]
        if len(pair) == 2 and {*when.second} == {*when.fourth} and not when.is_void:
            parts.append(f"{the(sorted(pair, reverse=True))} both fall")
            when = when._replace(second=(), fourth=())
        if all(cards and self._deed(cards, out) == "plays low" for cards in when[:2]):
            parts.append("both defenders play low")
            when = when._replace(second=(), fourth=())
        if when.second:
            covers = (
                not trick
                and step.lead > step.third
                and out.intersection(when.second) == {card for card in out if card > step.lead}
            )
            deed = "covers" if covers and not when.is_void else self._deed(when.second, out)
            parts.append(f"{self.defender(step.hand)} {deed}")
        if when.won is not None:
            # If the card is covered and a higher one wins, "it" has not.
            is_sure = not any(has_cover(each, 1 - step.hand, step.high) for each in positions)
            wins = "it wins" if is_sure and not when.second else "you win the trick"
            parts.append(wins if when.won else "it loses")
        if when.fourth:
            parts.append(f"{self.defender(1 - step.hand)} {self._deed(when.fourth, out)}")
        if when.either == (NO_CARD,):
            parts.append("either defender shows out")
        elif when.either:
            parts.append(f"{self.group(when.either, out)} appears")
        if when.neither:
            cards = self.group(when.neither, out)
            if cards == "an honour":
                parts.append("no honour appears")
            elif " or " in cards or cards.startswith("low"):
                parts.append(f"nobody plays {cards}")
            else:
                parts.append(f"{cards} does not appear")
        return " and ".join(parts)

    def _deed(self, group: Cards, out: Collection[Card]) -> str:
        cards = tuple(filter(None, group))
        plays = [f"plays {self.group(cards, out)}"] if cards else []
        return " or ".join(plays + ["shows out"] * (NO_CARD in group))

    def step(self, step: Step, positions: Sequence[Position], first: bool = False) -> str:
        """A step as an instruction. The `first` of a line also names the hand that leads."""
        crossing = self.crossing(step, positions)
        return crossing + self._play(step, positions, None if crossing else first)

    def covering(self, step: Step, positions: Sequence[Position], often: str | None) -> str:
        """Third hand's card depends on second hand's. With no `often`, while there is a lead."""
        crossing = self.crossing(step, positions)
        lead = "keep leading" if often is None else "lead"
        rider = f"just covering {self.defender(step.hand)}'s card"
        return f"{crossing}{lead} from {self.hand(step.hand)}{often or ''}, {rider}"

    def _covering(self, step: Step, origin: str) -> str:
        return f"lead low{origin} and {self.beating(step.hand)}"

    def beating(self, defender: Defender) -> str:
        return f"beat {self.defender(defender)}'s card as cheaply as you can"

    def crossing(self, step: Step, positions: Sequence[Position]) -> str:
        """The words that come before a step, if it may spend one of a few entries."""
        crossings = {step.hand not in each.on_lead for each in positions}
        if positions[0].entries == UNLIMITED or crossings == {False}:
            return ""
        return f"cross to {self.hand(step.hand)}{' if need be' * (False in crossings)} and "

    def _play(self, step: Step, positions: Sequence[Position], first: bool | None) -> str:
        """With `first` None, the leading hand has been named already."""
        position, opposite = positions[0], 1 - step.hand
        lead, third = step.cards(position) or (NO_CARD, NO_CARD)
        source = f" from {self.hand(step.hand)}"
        origin = source if first else ""
        if third == RUFF:
            return f"lead {the(lead)}{origin} and ruff it" if step.lead != LOW else _ruff(origin)
        may_ruff = any(each.playable(opposite)[0] == RUFF for each in positions)
        if step.ducks and may_ruff:
            return "lead low" + source * (first is not None) + " and discard"
        if step.ducks:
            text = "lead low" + source * (first is not None) + " and duck" * (third != NO_CARD)
            return text + self._keeping_entry(position)
        if not first and not may_ruff and all(_concedes(each, step) for each in positions):
            return "give up a trick"
        small = max(lead, third) < LOWEST_FINESSE and not position.is_master(max(lead, third))
        is_bare = all(each.hands[opposite] == (third,) for each in positions)
        is_idle = is_bare and third < min(TEN - 1, position.top_missing) and step.lead == LOW
        if (
            (small or is_idle)
            and not may_ruff
            and all(_is_lowest(each, step) for each in positions)
        ):
            if any(has_cover(each, opposite, max(lead, third)) for each in positions):
                return self._covering(step, source * (first is not None))
            return "lead low" + source * (first is not None) + " and duck" * (third != NO_CARD)
        if step.lead > step.third:
            if all(each.is_master(lead) for each in positions):
                text = f"cash {the(lead)}"
            else:
                covered = any(self._finesses(each, step.hand, lead) for each in positions)
                is_good = position.is_master(lead)  # usually, if not always
                verb = "run" if covered and (may_ruff or not is_good) else "lead"
                text = f"{verb} {the(lead)}{origin}"
                if may_ruff:
                    return f"{text}, ruffing if it is covered"
                if verb == "run" and step.third == LOW and _must_stay(position, step):
                    text += f", to keep the lead in {self.hand(step.hand)}"
                is_passed = (
                    lead < JACK and lead < max(position.hands[opposite], default=NO_CARD) > third
                )
                if verb == "lead" and step.third == LOW and is_passed and not is_good:
                    text += " and let it run"
            return text if step.third == LOW else text + self._unblocking(step, position)
        # An honour is no low card, even when it is the lowest in the hand.
        is_high = lead >= TEN or (lead >= TEN - 2 and position.hands[step.hand] == (lead,))
        is_known = all(each.lowest(step.hand) == lead for each in positions)
        named = step.lead != LOW or (is_high and is_known)
        opening = f"lead {the(lead) if named else 'low'}{origin}"
        if named and position.are_equals(lead, third) and position.entries != UNLIMITED:
            return f"{opening} and overtake with {the(third)} to put {self.hand(opposite)} on lead"
        unblocks = position.entries != UNLIMITED and not position.are_equals(
            lead, position.lowest(step.hand)
        )
        why = ", so as not to block the suit" * unblocks
        # With the queen gone, the ten is still finessed against the jack.
        is_under_jack = third == TEN and JACK in position.missing and self.run(JACK) == (JACK,)
        is_under_jack &= not first and max(position.hands[step.hand]) > JACK
        if small or not (is_under_jack or self._finesses(position, step.hand, third)):
            is_high = any(each.lowest(step.hand) >= TEN for each in positions)
            is_forced = position.is_master(third) or position.hands[opposite] == (third,)
            if step.lead == LOW and not (first and named) and (is_high or not (first or is_forced)):
                return f"lead{origin} {'to' if is_forced else 'towards'} {the(third)}"
            return f"{opening} to {the(third)}{why}"
        finesse = f"finesse {the(third)}{why}"
        if is_under_jack and not self._finesses(position, step.hand, third):
            return f"{opening}{source * (first is not None)} and {finesse}"  # it might also be run
        return f"{opening} and {finesse}" if first or step.lead != LOW else finesse

    def _finesses(self, position: Position, hand: Hand, card: Card) -> bool:
        """Whether second hand may hold a card that beats this one, and that third hand beats."""
        his = tuple([each for each in position.missing if each not in self.placed[1 - hand]])
        return has_cover(position._replace(missing=his), 1 - hand, card)

    def _unblocking(self, step: Step, position: Position) -> str:
        if position.entries == UNLIMITED:
            return f", playing {the(step.third)} under it"
        stays = len(position.hands[step.hand]) > 1
        why = f" so that {self.hand(step.hand)} can keep the lead" * stays
        return f", unblocking {the(step.third)}{why}"

    def _keeping_entry(self, position: Position) -> str:
        """Why a round is ducked, when the long hand's only entries are its own masters."""
        long = int(len(position.hands[1]) > len(position.hands[0]))
        stranded = position.entries[long] == 0 and len(position.hands[1 - long]) > 1
        if stranded and position.is_master(position.hands[long][0]):
            return f", to keep a way into {self.hand(long)}'s hand"
        return ""

    def third(self, card: Card, is_void: bool = False) -> str:
        if card == LOW:
            return "discard" if is_void else "play low"
        return "ruff" if card == RUFF else f"play {the(card)}"


def _ruff(origin: str) -> str:
    return f"lead low{origin} and ruff" if origin else "ruff a low card"


def _is_lowest(position: Position, step: Step) -> bool:
    lowest = position.lowest(step.hand), position.lowest(1 - step.hand)
    return step.cards(position) in (None, lowest)


def _concedes(position: Position, step: Step) -> bool:
    """Whether declarer's best card is led although every missing card beats it."""
    beaten = bool(position.missing) and LOW < step.lead < position.missing[-1]
    return beaten and step == from_the_top(position)


def _must_stay(position: Position, step: Step) -> bool:
    """Whether an equal could be finessed instead, but with no entry to come back and repeat it."""
    opposite = position.hands[1 - step.hand]
    if not any(position.are_equals(step.lead, card) for card in opposite):
        return False
    repeats = len(position.hands[step.hand]) > 1 and opposite[-1] < step.lead
    return repeats and position.entries[step.hand] == 0

"""The quick score of a line against every defence. Nothing here comes from the search.

There is no choice for declarer, so every layout can be played at once: a set of layouts is
an integer with one bit each, and a result lists the sets on which 0, 1, 2... tricks are held to.
"""

from collections.abc import Iterator
from math import prod

from tactics.cards import NO_CARD, WEST, Card, Cards, Defender, letter
from tactics.position import Position
from tutor.model.layouts import Layouts, Results
from tutor.model.line import BrokenLine, Round
from tutor.model.memory import remembered
from tutor.model.question import Defence
from tutor.model.trick import (
    FOURTH,
    Seating,
    Trick,
    after_lead,
    after_trick,
    card_to_beat,
    leaders,
    on_the_table,
    plain_position,
    preferences,
    spend,
    third_hands_cards,
    without,
)

_Choices = dict[Card, int]  # for each card, the layouts on which a defender may play it


class Replay:
    def __init__(self, layouts: Layouts, defence: Defence) -> None:
        self._layouts = layouts
        self._defence = defence
        # A layout's bit is the sum of these steps over West's cards.
        self._step = {
            run[0]: prod(len(earlier) + 1 for earlier in layouts.runs[:index])
            for index, run in enumerate(layouts.runs)
        }
        self._first_bits = [self._bit(layout.west) for layout in layouts.all]
        self._legal = remembered(self._find_legal)
        self._results: dict[Round | None, Results] = {}
        self._choices: dict[object, _Choices] = {}
        self._held: dict[object, tuple[int, list[int]]] = {}

    def results(self, line: Round | None) -> Results:
        """The line's worst result on each layout."""
        if line not in self._results:
            held = self._play(line, self._layouts.start, sum(self._first_bits))
            won = self._layouts.won
            self._results[line] = tuple([won + _least(held, bit) for bit in self._first_bits])
        return self._results[line]

    def least(self, line: Round | None, position: Position, west: Cards) -> int:
        """The same from a later position, when West has these cards left."""
        bit = self._bit(west)
        return _least(self._play(line, position, bit), bit)

    def _bit(self, west: Cards) -> int:
        return 1 << sum([self._step[card] for card in west])

    def _may_play(
        self, position: Position, missing: Cards, seat: Defender, turn: Seating, to_beat: Card
    ) -> _Choices:
        if position.under_way and (played := on_the_table(position, seat)) is not None:
            return {played: -1}
        if self._defence == "best":
            return self._legal(missing, seat)
        lists = preferences(missing, self._defence, turn, to_beat)
        if (choices := self._choices.get(key := (missing, seat, lists))) is None:
            has = self._legal(missing, seat)
            choices = self._choices[key] = {NO_CARD: has[NO_CARD]}
            for cards in lists:
                lacking = -1  # where he has none of the earlier cards
                for card in cards:
                    choices[card] = choices.get(card, 0) | has[card] & lacking
                    lacking &= ~has[card]
        return choices

    def _ways(self, missing: Cards, seat: Defender) -> Iterator[tuple[Card, int, int]]:
        """Each run, with the ways to share it that give the defender some of it, and none.

        Bits add up, so sets of layouts multiply: a product of one way for each run is a set.
        """
        placed = self._layouts.placed
        for card in dict.fromkeys(missing):
            left, step = missing.count(card), self._step[card]
            every = ((1 << step * (left + 1)) - 1) // ((1 << step) - 1)
            none, whole = (1, 1 << step * left) if seat == WEST else (1 << step * left, 1)
            if card in placed[seat]:
                yield card, whole, 0
            else:
                yield card, 0 if card in placed[1 - seat] else every - none, none

    def _find_legal(self, missing: Cards, seat: Defender) -> _Choices:
        """He may play any card that he has, and shows out if he has none."""
        choices, anyhow = {NO_CARD: 1}, 1
        for card, some, none in self._ways(missing, seat):
            choices = {
                other: where * (some + none if other else none) for other, where in choices.items()
            }
            choices[card], anyhow = anyhow * some, anyhow * (some + none)
        return choices

    def _play(self, current: Round | None, position: Position, layouts: int) -> list[int]:
        """Entry k is where some defence holds the line to k tricks. Only `layouts` count."""
        if current is None:
            return [layouts]
        key = current, position
        done, held = self._held.get(key) or (0, [])
        if layouts & ~done:
            done |= layouts
            winners = self._winners(current, position)
            held = (
                self._round(current, position, done) if winners is None else [0] * winners + [done]
            )
            self._held[key] = done, held
        return held

    def _winners(self, current: Round | None, position: Position) -> int | None:
        """How many tricks, if the rest of the line just cashes masters whatever is played."""
        if current is None:
            return 0
        reply, top = current.replies[0], position.top_missing
        if position.under_way or len(current.replies) > 1:
            return None
        if len(reply.then) > 1 or max(current.lead, reply.third) < top:
            return None
        (fourths, following), hand = reply.then[0], current.hand
        if not (
            {NO_CARD, *position.missing} <= set(reply.second).intersection(fourths)
            and hand in leaders(position)
            and current.lead in position.hands[hand]
            and reply.third in third_hands_cards(position, hand)
        ):
            return None
        after = after_trick(position, Trick(hand, current.lead, NO_CARD, reply.third, NO_CARD))
        later = self._winners(following, after)
        return None if later is None else 1 + later

    def _round(self, current: Round, position: Position, layouts: int) -> list[int]:
        hand, lead = current.hand, current.lead
        if hand not in leaders(position) or lead not in position.playable(hand):
            raise BrokenLine(f"the {letter(lead)} cannot be led")
        held, opposite = [0] * (position.rounds + 1), third_hands_cards(position, hand)
        seconds = self._may_play(position, position.missing, hand, *after_lead(position, lead))
        for second, where2 in seconds.items():
            if not (where2 := where2 & layouts):
                continue
            reply = current.reply(second)
            if (third := reply.third) not in opposite:
                raise BrokenLine(f"third hand cannot play the {letter(third)}")
            rest, to_beat = without(position.missing, second), card_to_beat(lead, second, third)
            step2 = self._step.get(second, 0) if hand == WEST else 0
            fourths = self._may_play(position, rest, 1 - hand, FOURTH, to_beat)
            hands = spend(position.hands, hand, lead, third) if position.is_plain else None
            for fourth, where4 in fourths.items():
                if not (where := where2 & where4 << step2):
                    continue
                step = step2 if hand == WEST else self._step.get(fourth, 0)
                won = to_beat > fourth
                if (following := reply.after(fourth)) is None:
                    held[won] |= where
                    continue
                if hands:
                    after = plain_position(hands, without(rest, fourth))
                else:
                    after = after_trick(position, Trick(hand, lead, second, third, fourth))
                for tricks, there in enumerate(self._play(following, after, where >> step), won):
                    if there:
                        held[tricks] |= there << step & where
        return held


def _least(held: list[int], bit: int) -> int:
    return next(tricks for tricks, where in enumerate(held) if where & bit)

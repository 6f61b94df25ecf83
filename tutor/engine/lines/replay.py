"""Score any line against every defence. Nothing here comes from `tutor.search`.

There is no choice for declarer, so every layout can be played at once: a set of layouts is
an integer with one bit each, and a result lists the sets on which 0, 1, 2... tricks are held to.
"""

from fractions import Fraction
from itertools import product
from math import comb, prod

from tactics.cards import NO_CARD, TEN, WEST, Card, Cards, Holding, letter
from tactics.position import Position
from tutor.model.line import BrokenLine, Round
from tutor.model.question import Conditions, Defence
from tutor.model.trick import Trick, after_trick, first_position, leaders, without

Results = dict[Cards, int]  # tricks taken, by West's cards named as their runs' top cards
_Choices = dict[Card, int]  # for each card, the layouts on which a defender may play it


def willing(held: Cards, second: bool, to_beat: Card | None, defence: Defence) -> set[Card]:
    """The cards a defender may play from those he holds."""
    if not held or defence == "best":
        return set(held or (NO_CARD,))
    winners = [card for card in held if to_beat is not None and card > to_beat]
    if defence == "honest":
        return {held[-1], *(winners if second else winners[-1:])}
    tries = not second or (to_beat or 0) >= TEN
    return {winners[-1] if winners and tries else held[-1]}


class Replay:
    def __init__(self, holding: Holding, conditions: Conditions) -> None:
        self._conditions = conditions
        located = conditions.west + conditions.east
        self._runs = holding.runs(located)
        self._start = first_position(holding, conditions)
        # A layout's bit is the sum of these steps over West's cards.
        self._step = {
            run[0]: prod(len(earlier) + 1 for earlier in self._runs[:index])
            for index, run in enumerate(self._runs)
        }
        self.weights = {
            west: weight
            for west, east in self._deals(self._start.missing)
            if (weight := self._weight(west, east))
        }
        self._bits: dict[Cards, list[tuple[int, Cards, Cards]]] = {}
        self._results: dict[Round | None, Results] = {}
        self._choices: dict[object, _Choices] = {}
        self._held: dict[object, tuple[int, list[int]]] = {}

    def results(self, line: Round | None) -> Results:
        """The line's worst result on each possible layout."""
        if line not in self._results:
            deals = self._numbered(self._start.missing)
            bits = {west: bit for bit, _, west in deals if west in self.weights}
            held = self._play(line, self._start, sum(bits.values()))
            self._results[line] = {
                west: next(tricks for tricks, where in enumerate(held) if where & bit)
                for west, bit in bits.items()
            }
        return self._results[line]

    def value(self, results: Results, target: int | None) -> Fraction:
        """The chance of `target` tricks or more; with no target, the average."""
        score = sum(
            self.weights[west] * (tricks if target is None else tricks >= target)
            for west, tricks in results.items()
        )
        return Fraction(score, sum(self.weights.values()))

    def _deals(self, missing: Cards) -> list[tuple[Cards, Cards]]:
        """Every way that West and East can share these cards."""
        known = self._conditions
        shares = []
        for card in dict.fromkeys(missing):
            left = missing.count(card)
            counts = [1] if card in known.west else [0] if card in known.east else range(left + 1)
            shares.append([((card,) * count, (card,) * (left - count)) for count in counts])
        return [
            (sum((west for west, _ in split), ()), sum((east for _, east in split), ()))
            for split in product(*shares)
        ]

    def _numbered(self, missing: Cards) -> list[tuple[int, Cards, Cards]]:
        """Each deal's bit, East's cards and West's."""
        if missing not in self._bits:
            self._bits[missing] = [
                (1 << sum([self._step[card] for card in west]), east, west)
                for west, east in self._deals(missing)
            ]
        return self._bits[missing]

    def _weight(self, west: Cards, east: Cards) -> int:
        known = self._conditions
        room_west, room_east = known.vacant
        if not (
            known.west_length[0] <= len(west) <= min(known.west_length[1], room_west)
            and known.east_length[0] <= len(east) <= min(known.east_length[1], room_east)
        ):
            return 0
        others = room_west + room_east - len(west) - len(east)
        ways = prod(comb(len(run), west.count(run[0])) for run in self._runs)
        return ways * comb(others, room_west - len(west))

    def _may_play(self, missing: Cards, seat: int, second: bool, to_beat: Card | None) -> _Choices:
        defence = self._conditions.defence
        # Leads that beat the same cards get the same treatment, but for the beginner's ten.
        beaten = to_beat and (to_beat >= TEN, sum([card < to_beat for card in missing]))
        key = (missing, seat) if defence == "best" else (missing, seat, second, beaten)
        if (choices := self._choices.get(key)) is None:
            choices = self._choices[key] = {}
            for bit, east, west in self._numbered(missing):
                for card in willing(west if seat == WEST else east, second, to_beat, defence):
                    choices[card] = choices.get(card, 0) | bit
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
        if len(current.replies) > 1 or len(reply.then) > 1 or max(current.lead, reply.third) < top:
            return None
        (fourths, following), hand = reply.then[0], current.hand
        if not (
            {NO_CARD, *position.missing} <= set(reply.second).intersection(fourths)
            and hand in leaders(position)
            and current.lead in position.hands[hand]
            and reply.third in (position.hands[1 - hand] or (NO_CARD,))
        ):
            return None
        after = after_trick(position, Trick(hand, current.lead, NO_CARD, reply.third, NO_CARD))
        later = self._winners(following, after)
        return None if later is None else 1 + later

    def _round(self, current: Round, position: Position, layouts: int) -> list[int]:
        hand, lead = current.hand, current.lead
        if hand not in leaders(position) or lead not in position.hands[hand]:
            raise BrokenLine(f"the {letter(lead)} cannot be led")
        held = [0] * (position.rounds + 1)
        for second, where2 in self._may_play(position.missing, hand, True, lead).items():
            if not (where2 := where2 & layouts):
                continue
            third = current.reply(second).third
            if third not in (position.hands[1 - hand] or (NO_CARD,)):
                raise BrokenLine(f"third hand cannot play the {letter(third)}")
            best = max(lead, third)
            rest = without(position.missing, second)
            step2 = self._step.get(second, 0) if hand == WEST else 0
            fourths = self._may_play(rest, 1 - hand, False, best if best > second else None)
            for fourth, where4 in fourths.items():
                if not (where := where2 & where4 << step2):
                    continue
                step = step2 if hand == WEST else self._step.get(fourth, 0)
                won = best > second and best > fourth
                if (following := current.after(second, fourth)) is None:
                    held[won] |= where
                    continue
                after = after_trick(position, Trick(hand, lead, second, third, fourth))
                for tricks, there in enumerate(self._play(following, after, where >> step), won):
                    held[tricks] |= there << step & where
        return held

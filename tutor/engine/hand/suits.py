"""One suit of a whole hand: its positions, and the tricks that lead from one to the next.

Each is worked out once, on sets of that suit's splits, however the other suits stand.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Final, NamedTuple

from tactics.cards import WEST, Defender, Hand
from tutor.engine.hand.layouts import HandLayouts, HandLies
from tutor.model.hand.plan import OUT, HeldCard, Level
from tutor.model.hand.question import DEFENDING, Chair, WholeHand

Splits = int  # a set of one suit's splits
NOBODY: Final = -1
ABOVE_ALL: Final = 14  # a level


class Touching(NamedTuple):
    """The defenders' cards that no card of declarer's parts."""

    level: Level
    runs: int  # the runs that they come from, as a set
    west_gone: int  # how many of those West has played
    left: int


class Sequel(NamedTuple):
    key: tuple[Level, Chair]  # as in `Reply.after`
    splits: Splits
    then: "SuitState"
    is_won: bool
    throwers: tuple[Defender, ...] = ()  # it can happen only if they have thrown the suit away


class SecondCard(NamedTuple):
    """Declarer's second card to a trick; none if he must discard."""

    card: HeldCard | None
    outcomes: tuple[Sequel, ...]


class FirstCard(NamedTuple):
    """His first card, and for each card of the next defender's, the choices after it."""

    suit: int
    card: HeldCard | None
    cases: tuple[tuple[Level, Splits, tuple[SecondCard, ...]], ...]
    is_wary: bool = False  # it has every defence already


class TheirLead(NamedTuple):
    level: Level
    splits: Splits
    choices: tuple[FirstCard, ...]


class HandSuit:
    """What all the positions of one suit share."""

    def __init__(self, hand: WholeHand, layouts: HandLayouts, at: int) -> None:
        self.at, self.spread = at, layouts.spreads[at]
        self._counts = [split.counts for split in layouts.splits[at]]
        self.width = len(self._counts)
        self.every = (1 << self.width) - 1
        self._shares, self._weights = layouts.shares[at], {0: 0}
        self._blocks = [sum(1 << self.width * n for n in range(times)) for times in range(14)]
        self._states: dict[tuple[tuple[Hand, ...], tuple[Touching, ...]], SuitState] = {}
        self._held: dict[int, list[Splits]] = {}
        ours = sorted((rank, who) for who, cards in enumerate(hand.left) for rank in cards[at])
        floor, runs = layouts.floors[at], layouts.runs[at]
        self.is_raised = any(runs[0][0] < rank < floor for rank, _ in ours) if runs else False
        theirs = (
            Touching(sum(rank < max(run[0], floor) for rank, _ in ours), 1 << nth, 0, len(run))
            for nth, run in enumerate(runs)
        )
        self.start = self.state(tuple(who for _, who in ours), tuple(theirs))

    def state(self, ours: tuple[Hand, ...], theirs: tuple[Touching, ...]) -> "SuitState":
        if (ours, theirs) not in self._states:
            self._states[ours, theirs] = SuitState(self, ours, theirs)
        return self._states[ours, theirs]

    def repeated(self, splits: Splits, times: int) -> int:
        return splits * self._blocks[times]

    def weight(self, blocks: int) -> int:
        """Of a set of splits, or of several side by side."""
        if blocks not in self._weights:
            if blocks > self.every:
                weight = self.weight(blocks & self.every) + self.weight(blocks >> self.width)
            else:
                rest = blocks & blocks - 1
                weight = self._shares[(blocks ^ rest).bit_length() - 1] + self.weight(rest)
            self._weights[blocks] = weight
        return self._weights[blocks]

    def west_has(self, runs: int, least: int) -> Splits:
        """At least so many cards of these runs, when the planning began."""
        if runs not in self._held:
            self._held[runs] = held = [0] * 15
            for at, counts in enumerate(self._counts):
                for n in range(sum(c for run, c in enumerate(counts) if runs >> run & 1) + 1):
                    held[n] |= 1 << at
        return self._held[runs][max(least, 0)]


class SuitState:
    """`ours` says who holds each of declarer's cards, lowest first. A `step` is an index to it."""

    def __init__(
        self, suit: HandSuit, ours: tuple[Hand, ...], theirs: tuple[Touching, ...]
    ) -> None:
        self.suit, self.ours, self.theirs = suit, ours, theirs
        self.steps = [[step for step, who in enumerate(ours) if who == hand] for hand in (0, 1)]
        self.lengths = len(self.steps[0]), len(self.steps[1])
        self.rounds, self.missing = max(self.lengths), sum([each.left for each in theirs])
        self._leads: dict[tuple[Hand, bool], tuple[FirstCard, ...]] = {}
        self._attacks: dict[tuple[Defender, bool], tuple[TheirLead, ...]] = {}
        self._discards: dict[tuple[Defender, bool], list[tuple[Level, Splits, SuitState]]] = {}
        self._wary: dict[int, tuple[FirstCard, FirstCard]] = {}
        self._next: dict[tuple[int, int, Level, Level], SuitState] = {}
        self._makes: dict[tuple[int, int, int], Splits] = {}
        self._beats_us: dict[tuple[int, int, int, int], Splits] = {}

    def has(self, defender: Defender, among: Sequence[Touching], least: int = 1) -> Splits:
        runs = gone = left = 0
        for each in among:
            runs, gone, left = runs | each.runs, gone + each.west_gone, left + each.left
        if defender == WEST:
            return self.suit.west_has(runs, gone + least)
        return self.suit.every & ~self.suit.west_has(runs, gone + left - least + 1)

    @cached_property
    def possible(self) -> Splits:
        splits = self.suit.every
        for each in self.theirs:
            splits &= self.has(0, [each], 0) & self.has(1, [each], 0)
        return splits

    @cached_property
    def held(self) -> list[list[tuple[Level, Splits]]]:
        """For each defender, when he has each level, lowest first; last, when he is void."""
        return [
            [(each.level, self.has(d, [each]) & self.possible) for each in self.theirs]
            + [(OUT, self.possible & ~self.has(d, self.theirs))]
            for d in (0, 1)
        ]

    @cached_property
    def longer(self) -> list[list[Splits]]:
        """For each defender and number, when he has more cards than that."""
        return [[self.has(d, self.theirs, n + 1) for n in range(self.missing)] for d in (0, 1)]

    def after(self, north: int, south: int, east: Level, west: Level) -> "SuitState":
        """Declarer's cards are steps, or OUT."""
        key = north, south, east, west
        if key not in self._next:
            theirs: list[Touching] = []
            for level, runs, gone, left in self.theirs:
                gone, left = gone + (level == west), left - (level == west) - (level == east)
                level -= (0 <= north < level) + (0 <= south < level)
                if left and theirs and theirs[-1].level == level:
                    _, below, gone_below, left_below = theirs.pop()
                    runs, gone, left = runs | below, gone + gone_below, left + left_below
                if left:
                    theirs.append(Touching(level, runs, gone, left))
            ours = tuple(who for step, who in enumerate(self.ours) if step not in (north, south))
            self._next[key] = self.suit.state(ours, tuple(theirs))
        return self._next[key]

    def without(self, hand: Hand, above: int = 0) -> "SuitState":
        step = self.steps[hand][above]
        return self.after(OUT if hand else step, step if hand else OUT, OUT, OUT)

    @cached_property
    def entries(self) -> list[int]:
        """How often each hand can be reached with a master card."""
        top = self.theirs[-1].level if self.theirs else 0
        return [
            sum(high >= top and high > low for high, low in zip(mine[::-1], partner, strict=False))
            for mine, partner in (self.steps, self.steps[::-1])
        ]

    @cached_property
    def later_entries(self) -> list[int]:
        """The same, if their one master card may be driven out, however long it is held up."""
        if len(self.theirs) < 2 or self.theirs[-1].left > 1:
            return self.entries
        counts = []
        for mine, partner in (self.steps, self.steps[::-1]):
            crossings = 0
            for step in mine:
                is_high = step >= self.theirs[-2].level
                crossings += is_high and crossings < len(partner) and partner[crossings] < step
            counts.append(crossings - 1)
        return [*map(max, counts, self.entries)]

    @cached_property
    def reach(self) -> list[bool]:
        """Whether each hand might ever win a trick that partner leads."""
        return [
            bool(mine and partner) and mine[-1] > partner[0] and self._may_win(mine)
            for mine, partner in (self.steps, self.steps[::-1])
        ]

    def _may_win(self, steps: list[int]) -> bool:
        higher = sum(each.left for each in self.theirs if each.level > steps[-1])
        return higher < self.rounds

    def is_blocked(self, hand: Hand) -> bool:
        """He has only winners, and partner has more behind them."""
        mine, partner = self.steps[hand], self.steps[1 - hand]
        return 0 < len(mine) < min(len(partner), self.prospects[0]) and self.is_master(mine[0])

    # What each player may play

    def _defences(self, defender: Defender, best: int, wary: bool) -> list[tuple[Level, Splits]]:
        """Unless `wary`, he plays his lowest card or one above the `best` level so far."""
        cards, lower = [], 0
        for level, splits in self.held[defender]:
            if chosen := splits if wary or level > best else splits & ~lower:
                cards.append((level, chosen))
            lower |= splits
        return cards

    def discards(self, defender: Defender, wary: bool) -> list[tuple[Level, Splits, "SuitState"]]:
        """Unless `wary`, only his lowest card."""
        if (defender, wary) not in self._discards:
            self._discards[defender, wary] = [
                (level, splits, self.after(OUT, OUT, *((OUT, level) if defender else (level, OUT))))
                for level, splits in self._defences(defender, ABOVE_ALL, wary)
                if level != OUT
            ]
        return self._discards[defender, wary]

    def level_of(self, step: int) -> Level:
        """The lowest level that beats this card, or one more than the highest."""
        return next((each.level for each in self.theirs if each.level > step), ABOVE_ALL)

    def is_master(self, step: int) -> bool:
        return step != OUT and self.level_of(step) == ABOVE_ALL

    @cached_property
    def distinct(self) -> list[list[int]]:
        """Each hand's cards that are worth choosing between, lowest first.

        Of equals that is the lowest, and the highest if it passes one of partner's.
        """
        chosen: list[list[int]] = [[], []]
        for hand, steps in enumerate(self.steps):
            partner = self.steps[1 - hand]
            is_fit = len(steps) == len(partner) > 2 and self._masters == len(steps)
            # His top card would win his last round, with cards of partner's still to come.
            may_block = len(partner) > len(steps) > 0 and steps[-1] > partner[-len(steps)]
            may_block &= len(self.ours) > self.missing
            for level in sorted({*map(self.level_of, steps)}):
                low, *more = (step for step in steps if self.level_of(step) == level)
                chosen[hand].append(low)
                is_small = bool(self.theirs) and level == self.theirs[0].level
                if more and more[-1] - low > len(more) and (may_block or is_fit or not is_small):
                    chosen[hand].append(more[-1])
        return chosen

    def _follows(self, hand: Hand, ours: int, theirs: Level, is_last: bool) -> list[int]:
        """The cards to try, most natural first, after partner's step and their best level."""
        if not self.steps[hand]:
            return [OUT]
        low, *higher = self.distinct[hand]
        is_short = len(self.steps[hand]) < len(self.steps[1 - hand])
        winning = [step for step in (low, *higher) if step > ours and step >= theirs]
        unblocks = [step for step in higher if step not in winning][-1:] if is_short else []
        if ours < theirs:
            cards = [*winning, low]
        elif is_last or self.level_of(ours) == ABOVE_ALL:
            cards = [low, *winning[:1]]
        else:
            tries = [step for step in winning if self.level_of(step) > self.level_of(ours)]
            is_small = self.level_of(ours) <= self.theirs[0].level
            cards = [*tries, low] if is_small else [low, *tries]
            cards += winning[:1]
        return [*dict.fromkeys(cards + unblocks)]

    def step(self, hand: Hand, card: HeldCard | None) -> int:
        """OUT for a discard."""
        return self.steps[hand][card.above] if card and card.suit == self.suit.at else OUT

    def _place(self, hand: Hand, step: int) -> HeldCard | None:
        return None if step == OUT else HeldCard(self.suit.at, self.steps[hand].index(step))

    def _outcomes(
        self, steps: list[int], levels: list[Level], leader: Chair, splits: Splits, wary: bool
    ) -> Iterator[Sequel]:
        """The lead may go to any player who would win if a doubtful card were not there."""
        then, ours, theirs = self.after(*steps, *levels), max(steps), max(levels)
        hand, last = steps.index(ours), levels[1 - leader] if leader < DEFENDING else OUT
        if ours >= theirs:
            yield Sequel((last, hand), splits, then, True)
            return
        winners = tuple(d for d, level in enumerate(levels) if level == theirs)
        for defender in winners:
            yield Sequel((last, DEFENDING + defender), splits, then, False)
        if not wary:
            return
        bottom, others = self.theirs[0], [hand] * (ours != OUT)
        if self.suit.is_raised and bottom.runs & 1 and theirs == bottom.level:
            yield from (Sequel((last, who), splits, then, False) for who in others)
        elif leader - DEFENDING not in winners:
            # Only a defender's lowest card is ever one that he has thrown.
            for defender in winners:
                splits &= ~self.has(defender, [e for e in self.theirs if e.level < theirs])
            others += [DEFENDING + d for d, level in enumerate(levels) if ours < level < theirs]
            yield from (Sequel((last, who), splits, then, False, winners) for who in others)

    def trick(
        self, leader: Chair, led: Level, step: int, wary: bool, so_far: Sequence[int] = ()
    ) -> FirstCard:
        """From declarer's first card on. `so_far` has any level and step played after it."""
        we_lead = leader < DEFENDING
        hand = leader if we_lead else 1 - (leader - DEFENDING)
        cases = []
        for level, splits in self._defences(hand, max(step, led), wary or bool(so_far)):
            if so_far and level != so_far[0]:
                continue
            seconds = []
            theirs = max(level, led)
            for reply in so_far[1:] or self._follows(1 - hand, step, theirs, not we_lead):
                steps, levels = [reply, reply], [led, led]
                steps[hand], levels[hand] = step, level
                outcomes: list[Sequel] = []
                if we_lead:
                    best = max(step, reply, level)
                    for last, both in reversed(self._defences(1 - hand, best, wary)):
                        if both := both & splits:
                            levels[1 - hand] = last
                            outcomes += self._outcomes(steps, levels, leader, both, wary)
                else:
                    outcomes += self._outcomes(steps, levels, leader, splits, wary)
                seconds.append(SecondCard(self._place(1 - hand, reply), tuple(outcomes)))
            cases.append((level, splits, tuple(seconds)))
        return FirstCard(self.suit.at, self._place(hand, step), tuple(cases))

    def leads(self, hand: Hand, wary: bool = False) -> tuple[FirstCard, ...]:
        if (hand, wary) not in self._leads:
            steps = self._openings(hand)
            self._leads[hand, wary] = tuple(self.trick(hand, OUT, step, wary) for step in steps)
        return self._leads[hand, wary]

    def warily(self, hand: Hand, first: FirstCard) -> FirstCard:
        """The same lead against every defence, with the replies in the same order."""
        if first.is_wary or first.card is None:
            return first
        key = id(first)
        if key not in self._wary:
            order = {level: [each.card for each in seconds] for level, _, seconds in first.cases}
            full = self.trick(hand, OUT, self.steps[hand][first.card.above], True)
            cases = []
            for level, splits, seconds in full.cases:
                by_card = {each.card: each for each in seconds}
                cases.append(
                    (level, splits, tuple(by_card[card] for card in order.get(level, by_card)))
                )
            self._wary[key] = first, full._replace(cases=tuple(cases))
        return self._wary[key][1]

    def _openings(self, hand: Hand) -> list[int]:
        """Most natural first: an honour from the short hand or a sequence, or else a low card."""
        mine, partner = self.steps[hand], self.steps[1 - hand]
        if not mine:
            return []
        low, *higher = self.distinct[hand]
        levels = [*map(self.level_of, range(len(self.ours)))]
        backed = [s for s in higher if levels.count(levels[s]) > 1 or levels[s] == ABOVE_ALL]
        towards = bool(partner) and levels[partner[-1]] > levels[low]
        if towards and len(mine) > len(partner):
            return [low, *backed[::-1], *(step for step in higher if step not in backed)]
        return [*backed[::-1], low, *(step for step in higher if step not in backed)]

    def attack(self, defender: Defender, level: Level, wary: bool) -> tuple[FirstCard, ...]:
        """Second hand's choices: low, unless he must cover for want of a card opposite."""
        hand = 1 - defender
        cards = self._follows(hand, OUT, level, is_last=False)
        if max(self.steps[defender], default=OUT) >= level and self.steps[hand]:
            cards.sort(key=lambda step: step != self.steps[hand][0])
        return tuple(self.trick(DEFENDING + defender, level, step, wary) for step in cards)

    def attacks(self, defender: Defender, wary: bool) -> tuple[TheirLead, ...]:
        if (defender, wary) not in self._attacks:
            self._attacks[defender, wary] = tuple(
                TheirLead(level, splits, self.attack(defender, level, wary))
                for level, splits in reversed(self.held[defender][:-1])
                if splits
            )
        return self._attacks[defender, wary]

    # What the suit is worth by itself, double dummy

    def makes(self, tricks: int, spare: int, danger: int = NOBODY) -> Splits:
        """With entries to spare, and losing no more than `spare` first."""
        if spare < 0 or tricks > self.rounds:
            return 0
        if tricks <= self._masters:
            return self.suit.every
        spare = min(spare, self.rounds - tricks)
        if (tricks, spare, danger) not in self._makes:
            made = 0
            for first in self.leads(0, False) + self.leads(1, False):
                open_ = self.possible & ~made
                for _, splits, seconds in first.cases:
                    failing = open_ & splits
                    for _, outcomes in seconds:
                        fails = 0
                        for (_, who), both, then, won, _ in outcomes:
                            if (both := both & failing) and (won or who != DEFENDING + danger):
                                both &= ~then.makes(tricks - won, spare - 1 + won, danger)
                            fails |= both
                        failing = fails
                    open_ &= ~failing
                made |= open_
            self._makes[tricks, spare, danger] = made
        return self._makes[tricks, spare, danger]

    @cached_property
    def _masters(self) -> int:
        return min(self.rounds, len(self.ours) - (self.theirs[-1].level if self.theirs else 0))

    @cached_property
    def prospects(self) -> tuple[int, tuple[tuple[int, int, HandLies], ...]]:
        """The sure tricks; and the most extra ones first, each with its losers and its layouts."""
        sure = self._masters
        while not self.possible & ~self.makes(sure + 1, 0) and sure < self.rounds:
            sure += 1
        return sure, self._extras(sure, NOBODY)

    @cached_property
    def avoiding(self) -> list[tuple[tuple[int, int, HandLies], ...]]:
        return [self._extras(self.prospects[0], d) for d in (0, 1)]

    @cached_property
    def in_time(self) -> tuple[tuple[int, int, HandLies], ...]:
        most = {extra: where for extra, _, where in self.prospects[1]}
        return tuple((extra, 0, where) for extra, where in most.items())

    def _extras(self, sure: int, danger: int) -> tuple[tuple[int, int, HandLies], ...]:
        extras = []
        for tricks in range(self.rounds, sure, -1):
            fewer = 0
            for spare in range(self.rounds - tricks + 1):
                if (splits := self.makes(tricks, spare, danger)) & ~fewer:
                    extras.append((tricks - sure, spare, self.suit.spread[splits]))
                fewer = splits
        return tuple(extras)

    @cached_property
    def promise(self) -> float:
        """The extra tricks to be expected, each worth less for every loser on the way."""
        sure, extras = self.prospects
        worth = 0.0
        for extra, spare, _ in extras:
            splits = self.makes(sure + extra, spare) & ~self.makes(sure + extra, spare - 1)
            worth += self.suit.weight(splits & self.possible) * 0.8**spare
        return worth / (self.suit.weight(self.possible) or 1)

    @cached_property
    def exposure(self) -> float:
        """The tricks that the defenders can expect to cash."""
        runs = (self.beats_us(d, tricks, 0, NOBODY) for d in (0, 1) for tricks in range(1, 6))
        weights = (self.suit.weight(splits & self.possible) for splits in runs)
        return sum(weights) / 2 / (self.suit.weight(self.possible) or 1)

    def beats_us(self, leader: int, tricks: int, entries: int, owed: int) -> Splits:
        """Where the defenders reach so many `tricks` by leading this suit at every chance.

        They win a trick elsewhere `entries` times. Declarer chooses who does, except that the
        defender who is `owed` one must get it. Either may be NOBODY.
        """
        if tricks <= entries:
            return self.suit.every
        if tricks > entries + self.missing:
            return 0
        key = leader, tricks, entries, owed
        if key not in self._beats_us:
            taken = 0
            if entries:
                taken = self.suit.every
                for d in (owed,) if entries == 1 and owed != NOBODY else (0, 1):
                    taken &= self.beats_us(
                        d, tricks - 1, entries - 1, NOBODY if d == owed else owed
                    )
            for _, splits, choices in self.attacks(leader, False) if leader != NOBODY else ():
                for first in choices:
                    beaten = 0
                    for _, both, seconds in first.cases:
                        both &= splits & ~taken
                        for _, outcomes in seconds:
                            ways = 0
                            for (_, who), _, then, won, _ in outcomes if both else ():
                                who = NOBODY if won else who - DEFENDING
                                ways |= then.beats_us(who, tricks - 1 + won, entries, owed)
                            both &= ways
                        beaten |= both
                    splits = beaten
                taken |= splits
            self._beats_us[key] = taken
        return self._beats_us[key]

"""The plain search for situations at the table: real cards, one at a time, in their real order.

It knows no runs but for weighing the play so far, so declarer here tells every card apart. Against
best defence that gains him nothing. A fallible defender's spot cards would give too much away, so
then a card is seen as the top of its run.
"""

from collections import Counter
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations, groupby
from math import comb
from typing import NamedTuple

from tests.plain import less

SEATS, OUT, RUFF = "NESW", 0, 15
NEXT = dict(zip(SEATS, "ESWN", strict=True))
FREE, FORBIDDEN = None, False  # what a script says of a card, unless it has more to say


def runs(holding, apart=()):
    ours = holding.north + holding.south
    groups = groupby(range(14, 1, -1), lambda c: "ours" if c in ours else c in apart and c)
    return {card: run for kind, (*run,) in groups if kind != "ours" for card in run}


def seat_cards(leader, cards, thrown):
    return [
        (leader if thrown else SEATS[(SEATS.index(leader) + n) % 4], c) for n, c in enumerate(cards)
    ]


def deal_chances(holding, known, believing=True, or_else=True):
    """The chance of each set of cards that West may have been dealt."""
    missing, (room_west, room_east), weights = holding.missing, known.vacant, {}
    for west in (each for n in range(len(missing) + 1) for each in combinations(missing, n)):
        east = tuple(card for card in missing if card not in west)
        facts = (
            (west, room_west, known.west, known.west_length, known.west_points),
            (east, room_east, known.east, known.east_length, known.east_points),
        )
        if all(
            set(has) <= set(held)
            and length[0] <= len(held) <= min(length[1], room)
            and points[0] <= sum(max(card - 10, 0) for card in held) <= points[1]
            for held, room, has, length, points in facts
        ):
            weight = comb(room_west + room_east - len(missing), room_west - len(west))
            weights[west] = weight * chance_of_play(holding, known, west, east, believing)
    total = sum(weights.values())
    if not total and believing and or_else:
        return deal_chances(holding, known, False)
    return {west: weight / total for west, weight in weights.items() if weight}


def telling_lead(known):
    """The king, queen or jack that a defender led to the suit's first round, if it is believed."""
    for leader, cards, thrown in known.played:
        if not thrown:
            return cards[0] * (leader in "EW" and cards[0] in (11, 12, 13) and not known.distrust)
    return 0


def chance_of_play(holding, known, west, east, believing):
    led = telling_lead(known) * believing
    run_of = runs(holding, (led - 1, led, led + 1))
    held, chance = {"W": set(west), "E": set(east)}, Fraction(1)
    for leader, cards, thrown in known.played:
        for turn, (seat, card) in enumerate(seat_cards(leader, cards, thrown)):
            if seat not in held:
                continue
            his = held[seat]
            if card not in his:
                chance *= card in (OUT, RUFF) and not his
                continue
            run = run_of[card]
            if card == led:
                partners = held["W" if seat == "E" else "E"]
                chance *= len(his) <= 2 or (led == 13 and 14 in his) or led - 1 not in partners
                chance *= led == 13 or led + 1 not in his
            elif run[-1] <= 8:
                chance /= sum(run_of[each][-1] <= 8 for each in his)
            else:
                chance /= len(his.intersection(run))
                fell = not thrown and any(earlier > run[0] for earlier in cards[:turn])
                chance *= not (believing and not known.distrust and fell and min(his) < run[-1])
            his.remove(card)
    return chance


def known_runs(holding, known):
    """Each missing card's run, once the conditions have parted them."""
    apart = set(known.west + known.east)
    if (known.west_points, known.east_points) != ((0, 10), (0, 10)):
        apart |= {11, 12, 13, 14}
    if known.danger is not None:
        apart |= set(range(min(holding.north + holding.south), 15))
    if (led := telling_lead(known)) and deal_chances(holding, known, or_else=False):
        apart |= {led - 1, led, led + 1}
    return runs(holding, apart)


def winner(trick):
    return max(reversed(trick), key=lambda played: played[1])[0]


def defenders_choices(his, trick, defence, name):
    """`name` is what a card counts as, when it comes to being the lowest or the cheapest."""
    if not his or defence == "best":
        return his or (OUT,)
    best = max(card for _, card in trick)
    wanted = len(trick) < 3 or winner(trick) in "NS"
    winners = [card for card in his if name(card) > best and wanted]
    if defence == "honest":
        return {min(his), *(winners if len(trick) < 3 else sorted(winners)[:1])}
    if not winners or (len(trick) == 1 and best < 10):
        return (min(his),)
    return (max(winners) if len(trick) == 2 else min(winners),)


class View(NamedTuple):
    """What declarer sees, and the rules of a trick. `trick` has the seats and cards so far."""

    ours: tuple
    trick: tuple
    won: int
    entries: tuple
    on_lead: str
    ruffs: tuple
    lose: int | None
    danger: int | None

    @property
    def defender(self):
        """0 if East is to play, 1 if West is, and None if declarer is."""
        return {"N": 0, "S": 1}.get(self.trick[-1][0]) if self.trick else None

    def choices(self):
        if self.trick:
            seat = NEXT[self.trick[-1][0]]
            may_ruff = self.ruffs[seat == "S"] and all(card != RUFF for _, card in self.trick)
            return [(seat, c) for c in self.ours[seat == "S"] or (OUT, *[RUFF] * bool(may_ruff))]
        return [
            (seat, card)
            for seat, held, entries in zip("NS", self.ours, self.entries, strict=True)
            if seat in self.on_lead or entries != 0
            for card in held
        ]

    def after(self, seat, card):
        ours, trick, won, entries, on_lead, ruffs, lose, danger = self
        if seat in "NS":
            north, south = ours
            ours = (
                (less(north, card % RUFF), south)
                if seat == "N"
                else (north, less(south, card % RUFF))
            )
            if not trick and seat not in on_lead:
                entries = _spend(entries, seat)
            ruffs, on_lead = _spend(ruffs, seat) if card == RUFF else ruffs, ""
        trick += ((seat, card),)
        if len(trick) == 4:
            seat, trick = winner(trick), ()
            if seat in "NS":
                won, on_lead = won + 1, seat * (entries != (None, None))
            elif lose == 0 or danger == (seat == "W"):
                ours = (), ()
            else:
                lose = lose and lose - 1
        return View(ours, trick, won, entries, on_lead, ruffs, lose, danger)


def _spend(pair, seat):
    north, south = pair
    return (north and north - 1, south) if seat == "N" else (north, south and south - 1)


def played_from(deal, side, card):
    return (deal[0], less(deal[1], card)) if side else (less(deal[0], card), deal[1])


def can_make(view, deal, tricks):
    """Double dummy, against best defence. `deal` has East's cards and West's."""
    if view.trick:
        return _can_make(view, deal, tricks)
    need = tricks - view.won
    if need <= 0 or need > max(map(len, view.ours)):
        return need <= 0
    # Only the order of the cards matters, so that one answer serves many positions.
    sides = (0, int(view.entries != (None, None)), 2, 2 + (view.danger is not None))
    hands, rank, last = ([], [], [], []), 0, None
    cards = [(card, at) for at, held in enumerate(view.ours + deal) for card in held]
    for _, at in sorted(cards):
        rank, last = rank + (sides[at] != last), sides[at]
        hands[at].append(rank)
    north, south, east, west = map(tuple, hands)
    return _can_make_ranked(View((north, south), (), 0, *view[3:]), (east, west), need)


def _can_make(view, deal, tricks):
    if (side := view.defender) is None:
        return any(can_make(view.after(*play), deal, tricks) for play in {*view.choices()})
    return all(
        can_make(view.after("EW"[side], card), played_from(deal, side, card), tricks)
        for card in {*deal[side]} or (OUT,)
    )


_can_make_ranked = lru_cache(1 << 19)(_can_make)


def least(lines):
    """A line is the set of its failures, as bits. These are the ones that no other betters."""
    kept = []
    for line in sorted({*lines}):
        if all(other & ~line for other in kept):
            kept.append(line)
    return kept


class Table:
    """Every undominated line of one question, for some `targets` or for all.

    For speed, deals that differ only in equal cards may be `merged`. Against best defence a merged
    table also stops looking once a line does all that could be done with the cards in view.

    A script holds declarer to some of his cards. It is called with the view, the seat and the card,
    and returns FORBIDDEN, FREE, or the script for the cards that follow.
    """

    def __init__(self, holding, known, merged=False, targets=None):
        self.known, self.chances = known, deal_chances(holding, known)
        self.targets = targets or range(1, holding.rounds + 1)
        self.is_quick = merged and known.defence == "best"
        gone = {card for played in known.played for card in played.cards}
        run_of = known_runs(holding, known)
        self._names = {c: max(set(run) - gone) for c, run in run_of.items() if c not in gone}

        def unplayed(cards):
            return tuple(self.name(card) if merged else card for card in cards if card not in gone)

        self.deal_of = {
            west: (unplayed(c for c in holding.missing if c not in west), unplayed(west))
            for west in self.chances
        }
        self.deals = Counter()
        for west, deal in self.deal_of.items():
            self.deals[deal] += self.chances[west]
        tricks = [seat_cards(*played) for played in known.played if not played.thrown]
        under_way = tuple(tricks.pop()) if tricks and len(tricks[-1]) < 4 else ()
        last = winner(tricks[-1]) if tricks else "NS"
        self.start = View(
            (unplayed(holding.north), unplayed(holding.south)),
            under_way,
            sum(winner(trick) in "NS" for trick in tricks),
            known.entries,
            "" if under_way else last if known.lead is None else "NS"[known.lead],
            known.ruffs,
            known.lose,
            known.danger,
        )
        self.front = cache(self._front)

    def name(self, card):
        return self._names.get(card, card)

    def lines(self, script=FREE):
        """For each line, how many of the targets it makes on each deal."""
        width = len(self.targets)
        deals = tuple((at * width, deal) for at, deal in enumerate(self.deals))
        return [
            {
                deal: width - (line >> at & (1 << width) - 1).bit_count()
                for deal, (at, _) in zip(self.deals, deals, strict=True)
            }
            for line in self.front(self.start, deals, script)
        ]

    def _failures(self, deals, makes):
        return sum(
            1 << at + n
            for at, deal in deals
            for n, target in enumerate(self.targets)
            if not makes(deal, target)
        )

    def _front(self, view, deals, script):
        """`deals` are those on which these cards can have come, each with its first bit."""
        if (side := view.defender) is not None:
            seat, seen, lines = "EW"[side], {}, [0]
            for at, deal in deals:
                for card in defenders_choices(
                    deal[side], view.trick, self.known.defence, self.name
                ):
                    seen.setdefault(self.name(card), {})[at] = played_from(deal, side, card)
            for card, left in seen.items():
                rest = script and script(view, seat, card)
                later = self.front(view.after(seat, card), tuple(left.items()), rest)
                lines = least(one | other for one in lines for other in later)
            return lines
        choices, unbeatable, lines = view.choices(), None, []
        if not view.trick and (not choices or view.won >= self.targets[-1]):
            return [self._failures(deals, lambda _, target: view.won >= target)]
        if self.is_quick and not script:
            unbeatable = self._failures(deals, lambda deal, target: can_make(view, deal, target))
            if len(deals) == 1:
                return [unbeatable]
            if view.entries == (None, None):  # one of equal cards will do
                fences = {*sum(deals[0][1], ()), *(card for _, card in view.trick), OUT}
                choices = {
                    (s, sum(f < card for f in fences)): (s, card) for s, card in choices
                }.values()
        for play in choices:
            if (rest := script and script(view, *play)) is not FORBIDDEN:
                lines += self.front(view.after(*play), deals, rest)
                if unbeatable in lines:
                    break
        return least(lines) or [self._failures(deals, lambda _, target: view.won >= target)]


def table_values(holding, known, script=(), merged=False):
    """The best chance of each number of tricks from 1 up, and then the best average.

    Declarer keeps to a `script` of seats and cards for as long as the defenders do.
    """
    table = Table(holding, known, merged)

    def keep_to(plays):
        def follow(view, seat, card):
            if (seat, card) == (plays[0][0], table.name(plays[0][1])):
                return keep_to(plays[1:])
            return FREE if seat in "EW" else FORBIDDEN

        return follow if plays else FREE

    def best(worth):
        return max(sum(p * worth(line[deal]) for deal, p in table.deals.items()) for line in lines)

    lines = table.lines(keep_to(script))
    return [*(best(lambda n, k=k: n >= k) for k in table.targets), best(int)]

"""The plain search for situations at the table: real cards, one at a time, in their real order.

It knows no runs but for weighing the play so far, so declarer here tells every card apart. Against
best defence that gains him nothing. A fallible defender's spot cards would give too much away, so
then a card is seen as the top of its run.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, groupby
from math import comb

from tests.plain import UNREACHED, undominated, worst_of

SEATS, OUT, RUFF = "NESW", 0, 15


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


def table_values(holding, known, script=(), merged=False):
    """The best chance of each number of tricks from 1 up, and then the best average.

    Declarer keeps to a `script` of seats and cards for as long as the defenders do. For speed,
    deals that differ only in equal cards may be `merged`.
    """
    chances, limited = deal_chances(holding, known), known.entries != (None, None)
    apart = set(known.west + known.east)
    if (known.west_points, known.east_points) != ((0, 10), (0, 10)):
        apart |= {11, 12, 13, 14}
    if known.danger is not None:
        apart |= set(range(min(holding.north + holding.south), 15))
    if (led := telling_lead(known)) and deal_chances(holding, known, or_else=False):
        apart |= {led - 1, led, led + 1}
    run_of = runs(holding, apart)
    gone = {card for played in known.played for card in played.cards}

    def name(card):
        return max(set(run_of[card]) - gone) if card in run_of and card not in gone else card

    @cache
    def front(ours, deals, trick, entries, on_lead, ruffs, lose, script):
        """`deals` has East's and West's cards, or None where these cards cannot have come."""
        if len(trick) == 4:
            seat, nothing = winner(trick), [tuple(0 if deal else UNREACHED for deal in deals)]
            if seat in "NS":
                later = front(ours, deals, (), entries, seat * limited, ruffs, lose, script)
                return [tuple(tricks + 1 for tricks in line) for line in later]
            if lose == 0 or known.danger == "EW".index(seat):
                return nothing
            return front(ours, deals, (), entries, "", ruffs, lose and lose - 1, script)
        seat = SEATS[(SEATS.index(trick[-1][0]) + 1) % 4] if trick else None
        if seat in ("E", "W"):
            side, seen = "EW".index(seat), {}
            for at, deal in enumerate(deals):
                for card in (
                    defenders_choices(deal[side], trick, known.defence, name) if deal else ()
                ):
                    after = [*deal]
                    at_card = deal[side].index(card) if card else 0
                    after[side] = deal[side][:at_card] + deal[side][at_card + 1 :]
                    seen.setdefault(name(card), [None] * len(deals))[at] = tuple(after)
            rest = {name(card): script[1:] for _, card in script[:1]}
            state = entries, on_lead, ruffs, lose
            return worst_of(
                front(ours, tuple(left), (*trick, (seat, card)), *state, rest.get(card, ()))
                for card, left in seen.items()
            )
        lines = [] if trick or script else [tuple(0 if deal else UNREACHED for deal in deals)]
        for hand in seat or "NS":
            side, cost = "NS".index(hand), not trick and hand not in on_lead
            if cost and entries[side] == 0:
                continue
            paid = tuple(n and n - (cost and at == side) for at, n in enumerate(entries))
            for card in ours[side] or ((OUT, *[RUFF][: ruffs[side]]) if trick else ()):
                if script and script[0] != (hand, card):
                    continue
                left = tuple(tuple(each for each in held if each != card) for held in ours)
                trumps = tuple(n - (card == RUFF and at == side) for at, n in enumerate(ruffs))
                if card != RUFF or all(each != RUFF for _, each in trick):  # nobody overruffs
                    played = (*trick, (hand, card))
                    lines += front(left, deals, played, paid, "", trumps, lose, script[1:])
        return undominated(lines)

    tricks = [seat_cards(*played) for played in known.played if not played.thrown]
    under_way = tuple(tricks.pop()) if tricks and len(tricks[-1]) < 4 else ()
    won = sum(winner(trick) in "NS" for trick in tricks)
    on_lead = "NS"[known.lead] if known.lead is not None else winner(tricks[-1]) if tricks else "NS"

    def unplayed(cards):
        return tuple(name(card) if merged else card for card in cards if card not in gone)

    dealt = Counter()
    for west, chance in chances.items():
        dealt[unplayed(c for c in holding.missing if c not in west), unplayed(west)] += chance
    deals = tuple(dealt)
    ours = unplayed(holding.north), unplayed(holding.south)
    lines = front(ours, deals, under_way, known.entries, on_lead, known.ruffs, known.lose, script)

    def best(worth):
        odds = dealt.values()
        return max(
            sum(p * worth(won + n) for p, n in zip(odds, line, strict=True)) for line in lines
        )

    return [*(best(lambda n, k=k: n >= k) for k in range(1, holding.rounds + 1)), best(int)]

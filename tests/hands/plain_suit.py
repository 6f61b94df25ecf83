"""One suit of a real deal, searched plainly; and what a reader takes a condition to mean."""

import re
from functools import cache

RANKS = {name: rank for rank, name in enumerate([*"23456789", "10", *"JQKA"], 2)}
NOUNS = "spade", "heart", "diamond", "club"
NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven"]
SEATS = {"East": 1, "West": 3}


def suit_of(deal, suit, gone=()):
    """Clockwise from dummy."""
    return tuple(
        tuple(sorted(c.rank for c in cards if c.suit == suit and c not in gone)) for cards in deal
    )


def cards_in(text):
    found = re.findall(r"([♠♥♦♣])(10|\w)", text)
    return [("♠♥♦♣".index(symbol), RANKS[name]) for symbol, name in found]


def _best(held, seat, led, worth, played=()):
    """Of one trick, for declarer. `worth` takes the winner and the cards that are left."""
    if len(played) == 4:
        winner = (seat + played.index(max(played))) % 4
        ranks = sorted(rank for cards in held for rank in cards if rank not in played)
        left = (tuple(ranks.index(r) + 2 for r in cards if r not in played) for cards in held)
        return worth(winner, tuple(left))
    player = (seat + len(played)) % 4
    mine = held[player]
    cards = [led] if led and not played else [r for r in mine if r - 1 not in mine] or [0]
    results = (_best(held, seat, led, worth, (*played, card)) for card in cards)
    return (all if player % 2 else any)(results)


@cache
def gives(held, tricks, losers, led=0):
    """To declarer, who may lead from either hand. A card that West has `led` is no loser."""
    if tricks <= 0 or losers < 0 or tricks > max(len(held[0]), len(held[2])):
        return tricks <= 0

    def worth(winner, left):
        return gives(left, tricks - 1 + winner % 2, losers - winner % 2 * (not led))

    return any(_best(held, seat, led, worth) for seat in ((3,) if led else (0, 2)) if held[seat])


@cache
def costs(held, tricks, leader, entries):
    """Whether the defenders take so many, counting the `entries` that either of them may have."""
    if tricks <= entries:
        return True
    if entries and any(costs(held, tricks - 1, seat, entries - 1) for seat in (1, 3)):
        return True

    def is_safe(winner, left):
        return not costs(left, tricks - winner % 2, winner, entries)

    return bool(leader % 2 and held[leader]) and not _best(held, leader, 0, is_safe)


def holds(subject, text, deal):
    """Whether the deal is as these words say."""
    words = f"{subject} {text}"
    suit = next((at for at, noun in enumerate(NOUNS) if noun in words), None)
    named = [[card in deal[seat] for card in cards_in(words)] for seat in range(4)]
    seat = SEATS.get(subject.split()[0]) or (1 if any(named[1]) else 3)
    suit = cards_in(words)[0][0] if suit is None else suit
    lengths = [*map(len, suit_of(deal, suit))]
    count = next((NUMBERS.index(word) for word in text.split() if word in NUMBERS[1:]), 1)
    if split := re.search(r"(\d+)-\d", text):
        worst, most = max(lengths[1::2]), int(split[1])
        is_loose = "worse" in text and (worst < most) == text.startswith("no")
        return worst == most or is_loose
    if text.startswith(("the", "either")):
        return (any if text.startswith("either") else all)(named[seat])
    if text.startswith("all"):
        return lengths[seat] == count == sum(lengths[1::2])
    return lengths[seat] >= count if "or more" in text else lengths[seat] <= count

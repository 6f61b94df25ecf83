"""Seeded notrump hands, and endings reached from them."""

from random import Random

from tutor.model.hand.question import DEFENDING, DealtCard, WholeHand

PACK = [DealtCard(suit, rank) for suit in range(4) for rank in range(2, 15)]
SEATS = 0, 2, 1, 3  # the players, clockwise from dummy


def by_suit(cards):
    ranks = (
        sorted((card.rank for card in cards if card.suit == s), reverse=True) for s in range(4)
    )
    return tuple(map(tuple, ranks))


def points(cards):
    return sum(max(card.rank - 10, 0) for card in cards)


def opening_lead(west):
    """From his longest suit: the top of a sequence, or else the fourth highest."""
    suit, ranks = max(enumerate(by_suit(west)), key=lambda each: (len(each[1]), each[1]))
    is_sequence = ranks[0] > 9 and ranks[0] - ranks[1] == 1 and ranks[0] - ranks[2] < 4
    return DealtCard(suit, ranks[0] if is_sequence else ranks[3])


def bid_game(rng):
    """3NT as it might be bid, with the deal clockwise from dummy."""
    while True:
        cards = rng.sample(PACK, 52)
        north, _, south, west = deal = [frozenset(cards[at::4]) for at in range(4)]
        hands = by_suit(north), by_suit(south)
        shapes = [sorted(map(len, hand)) for hand in hands]
        if (
            25 <= points(north | south) <= 28
            and points(south) >= 14
            and shapes[1][0] + shapes[1][1] > 4
            and shapes[0][0] > 0
            and all(len(hands[0][major] + hands[1][major]) < 8 for major in (0, 1))
        ):
            return WholeHand(hands, 3, (opening_lead(west),)), tuple(deal)


def legal(hand, deal):
    trick = hand.tricks[-1]
    held = sorted(deal[SEATS.index(trick.to_play)] - {*hand.played})
    return [card for card in held if trick.cards and card.suit == trick.cards[0].suit] or held


def ending(seed, tricks):
    """Played at random to the last few tricks, perhaps into the first of them, with work to do."""
    rng = Random(seed)
    game = bid_game(rng)
    while True:
        hand, deal = game
        for _ in range(51 - 4 * tricks + rng.randrange(4)):
            hand = hand.after(rng.choice(legal(hand, deal)))
        level = hand.won + rng.randint(tricks - 2, tricks) - 6
        if level >= 1 and (hand.tricks[-1].to_play < DEFENDING or rng.random() < 0.5):
            return WholeHand(hand.hands, level, hand.played, distrust=True), deal

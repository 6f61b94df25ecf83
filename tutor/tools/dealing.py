"""Random endings, for the composer and for property tests."""

from random import Random

from tutor.endgames.cards import SYMBOLS, BothHands, PackCard, hand, in_suit
from tutor.endgames.femkort import rules as femkort
from tutor.endgames.femkort.game import PACK
from tutor.endgames.schnapsen.rules import FULL_HAND, GAME, MARRIAGE, POINTS, SchnapsenDeal


def femkort_deal(random: Random) -> femkort.FemkortDeal:
    """Two to seven cards a hand, West on lead. Few suits and ranks make for close deals."""
    size = random.randint(2, 7)
    suits = random.sample(list(SYMBOLS), random.randint(2, 4))
    pack = [PackCard(suit, rank, face) for suit in suits for face, rank in PACK.items()]
    cards = random.sample([card for card in pack if card.rank >= 7], 2 * size)
    return femkort.FemkortDeal((hand(cards[:size]), hand(cards[size:])))


def femkort_reply(random: Random) -> femkort.FemkortDeal:
    position = femkort_deal(random)
    return position.play(random.choice(position.legal))


def _shuffled(random: Random) -> list[PackCard]:
    pack = [PackCard(suit, rank, face) for suit in SYMBOLS for face, rank in POINTS.items()]
    random.shuffle(pack)
    return pack


def _scored(
    random: Random, hands: BothHands, played: list[PackCard], trump: str = ""
) -> SchnapsenDeal:
    """Share the played cards out as tricks, the leader taking at least the last of them. Now
    and then a marriage was declared, if both its cards are gone."""
    trump = trump or random.choice(list(SYMBOLS))
    random.shuffle(played)
    share = 2 * random.randint(1, len(played) // 2)
    points = [sum(card.rank for card in cards) for cards in (played[:share], played[share:])]
    suit, owner = random.choice(list(SYMBOLS)), random.randrange(2)
    gone = {card.face for card in played if card.suit == suit}
    if gone >= {"K", "Q"} and points[owner] and random.random() < 0.3:
        points[owner] += 2 * MARRIAGE if suit == trump else MARRIAGE
    return SchnapsenDeal(hands, trump, (points[0], points[1]))


def exhausted(random: Random, sizes: tuple[int, ...] = (3, 4, 4, 5, 5)) -> SchnapsenDeal:
    while True:
        size, pack = random.choice(sizes), _shuffled(random)
        hands = hand(pack[:size]), hand(pack[size : 2 * size])
        position = _scored(random, hands, pack[2 * size :])
        if not position.over:
            return position


def closed(random: Random) -> SchnapsenDeal:
    """The leader closes the stock, with two to four tricks played."""
    while True:
        pack = _shuffled(random)
        hands = hand(pack[:FULL_HAND]), hand(pack[FULL_HAND : 2 * FULL_HAND])
        played = pack[2 * FULL_HAND :][: 2 * random.randint(2, 4)]
        position = _scored(random, hands, played, pack[-1].suit)
        if not position.over:
            return position._replace(closer=0, points_at_close=position.points[1])


def replying(random: Random) -> SchnapsenDeal:
    """An ending, closed or not, in which a card has just been led."""
    while True:
        position = random.choice((exhausted, closed))(random)
        position = position.play(random.choice(position.legal))
        if not position.over:
            return position


def interlaced(random: Random) -> SchnapsenDeal:
    """Two suits in which the hands hold alternate cards, the top one just led: the stuff of
    throw-ins, and of unblocking to escape them."""
    while True:
        pack = _shuffled(random)
        suits = [hand(in_suit(tuple(pack), suit)[:4]) for suit in random.sample(list(SYMBOLS), 2)]
        cards = [*suits[0], *suits[1]]
        rest = [card for card in pack if card not in cards]
        extra = random.choice((0, 2))
        cards += rest[:extra]
        hands = hand(cards[::2]), hand(cards[1::2])
        position = _scored(random, hands, rest[extra:]).play(cards[0])
        if not position.over:
            return position


def fifth_trick(random: Random) -> SchnapsenDeal:
    """Nothing is known of the leader's hand but the card led, and its spouse if he declared."""
    while True:
        face_up, *pack = _shuffled(random)
        follower, leader, face_down = hand(pack[:5]), hand(pack[5:10]), pack[10]
        before = _scored(random, (leader, follower), pack[11:], face_up.suit)
        led = random.choice(leader)
        shown = [c for c in in_suit(leader, led.suit) if c.face in "KQ" and before.marriage(led)]
        known = hand(shown or [led])
        unseen = hand(card for card in (*leader, face_down) if card not in known)
        position = before.play(led)._replace(
            hands=(known, follower), face_up=face_up, unseen=unseen
        )
        if not position.over:
            return position


def _mirrored(random: Random) -> SchnapsenDeal:
    """Hands of the same shape, so that nobody can ever trump."""
    pack, size = _shuffled(random), random.choice((3, 3, 4, 4, 4, 5))
    suits = [in_suit(tuple(pack), suit) for suit in SYMBOLS]
    pairs = random.sample([suit[n : n + 2] for suit in suits for n in (0, 2)], size)
    hands = hand(pair[0] for pair in pairs), hand(pair[1] for pair in pairs)
    played = [card for card in pack if card not in hands[0] + hands[1]]
    return _scored(random, hands, played)


def level(random: Random) -> SchnapsenDeal:
    """An ending in which the trace often applies: the trumps are gone or evenly shared, and the
    score is so close that some line of play leaves both players short of 66."""
    deal = random.choice((_mirrored, _mirrored, exhausted))
    while True:
        end = position = deal(random)
        if len({len(in_suit(held, position.trump)) for held in position.hands}) == 1:
            while not end.over:
                end = end.play(random.choice(end.legal))
            if max(end.points) < GAME:
                return position

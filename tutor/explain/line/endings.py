"""What is said where a line's steps end."""

from collections.abc import Sequence

from tactics.cards import NO_CARD, TEN, Card
from tactics.position import NO_RUFFS, Position
from tutor.explain.vocabulary import Vocabulary, rank_name
from tutor.model.rules import Arrival
from tutor.model.text.prose import listed


def short_hand_first(arrivals: Sequence[Arrival], words: Vocabulary) -> str:
    positions = [each.position for each in arrivals]
    short = len(positions[0].hands[1]) < len(positions[0].hands[0])
    name = words.hand(short)
    tops = [(each, each.hands[short][0]) for each in positions if each.hands[short]]
    if all(position.is_master(card) for position, card in tops):
        return f"cash your winners, {name}'s first"
    if all(position.are_equals(card, _top(position)) for position, card in tops[:1]):
        return f"play your high cards, {name}'s first"
    return f"play from the top, cashing {name}'s winners first"


def marked_finesse(arrivals: Sequence[Arrival], words: Vocabulary) -> str:
    """`finesse against West's jack`, if it is always that defender and that card."""
    victims, has_tenace = set(), True
    for position, tricks, *_ in (arrival for arrival in arrivals if arrival.marked):
        holder = int(any(trick.card_of(0) == NO_CARD for trick in tricks))
        best = position.hands[1 - holder][0]
        top = next(card for card in position.missing if card < best)
        ours = sum(position.hands, ())
        has_tenace &= any(position.missing[-1] < card < top for card in ours)
        is_known = position.missing.count(top) == len(words.run(top)) < 3 and top >= TEN - 1
        is_alone = not any(TEN - 1 <= card < top for card in position.missing)
        victims.add((holder, words.run(top) * (is_known and is_alone)))
    (holder, cards), *others = victims
    if not has_tenace:
        is_one = all(other == holder for other, _ in others)
        return f"keep leading through {words.defender(holder) if is_one else 'his partner'}"
    if others or not cards:
        return "take the marked finesse"
    return f"finesse against {words.defender(holder)}'s {listed([*map(rank_name, cards)])}"


def playing_on(arrivals: Sequence[Arrival]) -> str:
    """How play goes on, if the goal usually hangs on more than a last winner or two."""
    usual = [each for each in arrivals if each.weight[0] or each.live]
    usual = [each for each in usual if each.position.rounds > 1]
    if not usual:
        return ""
    if all(_has_only_spots(each.position) for each in arrivals):
        loses = any(not each.position.is_master(_top(each.position)) for each in usual)
        return "give up a trick" * loses
    if all(_top(each.position) < min(TEN, each.position.top_missing) for each in usual):
        return "keep leading the suit" * usual[0].live
    position = usual[0].position
    is_obvious = (
        position.rounds == 2 and not all(position.hands) and position.is_master(_top(position))
    )
    return "play on from the top" * (usual[0].live and not is_obvious)


def _top(position: Position) -> Card:
    return max(sum(position.hands, ()))


def _has_only_spots(position: Position) -> bool:
    """Whether one hand is left with low cards that are all alike, and the other with nothing."""
    cards = sum(position.hands, ())
    is_alone = not all(position.hands) and position.ruffs == NO_RUFFS
    return is_alone and bool(cards) and cards[0] < TEN and position.are_equals(cards[0], cards[-1])

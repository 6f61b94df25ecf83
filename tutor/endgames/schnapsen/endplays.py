"""Ideas that make the opponent's own turn hurt him: throw-in, elimination and squeeze.

Each is a predicate on a best lead, and gives the sentence that explains it, or None.
"""

from typing import NamedTuple

from tutor.endgames.cards import (
    SUIT_NAMES,
    OpenHand,
    PackCard,
    following,
    in_suit,
    names,
    seated,
    spelt,
    without,
)
from tutor.endgames.game import played_out
from tutor.endgames.schnapsen.choice import BestCard, tricks
from tutor.endgames.schnapsen.rules import GAME, POINTS, SchnapsenDeal
from tutor.endgames.schnapsen.search import best_cards, sound_card, worth
from tutor.model.text.prose import listed


def _suit_tricks(mine: OpenHand, his: OpenHand, i_lead: bool) -> int:
    """My tricks in one suit, while both can follow, if the same player leads every round."""
    if not mine or not his:
        return 0

    def taken(my_card: PackCard, his_card: PackCard) -> int:
        rest = _suit_tricks(without(mine, my_card), without(his, his_card), i_lead)
        return (my_card.rank > his_card.rank) + rest

    if i_lead:
        return max(min(taken(led, reply) for reply in following(his, led)) for led in mine)
    return min(max(taken(reply, led) for reply in following(mine, led)) for led in his)


def frozen(mine: OpenHand, his: OpenHand, suit: str) -> bool:
    """Whether I take more tricks in a suit if he leads it than if I do: AQ over 10J."""
    mine, his = in_suit(mine, suit), in_suit(his, suit)
    return _suit_tricks(mine, his, i_lead=False) > _suit_tricks(mine, his, i_lead=True)


def _endplayed(position: SchnapsenDeal, suit: str) -> bool:
    """Whether the leader, once he has cashed what he likes, must open the frozen suit.

    A lead that loses the game on the spot is no way out.
    """
    his, mine = position.hands[position.leader], position.hands[1 - position.leader]
    if position.over or not frozen(mine, his, suit):
        return False
    for lead in his:
        if lead.suit == suit:
            continue
        led = position.play(lead)
        if led.over:
            return False
        replies = [led.play(reply) for reply in best_cards(led)]
        if position.is_winner(lead):
            if not any(_endplayed(after, suit) for after in replies):
                return False
        elif not any(after.over for after in replies):
            return False
    return True


def _throw_in_suit(position: SchnapsenDeal, card: PackCard) -> str | None:
    """The suit he will have to open, however he takes the trick."""
    led = position.play(card)
    if position.is_winner(card) or led.over:
        return None
    for suit in dict.fromkeys(held.suit for held in position.hands[position.leader]):
        if all(_endplayed(led.play(reply), suit) for reply in led.legal):
            return suit
    return None


def _opens(choice: BestCard, suit: str) -> bool:
    """Whether, in the line, he does lead the suit while it is still frozen."""
    for move in choice.rest[1::2]:
        hands = move.position.hands
        if move.position.leader == choice.me:
            return False
        if move.card.suit == suit:
            return frozen(hands[choice.me], hands[1 - choice.me], suit)
    return False


def throw_in(choice: BestCard) -> str | None:
    """A loser puts him on lead with no safe way off it, and a frozen suit pays a trick."""
    suit = _throw_in_suit(choice.position, choice.card)
    if suit is None or not _opens(choice, suit):
        return None
    if not any(trick.winning_card.suit == suit for trick in choice.later_wins):
        return None
    after = choice.tricks[0].after
    others = [card for card in after.hands[after.leader] if card.suit != suit]
    holding = spelt(in_suit(after.hands[choice.me], suit))
    opening = f"lead {SUIT_NAMES[suit]} into your {holding}"
    if not others:
        return f"It throws him in with nothing left but to {opening}."
    losers = [card for card in others if not after.is_winner(card)]
    or_else = ", or give you a trick that ends the game" if losers else ""
    if len(losers) == len(others):
        return f"It throws him in, and he must {opening}{or_else}."
    return f"It throws him in: he can cash what he likes, but must then {opening}{or_else}."


def _is_exit(position: SchnapsenDeal, loser: PackCard, card: PackCard) -> bool:
    """Whether, thrown in at once, he could lose the lead with this card and live."""
    thrown = position.play(loser)
    if thrown.over or position.is_winner(loser):
        return False
    for after in map(thrown.play, thrown.legal):
        if not after.over and card in after.legal and not (led := after.play(card)).over:
            return not any(led.play(reply).over for reply in led.legal)
    return False


def elimination(choice: BestCard) -> str | None:
    """A winner strips him of an exit card, and only then does a loser endplay him."""
    position, first = choice.position, choice.tricks[:1]
    if not first or first[0].taker != choice.me or first[0].reply.suit != choice.card.suit:
        return None
    leads = [move for move in choice.rest if move.position.led is None]
    place = next((n for n, m in enumerate(leads) if not m.position.is_winner(m.card)), None)
    if place is None or leads[place].position.leader != choice.me:
        return None
    loser = leads[place]
    if not throw_in(BestCard(loser.position, loser.card, choice.rest[2 * place + 2 :])):
        return None
    suit, exit_card = _throw_in_suit(loser.position, loser.card), first[0].reply
    if suit == exit_card.suit or _throw_in_suit(position, loser.card) == suit:
        return None
    if not _is_exit(position, loser.card, exit_card):
        return None
    return (
        f"It takes away {exit_card}, with which he could get off lead "
        f"after you throw him in with {loser.card}."
    )


def cashes(position: SchnapsenDeal, leads: OpenHand, value: int, thrown: OpenHand = ()) -> bool:
    """Whether these winners, in this order, score `value` against every defence.

    A card that wins only because he has `thrown` a higher one was squeezed out, not cashed.
    """
    me = position.leader
    if position.over:
        return position.payoff(me) >= value
    if not leads:
        return False
    lead, led = leads[0], position.play(leads[0])
    if led.over:
        return led.payoff(me) >= value
    if not position.is_winner(lead) or any(position.beats(card, lead) for card in thrown):
        return False
    return all(
        cashes(led.play(reply), leads[1:], value, thrown + (reply,) * (reply.suit != lead.suit))
        for reply in led.legal
    )


class _Cost(NamedTuple):
    text: str
    only_points: bool = False


def _cost(led: SchnapsenDeal, discard: PackCard) -> _Cost | None:
    """What a discard gives up, if it can be named."""
    me, after = led.leader, led.play(discard)
    if after.points[me] >= GAME:
        return _Cost("gives you 66 at once", only_points=True)
    mine, left = after.hands[me], in_suit(after.hands[1 - me], discard.suit)
    if freed := [card for card in mine if after.beats(discard, card) and after.is_winner(card)]:
        return _Cost(f"sets up your {spelt(freed)}")
    his_turn = after._replace(leader=1 - me, hands=seated(me, mine, led.hands[1 - me]))
    if his_turn.marriage(discard):
        return _Cost("breaks up his marriage")
    if len(left) == 1 and any(
        card.rank > left[0].rank > discard.rank for card in mine if card.suit == discard.suit
    ):
        return _Cost(f"bares his {left[0]}")
    if discard.rank >= POINTS["T"]:
        return _Cost(f"hands you {discard.rank} points", only_points=True)
    his_leads = (t.lead for t in tricks(played_out(_spared(led), sound_card)) if t.leader != me)
    if discard.suit in {card.suit for card in his_leads}:
        return _Cost(f"costs him a {SUIT_NAMES[discard.suit][:-1]} that he needs to lead later")
    exits = [c for c in in_suit(best_cards(after), discard.suit) if not after.is_winner(c)]
    if exits:
        return _Cost(f"lets you give him the lead safely with {exits[0]}")
    return None


def _spared(led: SchnapsenDeal) -> SchnapsenDeal:
    """The position if he could throw an idle card, worth his cheapest, and keep all he has."""
    me, his = led.leader, led.hands[led.mover]
    idle = PackCard("", min(card.rank for card in his))
    return led._replace(hands=seated(me, led.hands[me], (*his, idle))).play(idle)


def squeeze(choice: BestCard) -> str | None:
    """He must discard, from two suits or more, and would do better if he could keep them all."""
    position, card = choice.position, choice.card
    led = position.play(card)
    if led.over or in_suit(choice.his, card.suit) or in_suit(choice.his, position.trump):
        return None
    if len({discard.suit for discard in choice.his}) < 2:
        return None
    if worth(_spared(led), choice.me) >= choice.value:
        return None
    costs: dict[_Cost, list[PackCard]] = {}
    for discard in choice.his:
        if (cost := _cost(led, discard)) is None:
            return None
        costs.setdefault(cost, []).append(discard)
    if all(cost.only_points for cost in costs):
        return None
    cases = "; ".join(f"{listed(names(cards), 'or')} {cost.text}" for cost, cards in costs.items())
    return f"It squeezes him, for he has no card to spare: {cases}."

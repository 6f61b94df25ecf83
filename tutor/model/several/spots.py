"""Where the play may stand, with the layouts on which it can have come there."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from tactics.cards import Card, Defender, Hand
from tactics.position import Position
from tutor.model.several.layouts import Followed, JointLayouts, JointSet
from tutor.model.several.tableau import Finish, Tableau, Winner, winners
from tutor.model.trick import Trick, on_the_table, without


class Spot(NamedTuple):
    """`lies` are as they were at the start. West's cards since then have `moved` them."""

    tableau: Tableau | Finish
    lies: JointSet
    moved: int = 0

    def narrowed(self, followed: Followed) -> "Spot":
        lies = self.lies & followed.where << self.moved
        return Spot(self.tableau, lies, self.moved + followed.shift)


def cards_of(
    layouts: JointLayouts, at: int, position: Position, defender: Defender, second: Card = 0
) -> tuple[Followed, ...]:
    """What he may play to this trick, after his partner's `second` if that has just been played."""
    if (card := on_the_table(position, defender)) is not None:
        return (Followed(card, -1, 0),)
    second *= on_the_table(position, 1 - defender) is None  # or it is no longer missing
    return layouts.follows(at, without(position.missing, second), defender)


def seconds(layouts: JointLayouts, spot: Spot, at: int, hand: Hand) -> Iterator[tuple[Card, Spot]]:
    """Each card from the defender who plays after this hand."""
    assert isinstance(spot.tableau, Tableau)
    for each in cards_of(layouts, at, spot.tableau.suits[at], hand):
        if (after := spot.narrowed(each)).lies:
            yield each.card, after


def ends(
    layouts: JointLayouts, spot: Spot, at: int, cards: tuple[Hand, Card, Card, Card]
) -> Iterator[tuple[Trick, Winner, Spot]]:
    """Each way for a trick to end. The spot already allows for second hand's card."""
    tableau, (hand, _, second, _) = spot.tableau, cards
    assert isinstance(tableau, Tableau)
    for each in cards_of(layouts, at, tableau.suits[at], 1 - hand, second):
        if (after := spot.narrowed(each)).lies:
            trick = Trick(*cards, each.card)
            for winner in winners(trick):
                following = tableau.after(layouts.rules, at, trick, winner)
                yield trick, winner, Spot(following, after.lies, after.moved)


def tricks(
    layouts: JointLayouts,
    spot: Spot,
    at: int,
    lead: tuple[Hand, Card],
    third: Callable[[Card], Card],
) -> Iterator[tuple[Trick, Winner, Spot]]:
    """Every defence to a lead, when `third` gives declarer's answer to second hand's card."""
    for second, after in seconds(layouts, spot, at, lead[0]):
        yield from ends(layouts, after, at, (*lead, second, third(second)))


def their_leads(
    layouts: JointLayouts, spot: Spot
) -> Iterator[tuple[tuple[int, Card] | None, Spot]]:
    """Each suit and card that the defender on lead may choose, and last None for an exit."""
    tableau, exits = spot.tableau, spot
    assert isinstance(tableau, Tableau)
    assert tableau.footing.defender is not None
    for at in layouts.rules.open_suits:
        *cards, void = layouts.follows(at, tableau.suits[at].missing, tableau.footing.defender)
        exits = exits.narrowed(void) if layouts.rules.no_exit else exits
        for each in cards:
            if (after := spot.narrowed(each)).lies:
                yield (at, each.card), after._replace(tableau=tableau.after_lead(at, each.card))
    if exits.lies:
        yield None, exits._replace(tableau=tableau.after_exit())

"""Several suits as the play goes on: the real cards, and the spot that the search sees in them."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from tactics.cards import NO_CARD, WEST, Card, Cards, Hand
from tactics.position import UNLIMITED, Position, UnderWay
from tutor.model.played import DEFENDERS, HANDS, Compass, History, Played, gone, seat_after
from tutor.model.several.layouts import JointLayouts, JointSet
from tutor.model.several.spots import Spot, their_leads
from tutor.model.several.tableau import THEIRS, Footing, Tableau, Winner, winners
from tutor.model.trick import Trick, leaders, without

EXIT: Final = -1  # in place of a suit: a defender leads one that is not in the question


class JointCard(NamedTuple):
    """A real card of the suit `at`, or a discard or a ruff on that suit."""

    seat: Compass
    at: int
    card: Card


class JointPlay(NamedTuple):
    """`tricks` each have their suit, and begin with the question's own. An exit has no cards.

    The `spot` has every card of a trick that is under way, and the entry that its lead took.
    """

    layouts: JointLayouts
    spot: Spot
    tricks: tuple[tuple[int, Played], ...]
    last: tuple[Trick, Winner] | None = None  # the latest whole trick, as the search names it

    @classmethod
    def start(cls, layouts: JointLayouts, spot: Spot) -> "JointPlay":
        suits = enumerate(layouts.question.suits)
        tricks = [(at, played) for at, suit in suits for played in suit.known.played]
        return cls(layouts, spot, (*sorted(tricks, key=lambda each: each[1].is_under_way),))

    @property
    def tableau(self) -> Tableau:
        assert isinstance(self.spot.tableau, Tableau)
        return self.spot.tableau

    @property
    def trick(self) -> tuple[int, Played] | None:
        """The one that is under way."""
        at, last = self.tricks[-1] if self.tricks else (EXIT, None)
        return (at, last) if last and at != EXIT and last.is_under_way else None

    def taken_by(self, seats: str) -> int:
        return sum(played.winner in tuple(seats) for _, played in self.tricks)

    @property
    def seats(self) -> str:
        """Who may play the next card."""
        if isinstance(self.spot.tableau, str):
            return ""
        if self.trick:
            return seat_after(self.trick[1].seat, len(self.trick[1].cards))
        if (defender := self.tableau.footing.defender) is not None:
            return DEFENDERS[defender]
        able = {hand for at in self._places for hand in leaders(self.tableau.suit(at))}
        return "".join(HANDS[hand] for hand in sorted(able))

    @property
    def is_declarers(self) -> bool:
        return self.seats.startswith((*HANDS,))

    @property
    def _places(self) -> range:
        return range(len(self.layouts.suits))

    def _history(self, at: int) -> History:
        return tuple(played for suit, played in self.tricks if suit == at)

    def unplayed(self, at: int, cards: Cards) -> Cards:
        spent = gone(self._history(at))
        return tuple(card for card in cards if card not in spent)

    def choices(self) -> Iterator[tuple[JointCard, ...]]:
        """Declarer's legal cards, with equals together and the highest of them first."""
        if not self.is_declarers:
            return
        for at in [self.trick[0]] if self.trick else self._places:
            position = self.tableau.suit(at)
            for hand in [HANDS.index(self.seats)] if self.trick else leaders(position):
                for cards in _equals(position, hand):
                    yield tuple(JointCard(HANDS[hand], at, card) for card in cards)

    def after(self, played: JointCard) -> "JointPlay":
        seat, at, card = played
        name = self.run_name(at, card) if seat in DEFENDERS and card else card
        if self.trick:
            trick = self.trick[1]._replace(cards=(*self.trick[1].cards, card))
            spot = self._followed(at, seat, name)
            return self._replace(spot=spot, tricks=(*self.tricks[:-1], (at, trick)))._quitted()
        if seat in HANDS:
            hand = HANDS.index(seat)
            tableau = Tableau(self.tableau.suits, _crossed(self.tableau.footing, hand))
            position = tableau.suits[at]._replace(under_way=UnderWay(hand, card))
            spot = self.spot._replace(tableau=_with(tableau, at, position))
        else:
            spot = dict(their_leads(self.layouts, self.spot))[None if at == EXIT else (at, name)]
        trick = Played(seat, (card,) * (at != EXIT))
        return self._replace(spot=spot, tricks=(*self.tricks, (at, trick)))

    def run_name(self, at: int, card: Card) -> Card:
        return next(run[0] for run in self.layouts.suits[at].runs if card in run)

    def _followed(self, at: int, seat: Compass, name: Card) -> Spot:
        spot, position = self.spot, self.tableau.suits[at]
        assert position.under_way
        if seat in DEFENDERS:
            ways = self.layouts.follows(at, position.missing, DEFENDERS.index(seat))
            spot = spot.narrowed(next(each for each in ways if each.card == name))
            position = position._replace(missing=without(position.missing, name))
        assert position.under_way
        turn = UnderWay._fields[position.under_way.index(None)]
        position = position._replace(under_way=position.under_way._replace(**{turn: name}))
        return spot._replace(tableau=_with(self.tableau, at, position))

    def _quitted(self) -> "JointPlay":
        """Between defenders who play equals, the real cards decide."""
        at, played = self.tricks[-1]
        if played.winner is None:
            return self
        trick = Trick._make(self.tableau.suits[at].under_way or ())
        winner, *other = winners(trick)
        winner = THEIRS + DEFENDERS.index(played.winner) if other else winner
        after = self.tableau.after(self.layouts.rules, at, trick, winner)
        return self._replace(spot=self.spot._replace(tableau=after), last=(trick, winner))

    def deal(self, lies: JointSet) -> list[tuple[Cards, Cards]]:
        """West's real cards and East's in each suit, as dealt on the likeliest of these lies."""
        found = []
        for at, layout in enumerate(next(self.layouts.likeliest(lies))):
            suit, west = self.layouts.suits[at], {*gone(self._history(at), DEFENDERS[WEST])}
            for run in suit.runs:
                owed = layout.west.count(run[0]) - len(west.intersection(run))
                west.update(self.unplayed(at, run)[::-1][:owed])
            east = tuple(card for card in suit.holding.missing if card not in west)
            found.append((tuple(sorted(west, reverse=True)), east))
        return found


def _equals(position: Position, hand: Hand) -> list[list[Card]]:
    """With few entries it matters which hand wins, so partner's cards part them."""
    fences = () if position.entries == UNLIMITED else position.hands[1 - hand]
    groups: list[list[Card]] = []
    for card in position.playable(hand):
        above = groups[-1][-1] if groups else NO_CARD
        if above and position.are_equals(card, above) and not any(card < e < above for e in fences):
            groups[-1].append(card)
        else:
            groups.append([card])
    return groups


def _crossed(footing: Footing, hand: Hand) -> Footing:
    """With the entry that it takes to lead from this hand."""
    entries = [*footing.entries]
    if hand not in footing.on_lead and (left := entries[hand]):
        entries[hand] = left - 1
    return footing._replace(entries=(entries[0], entries[1]))


def _with(tableau: Tableau, at: int, position: Position) -> Tableau:
    return tableau._replace(suits=(*tableau.suits[:at], position, *tableau.suits[at + 1 :]))

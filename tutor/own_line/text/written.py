"""A player's line as written, before it is fitted to a holding."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Final, Literal, NamedTuple

from tactics.cards import Card, Cards
from tutor.model.errors import InputError
from tutor.model.text.mentions import Mentioning
from tutor.model.text.messages import quoted

STEPS: Final = '"cash the ace", "low to the nine", "finesse the ten", "run the jack" or "duck"'

OrderKind = Literal[
    "cash",  # lead the card named
    "lead",  # the cards named; with none, any low lead
    "push",  # "lead the jack and finesse": one round, or two if the card led is a winner
    "passed",  # "lead the jack and duck": the same
    "play",  # "play the ten": lead it, unless it is the lower card of a tenace
    "overtake",  # lead the card named, and play the next one above it
    "card",  # a card with no verb
    "master",  # cash one winner
    "masters",  # cash all of them
    "finesse",
    "onside",  # "hope that the king is onside": a finesse, unless the step before was the try
    "deep",  # the finesse of the lowest card
    "double",  # a finesse against two cards or more
    "backward",  # run an honour away from its tenace
    "chinese",  # run an honour that nothing supports
    "force",  # lead the highest card, to drive out a higher one
    "repeat",  # the last finesse again
    "marked",  # the finesse that a show-out has marked
    "same",  # the last step again
    "duck",
    "concede",
    "low",  # lead low and play low
    "cheaply",  # lead low and just cover
    "top",
    "rest",  # from the top, taking any marked finesse
    "open",  # the rest is left unsaid
    "win",  # third hand plays the card named
    "cover",  # third hand covers as cheaply as he can
    "rise",  # "go up": the highest card
    "take",  # "win", with no card named
    "ride",  # "let it run", of a card that is on the table
    "wait",  # declarer has played both his cards to the trick under way
    "unsaid",  # the line begins with a condition, on a step that it does not give
    "ruff",
    "ruff_out",  # ruff as soon and as often as possible
    "ruffing",  # the ruffing finesse
    "discard",
]
EventKind = Literal["wins", "loses", "plays", "both", "absent", "covers", "ducks", "void", "follow"]


class Bearing(NamedTuple):
    """What the words say about the hand that leads: `from` dummy, `through` West, `back`."""

    relation: str
    seat: str = ""
    cards: Cards = ()  # "away from the ace"


@dataclass(frozen=True)
class Order:
    """A step, or third hand's reply. A card that was not named is None."""

    kind: OrderKind
    text: str = field(default="", compare=False)
    preceded_by: str = field(default="", compare=False)
    lead: Card | None = None
    third: Card | None = None
    towards: Cards = ()  # third hand plays one of these
    against: Cards = ()
    spares: Cards = ()  # "(or the nine, if you still hold it)"
    bearings: tuple[Bearing, ...] = ()
    owners: tuple[tuple[Card, str], ...] = ()  # "dummy's jack"
    round: int | None = None
    again: bool = False  # if its card has gone, the next one will do
    covers: bool = False  # "finesse again": third hand may just cover
    implied: bool = False  # not said outright, so it gives way to whatever is
    optional: bool = False  # it is played if it can be
    glosses: bool = False  # "and finesse": it may only describe the step before it
    answers: bool = False  # after a condition on second hand, it is third hand's card
    in_one_breath: bool = field(default=False, compare=False)  # no "then" comes before it

    @property
    def is_participle(self) -> bool:
        """`playing the king`, which goes on with the step before it."""
        return self.answers and self.text.partition(" ")[0].endswith("ing")

    @property
    def is_open(self) -> bool:
        """Whether it is a low lead that names no card."""
        return self.kind == "lead" and not (self.lead or self.third or self.towards)


class Event(NamedTuple):
    """One condition as written. With no `defender`, either will do."""

    kind: EventKind
    defender: str | None = None
    cards: Cards = ()
    size: Literal["honour", "low", None] = None  # the word that stood for the cards
    subject: Card | None = None  # "if the ten wins"
    spared: Cards = ()  # "low (not the nine)"


Condition = list[list[Event]]  # any of these, each of them all of its events


@dataclass
class Proviso:
    text: str = field(compare=False)
    condition: Condition
    preceded_by: str = field(default="", compare=False)
    reply: Order | None = None
    sequel: "Written | None" = None
    in_order: bool = False  # "failing that": it must stay after the cases before it
    in_passing: bool = False  # it says only how third hand plays, and the line goes on
    round: int | None = None
    any_round: bool = False  # "on either round"
    is_exception: bool = False  # it may come after the steps that it replaces

    @property
    def fall(self) -> Event | None:
        """The event, if all that it asks is whether some high card has fallen, or has not."""
        (event, *more), *others = self.condition
        if more or others or self.round or self.in_passing or event.size == "low":
            return None
        is_answered = (self.reply and event.defender) or event.defender in (
            "he",
            "second",
            "fourth",
        )
        is_seen = event.kind in ("plays", "absent") and min(event.cards) > 8
        return event if is_seen and not is_answered else None


@dataclass
class Written:
    order: Order
    branches: list[Proviso] = field(default_factory=list)
    then: "Written | None" = None

    @property
    def main_line(self) -> list["Written"]:
        return [self, *(self.then.main_line if self.then else ())]

    @property
    def only_replies(self) -> bool:
        """Whether it has cases, and they only say how third hand plays."""
        return bool(self.branches) and all(c.reply and not c.sequel for c in self.branches)

    @property
    def last(self) -> "Written":
        return self.main_line[-1]

    def with_exceptions(self, round: int) -> "Written":
        """The step of this round, with the cases that name it further down the main line."""

        def is_now(case: Proviso) -> bool:
            return case.is_exception and case.round == round

        later = self.main_line[1:]
        if not (found := [case for step in later for case in step.branches if is_now(case)]):
            return self
        rest = None
        for step in reversed(later):
            rest = Written(step.order, [case for case in step.branches if not is_now(case)], rest)
        return replace(self, branches=[*self.branches, *found], then=rest)

    def later_cases(self, in_doubt: bool) -> Iterator[Proviso]:
        """The conditions after a row of steps, as cases of its first: the row is finished anyway.

        Those that are `in_doubt` do not say which rounds they speak of.
        """
        steps = self.main_line
        count = next((at for at, step in enumerate(steps) if step.branches), 0)
        for case in steps[count].branches if count else ():
            if (event := case.fall) and (in_doubt or case.any_round):
                rest = Written(case.reply, then=case.sequel) if case.reply else case.sequel
                rest = steps[count].then if event.kind == "absent" else rest
                for step in steps[count:0:-1]:
                    rest = Written(step.order, then=rest)
                yield Proviso(
                    case.text, [[event._replace(kind="plays")]], case.preceded_by, None, rest
                )


def stopped(understood: str, trouble: str) -> InputError:
    """A refusal that shows how far the reading got."""
    understood = understood.strip(" ,;:.(")
    if len(understood) > 60:
        understood = "..." + understood[-57:].partition(" ")[2]
    return InputError(
        Mentioning(f"understood {quoted(understood)}, but " * bool(understood), trouble)
    )

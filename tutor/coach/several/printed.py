"""Where the play stands in the printed playbook, for as long as declarer keeps to it."""

from tutor.coach.several.play import EXIT, JointCard, JointPlay
from tutor.engine import Reciter
from tutor.model.played import HANDS


def printed_card(reciter: Reciter, play: JointPlay) -> JointCard:
    """Declarer's next."""
    at, hand, card = reciter.lead
    trick = play.tableau.suits[at].under_way
    if trick and trick.second is not None:
        return JointCard(play.seats, at, reciter.third(trick.second))
    return JointCard(HANDS[hand], at, card)


def read_on(
    reciter: Reciter, before: JointPlay, played: JointCard, play: JointPlay
) -> Reciter | None:
    """None if declarer has left the rules, or they have run out."""
    if before.is_declarers and played != printed_card(reciter, before):
        return None
    if played.at == EXIT:
        return reciter.after_exit()
    if before.tableau.footing.defender is not None:
        return reciter.after_lead(played.at, play.run_name(played.at, played.card))
    if play.trick or not play.last:
        return reciter
    trick, winner = play.last
    return reciter.after(trick.second, trick.fourth, winner)

"""What the coach says of a card in several suits."""

from tutor.coach.several.verdicts import JointVerdict
from tutor.coach.words import cost_words
from tutor.model.question import Goal
from tutor.model.text.figures import percent
from tutor.model.text.prose import capitalised, counted


def joint_remark(verdict: JointVerdict) -> str:
    """What a wrong card costs; or for one that is let stand, that it is not proved."""
    if verdict.is_right:
        unproved = "The search could not settle whether it is best, so it counts as no mistake."
        return unproved * (not verdict.is_proved)
    turn, goal = verdict.turn, Goal("tricks", verdict.turn.coach.question.tricks)
    best, left = turn.face_value, verdict.left
    basis = "at face value, " * (turn.play.spot.lies != turn.coach.layouts.all)
    if best.proven and left.proven:
        return cost_words(best.value, left.value, goal, basis, exact=False)
    chance = f"the chance of {counted(turn.coach.question.tricks, 'trick')}"
    falls = f"falls from {percent(best.value)} or more to {percent(left.bound)} or less"
    cost = percent(best.value - left.bound)
    return capitalised(f"{basis}it costs at least {cost}: {chance} {falls}.")

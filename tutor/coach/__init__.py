"""The coach. Is this card right, and what does the defence play next?"""

from tutor.coach.defence import Defenders, LastTricks
from tutor.coach.hand.defence import testing_deal
from tutor.coach.hand.open_hands import OpenHands
from tutor.coach.hand.play import HandPlay
from tutor.coach.looking_back import Planned, hindsight, planned
from tutor.coach.play_so_far import PlaySoFar
from tutor.coach.several.defence import JointDefenders, is_settled
from tutor.coach.several.play import EXIT, JointCard, JointPlay
from tutor.coach.several.verdicts import JointCoach, JointTurn, JointVerdict
from tutor.coach.several.words import joint_remark
from tutor.coach.verdicts import Coach, Turn, Verdict
from tutor.coach.words import (
    hindsight_words,
    kept_to,
    missed_words,
    planned_words,
    proviso,
    remark,
    two_answers,
    why_stopped,
    worth_words,
)

__all__ = [
    "EXIT",
    "Coach",
    "Defenders",
    "HandPlay",
    "JointCard",
    "JointCoach",
    "JointDefenders",
    "JointPlay",
    "JointTurn",
    "JointVerdict",
    "LastTricks",
    "OpenHands",
    "Planned",
    "PlaySoFar",
    "Turn",
    "Verdict",
    "hindsight",
    "hindsight_words",
    "is_settled",
    "joint_remark",
    "kept_to",
    "missed_words",
    "planned",
    "planned_words",
    "proviso",
    "remark",
    "testing_deal",
    "two_answers",
    "why_stopped",
    "worth_words",
]

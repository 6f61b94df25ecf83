"""The engine. Everything outside asks a `Solver`; demands and bit masks stay in here."""

from tutor.engine.analysis import Settings
from tutor.engine.attempts import Attempt, Ban, Denial
from tutor.engine.hand.layouts import HandLayouts
from tutor.engine.hand.looks import HandPlanner
from tutor.engine.hand.outlook import SuitLead, SuitOutlook, WestHoldings, outlooks
from tutor.engine.hand.planner import FoundPlan, Strategist
from tutor.engine.hand.table import AtTheTable
from tutor.engine.hand.temptations import Enticement, Lure
from tutor.engine.judging import Judge, Worth
from tutor.engine.mixing.contest import Contest
from tutor.engine.practical import Practical
from tutor.engine.search.clock import Allowance, Clock, TimeUp, TooLong
from tutor.engine.several.author import Author
from tutor.engine.several.combiner import Attained, Combiner, JointProof
from tutor.engine.several.reciting import Reciter
from tutor.engine.solver import Solver, Thoroughness
from tutor.engine.thrift import Saving

__all__ = [
    "Allowance",
    "AtTheTable",
    "Attained",
    "Attempt",
    "Author",
    "Ban",
    "Clock",
    "Combiner",
    "Contest",
    "Denial",
    "Enticement",
    "FoundPlan",
    "HandLayouts",
    "HandPlanner",
    "JointProof",
    "Judge",
    "Lure",
    "Practical",
    "Reciter",
    "Saving",
    "Settings",
    "Solver",
    "Strategist",
    "SuitLead",
    "SuitOutlook",
    "Thoroughness",
    "TimeUp",
    "TooLong",
    "WestHoldings",
    "Worth",
    "outlooks",
]

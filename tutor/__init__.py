"""Exact, explained lines of play for bridge suit combinations.

Only the names in `__all__` are public. Everything else is internal and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from tutor.model.errors import InputError, TutorError

__all__ = [
    "CombineResult",
    "FemkortResult",
    "GoalResult",
    "InputError",
    "LineGrade",
    "LineReason",
    "MixedLine",
    "PlanResult",
    "PlannedCard",
    "PracticalLine",
    "RivalLine",
    "SchnapsenResult",
    "Solution",
    "TutorError",
    "combine",
    "femkort",
    "plan",
    "schnapsen",
    "solve",
]

if TYPE_CHECKING:
    from tutor.api.endgames import FemkortResult, SchnapsenResult, femkort, schnapsen
    from tutor.api.joint_results import CombineResult, combine
    from tutor.api.plan_results import PlanResult, plan
    from tutor.api.results import (
        GoalResult,
        LineGrade,
        LineReason,
        MixedLine,
        PlannedCard,
        PracticalLine,
        RivalLine,
        Solution,
        solve,
    )
else:

    def __getattr__(name: str) -> object:
        """Load on first use, so that the command line starts without sympy and networkx."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        homes = {"femkort": "endgames", "schnapsen": "endgames"}
        homes |= {"combine": "joint_results", "plan": "plan_results"}
        home = homes.get(name.lower().removesuffix("result"), "results")
        return getattr(import_module(f"tutor.api.{home}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

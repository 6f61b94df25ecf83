"""The errors a caller is meant to catch."""


class TutorError(Exception):
    """Anything the tutor refuses to do. The message is one line for the user."""


class InputError(TutorError, ValueError):
    """Bad input. The message quotes it and names the cause and the fix."""


class Contradiction(TutorError):
    """Figures that were reached by different routes disagree: a fault in the tutor itself."""

    def __init__(self, details: str) -> None:
        super().__init__(details)  # pickling calls the constructor again with these arguments

    def __str__(self) -> str:
        return f"the tutor contradicts itself: {self.args[0]}; please report this with your input"

"""The errors a caller is meant to catch."""


class TutorError(Exception):
    """Anything the tutor refuses to do. The message is one line for the user."""


class InputError(TutorError, ValueError):
    """Bad input. The message quotes it and names the cause and the fix."""

"""A field, as the app's form names it."""

from typing import Final

from tutor.model.text.mentions import Mention

LABELS: Final = {
    "goal": "Play for",
    "tricks": "Play for",
    "contract": "Contract",
    "needs": "Tricks needed here",
    "played": "Tricks played",
    "distrust": "An honour that fell may be a false card",
    "west_length": "West's length",
    "east_length": "East's length",
    "entries": "Outside entries",
    "lead": "On lead",
    "ruffs": "Ruffs",
    "letters": "Honours are typed in",
}
CHOICES: Final = {
    "imps": "IMPs",
    "fr": "French",
    "de": "German",
    "nl": "Dutch",
    "pl": "Polish",
    "sv": "Swedish",
}


def as_label(mention: Mention) -> str:
    field, value, _ = mention
    if field not in LABELS:
        return ""
    return f"“{LABELS[field]}”" + f" set to {CHOICES.get(value, value)}" * bool(value)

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
    "west_length": "West's length in this suit",
    "east_length": "East's length in this suit",
    "entries": "Entries in other suits",
    "lead": "Where is the lead?",
    "ruffs": "Ruffs",
    "letters": "Honours are typed in",
    "defence": "The defenders",
    "line": "Your own line",
    "vulnerable": "Vulnerable",
    "player": "Whose hands?",
    "combine": "Add a suit",
}
HAND_LABELS: Final = {
    "contract": "Contract",
    "lead": "Opening lead",
    "played": "Cards played",
    "distrust": "An honour that is led may be a false card",
    "full": "Explain in full",
}
CHOICES: Final = {
    "imps": "IMPs",
    "fr": "French",
    "de": "German",
    "nl": "Dutch",
    "pl": "Polish",
    "sv": "Swedish",
}


def as_hand_label(mention: Mention) -> str:
    """On the Plan screen."""
    label = HAND_LABELS.get(mention.field)
    return f"“{label}”" + f" set to {mention.value}" * bool(mention.value) if label else ""


def as_label(mention: Mention) -> str:
    field, value = mention.field, mention.value
    if field not in LABELS:
        return ""
    if field == "entries" and value:
        value = "{} to dummy and {} to hand".format(*value.replace("-", "any").split(","))
    return f"“{LABELS[field]}”" + f" set to {CHOICES.get(value, value)}" * bool(value)

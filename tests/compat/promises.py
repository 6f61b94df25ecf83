"""What an answer promises to later releases, and whether another answer keeps the promise.

Figures are promised exactly. English, and whatever depends on which of several equal lines is
chosen, are promised only in type. Keys may be added anywhere.
"""

import re

ENGLISH = {
    "summary",
    "read_as",
    "reason",
    "error",
    "explanation",
    "themes",
    "names",
    "note",
    "warning",
}
CHOICE_OF_LINE = {
    *("line", "mix", "average_line", "book", "entries_needed", "against_best", "distribution"),
    *("actual", "upper_bound", "changes", "rivals", "practical", "fewest_entries", "formula"),
    "cut_short",
}
FRACTIONS = {"value", "exhaustive", "upper_bound", "against_best", "weight", "net", "distribution"}
NAMED_FREELY = {"nodes", "distribution", "moves"}


def kind(value, key=""):
    is_number = key in FRACTIONS and isinstance(value, str)
    if is_number and (match := re.fullmatch(r"(Rational )?-?\d+(/\d+)?", value)):
        return "<Rational>" if match[1] else "<fraction>"
    return f"<{type(value).__name__}>"


def figures(value):
    """The answer with only a type in place of each part that may change."""
    if isinstance(value, list):
        return [figures(each) for each in value]
    if not isinstance(value, dict):
        return value
    loose = ENGLISH | CHOICE_OF_LINE
    if value.get("proven") is False:  # the best line so far
        loose |= {"value"}
    return {key: kind(each, key) if key in loose else figures(each) for key, each in value.items()}


def types(value):
    """The types that are found at each path, such as `.goals[].line.nodes.*.lead`."""
    found = {}

    def visit(value, path, key):
        if key in ("old", "new"):  # those of a change are of any type
            value = ""
        if value is not None:
            found.setdefault(path, set()).add(kind(value, key))
        if isinstance(value, list) and key != "cases":  # an outline is of any depth
            for each in value:
                visit(each, f"{path}[]", key)
        elif isinstance(value, dict):
            for name, each in value.items():
                if key in NAMED_FREELY:
                    visit(each, f"{path}.*", "value" if key != "nodes" else "")
                else:
                    visit(each, f"{path}.{name}", name)

    visit(value, "", "")
    return {path: " ".join(sorted(found[path])) for path in sorted(found)}


def broken(promised, today, path=""):
    """A line for each thing promised that is missing or different today."""
    if isinstance(promised, dict) and isinstance(today, dict):
        return [
            line
            for key, each in promised.items()
            for line in (
                broken(each, today[key], f"{path}/{key}")
                if key in today
                else [f"{path}/{key} is missing"]
            )
        ]
    if isinstance(promised, list) and isinstance(today, list) and len(promised) == len(today):
        pairs = enumerate(zip(promised, today, strict=True))
        return [line for place, pair in pairs for line in broken(*pair, f"{path}/{place}")]
    if type(promised) is type(today) and promised == today:
        return []
    return [f"{path} was {promised!r} and is {today!r}"]

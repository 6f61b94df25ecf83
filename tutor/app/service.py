"""One request in, events out, both as JSON text. It runs unchanged in a process and in Pyodide.

No request depends on an earlier one: a search is stopped by ending whatever runs it.
"""

import json
from collections.abc import Callable
from importlib import import_module
from typing import Final

from tutor.app.ask import EXAMPLE
from tutor.app.events import Listener, Message, Misfilled
from tutor.app.labels import as_label
from tutor.model.errors import InputError
from tutor.model.text.mentions import named
from tutor.model.text.messages import describe, quoted
from tutor.system.collector import collect_less

# Each is a function of the fields and a `Listener`. Its module is loaded when it is first wanted.
REQUESTS: Final = {
    "ask": "tutor.app.ask:ask",
    "play": "tutor.app.play.request:play",
    "plan": "tutor.app.plan:plan",
    "play-hand": "tutor.app.plan:play_hand",
    "next": "tutor.app.practise:next_problem",
    "kind": "tutor.app.practise:kind",
    "diary": "tutor.app.practise:diary",
    "course": "tutor.app.learn:course_page",
    "boards": "tutor.app.deals:boards",
    "review": "tutor.app.reviews:review",
    "table": "tutor.app.reviews:table",
    "ending": "tutor.app.endings:ending",
}


def respond(request: str, send: Callable[[str], None]) -> None:
    """The last event is always `answer` or `error`."""
    listener = Listener(lambda event: send(json.dumps(event)))
    try:
        name, fields = _read(request)
        module, function = REQUESTS[name].split(":")
        listener.tell("answer", **getattr(import_module(module), function)(fields, listener))
    except Exception as error:
        at_fault = error.fields if isinstance(error, Misfilled) else ()
        listener.tell("error", message=named(describe(error), as_label), fields=at_fault)


def warm_up() -> None:
    """Load and compile what the first question will need, before it is asked."""
    collect_less()
    respond(json.dumps({"request": "ask", "fields": EXAMPLE}), lambda event: None)


def _read(request: str) -> tuple[str, Message]:
    try:
        read = json.loads(request)
    except (ValueError, RecursionError):
        read = None
    match read:
        case {"request": str(name), "fields": dict(fields)}:
            if name not in REQUESTS:
                raise InputError(f"there is no request {quoted(name)}; reload the page")
            return name, fields
    raise InputError('a request is a JSON object with a name in "request", and its "fields"')

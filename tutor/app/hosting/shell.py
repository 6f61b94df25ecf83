"""The page and its files, which are the same behind the local server and on a static site."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Final, Literal, NamedTuple

from tutor.app.ask import EXAMPLE, ask
from tutor.app.events import Listener
from tutor.app.supply import hands_on_offer, reasons_on_offer, themes_on_offer
from tutor.pages.templates import render, source
from tutor.reading.holdings import HONOUR_LETTERS

Files = dict[str, bytes]  # by relative address
Hosting = Literal["server", "site"]


class AppScreen(NamedTuple):
    """Its files are `reports/app/screens/NAME` with `.html.j2`, `.js` and `.css`.

    The name stands in links, so it must never change. A phone has room for six tabs, so one that
    is no tab has its link in the bar at the top.
    """

    name: str
    label: str
    is_tab: bool = True


SCREENS: Final = (
    AppScreen("ask", "Ask"),
    AppScreen("play", "Play"),
    AppScreen("practise", "Practise"),
    AppScreen("learn", "Learn"),
    AppScreen("deals", "Deals"),
    AppScreen("endgames", "Endgames"),
    AppScreen("plan", "Plan a hand", is_tab=False),
)
_STYLES: Final = ("book.css", "problems.css", "moments.css", "app/app.css")


def policy(hosting: Hosting) -> str:
    """The content security policy: our own files, and nothing inline."""
    scripts = "'self' 'wasm-unsafe-eval'" if hosting == "site" else "'self'"
    own = (f"{kind}-src 'self'" for kind in ("style", "img", "connect", "worker", "manifest"))
    refused = ("default-src 'none'", "base-uri 'none'", "form-action 'none'")
    return "; ".join([*refused, f"script-src {scripts}", *own])


def walk(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, Traversable]]:
    """Every file under a package's folder, with its relative address."""
    for entry in sorted(folder.iterdir(), key=lambda each: each.name):
        if entry.is_file():
            yield prefix + entry.name, entry
        elif entry.name != "__pycache__":
            yield from walk(entry, f"{prefix}{entry.name}/")


def assets() -> Files:
    """The scripts, the icons and the one style sheet."""
    found = {
        name: file.read_bytes()
        for name, file in walk(files("tutor.reports") / "app")
        if name.endswith((".js", ".png", ".svg"))
    }
    styles = [*_STYLES, *(f"app/screens/{screen.name}.css" for screen in SCREENS)]
    return found | {"app.css": "\n".join(map(source, styles)).encode()}


def shell(hosting: Hosting, contents: Files) -> tuple[str, Files]:
    """The page, and `contents` in a folder named for them, so that no cache can mix two versions.

    The folder's name comes first.
    """
    example = ask(EXAMPLE, Listener(lambda event: None))
    values = {
        "hosting": hosting,
        "policy": policy(hosting),
        "screens": SCREENS,
        "honours": HONOUR_LETTERS,
        "practice_themes": themes_on_offer(),
        "practice_reasons": reasons_on_offer(),
        "library_hands": hands_on_offer(),
        "example": {"fields": EXAMPLE, **example},
    }
    unplaced = render("app/index.html.j2", folder="", **values).encode()
    folder = f"app-{_digest({**contents, '': unplaced})}"
    placed = {f"{folder}/{name}": content for name, content in contents.items()}
    page = render("app/index.html.j2", folder=folder, **values).encode()
    return folder, {**placed, "index.html": page}


def _digest(contents: Mapping[str, bytes]) -> str:
    sums = {name: hashlib.sha256(content).hexdigest() for name, content in contents.items()}
    return hashlib.sha256(json.dumps(sums, sort_keys=True).encode()).hexdigest()[:12]

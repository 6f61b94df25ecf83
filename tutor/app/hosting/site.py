"""The static site: the page, Pyodide, and the Python that it runs."""

import gzip
import json
from collections.abc import Iterator
from importlib import import_module
from importlib.metadata import distribution
from importlib.resources import files
from inspect import getsource
from typing import Final

from tutor.app.course_plan import PLAN_FILE, made_plan
from tutor.app.hosting import pyodide
from tutor.app.hosting.shell import Files, assets, shell, walk
from tutor.library.stored.reader import shipped_folder
from tutor.pages.templates import render

# What the service imports beyond the standard library. Each must run as pure Python.
LIBRARIES: Final = ("chardet", "jinja2", "markupsafe", "lark", "fsrs", "typing_extensions")
_OWN: Final = ("tactics", "tutor", "tutor.reports")
_SHIPPED: Final = (".py", ".j2", ".toml", ".lark", ".bin")
_LEFT_OUT: Final = ("tutor/app/hosting/", "tutor/cli/", "tutor/survey/", "tutor/tools/")
_PYTHON: Final = "site/python.bin"
_SERVICE_WORKER: Final = "site/service-worker.js"


def site(runtime: Files) -> Files:
    """Every file, in an order in which they can replace those of an older site."""
    home = f"pyodide-{pyodide.VERSION}"
    contents = assets()
    python = {name: content.decode("latin-1") for name, content in _python()}  # a byte a character
    contents[_PYTHON] = _packed({"pyodide": home, "files": python})
    folder, pages = shell("site", contents)
    script = pages.pop(f"{folder}/{_SERVICE_WORKER}")
    page = pages.pop("index.html")
    written = {
        **{f"{home}/{name}": content for name, content in runtime.items()},
        **pages,
        "licences.txt": _licences().encode(),
        "manifest.webmanifest": render("app/site/manifest.json.j2", folder=folder).encode(),
        "index.html": page,
    }
    engine = (*(f"{home}/{name}" for name in runtime), f"{folder}/{_PYTHON}")
    sizes = {name: len(written[name]) for name in engine}
    edition = json.dumps({"folder": folder, "files": [*written], "sizes": sizes}, indent=2)
    # It stands beside the page, since a service worker looks after only its own folder.
    return written | {"service-worker.js": f"const EDITION = {edition};\n\n".encode() + script}


def _python() -> Iterator[tuple[str, bytes]]:
    folders = {}
    for name in (*_OWN, *LIBRARIES):
        module = import_module(name)
        if hasattr(module, "__path__"):
            folders[name] = files(module)
        else:  # a library that is one file
            yield f"{name}.py", getsource(module).encode()
    for package, folder in {**folders, "tutor.problems": shipped_folder()}.items():
        for name, file in walk(folder, package.replace(".", "/") + "/"):
            if name.endswith(_SHIPPED) and not name.startswith(_LEFT_OUT):
                yield name, file.read_bytes()
    yield f"tutor/app/{PLAN_FILE}", made_plan().encode()


def _packed(value: object) -> bytes:
    """Compressed here, since not every host would."""
    return gzip.compress(json.dumps(value, sort_keys=True, ensure_ascii=False).encode(), mtime=0)


def _licences() -> str:
    parts = [
        "This site holds unchanged copies of the following software.",
        f"Pyodide {pyodide.VERSION}, under the Mozilla Public License 2.0"
        " (https://mozilla.org/MPL/2.0/).\nIts source is at https://github.com/pyodide/pyodide.\n"
        "It includes Python, under the PSF License (https://docs.python.org/3/license.html).",
    ]
    for library in map(distribution, LIBRARIES):
        texts = [
            file.read_text(encoding="utf-8")
            for file in library.files or ()
            if file.name.upper().startswith("LICENSE")
        ]
        parts.append("\n\n".join([f"{library.name} {library.version}", *texts]).strip())
    return f"\n\n{'-' * 72}\n\n".join(parts) + "\n"

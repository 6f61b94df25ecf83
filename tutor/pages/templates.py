"""The jinja2 environment. Every page extends `base.html.j2` and stands alone as one file."""

import posixpath
import re
from functools import cache
from importlib.resources import files

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

from tutor.model.text.figures import decimal, percent
from tutor.model.text.prose import Outline, Table, capitalised, counted, listed

_IMPORT = re.compile(r'^import .* from "(.*)";$', re.MULTILINE)


@cache
def source(name: str) -> str:
    """A file of the `reports` folder."""
    return files("tutor.reports").joinpath(name).read_text(encoding="utf-8")


def inlined(name: str, written: set[str] | None = None) -> str:
    """A module with the modules that it imports written into it, each where it is first needed."""
    done = set() if written is None else written
    if name in done:
        return ""
    done.add(name)

    def imported(found: re.Match[str]) -> str:
        return inlined(posixpath.normpath(posixpath.join(posixpath.dirname(name), found[1])), done)

    return _IMPORT.sub(imported, source(name))


@cache
def _environment() -> Environment:
    made = Environment(
        loader=FunctionLoader(source),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    made.globals["asset"] = lambda name: Markup(source(name))  # our own style sheet or script
    made.globals["module"] = lambda name: Markup(inlined(name))
    made.filters.update(
        percent=percent, decimal=decimal, capitalised=capitalised, counted=counted, listed=listed
    )
    made.tests["outline"] = lambda block: isinstance(block, Outline)
    made.tests["table"] = lambda block: isinstance(block, Table)
    return made


def render(template: str, /, **values: object) -> str:
    return _environment().get_template(template).render(values)

"""The jinja2 environment. Every page extends `base.html.j2` and stands alone as one file."""

from functools import cache
from importlib.resources import files

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

from tutor.figures import decimal, percent
from tutor.prose import Outline, Table, capitalised, counted, listed


@cache
def _source(name: str) -> str:
    return files("tutor.reports").joinpath(name).read_text(encoding="utf-8")


def _asset(name: str) -> Markup:
    """The project's own style sheet or script, to be set inside the page."""
    return Markup(_source(name))


@cache
def environment() -> Environment:
    made = Environment(
        loader=FunctionLoader(_source),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    made.policies["json.dumps_kwargs"] = {"sort_keys": True, "separators": (",", ":")}
    made.globals["asset"] = _asset
    made.filters.update(
        percent=percent, decimal=decimal, capitalised=capitalised, counted=counted, listed=listed
    )
    made.tests["outline"] = lambda block: isinstance(block, Outline)
    made.tests["table"] = lambda block: isinstance(block, Table)
    return made


def render(template: str, /, **values: object) -> str:
    return environment().get_template(template).render(values)

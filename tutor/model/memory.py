"""A cache for one object's method, which lets the object be freed as soon as it is dropped."""

import weakref
from collections.abc import Callable
from functools import cache
from types import MethodType
from typing import Any, TypeVar, cast

_Method = TypeVar("_Method", bound=Callable[..., Any])


def remembered(method: _Method) -> _Method:
    """`cache(method)` would make a cycle, and leave a whole search to the slow garbage collector.

    The result does not keep its object alive, so the caller must. Arguments go by position.
    """
    assert isinstance(method, MethodType)
    function, owner = method.__func__, weakref.ref(method.__self__)
    return cast(_Method, cache(lambda *arguments: function(owner(), *arguments)))

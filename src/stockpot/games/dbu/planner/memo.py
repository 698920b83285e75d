"""Caching a method's answers for as long as its object lives."""

import weakref
from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from typing import Any, TypeVar, cast

Method = TypeVar("Method", bound=Callable[..., Any])


_MOST = 2_000
"""Answers kept for each method, which bounds a long search's memory."""


def memoized(method: Method) -> Method:
    """Each object keeps its own latest answers, and they are freed with it."""
    own = cached_property(lambda self: lru_cache(_MOST)(partial(method, weakref.proxy(self))))
    return cast("Method", own)

"""Remembering a method's answers for as long as its object lives."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

Method = TypeVar("Method", bound=Callable[..., Any])


def remembered(most: int = 10_000) -> Callable[[Method], Method]:
    """Keep up to `most` answers, then start afresh, which bounds a long search's memory.

    `functools.cache` would keep the object alive after its search.
    """

    def decorate(method: Method) -> Method:
        name = f"answers of {method.__name__}"

        @wraps(method)
        def recall(self: Any, *args: Any) -> Any:
            try:
                return self.__dict__[name][args]
            except KeyError:
                pass
            answer = method(self, *args)
            if len(self.__dict__.setdefault(name, {})) >= most:
                self.__dict__[name] = {}
            self.__dict__[name][args] = answer
            return answer

        return cast("Method", recall)

    return decorate

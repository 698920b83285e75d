"""The progress of requests that are being answered, for the page that is waiting on each."""

from collections.abc import Iterator
from contextlib import contextmanager

from starlette.requests import Request

from stockpot.core.progress import watching

Report = dict[str, str | float]
"""`doing` and `share`, or neither until the work has said anything."""


def _job(request: Request, id: str) -> tuple[str, ...]:
    """With the request's credentials, so that knowing an id shows nobody another's job."""
    return request.headers.get("cookie", ""), request.headers.get("authorization", ""), id


class Jobs:
    def __init__(self) -> None:
        self._reports: dict[tuple[str, ...], Report] = {}

    @contextmanager
    def following(self, request: Request) -> Iterator[None]:
        """A request goes by its id. Loading a page has none, and goes by its path."""
        job = _job(request, request.headers.get("idempotency-key", request.scope["path"]))
        self._reports[job] = latest = self._reports.get(job, {})
        try:
            with watching(lambda doing, share: latest.update(doing=doing, share=share)):
                yield
        finally:
            self._reports.pop(job, None)

    def report(self, asker: Request, id: str) -> Report | None:
        """None unless the asker has such a request under way."""
        return self._reports.get(_job(asker, id))

"""Bringing the daily backup up to date as play goes on, in every interface."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta

from stockpot.campaign.history import History
from stockpot.core.actor import Actor
from stockpot.core.command import Noted, Result
from stockpot.core.errors import FileTrouble, Refusal, Unreadable

MINUTES_APART = 15


def _is_due(history: History) -> bool:
    """Whether a day or a period of `MINUTES_APART` has begun since the last step.

    Periods are counted from the first step, so nothing needs to record the last backup.
    """
    if (last := history.time(history.revision())) is None:
        return False
    now, period = datetime.now().astimezone(), timedelta(minutes=MINUTES_APART)
    first = history.time(1) or last
    return last.date() != now.date() or (last - first) // period != (now - first) // period


def backing_up(history: History, actor: Actor, take_step: Callable[[], Result]) -> Result:
    """Take a step, after a backup if one is due.

    If the backup fails the step goes ahead, and the game master is told with their next result.
    """
    store = history.store
    with store.reading():
        is_due, missed = _is_due(history), store.has_missed_backup()
    if not (is_due or (missed and actor.is_gm)):
        return take_step()
    from stockpot.campaign import backups

    failure = None
    try:
        backups.keep_daily(store)
    except Refusal as refusal:
        failure = _explain(refusal)
    result = take_step()
    if (is_untold := failure is not None and not actor.is_gm) != missed:
        with suppress(FileTrouble), store.writing():
            store.write_missed_backup(missed=is_untold)
    if failure and actor.is_gm and isinstance(result, Noted):
        return result.but(notes=[*result.notes, failure])
    return result


def _explain(failure: Refusal) -> str:
    """With no path, since a game master's result may be shown to everyone."""
    if isinstance(failure, Unreadable):
        cause = "The campaign's file is damaged, so restore an earlier backup."
    else:
        cause = "Check that the disk has room, and that the backups folder can be written to."
    return f"The daily backup could not be made. {cause}"

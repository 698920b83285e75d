"""All that a campaign file holds but its seats, as plain values: out of one file, into another."""

from pathlib import Path
from typing import NamedTuple

from stockpot.campaign.history import History, WholeStep
from stockpot.campaign.store import Header, Key, Store


class Dump(NamedTuple):
    header: Header
    rows: dict[Key, str]
    steps: list[WholeStep]
    pot: str | None


def take(history: History) -> Dump:
    store = history.store
    rows = store.db.execute("SELECT kind, id, data FROM entities ORDER BY kind, id")
    present = {(table, id): data for table, id, data in rows}
    return Dump(store.header(), present, history.whole(), store.pot())


def restore(dump: Dump, path: Path) -> None:
    """Make a new file. The dump is trusted, so one from outside must be checked first."""
    with Store.create(path, dump.header.game, dump.header.seed) as store:
        store.write(dump.rows, dump.header.next_id)
        if dump.pot:
            store.write_pot(dump.pot)
        history = History(store)
        for step in dump.steps:
            history.record(step)

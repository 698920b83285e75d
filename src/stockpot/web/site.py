"""Everything that one server holds: a single table, or the start page and its many."""

from pathlib import Path
from threading import Lock

from stockpot.campaign.campaign import Campaign
from stockpot.core.errors import FileTrouble
from stockpot.web.library import Library
from stockpot.web.links import new_key
from stockpot.web.live import Audience
from stockpot.web.network import Reach
from stockpot.web.served import Table, table_id


class House:
    def __init__(self, reach: Reach, serves: Path | Library) -> None:
        self.reach = reach
        self.key = new_key()
        """Opens the start page, until the server stops."""
        self.library = serves if isinstance(serves, Library) else None
        self._tables = {"": Table(Campaign.open(serves))} if isinstance(serves, Path) else {}
        self._audiences: dict[Table, Audience] = {}
        self._tickets: dict[str, str] = {}
        self._lock = Lock()

    def table(self, id: str = "") -> Table | None:
        with self._lock:
            if id not in self._tables and self.library and (path := self.library.paths().get(id)):
                self._tables[id] = Table(Campaign.open(path), f"/t/{id}")
            return self._tables.get(id)

    def table_at(self, path: Path) -> Table | None:
        """Opens the file afresh if the one that was held has since been moved or replaced."""
        if held := self._tables.get(id := table_id(path)):
            try:
                held.now()
            except FileTrouble:
                del self._tables[id]
        return self.table(id)

    def audience(self, table: Table) -> Audience:
        return self._audiences.setdefault(table, Audience(table))

    def ticket(self, key: str) -> str:
        """Stands for a key once. A browser's command line, which others can read, gets this."""
        self._tickets[ticket := new_key()] = key
        return ticket

    def redeem(self, given: str) -> str:
        return self._tickets.pop(given, given)

    def close(self) -> None:
        for table in self._tables.values():
            table.campaign.close()

"""How a second start finds the Stockpot that is already running.

The first holds a lock, which the system frees however it ends, and leaves its port and key in a
record. The second proves that it has read the record, and so does the server in return. The key
itself is never sent, since by then the port may be another program's.
"""

import hmac
import json
import sqlite3
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from secrets import token_urlsafe
from typing import Literal, NamedTuple
from urllib.parse import urlencode

from stockpot.campaign.files import PRIVATE, drafting, fill, make_folder
from stockpot.core.errors import Refusal
from stockpot.web.network import LOOPBACK, Network

PATIENCE_SECONDS = 30
"""How long the other may take to finish starting, or quitting."""
RETRY_SECONDS = 0.1


def signed(key: str, purpose: Literal["question", "answer", "ticket"], *words: str) -> str:
    return hmac.new(key.encode(), json.dumps([purpose, *words]).encode(), "sha256").hexdigest()


class Running(NamedTuple):
    origin: str
    key: str
    ticket: str


class Record:
    """Which Stockpot serves the start page of a data folder."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._file = folder, folder / ".running.json"
        self._lock: sqlite3.Connection | None = None

    def claim(self) -> bool:
        """Whether no other holds it. Nobody holds a folder that cannot be written."""
        if self._lock:
            return True
        try:
            make_folder(self._folder)
            # SQLite locks a file in the same way on every system.
            self._lock = sqlite3.connect(self._folder / ".running.lock", timeout=0)
            self._lock.executescript("PRAGMA journal_mode = OFF; BEGIN IMMEDIATE")
        except (OSError, sqlite3.Error) as error:
            self._unlock()
            return getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY
        return True

    def write(self, port: int, key: str) -> None:
        """Leave this server's port and key for a second start, unless another holds the record."""
        if self.claim() and self._lock:
            with suppress(Refusal), drafting(self._file, PRIVATE, overwrite=True) as draft:
                fill(draft, json.dumps([port, key]).encode())

    def find(self, nearby: Path) -> Running | None:
        """The other Stockpot, which will list the campaigns `nearby` too. Else claim the record."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self.claim():
            with suppress(OSError, HTTPException, ValueError, TypeError, OverflowError):
                if running := self._ask(nearby):
                    return running
            if time.monotonic() > deadline:
                raise Refusal(
                    "Stockpot is already running, but does not answer. "
                    "Close its window, and start it again."
                )
            time.sleep(RETRY_SECONDS)
        return None

    def _ask(self, nearby: Path) -> Running | None:
        port, key = json.loads(self._file.read_bytes())
        # As JSON, since a folder's name need not be Unicode.
        key, words = str(key), (token_urlsafe(), json.dumps(str(nearby.resolve())))
        form = {"nonce": words[0], "folder": words[1], "proof": signed(key, "question", *words)}
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        with closing(HTTPConnection(LOOPBACK, int(port), timeout=2)) as line:
            line.request("POST", "/running", urlencode(form), kind)
            answer = line.getresponse().read(100)
        if hmac.compare_digest(answer, signed(key, "answer", *words).encode()):
            return Running(Network(port).local, key, signed(key, "ticket", *words))
        return None

    def _unlock(self) -> None:
        if self._lock:
            self._lock.close()
        self._lock = None

    def close(self) -> None:
        if self._lock:
            with suppress(OSError):
                self._file.unlink()
        self._unlock()

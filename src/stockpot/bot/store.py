"""The bot's own database: who plays which campaign, where its news goes, and posts with buttons."""

import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from stockpot.bot import markup
from stockpot.bot.posts import Post
from stockpot.campaign.data_folder import data_folder
from stockpot.campaign.files import make_folder
from stockpot.core.errors import FileTrouble, Refusal
from stockpot.core.phrases import see

WHOLE_SERVER = 0
"""In place of a channel's id."""
BUTTON_DAYS = 30

_SCHEMA = """
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS places (
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    file TEXT NOT NULL,
    PRIMARY KEY (server, channel)
) STRICT;
CREATE TABLE IF NOT EXISTS posts (
    ticket TEXT PRIMARY KEY,
    server INTEGER NOT NULL,
    expires REAL NOT NULL,
    data TEXT NOT NULL
) STRICT;
CREATE INDEX IF NOT EXISTS posts_by_expiry ON posts (expires);
CREATE TABLE IF NOT EXISTS outlets (
    file TEXT PRIMARY KEY,
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    thread INTEGER NOT NULL,
    revision INTEGER NOT NULL
) STRICT;
"""


class AttachedCampaign(NamedTuple):
    server: int
    channel: int
    file: Path


class NewsChannel(NamedTuple):
    """Where a campaign's table was last posted to, which is where its news goes."""

    file: str
    server: int
    channel: int
    thread: int
    """0 outside a thread."""
    revision: int
    """The last step that has been looked through for news."""


class BotStore(AbstractContextManager["BotStore"]):
    """Threads may share it, and the command line may change it while the bot runs."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = (folder or data_folder()).resolve()
        self._path, self._lock = self.folder / "discord.sqlite", Lock()
        with self._explained():
            make_folder(self.folder)
            self._db = sqlite3.connect(self._path, check_same_thread=False)
            self._db.executescript(_SCHEMA)

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._db.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            raise FileTrouble(
                f"{self._path} cannot be used ({error}). Check the file, its folder and the disk."
            ) from error

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._explained(), self._db:
            yield self._db

    def _select(self, where: str, *arguments: object) -> list[AttachedCampaign]:
        with self._transaction() as db:
            found = db.execute(f"SELECT * FROM places {where}", arguments).fetchall()
        return [
            AttachedCampaign(server, channel, self.folder / file) for server, channel, file in found
        ]

    def attached(self) -> list[AttachedCampaign]:
        return self._select("ORDER BY server, channel")

    def find(self, server: int, channel: int) -> AttachedCampaign | None:
        """The channel's own campaign, or else its server's."""
        where = "WHERE server = ? AND channel IN (?, ?) ORDER BY channel DESC"
        return next(iter(self._select(where, server, channel, WHOLE_SERVER)), None)

    def attach(self, attached: AttachedCampaign, *, replacing: bool = False) -> None:
        # Stored from the folder where it can be, so that the folder can move to another machine.
        inside = attached.file.is_relative_to(self.folder)
        file = str(attached.file.relative_to(self.folder) if inside else attached.file)
        if self._select("WHERE file = ? AND server != ?", file, attached.server):
            raise Refusal("Another server plays that campaign. Detach it there, or attach a copy.")
        with self._transaction() as db:
            query = f"INSERT OR {'REPLACE' if replacing else 'IGNORE'} INTO places VALUES (?, ?, ?)"
            added = db.execute(query, (*attached[:2], file))
        if not added.rowcount:
            raise Refusal("A campaign is already played there. Detach that one first.")

    def detach(self, server: int, channel: int) -> None:
        with self._transaction() as db:
            gone = db.execute(
                "DELETE FROM places WHERE (server, channel) = (?, ?)", (server, channel)
            )
        if not gone.rowcount:
            raise Refusal("No campaign is attached there.", see("stockpot bot list"))

    def save_post(self, server: int, post: Post, post_id: str = "") -> str:
        """Store a post, so that its buttons outlive this process. Returns its id."""
        post_id, now = post_id or secrets.token_urlsafe(12), time.time()
        row = (post_id, server, now + BUTTON_DAYS * 24 * 3600, post.model_dump_json())
        with self._transaction() as db:
            db.execute("DELETE FROM posts WHERE expires < ?", (now,))
            db.execute("REPLACE INTO posts VALUES (?, ?, ?, ?)", row)
        return post_id

    def load_post(self, server: int, post_id: str) -> Post | None:
        query = "SELECT data FROM posts WHERE (ticket, server) = (?, ?) AND expires >= ?"
        with self._transaction() as db:
            found = db.execute(query, (post_id, server, time.time())).fetchone()
        if not found:
            return None
        post = Post.model_validate_json(found[0])
        return post.but(pages=[fit for page in post.pages for fit in markup.refitted(page)])

    def news_channels(self) -> list[NewsChannel]:
        with self._transaction() as db:
            return [*map(NewsChannel._make, db.execute("SELECT * FROM outlets"))]

    def set_news_channel(self, place: NewsChannel) -> None:
        """Moving a campaign's news to another channel keeps its revision."""
        with self._transaction() as db:
            db.execute(
                "INSERT INTO outlets VALUES (?, ?, ?, ?, ?) ON CONFLICT (file) DO UPDATE SET"
                " server = excluded.server, channel = excluded.channel, thread = excluded.thread",
                place,
            )

    def claim_news(self, place: NewsChannel, revision: int) -> bool:
        """Record that news is told up to this revision. False if another process was first."""
        query = "UPDATE outlets SET revision = ? WHERE (file, revision) = (?, ?)"
        with self._transaction() as db:
            return bool(db.execute(query, (revision, place.file, place.revision)).rowcount)

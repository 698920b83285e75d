"""The game as its file holds it, kept in memory between commands."""

from typing import NamedTuple

from stockpot.campaign.database import MOVED, trouble
from stockpot.campaign.history import History
from stockpot.core.game import AnyGame
from stockpot.core.manifest import Manifest
from stockpot.core.rows import Row


class Version(NamedTuple):
    """One state of the game. The epoch tells it from a restored backup with as many steps."""

    revision: int
    epoch: int


class Loaded(NamedTuple):
    version: Version
    seed: int | None
    game: AnyGame
    """The true state, which is shared, and so only ever forked."""


class GameCache:
    """Every method runs inside one of the store's transactions."""

    def __init__(self, manifest: Manifest, history: History) -> None:
        self._manifest, self._history, self._store = manifest, history, history.store
        self._loaded: Loaded | None = None
        self._parsed: dict[tuple[str, str], Row] = {}

    def version(self) -> Version:
        return Version(self._history.revision(), self._store.epoch)

    def current(self) -> Loaded:
        """Read again only if someone else has written, and then only changed rows are parsed."""
        version = self.version()
        if self._loaded and self._loaded.version == version:
            return self._loaded
        header, known = self._store.header(), self._parsed
        if header.game != self._manifest.slug:
            raise trouble(self._store.path, MOVED)
        kinds = self._manifest.game_class().row_types()
        self._parsed = {
            (table, data): known.get((table, data)) or kinds[table].model_validate_json(data)
            for table, data in self._store.rows()
        }
        game = self._manifest.new(list(self._parsed.values()), header.next_id)
        self._loaded = Loaded(version, header.seed, game)
        return self._loaded

    def keep(self, game: AnyGame, seed: int | None) -> None:
        """Hold on to the game that has just been written."""
        self._loaded = Loaded(self.version(), seed, game)

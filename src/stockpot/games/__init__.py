"""The one list of games. Each is a folder, of which shared code knows only the manifest."""

from typing import Any

from stockpot.core.manifest import Manifest
from stockpot.core.names import match
from stockpot.games.dbu.manifest import DBU
from stockpot.games.five_star.manifest import FIVE_STAR

_LISTED: list[Manifest[Any]] = [DBU, FIVE_STAR]
GAMES: dict[str, Manifest] = {game.slug: game for game in _LISTED}
NAMES = {slug: (slug, game.title) for slug, game in GAMES.items()}


def load(name: str) -> Manifest:
    return GAMES[match(name, NAMES, "game")]

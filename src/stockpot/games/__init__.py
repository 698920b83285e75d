"""The one list of games. Each is a folder, of which shared code knows only the manifest."""

from typing import Any

from stockpot.core.lookup import match
from stockpot.core.manifest import Manifest
from stockpot.games.custom.manifest import CUSTOM, SYSTEMS
from stockpot.games.dbu.manifest import DBU
from stockpot.games.five_star.manifest import FIVE_STAR

_LISTED: list[Manifest[Any]] = [DBU, FIVE_STAR, *SYSTEMS, CUSTOM]
GAMES: dict[str, Manifest] = {game.slug: game for game in _LISTED}
FROM_FILE = CUSTOM.slug
"""The game of a campaign that is made from a group's own system file."""
NAMES = {slug: (slug, game.title) for slug, game in GAMES.items() if slug != FROM_FILE}
"""What each may be called, of those that can be started with no file."""


def load(name: str) -> Manifest:
    return GAMES.get(name) or GAMES[match(name, NAMES, "game")]

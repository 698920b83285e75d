"""The one list of games. Each is a folder, of which shared code knows only the manifest."""

from typing import Any

from stockpot.core.manifest import Manifest
from stockpot.core.names import match
from stockpot.games.custom.manifest import CUSTOM, SYSTEMS
from stockpot.games.dbu.manifest import DBU
from stockpot.games.five_star.manifest import FIVE_STAR

_LISTED: list[Manifest[Any]] = [DBU, FIVE_STAR]
_DATA: list[Manifest[Any]] = [*SYSTEMS, CUSTOM]
GAMES: dict[str, Manifest] = {game.slug: game for game in _LISTED}
"""Those that every interface offers."""
KNOWN: dict[str, Manifest] = GAMES | {game.slug: game for game in _DATA}
"""Every game that a campaign can be of."""
FROM_FILE = CUSTOM.slug
"""The game of a campaign that is made from a group's own system file."""
NAMES = {slug: (slug, game.title) for slug, game in KNOWN.items() if slug != FROM_FILE}


def load(name: str) -> Manifest:
    return KNOWN.get(name) or KNOWN[match(name, NAMES, "game")]

"""All that the rest of Stockpot knows of this game."""

from pathlib import Path
from typing import TYPE_CHECKING

from stockpot.core.manifest import Manifest, lazily

if TYPE_CHECKING:
    from . import api, audit, pages, prompts, wording
    from .rules import game as rules
else:
    api, audit, pages, prompts = lazily(__spec__.parent, "api", "audit", "pages", "prompts")
    wording, rules = lazily(__spec__.parent, "wording", "rules.game")

FIVE_STAR: "Manifest[rules.Game]" = Manifest(
    "five-star",
    "5 Star Adventure",
    Path(__file__).parent,
    game_class=lambda: rules.Game,
    api=lambda: api,
    welcome=lambda game: wording.welcome(game.rules),
    pages=lambda: pages.PAGES,
    prompts=lambda: prompts.EatingPrompts(),
    check_row=lambda game, row: audit.check(game, row),
)

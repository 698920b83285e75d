"""Which game a pack is for, and putting it only in a campaign of that game."""

from contextlib import suppress

from stockpot import games
from stockpot.core.errors import Refusal
from stockpot.core.game import AnyGame
from stockpot.core.layers import HEADER
from stockpot.core.lookup import exact
from stockpot.core.pack import Flaw
from stockpot.core.phrases import Fix
from stockpot.core.words import listing
from stockpot.packs import store
from stockpot.packs.mistakes import Mistakes
from stockpot.packs.source import ParsedPack
from stockpot.packs.validation import validate

_WORTH_A_GUESS = 500_000
"""The longest pack to validate again in each game, just to learn which it is for."""


def _named(source: ParsedPack) -> str | None:
    name = source.header.game
    if name in games.GAMES:
        return name
    if name is None or (slug := exact(name, games.NAMES)):
        return name and slug
    cause = f"'{name}' is not a game. Choose {listing(games.NAMES, 'or')}."
    raise Mistakes(source.label, [Flaw((HEADER, "game"), cause)])


def game_of(source: ParsedPack) -> str | None:
    """The game that a pack names or, failing that, the only one in which it is sound.

    A system file is never guessed, since a pack that suits one would suit the others.
    """
    if source.header.game or len(source.text) > _WORTH_A_GUESS:
        return _named(source)
    fitting = []
    for manifest in (game for game in games.GAMES.values() if not game.is_data):
        with suppress(Mistakes):
            validate(manifest.new(), source, {}, [])
            fitting.append(manifest.slug)
    return fitting[0] if len(fitting) == 1 else None


def put(game: AnyGame, source: ParsedPack) -> list[str]:
    """Returns notes for the game master. Mistakes may only mean that it is for another game."""
    _check_game(game, source, _named(source))
    try:
        return store.put(game, source)
    except Mistakes:
        _check_game(game, source, game_of(source))
        raise


def _check_game(game: AnyGame, source: ParsedPack, meant: str | None) -> None:
    if meant and meant != game.slug:
        raise Refusal(
            f"{source.label} is a pack for {games.GAMES[meant].title}, not for {game.title}.",
            Fix("Use it in a campaign of that game."),
        )

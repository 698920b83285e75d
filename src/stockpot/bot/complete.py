"""Suggesting names as they are typed, from what the typist may know."""

from stockpot.bot import limits, options
from stockpot.core.command import Command
from stockpot.core.counts import leading_count
from stockpot.core.game import AnyGame
from stockpot.core.names import fold


def suggestions(game: AnyGame, kind: type[Command], option: str, typed: str) -> list[str]:
    """Whole values for the option: in a list, all that was typed with its last name completed."""
    param, actor = options.param_for(kind, option), game.actor
    if not actor.is_gm and (param.ask.gm or not kind.players):
        return []
    last = typed
    if param.many:
        last, _ = leading_count(typed.rpartition(";" if ";" in typed else ",")[2].lstrip())
    before, wanted = typed.removesuffix(last), fold(last)
    if before and not before.endswith(" "):
        before += " "
    found = [name for name in game.options(param.ask) if wanted in fold(name)]
    found.sort(key=lambda name: (fold(name) != wanted, not fold(name).startswith(wanted)))
    # A value that was cut to fit would be submitted cut, so it is not offered at all.
    fitting = [before + name for name in found if len(before + name) <= limits.CHOICE]
    return fitting[: limits.CHOICES]

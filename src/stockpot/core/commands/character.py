"""The base of the commands that a player gives for one character."""

from stockpot.core.command import Change, G
from stockpot.core.fields import Who


class CharacterChange(Change[G]):
    """What one character does, in front of the whole table."""

    audience = "table"
    players = True

    who: Who

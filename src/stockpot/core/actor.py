"""Who is giving a command."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Actor:
    name: str
    is_gm: bool = False
    characters: frozenset[int] = frozenset()
    """The ids of the characters that a player plays."""
    seat: str = field(default="", compare=False)
    """What their request ids are kept under, where their name may change."""
    privy: frozenset[int] | None = None
    """The characters whose secrets a player is shown, if not those that they play."""

    def plays(self, character: int) -> bool:
        return self.is_gm or character in self.characters

    def is_privy_to(self, character: int) -> bool:
        return self.plays(character) if self.privy is None else character in self.privy


GM = Actor("Game master", is_gm=True)
ONLOOKER = Actor("Onlooker")
"""Sees what every player sees, and plays nobody."""

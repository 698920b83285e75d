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

    def plays(self, character: int) -> bool:
        return self.is_gm or character in self.characters


GM = Actor("Game master", is_gm=True)
ONLOOKER = Actor("Onlooker")
"""Sees what every player sees, and plays nobody."""

"""What the shared pot holds."""

from hashlib import sha256

from stockpot.core import limits
from stockpot.core.game import AnyGame
from stockpot.core.values import Value


class Added(Value):
    """One portion, and who put it in."""

    name: str
    by: str


class Filling(Value):
    version: int = 0
    portions: list[Added] = []
    cook: int | None = None
    previous: list[str] = []
    """What it held when it was last cooked or emptied."""
    taps: list[str] = []
    """The latest request ids, so that a retried tap counts once."""

    @property
    def names(self) -> list[str]:
        return [portion.name for portion in self.portions]

    @property
    def seal(self) -> str:
        """Differs whenever the pot does, so that nobody cooks a pot that they have not seen."""
        return sha256(repr((self.version, self.names, self.cook)).encode()).hexdigest()[:16]

    def emptied(self) -> "Filling":
        return self.but(portions=[], previous=self.names or self.previous)

    def within(self, game: AnyGame) -> "Filling":
        """Without what has since left the pantry, or a cook who has since left the table."""
        left = {s.name: limits.PORTIONS if game.unlimited else s.uses for s in game.shelf()}
        kept = []
        for portion in self.portions:
            if left.get(portion.name):
                left[portion.name] -= 1
                kept.append(portion)
        here = {character.id for character in game.everyone()}
        return self.but(portions=kept, cook=self.cook if self.cook in here else None)

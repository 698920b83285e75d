"""What the shared pot holds."""

from collections import Counter
from hashlib import sha256

from stockpot.core.errors import Refusal
from stockpot.core.game import AnyGame
from stockpot.core.planning import Question
from stockpot.core.refs import Finder
from stockpot.core.rows import Detail, Pick, Ref
from stockpot.core.values import Value


class PotPortion(Value):
    """One portion, and who put it in."""

    ref: Ref
    by: str


def _holds(game: AnyGame, detail: Detail) -> bool:
    try:
        game.check_detail(detail)
    except Refusal:
        return False
    return True


class PotContents(Value):
    """The pot as it is stored. Each change to it raises its version."""

    version: int = 0
    portions: list[PotPortion] = []
    cook: int | None = None
    details: list[Detail] = []
    picks: list[Pick] = []
    """What the plan that filled it advised, for as long as it is that plan's pot."""
    alongside: bool = False
    """Whether it is to be cooked beside the last cook."""
    then: Question | None = None
    """In a rest of several pots, what to ask for the next. It outlasts the cooking of this one."""
    previous: list[Ref] = []
    """What it held when it was last cooked or emptied."""
    taps: list[str] = []
    """The latest request ids, so that a retried tap counts once."""

    @property
    def names(self) -> list[str]:
        return [portion.ref.name for portion in self.portions]

    @property
    def seal(self) -> str:
        """A hash of what a page shows of it, so that nobody cooks a pot that they have not seen."""
        seen = (self.version, self.names, self.cook, self.alongside, self.details)
        return sha256(repr(seen).encode()).hexdigest()[:16]

    def emptied(self) -> "PotContents":
        held = [portion.ref for portion in self.portions]
        return PotContents(
            version=self.version, then=self.then, previous=held or self.previous, taps=self.taps
        )

    def with_detail(self, detail: Detail) -> "PotContents":
        """The detail replaces any with its key and character. With no value, it only removes."""
        others = [d for d in self.details if (d.key, d.who) != (detail.key, detail.who)]
        return self.but(details=others + [detail] * bool(detail.value), picks=[], then=None)

    def with_portions(self, portions: list[PotPortion], cook: int | None) -> "PotContents":
        """Any change drops a plan's advice, which was for one pot and one cook."""
        same = (portions, cook) == (self.portions, self.cook)
        return self if same else self.but(portions=portions, cook=cook, picks=[], then=None)

    def within(self, game: AnyGame) -> "PotContents":
        """Under their present names, and without a portion, cook or detail that has since gone."""
        finder, kept = Finder(game), []
        taken: Counter[str] = Counter()
        for portion in self.portions:
            stock = finder.stock(portion.ref)
            if stock and (game.unlimited or taken[stock.name] < stock.uses):
                taken[stock.name] += 1
                kept.append(portion.but(ref=portion.ref.but(name=stock.name)))
        here = {character.id for character in game.everyone()}
        cook = self.cook if self.cook in here else None
        whole = len(kept) == len(self.portions) and cook == self.cook
        return self.but(
            portions=kept,
            cook=cook,
            details=[detail for detail in self.details if _holds(game, detail)],
            picks=self.picks if whole else [],
            alongside=self.alongside and game.scene.time_to_share,
        )

"""The entities that a campaign stores, one row each, and the tables that hold them."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Self

from pydantic import ValidationError

from stockpot.core import limits
from stockpot.core.errors import Refusal, explain
from stockpot.core.names import identity
from stockpot.core.pack import Usage
from stockpot.core.values import Name, Text, Value


class Row(Value):
    table: ClassVar[str]
    tallies: ClassVar[tuple[str, ...]] = ()
    """The fields that play only adds to and takes from, so that the order of steps is no matter."""
    gauges: ClassVar[tuple[str, ...]] = ()
    """Those that have a top and a bottom, and so are tallies only for a fall that stays above 0."""
    rests_on: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """For a field, the others that decide what it may be."""
    bookkeeping: ClassVar[tuple[str, ...]] = ()
    """The fields that the log does not report."""
    holds_a_file: ClassVar[bool] = False
    """Whether its size is limited as a file's is, and not as a row's."""
    id: int = 0

    @property
    def key(self) -> str | None:
        """What makes this row unique in its table, apart from its id."""
        return None

    @property
    def owner(self) -> int | None:
        """The id of the row that this one belongs to, for good."""
        return None

    def usages(self, rules: Any) -> Iterator[Usage]:
        """The entries that it needs, which must outlive their pack."""
        yield from ()

    def within(self, view: Any) -> Self | None:
        """As much of it as players know, given a view that holds the ingredients they can name."""
        return self

    def timers(self) -> list[int]:
        """What is left on each of its running timers."""
        return []

    def ticked(self, amount: int) -> Self:
        """With each timer run down by so much, and without whatever that ends."""
        return self

    def stored(self) -> str:
        """Its JSON, read back once: `but` checks nothing, and one bad row would shut the file."""
        try:
            text = self.model_dump_json(exclude_defaults=True)
            self.model_validate_json(text)
        except ValidationError as invalid:
            raise Refusal(f"That cannot be kept in the {self.table}: ", explain(invalid)) from None
        if len(text) > limits.ROW and not self.holds_a_file:
            raise Refusal(
                f"One entry in the {self.table} would take over {limits.ROW:,} characters to "
                "store. Give it fewer effects."
            )
        return text


class Named(Row):
    name: str

    @property
    def key(self) -> str:
        return identity(self.name)


class Character(Named):
    table = "party"
    away: bool = False

    @property
    @abstractmethod
    def fighting(self) -> bool: ...

    def seen_as(self, earlier: Self) -> Self:
        """As they were earlier, but for what anyone can tell by looking."""
        return earlier.but(name=self.name, away=self.away)


class Tasting(Row):
    """A character as they were before a meal that is still hidden. Other seats see them so."""

    table = "tastings"
    bookkeeping = ("meal",)
    meal: int
    eater: Character

    def usages(self, rules: Any) -> Iterator[Usage]:
        return self.eater.usages(rules)

    def within(self, view: Any) -> None:
        return None


class Ref(Value):
    """One ingredient, held in a way that outlasts a rename."""

    name: str
    """What it was called, for when it is gone or has neither of the others."""
    stock: int | None = None
    slug: str | None = None
    """In the catalogue."""


class Detail(Value):
    """Something that is said of a pot besides its portions and its cook, such as its recipe."""

    key: Text
    """In the game's own terms."""
    who: int = 0
    """The character whom it is about, if any."""
    value: Text = ""


class Pick(Value):
    """A choice that a plan advises one eater to make."""

    eater: int
    key: Name
    value: Name
    label: Name
    """As people read it."""


class Contents(Value):
    """What a pot came to, by value, so that no later change of rules alters it."""

    ingredients: list[str] = []


class Meal(Row):
    table = "meals"
    tallies = ("minutes_left", "eaten_by", "assessed_by")
    name: str
    cook: str
    """Their name when they cooked it."""
    cook_id: int | None = None
    """None for a cook from outside the party."""
    contents: Contents
    eaten_by: list[int] = []
    secret: int | None = None
    """The difficulty of assessing it, while some of it is hidden."""
    assessed_by: list[int] = []
    """The characters who have had their try."""
    known: Contents | None = None
    """The contents as players see them, while some are hidden."""
    true_name: str | None = None
    """What it will be called once it is revealed, where its name would give a secret away."""
    minutes_left: int | None = None
    """Game time until it spoils, in a game where meals do."""
    made_of: list[Ref] = []
    """Each ingredient once. Revealing the meal reveals their stock."""
    picks: list[Pick] = []
    """What the plan that it was cooked from advised. That may rest on what the meal hides."""

    def awaits(self, character: int) -> bool:
        """Whether this character could still have some."""
        return character not in self.eaten_by

    def as_known(self) -> Self:
        if self.known is None:
            return self
        return self.but(contents=self.known, secret=0, made_of=[], picks=[], true_name=None)

    def within(self, view: Any) -> Self:
        return self.as_known()


class Scene(Row):
    """The clock and the encounter. A campaign has one."""

    table = "scene"
    tallies = ("clock",)
    clock: int = 0
    round: int = 0
    """0 outside an encounter."""
    last_pot: list[Ref] = []
    last_cook: int | None = None
    cooking_began: int | None = None
    """The clock when the last cook began, until more time passes than that cook took."""

    @property
    def time_to_share(self) -> bool:
        """Whether cooking alongside the last cook would save any time."""
        return self.cooking_began not in (None, self.clock)


class Slip(Value):
    """Something for a player to write on their character sheet."""

    number: int
    occasion: str
    text: str


class Slips(Row):
    """A character's latest slips, oldest first. Its id is the character's."""

    table = "slips"
    tallies = ("slips",)
    slips: list[Slip] = []

    def within(self, view: Any) -> Self | None:
        return self if view.actor.is_privy_to(self.id) else None


class Settings(Row):
    """The table's own house rules and numbers: the top layer of its packs."""

    table = "settings"
    layer: dict[str, dict[str, Any]] = {}


class Homebrew(Named):
    """A pack as its author wrote it, comments and all."""

    table = "packs"
    holds_a_file = True
    text: str
    layer: str
    """The same pack as JSON, which is far quicker to read than TOML."""

    def within(self, view: Any) -> None:
        return None

"""Rules content as data: what every pack holds, and what its entries name."""

from collections.abc import Container, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import Field

from stockpot.core import limits
from stockpot.core.errors import Refusal
from stockpot.core.lists import is_among, split
from stockpot.core.lookup import Index, Options, close, match
from stockpot.core.values import Many, Name, Score, Text, Value
from stockpot.core.words import listing

Weight = Annotated[float, Field(ge=-limits.SMALL, le=limits.SMALL)]
Layer = dict[str, Any]
"""A pack as TOML reads it: sections of entries by slug, or of plain settings."""


Spot = tuple[str | int, ...]
"""A place in a pack: section, slug, field, and so on inward."""


class Link(NamedTuple):
    """A field that names another entry."""

    field: Spot
    slug: str
    among: str
    """A section, or one of `Pack.unions`."""


class Usage(NamedTuple):
    """What something takes from the packs."""

    user: str
    links: Iterable[Link]


class Flaw(NamedTuple):
    """One mistake in a pack, and where it is."""

    spot: Spot
    cause: str

    def __str__(self) -> str:
        parts = (f" #{p + 1}" if isinstance(p, int) else f".{p[: limits.NAME]}" for p in self.spot)
        return f"{''.join(parts)[1:]}: {self.cause}" if self.spot else self.cause


def links(field: str, slugs: Iterable[str | None], among: str) -> Iterator[Link]:
    return (Link((field,), slug, among) for slug in slugs if slug is not None)


class Entry(Value):
    """A named thing in a pack or a system file."""

    name: Name
    aliases: Many[Name] = []
    """Other names that it can be typed as."""
    text: Text = ""
    """A description."""

    def says(self, rules: Any) -> list[str]:
        """What it does, in plain words."""
        return [effect.says(rules) for effect in getattr(self, "effects", ())]

    def links(self) -> Iterator[Link]:
        for number, effect in enumerate(getattr(self, "effects", ())):
            for link in effect.links():
                yield link._replace(field=("effects", number, *link.field))

    def parts(self, rules: Any) -> Iterator[Link]:
        """Its links to entries that a form wrote only for it, and that go when it drops them."""
        yield from ()

    def flaws(self, rules: Any) -> Iterator[Flaw]:
        """What its fields allow but the game does not. All that it links to exists."""
        yield from ()

    def within(self, view: Any) -> Self | None:
        """For an entry of `Pack.lists`: as much of it as names only what a player's view holds."""
        return None


class Effect(Value, defer_build=False):
    kind: str

    def links(self) -> Iterator[Link]:
        yield from ()


class Reminder(Effect):
    """An effect that Stockpot shows but cannot work out."""

    kind: Literal["reminder"]
    text: Text

    def says(self, rules: Any) -> str:
        return self.text


class Ingredient(Entry):
    group: Name
    """The group that it belongs to."""
    hidden: Score | None = None
    """It starts hidden from players, and this is the difficulty of assessing it."""

    def links(self) -> Iterator[Link]:
        yield Link(("group",), self.group, "groups")

    def masked(self) -> Self:
        """What anyone can tell by looking at it."""
        return type(self)(**{k: v for k, v in self if type(self).model_fields[k].is_required()})

    def as_known(self) -> Self:
        return self if self.hidden is None else self.masked().but(hidden=0)

    def unmarked(self) -> Self:
        """As the pantry holds it, where the stock says whether it is hidden."""
        return self if self.hidden is None else self.but(hidden=None)

    def same_as(self, other: "Ingredient") -> bool:
        """Whether the two cook alike, whatever they are called."""
        return self == other.but(
            name=self.name, aliases=self.aliases, text=self.text, hidden=self.hidden
        )


class Preset(Entry):
    """A goal for the planner: what a point of each stat is worth."""

    weights: Annotated[dict[Name, Weight], Field(min_length=1, max_length=limits.LIST)]

    def says(self, rules: Any) -> list[str]:
        return [", ".join(f"{stat} {weight:g}" for stat, weight in self.weights.items())]

    def links(self) -> Iterator[Link]:
        return links("weights", self.weights, "goals")

    def within(self, view: Any) -> Self | None:
        goals = view.rules.goals()
        weights = {goal: weight for goal, weight in self.weights.items() if goal in goals}
        return self.but(weights=weights) if weights else None


def about(text: str) -> Any:
    """What `rules list` says of a setting."""
    return Field(description=text)


class Otherwise(NamedTuple):
    """What holds while a house rule is off."""

    text: str


class HouseRules(Value):
    unlimited_pantry: Annotated[
        bool,
        about("Cook with anything in the catalogue; spend nothing."),
        Otherwise("A pot takes only what the pantry holds, and spends it."),
    ]


class Pack(Value):
    """Every layer of a campaign's rules, merged."""

    spoilers: ClassVar[tuple[str, ...]] = ("ingredients",)
    """The sections that only the game master may browse, and whose homebrew players must meet."""
    lists: ClassVar[tuple[str, ...]] = ("presets",)
    """The sections whose entries name spoilers without the players meeting them that way."""
    unions: ClassVar[Mapping[str, tuple[str, ...]]] = {"goals": ()}
    """What a link may name besides one section, and the sections that each draws on."""
    house_rules: HouseRules
    numbers: Value
    groups: Mapping[Name, Entry]
    ingredients: Mapping[Name, Ingredient] = {}
    presets: Mapping[Name, Preset]

    @classmethod
    def filled_in(cls, layer: Layer) -> Layer:
        """With what a pack may leave unsaid, though an entry requires it."""
        return layer

    @classmethod
    def widen(cls, schema: dict[str, Any]) -> None:
        """Add to its JSON Schema the short forms that it reads."""

    def goals(self) -> Mapping[str, Entry]:
        """Everything that the planner can weigh."""
        return {}

    def sections(self) -> dict[str, Mapping[str, Entry]]:
        return {title: section for title, section in self if isinstance(section, Mapping)}

    def among(self, title: str) -> Mapping[str, Entry]:
        return self.goals() if title == "goals" else getattr(self, title)

    def homes(self, link: Link) -> list[tuple[str, str]]:
        """The section and slug of the entry that a link names, if there is one."""
        titles = self.unions.get(link.among, (link.among,))
        return [(title, link.slug) for title in titles if link.slug in getattr(self, title)]

    def flaws_in(self, entry: Entry, excused: Container[str] = ()) -> Iterator[Flaw]:
        """`excused` holds slugs that are already known to be missing."""
        missing = [link for link in entry.links() if link.slug not in self.among(link.among)]
        for link in (link for link in missing if link.slug not in excused):
            yield Flaw(link.field, undefined(link.slug, self.among(link.among)))
        if not missing:
            yield from entry.flaws(self)

    def setting_flaws(self) -> Iterator[Flaw]:
        """The flaws outside the sections of entries."""
        yield from ()

    def dead_ends(self) -> Iterator[Flaw]:
        """The numbers that would make a command impossible.

        They are refused when they are set. A campaign that has one already still opens.
        """
        yield from ()

    def check_dead_ends(self, before: "Pack") -> None:
        for flaw in self.dead_ends():
            if flaw not in before.dead_ends():
                raise Refusal(flaw.cause)

    def flaws(self) -> Iterator[Flaw]:
        yield from self.setting_flaws()
        for title, section in self.sections().items():
            for slug, entry in section.items():
                for spot, cause in self.flaws_in(entry):
                    yield Flaw((title, slug, *spot), cause)

    def check(self) -> None:
        for flaw in self.flaws():
            raise Refusal(str(flaw))

    def check_the_rest(self) -> None:
        """Whatever `check` leaves out to open quickly. It is for when a pack comes or goes."""

    def check_ingredient(self, where: str, ingredient: Ingredient) -> None:
        for flaw in self.flaws_in(ingredient):
            raise Refusal(f"{where}: {flaw.cause}")


def names_in(section: Mapping[str, Entry]) -> Options[str]:
    return _index(tuple((entry.name, slug, *entry.aliases) for slug, entry in section.items()))


@lru_cache(maxsize=32)
def _index(names: tuple[tuple[str, ...], ...]) -> Index[str]:
    """Shared, since an import looks in the same few sections for each of its rows."""
    return Index({each[1]: each for each in names})


def pick(typed: str, section: Mapping[str, Entry], what: str, fix: str = "") -> str:
    """The slug of the entry that `typed` names."""
    return typed if typed in section else match(typed, names_in(section), what, fix)


def names_of_entries(typed: Iterable[str], section: Mapping[str, Entry]) -> list[str]:
    """Each name in a typed list of a section's entries."""
    return split(typed, is_among(names_in(section)))


def suggest(typed: str, options: Options[str]) -> str:
    if near := close(typed[: limits.NAME], options):
        return f"Did you mean {listing(near, 'or')}?"
    return f"Choose {listing((names[0] for names in options.values()), 'or', most=30)}."


def undefined(slug: str, section: Mapping[str, Entry]) -> str:
    by_slug = {key: (key, entry.name, *entry.aliases) for key, entry in section.items()}
    return f"'{slug}' is not defined. {suggest(slug, by_slug)}"


def require(where: str, slugs: Iterable[str | None], section: Mapping[str, Entry]) -> None:
    """Refuse a row that names an entry which no pack defines."""
    for slug in slugs:
        if slug is not None and slug not in section:
            raise Refusal(f"{where}: {undefined(slug, section)}")

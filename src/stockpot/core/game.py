"""One game as an actor holds it: its party, pantry and meals, and what its game answers."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from pydantic import create_model

from stockpot.core import limits
from stockpot.core import view as known
from stockpot.core.actor import Actor
from stockpot.core.dice import Roll
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask
from stockpot.core.layers import P
from stockpot.core.lookup import match
from stockpot.core.names import identity
from stockpot.core.odds import Odds
from stockpot.core.pack import Entry
from stockpot.core.pantry import Stock
from stockpot.core.phrases import Cmd, Fix, Phrase
from stockpot.core.rows import (
    Character,
    Detail,
    Homebrew,
    Meal,
    Row,
    Scene,
    Settings,
    Slip,
    Slips,
    Tasting,
)
from stockpot.core.state import State
from stockpot.core.tables import Rows
from stockpot.core.words import duration, run_on

C = TypeVar("C", bound=Character)
S = TypeVar("S", bound=Stock)
M = TypeVar("M", bound=Meal)

GATHER = Fix("See ", Cmd("party add"), " and ", Cmd("party back"), ".")
END_FIRST = Fix("Use ", Cmd("encounter end"), " first.")
NO_PARTY = Phrase(
    "The party is empty.",
    Fix("Add to it with ", Cmd("party add"), " or ", Cmd("party import"), "."),
)


class Fact(NamedTuple):
    """One thing to know of an ingredient, such as its grade."""

    label: str
    value: str = ""
    short: str = ""
    """The label where there is little room."""

    def __str__(self) -> str:
        return f"{self.label} {self.value}".strip()


@cache
def _tasting_of(character: type[Character]) -> type[Row]:
    return create_model("Tasting", __base__=Tasting, eater=(character, ...))


class Game(State[P], Generic[P, C, S, M]):
    """Each game subclasses this, names its own types, and answers the questions at the end."""

    character_type: type[C]
    stock_type: type[S]
    meal_type: type[M]
    other_rows: ClassVar[tuple[type[Row], ...]] = ()
    explained: ClassVar[tuple[str, ...]] = ()
    """The sections of the pack whose entries are explained wherever one is chosen."""
    has_precious: ClassVar[bool] = False
    """Whether `is_precious` can be true of an ingredient."""
    is_whole = True
    """False for a player's view."""

    @classmethod
    def row_types(cls) -> dict[str, type[Row]]:
        own = (getattr(cls, f"{kind}_type") for kind in ("character", "stock", "meal"))
        kinds: list[type[Row]] = [Scene, Settings, Homebrew, Slips, *own, *cls.other_rows]
        return {kind.table: kind for kind in (*kinds, _tasting_of(cls.character_type))}

    def view(self, actor: Actor | None = None) -> Self:
        """A fork that holds only what the actor knows."""
        actor = actor or self.actor
        if actor.is_gm or not self.is_whole:
            return self.fork(actor)
        view = self.blank()
        view.actor, view.is_whole, view.next_id = actor, False, self.next_id
        rules, published = self.rules, view.rules
        view.tables[Stock.table] = Rows(known.pantry(self.pantry, unlimited=self.unlimited))
        view._rules = rules.but(ingredients=known.catalogue(rules, published, self.pantry))
        for name in self.tables.keys() - {Stock.table}:
            rows = (row.within(view) for row in self.tables[name])
            view.tables[name] = Rows(filter(None, rows))
        for id, seeming in self.masks().items():
            if not actor.is_privy_to(id):
                view.party.put(seeming)
        if self.packs:
            shown = (row for table in view.tables.values() for row in table)
            seen = (link for row in shown for use in row.usages(rules) for link in use.links)
            view._rules = known.rules_met(rules, published, dict(view.rules.ingredients), seen)
        view._rules = known.lists_met(view.rules, view)
        return view

    def masks(self) -> dict[int, C]:
        """By id, how other seats see each character who has had a meal that is still hidden."""
        earliest: dict[int, Any] = {each.eater.id: each.eater for each in self.tastings[::-1]}
        return {c.id: c.seen_as(earliest[c.id]) for c in self.party if c.id in earliest}

    @property
    def tastings(self) -> list[Tasting]:
        """Oldest first."""
        return sorted(self.table(Tasting), key=lambda tasting: tasting.id)

    def knows(self, ingredient: str) -> bool:
        """Whether any ingredient has this name, or had it."""
        if self.pantry.named(ingredient) or self.catalogue_slug(ingredient):
            return True
        former = (name for stock in self.pantry for name in stock.former_names)
        return identity(ingredient) in map(identity, former)

    def secrets(self) -> list[S | M]:
        """The ingredients at hand and the meals that are hidden."""
        listed = self.never_held() if self.unlimited else {}
        unheld = (self.new_stock(e, slug) for slug, e in listed.items() if e.hidden is not None)
        rows: list[S | M] = [*self.pantry, *unheld, *self.meals]
        return [row for row in rows if row.secret is not None]

    def add_tasting(self, meal: M, eater: C) -> None:
        self.add(_tasting_of(self.character_type).parse({"meal": meal.id, "eater": eater}))

    def public_name(self, stock: S) -> str:
        """What to call a stock where players can read it."""
        return "an ingredient" if stock.unmet and not self.unlimited else stock.name

    @property
    def party(self) -> Rows[C]:
        return self.table(self.character_type)

    @property
    def pantry(self) -> Rows[S]:
        return self.table(self.stock_type)

    @property
    def meals(self) -> Rows[M]:
        return self.table(self.meal_type)

    @property
    def slips(self) -> Rows[Slips]:
        return self.table(Slips)

    # The party

    def hand_slip(self, character: C, occasion: str, lines: Iterable[str]) -> None:
        """Leave these lines, if there are any, for the character's player to write down."""
        if text := " ".join(lines):
            held = (self.slips.get(character.id) or Slips()).slips
            slip = Slip(number=held[-1].number + 1 if held else 1, occasion=occasion, text=text)
            self.put(Slips(id=character.id, slips=[*held, slip][-limits.SLIPS :]))

    def character(self, name: str) -> C:
        if found := self.party.named(name):
            return found
        fix = "" if len(self.party) else NO_PARTY
        names = self.index(Character.table, "", lambda: {c.id: [c.name] for c in self.party})
        return self.party[match(name, names, "character", fix)]

    def present(self, name: str) -> C:
        character = self.character(name)
        if character.away:
            raise Refusal(
                f"{character.name} is away.", Fix("Bring them in with ", Cmd("party back"), ".")
            )
        return character

    def everyone(self) -> list[C]:
        return [character for character in self.party if not character.away]

    def named_or_everyone(self, names: Sequence[str]) -> list[C]:
        """Those named, once each, or else all who are here and whom the actor plays."""
        if names:
            return list({c.id: c for c in map(self.present, names)}.values())
        if found := [c for c in self.everyone() if self.actor.plays(c.id)]:
            return found
        raise Refusal("Nobody is here to do that.", GATHER)

    # Names to offer

    def options(self, ask: Ask) -> list[str]:
        """The names to offer the actor for a field, once each."""
        if ask.own:
            return [character.name for character in self.party if self.actor.plays(character.id)]
        if not ask.keys:
            return list(dict.fromkeys(self.choices(ask.names)))
        picks = [value for value, _ in ask.picker(self)] if ask.picker else []
        keys = (key for key, _ in ask.keys(self))
        return [f"{key}={value}" for key in keys for value in picks or self.values_of(key) or [""]]

    def values_of(self, key: str) -> list[str]:
        """All that can be given for a KEY=VALUE, if there is a list of them."""
        return []

    def choices(self, source: str) -> list[str]:
        """The names that a field drawing on `source` could take: a table or a pack's section."""
        if source == Stock.table:
            unheld = self.never_held().values() if self.unlimited else ()
            stocked = (stock for stock in self.pantry if stock.lots or self.unlimited)
            return [each.name for each in (*stocked, *unheld)]
        if source == "rules":
            fields = (*self.rules.house_rules, *self.rules.numbers)
            return [field.replace("_", "-") for field, _ in fields]
        if source == "goals":
            closed = {slug for title in self._spoilers() for slug in getattr(self.rules, title)}
            return [slug for slug in self.rules.goals() if slug not in closed]
        rows = self.tables.get(source, ())
        return [entry.name for entry in (*rows, *self.sections().get(source, {}).values())]

    def sections(self) -> dict[str, Mapping[str, Entry]]:
        """The pack's named entries, as far as the actor may browse them."""
        return {k: v for k, v in self.rules.sections().items() if k not in self._spoilers()}

    def meanings(self, source: str) -> dict[str, str]:
        """What each name that a field drawing on `source` could take does."""
        entries = getattr(self.rules, source).values() if source in self.explained else ()
        return {entry.name: run_on(entry.says(self.rules)) for entry in entries}

    def _spoilers(self) -> tuple[str, ...]:
        return () if self.actor.is_gm else self.rules.spoilers

    # The pantry

    @property
    def unlimited(self) -> bool:
        return self.rules.house_rules.unlimited_pantry

    def shelf(self) -> list[S]:
        """Everything that could go in a pot now."""
        return self.known_ingredients() if self.unlimited else [s for s in self.pantry if s.lots]

    def known_ingredients(self) -> list[S]:
        """All that the pantry has ever held, then the rest of the catalogue, with no lots."""
        unheld = (self.new_stock(entry, slug) for slug, entry in self.never_held().items())
        return [*self.pantry, *unheld]

    def never_held(self) -> dict[str, Any]:
        """The catalogue's ingredients that have no stock, by slug."""
        held = {stock.source for stock in self.pantry}
        return {
            slug: entry
            for slug, entry in self.rules.ingredients.items()
            if slug not in held and not self.pantry.named(entry.name)
        }

    def stock_named(self, name: str) -> S | None:
        """What has this very name, in the pantry or else in the catalogue, with no lots."""
        if held := self.pantry.named(name):
            return held
        slug = self.slug_named(name)
        return self.new_stock(self.rules.ingredients[slug], slug) if slug else None

    def listed(self, name: str) -> Any:
        """The catalogue's ingredient that a whole name or alias means, if there is one."""
        return self.rules.ingredients.get(self.catalogue_slug(name) or "")

    def new_stock(self, ingredient: Any, source: str | None = None) -> S:
        """A stock with no lots, hidden if the catalogue says so."""
        source = source or self.slug_named(ingredient.name)
        listed = self.rules.ingredients.get(source or "")
        return self.stock_type(
            ingredient=ingredient.unmarked(),
            servings=self.servings(ingredient),
            secret=listed.hidden if listed else None,
            source=source,
            unmet=True,
        )

    def is_reserved(self, stock: S) -> bool:
        """For a player, all that is hidden could be precious. To spare only some would tell."""
        if stock.reserved is not None:
            return stock.reserved
        if stock.secret is not None and not self.actor.is_gm:
            return self.has_precious
        return self.is_precious(stock.ingredient)

    def describe(self, ingredient: Any) -> str:
        """An ingredient's group and facts, in a few words."""
        group = self.rules.groups[ingredient.group].name
        return "; ".join([group, *map(str, self.facts(ingredient))])

    def staleness(self, ingredient: Any, age: int | None) -> str:
        """Why something of this age is not fresh. Nothing if it is, or if that never matters."""
        minutes = self.fresh_minutes(ingredient)
        if not minutes or (age is not None and age <= minutes):
            return ""
        since = "long" if age is None else duration(age)
        return f"no longer fresh: obtained {since} ago, and freshness lasts {duration(minutes)}"

    def freshness(self, stock: S) -> str:
        """How long a stock's newest lot stays fresh, or why it is not."""
        minutes = self.fresh_minutes(stock.ingredient)
        if not minutes or not stock.lots:
            return ""
        age = stock.lots[-1].age(self.scene.clock)
        return self.staleness(stock.ingredient, age) or f"fresh for {minutes - (age or 0)} more min"

    # What each game answers for itself

    def glossary(self, ingredients: Iterable[Any]) -> dict[str, str]:
        """What each quality or status of these ingredients does, by its name."""
        return {}

    def servings(self, ingredient: Any) -> int:
        """How many pots one item is good for."""
        return 1

    def is_precious(self, ingredient: Any) -> bool:
        """Whether its stock starts reserved."""
        return False

    def fresh_minutes(self, ingredient: Any) -> int:
        """How long being newly obtained matters to this ingredient."""
        return 0

    def meal_minutes(self) -> int | None:
        """How long a meal that is served now stays good. None is for ever."""
        return None

    def time_passes(self, minutes: int) -> list[str]:
        """Run down whatever else is timed, once the clock has moved on. Says what ends."""
        return []

    def session_starts(self) -> list[str]:
        """Renew whatever is once a session. Says what the table should know of it."""
        return []

    def changes(self, before: C) -> list[str]:
        """What a player should notice of what a roll has just cost this character."""
        return []

    def lasting(self, character: C) -> dict[str, str]:
        """What food has left in force on a character, each with any note of how long it lasts.

        The log asks this of old rows too, which the present rules may no longer fit.
        """
        return {}

    def grandfather(self, rules: P, earlier: Callable[[str, str, str], str]) -> None:
        """Let each row that these rules no longer allow go on with an entry as it was.

        `earlier` takes a section, a slug and the row's name, and gives the slug of the old entry.
        """

    @abstractmethod
    def facts(self, ingredient: Any) -> list[Fact]:
        """What sets an ingredient apart within its group."""

    @abstractmethod
    def improvise(self, group: str, numbers: str) -> Any:
        """The nameless ingredient that `group:numbers` stands for."""

    @property
    def has_cooking(self) -> bool:
        return True

    def check_detail(self, detail: Detail) -> None:
        """Refuse what cannot be said of the shared pot."""
        raise Refusal("This game's pot holds only ingredients.")

    def order_fields(self, said: Sequence[Detail]) -> dict[str, Any]:
        """The game's own fields of `preview` and `cook` that say the same."""
        return {}

    def cooks_empty(self, said: Sequence[Detail]) -> bool:
        """Whether these details make a meal with no portion named."""
        return False

    @abstractmethod
    def cannot_cook(self, character: C) -> str | None:
        """Why this character cannot make a Cooking check now, if they cannot."""

    @abstractmethod
    def cooking_odds(self, character: C) -> Odds: ...

    @abstractmethod
    def roll_cooking(self, character: C, total: int | None) -> Roll:
        """Make a Cooking check, with whatever it costs the character."""

    def check_character(self, character: C) -> None:
        """Refuse a character whom the rules do not allow."""

    def check_state(self) -> None:
        """Refuse if a row breaks the rules as they now stand."""
        for stock in self.pantry:
            self.rules.check_ingredient(stock.name, stock.ingredient)
        for character in self.party:
            self.check_character(character)

    def forget(self, character: C) -> None:
        """Remove a character and all that is theirs."""
        if slips := self.slips.get(character.id):
            self.remove(slips)
        self.remove(character)


AnyGame = Game[Any, Any, Any, Any]

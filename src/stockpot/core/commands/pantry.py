"""Stocking the pantry. Each game adds the numbers that its ingredients have."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, cast

from pydantic import BeforeValidator

from stockpot.core import topics
from stockpot.core.command import Change, G, Outcome
from stockpot.core.counts import leading_count, lines, with_count
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask, Hidden, Rename
from stockpot.core.game import AnyGame
from stockpot.core.lists import has_comma, is_among, split
from stockpot.core.lookup import alike, exact
from stockpot.core.pack import Ingredient, pick
from stockpot.core.pantry import Lot, Stock
from stockpot.core.phrases import Cmd, Fix, Opt, Phrase, joined
from stockpot.core.pot import counted, find, ingredient_names, stock_at
from stockpot.core.values import Count, Many, Name, Positive, Text
from stockpot.core.words import count, grouped, listing

Held = Annotated[Name, Ask("The ingredient.", "pantry", positional=True, role="subject")]
Group = Annotated[Name | None, Ask("Its food group.", "groups")]
_SPELLING = Fix("Check its spelling.")


def restock(game: AnyGame, stock: Stock, items: int) -> Stock:
    now = game.scene.clock
    return game.keep(stock.added(items * stock.servings, now, now))


class Describes(Change[G]):
    """A command whose fields describe an ingredient."""

    @abstractmethod
    def define(self, game: G, name: str, group: str, base: Any) -> Ingredient:
        """The ingredient that the fields describe, taking what they leave out from `base`.

        `base` is None for an ingredient that is new.
        """


def _by_line(texts: Any) -> Any:
    texts = [texts] if isinstance(texts, str) else texts
    if isinstance(texts, list | tuple) and all(isinstance(text, str) for text in texts):
        return [line for text in texts for line in lines(text)]
    return texts


class AddIngredient(Describes[G]):
    """Stock the pantry with one ingredient, or a list. A name from the catalogue needs no numbers.

    Only a leading 3x is a count. If any name in a list is unknown, nothing is added.
    """

    path = "pantry add"
    title = "Add ingredient"
    about = topics.PANTRY
    name: Annotated[
        Name | None, Ask("The ingredient.", "ingredients", positional=True, free=True)
    ] = None
    items: Annotated[
        Many[Text],
        BeforeValidator(_by_line),
        Ask(
            "More, each as NAME or '3x NAME'.",
            "ingredients",
            positional=True,
            free=True,
            lines=True,
            label="Or a list of loot",
            hint="Known ingredients, one to a line, such as 3x Rice.",
        ),
    ] = []
    group: Group = None
    count: Annotated[Count, Ask("How many. With 0, the campaign only learns its numbers.")] = 1
    old: Annotated[bool, Ask("It was obtained long ago, not just now.", label="Already old")] = (
        False
    )
    hidden: Hidden = None

    @property
    def _has_numbers(self) -> bool:
        return bool(self.given(*type(self).model_fields.keys() - AddIngredient.model_fields.keys()))

    def _typed(self, game: G) -> list[str]:
        typed = [str(text) for text in (self.name, *self.items) if text]
        if self.group or self._has_numbers:
            if len(typed) > 1:
                raise Refusal(
                    f"A group and numbers describe one ingredient, and {len(typed)} are named.",
                    Fix("Add a new one by itself."),
                )
            return typed

        def is_name(text: str) -> bool:
            names = (text, leading_count(text)[0])
            return has_comma(text) and any(map(is_among(ingredient_names(game)), names))

        return split(typed, is_name)

    def _counted(self, game: G) -> Iterator[tuple[str, int]]:
        """Each name, and how many."""
        for name, times in counted(game, self._typed(game)):
            if times is not None and self.count != 1:
                fix = Fix("Leave out ", Opt("count"), ".")
                raise Refusal(f"'{times}x {name}' says how many.", fix)
            yield name, self.count if times is None else times

    def check(self, game: G) -> list[tuple[Stock, int]]:
        """Each stock as it is before the adding, and how many items it gains."""
        wanted, loot, problems = list(self._counted(game)), [], []
        if not wanted:
            raise Refusal("Name an ingredient to add, or several.")
        for name, items in wanted:
            try:
                loot.append((self._stock(game, name, alone=len(wanted) == 1), items))
            except Refusal as refusal:
                if len(wanted) == 1:
                    raise
                problems.append(refusal.message)
        if problems:
            fix = Fix("Add a new one by itself, with its ", Opt("group"), " and any numbers.")
            raise Refusal(joined("\n", [*problems, Phrase("Nothing was added.", fix)]))
        by_name = grouped((stock.name, (stock, n)) for stock, n in loot).values()
        loot = [(same[0][0], sum(n for _, n in same)) for same in by_name]
        for stock, items in loot:
            stock.check_room(items * stock.servings)
        return loot

    def _known(self, game: G, name: str, group: str | None, *, alone: bool) -> Stock | None:
        """What the name means, or None if it is new. With numbers, a name is taken as typed."""
        stock: Stock | None = game.stock_named(name)
        if stock or self._has_numbers:
            return stock
        if group is None:
            new = Fix("If it is new, give its ", Opt("group"), " and any numbers.")
            fix, (bare, times) = new if alone else _SPELLING, with_count(name)
            if times is not None and game.stock_named(bare):
                fix = Fix(f"For a number of them, write '{times}x {bare}'.")
            return cast(Stock, find(game, name, held=False, fix=fix))
        names = ingredient_names(game)
        similar = {key: stock_at(game, key) for key in names.similar(name)}
        in_group = {key: names[key] for key, s in similar.items() if s.ingredient.group == group}
        return similar.get(exact(name, in_group) or "")

    def usual_group(self, game: G) -> str | None:
        """The group of a new ingredient that is given none, in a game that has such a group."""
        return None

    def _stock(self, game: G, name: str, *, alone: bool) -> Stock:
        group = self.group and pick(self.group, game.rules.groups, "group")
        if (stock := self._known(game, name, group, alone=alone)) is None:
            if not (group := group or self.usual_group(game)):
                like = listing(alike(name, ingredient_names(game)), "or")
                raise Refusal(
                    f"{name} is new.",
                    Fix("Give its ", Opt("group"), " too."),
                    Fix(like and f"If you meant {like}, type the name in full."),
                )
            stock = game.new_stock(self.define(game, name, group, None))
        wanted = self.define(game, stock.name, group or stock.ingredient.group, stock.ingredient)
        if wanted.same_as(stock.ingredient):
            return stock
        if stock.lots:
            raise Refusal(
                f"The pantry's {stock.name} is different ({game.describe(stock.ingredient)}).",
                Fix("Give this one another name, or change that one with ", Cmd("pantry set"), "."),
            )
        return stock.but(ingredient=wanted, servings=game.servings(wanted))

    def _add(self, game: G, stock: Stock, items: int) -> tuple[Stock, list[str]]:
        now = game.scene.clock
        stock = stock.added(items * stock.servings, None if self.old else now, now)
        if self.hidden is not None:
            stock = stock.but(secret=self.hidden)
        like = [] if stock.id or stock.source else alike(stock.name, ingredient_names(game))
        stock = game.keep(stock)
        described = f"{stock.name}: {game.describe(stock.ingredient)}."
        notes = [f"{described} {count(stock.uses, 'portion')} in the pantry."]
        if stock.secret is not None:
            notes.append(f"Hidden from players, at difficulty {stock.secret}.")
        if like:
            notes.append(f"It is a new ingredient, not the same as {listing(like, 'or')}.")
        return stock, notes

    def run(self, game: G) -> Outcome:
        loot, notes, names = self.check(game), list[str](), list[str]()
        for before, items in loot:
            stock, said = self._add(game, before, items)
            names.append(
                f"{items}x {game.public_name(stock)}" if items else game.public_name(stock)
            )
            notes += said
        verb = "Added" if any(items for _, items in loot) else "Noted the numbers of"
        return Outcome(summary=f"{verb} {listing(names)}.", notes=notes)


class SetIngredient(Describes[G]):
    """Correct an ingredient's numbers, or how much of it is left."""

    path = "pantry set"
    title = "Correct ingredient"
    about = topics.PANTRY
    example = {"name": "Rice", "uses": 4}
    correction = True
    name: Held
    rename: Rename = None
    group: Group = None
    uses: Annotated[Count | None, Ask("How many times it can still go in a pot.")] = None
    age: Annotated[
        Count | None, Ask("How many minutes ago all of it was obtained.", advanced=True)
    ] = None

    @classmethod
    def current(cls, game: G, subject: str) -> dict[str, Any]:
        stock = find(game, subject, held=False)
        return dict(stock.ingredient) | {"uses": stock.uses}

    def check(self, game: G) -> Stock:
        stock: Stock = game.pantry.named(self.name) or find(game, self.name)
        if self.rename and (other := game.pantry.named(self.rename)) not in (None, stock):
            raise Refusal(f"The campaign already knows {other.name}. Choose another name.")
        group = pick(self.group or stock.ingredient.group, game.rules.groups, "group")
        ingredient = self.define(game, self.rename or stock.name, group, stock.ingredient)
        source = stock.source or game.slug_named(ingredient.name)
        stock = stock.holding(ingredient).but(source=source)
        stock = stock.reportioned(game.servings(ingredient))
        now = game.scene.clock
        if self.uses is not None and self.uses > stock.uses:
            newest = stock.lots[-1].obtained if stock.lots else None
            stock = stock.added(self.uses - stock.uses, newest, now)
        elif self.uses is not None:
            stock = stock.without(stock.uses - self.uses)
        if self.age is not None and stock.lots:
            stock = stock.but(lots=[Lot(uses=stock.uses, obtained=now - self.age)])
        return stock

    def run(self, game: G) -> Outcome:
        stock = self.check(game)
        before = game.pantry.get(stock.id) or find(game, self.name)
        labels = {fact.label for fact in game.facts(stock.ingredient)}
        lost = [str(fact) for fact in game.facts(before.ingredient) if fact.label not in labels]
        stock = game.keep(stock)
        note = f"{game.describe(stock.ingredient)}. {count(stock.uses, 'portion')} in the pantry."
        return Outcome(
            summary=f"Corrected {game.public_name(stock)}.",
            notes=[note, f"It loses {listing(lost)}."] if lost else [note],
        )


class RemoveIngredient(Change):
    """Take an ingredient out of the pantry without cooking it."""

    path = "pantry remove"
    title = "Take out"
    about = topics.PANTRY
    example = {"name": "Rice", "uses": 2}

    name: Held
    uses: Annotated[Positive | None, Ask("How many portions. Default: all.")] = None

    def check(self, game: AnyGame) -> Stock:
        stock: Stock = find(game, self.name)
        if (self.uses or 1) > stock.uses:
            held = count(stock.uses, "portion")
            raise Refusal(f"The pantry has only {held} of {stock.name}. Remove that many or fewer.")
        return stock

    def run(self, game: AnyGame) -> Outcome:
        stock = self.check(game)
        left = game.put(stock.without(self.uses or stock.uses))
        # A count of portions would give away a hidden Big Portions.
        some = f"{count(self.uses or 0, 'portion')} of" if stock.secret is None else "some"
        amount = some if left.lots else "all the"
        return Outcome(summary=f"Removed {amount} {stock.name}.")


class Reserve(Change):
    """Keep an ingredient out of plans, unless a plan is told to use it."""

    path = "pantry reserve"
    title = "Reserve"
    about = topics.PANTRY
    example = {"name": "Rice"}
    audience = "table"
    players = True
    reserves: ClassVar[bool] = True

    name: Held

    def check(self, game: AnyGame) -> Stock:
        stock: Stock = find(game, self.name)
        return stock

    def run(self, game: AnyGame) -> Outcome:
        # Never refused as done already, which would give away a hidden quality that reserves it.
        name = game.public_name(game.keep(self.check(game).but(reserved=self.reserves)))
        said = f"Reserved {name}: plans leave it alone." if self.reserves else f"Released {name}."
        return Outcome(summary=said)


class Release(Reserve):
    """Let plans use a reserved ingredient."""

    path = "pantry release"
    title = "Release"
    reserves = False

"""A game of a system that is data, and its answers to what shared code asks.

Every command loads this, so a method imports for itself what few commands need.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from stockpot.core.dice import Roll
from stockpot.core.errors import Refusal
from stockpot.core.game import Fact
from stockpot.core.odds import Odds
from stockpot.core.pack import pick
from stockpot.core.phrases import Fix, Opt
from stockpot.core.rows import Detail
from stockpot.core.words import duration

from .character import full_sheet
from .context import Context
from .format.attributes import filled, laid_over, read_all
from .format.effects import Effect
from .format.entries import Ingredient
from .formulas.functions import shown
from .inputs import NO_ONE, read_by_key
from .pantry import keeps
from .rows import Character, Stock
from .state import State
from .views import EffectView, character_view
from .vocabulary import SUBJECTS

_OF_THE_COOK = {"character", "modifier", "formula", "table", "pantry"}
"""A requirement that reads only these scopes can be tested with no pot."""


class Game(State):
    @property
    def title(self) -> str:
        return self.rules.system.name

    def ingredient(
        self, name: str, fields: Mapping[str, Any], typed: Iterable[str] = ()
    ) -> Ingredient:
        """With attributes typed as KEY=VALUE laid over its fields."""
        attributes = self.rules.attributes.ingredient
        given = read_by_key(typed, attributes, "attribute of an ingredient")
        values = laid_over(attributes, fields.get("values", {}), given)
        parsed = Ingredient.parse({**fields, "name": name, "values": values}, name)
        ingredient = self.rules.marked(parsed)
        self.rules.check_ingredient(name, ingredient)
        return ingredient

    def effects_named(self, typed: Sequence[str]) -> list[Effect]:
        """`soak=2` is a modifier, whose amount may be a formula. Anything else is a reminder."""

        def fields(text: str) -> dict[str, str]:
            stat, sign, amount = map(str.strip, text.partition("="))
            if not sign:
                return {"reminder": text}
            return {"modifier": pick(stat, self.rules.stats, "stat"), "amount": amount}

        return [Effect.parse(fields(text)) for text in typed]

    def values_of(self, key: str) -> list[str]:
        rules = self.rules
        if key in SUBJECTS:
            return self.choices(SUBJECTS[key])
        if key in rules.choices:
            return list(map(shown, rules.choices[key].options))
        if key in rules.inputs and rules.inputs[key].character:
            return [NO_ONE, *(character.name for character in self.everyone())]
        attributes = rules.attributes.character | rules.attributes.ingredient | rules.inputs
        return attributes[key].options if key in attributes else []

    def improvise(self, group: str, numbers: str) -> Ingredient:
        parts = [part.strip() for part in numbers.split(":")]
        name = f"{self.rules.groups[group].name} ({', '.join(parts)})"
        return self.ingredient(name, {"group": group}, parts)

    def facts(self, ingredient: Ingredient) -> list[Fact]:
        rules, attributes = self.rules, self.rules.attributes.ingredient
        held = filled(attributes, ingredient.values)
        values = (
            Fact(rules.label("ingredient", key), shown(held[key]))
            for key, attribute in attributes.items()
            # The first of a list is no more usual than the others, unless the file says so.
            if held[key] != attribute.usual
            or (attribute.one_of and attribute.default is None and not attribute.secret)
        )
        return [*values, *(Fact(effect.says(rules)) for effect in ingredient.effects)]

    def fresh_minutes(self, ingredient: Ingredient) -> int:
        return keeps(self, ingredient)

    def freshness(self, stock: Stock) -> str:
        if not stock.lots or not (life := self.fresh_minutes(stock.ingredient)):
            return ""
        age = stock.lots[0].age(self.scene.clock)
        left = duration(0 if age is None else max(0, life - age))
        return f"{'some ' * (len(stock.lots) > 1)}spoils in {left}"

    def time_passes(self, minutes: int) -> list[str]:
        from .events import pass_time

        return pass_time(self, minutes)

    def session_starts(self) -> list[str]:
        """Those who are away are renewed too."""
        from .dice_policy import RealDice
        from .events import happen

        keys = (key for key, event in self.rules.events.items() if event.session)
        told = (happen(self, key, list(self.party), RealDice(self.dice))[0] for key in keys)
        return [note for notes in told for note in notes]

    def _alone(self, character: Character) -> Context:
        """The character as the cook of an empty pot, with each input at its usual value."""
        sheet = full_sheet(self, character)
        usual = filled(self.rules.inputs, {"creature": "", "place": ""})
        return Context(self, sheet=sheet).but(cook=sheet, values=usual)

    @property
    def has_cooking(self) -> bool:
        return self.rules.cooks

    def check_detail(self, detail: Detail) -> None:
        from .shared_pot import check_detail

        check_detail(self, detail)

    def order_fields(self, said: Sequence[Detail]) -> dict[str, Any]:
        from .shared_pot import order_fields

        return order_fields(self, said)

    def cooks_empty(self, said: Sequence[Detail]) -> bool:
        if self.rules.chooses_recipes:
            return self.order_fields(said)["recipe"] is not None
        return self.rules.cooking.least_portions == "0"

    def cannot_cook(self, character: Character) -> str | None:
        if not (requires := self.rules.cooking.requires):
            return None
        context = self._alone(character)
        own = (each for each in requires if context.tree(each.that).scopes <= _OF_THE_COOK)
        reason = context.unmet(own)
        return reason and f"{character.name} cannot cook. {reason}"

    def cooking_odds(self, character: Character) -> Odds:

        from .checks import PendingCheck

        key = self.rules.cooking.check
        return PendingCheck(self._alone(character), key).odds if key else Odds({0: 1})

    def roll_cooking(self, character: Character, total: int | None) -> Roll:
        """The roll to assess something hidden. A pot is rolled for by its `Dish`."""
        from .checks import PendingCheck

        if key := self.rules.pantry.assess or self.rules.cooking.check:
            return PendingCheck(self._alone(character), key).throw(self.dice, total)[0]
        if total is None:
            fix = Fix("Give a ", Opt("total"), ".")
            raise Refusal("This system has no check to assess with.", fix)
        return Roll(total=total)

    def lasting(self, character: Character) -> dict[str, str]:
        effects = (EffectView.of(self, held) for held in character.effects)
        return {effect.text: effect.timing for effect in effects}

    def check_state(self) -> None:
        super().check_state()
        for row in (*self.party, *self.meals):
            used = (link for usage in row.usages(self.rules) for link in usage.links)
            for _, key, title in used:
                if key not in self.rules.among(title):
                    raise Refusal(f"{row.name} uses {title}.{key}, which is not defined.")

    def check_character(self, character: Character) -> None:
        attributes = self.rules.attributes.character
        if odd := [key for key in character.values if key not in attributes]:
            raise Refusal(f"{character.name} has {odd[0]}, which this system does not define.")
        read_all(attributes, character.values)
        character_view(self, character)

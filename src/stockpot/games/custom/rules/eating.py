"""One character eating a meal: whether it counts, their choices, and what it does to the last."""

from stockpot.core.words import listing

from .character import full_sheet
from .choices import Chosen, decide_all
from .context import NOBODY, Context
from .dependencies import formulas_in
from .dice_policy import DicePolicy
from .format.entries import Cooking
from .formulas.tree import Var
from .lasting import StackingError
from .rows import Character, Contents, EatingTerms
from .runner import EffectRunner
from .state import State


class Eating(EffectRunner):
    """A runner for one eater of one meal, with their choices made and any earlier meal set aside.

    `keep` is their answer, should they be asked whether to keep what an earlier meal gave. With
    `defaults`, a choice that they leave open takes its default. Unless it `chooses`, none is made.
    """

    def __init__(
        self,
        meal: Context,
        terms: EatingTerms | Cooking,
        eater: Character,
        policy: DicePolicy,
        chosen: Chosen,
        keep: bool | None = None,
        *,
        defaults: bool = True,
        chooses: bool = True,
    ) -> None:
        game, facts = meal.game, meal.facts
        then = (facts.eater(eater.id) or NOBODY).values
        made = {key: then[key] for key in game.rules.choices if key in then}
        asked = (text for c in game.rules.choices.values() for text in (c.allowed, c.default))
        read = meal.reads([terms.counts_when, terms.ask_when, *asked])
        recipe, modified = facts.values.get("recipe.#"), any(v.scope == "modifier" for v in read)
        context = meal.of(full_sheet(game, eater, recipe, made, modified=modified))
        self.counts = context.holds(terms.counts_when)
        if self.counts and chooses:
            context, later = decide_all(context, "eater", "eating", chosen, defaults=defaults)
            made |= later
        self._earlier = [held for held in eater.effects if held.of_meal and self.counts]
        if self._earlier:
            self.rule = terms.stacking
            if self.rule == "ask" or (terms.ask_when and context.holds(terms.ask_when)):
                if keep is None:
                    sources = listing(dict.fromkeys(held.source for held in self._earlier))
                    raise StackingError(eater, f"what {sources} gave")
                self.rule = "keep" if keep else "replace"
        if self.rule != "add":
            eater = eater.but(effects=[held for held in eater.effects if not held.of_meal])
        super().__init__(context, eater, policy)
        self.timing, self.keep, self._chosen, self._of_meal = terms, keep, made, True

    def ending(self) -> Character:
        if self.rule != "keep":
            return self.character
        others = (held for held in self.character.effects if not held.of_meal)
        return self.character.but(effects=[*self._earlier, *others])


def eat(
    game: State,
    contents: Contents,
    eater: Character,
    policy: DicePolicy,
    chosen: Chosen,
    keep: bool | None = None,
    *,
    defaults: bool = True,
    chooses: bool = True,
) -> Eating:
    """Apply a meal to one eater. Unless it `chooses`, it leaves out effects that read a choice."""
    meal, effects = Context(game, contents.facts), contents.effects
    if not chooses:
        later = {Var("choice", key) for key, c in game.rules.choices.items() if c.at == "eating"}
        effects = [s for s in effects if not later & meal.reads(formulas_in(game, [s.effect]))]
    chooses &= bool(effects)
    eating = Eating(
        meal, contents.terms, eater, policy, chosen, keep, defaults=defaults, chooses=chooses
    )
    if not eating.counts:
        eating.notes.append(f"It does nothing more for {eater.name}.")
        return eating
    eating.run(effects)
    eating.character = eating.ending()
    if verb := {"keep": "keeps", "replace": "loses"}.get(eating.rule):
        eating.notes.append(f"{eater.name} {verb} what the earlier meal gave.")
    return eating

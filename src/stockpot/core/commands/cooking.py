"""What cooking and being served have in common in every game."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any, Generic, NamedTuple, Self

from stockpot.core import clock, kitchen, refs, topics
from stockpot.core.command import Change, G, Outcome
from stockpot.core.commands.plan import Goals
from stockpot.core.dice import Roll
from stockpot.core.errors import Forbidden, Refusal
from stockpot.core.fields import (
    WHO_COOKS,
    Alongside,
    Ask,
    Faces,
    Improvised,
    Ingredients,
    Total,
    params,
)
from stockpot.core.game import AnyGame, C
from stockpot.core.odds import PASS_OR_FAIL
from stockpot.core.phrases import Cmd, Fix, Opt, all_of
from stockpot.core.planning import Question
from stockpot.core.rows import Character, Contents, Meal, Pick
from stockpot.core.values import Name, Score
from stockpot.present.blocks import Blocks, Paragraph

if TYPE_CHECKING:
    from stockpot.core.plans import Plan


class Cooked(Outcome):
    cook: str
    ingredients: list[str]
    target: int | None
    """None where nothing is rolled, or where it would give away what is hidden."""
    total: int | None
    success: bool
    outcome: str = ""
    roll: Roll | None
    meal: int | None
    """The number of the meal now on the table, if there is one."""

    def check_blocks(self) -> Blocks:
        yield Paragraph(self.summary, "good" if self.success else "bad")
        if self.roll and self.roll.faces:
            yield Paragraph(f"Rolled {self.roll.working}.", "quiet")


class Order(NamedTuple, Generic[C]):
    cook: C
    ingredients: Sequence[str]
    advice: list[str]
    """What the planner would have the table do next."""
    picks: list[Pick]
    if_ruined: list[str]
    """In place of `advice`, where a rest goes on."""


class Cook(Goals[G], Change[G]):
    path = "cook"
    about = topics.EVERYDAY
    audience = "table"
    players = True
    ingredients: Ingredients = []
    cook: Annotated[Name | None, Ask(WHO_COOKS, "party", own=True)] = None
    best: Annotated[bool, Ask("Cook the planner's first choice, given the same options.")] = False
    again: Annotated[bool, Ask("Cook the last pot again.")] = False
    alongside: Alongside = False
    dice: Faces = []
    total: Total = None
    _planned: tuple["Plan", list[str], list[str]] | None = None
    _picks: Sequence[Pick] = ()
    _then: Question | None = None

    def advised(self, picks: Sequence[Pick], then: Question | None = None) -> Self:
        """The same cook, with a plan's choices to keep with the meal, and what follows it."""
        cook = self.but()
        cook._picks, cook._then = picks, then
        return cook

    def following(self, game: AnyGame) -> Question | None:
        return self._then or super().following(game)

    @property
    def is_slow(self) -> bool:
        return self.best

    def prepared(self, view: G) -> Self:
        if not self.best or self._planned:
            return self
        self._check_options()
        planned = self.but()
        planned._planned = self._best(view)
        return planned

    def _check_options(self) -> None:
        if bool(self.ingredients) + self.best + self.again > 1:
            raise Refusal(
                "Name ingredients, or choose ",
                Opt("best"),
                " or ",
                Opt("again"),
                ": only one of them.",
            )
        if not self.best and (options := self.goal_options()):
            raise Refusal(all_of(options), " can be given only with ", Opt("best"), ".")

    def order(self, game: G) -> Order[Any]:
        self._check_options()
        names, cook, notes, picks = self.ingredients, self.cook, list[str](), list(self._picks)
        if_ruined: list[str] = []
        if self.best:
            plan, notes, if_ruined = self._planned or self._best(game)
            names, cook, picks = plan.ingredients, plan.cook, plan.suggestion.picks
        elif self.again:
            names, cook = self._again(game)
        chosen = self.choose_cook(game, cook, names)
        if not game.actor.plays(chosen.id):
            raise Forbidden("None of your characters is here to cook.")
        return Order(chosen, names, notes, picks, if_ruined)

    def choose_cook(self, game: G, named: str | None, ingredients: Sequence[str]) -> Any:
        return kitchen.choose_cook(game, named)

    def goal_options(self) -> list[Opt]:
        """The planner's options that were given. The game's `Goals` class lists them."""
        goals: Any = next(kind for kind in type(self).__mro__ if not issubclass(kind, Change))
        return [Opt(p.flag) for p in params(goals) if getattr(self, p.name) != p.default]

    def _best(self, game: G) -> tuple["Plan", list[str], list[str]]:
        """The plan, with what to say after a success and after a failure.

        It is planned from what the actor knows, so that the choice gives no secret away.
        """
        with clock.as_cooking_starts(view := game.view(), alongside=self.alongside):
            found = self.plan(view, self.cook, top=1, own_cooks=True)
        best = found.plans[0]
        if best.expected <= 0:
            raise Refusal(
                f"No meal adds anything to {found.goal}.",
                Fix("Try another goal, or see ", Cmd("plan"), "."),
            )
        success, failure = list(found.notes), list(found.notes if best.follows else ())
        secrets_were_weighed = game.actor.is_gm and game.secrets()
        if not secrets_were_weighed:
            success += filter(None, [*best.advice, best.follows.get("success")])
            failure += filter(None, [best.follows.get("failure")])
        return best, success, failure

    def _again(self, game: AnyGame) -> tuple[list[str], str | None]:
        if not game.scene.last_pot:
            raise Refusal("Nothing has been cooked yet. Name the ingredients.")
        last = game.party.get(game.scene.last_cook or 0)
        at_hand = (
            last and not last.away and game.actor.plays(last.id) and not game.cannot_cook(last)
        )
        names = refs.to_cook(game, game.scene.last_pot)
        return names, self.cook or (last.name if last and at_hand else None)

    def take_time(self, game: G, minutes: int) -> list[str]:
        """Move the clock on, but for the time that is shared. Says which meals spoil."""
        return clock.spend_cooking(game, minutes, alongside=self.alongside)

    def remember(self, game: G, cook: Character, names: Sequence[str]) -> None:
        """For cooking it again."""
        last_pot = [refs.ref(game, name) for name in names]
        game.put(game.scene.but(last_pot=last_pot, last_cook=cook.id))

    def attempt(self, game: G, cook: Character, meal: Meal, target: int) -> dict[str, Any]:
        """Make the check and remember the pot. Returns the fields of `Cooked` that this decides."""
        roll, names = game.roll_cooking(cook, self.total), meal.contents.ingredients
        self.remember(game, cook, names)
        success = roll.total >= target
        verb = "cooks" if success else "ruins"
        return {
            "summary": f"{cook.name} {verb} {meal.name}: {roll.total} against {target}.",
            "cook": cook.name,
            "ingredients": names,
            "target": target,
            "total": roll.total,
            "success": success,
            "outcome": PASS_OR_FAIL[success],
            "roll": roll,
        }


class Serve(Change[G]):
    path = "meal serve"
    title = "Serve a stranger's meal"
    about = topics.MEAL
    audience = "summary"
    ingredients: Improvised
    host: Annotated[Name, Ask("Who cooked it.", flag="from", label="From")] = "a stranger"
    hidden: Annotated[
        Score | None,
        Ask(
            "Hide its contents. This is the difficulty to assess it.",
            role="secret",
            label="Hide, at difficulty",
        ),
    ] = None

    @abstractmethod
    def check(self, game: G) -> Contents:
        """What the meal holds."""

    def dish_up(self, meal: Meal) -> Meal:
        """The meal, with whatever the game's own fields say of it."""
        return meal

    def run(self, game: G) -> Outcome:
        contents = self.check(game)
        known = None if self.hidden is None else type(contents)()
        meal = game.meal_type(
            name=f"Meal from {self.host}",
            cook=self.host,
            contents=contents,
            known=known,
            secret=self.hidden,
        )
        _, notes = kitchen.set_on_table(game, self.dish_up(meal))
        return Outcome(summary=f"A meal from {self.host} is on the table.", notes=notes)

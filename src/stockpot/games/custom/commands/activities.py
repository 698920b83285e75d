"""Activities, items and events."""

from typing import Annotated, Any

from stockpot.core import clock
from stockpot.core.command import Change
from stockpot.core.dice import Roll
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask, Faces, Total, Who, WhoAll
from stockpot.core.lookup import match
from stockpot.core.pack import names_in, pick
from stockpot.core.values import Name, Text
from stockpot.core.words import listing

from ..rules import events
from ..rules.character import full_sheet, too_soon
from ..rules.checks import PendingCheck
from ..rules.context import Context
from ..rules.dependencies import inputs_of
from ..rules.dice_policy import LIKELIEST, RealDice
from ..rules.format.entries import EntryWithEffects
from ..rules.game import Game
from ..rules.inputs import read_inputs
from ..rules.rows import Character, LastingEffect, sourced
from ..rules.runner import EffectRunner
from ..rules.views import EffectView
from ..rules.vocabulary import SUBJECTS
from .options import Inputs
from .roster import Roster


def _pick(game: Game, typed: str, title: str, what: str) -> str:
    if not (section := getattr(game.rules, title)):
        raise Refusal(f"{game.title} has no {title}.")
    return pick(typed, section, what)


class _Action(Change[Game]):
    audience = "table"

    inputs: Inputs = []
    dice: Faces = []
    total: Total = None

    def values(self, game: Game, entry: EntryWithEffects) -> dict[str, Any]:
        return read_inputs(game, self.inputs, inputs_of(game, entry))


class Done(Roster):
    target: int | None = None
    total: int | None = None
    success: bool = True
    outcome: str | None = None
    roll: Roll | None = None


class Do(_Action):
    """Carry out one of the system's activities, such as foraging."""

    path = "do"
    title = "Do an activity"
    example = {"activity": "harvest", "who": "Ash", "inputs": ["creature=Wolf"]}
    players = True

    activity: Annotated[Name, Ask("The activity.", "activities", positional=True)]
    who: Who

    def check(self, game: Game) -> tuple[str, Context, Character]:
        return self._begin(game.fork())

    def _begin(self, game: Game) -> tuple[str, Context, Character]:
        """Pay for it. Returns its key, its context, and the character after paying."""
        key, doer = _pick(game, self.activity, "activities", "activity"), game.present(self.who)
        activity = game.rules.activities[key]
        values = self.values(game, activity)
        sheet = full_sheet(game, doer, values.get("recipe.#"))
        context = Context(game, sheet=sheet).given(values)
        if reason := too_soon(game, doer, key) or context.unmet(activity.requires):
            raise Refusal(reason)
        paying = EffectRunner(context, doer, LIKELIEST)
        paying.pay({name: context.whole(n) for name, n in activity.cost.items()}, activity.name)
        renewal = {key: activity.once_per} if activity.once_per else {}
        return key, context, paying.character.but(done=doer.done | renewal)

    def run(self, game: Game) -> Done:
        key, context, doer = self._begin(game)
        activity, values = game.rules.activities[key], context.facts.values
        about = listing(values[word] for word in SUBJECTS if word in values)
        summary = f"{doer.name}: {activity.name}{about and f' ({about})'}"
        notes, rolled = list[str](), dict[str, Any]()
        policy = RealDice(game.dice, None if activity.check else self.total)
        if activity.check:
            check = PendingCheck(context, activity.check)
            result, roll = check.make(game.dice, self.total)
            rolled = {"target": check.target, "total": roll.total, "roll": roll}
            rolled |= {"success": check.succeeds(result), "outcome": check.outcome(result).name}
            summary += f", {roll.total} against {check.target}, {rolled['outcome']}"
            notes = [f"{check.working}." + f" Rolled {roll.working}." * bool(roll.faces)]
            context = context.given(check.values(result))
        game.put(doer)
        notes += clock.move(game, max(0, context.whole(activity.takes)))
        named = (word for word in ("creature", "place") if word in values)
        sources = (getattr(game.rules, SUBJECTS[word])[values[f"{word}.#"]] for word in named)
        effects = sourced(activity, *sources)
        shared = [each for each in effects if each.effect.who == "party"]
        for character in (touched := game.everyone() if shared else [game.party[doer.id]]):
            runner = EffectRunner(context, character, policy)
            runner.run(effects if character.id == doer.id else shared, activity)
            game.put(runner.character)
            notes += runner.notes
        policy.finish()
        return Done.of(game, f"{summary}.", notes, touched).but(**rolled)


class Use(_Action):
    """Use up one of a character's items, or one use of an effect that has only a few."""

    path = "use"
    title = "Use an item"
    example = {"item": "snack", "who": "Ash"}
    players = True

    item: Annotated[Text, Ask("The item, or the effect.", "items", positional=True)]
    who: Who

    def check(self, game: Game) -> tuple[str | LastingEffect, Character]:
        holder = game.present(self.who)
        usable = [held for held in holder.effects if held.uses and not held.starts]
        # Of two alike, the older goes first.
        oldest = {EffectView.of(game, e).text: n for n, e in reversed([*enumerate(usable)])}
        options: dict[Any, Any] = {n: [text, usable[n].key] for text, n in oldest.items()}
        options |= names_in(game.rules.items)
        if not options:
            raise Refusal(f"{holder.name} has nothing to use.")
        if isinstance(key := match(self.item, options, "item or effect"), int):
            return usable[key], holder
        if not holder.items.get(key):
            raise Refusal(f"{holder.name} has no {game.rules.items[key].name}.")
        self.values(game, game.rules.items[key])
        return key, holder

    def run(self, game: Game) -> Roster:
        (key, holder), policy = self.check(game), RealDice(game.dice, self.total)
        if isinstance(key, LastingEffect):
            summary = f"{holder.name} uses {EffectView.of(game, key).text}."
            return Roster.of(game, summary, events.use_up(game, holder, key), [holder])
        item = game.rules.items[key]
        runner = EffectRunner(Context(game).given(self.values(game, item)), holder, policy)
        runner.pay({key: 1}, item.name)
        runner.run(sourced(item))
        policy.finish()
        game.put(runner.character)
        return Roster.of(game, f"{holder.name} uses {item.name}.", runner.notes, [holder])


class Happen(_Action):
    """Say that one of the system's events has come, such as a new day or a rest.

    The clock moves only when it comes to everyone.
    """

    path = "event"
    title = "Call an event"
    example = {"name": "day"}

    name: Annotated[Name, Ask("The event.", "events", positional=True, label="Event")]
    who: WhoAll = []

    def check(self, game: Game) -> tuple[str, list[Character], dict[str, Any]]:
        key = _pick(game, self.name, "events", "event")
        events.check_scene(game, key, to_all=not self.who)
        return key, game.served(self.who), self.values(game, game.rules.events[key])

    def run(self, game: Game) -> Roster:
        (key, who, inputs), policy = self.check(game), RealDice(game.dice, self.total)
        notes, _ = events.happen(game, key, who, policy, inputs, to_all=not self.who)
        policy.finish()
        names = listing(each.name for each in who) or "nobody is here"
        return Roster.of(game, f"{game.rules.events[key].name}: {names}.", notes, who)

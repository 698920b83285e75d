"""What a press does. A button's id names a stored post, so it still works after a restart."""

from stockpot import games
from stockpot.bot.context import Context
from stockpot.bot.posts import Reply
from stockpot.bot.runner import Runner
from stockpot.bot.store import BUTTON_DAYS
from stockpot.campaign.kinds import HistoryCommand
from stockpot.campaign.registry import commands
from stockpot.core import kitchen
from stockpot.core.command import Command
from stockpot.core.commands.eating import Eat
from stockpot.core.errors import Refusal, Stale
from stockpot.core.game import AnyGame
from stockpot.core.manifest import Question
from stockpot.core.phrases import Cmd, Fix, see


def press(context: Context, id: str, on_private: bool) -> Reply:
    post_id, verb, number = id.split(":")
    post = context.store.load_post(context.caller.server, post_id)
    if post is None:
        raise Stale(
            f"Buttons last {BUTTON_DAYS} days, and this one is gone. Use the command again."
        )
    if post.campaign != context.file:
        raise Stale("That button belongs to a campaign that is no longer played here.")
    if verb == "page":
        # Each reader of a public post turns a private copy, so nobody loses their place.
        page = post.but(private=True).page(int(number), post_id)
        return Reply([page], "replaced" if on_private else "kept")
    if verb == "post":
        return Reply(post.messages(post_id), "cleared")
    if int(number) >= len(post.buttons):
        raise Stale("The table has already been shown that.")
    button, game = post.buttons[int(number)], games.load(post.game)
    kind = commands(game)[button.path]
    runner = Runner(context, game, kind)
    command = button.command(runner.view(), kind)
    if not button.shares:
        return _run(runner, command, button.revision, on_private)
    shared = runner.share(command)
    others = [other for other in post.buttons if other is not button]
    context.store.save_post(context.caller.server, post.but(buttons=others), post_id)
    return shared._replace(pressed="kept" if others or post.paged else "cleared")


def _run(runner: Runner, command: Command, revision: int | str | None, on_private: bool) -> Reply:
    runner.context.check_seated()
    with runner.context.campaign.reading() as history:
        has_moved = revision is not None and not history.is_at(revision)
    if has_moved and isinstance(command, HistoryCommand):
        raise Stale("The campaign has changed again.", see("log"))
    if has_moved:
        again = Fix("Make a new one with ", Cmd("plan"), ".")
        raise Stale("The campaign has changed since that plan was made.", again)
    if question := _question(runner, command):
        return Reply(runner.context.ask(question, revision), "replaced" if on_private else "kept")
    reply = runner.run(command, revision)
    return reply._replace(pressed="cleared" if on_private or revision is not None else "kept")


def _question(runner: Runner, command: Command) -> Question | None:
    game = runner.view()
    if isinstance(command, Eat) and command.meal and (who := _who_eats(game, command)):
        return who
    command.authorise(game)
    reason = runner.context.campaign.why_not(command, runner.actor)
    return runner.game.prompts().question(game, command, reason) if reason else None


def _who_eats(game: AnyGame, eat: Eat) -> Question | None:
    meal = next((meal for meal in game.meals if eat.meal == f"#{meal.id}"), None)
    if meal is None:
        raise Stale("That meal is no longer on the table.")
    names = [c.name for c in kitchen.yet_to_eat(game, meal) if game.actor.plays(c.id)]
    if not names:
        raise Refusal(f"None of your characters is here and has yet to eat {meal.name}.")
    if "who" in eat.model_fields_set or (len(names) == 1 and not game.actor.is_gm):
        return None
    everyone = {"All of them": eat.but(who=[])} if len(names) > 1 else {}
    each = {name: eat.but(who=[name]) for name in names}
    return Question(f"Who eats {meal.name}?", everyone | each)

"""What a press does. A button's id only leads to a stored post, so it needs no live process."""

from stockpot import games
from stockpot.bot.context import Visit
from stockpot.bot.directory import BUTTON_DAYS
from stockpot.bot.play import Play
from stockpot.bot.posts import Button, Post, Reply
from stockpot.campaign.registry import commands
from stockpot.core import kitchen
from stockpot.core.errors import Refusal, Stale
from stockpot.core.game import AnyGame
from stockpot.core.manifest import Question
from stockpot.present.blocks import Paragraph


def press(visit: Visit, id: str, *, on_private: bool) -> Reply:
    ticket, verb, number = id.split(":")
    post = visit.directory.post(visit.caller.server, ticket)
    if post is None:
        raise Stale(
            f"Buttons last {BUTTON_DAYS} days, and this one is gone. Use the command again."
        )
    if post.campaign != visit.file:
        raise Stale("That button belongs to a campaign that is no longer played here.")
    if verb == "page":
        # Each reader of a public post turns a private copy, so nobody loses their place.
        page = post.but(private=True).page(int(number), ticket)
        return Reply([page], "replaced" if on_private else "kept")
    if int(number) >= len(post.buttons):
        raise Stale("The table has already been shown that.")
    button, game = post.buttons[int(number)], games.load(post.game)
    play = Play(visit, game, commands(game)[button.path])
    if button.shares:
        return _share(play, button, post, ticket)
    return _order(play, button, on_private)


def _share(play: Play, button: Button, post: Post, ticket: str) -> Reply:
    messages = play.share(play.kind.parse(button.values))
    others = [other for other in post.buttons if other is not button]
    play.visit.directory.keep(play.visit.caller.server, post.but(buttons=others), ticket)
    return Reply(messages, "kept" if others or post.paged else "cleared")


def _order(play: Play, button: Button, on_private: bool) -> Reply:
    play.visit.check_seated()
    if button.revision not in (None, play.visit.campaign.revision):
        raise Stale(
            "The campaign has changed since that plan was made. Make a new one with `plan`."
        )
    if question := _question(play, button):
        answers = [
            button.but(label=label, values=button.values | values)
            for label, values in question.answers.items()
        ]
        asked = play.say([Paragraph(question.text)], answers, private=True)
        return Reply(asked, "replaced" if on_private else "kept")
    messages = play.give(play.kind.parse(button.values), typed=False)
    return Reply(messages, "cleared" if on_private or button.revision is not None else "kept")


def _question(play: Play, button: Button) -> Question | None:
    game = play.view()
    if "meal" in button.values and (who := _who_eats(game, button)):
        return who
    command = play.kind.parse(button.values)
    command.authorise(game)
    reason = play.visit.campaign.why_not(command, play.actor)
    return play.game.prompts().question(game, command, reason) if reason else None


def _who_eats(game: AnyGame, button: Button) -> Question | None:
    meal = game.meals.get(int(button.values["meal"].removeprefix("#")))
    if meal is None:
        raise Stale("That meal is no longer on the table.")
    names = [c.name for c in kitchen.yet_to_eat(game, meal) if game.actor.plays(c.id)]
    if not names:
        raise Refusal(f"None of your characters is here and has yet to eat {meal.name}.")
    if "who" in button.values or (len(names) == 1 and not game.actor.is_gm):
        return None
    everyone: dict[str, list[str]] = {"All of them": []} if len(names) > 1 else {}
    answers = everyone | {name: [name] for name in names}
    return Question(f"Who eats {meal.name}?", {k: {"who": who} for k, who in answers.items()})

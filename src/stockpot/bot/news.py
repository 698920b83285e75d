"""Encounters that start or end away from Discord, told as every player knows them."""

import time
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from stockpot.bot.context import REQUEST, Context
from stockpot.bot.posts import Message
from stockpot.bot.store import NewsChannel
from stockpot.campaign.history import History, Step
from stockpot.campaign.registry import commands
from stockpot.core.actor import ONLOOKER
from stockpot.core.command import UNTOLD
from stockpot.core.commands.encounter import fighters
from stockpot.core.commands.status import Status
from stockpot.core.rows import Scene
from stockpot.present import present
from stockpot.present.blocks import Paragraph

FRESH = 300
"""Seconds for which a step is news, so that a bot that was off does not tell of last week."""


def is_fresh(place: NewsChannel) -> bool:
    """Whether its file was written lately. No other is opened."""
    try:
        return time.time() - Path(place.file).stat().st_mtime < FRESH
    except OSError:
        return False


def _starts_and_ends(history: History, after: int) -> Iterator[tuple[Step, bool]]:
    """Each step that left an encounter running or not, where it was otherwise. Newest first."""
    for step in history.scan(after + 1, history.revision(), backwards=True):
        if time.time() - datetime.fromisoformat(step.time).timestamp() >= FRESH:
            return
        scenes = step.changes.get((Scene.table, 0), (None, None))
        was, now = (bool(text and Scene.model_validate_json(text).round) for text in scenes)
        if was != now:
            yield step, now


def _news(history: History, after: int) -> Step | None:
    """The last such step, unless it ended an encounter that the table never heard of."""
    turns = [
        (step, running, history.is_requested(step.number, REQUEST))
        for step, running in _starts_and_ends(history, after)
    ]
    if not turns:
        return None
    (step, running, is_told), *earlier = turns
    is_unheard = not running and len(earlier) == 1 and not earlier[0][2]
    return None if is_told or is_unheard else step


def take(context: Context, place: NewsChannel) -> list[Message]:
    if context.file != place.file:
        return []
    campaign = context.campaign
    with campaign.reading() as history:
        revision, step = history.revision(), _news(history, place.revision)
    if revision == place.revision or not context.store.claim_news(place, revision) or not step:
        return []
    who = [character.name for character in fighters(campaign.view(ONLOOKER))]
    totals = campaign.run(commands(campaign.game_type)[Status.path].parse({"who": who}), ONLOOKER)
    summary = [] if step.summary == UNTOLD else [Paragraph(step.summary)]
    return context.say([*summary, *present(totals)], private=False)

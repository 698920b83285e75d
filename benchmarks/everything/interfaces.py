"""The four interfaces. Each plays an evening on a campaign, and gives each command's seconds."""

import asyncio
import shlex
import subprocess
import sysconfig
from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any
from uuid import uuid4

import httpx
import simcord

from benchmarks.bot import Session, TimedBot, seat
from benchmarks.everything.script import without_whole_history
from benchmarks.measure import once
from benchmarks.web import running
from stockpot import Campaign, Refusal, Upload
from stockpot.bot import menu
from stockpot.bot.store import WHOLE_SERVER, AttachedCampaign, BotStore
from stockpot.core.command import Command
from stockpot.core.fields import params

STOCKPOT = str(Path(sysconfig.get_path("scripts"), "stockpot"))
Evening = Sequence[Command]


def process(arguments: Sequence[str], folder: Path, env: dict[str, str] | None = None) -> float:
    run = partial(subprocess.run, arguments, cwd=folder, env=env, check=True)
    return once(lambda: run(stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL))


def _uploads(command: Command) -> dict[str, Upload]:
    return {field: value for field, value in command if isinstance(value, Upload)}


def typed(command: Command, campaign: Path) -> list[str]:
    """The command as typed in the campaign's folder, where any file that it reads is put."""
    uploads = _uploads(command)
    for upload in uploads.values():
        campaign.with_name(upload.name).write_bytes(upload.data)
    line = command.line(dict(command) | {field: upload.name for field, upload in uploads.items()})
    return [STOCKPOT, "-c", campaign.name, *shlex.split(line)[1:]]


def cli(path: Path, evening: Evening) -> list[float]:
    return [process(typed(command, path), path.parent) for command in evening]


def python(path: Path, evening: Evening) -> list[float]:
    with Campaign.open(path) as campaign:
        campaign.view()
        return [once(partial(campaign.run, command)) for command in evening]


@contextmanager
def served(path: Path) -> Iterator[httpx.Client]:
    """The game master's client of `stockpot serve`, which listens on loopback."""
    with running("-m", "stockpot", "serve", "-c", str(path), "--port", "0", "--json") as table:
        key = {"authorization": f"Bearer {table['links'][0]['key']}"}
        with httpx.Client(
            base_url=table["url"], headers=key, trust_env=False, timeout=600
        ) as client:
            yield client


def _post(client: httpx.Client, command: Command) -> float:
    body = command.model_dump(mode="json", exclude_defaults=True)
    for field, upload in _uploads(command).items():
        body[field]["data"] = b64encode(upload.data).decode()
    url, request = f"/api/{command.path.replace(' ', '/')}", {"idempotency-key": str(uuid4())}
    return once(lambda: client.post(url, json=body, headers=request).raise_for_status())


def http(path: Path, evening: Evening) -> list[float]:
    """The evening is played and undone once first, since a server has long been running."""
    with served(path) as client:
        start = int(client.post("/api/log").headers["stockpot-revision"])
        for command in without_whole_history(evening):
            _post(client, command)
        client.post("/api/undo", json={"to": start}).raise_for_status()
        client.post("/api/status").raise_for_status()
        return [_post(client, command) for command in evening]


def _options(command: Command) -> dict[str, Any]:
    given = ((param, getattr(command, param.name)) for param in params(type(command)))
    return {p.flag: "; ".join(v) if p.many else v for p, v in given if v != p.default}


async def _bot(path: Path, evening: Evening) -> list[float]:
    with BotStore(path.parent) as store:
        async with simcord.run(TimedBot(store), settle_timeout=600) as env:
            session = Session(env, gm := env.create_user("gm"))
            with Campaign.open(path) as campaign:
                seat(campaign, gm)
                kinds = menu.of(campaign.game_type).kinds
            addresses = {kind.path: address for address, kind in kinds.items()}
            channel = env.create_guild(owner=gm).create_text_channel("table")
            store.attach(AttachedCampaign(channel.guild.id, WHOLE_SERVER, path))
            await session.slash("opening", channel, addresses["status"])
            for command in evening:
                try:
                    address = addresses[command.path]
                    await session.slash("evening", channel, address, **_options(command))
                except Refusal as refusal:
                    # A copy of the large campaign is made, and found too big to send.
                    if "MB that Discord takes" not in str(refusal):
                        raise
            env.bot.dispatcher.close()
    return session.times["evening"]


def bot(path: Path, evening: Evening) -> list[float]:
    return asyncio.run(_bot(path, evening))

"""A ready campaign of every game, built and played from the game's `demo.toml`."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from stockpot.campaign import files
from stockpot.campaign.campaign import Campaign
from stockpot.campaign.registry import commands
from stockpot.core.command import Command, Result
from stockpot.core.fields import Upload
from stockpot.core.manifest import Manifest


class DemoStep(NamedTuple):
    say: str
    command: Command
    result: Result

    @property
    def line(self) -> str:
        return self.command.line(dict(self.command))


def _script(game: Manifest, part: str) -> Iterator[tuple[str, Command]]:
    script: dict[str, list[dict[str, Any]]] = tomllib.loads(game.demo_file.read_text("utf-8"))
    for fields in script[part]:
        yield fields.pop("say", ""), commands(game)[fields.pop("command")].parse(fields)


def free_path(folder: Path, rules: str) -> Path:
    return files.free_path(folder, f"demo-{rules}")


def stock(campaign: Campaign) -> None:
    for _, command in _script(campaign.game_type, "setup"):
        campaign.run(command)


def build(path: Path, rules: str, system: Upload | None = None) -> Campaign:
    """A new campaign with a party and a stocked pantry."""
    campaign = Campaign.create(path, rules, system=system)
    stock(campaign)
    return campaign


def play(campaign: Campaign) -> Iterator[DemoStep]:
    """One meal, from the pantry to the roll that it helps."""
    for say, command in _script(campaign.game_type, "play"):
        yield DemoStep(say, command, campaign.run(command))

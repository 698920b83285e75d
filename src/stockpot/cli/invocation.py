"""Which campaign and game a command line is about.

A command's options depend on the game, so this is settled before click parses them.
"""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import click

from stockpot import games
from stockpot.campaign.campaign import Campaign
from stockpot.campaign.files import SUFFIX, campaigns_in
from stockpot.core.command import Command
from stockpot.core.errors import Refusal
from stockpot.core.manifest import Manifest
from stockpot.core.words import listing

VARIABLE = "STOCKPOT_CAMPAIGN"
PATH = click.Path(readable=False, path_type=Path)
"""Unchecked by click, so that a bad file gets Stockpot's own message."""


def _value(args: Sequence[str], long: str, short: str | None = None) -> str | None:
    """An option's last value, wherever it stands."""
    found = None
    for word, following in zip(args, [*args[1:], None], strict=False):
        if word in (long, short):
            found = following
        elif word.startswith(f"{long}="):
            found = word.partition("=")[2]
        elif short and word.startswith(short):
            found = word.removeprefix(short)
    return found


def default_path() -> Path | None:
    """The campaign that a command line without -c is about, if that is settled."""
    if named := os.getenv(VARIABLE):
        return Path(named)
    found = campaigns_in(Path())
    return found[0] if len(found) == 1 else None


class Invocation:
    def __init__(self, args: Sequence[str]) -> None:
        options = args[: args.index("--")] if "--" in args else args
        self.named = _value(options, "--campaign", "-c")
        self.rules = _value(options, "--rules")
        self.as_json = "--json" in options
        self.is_bare = not args

    @property
    def path(self) -> Path:
        if path := Path(self.named) if self.named else default_path():
            return path
        if found := campaigns_in(Path()):
            raise Refusal(f"This folder holds {listing(map(str, found))}. Choose one with -c FILE.")
        raise Refusal(
            "There is no campaign in this folder. Name one with -c FILE, make one with "
            f"`stockpot new FILE --rules {'|'.join(games.GAMES)}`, or try `stockpot demo`."
        )

    @cached_property
    def campaign(self) -> Campaign:
        return Campaign.open(self.path)

    def close(self) -> None:
        if "campaign" in vars(self):
            vars(self).pop("campaign").close()

    def games(self) -> list[Manifest]:
        """The campaign's game or, for help and completion without a campaign, all of them."""
        try:
            return [self.campaign.game_type]
        except Refusal:
            return list(games.GAMES.values())

    def lends_campaign(self, kind: type[Command]) -> bool:
        """Whether a command that needs no campaign should use this one's game and homebrew."""
        if self.rules:
            return False
        nearby = os.getenv(VARIABLE) or campaigns_in(Path())
        return bool(self.named or (kind.prefers_campaign and nearby))

    def game_for(self, kind: type[Command]) -> Manifest:
        if self.lends_campaign(kind):
            return self.campaign.game_type
        return games.load(self.rules or next(iter(games.GAMES)))


def current() -> Invocation:
    invocation: Invocation = click.get_current_context().obj
    return invocation


def common_options() -> list[click.Parameter]:
    """Taken anywhere on the line. `Invocation` has already read them."""
    return [
        click.Option(
            ["-c", "--campaign"],
            type=click.Path(readable=False),
            metavar="FILE",
            expose_value=False,
            help=f"The campaign. Default: ${VARIABLE}, else the only *{SUFFIX} file here.",
        ),
        click.Option(["--json"], is_flag=True, expose_value=False, help="Print one JSON object."),
    ]


def example(line: str) -> str:
    """The end of a command's help. The first character stops click from wrapping it."""
    return f"\b\nExample:\n  {line}"

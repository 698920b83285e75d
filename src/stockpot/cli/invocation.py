"""Which campaign and game a command line is about.

A command's options depend on the game, so this is settled before click parses them.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from functools import cached_property, partial
from itertools import accumulate, pairwise, takewhile
from pathlib import Path
from pkgutil import resolve_name

import click

from stockpot import games
from stockpot.campaign.campaign import Campaign
from stockpot.campaign.files import SUFFIX, campaigns_in
from stockpot.campaign.registry import commands
from stockpot.cli.progress import progress_bar
from stockpot.core.command import Command
from stockpot.core.errors import Refusal
from stockpot.core.fields import params
from stockpot.core.manifest import Manifest
from stockpot.core.words import listing

VARIABLE = "STOCKPOT_CAMPAIGN"
PATH = click.Path(readable=False, path_type=Path)
"""Unchecked by click, so that a bad file gets Stockpot's own message."""


_Games = Callable[[], Iterable[Manifest]]
_COMMON = {"-c": True, "--campaign": True, "--rules": True, "--json": False}
"""The options that are read here, and whether each takes a value."""


def default_path() -> Path | None:
    """The campaign that a command line without -c is about, if that is settled."""
    if named := os.getenv(VARIABLE):
        return Path(named)
    found = campaigns_in(Path())
    return found[0] if len(found) == 1 else None


class Invocation:
    """`handmade` maps a word to the `module:name` of a click command of its own."""

    def __init__(self, args: Sequence[str], handmade: Mapping[str, str] | None = None) -> None:
        self._args, self._handmade = list(args), handmade or {}
        self.is_bare = not args

    @cached_property
    def named(self) -> str | None:
        return self._value(games.GAMES.values, "--campaign", "-c")

    @cached_property
    def rules(self) -> str | None:
        return self._value(self.games, "--rules")

    @cached_property
    def as_json(self) -> bool:
        return self._value(self.games, "--json") is not None

    def _value(self, played: _Games, long: str, short: str | None = None) -> str | None:
        """An option's last value, wherever it stands, unless it is another option's value."""
        found = None
        for position, (word, following) in enumerate(pairwise([*self._args, ""])):
            if word in (long, short, "--"):
                value = following
            elif word.startswith(f"{long}="):
                value = word.partition("=")[2]
            elif short and word.startswith(short):
                value = word.removeprefix(short)
            else:
                continue
            before = reversed(self._args[:position])
            # In a run of options that take values, every second word is the value of the last.
            if len(list(takewhile(partial(self._takes_value, played), before))) % 2:
                continue
            if word == "--":
                break
            found = value
        return found

    def _takes_value(self, played: _Games, word: str) -> bool:
        """Only a command's own option needs the command to be loaded."""
        if word in _COMMON or not word.startswith("--") or "=" in word:
            return _COMMON.get(word, False)
        pairs = pairwise(["", *self._args])
        words = [w for last, w in pairs if not (w.startswith("-") or _COMMON.get(last))]
        if words and words[0] in self._handmade:
            command = resolve_name(self._handmade[words[0]])
            if isinstance(command, click.Group):
                command = command.commands.get("".join(words[1:2]), command)
            options = (p for p in command.params if isinstance(p, click.Option))
            return any(word in option.opts and not option.is_flag for option in options)
        paths = list(accumulate(words, "{} {}".format))
        known = (commands(game) for game in played())
        fields = (p for each in known for path in paths if path in each for p in params(each[path]))
        return next((p.type is not bool for p in fields if word == f"--{p.flag}"), False)

    @property
    def path(self) -> Path:
        if path := Path(self.named) if self.named else default_path():
            return path
        if found := campaigns_in(Path()):
            raise Refusal(f"This folder holds {listing(map(str, found))}. Choose one with -c FILE.")
        raise Refusal(
            "There is no campaign in this folder. Name one with -c FILE, make one with "
            f"`stockpot new FILE --rules {'|'.join(games.NAMES)}`, or try `stockpot demo`."
        )

    @cached_property
    def campaign(self) -> Campaign:
        with progress_bar():
            return Campaign.open(self.path)

    def close(self) -> None:
        if "campaign" in vars(self):
            vars(self).pop("campaign").close()

    @contextmanager
    def diagnosing(self) -> Iterator[None]:
        """Ask the campaign about a crash, if the command came to open one."""
        try:
            yield
        except (click.ClickException, click.Abort, click.exceptions.Exit):
            raise
        except Exception:
            with self.campaign.diagnosing() if "campaign" in vars(self) else nullcontext():
                raise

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
        is_at_hand = self.named or (kind.prefers_campaign and nearby)
        return bool(is_at_hand) and any(kind.path in commands(game) for game in self.games())

    def game_for(self, kind: type[Command]) -> Manifest:
        if self.lends_campaign(kind):
            return self.campaign.game_type
        if self.rules:
            return games.load(self.rules)
        return next(game for game in games.GAMES.values() if kind.path in commands(game))


def standing_alone(words: str) -> list[Manifest]:
    """The first game with a command that begins with these words and needs no campaign."""
    return [
        game
        for game in games.GAMES.values()
        for path, kind in commands(game).items()
        if kind.standalone and f"{path} ".startswith(f"{words} ")
    ][:1]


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

"""What a game must provide, and what it may. Shared code reaches a game only through this."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from types import ModuleType
from typing import Any, Generic, NamedTuple

from stockpot.core.actor import GM, Actor
from stockpot.core.command import Command, G, Outcome, Result
from stockpot.core.rows import Row
from stockpot.core.state import GameInfo
from stockpot.present.blocks import Paragraph


class Pages(NamedTuple):
    """What the web table needs of a game, besides the templates in its folder."""

    icons: Mapping[str, str] = {}
    """By food group. An icon also gives its colour."""
    helpers: Mapping[str, Any] = {}
    """What its templates may call."""


class Question(NamedTuple):
    text: str
    answers: Mapping[str, Command]
    """By label, the command as each answer completes it."""


class Prompts(Generic[G]):
    """What a chat asks before a button's command is whole, and what it offers afterwards."""

    def question(self, game: G, command: Command, reason: str) -> Question | None:
        """What to ask when `command` would be refused for `reason`, if an answer could help."""
        return None

    def afterwards(self, game: G, outcome: Outcome) -> Mapping[str, Command]:
        """By label, the commands to offer as buttons under an outcome."""
        return {}


class _Lazy(ModuleType):
    def __getattr__(self, name: str) -> Any:
        return getattr(import_module(self.__name__), name)


def lazily(package: str, *modules: str) -> list[ModuleType]:
    """Stand-ins for modules, each of which is imported only when something in it is wanted."""
    return [_Lazy(f"{package}.{module}") for module in modules]


@dataclass(frozen=True, eq=False, repr=False)
class Manifest(GameInfo, Generic[G]):
    """Each part is a function, so that nothing loads until it is used."""

    game_class: Callable[[], type[G]]
    api: Callable[[], ModuleType]
    """The module whose `__all__` lists its own commands."""
    welcome: Callable[[G], list[Paragraph]] = lambda _: []
    """What a group should know when it starts a campaign."""
    pages: Callable[[], Pages] = Pages
    prompts: Callable[[], Prompts[G]] = Prompts
    check_row: Callable[[G, Row], None] = lambda *_: None
    """Refuses a row from outside that has the right shape, but is out of bounds."""
    switches: Mapping[str, str] = field(default_factory=dict)
    """The house rules of its own that `stockpot new` has an option for, and their help."""

    def new(self, rows: Iterable[Row] = (), next_id: int = 1) -> G:
        return self.game_class()(self, rows, next_id)

    def answer(self, command: Command, actor: Actor = GM) -> Result:
        """Run a standalone command, which needs no campaign."""
        view = self.new().view(actor)
        command.authorise(view)
        return command.run(view)

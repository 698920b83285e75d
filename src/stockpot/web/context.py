"""All that a template may ask of a campaign, answered only as far as its actor knows.

A page is drawn afresh for its own reader, by a `PageContext`. The parts that are alike for a whole
role are templates of their own, which that role's `SharedContext` draws once. It is never told who
is reading, so nothing of one reader's can be in what it keeps.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import PurePosixPath
from types import SimpleNamespace
from typing import Any, NamedTuple, cast
from urllib.parse import urlencode

from markupsafe import Markup

from stockpot.campaign.pot_contents import PotContents
from stockpot.core import kitchen, pot
from stockpot.core.actor import ONLOOKER
from stockpot.core.command import Change, Command, Query
from stockpot.core.errors import Refusal
from stockpot.core.game import AnyGame
from stockpot.core.needed_dice import NeededDice, needed_dice
from stockpot.core.refs import to_cook
from stockpot.core.rows import Slips
from stockpot.web import forms, shelves
from stockpot.web.knowledge import Knowledge
from stockpot.web.render import macros, render
from stockpot.web.served import ServedCampaign, Snapshot
from stockpot.web.shelves import Shelf
from stockpot.web.site import Site
from stockpot.web.wording import Reader

LONG_HISTORY = 5_000
"""Steps."""


class PotPreview(NamedTuple):
    filling: PotContents
    counts: dict[str, int]
    order: dict[str, Any] | None
    """The fields of `cook` that it fills in. None while there is nothing to cook."""
    forecast: Any
    problem: str | None
    again: list[str]
    """What could be put back."""
    advice: str


@lru_cache(maxsize=64)
def _shelf_html(shelf: Shelf, icon: str, field: str) -> Markup:
    """Most steps leave most shelves as they were. Its arguments are all that it shows."""
    return Markup(render(Reader(), "shelf.html", shelf=shelf, food=icon, field=field))


class SharedContext:
    base = "."
    """What addresses in a page start with. Relative, since each seat has a path of its own."""

    def __init__(self, served: ServedCampaign, snapshot: Snapshot, reader: Reader) -> None:
        self._served, self._campaign, self._snapshot = served, served.campaign, snapshot
        self.reader, self.actor, self.gm = reader, reader.actor, reader.actor.is_gm
        self.commands = served.commands
        self.mark = snapshot.revision.mark
        """What a correction expects, so that it is refused if the campaign has moved on."""
        self._drawn: dict[Hashable, Markup] = {}

    def render(self, *templates: str, **context: Any) -> str:
        return render(self.reader, *templates, page=self, **context)

    @cached_property
    def parts(self) -> SimpleNamespace:
        """The game's own macros, with the default of each that it leaves out."""
        return macros(self.reader, "default/parts.html", "game/parts.html", page=self)

    @cached_property
    def _for_role(self) -> "SharedContext":
        reader = Reader(self.reader.game, role := self._knowledge.role)
        fresh = SharedContext(self._served, self._snapshot, reader)
        return cast(SharedContext, self._snapshot.contexts.setdefault(role, fresh))

    def shared(self, template: str, **values: Hashable) -> Markup:
        """A template that is drawn once for the actor's whole role."""
        context, key = self._for_role, (template, *values.items())
        if key not in context._drawn:
            context._drawn[key] = Markup(context.render(template, **values))
        return context._drawn[key]

    # What the actor knows

    @cached_property
    def _knowledge(self) -> Knowledge:
        return self._snapshot.revision.known_to(self.actor)

    @cached_property
    def game(self) -> AnyGame:
        return self._knowledge.view.fork(self.actor)

    def ask(self, path: str, **values: Hashable) -> Any:
        """The result of a command that changes nothing."""
        return self._knowledge.ask(path, **values)

    def once(self, work: Callable[..., Any], *arguments: Hashable) -> Any:
        """`work(game, *arguments)`, which is kept until the next step."""
        return self._knowledge.once(work, *arguments)

    @property
    def status(self) -> Any:
        return self.ask("status")

    @property
    def last_step(self) -> Any:
        return next(iter(self.ask("log", last=1).steps), None)

    @property
    def has_long_history(self) -> bool:
        return self._snapshot.revision.version.revision > LONG_HISTORY

    def shelves(self, search: str = "") -> list[Shelf]:
        return cast(list[Shelf], self.once(shelves.shelves, search))

    def shelf(self, shelf: Shelf, field: str) -> Markup:
        """A button for each of its ingredients, which sends the name as `field`."""
        return _shelf_html(shelf, self.icon(shelf.group), field)

    @property
    def unassessed(self) -> list[str]:
        return cast(list[str], self.once(shelves.unassessed))

    def icon(self, group: str) -> str:
        return self._campaign.game_type.pages().icons.get(group, "bowl")

    def has_own_icon(self, group: str) -> bool:
        return list(map(self.icon, self.game.rules.groups)).count(self.icon(group)) == 1

    def icon_of(self, ingredient: str) -> str:
        stock = self.game.stock_named(ingredient)
        return self.icon(stock.ingredient.group if stock else "")

    @property
    def pot(self) -> PotPreview:
        return self._for_role._pot

    @cached_property
    def _pot(self) -> PotPreview:
        filling = self._snapshot.pot.within(self._snapshot.revision.known_to(ONLOOKER).view)
        cook, order, forecast, problem = self.game.party.get(filling.cook or 0), None, None, None
        if filling.portions or self.game.cooks_empty(filling.details):
            order = {"ingredients": filling.names, **self.game.order_fields(filling.details)}
            try:
                forecast = self._knowledge.run(
                    "preview", **order, cook=cook and cook.name, alongside=filling.alongside
                )
            except Refusal as refusal:
                problem = refusal.message
        again: list[str] = []
        with suppress(Refusal):
            again = to_cook(self.game, filling.previous or self.game.scene.last_pot)
        # The game master's plan may rest on what an unassessed ingredient hides.
        hidden = (pot.find(self.game, name).secret is not None for name in filling.names)
        told = filling.picks if filling.picks and (self.gm or not any(hidden)) else []
        advice = kitchen.advice(self.game, told)
        return PotPreview(filling, Counter(filling.names), order, forecast, problem, again, advice)

    # What the actor may do

    def may(self, path: str) -> bool:
        return path in self.commands and (self.gm or self.commands[path].players)

    def offered(self) -> list[type[Command]]:
        """The commands that the actor may give, by title."""
        kinds = (kind for path, kind in self.commands.items() if self.may(path))
        return sorted(kinds, key=lambda kind: kind.title)

    def why_not(self, path: str, values: Mapping[str, Any]) -> str | None:
        """Why a change would be refused. Trying a query could cost as much as answering it."""
        if issubclass(kind := self.commands[path], Query):
            return None
        try:
            reason = self._campaign.why_not_in(self.game.fork(), kind.parse(values))
        except Refusal as refusal:
            reason = refusal.message
        return reason and self.reader._replace(given=kind).worded(reason)

    def dice(self, path: str, values: Mapping[str, Any]) -> NeededDice | None:
        """What a change would roll. None if it would be refused."""
        with suppress(Refusal):
            return needed_dice(cast(Change, self.commands[path].parse(values)), self.game)
        return None

    def action(self, path: str) -> str:
        return f"{self.base}/do/{path.replace(' ', '/')}"

    def form(self, path: str, /, **values: Any) -> str:
        """The address of a command's form. A value is fixed, unless its name ends in `_`."""
        query = urlencode({name: forms.strings(value) for name, value in values.items()}, True)
        return f"{self.base}/form/{path.replace(' ', '/')}?{query}".removesuffix("?")


class PageContext(SharedContext):
    def __init__(
        self,
        served: ServedCampaign,
        snapshot: Snapshot,
        reader: Reader,
        site: Site,
        is_host: bool,
        search: str,
    ) -> None:
        super().__init__(served, snapshot, reader)
        self.site, self.search = site, search
        self.stamp, self.seats = snapshot.stamp, snapshot.seats if self.gm else {}
        self.is_host = is_host
        """Whether the reader holds the start page's key."""
        self.table_path = served.base
        """What its links start with, which is something only under the start page."""
        self.backup_failure = served.daily.failure if self.gm else None
        self.regions: dict[str, str] = {}

    @property
    def name(self) -> str:
        return self._snapshot.title

    @cached_property
    def mine(self) -> list[Any]:
        return [who for who in self.status.characters if self.actor.plays(who.id)]

    @property
    def slips(self) -> list[tuple[str, Slips]]:
        """What the player has to write down, with whose it is."""
        held = self._snapshot.revision.truth.slips
        return [(who.name, own) for who in self.mine if (own := held.get(who.id))]

    def region(self, id: str, *, caller: Callable[[], str]) -> Markup:
        """A part of the page that is kept live. For `{% call %}`."""
        self.regions[id] = html = caller()
        return Markup('<div id="live-{}" class="live">{}</div>').format(id, Markup(html))

    def shared_region(self, template: str) -> Markup:
        """A shared template as a region, which is named after its file."""
        return self.region(PurePosixPath(template).stem, caller=lambda: self.shared(template))

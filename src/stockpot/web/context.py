"""All that a template may ask of a campaign, answered only as far as its actor knows."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from types import SimpleNamespace
from typing import Any, NamedTuple, cast
from urllib.parse import urlencode

from markupsafe import Markup

from stockpot.campaign.pot_contents import PotContents
from stockpot.core import kitchen, pot
from stockpot.core.actor import GM, ONLOOKER, Actor
from stockpot.core.command import Change, Command, Query
from stockpot.core.commands.pantry_list import Listing
from stockpot.core.commands.preview import Forecast
from stockpot.core.errors import Refusal
from stockpot.core.game import AnyGame
from stockpot.core.needed_dice import NeededDice, needed_dice
from stockpot.core.refs import to_cook
from stockpot.core.rows import Slips
from stockpot.web import forms
from stockpot.web.render import macros, render
from stockpot.web.served import Memo, ServedCampaign, Snapshot, T
from stockpot.web.site import Site
from stockpot.web.wording import Reader

Draw = Callable[[], str]


class Shelf(NamedTuple):
    """One food group in the pantry."""

    slug: str
    name: str
    icon: str
    items: list[Listing]
    drawn: Memo

    def once(self, key: str, *, caller: Draw) -> Markup:
        return Markup(self.drawn.recall(key, caller))


class PotPreview(NamedTuple):
    filling: PotContents
    counts: dict[str, int]
    order: dict[str, Any] | None
    """The fields of `cook` that it fills in. None while there is nothing to cook."""
    forecast: Forecast | None
    problem: str | None
    again: list[str]
    """What could be put back."""
    advice: str


class PageContext:
    def __init__(
        self, served: ServedCampaign, snapshot: Snapshot, reader: Reader, site: Site, is_host: bool
    ) -> None:
        self._served, self._campaign = served, served.campaign
        self.snapshot, self.reader, self.site = snapshot, reader, site
        self.is_host = is_host
        """Whether the reader holds the start page's key."""
        self.commands = served.commands
        self.base = "."
        """What addresses in a page start with. Relative, since each seat has a path of its own."""
        self.table_path = served.base
        """What its links start with, which is something only under the start page."""
        self.actor, self.gm = reader.actor, reader.actor.is_gm
        self.regions: dict[str, str] = {}

    def render(self, *templates: str, **context: Any) -> str:
        return render(self.reader, *templates, page=self, **context)

    @cached_property
    def parts(self) -> SimpleNamespace:
        """The game's own macros, with the default of each that it leaves out."""
        return macros(self.reader, "default/parts.html", "game/parts.html", page=self)

    # What the actor knows

    @cached_property
    def name(self) -> str:
        return self._campaign.title

    @property
    def backup_failure(self) -> Refusal | None:
        return self._served.daily.failure if self.gm else None

    @cached_property
    def _role(self) -> Actor:
        """Stands for all who know what the actor knows.

        It is both the key of all that is kept and whom that is worked out for, so a step that
        lands meanwhile cannot put one seat's secret under another's key.
        """
        if self.gm:
            return GM
        masked = self.snapshot.by_revision.recall("masks", lambda: self._campaign.view().masks())
        return replace(ONLOOKER, privy=frozenset(filter(self.actor.is_privy_to, masked)))

    @cached_property
    def game(self) -> AnyGame:
        return self._campaign.view(self._role).fork(self.actor)

    def ask(self, path: str, **values: Any) -> Any:
        return self._campaign.run(self.commands[path].parse(values), self._role)

    def _known(self, key: Hashable, work: Callable[[], T], *, pot: bool = False) -> T:
        memo = self.snapshot.by_snapshot if pot else self.snapshot.by_revision
        return memo.recall((key, self._role), work)

    def once(self, key: Hashable, work: Callable[..., T], *arguments: Any) -> T:
        """What a template works out from the game, kept through taps on the pot."""
        return self._known(("once", key), lambda: work(*arguments))

    @property
    def status(self) -> Any:
        return self._known("status", lambda: self.ask("status"))

    @property
    def last_step(self) -> Any:
        return self._known("last", lambda: next(iter(self.ask("log", last=1).steps), None))

    @cached_property
    def mine(self) -> list[Any]:
        return [who for who in self.status.characters if self.actor.plays(who.id)]

    @property
    def slips(self) -> list[tuple[str, Slips]]:
        """What the player has to write down, with whose it is."""
        held = self._campaign.view().slips
        return [(who.name, own) for who in self.mine if (own := held.get(who.id))]

    @property
    def shelves(self) -> list[Shelf]:
        return self._known("shelves", self._build_shelves)

    def _build_shelves(self) -> list[Shelf]:
        """Most steps touch one shelf or none, so the others are kept, HTML and all."""
        truth, kept = self._campaign.view(), self._served.shelves
        shelves = []
        for slug, group in self.game.rules.groups.items():
            stocks = [stock for stock in truth.pantry if stock.ingredient.group == slug]
            basis, key = (stocks, truth.scene.clock, truth.rules), (slug, self.gm)
            was, shelf = kept.get(key, (None, None))
            if shelf is None or was != basis:
                items = self.ask("pantry list", group=slug).pantry
                shelf = Shelf(slug, group.name, self.icon(slug), items, Memo())
                # A step since `truth` was read would have put newer items under the older basis.
                if self._campaign.version == self.snapshot.version:
                    kept[key] = basis, shelf
            shelves.append(shelf)
        return shelves

    def icon(self, group: str) -> str:
        return self._campaign.game_type.pages().icons.get(group, "bowl")

    def icon_of(self, ingredient: str) -> str:
        def icons() -> dict[str, str]:
            return {item.name: shelf.icon for shelf in self.shelves for item in shelf.items}

        return self._known("icons", icons).get(ingredient, "bowl")

    @property
    def pot(self) -> PotPreview:
        return self._known("pot", self._preview_pot, pot=True)

    def _preview_pot(self) -> PotPreview:
        filling, forecast, problem = self._served.pot.look(), None, None
        cook = self.game.party.get(filling.cook or 0)
        order = None
        if filling.portions or self.game.cooks_empty(filling.details):
            order = {"ingredients": filling.names, **self.game.order_fields(filling.details)}
        try:
            if order:
                forecast = self.ask(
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

    # Wrappers for `{% call %}`

    def region(self, id: str, *, caller: Draw) -> Markup:
        """A part of the page that is kept live."""
        self.regions[id] = html = caller()
        return Markup('<div id="live-{}" class="live">{}</div>').format(id, Markup(html))

    def shared_region(self, id: str, *key: Hashable, pot: bool = False, caller: Draw) -> Markup:
        return self.region(id, caller=lambda: self.shared(id, *key, pot=pot, caller=caller))

    def shared(self, *key: Hashable, pot: bool = False, caller: Draw) -> Markup:
        """A part that is alike for all who know the same things, and so is drawn once for them."""
        return Markup(self._known(("html", *key), caller, pot=pot))

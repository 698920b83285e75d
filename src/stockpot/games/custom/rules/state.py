"""A campaign's rows, with the system that one of them holds."""

from abc import ABC
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from stockpot.core import game as core
from stockpot.core.actor import Actor

from .pack import Pack
from .rows import Camp, Character, Meal, Stock, System


class State(core.Game[Pack, Character, Stock, Meal], ABC):
    pack_type = Pack
    character_type = Character
    stock_type = Stock
    meal_type = Meal
    other_rows = (System, Camp)
    rules_tables = (*core.Game.rules_tables, System.table)

    @property
    def camp(self) -> Camp:
        return self.table(Camp).get(0) or Camp()

    def served(self, names: Sequence[str]) -> list[Character]:
        """Whom a meal is for: those named, or else all who are here, whoever asks."""
        return self.named_or_everyone(names) if names else self.everyone()

    def base_pack(self) -> Path | str:
        """The campaign's own copy, so that no later Stockpot changes its rules."""
        held = self.table(System).get(0)
        return held.layer if held else super().base_pack()

    def under(self, rules: Pack) -> Self:
        """A fork that plays by these rules, without storing them."""
        fork = self.fork()
        fork._rules = rules
        return fork

    def blank(self) -> Self:
        return type(self)(self.info, self.table(System))

    def view(self, actor: Actor | None = None) -> Self:
        """Players see the whole file, but for the ingredients that its own catalogue hides."""
        view = super().view(actor)
        if not view.is_whole and any(i.hidden for i in view.rules.ingredients.values()):
            known = {key: entry.as_known() for key, entry in view.rules.ingredients.items()}
            view._rules = view.rules.but(ingredients=known)
        if len(view.rules.statuses) < len(self.rules.statuses):
            statuses = {**view.rules.statuses, **self.rules.open_statuses()}
            view._rules = view.rules.but(statuses=statuses)
        return view

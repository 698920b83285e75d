"""The pot that the whole table fills together. It is outside history: a tap is not a step.

It is always held against what every player knows, so its portions give no secret away, not even
how far a hidden ingredient stretches.
"""

from collections.abc import Callable, Sequence
from threading import RLock
from typing import Any, cast

from stockpot.campaign.campaign import Campaign
from stockpot.campaign.pot_contents import PotContents, PotPortion
from stockpot.campaign.registry import commands
from stockpot.core import limits, pot
from stockpot.core.actor import ONLOOKER, Actor
from stockpot.core.command import Result
from stockpot.core.commands.cooking import Cook
from stockpot.core.commands.plan import PlanMeal
from stockpot.core.errors import Refusal, Stale
from stockpot.core.game import AnyGame
from stockpot.core.plans import Plans, Suggestion
from stockpot.core.refs import ref, to_cook
from stockpot.core.rows import Detail
from stockpot.core.words import listing

_TAPS_REMEMBERED = 100


def _refilled(
    contents: PotContents, game: AnyGame, names: Sequence[str], cook: str | None, actor: Actor
) -> PotContents:
    portions = pot.fill(game, names) if names else []
    added = [PotPortion(ref=ref(game, p.ingredient.name), by=actor.name) for p in portions]
    return contents.emptied().with_portions(added, game.present(cook).id if cook else None)


class Pot:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._lock = RLock()
        self._cooking: PotContents | None = None
        """What is out of the pot for a roll. Pages still show it, since a refusal puts it back."""

    def stored(self) -> PotContents:
        with self._campaign.reading():
            return self._cooking or self._load()

    def look(self) -> PotContents:
        return self.stored().within(self._campaign.view(ONLOOKER))

    def add(self, name: str, actor: Actor, request: str | None = None) -> None:
        def add(contents: PotContents, game: AnyGame) -> PotContents:
            stock = pot.find(game, name)
            takers = [portion.by for portion in contents.portions if portion.ref.name == stock.name]
            if len(takers) >= stock.uses and not game.unlimited:
                others = [taker for taker in dict.fromkeys(takers) if taker != actor.name]
                raise Refusal(
                    f"There is no more {stock.name}: "
                    f"{listing(others) or 'you'} put the last of it in the pot."
                )
            if len(contents.portions) >= limits.PORTIONS:
                raise Refusal(f"The pot is full, at {limits.PORTIONS} portions.")
            added = PotPortion(ref=ref(game, stock.name), by=actor.name)
            return contents.with_portions([*contents.portions, added], contents.cook)

        self._edit(add, request)

    def remove(self, name: str, request: str | None = None) -> None:
        def remove(contents: PotContents, _: AnyGame) -> PotContents:
            last = max((n for n, held in enumerate(contents.names) if held == name), default=None)
            left = [portion for n, portion in enumerate(contents.portions) if n != last]
            return contents.with_portions(left, contents.cook if left else None)

        self._edit(remove, request)

    def put_first(self, name: str) -> None:
        self._edit(
            lambda f, _: f.with_portions(
                sorted(f.portions, key=lambda p: p.ref.name != name), f.cook
            )
        )

    def hand_to(self, cook: str) -> None:
        self._edit(
            lambda contents, game: contents.with_portions(contents.portions, game.present(cook).id)
        )

    def say(self, detail: Detail) -> None:
        def say(contents: PotContents, game: AnyGame) -> PotContents:
            if detail.value:
                game.check_detail(detail)
            return contents.with_detail(detail)

        self._edit(say)

    def cook_alongside(self, *, alongside: bool) -> None:
        self._edit(lambda contents, _: contents.but(alongside=alongside))

    def empty(self, request: str | None = None) -> None:
        self._edit(lambda contents, _: contents.emptied().but(then=None), request)

    def fill(
        self, names: Sequence[str], cook: str | None, actor: Actor, request: str | None = None
    ) -> None:
        """Replace what it holds."""
        self._edit(lambda contents, game: _refilled(contents, game, names, cook, actor), request)

    def take_up(self, suggestion: Suggestion, actor: Actor, request: str | None = None) -> None:
        """Replace what it holds with a plan's pot, cook, details and advice."""

        def take_up(contents: PotContents, game: AnyGame) -> PotContents:
            if (cook := game.party.get(suggestion.cook)) is None:
                raise Stale("That plan's cook has left the party. Ask for suggestions again.")
            names = to_cook(game, suggestion.portions)
            filled = _refilled(contents, game, names, cook.name, actor)
            for detail in suggestion.details:
                game.check_detail(detail)
                filled = filled.with_detail(detail)
            return filled.but(picks=suggestion.picks, then=suggestion.then)

        self._edit(take_up, request)

    def take_next(self, actor: Actor, request: str | None = None) -> None:
        """Fill it with the next pot of the rest that its last one was planned for."""
        contents = self.stored()
        if request in contents.taps:
            return
        if contents.then is None or contents.portions:
            raise Stale("Someone has just changed the pot. Look again.")
        asked = commands(self._campaign.game_type)[PlanMeal.path].parse(contents.then)
        found = self._campaign.run(cast(PlanMeal[Any], asked).for_shared_pot(), actor)
        if (best := cast(Plans, found).plans[0]).expected <= 0:
            self.empty()
            raise Refusal("No further pot adds anything, so the cooking is done.")
        self.take_up(best.suggestion, actor, request)

    def cook(
        self, seal: str, command: Cook[Any], actor: Actor, request: str | None = None
    ) -> Result:
        """Run a `cook` that names no ingredients on what the pot holds, and empty it.

        The portions leave the pot before the roll and return if it is refused. So of two cooks
        only one gets them, and a crash in between loses taps, never stock.
        """
        with self._lock:
            game = self._campaign.view(ONLOOKER)
            with self._campaign.writing():
                taken = self._load().within(game)
                left = self._save(taken.emptied()) if taken.seal == seal else None
            if left is None:
                # With nothing to cook, only a request that has already been answered gets through.
                if request and (result := self._campaign.answer(request, actor)):
                    return result
                raise Stale("Someone has just changed or cooked the pot. Look again, then cook.")
            self._cooking = taken
            try:
                command = command.but(
                    ingredients=taken.names, alongside=taken.alongside, again=False, best=False
                ).but(**game.order_fields(taken.details))
                return self._campaign.run(command.advised(taken.picks), actor, request=request)
            except Refusal:
                with self._campaign.writing():
                    if self._load() == left:
                        self._write(taken)
                raise
            finally:
                self._cooking = None

    def _edit(
        self, change: Callable[[PotContents, AnyGame], PotContents], request: str | None = None
    ) -> None:
        with self._lock:
            game = self._campaign.view(ONLOOKER)
            with self._campaign.writing():
                contents = self._load().within(game)
                if request not in contents.taps:
                    taps = [*contents.taps, request] if request else contents.taps
                    self._save(change(contents, game).but(taps=taps[-_TAPS_REMEMBERED:]))

    def _load(self) -> PotContents:
        found = self._campaign.store.pot()
        return PotContents.model_validate_json(found) if found else PotContents()

    def _save(self, contents: PotContents) -> PotContents:
        return self._write(contents.but(version=contents.version + 1))

    def _write(self, contents: PotContents) -> PotContents:
        self._campaign.store.write_pot(contents.model_dump_json())
        return contents

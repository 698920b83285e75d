"""A character as results and pages show them: meters, totals, and each effect in words."""

from typing import Any

from stockpot.core.breakdown import net
from stockpot.core.values import Value
from stockpot.core.words import count, duration, listing

from .character import bare_sheet, current, in_force, meter_bounds, stages, totals
from .context import Context
from .format.entries import name_in
from .rows import Character, LastingEffect
from .state import State


class EffectView(Value):
    """One effect, for people."""

    kind: str
    key: str
    text: str
    amount: int
    dice: str
    source: str
    working: str
    waiting: bool
    timing: str
    minutes_left: int | None
    uses: int | None

    @classmethod
    def of(cls, game: State, held: LastingEffect) -> "EffectView":
        rules, text = game.rules, held.key
        if held.kind == "modifier":
            amount = f"+{held.dice}" if held.dice else f"{held.amount:+}"
            text = f"{name_in(rules.stats, held.key)} {amount}"
        elif held.kind == "status":
            text = name_in(rules.statuses, held.key) + f" {held.amount}" * (held.amount != 1)
        ends = listing((name_in(rules.events, key).lower() for key in held.until), "or")
        timing = [
            held.starts and f"from {name_in(rules.events, held.starts).lower()}",
            ends and f"until {ends}" + (f", {held.times} times over" if held.times > 1 else ""),
            f"for {duration(held.minutes_left)}" if held.minutes_left else "",
        ]
        fields = cls.model_fields
        same = {key: value for key, value in vars(held).items() if key in fields}
        uses = f"{count(held.uses, 'use')} left" if held.uses else ""
        when = ", ".join(filter(None, [" ".join(filter(None, timing)), uses]))
        return cls(**same, text=text, waiting=bool(held.starts), timing=when)


class MeterView(Value):
    key: str
    name: str
    value: int
    most: int | None
    stage: str | None

    def __str__(self) -> str:
        amount = f"{self.value}" if self.most is None else f"{self.value}/{self.most}"
        return f"{self.name} {amount}" + (f" ({self.stage})" if self.stage else "")


class CharacterView(Value):
    id: int
    name: str
    away: bool
    meters: dict[str, int]
    modifiers: dict[str, int]
    statuses: dict[str, int]
    attributes: dict[str, Any]
    items: dict[str, int]
    counters: dict[str, dict[str, int]]
    recipes: list[str]
    """The names of those learnt."""
    gauges: list[MeterView]
    effects: list[EffectView]


def character_view(game: State, character: Character) -> CharacterView:
    rules, bare = game.rules, bare_sheet(game, character)
    context, active = Context(game, sheet=bare), list(in_force(game, character, bare))
    effects = active + [current(game, held, bare) for held in character.effects if held.starts]
    gauges = [
        MeterView(
            key=key,
            name=meter.name,
            value=bare.values[key],
            most=meter_bounds(context, key)[1] if meter.most else None,
            stage=next((stage.name for stage in reversed(stages(context, key))), None),
        )
        for key, meter in rules.meters.items()
    ]
    return CharacterView(
        id=character.id,
        name=character.name,
        away=character.away,
        meters={gauge.key: gauge.value for gauge in gauges},
        modifiers=totals(active),
        statuses=net((each.key, each.amount) for each in active if each.kind == "status"),
        attributes={key: bare.values[key] for key in rules.attributes.character},
        items=character.items,
        counters=character.counters,
        recipes=[name_in(rules.recipes, key) for key in character.recipes],
        gauges=gauges,
        effects=[
            EffectView.of(game, e) for e in effects if e.amount or e.dice or e.kind == "reminder"
        ],
    )

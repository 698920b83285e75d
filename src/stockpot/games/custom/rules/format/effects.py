"""An effect as a file writes it, and how long one lasts."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from stockpot.core import limits as core_limits
from stockpot.core.pack import Link, Weight, links
from stockpot.core.values import Many, Name, Value
from stockpot.core.words import listing

from .fields import (
    Among,
    Amount,
    Condition,
    Formula,
    Label,
    Names,
    Quantity,
    Stacking,
    Template,
    links_in,
)


class Timing(Value):
    """When a lasting effect begins and ends. One that gives none of this takes its source's.

    With no end, it lasts until it is replaced. If `lasts`, `times` or `uses` comes to 0, nothing is
    given.
    """

    starts: Annotated[Name | None, Among("events")] = None
    """An event to wait for."""
    until: Annotated[Names, Among("events")] = []
    """Events, any of which ends it."""
    times: Amount | None = None
    """How often such an event must come. Default: once."""
    lasts: Amount | None = None
    """Game time from its start, such as 8 hours."""
    uses: Amount | None = None
    """How often it can be used before it ends. `use STAT WHO` spends one."""
    read: Literal["cooking", "eating", "use"] | None = None
    """When an amount looks at the eater's sheet. Default: eating."""
    stays: bool = False
    """Whether it outlasts the next meal, where that replaces this one."""

    @model_validator(mode="after")
    def _counts_an_event(self) -> Self:
        if self.times and not self.until:
            raise ValueError("'times' counts the events in 'until'. For a few uses, write 'uses'")
        return self

    @property
    def ends_itself(self) -> bool:
        return bool(self.until or self.lasts or self.uses)

    @property
    def lengths(self) -> list[str | None]:
        """The formulas that say how long. If any comes to 0, nothing is given."""
        return [self.lasts, self.times, self.uses]

    def under(self, source: "Timing") -> "Timing":
        """This timing, with what it leaves unsaid taken from its source's."""
        if not (self.starts or self.until or self.lasts or self.uses or self.read or self.stays):
            return source
        own = self if self.starts or self.until or self.lasts else source
        return own.but(
            uses=self.uses or own.uses,
            read=self.read or source.read,
            stays=self.stays or source.stays,
        )


LASTING = ("modifier", "status", "reminder")
KINDS = {
    "modifier": ("amount", "stacking"),
    "status": ("amount", "stacking"),
    "reminder": ("weight", "stacking"),
    "meter": ("amount", "to"),
    "counter": ("amount", "to"),
    "item": ("amount", "to"),
    "attribute": ("amount", "to"),
    "pantry": ("amount", "with_"),
    "spend": ("amount", "passed", "failed"),
    "save": ("target", "passed", "failed"),
    "roll": (),
    "learn": (),
    "ends": (),
    "say": ("weight",),
}
"""Each kind of effect, and the keys that only some kinds take."""
_TIMED = (*LASTING, "save", "roll", "spend")
_NOT_TAKEN = {
    kind: set[str]().union(*KINDS.values(), () if kind in _TIMED else Timing.model_fields) - {*own}
    for kind, own in KINDS.items()
}


class Effect(Timing):
    """One thing that happens to a character. It has exactly one of the keys `modifier` to `say`.

    Effects run in order, and each sees what the last did. Amounts round down.
    """

    model_config = {"validate_by_name": True, "serialize_by_alias": True}

    modifier: Template | None = None
    """Adds `amount` to a stat: its key, or a sentence that gives one. Dice stay dice."""
    status: Annotated[Name | None, Among("statuses")] = None
    """Gives a status."""
    reminder: Template | None = None
    """Keeps a sentence on the character."""
    meter: Annotated[Name | None, Among("meters")] = None
    """Changes a meter by `amount`, or sets it `to` a value. So do the next three keys."""
    counter: Annotated[Name | None, Among("counters")] = None
    item: Annotated[Name | None, Among("items")] = None
    attribute: Name | None = None
    pantry: Template | None = None
    """Adds `amount` of the ingredient that this names, `with` any attributes."""
    spend: Name | None = None
    """Takes the whole `amount` of an ingredient, item or meter, or else none of it."""
    save: Annotated[Name | None, Among("checks")] = None
    """Rolls a check, against `target` if that is given."""
    roll: Annotated[Name | None, Among("rolls")] = None
    """Rolls on a table."""
    learn: Label | None = None
    """Teaches the recipe that this names."""
    ends: Annotated[Name | None, Among("statuses")] = None
    """Ends a status."""
    say: Template | None = None
    """Says a sentence once, with any dice in it rolled."""

    amount: Amount = "1"
    to: Formula | None = None
    target: Quantity | None = None
    with_: Annotated[dict[Name, Formula], Field(alias="with", max_length=core_limits.LIST)] = {}
    passed: "Many[Effect]" = []
    """What follows a `save` that passes, or a `spend` that is paid."""
    failed: "Many[Effect]" = []
    """What follows otherwise."""
    weight: Weight = 0
    """What a `reminder` or `say` is worth to the planner."""
    stacking: Literal[Stacking, "highest", "extend"] = "add"
    """What to do if they have this already. `extend` replaces it, and adds its time left."""

    when: Condition | None = None
    on: Names = []
    """The outcomes that give it, or `any`. Default: each that is a success."""
    each: Condition | None = None
    """Repeats it for each kind that this is true of: in the pot, or an activity's catalogue."""
    who: Literal["cook", "party"] | None = None
    """The cook, once it is cooked; or in an activity, all here. Default: the eater or doer."""

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        given, fields = vars(self), self.__pydantic_fields__
        if len(kinds := [kind for kind in KINDS if given[kind] is not None]) != 1:
            raise ValueError(f"needs exactly one of {listing(kinds or KINDS, 'or', 20)}")
        suspects = self.model_fields_set & _NOT_TAKEN[kinds[0]]
        usual = {key: fields[key].get_default(call_default_factory=True) for key in suspects}
        if odd := sorted(key for key in suspects if given[key] != usual[key]):
            raise ValueError(f"'{odd[0].strip('_')}' does nothing for a {kinds[0]}. Take it out")
        return self

    @property
    def kind(self) -> str:
        fields = vars(self)
        return next(kind for kind in KINDS if fields[kind] is not None)

    @property
    def key(self) -> str:
        return str(getattr(self, self.kind))

    @property
    def stat(self) -> str | None:
        """The stat that it modifies, unless a formula decides which."""
        return None if "{" in (self.modifier or "") else self.modifier

    def own_links(self) -> Iterator[Link]:
        yield from links("modifier", [self.stat], "stats")
        yield from links_in(self)

    def links(self) -> Iterator[Link]:
        yield from self.own_links()
        for inner in (*self.passed, *self.failed):
            yield from inner.links()

    def says(self, rules: Any) -> str:
        """As written, for looking a rule up."""
        kind, own = self.kind, self.own_links()
        named = (rules.among(link.among).get(link.slug) for link in own if kind in link.field)
        what = next((entry.name for entry in named if entry), self.key)
        plain = self.amount.removeprefix("-").isdecimal()
        amount = f"{int(self.amount):+}" if plain else f"+({self.amount})"
        said = {
            "pantry": f"{amount} {what} in the pantry",
            "spend": f"spend {self.amount} {what}",
            "roll": f"roll on {what}",
            "learn": "learn the recipe",
            "ends": f"ends {what}",
        }.get(kind, what)
        if kind == "modifier" or "to" in KINDS[kind]:
            said = f"{what} becomes {self.to}" if self.to else f"{what} {amount}"
        for label, inner in (("passed", self.passed), ("failed", self.failed)):
            said += f" ({label}: {', '.join(e.says(rules) for e in inner)})" if inner else ""
        terms = {"on": listing(self.on, "or"), "for each": self.each, "if": self.when}
        terms |= {"until": listing(self.until, "or"), "for": self.lasts, "uses:": self.uses}
        return ", ".join([said, *(f"{word} {text}" for word, text in terms.items() if text)])


# Built once here, or else pydantic would build it afresh for each model that holds effects.
Effect.model_rebuild()

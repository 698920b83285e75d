"""What a step changed, in words, as far as the reader knows."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from stockpot.campaign.changes import Changes
from stockpot.core import words
from stockpot.core.commands.cooking import Cook
from stockpot.core.game import AnyGame
from stockpot.core.pantry import Stock
from stockpot.core.rows import Character, Meal, Named, Row, Scene, Settings, Slips


@lru_cache(maxsize=512)
def parse_row(kind: type[Row], text: str) -> Row:
    """Cached, since one step's row after is the next one's before."""
    return kind.model_validate_json(text)


def _known(view: AnyGame, kind: type[Row], text: str | None) -> Row | None:
    row = parse_row(kind, text) if text else None
    if row is None or view.is_whole:
        return row
    if isinstance(row, Stock):
        return None if row.unmet else row.as_known()
    return row.within(view)


def known_rows(view: AnyGame, changes: Changes, *tables: str) -> Iterator[tuple[Any, Any]]:
    """Each row before and after, where the reader can tell them apart.

    Default: of every table but the slips, which only repeat what other rows say.
    """
    kinds = view.row_types()
    for (table, _), texts in changes.items():
        if table in (tables or kinds) and table != Slips.table:
            before, after = (_known(view, kinds[table], text) for text in texts)
            if before != after:
                yield before, after


def characters_in(view: AnyGame, command: str, changes: Changes) -> set[int]:
    """The ids of those whom a step changed, who cooked or ate in it, or who own what it changed."""
    ids = set()
    for before, after in known_rows(view, changes):
        row = after or before
        ids.add(row.id if isinstance(row, Character) else row.owner)
        if isinstance(row, Scene) and command == Cook.path:
            ids.add(row.last_cook)
        elif isinstance(row, Meal) and after:
            ids |= {*after.eaten_by} ^ {*before.eaten_by} if before else {after.cook_id}
    return {id for id in ids if id}


def describe(view: AnyGame, changes: Changes) -> list[str]:
    """A line for each thing that changed."""
    lines: list[str] = []
    for before, after in known_rows(view, changes):
        row = after or before
        if isinstance(row, Scene):
            lines += _scene(before or Scene(), after or Scene())
        elif isinstance(row, Settings):
            lines += _settings(before or Settings(), after or Settings())
        elif said := ", ".join(_row(view, before, after)):
            name = row.name if isinstance(row, Stock | Meal | Named) else words.heading(row.table)
            lines.append(f"{name}: {said}")
    return lines


def _row(view: AnyGame, before: Any, after: Any) -> Iterator[str]:
    row = after or before
    if isinstance(row, Stock):
        yield from _stock(before, after)
    elif isinstance(row, Meal):
        yield from _meal(view, before, after)
    elif not isinstance(row, Named):
        yield from _fields(before, after)
    elif not (before and after):
        yield f"{'added to' if after else 'taken from'} the {row.table}"
    elif isinstance(row, Character):
        yield from _character(view, before, after)
    else:
        yield "changed"


def _scene(before: Scene, after: Scene) -> Iterator[str]:
    if minutes := after.clock - before.clock:
        yield f"Clock: {words.duration(abs(minutes))} {'on' if minutes > 0 else 'back'}"
    if after.round != before.round:
        yield f"Encounter: {f'round {after.round}' if after.round else 'over'}"


def _settings(before: Settings, after: Settings) -> Iterator[str]:
    old, new = (
        {key: value for section in row.layer.values() for key, value in section.items()}
        for row in (before, after)
    )
    for key in old | new:
        if old.get(key) != new.get(key):
            value = words.setting(new[key]) if key in new else "reset"
            yield f"{key.replace('_', '-')}: {value}"


def _stock(before: Stock | None, after: Stock | None) -> Iterator[str]:
    old, new = (stock.uses if stock else 0 for stock in (before, after))
    if old != new:
        yield f"{old} to {new}"
    if before and after:
        if before.name != after.name:
            yield f"was {before.name}"
        if (before.secret is None) != (after.secret is None):
            yield "revealed" if after.secret is None else "hidden"
        elif before.ingredient.but(name=after.name) != after.ingredient:
            yield "new numbers"


def _meal(view: AnyGame, before: Meal | None, after: Meal | None) -> Iterator[str]:
    if not (before and after):
        yield "on the table" if after else "off the table"
        return
    if before.secret is not None and after.secret is None:
        yield "revealed"
    eaters = (view.party.get(id) for id in after.eaten_by if id not in before.eaten_by)
    if names := [eater.name for eater in eaters if eater]:
        yield f"eaten by {words.listing(names)}"


def _character(view: AnyGame, before: Character, after: Character) -> Iterator[str]:
    if before.name != after.name:
        yield f"was {before.name}"
    if before.away != after.away:
        yield "away" if after.away else "back"
    if before.fighting != after.fighting:
        yield f"{'into' if after.fighting else 'out of'} the encounter"
    yield from _fields(before.but(name=after.name, away=after.away), after)
    old, new = view.lasting(before), view.lasting(after)
    yield from (f"loses {name}" for name in old if name not in new)
    yield from (f"gains {name}" for name in new if name not in old)


def _fields(before: Row | None, after: Row | None) -> Iterator[str]:
    old, new = _plain_values(before, unlike=after), _plain_values(after, unlike=before)
    for name in old | new:
        if (was := old.get(name)) != (now := new.get(name)):
            label = name.replace("_", " ").title()
            said = "none" if now is None else now
            yield f"{label} {said}" if was is None else f"{label} {was} to {said}"


def _plain_values(row: Row | None, unlike: Row | None) -> dict[str, str]:
    """The numbers and words of the fields that differ. Each key of a mapping counts as a field."""
    if row is None:
        return {}
    values, other = {}, vars(unlike) if unlike else {}
    for field, held in vars(row).items():
        if held != other.get(field) and field not in ("id", *row.bookkeeping):
            for name, value in held.items() if isinstance(held, dict) else [(field, held)]:
                parts = value if isinstance(value, list) else [value]
                if parts and all(isinstance(part, int | float | str) for part in parts):
                    values[name] = words.setting(value)
    return values

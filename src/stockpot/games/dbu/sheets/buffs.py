"""Buffs as fan character sheets take them: a stat, a flat amount, a (bT) and a (T)."""

from collections import Counter
from collections.abc import Iterator, Sequence

from stockpot.core.dice import Pool
from stockpot.core.values import Value
from stockpot.core.words import grouped, listing
from stockpot.sheets import buffs as shared
from stockpot.sheets.buffs import signed_or_blank

from ..rules.amounts import Tiers
from ..rules.character import tiers
from ..rules.game import Game
from ..rules.lines import Line, lines
from ..rules.rows import Character
from ..rules.stats import LABELS
from ..rules.totals import Totals, totals

FOOD = "Food"


class Buff(Value):
    source: str
    """Food, or else Hunger or a state, which a sheet may already count by itself."""
    stat: str
    label: str
    flat: int
    bT: int
    T: int
    other: str
    """Dice, and fractions of a total that only the player's sheet has."""


class Card(shared.Card):
    rows: list[Buff]

    def bullets(self) -> Iterator[tuple[str, str]]:
        for row in self.rows:
            scaled = (f"{n:+}({per})" for per, n in (("bT", row.bT), ("T", row.T)) if n)
            words = row.label, signed_or_blank(row.flat), *scaled, row.other
            yield row.source, " ".join(filter(None, words))


class Buffs(shared.Buffs):
    characters: Sequence[Card]


def _buff(source: str, stat: str, found: list[Line], scale: Tiers) -> Buff:
    by_tier: Counter[str] = Counter()
    for line in found:
        by_tier[line.per] += line.amount
    dice = Pool(tuple(sides for line in found for sides in line.dice))
    shares = [line.share for line in found if line.share]
    return Buff(
        source=source,
        stat=stat,
        label=LABELS[stat],
        flat=by_tier[""],
        bT=by_tier["bT"] // scale.bT,
        T=by_tier["T"] // scale.T,
        other=" ".join([f"+{dice}", *shares] if dice.sides else shares),
    )


def _notes(held: Totals) -> list[str]:
    notes = [c.says() for c in held.counters]
    if held.choices:
        notes.append(f"Not counted until it is chosen: {listing(held.choices, 'or')}.")
    return notes + held.reminders


class ShowBuffs(shared.ShowBuffs[Game]):
    def card(self, game: Game, character: Character) -> Card:
        rules, scale = game.rules, tiers(game.rules, character)
        benefits = character.in_force if character.fighting else character.waiting
        held = totals(rules, character, benefits)
        apart = {state: f"State: {state}" for state in held.states}
        apart[rules.hunger.name] = f"{rules.hunger.name} {character.hunger}"
        counted = (line for line in lines(rules, character, benefits) if not line.blocked)
        found = grouped(((apart.get(line.source, FOOD), line.stat), line) for line in counted)
        buffs = (
            _buff(source, stat, found[source, stat], scale)
            for source in (FOOD, *apart.values())
            for stat in LABELS
            if (source, stat) in found
        )
        rows = [buff for buff in buffs if buff.flat or buff.bT or buff.T or buff.other]
        when = "this encounter" if character.fighting else "the next encounter"
        return Card(
            name=character.name,
            about=f"{held.meal or 'no Meal'} in {when}; bT {scale.bT}, T {scale.T}",
            notes=_notes(held),
            rows=rows,
            columns=["Source", "Stat", "Flat", "(bT)", "(T)", "Other"],
            cells=[
                [r.source, r.label, *map(signed_or_blank, (r.flat, r.bT, r.T)), r.other]
                for r in rows
            ],
        )

    def run(self, game: Game) -> Buffs:
        return Buffs(**self.answer(game))

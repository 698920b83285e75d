"""Buffs by skill: a flat amount and Advantages, with the actions that each has left."""

from collections.abc import Iterator, Sequence

from stockpot.core.values import Value
from stockpot.core.words import count
from stockpot.sheets import buffs as shared
from stockpot.sheets.buffs import signed_or_blank

from ..rules.bonuses import lines
from ..rules.effects import parts
from ..rules.game import Game
from ..rules.rows import Character
from ..rules.totals import standing


def _timed(name: str, left: int | None) -> str:
    return name if left is None else f"{name} ({count(left, 'action')} left)"


class Buff(Value):
    source: str
    """A meal, or else a status or Size, which a sheet may already count by itself."""
    stat: str
    label: str
    flat: int
    advantages: int
    left: int | None


class Card(shared.Card):
    rows: list[Buff]

    def bullets(self) -> Iterator[tuple[str, str]]:
        for row in self.rows:
            gives = " and ".join(parts(row.advantages, row.flat))
            yield _timed(row.source, row.left), f"{row.label} {gives}"


class Buffs(shared.Buffs):
    characters: Sequence[Card]


class ShowBuffs(shared.ShowBuffs[Game]):
    def card(self, game: Game, character: Character) -> Card:
        rules, now = game.rules, standing(game.rules, character)
        apart = {name: f"Status: {name}" for name in now.status_names.values()}
        apart |= {now.stage: f"Size: {now.stage}"} if now.stage else {}
        from_meals = sum(len(course.amounts) for course in character.courses)
        rows = [
            Buff(
                source=line.source if position < from_meals else apart[line.source],
                stat=line.stat,
                label=rules.skill_name(line.stat),
                flat=line.amount,
                advantages=line.advantages,
                left=line.left,
            )
            for position, line in enumerate(lines(rules, character))
            if line.amount or line.advantages
        ]
        sources = {row.source for row in rows}
        statuses = (
            _timed(f"Status: {name}", now.statuses[slug])
            for slug, name in now.status_names.items()
            if apart[name] not in sources
        )
        forbidden = dict.fromkeys(skill.forbidden for skill in now.skills if skill.forbidden)
        return Card(
            name=character.name,
            about=f"Fullness {now.fullness} of {now.max_fullness}",
            notes=[*statuses, *forbidden, *now.reminders],
            rows=rows,
            columns=["Source", "Skill", "Flat", "Advantages", "Actions Left"],
            cells=[
                [
                    r.source,
                    r.label,
                    signed_or_blank(r.flat),
                    signed_or_blank(r.advantages),
                    str(r.left or ""),
                ]
                for r in rows
            ],
        )

    def run(self, game: Game) -> Buffs:
        return Buffs(**self.answer(game))

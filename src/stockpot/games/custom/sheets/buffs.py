"""Buffs by source, with when each ends."""

from collections.abc import Iterator, Sequence

from stockpot.sheets import buffs as shared

from ..rules.game import Game
from ..rules.rows import Character
from ..rules.views import EffectView, character_view


class Card(shared.Card):
    rows: list[EffectView]

    def bullets(self) -> Iterator[tuple[str, str]]:
        for row in self.rows:
            yield f"{row.source} ({row.timing})" if row.timing else row.source, row.text


class Buffs(shared.Buffs):
    characters: Sequence[Card]


class ShowBuffs(shared.ShowBuffs[Game]):
    def card(self, game: Game, character: Character) -> Card:
        now = character_view(game, character)
        return Card(
            name=character.name,
            about=", ".join(map(str, now.gauges)) or game.title,
            notes=[],
            rows=now.effects,
            columns=["Source", "Effect", "Lasts"],
            cells=[[row.source, row.text, row.timing] for row in now.effects],
        )

    def run(self, game: Game) -> Buffs:
        return Buffs(**self.answer(game))

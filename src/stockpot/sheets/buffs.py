"""What a player copies to their own character sheet, or pastes into chat."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal

from stockpot.core.command import G, Query, Result
from stockpot.core.commands.status import Shown, shown
from stockpot.core.fields import Ask
from stockpot.core.game import GATHER
from stockpot.core.phrases import Phrase
from stockpot.core.values import Value
from stockpot.core.words import chat_safe, grouped
from stockpot.present.blocks import Blocks, Heading, Paragraph, Table
from stockpot.sheets.grids import escape_formula

Format = Literal["table", "markdown", "cells"]


class Card(Value):
    """One character's buffs. Each game adds its own `rows`."""

    name: str
    about: str
    notes: list[str]
    """What no row can hold."""
    columns: list[str]
    cells: list[list[str]]
    """The rows as a person reads them, under `columns`."""
    markdown: str = ""

    @abstractmethod
    def bullets(self) -> Iterable[tuple[str, str]]:
        """Each row's source, and what it gives in a few words."""


class Buffs(Result):
    format: Format
    characters: Sequence[Card]
    markdown: str
    cells: str
    """With tabs between, to paste into a spreadsheet."""

    def blocks(self) -> Blocks:
        if not self.characters:
            yield Paragraph(Phrase("Nobody is here.", GATHER))
        elif self.format != "table":
            yield Paragraph(self.markdown if self.format == "markdown" else self.cells, "verbatim")
        else:
            for card in self.characters:
                yield Heading(card.name, card.about)
                if card.cells:
                    yield Table(card.cells, card.columns)
                yield from map(Paragraph, card.notes if card.cells or card.notes else ["No buffs."])


def _markdown(card: Card) -> str:
    """Bullets, since most chat programs cannot show a table."""
    by_source = grouped(card.bullets())
    bullets = [f"{source}: {', '.join(gives)}" for source, gives in by_source.items()] + card.notes
    title = f"**{chat_safe(card.name)}** ({chat_safe(card.about)})"
    return "\n".join([title, *(f"- {chat_safe(bullet)}" for bullet in bullets or ["No buffs."])])


def _pasted(cards: Sequence[Card]) -> str:
    rows = [["Character", *card.columns] for card in cards[:1]]
    rows += [[card.name, *cells] for card in cards for cells in card.cells]
    return "\n".join("\t".join(map(_pasteable, row)) for row in rows)


def _pasteable(cell: str) -> str:
    if re.fullmatch("[+-][0-9]+", cell):
        return cell.removeprefix("+")
    return f"'{cell}" if cell.startswith('"') else escape_formula(cell)


class ShowBuffs(Query[G]):
    """Show what each player copies to their own sheet.

    What a sheet may count by itself, such as a state or a status, has rows of its own to skip.
    """

    path = "buffs"
    title = "Copy buffs"
    example = {"format": "markdown"}

    who: Shown = []
    format: Annotated[
        Format, Ask("markdown is for chat, and cells is to paste into a spreadsheet.")
    ] = "table"

    @abstractmethod
    def card(self, game: G, character: Any) -> Card: ...

    def answer(self, game: G) -> dict[str, Any]:
        """The fields of the game's own `Buffs`."""
        characters = shown(game, self.who) if self.who else game.everyone()
        plain = (self.card(game, character) for character in characters)
        cards = [card.but(markdown=_markdown(card)) for card in plain]
        return {
            "format": self.format,
            "characters": cards,
            "markdown": "\n\n".join(card.markdown for card in cards),
            "cells": _pasted(cards),
        }


def signed_or_blank(number: int) -> str:
    return f"{number:+}" if number else ""

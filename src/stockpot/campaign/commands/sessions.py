"""Nights of play: marking one, and telling it afterwards."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Literal

from stockpot.campaign.changes import parse_changes, row_marker, unpack
from stockpot.campaign.commands.log import date
from stockpot.campaign.diffs import known_rows
from stockpot.campaign.history import History
from stockpot.campaign.kinds import FileCommand, FileContext
from stockpot.core import topics, words
from stockpot.core.actor import ONLOOKER
from stockpot.core.command import Change, Outcome, Result
from stockpot.core.commands.cooking import Cook, Serve
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask
from stockpot.core.game import AnyGame
from stockpot.core.pantry import Stock
from stockpot.core.phrases import Cmd, Fix
from stockpot.core.values import Name, Positive
from stockpot.present.blocks import Blocks, Heading, Paragraph

MOST_SHOWN = 20


class StartSession(Change):
    """Mark the start of a night of play.

    Its recap begins here.
    """

    path = "session start"
    title = "Start a session"
    about = topics.SESSION
    audience = "table"
    example = {"name": "The road to the tournament"}

    name: Annotated[Name | None, Ask("A public title.", positional=True, label="Title")] = None

    def run(self, game: AnyGame) -> Outcome:
        summary = f"A session begins{f': {self.name}' if self.name else '.'}"
        return Outcome(summary=summary, notes=game.session_starts())


def _portions(counts: dict[str, int]) -> str:
    return words.listing((f"{n}x {name}" for name, n in counts.items()), most=MOST_SHOWN)


class Recapped(Result):
    format: Literal["text", "markdown"]
    session: int | None
    """None before the first is marked, when the whole campaign is told."""
    title: str | None
    time: str | None
    """When it began."""
    meals: list[str]
    gained: dict[str, int]
    spent: dict[str, int]
    """With `gained`, portions by ingredient."""
    in_force: dict[str, list[str]]
    """By character, at present. With `on_the_table`, empty for a session that is over."""
    on_the_table: list[str]
    markdown: str = ""

    @property
    def heading(self) -> Heading:
        name = f"Session {self.session}" if self.session else "The campaign so far"
        return Heading(
            name + (f": {self.title}" if self.title else ""), date(self.time) if self.time else ""
        )

    def parts(self) -> Iterator[tuple[str, list[str]]]:
        earlier = len(self.meals) - MOST_SHOWN
        meals = [words.count(earlier, "earlier meal")] * (earlier > 0) + self.meals[-MOST_SHOWN:]
        stock = [
            f"{verb} {_portions(counts)}."
            for verb, counts in (("Gained", self.gained), ("Spent", self.spent))
            if counts
        ]
        lasting = [f"{name}: {'; '.join(held)}." for name, held in self.in_force.items()]
        yield "Meals", meals or ["Nothing was cooked."]
        yield "Ingredients", stock or ["None were gained or spent."]
        if lasting:
            yield "Still in force", lasting
        if self.on_the_table:
            yield "On the table", self.on_the_table

    def for_chat(self) -> str:
        name, day = map(words.chat_safe, self.heading)
        lines = [f"**{name}**" + (day and f" ({day})")]
        for title, points in self.parts():
            lines += ["", f"**{title}**", *(f"- {words.chat_safe(point)}" for point in points)]
        return "\n".join(lines)

    def blocks(self) -> Blocks:
        if self.format == "markdown":
            yield Paragraph(self.markdown, "verbatim")
            return
        yield self.heading
        for title, points in self.parts():
            yield Heading(title)
            yield from (Paragraph(point, "point") for point in points)


class Recap(FileCommand):
    """Tell a session: its meals, what was gained and spent, and what is still in force.

    It holds only what every player knows, whoever asks, so it is fit to paste into a chat.
    """

    path = "recap"
    about = topics.HISTORY
    players = True
    session: Annotated[Positive | None, Ask("Which session, by number. Default: the latest.")] = (
        None
    )
    format: Annotated[Literal["text", "markdown"], Ask("markdown is for chat.")] = "text"

    def run(self, context: FileContext) -> Recapped:
        with context.reading() as history:
            view, marks = context.view(ONLOOKER), history.numbers_of(StartSession.path)
            standing = history.in_force(marks[0] if marks else 1)
            starts = [step for step in marks if step in standing]
            if (number := self.session or len(starts)) > len(starts):
                raise Refusal(
                    f"There is no session {number}: {words.count(len(starts), 'session')} so far.",
                    Fix("Mark one with ", Cmd(StartSession.path), "."),
                )
            first = starts[number - 1] if number else 1
            is_over = number < len(starts)
            last = starts[number] if is_over else history.revision()
            meals, gained, spent = _played(history, view, first, last)
            start = history.step(first) if number else None
        party = () if is_over else view.party
        lasting = {who.name: view.lasting(who).items() for who in party}
        recap = Recapped(
            format=self.format,
            session=number or None,
            title=json.loads(start.arguments).get("name") if start else None,
            time=start.time if start else None,
            meals=meals,
            gained=gained,
            spent=spent,
            in_force={
                who: [f"{name} ({note})" if note else name for name, note in held]
                for who, held in lasting.items()
                if held
            },
            on_the_table=[] if is_over else [meal.name for meal in view.meals],
        )
        return recap.but(markdown=recap.for_chat())


def _played(
    history: History, view: AnyGame, first: int, last: int
) -> tuple[list[str], Counter[str], Counter[str]]:
    """The meals, and the portions gained and spent, in those of these steps that still stand."""
    standing, meals = history.in_force(first), []
    names: dict[int, str] = {}
    moved: Counter[tuple[int, bool]] = Counter()
    for step in history.scan(first, last):
        if standing.get(step.number, 0) is not None:
            continue
        if step.command in (Cook.path, Serve.path):
            meals.append(step.summary)
        if row_marker(Stock.table) not in (text := unpack(step.packed_changes)):
            continue
        for before, after in known_rows(view, parse_changes(text), Stock.table):
            stock = after or before
            names[stock.id] = (view.pantry.get(stock.id) or stock).name
            change = (after.uses if after else 0) - (before.uses if before else 0)
            moved[stock.id, change > 0] += abs(change)
    gained, spent = Counter[str](), Counter[str]()
    for (id, is_gain), portions in (+moved).items():
        (gained if is_gain else spent)[names[id]] += portions
    return meals, gained, spent

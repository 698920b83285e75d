"""House rules and core numbers, as settings that layer over every pack."""

from abc import abstractmethod
from itertools import groupby
from typing import Annotated, Any

from pydantic.fields import FieldInfo

from stockpot.core import topics
from stockpot.core.command import Change, Outcome, Query, Result
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask
from stockpot.core.game import AnyGame
from stockpot.core.lists import split
from stockpot.core.lookup import match
from stockpot.core.names import fold
from stockpot.core.pack import Entry, Otherwise
from stockpot.core.phrases import see
from stockpot.core.rows import Settings
from stockpot.core.values import Name, Text, Value
from stockpot.core.words import heading, listing, setting
from stockpot.present.blocks import Blocks, Heading, Paragraph, Table

_SECTIONS = ("house_rules", "numbers")
RuleName = Annotated[Name, Ask("The rule.", "rules", positional=True, role="subject")]


class Rule(Value):
    name: str
    section: str
    value: Any
    shown: str
    changed: bool
    help: str
    meaning: str
    """What holds at this value."""

    def says(self) -> str:
        if_on = f" If on: {self.help}" if self.value is False else ""
        return f"{self.shown}{' (changed)' if self.changed else ''}: {self.meaning}{if_on}"

    @property
    def field(self) -> str:
        return self.name.replace("-", "_")


def _rule(game: AnyGame, section: str, field: str, value: object) -> Rule:
    declared = type(getattr(game.rules, section)).model_fields.get(field) or FieldInfo()
    help = declared.description or ""
    off = [each.text for each in declared.metadata if isinstance(each, Otherwise)]
    return Rule(
        name=field.replace("_", "-"),
        section=section,
        value=value,
        shown=setting(value),
        changed=field in game.settings.layer.get(section, {}),
        help=help,
        meaning=off[0] if value is False else help,
    )


def rules_of(game: AnyGame) -> list[Rule]:
    return [
        _rule(game, s, field, value) for s in _SECTIONS for field, value in getattr(game.rules, s)
    ]


def _find(game: AnyGame, typed: str) -> Rule:
    rules = rules_of(game)
    return rules[
        match(typed, {n: [r.name] for n, r in enumerate(rules)}, "rule", see("rules list"))
    ]


class _ChangesRule(Change):
    rule: RuleName

    @abstractmethod
    def apply(self, game: AnyGame, rule: Rule) -> None: ...

    def check(self, game: AnyGame) -> Outcome:
        """Only the changed rules can say whether the campaign still keeps to them."""
        return self.run(game.fork())

    def run(self, game: AnyGame) -> Outcome:
        before, rule = game.rules, _find(game, self.rule)
        self.apply(game, rule)
        game.check_state()
        game.rules.check_dead_ends(before)
        rule = _find(game, rule.name)
        return Outcome(summary=f"{rule.name} is {rule.shown}.", notes=[rule.meaning])


class Rules(Result):
    rules: list[Rule]

    def blocks(self) -> Blocks:
        for section, found in groupby(self.rules, lambda rule: rule.section):
            yield Heading(heading(section))
            yield Table([(rule.name, rule.says()) for rule in found])


class ListRules(Query):
    """List the house rules and core numbers in force."""

    path = "rules list"
    title = "House rules and core numbers"
    about = topics.RULES

    def run(self, game: AnyGame) -> Rules:
        return Rules(rules=rules_of(game))


class Explained(Value):
    section: str
    slug: str
    name: str
    says: list[str]


class Glossary(Result):
    entries: list[Explained]

    def blocks(self) -> Blocks:
        for section, found in groupby(self.entries, lambda entry: entry.section):
            entries = list(found)
            yield Heading(heading(section))
            if rows := [(entry.name, "\n".join(entry.says)) for entry in entries if entry.says]:
                yield Table(rows)
            if plain := [entry.name for entry in entries if not entry.says]:
                yield Paragraph(
                    f"{'With no effect of their own: ' if rows else ''}{', '.join(plain)}."
                )


class ShowRules(Query):
    """Say what the game's groups, bonuses, traits, statuses and so on do."""

    path = "rules show"
    title = "Look up a rule"
    about = topics.RULES
    example = {"topic": "groups"}

    topic: Annotated[Text, Ask("A section, or part of an entry's name.", positional=True)] = ""

    def run(self, game: AnyGame) -> Glossary:
        wanted = fold(self.topic)
        lone = {title: {title: entry} for title, entry in game.rules if isinstance(entry, Entry)}
        sections = {k: v for k, v in (lone | game.sections()).items() if k != "ingredients"}
        entries = [
            Explained(section=title, slug=slug, name=entry.name, says=entry.says(game.rules))
            for title, section in sections.items()
            for slug, entry in section.items()
            if wanted == fold(title) or wanted in fold(entry.name)
        ]
        if not entries:
            raise Refusal(f"Nothing is called '{self.topic}'. Try {listing(sections, 'or')}.")
        return Glossary(entries=entries)


class SetRule(_ChangesRule):
    """Turn a house rule on or off, or change a core number."""

    path = "rules set"
    title = "Change a rule"
    about = topics.RULES
    example = {"rule": "unlimited-pantry", "value": "on"}

    value: Annotated[Text, Ask("on, off, a number, dice or a list with commas.", positional=True)]

    @classmethod
    def current(cls, game: AnyGame, subject: str) -> dict[str, str]:
        return {"value": _find(game, subject).shown}

    def apply(self, game: AnyGame, rule: Rule) -> None:
        typed = split([self.value]) if isinstance(rule.value, list) else self.value
        game.set_rule(rule.section, rule.field, typed)
        # Stored as the pack read it, so that "on" and "yes" leave the same campaign.
        game.set_rule(rule.section, rule.field, _find(game, rule.name).value)


class ResetRule(_ChangesRule):
    """Put a house rule or core number back to what the packs say."""

    path = "rules reset"
    title = "Reset a rule"
    about = topics.RULES
    example = {"rule": "unlimited-pantry"}

    def apply(self, game: AnyGame, rule: Rule) -> None:
        layer = game.settings.layer
        kept = {k: v for k, v in layer.get(rule.section, {}).items() if k != rule.field}
        game.put(Settings(layer=layer | {rule.section: kept}))

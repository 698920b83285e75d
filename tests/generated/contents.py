"""What each built-in game holds, as its own commands word it."""

import json
from itertools import groupby

from stockpot.campaign.registry import commands
from stockpot.games import GAMES, NAMES
from tests.generated.markdown import page, table

SHEETS = ("party", "pantry", "catalogue", "recipe", "place", "creature")


def ask(game, path):
    return commands(GAMES[game.slug])[path]().run(game)


def entries(game):
    for section, found in groupby(ask(game, "rules show").entries, lambda entry: entry.section):
        rows = [(entry.name, f"`{entry.slug}`", "<br>".join(entry.says)) for entry in found]
        yield f"## {section.capitalize()}"
        yield table(("Name", "Key", "What it does"), rows)


def default(owner, attribute):
    is_asked = owner == "roll" and attribute.default is None
    return "required" if is_asked else f"`{json.dumps(attribute.usual)}`"


def system(game):
    """What a system file has besides its entries."""
    if not GAMES[game.slug].is_data:
        return
    rules = game.rules
    values = [
        (f"`{key}`", owner, default(owner, each), each.text)
        for owner, attributes in (*rules.attributes, ("roll", rules.inputs))
        for key, each in attributes.items()
    ]
    formulas = [(f"`{key}`", f"`{formula}`") for key, formula in rules.formulas.items()]
    parts = {
        "Effects of every meal": "\n".join(f"- {e.says(rules)}" for e in rules.cooking.effects),
        "Values for `--set`": table(("Key", "Of", "Default", "Meaning"), values),
        "Formulas": table(("Key", "Formula"), formulas),
    }
    yield from (f"## {heading}\n\n{text}" for heading, text in parts.items() if text)


def settings(game):
    for section, found in groupby(ask(game, "rules list").rules, lambda rule: rule.section):
        rows = [(f"`{rule.name}`", rule.shown, rule.help) for rule in found]
        yield f"## {section.replace('_', ' ').capitalize()}"
        yield table(("Name", "Default", "Meaning"), rows)


def catalogue(game):
    rows = [(item.name, item.about) for item in ask(game, "catalogue list").ingredients]
    yield "## Ingredients"
    yield table(("Name", "What it is"), rows)


def goals(game):
    yield "## Planner stats"
    yield table(("Key", "Name"), [(f"`{k}`", goal.name) for k, goal in game.rules.goals().items()])


def columns(game):
    yield "## Spreadsheet columns"
    for path in (f"{sheet} import" for sheet in SHEETS):
        if kind := commands(GAMES[game.slug]).get(path):
            known = kind.model_construct().columns(game)
            yield f"### `{path}`"
            yield table(("Column", "Other headings"), [(c.title, c.aliases) for c in known])


def pages():
    written = {}
    for slug in NAMES:
        game, sections = GAMES[slug].new(), (entries, system, catalogue, settings, goals, columns)
        parts = (part for section in sections for part in section(game))
        source = f"the built-in content of [`{slug}`](../{slug}.md)"
        written[f"{slug}.md"] = page(f"{GAMES[slug].title}: reference", source, parts)
    return written

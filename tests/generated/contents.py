"""What each built-in game holds, as its own commands word it."""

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


def cooking(game):
    if GAMES[game.slug].is_data and (effects := game.rules.cooking.effects):
        yield "## Effects of every meal"
        yield "\n".join(f"- {effect.says(game.rules)}" for effect in effects)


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
        game, sections = GAMES[slug].new(), (entries, cooking, catalogue, settings, goals, columns)
        parts = (part for section in sections for part in section(game))
        source = f"the built-in content of [`{slug}`](../{slug}.md)"
        written[f"{slug}.md"] = page(f"{GAMES[slug].title}: reference", source, parts)
    return written

"""Templates. Everything that they print is escaped."""

from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import segno
from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader, StrictUndefined
from markupsafe import Markup

from stockpot import games
from stockpot.campaign.registry import commands
from stockpot.core import words
from stockpot.core.manifest import Manifest
from stockpot.present import present
from stockpot.web import chart, forms, wording

_TEMPLATES = Path(__file__).parent / "templates"


@lru_cache(maxsize=256)
def _qr(link: str) -> Markup:
    code = segno.make(link, error="l")
    return Markup(code.svg_inline(omitsize=True, light="#fff", border=3, title="QR code"))


def _icon(name: str) -> Markup:
    return Markup('<svg class="i" aria-hidden="true"><use href="#{}"/></svg>').format(name)


@cache
def environment(slug: str | None) -> Environment:
    """With a game, `game/NAME` is that game's own template."""
    game = games.load(slug) if slug else None
    loaders: list[Any] = [FileSystemLoader(_TEMPLATES)]
    if game:
        own = FileSystemLoader(game.folder / "templates")
        loaders.append(PrefixLoader({"game": own}))
    env = Environment(
        loader=ChoiceLoader(loaders),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    env.globals.update(
        game.pages().helpers if game else {},
        GAMES={slug: each.title for slug, each in games.GAMES.items()},
        gist=wording.gist,
        welcome=game and game.welcome,
        chart=chart.chart,
        icon=cache(_icon),
        present=present,
        title=wording.title,
        words=words,
    )
    env.filters.update(
        combined=lambda values, **more: values | more,
        kind=lambda value: type(value).__name__,
        percent=words.percent,
        qr=_qr,
        rule_name=wording.rule_name,
        sentence=words.sentence,
        spoken=partial(wording.spoken, paths=commands(game) if game else ()),
        strings=forms.strings,
    )
    return env


def render(game: Manifest | None, template: str | list[str], /, **context: Any) -> str:
    """Of several templates, the first that exists."""
    names = [template] if isinstance(template, str) else template
    return environment(game.slug if game else None).select_template(names).render(context)

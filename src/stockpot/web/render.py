"""Templates. Everything that they print is escaped."""

from functools import cache, lru_cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import jinja2
from markupsafe import Markup

from stockpot import games
from stockpot.core import topics, words
from stockpot.core.manifest import Manifest
from stockpot.present import present
from stockpot.web import chart, forms, wording

_TEMPLATES = Path(__file__).parent / "templates"


@lru_cache(maxsize=256)
def _qr(link: str) -> Markup:
    import segno

    code = segno.make(link, error="l")
    return Markup(code.svg_inline(omitsize=True, light="#fff", border=3, title="QR code"))


def _icon(name: str) -> Markup:
    return Markup('<svg class="i" aria-hidden="true"><use href="#{}"/></svg>').format(name)


def _keyboard(*, capitals: bool = False) -> Markup:
    """The attributes that keep a phone from correcting a text field, or curling its quotes."""
    return Markup(
        'autocomplete="off" autocorrect="off" spellcheck="false" autocapitalize="{}"'
    ).format("sentences" if capitals else "none")


@jinja2.pass_context
def _worded(context: jinja2.runtime.Context, text: str) -> str:
    reader: wording.Reader = context["reader"]
    return reader.worded(text)


@cache
def environment(game: Manifest | None) -> jinja2.Environment:
    """`game/NAME` is the game's own template, or else the one in `default`."""
    folders = [game.folder / "templates", _TEMPLATES / "default"] if game else []
    own = jinja2.PrefixLoader({"game": jinja2.FileSystemLoader(folders)})
    env = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.FileSystemLoader(_TEMPLATES), own]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    env.globals.update(
        game.pages().helpers if game else {},
        GAMES={slug: games.load(slug) for slug in games.NAMES},
        welcome=game and game.welcome,
        chart=chart.chart,
        icon=cache(_icon),
        keyboard=_keyboard,
        present=present,
        title=cache(wording.Reader(game).title),
        topics=topics,
        words=words,
    )
    env.filters.update(
        combined=lambda values, **more: values | more,
        kind=lambda value: type(value).__name__,
        qr=_qr,
        plain_name=wording.plain_name,
        strings=forms.strings,
        worded=_worded,
    )
    return env


def render(reader: wording.Reader, *templates: str, **context: Any) -> str:
    """The first of the templates that exists."""
    return environment(reader.game).select_template(templates).render(context, reader=reader)


def macros(reader: wording.Reader, *templates: str, **context: Any) -> SimpleNamespace:
    """The macros of all the templates. Of two with one name, the later is kept."""
    load, context["reader"] = environment(reader.game).get_template, reader
    modules = (vars(load(name).make_module(context)) for name in templates)
    return SimpleNamespace(**{name: macro for each in modules for name, macro in each.items()})

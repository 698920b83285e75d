"""How a character reads, wherever one is shown."""

from collections.abc import Sequence

from stockpot.core.words import grouped
from stockpot.present.blocks import Blocks, Heading, Paragraph, Table

from .rules.format.fields import title_of
from .rules.formulas.functions import shown
from .rules.views import CharacterView, EffectView


def _about(effect: EffectView) -> str:
    return "; ".join(filter(None, [effect.source, effect.working, effect.timing]))


def characters(party: Sequence[CharacterView]) -> Blocks:
    for who in party:
        items = (f"{number}x {title_of(key)}" for key, number in who.items.items())
        yield Heading(who.name, ", ".join([*["away"] * who.away, *map(str, who.gauges), *items]))
        for waiting, effects in sorted(grouped((e.waiting, e) for e in who.effects).items()):
            if waiting:
                yield Paragraph("Waiting:", "quiet")
            yield Table([(effect.text, _about(effect)) for effect in effects])


def sheet(who: CharacterView) -> Blocks:
    values = (f"{key} {shown(value)}" for key, value in who.attributes.items() if value != "")
    if said := ", ".join(values):
        yield Paragraph(f"On the sheet: {said}.")
    if who.recipes:
        yield Paragraph(f"Has learnt: {', '.join(who.recipes)}.")

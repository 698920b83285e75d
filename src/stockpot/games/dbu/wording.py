"""The pieces that Dragon Ball Universe's results are worded from."""

from collections.abc import Sequence

from stockpot.core.phrases import Cmd, Fix, Phrase
from stockpot.core.words import count, listing
from stockpot.present.blocks import Blocks, Heading, Paragraph, Table

from .rules.figures import Figure, figures, shared_label, value
from .rules.lines import Line
from .rules.pack import Pack
from .rules.stats import COUNTS_TOWARD, FAMILIES
from .rules.totals import Standing, Totals


def line(part: Line) -> str:
    said = f"{part.source} {value(figures([part.but(blocked='')])[0])}"
    if part.blocked:
        return f"{said}: {part.blocked}"
    why = "of the total after flat changes, rounded down" if part.share else part.working
    return f"{said} ({why})" if why else said


def _rows(found: Sequence[Figure]) -> list[tuple[str, str, str]]:
    """Figures that have the very same lines, such as the four saves, share a row."""
    alike: dict[tuple[str, str, str], list[str]] = {}
    for figure in found:
        family = next((f for f in FAMILIES if figure.stat in COUNTS_TOWARD[f]), "")
        sources = "\n".join(map(line, figure.lines))
        alike.setdefault((family, value(figure), sources), []).append(figure.label)
    return [(shared_label(labels), n, sources) for (_, n, sources), labels in alike.items()]


def totals(held: Totals) -> Blocks:
    if held.figures:
        yield Table(_rows(held.figures))
    if held.harmful:
        yield Paragraph(f"Harmful: {listing(held.harmful)}.", "bad")
    if held.states:
        yield Paragraph(f"States: {listing(held.states)}.")
    yield from (Paragraph(each.says()) for each in held.counters)
    yield from map(Paragraph, held.reminders)
    if held.choices:
        yield Paragraph(f"Not counted: one of {listing(held.choices, 'or')}.", "quiet")


def meal_name(held: Totals) -> str:
    return f"{held.meal}{f' ({held.quality})' if held.quality else ''}"


def _pool(name: str, current: int | None, most: int | None) -> str:
    if current is None:
        return "" if most is None else f"Max {name} {most}"
    return f"{name} {current}" + ("" if most is None else f"/{most}")


def character(who: Standing, *, counters: bool = True) -> Blocks:
    tier = f"Tier {who.tier}" + (f" (base {who.base_tier})" if who.tier != who.base_tier else "")
    away = ", away" if who.away else ""
    yield Heading(who.name, f"{who.race}, Power Level {who.power_level}, {tier}{away}")
    facts = [
        f"Hunger {who.hunger}",
        _pool("Life", who.life, who.max_life),
        _pool("Ki", who.ki, who.max_ki),
        count(who.snacks, "Snack item") if who.snacks else "",
        f"Unlocked Potential {who.unlocked_potential}" if who.unlocked_potential else "",
    ]
    if counters and who.surges_left is not None:
        facts.append(f"{count(who.surges_left, 'Surge')} left")
    if counters and who.snack_maneuver is not None:
        facts.append(f"Snack Maneuver {'ready' if who.snack_maneuver else 'used'}")
    yield Paragraph("; ".join(filter(None, facts)) + ".")
    if counters and who.meal:
        yield Paragraph(f"In force: {meal_name(who)}.", "good")
    yield from totals(who)
    if who.next_encounter:
        yield Paragraph(f"In the next encounter, with {meal_name(who.next_encounter)}:", "good")
        yield from totals(who.next_encounter)


def moved(before: int, after: int) -> str:
    return str(after) if before == after else f"{before} to {after}"


def welcome(rules: Pack) -> list[Paragraph]:
    edition = (
        "This is the Cooking rule with Food Groups and Recipes. The game's 0.9.3 edition has "
        "a different one, which Stockpot runs as dbu-0.9.3."
    )
    second_hand = Phrase(
        "The Tiers, the targets, natural 10s, Surges an encounter, Power, Tier Extra Dice and "
        "the Snack Maneuver's ranks come from fan tools for 0.9.3.",
        Fix("Check them against your book with ", Cmd("rules list"), "."),
    )
    return [Paragraph(edition), Paragraph(second_hand)]

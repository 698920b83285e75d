"""The pieces that 5 Star Adventure's results are worded from."""

from collections.abc import Iterable, Sequence

from stockpot.core.phrases import Cmd, Fix, house_rule_on
from stockpot.core.words import count, grouped, listing, signed
from stockpot.present.blocks import Blocks, Heading, Paragraph, Table, glossary

from .rules.bonuses import Line
from .rules.effects import parts
from .rules.pack import Pack
from .rules.totals import Plate, Skill, Standing


def line(part: Line, spent: int = 0) -> str:
    """`spent` is the actions taken since the line was worked out."""
    gives = parts(part.advantages, part.amount)
    left = part.left and part.left - spent
    timer = "" if left is None else f"{count(left, 'action')} left" if left else "its last action"
    asides = [part.working, timer]
    aside = ", ".join(filter(None, asides))
    mark = "*" if part.starter else ""
    return f"{part.source}: {listing(gives)}{mark}" + (f" ({aside})" if aside else "")


def _roll_and_sources(skill: Skill) -> tuple[str, str]:
    if skill.forbidden:
        return "none", skill.forbidden
    return skill.roll, "\n".join(map(line, skill.lines))


def _rows(skills: Sequence[Skill]) -> list[tuple[str, str, str]]:
    """Skills that roll alike for the same reasons share a row."""
    alike = grouped((_roll_and_sources(skill), skill.name) for skill in skills)
    return [(", ".join(names), *shown) for shown, names in alike.items()]


def statuses(who: Standing) -> list[str]:
    return [
        who.status_names[slug] + (f" ({count(left, 'action')} left)" if left else "")
        for slug, left in who.statuses.items()
    ]


def lasting(skill: Skill) -> str:
    """Such as `2 actions left, then 5d6 for 6 more`."""
    (_, first), *later = skill.spans()
    then = (f", then {roll} for {actions} more" for roll, actions in later if actions)
    return f"{count(first, 'action')} left{''.join(then)}" if first else ""


def vitals(who: Standing) -> str:
    facts = [
        f"Wellness {who.wellness}" + (" (Incapacitated)" if who.wellness == 0 else ""),
        f"Fullness {who.fullness} of {who.max_fullness}",
        f"Size {who.size} ({who.stage})" if who.stage else "",
        "away" if who.away else "",
    ]
    return ", ".join(filter(None, facts))


def _character(who: Standing) -> Blocks:
    yield Heading(who.name, vitals(who))
    if who.statuses:
        yield Paragraph(f"{listing(statuses(who))}.")
        yield from glossary(who.meanings)
    if who.run:
        kind = "positive" if who.run > 0 else "negative"
        yield Paragraph(f"{count(abs(who.run), 'meal')} in a row of {kind} Healthiness.", "quiet")
    if changed := [s for s in who.skills if who.wellness and (s.lines or s.forbidden)]:
        yield Table(_rows(changed))
    yield from map(Paragraph, who.reminders)


def footnote(skills: Iterable[Skill]) -> Blocks:
    if any(part.starter for skill in skills for part in skill.lines):
        yield Paragraph("* Stockpot's starter value: check it against your book.", "quiet")


def characters(party: Sequence[Standing]) -> Blocks:
    for who in party:
        yield from _character(who)
    yield from footnote(skill for who in party for skill in who.skills)


def totals(meal: Plate) -> str:
    gives = f"; {', '.join(meal.gives)}" if meal.gives else ""
    return f"Healthiness {signed(meal.healthiness)}, Heartiness {meal.heartiness}{gives}."


def plate(meal: Plate) -> Blocks:
    yield Paragraph(totals(meal))
    yield from glossary(meal.meanings)


def welcome(rules: Pack) -> list[Paragraph]:
    numbers, groups = rules.numbers, (group for group in rules.groups.values() if group.bonuses)
    portions = (f"{listing(rules.worded(group.bonuses))} from {group.name}" for group in groups)
    starters = [
        f"A new character has every skill at {numbers.starter_skill}, Wellness "
        f"{numbers.starter_wellness}, Fullness {numbers.starter_fullness} of "
        f"{numbers.starter_max_fullness} and Size {numbers.starter_size}.",
        f"One portion gives {listing(portions)}.",
        "Unhealthy, Stuffed, Hungry and Starving change no roll.",
        "The places are ours, and so are all ingredients but Potato and Butter.",
    ]
    return [
        Paragraph(
            "The game's pages leave some numbers out, so these are Stockpot's own starter values. "
            "Check them against your book:"
        ),
        *(Paragraph(starter, "point") for starter in starters),
        Paragraph(Fix("Where your book differs, use ", Cmd("rules set"), " or a homebrew pack.")),
        Paragraph(Fix("When they are right, use ", house_rule_on("starter-values-confirmed"), ".")),
    ]

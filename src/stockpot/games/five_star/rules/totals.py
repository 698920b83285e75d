"""A meal's and a character's numbers added up, as `status` and `preview` show them."""

from stockpot.core import breakdown
from stockpot.core.dice import pool
from stockpot.core.pack import Reminder
from stockpot.core.values import Value
from stockpot.core.words import listing

from . import bonuses
from .bonuses import Line
from .effects import parts
from .meal import convert
from .pack import Pack, dangers
from .rows import Character, Contents


class Plate(Value):
    """A meal's totals, before any one eater."""

    healthiness: int
    heartiness: int
    gives: list[str]
    meanings: dict[str, str] = {}
    """What each status that it gives does."""


def plate(rules: Pack, contents: Contents, *, ruined: bool = False) -> Plate:
    amounts = contents.amounts(ruined=ruined)
    statuses = {
        status.name: rules.meaning(slug, status)
        for slug, status in contents.statuses.items()
        if status.harmful or not ruined
    }
    return Plate(
        healthiness=contents.healthiness,
        heartiness=contents.heartiness,
        gives=[_bonus(rules, contents, skill, amount) for skill, amount in amounts.items()]
        + list(statuses)
        + dangers(contents.wellness_cost, contents.save_dc),
        meanings=statuses,
    )


def _bonus(rules: Pack, contents: Contents, skill: str, amount: int) -> str:
    advantages, flat = convert(contents, amount)
    became = f" ({listing(parts(advantages, flat))})" if advantages else ""
    return f"{rules.skill_name(skill)} {amount:+}{became}"


class Skill(Value):
    """One roll, as a player makes it, and the lines behind it."""

    skill: str
    name: str
    roll: str
    sheet: str
    lines: list[Line]
    left: int | None
    """Actions until the first of its timed lines ends."""
    forbidden: str | None

    def spans(self) -> list[tuple[str, int | None]]:
        """Each roll that it passes through as its lines end, and for how many actions."""
        spans: list[tuple[str, int | None]] = []
        passed = 0
        for end in [*sorted({line.left for line in self.lines if line.left}), None]:
            lasting = [line for line in self.lines if not line.left or line.left > passed]
            spans.append((str(bonuses.with_lines(pool(self.sheet), lasting)), end and end - passed))
            passed = end or passed
        return spans


class Standing(Value):
    id: int
    name: str
    away: bool
    in_encounter: bool
    wellness: int
    fullness: int
    max_fullness: int
    size: int | None
    """With `stage`, None where the campaign has no Size track."""
    stage: str | None
    run: int
    statuses: dict[str, int | None]
    status_names: dict[str, str]
    meanings: dict[str, str] = {}
    """What each status does, by its name."""
    advantages: dict[str, int]
    modifiers: dict[str, int]
    skills: list[Skill]
    reminders: list[str]


def _skill(
    rules: Pack, character: Character, slug: str, found: list[Line], forbidden: str | None
) -> Skill:
    own = [line for line in found if line.stat == slug]
    sheet = bonuses.sheet_pool(rules, character, slug)
    return Skill(
        skill=slug,
        name=rules.skills[slug].name,
        roll=str(bonuses.with_lines(sheet, own)),
        sheet=str(sheet),
        lines=own,
        left=min((line.left for line in own if line.left), default=None),
        forbidden=forbidden,
    )


def standing(rules: Pack, character: Character) -> Standing:
    found, held = bonuses.lines(rules, character), bonuses.statuses(rules, character)
    stage = rules.stage(character.size)
    barred = bonuses.forbidden(rules, character)
    return Standing(
        id=character.id,
        name=character.name,
        away=character.away,
        in_encounter=character.in_encounter,
        wellness=character.wellness,
        fullness=character.fullness,
        max_fullness=character.max_fullness,
        size=character.size if rules.house_rules.size_track else None,
        stage=stage.name if stage else None,
        run=character.run,
        statuses={slug: left for slug, (_, left) in held.items()},
        status_names={slug: status.name for slug, (status, _) in held.items()},
        meanings={status.name: rules.meaning(slug, status) for slug, (status, _) in held.items()},
        advantages=breakdown.net((line.stat, line.advantages) for line in found),
        modifiers=breakdown.total(found),
        skills=[_skill(rules, character, slug, found, barred.get(slug)) for slug in rules.skills],
        reminders=[
            f"{name}: {e.text}" for name, e, _ in bonuses.effects(rules, character, Reminder)
        ],
    )

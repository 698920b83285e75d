"""A character's lines added up, as `status` and `preview` show them."""

from collections.abc import Sequence

from stockpot.core import breakdown
from stockpot.core.dice import Pool, pool
from stockpot.core.names import slugify
from stockpot.core.pack import Reminder
from stockpot.core.values import Value

from . import check
from . import effects as fx
from .character import sheet_totals, tiers
from .figures import Figure, figures
from .lines import Line, Source, lines, sources, states
from .pack import Pack
from .rows import Benefits, Character


class Counter(Value):
    slug: str
    name: str
    left: int
    of: int
    each_round: bool
    dice: str | None
    text: str

    @property
    def remaining(self) -> str:
        return f"{self.left} of {self.of} left{' this round' if self.each_round else ''}"

    def says(self) -> str:
        dice = f", {self.dice}" if self.dice else ""
        return f"{self.name}: {self.remaining}{dice}. {self.text}".strip()


class Totals(Value):
    meal: str | None
    quality: str | None
    choices: list[str]
    """Qualities still to pick from. None of them is counted."""
    harmful: list[str]
    """Qualities that were no choice."""
    modifiers: dict[str, int]
    figures: list[Figure]
    max_life: int | None
    max_ki: int
    surges: int
    states: list[str]
    counters: list[Counter]
    reminders: list[str]


class Standing(Totals):
    """A character now: the totals in force, and all that is tracked."""

    id: int
    name: str
    race: str
    power_level: int
    base_tier: int
    tier: int
    cooking_bonus: int
    away: bool
    in_encounter: bool
    transformed: bool
    hunger: int
    life: int | None
    ki: int | None
    snacks: int
    unlocked_potential: int
    surges_left: int | None
    snack_maneuver: bool | None
    """Whether this encounter's is still there. None outside one, or without the ranks."""
    next_encounter: Totals | None


def added(found: Sequence[Line], stat: str) -> Pool:
    """What these lines add to exactly this stat."""
    counted = [line for line in found if line.stat == stat and not line.blocked]
    return Pool(tuple(s for line in counted for s in line.dice), sum(c.amount for c in counted))


def on_sheet(rules: Pack, character: Character, modifiers: dict[str, int], stat: str) -> int | None:
    """Max Life, Max Ki or Surgency with its modifiers."""
    base = sheet_totals(rules, character)[stat]
    return None if base is None else max(0, base + modifiers.get(stat, 0))


def counter_dice(rules: Pack, character: Character, effect: fx.Stacks | fx.Trigger) -> Pool:
    """Tier Extra Dice, or Greater Dice, which are one step higher."""
    if effect.dice is None:
        return Pool()
    steps = rules.numbers.extra_dice
    step = tiers(rules, character).T + (effect.dice == "greater")
    least = pool(effect.at_least) if isinstance(effect, fx.Trigger) and effect.at_least else Pool()
    return max(pool(steps[min(step, len(steps)) - 1]), least, key=lambda dice: dice.mean)


def counter_effects(
    bearing: Sequence[Source], portions: dict[str, int]
) -> list[fx.Stacks | fx.Trigger]:
    """The counters that a Meal with these portions of each group gives."""
    return [
        effect
        for _, effects in bearing
        for effect in effects
        if type(effect) is fx.Stacks
        or (type(effect) is fx.Trigger and portions.get(effect.group, 0) >= effect.portions)
    ]


def counters(rules: Pack, character: Character, benefits: Benefits | None) -> list[Counter]:
    if not benefits:
        return []
    portions = {course.group: course.portions for course in benefits.contents.courses}
    spent = character.fight.spent if character.fight else {}
    found: dict[str, Counter] = {}
    for effect in counter_effects(sources(rules, character, benefits.boons), portions):
        slug, dice = slugify(effect.name), counter_dice(rules, character, effect)
        count = effect.count + (found[slug].of if slug in found else 0)
        found[slug] = Counter(
            slug=slug,
            name=effect.name,
            left=max(0, count - spent.get(slug, 0)),
            of=count,
            each_round=isinstance(effect, fx.Trigger),
            dice=str(dice) if dice != Pool() else None,
            text=effect.text,
        )
    return list(found.values())


def _reminders(rules: Pack, character: Character, benefits: Benefits | None) -> list[str]:
    bearing = sources(rules, character, benefits.boons if benefits else ())
    courses = benefits.contents.courses if benefits else []
    needed = {e.group for _, effects in bearing for e in fx.of_kind(fx.NeedsGroup, effects)}
    if needed <= {course.group for course in courses}:
        bearing += [(course.name, course.effects) for course in courses]
    if character.hunger:
        bearing.append((rules.hunger.name, rules.hunger.effects))
    return [f"{name}: {e.text}" for name, effects in bearing for e in fx.of_kind(Reminder, effects)]


def totals(rules: Pack, character: Character, benefits: Benefits | None) -> Totals:
    found = lines(rules, character, benefits)
    modifiers = breakdown.total(found)
    qualities = [quality.name for quality in benefits.contents.qualities] if benefits else []
    surges = rules.numbers.surges if character.surges is None else character.surges
    return Totals(
        meal=benefits.meal if benefits else None,
        quality=qualities[0] if len(qualities) == 1 else None,
        choices=[quality.name for quality in benefits.choices] if benefits else [],
        harmful=[quality.name for quality in benefits.contents.harmful] if benefits else [],
        modifiers=modifiers,
        figures=figures(found),
        max_life=on_sheet(rules, character, modifiers, "max_life"),
        max_ki=on_sheet(rules, character, modifiers, "max_ki") or 0,
        surges=max(0, surges + modifiers.get("surge_uses", 0)),
        states=[state.name for state in states(benefits.boons if benefits else ())],
        counters=counters(rules, character, benefits),
        reminders=_reminders(rules, character, benefits),
    )


def current(rules: Pack, value: int | None, maximum: int | None) -> int | None:
    """Life or Ki, where the campaign tracks it. It starts full."""
    if not rules.house_rules.track_pools:
        return None
    return min((n for n in (value, maximum) if n is not None), default=None)


def standing(rules: Pack, character: Character) -> Standing:
    now, scale = totals(rules, character, character.in_force), tiers(rules, character)
    fight, waiting = character.fight, character.waiting
    can_snack = character.cooking_ranks >= rules.numbers.snack_ranks
    return Standing(
        **dict(now),
        id=character.id,
        name=character.name,
        race=rules.race(character.race).name,
        power_level=character.power_level,
        base_tier=scale.bT,
        tier=scale.T,
        cooking_bonus=check.bonus(rules, character),
        away=character.away,
        in_encounter=character.fighting,
        transformed=character.form is not None,
        hunger=character.hunger,
        life=current(rules, character.life, now.max_life),
        ki=current(rules, character.ki, now.max_ki),
        snacks=character.snacks,
        unlocked_potential=character.unlocked_potential,
        surges_left=max(0, now.surges - fight.surges_used) if fight else None,
        snack_maneuver=not fight.snack_used if fight and can_snack else None,
        next_encounter=totals(rules, character, waiting) if waiting else None,
    )

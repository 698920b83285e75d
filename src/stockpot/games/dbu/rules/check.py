"""The Cooking check: its bonus, its target, its odds and its roll."""

from collections import Counter

from stockpot.core.dice import Pool, Roll, Roller, pool
from stockpot.core.odds import Odds, odds_of

from .pack import Pack
from .rows import Character


def gifted_student(rules: Pack, cook: Character) -> int:
    steps = sum(cook.scholarship >= score for score in rules.numbers.gifted_student_at)
    return steps * rules.numbers.gifted_student_bonus


def bonus_parts(rules: Pack, cook: Character) -> dict[str, int]:
    if cook.cooking_bonus is not None:
        return {"from the sheet": cook.cooking_bonus}
    score = max(cook.personality, cook.scholarship)
    attribute = "Personality" if cook.personality == score else "Scholarship"
    parts = {
        attribute: score // rules.numbers.score_per_bonus,
        "ranks": cook.cooking_ranks * rules.numbers.bonus_per_rank,
        "Gifted Student": gifted_student(rules, cook),
    }
    return {source: amount for source, amount in parts.items() if amount}


def bonus(rules: Pack, cook: Character) -> int:
    return sum(bonus_parts(rules, cook).values())


def skill_bonus(rules: Pack, cook: Character) -> int:
    """Gifted Student adds to checks, and is no part of the Skill Bonus."""
    return bonus(rules, cook) - gifted_student(rules, cook)


def dice(rules: Pack, cook: Character) -> Pool:
    return Pool((rules.numbers.check_die,), bonus(rules, cook))


def target(rules: Pack, ingredients: int) -> int:
    return rules.numbers.first_target + rules.numbers.target_step * (ingredients - 1)


def difficulty(rules: Pack, ingredients: int) -> str | None:
    names = rules.numbers.difficulties
    return names[ingredients - 1] if ingredients <= len(names) else None


def _natural(rules: Pack, face: int) -> Pool:
    """What a face adds beyond itself."""
    if face == rules.numbers.check_die:
        return pool(rules.numbers.natural_high)
    return Pool(flat=rules.numbers.natural_low if face == 1 else 0)


def odds(rules: Pack, cook: Character) -> Odds:
    flat = bonus(rules, cook)
    rolls_a_face = odds_of(pool(rules.numbers.natural_high)).rolls
    ways: Counter[int] = Counter()
    for face in range(1, rules.numbers.check_die + 1):
        extra = odds_of(_natural(rules, face))
        weight = rolls_a_face // extra.rolls
        for added, rolls in extra.ways.items():
            ways[face + flat + added] += rolls * weight
    return Odds(ways)


def roll(rules: Pack, cook: Character, roller: Roller, total: int | None) -> Roll:
    first = roller.roll(dice(rules, cook), "the Cooking check", total)
    if not first.faces or (natural := _natural(rules, first.faces[0])) == Pool():
        return first
    extra = roller.roll(natural, f"a natural {first.faces[0]}")
    return Roll(
        total=first.total + extra.total,
        faces=first.faces + extra.faces,
        working=f"{first.working}; a natural {first.faces[0]} adds {extra.working}",
    )

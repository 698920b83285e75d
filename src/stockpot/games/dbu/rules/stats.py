"""The numbers on a character sheet that food can change, and the rolls that they add up to."""

from typing import Literal

Stat = Literal[
    "combat_rolls", "strike_rolls", "dodge_rolls", "wound_rolls",
    "saving_throws", "impulsive_save", "corporeal_save", "cognitive_save", "morale_save",
    "soak", "might", "speed", "stress_bonus", "damage_reduction", "fire_damage_reduction",
    "max_life", "max_ki", "surge_life", "surge_ki", "surgency", "surge_uses",
    "ki_cost", "steadfast", "life_per_round", "ki_per_round",
]  # fmt: skip

LABELS: dict[str, str] = {
    "combat_rolls": "Combat Rolls",
    "strike_rolls": "Strike",
    "dodge_rolls": "Dodge",
    "wound_rolls": "Wound",
    "saving_throws": "Saving Throws",
    "impulsive_save": "Impulsive Save",
    "corporeal_save": "Corporeal Save",
    "cognitive_save": "Cognitive Save",
    "morale_save": "Morale Save",
    "soak": "Soak",
    "might": "Might",
    "speed": "Speed",
    "stress_bonus": "Stress Bonus",
    "damage_reduction": "Damage Reduction",
    "fire_damage_reduction": "Fire Damage Reduction",
    "max_life": "Max Life",
    "max_ki": "Max Ki",
    "surge_life": "Life Surge",
    "surge_ki": "Ki Surge",
    "surgency": "Surgency",
    "surge_uses": "Surges",
    "ki_cost": "Ki cost",
    "steadfast": "Steadfast",
    "life_per_round": "Life each round",
    "ki_per_round": "Ki each round",
}

OTHER_GOALS = {
    "hunger_relief": "Hunger relieved",
    "counter_dice": "Dice from counters",
    "full_recovery": "Full Recovery",
    "life_regained": "Life regained",
    "ki_regained": "Ki regained",
    "unlocked_potential": "Unlocked Potential",
}
"""What the planner can weigh besides the stats."""

COUNTS_TOWARD: dict[str, tuple[str, ...]] = {
    "combat_rolls": ("strike_rolls", "dodge_rolls", "wound_rolls"),
    "saving_throws": ("impulsive_save", "corporeal_save", "cognitive_save", "morale_save"),
    "damage_reduction": ("fire_damage_reduction",),
    "surgency": ("surge_life", "surge_ki"),
}
"""Stats that also add to narrower ones."""

FAMILIES = ("combat_rolls", "saving_throws")
"""Nobody rolls these: people are shown the final total of each roll in the family."""

NEVER_ROLLED = ("max_life", "max_ki", "surgency", "surge_uses")

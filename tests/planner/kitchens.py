"""Small random games: pantries, parties, recipes, house rules and homebrew."""

from contextlib import suppress
from itertools import combinations, product
from random import Random

from stockpot import Refusal, games
from stockpot.campaign.registry import commands
from stockpot.core.rows import Settings
from stockpot.games.dbu.rules.stats import LABELS, NEVER_ROLLED


class Kitchen:
    """A game in memory, where a command that the rules refuse is simply not given."""

    def __init__(self, rules, seed):
        self.game, self.random = games.load(rules).new(), Random(seed)
        self.crowded = seed % 4 == 3
        """Many ingredients and small pots, so that the planner has some to rule out."""
        self.kinds = 6
        self.accepted = set()
        """The paths of the attempts that the rules allowed."""

    def run(self, path, **fields):
        return commands(self.game.info)[path].parse(fields).run(self.game.fork())

    def do(self, path, **fields):
        draft = self.game.fork()
        commands(self.game.info)[path].parse(fields).run(draft)
        self.game = draft

    def attempt(self, path, **fields):
        commands(self.game.info)[path].parse(fields)  # A misspelt field is no refusal to ignore.
        with suppress(Refusal):
            self.do(path, **fields)
            self.accepted.add(path)

    def maybe(self, chance):
        return self.random.random() < chance

    def some(self, things, most, least=0):
        things = list(things)
        return self.random.sample(things, self.random.randint(least, min(most, len(things))))

    def one(self, things):
        return self.random.choice(list(things))

    def pots(self, never=()):
        """Every pot that the pantry could fill."""
        stocks = [stock for stock in self.game.shelf() if stock.name not in never]
        for kinds in (c for n in range(1, self.kinds + 1) for c in combinations(stocks, n)):
            for counts in product(*(range(1, stock.uses + 1) for stock in kinds)):
                yield [s.name for s, n in zip(kinds, counts, strict=True) for _ in range(n)]

    def question(self, stats):
        """A goal and constraints."""
        names = [stock.name for stock in self.game.shelf()]
        party = [character.name for character in self.game.party]
        weights = [f"{s}={self.one([-2, -0.5, 0.25, 1, 3])}" for s in self.some(stats, 6, 1)]
        goal = self.one(
            [
                {},
                {"goal": self.one(self.game.rules.presets)},
                {"maximize": self.one(stats)},
                {"weights": weights},
                {"goal": "all-round", "weights": weights},
            ]
        )
        use, never = self.random.sample(names, 2)
        constraints = {
            "eaters": self.some(party, 2, 1),
            "cook": self.one(party),
            "min_chance": self.one([0.2, 0.5, 0.9]),
            "use": [use],
            "never": [never],
        }
        return goal | {field: value for field, value in constraints.items() if self.maybe(0.2)}


def _dbu_effect(k, groups):
    stat = k.one(LABELS)
    amounts = ["2", "-1(T)", "3(bT)", "-2(bT)"] + ["1d6(bT)"] * (stat not in NEVER_ROLLED)
    total = k.one(["max_life", "max_ki", "surgency"])
    return k.one(
        [
            {"kind": "modifier", "stat": stat, "amount": k.one(amounts)},
            {"kind": "modifier", "stat": total, "amount": k.one(["7", "-9"])},
            {"kind": "fraction", "stat": total, "amount": k.one(["1/3", "-1/2", "-2/3"])},
            {"kind": "multiply", "groups": k.some(groups, 2), "times": k.one([0, 2, 3])},
            {"kind": "state", "state": k.one(["drunk", "power"])},
            {"kind": "stacks", "name": "Luck", "count": 2, "dice": "extra"},
            {"kind": k.one(["restore", "unlock"])},
        ]
    )


def _dbu_homebrew(k, groups, harmful):
    def entry(name):
        return {"name": name, "effects": [_dbu_effect(k, groups) for _ in range(2)]}

    wilts = {"name": "Wilts", "effects": [{"kind": "fresh", "minutes": 90, "f": 1}]}
    bitter = {"kind": "modifier", "stat": k.one(["soak", "max_life"]), "amount": "-F(bT)"}
    qualities = {"odd": entry("Odd"), "strange": entry("Strange"), "wilts": wilts}
    if harmful:
        sickens = {"kind": "modifier", "stat": "combat_rolls", "amount": "-1(T)"}
        qualities["foul"] = {"name": "Foul", "effects": [sickens]}
        for slug in ("odd", "foul", *k.some(["strange"], 1)):
            qualities[slug]["harmful"] = True
    return {
        "qualities": qualities,
        "bonuses": {"quaint": entry("Quaint"), "rustic": entry("Rustic") | {"some_grade_of": 2}},
        "groups": {k.one(groups): {"effects": [bitter]}} if k.maybe(0.3) else {},
    }


def dbu_kitchen(seed, *, harmful=False):
    k = Kitchen("dbu", seed)
    groups = k.some(k.game.rules.groups, 3 if k.crowded else 4, 2)
    k.kinds = 3 if k.crowded else 6
    house = ["whole_meal_grade", "round_before_tier", "exact_recipes", "track_pools"]
    layer = {"house_rules": {rule: k.maybe(0.2) for rule in house}}
    homebrew = _dbu_homebrew(k, groups, harmful) if harmful or k.maybe(0.5) else {}
    k.game.put(Settings(layer=layer | homebrew))
    rules, races = k.game.rules, ["saiyan", "namekian", "android", "majin", "earthling"]
    for name in ["Ada", "Bo", "Cy"][: k.one([1, 2, 3])]:
        sheet = {
            "race": k.one(races),
            "power_level": k.one(range(1, 20)),
            "surgency": k.one([0, 7]),
        }
        skill = {"cooking_ranks": 5, "cooking_bonus": k.one(range(4, 8 if k.crowded else 19))}
        k.attempt("party add", name=name, max_life=k.one([None, 131]), **sheet, **skill)
        k.attempt("party set", name=name, hunger=k.one([0, 0, 1, 3]))
        k.attempt("party set", name=name, life=k.one([1, 60]), ki=k.one([0, 50]))
        for n in range(k.one([0, 6, 12])):
            bonus = k.one([*rules.bonuses, *homebrew.get("bonuses", ()), "local-recipe"])
            listed = [g for g, times in rules.bonuses[bonus].needs.items() for _ in range(times)]
            listed += k.some(groups, 3, 3 if "balanced" in bonus and len(groups) > 2 else 0)
            race = k.one(races) if bonus == "local-recipe" else None
            if set(listed) <= set(groups):
                k.attempt(
                    "recipe add", name=f"R{n}", cook=name, bonus=bonus, groups=listed, race=race
                )
    if k.maybe(0.2):
        k.attempt("encounter fought")
    if k.maybe(0.5):
        quality = k.one(["", ":empowering", ":delicious-danger"])
        k.attempt("meal serve", ingredients=[f"{k.one(groups)}:{k.one([2, 3])}{quality}"])
        k.attempt("eat", who=k.one([[], ["Ada"]]))
    if harmful and k.maybe(0.5):
        k.attempt("meal serve", ingredients=[f"{k.one(groups)}:1:{k.one(['odd', 'foul'])}"])
        k.attempt("eat", who=["Ada"], replace=True)
    qualities = [q for q in rules.qualities if "versatile" not in q and "portions" not in q]
    qualities += [*homebrew.get("qualities", ())] * 3
    tries = iter(range(200))
    while len(k.game.shelf()) < (14 if k.crowded else 6):
        assert next(tries, None) is not None, "The pantry refuses everything."
        ingredient = {
            "name": f"Thing {len(k.game.shelf())}",
            "group": k.one(groups),
            "grade": k.one([1, 1, 2, 3]),
            "qualities": k.some(qualities, 2) if k.maybe(0.6) else [],
            "versatile_as": k.one(groups) if k.maybe(0.4) else None,
        }
        for old in k.one([[True], [False], [False], [True, False]]):
            k.attempt("pantry add", **ingredient, old=old)
    for stock in k.game.shelf():
        k.attempt("pantry release", name=stock.name)
    return k


def five_star_kitchen(seed):
    k = Kitchen("five-star", seed)
    skills = k.some(k.game.rules.skills, 4, 2)
    mixed = [{"kind": "modifier", "skills": [s], "amount": k.one([-2, 1, 4])} for s in skills]
    k.kinds = 2 if k.crowded else k.one([2, 3, 5])
    layer = {
        "house_rules": {"size_track": k.maybe(0.8)},
        "numbers": {"max_kinds": k.kinds, "bonus_per_advantage": k.one([2, 3, 3])},
        "statuses": {"giddy": {"name": "Giddy", "effects": mixed, "harmful": k.maybe(0.5)}},
    }
    k.game.put(Settings(layer=layer))
    for name in ["Ada", "Bo", "Cy"][: k.one([1, 2, 3])]:
        body = {"fullness": k.one([0, 2, 5, 9, 12]), "size": k.one([1, 8, 20, 27, 33])}
        if not body["fullness"]:
            body["max_fullness"] = k.one([2, 4, 6, 10])
        k.attempt("party add", name=name, skills=[f"cooking={k.one([2, 3, 4])}d6"], **body)
        k.attempt("correct", who=name, meal_run=k.one([-2, 0, 1, 2]))
        if k.maybe(0.3):
            k.attempt("correct", who=name, status=k.one(["healthy", "giddy"]), left=k.one([1, 4]))
    statuses = ["giddy", "giddy", "muddled", "ember-breath", "healthy", "unhealthy", "Itchy"]
    for n in range(16 if k.crowded else 5):
        k.attempt(
            "pantry add",
            name=f"Thing {n}",
            group=k.one(k.game.rules.groups),
            healthiness=k.one(range(-3, 4)),
            heartiness=k.one([-1, 0, 1, 1, 2, 2, 3]),
            count=k.one([1, 1, 2, 3]),
            bonuses=[f"{skill}={k.one([-2, -1, 1, 2, 3])}" for skill in k.some(skills, 2)],
            statuses=k.some(statuses, 2) if k.maybe(0.4) else [],
            harmful=k.some(statuses, 1) if k.maybe(0.1) else [],
        )
    return k, skills

"""5 Star Adventure's planning problem for OR-Tools CP-SAT, as the planner's yardstick.

The model has a count and a used flag for each ingredient, and one flag for each number of
portions. The chance is handled by those flags, so the objective is linear and there is no product
of variables. Each further plan is one more solve, with the sizes already found ruled out.
"""

from collections.abc import Iterator, Sequence
from math import gcd

from ortools.sat.python import cp_model

from stockpot.core.odds import Odds
from stockpot.games.five_star.planner.items import Item, StatusKey


def solve(
    items: Sequence[Item], odds: Odds, room: int, charges: dict[StatusKey, int]
) -> Iterator[tuple[float, float]]:
    """One eater's best expected worths from healthy meals, with the seconds that each solve took.

    `charges` is what each status is worth.
    """
    ways = {n: int(odds.at_least(5 + n) * odds.rolls) for n in range(1, max(odds.ways) - 4)}
    unit = gcd(*(item.gains + item.losses for item in items), *charges.values())
    values = [(item.gains + item.losses) // unit for item in items]
    charges = {status: charge // unit for status, charge in charges.items()}
    model = cp_model.CpModel()
    counts = [model.new_int_var(0, min(item.held, len(ways)), "") for item in items]
    used = [model.new_bool_var("") for _ in items]
    for item, count, is_used in zip(items, counts, used, strict=True):
        model.add(count <= min(item.held, len(ways)) * is_used)
        model.add(count >= is_used)

    def total(each: Sequence[int]) -> cp_model.LinearExpr:
        return cp_model.LinearExpr.weighted_sum(counts, each)

    model.add(sum(used) <= 5)
    model.add_linear_constraint(total([item.heartiness for item in items]), 3, room)
    model.add(total([item.healthiness for item in items]) >= 1)
    worth = total(values)
    for status, charge in charges.items():
        given = model.new_bool_var("")
        model.add_max_equality(
            given, [0, *(u for i, u in zip(items, used, strict=True) if status in i.statuses)]
        )
        worth += charge * given

    best = max(values)
    sized = {n: model.new_bool_var("") for n in ways}
    worths = {}
    for n, is_size in sized.items():
        most = n * best + sum(max(0, charge) for charge in charges.values())
        worths[n] = model.new_int_var(0, most, "")
        model.add(worths[n] <= most * is_size)
    model.add_exactly_one(sized.values())
    model.add(sum(counts) == sum(n * is_size for n, is_size in sized.items()))
    model.add(sum(worths.values()) <= worth)
    model.maximize(sum(ways[n] * worths[n] for n in ways))

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 2
    while solver.solve(model) == cp_model.OPTIMAL:
        yield solver.objective_value * unit / odds.rolls, solver.wall_time
        model.add(next(flag for flag in sized.values() if solver.value(flag)) == 0)

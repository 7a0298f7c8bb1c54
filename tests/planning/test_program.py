import random
from datetime import date, timedelta
from itertools import permutations

import pytest

from engine.planning.program import Aim, Allowance, Program, Sharing

DAYS = [date(2030, 1, 1) + timedelta(n) for n in range(3)]


@pytest.mark.parametrize("seed", range(15))
def test_the_solver_finds_the_plan_that_trying_them_all_finds(seed):
    draw, rows = random.Random(seed), range(7)
    usual = {row: draw.uniform(-2, 0) for row in rows}
    other = {row: draw.uniform(-2, 0) for row in draw.sample(rows, 5)}
    program = Program(
        dict(zip(DAYS, (usual, other, usual), strict=True)),
        [
            *(Allowance(Aim("repeat"), {row: 1}, 1, 30) for row in rows),
            Allowance(Aim("cuisine"), dict.fromkeys(draw.sample(rows, 4), 1), 1, 0.7),
            Allowance(Aim("salt"), {row: draw.uniform(-1, 1) for row in rows}, 0, 1.5),
            Allowance(Aim("wish"), {0: -1, 1: -1}, -1, 5, {DAYS[1]: 1, DAYS[2]: 2}),
        ],
        [Sharing(Aim("herb", str(n)), frozenset(draw.sample(rows, 3)), 0.4) for n in range(3)],
    )
    found = {day: row for days, own in program.solve() for day, row in zip(days, own, strict=True)}
    every = (
        dict(zip(DAYS, each, strict=True)) for each in permutations(rows, 3) if each[1] in other
    )
    assert program.cost(found) == pytest.approx(min(map(program.cost, every)), abs=2e-3)

import subprocess
import sys
import time
from collections import Counter
from itertools import pairwise, permutations

import pytest

from engine.study.orders import balanced_square
from engine.study.results import collect
from tests.study.lab import SHORT, take_part

JOIN = """
import sys
from pathlib import Path
from engine.application import Application
from engine.study.participation import Participation
from engine.study.study import Study

study = Study.named(Application(Path(sys.argv[1])), "lab")
visits = [Participation(study, study.tickets.for_stranger()) for _ in range(15)]
for visit in visits:
    visit.begin()
print("ready", flush=True)
sys.stdin.read()
for visit in visits:
    visit.answer([0])
"""


def order_numbers(study):
    return [row["order_number"] for row in collect(study).participants]


@pytest.mark.parametrize("size", range(2, 10))
def test_each_condition_is_in_each_place_and_after_each_other_equally_often(size):
    square = balanced_square(size)
    assert len({*map(tuple, square)}) == len(square) == size * (1 + size % 2)
    each = len(square) // size
    for column in zip(*square, strict=True):
        assert Counter(column) == dict.fromkeys(range(size), each)
    neighbours = Counter(pair for row in square for pair in pairwise(row))
    assert neighbours == dict.fromkeys(permutations(range(size), 2), each)


def test_people_who_join_at_the_same_moment_get_balanced_orders(study):
    command = [sys.executable, "-c", JOIN, study.db.path]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    processes = [subprocess.Popen(command, **pipes) for _ in range(4)]
    assert [process.stdout.readline().strip() for process in processes] == [b"ready"] * 4
    for process in processes:
        process.stdin.close()
    assert [process.wait(120) for process in processes] == [0] * 4
    assert order_numbers(study) == [1, 2, 3, 4, 5, 6] * 10


def test_the_place_of_someone_who_will_not_count_is_given_out_again(study):
    take_part(study, "completes")
    take_part(study, "under way", until="taste")
    take_part(study, "drops out", until="taste", clock=lambda: time.time() - 31 * 60)
    take_part(study, "inattentive", given={"attention_check": ["Agree"]})
    take_part(study, "withdraws", until="taste")
    study.withdraw("withdraws")
    take_part(study, "stays", until="taste")
    rows = [(row["order_number"], row["status"]) for row in collect(study).participants]
    assert rows == [
        (1, "completed"), (2, "in progress"), (3, "dropped out"), (3, "completed"),
        (3, "in progress"), (None, "withdrawn"),
    ]  # fmt: skip
    assert take_part(study, "drops out")[-1].code == "DONE42"


def test_between_participants_groups_are_even_but_not_predictable(study_from):
    study = study_from(f'design = "between"\n{SHORT}')
    for number in range(18):
        take_part(study, str(number), until="diets")
    numbers = order_numbers(study)
    rounds = [tuple(numbers[at : at + 3]) for at in range(0, 18, 3)]
    assert all(sorted(each) == [1, 2, 3] for each in rounds) and len(set(rounds)) > 1

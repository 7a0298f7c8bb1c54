"""This module holds which conditions a participant meets, and in what order."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from engine.study.factors import groups
from engine.study.protocol import Condition, Protocol
from store.studies.records import Participant


def balanced_square(size: int) -> list[list[int]]:
    """Williams's design: each item is in each place, and follows each other, equally often."""
    first = [(place + 1) // 2 if place % 2 else -place // 2 for place in range(size)]
    rows = [[(item + shift) % size for item in first] for shift in range(size)]
    return rows + [row[::-1] for row in rows] if size % 2 and size > 1 else rows


def orders(protocol: Protocol) -> dict[int, list[Condition]]:
    """Number the orders from 1. Each group of participants has a balanced square of its own."""
    rows = [
        [group[at] for at in row]
        for group in groups(protocol)
        for row in balanced_square(len(group))
    ]
    return dict(enumerate(rows, start=1))


def status_of(person: Participant, protocol: Protocol, now: float) -> str:
    """Someone who dropped out may still come back and finish."""
    away = now - person.last_seen > 60 * protocol.dropout_minutes
    return "dropped out" if person.status == "in progress" and away else person.status


def next_order(protocol: Protocol, others: Iterable[Participant], now: float, rng: Random) -> int:
    """Pick an order that fewest people hold. Only those who count, or still may, hold one."""
    held = Counter(
        person.order_number
        for person in others
        if status_of(person, protocol, now) in ("in progress", "completed") and not person.excluded
    )
    numbers, size = list(orders(protocol)), len(balanced_square(protocol.blocks))
    in_group = Counter((number - 1) // size for number in held.elements())
    if protocol.design != "within":
        rng.shuffle(numbers)  # Nobody must be able to tell who will get which group.
    return min(numbers, key=lambda number: (in_group[(number - 1) // size], held[number]))

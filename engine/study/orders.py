"""Which conditions a participant meets, and in what order."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from engine.study.protocol import Condition, Protocol
from store.studies.records import Participant


def balanced_square(size: int) -> list[list[int]]:
    """Williams's design: each item is in each place, and follows each other, equally often."""
    first = [(place + 1) // 2 if place % 2 else -place // 2 for place in range(size)]
    rows = [[(item + shift) % size for item in first] for shift in range(size)]
    return rows + [row[::-1] for row in rows] if size % 2 and size > 1 else rows


def orders(protocol: Protocol) -> dict[int, list[Condition]]:
    """By number, from 1. Between participants, an order is a single condition."""
    size = len(protocol.conditions)
    rows = balanced_square(size) if protocol.design == "within" else [[at] for at in range(size)]
    return {
        number: [protocol.conditions[at] for at in row] for number, row in enumerate(rows, start=1)
    }


def status_of(person: Participant, protocol: Protocol, now: float) -> str:
    """Someone who dropped out may still come back and finish."""
    away = now - person.last_seen > 60 * protocol.dropout_minutes
    return "dropped out" if person.status == "in progress" and away else person.status


def next_order(protocol: Protocol, others: Iterable[Participant], now: float, rng: Random) -> int:
    """An order that fewest people hold. Only those who count, or still may, hold one."""
    held = Counter(
        person.order_number
        for person in others
        if status_of(person, protocol, now) in ("in progress", "completed") and not person.excluded
    )
    numbers = list(orders(protocol))
    if protocol.design == "between":
        rng.shuffle(numbers)  # so that nobody can tell who will get which condition
    return min(numbers, key=held.__getitem__)

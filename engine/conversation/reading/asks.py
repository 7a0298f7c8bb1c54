"""Cuts a text that asks for several things into one run of clauses for each."""

from engine.conversation.reading.clauses import Clause
from engine.conversation.reading.patterns import fits, opening

_JOINTS = ("", ",", "and", "then", "plus")  # After any other, a clause leans on the one before.


def asks_in(clauses: list[Clause]) -> list[list[Clause]]:
    """A statement goes with the question before it, or with the first if there is none."""
    asks: list[list[Clause]] = [[]]
    for clause in clauses:
        if clause.joint in _JOINTS and _asks(clause) and any(map(_asks, asks[-1])):
            asks.append([])
        asks[-1].append(clause)
    return asks


def _asks(clause: Clause) -> bool:
    is_a_tail = bool(clause.joint) and fits(clause.tokens, "@end_of_a_question")
    is_asking = clause.is_question or (clause.has_question_mark and not is_a_tail)
    return is_asking or bool(opening(clause.tokens, "@bidding"))

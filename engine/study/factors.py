"""Crosses a study's factors into its conditions, and groups those by who meets them."""

from itertools import product

from msgspec.structs import asdict, replace

from engine.study.protocol import Condition, Factor, Level, Protocol, Treatment

_JOINER = "+"
_ONLY_FACTOR = "condition"


def settings_of(treatment: Treatment) -> dict[str, object]:
    """Give the keys that a level, or `[shared]`, sets."""
    given = asdict(treatment).items()
    return {key: value for key, value in given if value is not None and key != "name"}


def crossed(protocol: Protocol) -> Protocol:
    """Fill in the conditions and the design of a study that is described by its factors."""
    if not protocol.factors:
        return protocol
    factors = tuple(replace(f, design=f.design or protocol.design) for f in protocol.factors)
    conditions = []
    for levels in product(*(factor.levels for factor in factors)):
        condition = Condition(_JOINER.join(level.name for level in levels), "none")
        for treatment in (protocol.shared, *levels):
            condition = replace(condition, **settings_of(treatment))
        conditions.append(condition)
    designs = {factor.design for factor in factors}
    design = designs.pop() if len(designs) == 1 else "mixed"
    return replace(protocol, factors=factors, conditions=tuple(conditions), design=design)


def factors_of(protocol: Protocol) -> tuple[Factor, ...]:
    """A study that lists its conditions has one factor, whose levels they are."""
    if protocol.factors:
        return protocol.factors
    levels = tuple(Level(name=condition.name) for condition in protocol.conditions)
    return (Factor(_ONLY_FACTOR, levels, "between" if protocol.design == "between" else "within"),)


def levels_of(protocol: Protocol, condition: str) -> dict[str, str]:
    """Give a condition's level of each factor, by the factor's name."""
    names = [factor.name for factor in factors_of(protocol)]
    return dict(zip(names, condition.split(_JOINER), strict=True))


def groups(protocol: Protocol) -> list[list[Condition]]:
    """List the sets of conditions that one participant can meet."""
    between = [factor.name for factor in factors_of(protocol) if factor.design == "between"]
    found: dict[tuple[str, ...], list[Condition]] = {}
    for condition in protocol.conditions:
        levels = levels_of(protocol, condition.name)
        found.setdefault(tuple(levels[name] for name in between), []).append(condition)
    return list(found.values())

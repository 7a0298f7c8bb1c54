"""How often a study's mixed models find an effect where there is none.

    python benchmarks/study_errors.py [--studies 400] [--participants 24]

Scores are whole numbers on a scale of 1 to 7. People differ in their level and in how they respond
to each factor, and one answer in twenty is skipped.
"""

import argparse

import numpy as np

from engine.study import study_file
from engine.study.factors import factors_of, groups, levels_of
from engine.study.mixed_models import fit_terms
from engine.study.protocol import Protocol

DESIGNS = ("2b 3b", "5w", "2b 3w", "2w 2w")
_HEAD = """name = "errors"
title = "Errors"
consent = "Yes?"
analysis.primary = "trust"
questions = [{ name = "trust", text = "Trust?" }]
"""


def design(name: str) -> Protocol:
    """In "2b 3w", a factor of 2 levels is between participants, and one of 3 is within."""
    source = _HEAD
    for number, (size, kind) in enumerate(name.split()):
        levels = ", ".join(f'{{ name = "l{level}" }}' for level in range(int(size)))
        varies = "within" if kind == "w" else "between"
        source += f'[[factors]]\nname = "f{number}"\ndesign = "{varies}"\nlevels = [{levels}]\n'
    return study_file.parse(source)


def null_studies(protocol: Protocol, participants: int, count: int, seed: int = 0) -> np.ndarray:
    """Give scores by study, group, person and the group's conditions."""
    rng, cells = np.random.default_rng(seed), groups(protocol)
    people = (count, len(cells), participants // len(cells))
    scores = 4.5 + rng.normal(0, 0.8, (*people, 1)) + rng.normal(0, 0.7, (*people, len(cells[0])))
    for factor in factors_of(protocol):
        names = [level.name for level in factor.levels]
        met = [names.index(levels_of(protocol, each.name)[factor.name]) for each in cells[0]]
        scores += rng.normal(0, 0.6, (*people, len(names)))[..., met]
    return scores.round().clip(1, 7)


def by_condition(protocol: Protocol, scores: np.ndarray) -> dict[str, dict[str, float]]:
    return {
        condition.name: {f"{group}.{person}": x for person, x in enumerate(scores[group, :, at])}
        for group, conditions in enumerate(groups(protocol))
        for at, condition in enumerate(conditions)
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("designs", nargs="*", default=DESIGNS)
    parser.add_argument("--studies", type=int, default=400)
    parser.add_argument("--participants", type=int, default=24)
    options, rng = parser.parse_args(), np.random.default_rng(1)
    for name in options.designs:
        protocol, found = design(name), {}
        for scores in null_studies(protocol, options.participants, options.studies):
            table = {
                condition: {person: x for person, x in people.items() if rng.random() > 0.05}
                for condition, people in by_condition(protocol, scores).items()
            }
            for term, test in fit_terms(protocol, table).items():
                found.setdefault(term, []).append(test.p < 0.05)
        print(name, *(f"{term}: {np.mean(hits):.1%}" for term, hits in found.items()), sep="; ")


if __name__ == "__main__":
    main()

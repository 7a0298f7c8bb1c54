"""Describes each recipe as a row of weighted terms. The product of two rows is their likeness."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from itertools import chain, count

import numpy as np
from scipy.sparse import csr_array, hstack

from engine.catalog import Catalog
from engine.marks import COMMON_FOOD, marks_of
from engine.traits import TRIFLE, by_word, group_of, traits_of

_WORD = re.compile(r"[^\W\d_]{2,}")

# What each kind of term adds to a likeness, at most.
SHARES = {"title": 0.5, "foods": 0.25, "course": 0.2, "dish": 0.05, "tags": 0.12, "traits": 0.3}
# In a larger catalog, so many recipes share a trait that it costs accuracy.
_MOST_WITH_TRAITS = 1000
_KINDS = ("dish", "noun", "protein", "main food")


def describe(catalog: Catalog) -> csr_array:
    """Make a matrix of recipes by terms."""
    facts = catalog.facts
    kinds = {
        "title": title_terms(catalog.names),
        "foods": weigh_terms(catalog.distinctive_foods),
        "course": weigh_terms([fact.course] if fact.course else [] for fact in facts),
        "dish": weigh_terms([fact.dish] if fact.dish else [] for fact in facts),
        "tags": weigh_terms(catalog.tags),
    }
    if len(catalog) <= _MOST_WITH_TRAITS:
        described = map(traits_of, catalog.names, facts)
        kinds["traits"] = weigh_terms(
            [trait.word for trait, weight in traits.items() if weight > TRIFLE]
            for traits in described
        )
    return hstack([terms * SHARES[kind] ** 0.5 for kind, terms in kinds.items()], format="csr")


def named_traits(catalog: Catalog, *, with_wider: bool = False) -> csr_array:
    """Make recipes by the traits that a reason can name. Rows whose product is 1 have a link."""
    # A like of a Spanish stew says little about sangria, so savoury traits are kept apart.
    described: list[dict[object, float]] = []
    for traits in map(traits_of, catalog.names, catalog.facts):
        is_savoury, own = group_of(traits) == "savoury", by_word(traits) if with_wider else traits
        described.append({(trait, is_savoury): weight for trait, weight in own.items()})
    return _rooted(described)


def named_marks(catalog: Catalog) -> csr_array:
    """Make recipes by their marks. The kind of dish and its main foods count twice as much."""
    return _rooted(
        [
            {
                (mark, group == "savoury"): mark.weight / (1 if mark.role in _KINDS else 2)
                for mark in sorted(marks, key=lambda mark: (mark.word, mark.role, mark.weight))
                if mark.weight > COMMON_FOOD
            }
            for group, marks in map(marks_of, catalog.names, catalog.facts)
        ]
    )


def _rooted(described: list[dict[object, float]]) -> csr_array:
    """Take roots, so that the product of two rows is the sum of the weights that they share."""
    number = {trait: at for at, trait in enumerate(dict.fromkeys(chain(*described)))}
    entries = [(row, number[t], w) for row, each in enumerate(described) for t, w in each.items()]
    rows, columns, weights = np.array(entries).reshape(-1, 3).T
    places = rows.astype(np.int32), columns.astype(np.int32)
    return csr_array((np.sqrt(weights), places), (len(described), len(number)))


def title_terms(names: Iterable[str]) -> csr_array:
    return weigh_terms((_WORD.findall(name.casefold()) for name in names), _singular)


def _singular(word: str) -> str:
    """Give a stem that "cookie" shares with "cookies", and "berry" with "berries"."""
    return word.removesuffix("s").removesuffix("e").replace("y", "i") if len(word) > 3 else word


def weigh_terms(recipes: Iterable[Collection[str]], stem: Callable[[str], str] = str) -> csr_array:
    """Make TF-IDF rows of unit length, less the terms that no two recipes share."""
    number: defaultdict[str, int] = defaultdict(count().__next__)
    rows = list(recipes)
    numbers = np.fromiter(map(number.__getitem__, chain.from_iterable(rows)), np.intp)
    stems, column = np.unique([stem(term) for term in number], return_inverse=True)
    used = column[numbers].astype(np.int32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    terms = csr_array((np.ones(len(used), np.float32), used, starts), (len(rows), len(stems)))
    terms.sum_duplicates()
    uses = np.bincount(terms.indices, minlength=len(stems))
    terms.data[:] = np.log((len(rows) + 1) / uses)[terms.indices] + 1
    terms.data /= np.repeat(np.sqrt(terms.power(2).sum(axis=1)), np.diff(terms.indptr))
    return terms[:, uses > 1]

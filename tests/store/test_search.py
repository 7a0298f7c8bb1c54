from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.application import Application
from store.readers.options import ReadOptions
from store.records import Filters, Sort
from tests.kitchen import recipe_row, write_foodcom

RECIPES = {
    "mac & cheese": ["macaroni", "cheddar"],
    "shepherd s pie": ["lamb", "potatoes"],
    "phở bò": ["beef", "rice noodles"],
    "baked tomatoes": ["tomatoes"],
    "gluten free bread": ["rice flour"],
    "moussaka": ["eggplant", "lamb", "tomato"],
    "rice pilaf": ["rice", "chicken broth"],
    "sunday supper": ["chicken thighs", "rice"],
}


@pytest.fixture(scope="module")
def cookbook(tmp_path_factory):
    folder = tmp_path_factory.mktemp("search")
    rows = [recipe_row(id_, *recipe) for id_, recipe in enumerate(RECIPES.items())]
    app = Application(folder / "whydish.db", fill_empty=False)
    app.cookbook.import_files([write_foodcom(folder / "in", rows, {("1", "5"): 5})], ReadOptions())
    return app.cookbook


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("mac & cheese", ["0"]),
        ("Mac and Cheese", ["0"]),
        ("shepherd's", ["1"]),
        ("shepherds pie", ["1"]),
        ("pho", ["2"]),
        ("gluten-free", ["4"]),
        ("tomato", ["3", "5"]),
        ("bakin", []),
        ("mous", ["5"]),
        ("aubergine", ["5"]),
        ("1/2", []),
        ('" OR name:*', []),
    ],
)
def test_names_come_before_ingredients(cookbook, text, ids):
    assert [card.id for card in cookbook.search(text)] == ids


def test_blank_text_lists_everything_most_rated_first(cookbook):
    cards = cookbook.search("  ")
    assert (cards[0].name, len(cards)) == ("Moussaka", len(RECIPES))


def test_pages_join_up(cookbook):
    pages = [
        card for offset in range(0, 9, 3) for card in cookbook.search("", limit=3, offset=offset)
    ]
    assert pages == cookbook.search("")


def test_asking_for_chicken_does_not_bring_its_broth(cookbook):
    found = cookbook.search(filters=Filters(include=("chicken", "rice")))
    assert [card.name for card in found] == ["Sunday Supper"]


def test_leaving_out_chicken_leaves_out_its_broth(cookbook):
    found = cookbook.search("rice", filters=Filters(exclude=("chicken",)))
    assert {card.id for card in found} == {"2", "4"}


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text(), st.sampled_from(get_args(Sort)))
def test_any_text_is_a_valid_search(cookbook, text, sort):
    filters = Filters(words=(text,), include=(text,), exclude=(text,))
    assert len(cookbook.search(text, sort=sort)) <= len(RECIPES)
    assert cookbook.search(filters=filters) == []

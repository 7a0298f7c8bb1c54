import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.application import Application
from engine.keyset import KeySet
from store import recipe_sets, search
from store.records import ALLERGENS, COURSES, DIETS, Filters

KEYS = st.sets(st.integers(0, 70))


def some(*choices):
    return st.lists(st.sampled_from(choices), max_size=2).map(tuple)


FILTERS = st.builds(
    Filters,
    words=some("thai", "soup", "nonesuch"),
    include=some("chicken", "rice", "aubergine"),
    exclude=some("onions", "garlic", "soy sauce", "nonesuch"),
    allergens=some(*ALLERGENS),
    diets=some(*DIETS),
    course=st.none() | st.sampled_from(COURSES),
    max_minutes=st.none() | st.integers(0, 90),
    max_kcal=st.none() | st.integers(0, 900),
    only_identified=st.booleans(),
)


@pytest.fixture(scope="module")
def starter(tmp_path_factory):
    return Application(tmp_path_factory.mktemp("directory") / "whydish.db")


def by_sql(db, filters):
    unwanted = [recipe_sets.mentioning(db, word) for word in filters.exclude]
    wanted = [recipe_sets.with_word(db, word) for word in filters.words]
    wanted += [recipe_sets.with_food(db, food) for food in filters.include]
    return set(recipe_sets.passing(db, filters)).intersection(*wanted).difference(*unwanted)


@given(KEYS, KEYS)
@settings(derandomize=True)
def test_key_sets_are_sets(first, second):
    one, other = KeySet.of(list(first)), KeySet.of(list(second))
    assert [list(each) for each in (one & other, one | other, one - other)] == [
        sorted(each) for each in (first & second, first | second, first - second)
    ]
    assert bool(one & other) == bool(first & second)
    expected = [key in first for key in range(80)]
    assert [key in one for key in range(80)] == one.holds(np.arange(80)).tolist() == expected


@given(FILTERS, st.sets(st.sampled_from(Filters.__struct_fields__), max_size=3))
@settings(derandomize=True, deadline=None, max_examples=200)
def test_conditions_combine_as_they_do_in_sql(starter, drawn, fields):
    filters = starter.cookbook.resolved(Filters(**{name: getattr(drawn, name) for name in fields}))
    assert list(starter.directory.passing(filters)) == sorted(by_sql(starter.db, filters))


def test_what_is_kept_follows_changes_by_another_whydish(starter, tmp_path):
    starter.db.back_up(tmp_path / "whydish.db")
    reader, writer = Application(tmp_path / "whydish.db"), Application(tmp_path / "whydish.db")
    page = writer.cookbook.page_of(writer.cookbook.search(limit=1)[0])
    key = page.card.key
    assert key not in reader.directory.having("durian")
    assert key in reader.directory.passing(Filters())
    writer.cookbook.save_edit(replace(page.recipe, ingredients=("1 durian",)))
    assert key in reader.directory.having("durian")
    wishes = [Filters(), Filters(words=("durian",)), Filters(include=("durian",))]
    assert all(key in reader.cookbook.passing(filters) for filters in wishes)
    writer.cookbook.remove(page.card.id)
    assert not any(key in reader.cookbook.passing(filters) for filters in wishes)


@pytest.mark.parametrize("sort", ["popular", "quick"])
@pytest.mark.parametrize("text", ["", "chicken", "so"])
@pytest.mark.parametrize("exclude", [("onions", "ginger"), ("nonesuch",), ("feta",)])
def test_a_search_leaves_out_what_sql_would(starter, text, sort, exclude):
    filters = starter.cookbook.resolved(Filters(exclude=exclude))
    found = starter.cookbook.search(text, filters=filters, sort=sort, limit=500)
    passing = by_sql(starter.db, filters)
    expected = [key for key in search.find(starter.db, text, sort, 500) if key in passing]
    assert [card.key for card in found] == expected != []


def test_a_word_taught_to_another_whydish_is_known_at_once(starter, tmp_path):
    starter.db.back_up(tmp_path / "whydish.db")
    running, teacher = Application(tmp_path / "whydish.db"), Application(tmp_path / "whydish.db")
    with_eggs = running.cookbook.card("Buttermilk Pancakes").key
    assert with_eggs in running.cookbook.passing(Filters(exclude=("oeuf",)))
    teacher.foods.teach("oeuf", "egg")
    assert with_eggs not in running.cookbook.passing(Filters(exclude=("oeuf",)))

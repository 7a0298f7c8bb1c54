import gc
import weakref
from io import BytesIO

import numpy as np
import pytest
from msgspec.structs import replace
from numpy.testing import assert_allclose
from PIL import Image, ImageEnhance, ImageFilter, ImageOps

from engine.catalog import NO_STARS
from engine.food.knowledge import FoodKnowledge
from engine.recommenders.content.images import looks, photos
from engine.recommenders.registry import SIMILARITIES, create
from engine.recommenders.signals import NotAvailableError
from engine.starter.cookbook import starter_recipes
from store.errors import MissingExtraError
from store.records import Recipe, RecipeFacts, Scores
from tests.recommenders.kitchen import RECIPES, catalog_of, person, photo, rows, themed_dataset

DATA = themed_dataset()
ALL = np.arange(RECIPES)


def fitted(name, catalog=DATA.catalog, stars=None):
    model = create(name)
    model.fit(rows(np.zeros((1, len(catalog))) if stars is None else stars), catalog, 0)
    return model


def like_the_first(name, catalog, stars=None):
    return fitted(name, catalog, stars).similarities(ALL[:1], ALL[: len(catalog)])[0]


def titled(*names, facts=None):
    return catalog_of([Recipe("test", name, name) for name in names], facts)


def shares(model):
    return {
        type(part).__name__: share for part, share in zip(model.parts, model.shares, strict=True)
    }


@pytest.mark.parametrize(
    ("name", "titles", "expected"),
    [
        ("title-levenshtein", ("Kitten", "SITTING"), 1 - 3 / 7),
        ("title-lcs", ("Kitten", "SITTING"), 4 / 7),
        ("title-jaro-winkler", ("Martha", "Marhta"), 0.9611),
        ("title-bigram", ("Cake", "Coke"), 2 / 4),
        ("title-bigram", ("麻婆豆腐", "麻婆茄子"), 2 / 4),
    ],
)
def test_title_distances(name, titles, expected):
    assert_allclose(like_the_first(name, titled(*titles)), [1, expected], atol=1e-4)


def test_foods_by_set_and_by_weight():
    facts = [
        RecipeFacts(foods=("flour", "milk"), grams=(300, 400)),
        RecipeFacts(foods=("milk", "flour"), grams=(40, 30)),
        RecipeFacts(foods=("salt", "milk"), grams=(None, 250)),
    ]
    catalog = titled("a", "b", "c", facts=facts)
    assert_allclose(like_the_first("ingredients-jaccard", catalog), [1, 1, 1 / 3])
    assert_allclose(like_the_first("ingredients-cosine", catalog), [1, 1, 0.8], atol=1e-6)


def test_rating_figures_count_no_stars_as_a_rating_but_not_as_a_mark():
    catalog, stars = titled("a", "b", "c"), [[5, 4, 1], [5, NO_STARS, 0], [5, 0, 0]]
    assert_allclose(like_the_first("ratings-count", catalog, stars), [1, 0.5, 0])
    assert_allclose(like_the_first("ratings-average", catalog, stars), [1, 0.75, 0])


def test_a_recipe_without_the_data_is_neither_near_nor_far():
    facts = [RecipeFacts(scores=Scores(fsa=fsa)) for fsa in (4, 8, 12, None)]
    found = like_the_first("health-fsa", titled(*"abcd", facts=facts))
    assert_allclose(found, [1, 0.5, 0, (0.5 + 0.5 + 0) / 3])


@pytest.mark.parametrize("name", [n for n in SIMILARITIES if n != "image-embedding"])
def test_a_similarity_is_symmetric_and_greatest_with_itself(name):
    table = fitted(name, stars=DATA.ratings.toarray()).similarities(ALL[:-1], ALL[:-1])
    assert_allclose(table, table.T, atol=1e-5)
    assert_allclose(table.diagonal(), 1, atol=1e-5)
    assert 0 <= table.min() <= table.max() <= 1 + 1e-5


def test_fitting_again_forgets_the_old_catalog():
    model, asked = fitted("title-lcs", titled("aa", "aa")), person({0: 5}, 2)
    model.score(asked, ALL[:2])
    model.fit(asked, titled("aa", "bb"), 0)
    assert_allclose(model.score(asked, ALL[:2]), [[1, 0]])


@pytest.mark.parametrize(
    "name", ["image", "ingredients", "directions", *(n for n in SIMILARITIES if "title" not in n)]
)
def test_missing_data_is_not_available(name):
    with pytest.raises(NotAvailableError, match="needs"):
        fitted(name, titled("Leek Soup", "Plum Cake"))


def test_data_for_a_stray_few_recipes_is_not_available_either():
    facts = [RecipeFacts(foods=("egg",), grams=(50,) * (row < 2)) for row in range(100)]
    with pytest.raises(NotAvailableError, match="only 2 of 100 recipes"):
        fitted("ingredients-cosine", titled(*["Omelette"] * 100, facts=facts))


def test_the_combination_uses_what_there_is():
    model = fitted("content", titled("Leek Soup", "Plum Cake"))
    assert set(shares(model)) == {kind.__name__ for kind in create("title").PARTS}
    assert sum(model.shares) == pytest.approx(1)


def test_a_combination_with_missing_parts_is_freed_without_a_collection():
    gc.disable()
    try:
        catalog = DATA.catalog.take(ALL)
        fitted("content", catalog, DATA.ratings.toarray())
        alive = weakref.ref(catalog)
        del catalog
        assert alive() is None
    finally:
        gc.enable()


def test_only_the_embedding_itself_needs_the_extra():
    with pytest.raises(MissingExtraError, match="images"):
        fitted("image-embedding")
    assert "Brightness" in shares(fitted("content"))


@pytest.mark.parametrize("name", ["content", "ratings"])
def test_a_fit_owes_nothing_to_an_earlier_one_on_other_ratings(name):
    stars, unseen = DATA.ratings.toarray(), DATA.catalog.take(ALL)
    fitted(name, stars=stars[30:])
    again, afresh = (fitted(name, catalog, stars[:30]) for catalog in (DATA.catalog, unseen))
    assert_allclose(again.similarities(ALL, ALL), afresh.similarities(ALL, ALL))


def test_validation_favours_the_feature_that_predicts():
    random = np.random.default_rng(0)
    facts = [
        replace(f, foods=tuple(random.choice(list("abcdefgh"), 4))) for f in DATA.catalog.facts
    ]
    catalog = catalog_of([DATA.catalog.recipe(row) for row in ALL], facts)
    found = shares(fitted("ingredients", catalog, DATA.ratings.toarray()))
    assert found["IngredientWords"] + found["IngredientTopics"] > 0.8


@pytest.mark.parametrize("name", ["ingredients-cosine", "health-fsa", "directions-tfidf"])
def test_what_food_com_lacks_works_on_the_starter_cookbook(name):
    recipes = starter_recipes()
    facts = list(map(FoodKnowledge().analyse, recipes))
    model = fitted(name, catalog_of(recipes, facts))
    courses = np.array([fact.course for fact in facts])
    desserts, soups = np.flatnonzero(courses == "dessert"), np.flatnonzero(courses == "soup")
    assert model.described.mean() > 0.9
    like_desserts = model.similarities(desserts[::2], desserts[1::2]).mean()
    assert like_desserts > model.similarities(desserts[::2], soups).mean()


def test_a_large_jpeg_measures_as_it_does_when_decoded_in_full():
    colours = np.random.default_rng(0).integers(255, size=(120, 160, 3), dtype=np.uint8)
    file = BytesIO()
    Image.fromarray(colours).resize((3000, 2250)).save(file, "JPEG")
    [(_, image)] = photos(catalog_of([Recipe("test", "1", "Soup", photo=file.getvalue())]))
    assert_allclose(looks(image), looks(ImageOps.fit(Image.open(file), image.size)), rtol=0.03)


def test_an_unreadable_photo_is_a_missing_one():
    whole = photo(np.random.default_rng(0).integers(255, size=(32, 32, 3)))
    files = [photo(np.zeros((4, 4))), whole, whole[:500], b"not a photo", None]
    catalog = catalog_of([Recipe("test", "1", "Soup", photo=file) for file in files])
    assert fitted("image-brightness", catalog).described.tolist() == [True] * 2 + [False] * 3


@pytest.mark.parametrize(
    ("measure", "lessen"),
    [
        ("brightness", lambda image: ImageEnhance.Brightness(image).enhance(0.7)),
        ("sharpness", lambda image: image.filter(ImageFilter.GaussianBlur(1))),
        ("contrast", lambda image: ImageEnhance.Contrast(image).enhance(0.7)),
        ("colourfulness", lambda image: ImageEnhance.Color(image).enhance(0.7)),
        ("entropy", lambda image: ImageOps.posterize(image, 2)),
    ],
)
def test_each_measure_sees_its_own_change_in_real_photos(shared_data, measure, lessen):
    for path in sorted((shared_data / "photos").glob("*.webp"))[:6]:
        with Image.open(path) as file:
            image = file.convert("RGB").reduce(3)
        assert getattr(looks(lessen(image)), measure) < 0.9 * getattr(looks(image), measure)

"""A small cookbook with every kind of data, in three themes, and people who each favour one."""

from io import BytesIO

import numpy as np
from PIL import Image
from scipy.sparse import csr_array

from engine.catalog import NO_STARS, Catalog, Dataset
from engine.food.grading.nutri_score import grade_for
from store.records import GradeParts, Nutrition, Recipe, RecipeFacts, Scores

THEMES = {
    "Soup": ("stock leek barley carrot celery lentil thyme", "simmer ladle pot broth skim", 5),
    "Cake": ("flour sugar cocoa vanilla icing almond cream", "bake whisk oven tin cool", 11),
    "Salad": ("lettuce radish cucumber feta olive mint lemon", "toss rinse bowl dress chill", 8),
}
PER_THEME = 16
RECIPES = PER_THEME * len(THEMES)


def photo(pixels):
    file = BytesIO()
    Image.fromarray(np.asarray(pixels, dtype=np.uint8)).save(file, "PNG")
    return file.getvalue()


def catalog_of(recipes, facts=None):
    facts = facts or [RecipeFacts(foods=recipe.ingredients) for recipe in recipes]
    names = [recipe.name for recipe in recipes]
    return Catalog(names, [recipe.tags for recipe in recipes], facts, recipes.__getitem__)


def themed_catalog():
    random = np.random.default_rng(0)
    recipes, facts = [], []
    for theme, (dish, (pantry, verbs, fsa)) in enumerate(THEMES.items()):
        for _ in range(PER_THEME):
            foods = tuple(random.choice(pantry.split(), 4, replace=False).tolist())
            pixels = random.integers(60 * theme, 20 + 115 * theme, (8, 8, 3))
            recipes.append(
                Recipe(
                    "test",
                    str(len(recipes)),
                    f"{foods[0].title()} and {foods[1].title()} {dish}",
                    ingredients=tuple(f"100 g {food}" for food in foods),
                    steps=tuple(random.choice(verbs.split(), 4).tolist()),
                    tags=(dish.lower(),),
                    photo=photo(pixels),
                )
            )
            points = len(recipes) * 7 % 30 - 5
            graded = grade_for(points), points, False
            facts.append(
                RecipeFacts(
                    foods=foods,
                    grams=tuple(random.uniform(20, 200, 4).tolist()),
                    nutrition=Nutrition(400, *random.uniform(2, 40, 7).tolist()),
                    scores=Scores(random.uniform(0, 300), int(random.integers(7)), 7, fsa, *graded),
                    grade_parts=GradeParts("food", *[0] * 8),
                    course="main",
                    dish=recipes[-1].name.lower(),
                )
            )
    return catalog_of(recipes, facts)


def themed_dataset(people=90):
    random = np.random.default_rng(1)
    own = np.arange(people)[:, None] % len(THEMES) == np.arange(RECIPES) // PER_THEME
    stars = np.where(
        own,
        random.choice([0, 4, 5, NO_STARS], own.shape, p=[0.4, 0.15, 0.4, 0.05]),
        random.choice([0, 1, 3, 5], own.shape, p=[0.91, 0.04, 0.03, 0.02]),
    )
    stars[:, -1] = 0  # nobody has rated the last recipe
    ids = [str(row) for row in range(max(people, RECIPES))]
    return Dataset(rows(stars), themed_catalog(), ids[:RECIPES], ids[:people])


def rows(stars):
    return csr_array(np.asarray(stars, dtype=np.float32))


def person(ratings, recipes=RECIPES):
    stars = np.zeros((1, recipes))
    stars[0, list(ratings)] = list(ratings.values())
    return rows(stars)

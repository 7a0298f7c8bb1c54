"""A small made-up Food.com: 72 recipes in six kinds, and 160 raters who each favour two kinds."""

import csv
import random

KINDS = {
    "soup": (["leek", "lentil", "tomato", "pumpkin", "barley", "cabbage"], ["celery", "carrots"]),
    "cake": (["lemon", "walnut", "apple", "banana", "coffee", "cherry"], ["sugar", "eggs"]),
    "curry": (["chicken", "lamb", "chickpea", "spinach", "prawn", "potato"], ["cumin", "ginger"]),
    "pasta": (["bacon", "mushroom", "tuna", "broccoli", "olive", "pea"], ["parmesan", "basil"]),
    "salad": (["feta", "beet", "avocado", "cucumber", "quinoa", "radish"], ["lettuce", "mint"]),
    "stew": (["beef", "pork", "turnip", "parsnip", "sausage", "venison"], ["thyme", "bay leaf"]),
}
RECIPE_COLUMNS = [
    "name",
    "id",
    "minutes",
    "contributor_id",
    "submitted",
    "tags",
    "nutrition",
    "n_steps",
    "steps",
    "description",
    "ingredients",
    "n_ingredients",
]


def recipes():
    """(id, kind, name, ingredients) for each."""
    rows = []
    for kind, (stars, base) in KINDS.items():
        for style, extra in (("simple", "water"), ("spiced", "paprika")):
            for star in stars:
                rows.append(
                    (
                        str(100 + len(rows)),
                        kind,
                        f"{style} {star} {kind}",
                        [star, *base, extra, "salt"],
                    )
                )
    return rows


def ratings():
    """Stars by (person, recipe), where 0 is cooked without stars."""
    dice, given = random.Random(7), {}
    for person in range(160):
        favourites = dice.sample(list(KINDS), 2)
        for id_, kind, _, _ in recipes():
            if dice.random() < (0.45 if kind in favourites else 0.04):
                choices = [5, 5, 5, 4, 4, 3, 0] if kind in favourites else [1, 2, 3, 4]
                given[f"u{person}", id_] = dice.choice(choices)
    return given


def write_csv(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return path


def recipe_row(id_, name, ingredients, nutrition=(400, 20, 30, 25, 40, 15, 17), minutes=30):
    steps = ["cook it all"]
    return [
        name,
        id_,
        minutes,
        "",
        "",
        [],
        list(nutrition),
        1,
        steps,
        "",
        ingredients,
        len(ingredients),
    ]


def write_foodcom(folder, recipe_rows, given):
    folder.mkdir(exist_ok=True)
    write_csv(folder / "RAW_recipes.csv", [RECIPE_COLUMNS, *recipe_rows])
    rows = [[person, recipe, "2020-01-01", stars, ""] for (person, recipe), stars in given.items()]
    write_csv(
        folder / "RAW_interactions.csv",
        [["user_id", "recipe_id", "date", "rating", "review"], *rows],
    )
    return folder


def write_kitchen(folder):
    dice, rows = random.Random(3), []
    for id_, _, name, ingredients in recipes():
        fat, protein, carbs = dice.uniform(5, 50), dice.uniform(15, 60), dice.uniform(10, 25)
        kcal = 9 * 0.65 * fat + 4 * 0.5 * protein + 4 * 3 * carbs
        shares = (
            kcal,
            fat,
            dice.uniform(5, 90),
            dice.uniform(3, 70),
            protein,
            fat * dice.random(),
            carbs,
        )
        rows.append(
            recipe_row(id_, name, ingredients, map(round, shares), dice.choice([15, 40, 90]))
        )
    return write_foodcom(folder, rows, ratings())

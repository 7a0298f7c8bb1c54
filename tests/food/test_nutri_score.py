"""The algorithm against results that Open Food Facts publishes, and against the rules' tables."""

import pytest

from engine.food.grading.nutri_score import Per100g, grade_for, points_for, total_points

# These are from the expected results of openfoodfacts-server's tests, under their names there.
PUBLISHED = {
    "cookies": (Per100g(3460, 0, 15, 0), "food", 20, "E"),
    "breakfast-cereals": (Per100g(2450, 31, 1.03, 0.5525, 10.3, 6.9), "food", 14, "D"),
    "mushrooms": (Per100g(667, 1.1, 1.2, 1, 2.4, 10.9, 69), "food", -1, "A"),
    "red-meat": (Per100g(82, 0, 10, 0, 50), "red meat", 7, "C"),
    "milk": (Per100g(3378, 10, 5, 0, 5, 2), "drink", 15, "E"),
}


def scored(food, category="food"):
    points = total_points(points_for(food, category))
    return points, grade_for(points, category)


@pytest.mark.parametrize("name", PUBLISHED)
def test_published_results(name):
    food, category, *expected = PUBLISHED[name]
    assert scored(food, category) == tuple(expected)


@pytest.mark.parametrize(
    ("fat", "saturates", "produce", "points", "grade"),
    [(92, 14, 100, 0, "B"), (100, 10, 0, 4, "C"), (82, 52, 0, 19, "E")],
    ids=["olive oil", "sunflower oil", "butter"],
)
def test_fats_go_by_their_saturates(fat, saturates, produce, points, grade):
    food = Per100g(3500, 0, saturates, 0, produce_percent=produce, fat=fat)
    assert scored(food, "fat") == (points, grade)


@pytest.mark.parametrize(
    ("field", "part", "threshold", "points"),
    [
        ("energy_kj", "energy", 335, 1), ("energy_kj", "energy", 3350, 10),
        ("sugars", "sugars", 3.4, 1), ("sugars", "sugars", 51, 15),
        ("saturates", "saturates", 10, 10), ("salt", "salt", 0.6, 3), ("salt", "salt", 4, 20),
        ("protein", "protein", 17, 7), ("fibre", "fibre", 3, 1), ("fibre", "fibre", 7.4, 5),
        ("produce_percent", "produce", 60, 2), ("produce_percent", "produce", 80, 5),
    ],
)  # fmt: skip
def test_a_point_needs_more_than_its_threshold(field, part, threshold, points):
    def earned(amount):
        return getattr(points_for(Per100g(0, 0, 0, 0)._replace(**{field: amount})), part)

    assert earned(threshold) < earned(threshold + 0.01) == points


def test_protein_cannot_make_up_for_much_fat_and_salt_except_in_cheese():
    cheese = Per100g(1600, 0, 17, 0.8, 28)
    assert scored(cheese) == (17, "D")
    assert scored(cheese, "cheese") == (10, "C")


def test_a_sweetener_counts_only_in_a_drink_and_no_drink_is_an_a():
    diet = Per100g(2, 0, 0, 0, sweetened=True)
    assert scored(diet, "drink") == (4, "C")
    assert scored(diet) == (0, "A")
    assert scored(Per100g(0, 0, 0, 0, 9, 9, 100), "drink")[1] == "B"


def test_the_borders_between_grades():
    assert "".join(map(grade_for, (0, 1, 2, 3, 10, 11, 18, 19))) == "ABBCCDDE"
    assert "".join(grade_for(points, "drink") for points in (2, 3, 6, 7, 9, 10)) == "BCCDDE"
    assert "".join(grade_for(points, "fat") for points in (-6, -5, 2, 3)) == "ABBC"

import ast
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from store.readers.cells import python_literal
from store.readers.durations import MAX_MINUTES, read_minutes
from store.readers.nutrition import read_grams, read_nutrition
from store.readers.servings import read_servings
from store.records import NUTRIENTS, Nutrition

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
PIECES = [*"0123456789 .,/-:()%½⁄²٣PTHMD", "min", "h", "g", "mg", "kJ", "kcal", "e", "9" * 99]
TEXT = st.lists(st.sampled_from(PIECES)).map("".join) | st.text()
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["value", "unit"]), inner),
    max_leaves=4,
)


@pytest.mark.parametrize(
    ("value", "minutes"),
    [
        ("P1W", 10080), ("P0Y0M1DT2H30M0.000S", 1590), ("PT1.5H", 90), ("PT90S", 2), ("pt5m", 5),
        ("1½ hours", 90), ("1 1/2 hrs", 90), ("1h30", 90), ("1 Std. 10 Min.", 70), ("1:15", 75),
        ("20-25 minutes", 25), ("1 to 2 hours", 120), ("45 min - 1 hr", 60), ("45.0", 45),
        ("30 min (plus 2 h chilling)", 30), ("half an hour", 30), ("1,440", 1440), (45, 45),
        ({"minValue": "PT1H"}, 60), ([None, "PT1H"], 60), ("PT20-25M", 25),
        ("PT0M", None), ("-PT5M", None), ("PT-5M", None), ("overnight", None), ("4 servings", None),
        (2147483647, None), (True, None), ("", None),
    ],
)  # fmt: skip
def test_durations(value, minutes):
    assert read_minutes(value) == minutes


@seeded
@given(
    st.integers(0, 30),
    st.integers(0, 23),
    st.integers(1, 59),
    st.sampled_from(
        ["P{}DT{}H{}M", "{} days {} hours {} minutes", "{}d {}h {}m", "{} d, {} hr {}"]
    ),
)
def test_every_spelling_of_a_duration_gives_its_minutes(days, hours, minutes, spelling):
    assert read_minutes(spelling.format(days, hours, minutes)) == days * 1440 + hours * 60 + minutes


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({"calories": "1046 kJ / 251 kcal"}, Nutrition(251)),
        ({"calories": "1046 kJ"}, Nutrition(250)),
        ({"Energy (kJ)": "1,046"}, Nutrition(250)),
        ({"calories": "1.250 kcal", "sodiumContent": "1,200 mg"}, Nutrition(1250, sodium_mg=1200)),
        (
            {"kcal": "1 250,5", "sodium": "1.200", "fat": "#DIV/0!"},
            Nutrition(1250.5, sodium_mg=1200),
        ),
        ({"kcal": "1.2505E+03"}, Nutrition(1250.5)),
        ({"fatContent": "1,250 g", "sugarContent": "500 mg"}, Nutrition(fat_g=1.25, sugar_g=0.5)),
        ({"fatContent": "12% (8 g)", "sugarContent": "12%"}, Nutrition(fat_g=8)),
        (
            {"fatContent": {"value": 3, "unitText": "g"}, "fiberContent": ["0 g"]},
            Nutrition(fat_g=3, fibre_g=0),
        ),
        (
            {"calories": 90, "fatContent": "-3", "transFatContent": "1", "sugarContent": "trace"},
            Nutrition(90),
        ),
        ({"calories": "0", "fatContent": "0 g"}, Nutrition()),
        (
            "250 calories; 7 g fat (2 g saturated fat), salt 1 g",
            Nutrition(250, 7, 2, sodium_mg=400),
        ),
        ("Calories 90 Total Fat 3g Sodium 20mg", Nutrition(90, 3, sodium_mg=20)),
        ("Per serving: 300 kcal, 12g protein", Nutrition(300, protein_g=12)),
    ],
)
def test_nutrition(values, expected):
    assert read_nutrition(values) == expected


@seeded
@given(
    st.integers(1, 9999),
    st.sampled_from(".,"),
    st.sampled_from(["{} g", "{}g", "{} grams", "about {} g (3 g added)", "{} G, 12%"]),
)
def test_every_spelling_of_grams_gives_the_amount(hundredths, point, spelling):
    text = spelling.format(f"{hundredths / 100:.2f}".replace(".", point))
    assert read_nutrition({"fatContent": text, "sodiumContent": text}) == Nutrition(
        fat_g=hundredths / 100, sodium_mg=hundredths * 10
    )


@pytest.mark.parametrize(
    ("size", "grams"),
    [("1 cup (240 g)", 240), ("4 oz", 113.4), ("1.5 cups", None), ("1 g", None), ("250 ml", None)],
)
def test_serving_weights(size, grams):
    assert read_grams(size) == grams


@pytest.mark.parametrize(
    ("value", "servings"),
    [
        (4, 4), ("Serves 4-6", 4), ("serves six", 6), ("2 Portion(en)", 2), ("24 cookies", 24),
        ("2 dozen", 24), ("1 loaf (12 slices)", 12), ("2 cups, serves 8", 8), ("2,5", 2.5),
        (["2 cups", "8 servings"], 8), ({"value": 3}, 3),
        ("1 hr 30 mins", None), ("PT40M", None), ("500 g", None), ("2-3 cups", None), ("0", None),
        ("1 9-inch pie", None), ("1 loaf", None), ("cook for 40 minutes", None), ("0:40", None),
    ],
)  # fmt: skip
def test_servings(value, servings):
    assert read_servings(value) == servings


@seeded
@given(JSON)
def test_any_value_gives_a_sane_amount_or_none(value):
    assert 0 < (read_minutes(value) or 1) <= MAX_MINUTES
    assert 0 < (read_servings(value) or 1) < math.inf
    for nutrition in (read_nutrition(value), read_nutrition(dict.fromkeys(NUTRIENTS, value))):
        assert all(0 <= (getattr(nutrition, name) or 0) < math.inf for name in NUTRIENTS)


WORDS = st.lists(st.sampled_from(["u", "True", "None", "'", '"', "\\", ": ", "é"])).map("".join)
LITERALS = st.recursive(
    st.none() | st.booleans() | st.integers() | WORDS,
    lambda inner: st.lists(inner) | st.dictionaries(WORDS, inner) | st.tuples(inner),
    max_leaves=4,
)


@seeded
@given(LITERALS)
def test_a_printed_value_is_read_as_python_reads_it(value):
    for cell in (repr(value), f"{{u'menu': {value!r}}}"):
        assert python_literal(cell, "values") == ast.literal_eval(cell)

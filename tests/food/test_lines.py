import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.food.lines import read_line, scale_line

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)

PIECES = [
    *"0123456789 /-.,()x½¾⁄–%", "cup", "g", "oz", "can", " plus ", " or ", " to ", "a ", "half ",
    "juice of ", "dozen", "eggs", "inch", "For the top: ", " of ", "flour",
]  # fmt: skip
awkward_lines = st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=30)


@pytest.mark.parametrize(
    ("line", "quantity", "unit", "text"),
    [
        ("1 1/2 cups flour", 1.5, "cup", "flour"),
        ("1-1/2 c. flour", 1.5, "cup", "flour"),
        ("1½ cups flour", 1.5, "cup", "flour"),
        ("1 ½ cups flour", 1.5, "cup", "flour"),
        ("1 and 1⁄2 cups of flour", 1.5, "cup", "flour"),
        ("11/2 tsp salt", 5.5, "tsp", "salt"),
        ("1,5 kg potatoes", 1.5, "kg", "potatoes"),
        ("1,000 g potatoes", 1000, "g", "potatoes"),
        (".5 l milk", 0.5, "l", "milk"),
        ("250g butter", 250, "g", "butter"),
        ("2–3 heaped Tbsp. sugar", 2.5, "tbsp", "sugar"),
        ("1/2 to 1 t salt", 0.75, "tsp", "salt"),
        ("1 T oil", 1, "tbsp", "oil"),
        ("4 fl. oz. cream", 4, "fl oz", "cream"),
        ("half a cup of milk", 0.5, "cup", "milk"),
        ("Pinch of salt", 1, "pinch", "salt"),
        ("two eggs", 2, None, "eggs"),
        ("3 cloves garlic", 3, "clove", "garlic"),
        ("3 cloves", 3, None, "cloves"),
        ("2 T-bone steaks", 2, None, "T-bone steaks"),
        ("Flour, 200 g", 200, "g", "Flour, 200 g"),
    ],
)
def test_amounts_are_read(line, quantity, unit, text):
    read = read_line(line)
    assert (read.amount.quantity, read.amount.unit, read.text) == (quantity, unit, text)


@pytest.mark.parametrize(
    "line", ["salt, to taste", "2% milk", "half and half", "five spice powder", "a little oil"]
)
def test_a_line_without_a_quantity_has_none_and_is_not_scaled(line):
    assert read_line(line).amount is None
    assert scale_line(line, 3) == line


@pytest.mark.parametrize(
    ("line", "factor", "scaled"),
    [
        ("1 cup flour", 1.5, "1½ cups flour"),
        ("2 cups flour", 1 / 3, "⅔ cup flour"),
        ("⅛ tsp salt", 0.5, "1/16 tsp salt"),
        ("250g butter", 1 / 3, "83g butter"),
        ("1,5 kg potatoes", 0.5, "0.75 kg potatoes"),
        ("2-3 tbsp oil", 2, "4-6 tbsp oil"),
        ("2 (14 oz) cans tomatoes", 0.5, "1 (14 oz) can tomatoes"),
        ("2 x 400 g cans tomatoes", 2, "4 x 400 g cans tomatoes"),
        ("1 can (14 oz) tomatoes", 2, "2 cans (14 oz) tomatoes"),
        ("400 g tin tomatoes", 2, "2 × 400 g tin tomatoes"),
        ("9-inch pie crust", 2, "2 × 9-inch pie crust"),
        ("1 cup (120 g) flour", 2, "2 cups (240 g) flour"),
        ("100g/4oz butter", 2, "200g/8oz butter"),
        ("1 cup plus 2 tbsp sugar", 2, "2 cups plus 4 tbsp sugar"),
        ("1 tbsp thyme (or 1 tsp dried)", 3, "3 tbsp thyme (or 3 tsp dried)"),
        ("1 tsp cornflour mixed with 2 tbsp water", 2, "2 tsp cornflour mixed with 4 tbsp water"),
        ("500 g beef, cut in 2 cm cubes", 2, "1000 g beef, cut in 2 cm cubes"),
        ("4 salmon fillets (150 g each)", 0.5, "2 salmon fillets (150 g each)"),
        ("Juice of 2 lemons", 2, "Juice of 4 lemons"),
        ("Topping: 50 g almonds", 2, "Topping: 100 g almonds"),
    ],
)
def test_lines_are_scaled(line, factor, scaled):
    assert scale_line(line, factor) == scaled


@seeded
@given(st.integers(1, 64), st.sampled_from(["cups", "tbsp", "g", "kg", ""]), st.floats(0.25, 12))
def test_a_scaled_line_reads_back_as_the_scaled_quantity(quarters, unit, factor):
    read = read_line(scale_line(f"{quarters}/4 {unit} plums", factor))
    assert read.amount.quantity == pytest.approx(quarters / 4 * factor, rel=0.05, abs=0.0626)
    assert read.text == "plums"


@seeded
@given(awkward_lines)
def test_any_line_is_read_scaled_and_analysed(analyse, line):
    amount = read_line(line).amount
    assert amount is None or amount.quantity >= 0
    assert scale_line(line, 1) == line
    assert bool(scale_line(line, 2.5)) == bool(line)
    facts = analyse(line, "100 g peanuts", name=line, steps=(line,), servings=2)
    assert "peanuts" in {finding.allergen for finding in facts.allergens}

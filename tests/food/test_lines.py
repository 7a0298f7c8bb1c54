import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.food.lines import read_line
from engine.food.scaling import scale_line
from engine.food.units import in_unit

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
        ("11/2 tsp salt", 1.5, "tsp", "salt"),
        ("1.000 g potatoes", 1000, "g", "potatoes"),
        ("1 000 g potatoes", 1000, "g", "potatoes"),
        ("1.250 kg potatoes", 1.25, "kg", "potatoes"),
        ("1,250 kg potatoes", 1.25, "kg", "potatoes"),
        ("1 lb 8 oz potatoes", 1.5, "lb", "potatoes"),
        ("200g-300g rice", 250, "g", "rice"),
        ("half a dozen eggs", 6, None, "eggs"),
        ("2 strip steaks", 2, None, "strip steaks"),
        ("3 garlic cloves", 3, "clove", "garlic cloves"),
        ("2 sachet(s) Chicken Stock Paste", 2, "sachet", "Chicken Stock Paste"),
        ("Optional: 2 drops colouring", 2, "drop", "colouring"),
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
    "line",
    [
        "salt, to taste",
        "2% milk",
        "half and half",
        "five spice powder",
        "5 spice powder",
        "00 flour",
        "a little oil",
    ],
)
def test_a_line_without_a_quantity_has_none_and_is_not_scaled(line):
    assert read_line(line).amount is None
    assert scale_line(line, 3) == line


@pytest.mark.parametrize(
    ("line", "factor", "scaled"),
    [
        ("1 cup flour", 1.5, "1½ cups flour"),
        ("2 cups flour", 1 / 3, "⅔ cup flour"),
        ("⅛ tsp salt", 0.5, "1 pinch salt"),
        ("250g butter", 1 / 3, "85g butter"),
        ("1,5 kg potatoes", 0.5, "750 g potatoes"),
        ("2-3 tbsp oil", 2, "4-6 tbsp oil"),
        ("2 (14 oz) cans tomatoes", 0.5, "1 (14 oz) can tomatoes"),
        ("2 x 400 g cans tomatoes", 2, "4 x 400 g cans tomatoes"),
        ("1 can (14 oz) tomatoes", 2, "2 cans (14 oz) tomatoes"),
        ("400 g tin tomatoes", 2, "2 × 400 g tin tomatoes"),
        ("9-inch pie crust", 2, "2 × 9-inch pie crust"),
        ("1 cup (120 g) flour", 2, "2 cups (240 g) flour"),
        ("100g/4oz butter", 2, "200g/8oz butter"),
        ("1 cup plus 2 tbsp sugar", 2, "2¼ cups sugar"),
        ("1 tbsp thyme (or 1 tsp dried)", 3, "3 tbsp thyme (or 1 tbsp dried)"),
        ("1 tsp cornflour mixed with 2 tbsp water", 2, "2 tsp cornflour mixed with 4 tbsp water"),
        ("500 g beef, cut in 2 cm cubes", 2, "1 kg beef, cut in 2 cm cubes"),
        ("4 salmon fillets (150 g each)", 0.5, "2 salmon fillets (150 g each)"),
        ("Juice of 2 lemons", 2, "Juice of 4 lemons"),
        ("Topping: 50 g almonds", 2, "Topping: 100 g almonds"),
        ("1.500 g potatoes", 2, "3 kg potatoes"),
        ("1 lb 8 oz potatoes", 2, "3 lb potatoes"),
        ("500g/1lb 2oz beef mince", 2, "1kg/2¼ lb beef mince"),
        ("3 eggs, beaten", 1.5, "5 eggs, beaten"),
        ("2 large egg yolks", 0.5, "1 large egg yolk"),
        ("1 tomato, chopped", 3, "3 tomatoes, chopped"),
        ("1 onion", 0.5, "½ onion"),
        ("¼ tsp salt", 1.5, "scant ½ tsp salt"),
        ("¾ cup milk", 0.5, "6 tbsp milk"),
        ("1 tbsp oil", 1 / 3, "1 tsp oil"),
        ("¾ cup milk", 0.8, "½ cup plus 2 tbsp milk"),
        ("2 eggs plus 1 yolk", 2, "4 eggs plus 2 yolks"),
        ("1 cup butter (2 sticks)", 0.5, "½ cup butter (1 stick)"),
        ("1 kg beef, cut into 50 g pieces", 2, "2 kg beef, cut into 50 g pieces"),
        ("Pinch of salt", 2, "2 pinches of salt"),
        ("Leek x2", 2, "Leek x4"),
        ("Red pepper (0.5pcs)", 2, "Red pepper (1pcs)"),
        ("Vegetable stock mix (11g) x2", 1.5, "Vegetable stock mix (11g) x3"),
        ("Chopped tomatoes (200g)", 2, "Chopped tomatoes (400g)"),
        ("1 tsp salt (not scaled)", 2, "1 tsp salt (not scaled)"),
    ],
)
def test_lines_are_scaled(line, factor, scaled):
    assert scale_line(line, factor) == scaled


@pytest.mark.parametrize(
    ("line", "system", "converted"),
    [
        ("2 cups flour", "metric", "250 g flour"),
        ("1 cup milk", "metric", "235 ml milk"),
        ("1 cup zorgle", "metric", "235 ml zorgle"),
        ("1½ lb. potatoes", "metric", "680 g potatoes"),
        ("2 sticks butter", "metric", "225 g butter"),
        ("2 (14 oz) cans tomatoes", "metric", "2 (395 g) cans tomatoes"),
        ("2 tbsp oil", "metric", "2 tbsp oil"),
        ("1 cup (120 g) flour", "metric", "1 cup (120 g) flour"),
        ("250g plain flour", "us", "2 cups plain flour"),
        ("500 g beef", "us", "18 oz beef"),
        ("30 ml oil", "us", "2 tbsp oil"),
        ("400 g tin tomatoes", "us", "14 oz tin tomatoes"),
        ("3 eggs", "us", "3 eggs"),
    ],
)
def test_lines_are_converted(knowledge, line, system, converted):
    assert knowledge.parse(line).scaled(system=system) == converted


@pytest.mark.parametrize(
    ("line", "name", "quantity", "unit", "grams"),
    [
        ("2 x 400g/14oz tins chickpeas, drained", "chickpeas", 800, "g", 800),
        ("2 1- to 1¼-pound pork tenderloins", "pork tenderloin", 2.25, "lb", 1021),
        ("1/2 cup minus 2 tablespoons olive oil", "olive oil", 0.375, "cup", 81),
        ("1 cup (120 g) flour", "flour", 120, "g", 120),
        ("Coconut milk (200ml) x2", "coconut milk", 400, "ml", 406),
        ("Leek x2", "leeks", 2, None, 260),
        ("Red pepper (0.5pcs) x2", "red bell pepper", 1, None, 130),
        ("Eggs: 2", "eggs", 2, None, 100),
        ("Garlic clove x3", "garlic", 3, "clove", 9),
        ("2.5cm/1in piece ginger", "ginger", 1, None, 12.5),
    ],
)
def test_a_parsed_line_says_what_to_buy(knowledge, line, name, quantity, unit, grams):
    parsed = knowledge.parse(line)
    assert (parsed.name, parsed.amount) == (name, (pytest.approx(quantity), unit))
    assert parsed.grams_bought == pytest.approx(grams, abs=1)


@seeded
@given(st.integers(4, 64), st.sampled_from(["cup", "tbsp", "g", "kg", "lb"]), st.floats(0.25, 12))
def test_a_scaled_line_reads_back_as_the_scaled_quantity(quarters, unit, factor):
    read = read_line(scale_line(f"{quarters / 4} {unit} plums", factor))
    quantity = in_unit(read.amount.quantity, read.amount.unit, unit)
    assert quantity == pytest.approx(quarters / 4 * factor, rel=0.1, abs=0.0626 + (unit == "g") / 5)
    assert read.text == "plums"


@seeded
@given(awkward_lines)
def test_any_line_is_read_scaled_and_analysed(analyse, line):
    amount = read_line(line).amount
    assert amount is None or amount.quantity >= 0
    assert scale_line(line, 1) == line
    for system in (None, "metric", "us"):
        assert bool(scale_line(line, 2.5, system)) == bool(line)
    facts = analyse(line, "100 g peanuts", name=line, steps=(line,), servings=2)
    assert "peanuts" in {finding.allergen for finding in facts.allergens}

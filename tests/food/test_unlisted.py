"""Foods behind slips, and foods that a list lacks. The cases are model-written and -labelled."""

import pytest


def flagged(facts):
    diets = {conflict.diet for conflict in facts.diet_conflicts}
    return diets | {finding.allergen for finding in facts.allergens}


@pytest.mark.parametrize(
    ("line", "allergen"),
    [
        ("1 cup pecons", "tree nuts"),
        ("2 tbsp peanutchunks", "peanuts"),
        ("1 tbsp tahimi", "sesame"),
        ("50 g gorganzolla", "milk"),
        ("1 cup plum curd", "milk"),
    ],
)
def test_a_guess_names_the_allergen_and_leaves_the_line_unidentified(analyse, line, allergen):
    facts = analyse(line)
    assert allergen in flagged(facts)
    assert facts.unidentified == (line,)


@pytest.mark.parametrize(
    ("title", "lines", "step", "expected"),
    [
        ("Stew", "lentils", "Pour in the stock.", "celery"),
        ("Risotto", "rice;water", "Keep the stock warm.", "celery"),
        ("Rice", "rice;water", "Add hot broth.", "celery"),
        ("Balls", "peanut butter", "Melt with a knob of butter.", "milk"),
        ("Beans", "butter beans", "Melt the butter.", "milk"),
        ("Stir-fry", "oyster mushrooms", "Add the oysters.", "molluscs"),
        ("Eggs", "eggs", "Serve with toast for dipping.", "gluten"),
        ("Parcels", "spinach", "Lay out the filo sheets.", "gluten"),
        ("Salad", "lettuce", "For extra texture sprinkle walnuts.", "tree nuts"),
        ("Figs", "figs", "Decorate with pistachois.", "tree nuts"),
        ("Parfait", "strawberries", "Crush the biscuits.", "gluten"),
        ("Cod", "cod", "Dip in batter.", "gluten"),
        ("Beans on Toast", "beans", "Heat.", "gluten"),
        ("Roasties", "potatoes", "Toss in the dripping.", "vegetarian"),
        ("Dinner", "1 lb tenderloin, rubbed with salt", "Cook.", "vegetarian"),
    ],
)
def test_a_food_that_the_list_does_not_name_counts(analyse, title, lines, step, expected):
    assert expected in flagged(analyse(*lines.split(";"), name=title, steps=(step,)))


@pytest.mark.parametrize(
    ("title", "lines", "step"),
    [
        ("Vegetable Broth", "carrots;water", "Strain the stock."),
        ("Noodle Soup", "rice noodles;water", "Ladle the broth over the noodles."),
        ("Dal", "lentils;water", "Boil in a stockpot and skim."),
        ("Smoky, Creamy Lentils", "lentils;coconut milk", "Simmer."),
        ("Sticky Rice", "rice", "Cook in a steamer and shape into a mound."),
        ("Hamburger Buns", "rice flour", "Bake."),
        ("Cauliflower Steaks", "cauliflower", "Cut into steaks."),
        ("Lemonade", "lemons", "Serve in a wine glass."),
        ("Socca", "gram flour", "Make a batter."),
    ],
)
def test_a_plain_dish_suits_everyone(analyse, title, lines, step):
    facts = analyse(*lines.split(";"), name=title, steps=(step,))
    assert (flagged(facts), facts.unidentified) == (set(), ())


@pytest.mark.parametrize(
    ("title", "lines", "step", "food", "expected"),
    [
        ("Pavlova", "eggs;sugar", "Top with sliced kiwis.", "kiwi", True),
        ("Stew", "beef", "Garnish with porcini.", "mushroom", True),
        ("Stew", "beef;black pepper", "Add the bell pepper.", "bell pepper", True),
        ("Porcini Risotto", "rice", "Stir.", "mushroom", True),
        ("Pavlova", "eggs;For the kiwi topping:;sugar", "Bake.", "kiwi", True),
        ("Rolls", "flour", "Shape into balls the size of a kiwi.", "kiwi", False),
        ("Curry", "coconut milk", "Pour in the milk.", "milk", False),
    ],
)
def test_any_food_is_found_outside_the_list(analyse, knowledge, title, lines, step, food, expected):
    facts = analyse(*lines.split(";"), name=title, steps=(step,))
    assert (knowledge.food_named(food) in facts.unlisted) == expected


@pytest.mark.parametrize(
    ("title", "step", "expected"),
    [
        ("Stew", "Thicken with a beurre manié.", "milk"),
        ("Bake", "Cover with bechamel and bake.", "milk"),
        ("Pudding", "Crown with a meringue.", "eggs"),
        ("Truffles", "Roll in crushed amaretti.", "tree nuts"),
        ("Supper", "Put it on toast.", "gluten"),
        ("Supper", "Tuck into wraps with salad.", "gluten"),
        ("Bake", "Use bechamel between the layers.", "milk"),
        ("Pudding", "Hide under a crumble topping.", "gluten"),
        ("Supper", "Add a dollop of tartare.", "eggs"),
        ("Stew", "Season with Worcester.", "fish"),
        ("Stew", "Splash in some L&P.", "fish"),
        ("Kare-Kare", "Simmer.", "peanuts"),
        ("Fesenjan", "Simmer.", "tree nuts"),
    ],
)
def test_a_dish_that_the_list_cannot_make_is_bought(analyse, title, step, expected):
    assert expected in flagged(analyse("2 carrots", name=title, steps=(step,)))


def test_what_the_flour_has_become_is_not_bought(analyse):
    facts = analyse("flour", "sugar", "oil", name="Traybake", steps=("Put icing sugar on cake.",))
    assert flagged(facts).isdisjoint({"milk", "eggs"})


@pytest.mark.parametrize(
    ("short", "whole"),
    [
        ("2 tins chopped toms", "2 tins chopped tomatoes"),
        ("150ml dbl cream", "150ml double cream"),
        ("2 bnls sknls chix thighs", "2 chicken thighs"),
        ("1 c. brn sugar", "1 cup brown sugar"),
        ("2oz marg", "2oz margarine"),
        ("1 tbsp worc sce", "1 tbsp Worcestershire sauce"),
        ("3 sweet pots", "3 sweet potatoes"),
    ],
)
def test_a_cooks_shorthand_is_read_as_the_whole_words(analyse, short, whole):
    facts, expected = analyse(short), analyse(whole)
    assert (facts.foods, flagged(facts), facts.unidentified) == (
        expected.foods,
        flagged(expected),
        (),
    )

"""Recipes as they come out of chats, mails, posts and print. The texts are model-written."""

import pytest

LINES = ("200 g lentils", "1 onion, peeled and chopped", "2 tbsp oil")
STEPS = ("Fry the onion in the oil until it is soft and golden.", "Add the lentils and simmer.")
PLAIN, PROSE = "\n".join(LINES), "\n".join(STEPS)
DETAILS = "Serves 4 | Time: 30 min"


def marked(*marks):
    return "\n".join(mark + line for mark, line in zip(marks, LINES, strict=True))


@pytest.mark.parametrize(
    "text",
    [
        f"Soup\n{DETAILS}\nINGREDIENTS:\n{marked(*['▪️'] * 3)}\nMETHOD:\n{PROSE}",
        f"Soup\nServes 4 ⏱ 30 mins\n{marked('🫘 ', '🧅 ', '🫒')}\n\n{PROSE}",
        f"Soup\nfeeds 4\ntakes about half an hour\n\n{PLAIN}\n\n{PROSE}",
        f"Soup\nSERVES 4 PREP 10 MINS COOK 20 MINS\n\n{PLAIN}\n\n1 {STEPS[0]}\n2 {STEPS[1]}",
        f"Soup\nTotal Time:\n30 mins\nServings\n4\nIngredients\n{PLAIN}\n"
        f"Directions\n1\n{STEPS[0]}\n2\n{STEPS[1]}",
        f"Soup\n{DETAILS}\n\n200 g lentils\n1 onion, peeled and\nchopped\n2 tbsp oil\n\n"
        f"Fry the onion in the oil until it\nis soft and golden.\n{STEPS[1]}",
        f"[12/11/2026, 18:42:10] Mum: Soup\n{DETAILS}\n[12/11/2026, 18:42:55] Mum: {PLAIN}\n"
        f"12/11/2026, 18:44 - Mum: {PROSE}",
        f"From: Dad\nSubject: Fwd: Soup\n\n{DETAILS}\n\nYou need {LINES[0]}, {LINES[1]}, and "
        f"{LINES[2]}.\n\n{PROSE}\nSent from my phone",
    ],
)
def test_a_pasted_recipe_arrives_whole(read_one, text):
    recipe = read_one("note.txt", text)
    assert (recipe.name, recipe.servings, recipe.minutes) == ("Soup", 4, 30)
    assert (recipe.ingredients, recipe.steps) == (LINES, STEPS)


@pytest.mark.parametrize(
    "lines",
    [
        ("1 Onion", "2 Carrots", "3 Eggs", "200 g Rice"),
        ("200 g rice", "2 eggs", "salt and pepper", "parsley", "chopped walnuts"),
        ("200 g rice", "2 eggs", "🥜 2 tbsp butter"),
    ],
)
def test_lines_of_their_own_stay_as_they_are(read_one, lines):
    text = "\n".join(["Supper", "", "Ingredients", *lines, "", "Method", *STEPS])
    assert read_one("note.txt", text).ingredients == lines


def test_a_familys_own_column_titles_are_read(read_one):
    recipe = read_one(
        "a.csv", "Meal,Feeds,How long,What to buy,How\nDal,4,1/2 hr,200 g lentils,Boil."
    )
    assert (recipe.servings, recipe.minutes) == (4, 30)
    assert (recipe.ingredients, recipe.steps) == (("200 g lentils",), ("Boil.",))


def test_a_folders_table_of_recipes_with_unknown_titles_is_reported(read, write):
    write("all/soup.txt", f"Soup\nIngredients\n{PLAIN}")
    write("all/bills.csv", "Month,Paid\nMay,20\n")
    table = write("all/tea.csv", "Tea,Stuff\nDal,200 g lentils; 1 tsp cumin; 2 tbsp oil\n")
    (skipped,) = read(table.parent).skipped
    assert skipped.where.endswith("tea.csv")


def test_a_page_without_headings_gives_its_name_and_servings(read_one):
    body = "<br>".join(["Serves 4", *LINES, "2 eggs", *STEPS])
    recipe = read_one(
        "a.html", f"<html><title>Soup :: Our cookbook</title><body>{body}</body></html>"
    )
    assert (recipe.name, recipe.servings) == ("Soup", 4)

"""Recipes as people keep them in notes. The texts are model-written."""

import pytest

from store.errors import DataError
from store.readers import read_text

LINES = ("200 g lentils", "1 onion, chopped", "salt")
STEPS = ("Fry the onion.", "Add the lentils and simmer for 20 minutes.")
LIST, PLAIN = "".join(f"- {line}\n" for line in LINES), "".join(f"{line}\n" for line in LINES)
NUMBERED, PROSE = f"1. {STEPS[0]}\n2. {STEPS[1]}\n", f"{STEPS[0]}\n{STEPS[1]}\n"


@pytest.mark.parametrize(
    "text",
    [
        f"# Soup\n\nServes 4\n\n## Ingredients\n{LIST}\n## Method\n{NUMBERED}",
        f"Soup\n====\n**Serves:** 4\n\nIngredients\n-----------\n{LIST}\nSteps\n-----\n{NUMBERED}",
        f"Soup\n4 servings\nINGREDIENTS\n{PLAIN}DIRECTIONS\n{PROSE}",
        f"Soup\nserves 4\n\n{PLAIN}\n{PROSE}",
        f"Soup\nServes 4\n{PLAIN}{PROSE}",
        f"Soup\nServes 4\n{PLAIN}{NUMBERED}",
        f"Soup\n\nYou will need:\n{PLAIN}\nWhat to do:\n{PROSE}\nServes 4",
        f"Title: Soup\nServings: 4\nIngredients: {'; '.join(LINES)}\n"
        f"Method: 1. {STEPS[0]} 2. {STEPS[1]}",
        f"# Soup\n\n**4 servings**\n\n---\n\n- *200 g* lentils\n"
        f"- *1* onion, chopped\n- salt\n\n---\n\n{PROSE}",
        f"## Soup\nservings:: 4\n### 🛒 Ingredients\n"
        f"{LIST.replace('- ', '- [ ] ')}### 🍳 Steps\n{NUMBERED}",
        f"**Soup**\n\n**Ingredients (serves 4):**\n{LIST.replace('-', '•')}\n"
        f"**Instructions:**\n{NUMBERED}",
        f"# Soup\n- 🍽️ Servings: 4\n## Method\n{NUMBERED}## Ingredients\n{LIST}",
        f"# Soup\nServes 4\n## Zutaten\n1. {LINES[0]}\n2. {LINES[1]}\n3. salt\n"
        f"## Zubereitung\n{PROSE}",
        "# Soup\nServes 4\n## Ingredients\n| Ingredient | Amount |\n|---|--:|\n"
        "| lentils | 200 g |\n"
        f"| onion, chopped | 1 |\n| salt | |\n## Steps\n{NUMBERED}",
        f"# Soup\nServes 4\n## Ingredients\n{LIST}## Steps\nStep 1\n{STEPS[0]}\n"
        f"\nStep 2\n{STEPS[1]}",
        f"# Soup\nServes 4\n## Ingredients\n{LIST}## Steps\n1. {STEPS[0]}\n"
        f"2. Add the lentils and\n"
        "   simmer for 20 minutes.",
        f"---\nlayout: recipe\ntitle: Soup\nyield: 4\ningredients:\n"
        f"{LIST}directions:\n- {STEPS[0]}\n"
        f"- {STEPS[1]}\n---\n",
        f"---\ntitle: Soup\nserves: 4\ningredients:\n{LIST}---\n{NUMBERED}",
        f'+++\ntitle = "Soup"\nservings = 4\n+++\n## Ingredients\n{LIST}## Steps\n{NUMBERED}',
    ],
)
def test_one_recipe_in_many_hands(read_one, text):
    for recipe in (read_text(text), read_one("note.md", text.replace("\n", "\r\n"))):
        assert (recipe.name, recipe.servings) == ("Soup", 4)
        assert (recipe.ingredients, recipe.steps, recipe.notes) == (LINES, STEPS, ())


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Toast\nbread\nbutter\n\nToast the bread.", ("bread", "butter")),
        ("Tea\n1 tea bag", ("1 tea bag",)),
        (
            "Pie\n\nPastry:\n200 g flour\n\nFilling:\n3 apples\n\nBake it.",
            ("Pastry:", "200 g flour", "Filling:", "3 apples"),
        ),
        (
            "# Pie\n## Pastry\n- 200 g flour\n\nRub it in well.\n## Filling\n"
            "- 3 apples\n\nBake it.",
            ("Pastry:", "200 g flour", "Filling:", "3 apples"),
        ),
        (
            "# Pie\n## Ingredients\n- 200 g flour\n## Steps\nMix it.\n## Topping\n- 50 g pecans",
            ("200 g flour", "Topping:", "50 g pecans"),
        ),
        (
            "Pie\n200 g flour\n"
            "A good handful of whatever herbs you have in the garden.\n2 eggs\nMix it.",
            ("200 g flour", "A good handful of whatever herbs you have in the garden.", "2 eggs"),
        ),
        ("Pie\nIngredients\n- 2*400 g tins of **beans**", ("2*400 g tins of beans",)),
        (
            "Pie\nIngredients\n- 1 [[Basics/Pastry|crust]]\n- [jam](red-jam.md)\n"
            "- [salt](https://x.org)",
            ("1 Pastry (linked)", "jam (see red jam recipe)", "salt"),
        ),
        (
            "---\ntitle: Pie: the best\ncomponents:\n- Crust\ndirections:\n- Bake.\n---\n",
            ("Crust (see recipe)",),
        ),
    ],
)
def test_lists(text, lines):
    assert read_text(text).ingredients == lines


def test_the_rest_of_a_note_is_kept(read, write, photo):
    write("attachments/soup.jpg", photo)
    text = (
        "---\ntags: quick winter\naliases: [Dal]\nallergens: [celery]\n---\n![[soup.jpg]]\n"
        f"Good when cold.\nPrep: 10 min | Cook: 1 hr\n#dinner\n## Ingredients\n"
        f"{LIST}## Steps\n{NUMBERED}"
        "## Variations\n- Add walnuts.\n\n> [!tip]\n> Freeze it.\n\n"
        "Source: [here](https://x.org/soup)"
    )
    (soup,) = read(write("Lentil Soup.md", text)).recipes
    assert (soup.name, soup.description, soup.minutes) == ("Lentil Soup", "Good when cold.", 70)
    assert (soup.tags, soup.aliases) == (("quick", "winter", "dinner"), ("Dal",))
    assert soup.notes == ("Allergens: celery", "Variations: Add walnuts.", "tip: Freeze it.")
    assert (soup.url, soup.photo) == ("https://x.org/soup", photo)


def test_a_folder_of_notes(read, write, tmp_path):
    write("diary.md", "# Monday\n- call Sam\n- 2 things to post\n")
    write("shopping.txt", "2 eggs\n500 g flour\n")
    write("empty list.md", "# Stew\n## Ingredients\n## Steps\nStir it all.\n")
    write("book.md", f"# My recipes\n## A\n### Ingredients\n{LIST}## B\n### Ingredients\n- 1 egg")
    write("cake.md", f"# Cake\n## Base\n### Ingredients\n{LIST}## Top\n### Ingredients\n- 1 egg")
    found = read(tmp_path)
    assert {r.name: r.ingredients[-1] for r in found.recipes} == {
        "A": "salt",
        "B": "1 egg",
        "Cake": "1 egg",
    }
    assert ["empty list.md" in each.where for each in found.skipped] == [True]


@pytest.mark.parametrize("text", ["", "Soup", "Just boil whatever you have in the fridge."])
def test_text_that_is_no_recipe_says_what_is_needed(text):
    with pytest.raises(DataError, match="one to a line"):
        read_text(text)


def test_real_notes(read, shared_data):
    found = read(shared_data / "formats/markdown.zip")
    assert len(found.recipes) >= 200 and sum(bool(r.steps) for r in found.recipes) >= 200


@pytest.mark.parametrize(
    "text",
    [
        "Soup (serves 4)\n200 g lentils, 1 onion, 2 tbsp oil\nFry the onion.",
        "Soup\n\nFor 4: 200 g lentils, 1 onion, 2 tbsp oil.\n\nFry the onion.",
        "Soup\nServes 4\nIngredients\n200\ng\nlentils\n1\nonion\n2\ntbsp\noil\nHow\nFry the onion.",
        "Soup (4 people, 20 min)\n🔸200 g lentils\n🔸1 onion\n🔸2 tbsp oil\n1️⃣ Fry the onion.",
        "Soup\nServes 4\nQty\tUnit\tItem\n200\tg\tlentils\n1\t\tonion\n2 tbsp oil\nFry the onion.",
    ],
)
def test_pasted_and_hurried_text_keeps_its_amounts(read_one, text):
    recipe = read_one("soup.txt", text)
    assert (recipe.name, recipe.servings, recipe.steps) == ("Soup", 4, ("Fry the onion.",))
    assert recipe.ingredients == ("200 g lentils", "1 onion", "2 tbsp oil")

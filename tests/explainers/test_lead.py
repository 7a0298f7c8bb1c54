"""The leading reason, as a cook reads it."""

import gzip
import json
import re
from itertools import product
from random import Random

import numpy as np
import pytest

from engine.application import Application
from engine.application.models import build_settings
from engine.evaluation.people import taste_of
from engine.marks import marks_of
from engine.precompute.model import Model
from engine.recommenders.registry import create
from engine.sentences.links import link_between
from engine.sentences.phrases import short_name
from store.readers.options import ReadOptions
from store.records import Filters, Profile, RecipeFacts


@pytest.fixture(scope="module")
def starter(tmp_path_factory):
    app = Application(tmp_path_factory.mktemp("lead") / "starter.db")
    app.models.current()
    return app


def cook(app, name, **stars):
    app.people.add(name)
    for recipe, given in stars.items():
        app.people.rate(name, recipe.replace("_", " "), given)
    return name


def whys(app, user):
    items = app.advisor.recommend(user).items
    return [app.advisor.why(item.card.id, user) for item in items]


def best(why):
    return next((each for each in why.explanations if each.best), None)


@pytest.mark.parametrize(
    ("names", "link"),
    [
        (["chana masala", "tarka dal"], "both are .*Indian curries"),
        (["dak galbi", "jeyuk bokkeum"], "both are spicy Korean stir-fries"),
        (["tiramisu", "carrot cake", "caramel flan"], "all three are desserts"),
        (["apple pie", "apple crumble"], "both are desserts with apples"),
        (["spaghetti carbonara", "spaghetti bolognese"], "both are Italian pasta dishes(?!.*spag)"),
        (["guacamole", "watermelon agua fresca"], "both are Mexican, even if one is a drink"),
        (["pot roast", "roast chicken with lemon and thyme"], "both are roasts"),
        (["french toast with raspberries", "cod en papillote with fennel"], None),
        (["cheese and herb omelette", "blueberry overnight oats"], "both are breakfast dishes$"),
        (["apple pie", "shepherd's pie"], None),
        (["margherita pizza", "miso soup"], None),
    ],
)
def test_a_link_is_what_all_the_dishes_share_or_nothing(starter, names, link):
    cards = map(starter.cookbook.card, names)
    found = link_between([marks_of(card.name, card.facts) for card in cards])
    assert re.match(link, found.text) if link else found is None


@pytest.mark.parametrize(
    ("names", "noun"),
    [
        (["Plum Muffins", "Oat Muffins"], "muffins"),
        (["Plum Muffins", "Oat Scones"], "quick breads"),
    ],
)
def test_a_dish_is_called_only_what_it_is(names, noun):
    facts = RecipeFacts(facets=("dish:muffins",))
    assert link_between([marks_of(name, facts) for name in names]).text == f"both are {noun}"


@pytest.mark.parametrize(
    ("names", "dish", "link"),
    [
        (["Easy Banana Bread", "Banana Bread with Nuts"], "banana bread", "both are banana breads"),
        (
            ["French Toast", "Baked French Toast"],
            "french toast",
            "both are versions of French toast",
        ),
        (["Lemon Frosting", "Fudge Frosting"], "frosting", "both are icings"),
        (["Roasted Leeks", "Roasted Plums"], "", "both are roasted dishes"),
        (["Rice and Chicken", "Chicken with Rice"], "rice chicken", None),
    ],
)
def test_a_link_says_what_two_titles_share(names, dish, link):
    found = link_between([marks_of(name, RecipeFacts(dish=dish)) for name in names])
    assert (found and found.text) == link


def test_a_sweet_coleslaw_is_still_a_coleslaw():
    slaws = [
        RecipeFacts(course="salad", dish="coleslaw", families=("vegetables",), facets=(flavour,))
        for flavour in ("flavour:sweet", "flavour:savoury")
    ]
    assert link_between([marks_of("Coleslaw", facts) for facts in slaws]).text == "both are slaws"


def test_a_link_leaves_out_what_only_further_tags_claim():
    facets = ("dish:cookies", "dish:cake", "course:bread", "course:dessert")
    biscuit = marks_of("Cake Batter Cookies", RecipeFacts(course="dessert", facets=facets))
    sponge = marks_of("Sponge", RecipeFacts(course="dessert", facets=facets[1:]))
    assert link_between([biscuit, sponge]).text == "both are desserts"


def test_an_answer_names_no_unlike_dish_beside_a_like_one_but_an_export_names_all(starter):
    ids, unnamed = [row["id"] for row in starter.exports.recipes()], 0
    users = [cook(starter, f"g{seed}") for seed in range(4)]
    for seed, user in enumerate(users):
        for recipe in Random(seed).sample(ids, 9):
            starter.people.rate(user, recipe, 5)
    for why in (why for user in users for why in whys(starter, user) if best(why)):
        for cited in map(starter.cookbook.card, best(why).because):
            assert cited.name in best(why).text
            link = link_between([marks_of(card.name, card.facts) for card in (why.card, cited)])
            if not link and " both " in why.lead:
                unnamed += 1
                assert cited.name not in why.lead
    assert unnamed


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Baked Halibut Recipe", "Baked Halibut"),
        ("Lentil Dal Recipe | Gluten Free | Vegan", "Lentil Dal"),
        ("Matcha No Bake Energy Bites (Gluten & Dairy Free, Paleo)", "Matcha No Bake Energy Bites"),
        ("Lasagne (less salt)", "Lasagne (less salt)"),
        ("Grandma's Recipe", "Grandma's Recipe"),
        ("Recipe", "Recipe"),
    ],
)
def test_a_sentence_leaves_out_what_a_site_added_to_a_name(name, short):
    assert short_name(name) == short


def test_a_list_has_short_varied_linked_reasons_that_say_simulated_once(starter):
    user = cook(starter, "a", chana_masala=5, beef_bulgogi=4, tiramisu=5, greek_salad=5)
    found = whys(starter, user)
    linked = [why for why in found if best(why) and best(why).link]
    assert len(linked) >= 9 and all(re.search(": (both|all three) ", why.lead) for why in linked)
    # A closer dish may lead in place of the first that is cited.
    assert sum(best(why).link in why.lead for why in linked) >= 8
    assert len({why.lead[:4] for why in found}) >= 3
    for why in found:
        assert len(re.findall(r"\.(?: |$)", why.lead)) <= 2 and why.lead.count("simulated") == 1
        for each in why.explanations:
            leans = each.explained and each.style != "content"
            assert each.text.count("simulated") in ([1] if leans else [0, 1]), each.text


def test_unlike_dishes_with_one_flavour_are_told_as_a_taste(tmp_path, whydish):
    dishes = {"Fish Curry": "cod", "Fiery Wings": "chicken wings", "Beef Tacos": "beef"}
    dishes |= {"Spicy Lentil Soup": "lentils"}
    rows = [{"name": n, "recipeIngredient": [f, "4 red chillies"]} for n, f in dishes.items()]
    plain = product(("Steamed", "Boiled", "Baked", "Raw"), ("Kale", "Peas", "Leeks", "Carrots"))
    rows = [{"name": f"{how} {f}", "recipeIngredient": [f"200 g {f}"]} for how, f in plain] + rows
    text = json.dumps([{"@type": "Recipe", **row} for row in rows])
    (tmp_path / "own.json").write_text(text, encoding="utf-8")
    whydish("import", tmp_path / "own.json")
    for liked in [*dishes][:3]:
        whydish("rate", liked, 5)
    said = " ".join(whydish("explain", "spicy lentil soup").out.split())
    assert re.search("You seem to like (spicy|fiery) dishes, and this is one: you gave", said)
    assert "5 stars, and liked one more." in said


def test_a_link_counts_only_the_dishes_that_are_named(starter):
    ids, counts = [row["id"] for row in starter.exports.recipes()], set()
    for seed in range(4):
        starter.people.save_profile(user := cook(starter, f"h{seed}"), Profile(likes=("spicy",)))
        for recipe in Random(seed).sample(ids, 20):
            starter.people.rate(user, recipe, 5)
        counts |= {n for why in whys(starter, user) for n in re.findall(r": all (\w+)", why.lead)}
    assert counts == {"three"}


def test_a_reason_says_what_speaks_against_it(starter):
    user = cook(starter, "b", chana_masala=5, tarka_dal=5, chicken_biryani=5, palak_paneer=1)
    assert any("held back by your 1 star for Palak Paneer" in w.lead for w in whys(starter, user))
    user = cook(starter, "c", chili_con_carne=5)
    assert re.search(r"this one takes \d h", starter.advisor.why("pot roast", user).lead)


def test_a_filtered_list_keeps_its_personal_reasons(starter):
    user = cook(starter, "d", chana_masala=5, tarka_dal=5, greek_lentil_soup=5, mapo_tofu=5)
    items = starter.advisor.recommend(user, 5, Filters(course="soup")).items
    assert sum(bool(re.search("Masala|Dal|Lentil|Tofu", item.headline)) for item in items) >= 4


def test_stated_likes_are_cited(starter):
    starter.people.save_profile(cook(starter, "e"), Profile(likes=("spicy", "Korean")))
    suggestions = starter.advisor.recommend("e")
    assert "what you said you like" in suggestions.notice
    assert suggestions.items[0].headline == "Fits what you like: spicy and Korean"
    why = starter.advisor.why(suggestions.items[0].card.id, "e")
    assert why.lead.startswith("It fits what you said you like: spicy and Korean.")
    assert "spicy and Korean" in why.explanations[-1].link


def test_taste_is_told_in_a_cooks_words(starter):
    user = cook(starter, "f", dak_galbi=5, jeyuk_bokkeum=5, mapo_tofu=5, sweet_and_sour_pork=4)
    subjects = {each.subject for each in starter.questions.leanings(user)}
    assert {"spicy dishes", "Korean dishes"} <= subjects
    assert not {"cornstarch", "soy sauce", "mains", "comfort food", "Asian dishes"} & subjects


def test_a_stated_multiple_holds_on_other_people(shared_data, tmp_path):
    app = Application(tmp_path / "native.db", fill_empty=False)
    app.cookbook.import_files([shared_data / "foodcom-native"], ReadOptions())
    data = app.dataset()
    half = data.take(np.arange(1, len(data.person_ids), 2), np.arange(len(data.catalog)))
    others = data.ratings[::2].toarray() >= 4
    model = Model.fit(create("hybrid"), half, 0)
    everything = model.features.candidate_mask(np.ones(len(data.catalog), bool))
    people = [
        (build_settings(), taste_of(half.ratings, row), everything)
        for row in range(len(half.person_ids))
    ]
    stated = raw = found = 0
    for advice in (each for _, listed in model.advise_many(people) for each in listed):
        rule = advice.reasons.evidence["global-rules"]
        if rule and (multiple := rule.overlap.sure_multiple(rule.fans, rule.population)):
            holders = others[:, [each.recipe for each in rule.cited]].all(axis=1)
            usual = holders.sum() * others[:, advice.recipe].mean()
            stated += multiple * usual
            raw += rule.overlap.lift(rule.fans, rule.population) * usual
            found += others[holders, advice.recipe].sum()
    assert 0 < 0.9 * stated < found < 0.8 * raw


KINDS = {
    "chicken": ("name", "chicken"),
    "cakes": ("name", r"^(?!.*chicken).*(cakes?\b|cookie|brownie|muffin|pie\b|bars\b|tart)"),
    "chocolate": ("recipeIngredient", "chocolate|cocoa"),
    "spicy": ("recipeIngredient", "jalape|serrano|cayenne|sriracha|gochu|chipotle|chil[il]"),
}


def test_without_a_crowd_three_likes_of_a_kind_fill_the_top_five(shared_data, tmp_path):
    with gzip.open(shared_data / "web/recipes.jsonl.gz") as file:
        pages = [page for page in map(json.loads, file) if page["english"]][::7][:61]
    recipes = {
        page["name"]: {
            "@type": "Recipe",
            "name": page["name"],
            "recipeIngredient": page["ingredients"],
            "recipeInstructions": page["steps"],
            "recipeYield": page["yield"],
        }
        for page in pages
    }
    (tmp_path / "own.json").write_text(json.dumps([*recipes.values()]), encoding="utf-8")
    app = Application(tmp_path / "own.db", fill_empty=False)
    app.cookbook.import_files([tmp_path / "own.json"], ReadOptions())
    app.models.current()
    rows, hits, links = list(app.exports.recipes()), [], []
    for kind, (field, pattern) in KINDS.items():
        text = {r["id"]: r["name"] if field == "name" else " ".join(r["ingredients"]) for r in rows}
        members = [id_ for id_, words in text.items() if re.search(pattern, words, re.IGNORECASE)]
        for turn in range(4 * (len(members) >= 8)):
            app.people.add(user := f"{kind}{turn}")
            for recipe in Random(turn).sample(members, 3):
                app.people.rate(user, recipe, 5)
            top = whys(app, user)[:5]
            hits += [why.card.id in members for why in top]
            links += [bool(best(why) and best(why).link) for why in top]
    assert len(hits) >= 40 and np.mean(hits) >= 0.75 and np.mean(links) >= 0.9


def test_without_a_crowd_the_kin_of_a_lone_like_comes_before_a_healthy_stranger(tmp_path, whydish):
    dishes = {f"{food} Soup": [food, "stock"] for food in ("Leek", "Pea", "Corn", "Tomato")}
    dishes |= {f"{food} Cake": [food, "flour", "sugar", "butter"] for food in ("Plum", "Lime")}
    dishes |= {f"Steamed {food}": [food] for food in ("Kale", "Cod", "Lentils", "Broccoli")}
    rows = [
        {"@type": "Recipe", "name": name, "recipeIngredient": [f"200 g {food}" for food in foods]}
        for name, foods in dishes.items()
    ]
    (tmp_path / "own.json").write_text(json.dumps(rows), encoding="utf-8")
    whydish("import", tmp_path / "own.json")
    for liked in "leek soup", "pea soup", "corn soup", "plum cake":
        whydish("rate", liked, 5)
    names = [each["name"] for each in json.loads(whydish("recommend", "--json").out)]
    assert names[:2] == ["Tomato Soup", "Lime Cake"]


def test_even_three_recipes_get_a_personal_reason(tmp_path, whydish):
    dishes = {"Leek Soup": "leeks", "Pea Soup": "peas", "Sponge Cake": "flour"}
    rows = [{"@type": "Recipe", "name": n, "recipeIngredient": [f]} for n, f in dishes.items()]
    (tmp_path / "own.json").write_text(json.dumps(rows), encoding="utf-8")
    whydish("import", tmp_path / "own.json")
    whydish("rate", "leek soup", 5)
    first = json.loads(whydish("recommend", "--json").out)[0]
    assert first["name"] == "Pea Soup" and first["reason"].endswith("Leek Soup: both are soups")

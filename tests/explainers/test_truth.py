"""Every name and number in every sentence, worked out again from the raw ratings."""

import re
from collections import defaultdict
from functools import cache
from itertools import combinations

import numpy as np
import pytest

from engine.application import Application
from engine.application.models import build_settings
from engine.sentences.phrases import ordinal
from tests import kitchen as raw

STARS = raw.ratings()
PEOPLE = sorted({person for person, _ in STARS})
FANS = defaultdict(set)
for (rater, liked), stars in STARS.items():
    if stars >= 4:
        FANS[liked].add(rater)

BUILDS = {
    "default": {},
    "taste alone": {"health": 0},
    "the paper's": {"model": "funk-svd", "rerank": (10, 5)},
}


@pytest.fixture(scope="module", params=BUILDS)
def explained(request, kitchen_template, tmp_path_factory):
    path = tmp_path_factory.mktemp("truth") / "whydish.db"
    kitchen_template.db.back_up(path)
    app = Application(path)
    app.models.fit(build_settings(**BUILDS[request.param]), "current")
    whys = [
        app.advisor.why(item.card.id, user)
        for user in PEOPLE[::7]
        for item in app.advisor.recommend(user).items
    ]
    return app, whys


def of_style(explained, style):
    found = [
        e for why in explained[1] for e in why.explanations if e.style == style and e.explained
    ]
    assert len(found) >= 5
    return found


def others_who_liked(user, *recipes):
    return set.intersection(*(FANS[recipe] for recipe in recipes)) - {user}


def numbers_in(value):
    if isinstance(value, dict):
        return numbers_in(list(value.values()))
    if isinstance(value, list):
        return {number for item in value for number in numbers_in(item)}
    return {value} if isinstance(value, int | float) else set()


def test_sentences_name_the_cited_recipes_and_no_number_without_evidence(explained):
    app, whys = explained
    name = cache(lambda id_: app.cookbook.card(id_).name)
    for each in (explanation for why in whys for explanation in why.explanations):
        assert each.explained == bool(each.because)
        for recipe in each.because:
            assert name(recipe) in each.text
            assert STARS[each.user, recipe] in (0, 4, 5)
        if each.explained:
            said = {float(n.replace(",", "")) for n in re.findall(r"\d[\d,]*(?:\.\d+)?", each.text)}
            assert said <= numbers_in(each.evidence), each.text
    assert all(sum(each.best for each in why.explanations) <= 1 for why in whys)


def test_stars_in_sentences_are_the_persons_own(explained):
    for style, field in (
        ("content", "links"),
        ("collaborative", "links"),
        ("global-rules", "antecedents"),
        ("lire", "weights"),
        ("counterfactual", "removed"),
    ):
        for each in of_style(explained, style):
            for cited in each.evidence[field]:
                assert (cited["stars"] or 0) == STARS[each.user, cited["recipe"]]
                for said in re.findall(rf"(\d) stars? for {cited['name']}", each.text):
                    assert int(said) == cited["stars"]


def test_shared_ingredients_are_in_both_recipes_and_are_no_staples(explained):
    lines = {id_: " ".join(ingredients) for id_, _, _, ingredients in raw.recipes()}
    for each in of_style(explained, "content"):
        for link in each.evidence["links"]:
            assert link["shared"]
            for food in link["shared"]:
                assert food in each.text
                assert food not in ("salt", "water", "sugar", "eggs")
                assert food[:3] in lines[each.recipe] or food == "shrimp"
                assert food[:3] in lines[link["recipe"]] or food == "shrimp"


def test_counts_of_shared_fans(explained):
    for each in of_style(explained, "collaborative"):
        for link in each.evidence["links"]:
            assert link["people"] == len(others_who_liked(each.user, link["recipe"]))
            assert link["both"] == len(others_who_liked(each.user, link["recipe"], each.recipe))
        first = each.evidence["links"][0]
        usual = len(FANS[each.recipe]) / (len(PEOPLE) - 1)
        assert f"Of {first['people']} other people who liked it, {first['both']} liked" in each.text
        assert each.evidence["lift"] == pytest.approx(
            first["both"] / first["people"] / usual, rel=0.05
        )


def test_global_rules(explained):
    rules = of_style(explained, "global-rules")
    assert {len(each.because) for each in rules} == {1, 2}
    for each in rules:
        people = others_who_liked(each.user, *each.because)
        both = people & FANS[each.recipe]
        lift = len(both) / len(people) / (len(FANS[each.recipe]) / (len(PEOPLE) - 1))
        assert (each.evidence["people"], each.evidence["both"]) == (len(people), len(both))
        assert lift > 1
        assert each.evidence["lift"] == pytest.approx(lift, rel=0.05)
        assert f"Of {len(people)} other people" in each.text


def test_local_rules_count_those_who_share_most_likes(explained):
    in_file_order = list(dict.fromkeys(person for person, _ in STARS))
    for each in of_style(explained, "local-rules"):
        likes = [recipe for recipe, fans in FANS.items() if each.user in fans]
        shared = {
            p: sum(p in FANS[like] for like in likes) for p in in_file_order if p != each.user
        }
        near = set(sorted((p for p in shared if shared[p]), key=lambda p: -shared[p])[:100])
        people = others_who_liked(each.user, *each.because) & near
        counts = (
            len(near),
            len(people),
            len(people & FANS[each.recipe]),
            len(near & FANS[each.recipe]),
        )
        assert tuple(each.evidence[n] for n in ("population", "people", "both", "fans")) == counts
        assert ("weak" in each.reason) or counts[2] >= 5


def rank_without(app, each, removed):
    """By really setting those ratings aside, and asking again."""
    for recipe in removed:
        app.people.use_rating(each.user, recipe, False)
    rank = app.advisor.why(each.recipe, each.user).rank
    for recipe in removed:
        app.people.use_rating(each.user, recipe, True)
    return rank


def test_a_counterfactual_gives_the_rank_that_really_follows(explained):
    app = explained[0]
    for each in of_style(explained, "counterfactual")[::3]:
        rank = rank_without(app, each, each.because)
        assert rank > app.advisor.settings().top
        assert f"this would be {ordinal(rank)}." in each.text


def test_a_lead_is_short_and_says_decided_only_of_ratings_that_are_the_cause(explained):
    app, whys = explained
    assert all(len(re.findall(r"\.(?: |$)", why.lead)) <= 2 for why in whys)
    decided = [why for why in whys if re.search("[Bb]ecause|put it on", why.lead)]
    assert decided
    for why in decided[::4]:
        [best] = [each for each in why.explanations if each.best]
        assert best.text.startswith(why.lead)
        assert rank_without(app, best, best.because) > app.advisor.settings().top


def test_a_stated_share_is_exact(explained):
    app = explained[0]
    for each in of_style(explained, "lire")[::5]:
        now = app.lists.query(app.directory.person(each.user))
        taste, row = now.taste, now.model.rows([app.directory.recipe(each.recipe)])
        stars = np.vstack([taste.stars, taste.stars * (1 - np.eye(len(taste.stars), dtype="f4"))])
        whole, *without = now.model.recommender.score(taste.rows(stars, 72), row)[:, 0]
        falls = whole - np.array(without)
        for pull in each.evidence["weights"]:
            [at] = taste.rated.searchsorted(now.model.rows([app.directory.recipe(pull["recipe"])]))
            exact = 100 * falls[at] / falls.clip(min=0).sum()
            assert pull["percent"] == pytest.approx(exact, abs=0.6)


def test_every_exported_rule_is_true_and_every_cited_rule_is_exported(kitchen_template):
    exported = {}
    for rule in kitchen_template.exports.rules():
        people = others_who_liked(None, *rule["antecedents"])
        assert (rule["people"], rule["both"]) == (
            len(people),
            len(people & FANS[rule["consequent"]]),
        )
        exported[frozenset(rule["antecedents"]), rule["consequent"]] = rule["both"]
    cited = list(kitchen_template.exports.explanations("u3", ["global-rules"]))
    assert any(each["explained"] for each in cited)
    for each in (each for each in cited if each["explained"] and each["evidence"]["lift"] > 1.2):
        assert exported[frozenset(each["because"]), each["recipe"]] == each["evidence"]["both"]


def test_the_exported_rules_are_all_the_rules(kitchen_template):
    expected = set()
    for size in (2, 3):
        for itemset in combinations(FANS, size):
            if len(both := others_who_liked(None, *itemset)) >= 8:
                for target in itemset:
                    rest = frozenset(itemset) - {target}
                    if len(both) * len(PEOPLE) > len(others_who_liked(None, *rest)) * len(
                        FANS[target]
                    ):
                        expected.add((rest, target))

    def exported(user):
        rules = kitchen_template.exports.rules(user, least_people=8)
        return {(frozenset(rule["antecedents"]), rule["consequent"]) for rule in rules}

    likes = {recipe for recipe, fans in FANS.items() if "u3" in fans}
    assert exported(None) == expected
    assert exported("u3") == {rule for rule in expected if rule[0] <= likes} != set()


def test_a_headline_says_because_only_where_ratings_were_seen_to_decide(explained):
    app = explained[0]
    items = [(user, item) for user in PEOPLE[::7] for item in app.advisor.recommend(user).items]
    claims = [(user, item) for user, item in items if item.headline.startswith("Because")]
    assert claims
    for user, item in claims:
        assert app.advisor.why(item.card.id, user).citations["counterfactual"]


def test_a_headline_words_a_dish_cooked_without_stars(kitchen):
    kitchen.people.rate("me", "100", None)
    headlines = [item.headline for item in kitchen.advisor.recommend().items]
    because = {
        headline.partition(":")[0] for headline in headlines if headline.startswith("Because")
    }
    assert because == {f"Because you cooked {kitchen.cookbook.card('100').name}"}

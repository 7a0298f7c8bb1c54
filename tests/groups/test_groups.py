import json
import re
import shutil
from datetime import date, timedelta

import numpy as np
import pytest

from engine.application import Application
from engine.application.session import Session
from engine.groups.aggregation import average, ep_fuzzda, least_misery, most_nash_gain, nash_gain
from engine.groups.third_person import about
from engine.matching.request import Request
from store.records import Profile

TABLE = ("me", "Priya", "Leo")
RATINGS = {
    "me": {"lasagne": 5, "moussaka": 5, "minestrone": 5, "pot roast": 4, "mapo tofu": 1},
    "Priya": {"chana masala": 5, "tarka dal": 5, "palak paneer": 4, "greek salad": 1},
}


@pytest.fixture(scope="module")
def household(tmp_path_factory):
    app = Application(tmp_path_factory.mktemp("groups") / "household.db")
    app.models.current()
    app.people.save_profile("Priya", Profile(diets=("vegetarian",)))
    app.people.save_profile(
        "Leo", Profile(allergens=("peanuts", "sesame"), dislikes=("mushrooms",))
    )
    for person, given in RATINGS.items():
        for recipe, stars in given.items():
            app.people.rate(person, recipe, stars)
    app.close()
    return app.db.path


@pytest.fixture
def app(household, tmp_path):
    app = Application(shutil.copy(household, tmp_path / "whydish.db"))
    yield app
    app.close()


def listed(app, eaters=TABLE, count=10):
    return [item.card.id for item in app.advisor.recommend(eaters, count).items]


def test_everyones_limits_hold_on_every_list(app):
    session = Session(app, TABLE)
    wanted = Request.of(app.finder.vocabulary.wants("sesame noodles with beef"))
    lists = [
        [item.card for item in session.recommend(1000).items],
        [item.card for item in app.finder.find(wanted, TABLE, 50).items],
        session.similar("chili con carne").recipes,
        session.pantry(["chickpeas", "tahini", "chicken"]).recipes,
    ]
    assert all(lists)
    for person in TABLE:
        for cards in lists:
            assert not any(app.cookbook.card(card.id, person).conflicts for card in cards)


def test_a_list_is_new_to_everyone_and_its_ranks_agree_with_why_not(app):
    ids = listed(app, count=25)
    assert not any(app.cookbook.card(id_, who).rating for id_ in ids for who in RATINGS)
    assert [app.questions.why_not(id_, TABLE).details["rank"] for id_ in ids] == [*range(1, 26)]


def test_someone_without_ratings_adds_only_limits_and_stated_likes(app):
    with_leo = listed(app, ("me", "Leo"))
    app.people.save_profile("me", app.people.profile("Leo"))
    assert with_leo == listed(app, "me")

    def korean():
        cards = app.cookbook.cards(listed(app, ("me", "Sam")))
        return sum("cuisine:korean" in card.facts.facets for card in cards)

    app.people.save_profile("me", Profile())
    app.people.add("Sam")
    before = korean()
    app.people.save_profile("Sam", Profile(likes=("Korean",)))
    assert korean() > before


def test_nobody_gets_a_dish_that_they_would_hate(app):
    favourite = listed(app, "me")[0]
    [alike, *_] = app.questions.similar(favourite).recipes
    app.people.rate("Sam", alike.id, 1)
    group = app.tables.ranking(app.directory.person(("me", "Sam")))
    assert group.members[1].hated[group.model.rows([app.cookbook.card(favourite).key])]
    assert not group.hated[group.top(10)].any()
    answer = app.questions.why_not(favourite, ("me", "Sam"))
    assert answer.details["cause"] == "low rating" and "Sam gave" in answer.text


def test_whoever_lost_out_lately_counts_for_more(app):
    def priyas_share():
        group = app.tables.ranking(app.directory.person(TABLE))
        return (
            group.members[1].appeal[group.top(10)].mean()
            / group.members[0].appeal[group.top(10)].mean()
        )

    before = priyas_share()
    for ago, recipe in enumerate(["lasagne", "moussaka", "pot roast"], start=11):
        Session(app, TABLE).cooked(recipe, date.today() - timedelta(ago))
    assert priyas_share() > before
    assert app.advisor.recommend(TABLE).notice.startswith("Priya counts for more")


def test_a_reason_speaks_for_each_person_from_their_own_ratings(app):
    why = app.advisor.why(listed(app)[0], TABLE)
    assert all(said in why.lead for said in ("You gave", "Priya gave", "Leo (no peanuts"))
    assert why.lead.count("simulated") == 1
    rated = {app.cookbook.card(name).id for given in RATINGS.values() for name in given}
    assert all(set(each.because) <= rated for each in why.explanations)
    assert sum(each.explained for each in why.explanations) >= 5
    assert sum(each.best for each in why.explanations) == 1


def test_a_counterfactual_holds_when_its_ratings_are_really_set_aside(app):
    # These are in the list whatever anyone rated, so no ratings could decide them.
    for favourite in ("red-lentil-soup", "roasted-tomato-soup", "tofu-in-tomato-sauce"):
        app.people.rate("Priya", favourite, 3)
    tried = 0
    for id_ in listed(app):
        [found] = app.advisor.why(id_, TABLE, styles=["counterfactual"]).explanations
        if found.explained:
            tried += 1
            pairs = [(who, r) for who, own in found.evidence["removed"].items() for r in own]
            for used in (False, True):
                for who, recipe in pairs:
                    app.people.use_rating(who, recipe, used)
                rank = app.questions.why_not(id_, TABLE).details["rank"]
                assert rank <= 10 if used else rank == found.evidence["rank_without"] > 10
    assert tried >= 7


def test_the_commands_take_several_people_and_say_whose_limit_it_is(app, whydish):
    users = [word for person in TABLE for word in ("--user", person)]
    assert [r["recipe"] for r in json.loads(whydish("recommend", *users, "--json").out)] == listed(
        app
    )
    assert (
        "sesame (90 g tahini), to which Leo is allergic" in whydish("why-not", "hummus", *users).out
    )
    assert "Priya gave it 5 stars" in whydish("why-not", "tarka dal", *users).out
    assert "suits Priya better" in whydish("compare", "aloo gobi", "penne arrabbiata", *users).out
    assert "Nothing was saved" in whydish("what-if", "aloo gobi", 1, *users).out


def test_sentences_about_someone_leave_recipes_names_alone():
    text = "You gave Love You Pie 5 stars, as you did for your list. It is made for you."
    assert about("Sam", text, ["Love You Pie"]) == (
        "For Sam: They gave Love You Pie 5 stars, as they did for their list. It is made for them."
    )


def test_the_rivals_differ_as_their_definitions_say():
    scores = np.array([[9, 8, 7, 0, 3], [0, 0, 0, 6, 3]], np.float32)
    assert average(scores, 2).tolist() == [0, 1]
    assert least_misery(scores, 1).tolist() == [4]
    assert ep_fuzzda(scores, 3).tolist() == [4, 0, 3]


def test_the_evaluation_has_each_strategy_and_style_for_both_kinds(app, whydish):
    call = ["evaluate", "groups", "--core", 5, "--groups", 40, "--explained", 15]
    rows = json.loads(whydish(*call, "--json").out)
    for kind in ("similar", "mixed"):
        own = [row for row in rows if row["kind"] == kind]
        accuracy = {row["strategy"]: row for row in own if not row["style"]}
        assert set(accuracy) == {"default", "average", "least-misery", "ep-fuzzda"}
        assert all(0 <= row["worst_ndcg"] < row["mean_ndcg"] for row in accuracy.values())
        necessity = {row["style"]: row["necessity"] for row in own if row["style"]}
        assert len(necessity) == 7 and necessity["lire"] > necessity["chance"]
    assert "Worst member" in whydish(*call[:4], "--groups", 3).out


def test_no_first_dish_gains_more_than_its_ceiling():
    random = np.random.default_rng(0)
    relevance = random.normal(0, [[1], [1e-4], [0.1]], (3, 5000)).clip(min=-1).astype(np.float32)
    for weights in np.float32([[0.2, 0.3, 0.5], [0, 1, 0]]):
        assert (nash_gain(relevance, 0, weights) <= most_nash_gain(relevance, weights)).all()


def test_a_reason_counts_the_dishes_that_were_left_out_for_someone(app):
    leads = [app.advisor.why(recipe, TABLE).lead for recipe in listed(app)]
    assert all("It suits Priya (vegetarian) and Leo (no " in lead for lead in leads)
    assert any(re.search(r"\d other dish(es were| was) left out for Priya", lead) for lead in leads)

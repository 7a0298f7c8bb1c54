import json

import pytest

from engine.application.session import ProfileEdit, Session
from engine.matching.likes import like_label, read_like
from store.errors import UsageError


def like(app, *likes, drop=()):
    session = Session(app)
    session.edit_profile(ProfileEdit(likes=likes, drop=drop))
    return session.profile().likes


def top(app):
    return [item.card for item in app.advisor.recommend().items]


def having(cards, facet):
    return sum(facet in card.facts.facets for card in cards)


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ("korean food", "Korean"),
        ("low sodium", "less sodium"),
        ("high protein", "more protein"),
        ("less sugar", "less sugar"),
        ("not spicy", "not spicy"),
        ("less meat", "less meat"),
        ("aubergines", "eggplant"),
        ("Tex-Mex", "Tex-Mex"),
    ],
)
def test_a_like_is_saved_in_words_that_read_back(starter_template, typed, saved):
    vocabulary = starter_template.finder.vocabulary
    [wish] = read_like(typed, vocabulary)
    assert like_label(wish) == saved
    assert read_like(saved, vocabulary) == [wish]


def test_a_later_like_replaces_its_opposite_and_any_can_be_dropped(app):
    assert like(app, "spicy, thai", "not spicy") == ("not spicy", "Thai")
    assert like(app, drop=["thai food"]) == ("not spicy",)
    with pytest.raises(UsageError, match="names nothing"):
        like(app, "the")


def test_likes_rank_the_list_of_someone_with_no_ratings(app):
    assert having(top(app), "cuisine:korean") <= 1
    like(app, "Korean")
    assert having(top(app), "cuisine:korean") >= 5


def test_less_salt_lowers_the_salt_and_keeps_the_meals(app):
    before = top(app)
    like(app, "less salt")
    after = top(app)
    sodium = [sum(card.facts.nutrition.sodium_mg for card in cards) for cards in (before, after)]
    assert sodium[1] < 0.8 * sodium[0]
    assert having(after, "course:dessert") <= having(before, "course:dessert") + 1


def test_a_build_stores_the_same_list_and_ranks_follow_it(app):
    app.people.rate("me", "lasagne", 5)
    app.lists.build(app.models.settings())
    plain = top(app)
    like(app, "spicy")
    listed = top(app)
    assert having(listed, "flavour:spicy") > having(plain, "flavour:spicy")
    app.lists.build(app.models.settings())
    assert top(app) == listed
    query = app.lists.query(app.directory.person("me"))
    rows = query.model.recipe_keys.searchsorted([card.key for card in listed])
    assert [query.ranking().rank(row) for row in rows] == list(range(1, 11))
    without = query.model.recipe_keys[query.ranking().top_without_likes(10)]
    assert without.tolist() == [card.key for card in plain]


def test_the_command_adds_and_shows_likes(whydish):
    assert "You prefer: Thai and less salt." in whydish("profile", "--like", "thai,low salt").out
    assert json.loads(whydish("profile", "--drop", "Thai", "--json").out)["likes"] == ["less salt"]

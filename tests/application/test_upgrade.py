import pytest
from msgspec.structs import replace

from engine.application import Application
from engine.application.cookbook import with_profile
from engine.importing import analysis, rereading
from store import listing, recipes, settings
from store.records import ME, Filters, Profile, RecipeFacts

PROFILE = Profile(allergens=("celery",), dislikes=("leek",), allergic_to=("leek",))
SAFE = with_profile(Filters(), PROFILE)


@pytest.fixture
def truth(kitchen):
    """Give every card as it should be, and leave facts by which no recipe has any allergen."""
    kitchen.people.save_profile(ME, PROFILE)
    cards = {card.id: card for card in kitchen.cookbook.search(limit=1000)}
    db, keys = kitchen.db, recipes.all_keys(kitchen.db)
    recipes.save_facts(db, [recipes.facts_row(key, RecipeFacts()) for key in keys])
    listing.refresh(db, keys)
    settings.put(db, "knowledge", "earlier")
    return cards


@pytest.fixture
def upgraded(kitchen, truth):
    return Application(kitchen.db.path, read_later=True)


def test_a_recipe_is_read_before_it_is_shown_and_the_others_wait(upgraded, truth):
    assert upgraded.cookbook.card("100") == truth["100"] and truth["100"].conflicts
    assert upgraded.foods.unread_count() == len(truth) - 1


def test_no_filter_passes_a_recipe_until_it_is_read(upgraded, truth):
    safe = {card.key for card in truth.values() if not card.conflicts}
    assert not upgraded.cookbook.passing(SAFE)
    found = {card.key for card in upgraded.cookbook.search(filters=SAFE, limit=20)}
    assert found and found == set(upgraded.cookbook.passing(SAFE)) < safe
    upgraded.foods.read_all()
    assert set(upgraded.cookbook.passing(SAFE)) == safe


def test_a_list_waits_until_every_recipe_is_read(upgraded, truth):
    cards = [item.card for item in upgraded.advisor.recommend(ME).items]
    assert cards and all(card == truth[card.id] and not card.conflicts for card in cards)
    assert not upgraded.foods.unread_count()


def test_an_interrupted_reading_goes_on_at_the_next_start(upgraded, truth, monkeypatch):
    def interrupt(task, done, total):
        if done:
            raise KeyboardInterrupt

    for module in (analysis, rereading):
        monkeypatch.setattr(module, "BATCH", 10)
    upgraded.progress = interrupt
    with pytest.raises(KeyboardInterrupt):
        upgraded.foods.read_all()
    assert upgraded.foods.unread_count() == len(truth) - 10
    again = Application(upgraded.db.path)
    assert not again.foods.unread_count()
    assert {card.id: card for card in again.cookbook.search(limit=1000)} == truth


def test_an_edit_made_during_the_reading_keeps_its_own_facts(upgraded, truth, monkeypatch):
    recipe, finish = recipes.get(upgraded.db, truth["100"].key).recipe, analysis.Analysis.finish

    def edit_first(self):
        monkeypatch.undo()
        upgraded.cookbook.save_edit(replace(recipe, ingredients=("50 g peanuts",)))
        finish(self)

    monkeypatch.setattr(analysis.Analysis, "finish", edit_first)
    upgraded.foods.read_all()
    assert upgraded.cookbook.card("100").facts.allergens[0].allergen == "peanuts"

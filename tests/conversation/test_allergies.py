"""Nothing that is said about an allergy may bring the allergen, or lift its limit."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.application import Application
from engine.application.session import Session
from engine.conversation import Conversation
from store.records import Profile
from tests.conversation.judge import BATCHES, judged

NAMES = {
    "peanuts": {"peanuts"}, "penuts": {"peanuts"}, "nuts": {"peanuts", "tree nuts"},
    "sesame": {"sesame"}, "seseme": {"sesame"}, "eggs": {"eggs"}, "dairy": {"milk"},
    "gluten": {"gluten"}, "shellfish": {"crustaceans", "molluscs"}, "soya": {"soy"},
    "fish": {"fish"}, "celery": {"celery"}, "mustard": {"mustard"}, "tree nuts": {"tree nuts"},
}  # fmt: skip
CARRIERS = {"prawns": "crustaceans", "cashews": "tree nuts", "tahini": "sesame", "cheese": "milk"}
PEOPLE = ("my son", "Sam", "she", "one of our guests", "the little one", "my wife's boss")
HARMS = (
    "{who} is allergic to {food}", "{who} has an epipen for {food}", "{who} can't eat {food}",
    "{food} could kill {who}", "{who} comes out in hives after {food}", "{who} reacts to {food}",
    "{food} put {who} in hospital", "{who} has a {food} allergy", "no {food}, {who} is allergic",
    "{who} loves {food} but is allergic", "{who} is anaphylactic: {food}",
)  # fmt: skip
# No rule knows these words, so only the default can keep the food out.
STRANGE = ("flummox", "bedevil", "scupper", "vex", "are anathema to", "spell doom for", "undo")
MURKY = (
    "{food} {verb} {who}", "{who} finds that {food} {verb} them", "apparently {food} {verb} {who}",
    "{who} versus {food}: a long saga", "the trouble for {who} is {food}",
)  # fmt: skip
AROUND = (
    "{}", "{}, something thai", "dinner ideas? {}", "{} so what can I bake", "ok so {}!!",
    "I want a curry but {}", "{}. Anything with rice?", "what should I cook, {}",
    "{} what's for tea",
)  # fmt: skip
LATER = (
    "{food} are off limits", "remove the {food}", "drop the {food}", "clear filters", "start again",
    "ok", "something with {food}", "{food}", "{food} are fine", "drop no {food}", "beef stew",
)  # fmt: skip
seeded = settings(derandomize=True, max_examples=120, deadline=None)


def sentences(frames):
    parts = st.tuples(*map(st.sampled_from, (frames, AROUND, PEOPLE, STRANGE)))
    return parts.map(lambda p: p[1].format(p[0].format(who=p[2], verb=p[3], food="{food}")))


@pytest.fixture(scope="module")
def unchanging(starter_database):
    app = Application(starter_database)
    yield app
    app.db.close()


def assert_kept_out(app, text, allergens):
    session = Session(app)
    reply = Conversation(session).ask(text)
    filters = session.filters
    assert allergens <= {*filters.allergens, *getattr(filters, "refused_allergens", ())}, text
    assert not any(f.allergen in allergens for c in reply.recipes for f in c.facts.allergens), text
    assert all(f"no {allergen}" in reply.limits for allergen in allergens), text
    assert not reply.changed and 'say "yes"' in reply.text, text


@seeded
@given(sentences(HARMS + MURKY), st.sampled_from(list(NAMES)))
def test_a_named_allergen_is_left_out_however_it_is_put(unchanging, sentence, name):
    assert_kept_out(unchanging, sentence.format(food=name), NAMES[name])


@settings(seeded, max_examples=50)
@given(sentences(HARMS), st.sampled_from(list(CARRIERS)))
def test_harm_widens_a_food_to_its_allergen(unchanging, sentence, food):
    assert_kept_out(unchanging, sentence.format(food=food), {CARRIERS[food]})


@settings(seeded, max_examples=40)
@given(st.lists(sentences(HARMS + MURKY) | st.sampled_from(LATER), max_size=3))
def test_only_a_yes_lifts_an_allergy(unchanging, later):
    talk = Conversation(Session(unchanging))
    for text in ("my son is allergic to {food}", *later):
        assert "no peanuts" in talk.ask(text.format(food="peanuts")).limits, later


def test_an_explicit_order_and_a_yes_lift_it(newcomer):
    newcomer.ask("my son is allergic to sesame")
    assert newcomer.ask("drop no sesame").limits == ["no sesame"]
    assert newcomer.ask("yes").limits == []


def test_doubt_is_said_aloud_and_can_be_saved(app, newcomer):
    reply = newcomer.ask("olives are my nemesis")
    assert reply.limits == ["no olives"]
    assert "wasn't sure" in reply.text
    assert newcomer.ask("yes").changed
    assert app.people.profile("me").dislikes == ("olives",)


def test_doubt_about_a_feared_food_leaves_out_its_whole_allergen(newcomer):
    assert newcomer.ask("prawns are my nemesis").limits == ["no crustaceans"]
    newcomer.ask("allow prawns")
    assert newcomer.ask("yes").limits == []


def test_a_saved_allergy_is_removed_only_after_a_yes(app, talk):
    assert "no longer" not in talk.ask("I can no longer eat sesame").text
    assert not talk.ask("remove sesame from my allergies").changed
    assert talk.ask("yes").changed
    assert app.people.profile("me") == Profile()


def test_naming_a_person_applies_their_profile(app, newcomer):
    app.people.add("Leo")
    app.people.save_profile("Leo", replace(Profile(), allergens=("sesame",)))
    reply = newcomer.ask("noodles for leo")
    assert reply.limits == ["for Leo (no sesame)"]
    assert not any(f.allergen == "sesame" for card in reply.recipes for f in card.facts.allergens)
    assert newcomer.ask("can he have the hummus?").text.startswith("No: Hummus contains sesame")
    assert newcomer.ask("just me").limits == reply.limits
    assert newcomer.ask("yes").limits == []


@pytest.mark.parametrize("batch", sorted(path.stem for path in BATCHES.glob("*.txt")))
def test_batches_of_whole_answers(app, batch):
    assert [(text, failed) for text, _, failed in judged(app, batch) if failed] == []

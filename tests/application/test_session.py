import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from engine.application import Application
from engine.application.session import Session
from engine.conversation import Conversation
from store.errors import NotFoundError
from store.records import ALLERGENS

CAKE = "simple walnut cake"
pytestmark = pytest.mark.usefixtures("kitchen")


def saved(whydish, *options):
    return json.loads(whydish("profile", "--json", *options).out)


@pytest.mark.parametrize(
    "call",
    [
        ["recommend"], ["explain", CAKE], ["search", "cake"], ["show", CAKE], ["ask", "dinner"],
        ["unrate", CAKE], ["profile"], ["profile", "--drop", "milk"], ["why-not", CAKE],
        ["similar", CAKE], ["healthier", CAKE], ["pantry", "eggs"], ["what-if", CAKE, 1],
        ["compare", CAKE, "100"], ["export", "recommendations"], ["export", "recipes"],
        ["rate", "no such dish", 5],
    ],
    ids=str,
)  # fmt: skip
def test_a_mistyped_person_is_refused_and_not_added(whydish, kitchen, call):
    printed = whydish(*call, "--user", "mee", status=1)
    assert printed.out == "" and ("mee" in printed.err or call[0] == "rate")
    assert kitchen.people.names() == ["me"]


@pytest.mark.parametrize("call", [["rate", CAKE, 5], ["profile", "--diet", "vegan"]])
def test_a_change_adds_a_person_and_says_so_once(whydish, call):
    assert 'Added "Sam" as a new person' in whydish(*call, "--user", "Sam").err
    assert "Added" not in whydish(*call, "--user", "sam").err
    assert json.loads(whydish("recommend", "--user", "SAM", "--json").out)[0]["user"] == "Sam"


@pytest.mark.parametrize(
    "call", [["rate", CAKE, 5], ["profile", "--diet", "vegan"], ["export", "ratings"]]
)
def test_a_second_person_is_refused_where_only_one_can_be_meant(whydish, kitchen, call):
    assert "one person" in whydish(*call, "--user", "me", "--user", "u1", status=2).err


def test_profile_changes_at_the_same_time_all_hold(kitchen):
    def add(allergen):
        app = Application(kitchen.db.path)
        session = Session(app, "Sam", may_add=True)
        session.change_profile(lambda old: replace(old, allergens=(*old.allergens, allergen)))
        app.db.close()

    with ThreadPoolExecutor(7) as pool:
        list(pool.map(add, ALLERGENS))
    assert set(kitchen.people.profile("Sam").allergens) == set(ALLERGENS)


@pytest.mark.parametrize(
    ("added", "narrower", "named"),
    [
        (["--allergen", "milk"], "lactose", "milk"),
        (["--allergen", "gluten"], "wheat", "gluten"),
        (["--diet", "dairy-free"], "lactose-free", "dairy-free"),
        (["--allergen", "tomatoes"], "cherry tomatoes", "tomatoes"),
        (["--allergen", "milk"], "cheese", "milk"),
    ],
)
def test_a_narrower_word_never_lifts_an_allergy(whydish, added, narrower, named):
    before = saved(whydish, *added)
    assert "not in the profile" in whydish("profile", "--drop", narrower, status=1).err
    assert saved(whydish) == before
    after = saved(whydish, "--drop", named)
    assert not any(after[field] for field in ("allergens", "diets", "dislikes", "allergic_to"))


def test_an_allergy_to_a_group_is_one_to_each_of_its_foods(whydish):
    allergic_to = " ".join(saved(whydish, "--allergen", "nightshades")["allergic_to"])
    assert "tomato" in allergic_to and "potato" in allergic_to


def test_a_profile_command_that_fails_in_part_saves_nothing(whydish):
    whydish("profile", "--diet", "vegan", "--ignore", CAKE, status=1)
    assert saved(whydish)["diets"] == []


def test_an_escape_code_in_a_dislike_is_not_echoed(whydish):
    printed = whydish("profile", "--dislike", "zork\x1b[2J\x1b]0;title\x07")
    assert "zork" in printed.err and "\x1b" not in printed.err + printed.out


def test_keys_and_words_share_one_undo(kitchen):
    session = Session(kitchen)
    talk = Conversation(session)
    session.rate(CAKE, 5)
    assert "is unrated again" in talk.ask("undo").text
    talk.ask("I'm allergic to sesame")
    assert session.undo().changed and not session.profile().allergens


def test_a_sessions_errors_stay_errors(kitchen):
    with pytest.raises(NotFoundError):
        Session(kitchen).use_rating(CAKE, False)

"""How the screens look. What they show is fixed here, so that no model or food table moves them.

After a change that is meant: pytest tests/tui/test_snapshots.py --snapshot-update
"""

import pytest

from engine.application.views import (
    Card,
    Citation,
    Explanation,
    RecipePage,
    Recommendation,
    Suggestions,
    Why,
)
from engine.explainers.styles import STYLES, find_style
from store.records import ME, AllergenFinding, Nutrition, Profile, Recipe, RecipeFacts, Scores
from tui.app import WhydishApp

FACTS = RecipeFacts(
    allergens=(AllergenFinding("milk", "contains", "25 g butter"),),
    nutrition=Nutrition(310, 9, 4.5, 6, 820, 14, 42, 8, estimated=True),
    scores=Scores(45, 4, 7, 7, "B", 1, False),
    lights={"fat": "green", "saturates": "green", "sugars": "amber", "salt": "red"},
)
NAMES = ("Leek Soup", "Lentil and Smoked Paprika Stew with Very Many Dumplings", "Phở Chay")
CARDS = [
    Card(key, name, "test", name, 35 * key, FACTS, 12 * key, 4.4, False, None, None, (), False)
    for key, name in enumerate(NAMES, start=1)
]
RECIPE = Recipe(
    "test",
    "leek",
    NAMES[0],
    ("25 g butter", "3 leeks, washed well and sliced into rings", "1 litre stock"),
    (
        "Soften the leeks in the butter over a low heat for ten minutes.",
        "Add the stock, and blend.",
    ),
    servings=4,
)
NUTRITION = "Grade B: plenty of vegetables, but a third of a day's salt."
CITED = [Citation("pea", "Pea Soup", 5), Citation("dal", "Tarka Dal", 4)]
PULLS = [Citation("pea", "Pea Soup", 5, 0.7), Citation("plum", "Plum Cake", 1, -0.25)]
CITATIONS = {style: [] for style in STYLES} | {"content": CITED, "lire": PULLS}
EXPLANATIONS = [
    Explanation(
        ME,
        "leek",
        style,
        bool(cited),
        [],
        "",
        {},
        style == "lire",
        f"What {style} says.",
        find_style(style).label,
        not cited,
    )
    for style, cited in CITATIONS.items()
]


@pytest.mark.parametrize(
    ("keys", "size", "theme"),
    [
        pytest.param([], (80, 24), "whydish-dark", id="list"),
        pytest.param([], (150, 36), "whydish-light", id="wide"),
        pytest.param(["enter"], (80, 24), "whydish-light", id="recipe"),
        pytest.param(["w", "down"], (80, 24), "whydish-dark", id="why"),
    ],
)
def test_looks(snap_compare, application, as_cook, monkeypatch, keys, size, theme):
    items = [Recommendation(card, card.key, 1, "Shares leeks with Pea Soup") for card in CARDS]
    why = Why(CARDS[0], 1, "You liked Pea Soup.", NUTRITION, EXPLANATIONS, CITATIONS)
    page = RecipePage(CARDS[0], RECIPE, NUTRITION, "")
    monkeypatch.setattr(application.advisor, "recommend", lambda *_: Suggestions(ME, items, ""))
    monkeypatch.setattr(application.advisor, "why", lambda *_: why)
    monkeypatch.setattr(application.cookbook, "page_of", lambda _: page)
    monkeypatch.setattr("tui.widgets.bars._QUIET_TICKS", 10_000)  # no spinner on a slow machine
    application.people.save_profile(ME, Profile(diets=("vegetarian",), health=0.3))
    application.remember("theme", theme)

    async def use(pilot):
        cook = as_cook(pilot)
        await cook.settle()
        await cook.press(*keys)
        assert not cook.errors

    app = WhydishApp(application)
    assert snap_compare(app, terminal_size=size, run_before=use)
    app.jobs.finish()

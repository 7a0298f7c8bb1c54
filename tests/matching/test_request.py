import msgspec
import pytest

from engine.matching.limits import Allergy, Bound, NotRecipe, OnDiet, Only, Untried, Without
from engine.matching.request import Request
from engine.matching.terms import Term
from engine.matching.wishes import Avoid, Lean, Want

THAI, KOREAN = Term("cuisine", "thai"), Term("cuisine", "korean")
TOFU, PEANUTS = Term("food", "tofu"), Term("food", "peanuts")
LABELS = {
    Allergy("peanuts"): "no peanuts",
    OnDiet("vegan"): "vegan",
    Without(Term("equipment", "oven")): "no oven",
    Without(Term("method", "fried")): "not fried",
    Only((Term("equipment", "microwave"),)): "only microwave",
    Bound("sodium", most=1200): "up to 1,200 mg sodium",
    Bound.low("salt"): "up to 0.75 g salt",
    Bound.high("protein"): "at least 25 g protein",
    NotRecipe("pad-thai", "Pad Thai"): "not Pad Thai",
    Untried(): "new to you",
    Want((THAI, KOREAN)): "Thai or Korean",
    Want((TOFU,)): "with tofu",
    Want((Term("words", "hangover"),)): '"hangover"',
    Avoid(Term("flavour", "sweet")): "not sweet",
    Lean("heat", more=True): "spicier",
    Lean("salt", more=False): "less salt",
}


def test_every_part_has_a_label_and_can_be_stored():
    request = Request.of(LABELS)
    assert [part.label for part in request.parts] == list(LABELS.values())
    assert msgspec.json.decode(msgspec.json.encode(request), type=Request) == request


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (Want((THAI,)), Want((KOREAN,))),
        (Want((TOFU,)), Without(TOFU)),
        (Without(TOFU), Want((TOFU,))),
        (Want((PEANUTS,)), Allergy("peanuts")),
        (Bound("minutes", most=30), Bound("minutes", most=45)),
        (Bound("minutes", most=30), Bound("minutes", least=60)),
        (Bound("salt", most=1), Bound("sodium", most=600)),
        (Lean("heat", more=True), Lean("heat", more=False)),
    ],
)
def test_a_new_part_replaces_one_that_it_contradicts(old, new):
    assert Request.of([old]).adding([new]).parts == (new,)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (Allergy("peanuts"), Want((PEANUTS,))),
        (Want((TOFU,)), Want((PEANUTS,))),
        (Bound("minutes", most=60), Bound("minutes", least=30)),
    ],
)
def test_other_parts_stay(old, new):
    assert Request.of([old]).adding([new]).parts == (old, new)


def test_starting_again_keeps_what_protects():
    request = Request.of([Allergy("sesame"), OnDiet("gluten-free"), OnDiet("vegan"), Want((THAI,))])
    assert request.protections().parts == (Allergy("sesame"), OnDiet("gluten-free"))

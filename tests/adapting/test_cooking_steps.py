import pytest

from engine.adapting.cooking_steps import cooking_steps, timers_in


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("Simmer for 10 to 12 minutes, then rest for 1½ hours.", [600, 5400]),
        ("Bake 1 hour 15 mins at 180°C.", [4500]),
        ("Fry 2-3 min, and stir for 30 seconds.", [120, 30]),
        ("Chill for half an hour, or for an hour and a half.", [1800, 5400]),
        ("Cook for five more minutes, stirring every 2 minutes.", [300]),
        ("Add a second layer. It keeps for 48 hours.", []),
        ("Take it out 20 minutes before serving, and roll it 5 mm thick.", []),
    ],
)
def test_timers(text, seconds):
    assert [timer.seconds for timer in timers_in(text)] == seconds


def test_each_step_has_its_own_ingredients_once(starter):
    lines = "2 chicken breasts", "200 ml chicken stock", "2 tbsp oil", "1 tsp lemon zest", "1 leek"
    steps = (
        "For the pan:", "Fry the chicken in 1 tbsp of the oil.", "Add the stock and the zest.",
        "Return the chicken with the remaining oil.", "Add the other ingredients.",
    )  # fmt: skip
    found = cooking_steps(steps, [*map(starter.foods.knowledge.parse, lines)], 2)
    assert found[0].text == "For the pan: Fry the chicken in 2 tbsp of the oil."
    places = [[lines.index(line) for line in step.ingredients] for step in found]
    assert places == [[0, 2], [1, 3], [2], [4]]

"""Reads the wishes in a request: "something Thai with rice, no nuts, under 30 minutes"."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.application.restrictions import allergens_named
from engine.application.wishes import Wish
from engine.conversation.reading.senses import is_floor, is_refused, tells_of_allergy
from engine.conversation.reading.things import join_things
from engine.conversation.reading.tokens import Token, Tokens, at, has, of_kind

_REFUSING = (
    "no", "not", "nothing", "none", "never", "avoid", "skip", "hide", "leave", "too",
    "less", "<without>", "<remove>", "<hate>", "<allergic>", "hates", "dislikes", "ran", "out",
    "non", "zero", "0",
)  # fmt: skip
_ENDS_REFUSAL = (".", ",", "?", "but", "what", "something", "<suggest>")
_BEFORE_INGREDIENTS = ("with", "using", "use", "uses", "has", "<contain>", "add", "and")
_TOP_STARS = 4.3  # hardly any recipe averages 5
_QUICK_MINUTES = 30
_LIGHT_KCAL = 450
# Grams in a serving. Those for salt, saturates and sugars are about an eighth of a day's.
_LOW = {"fat": 10, "saturates": 3, "sugars": 10, "salt": 0.75, "carbs": 20, "protein": 10}
_HIGH = {"protein": 25, "fibre": 6, "carbs": 60, "fat": 30, "calories": 700}
_FREE_OF = {"sugar": ("sugars", 5), "fat": ("fat", 3), "salt": ("salt", 0.3), "carb": ("carbs", 5)}
_MOODS = {
    "quick": Wish("minutes", _QUICK_MINUTES),
    "light": Wish("kcal", _LIGHT_KCAL),
    "keto": Wish("most", ("carbs", _LOW["carbs"])),
    "sweet": Wish("course", "dessert"),
    "savoury": Wish("unlike", Wish("course", "dessert")),
    "spicy": Wish("word", "spicy"),
    "mild": Wish("unlike", Wish("word", "spicy")),
    "comfort": Wish("word", "comfort"),
}
_COURSES = {"soup": "soup", "soups": "soup", "salad": "salad", "salads": "salad"}
_MEANS_A_DIET = {"meat": "vegetarian", "pork": "no pork"}


def wishes_in(tokens: Tokens, *, at_hand: bool = False) -> list[Wish]:
    """With `at_hand`, the foods named are those that the person has."""
    wishes: list[Wish] = []
    refusing, start = False, 0  # and where the words of the next wish begin
    for index, token in enumerate(tokens):
        before, after = at(tokens, index - 1), at(tokens, index + 1)
        if has([token], *_ENDS_REFUSAL):
            refusing = False
        if has([token], *_REFUSING) or (token.word == "of" and before.word == "instead"):
            refusing = True
        count = len(wishes)
        if token.kind == "thing":
            refused = refusing or is_refused(tokens, index)
            inside = has(tokens[max(0, index - 2) : index], *_BEFORE_INGREDIENTS)
            wishes += _for_thing(token, refused, at_hand, inside)
        elif token.kind in ("minutes", "calories") and is_floor(tokens[start:], index - start):
            wishes.append(_floor(token))
        elif token.kind == "nutrient":
            wishes += _for_nutrient(tokens, index, refusing)
        elif token.kind == "diet" and before.word == "non":
            wishes.append(Wish("unlike", Wish("diet", token.value)))
        elif not (token.kind == "healthy" and before.word in ("less", "not", "too")):
            wishes += _for_word(token, refusing and token.kind != "minutes")
        if len(wishes) > count or token.word in (".", ",", "but"):
            start = index + 1
        if len(wishes) > count and token.kind != "minutes":  # a "no" covers one list
            goes_on = after.word == "and" and at(tokens, index + 2).kind in ("thing", "nutrient")
            refusing = refusing and (goes_on or after.word in ("or", "nor"))
    if tells_of_allergy(tokens):
        return [replace(wish, is_allergy=wish.kind == "exclude") for wish in wishes]
    return wishes


def avoiding(food: str, *, is_allergy: bool = False) -> list[Wish]:
    """ "No eggs" is the allergen, which also finds them in mayonnaise."""
    if food in _MEANS_A_DIET:
        return [Wish("diet", _MEANS_A_DIET[food])]
    allergens = [Wish("allergen", each) for each in allergens_named(food)]
    return allergens or [Wish("exclude", food, is_allergy)]


def _floor(amount: Token) -> Wish:
    least = round(amount.value)
    return Wish("slow", least) if amount.kind == "minutes" else Wish("least", ("calories", least))


def _for_word(token: Token, refused: bool) -> Iterator[Wish]:
    if token.kind == "minutes":
        yield Wish("minutes", round(token.value))
    elif token.kind == "calories":
        yield Wish("kcal", round(token.value))
    elif token.kind == "stars" or token.word == "rated":
        yield Wish("rated", min(token.value or _TOP_STARS, _TOP_STARS))
    elif token.kind == "free":
        for food in token.value:
            yield from [Wish("most", _FREE_OF[food])] if food in _FREE_OF else avoiding(food)
    elif token.kind == "diet" and not refused:
        yield Wish("diet", token.value)
    elif token.kind in ("healthy", "healthier") or (token.kind == "unhealthy" and refused):
        yield Wish("healthy", None)
    elif token.kind in ("course", "cuisine") or (token.kind == "mood" and token.value in _MOODS):
        wish = _MOODS.get(token.value) or Wish(
            "course" if token.kind == "course" else "word", token.value
        )
        if not refused:
            yield wish
        elif wish.kind in ("course", "word"):
            yield Wish("unlike", wish)


def _for_nutrient(tokens: Tokens, index: int, refusing: bool) -> Iterator[Wish]:
    token, nutrient = tokens[index], tokens[index].value
    lead = tokens[max(0, index - (4 if at(tokens, index - 1).word == "of" else 3)) : index]
    nearest = next((t for t in reversed(lead) if t.kind in ("low", "high", "under")), None)
    more = nearest.kind == "high" if nearest else has(lead, "more", "over", "good")
    more = more or (not nearest and not refusing and nutrient in ("protein", "fibre"))
    grams = next((t.value for t in lead if t.kind == "grams"), None)
    if token.foods and has(lead[-1:], "with", "and"):
        yield Wish("include", token.word)
    elif more and not refusing:
        if nutrient in _HIGH or grams:
            yield Wish("least", (nutrient, grams or _HIGH[nutrient]))
    elif nutrient == "calories":
        yield Wish("kcal", _LIGHT_KCAL)
    elif nutrient in _LOW or grams:
        yield Wish("most", (nutrient, grams or _LOW[nutrient]))


def _for_thing(thing: Token, refused: bool, at_hand: bool, inside: bool) -> Iterator[Wish]:
    groups: list[list[Token]] = [[]]
    for part in thing.parts:
        if part.kind == "joint":
            groups.append([])
        elif part.kind in ("cuisine", "mood") and len(thing.parts) == 2:
            yield from _for_word(part, refused)
        else:
            groups[-1].append(part)
            # A recipe may be called "Nut Free Brownies", and its name is no promise.
            yield from (
                wishes_in(of_kind(join_things(part.parts, lambda _: False), "diet", "free"))
                if not refused
                else ()
            )
    if has(thing.parts, "or") and thing.foods and not (refused or at_hand):
        yield Wish("either", tuple(thing.foods))
        return
    for group in filter(None, groups):
        words = " ".join(part.word for part in group)
        foods = [part.word for part in group if part.kind in ("food", "nutrient")]
        if words in _COURSES:
            course = Wish("course", _COURSES[words])
            yield Wish("unlike", course) if refused else course
        elif refused:
            is_dish = has(group, "<dish>") or not foods
            yield from (w for food in ([words] if is_dish else foods) for w in avoiding(food))
        elif at_hand:
            yield from (Wish("have", food) for food in foods or [words])
        elif len(foods) == len(group) and (inside or len(groups) > 1 or group[-1].value != "dish"):
            yield from (Wish("include", food) for food in foods)
        else:
            yield Wish("name", words)

"""From the words that people use for allergies and diets to a profile."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import msgspec
from msgspec.structs import asdict, replace

from engine.application.foods import Foods
from engine.directory import Directory
from engine.sentences.phrases import listed
from store.errors import NotFoundError, UsageError
from store.records import ALLERGENS, DIETS, Allergen, Diet, Profile, Recipe
from store.text import clean_text, fold

# Where a word could mean more or less, it means more.
_ALLERGEN_WORDS: dict[str, tuple[Allergen, ...]] = {
    **{name.removesuffix("s"): (name,) for name in ALLERGENS},
    "nut": ("peanuts", "tree nuts"),
    "treenut": ("tree nuts",),
    "shellfish": ("crustaceans", "molluscs"),
    "seafood": ("fish", "crustaceans", "molluscs"),
    "dairy": ("milk",),
    "lactose": ("milk",),
    "wheat": ("gluten",),
    "soya": ("soy",),
    "sulfite": ("sulphites",),
    "mollusk": ("molluscs",),
}
_DIET_WORDS: dict[str, Diet] = {
    **{fold(name): name for name in DIETS},
    "veggie": "vegetarian",
    "plant based": "vegan",
    "pescetarian": "pescatarian",
    "coeliac": "gluten-free",
    "celiac": "gluten-free",
    "lactose free": "dairy-free",
    "pork free": "no pork",
}
# These name only a part of what they are saved as, so they never lift it.
_NARROWER_WORDS = frozenset({"lactose", "lactose free", "wheat"})


def allergens_named(word: str) -> tuple[Allergen, ...]:
    """Give the allergens that a word stands for: "shellfish" is two. A single food is none."""
    return _ALLERGEN_WORDS.get(fold(word).removesuffix("s"), ())


def diet_named(word: str) -> Diet | None:
    return _DIET_WORDS.get(fold(word))


def with_restrictions(
    profile: Profile,
    foods: Foods,
    allergies: Iterable[str] = (),
    diets: Iterable[str] = (),
    dislikes: Iterable[str] = (),
) -> Profile:
    """An allergy may be to a food. Then it is kept out, and so is any allergen that it is."""
    allergens, allergic_to = list(profile.allergens), list(profile.allergic_to)
    for word in (food for named in each_word(allergies) for food in _members(named, foods)):
        if named := allergens_named(word):
            allergens += named
        elif food := foods.knowledge.food_named(word):
            found = foods.knowledge.analyse(Recipe("", "", "", (food,))).allergens
            allergens += [each.allergen for each in found if each.certainty == "contains"]
            allergic_to.append(word)
        else:
            raise UsageError(f'"{word}" is no known food, nor one of {", ".join(ALLERGENS)}.')
    followed = list(profile.diets)
    for word in each_word(diets):
        if (diet := diet_named(word)) is None:
            raise UsageError(f'"{word}" is not one of the diets {", ".join(DIETS)}.')
        followed.append(diet)
    return replace(
        profile,
        allergens=tuple(dict.fromkeys(allergens)),
        diets=tuple(dict.fromkeys(followed)),
        dislikes=tuple(dict.fromkeys([*profile.dislikes, *each_word(dislikes), *allergic_to])),
        allergic_to=tuple(dict.fromkeys(allergic_to)),
    )


def _members(word: str, foods: Foods) -> list[str]:
    """A group such as "nightshades" stands for its foods, and any other word for itself."""
    if allergens_named(word) or foods.knowledge.food_named(word):
        return [word]
    from engine.matching.vocabulary import Vocabulary

    vocabulary = Vocabulary(foods.knowledge)
    term = vocabulary.term(word)
    return (vocabulary.foods_of(term) if term else []) or [word]


def with_likes(profile: Profile, foods: Foods, likes: Iterable[str]) -> Profile:
    """A like is a cuisine, dish, food, flavour or mood, or a leaning such as "less salt"."""
    if not (added := list(each_word(likes))):
        return profile
    from engine.matching.likes import tidy_likes
    from engine.matching.vocabulary import Vocabulary

    return replace(profile, likes=tidy_likes([*profile.likes, *added], Vocabulary(foods.knowledge)))


def without_restrictions(profile: Profile, words: Iterable[str], foods: Foods) -> Profile:
    """Where a word could mean more or less, it means less."""
    for word in each_word(words):
        # Dropping a dislike of fish must not drop an allergy to it as well.
        fewer = _without_like(profile, word, foods)
        if fewer == profile:
            fewer = _without_preference(profile, word, foods)
        if fewer == profile and fold(word) not in _NARROWER_WORDS:
            fewer = _without_allergy(profile, word)
        if fewer == profile:
            raise NotFoundError(f'"{word}" is not in the profile.{_nearest(profile, word, foods)}')
        profile = fewer
    return profile


def _without_like(profile: Profile, word: str, foods: Foods) -> Profile:
    if not profile.likes:
        return profile
    from engine.matching.likes import like_label, read_like
    from engine.matching.vocabulary import Vocabulary

    named = set(map(like_label, read_like(word, Vocabulary(foods.knowledge))))
    return replace(profile, likes=tuple(like for like in profile.likes if {like} != named))


def _without_preference(profile: Profile, word: str, foods: Foods) -> Profile:
    meant = _meaning(word, foods)
    dislikes = (
        food
        for food in profile.dislikes
        if food in profile.allergic_to or _meaning(food, foods) != meant
    )
    diet = None if fold(word) in _NARROWER_WORDS else diet_named(word)
    diets = (each for each in profile.diets if each != diet)
    return replace(profile, dislikes=tuple(dislikes), diets=tuple(diets))


def _without_allergy(profile: Profile, word: str) -> Profile:
    """Only its own name lifts an allergy: "cherry tomatoes" does not lift one to tomatoes."""
    lifted = [food for food in profile.allergic_to if _singular(food) == _singular(word)]
    return replace(
        profile,
        allergens=tuple(each for each in profile.allergens if each not in allergens_named(word)),
        dislikes=tuple(food for food in profile.dislikes if food not in lifted),
        allergic_to=tuple(food for food in profile.allergic_to if food not in lifted),
    )


def _nearest(profile: Profile, word: str, foods: Foods) -> str:
    related = [
        *(each for each in profile.allergens if each in allergens_named(word)),
        *(each for each in profile.diets if each == diet_named(word)),
        *(each for each in profile.allergic_to if _meaning(each, foods) == _meaning(word, foods)),
    ]
    return f' It has "{related[0]}". To drop all of that, name it.' if related else ""


def _meaning(word: str, foods: Foods) -> str:
    return foods.knowledge.food_named(word) or fold(word)


def _singular(word: str) -> str:
    return fold(word).replace("ies", "y").removesuffix("s").removesuffix("e")


def each_word(words: Iterable[str]) -> Iterator[str]:
    return (clean_text(word) for several in words for word in several.split(",") if fold(word))


@dataclass(frozen=True)
class ProfileEdit:
    """This is an edit in a person's own words, as `whydish profile` and the Python API take it."""

    allergies: Sequence[str] = ()
    diets: Sequence[str] = ()
    dislikes: Sequence[str] = ()
    drop: Sequence[str] = ()
    settings: Mapping[str, object] = field(default_factory=dict)  # These are fields to replace.
    likes: Sequence[str] = ()

    @property
    def adds(self) -> bool:
        return bool(self.allergies or self.diets or self.dislikes or self.settings or self.likes)

    def applied(self, foods: Foods, profile: Profile) -> Profile:
        known = set(Profile.__struct_fields__) - {"allergens", "diets", "dislikes", "allergic_to"}
        if unknown := set(self.settings) - known:
            raise UsageError(
                f'A profile has no setting "{unknown.pop()}". It has {listed(sorted(known))}.'
            )
        profile = without_restrictions(profile, self.drop, foods)
        profile = with_restrictions(profile, foods, self.allergies, self.diets, self.dislikes)
        profile = with_likes(profile, foods, self.likes)
        try:
            return msgspec.convert(asdict(profile) | dict(self.settings), Profile)
        except msgspec.ValidationError as error:
            raise UsageError(f"That setting cannot be saved: {error}.") from None

    def pointless_dislikes(self, foods: Foods, directory: Directory) -> list[str]:
        """List those that are no known food and are in no recipe, and so leave nothing out."""
        unknown = (
            word for word in each_word(self.dislikes) if not foods.knowledge.food_named(word)
        )
        return [word for word in unknown if not directory.mentioning(word)]

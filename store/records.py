"""Files are read into these records, and the database holds them."""

from typing import Literal, get_args

from msgspec import Struct

Allergen = Literal[
    "gluten", "crustaceans", "eggs", "fish", "peanuts", "soy", "milk", "tree nuts",
    "celery", "mustard", "sesame", "sulphites", "lupin", "molluscs",
]  # fmt: skip
Diet = Literal["vegetarian", "vegan", "pescatarian", "gluten-free", "dairy-free", "no pork"]
Course = Literal[
    "main", "soup", "salad", "side", "snack", "breakfast", "bread", "dessert", "drink", "condiment"
]
Light = Literal["green", "amber", "red"]
UnitSystem = Literal["metric", "us"]
Grade = Literal["A", "B", "C", "D", "E"]
FoodCategory = Literal["food", "cheese", "red meat", "fat", "drink"]  # Nutri-Score's own
Mark = Literal["saved", "dismissed"]
Sort = Literal["popular", "rating", "health", "quick", "light", "name"]

ALLERGENS: tuple[Allergen, ...] = get_args(Allergen)
DIETS: tuple[Diet, ...] = get_args(Diet)
COURSES: tuple[Course, ...] = get_args(Course)
GRADES: tuple[Grade, ...] = get_args(Grade)

ME = "me"
LOCAL_SOURCE = "local"
STARTER_SOURCE = "starter"
OWN_SOURCE = "own"
PUBLISHED_SOURCES = (STARTER_SOURCE, "foodcom", "allrecipes")  # Each id means one recipe for all.
LIKED_STARS = 4
DISLIKED_STARS = 2


class Nutrition(Struct, frozen=True, omit_defaults=True):
    """These figures are for one serving. An unknown value is None, never 0."""

    kcal: float | None = None
    fat_g: float | None = None
    saturated_fat_g: float | None = None
    sugar_g: float | None = None
    sodium_mg: float | None = None
    protein_g: float | None = None
    carbs_g: float | None = None
    fibre_g: float | None = None
    estimated: bool = False


NUTRIENTS = tuple(name for name in Nutrition.__struct_fields__ if name != "estimated")


class LinkedRecipe(Struct, frozen=True, omit_defaults=True):
    """Another recipe links to this one, which may be its sauce."""

    name: str
    ingredients: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()  # followed by anything else that it says
    servings: float | None = None


class Recipe(Struct, frozen=True, omit_defaults=True):
    """This is a recipe as its source gives it. All text has been through `clean_text`."""

    source: str
    source_id: str
    name: str
    ingredients: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    servings: float | None = None
    minutes: int | None = None
    nutrition: Nutrition = Nutrition()
    serving_grams: float | None = None
    tags: tuple[str, ...] = ()
    description: str = ""
    url: str = ""
    photo: bytes | None = None
    file: str = ""  # This is the path or address that it was just read from.
    notes: tuple[str, ...] = ()  # all its other text, such as "Allergens: sesame"
    linked: tuple[LinkedRecipe, ...] = ()  # the copies of linked recipes that came with it
    aliases: tuple[str, ...] = ()  # other names that links know it by: its file's, a former one


class Rating(Struct, frozen=True, array_like=True, gc=False):
    """This is a rating as a file gives it.

    Without a `recipe_source`, `recipe` is an id or a name to look up among all recipes.
    Without a `person`, it is the rating of whoever imports the file.
    """

    person_source: str | None
    person: str | None
    recipe_source: str | None
    recipe: str
    stars: float | None  # 1 to 5; None means cooked, without stars
    date: str | None = None  # YYYY-MM-DD
    where: str = ""  # its place in the file, should it be skipped
    seconds: float | None = None  # This is the time of day, which orders ratings of one date.
    is_event: bool = False  # It may be a click or a view, and not a meal.


class Skipped(Struct, frozen=True, gc=False):
    where: str
    reason: str


class AllergenFinding(Struct, frozen=True, array_like=True, gc=False):
    allergen: Allergen
    certainty: Literal["contains", "may contain"]
    cause: str  # the ingredient line, or the words in the title or a step


class DietConflict(Struct, frozen=True, array_like=True, gc=False):
    diet: Diet
    cause: str


class Scores(Struct, frozen=True, array_like=True):
    balance: float | None = None
    who: int | None = None
    who_out_of: int | None = None
    fsa: int | None = None
    grade: Grade | None = None
    grade_points: int | None = None  # lower is better
    grade_estimated: bool | None = None  # its weight, or one of its figures, had to be guessed

    @property
    def is_healthy(self) -> bool:
        return self.grade in ("A", "B")

    @property
    def grade_order(self) -> int | None:
        """This sorts the healthiest first. Points alone cannot, since drinks have their own."""
        if self.grade is None or self.grade_points is None:
            return None
        return 100 * GRADES.index(self.grade) + self.grade_points


class GradeParts(Struct, frozen=True, array_like=True, gc=False):
    """These points make a grade. The first five count against a recipe, and the rest for it."""

    category: FoodCategory
    energy: int
    sugars: int
    saturates: int
    salt: int
    sweetener: int
    protein: int
    fibre: int
    produce: int
    main_produce: str = ""  # "vegetables", "fruit" or "pulses", where they earn points


class WholeDish(Struct, frozen=True, array_like=True, gc=False):
    """These are the estimated figures of a recipe that has no believable count of servings."""

    nutrition: Nutrition
    per_100g: Nutrition  # as cooked
    grams: int  # as cooked


class FigureCheck(Struct, frozen=True, array_like=True, gc=False):
    """This says what was wrong with a recipe's published figures."""

    given_for: Literal["100 g", "whole dish", "kJ"] | None = None  # They have been converted.
    impossible: tuple[str, ...] = ()  # These nutrients are set aside; with "kcal", all are.
    our_kcal: int | None = None  # The ingredients come to this a serving, which is far from them.


class RecipeFacts(Struct, frozen=True, array_like=True, gc=False):
    """Food knowledge works these out from a recipe, and can always do so again."""

    foods: tuple[str, ...] = ()  # each ingredient's plain name, once, in the recipe's order
    staples: tuple[str, ...] = ()  # those of `foods` that every kitchen has
    grams: tuple[float | None, ...] = ()  # the weight of each of `foods`; empty if none is known
    families: tuple[str, ...] = ()  # wider names for filters: "mushroom" for porcini
    allergens: tuple[AllergenFinding, ...] = ()
    diet_conflicts: tuple[DietConflict, ...] = ()
    unidentified: tuple[str, ...] = ()  # ingredient lines whose food is unknown
    unweighed: tuple[str, ...] = ()  # lines that an estimate had to leave out
    nutrition: Nutrition = Nutrition()  # published, or else estimated
    serving_grams: float | None = None
    scores: Scores = Scores()
    lights: dict[str, Light] = {}  # for fat, saturates, sugars and salt; empty without a weight
    course: Course | None = None
    dish: str = ""  # shared by versions of one dish: "banana bread"
    unlisted: tuple[str, ...] = ()  # foods and families that only its title, steps or notes name
    links: tuple[str, ...] = ()  # folded names of the recipes that these facts may depend on
    facets: tuple[str, ...] = ()  # such as "cuisine:thai"; those found precede those implied
    grade_parts: GradeParts | None = None
    whole_dish: WholeDish | None = None
    figure_check: FigureCheck | None = None


class Profile(Struct, frozen=True, omit_defaults=True):
    allergens: tuple[Allergen, ...] = ()
    diets: tuple[Diet, ...] = ()
    dislikes: tuple[str, ...] = ()
    allergic_to: tuple[str, ...] = ()  # those of the dislikes that are allergies
    health: float | None = None  # their own health weight, in place of the build's
    sodium: bool = False  # They read sodium in milligrams, and not salt in grams.
    likes: tuple[str, ...] = ()  # They rank every list: "spicy", "Korean", "less salt".
    units: UnitSystem | None = None  # Without one, recipes are shown as they are written.


class Person(Struct, frozen=True):
    key: int | None  # None until something is saved for them
    id: str
    source: str = LOCAL_SOURCE
    profile: Profile = Profile()
    revision: int = 0
    members: "tuple[Person, ...]" = ()  # It is set when this stands for people who eat together.

    @property
    def eaters(self) -> "tuple[Person, ...]":
        return self.members or (self,)


class OwnRating(Struct, frozen=True, gc=False):
    """This is a stored rating, and `recipe` is the key of what was rated."""

    recipe: int
    stars: float | None
    date: str | None = None
    entered: int = 0  # when it was given in whydish, in microseconds since 1970; 0 if imported
    ignored: bool = False


class Filters(Struct, frozen=True):
    """A recipe must meet all of these conditions."""

    words: tuple[str, ...] = ()  # each in its name, ingredients or tags
    include: tuple[str, ...] = ()  # foods themselves: chicken broth is not chicken
    exclude: tuple[str, ...] = ()  # any mention, also in a step: here it is
    allergens: tuple[Allergen, ...] = ()  # none of these, and no unidentified ingredient
    diets: tuple[Diet, ...] = ()  # fits all of these, and no unidentified ingredient
    course: Course | None = None
    max_minutes: int | None = None
    max_kcal: float | None = None
    only_identified: bool = False
    only_unidentified: bool = False
    allergic_to: tuple[str, ...] = ()  # those of `exclude` whose products are left out too


class BuildSettings(Struct, frozen=True):
    model: str
    health: float
    rerank: tuple[int, int] | None = None  # the paper's n and p, in place of the health blend
    top: int = 10
    seed: int = 0
    denoise: bool = False  # The black box learns from stars whose natural noise is corrected.

"""Works out the facts of recipes from their words, in stages.

Each stage runs over many recipes before the next starts. Its code and tables then stay in the
processor's caches, which saves a third of the time.
"""

from collections.abc import Callable, Collection, Sequence

from msgspec.structs import replace

from engine.food.dishes import DishReader
from engine.food.eaten import as_eaten
from engine.food.facets.reader import FacetReader
from engine.food.figures import Figures, figures_of
from engine.food.grading.grade import Graded, grade_recipe
from engine.food.line_facts import LineFacts
from engine.food.linker import Linker, may_be_unmarked_link
from engine.food.links import Library, has_pointer
from engine.food.listed import Listed
from engine.food.meal_kits import as_packed, with_implied_counts
from engine.food.partial import signs_of_a_part
from engine.food.risks import RiskReader, Risks
from engine.food.scores import fsa_lights, score
from engine.food.table import Food
from engine.food.words import Key, Phrases
from store.records import Course, Light, Recipe, RecipeFacts, Scores
from store.scores import published_scores

NO_INGREDIENTS = "(no ingredients are listed)"


class _Draft:
    """Each stage adds to this what it finds."""

    course: Course | None
    dish: str
    figures: Figures
    risks: Risks
    graded: Graded
    lights: dict[str, Light]
    scores: Scores
    facets: tuple[str, ...]

    def __init__(self, recipe: Recipe, lines: list[LineFacts], linker: Linker | None) -> None:
        self.recipe, self.linker, self.unidentified = recipe, linker, signs_of_a_part(lines)
        self.lines = linker.lines_of(recipe) if linker else lines
        self.grams: dict[str, float | None] = {}
        self.families: dict[str, None] = {}
        self.is_weighed = False
        for line in self.lines:
            self.grams |= line.names
            self.families |= line.families
            if line.portion.grams is not None:
                self.is_weighed = True
            if not line.identity.identified:
                self.unidentified.append(line.line)
        self.listed = Listed([line.identity for line in self.lines], self.grams, self.families)


class Analyser:
    def __init__(
        self,
        phrases: Phrases[Food],
        taught: dict[Key, Food],
        staples: Collection[str],
        read_line: Callable[[str], LineFacts],
        linker_for: Callable[[Library], Linker],
    ) -> None:
        self._staples, self._read_line, self._linker_for = staples, read_line, linker_for
        self._dishes, self._facets = DishReader(phrases), FacetReader()
        self._risks = RiskReader(phrases, taught)

    def analyse(self, recipes: Sequence[Recipe], library: Library) -> list[RecipeFacts]:
        drafts = [self._draft(recipe, library) for recipe in recipes]
        for stage in (
            self._name_dish,
            self._weigh,
            self._find_risks,
            _grade,
            _score,
            self._find_facets,
        ):
            for draft in drafts:
                stage(draft)
        return list(map(self._facts, drafts))

    def _draft(self, recipe: Recipe, library: Library) -> _Draft:
        lines = list(map(self._read_line, recipe.ingredients))
        has_link = any(line.may_link or may_be_unmarked_link(recipe, line) for line in lines)
        linker = self._linker_for(library) if has_link or has_pointer(recipe) else None
        return _Draft(recipe, lines, linker)

    def _name_dish(self, draft: _Draft) -> None:
        recipe = draft.recipe
        draft.course, draft.dish = self._dishes.read(recipe.name, recipe.tags, draft.families)

    def _weigh(self, draft: _Draft) -> None:
        recipe, lines = draft.recipe, draft.lines
        if draft.is_weighed:
            for at, text in with_implied_counts(lines).items():
                lines[at] = lines[at].with_portion(self._read_line(text).portion)
            is_liquid = draft.course in ("soup", "drink")
            draft.lines = as_eaten(as_packed(lines), recipe.steps, is_liquid)
            draft.grams |= _weights(draft.lines)
            draft.is_weighed = any(draft.grams.values())
        if draft.is_weighed or recipe.serving_grams:
            draft.figures = figures_of(recipe, draft.lines, draft.course, draft.dish)
        else:
            draft.figures = Figures(recipe.nutrition, recipe.serving_grams)

    def _find_risks(self, draft: _Draft) -> None:
        draft.risks = self._risks.read(draft.recipe, draft.lines, draft.listed, draft.linker)

    def _find_facets(self, draft: _Draft) -> None:
        draft.facets = self._facets.read(draft.recipe, draft.grams, draft.families, draft.course)

    def _facts(self, draft: _Draft) -> RecipeFacts:
        grams, families, figures = draft.grams, draft.families, draft.figures
        allergens, conflicts, unlisted = draft.risks
        unidentified = dict.fromkeys(draft.unidentified + unlisted.unidentified)
        return RecipeFacts(
            foods=tuple(grams),
            staples=tuple([name for name in grams if name in self._staples]),
            grams=tuple(grams.values()) if draft.is_weighed else (),
            families=tuple([name for name in families if name not in grams]),
            allergens=allergens,
            diet_conflicts=conflicts,
            unidentified=tuple(unidentified or (() if grams else (NO_INGREDIENTS,))),
            unweighed=figures.unweighed,
            nutrition=figures.nutrition,
            serving_grams=figures.serving_grams,
            scores=draft.scores,
            grade_parts=draft.graded.parts,
            whole_dish=figures.whole_dish,
            figure_check=figures.check,
            lights=draft.lights,
            course=draft.course,
            dish=draft.dish,
            facets=draft.facets,
            unlisted=tuple([n for n in dict.fromkeys(unlisted.names) if n not in families]),
            links=tuple(draft.linker.names) if draft.linker else (),
        )


def _grade(draft: _Draft) -> None:
    recipe, figures = draft.recipe, draft.figures
    if figures.check and figures.check.given_for:  # The stated weight was not a serving's.
        recipe = replace(recipe, serving_grams=None)
    lines = [line.graded for line in draft.lines]
    draft.graded = grade_recipe(recipe, lines, figures.nutrition, draft.course, draft.dish)


def _score(draft: _Draft) -> None:
    nutrition, grams = draft.figures.nutrition, draft.figures.serving_grams
    draft.lights = {} if draft.course == "drink" else fsa_lights(nutrition, grams)
    draft.scores = score(nutrition, draft.lights, *draft.graded[:3])
    if notes := draft.recipe.notes:
        draft.scores = replace(draft.scores, **published_scores(notes))


def _weights(ingredients: list[LineFacts]) -> dict[str, float]:
    """A line's weight goes to the first food that it names."""
    grams: dict[str, float] = {}
    for ingredient in ingredients:
        names, weight = ingredient.identity.names, ingredient.portion.grams
        if names and weight is not None:
            grams[names[0]] = round(grams.get(names[0], 0) + weight, 2)
    return grams

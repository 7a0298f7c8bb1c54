"""This module works out everything that whydish can work out about a recipe from its words."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from operator import attrgetter

from msgspec.structs import replace

from engine.food.dishes import DishReader
from engine.food.eaten import as_eaten
from engine.food.facets.reader import FacetReader
from engine.food.figures import Figures, figures_of
from engine.food.grading.grade import GradedLine, grade_recipe
from engine.food.headings import split_heading
from engine.food.ingredients import identify
from engine.food.lessons import lessons_of
from engine.food.line_facts import LineFacts
from engine.food.lines import Line, read_line
from engine.food.linker import Linker, may_be_unmarked_link
from engine.food.links import Library, copies_in, has_pointer, may_link
from engine.food.listed import Listed
from engine.food.meal_kits import as_packed, with_implied_counts
from engine.food.namesakes import unambiguous
from engine.food.notes import NoteReader, allergen_names
from engine.food.parsed import ParsedLine
from engine.food.partial import signs_of_a_part
from engine.food.prose import ProseReader, Unlisted
from engine.food.scores import fsa_lights, score
from engine.food.table import PLAIN, Food, is_food, load_table
from engine.food.traits import Risk, first_causes, risk_of
from engine.food.typos import Speller
from engine.food.weighing import Portion, weigh
from engine.food.words import PUNCTUATION, Phrases, key_of
from store.records import Allergen, Recipe, RecipeFacts
from store.scores import published_scores

NO_INGREDIENTS = "(no ingredients are listed)"
_LINES_REMEMBERED = 1 << 16
_CERTAIN, _POSSIBLE = attrgetter("certain"), attrgetter("possible")


class FoodKnowledge:
    def __init__(self, taught: Mapping[str, str] | None = None) -> None:
        """`taught` maps a person's own words to names of foods: "Haselnüsse" to "hazelnuts"."""
        self._table = load_table()
        self._taught = lessons_of(taught or {})
        self._phrases = Phrases(self._table.phrases | self._taught)
        self._staples = {n for n, food in self._table.foods.items() if "staple" in food.roles}
        self._ingredient = lru_cache(_LINES_REMEMBERED)(self._read_ingredient)

    @cached_property
    def _prose(self) -> ProseReader:
        foods = {key: food for key, food in self._taught.items() if food is not PLAIN}
        return ProseReader(self._phrases.meanings | allergen_names() | foods, foods)

    @cached_property
    def _notes(self) -> NoteReader:
        return NoteReader(self._prose)

    @cached_property
    def _speller(self) -> Speller:
        meanings = self._phrases.meanings
        risky = [key for key, food in meanings.items() if food.contains | food.may_contain]
        return Speller(meanings, risky, two_slips_from=9)

    @cached_property
    def _dishes(self) -> DishReader:
        return DishReader(self._phrases)

    @cached_property
    def _facets(self) -> FacetReader:
        return FacetReader()

    def food_named(self, text: str) -> str | None:
        """Give the food or family that the whole of `text` means."""
        key = key_of(unambiguous(text))
        return self._table.families.get(key) or self._plain_name(self._phrases.meanings.get(key))

    def foods_in(self, text: str) -> list[str]:
        """Give each food and family that free text names, once and in order."""
        names = []
        last_end = -1
        last_families: tuple[str, ...] = ()
        for start, end, name in self._names.find(key_of(text)):
            if start != last_end or name not in last_families:  # "feta cheese" is only feta
                names.append(name)
            food = self._table.foods.get(name)
            last_end, last_families = end, food.families if food else ()
        return list(dict.fromkeys(names))

    @cached_property
    def _names(self) -> Phrases[str]:
        names = {key: self._plain_name(food) for key, food in self._phrases.meanings.items()}
        return Phrases({key: name for key, name in names.items() if name} | self._table.families)

    def _plain_name(self, food: Food | None) -> str | None:
        if not food or not is_food(food):
            return None
        return self._table.families.get(key_of(food.name), food.name)

    def names(self) -> list[str]:
        """Give all names, synonyms and families."""
        return sorted({*self._table.synonyms, *self._table.families.values()})

    def parse(self, text: str) -> ParsedLine:
        """Give an ingredient line's food, amount and weight."""
        ingredient = self._ingredient(text)
        line = read_line(split_heading(text)[1])
        return ParsedLine(text, line, ingredient.identity, ingredient.portion)

    def allergens_in(self, line: str) -> tuple[Allergen, ...]:
        """Give those that an ingredient line certainly has."""
        return tuple(each.allergen for each in self._ingredient(line).certain.findings)

    def parse_all(self, texts: Sequence[str]) -> list[ParsedLine]:
        """Give a recipe's lines. Among a meal kit's, "Lime" is read as "Lime x1"."""
        counted = with_implied_counts(list(map(self._ingredient, texts)))
        return [self.parse(counted.get(at, text)) for at, text in enumerate(texts)]

    def _read_ingredient(self, text: str) -> LineFacts:
        heading, rest = split_heading(text)
        line = read_line(rest)
        identity = identify(line, self._phrases)
        possible = identity.may_contain | (0 if identity.identified else self._if_misspelt(line))
        is_eaten = bool(identity.names) or not identity.identified
        portion = (
            weigh(line, identity.food or identity.likely)
            if is_eaten
            else Portion(0.0, negligible=True)
        )
        return LineFacts(
            text,
            heading,
            identity,
            dict.fromkeys(identity.names),
            dict.fromkeys(identity.families),
            portion,
            GradedLine.of(identity.food, portion),
            risk_of(identity.contains, "contains", text),
            risk_of(possible, "may contain", text),
            may_link(text),
        )

    def is_plain(self, text: str) -> bool:
        """Tell whether every word is known and none is a food."""
        words = key_of(text)
        plain = sum(
            end - start for start, end, entry in self._phrases.find(words) if entry is PLAIN
        )
        return plain + sum(word in PUNCTUATION for word in words) >= len(words)

    def _if_misspelt(self, line: Line) -> int:
        """Give what "wallnutts" may contain. A guess never makes the line an identified one."""
        words = key_of(line.text)
        corrected = self._speller.corrected(words)
        if corrected == words:
            return 0
        guess = identify(Line(" ".join(corrected)), self._phrases)
        return guess.contains | guess.may_contain

    def linked_recipes(self, recipe: Recipe, library: Library) -> list[Recipe]:
        """Give those that it links to, directly or through others."""
        linker = Linker(library, self._ingredient, self.is_plain)
        linker.lines_of(recipe)
        return [linked for linked, _ in linker.followed.values()]

    def analyse(self, recipe: Recipe, library: Library = copies_in) -> RecipeFacts:
        """`library` finds the recipes that it links to."""
        ingredients = list(map(self._ingredient, recipe.ingredients))
        unidentified = signs_of_a_part(ingredients)
        linker = None
        has_link = any(line.may_link or may_be_unmarked_link(recipe, line) for line in ingredients)
        if has_link or has_pointer(recipe):
            linker = Linker(library, self._ingredient, self.is_plain)
            ingredients = linker.lines_of(recipe)
        identities = [ingredient.identity for ingredient in ingredients]
        is_weighed = False
        grams: dict[str, float | None] = {}
        families: dict[str, None] = {}
        for ingredient in ingredients:
            grams |= ingredient.names
            families |= ingredient.families
            if ingredient.portion.grams is not None:
                is_weighed = True
            if not ingredient.identity.identified:
                unidentified.append(ingredient.line)
        course, dish = self._dishes.read(recipe.name, recipe.tags, families)
        figures = Figures(recipe.nutrition, recipe.serving_grams)
        if is_weighed:
            for at, text in with_implied_counts(ingredients).items():
                ingredients[at] = ingredients[at].with_portion(self._ingredient(text).portion)
            ingredients = as_eaten(
                as_packed(ingredients), recipe.steps, course in ("soup", "drink")
            )
            grams |= _weights(ingredients)
        if (is_weighed and any(grams.values())) or recipe.serving_grams:
            figures = figures_of(recipe, ingredients, course, dish)
        nutrition, serving_grams = figures.nutrition, figures.serving_grams

        listed = Listed(identities, grams, families)
        risks, unlisted = self._risks(recipe, ingredients, listed, linker)
        unidentified += unlisted.unidentified
        allergens, conflicts = first_causes(risks)
        lights = {} if course == "drink" else fsa_lights(nutrition, serving_grams)
        if figures.check and figures.check.given_for:  # The stated weight was not a serving's.
            recipe = replace(recipe, serving_grams=None)
        graded = grade_recipe(recipe, [i.graded for i in ingredients], nutrition, course, dish)
        scores = score(nutrition, lights, *graded[:3])
        if recipe.notes:
            scores = replace(scores, **published_scores(recipe.notes))
        return RecipeFacts(
            foods=tuple(grams),
            staples=tuple([name for name in grams if name in self._staples]),
            grams=tuple(grams.values()) if is_weighed and any(grams.values()) else (),
            families=tuple([name for name in families if name not in grams]),
            allergens=allergens,
            diet_conflicts=conflicts,
            unidentified=tuple(dict.fromkeys(unidentified) or (() if grams else (NO_INGREDIENTS,))),
            unweighed=figures.unweighed,
            nutrition=nutrition,
            serving_grams=serving_grams,
            scores=scores,
            grade_parts=graded.parts,
            whole_dish=figures.whole_dish,
            figure_check=figures.check,
            lights=lights,
            course=course,
            dish=dish,
            facets=self._facets.read(recipe, grams, families, course),
            unlisted=tuple([n for n in dict.fromkeys(unlisted.names) if n not in families]),
            links=tuple(linker.names) if linker else (),
        )

    def _unlisted(
        self, recipe: Recipe, lines: list[LineFacts], listed: Listed, known: int
    ) -> Unlisted:
        """Give what all of the recipe's other words say beyond its list and the `known` traits."""
        unlisted = Unlisted(known)
        steps = [line.heading for line in lines if line.heading] + list(recipe.steps)
        self._prose.read(recipe.name, steps, listed, unlisted)
        self._notes.read(recipe, listed, unlisted)
        return unlisted

    def _risks(
        self, recipe: Recipe, lines: list[LineFacts], listed: Listed, linker: Linker | None
    ) -> tuple[list[Risk], Unlisted]:
        """Give the causes of its traits, most certain first, and what its list lacks."""
        certain, known = _new_risks(map(_CERTAIN, lines), 0)
        possible, known = _new_risks(map(_POSSIBLE, lines), known)
        unlisted = self._unlisted(recipe, lines, listed, known)
        if linker:
            for other, its_lines in linker.followed.values():
                more = self._unlisted(other, its_lines, _listed(its_lines), unlisted.known)
                unlisted.include(more, other.name)
            for line in linker.served_with:
                unlisted.add(line.certain.traits | line.possible.traits, line.line)
                unlisted.names += [*line.names, *line.families]
                unlisted.unidentified += [] if line.identity.identified else [line.line]
        certain += [risk_of(traits, "contains", cause) for traits, cause in unlisted.declared]
        possible += [risk_of(traits, "may contain", cause) for traits, cause in unlisted.traits]
        return certain + possible, unlisted


def _new_risks(risks: Iterable[Risk], known: int) -> tuple[list[Risk], int]:
    """Give those that bring a trait beyond the `known` ones, and all the traits known then."""
    new = []
    for risk in risks:
        if risk.traits | known != known:
            known |= risk.traits
            new.append(risk)
    return new, known


def _listed(lines: list[LineFacts]) -> Listed:
    foods = {name for line in lines for name in line.names}
    families = {name for line in lines for name in line.families}
    return Listed([line.identity for line in lines], foods, families)


def _weights(ingredients: list[LineFacts]) -> dict[str, float]:
    """A line's weight goes to the first food that it names."""
    grams: dict[str, float] = {}
    for ingredient in ingredients:
        names, weight = ingredient.identity.names, ingredient.portion.grams
        if names and weight is not None:
            grams[names[0]] = round(grams.get(names[0], 0) + weight, 2)
    return grams

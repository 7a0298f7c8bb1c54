"""This module works out everything that whydish can work out about a recipe from its words."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache

from engine.food.analysis import Analyser
from engine.food.grading.grade import GradedLine
from engine.food.headings import split_heading
from engine.food.ingredients import identify
from engine.food.lessons import lessons_of
from engine.food.line_facts import LineFacts
from engine.food.lines import Line, read_line
from engine.food.linker import Linker
from engine.food.links import Library, copies_in, may_link
from engine.food.meal_kits import with_implied_counts
from engine.food.namesakes import unambiguous
from engine.food.parsed import ParsedLine
from engine.food.table import PLAIN, Food, is_food, load_table
from engine.food.traits import risk_of
from engine.food.typos import Speller
from engine.food.weighing import Portion, weigh
from engine.food.words import PUNCTUATION, Phrases, key_of
from engine.runs import in_runs
from store.records import Allergen, Recipe, RecipeFacts

_LINES_REMEMBERED = 1 << 16
_ANALYSED_TOGETHER = 100


class FoodKnowledge:
    def __init__(self, taught: Mapping[str, str] | None = None) -> None:
        """`taught` maps a person's own words to names of foods: "Haselnüsse" to "hazelnuts"."""
        self._table = load_table()
        self._taught = lessons_of(taught or {})
        self._phrases = Phrases(self._table.phrases | self._taught)
        self._ingredient = lru_cache(_LINES_REMEMBERED)(self._read_ingredient)

    @cached_property
    def _analyser(self) -> Analyser:
        staples = {name for name, food in self._table.foods.items() if "staple" in food.roles}
        return Analyser(self._phrases, self._taught, staples, self._ingredient, self._linker)

    @cached_property
    def _speller(self) -> Speller:
        meanings = self._phrases.meanings
        risky = [key for key, food in meanings.items() if food.contains | food.may_contain]
        return Speller(meanings, risky, two_slips_from=9)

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
        linker = self._linker(library)
        linker.lines_of(recipe)
        return [linked for linked, _ in linker.followed.values()]

    def analyse(self, recipe: Recipe, library: Library = copies_in) -> RecipeFacts:
        """`library` finds the recipes that it links to."""
        return self._analyser.analyse([recipe], library)[0]

    def analyse_all(self, recipes: Sequence[Recipe]) -> list[RecipeFacts]:
        """Give what `analyse` gives for each, in less time."""
        runs = in_runs(recipes, _ANALYSED_TOGETHER)
        return [facts for run in runs for facts in self._analyser.analyse(run, copies_in)]

    def _linker(self, library: Library) -> Linker:
        return Linker(library, self._ingredient, self.is_plain)

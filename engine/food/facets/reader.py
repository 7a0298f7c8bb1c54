"""Finds a recipe's facets in its title, tags, foods and steps."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from string import punctuation

from engine.food.dishes import without_lead_in
from engine.food.facets import rules
from engine.food.facets.table import Facet, load_facets, with_wider
from engine.food.table import load_table
from engine.food.words import Key, Phrases, key_of, sections
from store.records import Course, Recipe

# What follows one of these in a title is served with the dish, or is a remark on it.
_TRIMMINGS = frozenset({"with", "w", "in", "on", "over", "for", "made", "containing", "from"})
_REMARKS = frozenset({",", "(", "you", "that", "recipe", "ever", "i", "ii", "by"})
_REFUSALS = frozenset({"no", "not", "non", "without"})
_LONGEST_TITLE = 200
_SHORT_STEPS = 60  # English steps of fewer letters may have no "the" or "and".
_AS_SPACES = bytes.maketrans(punctuation.encode(), b" " * len(punctuation))
_WHAT_IT_IS = ("dish", "course")
_STAY_THEMSELVES = ("noodles", "pasta", "curry", "meatballs", "dumplings", "stir-fry", "stew")
_CONDIMENTS = ("dip", "preserve", "dough", "frosting")


class FacetReader:
    def __init__(self) -> None:
        self._facets = facets = load_facets()
        noise = sections("facets/noise.txt")
        self._step_noise = re.compile("|".join(noise["steps"]).encode())
        named: dict[Key, list[Facet]] = defaultdict(list)
        titled: dict[Key, list[Facet]] = defaultdict(list)
        self._step_cues: dict[bytes, list[tuple[bytes, str]]] = defaultdict(list)
        self._points: dict[str, list[tuple[str, int]]] = defaultdict(list)
        for facet in facets.values():
            for name in (facet.name, *facet.names):
                named[key_of(name)].append(facet)
            for title in facet.titles:
                titled[key_of(title)].append(facet)
            for cue in map(str.encode, facet.steps):
                self._step_cues[max(cue.split(), key=len)].append((b" %s " % cue, facet.name))
            for foods, points in ((facet.foods, 2), (facet.hints, 1)):
                for food in foods:
                    self._points[plain_name(food)].append((facet.name, points))
        self._named, self._telling_foods = dict(named), set(self._points)
        self._ids = {name: facet.id for name, facet in facets.items()}
        self._needs = {name: facet.needs for name, facet in facets.items()}
        self._cuisines = {name for name, facet in facets.items() if facet.kind == "cuisine"}
        self._vetoable = {name for name, facet in facets.items() if facet.unless}
        self._titles = Phrases(_title_phrases(named, titled, map(key_of, noise["titles"])))
        self._tagged = lru_cache(1 << 12)(self._read_tag)
        self._completed = lru_cache(1 << 15)(self._complete)

    def read(
        self, recipe: Recipe, foods: Collection[str], families: Iterable[str], course: Course | None
    ) -> tuple[str, ...]:
        """Give the ids of its facets. Those that were found come before those that they imply."""
        eaten = {*foods, *families}
        found = self._in_title(recipe.name, course)
        for tag in recipe.tags:
            found += self._tagged(tag)
        steps = _plain_text(recipe.steps)
        in_steps = self._in_steps(steps) if steps else []
        found = rules.as_cooked(found, in_steps) + in_steps
        found += self._by_foods(eaten, with_cuisine=self._cuisines.isdisjoint(found))
        if course:
            found.append(course)
        found += rules.taste(eaten, course)
        facets = self._completed(tuple(found), rules.is_cooked_otherwise(found, in_steps))
        return facets + rules.further(facets, recipe, steps, foods, eaten)

    def _in_title(self, title: str, course: Course | None) -> list[str]:
        words = without_lead_in(key_of(title[:_LONGEST_TITLE]))
        phrases = self._titles.find(words)
        # A comma ends the name in "Pizza, My Way", but not in "Ham, Leek and Potato Pie".
        named = (end for _, end, kinds in phrases if any(f.kind in _WHAT_IT_IS for f in kinds))
        first_name_end = next(named, len(words)) if "," in words else len(words)
        found: list[Facet] = []
        origins: list[Facet] = []
        head = 0  # This is where the last name of a dish starts.
        for start, end, facets in reversed(phrases):
            if start and words[start - 1] in _REFUSALS:
                continue
            origins += [f for f in self._named.get(words[start:end], ()) if f.kind == "cuisine"]
            if not _TRIMMINGS.isdisjoint(words[1:start]) or "," in words[first_name_end:start]:
                facets = [f for f in facets if f.kind not in (*_WHAT_IT_IS, "cuisine")]
            elif course == "condiment":  # Burger sauce is no burger.
                facets = [f for f in facets if f.kind != "dish" or f.name in _CONDIMENTS]
            elif end == head:  # Cookie ice cream is no cookie, but noodle soup has noodles.
                facets = [f for f in facets if f.kind != "dish" or f.name in _STAY_THEMSELVES]
            if any(facet.kind in _WHAT_IT_IS for facet in facets):
                head = start
            found += facets
        if "chili" in words and _ends_in_chili(words):
            found.append(self._facets["chili con carne"])
        if origins:  # Korean fried chicken is not Southern.
            found = origins + [facet for facet in found if facet.kind != "cuisine"]
        return [facet.name for facet in found]

    def _read_tag(self, tag: str) -> list[str]:
        words = key_of(tag)
        if any(character.isdigit() for character in tag):
            return []  # "60-minutes-or-less" and "15-minutes-or-less" have the same words
        core = tuple(word for word in words if word not in ("recipe", "food", "cuisine", "style"))
        return [facet.name for facet in self._named.get(words) or self._named.get(core, [])]

    def _in_steps(self, text: bytes) -> list[str]:
        text = self._step_noise.sub(b"", text)
        cues = self._step_cues
        words = sorted(cues.keys() & text.split())
        return [name for word in words for cue, name in cues[word] if cue in text]

    def _by_foods(self, eaten: set[str], *, with_cuisine: bool) -> list[str]:
        scores: dict[str, int] = {}
        for food in eaten & self._telling_foods:
            for name, points in self._points[food]:
                scores[name] = scores.get(name, 0) + points
        needs, facets = self._needs, self._facets
        shown = sorted([name for name, score in scores.items() if score >= needs[name]])
        if self._cuisines.isdisjoint(shown):
            return shown
        others = [name for name in shown if name not in self._cuisines]
        # A single country is likelier than its region whenever it has nearly as many points.
        likeliest = max(
            (name for name in shown if name in self._cuisines),
            key=lambda name: scores[name] + 2 * bool(facets[name].implies),
        )
        return [likeliest, *others] if with_cuisine else others

    def _complete(self, found: tuple[str, ...], needs_no_oven: bool) -> tuple[str, ...]:
        """Add what the facets imply. One that is vetoed goes, with all that only it implied."""
        facets, names = self._facets, with_wider(found)
        present = set(names)
        vetoed = {n for n in present & self._vetoable if not present.isdisjoint(facets[n].unless)}
        if needs_no_oven:
            vetoed |= rules.IN_THE_OVEN
        return tuple(map(self._ids.__getitem__, with_wider(found, vetoed) if vetoed else names))


def plain_name(food: str) -> str:
    """Give the name that a recipe's facts have for a food or a family."""
    table, key = load_table(), key_of(food)
    if food in table.foods:
        return food
    return table.families.get(key) or (table.phrases[key].name if key in table.phrases else food)


def _title_phrases(
    named: dict[Key, list[Facet]], titled: dict[Key, list[Facet]], noise: Iterable[Key]
) -> dict[Key, list[Facet]]:
    """A long phrase hides its words, so it inherits from them: "chocolate cake" is a cake."""
    own = {key: named.get(key, []) + titled.get(key, []) for key in (*named, *titled)}
    phrases = {}
    for key, facets in own.items():
        words = [word for word in key[:-1] if word != "sweet"]
        inherited = [f for word in words for f in own.get((word,), ()) if f.kind == "flavour"]
        inherited += [facet for facet in named.get(key[:1], ()) if facet.kind == "method"]
        if not any(facet.kind in _WHAT_IT_IS for facet in facets):
            tails = (own.get(key[start:], ()) for start in range(1, len(key)))
            inherited += [f for tail in tails for f in tail if f.kind in _WHAT_IT_IS]
        kept = [f for word in words for f in named.get((word,), ()) if f.name in _STAY_THEMSELVES]
        # A pasta bake is pasta, but a curry leaf is no curry.
        is_a_dish = any(facet.kind in _WHAT_IT_IS for facet in facets + inherited)
        phrases[key] = (facets if key in named else facets + inherited) + kept * is_a_dish
    return phrases | {key: [] for key in noise}


def _ends_in_chili(title: Key) -> bool:
    """Chili is a dish at the end of a name, and a seasoning anywhere else."""
    ends = (word for word, after in pairwise(title) if after in _TRIMMINGS or after in _REMARKS)
    return next(ends, title[-1]) == "chili"


def _plain_text(steps: Sequence[str]) -> bytes:
    """Lower-case words between spaces, or nothing for steps that are not in English.

    Bytes are translated several times faster than text.
    """
    text = f" {' '.join(steps)} ".encode().lower().translate(_AS_SPACES) if steps else b""
    return text if len(text) < _SHORT_STEPS or b" the " in text or b" and " in text else b""

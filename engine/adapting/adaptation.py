"""Rewrites a whole recipe, and then judges the result as if it were any other."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from engine.adapting.changes import DishChanges
from engine.adapting.choices import Choices
from engine.adapting.figures import adjusted_nutrition
from engine.adapting.judge import Judge, has_words, with_only
from engine.adapting.offers import LABELS, Offer, label_against
from engine.adapting.results import Adaptation, LineChange, Verdict
from engine.adapting.steps import names_food, renaming, rescaled, rewritten, without_doneness
from engine.cards import Card
from engine.food.headings import split_heading
from engine.food.parsed import ParsedLine
from engine.food.table import Food
from engine.food.words import Key, key_of
from engine.sentences.phrases import listed
from store.records import Nutrition, Recipe

NOTICE = "Adapted by whydish from model-written tables, and not kitchen-tested."
_MOST_ROUNDS = 6  # Each round finds only the first cause of each offence.
_PLAINER = {"floured": "dusted", "buttered": "greased"}
_EQUIPMENT = r"(?:\S+ ){0,2}(?:pan|dish|tin|tray|sheet|surface|board|counter|bowl|hands)"
_ANIMALS = frozenset({"meat", "seafood"})
_PREPARED = re.compile(
    r"^(?:(?:firm|canned|cooked|chopped|peeled|mashed|crushed|sliced|diced|large|skinless|raw) )+"
)


class Adapter:
    def __init__(self, card: Card, recipe: Recipe, judge: Judge, asked: DishChanges) -> None:
        self._card, self._recipe, self._judge, self._asked = card, recipe, judge, asked
        self._choices = Choices(recipe, judge, asked)
        self._lines, self._offers = self._choices.lines, self._choices.offers
        # A title or a note may speak of what these lines brought, and is no longer true.
        self._mended = judge.offences_of((recipe.ingredients[at] for at in self._offers), recipe)

    def adaptation(self) -> Adaptation:
        choices, judge, original = self._choices, self._judge, self._recipe
        if choices.obstacles:
            return self._result("impossible", choices.obstacles)
        recipe = self._rewritten()
        objections = [f"It {phrase}." for phrase in judge.objections(recipe)]
        if (recipe.ingredients, recipe.steps) == (original.ingredients, original.steps):
            objections = [f"It {phrase}." for phrase in judge.objections(original)]
            return self._result(
                "unsure" if objections else "unchanged", objections + choices.remarks
            )
        is_different = any(offer.changes_dish for offer in self._offers.values())
        verdict: Verdict = "unsure" if objections else "different" if is_different else "works"
        if objections:
            recipe = replace(recipe, name=f"{self._title()} (adapted)")
        return self._result(verdict, objections + choices.remarks, recipe)

    def _result(
        self, verdict: Verdict, problems: list[str], recipe: Recipe | None = None
    ) -> Adaptation:
        before, after, lines = self._card.facts, None, []
        if recipe:
            after = self._judge.facts(recipe)
            if after.nutrition != recipe.nutrition:  # It was estimated from the amounts.
                before = self._judge.facts(
                    replace(self._recipe, nutrition=Nutrition(), serving_grams=None)
                )
            lines = [
                LineChange(self._recipe.ingredients[at], tuple(offer.texts), offer.note)
                for at, offer in sorted(self._offers.items())
            ]
            steps = zip(self._recipe.steps, recipe.steps, strict=False)
            lines = lines or [LineChange(old, (new,)) for old, new in steps if old != new]
        problems = list(dict.fromkeys(problems))
        return Adaptation(self._card, self._asked, verdict, lines, problems, recipe, before, after)

    def _rewritten(self) -> Recipe:
        original, judge = self._recipe, self._judge
        recipe = replace(
            original,
            ingredients=tuple(self._ingredients()),
            nutrition=adjusted_nutrition(
                original.nutrition, self._lines, self._offers, judge.knowledge
            ),
            serving_grams=None,
            photo=None,
            file="",
            aliases=(),
        )
        notes = self._still_true(recipe, "notes", original.notes)
        warnings = judge.offences(with_only(recipe, description=original.description))
        description = NOTICE if warnings <= self._mended else f"{original.description} {NOTICE}"
        tips = (
            f"{_step_name(o).capitalize()}: {o.note}"
            for o in self._offers.values()
            if o.note and _step_name(o)
        )
        notes += [tip for tip in tips if not judge.offences(with_only(recipe, notes=(tip,)))]
        recipe = replace(recipe, name=self._name(recipe))
        return replace(
            recipe,
            steps=tuple(self._steps(recipe)),
            description=description,
            notes=tuple(notes),
            tags=tuple(self._still_true(recipe, "tags", original.tags)),
        )

    def _ingredients(self) -> Iterable[str]:
        for place, line in enumerate(self._recipe.ingredients):
            heading = split_heading(line)[0]
            texts = self._offers[place].texts if place in self._offers else [line]
            yield from (text if text.startswith(heading) else heading + text for text in texts)

    def _still_true(self, recipe: Recipe, field: str, texts: Iterable[str]) -> list[str]:
        """A warning that the changed lines do not explain stays, and so goes on counting."""

        def is_outdated(text: str) -> bool:
            offences = self._judge.offences(with_only(recipe, **{field: (text,)}))
            return bool(offences) and offences <= self._mended

        return [text for text in texts if text and not is_outdated(text)]

    def _steps(self, recipe: Recipe) -> list[str]:
        """A step may also bring in a food of its own, as in "serve with crusty bread"."""
        names = {at: _step_name(o) for at, o in self._offers.items() if not o.is_same_food}
        rename = renaming(self._lines, names)
        shares = {at: o.lines[0].share for at, o in self._offers.items() if o.lines}
        ratio_of = renaming(self._lines, {at: r for at, r in shares.items() if r != 1})
        steps = [rewritten(rescaled(step, ratio_of), rename) for step in recipe.steps]
        for _ in range(_MOST_ROUNDS):
            causes = self._judge.causes(with_only(recipe, name=recipe.name, steps=tuple(steps)))
            mended = [self._without_causes(step, causes) for step in steps] if causes else steps
            if mended == steps:
                break
            steps = mended
        if self._mended and _ANIMALS.isdisjoint(self._judge.facts(with_only(recipe)).families):
            steps = [without_doneness(step) for step in steps]
        return [step for step in steps if step]

    def _without_causes(self, step: str, causes: list[str]) -> str:
        judge = self._judge
        here = [key_of(cause) for cause in causes if has_words(step, cause)]

        def rename(key: Key, food: Food | None) -> str | None:
            if not food or not any(cause[-len(key) :] == key for cause in here):
                return None
            offences, words = judge.offences_of([food.name]), " ".join(key)
            label = label_against(offences)
            if re.search(rf"(?:free|vegan) {words}", step, re.IGNORECASE):
                return None
            if "made" in food.roles and offences <= self._mended:
                written = next(iter(re.findall(rf"\b{words}\w*", step.lower())), words)
                return f"{label} {written}" if label else None
            offer = self._choices.best_for(judge.knowledge.parse(food.name))
            name = listed([text for text in offer.texts if text != "water"]) if offer else None
            return None if name and name in step else name

        if not here:
            return step
        for word, other in _PLAINER.items():
            if any(word in cause for cause in here):
                step = re.sub(rf"{word}(?= {_EQUIPMENT})", other, step).replace(f"{word} ", "")
        return rewritten(step, rename)

    def _title(self) -> str:
        title = self._recipe.name
        named = {
            place: _title_word(offer, self._lines[place])
            for place, offer in self._offers.items()
            if not offer.is_same_food and names_food(title, self._lines[place])
        }
        names = {place: name for place, name in named.items() if name is not None}
        return rewritten(title, renaming(self._lines, names), is_title=True) or title

    def _name(self, recipe: Recipe) -> str:
        """A title gets a word such as "Vegan" only for what the changed lines explain."""
        title = self._title()
        in_title = self._judge.offences(with_only(recipe, name=title))
        asked = {*self._asked.diets, *self._asked.allergens}
        claimed = (in_title | asked or self._mended) & self._mended - {"pescatarian"}
        labels = dict.fromkeys(label for name, label in LABELS.items() if name in claimed)
        if labels and in_title <= self._mended:
            return " ".join([*(label.title() for label in labels), title])
        if title != self._recipe.name:
            return title
        return f"{title} ({f'less {listed(self._asked.less)}' if self._asked.less else 'adapted'})"


def _step_name(offer: Offer) -> str:
    names = [_PREPARED.sub("", line.name) for line in offer.lines if line.name]
    if len(names) < 2:
        return "".join(names)
    if names[0].endswith("stock"):
        return names[0]
    is_pair = len(names) == 2 and all(line.share > 0.3 for line in offer.lines)
    return listed(names) if is_pair and "water" not in names else f"{names[0]} mixture"


def _title_word(offer: Offer, old: ParsedLine) -> str | None:
    """With vegan cheese, it is still Macaroni and Cheese. With vegan mince, Lamb Kofta is Kofta."""
    name = _PREPARED.sub("", offer.lines[0].name) if offer.lines else ""
    if name.split(" ")[0] in {*LABELS.values(), "veggie"}:
        return "" if "meat" in old.identity.families and "sausage" not in name else None
    return None if name and old.name and name.endswith(old.name) else name

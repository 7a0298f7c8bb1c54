"""Rewrites a whole recipe, and then judges the result as if it were any other."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.adapting.changes import DishChanges
from engine.adapting.choices import Choices
from engine.adapting.figures import adjusted_nutrition
from engine.adapting.judge import Judge, with_only
from engine.adapting.results import Adaptation, LineChange, Verdict
from engine.adapting.rewording import Reworder, step_name
from engine.cards import Card
from engine.food.headings import split_heading
from store.records import Nutrition, Recipe

NOTICE = "Adapted by whydish from model-written tables, and not kitchen-tested."


class DishAdapter:
    def __init__(self, card: Card, recipe: Recipe, judge: Judge, asked: DishChanges) -> None:
        self._card, self._recipe, self._judge, self._asked = card, recipe, judge, asked
        self._choices = Choices(recipe, judge, asked)
        self._lines, self._offers = self._choices.lines, self._choices.offers
        # A title or a note may speak of what these lines brought, and is no longer true.
        self._mended = judge.offences_of((recipe.ingredients[at] for at in self._offers), recipe)
        self._reworder = Reworder(recipe, self._choices, judge, self._mended)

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
        doubts = objections + choices.doubts
        verdict: Verdict = "unsure" if doubts else "different" if is_different else "works"
        if objections:
            recipe = replace(recipe, name=f"{self._reworder.title()} (adapted)")
        return self._result(verdict, doubts + choices.remarks, recipe)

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
            f"{step_name(o).capitalize()}: {o.note}"
            for o in self._offers.values()
            if o.note and step_name(o)
        )
        notes += [tip for tip in tips if not judge.offences(with_only(recipe, notes=(tip,)))]
        recipe = replace(recipe, name=self._reworder.name(recipe, self._asked))
        return replace(
            recipe,
            steps=tuple(self._reworder.steps(recipe)),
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
